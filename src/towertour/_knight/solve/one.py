"""Find one tour."""

from collections.abc import Iterator
from typing import SupportsIndex

from towertour._base.arguments import flag, instance, integer
from towertour._base.errors import NoTourError
from towertour._knight.board import (
    CLOSED,
    JUMPS,
    Board,
    Cell,
    CellLike,
    Pair,
    TourType,
    board_argument,
    cell_on,
    last_cell,
    type_argument,
)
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
    wanted, structured = type_argument(type), flag("structured", structured)
    first = None if start is None else cell_on(board, "start", start)
    seed = integer("seed", seed)

    kinds = possible_types(board, wanted, structured, first)
    if not kinds:
        square = start if isinstance(start, str) else None
        raise NoTourError(explain_absence(board, wanted, structured, first, square))

    first = first or board.origin
    offset = None if kinds[0] is CLOSED else (first.x - board.origin.x, first.y - board.origin.y)
    beginning, route = build(board.width, board.height, offset, structured, seed)
    tour = Tour(board, beginning, route.cut(0, board.size - 1))
    return tour.starting_at(first) if kinds[0] is CLOSED else tour


def warnsdorff(board: Board, start: CellLike | str) -> Iterator[Cell]:
    """Yield the cells that Warnsdorff's rule visits, until the knight is stuck.

    The rule moves to the unvisited cell with the fewest onward moves, and on a tie to the one
    farthest from the centre. It often finishes a tour, but `knight_tour` always does.

    >>> len(list(warnsdorff(Board(8, 8), "a1")))
    64
    """
    return _warnsdorff(board, cell_on(instance("board", board, Board), "start", start))


def _warnsdorff(board: Board, start: Pair) -> Iterator[Cell]:
    (left, top), (right, bottom) = board.origin, last_cell(board)
    visited: set[Pair] = set()

    def onward(cell: Pair) -> list[Pair]:
        landings = [(cell[0] + dx, cell[1] + dy) for dx, dy in JUMPS]
        return [
            (x, y)
            for x, y in landings
            if left <= x <= right and top <= y <= bottom and (x, y) not in visited
        ]

    def priority(cell: Pair) -> Pair:
        remoteness = (2 * cell[0] - left - right) ** 2 + (2 * cell[1] - top - bottom) ** 2
        return len(onward(cell)), -remoteness

    choices = [start]
    while choices:
        cell = min(choices, key=priority)
        visited.add(cell)
        yield Cell(*cell)
        choices = onward(cell)
