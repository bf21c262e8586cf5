"""The speed targets. Each function yields rows."""

import gc
import statistics
import time
from contextlib import suppress
from functools import cache, partial
from itertools import islice
from random import Random

import numpy

from tests.benchmarks import baselines
from tests.benchmarks.measure import Row, best, in_new_process, loop
from tests.knight.requests import holed_board
from tests.shared import DATA, json_lines
from towertour import (
    CLOSED,
    OPEN,
    Board,
    Cell,
    HanoiSolution,
    LimitError,
    NoTourError,
    Towers,
    count_tours,
    iter_tours,
    knight_tour,
    solve_between,
    solve_hanoi,
    tour_exists,
    validate_hanoi,
    validate_tour,
)
from towertour._knight.solve import tiling
from towertour.puzzles import TourPuzzle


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
    stated, replay = best(
        lambda: validate_hanoi(moves, 20), lambda: baselines.replay_on_lists(moves, 20)
    )
    yield Row("`validate_hanoi`, 20 disks", stated, "a replay on lists", replay, 2)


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


@cache
def timed_requests():
    gc.collect()
    return sorted(((cold(request), request) for request in requests()), key=lambda pair: pair[0])


def median_request():
    return statistics.median(seconds for seconds, _ in timed_requests())


def slowest_request():
    timed = timed_requests()
    # A pause of the machine can make any one call slow, so the slowest are timed again.
    slowest = max(min(cold(request) for _ in range(3)) for _, request in timed[-100:])
    work = f"the slowest of {len(timed):,} requests up to 40x40"
    yield Row(work, slowest, "the median request", median_request(), 25)


def half_played():
    """The median over 50 games, each the first half of another random tour."""
    hints, grades = [], []
    for seed in range(50):
        cells = list(knight_tour(8, pattern="random", seed=seed))
        puzzle, walk, random = TourPuzzle(Board(8, 8), start=cells[0]), cells[:32], Random(seed)
        while onward := [cell for cell in puzzle.board.neighbours(walk[-1]) if cell not in walk]:
            walk.append(random.choice(onward))
        reply = "<answer>{}</answer>".format(" ".join(f"{'abcdefgh'[x]}{8 - y}" for x, y in walk))
        assert 0 < puzzle.grade(reply).score < 0.4
        jobs = partial(knight_tour, 8, beginning=cells[:32]), partial(puzzle.grade, reply)
        for times, seconds in zip((hints, grades), best(*jobs, runs=3), strict=True):
            times.append(seconds)
    hint, grade, plain = statistics.median(hints), statistics.median(grades), median_request()
    yield Row("a hint on a half-played 8x8 board", hint, "the median request", plain, 1)
    yield Row("grade an 8x8 tour that went wrong halfway", grade, "the median request", plain, 10)


def holes():
    def mean_time(n):
        boards = [holed_board(Random(seed), n, n, 0.02, margin=3) for seed in range(3)]
        return statistics.mean(best(*(partial(knight_tour, board) for board in boards), runs=1))

    yield Row("500x500 with 2% holes", mean_time(500), "158x158 with 2% holes", mean_time(158), 20)


def counting():
    for width, length, type in ((3, 1000, CLOSED), (3, 1000, None), (5, 200, CLOSED)):
        jobs = (partial(count_tours, width, n, type=type) for n in (length, length // 10))
        whole, tenth = best(*jobs, runs=3)
        yield Row(
            f"count {type or 'all'} tours of {width}x{length}",
            whole,
            "a tenth of the length",
            tenth,
            15,
        )
    code = """import resource, towertour
assert towertour.count_tours(6) == 6_637_920
print(1024 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"""
    yield Row("count all tours of 6x6", in_new_process(code, 1), "the allowance", 2e9, 1, "B")
    (taken,) = best(partial(refused, count_tours, Board(8, 8, holes=["d4", "e4"])), runs=1)
    yield Row("refuse to count 8x8 with two holes", taken, "the allowance", 60, 1)


def refused(function, *arguments, **options):
    with suppress(LimitError, NoTourError):
        function(*arguments, **options)


def narrow_boards():
    requests = json_lines("narrow.jsonl") if DATA.is_dir() else []
    boards = [Board.from_rows(request.pop("rows")) for request in requests]
    for request in requests:
        del request["exists"]
    if jobs := [
        partial(refused, knight_tour, b, **r) for b, r in zip(boards, requests, strict=True)
    ]:
        yield Row(
            "the slowest narrow board",
            max(best(*jobs, runs=3)),
            "the median request",
            median_request(),
            1000,
        )


def symmetric():
    jobs = (partial(knight_tour, 50, pattern="symmetric", seed=seed) for seed in range(20))
    yield Row(
        "a symmetric 50x50 tour, the slowest of 20",
        max(best(*jobs, runs=1)),
        "the median request",
        median_request(),
        500,
    )


def numbered():
    for level, most in (("medium", 200), ("hard", 3000)):
        jobs = (partial(TourPuzzle.numbered, 8, level=level, seed=seed) for seed in range(20))
        taken = statistics.mean(best(*jobs, runs=1))
        work = f"set a {level} 8x8 puzzle, the mean of 20"
        yield Row(work, taken, "the median request", median_request(), most)


def variants():
    def stream(disks, variant):
        return lambda: loop(islice(solve_hanoi(disks, 0, 2, variant=variant), 10**6))

    classic, *others = best(stream(20, None), stream(15, "cyclic"), stream(13, "adjacent"))
    for name, ours in zip(("cyclic", "adjacent"), others, strict=True):
        yield Row(f"a million {name} moves", ours, "as many classic ones", classic, 2)


def importing():
    codes = [f"t = now()\nimport {name}\nprint(now() - t)" for name in ("towertour", "attrs")]
    turns = [[in_new_process(code, runs=1) for code in codes] for _ in range(25)]
    ours, theirs = map(min, zip(*turns, strict=True))
    yield Row("`import towertour`", ours, "`import attrs`", theirs, 2)


def every_tour():
    (taken,) = best(lambda: loop(iter_tours(6, type=CLOSED, start=(0, 0))), runs=1)
    yield Row("every closed tour of 6x6 from a corner", taken, "the allowance", 15, 1)


def small_jobs():
    """A job that is small in a giant puzzle, beside one of its own size."""
    first, few = best(lambda: next(solve_hanoi(10**6)), lambda: loop(solve_hanoi(20)))
    yield Row("the first move of a million disks", first, "all moves of 20 disks", few, 1)
    far, near = best(*(partial(across, towers) for towers in (2000, 200)))
    yield Row("two disks over 2,000 adjacent towers", far, "over 200", near, 15)


def across(towers):
    ends = (Towers.stacked(2, on, towers=towers) for on in (0, towers - 1))
    loop(solve_between(*ends, variant="adjacent"))


TARGETS = [
    hanoi,
    first_tour,
    random_access,
    a_million_cells,
    slowest_request,
    half_played,
    holes,
    counting,
    narrow_boards,
    symmetric,
    numbered,
    variants,
    importing,
    every_tour,
    small_jobs,
]
