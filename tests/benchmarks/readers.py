"""Reading is linear: ten times the text may take 15 times the time and the memory."""

import tracemalloc
from contextlib import suppress
from functools import partial

from tests.benchmarks.measure import Row, best
from towertour import (
    HanoiSolution,
    LimitError,
    format_moves,
    knight_tour,
    validate_hanoi,
    validate_tour,
)


def judge(text, validators=(validate_tour, validate_hanoi)):
    for validate in validators:
        with suppress(LimitError):
            validate(text)


def peak(job):
    tracemalloc.start()
    job()
    size = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return size


def long_answers():
    moves = HanoiSolution(20)
    for work, validate, write in [
        ("a 1000x1000 grid", validate_tour, lambda n: str(knight_tour(1000, 100 * n))),
        (
            "a million moves as sentences",
            validate_hanoi,
            lambda n: "\n".join(format_moves(moves[: n * 10**5], "letters")),
        ),
    ]:
        jobs = [partial(judge, write(n), [validate]) for n in (10, 1)]
        whole, tenth = best(*jobs, runs=3)
        yield Row(f"judge {work}", whole, "a tenth of it", tenth, 15)
        yield Row("its peak memory", peak(jobs[0]), "a tenth of it", peak(jobs[1]), 15, "B")


def long_lines():
    for name, piece in [
        ("`[]`", "[]"),
        ("`]`", "]"),
        ("`[`", "["),
        ("digits", "7"),
        ("`7 `", "7 "),
        ("spaces", " "),
    ]:
        jobs = [partial(judge, f"a{piece * n}b") for n in (10**6, 10**5)]
        whole, tenth = best(*jobs, runs=3)
        yield Row(f"a line of a million {name}, to both readers", whole, "a tenth of it", tenth, 15)


def refusals():
    for name, tail in [("a long number", "7" * 2000), ("deep brackets", "[" * 200)]:
        text = "(1, 2), " * (2**25 - 300) + tail
        (taken,) = best(partial(judge, text, [validate_tour]), runs=2)
        yield Row(f"refuse 256 MB that ends in {name}", taken, "the allowance", 1, 1)


READERS = [long_answers, long_lines, refusals]
