"""Recognise a right tour fast. What is wrong with any other walk is for `rules` to say."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, islice
from typing import Any, NamedTuple

from towertour._knight.board import (
    DIRECTION_OF,
    JUMPS,
    Board,
    Cell,
    Pair,
    is_knight_move,
    last_cell,
    spanning,
)

_NOWHERE = 255
_FIRST = bytes([len(JUMPS)])  # no move arrives at the first cell


class Trace(NamedTuple):
    """A tour. `arrivals[y][x]`, from the board's origin, is the direction of the move to a cell."""

    board: Board
    first: Pair
    last: Pair
    directions: bytes
    arrivals: Any

    def opening(self, count: int) -> Iterator[Pair]:
        """The first `count` cells of the tour."""
        jumps = (JUMPS[way] for way in self.directions[: max(count - 1, 0)])
        return accumulate(jumps, lambda a, b: (a[0] + b[0], a[1] + b[1]), initial=self.first)

    def follows(self, start: Pair, end: Pair) -> bool:
        """Whether the tour, with its closing move, makes a knight's move."""
        if end not in self.board:
            return False
        arrival = self.arrivals[end[1] - self.board.origin.y][end[0] - self.board.origin.x]
        direction = DIRECTION_OF[end[0] - start[0], end[1] - start[1]]
        return bool(arrival == direction) or (start, end) == (self.last, self.first)


class Jumps(NamedTuple):
    """Cells that are all pairs of ints, each a knight's move from the one before."""

    cells: Any
    extent: Board
    directions: bytes
    scatter: Callable[[Any, Board, bytes], Any]  # gives the arrivals, or None if a cell has none

    def items(self) -> Sequence[Pair]:
        rows = self.cells if isinstance(self.cells, Sequence) else self.cells.tolist()
        return list(map(tuple, rows))

    def trace(self, board: Board) -> Trace | None:
        """The tour of a board that these cells make, maybe with the first repeated at the end."""
        size = board.size
        # Holes may leave a board's outer lines empty.
        whole = spanning(board.origin, last_cell(board))
        fits = self.extent.origin in whole and last_cell(self.extent) in whole
        if not (fits if board.holes else board == self.extent):
            return None
        if len(self.cells) not in (size, size + 1):
            return None
        first, last, final = (Cell(*map(int, self.cells[at])) for at in (0, size - 1, -1))
        if len(self.cells) > size and not (final == first and is_knight_move(last, first)):
            return None
        directions = self.directions[: size - 1]
        scatter, cells = (
            (_scatter_list, self.items()) if board.holes else (self.scatter, self.cells)
        )
        arrivals = scatter(cells, board, _FIRST + directions)
        return None if arrivals is None else Trace(board, first, last, directions, arrivals)


def list_jumps(cells: Sequence[Any]) -> Jumps | None:
    """The jumps of a list of pairs, or None unless each is a knight's move.

    Everything is checked in one pass, since fetching a cell from memory is half of the cost.
    """
    kind = type(cells[0]) if cells else None
    if kind not in (tuple, list, Cell):
        return None
    direction_of = {dx: {v: DIRECTION_OF[u, v] for u, v in JUMPS if u == dx} for dx, _ in JUMPS}
    directions = []
    try:
        left, top = right, bottom = last_x, last_y = cells[0]
        if type(left) is not int or type(top) is not int:
            return None
        for cell in islice(cells, 1, None):
            if type(cell) is not kind:
                return None
            x, y = cell
            if type(x) is not int or type(y) is not int:
                return None
            directions.append(direction_of[x - last_x][y - last_y])
            last_x, last_y = x, y
            if x < left:
                left = x
            elif x > right:
                right = x
            if y < top:
                top = y
            elif y > bottom:
                bottom = y
    except (KeyError, ValueError):
        return None
    return Jumps(cells, spanning((left, top), (right, bottom)), bytes(directions), _scatter_list)


def _scatter_list(cells: Sequence[Pair], board: Board, arrivals: bytes) -> Any:
    left, top = board.origin
    rows = [bytearray([_NOWHERE]) * board.width for _ in range(board.height)]
    for x, y in board.holes:  # a visit to one leaves some cell without
        rows[y - top][x - left] = _FIRST[0]
    if left or top:
        cells = [(x - left, y - top) for x, y in cells]
    for (x, y), arrival in zip(cells, arrivals, strict=False):
        rows[y][x] = arrival
    return None if any(_NOWHERE in row for row in rows) else rows


def array_jumps(rows: Any) -> Jumps | None:
    """The jumps of an integer array's rows, or None unless each is a knight's move."""
    is_plain = type(rows).__name__ == "ndarray"  # a masked array hides some of its numbers
    if not (is_plain and rows.dtype.kind in "iu" and rows.shape[1:] == (2,) and rows.size):
        return None
    import numpy

    xs, ys = rows[:, 0].copy(), rows[:, 1].copy()  # contiguous is much faster
    extent = spanning((int(xs.min()), int(ys.min())), (int(xs.max()), int(ys.max())))
    if max(extent.width, extent.height) > 2 * len(rows):
        return None
    # Rows this far apart keep any other difference of keys from looking like a knight's move.
    stride = extent.width + 2
    keys = _from(ys, extent.origin.y) * stride + _from(xs, extent.origin.x)
    reach = 2 * stride + 2  # past any knight's move, so that clipping lands on none
    table = numpy.full(2 * reach + 1, _NOWHERE, numpy.uint8)
    table[[dy * stride + dx + reach for dx, dy in JUMPS]] = range(len(JUMPS))
    directions = table.take(numpy.diff(keys) + reach, mode="clip").tobytes()

    def scatter(_: Any, board: Board, arrivals: bytes) -> Any:
        grid = numpy.full((board.height, stride), _NOWHERE, numpy.uint8)
        grid.ravel()[keys[: board.size]] = numpy.frombuffer(arrivals, numpy.uint8)
        return None if (grid[:, : board.width] == _NOWHERE).any() else grid

    return None if _NOWHERE in directions else Jumps(rows, extent, directions, scatter)


def _from(values: Any, least: int) -> Any:
    """The distances of some values from the least, right even where 64 bits wrap round."""
    wide = values.astype("int64", copy=False)
    return wide - ((least + 2**63) % 2**64 - 2**63) if least else wide
