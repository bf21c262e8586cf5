"""Three towers with restricted moves, without a search.

The largest disk that has to move goes from a to b directly, with the smaller disks on c, or by way
of c, with the smaller disks first on b and then on a. The cheaper of the allowed ways is taken.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import permutations

from towertour._base.limits import MAX_RESTRICTED_DISKS, check_limit
from towertour._hanoi.problem import Places
from towertour._hanoi.solve.frame_stewart import Plan, Task, carry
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
        first, crossing, last = _crossing(smaller, a, b, is_direct)
        parts = carry(smaller, a, first), *crossing, carry(smaller, last, b)
        return [part for part in parts if part.disks and part.source != part.target]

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


def _total(*costs: Cost) -> Cost:
    """The sum of some costs, or None if one of them cannot be met."""
    return None if None in costs else sum(filter(None, costs))


def _crossing(disk: int, a: int, b: int, is_direct: bool) -> tuple[int, list[Task], int]:
    """Where the smaller disks wait before a disk goes from a to b, how it goes, and where after."""
    c = 3 - a - b
    if is_direct:
        return c, [_move(disk, a, b)], c
    return b, [_move(disk, a, c), carry(disk, b, a), _move(disk, c, b)], a


def _move(disk: int, source: int, target: int) -> Task:
    return carry(1, source, target, disk)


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


class RestrictedWay:
    """The shortest way between two positions whose largest disks are on different towers."""

    def __init__(self, variant: Variant, start: Places, goal: Places) -> None:
        self.plan = plan = RestrictedPlan(variant, len(start))
        self.start, self.goal = start, goal
        # For each number of smallest disks: the cost from the start to a stack on each tower,
        # and from such a stack to the goal.
        self.gathering: list[Costs] = [[0] * 3]
        self.spreading: list[Costs] = [[0] * 3]
        for disk in range(len(start) - 1):
            self.gathering.append([self._gather(disk, tower)[0] for tower in range(3)])
            self.spreading.append([self._spread(disk, tower)[0] for tower in range(3)])
        ends = start[-1], goal[-1], self.gathering[-1], self.spreading[-1]
        self.length, self._is_direct = plan.cheapest(len(start) - 1, *ends)

    def _gather(self, disk: int, tower: int) -> tuple[Cost, bool]:
        before, here = self.gathering[disk], self.start[disk]
        if here == tower:
            return before[tower], True
        after = [row[tower] for row in self.plan.carrying[disk]]
        return self.plan.cheapest(disk, here, tower, before, after)

    def _spread(self, disk: int, tower: int) -> tuple[Cost, bool]:
        after, there = self.spreading[disk], self.goal[disk]
        if there == tower:
            return after[tower], True
        return self.plan.cheapest(disk, tower, there, self.plan.carrying[disk][tower], after)

    def tasks(self) -> Iterator[Task]:
        largest = len(self.start) - 1
        first, tasks, last = _crossing(largest, self.start[-1], self.goal[-1], self._is_direct)
        earlier: list[Task] = []  # last first
        for disk in reversed(range(largest)):
            if (here := self.start[disk]) != first:
                waits, crossing, then = _crossing(disk, here, first, self._gather(disk, first)[1])
                earlier += carry(disk, then, first), *crossing[::-1]
                first = waits
            if (there := self.goal[disk]) != last:
                waits, crossing, then = _crossing(disk, last, there, self._spread(disk, last)[1])
                tasks += carry(disk, last, waits), *crossing
                last = then
        yield from (t for t in earlier[::-1] + tasks if t.disks and t.source != t.target)
