"""Walk a transcript on its board."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, starmap
from typing import Any, NamedTuple

from towertour._base.violations import Damage, Violation, ViolationKind
from towertour._knight.board import Board, Pair
from towertour._knight.fastpath import Trace, list_jumps
from towertour._knight.judge.resolve import advice, resolve
from towertour._knight.judge.stated import Stated
from towertour._knight.judge.transcript import Transcript
from towertour._knight.notation import Notation
from towertour._knight.problem import Problem
from towertour._knight.rules import Item, extent, numbering_check, shape_faults, walk_faults


class Outcome(NamedTuple):
    """An answer on its board. If it is a tour it has a trace, and its cells are left out."""

    problem: Problem | None  # None if nothing shows a board
    notation: Notation
    cells: Sequence[Item]
    slips: Mapping[int, Damage]
    trace: Trace | None

    @property
    def is_damaged(self) -> bool:
        """Whether anything in the answer is malformed, before its first fault or after it."""
        items = chain(self.cells, self.slips.values())
        return any(isinstance(i, Damage) and i.kind is ViolationKind.MALFORMED for i in items)

    def is_misread(self, fault: Violation) -> bool:
        """Whether a fault lies in the reading."""
        if fault.kind is not ViolationKind.MALFORMED or fault.index is None:
            return False
        item = self.cells[fault.index]
        return not (item if isinstance(item, Damage) else self.slips[fault.index]).is_read

    def violations(self) -> Iterator[Violation]:
        problem, notation, cells, slips, trace = self
        if problem is None:
            if any(isinstance(item, Damage) for item in cells):
                return walk_faults(cells, Problem(notation.board), notation, slips)
            reason = "one cell is a tour only of a board stated as 1x1" if cells else "no cells"
            return iter([Violation(ViolationKind.UNVISITED, None, reason)])
        if trace is None:
            return walk_faults(cells, problem, notation, slips)
        demanded = max([len(problem.beginning), *problem.clues.values()])
        steps = starmap(numbering_check(problem, notation), enumerate(trace.opening(demanded)))
        return chain(
            chain.from_iterable(steps),
            shape_faults(trace.first, trace.last, trace.follows, problem, notation),
        )


def replay(transcript: Transcript, stated: Stated) -> Outcome:
    """The outcome of an answer on its board, by the fast path wherever its cells allow."""
    jumps, layout = transcript.jumps, transcript.layout
    is_as_written = layout == "coordinates" and not (stated.swapped or stated.continues)
    if jumps is None and is_as_written and not transcript.slips:
        jumps = list_jumps(transcript.cells)
    placed = resolve(transcript, stated, jumps.extent if jumps else None)
    placed, board = placed._replace(slips=_placed_slips(transcript, stated)), placed.board
    if stated.continues and board:
        placed = _continued(placed, stated.problem(board).beginning)
    shown = stated.size or (transcript.board and layout != "grid")
    if board and board.width == board.height == 1 and not shown:
        board = None
    fast = jumps or (None if placed.slips or is_as_written else list_jumps(placed.cells))
    trace = fast.trace(board) if fast and board else None
    cells = () if trace else jumps.items() if jumps else placed.cells
    hint = advice(cells, layout, board, stated.swapped) if board else ""
    numbering = placed.base, placed.numbers, placed.lines
    notation = Notation(board or Board(1, 1), layout, *numbering, stated.swapped, hint)
    return Outcome(stated.problem(board) if board else None, notation, cells, placed.slips, trace)


def _placed_slips(transcript: Transcript, stated: Stated) -> Mapping[int, Damage]:
    """The slips, with the cell that a move wrongly leaves from put on the board like the others."""
    slips = dict(transcript.slips)
    if written := {at: slip.places[0] for at, slip in slips.items() if slip.places}:
        departures = transcript._replace(cells=list(written.values()))
        placed: Sequence[Any] = resolve(departures, stated, extent(transcript.cells)).cells
        for at, cell in zip(written, placed, strict=True):
            slips[at] = slips[at]._replace(places=(cell,))
    return slips


def _continued(transcript: Transcript, beginning: Sequence[Pair]) -> Transcript:
    """The whole walk, where an answer leaves out the beginning, or all of it but the last cell."""
    cells = transcript.cells
    if not beginning or not cells or cells[0] == beginning[0]:
        return transcript
    before = beginning[: -1 if cells[0] == beginning[-1] else None]
    lines = transcript.lines and [transcript.lines[0]] * len(before) + list(transcript.lines)
    slips = {at + len(before): slip for at, slip in transcript.slips.items()}
    walk = [c if isinstance(c, Damage) else (c[0], c[1]) for c in chain(before, cells)]
    return transcript._replace(cells=walk, lines=lines, numbers=(), slips=slips)
