"""What holds for every wording, carrier and surrounding, judged by a naive checker."""

import json
from itertools import chain

import numpy
from hypothesis import assume, given
from hypothesis import strategies as st

from tests import naive
from towertour import knight_tour, solve_hanoi, validate_hanoi, validate_tour

# The wordings that give each step a line of its own.
MOVE_WORDINGS = [
    "Move disk {d} from {s} to {t}",
    "{n}. Move disc {d} from rod {s} to rod {t}.",
    "Step {n}: take disk {d} from {s} and put it on {t}",
    "{s} -> {t}",
    "Disk {d}: {s} → {t}",
    "({d}, {s}, {t})",
    "{s} {t}",
    "Scheibe {d} von {s} nach {t}",
    '{{"disk": {d}, "from": "{s}", "to": "{t}"}}',
    "disk,from,to\n{d},{s},{t}",
    "| # | From | To |\n|-|-|-|\n| {n} | {s} | {t} |",
]
CELL_WORDINGS = [
    "{q}",
    "{n}. N{q}",
    "({x}, {y})",
    "Step {n}: ({x}, {y})",
    "{x} {y}",
    "row {y}, col {x}",
    '{{"x": {x}, "y": {y}}}',
    "x,y\n{x},{y}",
    "| Step | Square |\n|-|-|\n| {n} | {q} |",
]
SURROUNDINGS = [
    ("", ""),
    ("Here is my solution:\n", "\nHope this helps!"),
    ("Sure.\n\n```\n", "\n```\n\nThat is all."),
    ("Thinking is hard.\n<answer>\n", "\n</answer>"),
]


class Hanoi:
    wordings = st.sampled_from(MOVE_WORDINGS)

    def __init__(self, disks, seed):
        self.disks, self.steps = disks + 2, list(map(tuple, solve_hanoi(disks + 2, 0, 2)))

    def values(self, step):
        return {"d": step[0] + 1, "s": "ABC"[step[1]], "t": "ABC"[step[2]]}

    def judge(self, answer):
        return validate_hanoi(answer, self.disks, source="A", target="C")

    def is_read_as_right(self, report):
        return report.move_count == len(self.steps)

    def other_steps(self):
        return st.tuples(st.integers(0, self.disks - 1), st.integers(0, 2), st.integers(0, 2))

    def is_right(self, steps):
        stacks = naive.stacked(self.disks, 0)
        for _, source, target in steps:
            if source == target or not stacks[source]:
                return False
            if stacks[target] and stacks[target][-1] < stacks[source][-1]:
                return False
            stacks[target].append(stacks[source].pop())
        return len(stacks[2]) == self.disks


class Knight:
    wordings = st.sampled_from(CELL_WORDINGS)

    def __init__(self, size, seed):
        self.size = size + 4
        self.steps = list(map(tuple, knight_tour(self.size, pattern="random", seed=seed)))

    def values(self, step):
        return {"x": step[0], "y": step[1], "q": f"{'abcdefg'[step[0]]}{self.size - step[1]}"}

    def judge(self, answer):
        return validate_tour(answer, self.size)

    def is_read_as_right(self, report):
        return list(report.tour) == self.steps

    def other_steps(self):
        return st.tuples(*[st.integers(0, self.size - 1)] * 2)

    def is_right(self, steps):
        return naive.is_tour(steps, self.size, self.size)


puzzles = st.builds(
    lambda kind, *arguments: kind(*arguments),
    st.sampled_from([Hanoi, Knight]),
    st.integers(1, 2),
    st.integers(0, 9),
)


def written(puzzle, wording, steps):
    """The lines of a header, and a line for each step."""
    *head, line = wording.split("\n")
    return head, [line.format(n=n, **puzzle.values(step)) for n, step in enumerate(steps, 1)]


@st.composite
def damaged(draw, line):
    """A line with a slip in it: a character lost or changed, its end cut off, or a word added."""
    at = draw(st.integers(0, len(line) - 1))
    sign = draw(st.sampled_from("?xD7 ,-"))
    ways = [line[:at] + line[at + 1 :], line[:at] + sign + line[at + 1 :], line[:at], "???", ""]
    return draw(st.sampled_from([*ways, line[:at] + sign + line[at:]]))


@given(puzzles, st.sampled_from(SURROUNDINGS), st.data())
def test_a_damaged_line_gives_no_other_steps_and_no_earlier_fault(puzzle, around, data):
    head, lines = written(puzzle, data.draw(puzzle.wordings), puzzle.steps)
    assert puzzle.judge("\n".join([*head, *lines]).join(around))
    at = data.draw(st.integers(0, len(lines) - 1))
    lines[at] = data.draw(damaged(lines[at]))
    report = puzzle.judge("\n".join([*head, *lines]).join(around))
    assert not report or puzzle.is_read_as_right(report)
    if report.verdict == "invalid" and report.violations[0].line:
        assert report.violations[0].line > around[0].count("\n") + len(head) + at


@given(puzzles, st.sampled_from(["\n", "\n\n", "\n\nOr else:\n", "\n```\n\n```\n"]), st.data())
def test_a_wrong_list_beside_a_right_one_is_never_valid(puzzle, joint, data):
    right = puzzle.steps
    wrong = right[: data.draw(st.integers(2, len(right)))]
    wrong[data.draw(st.integers(0, len(wrong) - 1))] = data.draw(puzzle.other_steps())
    is_after = data.draw(st.booleans())
    ends = [str(step[-2:]) for step in right]
    is_excerpt = "".join(str(step[-2:]) for step in wrong) in "".join(ends)
    assume(not puzzle.is_right(wrong) and (is_after or not is_excerpt))
    assume(not puzzle.is_right([*right, *wrong]) and not puzzle.is_right([*wrong, *right]))
    wordings = [data.draw(puzzle.wordings) for _ in "ab"]
    assume("Scheibe" not in wordings[1] or wordings[0] == wordings[1])  # too few lines to guess
    texts = [
        "\n".join(chain(*written(puzzle, wording, steps)))
        for wording, steps in zip(wordings, (right, wrong), strict=True)
    ][:: 1 if is_after else -1]
    assert not puzzle.judge(joint.join(texts))


@given(puzzles, st.integers(0, 1), st.booleans(), st.data())
def test_objects_and_their_printed_text_get_one_verdict(puzzle, base, is_spoiled, data):
    steps = [tuple(value + base for value in step) for step in puzzle.steps]
    if is_spoiled:
        steps[data.draw(st.integers(0, len(steps) - 1))] = data.draw(puzzle.other_steps())
    names = ["disk", "from", "to"] if isinstance(puzzle, Hanoi) else ["x", "y"]
    records = [dict(zip(names, step, strict=True)) for step in steps]
    array = numpy.array(steps)
    for same in (
        [steps, str(steps), json.dumps(steps), array, str(array), array * 1.0, repr(array * 1.0)],
        [records, str(records), json.dumps(records, indent=2), "\n".join(map(json.dumps, records))],
    ):
        reports = list(map(puzzle.judge, same))
        assert len({(it.verdict, it.violations and it.violations[0].kind) for it in reports}) == 1
        assert is_spoiled or reports[0]
