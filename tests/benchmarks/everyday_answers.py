"""Validators at the sizes that people use. Every call gets another answer."""

import json
import random
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from functools import cache, partial
from io import StringIO
from itertools import islice, permutations
from pathlib import Path

import numpy

from tests.benchmarks import baselines
from tests.benchmarks.measure import Row, best, peak, per_case
from towertour import HanoiSolution, iter_tours, knight_tour, validate_hanoi, validate_tour
from towertour._cli.main import main


@cache
def tours(n, count=300):
    found = (knight_tour(n, pattern="random", seed=seed) for seed in range(count))
    return [list(map(tuple, tour)) for tour in found]


def rows_of(cells, n=8):
    steps = {cell: step for step, cell in enumerate(cells, 1)}
    return [[steps[x, y] for x in range(n)] for y in range(n)]


def text_of(cells):
    return "\n".join(" ".join(f"{step:2}" for step in row) for row in rows_of(cells))


def small_tours():
    check, plain = "a set-and-zip check", baselines.set_and_zip
    for work, n, carrier, baseline, theirs, most in [
        ("64 cells in a list", 8, list, check, plain, 1.5),
        ("the same on 5x5", 5, list, check, plain, 3),
        ("8x8 as an array", 8, numpy.array, "`tolist` and that check", baselines.judge_array, 3),
        ("8x8 as rows", 8, rows_of, "making cells, and that check", baselines.judge_rows, 3),
        ("an 8x8 grid as text", 8, text_of, "split, `int` and that check", baselines.judge_grid, 4),
    ]:
        cases = [(carrier(cells), n) for cells in tours(n)]
        assert all(validate_tour(*case) and theirs(*case) for case in cases)
        ours, its = per_case(validate_tour, theirs, cases)
        yield Row(f"`validate_tour`, {work}", ours, baseline, its, most)


def wrong_tours():
    chance, cases = random.Random(0), []
    for right in tours(8):
        wrong, at = list(right), chance.randrange(1, 62)
        wrong[at : at + 2] = wrong[at + 1], wrong[at]
        cases.append((wrong, right))
    ours, theirs = per_case(
        lambda wrong, _: validate_tour(wrong, 8).violations[0],
        lambda _, right: baselines.set_and_zip(right, 8),
        cases,
    )
    yield Row("a wrong 8x8 tour", ours, "that check of a right one", theirs, 6)


def small_move_lists():
    for disks, most in ((5, 4), (8, 2)):
        ends = list(permutations(range(3), 2)) * 50
        cases = [(list(HanoiSolution(disks, *pair)), disks, *pair) for pair in ends]
        ours, theirs = per_case(
            lambda moves, disks, a, b: validate_hanoi(moves, disks, source=a, target=b),
            baselines.replay_on_lists,
            cases,
        )
        work = f"`validate_hanoi`, {2**disks - 1} moves"
        yield Row(work, ours, "a replay on lists", theirs, most)


def records():
    moves = islice(HanoiSolution(16), 50_000)
    lines = [json.dumps({"disk": d, "from": s, "to": t}) for d, s, t in moves]
    judge = partial(validate_hanoi, disks=16, source=0, target=1)
    for work, text, parse in [
        ("JSON Lines", "\n".join(lines), lambda text: map(json.loads, text.splitlines())),
        (
            "records among words",
            "\n".join(f"Then I played {line} and went on." for line in lines),
            lambda text: (json.loads(it[14:-13]) for it in text.splitlines()),
        ),
    ]:
        jobs = partial(judge, text), lambda text=text, parse=parse: judge(list(parse(text)))
        assert [job().move_count for job in jobs] == [50_000] * 2
        ours, theirs = best(*jobs, runs=3)
        yield Row(f"{work}, 50,000 moves", ours, "`json` and the validator", theirs, 3)
        yield Row("its peak memory", peak(jobs[0]), "the same", peak(jobs[1]), 3, "B")


def check_each(path):
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        assert main(["check-tour", str(path), "--board", "8", "--each"]) == 0


def many_tours():
    found = [list(map(tuple, tour)) for tour in islice(iter_tours(8), 10_000)]
    with tempfile.TemporaryDirectory() as folder:
        path, tenfold = Path(folder, "tours.txt"), Path(folder, "more.txt")
        for layout, write, joint, plain in [
            ("grids", text_of, "\n\n", baselines.judge_grid),
            ("lists of pairs", json.dumps, "\n", baselines.judge_pairs),
            ("squares", baselines.squares_of, "\n", baselines.judge_squares),
        ]:
            path.write_text(text := joint.join(map(write, found)))

            def by_hand(joint=joint, plain=plain):
                assert all(plain(part, 8) for part in path.read_text().split(joint))

            ours, theirs = best(partial(check_each, path), by_hand, runs=3)
            yield Row(f"`--each`, 10,000 8x8 {layout}", ours, "a parser and a check", theirs, 4)
        tenfold.write_text(joint.join([text] * 10))
        jobs = partial(check_each, tenfold), partial(check_each, path)
        whole, tenth = best(*jobs, runs=2)
        yield Row("the same for 100,000", whole, "10,000", tenth, 15)
        yield Row("its peak memory", peak(jobs[0]), "10,000", peak(jobs[1]), 15, "B")


EVERYDAY_ANSWERS = [small_tours, wrong_tours, small_move_lists, records, many_tours]
