"""Shortest ways between far positions, by a guided search from both ends. It needs numpy.

A position is a number with a digit for each disk, and a set of them is a sorted array. Tables
hold the moves that the large disks alone need to reach each end, and those that the small ones
need. By their sum, a position's *lean* is how much farther it seems from the other end than from a
search's own. Its *key* is twice its depth plus its lean, and each end takes positions in the order
of their keys (BAE*: Sadhukhan, 2013).

A move adds 0 to 4 to the key, and on a way of L moves a position's two keys add up to 2L. So the
ends have met on every such way once their bounds on the key add up to 2L - 1.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import combinations, count

import numpy
from numpy.typing import NDArray

Positions = NDArray[numpy.int64]
Numbers = NDArray[numpy.int16]  # one for each position

_NONE: Positions = numpy.empty(0, numpy.int64)
_BATCH = 2**17  # moves that are looked at together, so that they stay in the processor's cache


def far_way(first: int, last: int, disks: int, towers: int, ticks: Iterator[int]) -> list[int]:
    """The positions on a shortest way between two. Each level takes one of the `ticks`."""
    lean, moves = _lean(first, last, disks, towers, ticks), _Moves(disks, towers)
    ahead, back = _End(first, moves, lean), _End(last, moves, lambda positions: -lean(positions))
    back.advance(ticks)  # the ends meet where a position waits at one and is held by the other
    length = 0
    while True:
        while ahead.bound + back.bound < 2 * length - 1:
            min(ahead, back, key=lambda end: sum(map(len, end.waiting.values()))).advance(ticks)
        for depth, waiting in ahead.waiting.items():
            for block in back.levels[length - depth][-2:]:
                if (met := _among(block, waiting)).size:
                    onward = back.way_from(met[0], length - depth)
                    return ahead.way_from(met[0], depth)[::-1] + onward[1:]
        length += 1


class _Moves:
    """What the one move between each two towers adds to a position, or 0 if both are empty."""

    def __init__(self, disks: int, towers: int) -> None:
        pairs = list(combinations(range(towers), 2))
        of_one = numpy.array(
            [
                [b - a if t == a else a - b if t == b else 0 for a, b in pairs]
                for t in range(towers)
            ],
            numpy.int64,
        )
        self.table = of_one  # for as many of the smallest disks as fit in a batch
        while (disks := disks - 1) and self.table.size * towers <= _BATCH:
            of_next = of_one[:, None] * len(self.table)
            self.table = numpy.where(self.table, self.table, of_next).reshape(-1, len(pairs))
        self.lets_larger_move = ~self.table.all(axis=1)
        self.of_larger = _Moves(disks, towers) if disks else None

    def steps(self, positions: Positions) -> Positions:
        larger = positions // len(self.table)
        smaller = positions - larger * len(self.table)  # numpy's % is far slower
        steps = self.table.take(smaller, axis=0)
        if self.of_larger and (rows := self.lets_larger_move.take(smaller).nonzero()[0]).size:
            own, theirs = steps.take(rows, axis=0), self.of_larger.steps(larger.take(rows))
            steps[rows] = numpy.where(own, own, theirs * len(self.table))
        return steps

    def neighbours(self, positions: Positions, least: int = 0) -> Iterator[Positions]:
        """Yield batches of the positions one move away, by the moves that add at least so much."""
        size = _BATCH // self.table.shape[1]
        for batch in (positions[at : at + size] for at in range(0, len(positions), size)):
            steps = self.steps(batch)
            reached = (steps + batch[:, None]).ravel()
            yield reached.compress(abs(steps.ravel()) >= least) if least else reached


class _End:
    """The search from one end. It holds every position whose key is within its bound."""

    def __init__(self, origin: int, moves: _Moves, lean: Callable[[Positions], Numbers]) -> None:
        self.moves, self.lean = moves, lean
        self.levels: dict[int, list[Positions]] = defaultdict(list)  # a block for each advance
        self.waiting = {0: numpy.array([origin], numpy.int64)}  # reached, but past the bound
        self.bound = int(lean(self.waiting[0])[0]) - 1

    def advance(self, ticks: Iterator[int]) -> None:
        """Raise the bound by 4, and take the positions that are then within it."""
        self.bound += 4
        due, self.waiting, block = self.waiting, {}, _NONE
        for depth in count(min(due, default=0)):
            if not (due or block.size):
                return
            next(ticks)
            found = [*map(_distinct, self.moves.neighbours(block)), due.pop(depth, _NONE)]
            # A shorter way to one of these lowers its key by 4 at most.
            new = _without(found, [*self.levels[depth - 1][-2:], *self.levels[depth - 2][-2:]])
            is_within = self.lean(new) <= self.bound - 2 * depth
            if (block := new.compress(is_within)).size:
                self.levels[depth].append(block)
            if block.size < new.size:
                self.waiting[depth] = new.compress(~is_within)

    def way_from(self, position: int, depth: int) -> list[int]:
        """The positions from one that was reached at a depth, back to this end."""
        way = [int(position)]
        for level in reversed(range(depth)):
            (around,) = self.moves.neighbours(numpy.array(way[-1:], numpy.int64))
            nearer = (each for block in self.levels[level][::-1] for each in _among(around, block))
            way.append(int(next(nearer)))
        return way


def _lean(
    first: int, last: int, disks: int, towers: int, ticks: Iterator[int]
) -> Callable[[Positions], Numbers]:
    """A function for how much farther positions seem from the last than from the first.

    The small disks' tables also hold a few of the largest, for which they have to make way.
    """
    large = round(0.68 * disks)  # the tables then take about as long as the search
    small, largest = disks - large, large // 3
    ends = numpy.array([first, last], numpy.int64)

    def parts(positions: Positions) -> tuple[Positions, Positions]:
        of_large, of_largest = positions // towers**small, positions // towers ** (disks - largest)
        return of_large, positions + (of_largest - of_large) * towers**small

    def table(ends: Positions, disks: int, counted: int) -> Numbers:
        to_first, to_last = (_distances(end, disks, counted, towers, ticks) for end in ends)
        return to_last - to_first

    tables = list(map(table, parts(ends), (large, small + largest), (large, small)))
    return lambda positions: numpy.add(*map(numpy.take, tables, parts(positions)))


def _distances(origin: int, disks: int, counted: int, towers: int, ticks: Iterator[int]) -> Numbers:
    """For every position, the fewest moves of the `counted` smallest disks that lead there."""
    moves, table = _Moves(disks, towers), numpy.full(towers**disks, -1, numpy.int16)

    def reach(level: Positions, depth: int, least: int = 0) -> Positions:
        new = [_NONE]
        for batch in moves.neighbours(level, least):
            new.append(_distinct(batch.compress(table.take(batch) < 0)))
            table[new[-1]] = depth
        return numpy.concatenate(new)

    level, depth, table[origin] = numpy.array([origin], numpy.int64), 0, 0
    while level.size:
        next(ticks)
        parts = [level]
        while counted < disks and parts[-1].size:  # the other disks move for nothing
            parts.append(reach(parts[-1], depth, towers**counted))
        depth += 1
        level = reach(numpy.concatenate(parts), depth)
    return table


def _among(positions: Positions, block: Positions) -> Positions:
    """Those of some positions that a sorted array holds."""
    return positions.compress(block.take(block.searchsorted(positions), mode="clip") == positions)


def _distinct(positions: Positions) -> Positions:
    """Some positions in order, each once. It is several times quicker than `numpy.unique`."""
    positions.sort()
    return positions.compress(_is_first(positions))


def _without(found: list[Positions], seen: list[Positions]) -> Positions:
    """The distinct positions of some sorted arrays that are in none of some others."""
    marked = numpy.concatenate([*seen, *found])
    marked <<= 1
    marked[sum(map(len, seen)) :] += 1  # so a position that was seen comes before its copies
    marked.sort(kind="stable")  # this kind merges sorted runs
    positions = marked >> 1
    return positions.compress(_is_first(positions) & (marked & 1).astype(bool))


def _is_first(ordered: Positions) -> NDArray[numpy.bool_]:
    """For each item of a sorted array, whether it differs from the one before."""
    is_first = numpy.ones(len(ordered), bool)
    numpy.not_equal(ordered[1:], ordered[:-1], out=is_first[1:])
    return is_first
