"""Judge a tour from elsewhere."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple, SupportsIndex

from towertour._base.answers import as_array, in_memory, ordered, peek
from towertour._base.errors import ReadError
from towertour._base.report import first_violations, unreadable
from towertour._base.violations import Damage, Violation, ViolationKind
from towertour._intake.reading import Reading, check_layout
from towertour._intake.source import TEXT_TYPES, Text, document_text, joined_lines
from towertour._knight.board import (
    Board,
    CellLike,
    TourType,
)
from towertour._knight.check.objects import layout_of, object_walk
from towertour._knight.check.read import text_walk
from towertour._knight.check.report import TourReport
from towertour._knight.check.resolve import advice, board_of_coordinates, placed
from towertour._knight.check.stated import Request, request_of
from towertour._knight.check.transcript import Walk, as_items
from towertour._knight.fastpath import Jumps, Trace, array_jumps, list_jumps
from towertour._knight.rules import (
    Demands,
    missing_corner_moves,
    shape_faults,
    start_faults,
    walk_faults,
)
from towertour._knight.tour import Tour, traced_tour

Answer = Text | Iterable[Any] | None

_SAMPLE = 5  # items that vote on the layout of objects


def validate_tour(
    tour: Answer,
    n: SupportsIndex | None = None,
    m: SupportsIndex | None = None,
    *,
    type: TourType | str | None = None,
    structured: bool = False,
    start: CellLike | str | None = None,
    shift_x: SupportsIndex | None = None,
    shift_y: SupportsIndex | None = None,
    layout: str | None = None,
) -> TourReport:
    """Judge a tour given as cells, a grid, an array, text or a path. A wrong one is no error.

    What is stated is demanded, and the rest is inferred. A grader should state the board, or a
    tour of a smaller one will pass.

    >>> print(validate_tour("a1 b3 b5", 3, 5))
    invalid: not a tour of a 3x5 board
      line 1: step 3, b3 to b5, is not a knight's move
      12 cells are never visited: a5, c5, a4, b4, c4 and 7 more
      line 1 read as squares
    """
    request = request_of(n, m, type, structured, start, shift_x, shift_y, layout)
    try:
        return _report(_case(tour, request), request)
    except ReadError as error:
        size = request.stated.size
        return TourReport(
            violations=(unreadable(error),), board=size and request.stated.board(size)
        )


def tour_violations(
    tour: Answer,
    n: SupportsIndex | None = None,
    m: SupportsIndex | None = None,
    *,
    type: TourType | str | None = None,
    structured: bool = False,
    start: CellLike | str | None = None,
    shift_x: SupportsIndex | None = None,
    shift_y: SupportsIndex | None = None,
    layout: str | None = None,
) -> Iterator[Violation]:
    """Yield every fault of a tour, in order. The arguments are those of `validate_tour`.

    With the board stated, an iterator of pairs is judged as it comes.

    >>> [str(fault.kind) for fault in tour_violations([(0, 0), (3, 0)], 8)]
    ['not_a_knight_move', 'unvisited']
    """
    request = request_of(n, m, type, structured, start, shift_x, shift_y, layout)
    if request.stated.size and isinstance(tour, Iterator):
        first, tour = peek(tour, 1)
        if layout_of(first) == "coordinates" and request.layout in (None, "coordinates"):
            board = request.stated.board(request.stated.size)
            return walk_faults(as_items(tour), Walk(()), board, request.demands(board))
    try:
        return _faults(_case(tour, request), request)
    except ReadError as error:
        return iter([unreadable(error)])


class _Case(NamedTuple):
    """An answer on its board. If it is a tour it has a trace, and its cells may be left out."""

    walk: Walk
    board: Board | None
    trace: Trace | None


def _case(answer: Any, request: Request) -> _Case:
    stated = request.stated
    found = _walk(document_text(answer), request)
    if isinstance(found, Jumps):
        own = (answer.board.width, answer.board.height) if isinstance(answer, Tour) else None
        walk = Walk((), size=own)
        jumps: Jumps | None = found
        board = board_of_coordinates(walk, found.extent, stated)
    else:
        walk, board = placed(found, stated)
        jumps = None if walk.slips else list_jumps(walk.cells)
    shown = stated.size or (walk.size and walk.layout != "grid")
    if board and board.size == 1 and not shown:
        board = None
    trace = jumps.trace(board) if jumps and board else None
    if isinstance(found, Jumps) and trace is None:
        walk = walk._replace(cells=found.items())
    return _Case(walk, board, trace)


def _walk(answer: Any, request: Request) -> Walk | Jumps:
    """The answer's cells: as `Jumps` where they are plain enough for the fast path."""
    if isinstance(answer, Reading):
        if not isinstance(answer._answer, Walk):
            raise ReadError("this is a reading of Hanoi moves, not of a tour")
        check_layout(request.layout, answer.layout, answer.lines[0])
        return answer._answer
    if isinstance(answer, TEXT_TYPES):
        return text_walk(answer, request.layout, request.stated.size)
    if request.layout in (None, "coordinates") and (jumps := array_jumps(as_array(answer))):
        return jumps
    sample, items = peek(ordered(answer, "cells"), _SAMPLE)
    layout = layout_of(sample)
    if layout == "lines":
        return text_walk(joined_lines(items), request.layout, request.stated.size)
    held, layout = in_memory(items), request.layout or layout
    return (list_jumps(held) if layout == "coordinates" else None) or object_walk(held, layout)


def _faults(case: _Case, request: Request) -> Iterator[Violation]:
    walk, board, trace = case
    if board is None:
        if any(isinstance(item, Damage) for item in walk.cells):
            return walk_faults(walk.cells, walk, Board(1, 1), Demands())
        reason = "one cell is a tour only of a board stated as 1x1" if walk.cells else "no cells"
        return iter([Violation(ViolationKind.UNVISITED, None, reason)])
    demands = request.demands(board)
    if trace is None:
        return walk_faults(walk.cells, walk, board, demands._replace(advice=advice(walk, board)))
    return chain(
        start_faults(trace.first, walk, board, demands),
        shape_faults(trace.first, trace.last, trace.follows, walk, board, demands),
    )


def _report(case: _Case, request: Request) -> TourReport:
    walk, board, trace = case
    violations = first_violations(_faults(case, request))
    stated = request.stated
    inferred: tuple[str, ...] = ("board",) if stated.size is None else ()
    if board and board.origin != stated.board((1, 1)).origin:
        inferred += ("shift",)
    common: dict[str, Any] = {
        "violations": violations,
        "inferred": inferred,
        "layout": walk.layout if walk.span else None,
        "lines": walk.span,
        "board": board,
        "first_step": walk.first_step,
    }
    if trace is None:
        faulty = (v.index for v in violations if v.kind is not ViolationKind.WRONG_START)
        closes = len(walk.cells) > 1 and walk.cells[0] == walk.cells[-1]
        visited = next((index for index in faulty if index is not None), len(walk.cells) - closes)
        return TourReport(**common, visited=visited, cells=walk.cells)
    tour = traced_tour(trace)
    structured = not missing_corner_moves(trace.board, trace.follows)
    return TourReport(**common, type=tour.type, structured=structured, tour=tour, visited=tour.size)
