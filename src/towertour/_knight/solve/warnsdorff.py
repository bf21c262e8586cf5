"""Warnsdorff's rule, plain and for teaching."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Sequence

from towertour._base.arguments import instance
from towertour._base.wording import counted
from towertour._knight.board import JUMPS, Board, Cell, CellLike, Pair, cell_on, last_cell


def warnsdorff(board: Board, start: CellLike | str) -> Iterator[Cell]:
    """Yield the cells that Warnsdorff's rule visits, until the knight is stuck.

    The knight sets out from `start`, a pair or a chess square of the `board`. It moves to the
    unvisited cell with the fewest onward moves, and on a tie to the one farthest from the centre.
    That often finishes a tour, but `knight_tour` always does.

    >>> len(list(warnsdorff(Board(8, 8), "a1")))
    64
    """
    return _warnsdorff(board, cell_on(instance("board", board, Board), "start", start))


def _warnsdorff(board: Board, start: Cell) -> Iterator[Cell]:
    (left, top), (right, bottom) = board.origin, last_cell(board)
    visited: set[Pair] = set()
    choices = {start: 0}

    def priority(cell: Cell) -> Pair:
        remoteness = (2 * cell.x - left - right) ** 2 + (2 * cell.y - top - bottom) ** 2
        return choices[cell], -remoteness

    while choices:
        cell = min(choices, key=priority)
        visited.add(cell)
        yield cell
        choices = onward_moves(board, cell, visited)


def how_it_ended(board: Board, walk: Sequence[Pair], name: Callable[[Pair], str]) -> str:
    """A sentence on where the rule's walk stops, and on how many cells it leaves."""
    last, left = name(walk[-1]), board.size - len(walk)
    if left:
        return f"Warnsdorff's rule is stuck on {last}, with {counted(left, 'cell')} left"
    return f"Warnsdorff's rule visits every cell, and ends on {last}"


def onward_moves(board: Board, knight: Pair, visited: Container[Pair]) -> dict[Cell, int]:
    """For each cell that the knight can go to, the number of moves that lead on from there."""
    (left, top), (right, bottom), holes = board.origin, last_cell(board), board.holes

    def free(cell: Pair) -> list[Pair]:
        landings = [(cell[0] + dx, cell[1] + dy) for dx, dy in JUMPS]
        inside = [(x, y) for x, y in landings if left <= x <= right and top <= y <= bottom]
        return [cell for cell in inside if cell not in visited and cell not in holes]

    return {Cell(*cell): len(free(cell)) for cell in free(knight)}
