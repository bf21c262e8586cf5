"""Exact shortest paths on four or more towers, by breadth-first search.

A position is a number with one digit for each disk, and a set of positions is an int with one bit
for each. Moving a disk is then a shift, and one level of the search is a few dozen operations.
"""

from collections.abc import Sequence
from itertools import islice, permutations

from towertour._base.limits import MAX_SEARCHED_POSITIONS, check_limit
from towertour._hanoi.model import Move


def shortest_path(start: Sequence[int], goal: Sequence[int], towers: int) -> list[Move]:
    """The moves between two positions, each given as the tower of every disk."""
    disks = len(start)
    # All empty towers are alike, and there is never a use for more of them than there are disks.
    occupied = {*start, *goal}
    empty = (tower for tower in range(towers) if tower not in occupied)
    used = sorted([*occupied, *islice(empty, disks - 1)])
    base = len(used)
    check_limit(
        f"an exact search with {disks:,} disks to move on {towers:,} towers",
        base ** min(disks, 64),
        MAX_SEARCHED_POSITIONS,
        "positions" if disks <= 64 else "positions and more",
        "three towers have no limit, and solve_hanoi carries a full stack on any number",
    )
    digits, wanted = ([used.index(tower) for tower in places] for places in (start, goal))
    here = _number(digits, base)
    path = []
    for level in reversed(_levels(_number(wanted, base), here, disks, base)):
        tops = [digits.index(tower) if tower in digits else disks for tower in range(base)]
        disk, source, target = next(
            (tops[source], source, target)
            for source, target in permutations(range(base), 2)
            if tops[source] < tops[target]
            and level >> (here + (target - source) * base ** tops[source]) & 1
        )
        digits[disk] = target
        here = _number(digits, base)
        path.append(Move(disk, used[source], used[target]))
    return path


def _number(digits: Sequence[int], base: int) -> int:
    return sum(digit * base**disk for disk, digit in enumerate(digits))


def _levels(origin: int, sought: int, disks: int, base: int) -> list[int]:
    """The positions at each distance from the origin that is less than the sought one's."""
    tops = _top_masks(disks, base)
    levels = []
    seen = level = 1 << origin
    while not level >> sought & 1:
        levels.append(level)
        reached = 0
        for masks in tops:
            lifted = 0  # the positions with the disk in the air, written with its digit as 0
            for shift, mask in masks:
                lifted |= (level & mask) >> shift
            for shift, mask in masks:
                reached |= (lifted << shift) & mask
        level = (reached | seen) ^ seen
        seen |= level
    return levels


def _top_masks(disks: int, base: int) -> list[list[tuple[int, int]]]:
    """For each disk and tower: the digit's worth, and the positions with the disk on top."""
    size = base**disks
    tops = []
    clear = [1] * base  # the placings of the smaller disks that leave each tower empty
    for disk in range(disks):
        shifts = [tower * base**disk for tower in range(base)]
        period = base ** (disk + 1)
        tops.append(
            [(s, _tiled(free << s, period, size)) for s, free in zip(shifts, clear, strict=True)]
        )
        clear = [
            sum(free << shift for shift in shifts if shift != own)
            for own, free in zip(shifts, clear, strict=True)
        ]
    return tops


def _tiled(pattern: int, period: int, size: int) -> int:
    while period < size:
        pattern |= pattern << period
        period *= 2
    return pattern & ((1 << size) - 1)
