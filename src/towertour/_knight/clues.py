"""Step numbers that are given for some cells."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, SupportsIndex

from towertour._base.arguments import integer
from towertour._base.limits import MAX_ITEMS, MAX_NUMBERED_CELLS, check_limit
from towertour._base.wording import quoted, show_number
from towertour._knight.board import Board, cell_on
from towertour._knight.cell import Cell, show_place


class Clues(Mapping[Cell, int]):
    """A read-only mapping from cells to their steps, which count from 1, in the steps' order."""

    def __init__(self, steps: Iterable[tuple[Cell, int]] = ()) -> None:
        self._steps = dict(sorted(steps, key=lambda clue: clue[1]))

    def __getitem__(self, cell: Cell) -> int:
        return self._steps[cell]

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._steps)

    def __len__(self) -> int:
        return len(self._steps)

    def __hash__(self) -> int:
        return hash(tuple(self._steps.items()))

    def __repr__(self) -> str:
        return repr(self._steps)


NO_CLUES = Clues()
# A Mapping is invariant in its key, so only Any admits dicts of squares, of pairs and of both.
CluesLike = Mapping[Any, SupportsIndex]


def clues_argument(clues: object) -> list[tuple[object, int]]:
    """The places of a `clues` argument, each as it was given and with its step."""
    if clues is None:
        return []
    if not isinstance(clues, Mapping):
        raise TypeError(
            "clues must map cells or squares to their steps, as in {'a1': 1, 'c3': 7}, "
            f"not {quoted(clues)}; TourPuzzle.from_grid reads a grid"
        )
    check_limit("this puzzle", len(clues), MAX_ITEMS, "clues")
    for place in clues:
        if isinstance(place, int):
            raise TypeError("clues must map cells or squares to their steps, not steps to cells")
    return [(at, integer(f"the clue on {show_place(at)}", step, 1)) for at, step in clues.items()]


def clues_on(board: Board, given: Iterable[tuple[object, int]], *, is_sized: bool = True) -> Clues:
    """The clues at some places of a board. With `is_sized`, no step may be past its size."""
    steps: dict[Cell, int] = {}
    places: dict[int, object] = {}
    for place, step in given:
        cell, number = cell_on(board, "each clue", place), show_number(step)
        if is_sized and step > board.size:
            raise ValueError(
                f"the clue on {show_place(place)} is {number}, but the steps of this board are "
                f"1 to {show_number(board.size)}"
            )
        if steps.get(cell, step) != step:
            raise ValueError(f"{show_place(place)} has two clues, {steps[cell]} and {number}")
        if cell not in steps and step in places:
            where = f"{show_place(places[step])} and on {show_place(place)}"
            raise ValueError(f"the clue {number} is used twice, on {where}")
        steps[cell], places[step] = step, place
    return Clues(steps.items())


def check_numbered_size(board: Board) -> None:
    cells = board.width * board.height
    check_limit("a search with clues", cells, MAX_NUMBERED_CELLS, "cells, holes included")
