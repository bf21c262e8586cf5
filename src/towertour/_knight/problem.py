"""All that a caller demands of a tour."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

import attrs

from towertour._base.arguments import flag, iterator
from towertour._base.errors import IllegalMoveError
from towertour._base.limits import MAX_ITEMS, check_limit
from towertour._knight.board import (
    Board,
    Cell,
    CellLike,
    Pair,
    TourType,
    cell_on,
    is_knight_move,
    place_argument,
    show_cell,
    show_size,
    type_argument,
)

Place = CellLike | str  # a pair or a chess square


@attrs.frozen
class Problem:
    board: Board
    type: TourType | None = None
    structured: bool = False
    beginning: tuple[Cell, ...] = ()  # a start is a beginning of one cell
    end: Cell | None = None

    @property
    def start(self) -> Cell | None:
        return self.beginning[0] if self.beginning else None

    @property
    def is_plain(self) -> bool:
        """Whether the rules of existence and the construction serve, and no search is needed."""
        return not self.board.holes and self.end is None and len(self.beginning) < 2

    def has_ends_of(self, cells: Sequence[Pair]) -> bool:
        return tuple(cells[: len(self.beginning)]) == self.beginning and self.end in (
            None,
            cells[-1],
        )


def places_argument(beginning: Iterable[Any] | None) -> tuple[Any, ...]:
    """The items of a beginning, which may come only once."""
    if beginning is None:
        return ()
    places = tuple(islice(iterator("beginning", beginning, "pairs or squares"), MAX_ITEMS + 1))
    check_limit("this beginning", len(places), MAX_ITEMS, "cells or more")
    return places


def problem_of(
    board: Board,
    type: object,
    structured: object,
    start: object,
    end: object,
    played: Sequence[object],
) -> Problem:
    """The problem that a solver's arguments state."""
    wanted, is_structured = type_argument(type), flag("structured", structured)
    first = None if start is None else cell_on(board, "start", start)
    last = None if end is None else cell_on(board, "end", end)
    cells = _legal_walk(board, played) or ((first,) if first else ())
    if first and first != cells[0]:
        raise ValueError(
            f"start is {_shown(start, first)}, but the beginning starts at "
            f"{_shown(played[0], cells[0])}; state only one of them"
        )
    if cells and last == cells[0]:
        raise ValueError(
            f"end must differ from the start, {_shown(end, cells[0])}; a closed tour ends a "
            "knight's move from its start, and type=CLOSED asks for one"
        )
    return Problem(board, wanted, is_structured, cells, last)


def _shown(given: object, cell: Pair) -> str:
    return given if isinstance(given, str) else show_cell(cell)


def _legal_walk(board: Board, played: Sequence[object]) -> tuple[Cell, ...]:
    cells: dict[Cell, None] = {}
    before = None
    for step, given in enumerate(played, 1):
        cell = place_argument("each cell of beginning", given, board)
        if cell not in board:
            fault = "is a hole" if cell in board.holes else f"is off the {show_size(board)} board"
        elif before and not is_knight_move(before, cell):
            fault = "is not a knight's move from the cell before it"
        elif cell in cells:
            fault = "was visited already"
        else:
            cells[before := cell] = None
            continue
        raise IllegalMoveError(f"step {step:,} of the beginning, {_shown(given, cell)}, {fault}")
    return tuple(cells)
