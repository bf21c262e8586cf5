"""Warnsdorff's rule, plain and for teaching."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator, Sequence

from towertour._base.arguments import instance
from towertour._base.wording import counted
from towertour._knight.board import Board, cell_on, landings
from towertour._knight.cell import JUMPS, Cell, CellLike, Pair, cell_of

_LISTED = 2**16  # cells; a larger board is ranked as the knight goes, so that it starts at once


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
    """Yield the walk. Cells are numbered row by row, with two spare columns to jump into."""
    (left, top), stride = board.origin, board.width + 2
    offsets = [dy * stride + dx for dx, dy in JUMPS]
    table = _Ranks(board)
    # Three spare rows catch the jumps off the bottom and, by negative indices, off the top.
    is_listed = board.width * board.height <= _LISTED
    ranks = table.within(range(stride), range(board.height + 3)) if is_listed else table
    one_move = table.one_move

    def leave(number: int) -> int | None:
        """Take a cell off the board, and return its neighbour of the lowest rank."""
        ranks[number], best, lowest = 0, None, 9 * one_move
        for offset in offsets:
            if rank := ranks[number + offset]:
                ranks[number + offset] = rank = rank - one_move
                if rank < lowest:
                    best, lowest = number + offset, rank
        return best

    for x, y in board.holes:
        leave((y - top) * stride + x - left)
    number: int | None = (start.y - top) * stride + start.x - left
    while number is not None:
        yield cell_of((left + number % stride, top + number // stride))
        number = leave(number)


class _Ranks(dict[int, int]):
    """A rank for each cell: lower with fewer moves, then farther from the centre. Gone is 0."""

    def __init__(self, board: Board) -> None:
        self.width, self.height = board.width, board.height
        self.one_move = self.width**2 + self.height**2 + 1  # outweighs any nearness to the centre

    def __missing__(self, number: int) -> int:
        y, x = divmod(number, self.width + 2)
        return self.within([x], [y])[0]

    def within(self, xs: Iterable[int], ys: Iterable[int]) -> list[int]:
        """The ranks in some columns and rows, before any cell is gone."""
        columns, one_move = [_line(x, self.width) for x in xs], self.one_move
        return [
            (x_ones * y_twos + x_twos * y_ones) * one_move + x_near + y_near
            if x_near and y_near
            else 0
            for y_ones, y_twos, y_near in [_line(y, self.height) for y in ys]
            for x_ones, x_twos, x_near in columns
        ]


def _line(at: int, length: int) -> tuple[int, int, int]:
    """How many lines lie one and two from a line, and its nearness to the centre, or 0 if off."""
    if not 0 <= at < length:
        return 0, 0, 0
    beyond = length - 1 - at
    return (at > 0) + (beyond > 0), (at > 1) + (beyond > 1), length**2 - (at - beyond) ** 2


def how_it_ended(board: Board, walk: Sequence[Pair], name: Callable[[Pair], str]) -> str:
    """A sentence on where the rule's walk stops, and on how many cells it leaves."""
    last, left = name(walk[-1]), board.size - len(walk)
    if left:
        return f"Warnsdorff's rule is stuck on {last}, with {counted(left, 'cell')} left"
    return f"Warnsdorff's rule visits every cell, and ends on {last}"


def onward_moves(board: Board, knight: Pair, visited: Container[Pair]) -> dict[Cell, int]:
    """For each cell that the knight can go to, the number of moves that lead on from there."""

    def free(cell: Pair) -> list[Pair]:
        return [near for near in landings(board, cell) if near not in visited]

    return {cell_of(cell): len(free(cell)) for cell in free(knight)}
