"""Judge a tour from elsewhere."""

from __future__ import annotations  # so that `help` shows the types by their short names

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, SupportsIndex

from towertour._base.arguments import as_names
from towertour._base.documents import TOUR_FORMAT
from towertour._base.items import as_array, column_names, in_memory, ordered, peek
from towertour._base.report import advice_of, first_violations, remarks_of, unreadable
from towertour._base.violations import Damage, Violation, doubted
from towertour._base.wording import quoted
from towertour._knight.board import Board, Cell, TourType, axis_of, is_bare
from towertour._knight.fastpath import array_jumps, list_jumps
from towertour._knight.judge.replay import Outcome, replay
from towertour._knight.judge.report import Figures, TourReport
from towertour._knight.judge.resolve import resolve
from towertour._knight.judge.stated import Stated, in_order, stated_of
from towertour._knight.judge.transcript import Transcript
from towertour._knight.judge.values import (
    layout_of,
    mapping_transcript,
    object_transcript,
    with_own_fields,
)
from towertour._knight.notation import Notation
from towertour._knight.problem import Place
from towertour._knight.rules import as_items, missing_corner_moves, sound_cells, walk_faults
from towertour._knight.tour import Tour, traced_tour, with_clues
from towertour._text.refusals import refuse_damage
from towertour._text.source import TEXT_TYPES, Text, joined_lines
from towertour._validate.reading import Reading, has_names, reading_of, transcript_of, unpacked

if TYPE_CHECKING:
    from towertour._validate.readers import Readers

Answer = Text | Iterable[Any] | None

_OPENING = 5  # items that show the layout of objects, so that one damaged item is only damage


def validate_tour(
    tour: Answer,
    n: SupportsIndex | Board | None = None,
    m: SupportsIndex | None = None,
    *,
    type: TourType | str | None = None,
    structured: bool = False,
    start: Place | None = None,
    end: Place | None = None,
    beginning: Iterable[Place] | None = None,
    clues: Mapping[Any, SupportsIndex] | None = None,
    shift_x: SupportsIndex | None = None,
    shift_y: SupportsIndex | None = None,
    layout: str | None = None,
    strict: bool = False,
    order: str | None = None,
    template: str | None = None,
) -> TourReport:
    """Judge a `tour` given as cells, a grid, an array, text or a path, and return a report.

    What is stated is demanded, and the rest is inferred. A grader should state the board, or a
    tour of a smaller one will pass. A wrong tour raises no error.

    - `n` is the board's width, or a `Board`; `m` is its height, if it is not square.
    - `shift_x` and `shift_y` are the coordinates of its first column and row.
    - `type` is OPEN or CLOSED; `structured` demands two particular moves in each corner.
    - `start` and `end` are the first and last cell, each a pair or a square such as "a1".
    - `beginning` lists the first cells; `clues` maps cells to their steps, counted from 1.
    - `strict` allows nothing but steps in the answer.
    - `order`, "x,y" or "row,col", says what a bare pair is.
    - `layout` and `template` say how the answer is written, as in `read_tour`.

    >>> print(validate_tour("a1 b3 b5", 3, 5))
    invalid: not a tour of a 3x5 board
      line 1: step 3, b3 to b5, is not a knight's move
      12 cells are never visited: a5, c5, a4, b4, c4 and 7 more
      line 1 read as squares
    """
    stated = stated_of(**locals())
    try:
        return report_on(_transcribed(*unpacked(tour, TOUR_FORMAT, _readers), stated), stated)
    except ValueError as error:
        return unreadable_report(error, stated)


