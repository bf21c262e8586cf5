"""The way between any two positions on three towers, in time linear in the disks.

A disk goes from a to b directly, with the smaller disks on c, or makes a *detour* by way of c, with
the smaller disks first on b and then on a. In the classic puzzle only the largest may need one.
"""

from collections.abc import Container, Iterator

from towertour._hanoi.problem import Places
from towertour._hanoi.solve.frame_stewart import Task, carry

# The (disk, tower) pairs for which that disk makes a detour on its way to or from that tower.
Detours = Container[tuple[int, int]]


def _strays(places: Places, tower: int, detours: Detours = ()) -> Iterator[tuple[int, int, int]]:
    """Yield (disk, source, target) for each disk that must move to stack all on a tower."""
    for disk in reversed(range(len(places))):
        if places[disk] != tower:
            yield disk, places[disk], tower
            if (disk, tower) not in detours:
                tower = 3 - places[disk] - tower


def moves_to_stack(places: Places, tower: int) -> int:
    """The fewest moves that stack all disks of a position on a tower."""
    digits = bytearray(b"0")
    for place in reversed(places):
        if place == tower:
            digits += b"0"
        else:  # a stray costs 2**disk moves, and the smaller disks make way for it
            digits += b"1"
            tower = 3 - place - tower
    return int(digits, 2)


def lengths(start: Places, goal: Places) -> tuple[int, int]:
    """The moves needed if the largest disk moves once, and if it moves twice (Hinz, 1992)."""
    (*ours, source), (*theirs, target) = start, goal
    spare = 3 - source - target
    once = moves_to_stack(ours, spare) + 1 + moves_to_stack(theirs, spare)
    twice = moves_to_stack(ours, target) + (1 << len(ours)) + 1 + moves_to_stack(theirs, source)
    return once, twice


def crossing(disk: int, a: int, b: int, is_direct: bool) -> tuple[int, list[Task], int]:
    """The tasks that take a disk from a to b, between the smaller disks' first and last tower."""
    c = 3 - a - b
    if is_direct:
        return c, [carry(1, a, b, disk)], c
    return b, [carry(1, a, c, disk), carry(disk, b, a), carry(1, c, b, disk)], a


def tasks(
    start: Places, goal: Places, is_direct: bool, inward: Detours = (), outward: Detours = ()
) -> Iterator[Task]:
    """Yield the tasks that stack the smaller disks, get the largest across, and spread them."""
    first, across, last = crossing(len(start) - 1, start[-1], goal[-1], is_direct)
    for disk, here, there in reversed([*_strays(start[:-1], first, inward)]):
        _, way, waiting = crossing(disk, here, there, (disk, there) not in inward)
        yield from (*way, carry(disk, waiting, there))
    yield from across
    for disk, there, here in _strays(goal[:-1], last, outward):
        waiting, way, _ = crossing(disk, here, there, (disk, here) not in outward)
        yield from (carry(disk, here, waiting), *way)
