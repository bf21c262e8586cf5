"""A Tower of Hanoi to set, and the grade of a reply to it."""

from __future__ import annotations

from typing import Any, SupportsIndex

import attrs

from towertour._base.arguments import integer
from towertour._base.errors import ReadError
from towertour._base.limits import MAX_ITEMS, check_limit
from towertour._hanoi.arguments import TowerLike, disks_argument, ends_argument, towers_argument
from towertour._hanoi.judge.report import HanoiReport, outcome_of
from towertour._hanoi.model import (
    Position,
    Towers,
    from_places,
    position_argument,
)
from towertour._hanoi.problem import Problem, problem_between
from towertour._hanoi.solve.between import is_small, solved
from towertour._hanoi.variant import (
    Variant,
    VariantLike,
    json_variant,
    variant_argument,
)
from towertour._hanoi.write import format_moves
from towertour._pictures.hanoi import draw_task
from towertour._pictures.svg import Svg
from towertour._puzzles.claim import is_claim
from towertour._puzzles.grade import (
    Grade,
    Outcome,
    is_read_in_part,
    of_claim,
    of_failure,
    steps_in_common,
)
from towertour._puzzles.hanoi_game import HanoiGame
from towertour._puzzles.hanoi_prompt import MOVE_FORM, hanoi_task, reply_validator
from towertour._puzzles.puzzle import (
    Puzzle,
    Stored,
    asking_for,
    chance_for,
    document,
    opening,
    tagged,
)
from towertour._puzzles.reply import Reply, answer_in
from towertour._puzzles.scatter import scattered, way_if_any
from towertour._read.tags import CLAIM


@attrs.frozen(init=False)
class HanoiPuzzle(Puzzle):
    """The task of getting from the position `start` to the position `goal`.

    It takes the arguments of `solve_between`. `distance` is the fewest moves that solve it, or None
    where the `variant` leaves no way.

    >>> puzzle = HanoiPuzzle([[1, 0], [], []], [[], [], [1, 0]])
    >>> puzzle.distance, puzzle.grade("<answer>A -> B</answer>").outcome
    (3, 'unsolved')
    """

    KIND = "hanoi"

    start: Towers
    goal: Towers
    variant: Variant = attrs.field(kw_only=True)
    distance: int | None = attrs.field(init=False, eq=False, repr=False)
    _problem: Problem = attrs.field(init=False, eq=False, repr=False)

    def __init__(self, start: Position, goal: Position, *, variant: VariantLike = None) -> None:
        object.__setattr__(self, "start", position_argument("start", start))
        object.__setattr__(self, "goal", position_argument("goal", goal))
        problem = problem_between(self.start, self.goal, variant)
        if problem.start == problem.goal:
            raise ValueError("the start is the goal, so this puzzle has nothing to do")
        object.__setattr__(self, "variant", problem.variant)
        object.__setattr__(self, "_problem", problem)
        way = way_if_any(problem)
        object.__setattr__(self, "distance", way.length if way else None)

    @classmethod
    def stacked(
        cls,
        disks: SupportsIndex,
        source: TowerLike = 0,
        target: TowerLike | None = None,
        *,
        towers: SupportsIndex = 3,
        variant: VariantLike = None,
    ) -> HanoiPuzzle:
        """The classic puzzle of carrying a stack, with the arguments of `solve_hanoi`.

        >>> HanoiPuzzle.stacked(3, "A", "C").distance
        7
        """
        size, count = integer("disks", disks, 1), towers_argument(towers)
        ends = ends_argument(source, target, count)
        start, goal = (Towers.stacked(size, end, towers=count) for end in ends)
        return cls(start, goal, variant=variant)

    @classmethod
    def random(
        cls,
        disks: SupportsIndex,
        *,
        towers: SupportsIndex = 3,
        distance: SupportsIndex | None = None,
        variant: VariantLike = None,
        seed: SupportsIndex = 0,
    ) -> HanoiPuzzle:
        """A solvable puzzle with a scattered start and goal, `distance` moves apart if given.

        `disks` and `towers` are counts, and `variant` is as in `solve_hanoi`. The same arguments
        and `seed` give the same puzzle, with or without numpy.

        >>> HanoiPuzzle.random(20, distance=1000).distance
        1000
        """
        count, size = towers_argument(towers), disks_argument(integer("disks", disks, 1))
        moves = None if distance is None else integer("distance", distance, 1)
        allowed = variant_argument(variant, count)
        # In hexadecimal, since JSON cannot hold an int of thousands of digits.
        chance = chance_for(seed, size, count, json_variant(allowed), moves and hex(moves))
        start, goal = scattered(size, count, allowed, moves, chance)
        return cls(from_places(start, count), from_places(goal, count), variant=allowed)

    def prompt(self) -> str:
        """The whole task in plain English."""
        return f"{hanoi_task(self._problem)}\n\n{asking_for(MOVE_FORM)}"

    def solution(self) -> str:
        """A reply that gets the full score: the fewest moves, or the claim that there are none."""
        if self.distance is None:
            return tagged(CLAIM)
        check_limit("writing this solution", self.distance, MAX_ITEMS, "moves")
        moves = solved(self._problem).moves()
        return tagged("\n".join(format_moves(moves, "letters")))

    def grade(self, reply: Reply) -> Grade[HanoiReport]:
        """The score of a `reply`, judged strictly by the conventions of the prompt.

        A reply is text, a message, a chat whose model's last message is judged, or moves.
        """
        answer = answer_in(reply)
        validator = reply_validator(self._problem, isinstance(answer, str | bytes))
        try:
            if is_claim(answer):
                return of_claim(self.distance is not None)
        except ReadError as error:
            return of_failure(validator.refusal(error))
        report = validator.report(answer)
        outcome = outcome_of(report)
        if self.distance is None or outcome is None or not is_read_in_part(report):
            return of_failure(report)
        if report.valid:
            verdict: Outcome = "optimal" if report.move_count == self.distance else "solved"
            return Grade(0.5 + 0.5 * self.distance / report.move_count, verdict, report)
        # A larger search could be slow, and would make the score depend on numpy.
        is_measured = is_small(attrs.evolve(outcome.problem, start=outcome.final))
        if is_measured and report.remaining is not None:
            return of_failure(report, self.distance - report.remaining, self.distance)
        key = ((it.source, it.target) for it in solved(self._problem).moves())
        return of_failure(report, steps_in_common(outcome.legal_ends(), key), self.distance)

    def game(self) -> HanoiGame:
        """A game of this puzzle, to play a move at a time."""
        return HanoiGame(self)

    def draw(self, *, hints: bool = True) -> Svg:
        """A picture of the start and the goal, in the notation of the prompt. It has no hints."""
        return draw_task(self.start, self.goal, self.variant)

    def as_dict(self) -> dict[str, Any]:
        """The puzzle, ready for JSON. Disks and towers count from 0."""
        start, goal = (list(map(list, position)) for position in (self.start, self.goal))
        return document(self.KIND, start=start, goal=goal, variant=json_variant(self.variant))

    @classmethod
    def from_dict(cls, data: Stored) -> HanoiPuzzle:
        """The puzzle that `as_dict` wrote, given as that or as its JSON text."""
        with opening(data, cls.KIND) as fields:
            return cls(fields["start"], fields["goal"], variant=fields["variant"])
