"""The rules of a tour, as generators of faults."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple, cast

from towertour._base.limits import MAX_ITEMS, check_limit
from towertour._base.violations import Violation
from towertour._base.violations import ViolationKind as Kind
from towertour._base.wording import counted, listed, plural, show_number
from towertour._knight.board import Board, corner_moves, last_cell, show_size, spanning
from towertour._knight.cell import DIRECTION_OF, Cell, Pair, is_knight_move
from towertour._knight.notation import Notation
from towertour._knight.problem import Problem
from towertour._knight.tour_type import CLOSED, OPEN


class Slip(NamedTuple):
    """Something that an answer says of a step, and that contradicts the rest of the answer."""

    kind: Kind
    reason: str  # with {} where the places are to be named
    places: tuple[Pair, ...] = ()

    def message(self, notation: Notation) -> str:
        return self.reason.replace("{}", listed(list(map(notation.name, self.places[:9]))))


Item = Pair | Slip  # a slip stands in for a step that has no one cell
Slips = Mapping[int, Slip]  # beside steps that do have a cell, by their indices
Follows = Callable[[Pair, Pair], bool]  # whether a tour makes a knight's move, or closes with it

_NAMED = 5  # unvisited cells in a message


def sound_cells(items: Iterable[Item]) -> Iterator[Pair]:
    return (item for item in items if not isinstance(item, Slip))


def extent(items: Sequence[Item]) -> Board | None:
    """The smallest board that holds some cells."""
    cells = list(sound_cells(items)) if Slip in map(type, items) else cast("list[Pair]", items)
    xs, ys = {cell[0] for cell in cells}, {cell[1] for cell in cells}
    return spanning((min(xs), min(ys)), (max(xs), max(ys))) if xs else None


def by_steps(step_of: Callable[[Pair], int | None], size: int) -> Follows:
    """A test of whether a tour makes a move, from the step at which it visits each cell."""

    def follows(start: Pair, end: Pair) -> bool:
        before, after = step_of(start), step_of(end)
        return before is not None and after == (before + 1) % size

    return follows


def missing_corner_moves(board: Board, follows: Follows) -> list[tuple[Cell, Cell]]:
    return [(a, b) for a, b in corner_moves(board) if not (follows(a, b) or follows(b, a))]


def walk_faults(
    items: Iterable[Item], problem: Problem, notation: Notation, slips: Slips
) -> Iterator[Violation]:
    """Yield every fault of some cells, in order."""
    board, name = problem.board, notation.name
    (left, top), (right, bottom) = board.origin, last_cell(board)
    holes, demanded = board.holes, MAX_ITEMS if problem.clues else len(problem.beginning)
    numbering = numbering_check(problem, notation) if demanded else None
    steps: dict[Pair, int] = {}
    previous: Pair | None = None
    is_sound, is_complete, strays, rest = True, True, 0, iter(items)
    closing: Violation | None = None  # a return to the first cell is a fault only if more follows

    for index, item in enumerate(islice(rest, MAX_ITEMS + 1)):
        if closing:
            yield closing
            is_sound, closing = False, None
        if isinstance(item, Slip):
            previous, is_complete, is_sound = None, False, False
            yield Violation(item.kind, index, item.message(notation), notation.line(index))
            continue
        if slips and index in slips:
            slip, is_sound = slips[index], False
            message = slip.message(notation)
            if slip.places and previous:  # judge the move that was written
                message += f", but the knight is on {name(previous)}"
                previous = slip.places[0]
            yield Violation(slip.kind, index, message, notation.line(index))
        x, y = item
        if numbering and index < demanded:
            yield from numbering(index, item)
        is_off = not (left <= x <= right and top <= y <= bottom) or (holes and item in holes)
        is_jump = previous is None or (x - previous[0], y - previous[1]) in DIRECTION_OF
        earlier = steps.setdefault(item, index)
        if is_off or not is_jump or earlier != index:
            step, found = notation.step(index), []
            if is_off:
                off = "a hole" if item in holes else f"off the {show_size(board)} board"
                found.append((Kind.OFF_BOARD, f"{step}, {name(item)}, is {off}"))
                strays += 1 if earlier == index else 0
            if previous and not is_jump:
                message = f"{step}, {name(previous)} to {name(item)}, is not a knight's move"
                if notation.layout == "grid" and (notation.first_step, index) == (0, 1):
                    message += "; a single 0 is the first step, not an unvisited cell"
                found.append((Kind.NOT_A_KNIGHT_MOVE, message))
            if earlier != index:
                message = f"{step} returns to {name(item)}, visited at {notation.step(earlier)}"
                if earlier:
                    found.append((Kind.REVISITED, message))
                else:
                    closing = Violation(Kind.REVISITED, index, message, notation.line(index))
            for kind, message in found:
                is_sound = False
                yield Violation(kind, index, message, notation.line(index))
        previous = item
    for _ in rest:
        check_limit("validation", MAX_ITEMS + 1, MAX_ITEMS, "cells or more")

    missing = board.size - len(steps) + strays
    if missing and is_complete:  # a step without a cell may have meant any of them
        names = [name(cell) for cell in islice((c for c in board if c not in steps), _NAMED)]
        more = [f"{show_number(missing - _NAMED, ',')} more"] if missing > _NAMED else []
        verb = "is" if missing == 1 else "are"
        message = f"{counted(missing, 'cell')} {verb} never visited: {listed(names + more)}"
        yield Violation(Kind.UNVISITED, None, message)
    elif is_sound and steps:
        follows = by_steps(steps.get, board.size)
        yield from shape_faults(
            next(iter(steps)), next(reversed(steps)), follows, problem, notation
        )


def numbering_check(
    problem: Problem, notation: Notation
) -> Callable[[int, Pair], Iterator[Violation]]:
    """A check of one walk's steps in order, for the first off its beginning and each wrong clue."""
    demanded, clued = problem.beginning, {step: cell for cell, step in problem.clues.items()}
    name = notation.name

    def faults(index: int, cell: Pair) -> Iterator[Violation]:
        nonlocal demanded
        if index < len(demanded) and cell != demanded[index]:
            here, there, demanded = name(cell), name(demanded[index]), ()
            message = f"it starts at {here}, not at {there}"
            if index:
                message = f"{notation.step(index)} goes to {here}, "
                message += f"where {notation.beginning or 'the beginning'} has {there}"
            yield Violation(Kind.WRONG_START, index, message, notation.line(index))
        if (wanted := clued.get(index + 1, cell)) != cell:
            clue = f"the clue {index + 1} is on {name(wanted)}"
        elif (step := problem.clues.get(Cell(*cell), 0)) > index + 1:
            clue = f"that cell has the clue {show_number(step)}"
        else:
            return
        message = f"{notation.step(index)} is on {name(cell)}, but {clue}"
        if notation.first_step == 0:
            message += "; clues count from 1"
        yield Violation(Kind.WRONG_CLUE, index, message, notation.line(index))

    return faults


