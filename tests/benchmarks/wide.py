"""Every other public function and command, small and large, beside the plainest Python."""

import json
import re
import subprocess
import sys
from functools import partial, reduce
from itertools import pairwise, product

from tests.benchmarks import baselines
from tests.benchmarks.measure import WITH_BYTECODE, Row, best, loop
from towertour import (
    Board,
    HanoiSolution,
    Tour,
    Towers,
    format_moves,
    format_tour,
    hanoi_distance,
    knight_tour,
    read_moves,
    read_tour,
    replay,
    solve_between,
    solve_hanoi,
    validate_hanoi,
    validate_tour,
)
from towertour.puzzles import HanoiPuzzle, TourPuzzle


def compared(work, ours, baseline, theirs):
    """A row for two jobs, each repeated until it takes long enough to time."""
    calls = max(1, min(2000, int(0.01 / max(best(ours, theirs, runs=2)))))
    jobs = (lambda job=job: loop(job() for _ in range(calls)) for job in (ours, theirs))
    ours, theirs = (seconds / calls for seconds in best(*jobs, runs=5))
    return Row(work, ours, baseline, theirs)


def snapshots(moves, disks):
    towers = [list(range(disks - 1, -1, -1)), [], []]
    for move in moves:
        source, target = towers[move.source], towers[move.target]
        assert source[-1] == move.disk and not (target and target[-1] < move.disk)
        target.append(source.pop())
        yield tuple(map(tuple, towers))


def shown(moves, disks):
    for move, towers in zip(moves, snapshots(moves, disks), strict=True):
        yield f"Towers after moving {move.disk} from tower {move.source} to tower {move.target}"
        for at, tower in enumerate(towers):
            yield f"Tower {at}: {' '.join(map(str, tower))}"


def gather(places, target, disk=None):
    """The moves that stack a position's disks, by the textbook's recursion."""
    disk = len(places) - 1 if disk is None else disk
    if disk >= 0 and places[disk] != target:
        spare = 3 - places[disk] - target
        yield from gather(places, spare, disk - 1)
        yield disk, places[disk], target
        yield from baselines.recursive_hanoi(disk, spare, target, places[disk])
    elif disk >= 0:
        yield from gather(places, target, disk - 1)


