"""The shortest way from any position to any other."""

from collections.abc import Iterator
from itertools import chain

from towertour._hanoi.model import Move, Position
from towertour._hanoi.problem import Places, Problem, problem_between
from towertour._hanoi.solve.frame_stewart import Plan, Task
from towertour._hanoi.solve.search import shortest_path


def solve_between(start: Position, goal: Position) -> Iterator[Move]:
    """Yield a shortest sequence of moves from one position to another.

    Three towers take no search, at any size. More take an exact search, which raises LimitError
    past 2**22 positions. A game's hint is the first move:

    >>> from towertour import Towers
    >>> next(solve_between(Towers([[2], [1], [0]]), Towers.stacked(3, on=1)), None)
    Move(disk=0, source=2, target=0)
    """
    problem = problem_between(start, goal)
    (ours, theirs), towers = _unsettled(problem), problem.towers
    if not ours:
        return iter(())
    if towers > 3:
        return iter(shortest_path(ours, theirs, towers))
    return chain.from_iterable(Plan().blocks(_tasks(ours, theirs)))


def hanoi_distance(start: Position, goal: Position) -> int:
    """The number of moves that `solve_between` yields.

    >>> hanoi_distance([[2], [1, 0], []], [[1, 0], [2], []])
    5
    """
    return distance(problem_between(start, goal))


def distance(problem: Problem) -> int:
    (start, goal), towers = _unsettled(problem), problem.towers
    if not start:
        return 0
    return len(shortest_path(start, goal, towers)) if towers > 3 else min(_lengths(start, goal))


def _unsettled(problem: Problem) -> tuple[Places, Places]:
    """Leave out the largest disks that are in place: no shortest path moves them."""
    start, goal = problem.start, problem.goal
    assert goal is not None
    disks = len(start)
    while disks and start[disks - 1] == goal[disks - 1]:
        disks -= 1
    return start[:disks], goal[:disks]


def _strays(places: Places, tower: int) -> Iterator[tuple[int, int, int]]:
    """The (disk, source, target) moves, largest first, on the way to one stack on a tower."""
    for disk in reversed(range(len(places))):
        if places[disk] != tower:
            yield disk, places[disk], tower
            tower = 3 - places[disk] - tower


def _moves_to_stack(places: Places, tower: int) -> int:
    digits = bytearray(b"0") * (len(places) + 1)
    for disk, _, _ in _strays(places, tower):
        digits[~disk] = ord("1")  # a stray costs 2**disk moves
    return int(digits, 2)


def _lengths(start: Places, goal: Places) -> tuple[int, int]:
    """The moves needed if the largest disk moves once, and if it moves twice (Hinz, 1992)."""
    (*ours, source), (*theirs, target) = start, goal
    spare = 3 - source - target
    once = _moves_to_stack(ours, spare) + 1 + _moves_to_stack(theirs, spare)
    twice = _moves_to_stack(ours, target) + (1 << len(ours)) + 1 + _moves_to_stack(theirs, source)
    return once, twice


def _carry(disks: int, source: int, target: int, smallest: int = 0) -> Task:
    return Task(disks, smallest, source, target, 3 - source - target, 3)


def _tasks(start: Places, goal: Places) -> Iterator[Task]:
    """Stack the smaller disks, get the largest across, and spread the smaller ones out again."""
    (*ours, source), (*theirs, target) = start, goal
    largest, spare = len(ours), 3 - source - target
    once, twice = _lengths(start, goal)
    for disk, here, there in reversed([*_strays(ours, spare if once <= twice else target)]):
        yield _carry(1, here, there, disk)
        yield _carry(disk, 3 - here - there, there)
    if once <= twice:
        yield _carry(1, source, target, largest)
    else:
        yield _carry(1, source, spare, largest)
        yield _carry(largest, target, source)
        yield _carry(1, spare, target, largest)
    for disk, there, here in _strays(theirs, spare if once <= twice else source):
        yield _carry(disk, here, 3 - here - there)
        yield _carry(1, here, there, disk)
