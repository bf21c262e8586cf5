"""How far an answer is from the best one. Each figure is worked out when it is first asked for."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice

from towertour._base.errors import LimitError
from towertour._hanoi.check.replay import Game
from towertour._hanoi.model import stacked_on
from towertour._hanoi.rules import play
from towertour._hanoi.solve.between import distance
from towertour._hanoi.solve.frame_stewart import fewest_moves


class Grade:
    """The figures of a game that has been played. One that is past the search's limit is None."""

    def __init__(self, game: Game, valid: bool) -> None:
        self.game, self.valid = game, valid
        self.final = game.puzzle.places(game.stacks)
        self._towers = len(game.puzzle.spelled)

    @cached_property
    def shortest(self) -> int | None:
        return self._distance(self.game.puzzle.start)

    @cached_property
    def remaining(self) -> int | None:
        return self._distance(self.final)

    @property
    def optimal(self) -> bool | None:
        if not self.valid:
            return False
        return None if self.shortest is None else self.game.made == self.shortest

    @cached_property
    def first_detour(self) -> int | None:
        """Moves before the first detour each gain one, so a bisection finds it."""
        puzzle, steps, made = self.game.puzzle, self.game.answer.steps, self.game.made
        shortest = self.shortest
        if shortest is None or not made or (made <= shortest and self.remaining == shortest - made):
            return None
        assert isinstance(steps, Sequence)
        good, bad, places = 0, min(made, shortest + 1), puzzle.start
        while bad - good > 1:
            middle = (good + bad) // 2
            stacks = puzzle.stacks(places)
            play(steps[good:middle], stacks)
            left = self._distance(there := puzzle.places(stacks))
            if left is None:
                return None
            if left == shortest - middle:
                good, places = middle, there
            else:
                bad = middle
        return None if self.remaining is None and bad == made <= shortest else good

    def takes_search(self, figure: str) -> bool:
        start_is_free = self._is_free(self.game.puzzle.start)
        return not {
            "shortest": start_is_free,
            "optimal": start_is_free or not self.valid,
            "remaining": self._is_free(self.final),
            "first_detour": self._towers == 3 or (start_is_free and bool(self.optimal)),
        }[figure]

    def _goals(self, places: Sequence[int]) -> list[Sequence[int]]:
        goal, source = self.game.puzzle.goal, self.game.puzzle.source
        if goal is not None:
            return [goal]
        empty = (tower for tower in range(self._towers) if tower != source and tower not in places)
        towers = {*places, *islice(empty, 1)} - {source}  # all empty towers are alike
        return [[tower] * len(places) for tower in towers]

    def _is_free(self, places: Sequence[int]) -> bool:
        """Whether the distance from a position is known without a search."""
        return self._towers == 3 or self.game.is_goal(places) or self._is_stack_to_stack(places)

    def _is_stack_to_stack(self, places: Sequence[int]) -> bool:
        return stacked_on(places) is not None and stacked_on(self._goals(places)[0]) is not None

    def _distance(self, places: Sequence[int]) -> int | None:
        goals = self._goals(places)
        if places in goals:
            return 0
        if self._is_stack_to_stack(places):
            return fewest_moves(len(places), self._towers)
        try:
            return min(distance(places, goal, self._towers) for goal in goals)
        except LimitError:
            return None
