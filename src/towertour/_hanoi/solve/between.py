"""The shortest way from any position to any other."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from towertour._base.errors import NoSolutionError
from towertour._base.limits import MAX_RESTRICTED_DISKS, MAX_SEARCHED_POSITIONS, check_limit
from towertour._hanoi.model import Move, Position
from towertour._hanoi.problem import Places, Problem, position_count, problem_between
from towertour._hanoi.solve import three_towers
from towertour._hanoi.solve.frame_stewart import Plan, Task, stack_plan
from towertour._hanoi.solve.restricted import restricted_way
from towertour._hanoi.variant import Variant, VariantLike, show_variant


def solve_between(
    start: Position, goal: Position, *, variant: VariantLike = None
) -> Iterator[Move]:
    """Yield a shortest sequence of moves from one position to another.

    `start` and `goal` are each a `Towers`, or a list of every tower's disks from the bottom, with 0
    for the smallest. `variant` allows only some moves, as in `solve_hanoi`, and NoSolutionError is
    raised if they leave no way.

    Three towers take no search, and nor do two full stacks, which go as in `solve_hanoi`. All else
    takes an exact search, which raises LimitError if there are many disks and a long way to go.
    Four towers take any 11 disks, or 16 with numpy, and any number within 30 moves.

    >>> next(solve_between([[2], [1], [0]], [[], [2, 1, 0], []]))
    Move(disk=0, source=2, target=0)
    """
    return solved(problem_between(start, goal, variant)).moves()


def hanoi_distance(start: Position, goal: Position, *, variant: VariantLike = None) -> int:
    """The fewest moves that lead from the position `start` to the position `goal`.

    Its arguments and errors are those of `solve_between`, which yields those moves.

    >>> hanoi_distance([[2], [1, 0], []], [[1, 0], [2], []])
    5
    """
    return solved(problem_between(start, goal, variant)).length


class ShortestWay(NamedTuple):
    """A shortest solution: how many moves it has, and the tasks of a plan that make them."""

    length: int
    plan: Plan
    tasks: Iterable[Task]

    def moves(self) -> Iterator[Move]:
        return chain.from_iterable(self.plan.blocks(self.tasks))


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

    def calls(self, task: Task, index: int) -> Iterator[tuple[int, int, int]]:
        return iter(())


def solved(problem: Problem, *, by_bits: bool = False) -> ShortestWay:
    """A shortest solution of a problem. It may raise NoSolutionError or LimitError.

    `by_bits` is for a problem that `is_small`, and makes the moves the same with and without numpy.
    """
    (start, goal), towers, variant = _unsettled(problem), problem.towers, problem.variant
    if not start:
        return ShortestWay(0, Plan(), ())
    if variant is None and len(set(start)) == len(set(goal)) == 1:
        stacked, task = stack_plan(len(start), start[0], goal[0], towers)
        return ShortestWay(stacked.size(task), stacked, [task])
    if towers == 3 and variant is None:
        once, twice = three_towers.lengths(start, goal)
        return ShortestWay(min(once, twice), Plan(), three_towers.tasks(start, goal, once <= twice))
    if towers == 3:
        length, plan, tasks = restricted_way(variant, start, goal)
        if length is not None:
            return ShortestWay(length, plan, tasks)
    elif path := _searched(start, goal, towers, variant, by_bits):
        plan = ListedPlan(path)
        return ShortestWay(len(path), plan, plan.moves)
    raise NoSolutionError(f"no solution{show_variant(variant)}: {why_not(problem)}")


def is_small(problem: Problem) -> bool:
    """Whether a problem takes no search, or one that is quick without numpy."""
    (start, goal), towers = _unsettled(problem), problem.towers
    if problem.variant is None:
        if len(set(start)) == len(set(goal)) <= 1:
            return True
        towers = min(towers, len({*start, *goal}) + len(start) - 1)  # more would stay empty
    return problem.towers == 3 or position_count(len(start), towers) <= MAX_SEARCHED_POSITIONS


def _searched(
    start: Places, goal: Places, towers: int, variant: Variant, by_bits: bool
) -> list[Move]:
    """The moves that a search on four or more towers finds, or none if there is no way."""
    from towertour._hanoi.solve import gaps, search  # late: 3% of the package's import

    if variant is None:
        return search.shortest_path(start, goal, towers, by_bits=by_bits)
    disks = len(start)
    check_limit(
        f"an exact search with {disks:,} disks to move on {towers:,} towers",
        position_count(disks, towers),
        MAX_SEARCHED_POSITIONS,
        "positions" if disks <= 64 else "positions and more",
        f"on three towers a variant takes up to {MAX_RESTRICTED_DISKS:,} disks",
    )
    if isinstance(variant, str):
        return gaps.stretched_path(start, goal, towers, variant)
    return search.restricted_path(start, goal, towers, variant)


def why_not(problem: Problem, name: Callable[[int], str] = str, first_disk: int = 0) -> str:
    """The reason why a problem has no solution, for one that is known to have none."""
    allowed = problem.allowed() or ()
    for disk, (here, there) in enumerate(zip(*_unsettled(problem), strict=True)):
        reached = {here}
        while more := {target for source, target in allowed if source in reached} - reached:
            reached |= more
        if there not in reached:
            way = f"from tower {name(here)} to tower {name(there)}"
            return f"disk {disk + first_disk} has to get {way}, and no moves lead there"
    return "each disk could reach its tower alone, but together they block each other"


def _unsettled(problem: Problem) -> tuple[Places, Places]:
    """The start and the goal without the largest disks that are in place, which never move."""
    start, goal = problem.start, problem.goal
    assert goal is not None
    disks = len(start)
    while disks and start[disks - 1] == goal[disks - 1]:
        disks -= 1
    return start[:disks], goal[:disks]
