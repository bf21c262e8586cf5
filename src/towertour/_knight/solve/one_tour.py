"""Find one tour, or say whether there is one."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import SupportsIndex, get_args

from towertour._base.arguments import choice, integer
from towertour._base.errors import NoTourError
from towertour._base.wording import counted
from towertour._knight.board import Board, board_argument, show_board, square_name
from towertour._knight.cell import Pair, show_cell
from towertour._knight.clues import CluesLike
from towertour._knight.problem import Pattern, Place, Problem, places_argument, problem_of
from towertour._knight.solve.existence import alternative, possible_types, why_not
from towertour._knight.solve.tiling import build
from towertour._knight.tour import Tour, tour_through, with_clues
from towertour._knight.tour_type import CLOSED, TypeLike

PATTERNS: tuple[Pattern, ...] = get_args(Pattern)


def knight_tour(
    n: SupportsIndex | Board,
    m: SupportsIndex | None = None,
    *,
    type: TypeLike | None = None,
    structured: bool = False,
    start: Place | None = None,
    end: Place | None = None,
    beginning: Iterable[Place] | None = None,
    clues: CluesLike | None = None,
    pattern: Pattern | None = None,
    shift_x: SupportsIndex = 0,
    shift_y: SupportsIndex = 0,
    seed: SupportsIndex = 0,
) -> Tour:
    """Return a knight's tour, or raise NoTourError with the reason that there is none.

    Args:
        n: The board's width, or a Board, which may have holes.
        m: The board's height, which defaults to its width.
        type: CLOSED if the last cell has to be a knight's move from the first, and OPEN if it must
            not be. Without it, the tour is closed where one exists.
        structured: Whether the tour has to make Parberry's two particular moves in each corner.
        start: The first cell. A cell is a pair (x, y) or a chess square such as "e4".
        end: The last cell.
        beginning: The cells played so far, which the tour begins with.
        clues: A mapping from cells to the steps, from 1, at which the tour visits them.
        pattern: The look of the tour: "random", "straight" or "symmetric".
        shift_x: Added to every x. The cells that you give as pairs include it.
        shift_y: Added to every y, likewise.
        seed: The same arguments give the same tour, and another seed usually gives another.

    Holes, an end, a beginning and a pattern take a search, on up to 250,000 cells, and clues on up
    to 2,500. Without them the board's size costs nothing.

    >>> tour = knight_tour(10**9, type=CLOSED, structured=True, start=(4, 2))
    >>> tour[0], tour.size
    (Cell(x=4, y=2), 1000000000000000000)
    >>> knight_tour(8, beginning=["a1", "b3"], end="h7").index("h7")
    63
    >>> knight_tour(5, clues={"a1": 1, "c3": 7}).index("c3")
    6
    """
    board, played = board_argument(n, m, shift_x, shift_y), places_argument(beginning)
    problem = problem_of(board, type, structured, start, end, played, clues)
    pattern = None if pattern is None else choice("pattern", pattern, PATTERNS)
    if pattern and problem.clues:
        raise ValueError("clues and a pattern cannot be combined; leave out one of them")
    if tour := find_tour(problem, pattern, integer("seed", seed)):
        return with_clues(tour, problem.clues)
    by_squares = any(isinstance(place, str) for place in (start, end, *played[:1], *(clues or ())))
    raise NoTourError(_absence(problem, by_squares))


def tour_exists(
    n: SupportsIndex | Board,
    m: SupportsIndex | None = None,
    *,
    type: TypeLike | None = None,
    structured: bool = False,
    start: Place | None = None,
    end: Place | None = None,
    beginning: Iterable[Place] | None = None,
    clues: CluesLike | None = None,
) -> bool:
    """Say whether `knight_tour` would find a tour for the same arguments.

    `n` and `m` are the board's sides, or `n` is a Board. `type`, `structured`, `start`, `end`,
    `beginning` and `clues` are what the tour has to meet; `knight_tour` explains each.

    >>> tour_exists(5), tour_exists(5, type="closed"), tour_exists(5, start=(0, 1))
    (True, False, False)
    """
    board, played = board_argument(n, m), places_argument(beginning)
    return has_tour(problem_of(board, type, structured, start, end, played, clues))


def is_ruled_out(problem: Problem) -> bool:
    """Whether the rules for boards without holes deny a tour, whatever else is demanded."""
    return not problem.board.holes and not possible_types(problem)


def has_tour(problem: Problem) -> bool:
    """Whether some tour solves a problem. A plain one takes no search."""
    problem = problem.simplest()
    if problem.is_plain or is_ruled_out(problem):
        return bool(possible_types(problem))
    from towertour._knight.solve.as_cycle import any_cells  # late, to keep the import quick
    from towertour._knight.solve.guessing import any_numbered

    return (any_numbered(problem) if problem.clues else any_cells(problem)) is not None


def find_tour(problem: Problem, pattern: Pattern | None = None, seed: int = 0) -> Tour | None:
    """A tour that solves a problem, closed if it may be, or None if there is none."""
    problem, board = problem.simplest(), problem.board
    if pattern == "symmetric":
        from towertour._knight.solve.symmetric import symmetric_cells

        cycle = tour_through(board, symmetric_cells(problem, seed))
        return cycle.starting_at(problem.start or board.origin)
    if is_ruled_out(problem):
        return None
    if pattern or not problem.is_plain:
        from towertour._knight.solve.as_cycle import any_cells
        from towertour._knight.solve.guessing import best_numbered

        if problem.clues:
            cells = best_numbered(problem, seed)
        else:
            cells = any_cells(problem, pattern, seed, closed_first=True)
        return tour_through(board, cells) if cells else None
    is_closed, first = possible_types(problem)[0] is CLOSED, problem.start or board.origin
    offset = None if is_closed else (first.x - board.origin.x, first.y - board.origin.y)
    corner, route = build(board.width, board.height, offset, problem.structured, seed)
    tour = Tour(board, corner, route.cut(0, board.size - 1))
    return tour.starting_at(first) if is_closed and problem.start else tour


def reason(problem: Problem, name: Callable[[Pair], str]) -> str:
    """Why a problem that is known to have no tour has none, with cells written by `name`."""
    from towertour._knight.solve.reasons import obstacle

    return (is_ruled_out(problem) and why_not(problem, problem.type)) or obstacle(problem, name)


def _absence(problem: Problem, by_squares: bool) -> str:
    """The message that says which tour does not exist, why not, and what exists instead."""
    name = partial(square_name, problem.board) if by_squares else show_cell
    played = problem.beginning
    parts = [
        "no",
        "structured" if problem.structured else "",
        problem.type,
        f"tour of {show_board(problem.board)}",
        f"from {name(played[0])}" if len(played) == 1 else "",
        f"to {name(problem.end)}" if problem.end else "",
        f"after the {len(played):,} cells of its beginning" if len(played) > 1 else "",
        f"fits the {counted(len(problem.clues), 'clue')}" if problem.clues else "",
    ]
    instead = alternative(problem) if problem.is_plain else ""
    return f"{' '.join(filter(None, parts))}: {reason(problem, name)}{instead and '; '}{instead}"
