"""Put a graph's spare moves in an order that keeps a sweep's frontier small.

The frontier is the cells that have moves on both sides of the sweep. Each holds a numbered slot.
"""

from collections.abc import Iterator, Mapping, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from towertour._knight.solve.graph import Graph

GraphMove = tuple[int, int]

NARROW_SLOTS = 15  # that fit in 64 bits
_MOST_ORDERING = 4_000_000  # moves times their reach, which is what ordering them costs
_FEW_MOVES = 300  # for which several orders are tried


class OutOfReachError(Exception):
    """The sweep would take more than its budget."""


class SweepStep(NamedTuple):
    """One move of a sweep, between the cells in two slots."""

    a: int
    b: int
    left_a: int  # the moves that each cell still has after this one, up to 2
    left_b: int
    entering: tuple[tuple[int, int], ...]  # slots, each with the other end of its fixed path
    may_close: bool  # every cell has entered


class SweepOrder(NamedTuple):
    moves: Sequence[GraphMove]
    steps: Sequence[SweepStep]
    slots: int
    estimate: float  # of the work, only to compare orders


def reach(graph: Graph) -> int:
    """How far apart two neighbours' numbers can be: about twice the board's short side."""
    near = enumerate(graph.spare[: graph.real])
    return max((b - a for a, others in near for b in others if b < graph.real), default=1)


def is_narrow(graph: Graph) -> bool:
    """Whether a sweep has a chance: the board is at most six across, or little of it is left."""
    if sum(map(len, graph.spare)) <= 2 * _FEW_MOVES:
        return True
    near = enumerate(graph.spare[: graph.real])
    return not any(a + NARROW_SLOTS <= b < graph.real for a, others in near for b in others)


def sweep_order(graph: Graph) -> SweepOrder:
    """The cheapest of a few orders in which a sweep can take a graph's spare moves."""
    moves = sorted((a, b) for a, near in enumerate(graph.spare) for b in near if a < b)
    ends, span = graph.path_ends(), reach(graph)
    if len(moves) * span > _MOST_ORDERING:
        raise OutOfReachError
    orders = [_with_slots(graph, ends, _greedy(graph, ends, moves, span // 2 + 1, 2))]
    if len(moves) <= _FEW_MOVES and (orders[0].slots > NARROW_SLOTS or graph.size > 64):
        for window in (0, span // 2 + 1, span, graph.size):
            tries = (_greedy(graph, ends, moves, window, weight) for weight in (1, 2, 4))
            orders += (_with_slots(graph, ends, ordered) for ordered in tries)
    return min(orders, key=lambda each: each.estimate * (1 if each.slots <= NARROW_SLOTS else 10))


def _cell_states(done: int, left: int, lacking: int, weight: int) -> int:
    """About how many states a cell can be in, if being a path's end counts as `weight`."""
    if not left or not (done or lacking == 1):
        return 1
    taken = range(max(0, lacking - left), min(lacking, done) + 1)
    return sum(weight if lacking - count == 1 else 1 for count in taken)


def _greedy(
    graph: Graph, ends: Mapping[int, int], moves: Sequence[GraphMove], window: int, weight: int
) -> Iterator[GraphMove]:
    """Yield the moves in turn, each the one near the front that adds the fewest states."""
    left = list(map(len, graph.spare))
    done = [0] * graph.size

    def growth(cell: int) -> float:
        lacking = 1 if cell in ends else 2
        after = _cell_states(done[cell] + 1, left[cell] - 1, lacking, weight)
        return after / (_cell_states(done[cell], left[cell], lacking, weight) if done[cell] else 1)

    growths = [growth(cell) if cell < graph.real else 1 for cell in range(graph.size)]
    near: list[GraphMove] = []
    coming = 0
    while near or coming < len(moves):
        first = (near[0] if near else moves[coming])[0]
        while coming < len(moves) and moves[coming][0] <= first + window:
            near.append(moves[coming])
            coming += 1
        costs = [growths[a] * growths[b] for a, b in near]
        yield (move := near.pop(costs.index(min(costs))))
        for cell in move:
            done[cell], left[cell] = done[cell] + 1, left[cell] - 1
            growths[cell] = growth(cell) if cell < graph.real else 1


def _with_slots(graph: Graph, ends: Mapping[int, int], ordered: Iterator[GraphMove]) -> SweepOrder:
    moves, left = list(ordered), list(map(len, graph.spare))
    waiting = sum(map(bool, left))
    slot_of: dict[int, int] = {}
    ways: dict[int, int] = {}
    free: list[int] = []
    steps, estimate, states, slots = [], 0.0, 1.0, 0
    for a, b in moves:
        entering = [c for cell in (a, b) for c in (cell, ends.get(cell, cell)) if c not in slot_of]
        for cell in (entering := list(dict.fromkeys(entering))):
            slot_of[cell] = heappop(free) if free else slots
            slots, waiting = max(slots, slot_of[cell] + 1), waiting - 1
        pairs = tuple((slot_of[cell], slot_of[ends.get(cell, cell)]) for cell in entering)
        for cell in (a, b):
            left[cell] -= 1
            own = _cell_states(
                len(graph.spare[cell]) - left[cell], left[cell], 1 if cell in ends else 2, 2
            )
            states, ways[cell] = min(states * own / ways.get(cell, 1), 1e100), own
            if not left[cell]:
                heappush(free, slot_of[cell])
        estimate += states
        steps.append(
            SweepStep(slot_of[a], slot_of[b], min(left[a], 2), min(left[b], 2), pairs, not waiting)
        )
    return SweepOrder(moves, steps, slots, estimate)
