"""Reasons that a player can check for why a searched problem has no tour."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, pairwise

from towertour._base.wording import counted, listed, show_number
from towertour._knight.board import Board, corner_moves, landings
from towertour._knight.cell import Pair, is_knight_move, neighbour_table, show_cell
from towertour._knight.problem import Problem
from towertour._knight.solve.graph import cut_cells, strong_components
from towertour._knight.tour_type import CLOSED, OPEN

Naming = Callable[[Pair], str]


def colour(cell: Pair) -> int:
    return (cell[0] + cell[1]) % 2


def colour_counts(board: Board) -> Counter[int]:
    own, half = colour(board.origin), board.width * board.height // 2
    counts = Counter({own: board.width * board.height - half, 1 - own: half})
    counts.subtract(map(colour, board.holes))
    return counts


def plain_obstacle(problem: Problem, name: Naming = show_cell) -> str | None:
    """Why there is no tour, if the colours, the ends or the corners show that at once."""
    board, start, end = problem.board, problem.start, problem.end
    (major, most), (_, fewest) = colour_counts(board).most_common()
    colours = (
        f"the board has {counted(most, 'cell')} of one colour and {show_number(fewest, ',')} of "
        "the other; a knight changes colour at every move"
    )
    if most - fewest > (0 if problem.type is CLOSED else 1):
        need = "as many of each" if problem.type is CLOSED else "them to differ by at most one"
        return f"{colours}, so it needs {need}"
    for cell in (start, end):
        if cell and most > fewest and colour(cell) != major:
            example = next(other for other in board if colour(other) == major)
            return (
                f"{colours}, so a tour starts and ends on the colour with more cells, that of "
                f"{name(example)}, and {name(cell)} is of the other"
            )
    if start and end:
        ends = f"{name(start)} and {name(end)}"
        if most == fewest and colour(start) == colour(end):
            return f"{colours}, so the ends differ in colour, unlike {ends}"
        if problem.type is (OPEN if is_knight_move(start, end) else CLOSED):
            return f"{ends} are {'' if problem.type is OPEN else 'not '}a knight's move apart"
    if end and end in problem.beginning[: board.size - 1]:
        return f"the beginning has visited {name(end)} already"
    for move in corner_moves(board) if problem.structured else ():
        if not all(cell in board for cell in move):
            is_hole = any(cell in board.holes for cell in move)
            lack = f"a hole lies on the corner move {name(move[0])} to {name(move[1])}"
            return lack if is_hole else "the board has no room for the eight corner moves"
    return None


def obstacle(problem: Problem, name: Naming) -> str:
    """The simplest reason for a problem that is known to have no tour."""
    reasons = chain(_clue_obstacles(problem, name), _obstacles(problem, name))
    return plain_obstacle(problem, name) or next(reasons, "a search ruled out every possibility")


def _clue_obstacles(problem: Problem, name: Naming) -> Iterator[str]:
    board, given = problem.board, problem.given if problem.clues else []
    step_on: dict[Pair, int] = {}
    for step, cell in given:
        if step_on.setdefault(cell, step) != step:
            yield f"{name(cell)} cannot be both step {step_on[cell]} and step {step}"
    spans = [(a, b, b[0] - a[0]) for a, b in pairwise(given)]
    if problem.type is CLOSED and spans:
        spans.append((given[-1], given[0], given[0][0] + board.size - given[-1][0]))
    for (first, a), (second, b), moves in spans:
        pair = f"{first} on {name(a)} and {second} on {name(b)} are {counted(moves, 'move')} apart"
        if second < first:
            pair += " by way of the closing move"
        if not moves:
            yield f"step {first} cannot be on both {name(a)} and {name(b)}"
        elif (colour(a) + colour(b) + moves) % 2:
            have = "different colours" if moves % 2 == 0 else "the same colour"
            yield f"{pair}, but have {have}, and a knight changes colour at every move"
        elif (needed := _distance(board, a, b)) > moves:
            yield f"{pair}, but a knight needs {needed} to go from one to the other"
    (major, most), (_, fewest) = colour_counts(board).most_common()
    for step, cell in given[:1] if most > fewest else ():
        if (colour(cell) == major) != step % 2:
            yield (
                f"the odd steps are on the colour that has more cells, and the even steps on the "
                f"other, so {step} cannot be on {name(cell)}"
            )


def _distance(board: Board, start: Pair, end: Pair) -> int:
    """The fewest moves from one cell to another, or 0 if there is no way at all."""
    moves, queue = {start: 0}, [start]
    for cell in queue:
        if cell == end:
            return moves[cell]
        fresh = [near for near in landings(board, cell) if near not in moves]
        moves.update(dict.fromkeys(fresh, moves[cell] + 1))
        queue += fresh
    return 0


def _obstacles(problem: Problem, name: Naming) -> Iterator[str]:
    played, is_closed = problem.beginning, problem.type is CLOSED
    if len(played) == problem.board.size > 1:
        yield "the beginning is a whole tour, but not of the kind asked for"
    # What is left is a path between two ends, or a cycle if a closed tour has not set out.
    is_cycle = is_closed and len(played) < 2
    last = problem.start if is_closed else problem.end
    ends: list[Pair] = [] if is_cycle else [*played[-1:], last] if last else [*played[-1:]]
    gone = set(played[:-1]) - set(ends)
    cells: list[Pair] = [cell for cell in problem.board if cell not in gone]
    near = neighbour_table(cells, problem.board.width)
    left = " that is left" if gone else ""
    for cell, others in zip(cells, near, strict=True):
        if not others and len(cells) > 1:
            so = "the knight is stuck there" if cell in played[-1:] else "it cannot be reached"
            yield f"{name(cell)} is a knight's move from no cell{left}, so {so}"
    part_of = strong_components(near)
    if len(parts := Counter(part_of)) > 1:
        first = dict(zip(part_of[::-1], cells[::-1], strict=True))
        sizes = [f"{counted(size, 'cell')} with {name(first[at])}" for at, size in parts.items()]
        yield f"the board{left} falls into {len(parts):,} parts that no move joins: {listed(sizes)}"

    free = 0 if is_cycle else 2 - len(ends)
    traps = [
        cell
        for cell, others in zip(cells, near, strict=True)
        if len(others) == 1 and cell not in ends
    ]
    counts = colour_counts(problem.board)

    def may_end(cell: Pair) -> bool:
        if counts[0] != counts[1]:
            return counts[colour(cell)] == max(counts.values())
        other = problem.start or problem.end
        return other is None or colour(cell) != colour(other)

    def trapped(cells: list[Pair]) -> str:
        verb = "has" if len(cells) == 1 else "each have"
        names = listed(list(map(name, cells)))
        return f"{names} {verb} only one neighbour{left}, and cannot be both reached and left"

    if len(traps) > free:
        only = f"; only {'one' if free == 1 else 'two'} can be an end of the tour" if free else ""
        yield trapped(traps[: free + 1]) + only
    if wrong := [cell for cell in traps if not may_end(cell)]:
        yield f"{trapped(wrong[:1])}; it has the wrong colour to be an end of the tour"
    ends, free = ends + traps, free - len(traps)
    for cell, others in zip(cells, near, strict=True):
        needy = [cells[at] for at in others if len(near[at]) == (1 if cells[at] in ends else 2)]
        room = 1 if cell in ends else 2
        # A neighbour that is an end of the tour can do without one of its two moves.
        if len(needy) > room + min(free, sum(may_end(c) and c not in ends for c in needy)):
            yield (
                f"{listed(list(map(name, needy)))} have no move to spare and so need {name(cell)}, "
                f"which a tour joins to only {'one cell' if room == 1 else 'two cells'}"
            )
    for at, extra in Counter(cut_cells(near)).items():
        if at is not None and extra > (0 if is_cycle or cells[at] in ends else 1):
            split = f"the board{left} falls into {extra + 1} parts"
            why = "a tour passes it only once"
            if cells[at] in ends:
                role = "goes on from" if len(played) > 1 else "starts"
                role = role if cells[at] in played[-1:] else "returns" if is_closed else "ends"
                why = f"the tour {role} there, so it cannot cross between them"
            yield f"without {name(cells[at])} {split}, and {why}"
