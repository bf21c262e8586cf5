"""A puzzle as the solvers and the judge see it: its start, its goal and its rules."""

from collections.abc import Collection, Sequence

import attrs

from towertour._base.wording import counted
from towertour._hanoi.model import Position, Towers, places_of, position_argument, stacked_on
from towertour._hanoi.variant import Ends, Variant, VariantLike, allowed_pairs, variant_argument

Places = Sequence[int]  # the tower of every disk, smallest first


@attrs.frozen
class Problem:
    start: tuple[int, ...]
    goal: tuple[int, ...] | None  # None accepts a full stack on any tower but the start's
    towers: int
    variant: Variant = None

    def allowed(self) -> Collection[Ends] | None:
        return allowed_pairs(self.variant, self.towers)

    def is_goal(self, places: Places) -> bool:
        if self.goal is not None:
            return tuple(places) == self.goal
        return not places or stacked_on(places) not in (None, stacked_on(self.start))


def position_count(disks: int, towers: int) -> int:
    """The number of a puzzle's positions. It counts at most 64 disks, which pass every limit."""
    return int(towers ** min(disks, 64))


def problem_between(start: Position, goal: Position, variant: VariantLike) -> Problem:
    first, last = position_argument("start", start), position_argument("goal", goal)
    here, there, towers = places_of(first), places_of(last), len(first)
    if (len(here), towers) != (len(there), len(last)):
        check_same_puzzle(first, last)
    return Problem(here, there, towers, variant_argument(variant, towers))


def check_same_puzzle(start: Towers, goal: Towers) -> None:
    disks = sum(map(len, start)), sum(map(len, goal))
    for noun, (ours, theirs) in (("tower", (len(start), len(goal))), ("disk", disks)):
        if ours != theirs:
            raise ValueError(
                f"start has {counted(ours, noun)} and goal has {theirs:,}; no move changes that"
            )
