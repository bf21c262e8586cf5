"""Find every tour, or count them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import SupportsIndex

import attrs

from towertour._base.arguments import flag
from towertour._base.limits import MAX_SEARCHED_CELLS, check_limit
from towertour._knight.board import Board, board_argument
from towertour._knight.clues import CluesLike
from towertour._knight.problem import Place, Problem, places_argument, problem_of
from towertour._knight.solve.one_tour import has_tour, is_ruled_out
from towertour._knight.tour import Tour, tour_through, with_clues
from towertour._knight.tour_type import TypeLike


def iter_tours(
    n: SupportsIndex | Board,
    m: SupportsIndex | None = None,
    *,
    type: TypeLike | None = None,
    structured: bool = False,
    start: Place | None = None,
    end: Place | None = None,
    beginning: Iterable[Place] | None = None,
    clues: CluesLike | None = None,
) -> Iterator[Tour]:
    """Yield every tour that meets some demands, each sequence of cells once.

    `n` and `m` are the board's sides, or `n` is a Board. `structured`, `end`, `beginning` and
    `clues` are as in `knight_tour`. Without a `type`, both open and closed tours come, and without
    a `start`, those from every cell.

    >>> sum(1 for tour in iter_tours(5, start=(0, 0)))
    304
    """
    played = places_argument(beginning)
    problem = problem_of(board_argument(n, m), type, structured, start, end, played, clues)
    return (with_clues(tour, problem.clues) for tour in tours_of(problem))


def count_tours(
    n: SupportsIndex | Board,
    m: SupportsIndex | None = None,
    *,
    type: TypeLike | None = None,
    structured: bool = False,
    start: Place | None = None,
    end: Place | None = None,
    beginning: Iterable[Place] | None = None,
    clues: CluesLike | None = None,
    directed: bool = True,
) -> int:
    """The number of tours that `iter_tours` would yield for the same arguments.

    `n`, `m`, `type`, `structured`, `start`, `end`, `beginning` and `clues` are as in `knight_tour`.
    `directed=False` counts as the published tables do: a tour and its reverse are one, and with
    CLOSED so are all the tours of one cycle.

    Without clues no tour is listed, and boards such as 3x5000, 5x60 and 6x8 are within reach. With
    clues they are listed, which reaches some thousands of tours. Past that it raises LimitError.

    >>> count_tours(5), count_tours(6, type="closed", directed=False)
    (1728, 9862)
    """
    from towertour._knight.solve.count import number_of_tours  # late, to keep the import quick

    played = places_argument(beginning)
    problem = problem_of(board_argument(n, m), type, structured, start, end, played, clues)
    return number_of_tours(problem, flag("directed", directed))


def tours_of(problem: Problem) -> Iterator[Tour]:
    """An iterator of every tour of a problem. A board that is too large is refused at once."""
    problem = problem.simplest()
    if is_ruled_out(problem) or not (problem.clues or has_tour(problem)):
        return iter(())
    advice = "knight_tour finds one tour at any size"
    check_limit("listing every tour", problem.board.size, MAX_SEARCHED_CELLS, "cells", advice)
    return _tours(problem)


def _tours(problem: Problem) -> Iterator[Tour]:
    from towertour._knight.solve.as_cycle import all_cells  # late, to keep the import quick
    from towertour._knight.solve.guessing import numbered_tours

    board, end = problem.board, problem.end
    if problem.clues:
        yield from (tour_through(board, cells) for cells in numbered_tours(problem))
        return
    typed = (attrs.evolve(problem, type=kind) for kind in problem.types)
    for each in filter(has_tour, typed):
        starts = ((cell,) for cell in board if cell != end or board.size == 1)
        for beginning in [problem.beginning] if problem.beginning else starts:
            begun = attrs.evolve(each, beginning=beginning)
            if not begun.is_plain or has_tour(begun):
                yield from (tour_through(board, cells) for cells in all_cells(begun))
