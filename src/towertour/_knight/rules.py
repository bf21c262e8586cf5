"""The rules of a tour, as generators of faults."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, pairwise

from towertour._base.limits import MAX_ITEMS, check_limit
from towertour._base.violations import Damage, Violation, contradiction
from towertour._base.violations import ViolationKind as Kind
from towertour._base.wording import counted, listed, quoted, show_number
from towertour._knight.board import (
    CLOSED,
    OPEN,
    Board,
    Cell,
    Pair,
    as_cell,
    corner_moves,
    is_knight_move,
    last_cell,
    show_size,
    spanning,
)
from towertour._knight.notation import Notation
from towertour._knight.problem import Problem

Item = Pair | Damage
Follows = Callable[[Pair, Pair], bool]  # whether a tour makes a knight's move, or closes with it

_NAMED = 5  # unvisited cells in a message


def as_items(values: Iterable[object]) -> Iterator[Item]:
    for value in values:
        yield as_cell(value) or Damage(f"{quoted(value)} is not a pair of integers")


def sound_cells(items: Iterable[Item]) -> Iterator[Pair]:
    return (item for item in items if not isinstance(item, Damage))


def extent(items: Sequence[Item]) -> Board | None:
    """The smallest board that holds some cells."""
    cells = list(sound_cells(items))
    xs, ys = {x for x, _ in cells}, {y for _, y in cells}
    return spanning((min(xs), min(ys)), (max(xs), max(ys))) if xs else None


def by_steps(step_of: Callable[[Pair], int | None], size: int) -> Follows:
    """A test of whether a tour makes a move, from the step at which it visits each cell."""

    def follows(start: Pair, end: Pair) -> bool:
        before, after = step_of(start), step_of(end)
        return before is not None and after == (before + 1) % size

    return follows


def missing_corner_moves(board: Board, follows: Follows) -> list[tuple[Cell, Cell]]:
    return [(a, b) for a, b in corner_moves(board) if not (follows(a, b) or follows(b, a))]


def wrong_departure(departure: Pair, knight: Pair, name: Callable[[Pair], str]) -> Damage:
    """The slip of a move that leaves from another cell than the knight's, placed at that cell."""
    reason = f"this move leaves from {name(departure)}, but the knight is on {name(knight)}"
    return contradiction(reason, Kind.MALFORMED, departure)


def walk_faults(
    items: Iterable[Item], problem: Problem, notation: Notation, slips: Mapping[int, Damage]
) -> Iterator[Violation]:
    """Yield every fault of some cells, in order. `slips` are those that the text itself shows."""
    board, name = problem.board, notation.name
    (left, top), (right, bottom) = board.origin, last_cell(board)
    holes, numbering = board.holes, numbering_check(problem, notation)
    played, has_clues = len(problem.beginning), bool(problem.clues)
    steps: dict[Pair, int] = {}
    first: Pair | None = None
    previous: Pair | None = None
    sound, damaged, advice = True, False, notation.advice

    for index, (item, following) in enumerate(pairwise(chain(items, [None]))):
        if index == MAX_ITEMS + 1:
            check_limit("validation", index, MAX_ITEMS, "cells or more")
        assert item is not None
        found: list[tuple[Kind, str]] = []
        slip = slips.get(index)
        if slip and slip.places and previous:  # judge the move that was written
            departure, sound = slip.places[0], False
            reason = wrong_departure(departure, previous, name).reason
            yield Violation(slip.kind, index, reason, notation.line(index))
            previous, slip = departure, None
        if isinstance(item, Damage):
            prefix = "" if notation.layout == "grid" else f"{notation.step(index)}: "
            found.append((item.kind, prefix + item.reason))
            previous, damaged = None, True
        else:
            first = item if index == 0 else first
            if has_clues or index < played:
                yield from numbering(index, item)
            if not (left <= item[0] <= right and top <= item[1] <= bottom) or item in holes:
                off = "a hole" if item in holes else f"off the {show_size(board)} board{advice}"
                found.append((Kind.OFF_BOARD, f"{notation.step(index)}, {name(item)}, is {off}"))
                advice = ""
            if previous is not None and not is_knight_move(previous, item):
                move = f"{notation.step(index)}, {name(previous)} to {name(item)}"
                is_lone_zero = notation.layout == "grid" and (notation.base, index) == (0, 1)
                hint = "; a single 0 is the first step, not an unvisited cell" * is_lone_zero
                found.append((Kind.NOT_A_KNIGHT_MOVE, f"{move}, is not a knight's move{hint}"))
            earlier = steps.setdefault(item, index)
            if earlier != index and not (following is None and item == first):
                again = f"{notation.step(index)} returns to {name(item)}"
                found.append((Kind.REVISITED, f"{again}, visited at {notation.step(earlier)}"))
            previous = item
        if slip:
            found.append((slip.kind, slip.reason))
        for kind, message in found:
            sound = False
            yield Violation(kind, index, message, notation.line(index))

    missing = board.size - sum(left <= x <= right and top <= y <= bottom for x, y in steps)
    missing += len(holes.intersection(steps))
    if missing and not damaged:  # a damaged item may have meant any of them
        names = [name(cell) for cell in islice((c for c in board if c not in steps), _NAMED)]
        more = [f"{show_number(missing - _NAMED, ',')} more"] if missing > _NAMED else []
        verb = "is" if missing == 1 else "are"
        message = f"{counted(missing, 'cell')} {verb} never visited: {listed(names + more)}"
        yield Violation(Kind.UNVISITED, None, message)
    elif sound and first is not None:
        follows = by_steps(steps.get, board.size)
        yield from shape_faults(first, next(reversed(steps)), follows, problem, notation)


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
                message = f"{notation.step(index)} goes to {here}, where the beginning has {there}"
            yield Violation(Kind.WRONG_START, index, message, notation.line(index))
        if (wanted := clued.get(index + 1, cell)) != cell:
            clue = f"the clue {index + 1} is on {name(wanted)}"
        elif (step := problem.clues.get(Cell(*cell), 0)) > index + 1:
            clue = f"that cell has the clue {show_number(step)}"
        else:
            return
        message = f"{notation.step(index)} is on {name(cell)}, but {clue}"
        message += "; clues count from 1" * (notation.first_step == 0)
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
            lack = f"it lacks the corner move{'s' * (len(moves) > 1)} {listed(moves)}"
        yield Violation(Kind.NOT_STRUCTURED, None, f"the tour is not structured: {lack}")
