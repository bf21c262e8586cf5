"""Tours at the sizes that people use, against plain Python. Each function yields rows."""

from itertools import count

from tests.benchmarks.baselines import flat_warnsdorff
from tests.benchmarks.measure import Row, best, loop
from towertour import Board, knight_tour, warnsdorff


def per_call(*jobs, calls):
    """The least time for one call of each job."""
    batches = (lambda job=job: loop(job() for _ in range(calls)) for job in jobs)
    return [seconds / calls for seconds in best(*batches, runs=15)]


def seeded_tour():
    seeds = count(1)
    ours, theirs = per_call(
        lambda: knight_tour(8, seed=next(seeds)), lambda: flat_warnsdorff(8), calls=100
    )
    yield Row("`knight_tour(8)`, a new seed each call", ours, "Warnsdorff on flat lists", theirs, 3)


def warnsdorffs_rule():
    for n, calls in ((8, 100), (100, 1)):
        ours, theirs = per_call(
            lambda n=n: list(warnsdorff(Board(n), (0, 0))),
            lambda n=n: flat_warnsdorff(n),
            calls=calls,
        )
        yield Row(f"`warnsdorff` on {n}x{n}", ours, "Warnsdorff on flat lists", theirs, 1.5)


EVERYDAY_TOURS = [seeded_tour, warnsdorffs_rule]
