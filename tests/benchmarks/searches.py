"""The searches for shortest ways on four towers. Each function yields rows."""

import sys
from itertools import islice
from random import Random
from statistics import median
from unittest.mock import patch

from tests import naive
from tests.benchmarks.measure import Row, best, in_new_process
from towertour import HanoiSolution, LimitError, hanoi_distance, solve_between

PAIRS = 20


def random_pairs(disks):
    """Their largest disks are on different towers, or else the puzzle would be a smaller one."""
    random = Random(disks)
    for _ in range(PAIRS):
        largest = random.sample(range(4), 2)
        yield [naive.position([*random.choices(range(4), k=disks - 1), on], 4) for on in largest]


def near_pairs(disks, moves):
    """Pairs so many moves apart, on the way between two random positions of the 12 smallest."""
    random, found = Random(disks), 0
    while found < PAIRS:
        start = random.choices(range(4), k=disks)
        ends = start, random.choices(range(4), k=12) + start[12:]
        start, goal = (naive.position(places, 4) for places in ends)
        if len(way := list(islice(solve_between(start, goal), moves))) == moves:
            found += 1
            yield start, naive.played(way, start)


def times(pairs, runs=1):
    return [best(lambda pair=pair: hanoi_distance(*pair), runs=runs)[0] for pair in pairs]


def far_searches():
    with patch.dict(sys.modules, numpy=None):
        plain = times(random_pairs(11))
    hanoi_distance(*next(random_pairs(11)))  # imports numpy
    eleven, fourteen = times(random_pairs(11)), times(random_pairs(14))
    work, without = f"{PAIRS} random pairs of 11 disks on 4 towers", "11 disks without numpy"
    yield Row(f"`hanoi_distance`, {work}", sum(eleven), "without numpy", sum(plain), 1 / 8)
    yield Row("the median for 14 disks", median(fourteen), without, median(plain), 3)


def far_memory():
    code = f"""if True:
        import tracemalloc, numpy, towertour
        tracemalloc.start()
        for pair in {list(random_pairs(15))}:
            towertour.hanoi_distance(*pair)
        print(tracemalloc.get_traced_memory()[1])
    """
    work = f"peak memory, {PAIRS} random pairs of 15 disks"
    yield Row(work, in_new_process(code, runs=1), "the stated bound", 2e9, 1, "B")


def near_searches():
    many, few = (sum(times(near_pairs(disks, 20), runs=3)) for disks in (64, 20))
    yield Row(f"{PAIRS} pairs of 64 disks, 20 moves apart", many, "20 disks", few, 5)

    def across_the_middle(disks):
        solution = HanoiSolution(disks, towers=4)
        return [solution.towers_after(solution.size // 2 + made) for made in (-10, 10)]

    many, few = times(map(across_the_middle, (64, 20)), runs=7)
    yield Row("a pair whose largest disk has to move", many, "20 disks", few, 5)


def refusal():
    def refused():
        try:
            hanoi_distance(*next(random_pairs(30)))
        except LimitError:
            return
        raise AssertionError("30 scattered disks were not refused")

    yield Row("refusing 30 scattered disks", *best(refused, runs=3), "about two seconds", 2)


SEARCHES = [far_searches, far_memory, near_searches, refusal]
