"""Count a graph's cycles through every cell, or find one, in one sweep over its moves.

Each move in turn is skipped or taken. All that matters of the past is the frontier: whether each of
its cells is bare, full, or the end of a path, and where that path's other end is. A *state* packs
that into an integer. A slot holds its own number if it is bare, all ones if it is full or unused,
and else the slot of the other end. Equal states are added up.
"""

from array import array
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from importlib.util import find_spec
from typing import Any

from towertour._knight.solve.frontier import NARROW_SLOTS, OutOfReachError, Plan, Stop, plan_of
from towertour._knight.solve.graph import Graph

Watch = Callable[[Iterable[Any], int], Iterable[Any]]  # passes on so many items

_ARRAYS_FROM = 3000  # states; fewer are quicker in a dict
_LONG = 1000  # moves, over which arrays repay their tables sooner
_DICT_COST = 10  # of a state, where one in an array costs 1
_OBJECT_COST = 3  # and of one in an array whose counts have outgrown 64 bits
_REMEMBERED = 40_000  # states; up to so many, a stop's outcome is kept for when both come again
_LOOKAHEAD = 150  # moves; a sweep that has more left is taken to stay as wide as it is


class Budget:
    """Work, counted in states, and the most states at once. `watch` may show the progress."""

    def __init__(self, work: int, states: int, watch: Watch = lambda stops, _: stops) -> None:
        self.work, self.states, self.watch = work, states, watch

    def spend(self, states: int, stops_left: int) -> None:
        self.work -= states
        if states > self.states or self.work < states * max(0, stops_left - _LOOKAHEAD) // 2:
            raise OutOfReachError


class Rule(dict[int, tuple[int, ...]]):
    """What one stop does. For the two slots' part of a state, what each outcome flips in it."""

    def __init__(self, stop: Stop, bits: int, slots: int) -> None:
        self.stop, self.bits, self.full = stop, bits, (1 << bits) - 1
        self.mask = self._put(stop.a, self.full) | self._put(stop.b, self.full)
        self.entering = sum(self._put(slot, self.full ^ end) for slot, end in stop.entering)
        # The one state in which this move closes a cycle through every cell.
        ends = self._put(stop.a, self.full ^ stop.b) | self._put(stop.b, self.full ^ stop.a)
        self.closing = (1 << bits * slots) - 1 ^ ends ^ self.entering if stop.may_close else -1

    def _put(self, slot: int, value: int) -> int:
        return value << self.bits * slot

    def __missing__(self, part: int) -> tuple[int, ...]:
        a, b, full = self.stop.a, self.stop.b, self.full
        x, y = part >> self.bits * a & full, part >> self.bits * b & full
        lacking = [0 if end == full else 2 if end == slot else 1 for slot, end in ((a, x), (b, y))]
        spare = min(self.stop.left_a - lacking[0], self.stop.left_b - lacking[1])
        flips = [0] if spare >= 0 else []
        if min(lacking) > 0 and spare >= -1 and x != b:  # the two far ends now belong to one path
            after = {a: full, b: full} | {x: y, y: x}
            before = {x: a, y: b} | {a: x, b: y}
            flips.append(sum(self._put(slot, before[slot] ^ after[slot]) for slot in after))
        self[part] = tuple(flips)
        return self[part]


def _rules(plan: Plan, budget: Budget) -> tuple[int, Iterator[tuple[int, Rule]]]:
    """The first state, and each stop's rule after the number of stops that follow it."""
    bits = max(4, plan.slots.bit_length())
    rule = cache(lambda stop: Rule(stop, bits, plan.slots))
    stops, left = budget.watch(plan.stops, len(plan.stops)), reversed(range(len(plan.stops)))
    return (1 << bits * plan.slots) - 1, zip(left, map(rule, stops), strict=True)


