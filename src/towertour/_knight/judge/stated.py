"""What a validator's caller says of the problem, checked at the call."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from towertour._base.arguments import choice, flag, integer
from towertour._base.template import Template, template_argument
from towertour._knight.board import (
    Board,
    Pair,
    TourType,
    as_cell,
    board_argument,
    is_bare,
    place_argument,
    spanning,
    type_argument,
)
from towertour._knight.clues import Clues, clues_argument, clues_on
from towertour._knight.problem import Problem, places_argument, problem_of

TOUR_LAYOUTS = ("grid", "squares", "coordinates", "indices")
ORDERS = ("x,y", "row,col")


class Stated(NamedTuple):
    size: Pair | None = None
    shift_x: int | None = None
    shift_y: int | None = None
    whole: Board | None = None  # if a Board was given, which may have holes
    type: TourType | None = None
    structured: bool = False
    beginning: Sequence[object] = ()  # a square has no cell until the board is known
    end: object = None
    clues: Sequence[tuple[object, int]] = ()
    swapped: bool = False  # bare pairs are (row, column)
    strict: bool = False
    layout: str | None = None
    template: Template | None = None
    continues: bool = False  # the answer may go on from the beginning without repeating it

    @property
    def unsized(self) -> "Stated":
        return self._replace(size=None, whole=None, clues=(), beginning=(), end=None)

    @property
    def holes(self) -> set[Pair]:
        """The stated board's holes, as columns and rows from 0."""
        holes = self.whole.holes if self.whole else ()
        return {(x - (self.shift_x or 0), y - (self.shift_y or 0)) for x, y in holes}

    def board(self, size: Pair, origin: Pair = (0, 0)) -> Board:
        """A board as stated, with this size and origin for what is not."""
        x = origin[0] if self.shift_x is None else self.shift_x
        y = origin[1] if self.shift_y is None else self.shift_y
        return self.whole or Board(*(self.size or size), origin=(x, y))

    def problem(self, board: Board) -> Problem:
        cells = tuple(place_argument("start", place, board) for place in self.beginning)
        end = None if self.end is None else place_argument("end", self.end, board)
        clues = Clues((place_argument("each clue", at, board), step) for at, step in self.clues)
        return Problem(board, self.type, self.structured, cells, end, clues)


def stated_as(problem: Problem) -> Stated:
    board = problem.board
    clues = list(problem.clues.items())
    demands = problem.type, problem.structured, problem.beginning, problem.end, clues
    return Stated((board.width, board.height), board.origin.x, board.origin.y, board, *demands)


def stated_of(
    n: object = None,
    m: object = None,
    type: object = None,
    structured: object = False,
    start: object = None,
    end: object = None,
    beginning: Iterable[Any] | None = None,
    clues: object = None,
    shift_x: object = None,
    shift_y: object = None,
    layout: object = None,
    strict: object = False,
    order: object = None,
    template: object = None,
    **_answer: object,
) -> Stated:
    """The checked demands among a validator's arguments, which may come with its answer."""
    if n is None and m is not None:
        raise TypeError("m, the height, needs n, the width: state both, or n for a square")
    if flag("strict", strict) and n is None:
        raise ValueError("strict needs the board: state n, and m unless it is square")
    x = None if shift_x is None else integer("shift_x", shift_x)
    y = None if shift_y is None else integer("shift_y", shift_y)
    board = None if n is None else board_argument(n, m, x or 0, y or 0)
    swapped = order is not None and choice("order", order, ORDERS) == "row,col"
    start, end, *played = (in_order(p, swapped) for p in (start, end, *places_argument(beginning)))
    stated = Stated(
        (board.width, board.height) if board else None,
        *(n.origin if isinstance(n, Board) else (x, y)),
        n if isinstance(n, Board) else None,
        type_argument(type),
        flag("structured", structured),
        played or ([] if start is None else [start]),
        end,
        [(in_order(place, swapped), step) for place, step in clues_argument(clues)],
        swapped,
        bool(strict),
        None if layout is None else choice("layout", layout, TOUR_LAYOUTS),
        template_argument(template, [("square",), ("x", "y"), ("row", "col")], ("step",)),
    )
    _check_places(stated, start, played)
    return stated


def in_order(place: object, swapped: bool) -> object:
    """A place as (x, y), if it is a bare pair the other way round."""
    pair = as_cell(place) if swapped and is_bare(place) else None
    return (pair.y, pair.x) if pair else place


def _check_places(stated: Stated, start: object, played: Sequence[object]) -> None:
    """Refuse a start, end, beginning or clue that is wrong whatever the answer's board is."""
    given = [
        ("start", start),
        ("end", stated.end),
        *(("each cell of beginning", p) for p in played),
        *(("each clue", place) for place, _ in stated.clues),
    ]
    places = [
        (place, place_argument(name, place, Board(1, 1)))
        for name, place in given
        if place is not None
    ]
    squares = sum(isinstance(place, str) for place, _ in places)
    if stated.size:
        boards = [stated.board(stated.size, (1, 1)), stated.board(stated.size)][bool(squares) :]
    elif places and squares in (0, len(places)):  # the board that just holds them, from a1 if any
        xs, ys = zip(*(cell for _, cell in places), *[(0, 0)] * bool(squares), strict=True)
        boards = [spanning((min(xs), min(ys)), (max(xs), max(ys)))]
    elif len({isinstance(place, str) for place, _ in stated.clues}) > 1:
        raise ValueError("clues that mix squares and pairs need the board: state n")
    else:
        return None

    def check(board: Board) -> None:
        problem_of(board, None, False, start, stated.end, played)
        clues_on(board, stated.clues, is_sized=bool(stated.size))

    # Coordinates in a text may count from 1, so what fits that board cannot be refused yet.
    for board in boards[:-1]:
        with suppress(ValueError):
            return check(board)
    return check(boards[-1])
