"""What a competent programmer would write in ten lines."""

import json
import re
from itertools import pairwise


def recursive_hanoi(disks, source=0, target=1, spare=2):
    if disks:
        yield from recursive_hanoi(disks - 1, source, spare, target)
        yield disks - 1, source, target
        yield from recursive_hanoi(disks - 1, spare, target, source)


def replay_on_lists(moves, disks, first=0, last=1):
    towers = [[], [], []]
    towers[first] += range(disks - 1, -1, -1)
    for move in moves:
        source, target = towers[move.source], towers[move.target]
        if not source or source[-1] != move.disk or (target and target[-1] < move.disk):
            return False
        target.append(source.pop())
    return len(towers[last]) == disks


def flat_warnsdorff(n):
    """On a board padded by two cells, with the degrees kept up to date."""
    stride = n + 4
    jumps = [
        dy * stride + dx for dx in (-2, -1, 1, 2) for dy in (-2, -1, 1, 2) if abs(dx * dy) == 2
    ]
    free = [False] * stride**2
    for y in range(2, n + 2):
        free[y * stride + 2 : y * stride + n + 2] = [True] * n
    degree = [
        sum(free[at + jump] for jump in jumps) if is_free else 0 for at, is_free in enumerate(free)
    ]
    path, cell = [], 2 * stride + 2
    while cell is not None:
        path.append(cell)
        free[cell] = False
        following, fewest = None, 9
        for jump in jumps:
            if free[other := cell + jump]:
                degree[other] -= 1
                if degree[other] < fewest:
                    following, fewest = other, degree[other]
        cell = following
    return path


def set_and_zip(cells, n):
    return (
        len(cells) == len(set(cells)) == n * n
        and all(0 <= x < n and 0 <= y < n for x, y in cells)
        and all(abs((a - c) * (b - d)) == 2 for (a, b), (c, d) in pairwise(cells))
    )


# ---- A parser for one layout, with a naive check.


def judge_grid(text, n):
    return judge_rows([list(map(int, line.split())) for line in text.splitlines()], n)


def judge_rows(rows, n):
    cells = [None] * (n * n)
    for y, row in enumerate(rows):
        for x, step in enumerate(row):
            cells[step - 1] = x, y
    return None not in cells and set_and_zip(cells, n)


def judge_array(array, n):
    return set_and_zip(list(map(tuple, array.tolist())), n)


def judge_pairs(text, n):
    return set_and_zip(list(map(tuple, json.loads(text))), n)


def squares_of(cells):
    return " ".join(f"{'abcdefgh'[x]}{8 - y}" for x, y in cells)


def judge_squares(text, n):
    return set_and_zip([(ord(it[0]) - 97, n - int(it[1:])) for it in text.split()], n)


def replay_triples(moves, disks, target):
    towers = [list(range(disks, 0, -1)), [], []]
    for disk, source, goal in moves:
        here, there = towers[source], towers[goal]
        if not here or here[-1] != disk or (there and there[-1] < disk):
            return False
        there.append(here.pop())
    return len(towers[target]) == disks


def judge_sentences(text, disks):
    found = re.findall(r"Move disk (\d+) from ([ABC]) to ([ABC])", text)
    return replay_triples([(int(d), ord(s) - 65, ord(t) - 65) for d, s, t in found], disks, 2)


def judge_literal(text, disks):
    return replay_triples(json.loads(text[text.index("[") :]), disks, 2)


def judge_reply(text, disks):
    return judge_sentences(text.rpartition("<answer>")[2].partition("</answer>")[0], disks)
