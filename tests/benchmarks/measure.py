"""Timing, and the rows of the tables."""

import gc
import os
import subprocess
import sys
import time
import tracemalloc
from typing import NamedTuple

WITH_BYTECODE = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}


class Row(NamedTuple):
    work: str
    ours: float
    baseline: str
    theirs: float
    most: float | None = None  # the target for ours / theirs
    unit: str = "s"

    @property
    def missed(self):
        return self.most is not None and self.ours > self.most * self.theirs

    def __str__(self):
        target = "" if self.most is None else _times(self.most, self.unit, "{:g}")
        cells = [
            self.work,
            _amount(self.ours, self.unit),
            self.baseline,
            _amount(self.theirs, self.unit),
            _times(self.ours / self.theirs, self.unit, "{:,.1f}"),
            target and f"{target}: {'MISSED' if self.missed else 'met'}",
        ]
        return f"| {' | '.join(cells)} |"


HEADER = "| Work | Ours | Baseline | Its | Ratio | Target |\n| --- | --: | --- | --: | --- | --- |"


def _times(ratio, unit, spec):
    less, more = ("faster", "as long") if unit == "s" else ("less", "as much")
    return f"{spec.format(1 / ratio)}x {less}" if ratio < 1 else f"{spec.format(ratio)}x {more}"


def _amount(value, unit):
    scales = {
        "s": [(1, "s"), (1e-3, "ms"), (1e-6, "µs")],
        "B": [(1e9, "GB"), (1e6, "MB"), (1e3, "kB")],
    }[unit]
    scale, name = next((pair for pair in scales if value >= pair[0]), scales[-1])
    return f"{value / scale:.3g} {name}"


def best(*jobs, runs=7):
    """The least time of each job. They take turns, so that a busy moment hurts all alike."""
    times = [[] for _ in jobs]
    for _ in range(runs):
        for job, taken in zip(jobs, times, strict=True):
            gc.collect()
            began = time.perf_counter()
            job()
            taken.append(time.perf_counter() - began)
    return [min(taken) for taken in times]


def per_case(ours, theirs, cases):
    """The mean time of a call of each of two functions, which take every case in turn."""

    def calls(function):
        def job():
            for case in cases:
                function(*case)

        return job

    return [taken / len(cases) for taken in best(calls(ours), calls(theirs), runs=15)]


def in_new_process(code, runs=9):
    """The least number that some code prints, in a process of its own with bytecode cached."""
    command = [sys.executable, "-c", f"from time import perf_counter as now\n{code}"]
    return min(float(subprocess.check_output(command, env=WITH_BYTECODE)) for _ in range(runs))


def loop(items):
    for _ in items:
        pass


def peak(job):
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
