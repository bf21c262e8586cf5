"""Frame and Stewart's plan for carrying a stack, which on three towers is the classic one.

To carry a stack: park its top disks on a spare tower, carry the rest without that tower, and put
the top disks back on. Everything here walks that tree with an explicit stack.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from math import comb
from typing import NamedTuple

from towertour._hanoi.model import Move, shared_move

Block = tuple[Move, ...]

CLASSIC_BLOCK_DISKS = 11
_BLOCK_DISKS = 48  # bounds the recursion that builds a block
_BLOCKS_KEPT = 20_000
_LOW = 8  # disks in a stack whose moves all small puzzles have in common


def _capacity(level: int, towers: int) -> int:
    """The most disks that can be carried with none moving more than 2**level times."""
    return comb(level + towers - 2, level) if level >= 0 else 0


def _level(disks: int, towers: int) -> int:
    """The least level whose `_capacity` on so many towers is enough for the disks."""
    above = 1
    while _capacity(above, towers) < disks:
        above *= 2
    return bisect_left(range(above), disks, key=lambda level: _capacity(level, towers))


def fewest_moves(disks: int, towers: int) -> int:
    """The moves that carry a stack: least for four towers (Bousch, 2014), presumed so beyond."""
    return (1 << disks) - 1 if towers == 3 or disks <= 1 else _stewart(disks, towers)


@lru_cache(maxsize=4096)
def _stewart(disks: int, towers: int) -> int:
    # Every disk moves once; those past each level's capacity double their moves.
    levels = range(_level(disks, towers))
    return disks + sum((disks - _capacity(level, towers)) << level for level in levels)


@lru_cache(maxsize=4096)
def _parked(disks: int, towers: int) -> int:
    """The number of top disks to park, so that a stack is carried in the fewest moves."""
    below = _level(disks, towers) - 1
    return min(_capacity(below, towers), disks - _capacity(below, towers - 1))


class Task(NamedTuple):
    """Carry `disks` disks, from `smallest` up, with the use of a number of towers.

    They are the source, the target, the spare, and the plan's first `towers - 3` spares.
    """

    disks: int
    smallest: int
    source: int
    target: int
    spare: int
    towers: int


@lru_cache(maxsize=1024)
def carry(disks: int, source: int, target: int, smallest: int = 0) -> Task:
    """The task of carrying some disks from a source to a target, on three towers."""
    return Task(disks, smallest, source, target, 3 - source - target, 3)


@lru_cache(maxsize=1024)
def _round_trip(disk: int, a: int, b: int, c: int) -> tuple[Block, Block, Block]:
    """The three moves that take a disk from a to b, to c and back to a, each as a block."""
    return (Move(disk, a, b),), (Move(disk, b, c),), (Move(disk, c, a),)


def classic_block(disks: int, smallest: int, source: int, target: int, spare: int) -> Block:
    """All moves of a small stack on three towers, built up from those of the smaller stacks.

    A stack's three journeys round the towers are made of the journeys of the stack that has one
    disk fewer, which go round the other way.
    """
    onward, back = (target, spare) if disks % 2 else (spare, target)
    first: Block = ()
    second = third = first
    for disk in range(smallest, smallest + disks):
        one, two, three = _round_trip(disk, source, onward, back)
        first, second, third = first + one + second, third + two + first, second + three + third
        onward, back = back, onward
    return first


@lru_cache(maxsize=1024)
def _low_block(task: Task) -> Block:
    return classic_block(*task[:5])


def _classic_rest(task: Task, index: int) -> Iterator[Task]:
    """Yield the tasks that remain after some of a classic task's moves, the smallest first.

    Count moves from 1. The trailing zeros of a move's number say which disk moves, and then all the
    smaller disks follow it. A stack of top disks always goes round the towers in one direction.
    """
    disks, smallest, source, target, spare, _ = task

    def round_of(top: int, earlier: int) -> list[int]:
        """The source, target and spare of some top disks, after so many earlier journeys."""
        cycle = (source, spare, target) if (disks - top) % 2 else (source, target, spare)
        turn = earlier % 3
        return [*cycle[turn:], *cycle[:turn]]

    number = index + 1
    while number.bit_length() <= disks:
        disk = (number & -number).bit_length() - 1
        yield Task._make([1, smallest + disk, *round_of(disk + 1, number >> disk + 1), 3])
        if disk:
            yield Task._make([disk, smallest, *round_of(disk, number >> disk), 3])
        number += 1 << disk


def _classic_calls(task: Task, made: int) -> Iterator[tuple[int, int, bool]]:
    """For each disk from the largest: its current call's source and target, and if it has crossed.

    The binary digits of the number of moves made say which disks have.
    """
    disks, _, source, target, spare, _ = task
    for digit in format(made, f"0{disks}b"):
        yield source, target, digit == "1"
        if digit == "1":
            source, spare = spare, source
        else:
            target, spare = spare, target


Split = tuple[Sequence[Task], int]  # a task's parts, and the index of the one that holds a move


class Plan:
    """The moves for the tasks of one puzzle. A variant's plan splits tasks in its own way."""

    block_moves = 2**CLASSIC_BLOCK_DISKS

    def __init__(self, source: int = 0, target: int = 1) -> None:
        self._ends = sorted((source, target))
        self._blocks: dict[Task, Block] = {}

    def spare(self, number: int) -> int:
        """The spare tower of this number, counting from 0 and skipping the source and target."""
        for end in self._ends:
            number += number >= end
        return number

    def size(self, task: Task) -> int:
        """The number of moves in a task."""
        return fewest_moves(task.disks, task.towers)

    def split(self, task: Task) -> Sequence[Task]:
        """The smaller tasks that make up a task of two moves or more."""
        disks, smallest, source, target, spare, towers = task
        top = disks - 1 if towers == 3 else _parked(disks, towers)
        next_spare = self.spare(towers - 4) if towers > 3 else spare
        return (
            Task(top, smallest, source, spare, target, towers),
            Task(disks - top, smallest + top, source, target, next_spare, towers - 1),
            Task(top, smallest, spare, target, source, towers),
        )

    def is_classic(self, task: Task) -> bool:
        """Whether a task is the classic puzzle, whose moves can be worked out from their index."""
        return task.towers == 3

    def blocks(self, tasks: Iterable[Task]) -> Iterator[Block]:
        """Yield the tasks' moves in shared tuples, so that no Python code runs for each move."""
        stack, is_classic_plan = [iter(tasks)], type(self) is Plan
        while stack:
            for task in stack[-1]:
                if task.disks < _LOW and is_classic_plan and task.towers == 3:
                    yield _low_block(task)
                elif block := self._blocks.get(task):
                    yield block
                elif task.disks > _BLOCK_DISKS or self.size(task) > self.block_moves:
                    # Splitting would hold two tasks for each disk before the first move.
                    is_tall = task.disks > _BLOCK_DISKS and self.is_classic(task)
                    stack.append(_classic_rest(task, 0) if is_tall else iter(self.split(task)))
                    break
                elif task.disks:
                    if len(self._blocks) > _BLOCKS_KEPT:
                        self._blocks.clear()
                    yield self._block(task)
            else:
                stack.pop()

    def _block(self, task: Task) -> Block:
        block = self._blocks.get(task)
        if block is None:
            if self.size(task) == 1:
                block = (shared_move(task.smallest, task.source, task.target),)
            elif self.is_classic(task):
                block = classic_block(*task[:5])
            else:
                parts = list(map(self._block, self.split(task)))
                block = sum(parts, ()) if len(parts) < 8 else tuple(chain(*parts))
            self._blocks[task] = block
        return block

    def _descend(self, task: Task, index: int) -> tuple[list[Split], Task, int]:
        """Split a task until one of its moves is alone, or in a classic task.

        It returns the splits, that last task, and the move's index in it.
        """
        splits = []
        while not self.is_classic(task) and self.size(task) > 1:
            parts, which = self.split(task), 0
            while index >= (size := self.size(parts[which])):
                index -= size
                which += 1
            splits.append((parts, which))
            task = parts[which]
        return splits, task, index

    def rest(self, task: Task, index: int) -> Iterator[Task]:
        """Yield the tasks that remain after some of a task's moves. The first is a single move."""
        splits, task, index = self._descend(task, index)
        yield from _classic_rest(task, index) if self.is_classic(task) else [task]
        for parts, which in reversed(splits):
            yield from parts[which + 1 :]

    def calls(self, task: Task, index: int) -> Iterator[tuple[int, int, int]]:
        """Yield the disks, source and target of each call that is open at one move of a task."""
        splits, last, index = self._descend(task, index)
        for parts, which in splits:
            yield task.disks, task.source, task.target
            if parts[which].smallest == task.smallest + task.disks - 1:
                return  # a call moves its largest disk itself
            task = parts[which]
        moving = (~index & (index + 1)).bit_length() - 1  # the trailing ones count the disk
        sizes = range(last.disks, moving, -1)
        for disks, (source, target, _) in zip(sizes, _classic_calls(last, index), strict=False):
            yield disks, source, target

    def places_after(self, tasks: Iterable[Task], start: Sequence[int], made: int) -> list[int]:
        """The tower of every disk, after some of the moves of some tasks."""
        places = list(start)

        def put(task: Task, tower: int) -> None:
            places[task.smallest : task.smallest + task.disks] = [tower] * task.disks

        for task in tasks:
            if made < self.size(task):
                splits, last, made = self._descend(task, made)
                for parts, which in splits:
                    # The disks that a part does not carry rest where the other parts have them.
                    for later in reversed(parts[which + 1 :]):
                        if later.smallest != parts[which].smallest:
                            put(later, later.source)
                    for earlier in parts[:which]:
                        if earlier.smallest != parts[which].smallest:
                            put(earlier, earlier.target)
                inner = [
                    b if has_crossed else a for a, b, has_crossed in _classic_calls(last, made)
                ]
                places[last.smallest : last.smallest + last.disks] = reversed(inner)
                break
            made -= self.size(task)
            put(task, task.target)
        return places


def stack_plan(disks: int, source: int, target: int, towers: int) -> tuple[Plan, Task]:
    """The plan and the task that carry a full stack, where every move is allowed."""
    plan, used = Plan(source, target), max(3, min(towers, disks + 1))  # more would stay empty
    return plan, Task(disks, 0, source, target, plan.spare(used - 3), used)