def tour_violations(
    tour: Answer,
    n: SupportsIndex | Board | None = None,
    m: SupportsIndex | None = None,
    *,
    type: TourType | str | None = None,
    structured: bool = False,
    start: Place | None = None,
    end: Place | None = None,
    beginning: Iterable[Place] | None = None,
    clues: Mapping[Any, SupportsIndex] | None = None,
    shift_x: SupportsIndex | None = None,
    shift_y: SupportsIndex | None = None,
    layout: str | None = None,
    strict: bool = False,
    order: str | None = None,
    template: str | None = None,
) -> Iterator[Violation]:
    """Yield every fault of a tour, in order. The arguments are those of `validate_tour`.

    With the board stated, an iterator of pairs is judged as it comes.

    >>> [str(fault.kind) for fault in tour_violations([(0, 0), (3, 0)], 8)]
    ['not_a_knight_move', 'unvisited']
    """
    stated = stated_of(**locals())
    try:
        tour, fields = unpacked(tour, TOUR_FORMAT, _readers)
        is_stream = isinstance(tour, Iterator) and not fields
        if stated.size and is_stream and stated.layout in (None, "coordinates"):
            opening, tour = peek(tour, 1)
            if opening and not (is_bare(opening[0]) and _layout(opening) == "coordinates"):
                opening, tour = peek(tour, 1 if isinstance(opening[0], Cell) else _OPENING)
            is_plain = all(isinstance(item, Cell) or is_bare(item) for item in opening)
            if is_plain and _layout(opening) == "coordinates":
                board = stated.board(stated.size)
                cells = as_items(in_order(item, stated.swapped) for item in tour)
                notation = Notation(board, swapped=stated.swapped)
                return walk_faults(cells, stated.problem(board), notation, {})
        transcript = _transcribed(tour, fields, stated)
        faults = replay(transcript, stated).violations()
        return chain((doubted(f, _doubt(transcript, stated, f)) for f in islice(faults, 1)), faults)
    except ValueError as error:
        return iter([unreadable(error, stated.strict)])


def _transcribed(answer: Any, fields: Mapping[str, Any], stated: Stated) -> Transcript:
    transcript = _transcript(answer, stated._replace(swapped=False) if fields else stated)
    return with_own_fields(transcript, fields)


def _transcript(answer: Any, stated: Stated) -> Transcript:
    """What the answer says. Cells that are plain enough for the fast path come as `Jumps`."""
    layout = stated.layout
    if said := transcript_of(answer, Transcript, layout):
        return said
    if isinstance(answer, TEXT_TYPES):
        return _readers().of_text(answer, stated)
    axes = list(map(axis_of, column_names(answer)))
    if layout in (None, "coordinates") and (axes in (["x", "y"], ["y", "x"]) or not any(axes)):
        rows = as_array(answer)
        is_swapped = axes[0] == "y" if any(axes) else stated.swapped
        if is_swapped and rows is not None and rows.ndim:
            rows = rows[..., ::-1]
        if jumps := array_jumps(rows):
            return Transcript((), jumps=jumps)
    if has_names(answer) and (table := _readers().of_table(answer, stated)):
        return table
    if isinstance(answer, Mapping):
        return mapping_transcript(answer)
    opening, items = peek(ordered(answer, "cells", axis_of), _OPENING)
    has_records = any(map(has_names, opening)) and not all(isinstance(i, Cell) for i in opening)
    if has_records or (opening and as_names(opening[0]) and _readers().is_table(opening)):
        items = in_memory(items)
        if table := _readers().of_table(items, stated):
            return table
    found = _layout(opening)
    if found == "lines" or (stated.template and found == "squares" and isinstance(opening[0], str)):
        return _readers().of_text(joined_lines(items), stated)
    held, found = in_memory(items), layout or found
    is_swapped = stated.swapped and all(map(is_bare, opening))
    if found == "coordinates" and not is_swapped and (jumps := list_jumps(held)):
        return Transcript((), board=answer.board if isinstance(answer, Tour) else None, jumps=jumps)
    return object_transcript(held, found, stated.holes)


def _layout(opening: Sequence[Any]) -> str:
    found = list(map(layout_of, opening)) or ["coordinates"]
    return max(found, key=found.count)


def unreadable_report(error: ValueError, stated: Stated) -> TourReport:
    fault, board = unreadable(error, stated.strict), stated.size and stated.board(stated.size)
    figures = Figures(replay(Transcript(()), stated._replace(continues=False)), 0)
    return TourReport(violations=(fault,), advice=advice_of(error), board=board, figures=figures)


def report_on(transcript: Transcript, stated: Stated) -> TourReport:
    outcome = replay(transcript, stated)
    violations = first_violations(outcome.violations())
    doubt = _doubt(transcript, stated, violations[0]) if violations else ""
    board, trace = outcome.problem.board if outcome.problem else None, outcome.trace
    inferred: tuple[str, ...] = ("board",) if stated.size is None else ()
    if board and board.origin != stated.board((1, 1)).origin:
        inferred += ("shift",)
    tour = trace and traced_tour(trace)
    if tour and outcome.problem and not violations:
        tour = with_clues(tour, outcome.problem.clues)
    visited = tour.size if tour else _legal_steps(outcome, violations)
    return TourReport(
        violations=tuple(doubted(fault, doubt) for fault in violations[:1]) + violations[1:],
        is_misread=bool(doubt or (violations and outcome.is_misread(violations[0]))),
        advice=_readers().advice(transcript, violations) if transcript.region else "",
        inferred=inferred,
        layout=transcript.layout if transcript.span else None,
        lines=transcript.span,
        skipped=transcript.skipped,
        **remarks_of(transcript.remarks),
        board=board,
        type=tour.type if tour else None,
        structured=bool(trace and not missing_corner_moves(trace.board, trace.follows)),
        tour=tour,
        visited=visited,
        figures=Figures(
            outcome._replace(cells=tour or outcome.cells, trace=None), visited, not violations
        ),
    )


