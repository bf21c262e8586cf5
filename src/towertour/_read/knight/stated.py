"""What a validator's caller says of the problem, checked at the call."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any, SupportsIndex

import attrs

from towertour._base.arguments import choice, flag, integer
from towertour._base.report import ORDERS, TOUR_LAYOUTS, Order, TourLayout
from towertour._knight.board import Board, board_argument, place_argument, spanning
from towertour._knight.cell import Pair, as_cell, is_bare
from towertour._knight.clues import Clues, clues_argument, clues_on
from towertour._knight.problem import Place, Problem, places_argument, problem_of
from towertour._knight.tour_type import TourType, type_argument
from towertour._read.template import Template, template_argument


@attrs.frozen(eq=False, slots=False)
class Stated:
    board: Board | None = None  # at (0, 0) unless its place is stated too
    shift_x: int | None = None
    shift_y: int | None = None
    type: TourType | None = None
    structured: bool = False
    beginning: Sequence[object] = ()  # a square has no cell until the board is known
    end: object = None
    clues: Sequence[tuple[object, int]] = ()
    order: Order | None = None
    strict: bool = False
    layout: TourLayout | None = None
    template: Template | None = None
    in_squares: bool = False  # the puzzle names its cells so, and messages about a grid do too
    continues: str = ""  # what the beginning is called, if the answer need not repeat it

    def placed(self, size: Pair, origin: Pair = (0, 0)) -> Board:
        """The board as stated, with this size and origin for what is not."""
        x = origin[0] if self.shift_x is None else self.shift_x
        y = origin[1] if self.shift_y is None else self.shift_y
        if self.board and self.board.origin == (x, y):
            return self.board
        return Board(
            *((self.board.width, self.board.height) if self.board else size), origin=(x, y)
        )

    def problem(self, board: Board) -> Problem:
        return self._own_problem if board is self.board else _problem(self, board)

    @cached_property
    def _own_problem(self) -> Problem:
        return _problem(self, self.board)


@lru_cache(maxsize=32)
def _problem(stated: Stated, board: Board) -> Problem:
    cells = tuple(place_argument("start", place, board) for place in stated.beginning)
    end = None if stated.end is None else place_argument("end", stated.end, board)
    clues = Clues((place_argument("each clue", at, board), step) for at, step in stated.clues)
    return Problem(board, stated.type, stated.structured, cells, end, clues)


def stated_for_reply(problem: Problem, beginning: str = "the beginning") -> Stated:
    """The demands on a reply to a prompt, which is read strictly and may just go on."""
    board, (left, top) = problem.board, problem.board.origin
    demands = problem.type, problem.structured, problem.beginning, problem.end
    stated = Stated(board, left, top, *demands, clues=list(problem.clues.items()))
    return attrs.evolve(stated, strict=True, in_squares=True, continues=beginning)


def stated_of(
    n: SupportsIndex | Board | None = None,
    m: SupportsIndex | None = None,
    type: object = None,
    structured: bool = False,
    start: Place | None = None,
    end: Place | None = None,
    beginning: Iterable[Place] | None = None,
    clues: Mapping[Any, SupportsIndex] | None = None,
    shift_x: SupportsIndex | None = None,
    shift_y: SupportsIndex | None = None,
    layout: str | None = None,
    strict: bool = False,
    order: str | None = None,
    template: str | None = None,
) -> Stated:
    """The demands that a validator's arguments make."""
    if n is None and m is not None:
        raise TypeError("m, the height, needs n, the width: state both, or n for a square")
    if flag("strict", strict) and n is None:
        raise ValueError("strict needs the board: state n, and m unless it is square")
    x = None if shift_x is None else integer("shift_x", shift_x)
    y = None if shift_y is None else integer("shift_y", shift_y)
    axes = None if order is None else choice("order", order, ORDERS)
    swapped = axes == "row,col"
    first, last, *played = (in_order(p, swapped) for p in (start, end, *places_argument(beginning)))
    numbered = [(in_order(place, swapped), step) for place, step in clues_argument(clues)]
    stated = Stated(
        None if n is None else board_argument(n, m, x or 0, y or 0),
        *(n.origin if isinstance(n, Board) else (x, y)),
        type_argument(type),
        flag("structured", structured),
        played or ([] if first is None else [first]),
        last,
        numbered,
        axes,
        bool(strict),
        None if layout is None else choice("layout", layout, TOUR_LAYOUTS),
        template_argument(template, [("square",), ("x", "y"), ("row", "col")], ("step",)),
        any(
            isinstance(place, str) for place in (first, last, *played, *(at for at, _ in numbered))
        ),
    )
    _check_places(stated, first, played)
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
    cells = [place_argument(name, at, Board(1, 1)) for name, at in given if at is not None]
    squares = sum(isinstance(place, str) for _, place in given)

    def check(board: Board) -> None:
        problem_of(board, None, False, start, stated.end, played)
        clues_on(board, stated.clues, is_sized=bool(stated.board))

    if stated.board and cells:
        with suppress(ValueError):  # the answer may turn out to count from 1
            return check(stated.placed((1, 1), (0, 0) if squares else (1, 1)))
        check(stated.board)
    elif cells and squares in (0, len(cells)):  # the board that just holds them, from a1 if any
        xs, ys = zip(*cells, *([(0, 0)] if squares else []), strict=True)
        check(spanning((min(xs), min(ys)), (max(xs), max(ys))))
    elif len({isinstance(place, str) for place, _ in stated.clues}) > 1:
        raise ValueError("clues that mix squares and pairs need the board: state n")
    return None
