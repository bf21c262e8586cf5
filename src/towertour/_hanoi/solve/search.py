"""Exact shortest ways on four or more towers: which search to use, and how far they reach."""

from collections import Counter
from collections.abc import Iterator
from importlib.util import find_spec
from itertools import count, islice, pairwise, permutations
from math import comb

from towertour._base import limits
from towertour._base.errors import LimitError
from towertour._base.progress import search_watch
from towertour._hanoi.model import Move
from towertour._hanoi.problem import Places, position_count
from towertour._hanoi.solve.bitsets import bitset_way
from towertour._hanoi.solve.near import near_way
from towertour._hanoi.variant import Variant, allowed_pairs

_TINY = 2**18  # positions; sets of so few bits are searched before numpy is imported
_SHARE = 1000  # if another search can follow, the near one gets one move per so many positions
_BURIED = 40  # the near search never gets far enough to move a disk that lies under so many


def shortest_path(start: Places, goal: Places, towers: int, *, by_bits: bool = False) -> list[Move]:
    """A shortest way between two positions whose largest disks differ, or LimitError.

    If a position is within reach, so is each later one on the way. `by_bits` is for small puzzles,
    and makes the moves the same with and without numpy.
    """
    disks, used = len(start), _useful_towers(start, goal, towers)
    digit, base = {tower: at for at, tower in enumerate(used)}, len(used)
    start, goal = ([digit[tower] for tower in places] for places in (start, goal))
    size, has_numpy = position_count(disks, base), find_spec("numpy") is not None
    is_in_reach, by_bits = _reaches_all(disks, base, has_numpy), by_bits or size <= _TINY
    budget = min(size // _SHARE, limits.MAX_NEAR_MOVES) if is_in_reach else limits.MAX_NEAR_MOVES
    if by_bits or not (path := _near_path(start, goal, base, budget)):
        if not is_in_reach:
            raise LimitError(_too_far(disks, towers, has_numpy))
        task = _number(start, base), _number(goal, base), disks, base
        if by_bits or not has_numpy:
            path = _moves(bitset_way(*task), base)
        else:
            from towertour._hanoi.solve.far import far_way  # late, as it imports numpy

            path = _moves(far_way(*task, _ticks()), base)
    return [Move(disk, used[source], used[target]) for disk, source, target in path]


def restricted_path(start: Places, goal: Places, towers: int, variant: Variant) -> list[Move]:
    """A shortest way between different positions under a variant, or no moves if none exists."""
    task = _number(start, towers), _number(goal, towers), len(start), towers
    return _moves(near_way(*task, allowed_pairs(variant, towers) or (), _ticks()), towers)


def _useful_towers(start: Places, goal: Places, towers: int) -> list[int]:
    """The towers worth searching on: those in use, and at most one spare for each disk."""
    occupied = {*start, *goal}
    empty = (tower for tower in range(towers) if tower not in occupied)
    return sorted([*occupied, *islice(empty, len({*goal}) + len(goal) - len(occupied))])


def _reaches_all(disks: int, towers: int, has_numpy: bool) -> bool:
    """Whether a search can join any two positions of a puzzle."""
    is_far_in_reach = has_numpy and disks <= limits.MAX_FAR_DISKS.get(towers, 0)
    return is_far_in_reach or position_count(disks, towers) <= limits.MAX_BITSET_POSITIONS


def _too_far(disks: int, towers: int, has_numpy: bool) -> str:
    """The message that refuses a search, and says what is within reach."""
    plain, most = (
        next(n for n in count(2) if not _reaches_all(n, min(towers, 2 * n), numpy)) - 1
        for numpy in (False, True)
    )
    reach = f"{most} disks"
    if plain < most and not has_numpy:
        reach = f"{plain} disks ({most} with the numpy extra)"
    return (
        f"these positions are too far apart for an exact search, with {disks:,} disks to move on "
        f"{towers:,} towers; within reach are any two positions of up to {reach}, "
        "near ones of any size, and two full stacks"
    )


def _near_path(start: Places, goal: Places, towers: int, budget: int) -> list[Move]:
    """A shortest way if each end finds its part within a budget of moves, or else no moves."""
    movable, heights = [], Counter[int]()
    for disk, tower in enumerate(start):
        heights[tower] += 1
        if heights[tower] <= _BURIED:
            movable.append(disk)
        elif goal[disk] != tower:
            return []
    # Each position has a move for each two towers, and long numbers are slow.
    held = budget // comb(towers, 2) // (1 + min(len(start), _BURIED * towers) // 256)
    if not held:
        return []
    base = towers | 1  # numbers in base 4 would crowd a dict, since hashes are modulo 2**61 - 1
    first, last = (_number([places[disk] for disk in movable], base) for places in (start, goal))
    allowed = list(permutations(range(towers), 2))
    way = near_way(first, last, len(movable), base, allowed, _ticks(), held)
    return [Move(movable[disk], source, target) for disk, source, target in _moves(way, base)]


def _ticks() -> Iterator[int]:
    """An endless count, of which a search takes an item to show that it goes on."""
    return iter(search_watch.get()(count(), None, "levels"))


def _number(places: Places, base: int) -> int:
    """A position as a number, with a digit for each disk and the smallest disk last."""
    return sum(tower * base**disk for disk, tower in enumerate(places))


def _moves(way: list[int], base: int) -> list[Move]:
    """The moves that lead through some positions, which are given as numbers."""
    moves = []
    for before, after in pairwise(way):
        disk = next(disk for disk in count() if (after - before) % base ** (disk + 1))
        moves.append(Move(disk, before // base**disk % base, after // base**disk % base))
    return moves