def shape_faults(
    first: Pair, last: Pair, follows: Follows, problem: Problem, notation: Notation
) -> Iterator[Violation]:
    """Yield the faults that only a whole tour can have."""
    board, closed = problem.board, is_knight_move(last, first)
    if problem.end is not None and last != problem.end:
        message = f"it ends at {notation.name(last)}, not at {notation.name(problem.end)}"
        yield Violation(Kind.WRONG_END, board.size - 1, message, notation.line(board.size - 1))
    for cell, step in problem.clues.items():
        if step > board.size:  # of a board that was not stated
            message = f"it ends before the clue {show_number(step)}, on {notation.name(cell)}"
            yield Violation(Kind.WRONG_CLUE, None, message)
    if problem.type is (OPEN if closed else CLOSED):
        yield Violation(
            Kind.WRONG_TYPE,
            None,
            f"the tour is {CLOSED if closed else OPEN}, not {problem.type}: its last cell, "
            f"{notation.name(last)}, is {'' if closed else 'not '}a knight's move from its "
            f"first, {notation.name(first)}",
        )
    if problem.structured and (missing := missing_corner_moves(board, follows)):
        if board.size == 1:
            lack = "one cell has no room for corner moves"
        else:
            moves = [f"{notation.name(a)} to {notation.name(b)}" for a, b in missing]
            lack = f"it lacks the corner {plural('move', len(moves))} {listed(moves)}"
        yield Violation(Kind.NOT_STRUCTURED, None, f"the tour is not structured: {lack}")
