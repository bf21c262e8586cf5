"""Write a tour as text."""

from collections.abc import Iterator
from itertools import chain
from typing import Literal, get_args

from towertour._base.arguments import choice, instance
from towertour._base.documents import TOUR_FORMAT, json_lines
from towertour._base.limits import MAX_ITEMS, check_limit
from towertour._knight.board import square_name
from towertour._knight.tour import Tour, grid_rows

TourStyle = Literal["grid", "cells", "algebraic", "json", "csv"]
TOUR_STYLES: tuple[TourStyle, ...] = get_args(TourStyle)


def format_tour(tour: Tour, style: TourStyle = "grid") -> Iterator[str]:
    """Yield a tour as lines of text, without line ends. `read_tour` reads every style back.

    The styles are `grid` (numbered from 1, with `#` at a hole), `cells`, `algebraic`, `json` and
    `csv`. All but the grid stream at any size. A grid and chess squares drop the shift.

    >>> from towertour import knight_tour
    >>> next(format_tour(knight_tour(8, start="e4"), "algebraic"))
    'e4'
    """
    board = instance("tour", tour, Tour).board
    chosen = choice("style", style, TOUR_STYLES)
    if chosen == "grid":
        check_limit("a grid", tour.size, MAX_ITEMS, "cells", "the other styles have no limit")
        digits = len(str(tour.size))
        return (
            " ".join([str(step + 1 or "#").rjust(digits) for step in row])
            for row in grid_rows(tour)
        )
    if chosen == "cells":
        return (f"({x}, {y})" for x, y in tour)
    if chosen == "algebraic":
        return (square_name(board, cell) for cell in tour)
    if chosen == "csv":
        return chain(["x,y"], (f"{x},{y}" for x, y in tour))
    fields: dict[str, object] = {"width": board.width, "height": board.height}
    if board.holes:  # then the cells may not show where the board begins
        fields |= {"origin": list(board.origin), "holes": sorted(map(list, board.holes))}
    rows = (f"[{x}, {y}]" for x, y in tour)
    return json_lines(TOUR_FORMAT, 2 if board.holes else 1, fields, "cells", rows)