def hanoi_jobs(disks):
    moves, start = list(solve_hanoi(disks)), Towers.stacked(disks)
    pairs = [(move.source, move.target) for move in moves]
    text = "\n".join(format_moves(moves, "letters"))
    places = [disk * disk % 3 for disk in range(disks)]
    scattered = Towers([[d for d in range(disks)[::-1] if places[d] == at] for at in range(3)])
    goal, game = Towers.stacked(disks, 2), HanoiPuzzle(start, Towers.stacked(disks, 1)).game()
    on_lists, snapped = "a replay on lists", lambda: loop(snapshots(moves, disks))
    yield "`replay`", lambda: loop(replay(moves, start)), f"{on_lists}, with copies", snapped
    yield "`replay` of pairs", lambda: loop(replay(pairs, start)), "the same", snapped
    yield "`game.play`", lambda: reduce(type(game).play, moves, game), "the same", snapped
    plain = partial(baselines.replay_on_lists, moves, disks)
    yield "`validate_hanoi` of pairs", lambda: validate_hanoi(pairs, disks), on_lists, plain
    plain = partial(
        baselines.judge_sentences, text.replace("B", "x").replace("C", "B").replace("x", "C"), disks
    )
    yield "`game.answer`", lambda: game.answer(text), "a parser and a replay", plain
    plain = partial(re.findall, r"(\d+) from (\w) to (\w)", text)
    yield "`read_moves`", lambda: read_moves(text), "one pattern", plain
    yield (
        "the `towers` style",
        lambda: loop(format_moves(moves, "towers", start=start)),
        "f-strings",
        lambda: loop(shown(moves, disks)),
    )
    yield (
        "the `csv` style of moves",
        lambda: loop(format_moves(moves, "csv")),
        "f-strings",
        lambda: loop(f"{it.disk},{it.source},{it.target}" for it in moves),
    )
    recursion, gathered = "the textbook's recursion", lambda: loop(gather(places, 2))
    yield "`solve_between`", lambda: loop(solve_between(scattered, goal)), recursion, gathered
    yield "`hanoi_distance`", lambda: hanoi_distance(scattered, goal), recursion, gathered
    yield (
        "`HanoiSolution[k]`",
        lambda: HanoiSolution(disks)[len(moves) // 3],
        "the recursive generator",
        lambda: list(baselines.recursive_hanoi(disks))[len(moves) // 3],
    )


def neighbours(n):
    for x, y in product(range(n), repeat=2):
        jumps = ((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2))
        yield [(x + i, y + j) for i, j in jumps if 0 <= x + i < n and 0 <= y + j < n]


def grid_of(cells, n):
    rows = [[0] * n for _ in range(n)]
    for step, (x, y) in enumerate(cells):
        rows[y][x] = step
    return rows


def visited_in_turn(cells):
    seen = {cells[0]}
    for (a, b), (c, d) in pairwise(cells):
        assert abs((a - c) * (b - d)) == 2 and (c, d) not in seen
        seen.add((c, d))


def tour_jobs(n):
    tour, board = knight_tour(n), Board(n)
    cells, text = list(map(tuple, tour)), str(tour)
    names = list(format_tour(tour, "algebraic"))
    puzzle = TourPuzzle(board, start=cells[0])
    game, reply = puzzle.game(), " ".join(names)
    check = "a set-and-zip check", partial(baselines.set_and_zip, cells, n)
    yield "`Tour.from_cells`", lambda: Tour.from_cells(cells), *check
    yield "`validate_tour` of a `Tour`", lambda: validate_tour(tour), *check
    yield "`validate_tour` without a board", lambda: validate_tour(cells), *check
    yield "`validate_tour` of squares", lambda: validate_tour(names, n), *check
    yield "`puzzle.grade` of a tour", lambda: puzzle.grade(reply), *check
    walk = "a walk with a set", partial(visited_in_turn, cells)
    yield "`game.play` of a tour", lambda: reduce(type(game).play, cells[1:], game), *walk
    yield "`game.answer` of a tour", lambda: game.answer(reply), *walk
    yield "`Tour.moves()`", lambda: loop(tour.moves()), "`pairwise`", lambda: loop(pairwise(tour))
    yield "`Tour.grid()`", tour.grid, "filling lists", partial(grid_of, cells, n)
    yield (
        "`str(tour)`",
        lambda: str(tour),
        "f-strings",
        lambda: "\n".join(" ".join(f"{it:2}" for it in row) for row in grid_of(cells, n)),
    )
    yield (
        "the `json` style of a tour",
        lambda: loop(format_tour(tour, "json")),
        "`json.dumps`",
        lambda: json.dumps(cells),
    )
    yield (
        "`read_tour`",
        lambda: read_tour(text),
        "split, `int` and a check",
        partial(baselines.judge_grid, text, n),
    )
    yield (
        "`Board.neighbours`",
        lambda: loop(map(board.neighbours, board)),
        "a comprehension",
        lambda: loop(neighbours(n)),
    )


def functions():
    for jobs, name, sizes in ((hanoi_jobs, "{} disks", (4, 13)), (tour_jobs, "{0}x{0}", (7, 70))):
        for size in sizes:
            for work, *job in jobs(size):
                yield compared(f"{work}, {name.format(size)}", *job)


def commands():
    def run(*arguments):
        command = [sys.executable, *arguments]
        return partial(
            subprocess.run, command, input=b"A C", capture_output=True, env=WITH_BYTECODE
        )

    for line in (
        "hanoi 4",
        "tour 7",
        "count 5",
        "check-hanoi - --disks 1",
        "generate tour 6",
        "play hanoi 1",
    ):
        ours, theirs = best(
            run("-m", "towertour", *line.split()), run("-c", "import argparse, attrs")
        )
        yield Row(f"`towertour {line}`", ours, "importing argparse and attrs", theirs)


WIDE = [functions, commands]
