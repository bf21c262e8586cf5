"""What a validator's caller says of the problem, checked at the call."""

from typing import NamedTuple

from towertour._base.arguments import choice, flag, integer
from towertour._knight.board import (
    Board,
    Pair,
    TourType,
    as_cell,
    board_argument,
    cell_on,
    place_argument,
    type_argument,
)
from towertour._knight.check.objects import is_bare
from towertour._knight.problem import Problem

ORDERS = ("x,y", "row,col")


class Stated(NamedTuple):
    size: Pair | None = None
    shift_x: int | None = None
    shift_y: int | None = None
    type: TourType | None = None
    structured: bool = False
    start: object = None  # a square has no cell until the board is known
    swapped: bool = False  # bare pairs are (row, column)
    strict: bool = False

    def board(self, size: Pair, origin: Pair = (0, 0)) -> Board:
        """A board as stated, with this size and origin for what is not."""
        x = origin[0] if self.shift_x is None else self.shift_x
        y = origin[1] if self.shift_y is None else self.shift_y
        return Board(*(self.size or size), origin=(x, y))

    def problem(self, board: Board) -> Problem:
        start = None if self.start is None else place_argument("start", self.start, board)
        return Problem(board, self.type, self.structured, start)


def stated_of(
    n: object,
    m: object,
    type: object,
    structured: object,
    start: object,
    shift_x: object,
    shift_y: object,
    order: object,
    strict: object,
) -> Stated:
    if n is None and m is not None:
        raise TypeError("m, the height, needs n, the width: state both, or n for a square")
    if flag("strict", strict) and n is None:
        raise ValueError("strict needs the board: state n, and m unless it is square")
    swapped = order is not None and choice("order", order, ORDERS) == "row,col"
    if swapped and is_bare(start) and (pair := as_cell(start)):
        start = pair.y, pair.x
    sized = None if n is None else board_argument(n, m)
    stated = Stated(
        (sized.width, sized.height) if sized else None,
        None if shift_x is None else integer("shift_x", shift_x),
        None if shift_y is None else integer("shift_y", shift_y),
        type_argument(type),
        flag("structured", structured),
        start,
        swapped,
        bool(strict),
    )
    if start is not None:
        cell = place_argument("start", start, Board(1, 1))
        # Coordinates in a text may count from 1, so a start on that board cannot be refused yet.
        may_fit = (
            stated.size and not isinstance(start, str) and cell in stated.board(stated.size, (1, 1))
        )
        if stated.size and not may_fit:
            cell_on(stated.board(stated.size), "start", start)
    return stated
