"""Shortest ways by breadth-first search from both ends, one position at a time.

It serves near positions of any size, and the variants, whose ways are long and levels thin. A
position is a number with a digit for each disk.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from itertools import chain
from math import inf, log

from towertour._base.limits import MAX_SEARCHED_POSITIONS
from towertour._hanoi.variant import Ends

_REMEMBERED = 2**17  # placings of some disks, whose moves or top disks are kept


def near_way(
    first: int,
    last: int,
    disks: int,
    base: int,
    allowed: Collection[Ends],
    ticks: Iterator[int],
    budget: float = inf,
) -> list[int]:
    """The positions on a shortest way between two, or no positions if the search finds none.

    An end stops once it holds more than `budget` positions. Each has a budget of its own, so that
    whatever is found from one position is also found from every later one on the way.
    """
    steps = {1: _steps(allowed, disks, base), -1: _steps([(b, a) for a, b in allowed], disks, base)}
    # For each position, 1 more than the one that it was reached from, with the sign of its end.
    size = base**disks
    before = array("i", [0]) * size if size <= MAX_SEARCHED_POSITIONS else defaultdict(int)
    before[first], before[last] = first + 1, -last - 1

    def way_from(position: int) -> list[int]:
        way = [position]
        while way[-1] not in (first, last):
            way.append(abs(before[way[-1]]) - 1)
        return way

    levels, held = {1: [first], -1: [last]}, {1: 1, -1: 1}
    while all(levels.values()) and (ends := [end for end in held if held[end] <= budget]):
        next(ticks)
        end = min(ends, key=lambda end: len(levels[end]))
        steps_from, level = steps[end], []
        for position in levels[end]:
            mark = end * (position + 1)
            for step in steps_from(position):
                if not (known := before[reached := position + step]):
                    before[reached] = mark
                    level.append(reached)
                elif (known > 0) != (end > 0):
                    return (way_from(position)[::-1] + way_from(reached))[::end]
        levels[end] = level
        held[end] += len(level)
    return []


def _steps(allowed: Collection[Ends], disks: int, base: int) -> Callable[[int], list[int]]:
    """A function for what each legal move adds to a position."""
    targets = defaultdict(list)
    for source, target in sorted(allowed):
        targets[source].append(target)
    few = min(disks, int(log(_REMEMBERED, base)))
    period, towers = base**few, set(chain(*allowed))

    @lru_cache(maxsize=_REMEMBERED)
    def tops_of(digits: int, smallest: int, stop: int) -> dict[int, int]:
        """For each tower that holds any of a run of disks, the worth of its top disk's digit."""
        tops, worth = dict[int, int](), base**smallest
        for _ in range(smallest, stop):
            digits, tower = divmod(digits, base)
            tops.setdefault(tower, worth)
            worth *= base
        return tops

    def steps_of(tops: dict[int, int]) -> list[int]:
        return [
            (target - source) * worth
            for source, worth in tops.items()
            for target in targets[source]
            if tops.get(target, inf) > worth
        ]

    @lru_cache(maxsize=_REMEMBERED)
    def of_few(digits: int) -> list[int] | None:
        """The steps of the smallest disks, if they leave no two towers for a larger one's move."""
        tops = tops_of(digits, 0, few)
        return steps_of(tops) if len(towers.intersection(tops)) >= len(towers) - 1 else None

    def steps(position: int) -> list[int]:
        if known := of_few(position % period):
            return known
        larger, smaller = divmod(position, period)
        return steps_of(tops_of(larger, few, disks) | tops_of(smaller, 0, few))

    return steps
