"""Exact shortest paths on four or more towers, by breadth-first search.

A position is a number with one digit for each disk, and a set of positions is an int with one bit
for each. Moving a disk is then a shift, and one level of the search is a few dozen operations.
"""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextvars import ContextVar
from functools import cache
from itertools import islice, permutations

from towertour._base.limits import MAX_RESTRICTED_DISKS, MAX_SEARCHED_POSITIONS, check_limit
from towertour._hanoi.model import Move
from towertour._hanoi.problem import Places
from towertour._hanoi.solve.frame_stewart import Plan, Task
from towertour._hanoi.variant import Variant, allowed_pairs

# A long search takes an item, through this function, for each of its levels. The command sets one
# that shows progress, and so covers the searches behind a report, a puzzle and a hint alike.
search_watch: ContextVar[Callable[[Iterable[int]], Iterable[int]]] = ContextVar(
    "search_watch", default=iter
)

_FEW_DISKS = 7


def shortest_path(start: Sequence[int], goal: Sequence[int], towers: int) -> list[Move]:
    """The moves between two positions, each given as the tower of every disk."""
    disks = len(start)
    # All empty towers are alike, and there is never a use for more of them than there are disks.
    occupied = {*start, *goal}
    empty = (tower for tower in range(towers) if tower not in occupied)
    used = sorted([*occupied, *islice(empty, disks - 1)])
    base = len(used)
    _check_size(base, disks, towers, "three towers take no search, and nor do two full stacks")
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


def _check_size(base: int, disks: int, towers: int, advice: str) -> None:
    check_limit(
        f"an exact search with {disks:,} disks to move on {towers:,} towers",
        base ** min(disks, 64),
        MAX_SEARCHED_POSITIONS,
        "positions" if disks <= 64 else "positions and more",
        advice,
    )


def check_restricted_size(disks: int, towers: int) -> None:
    advice = f"on three towers a variant takes up to {MAX_RESTRICTED_DISKS:,} disks"
    _check_size(towers, disks, towers, advice)


def restricted_path(
    start: Places, goal: Places, towers: int, variant: Variant
) -> list[Move] | None:
    """The same where only some moves are allowed, or None if the goal cannot be reached.

    Such ways are long and their levels thin, so this search takes one position at a time.
    """
    disks = len(start)
    check_restricted_size(disks, towers)
    onward: dict[int, list[int]] = {}
    for source, target in sorted(allowed_pairs(variant, towers) or ()):
        onward.setdefault(source, []).append(target)

    def changes(position: int, disks: int) -> tuple[list[int], int]:
        """What each move of the smallest disks adds to a position, and the towers that they use."""
        tops: dict[int, int] = {}
        for disk in range(disks):
            tops.setdefault(position // towers**disk % towers, disk)
        moves = ((disk, a, b) for a, disk in tops.items() for b in onward.get(a, ()))
        return [(b - a) * towers**d for d, a, b in moves if tops.get(b, disks) > d], len(tops)

    # Larger disks cannot move while the smallest cover all towers but one.
    few = min(disks, _FEW_DISKS)
    period, of_few = towers**few, cache(lambda position: changes(position, few))
    first, last = _number(start, towers), _number(goal, towers)
    before = array("i", [-1]) * towers**disks
    before[first], level = first, [first]
    while level and before[last] < 0:
        positions, level = level, []
        for position in positions:
            steps, used = of_few(position % period) if few < disks else ([], 0)
            for step in steps if used >= towers - 1 else changes(position, disks)[0]:
                if before[position + step] < 0:
                    before[position + step] = position
                    level.append(position + step)
    path = []
    while last != first and before[last] >= 0:
        pairs = (
            (d, before[last] // towers**d % towers, last // towers**d % towers)
            for d in range(disks)
        )
        path.append(next(Move(d, a, b) for d, a, b in pairs if a != b))
        last = before[last]
    return path[::-1] or None


class ListedPlan(Plan):
    """A path that a search found, as the plan of one task whose parts are single moves."""

    def __init__(self, path: Sequence[Move]) -> None:
        super().__init__()
        self.moves = [Task(1, move.disk, move.source, move.target, 0, 0) for move in path]

    def size(self, task: Task) -> int:
        return len(self.moves) if task.towers else 1

    def split(self, task: Task) -> Sequence[Task]:
        return self.moves

    def is_classic(self, task: Task) -> bool:
        return False

    def calls(self, task: Task, index: int) -> Iterator[Task]:
        return iter(())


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
