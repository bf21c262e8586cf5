"""The shortest way from any position to any other."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from towertour._base.errors import NoSolutionError
from towertour._hanoi.model import Move, Position
from towertour._hanoi.problem import Places, Problem, problem_between
from towertour._hanoi.solve import three_towers
from towertour._hanoi.solve.frame_stewart import Plan, Task, stack_plan
from towertour._hanoi.solve.gaps import stretched_path
from towertour._hanoi.solve.restricted import Way
from towertour._hanoi.solve.search import ListedPlan, restricted_path, shortest_path
from towertour._hanoi.variant import Variant, VariantLike, show_variant


def solve_between(
    start: Position, goal: Position, *, variant: VariantLike = None
) -> Iterator[Move]:
    """Yield a shortest sequence of moves from one position to another.

    Three towers take no search, and nor do two full stacks, which go as in `solve_hanoi`. All else
    takes an exact one, which raises LimitError past 2**22 positions. Where a `variant` allows no
    way, NoSolutionError is raised. A game's hint is the first move:

    >>> from towertour import Towers
    >>> next(solve_between(Towers([[2], [1], [0]]), Towers.stacked(3, on=1)), None)
    Move(disk=0, source=2, target=0)
    """
    return solved(problem_between(start, goal, variant)).moves()


def hanoi_distance(start: Position, goal: Position, *, variant: VariantLike = None) -> int:
    """The number of moves that `solve_between` yields.

    >>> hanoi_distance([[2], [1, 0], []], [[1, 0], [2], []])
    5
    """
    return solved(problem_between(start, goal, variant)).length


class Solved(NamedTuple):
    length: int
    plan: Plan
    tasks: Iterable[Task]

    def moves(self) -> Iterator[Move]:
        return chain.from_iterable(self.plan.blocks(self.tasks))


def solved(problem: Problem) -> Solved:
    """A shortest solution, or NoSolutionError."""
    (start, goal), towers, variant = _unsettled(problem), problem.towers, problem.variant
    if not start:
        return Solved(0, Plan(), ())
    if variant is None and len(set(start)) == len(set(goal)) == 1:
        stacked, task = stack_plan(len(start), start[0], goal[0], towers)
        return Solved(stacked.size(task), stacked, [task])
    if towers == 3 and variant is None:
        lengths = three_towers.lengths(start, goal)
        return Solved(min(lengths), Plan(), three_towers.tasks(start, goal, *lengths))
    if towers == 3:
        way = Way(variant, start, goal)
        if way.length is not None:
            return Solved(way.length, way.plan, chain.from_iterable(map(Way.tasks, [way])))
    elif path := _searched(start, goal, towers, variant):
        plan = ListedPlan(path)
        return Solved(len(path), plan, plan.moves)
    raise NoSolutionError(f"no solution{show_variant(variant)}: {why_not(problem)}")


def _searched(start: Places, goal: Places, towers: int, variant: Variant) -> list[Move] | None:
    if variant is None:
        return shortest_path(start, goal, towers)
    if isinstance(variant, str):
        return stretched_path(start, goal, towers, variant)
    return restricted_path(start, goal, towers, variant)


def why_not(problem: Problem, name: Callable[[int], str] = str, first_disk: int = 0) -> str:
    """The reason for a problem that is known to have no solution."""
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
    """Leave out the largest disks that are in place: no shortest path moves them."""
    start, goal = problem.start, problem.goal
    assert goal is not None
    disks = len(start)
    while disks and start[disks - 1] == goal[disks - 1]:
        disks -= 1
    return start[:disks], goal[:disks]
