"""Recognise a right tour fast. What is wrong with any other walk is for `rules` to say."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from towertour._knight.board import JUMPS, Board, Cell, Pair, is_knight_move
from towertour._knight.walk import Item, spanning

if TYPE_CHECKING:
    from numpy.typing import NDArray

_NO_DIRECTION = 255


class Trace(NamedTuple):
    """A tour. A cell's key is `y * stride + x`, from the board's origin."""

    board: Board
    first: Pair
    last: Pair
    directions: bytes
    steps: Any  # by key, counted from 1

    def step_of(self, cell: Pair) -> int | None:
        x, y = cell[0] - self.board.origin.x, cell[1] - self.board.origin.y
        return int(self.steps[y * _stride(self.board) + x]) - 1 if cell in self.board else None


def _stride(board: Board) -> int:
    """Rows this far apart keep any other difference of keys from looking like a knight's move."""
    return board.width + 2


class Pairs:
    """Cells that are all plain pairs of ints."""

    def __init__(self, cells: Any, extent: Board) -> None:
        self._cells = cells
        self.extent = extent

    @staticmethod
    def of(cells: Sequence[Any]) -> Pairs | None:
        if not cells or not set(map(type, cells)) <= {tuple, list, Cell}:
            return None
        try:
            xs, ys = [x for x, _ in cells], [y for _, y in cells]
        except ValueError:
            return None
        if {*map(type, xs), *map(type, ys)} != {int}:
            return None
        columns, rows = set(xs), set(ys)
        return Pairs(cells, spanning((min(columns), min(rows)), (max(columns), max(rows))))

    def items(self) -> Sequence[Item]:
        return list(map(tuple, self._cells))

    def trace(self, board: Board) -> Trace | None:
        """The tour of a board that these cells make, maybe with the first repeated at the end."""
        if board != self.extent or len(self._cells) - board.size not in (0, 1):
            return None
        first, last, final = (Cell(*map(int, self._cells[at])) for at in (0, board.size - 1, -1))
        if len(self._cells) > board.size and not (final == first and is_knight_move(last, first)):
            return None
        found = self._follow(board)
        return found and Trace(board, first, last, *found)

    def _follow(self, board: Board) -> tuple[bytes, Any] | None:
        stride = _stride(board)
        direction_of = {dy * stride + dx: way for way, (dx, dy) in enumerate(JUMPS)}
        offset = board.origin.y * stride + board.origin.x
        steps = array("i", [0]) * (stride * board.height)
        directions = bytearray()
        x, y = self._cells[0]
        previous = y * stride + x - offset
        steps[previous] = 1
        try:
            for step, (x, y) in enumerate(islice(self._cells, 1, board.size), 2):
                key = y * stride + x - offset
                directions.append(direction_of[key - previous])
                if steps[key]:
                    return None
                steps[key] = step
                previous = key
        except KeyError:
            return None
        return bytes(directions), steps


class ArrayPairs(Pairs):
    """The same for the rows of an integer array, with no Python code for each cell."""

    def __init__(self, rows: NDArray[Any]) -> None:
        self._xs, self._ys = rows[:, 0].copy(), rows[:, 1].copy()  # contiguous is much faster
        first, last = (
            (int(bound(self._xs)), int(bound(self._ys)))
            for bound in (type(rows).min, type(rows).max)
        )
        super().__init__(rows, spanning(first, last))

    @staticmethod
    def of(cells: Any) -> Pairs | None:
        is_plain = type(cells).__name__ == "ndarray"  # a masked array hides some of its numbers
        fits = is_plain and cells.dtype.kind in "iu" and cells.shape[1:] == (2,) and cells.size
        return ArrayPairs(cells) if fits else None

    def items(self) -> Sequence[Item]:
        return list(zip(self._xs.tolist(), self._ys.tolist(), strict=True))

    def _follow(self, board: Board) -> tuple[bytes, Any] | None:
        import numpy

        stride = _stride(board)
        # 64-bit arithmetic wraps round, which is harmless: the true keys are small.
        offset = (board.origin.y * stride + board.origin.x + 2**63) % 2**64 - 2**63
        keys = numpy.multiply(self._ys[: board.size], stride, dtype=numpy.int64, casting="unsafe")
        keys += self._xs[: board.size].astype(numpy.int64, copy=False)
        keys -= offset
        steps = numpy.zeros(stride * board.height, numpy.int32)
        steps[keys] = numpy.arange(1, board.size + 1, dtype=numpy.int32)
        if numpy.count_nonzero(steps) != board.size:
            return None
        reach = 2 * stride + 2  # past any knight's move, so that clipping lands on none
        table = numpy.full(2 * reach + 1, _NO_DIRECTION, numpy.uint8)
        table[[dy * stride + dx + reach for dx, dy in JUMPS]] = range(len(JUMPS))
        differences = numpy.diff(keys)
        differences += reach
        directions = table.take(differences, mode="clip").tobytes()
        return None if _NO_DIRECTION in directions else (directions, steps)
