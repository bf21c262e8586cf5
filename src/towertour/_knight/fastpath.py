"""Recognise a right tour fast. What is wrong with any other walk is for `rules` to say.

Cells are numbered row by row, with two spare columns. Then two cells are a knight's move apart
exactly if their numbers differ by one of eight amounts.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import sub
from typing import TYPE_CHECKING, Any, overload

from towertour._knight.board import Board
from towertour._knight.cell import JUMPS, Pair

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Numbering:
    """The numbers of one board's cells."""

    def __init__(self, board: Board) -> None:
        (left, top), stride = board.origin, board.width + 2
        self.board, self.size, self.stride = board, board.size, stride
        self.columns = {left + x: x for x in range(board.width)}
        self.rows = {top + y: y * stride for y in range(board.height)}
        self.holes = frozenset(self.columns[x] + self.rows[y] for x, y in board.holes)
        self.directions = {dy * stride + dx: way for way, (dx, dy) in enumerate(JUMPS)}
        self.jumps = frozenset(self.directions)


numbering_of = lru_cache(maxsize=8)(Numbering)


class Trail(Sequence[Pair]):
    """Cells of a board, held as their numbers."""

    __slots__ = ("numbering", "numbers")

    def __init__(self, numbering: Numbering, numbers: Sequence[int]) -> None:
        self.numbering, self.numbers = numbering, numbers

    def __len__(self) -> int:
        return len(self.numbers)

    @overload
    def __getitem__(self, index: int) -> Pair: ...
    @overload
    def __getitem__(self, index: slice) -> Trail: ...
    def __getitem__(self, index: int | slice) -> Pair | Trail:
        if isinstance(index, slice):
            return Trail(self.numbering, self.numbers[index])
        return next(iter(Trail(self.numbering, [self.numbers[index]])))

    def __iter__(self) -> Iterator[Pair]:
        (left, top), stride = self.numbering.board.origin, self.numbering.stride
        return ((left + number % stride, top + number // stride) for number in self.numbers)

    def directions(self) -> bytes:
        """The direction of each move, as its place in `JUMPS`."""
        numbers = self.numbers
        return bytes(map(self.numbering.directions.__getitem__, map(sub, numbers[1:], numbers)))

    def follows(self, start: Pair, end: Pair) -> bool:
        """Whether a tour, with its closing move, goes from one cell to another."""
        numbering, numbers = self.numbering, self.numbers
        try:
            at = numbers.index(numbering.columns[end[0]] + numbering.rows[end[1]])
        except (KeyError, ValueError):
            return False
        return self[at - 1] == start


def whole_tour(cells: Sequence[Any], numbering: Numbering) -> Trail | None:
    """The tour that some pairs make, maybe with the first again at the end, or else None."""
    if type(cells) is Trail and cells.numbering is numbering:
        numbers = cells.numbers
    else:
        columns, rows = numbering.columns, numbering.rows
        try:
            numbers = [columns[x] + rows[y] for x, y in cells]
        except (KeyError, TypeError, ValueError):
            return None
    if not numbering.jumps.issuperset(map(sub, numbers[1:], numbers)):
        return None
    if len(numbers) > numbering.size and numbers[0] == numbers[-1]:
        numbers = numbers[:-1]
    visited = set(numbers)
    is_whole = len(visited) == len(numbers) == numbering.size and numbering.holes.isdisjoint(
        visited
    )
    return Trail(numbering, numbers) if is_whole else None


def tour_of(cells: Sequence[object], board: Board) -> Trail | None:
    """As `whole_tour`, but a board that the cells cannot fill is not even numbered."""
    return whole_tour(cells, numbering_of(board)) if 0 <= len(cells) - board.size <= 1 else None


def whole_array(cells: NDArray[Any], numbering: Numbering) -> Trail | None:
    """As `whole_tour`, for a long array of integer pairs, with numpy doing the loops."""
    from array import array

    import numpy

    board = numbering.board
    left, top = board.origin
    xs, ys = cells[:, 0].astype("int64"), cells[:, 1].astype("int64")
    if not left <= int(xs.min()) <= int(xs.max()) < left + board.width:
        return None
    if not top <= int(ys.min()) <= int(ys.max()) < top + board.height:
        return None
    numbers = (ys - top) * numbering.stride + (xs - left)
    visited = numpy.zeros(board.height * numbering.stride, bool)
    visited[numbers] = True
    visited[list(numbering.holes)] = False
    are_jumps = numpy.isin(numpy.diff(numbers), list(numbering.jumps)).all()
    if not are_jumps or not numpy.count_nonzero(visited) == len(numbers) == board.size:
        return None
    return Trail(numbering, array("q", numbers.tobytes()))
