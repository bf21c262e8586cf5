import re
import sys
from itertools import islice
from pathlib import Path

import pytest

from towertour import Board, backtrack, player
from towertour._cli import solve


def test_the_tour_goes_to_the_output_and_its_count_beside_it(run):
    assert run("tour 4 3 --backtracking --start a1") == (
        0,
        " 3  6  9 12\n 8 11  2  5\n 1  4  7 10\n",
        "towertour: backtracking found this tour after 62 placements\n",
    )
    assert "after 8,840 placements" in run("tour 5 --backtracking")[2]
    assert "after 64 placements" in run("tour 8 --backtracking --fewest-first")[2]


@pytest.mark.thorough
def test_the_manual_s_counts_and_its_story_of_8x8_are_true(run):
    page = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text("utf-8")
    rows = re.findall(r"(?m)^\| `(tour .*?)` \| ([\d,]*\d).* \| ([\d,]+) \|$", page)
    assert len(rows) == 4
    for line, plain, ordered in rows:
        assert f"after {plain} placements" in run(line)[2]
        assert f"after {ordered} placements" in run(f"{line} --fewest-first")[2]
    board = Board(8)
    settled = {step + 1: count for count, (step, _) in enumerate(backtrack(board, "a8"), 1)}
    assert (settled[34], settled[35] // 10**5, settled[38] // 10**5) == (34, 43, 81)
    opening = [board.square(cell) for _, cell in islice(backtrack(board, "a8"), 35)]
    assert (opening[-1], "c2" in opening, "a1" in opening) == ("b3", True, False)
    assert "limit of 20,000,000" in run("tour 8 --backtracking --start a1")[2]


@pytest.mark.parametrize("name", ["tour.txt", "tour.json", "tour.csv"])
def test_the_tour_of_a_shifted_board_with_holes_checks(run, name):
    demands = "--holes a5 --shift 2,-1 --start e1"
    assert run(f"tour 5 {demands} --backtracking --fewest-first -o {name}")[0] == 0
    assert run(f"check-tour {name} --board 5 {demands}")[0] == 0


@pytest.mark.parametrize(("option", "start"), [("", "(0, 0)"), ("--start a4", "a4")])
def test_a_start_without_a_tour_has_status_1_and_the_count(run, option, start):
    status, out, err = run(f"tour 4 --backtracking {option}")
    assert (status, out) == (1, "")
    assert f"no tour of a 4x4 board starts on {start}" in err and "2,223 placements" in err


def test_the_search_stops_at_its_limit_and_says_how_far_it_got(run, monkeypatch, tmp_path):
    monkeypatch.setattr(solve, "MAX_SEARCH_STEPS", 62)
    assert run("tour 4 3 --backtracking --start a1")[0] == 0
    monkeypatch.setattr(solve, "MAX_SEARCH_STEPS", 61)
    status, _, err = run("tour 4 3 --backtracking --start a1 -o tour.txt")
    assert (status, list(tmp_path.iterdir())) == (2, [])
    assert "limit of 61 placements, and its longest path had 11 of 12 cells" in err


def test_the_search_shows_progress_at_a_terminal(run, monkeypatch):
    units = []
    monkeypatch.setattr("tqdm.tqdm", lambda items, unit, **_: units.append(unit) or items)
    for stream in (sys.stdout, sys.stderr):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    assert (run("tour 5 --backtracking")[0], units) == (0, [" placements"])


def test_a_page_is_the_lesson_and_a_picture_is_the_tour(run, tmp_path):
    line = "tour 5 --backtracking --fewest-first --start c3 --letters -o"
    assert run(f"{line} a.html") == (0, "", "")
    assert (tmp_path / "a.html").read_text() == player(
        Board(5), letters=True, start="c3", method="backtracking", fewest_first=True
    )
    assert run(f"{line} a.svg")[0] == 0
    assert "<title>Knight's tour: an open" in (tmp_path / "a.svg").read_text()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("5 --fewest-first", "needs --backtracking"),
        ("5 --backtracking --warnsdorff", "takes no --warnsdorff"),
        ("6 --backtracking --type closed --end b3", "takes no --type or --end"),
        ("8 --backtracking --start a1 -o tour.jpg", ".jpg"),
        ("1000 --backtracking", "past the limit"),
    ],
)
def test_what_the_search_cannot_do_is_refused(run, line, message):
    status, out, err = run(f"tour {line}")
    assert (status, out, message in err) == (2, "", True)