def count_cycles(graph: Graph, budget: Budget) -> int:
    if not graph.unfixed:
        return 1
    plan = plan_of(graph)
    start, rules = _rules(plan, budget)
    states, cycles, may_use_arrays = {start: 1}, 0, plan.slots <= NARROW_SLOTS
    for left, rule in rules:
        cycles += states.get(rule.closing, 0)
        after: dict[int, int] = {}
        entering, mask, known, count = rule.entering, rule.mask, after.get, 0
        for state, count in states.items():
            state ^= entering
            for flips in rule[state & mask]:
                flipped = state ^ flips
                after[flipped] = known(flipped, 0) + count
        states = after
        is_large = len(states) > (_ARRAYS_FROM if left < _LONG else _ARRAYS_FROM // 10)
        if may_use_arrays and is_large and (may_use_arrays := has_numpy()):
            return cycles + _count_in_arrays(states, rules, budget)
        budget.spend(len(states) * (_DICT_COST + count.bit_length() // 1000), left)
    return cycles


def has_numpy() -> bool:
    return find_spec("numpy") is not None


def _count_in_arrays(
    start: dict[int, int], rules: Iterator[tuple[int, Rule]], budget: Budget
) -> int:
    """The same with numpy. Counts that would outgrow 64 bits become Python's integers."""
    import numpy

    @cache
    def tables(_: Stop) -> Any:
        a, b = 4 * rule.stop.a, 4 * rule.stop.b
        outcomes = [rule[x << a | y << b] for x in range(16) for y in range(16)]
        return numpy.array([0 in own for own in outcomes]), numpy.array(list(map(sum, outcomes)))

    def moved(stop: Stop, packed: bytes) -> Any:
        """The states after a stop, and for adding up: their sources, and where each one's begin."""
        states = numpy.frombuffer(packed, numpy.int64) ^ rule.entering
        part = (states >> 4 * stop.a & 15) << 4 | states >> 4 * stop.b & 15
        may_skip, flips = (table.take(part) for table in tables(stop))
        skipped, taken = may_skip.nonzero()[0], (flips != 0).nonzero()[0]
        states = numpy.concatenate([states.take(skipped), (states ^ flips).take(taken)])
        order = states.argsort(kind="stable")
        states, sources = states.take(order), numpy.concatenate([skipped, taken]).take(order)
        firsts = numpy.concatenate([[order.size > 0], states[1:] != states[:-1]]).nonzero()[0]
        return states.take(firsts).tobytes(), sources, firsts

    remembered = lru_cache(maxsize=256)(moved)  # along an even strip, the same states come round
    packed = numpy.array(list(start), numpy.int64).tobytes()
    counts, cycles = numpy.array(list(start.values()), object), 0
    counts = counts.astype(numpy.int64) if counts.max() < 2**56 else counts
    for left, rule in rules:
        if rule.closing >= 0:
            cycles += int(counts[numpy.frombuffer(packed, numpy.int64) == rule.closing].sum())
        packed, sources, firsts = (remembered if len(counts) <= _REMEMBERED else moved)(
            rule.stop, packed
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
    plan = plan_of(graph)
    start, rules = _rules(plan, budget)
    states = {start: 0}
    history: list[array[int]] = []  # of each state: twice its parent's place, plus one if it took
    for left, rule in rules:
        if rule.closing in states:
            history.append(array("i", [2 * list(states).index(rule.closing) + 1]))
            break
        entering, mask = rule.entering, rule.mask
        states = {
            state ^ entering ^ flips: 2 * at + (flips != 0)
            for at, state in enumerate(states)
            for flips in rule[(state ^ entering) & mask]
        }
        history.append(array("i", states.values()))
        budget.spend(len(states), left)
    else:
        return None
    at = 0
    for (a, b), parents in reversed(list(zip(plan.moves, history, strict=False))):
        at, is_taken = divmod(parents[at], 2)
        if is_taken:
            moves[a].append(b)
            moves[b].append(a)
    return moves
