"""The classic puzzle between any two positions on three towers, in time linear in the disks."""

from collections.abc import Iterator

from towertour._hanoi.problem import Places
from towertour._hanoi.solve.frame_stewart import Task, carry


def _strays(places: Places, tower: int) -> Iterator[tuple[int, int, int]]:
    """Yield the (disk, source, target) moves that stack a position on a tower, largest first."""
    for disk in reversed(range(len(places))):
        if places[disk] != tower:
            yield disk, places[disk], tower
            tower = 3 - places[disk] - tower


def _moves_to_stack(places: Places, tower: int) -> int:
    """The fewest moves that stack all disks of a position on a tower."""
    digits = bytearray(b"0") * (len(places) + 1)
    for disk, _, _ in _strays(places, tower):
        digits[~disk] = ord("1")  # a stray costs 2**disk moves
    return int(digits, 2)


def lengths(start: Places, goal: Places) -> tuple[int, int]:
    """The moves needed if the largest disk moves once, and if it moves twice (Hinz, 1992)."""
    (*ours, source), (*theirs, target) = start, goal
    spare = 3 - source - target
    once = _moves_to_stack(ours, spare) + 1 + _moves_to_stack(theirs, spare)
    twice = _moves_to_stack(ours, target) + (1 << len(ours)) + 1 + _moves_to_stack(theirs, source)
    return once, twice


def tasks(start: Places, goal: Places, once: int, twice: int) -> Iterator[Task]:
    """Yield the tasks that stack the smaller disks, get the largest across, and spread them."""
    (*ours, source), (*theirs, target) = start, goal
    largest, spare = len(ours), 3 - source - target
    for disk, here, there in reversed([*_strays(ours, spare if once <= twice else target)]):
        yield carry(1, here, there, disk)
        yield carry(disk, 3 - here - there, there)
    if once <= twice:
        yield carry(1, source, target, largest)
    else:
        yield carry(1, source, spare, largest)
        yield carry(largest, target, source)
        yield carry(1, spare, target, largest)
    for disk, there, here in _strays(theirs, spare if once <= twice else source):
        yield carry(disk, here, 3 - here - there)
        yield carry(1, here, there, disk)
