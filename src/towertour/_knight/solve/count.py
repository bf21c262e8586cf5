"""Count tours by the cycles of their graph."""

from contextlib import suppress

import attrs

from towertour._base.chance import random_numbers
from towertour._base.errors import LimitError
from towertour._base.limits import MAX_LISTING_STEPS, MAX_STATES_AT_ONCE, MAX_SWEPT_STATES
from towertour._knight.board import corner_moves, show_board
from towertour._knight.problem import Problem
from towertour._knight.solve.as_cycle import all_cells, graph_of
from towertour._knight.solve.frontier import OutOfReachError
from towertour._knight.solve.guessing import numbered_tours
from towertour._knight.solve.one_tour import has_tour, is_ruled_out
from towertour._knight.solve.search import every_cycle, prune
from towertour._knight.solve.sweep import Budget, count_cycles, has_numpy
from towertour._knight.tour_type import CLOSED, OPEN

_WITHIN_REACH = (
    "within reach are 3x5000, 4x1000, 5x60 and 6x8, for closed tours also 5x400 and 6x20, "
    "and wider boards where holes or a beginning leave few moves or few tours"
)


def number_of_tours(problem: Problem, directed: bool) -> int:
    """How many tours solve a problem."""
    problem, board = problem.simplest(), problem.board
    has_end = bool(problem.beginning or problem.end)
    if (has_end or problem.clues) and not directed:
        raise ValueError(
            "directed=False counts a tour and its reverse as one, "
            "so it takes no start, end, beginning or clues"
        )
    if problem.clues:
        return _numbered_count(problem)
    if not has_tour(problem):
        return 0
    if board.size < 3:
        return sum(1 for _ in all_cells(problem)) if directed else 1
    is_open_field = not board.holes and len(problem.beginning) < 2
    widest = 7 if problem.start and problem.end else 6
    if is_open_field and min(board.width, board.height) > widest:
        raise _out_of_reach(problem)
    budget = Budget(MAX_SWEPT_STATES, MAX_STATES_AT_ONCE)
    # A closing move may be a corner move, so only without structure is any path a tour.
    is_any_path = problem.type is None and not problem.structured
    needs_cycles = not is_any_path and not (problem.type is OPEN and has_end)
    cycles = _cycles(attrs.evolve(problem, type=CLOSED), budget) if needs_cycles else 0
    if not has_end:
        closed = cycles * board.size
    elif problem.beginning[1:] or (problem.start and problem.end):
        closed = cycles
    else:  # from one known cell, a cycle can be walked both ways
        closed = 2 * cycles
    if problem.type is CLOSED:
        return closed if has_end else 2 * closed if directed else cycles
    paths = _cycles(problem if is_any_path else attrs.evolve(problem, type=OPEN), budget)
    if not has_end and not is_any_path:  # with both ends free, they may lie a move apart
        forced = {frozenset(move) for move in corner_moves(board)} if problem.structured else ()
        paths -= cycles * (board.size - len(forced))
    total = paths + closed if problem.type is None else paths
    return 2 * total if directed and not has_end else total


def _numbered_count(problem: Problem) -> int:
    if is_ruled_out(problem):
        return 0
    try:
        return sum(1 for _ in numbered_tours(problem, in_all=True))
    except LimitError:
        raise LimitError(
            "counting the tours that fit these clues is past the limit; within reach are clues "
            "that leave some thousands of tours, and TourPuzzle.unique stops at the second"
        ) from None


def _cycles(problem: Problem, budget: Budget) -> int:
    graph = graph_of(problem) if problem.type is not CLOSED or has_tour(problem) else None
    if graph is None or not prune(graph):
        return 0
    with suppress(OutOfReachError):
        return count_cycles(graph, budget)
    if problem.board.holes or problem.beginning[1:]:  # a wide board may still have few tours
        with suppress(LimitError):
            return sum(1 for _ in every_cycle(graph, random_numbers(0), MAX_LISTING_STEPS))
    raise _out_of_reach(problem)


def _out_of_reach(problem: Problem) -> LimitError:
    advice = "" if has_numpy() else "; for the larger of those, install the numpy extra"
    return LimitError(
        f"counting these tours of {show_board(problem.board)} is past the limit; "
        f"{_WITHIN_REACH}{advice}"
    )
