"""Shortest ways in a small puzzle, by breadth-first search on whole sets of positions.

A position is a number with one digit for each disk, and a set of positions is an int with one bit
for each. Moving a disk is then a shift, and one level of the search is a few dozen operations.
"""

from itertools import permutations


def bitset_way(first: int, last: int, disks: int, base: int) -> list[int]:
    """The positions on a shortest way between two. Each move is the first by its towers."""
    way = [here := first]
    for level in reversed(_levels(last, first, disks, base)):
        tops = {here // base**disk % base: disk for disk in reversed(range(disks))}
        around = (
            here + (target - source) * base ** tops[source]
            for source, target in permutations(range(base), 2)
            if tops.get(source, disks) < tops.get(target, disks)
        )
        way.append(here := next(there for there in around if level >> there & 1))
    return way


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
    """A pattern of bits, repeated with a period until it fills a size."""
    while period < size:
        pattern |= pattern << period
        period *= 2
    return pattern & ((1 << size) - 1)
