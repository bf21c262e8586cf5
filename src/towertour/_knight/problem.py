"""All that a caller demands of a tour."""

from collections.abc import Mapping, Sequence
from itertools import pairwise, starmap
from numbers import Real
from typing import Literal

import attrs

from towertour._base.arguments import flag
from towertour._base.errors import IllegalMoveError
from towertour._base.wording import quoted
from towertour._knight.board import (
    Board,
    cell_on,
    has_cell,
    listed_places,
    place_argument,
    show_size,
)
from towertour._knight.cell import Cell, CellLike, Edge, Pair, is_knight_move, show_place
from towertour._knight.clues import NO_CLUES, Clues, check_numbered_size, clues_argument, clues_on
from towertour._knight.tour_type import CLOSED, OPEN, TourType, type_argument

Place = CellLike | str  # a pair or a chess square
Pattern = Literal["random", "straight", "symmetric"]


@attrs.frozen
class Problem:
    board: Board
    type: TourType | None = None
    structured: bool = False
    beginning: tuple[Cell, ...] = ()  # a start is a beginning of one cell
    end: Cell | None = None
    clues: Clues = NO_CLUES
    forced: tuple[Edge, ...] = ()  # some of the corner moves, which a block of a tiling needs

    @property
    def start(self) -> Cell | None:
        return self.beginning[0] if self.beginning else None

    @property
    def types(self) -> tuple[TourType, ...]:
        """The types of tour that are wanted, closed first."""
        return (self.type,) if self.type else (CLOSED, OPEN)

    @property
    def is_plain(self) -> bool:
        """Whether the rules of existence and the construction serve, and no search is needed."""
        return not (self.board.holes or self.end or self.beginning[1:] or self.clues)

    @property
    def given(self) -> list[tuple[int, Cell]]:
        """Every step, from 1, whose cell is demanded, in order. Two may contradict each other."""
        last = [(self.board.size, self.end)] if self.end else []
        numbered = ((step, cell) for cell, step in self.clues.items())
        return sorted({*enumerate(self.beginning, 1), *last, *numbered})

    @property
    def shown(self) -> dict[Cell, int]:
        """The numbers that stand on the board of the puzzle."""
        return {cell: step for step, cell in enumerate(self.beginning, 1)} | dict(self.clues)

    def is_numbered_as(self, cells: Sequence[Pair]) -> bool:
        """Whether a tour has the beginning, the end and the clues."""
        return all(cells[step - 1] == cell for step, cell in self.given)

    def simplest(self) -> "Problem":
        """The same problem, with clues that are only a beginning and an end restated as those."""
        given = self.given if self.clues else []
        end = given[-1][1] if given and given[-1][0] == self.board.size > 1 else None
        walk = tuple(cell for _, cell in given[: -1 if end else None])
        is_walk = all(starmap(is_knight_move, pairwise(walk))) and len({*walk, end}) > len(walk)
        if given and is_walk and given[: len(walk)] == list(enumerate(walk, 1)):
            return Problem(self.board, self.type, self.structured, walk, end)
        return self


def places_argument(beginning: object) -> Sequence[object]:
    """The items of a `beginning` argument, held because an iterator gives them only once."""
    if beginning is None:
        return ()
    _check_order(beginning)
    return tuple(listed_places("beginning", beginning, "this beginning", "cells or more"))


def _check_order(beginning: object) -> None:
    """Refuse a set, and a mapping whose numbers suggest another order than that of its keys."""
    advice = "list the cells in the order played, or give numbered cells as clues"
    if isinstance(beginning, set | frozenset) and len(beginning) > 1:
        raise TypeError(f"beginning is a set, which has no order; {advice}")
    values = beginning.values() if isinstance(beginning, Mapping) else ()
    numbers: list[object] = [n for n in values if isinstance(n, Real) and not isinstance(n, bool)]
    if numbers and numbers not in [list(range(first, first + len(values))) for first in (0, 1)]:
        raise ValueError(
            f"beginning's numbers, {quoted(numbers)}, do not count its cells; {advice}"
        )


def problem_of(
    board: Board,
    type: object,
    structured: object,
    start: object,
    end: object,
    played: Sequence[object],
    clues: object = None,
) -> Problem:
    """The problem that a solver's arguments state."""
    wanted, is_structured = type_argument(type), flag("structured", structured)
    first = None if start is None else cell_on(board, "start", start)
    last = None if end is None else cell_on(board, "end", end)
    cells = _legal_walk(board, played) or ((first,) if first else ())
    if first and first != cells[0]:
        raise ValueError(
            f"start is {show_place(start)}, but the beginning starts at "
            f"{show_place(played[0])}; state only one of them"
        )
    if cells and last == cells[0] and board.size > 1:
        raise ValueError(
            f"end must differ from the start, {show_place(end)}; a closed tour ends a "
            "knight's move from its start, and type=CLOSED asks for one"
        )
    numbered = NO_CLUES if clues is None else clues_on(board, clues_argument(clues))
    if numbered:
        check_numbered_size(board)
    return Problem(board, wanted, is_structured, cells, last, numbered)


def _legal_walk(board: Board, played: Sequence[object]) -> tuple[Cell, ...]:
    cells: dict[Cell, None] = {}
    before = None
    for step, given in enumerate(played, 1):
        cell = place_argument("each cell of beginning", given, board)
        if not has_cell(board, cell):
            fault = "is a hole" if cell in board.holes else f"is off the {show_size(board)} board"
        elif before and not is_knight_move(before, cell):
            fault = "is not a knight's move from the cell before it"
        elif cell in cells:
            fault = "was visited already"
        else:
            cells[before := cell] = None
            continue
        raise IllegalMoveError(f"step {step:,} of the beginning, {show_place(given)}, {fault}")
    return tuple(cells)
