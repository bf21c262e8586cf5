"""Carry a full stack from one tower to another."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple, SupportsIndex

import attrs

from towertour._base.arguments import integer
from towertour._base.drawing import DrawsItself
from towertour._base.errors import NoSolutionError
from towertour._base.lazy import LazySequence
from towertour._base.wording import show_number
from towertour._hanoi.arguments import TowerLike, disks_argument, ends_argument, towers_argument
from towertour._hanoi.model import Move, Position, Towers, from_places, places_of, position_argument
from towertour._hanoi.problem import Places, Problem
from towertour._hanoi.solve.between import solved
from towertour._hanoi.solve.frame_stewart import (
    CLASSIC_BLOCK_DISKS,
    Block,
    Plan,
    Task,
    carry,
    classic_block,
    stack_plan,
)
from towertour._hanoi.solve.three_towers import moves_to_stack
from towertour._hanoi.variant import Variant, VariantLike, variant_argument

if TYPE_CHECKING:
    from towertour._base.lazy import Rows


def solve_hanoi(
    disks: SupportsIndex,
    source: TowerLike = 0,
    target: TowerLike | None = None,
    *,
    towers: SupportsIndex = 3,
    variant: VariantLike = None,
) -> Iterator[Move]:
    """Yield the moves that carry a stack of disks from one tower to another.

    Args:
        disks: How many disks the stack has.
        source: The tower where it stands, as a number from 0 or as a letter.
        target: The tower that it goes to, likewise. If left out, it is 1, or 2 if the source is 1.
        towers: How many towers there are. Four or more follow Frame and Stewart's plan, which is
            proven shortest for four and presumed so beyond.
        variant: The only moves allowed: "cyclic", "adjacent", or (source, target) pairs. The
            solution is then a shortest one, and NoSolutionError is raised if there is none.

    The classroom's `solveHanoi(2, 0, 1)` names the largest disk, so it is `solve_hanoi(3, 0, 1)`.

    >>> [tuple(move) for move in solve_hanoi(2)]
    [(0, 0, 2), (1, 0, 1), (0, 2, 1)]
    """
    disks, towers = disks_argument(disks), towers_argument(towers)
    source, target = ends_argument(source, target, towers)
    if variant is None and towers == 3 and disks <= CLASSIC_BLOCK_DISKS and source != target:
        # The plan would be this one block, and takes longer to set up than the block to build.
        return iter(classic_block(disks, 0, source, target, 3 - source - target))
    return iter(HanoiSolution(disks, source, target, towers=towers, variant=variant))


class Call(NamedTuple):
    """A recursive call, which carries a number of disks."""

    disks: int
    source: int
    target: int


@attrs.frozen(init=False, repr=False)
class HanoiSolution(LazySequence[Move], DrawsItself):
    """The moves of `solve_hanoi` as a sequence: any move or position, without those before it.

    It takes the arguments of `solve_hanoi`.

    >>> solution = HanoiSolution(64)
    >>> solution.size, solution[2**63 - 1]
    (18446744073709551615, Move(disk=63, source=0, target=1))
    """

    disks: int
    source: int
    target: int
    towers: int = attrs.field(kw_only=True)
    variant: Variant = attrs.field(kw_only=True)
    _columns = tuple(attrs.fields_dict(Move))

    def __init__(
        self,
        disks: SupportsIndex,
        source: TowerLike = 0,
        target: TowerLike | None = None,
        *,
        towers: SupportsIndex = 3,
        variant: VariantLike = None,
    ) -> None:
        object.__setattr__(self, "disks", disks_argument(disks))
        object.__setattr__(self, "towers", towers_argument(towers))
        source, target = ends_argument(source, target, self.towers)
        object.__setattr__(self, "source", source)
        object.__setattr__(self, "target", target)
        object.__setattr__(self, "variant", variant_argument(variant, self.towers))
        if variant is not None:
            self._plan()  # raises now if the variant has no solution

    @property
    def size(self) -> int:
        """The number of moves."""
        plan, task = self._plan()
        return plan.size(task)

    def towers_after(self, k: SupportsIndex) -> Towers:
        """The position after k moves.

        >>> HanoiSolution(3).towers_after(4)
        Towers([[], [2], [1, 0]])
        """
        made, (plan, task) = integer("k", k), self._plan()
        if not 0 <= made <= plan.size(task):
            raise ValueError(
                f"k must be from 0 to {show_number(self.size)} moves, not {show_number(made)}"
            )
        return from_places(plan.places_after([task], [self.source] * self.disks, made), self.towers)

    def step_of(self, position: Position) -> int | None:
        """The k for which `towers_after(k)` is a position, or None if the solution never has it.

        `position` is a `Towers`, or a list of every tower's disks from the bottom.

        >>> HanoiSolution(3).step_of([[], [2], [1, 0]])
        4
        """
        sought = position_argument("position", position)
        places = places_of(sought)
        if (len(places), len(sought)) != (self.disks, self.towers):
            return None
        try:
            made = self._moves_to(places)
        except NoSolutionError:
            return None
        return made if made <= self.size and self.towers_after(made) == sought else None

    def _moves_to(self, places: Places) -> int:
        """The moves that this solution makes before a position, provided that it passes that."""
        if self.variant is not None:  # every beginning of a shortest way is a shortest way
            start = (self.source,) * self.disks
            return solved(Problem(start, tuple(places), self.towers, self.variant)).length
        (plan, task), made = self._plan(), 0
        while task.towers > 3 and task.disks > 1:
            parking, carrying, returning = plan.split(task)
            lower = range(carrying.smallest, carrying.smallest + carrying.disks)
            if all(places[disk] == task.source for disk in lower):
                task = parking
            elif all(places[disk] == task.target for disk in lower):
                task, made = returning, made + plan.size(parking) + plan.size(carrying)
            else:
                task, made = carrying, made + plan.size(parking)
        roles = {task.source: 0, task.target: 1}
        carried = places[task.smallest : task.smallest + task.disks]
        return made + moves_to_stack([roles.get(tower, 2) for tower in carried], 0)

    def calls(self, k: SupportsIndex) -> tuple[Call, ...]:
        """The recursive calls that are open at the move `solution[k]`, outermost first.

        Each is a named tuple (disks, source, target). A solution from a search has none.

        >>> HanoiSolution(3).calls(1)
        (Call(disks=3, source=0, target=1), Call(disks=2, source=0, target=2))
        """
        index, (plan, task) = self._in_range(k), self._plan()
        return tuple(map(Call._make, plan.calls(task, index)))

    def _plan(self) -> tuple[Plan, Task]:
        """The plan of this solution, and the task that all of its moves make up."""
        if self.variant is not None and self.disks and self.source != self.target:
            return _variant_plan(self.disks, self.source, self.target, self.towers, self.variant)
        disks = self.disks if self.source != self.target else 0
        return stack_plan(disks, self.source, self.target, self.towers)

    def __iter__(self) -> Iterator[Move]:
        plan, task = self._plan()
        return chain.from_iterable(plan.blocks([task]))

    def _blocks(self, start: int, stop: int) -> Iterator[Block]:
        if start == stop:
            return
        plan, task = self._plan()
        blocks = plan.blocks(plan.rest(task, start))
        if stop == plan.size(task):  # spares each block a subtraction of thousands of digits
            yield from blocks
            return
        left = stop - start
        while left > 0:
            block = next(blocks)
            yield block[:left]
            left -= len(block)

    def _at(self, index: int) -> Move:
        plan, whole = self._plan()
        task = next(plan.rest(whole, index))
        return Move(task.smallest, task.source, task.target)

    def _run(self, start: int, stop: int) -> Iterator[Move]:
        return chain.from_iterable(self._blocks(start, stop))

    def _rows(self, start: int, stop: int) -> Rows:
        import numpy

        # Keyed by identity, as hashing would read every move; holding a block keeps its id unique.
        converted: dict[int, tuple[Block, Rows]] = {}
        rows = [numpy.empty((0, 3), numpy.int64)]
        for block in self._blocks(start, stop):
            if id(block) not in converted:
                converted[id(block)] = block, numpy.array(list(map(tuple, block)), numpy.int64)
            rows.append(converted[id(block)][1])
        return numpy.concatenate(rows)

    def _find(self, value: object, window: range) -> int | None:
        if not isinstance(value, Move) or not window:
            return None
        if window.step != 1:
            return super()._find(value, window)
        (plan, whole), index = self._plan(), window.start
        later, tasks = plan.rest(whole, index), list[Task]()
        tried = set()  # a task met again did not hold the move
        while index < window.stop:
            task = tasks.pop() if tasks else next(later)
            size = plan.size(task)
            if size == 1 and task[1:4] == tuple(value):
                return index
            if size > 1 and 0 <= value.disk - task.smallest < task.disks and task not in tried:
                tried.add(task)
                tasks += plan.split(task)[::-1]
            else:
                index += size
        return None

    def __repr__(self) -> str:
        fields = attrs.asdict(self, recurse=False, filter=lambda _, value: value is not None)
        return f"HanoiSolution({', '.join(f'{name}={value!r}' for name, value in fields.items())})"


@lru_cache(maxsize=4)
def _variant_plan(
    disks: int, source: int, target: int, towers: int, variant: Variant
) -> tuple[Plan, Task]:
    """The plan and the task that carry a stack where only some moves are allowed."""
    found = solved(Problem((source,) * disks, (target,) * disks, towers, variant))
    return found.plan, carry(disks, source, target)._replace(towers=towers)
