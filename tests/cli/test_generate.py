import csv
import json
import re
from itertools import pairwise
from pathlib import Path

import pytest

from tests import naive
from towertour.puzzles import from_dict


def moves_of(record):
    """Those of the whole solution, with the closing move, in neither order nor direction."""
    puzzle = from_dict(record["puzzle"])
    cells = [*(puzzle.beginning or ()), *map(puzzle.board.cell, record["solution"].split()[1:-1])]
    closing = cells[:1] * naive.is_jump(cells[0], cells[-1])
    return frozenset(map(frozenset, pairwise(cells + closing)))


@pytest.mark.parametrize(
    ("options", "found"),
    [("6 --count 12", 12), ("5 --remaining 20 --count 25", 25), ("3 4 --remaining 4 --count 9", 8)],
)
def test_no_two_tours_share_their_solution(run, options, found):
    lines = run(f"generate tour {options}")[1].splitlines()
    assert len({moves_of(json.loads(line)) for line in lines}) == len(lines) == found


def test_the_key_can_be_left_out_of_a_sheet_and_of_records(run, tmp_path):
    line = "generate hanoi 20 --distance 5000"
    status, _, error = run(f"{line} -o sheet.html")
    assert status == 2 and "--no-key" in error
    assert run(f"{line} --no-key -o sheet.html") == (0, "", "")
    assert "Key" not in (tmp_path / "sheet.html").read_text()
    assert list(json.loads(run(f"{line} --no-key")[1])) == ["id", "puzzle", "prompt"]


def test_the_manual_s_way_from_a_lesson_to_the_marks_is_true(run, tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text("utf-8")
    *making, marking, replaying = re.findall("(?m)^towertour (.*)", page)
    assert [run(line)[0] for line in making] == [0] * 4
    key = (tmp_path / "with-key.html").read_text().partition('id="key"')[2]
    answer, command = re.search("<ol.*?>(.*?)</ol><code>towertour (.*?)FILE", key).groups()
    assert marking.startswith(re.sub("<.*?>", "", command))
    moves = re.findall("<li>(.*?)</li>", answer)
    (tmp_path / "answers").mkdir()
    for name, lines in {"ada": moves, "ben": [moves[0], *moves[2:]]}.items():
        (tmp_path / "answers" / f"{name}.txt").write_text("\n".join(lines))
    assert run(marking)[0] == run(replaying)[0] == 1
    with open("marks.csv", encoding="utf-8-sig", newline="") as marks:
        for row in csv.DictReader(marks):
            shown = [row[name] for name in ("file", "verdict", "kind", "line", "moves", "optimal")]
            assert " ".join(f"| {' | '.join(shown)} |".replace("\\", "/").split()) in page
