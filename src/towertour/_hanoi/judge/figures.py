"""How far an answer is from the best one. Each figure is worked out when it is first asked for."""

from contextlib import suppress
from functools import cached_property
from itertools import islice

import attrs

from towertour._base.errors import LimitError, NoSolutionError
from towertour._hanoi.judge.replay import Outcome
from towertour._hanoi.model import stacked_on
from towertour._hanoi.problem import Places
from towertour._hanoi.rules import play
from towertour._hanoi.solve.between import solved


class Figures:
    """The figures of an outcome. One that is past a limit, or of a goal out of reach, is None."""

    def __init__(self, outcome: Outcome) -> None:
        self.outcome, self._problem = outcome, outcome.problem

    @cached_property
    def shortest(self) -> int | None:
        return self._known(self._problem.start)

    @cached_property
    def remaining(self) -> int | None:
        return self._known(self.outcome.final)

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
        try:
            while bad - good > 1:
                middle = (good + bad) // 2
                stacks = notation.stacks(places)
                play(self.outcome.steps[good:middle], stacks, None)
                if self._distance(there := notation.places(stacks)) == shortest - middle:
                    good, places = middle, there
                else:
                    bad = middle
            if self.remaining is None and bad == made <= shortest:
                self._distance(self.outcome.final)  # past a limit, the last move may be no detour
        except LimitError:
            return None
        return good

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
        # Where every move is allowed, all empty towers are alike.
        towers = {*places, *islice(empty, 1 if problem.variant is None else None)} - {source}
        return [(tower,) * len(places) for tower in towers]

    def _is_free(self, places: Places) -> bool:
        """Whether the distance from a position is known without a search."""
        problem = self._problem
        return problem.towers == 3 or problem.is_goal(places) or self._is_stack_to_stack(places)

    def _is_stack_to_stack(self, places: Places) -> bool:
        are_stacks = None not in (stacked_on(places), stacked_on(self._goals(places)[0]))
        return are_stacks and self._problem.variant is None

    def _known(self, places: tuple[int, ...]) -> int | None:
        try:
            return self._distance(places)
        except LimitError:
            return None

    def _distance(self, places: tuple[int, ...]) -> int | None:
        goals = self._goals(places)
        if places in goals:
            return 0
        lengths = []
        for goal in goals:
            with suppress(NoSolutionError):
                lengths.append(solved(attrs.evolve(self._problem, start=places, goal=goal)).length)
        return min(lengths, default=None)
