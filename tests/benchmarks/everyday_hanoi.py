"""Hanoi at the sizes that people use, against the plainest Python. Each function yields rows."""

from itertools import permutations

from tests.benchmarks.baselines import recursive_hanoi
from tests.benchmarks.measure import Row, per_case
from towertour import solve_hanoi


def small_solutions():
    for disks, most in ((3, 2), (6, 1)):
        ours, theirs = per_case(
            lambda disks, source, target, _: list(solve_hanoi(disks, source, target)),
            lambda *puzzle: list(recursive_hanoi(*puzzle)),
            [(disks, *towers) for towers in permutations(range(3))] * 100,
        )
        yield Row(f"`list(solve_hanoi({disks}))`", ours, "the recursive generator", theirs, most)


EVERYDAY_HANOI = [small_solutions]
