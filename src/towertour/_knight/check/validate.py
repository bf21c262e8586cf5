"""Judge a tour from elsewhere."""

from collections.abc import Iterable, Iterator
from typing import Any, SupportsIndex

from towertour._base.answers import as_array, in_memory, ordered, peek
from towertour._base.errors import ReadError
from towertour._base.report import first_violations, unreadable
from towertour._base.violations import Violation, ViolationKind
from towertour._intake.reading import Reading, check_layout, transcript_of
from towertour._intake.source import TEXT_TYPES, Text, document_text, joined_lines
from towertour._knight.board import (
    CellLike,
    TourType,
)
from towertour._knight.check.objects import layout_of, object_walk
from towertour._knight.check.read import layout_argument, text_walk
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
    stated = stated_of(n, m, type, structured, start, shift_x, shift_y)
    layout = layout_argument(layout)
    try:
        transcript, jumps = _transcribed(document_text(tour), stated, layout)
        return _report(transcript, replay(transcript, stated, jumps), stated)
    except ReadError as error:
        size = stated.size
        return TourReport(violations=(unreadable(error),), board=size and stated.board(size))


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
    stated = stated_of(n, m, type, structured, start, shift_x, shift_y)
    layout = layout_argument(layout)
    if stated.size and isinstance(tour, Iterator):
        first, tour = peek(tour, 1)
        if layout_of(first) == "coordinates" and layout in (None, "coordinates"):
            board = stated.board(stated.size)
            return walk_faults(as_items(tour), stated.problem(board), Notation(board), {})
    try:
        transcript, jumps = _transcribed(document_text(tour), stated, layout)
        return replay(transcript, stated, jumps).violations()
    except ReadError as error:
        return iter([unreadable(error)])


def _transcribed(
    answer: Any, stated: Stated, layout: str | None
) -> tuple[Transcript, Jumps | None]:
    """What the answer says. Cells that are plain enough for the fast path come as `Jumps`."""
    if isinstance(answer, Reading):
        transcript = transcript_of(answer)
        if not isinstance(transcript, Transcript):
            raise ReadError("this is a reading of Hanoi moves, not of a tour")
        check_layout(layout, answer.layout, answer.lines[0])
        return transcript, None
    if isinstance(answer, TEXT_TYPES):
        return text_walk(answer, layout, stated.size), None
    if layout in (None, "coordinates") and (jumps := array_jumps(as_array(answer))):
        return Transcript(()), jumps
    sample, items = peek(ordered(answer, "cells"), _SAMPLE)
    found = layout_of(sample)
    if found == "lines":
        return text_walk(joined_lines(items), layout, stated.size), None
    held, found = in_memory(items), layout or found
    if found == "coordinates" and (jumps := list_jumps(held)):
        own = (answer.board.width, answer.board.height) if isinstance(answer, Tour) else None
        return Transcript((), size=own), jumps
    return object_walk(held, found), None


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
