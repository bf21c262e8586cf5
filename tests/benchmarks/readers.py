"""Reading is near a parser for one layout, and linear: ten times the text, 15 times the cost."""

import csv
import io
import json
import re
from contextlib import suppress
from functools import partial
from itertools import islice

from tests.benchmarks import baselines
from tests.benchmarks.measure import Row, best, in_new_process, peak
from towertour import (
    HanoiSolution,
    LimitError,
    format_moves,
    format_tour,
    knight_tour,
    validate_hanoi,
    validate_tour,
)
from towertour._read import running, wording

any_moves = partial(validate_hanoi, disks=20)


def judge(text, validators=(validate_tour, any_moves)):
    for validate in validators:
        with suppress(LimitError):
            validate(text)


def sentences(disks):
    return "\n".join(format_moves(HanoiSolution(disks, 0, 2), "letters"))


def afresh(validate, text, size):
    running._remembered_line.cache_clear()
    wording._form.cache_clear()
    return validate(text, size)


def unstated(text, _):
    return validate_tour(text)


def plain_parsers():
    grid, smaller = str(knight_tour(1000)), str(knight_tour(500))
    literal = f"moves = {[[d + 1, s, t] for d, s, t in HanoiSolution(12, 0, 2)]}"
    thinking = "Let me think about how the smaller disks get out of the way.\n" * 20
    reply = f"{thinking}<answer>\n{sentences(7)}\n</answer>"
    lettered = partial(validate_hanoi, source="A", target="C")
    numbered, cold = partial(validate_hanoi, source=0, target=2), partial(afresh, lettered)
    for work, text, size, validate, plain, most, runs in [
        ("a 1000x1000 grid", grid, 1000, validate_tour, baselines.judge_grid, 2, 3),
        (
            "a 500x500 grid, with no board stated",
            smaller,
            500,
            unstated,
            baselines.judge_grid,
            3,
            5,
        ),
        ("a million sentences", sentences(20), 20, lettered, baselines.judge_sentences, 3, 3),
        ("a literal of 4,095 triples", literal, 12, numbered, baselines.judge_literal, 4, 40),
        ("a tagged reply of 127 moves", reply, 7, lettered, baselines.judge_reply, 10, 100),
        ("that reply with empty caches", reply, 7, cold, baselines.judge_reply, None, 100),
    ]:
        jobs = partial(validate, text, size), partial(plain, text, size)
        assert all(job() for job in jobs)
        ours, theirs = best(*jobs, runs=runs)
        yield Row(f"judge {work}", ours, "a parser for that layout", theirs, most)
    taken = peak(partial(validate_tour, grid, 1000))
    yield Row("the grid's peak memory", taken, "120 bytes a cell", 120e6, 1, "B")


def exact_formats():
    def csv_values(text):
        return [tuple(map(int, row)) for row in islice(csv.reader(io.StringIO(text)), 1, None)]

    tour, moves = knight_tour(300), HanoiSolution(17)
    for work, validate, write, size, key in [
        ("a 300x300 tour", validate_tour, partial(format_tour, tour), 300, "cells"),
        ("17 disks", validate_hanoi, partial(format_moves, moves), 17, "moves"),
    ]:
        for style, parse in (
            ("json", lambda text, key=key: json.loads(text)[key]),
            ("csv", csv_values),
        ):
            text = "\n".join(write(style))
            jobs = partial(validate, text, size), partial(parsed_first, validate, parse, text, size)
            assert all(job() for job in jobs)
            ours, theirs = best(*jobs)
            yield Row(
                f"judge {work} in our {style.upper()}",
                ours,
                f"`{style}` and the validator",
                theirs,
                3,
            )


def parsed_first(validate, parse, text, size):
    return validate(parse(text), size)


def templates():
    for work, validate, template, pattern, size, items in [
        (
            "17 disks",
            validate_hanoi,
            "to {target}, out of {source}",
            r"to (\d), out of (\d)",
            17,
            [{"source": s, "target": t} for _, s, t in HanoiSolution(17)],
        ),
        (
            "a 300x300 tour",
            validate_tour,
            "now at {y},{x}",
            r"now at (\d+),(\d+)",
            300,
            [cell._asdict() for cell in knight_tour(300)],
        ),
    ]:
        text = "\n".join(template.format(**item) for item in items)

        def parse(text, pattern=pattern):
            return [(int(b), int(a)) for a, b in re.findall(pattern, text)]

        jobs = (
            partial(validate, text, size, template=template),
            partial(parsed_first, validate, parse, text, size),
        )
        assert all(job() for job in jobs)
        ours, theirs = best(*jobs)
        yield Row(f"judge {work} by a template", ours, "one pattern and the validator", theirs, 3)
    skipping = partial(any_moves, template="from {source} {} to {target} {} done")
    whole, tenth = best(*(partial(skipping, "from A to B " * n) for n in (10**5, 10**4)), runs=3)
    yield Row("a line of 100,000 near matches of a template", whole, "a tenth of it", tenth, 15)


def giant_csv():
    code = """import resource, subprocess, sys, tempfile
with tempfile.TemporaryDirectory() as folder:
    for command in ("hanoi 24 -o big.csv", "check-hanoi big.csv --disks 24"):
        line = [sys.executable, "-m", "towertour", *command.split()]
        subprocess.run(line, cwd=folder, check=True, capture_output=True)
print(1024 * resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""
    yield Row(
        "`check-hanoi` on the CSV of 24 disks",
        in_new_process(code, 1),
        "the allowance",
        2e9,
        1,
        "B",
    )


def blank_lines():
    code = """import resource, towertour
assert towertour.validate_hanoi("\\n" * (2**28 - 6) + "A -> C", 1)
print(1024 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"""
    yield Row(
        "256 MB of blank lines and a move", in_new_process(code, 1), "the allowance", 2e9, 1, "B"
    )


def long_answers():
    moves = HanoiSolution(20)
    for work, validate, write in [
        ("a 1000x1000 grid", validate_tour, lambda n: str(knight_tour(1000, 100 * n))),
        (
            "a million moves as sentences",
            any_moves,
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
        ("`7 `", "7 "),
        ("`7,`", "7,"),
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


READERS = [
    plain_parsers,
    exact_formats,
    templates,
    giant_csv,
    blank_lines,
    long_answers,
    long_lines,
    refusals,
]
