"""Three towers with restricted moves, without a search.

Of the direct way and the detour that `three_towers` knows for each disk, the cheaper one that is
allowed is taken.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import permutations

from towertour._base.limits import MAX_RESTRICTED_DISKS, check_limit
from towertour._hanoi.problem import Places
from towertour._hanoi.solve.frame_stewart import Plan, Task, carry
from towertour._hanoi.solve.three_towers import crossing, tasks
from towertour._hanoi.variant import Ends, Variant, allowed_pairs

Cost = int | None  # None for what cannot be done
Costs = Sequence[Cost]  # by the tower of a stack


class RestrictedPlan(Plan):
    """The plan for three towers between which only some moves are allowed."""

    block_moves = 8192  # its blocks grow threefold, so smaller ones would often be tiny

    def __init__(self, variant: Variant, disks: int) -> None:
        super().__init__()
        self.allowed: Collection[Ends] = allowed_pairs(variant, 3) or ()
        self.carrying = _carrying(variant, disks)

    def size(self, task: Task) -> int:
        return self.carrying[task.disks][task.source][task.target] or 0

    def cheapest(
        self, smaller: int, a: int, b: int, before: Costs, after: Costs
    ) -> tuple[Cost, bool]:
        return _cheapest(self.allowed, self.carrying[smaller], a, b, before, after)

    def split(self, task: Task) -> Sequence[Task]:
        smaller, a, b = task.disks - 1, task.source, task.target
        stacks = self.carrying[smaller]
        _, is_direct = self.cheapest(smaller, a, b, stacks[a], [row[b] for row in stacks])
        first, across, last = crossing(smaller, a, b, is_direct)
        return list(_with_moves([carry(smaller, a, first), *across, carry(smaller, last, b)]))

    def is_classic(self, task: Task) -> bool:
        return False


def _cheapest(
    allowed: Collection[Ends], stacks: Sequence[Costs], a: int, b: int, before: Costs, after: Costs
) -> tuple[Cost, bool]:
    """The moves that take a disk from a to b, and whether it goes directly.

    `before` has the cost of stacking the smaller disks on each tower, `stacks` that of carrying
    them between towers, and `after` that of taking them on from each.
    """
    c = 3 - a - b
    direct = _total(before[c], 1, after[c]) if (a, b) in allowed else None
    has_detour = (a, c) in allowed and (c, b) in allowed
    detour = _total(before[b], stacks[b][a], 2, after[a]) if has_detour else None
    if detour is None or (direct is not None and direct <= detour):
        return direct, True
    return detour, False


def _with_moves(parts: Iterable[Task]) -> Iterator[Task]:
    return (part for part in parts if part.disks and part.source != part.target)


def _total(*costs: Cost) -> Cost:
    """The sum of some costs, or None if one of them cannot be met."""
    return None if None in costs else sum(filter(None, costs))


@lru_cache(maxsize=4)
def _carrying(variant: Variant, disks: int) -> Sequence[Sequence[Costs]]:
    """For each number of disks, the moves that carry that stack from any tower to any other."""
    check_limit("a variant", disks, MAX_RESTRICTED_DISKS, "disks", "the classic puzzle has more")
    allowed = allowed_pairs(variant, 3) or ()
    tables: list[list[list[Cost]]] = [[[0] * 3 for _ in range(3)]]
    for _ in range(max(disks, 1)):
        smaller = tables[-1]
        tables.append([[0] * 3 for _ in range(3)])
        for a, b in permutations(range(3), 2):
            after = [row[b] for row in smaller]
            tables[-1][a][b] = _cheapest(allowed, smaller, a, b, smaller[a], after)[0]
    return tables


def restricted_way(
    variant: Variant, start: Places, goal: Places
) -> tuple[Cost, Plan, Iterator[Task]]:
    """The length, plan and tasks of a shortest way, where the largest disk has to move."""
    plan = RestrictedPlan(variant, len(start))
    # For the disks so far: the cost from the start to a stack on each tower, and on to the goal.
    gathering: Costs = [0] * 3
    spreading: Costs = [0] * 3
    inward, outward = set(), set()
    for disk, (here, there) in enumerate(zip(start[:-1], goal[:-1], strict=True)):
        stacks, gathered, spread = plan.carrying[disk], list(gathering), list(spreading)
        for tower in {0, 1, 2} - {here}:
            after = [row[tower] for row in stacks]
            gathered[tower], is_direct = plan.cheapest(disk, here, tower, gathering, after)
            if not is_direct:
                inward.add((disk, tower))
        for tower in {0, 1, 2} - {there}:
            spread[tower], is_direct = plan.cheapest(disk, tower, there, stacks[tower], spreading)
            if not is_direct:
                outward.add((disk, tower))
        gathering, spreading = gathered, spread
    length, is_direct = plan.cheapest(len(start) - 1, start[-1], goal[-1], gathering, spreading)
    return length, plan, _with_moves(tasks(start, goal, is_direct, inward, outward))
