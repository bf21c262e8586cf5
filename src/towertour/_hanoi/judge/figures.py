"""How far an answer is from the best one. Each figure is worked out when it is first asked for."""

from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import islice

import attrs

from towertour._base.errors import LimitError, NoSolutionError
from towertour._hanoi.judge.replay import Outcome
from towertour._hanoi.model import stacked_on
from towertour._hanoi.problem import Places, Problem
from towertour._hanoi.rules import play
from towertour._hanoi.solve.between import solved


class Figures:
    """An answer's figures. Each is None if it is past a limit, or if no moves reach the goal."""

    def __init__(self, outcome: Outcome, shows_shortest: bool = False) -> None:
        self.outcome, self._problem = outcome, outcome.problem
        self._shows_shortest = shows_shortest  # and `optimal`, even if they take a search

    @cached_property
    def shortest(self) -> int | None:
        distance = _shared_distance if self._shows_shortest else _distance_in_reach
        return distance(self._problem, self._problem.start)

    @cached_property
    def remaining(self) -> int | None:
        return _distance_in_reach(self._problem, self.outcome.final)

    @property
    def optimal(self) -> bool | None:
        if self.outcome.violation:
            return False
        return None if self.shortest is None else self.outcome.made == self.shortest

    @cached_property
    def first_detour(self) -> int | None:
        """The index of the first move that brings the goal no nearer, if there is one.

        Each move before it gains one, so a bisection finds it.
        """
        notation, made, shortest = self.outcome.notation, self.outcome.made, self.shortest
        if shortest is None or not made or (made <= shortest and self.remaining == shortest - made):
            return None
        good, bad, places = 0, min(made, shortest + 1), self._problem.start
        try:
            while bad - good > 1:
                middle = (good + bad) // 2
                stacks = notation.stacks(places)
                play(self.outcome.steps[good:middle], stacks, None)
                there = notation.places(stacks)
                if _distance(self._problem, there) == shortest - middle:
                    good, places = middle, there
                else:
                    bad = middle
            if self.remaining is None and bad == made <= shortest:
                # Past a limit this raises, as the last move may then be no detour.
                _distance(self._problem, self.outcome.final)
        except LimitError:
            return None
        return good

    def takes_search(self, figure: str) -> bool:
        """Whether the figure of this name can be known only by a search."""
        start_is_free = _is_free(self._problem, self._problem.start)
        return not {
            "shortest": start_is_free or self._shows_shortest,
            "optimal": start_is_free or self._shows_shortest or self.outcome.violation,
            "remaining": _is_free(self._problem, self.outcome.final),
            "first_detour": self._problem.towers == 3 or (start_is_free and self.optimal),
        }[figure]


def _goals(problem: Problem, places: Places) -> list[tuple[int, ...]]:
    """The positions that solve a problem, or enough of them to hold the nearest to a position."""
    if problem.goal is not None:
        return [problem.goal]
    source = stacked_on(problem.start)
    if problem.variant is None and places and places[-1] != source:
        return [(places[-1],) * len(places)]  # moving the largest disk would gain nothing
    empty = (at for at in range(problem.towers) if at != source and at not in places)
    # Where every move is allowed, all empty towers are alike.
    towers = {*places, *islice(empty, 1 if problem.variant is None else None)} - {source}
    return [(tower,) * len(places) for tower in towers]


def _is_free(problem: Problem, places: Places) -> bool:
    """Whether the distance from a position to the goal is known without a search."""
    if problem.towers == 3 or problem.is_goal(places):
        return True
    are_stacks = None not in (stacked_on(places), stacked_on(_goals(problem, places)[0]))
    return are_stacks and problem.variant is None


def _distance(problem: Problem, places: tuple[int, ...]) -> int | None:
    """The fewest moves from a position to the goal, or None if none lead there."""
    if places in (goals := _goals(problem, places)):
        return 0
    lengths = []
    for goal in goals:
        with suppress(NoSolutionError):
            lengths.append(solved(attrs.evolve(problem, start=places, goal=goal)).length)
    return min(lengths, default=None)


def _distance_in_reach(problem: Problem, places: tuple[int, ...]) -> int | None:
    try:
        return _distance(problem, places)
    except LimitError:
        return None


_shared_distance = lru_cache(maxsize=4)(_distance_in_reach)  # a class answers one problem
