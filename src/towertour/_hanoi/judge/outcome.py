"""Where some moves led, and how far that is from the best. Figures wait until they are read."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import islice

import attrs

from towertour._base.errors import LimitError, NoSolutionError
from towertour._hanoi.model import places_of, stacked_on, stacks_of
from towertour._hanoi.notation import Notation
from towertour._hanoi.problem import Places, Problem
from towertour._hanoi.rules import AnyMove, Stack, play
from towertour._hanoi.solve.between import solved
from towertour._hanoi.variant import Ends

Shown = Mapping[int, Sequence[Stack]]  # by the number of moves before them, in rising order


class Outcome:
    """The result of playing `moves`, of which the first `made` were legal."""

    shows_shortest = False  # and `optimal`, even if they take a search

    def __init__(
        self,
        problem: Problem,
        notation: Notation,
        moves: Sequence[AnyMove],
        shown: Shown,
        made: int,
        illegal: AnyMove | None,
        stacks: Sequence[Sequence[int]],
    ) -> None:
        self.problem, self.notation, self.moves, self.shown = problem, notation, moves, shown
        self.made, self.illegal, self._stacks = made, illegal, stacks

    @cached_property
    def final(self) -> tuple[int, ...]:
        return places_of(self._stacks)

    def is_solved(self) -> bool:
        return _is_goal(self.problem, self._stacks)

    def legal_ends(self) -> list[Ends]:
        return [(move.source, move.target) for move in islice(self.moves, self.made)]

    def went_on(self, moves: int) -> str:
        """A remark that the puzzle was solved before the last of so many moves, if it was."""
        problem = self.problem
        stacks = stacks_of(problem.start, problem.towers)
        heights = problem.goal and list(map(len, stacks_of(problem.goal, problem.towers)))
        for made, move in enumerate(islice(self.moves, max(0, min(self.made, moves - 1))), 1):
            target = stacks[move.target]
            target.append(stacks[move.source].pop())
            is_full = len(target) == (heights[move.target] if heights else len(problem.start))
            if is_full and _is_goal(problem, stacks):
                after = self.notation.move(made - 1)
                return f"the puzzle was already solved after {after}, and the list goes on"
        return ""

    @cached_property
    def aim(self) -> Problem:
        """The problem, with the place where a solution ended for its goal."""
        return attrs.evolve(self.problem, goal=self.final) if self.is_solved() else self.problem

    @cached_property
    def shortest(self) -> int | None:
        distance = _shared_distance if self.shows_shortest else _distance_in_reach
        return distance(self.aim, self.aim.start)

    @cached_property
    def remaining(self) -> int | None:
        return _distance_in_reach(self.aim, self.final)

    @cached_property
    def first_detour(self) -> int | None:
        """The index of the first move that brings the goal no nearer, if there is one.

        Each move before it gains one, so a bisection finds it.
        """
        problem, made, shortest = self.aim, self.made, self.shortest
        if shortest is None or not made or (made <= shortest and self.remaining == shortest - made):
            return None
        good, bad, places = 0, min(made, shortest + 1), problem.start
        try:
            while bad - good > 1:
                middle = (good + bad) // 2
                stacks = stacks_of(places, problem.towers)
                play(self.moves[good:middle], stacks, None)
                if _distance(problem, there := places_of(stacks)) == shortest - middle:
                    good, places = middle, there
                else:
                    bad = middle
            if self.remaining is None and bad == made <= shortest:
                # Past a limit this raises, as the last move may then be no detour.
                _distance(problem, self.final)
        except LimitError:
            return None
        return good

    def knows_distance(self, places: Places) -> bool:
        """Whether the distance from a position to the goal is known without a search."""
        problem = self.aim
        if problem.towers == 3 or problem.is_goal(places):
            return True
        are_stacks = None not in (stacked_on(places), stacked_on(_goals(problem, places)[0]))
        return are_stacks and problem.variant is None


def _is_goal(problem: Problem, stacks: Sequence[Sequence[int]]) -> bool:
    goal = problem.goal
    if goal and len(stacks[goal[0]]) == len(goal):  # the usual case, without a look at each disk
        return goal.count(goal[0]) == len(goal)
    return problem.is_goal(places_of(stacks))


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
