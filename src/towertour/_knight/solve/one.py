"""Find one tour."""

from typing import SupportsIndex

from towertour._base.arguments import integer
from towertour._base.errors import NoTourError
from towertour._knight.board import (
    CLOSED,
    CellLike,
    TourType,
    board_argument,
)
from towertour._knight.problem import problem_of
from towertour._knight.solve.existence import explain_absence, possible_types
from towertour._knight.solve.tiling import build
from towertour._knight.tour import Tour


def knight_tour(
    n: SupportsIndex,
    m: SupportsIndex | None = None,
    *,
    type: TourType | str | None = None,
    structured: bool = False,
    start: CellLike | str | None = None,
    shift_x: SupportsIndex = 0,
    shift_y: SupportsIndex = 0,
    seed: SupportsIndex = 0,
) -> Tour:
    """Return a tour of a board `n` wide and `m` high, or raise NoTourError with the reason.

    `m` defaults to `n`. Without a `type`, the tour is closed where one exists, and else open.
    `structured` demands Parberry's eight corner moves. The shifts are added to every coordinate;
    `start` is a pair in those shifted coordinates, or a chess square. The same arguments give the
    same tour, and another `seed` usually gives another. The board's size costs nothing.

    >>> tour = knight_tour(10**9, type=CLOSED, structured=True, start=(4, 2))
    >>> tour[0], tour.size
    (Cell(x=4, y=2), 1000000000000000000)
    """
    board = board_argument(n, m, shift_x, shift_y)
    problem = problem_of(board, type, structured, start)
    seed = integer("seed", seed)

    kinds = possible_types(problem)
    if not kinds:
        square = start if isinstance(start, str) else None
        raise NoTourError(explain_absence(problem, square))

    first = problem.start or board.origin
    offset = None if kinds[0] is CLOSED else (first.x - board.origin.x, first.y - board.origin.y)
    beginning, route = build(board.width, board.height, offset, problem.structured, seed)
    tour = Tour(board, beginning, route.cut(0, board.size - 1))
    return tour.starting_at(first) if kinds[0] is CLOSED else tour
