"""Settle which board an answer is on, and put its cells there."""

from math import isqrt
from typing import NamedTuple

from towertour._base.errors import ReadError
from towertour._base.violations import Damage
from towertour._base.wording import counted, show_number
from towertour._knight.board import Board, Cell, Pair, last_cell, show_size
from towertour._knight.check.transcript import Item, Walk, extent, sound_cells


class Stated(NamedTuple):
    """What the caller says of the board."""

    size: Pair | None = None
    shift_x: int | None = None
    shift_y: int | None = None

    def board(self, size: Pair, origin: Pair = (0, 0)) -> Board:
        """A board as stated, with this size and origin for what is not."""
        x = origin[0] if self.shift_x is None else self.shift_x
        y = origin[1] if self.shift_y is None else self.shift_y
        return Board(*(self.size or size), origin=(x, y))


def board_of_coordinates(walk: Walk, seen: Board | None, stated: Stated) -> Board | None:
    """The board for coordinates whose extent is `seen`."""
    if seen is None:
        return stated.board(stated.size) if stated.size else None
    if stated.size:
        from_one = walk.span is not None and walk.size is None and min(seen.origin) >= 1
        # Cells that fit only at another shift are better off the board from (0, 0), with advice.
        return stated.board(stated.size, (1, 1) if from_one else (0, 0))
    left, top = stated.board((1, 1), seen.origin).origin
    right, bottom = last_cell(seen)
    size = walk.size or (max(1, right - left + 1), max(1, bottom - top + 1))
    return Board(*size, origin=(left, top))


def placed(walk: Walk, stated: Stated) -> tuple[Walk, Board | None]:
    """The walk with its cells in the board's coordinates, and that board if there is any."""
    seen = None if walk.layout == "grid" else extent(walk.cells)
    if walk.layout == "coordinates" or (seen is None and walk.size is None):
        return walk, board_of_coordinates(walk, seen, stated)
    right, top = (last_cell(seen).x, seen.origin.y) if seen else (0, 0)
    if walk.layout == "indices":
        return _placed_indices(walk, right, stated)
    board = stated.board(walk.size or (right + 1, max(1, -top)))
    dx, dy = board.origin.x, board.origin.y + (board.height if walk.layout == "squares" else 0)
    if not dx and not dy:
        return walk, board
    cells = [c if isinstance(c, Damage) else Cell(c[0] + dx, c[1] + dy) for c in walk.cells]
    return walk._replace(cells=cells), board


def _placed_indices(walk: Walk, largest: int, stated: Stated) -> tuple[Walk, Board]:
    has_zero = (0, 0) in walk.cells
    side = 0
    if stated.size is None:
        count = len(walk.cells) - (len(walk.cells) > 1 and walk.cells[0] == walk.cells[-1])
        sizes = [size for size in (count, largest + has_zero) if size > 0]
        side = next((isqrt(size) for size in sizes if isqrt(size) ** 2 == size), 0)
        if not side:
            raise ReadError(
                f"this list of {counted(count, 'number')} reads as cell indices, but they fill "
                "no square board; state the board's width and height",
                line=walk.line(0),
            )
    board = stated.board((side, side))
    # A finished list shows its base by a 0 or by the board's size; an unfinished one may not.
    base = int(not has_zero and (largest >= board.size or len(walk.cells) >= board.size > 1))
    cells: list[Item] = []
    for item in walk.cells:
        if not isinstance(item, Damage):
            y, x = divmod(item[0] - base, board.width)
            item = Cell(board.origin.x + x, board.origin.y + y)
        cells.append(item)
    return walk._replace(cells=cells, base=base), board


def advice(walk: Walk, board: Board) -> str:
    """Say how cells that leave a board would fit it, if a simple mistake explains them."""
    seen = extent(walk.cells)
    if seen is None or walk.layout == "indices":
        return ""
    size = seen.width, seen.height
    if walk.layout == "coordinates" and size == (board.width, board.height):
        x, y = map(show_number, seen.origin)
        return f"; the cells would fit with the shift stated as {x},{y} (shift_x={x}, shift_y={y})"
    left, top = board.origin
    if walk.layout != "coordinates":
        fits = size == (board.height, board.width)
        return f"; it fits a board of {show_size(seen)}, width first" if fits else ""
    if all((y - top + left, x - left + top) in board for x, y in sound_cells(walk.cells)):
        return "; the cells look like (row, column), and fit if read as (x, y) the other way round"
    return ""
