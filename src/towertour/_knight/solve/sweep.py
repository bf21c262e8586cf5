"""Count a graph's cycles through every cell, or find one, in one sweep over its moves.

Each move in turn is skipped or taken. All that matters of the past is the frontier: whether each of
its cells is bare, full, or the end of a path, and where that path's other end is. A *state* packs
that into an integer. A slot holds its own number if it is bare, all ones if it is full or unused,
and else the slot of the other end. Equal states are added up.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.util import find_spec
from typing import TYPE_CHECKING

from towertour._base.progress import search_watch
from towertour._knight.solve.frontier import (
    NARROW_SLOTS,
    OutOfReachError,
    SweepOrder,
    SweepStep,
    sweep_order,
)
from towertour._knight.solve.graph import Graph

if TYPE_CHECKING:
    from numpy import bool_, int64, intp
    from numpy.typing import NDArray

_ARRAYS_FROM = 3000  # states; fewer are quicker in a dict
_LONG = 1000  # moves, over which arrays repay their tables sooner
_DICT_COST = 10  # of a state, where one in an array costs 1
_OBJECT_COST = 3  # and of one in an array whose counts have outgrown 64 bits
_REMEMBERED = 40_000  # states; up to so many, a step's outcome is kept for when both come again
_LOOKAHEAD = 150  # moves; a sweep that has more left is taken to stay as wide as it is


class Budget:
    """How many states a sweep may handle in all, and how many at once."""

    def __init__(self, work: int, states: int) -> None:
        self.work, self.states = work, states

    def spend(self, states: int, steps_left: int) -> None:
        self.work -= states
        if states > self.states or self.work < states * max(0, steps_left - _LOOKAHEAD) // 2:
            raise OutOfReachError


class Transition(dict[int, tuple[int, ...]]):
    """One step of a sweep. It maps the bits of its two slots to those that each outcome flips."""

    def __init__(self, step: SweepStep, bits: int, slots: int) -> None:
        self.step, self.bits, self.full = step, bits, (1 << bits) - 1
        self.mask = self._put(step.a, self.full) | self._put(step.b, self.full)
        self.entering = sum(self._put(slot, self.full ^ end) for slot, end in step.entering)
        # The one state in which this move closes a cycle through every cell.
        ends = self._put(step.a, self.full ^ step.b) | self._put(step.b, self.full ^ step.a)
        self.closing = (1 << bits * slots) - 1 ^ ends ^ self.entering if step.may_close else -1

    def _put(self, slot: int, value: int) -> int:
        return value << self.bits * slot

    def __missing__(self, part: int) -> tuple[int, ...]:
        a, b, full = self.step.a, self.step.b, self.full
        x, y = part >> self.bits * a & full, part >> self.bits * b & full
        lacking = [0 if end == full else 2 if end == slot else 1 for slot, end in ((a, x), (b, y))]
        spare = min(self.step.left_a - lacking[0], self.step.left_b - lacking[1])
        flips = [0] if spare >= 0 else []
        if min(lacking) > 0 and spare >= -1 and x != b:  # the two far ends now belong to one path
            after = {a: full, b: full} | {x: y, y: x}
            before = {x: a, y: b} | {a: x, b: y}
            flips.append(sum(self._put(slot, before[slot] ^ after[slot]) for slot in after))
        self[part] = tuple(flips)
        return self[part]


def _transitions(order: SweepOrder) -> tuple[int, Iterator[tuple[int, Transition]]]:
    """The first state, and for each step the number of steps left and its transition."""
    bits = max(4, order.slots.bit_length())
    transition = cache(lambda step: Transition(step, bits, order.slots))
    total = len(order.steps)
    left = search_watch.get()(reversed(range(total)), total, "moves")
    return (1 << bits * order.slots) - 1, zip(left, map(transition, order.steps), strict=True)


def count_cycles(graph: Graph, budget: Budget) -> int:
    if not graph.unfixed:
        return 1
    order = sweep_order(graph)
    start, transitions = _transitions(order)
    states, cycles, may_use_arrays = {start: 1}, 0, order.slots <= NARROW_SLOTS
    for left, transition in transitions:
        cycles += states.get(transition.closing, 0)
        after: dict[int, int] = {}
        entering, mask, known, count = transition.entering, transition.mask, after.get, 0
        for state, count in states.items():
            state ^= entering
            for flips in transition[state & mask]:
                flipped = state ^ flips
                after[flipped] = known(flipped, 0) + count
        states = after
        is_large = len(states) > (_ARRAYS_FROM if left < _LONG else _ARRAYS_FROM // 10)
        if may_use_arrays and is_large and (may_use_arrays := has_numpy()):
            return cycles + _count_in_arrays(states, transitions, budget)
        budget.spend(len(states) * (_DICT_COST + count.bit_length() // 1000), left)
    return cycles


def has_numpy() -> bool:
    return find_spec("numpy") is not None


def _count_in_arrays(
    start: dict[int, int], transitions: Iterator[tuple[int, Transition]], budget: Budget
) -> int:
    """The cycles that the rest of a sweep closes, counted with numpy and exact past 64 bits."""
    import numpy

    @cache
    def tables(_: SweepStep) -> tuple[NDArray[bool_], NDArray[int64]]:
        """For the bits of a step's two slots: whether it may be skipped, and what it flips."""
        a, b = 4 * transition.step.a, 4 * transition.step.b
        outcomes = [transition[x << a | y << b] for x in range(16) for y in range(16)]
        return numpy.array([0 in own for own in outcomes]), numpy.array(list(map(sum, outcomes)))

    def moved(step: SweepStep, packed: bytes) -> tuple[bytes, NDArray[intp], NDArray[intp]]:
        """The states after a step, the state that each came from, and where equal ones begin."""
        states = numpy.frombuffer(packed, numpy.int64) ^ transition.entering
        part = (states >> 4 * step.a & 15) << 4 | states >> 4 * step.b & 15
        may_skip, flips = (table.take(part) for table in tables(step))
        skipped, taken = may_skip.nonzero()[0], (flips != 0).nonzero()[0]
        states = numpy.concatenate([states.take(skipped), (states ^ flips).take(taken)])
        ranks = states.argsort(kind="stable")
        states, sources = states.take(ranks), numpy.concatenate([skipped, taken]).take(ranks)
        firsts = numpy.concatenate([[ranks.size > 0], states[1:] != states[:-1]]).nonzero()[0]
        return states.take(firsts).tobytes(), sources, firsts

    remembered = lru_cache(maxsize=256)(moved)  # along an even strip, the same states come round
    packed = numpy.array(list(start), numpy.int64).tobytes()
    counts, cycles = numpy.array(list(start.values()), object), 0
    counts = counts.astype(numpy.int64) if counts.max() < 2**56 else counts
    for left, transition in transitions:
        if transition.closing >= 0:
            cycles += int(counts[numpy.frombuffer(packed, numpy.int64) == transition.closing].sum())
        packed, sources, firsts = (remembered if len(counts) <= _REMEMBERED else moved)(
            transition.step, packed
        )
        if not packed:
            break
        counts = numpy.add.reduceat(counts.take(sources), firsts)
        if counts.dtype != object and counts.max() >= 2**56:  # fewer than 128 are ever added up
            counts = counts.astype(object)
        cost = _OBJECT_COST + counts[0].bit_length() // 1000 if counts.dtype == object else 1
        budget.spend(len(counts) * cost, left)
    return cycles


def swept_cycle(graph: Graph, budget: Budget) -> list[list[int]] | None:
    """The two moves of each cell in one cycle, or None if there is none."""
    moves = [list(fixed) for fixed in graph.fixed]
    if not graph.unfixed:
        return moves
    order = sweep_order(graph)
    start, transitions = _transitions(order)
    states = {start: 0}
    history: list[array[int]] = []  # of each state: twice its parent's place, plus one if it took
    for left, transition in transitions:
        if transition.closing in states:
            history.append(array("i", [2 * list(states).index(transition.closing) + 1]))
            break
        entering, mask = transition.entering, transition.mask
        states = {
            state ^ entering ^ flips: 2 * at + (flips != 0)
            for at, state in enumerate(states)
            for flips in transition[(state ^ entering) & mask]
        }
        history.append(array("i", states.values()))
        budget.spend(len(states), left)
    else:
        return None
    at = 0
    for (a, b), parents in reversed(list(zip(order.moves, history, strict=False))):
        at, is_taken = divmod(parents[at], 2)
        if is_taken:
            moves[a].append(b)
            moves[b].append(a)
    return moves