def _doubt(answer: Transcript, stated: Stated, fault: Violation) -> str:
    """The guess that an answer's first fault hangs on, if any."""
    if answer.odd_mark and fault.kind in ("unvisited", "bad_numbering"):
        mark = quoted(answer.odd_mark)
        return f"but {mark} may be a step or a hole; write its number, # for a hole, or a dot"
    if fault.kind == "bad_numbering" and not stated.layout and _may_be_no_grid(answer, stated):
        return "but these rows may not be one grid; give one, or a table with the columns x and y"
    if fault.kind != "malformed" and _are_several(answer, stated, fault.index):
        return "but these may be several answers; give one tour"
    if not (answer.region and answer.span) or fault.kind == "malformed":
        return ""
    # A lost step can mend only the jump that it stands in, or a tour that is too short.
    has_jump = fault.index and fault.line and len(answer.lines or ()) >= fault.index
    first = answer.line(fault.index - 1) if fault.index and has_jump else None
    before = first or answer.span[0] - 1, fault.line or answer.span[1] + 1
    return _readers().doubt(answer, before, stated, _cells_toured)


def _are_several(answer: Transcript, stated: Stated, first_fault: int | None) -> bool:
    """Whether a list that the finder chose, or whose numbers start again, has two whole tours."""
    size = stated.board(stated.size).size if stated.size else first_fault
    if not size or size != first_fault or len(answer.cells) % size or stated.strict:
        return False
    starts_again = len(answer.numbers) > size and answer.numbers[size] == answer.numbers[0]
    if not (answer.region or starts_again):
        return False
    ends = {tuple(answer.cells[:size]), tuple(answer.cells[-size:])}
    parts = (answer._replace(cells=cells, slips={}) for cells in ends)
    return len(ends) == 2 and all(_cells_toured(part, stated) for part in parts)


def _may_be_no_grid(answer: Transcript, stated: Stated) -> bool:
    """Whether a grid is too high for a board, and repeats a number for each of its rows."""
    board, height = answer.board, stated.size[1] if stated.size else 0
    repeats = sum(len(item.places) for item in answer.cells if isinstance(item, Damage))
    return board is not None and repeats >= board.height >= max(2 * board.width, height + 1)


def _cells_toured(answer: Transcript, stated: Stated) -> int:
    """The number of cells that an answer tours, or 0 if it is wrong."""
    outcome = replay(answer, stated)
    return 0 if any(outcome.violations()) else outcome.notation.board.size


def _legal_steps(outcome: Outcome, violations: Sequence[Violation]) -> int:
    cells = outcome.cells
    unmet_demands = "wrong_start", "wrong_end", "wrong_clue"
    faulty = (fault.index for fault in violations if fault.kind not in unmet_demands)
    closes = len(cells) > 1 and cells[0] == cells[-1]
    return next((index for index in faulty if index is not None), len(cells) - closes)


def read_tour(
    text: Text, *, layout: str | None = None, template: str | None = None
) -> Reading[Cell]:
    """Read the cells of a tour, right or wrong, or raise ReadError with the line and the cause.

    `text` is a `str`, `bytes` or a path. `layout` is "grid", "squares", "coordinates" or
    "indices", and is needed only where the text is ambiguous. `template` shows how the text
    writes one step, as in "now at {row},{col}".

    >>> list(read_tour("(0, 0) -> (1, 2)"))
    [Cell(x=0, y=0), Cell(x=1, y=2)]
    """
    stated = stated_of(layout=layout, template=template)
    transcript = _readers().of_text(text, stated)
    damage = {at: item for at, item in enumerate(transcript.cells) if isinstance(item, Damage)}
    faults = sorted({**transcript.slips, **damage}.items())
    refuse_damage((transcript.line(at), item) for at, item in faults)
    return reading_of(map(Cell._make, sound_cells(resolve(transcript, stated).cells)), transcript)


def _readers() -> Readers[Transcript]:
    from towertour._validate.readers import KNIGHT  # late, or the import would take twice as long

    return KNIGHT
