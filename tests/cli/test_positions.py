"""--start and --goal."""

import io
import re
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests import naive
from towertour import hanoi_distance
from towertour._hanoi.judge import outcome
from towertour._hanoi.solve.between import solved


def places(letters):
    return tuple(ord(letter) - ord("A") for letter in letters)


@st.composite
def requests(draw):
    towers, disks = draw(st.integers(3, 5)), draw(st.integers(1, 3))
    position = st.text("ABCDE"[:towers], min_size=disks, max_size=disks)
    return towers, *draw(st.lists(position, min_size=2, max_size=2, unique=True))


@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(requests(), st.sampled_from(["steps", "letters", "towers", "json"]))
def test_what_hanoi_prints_between_two_positions_is_shortest_and_checks(run, asked, style):
    towers, start, goal = asked
    options = f"--towers {towers} --start {start} --goal {goal.lower()}"
    fewest = naive.distances_from(places(start), towers)[places(goal)]
    moves = [list(map(int, re.findall(r"\d+", m))) for m in run(f"hanoi {options}")[1].splitlines()]
    end = naive.played(moves, naive.position(places(start), towers))
    assert (len(moves), end) == (fewest, naive.position(places(goal), towers))
    run(f"hanoi {options} --format {style} -o moves.txt")
    status, out, _ = run(f"check-hanoi moves.txt {options}")
    assert (status, "which is optimal" in out) == (0, True)


def test_a_class_takes_one_search_for_optimal(run, tmp_path, monkeypatch):
    options = "--towers 4 --start BACDBC --target D"
    (tmp_path / "class").mkdir()
    for name in "abc":
        run(f"hanoi {options} -o class/{name}")
    searches = []
    monkeypatch.setattr(outcome, "solved", lambda asked: searches.append(asked) or solved(asked))
    out = run(f"check-hanoi class {options} --json -o marks.csv")[1]
    assert (out.count('"optimal": true'), len(searches)) == (3, 1)


def test_a_position_that_is_left_out_is_the_stack_on_the_source_or_the_target(run):
    assert run("hanoi --start AAA") == run("hanoi --goal BBB") == run("hanoi 3")
    assert run("hanoi --start BCA --target C") == run("hanoi 3 --start B,C,A --goal 'c c c'")
    assert run("hanoi --goal BCA --source 2") == run("hanoi --start CCC --source C --goal BCA")


@pytest.mark.parametrize(
    ("options", "move"),
    [
        ("1", "A to B"),
        ("1 --source B", "B to C"),
        ("1 --source 2", "C to B"),
        ("--start B", "B to C"),
        ("1 --source 1 --towers 5", "B to C"),
    ],
)
def test_a_target_that_is_left_out_is_never_the_source(run, monkeypatch, tmp_path, options, move):
    assert run(f"hanoi {options} --format letters")[1] == f"Move disk 1 from {move}\n"
    run(f"hanoi {options} --letters -o page.html")
    assert f"Move 1 of 1: disk 1 from {move}" in (tmp_path / "page.html").read_text()
    monkeypatch.setattr(sys, "stdin", io.StringIO(f"{move}\n"))
    assert run(f"play hanoi {options}")[0] == 0


def test_towers_that_are_listed_by_letters_give_a_position_its_letters(run, tmp_path):
    (tmp_path / "xyz.txt").write_text("Z -> X")
    (tmp_path / "words.txt").write_text("right -> left")
    assert run("check-hanoi xyz.txt --towers X,Y,Z --start ZX --goal XX")[0] == 0
    assert run("check-hanoi words.txt --towers left,middle,right --start CA --goal AA")[0] == 0


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("hanoi --start BAD", "--start has 'D', but the towers are A, B and C; --towers"),
        ("hanoi --goal 012", "--goal has '0'"),
        ("hanoi --start ''", "a tower's letter for each disk"),
        ("hanoi --start BA --goal CCC", "--start has 2 disks and --goal has 3"),
        ("hanoi 3 --goal CC", "--goal has 2 disks and the puzzle has 3"),
        ("hanoi --start AB --source A", "give only one"),
        ("hanoi --goal AA --target B", "give only one"),
        ("hanoi", "DISKS"),
        (f"hanoi --start {'A' * 40}C -o page.html", "past the limit"),
        ("check-hanoi - --start BAE --towers 4", "A, B, C and D"),
        ("check-hanoi - --start BA --disks 3", "has 2 disks"),
    ],
)
def test_a_wrong_position_is_one_line_and_status_2(run, line, message):
    status, out, err = run(line)
    assert (status, out, err.count("\n"), message in err) == (2, "", 1, True)


def test_a_solution_between_positions_is_a_page_or_a_strip(run, tmp_path):
    for name in ("way.html", "way.svg"):
        assert run(f"hanoi --start BA --goal CC --letters -o {name}") == (0, "", "")
    assert "2. disk 1: B to C" in (tmp_path / "way.svg").read_text()
    page = (tmp_path / "way.html").read_text()
    assert "<h1>Tower of Hanoi: a shortest way of 2 moves</h1>" in page
    assert "disk 2 from A to C" in page and "valid" not in page


def test_a_search_shows_progress_at_a_terminal_and_only_during_the_command(run, monkeypatch):
    units, far = [], ("BACDABCADBCA", "D" * 12)
    monkeypatch.setattr("tqdm.tqdm", lambda items, unit, **_: units.append(unit) or items)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert run("hanoi --towers 4 --start {} --goal {} -o moves.txt".format(*far))[0] == 0
    assert " levels" in units
    units.clear()
    hanoi_distance(*(naive.position(places(letters[:6]), 4) for letters in far))
    assert units == []
