"""Warnsdorff's rule, plain and for teaching."""

from collections.abc import Iterator

from towertour._base.arguments import instance
from towertour._knight.board import JUMPS, Board, Cell, CellLike, Pair, cell_on, last_cell


def warnsdorff(board: Board, start: CellLike | str) -> Iterator[Cell]:
    """Yield the cells that Warnsdorff's rule visits, until the knight is stuck.

    The rule moves to the unvisited cell with the fewest onward moves, and on a tie to the one
    farthest from the centre. It often finishes a tour, but `knight_tour` always does.

    >>> len(list(warnsdorff(Board(8, 8), "a1")))
    64
    """
    return _warnsdorff(board, cell_on(instance("board", board, Board), "start", start))


def _warnsdorff(board: Board, start: Pair) -> Iterator[Cell]:
    (left, top), (right, bottom) = board.origin, last_cell(board)
    visited: set[Pair] = set(board.holes)

    def onward(cell: Pair) -> list[Pair]:
        landings = [(cell[0] + dx, cell[1] + dy) for dx, dy in JUMPS]
        return [
            (x, y)
            for x, y in landings
            if left <= x <= right and top <= y <= bottom and (x, y) not in visited
        ]

    def priority(cell: Pair) -> Pair:
        remoteness = (2 * cell[0] - left - right) ** 2 + (2 * cell[1] - top - bottom) ** 2
        return len(onward(cell)), -remoteness

    choices = [start]
    while choices:
        cell = min(choices, key=priority)
        visited.add(cell)
        yield Cell(*cell)
        choices = onward(cell)
