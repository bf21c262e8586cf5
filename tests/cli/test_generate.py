import csv
import json
import re
from html import unescape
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


def ids_in(text):
    return [json.loads(line)["id"] for line in text.splitlines()]


@pytest.mark.parametrize("seed", [0, 1])
def test_exclude_leaves_exactly_the_other_puzzles(run, tmp_path, seed):
    line = "generate hanoi 2 --distance 2"
    every = ids_in(run(f"{line} --count 99")[1])
    first = run(f"{line} --count 5 --flat")[1]
    (tmp_path / "a").write_bytes(f"{first}\n".replace("\n", "\r\n").encode("utf-16"))
    second = run(f"{line} --count 4 --exclude a")[1]
    bare = (json.dumps(json.loads(record)["puzzle"]) for record in second.splitlines())
    (tmp_path / "b").write_text("\n".join(bare))
    status, rest, error = run(f"{line} --count 99 --seed {seed} --exclude a --exclude b")
    assert sorted(ids_in(first + second + rest)) == sorted(every)
    assert (status, f"only {len(every) - 9} distinct puzzles" in error) == (0, True)


def test_exclude_sets_no_tour_with_the_solution_of_an_excluded_one(run, tmp_path):
    run("generate tour 3 4 --remaining 4 --count 5 -o old")
    new = run("generate tour 3 4 --remaining 5 --count 9 --exclude old")[1]
    lines = ((tmp_path / "old").read_text() + new).splitlines()
    assert len({moves_of(json.loads(line)) for line in lines}) == len(lines) == 8


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--exclude all -o new", "found no puzzle of this kind that --exclude leaves"),
        ("--exclude all -o ./all", "-o would replace all"),
        ("--exclude absent -o new", "cannot open absent"),
        ("--exclude sheet.html -o new", "sheet.html: line 1 is not JSON"),
        ("--exclude other -o new", "other: line 2: a stored puzzle has the format"),
    ],
)
def test_an_exclusion_that_cannot_be_kept_writes_nothing(run, tmp_path, options, message):
    run("generate hanoi 1 --count 6 -o all")
    run("generate hanoi 1 -o sheet.html")
    (tmp_path / "other").write_text('\n{"prompt": "Solve it."}')
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    status, _, error = run(f"generate hanoi 1 {options}")
    assert (status, message in error) == (2, True)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    ("line", "own"), [("generate hanoi 2", "p.jsonl"), ("hanoi 2", "p.csv"), ("tour 5", "p.csv")]
)
def test_the_name_of_a_format_that_is_not_written_is_refused(run, tmp_path, line, own):
    foreign = {"p.docx", "p.XLSX", "p.pdf", "p.parquet", "p.jsonl.gz", "p.jsonl", "p.csv"} - {own}
    for name in foreign:
        status, _, error = run(f"{line} -o {name}")
        assert (status, "end the name in" in error) == (2, True)
    assert list(tmp_path.iterdir()) == []
    assert {run(f"{line} -o {name}")[0] for name in (own, "p", "p.txt", "tmp.x8Kq", "p.2")} == {0}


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
    assert [run(line)[0] for line in making] == [0] * 5
    key = (tmp_path / "with-key.html").read_text().partition('id="key"')[2]
    answer, command = re.search("<ol.*?>(.*?)</ol>.*?towertour (.*?)FILE", key).groups()
    assert marking.startswith(unescape(re.sub("<.*?>", "", command)))
    moves = re.findall("<li>(.*?)</li>", answer)
    (tmp_path / "answers").mkdir()
    for name, lines in {"ada": moves, "ben": [moves[0], *moves[2:]]}.items():
        (tmp_path / "answers" / f"{name}.txt").write_text("\n".join(lines))
    assert run(marking)[0] == run(replaying)[0] == 1
    with open("marks.csv", encoding="utf-8-sig", newline="") as marks:
        for row in csv.DictReader(marks):
            shown = [row[name] for name in ("file", "verdict", "kind", "line", "moves", "optimal")]
            assert " ".join(f"| {' | '.join(shown)} |".replace("\\", "/").split()) in page
