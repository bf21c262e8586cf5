"""The speed targets. Each function yields rows."""

import gc
import statistics
import time
from random import Random

import numpy

from tests.benchmarks import baselines
from tests.benchmarks.measure import Row, best, in_new_process, loop
from towertour import (
    CLOSED,
    OPEN,
    Board,
    Cell,
    HanoiSolution,
    iter_tours,
    knight_tour,
    solve_hanoi,
    tour_exists,
    validate_hanoi,
    validate_tour,
)
from towertour._knight.solve import tiling


def hanoi():
    moves = list(solve_hanoi(20))
    assert validate_hanoi(moves, 20)
    assert baselines.replay_on_lists(moves, 20)
    ours, recursive, listed, four = best(
        lambda: loop(solve_hanoi(20)),
        lambda: loop(baselines.recursive_hanoi(20)),
        lambda: loop(moves),
        lambda: loop(solve_hanoi(140, towers=4)),
    )
    yield Row("loop over `solve_hanoi(20)`", ours, "the recursive generator", recursive, 1 / 50)
    yield Row("the same", ours, "a loop over a finished list", listed, 2)
    as_many = four * len(moves) / HanoiSolution(140, towers=4).size
    yield Row("140 disks on 4 towers, for as many moves", as_many, "`solve_hanoi(20)`", ours, 2)
    stated, inferred, replay = best(
        lambda: validate_hanoi(moves, 20),
        lambda: validate_hanoi(moves),
        lambda: baselines.replay_on_lists(moves, 20),
    )
    yield Row("`validate_hanoi`, 20 disks", stated, "a replay on lists", replay, 2)
    yield Row("the same, with nothing stated", inferred, "the same replay", replay, 2)


def first_tour():
    call = "knight_tour({}, type='closed', structured=True)"
    timed = f"from towertour import *\nt = now(); {call}; print(now() - t)"
    small, giant = (in_new_process(timed.format(n)) for n in (1000, 10**9))
    (warnsdorff,) = best(lambda: baselines.flat_warnsdorff(1000), runs=3)
    yield Row("first `knight_tour`, 1000x1000", small, "Warnsdorff on flat lists", warnsdorff, 0.01)
    yield Row("the same for 10^9 x 10^9", giant, "the 1000x1000 call", small, 2)
    traced = f"from towertour import *\nfrom tracemalloc import *\nstart(); {call.format(10**9)}\n"
    peak = in_new_process(traced + "print(get_traced_memory()[1])", runs=1)
    yield Row("its peak memory", peak, "the allowance", 1e6, 1, "B")


def random_access():
    def lookups(n):
        tour, random = knight_tour(n, type=CLOSED, structured=True), Random(0)
        steps = [random.randrange(tour.size) for _ in range(5000)]
        cells = [tour[step] for step in steps]
        return lambda: loop(map(tour.__getitem__, steps)), lambda: loop(map(tour.index, cells))

    at, index, small_at, small_index = (t / 5000 for t in best(*lookups(10**9), *lookups(100)))
    yield Row("`tour[k]`, 10^9 x 10^9", at, "the same on 100x100", small_at, 3)
    yield Row("`tour.index(cell)`, 10^9 x 10^9", index, "the same on 100x100", small_index, 3)


def a_million_cells():
    tour = knight_tour(1000, type=CLOSED, structured=True)
    ours, plain, array = best(
        lambda: loop(tour),
        lambda: loop(Cell(x, y) for x in range(1000) for y in range(1000)),
        lambda: numpy.asarray(tour),
    )
    yield Row("loop over the 1000x1000 tour", ours, "`Cell(x, y)` in a generator", plain, 1)
    yield Row("`numpy.asarray` of it", array, "the loop over the tour", ours, 1 / 8)
    pairs, rows = list(map(tuple, tour)), numpy.asarray(tour)
    assert validate_tour(pairs)
    assert validate_tour(rows)
    assert baselines.set_and_zip(pairs, 1000)
    listed, vectorised, check = best(
        lambda: validate_tour(pairs, 1000),
        lambda: validate_tour(rows, 1000),
        lambda: baselines.set_and_zip(pairs, 1000),
    )
    yield Row("`validate_tour`, a list of 10^6 pairs", listed, "a set-and-zip check", check, 1)
    yield Row("the same as an array", vectorised, "the same check", check, 0.1)


def cold(request):
    tiling._root.cache_clear()
    tiling._link.cache_clear()
    began = time.perf_counter()
    knight_tour(*request[:2], type=request[2], structured=request[3], start=request[4])
    return time.perf_counter() - began


def requests():
    random = Random(0)
    for n in range(1, 41):
        for m in range(1, 41):
            cells = list(Board(n, m))
            starts = [None, *random.sample(cells, min(6, len(cells)))]
            for type in (OPEN, CLOSED):
                for start in starts:
                    for structured in (False, True):
                        if tour_exists(n, m, type=type, structured=structured, start=start):
                            yield n, m, type, structured, start


def slowest_request():
    gc.collect()
    timed = sorted(((cold(request), request) for request in requests()), key=lambda pair: pair[0])
    # A pause of the machine can make any one call slow, so the slowest are timed again.
    slowest = max(min(cold(request) for _ in range(3)) for _, request in timed[-100:])
    median = statistics.median(seconds for seconds, _ in timed)
    work = f"the slowest of {len(timed):,} requests up to 40x40"
    yield Row(work, slowest, "the median request", median, 25)


def importing():
    ours, theirs = (
        in_new_process(f"t = now()\nimport {name}\nprint(now() - t)", runs=25)
        for name in ("towertour", "attrs")
    )
    yield Row("`import towertour`", ours, "`import attrs`", theirs, 2)


def every_tour():
    (taken,) = best(lambda: loop(iter_tours(6, type=CLOSED, start=(0, 0))), runs=1)
    yield Row("every closed tour of 6x6 from a corner", taken, "the allowance", 15, 1)


TARGETS = [
    hanoi,
    first_tour,
    random_access,
    a_million_cells,
    slowest_request,
    importing,
    every_tour,
]
