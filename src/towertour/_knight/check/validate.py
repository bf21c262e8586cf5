"""Judge a tour from elsewhere."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, SupportsIndex

from towertour._base.report import first_violations, unreadable
from towertour._base.violations import Damage, Violation, ViolationKind
from towertour._intake.objects import as_array, column_names, in_memory, ordered, peek, unpacked
from towertour._intake.reading import Reading, transcript_of
from towertour._intake.source import TEXT_TYPES, Text, joined_lines
from towertour._knight.board import (
    Cell,
    CellLike,
    TourType,
    axis_of,
)
from towertour._knight.check.objects import (
    is_bare,
    layout_of,
    mapping_transcript,
    object_transcript,
)
from towertour._knight.check.read import layout_argument, transcribe
from towertour._knight.check.replay import Outcome, replay
from towertour._knight.check.report import TourReport
from towertour._knight.check.stated import Stated, stated_of
from towertour._knight.check.transcript import Transcript
from towertour._knight.fastpath import Jumps, array_jumps, list_jumps
from towertour._knight.notation import Notation
from towertour._knight.rules import as_items, missing_corner_moves, walk_faults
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
    strict: bool = False,
    order: str | None = None,
) -> TourReport:
    """Judge a tour given as cells, a grid, an array, text or a path. A wrong one is no error.

    What is stated is demanded, and the rest is inferred. A grader should state the board, or a
    tour of a smaller one will pass. `strict` allows nothing but steps in the answer, and `order`,
    "x,y" or "row,col", says what a bare pair is.

    >>> print(validate_tour("a1 b3 b5", 3, 5))
    invalid: not a tour of a 3x5 board
      line 1: step 3, b3 to b5, is not a knight's move
      12 cells are never visited: a5, c5, a4, b4, c4 and 7 more
      line 1 read as squares
    """
    stated = stated_of(n, m, type, structured, start, shift_x, shift_y, order, strict)
    layout = layout_argument(layout)
    try:
        transcript, jumps = _transcribed(unpacked(tour), stated, layout)
        return _report(transcript, replay(transcript, stated, jumps), stated)
    except ValueError as error:
        size = stated.size
        return TourReport(
            violations=(unreadable(error, stated.strict),), board=size and stated.board(size)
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
    strict: bool = False,
    order: str | None = None,
) -> Iterator[Violation]:
    """Yield every fault of a tour, in order. The arguments are those of `validate_tour`.

    With the board stated, an iterator of pairs is judged as it comes.

    >>> [str(fault.kind) for fault in tour_violations([(0, 0), (3, 0)], 8)]
    ['not_a_knight_move', 'unvisited']
    """
    stated = stated_of(n, m, type, structured, start, shift_x, shift_y, order, strict)
    layout = layout_argument(layout)
    try:
        tour = unpacked(tour)
        if stated.size and isinstance(tour, Iterator) and layout in (None, "coordinates"):
            first, tour = peek(tour, _SAMPLE)
            if _layout(first) == "coordinates" and all(
                isinstance(item, Cell) or is_bare(item) for item in first
            ):
                board, cells = stated.board(stated.size), as_items(tour)
                if stated.swapped and all(map(is_bare, first)):
                    cells = (c if isinstance(c, Damage) else (c[1], c[0]) for c in cells)
                notation = Notation(board, swapped=stated.swapped)
                return walk_faults(cells, stated.problem(board), notation, {})
        transcript, jumps = _transcribed(tour, stated, layout)
        return replay(transcript, stated, jumps).violations()
    except ValueError as error:
        return iter([unreadable(error, stated.strict)])


def _transcribed(
    answer: Any, stated: Stated, layout: str | None
) -> tuple[Transcript, Jumps | None]:
    """What the answer says. Cells that are plain enough for the fast path come as `Jumps`."""
    if isinstance(answer, Reading):
        return transcript_of(answer, Transcript, layout), None
    if isinstance(answer, TEXT_TYPES):
        return transcribe(answer, layout, stated), None
    if isinstance(answer, Mapping):
        return mapping_transcript(answer), None
    axes = list(map(axis_of, column_names(answer)))
    if layout in (None, "coordinates") and (axes in (["x", "y"], ["y", "x"]) or not any(axes)):
        rows = as_array(answer)
        is_swapped = axes[0] == "y" if any(axes) else stated.swapped
        if jumps := array_jumps(
            rows[..., ::-1] if is_swapped and rows is not None and rows.ndim else rows
        ):
            return Transcript(()), jumps
    sample, items = peek(ordered(answer, "cells", axis_of), _SAMPLE)
    found = _layout(sample)
    if found == "lines":
        return transcribe(joined_lines(items), layout, stated), None
    held, found = in_memory(items), layout or found
    is_swapped = stated.swapped and all(map(is_bare, sample))
    if found == "coordinates" and not is_swapped and (jumps := list_jumps(held)):
        own = (answer.board.width, answer.board.height) if isinstance(answer, Tour) else None
        return Transcript((), size=own), jumps
    return object_transcript(held, found), None


def _layout(sample: Sequence[Any]) -> str:
    """That of most of an answer's first items, so that a damaged one is only damage."""
    found = list(map(layout_of, sample)) or ["coordinates"]
    return max(found, key=found.count)


def _report(transcript: Transcript, outcome: Outcome, stated: Stated) -> TourReport:
    violations = first_violations(outcome.violations())
    board, cells, trace = outcome.problem and outcome.problem.board, outcome.cells, outcome.trace
    inferred: tuple[str, ...] = ("board",) if stated.size is None else ()
    if board and board.origin != stated.board((1, 1)).origin:
        inferred += ("shift",)
    common: dict[str, Any] = {
        "violations": violations,
        "inferred": inferred,
        "layout": transcript.layout if transcript.span else None,
        "lines": transcript.span,
        "skipped": transcript.skipped,
        "board": board,
        "outcome": outcome._replace(trace=None),
    }
    if trace is None:
        faulty = (v.index for v in violations if v.kind is not ViolationKind.WRONG_START)
        closes = len(cells) > 1 and cells[0] == cells[-1]
        visited = next((index for index in faulty if index is not None), len(cells) - closes)
        return TourReport(**common, visited=visited)
    tour = traced_tour(trace)
    structured = not missing_corner_moves(trace.board, trace.follows)
    return TourReport(**common, type=tour.type, structured=structured, tour=tour, visited=tour.size)
