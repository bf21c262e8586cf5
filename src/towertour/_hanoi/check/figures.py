"""How far an answer is from the best one. Each figure is worked out when it is first asked for."""

from functools import cached_property
from itertools import islice

import attrs

from towertour._base.errors import LimitError
from towertour._hanoi.check.replay import Outcome
from towertour._hanoi.model import stacked_on
from towertour._hanoi.problem import Places
from towertour._hanoi.rules import play
from towertour._hanoi.solve.between import distance
from towertour._hanoi.solve.frame_stewart import fewest_moves


class Figures:
    """The figures of an outcome. One that is past the search's limit is None."""

    def __init__(self, outcome: Outcome) -> None:
        self.outcome, self._problem = outcome, outcome.problem

    @cached_property
    def shortest(self) -> int | None:
        return self._distance(self._problem.start)

    @cached_property
    def remaining(self) -> int | None:
        return self._distance(self.outcome.final)

    @property
    def optimal(self) -> bool | None:
        if self.outcome.violation:
            return False
        return None if self.shortest is None else self.outcome.made == self.shortest

    @cached_property
    def first_detour(self) -> int | None:
        """Moves before the first detour each gain one, so a bisection finds it."""
        notation, made, shortest = self.outcome.notation, self.outcome.made, self.shortest
        if shortest is None or not made or (made <= shortest and self.remaining == shortest - made):
            return None
        good, bad, places = 0, min(made, shortest + 1), self._problem.start
        while bad - good > 1:
            middle = (good + bad) // 2
            stacks = notation.stacks(places)
            play(self.outcome.steps[good:middle], stacks)
            left = self._distance(there := notation.places(stacks))
            if left is None:
                return None
            if left == shortest - middle:
                good, places = middle, there
            else:
                bad = middle
        return None if self.remaining is None and bad == made <= shortest else good

    def takes_search(self, figure: str) -> bool:
        start_is_free = self._is_free(self._problem.start)
        return not {
            "shortest": start_is_free,
            "optimal": start_is_free or self.outcome.violation,
            "remaining": self._is_free(self.outcome.final),
            "first_detour": self._problem.towers == 3 or (start_is_free and self.optimal),
        }[figure]

    def _goals(self, places: Places) -> list[tuple[int, ...]]:
        problem, source = self._problem, stacked_on(self._problem.start)
        if problem.goal is not None:
            return [problem.goal]
        empty = (at for at in range(problem.towers) if at != source and at not in places)
        towers = {*places, *islice(empty, 1)} - {source}  # all empty towers are alike
        return [(tower,) * len(places) for tower in towers]

    def _is_free(self, places: Places) -> bool:
        """Whether the distance from a position is known without a search."""
        problem = self._problem
        return problem.towers == 3 or problem.is_goal(places) or self._is_stack_to_stack(places)

    def _is_stack_to_stack(self, places: Places) -> bool:
        return stacked_on(places) is not None and stacked_on(self._goals(places)[0]) is not None

    def _distance(self, places: tuple[int, ...]) -> int | None:
        goals = self._goals(places)
        if places in goals:
            return 0
        if self._is_stack_to_stack(places):
            return fewest_moves(len(places), self._problem.towers)
        try:
            return min(distance(attrs.evolve(self._problem, start=places, goal=g)) for g in goals)
        except LimitError:
            return None
