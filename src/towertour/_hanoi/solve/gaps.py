"""Few disks on a long row or ring of towers: search a short one, and stretch its solution.

A *gap* is a run of towers that are empty at the start and at the goal. Any solution can be
stretched, by a new tower that each disk leaves at once. And a gap that is long enough can be
shortened, since the disks pass two of its places in the same order, and the towers between those
change nothing. So a shortest solution with gaps that are just long enough stays one when stretched.
"""

from collections import Counter
from itertools import accumulate, pairwise
from math import comb, factorial

from towertour._hanoi.model import Move
from towertour._hanoi.problem import Places
from towertour._hanoi.solve.search import restricted_path
from towertour._hanoi.variant import VariantName


def stretched_path(start: Places, goal: Places, towers: int, variant: VariantName) -> list[Move]:
    """The moves of a shortest way between two positions, for the variant cyclic or adjacent."""
    marked = sorted({0, towers - 1, *start, *goal})
    gaps = [after - before for before, after in pairwise(marked)]
    longest = _long_enough(variant, len(start), 0, towers)
    while True:
        kept = [min(gap, longest) for gap in gaps]
        place = dict(zip(marked, accumulate(kept, initial=0), strict=True))
        first, last, count = [place[t] for t in start], [place[t] for t in goal], sum(kept) + 1
        path = restricted_path(first, last, count, variant)
        if kept == gaps:
            return path
        ways = (b - a for a, b in zip(first, last, strict=True))
        direct = sum(way % count if variant == "cyclic" else abs(way) for way in ways)
        if longest >= (needed := _long_enough(variant, len(start), len(path) - direct, count)):
            return _stretched(path, kept, gaps)
        longest = needed


def _long_enough(variant: VariantName, disks: int, detours: int, towers: int) -> int:
    """How wide a gap must stay, if a way has `detours` moves beyond each disk's direct walk."""
    if variant == "adjacent":
        # Detours pass a place twice. Each other place is passed in one of the disks' orders.
        return detours // 2 + factorial(disks) + 1
    # On a ring detours are laps. The order changes only where a disk overtakes a larger one, and
    # between those places a tower for each disk is room enough to queue.
    return (comb(disks + detours // towers, 2) + 1) * (disks + 1)


def _stretched(path: list[Move], kept: list[int], gaps: list[int]) -> list[Move]:
    """A path on the full towers, where each gap has widened at the place of the fewest moves."""
    count = sum(kept) + 1
    passes = Counter(min(m.source, m.target) for m in path if abs(m.source - m.target) == 1)
    widths = [1] * (count - 1)
    for (left, right), gap in zip(pairwise(accumulate(kept, initial=0)), gaps, strict=True):
        widths[min(range(left, right), key=passes.__getitem__)] += gap - (right - left)
    towers = list(accumulate(widths, initial=0))
    moves = []
    for disk, source, target in path:
        here, there, step = towers[source], towers[target], target - source
        way = range(here, there + step, step) if abs(step) == 1 else (here, there)
        moves += [Move(disk, *ends) for ends in pairwise(way)]
    return moves
