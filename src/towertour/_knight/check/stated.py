"""What a validator's caller asks for, checked at the call."""

from typing import NamedTuple

from towertour._base.arguments import flag, integer
from towertour._knight.board import (
    Board,
    TourType,
    board_argument,
    cell_on,
    place_argument,
    type_argument,
)
from towertour._knight.check.read import layout_argument
from towertour._knight.check.resolve import Stated
from towertour._knight.rules import (
    Demands,
)


class Request(NamedTuple):
    stated: Stated
    type: TourType | None
    structured: bool
    start: object
    layout: str | None

    def demands(self, board: Board) -> Demands:
        start = None if self.start is None else place_argument("start", self.start, board)
        return Demands(self.type, self.structured, start)


def request_of(
    n: object,
    m: object,
    type: object,
    structured: object,
    start: object,
    shift_x: object,
    shift_y: object,
    layout: object,
) -> Request:
    if n is None and m is not None:
        raise TypeError("m, the height, needs n, the width: state both, or n for a square")
    sized = None if n is None else board_argument(n, m)
    stated = Stated(
        (sized.width, sized.height) if sized else None,
        None if shift_x is None else integer("shift_x", shift_x),
        None if shift_y is None else integer("shift_y", shift_y),
    )
    if start is not None:
        cell = place_argument("start", start, Board(1, 1))
        # Coordinates in a text may count from 1, so a start on that board cannot be refused yet.
        may_fit = (
            stated.size and not isinstance(start, str) and cell in stated.board(stated.size, (1, 1))
        )
        if stated.size and not may_fit:
            cell_on(stated.board(stated.size), "start", start)
    wanted, layout = type_argument(type), layout_argument(layout)
    return Request(stated, wanted, flag("structured", structured), start, layout)
