"""The exact search for a cycle through every cell. It merges a cover's cycles, or branches."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from towertour._base.chance import Chance, below
from towertour._base.errors import LimitError
from towertour._base.limits import MAX_SEARCH_STEPS
from towertour._knight.solve.cover import Cover
from towertour._knight.solve.frontier import OutOfReachError, is_narrow
from towertour._knight.solve.graph import Graph, cut_cells, strong_components
from towertour._knight.solve.sweep import Budget, swept_cycle

Moves = Sequence[Sequence[int]]  # the two of each cell

_SHAKES = 30  # before the first branch
_SHAKES_A_BRANCH = 2
_FIRST_TURN, _STEPS_A_CELL = 20_000, 10  # an easy request is over by then
_STATES_A_STEP = 20  # that the sweep gets for its turn
_PATIENCE = 40  # dead ends in a row, after which listing asks the exact search


def find_cycle(
    graph: Graph, random: Chance, first: Iterable[tuple[int, int]] = (), most: int | None = None
) -> Moves | None:
    """A cycle, or None if there is none. The cover begins with the `first` moves that fit.

    The search and the sweep stall on different boards, so on a narrow one they take turns.
    """
    most, first = MAX_SEARCH_STEPS if most is None else most, list(first)
    turn = _FIRST_TURN + _STEPS_A_CELL * graph.size
    while 4 * turn < most and is_narrow(graph):
        with suppress(LimitError):
            return _search(graph, random, first, turn)
        with suppress(OutOfReachError):
            return swept_cycle(graph, Budget(_STATES_A_STEP * turn, turn))
        turn *= 8
    return _search(graph, random, first, most)


def _search(
    graph: Graph, random: Chance, first: Iterable[tuple[int, int]], most: int
) -> Moves | None:
    cover, untouched = Cover(graph, first), graph.mark()
    branches: list[tuple[int, int, int]] = []  # moves that were fixed, and are yet to be dropped
    shakes, is_open = _SHAKES, True
    try:
        while True:
            cycles = _fewest_cycles(cover, random, shakes, most) if is_open else None
            if cycles and len(cycles) == 1:
                return cover.moves
            if cycles:
                a, b = _way_out(cover, cycles, random)
                branches.append((graph.mark(), a, b))
                is_open = graph.force([(a, b)])
            elif branches:
                mark, a, b = branches.pop()
                graph.undo(mark)
                graph.drop(a, b)
                is_open = graph.propagate()
            else:
                return None
            if is_open:
                cover.follow_graph()
            shakes = _SHAKES_A_BRANCH
    finally:
        graph.undo(untouched)
        graph.steps += cover.steps + 4 * graph.size  # for the first cover


def _fewest_cycles(cover: Cover, random: Chance, shakes: int, most: int) -> list[list[int]] | None:
    """The cover's cycles after some tries at merging them, or None if there is no tour."""
    if not cover.complete():
        return None
    cycles = cover.merged()
    # A proof costs as much as many shakes, but spares them all where there is no tour.
    for shake in range(shakes + 1):
        if len(cycles) == 1:
            break
        if cover.steps > most:
            raise LimitError(
                f"the search used up its {most:,} steps, with neither a tour nor "
                "the proof that there is none"
            )
        if shake == min(shakes, cover.graph.size.bit_length() // 3):
            if not _prove(cover):
                return None
        else:
            cover.shake(cycles, random)
        cycles = cover.merged()
    return cycles


def prune(graph: Graph) -> bool:
    """Settle the moves that the covers decide, and say whether a cycle is still possible."""
    cover = Cover(graph)
    return cover.complete() and _prove(cover)


def _prove(cover: Cover) -> bool:
    """Settle the moves that are in no cover or in all, and say whether a cycle is possible."""
    graph = cover.graph
    while True:
        taken, spare, mark = cover.moves, graph.spare, graph.mark()
        arrows = [[b for b in near if b in taken[a]] for a, near in enumerate(spare)]
        for a in graph.dark:
            arrows[a] = [b for b in spare[a] if b not in taken[a]]
        part = strong_components(arrows)
        settled = [(a, b) for a in graph.dark for b in spare[a] if part[a] != part[b]]
        for a, b in settled:
            if b not in taken[a]:
                graph.drop(a, b)
        if not graph.force((a, b) for a, b in settled if b in taken[a]):
            return False
        cover.steps += graph.size
        if graph.mark() - mark == len(settled):  # nothing more followed
            moves = [[*fixed, *near] for fixed, near in zip(graph.fixed, spare, strict=True)]
            return not any(True for _ in cut_cells(moves)) and _is_one_board(graph, moves)
        cover.follow_graph()
        if not cover.complete():
            return False


def _is_one_board(graph: Graph, moves: Moves) -> bool:
    """Whether the real cells hang together without the pair of imaginary ones."""
    if graph.size - graph.real < 2:
        return True
    real = [[b for b in near if b < graph.real] for near in moves[: graph.real]]
    return None not in cut_cells(real)


def _way_out(cover: Cover, cycles: Sequence[Sequence[int]], random: Chance) -> tuple[int, int]:
    """A move that leaves the cycle with the fewest such moves. A tour has to take one of them."""
    real = cover.graph.real
    # Nearly every cell has a move to an imaginary one, so only the others show a narrow passage.
    ways = min(
        ([way for way in out if max(way) < real] or out for out in map(cover.ways_out, cycles)),
        key=len,
    )
    return ways[below(len(ways), random)]


def every_cycle(graph: Graph, random: Chance, most: int | None = None) -> Iterator[Moves]:
    """Yield each cycle once, by fixing or dropping one move after another.

    Propagation alone is quick where cycles are dense. Where they are not, the exact search tells
    whether a branch holds any, and shows the way to one. Past `most` steps, it gives up.
    """
    fixed, spare = graph.fixed, graph.spare
    branches: list[tuple[int, int, int]] = []
    dead_ends, is_open, a = _PATIENCE, True, 0
    while True:
        guide, left = None, None if most is None else most - graph.steps
        if left is not None and left < 0:
            raise LimitError(f"listing used up its {most:,} steps")
        if is_open and dead_ends >= _PATIENCE:
            is_open = (guide := find_cycle(graph, random, most=left)) is not None
        while is_open and graph.unfixed:
            while len(fixed[a]) == 2:
                a += 1
            b = next(b for b in guide[a] if b not in fixed[a]) if guide else next(iter(spare[a]))
            branches.append((graph.mark(), a, b))
            graph.steps += _STEPS_A_CELL
            is_open = graph.fix(a, b) and graph.propagate()
        dead_ends = 0 if is_open else dead_ends + 1
        if is_open:
            yield fixed
        if not branches:
            return
        mark, a, b = branches.pop()
        graph.undo(mark)
        graph.drop(a, b)
        graph.steps += _STEPS_A_CELL
        is_open = graph.propagate()
