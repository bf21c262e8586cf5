"""The searches on four and more towers, with and without numpy."""

import sys
from functools import cache
from itertools import count, permutations
from random import Random

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import naive
from tests.shared import DATA, json_lines
from towertour import (
    HanoiSolution,
    LimitError,
    Towers,
    format_moves,
    hanoi_distance,
    solve_between,
    validate_hanoi,
)
from towertour._base import limits
from towertour._base.progress import search_watch
from towertour._hanoi.judge.report import with_search
from towertour._hanoi.solve import far, search
from towertour._hanoi.solve.bitsets import bitset_way
from towertour._hanoi.solve.near import near_way
from towertour.puzzles import HanoiPuzzle

distances_from = cache(naive.distances_from)


@pytest.fixture(params=["with numpy", "without numpy"])
def has_numpy(request, monkeypatch):
    if request.param == "without numpy":
        monkeypatch.setitem(sys.modules, "numpy", None)
    return request.param == "with numpy"


@pytest.fixture
def levels():
    """A list that gets an item for each level of a near or far search."""
    taken = []
    token = search_watch.set(lambda ticks, *_: (taken.append(tick) or tick for tick in ticks))
    yield taken
    search_watch.reset(token)


def lettered(letters, towers=4):
    return naive.position([ord(letter) - ord("A") for letter in letters], towers)


def length_of_way(start, goal):
    moves = list(solve_between(start, goal))
    assert naive.played(moves, start) == goal
    return len(moves)


@st.composite
def small_puzzles(draw):
    towers, disks = draw(st.sampled_from([(4, 3), (4, 5), (4, 6), (5, 4), (6, 3), (9, 3)]))
    starts = [(0,) * disks, tuple(disk * disk % towers for disk in range(disks))]
    start = draw(st.sampled_from(starts))
    goal = draw(st.tuples(*[st.integers(0, towers - 1)] * disks).filter(lambda end: end != start))
    ends = draw(st.permutations([start, goal]))
    return *ends, towers, distances_from(start, towers)[goal]


@given(small_puzzles())
def test_each_search_finds_as_short_a_way_as_a_naive_one(puzzle):
    start, goal, towers, distance = puzzle
    first, last = (sum(t * towers**disk for disk, t in enumerate(end)) for end in (start, goal))
    task = first, last, len(start), towers
    for way in (
        bitset_way(*task),
        near_way(*task, list(permutations(range(towers), 2)), count()),
        far.far_way(*task, count()),
    ):
        moves = search._moves(way, towers)
        assert len(moves) == distance
        assert naive.played(moves, naive.position(start, towers)) == naive.position(goal, towers)


@pytest.mark.parametrize("module", [numpy, None], ids=["numpy", "no numpy"])
@given(small_puzzles(), st.sampled_from([1, 10, 10**9]))
def test_whichever_search_is_chosen_agrees_with_a_naive_one(module, puzzle, share):
    start, goal, towers, distance = puzzle
    with pytest.MonkeyPatch.context() as patch:  # so that small puzzles go the ways of large ones
        patch.setitem(sys.modules, "numpy", module)
        patch.setattr(search, "_TINY", 0)
        patch.setattr(search, "_SHARE", share)
        patch.setattr(far, "_BATCH", 256)
        assert length_of_way(*(naive.position(end, towers) for end in (start, goal))) == distance


def shared_distances():
    for row in json_lines("distances.jsonl") if DATA.is_dir() else []:
        is_long = row["kind"] == "far" and row["towers"] ** len(row["start"]) >= 4**12
        name = f"{row['kind']}-{row['towers']}-{len(row['start'])}-{row['distance']}"
        yield pytest.param(row, id=name, marks=[pytest.mark.slow] * is_long)


@pytest.mark.parametrize("row", list(shared_distances()))
def test_the_shared_distances_come_out_and_the_near_ones_need_no_numpy(row, monkeypatch):
    if row["kind"] == "near":
        monkeypatch.setitem(sys.modules, "numpy", None)
    start, goal = (lettered(row[end], row["towers"]) for end in ("start", "goal"))
    assert length_of_way(start, goal) == row["distance"]


@pytest.mark.slow
@pytest.mark.parametrize(("disks", "moves"), [(15, 129), (16, 161)])
def test_the_far_search_finds_the_proven_number_for_a_stack_on_four_towers(disks, moves):
    start = naive.played([(0, 0, 1)], naive.stacked(disks, 0, 4))
    assert length_of_way(start, naive.stacked(disks, 3, 4)) == moves - 1


@pytest.mark.slow
@pytest.mark.parametrize(("disks", "towers"), [(11, 4), (9, 5), (8, 6), (7, 9)])
def test_the_largest_puzzles_without_numpy_have_the_same_distances_with_it(disks, towers):
    random = Random(disks)
    for _ in range(10):
        ends = [naive.position(random.choices(range(towers), k=disks), towers) for _ in "ab"]
        with pytest.MonkeyPatch.context() as patch:
            patch.setitem(sys.modules, "numpy", None)
            plain = length_of_way(*ends)
        assert length_of_way(*ends) == plain


@pytest.mark.parametrize("disks", [20, 1000])
def test_near_positions_are_joined_where_the_largest_disk_has_to_move(disks):
    solution = HanoiSolution(disks, towers=4)  # proven shortest, and so is each stretch of it
    start, goal = (solution.towers_after(solution.size // 2 + made) for made in (-15, 15))
    assert start[0][0] == goal[1][0] == disks - 1
    assert length_of_way(list(map(list, start)), list(map(list, goal))) == 30


@pytest.mark.slow
@pytest.mark.parametrize(
    ("crowded", "towers", "promised"),
    [  # among the positions with the most others near them
        ("DDDBDDDBBDBBABAACCADADBABADDCA", 4, 30),
        ("DDDDADAAABDBDBBEDBBABDBBCCCDAE", 5, 14),
        ("EEECCCDDDCCECBBBAFADEACABBEBFC", 6, 10),
    ],
)
def test_the_near_search_goes_past_the_promised_distance(crowded, towers, promised, levels):
    other = crowded.translate(str.maketrans("AB", "BA"))
    with pytest.raises(LimitError):
        hanoi_distance(lettered(crowded + "A", towers), lettered(other + "B", towers))
    assert len(levels) > promised


def test_whatever_is_within_reach_stays_so_along_the_way(monkeypatch):
    monkeypatch.setattr(limits, "MAX_NEAR_MOVES", 400)
    monkeypatch.setattr(limits, "MAX_FAR_DISKS", {})
    monkeypatch.setattr(limits, "MAX_BITSET_POSITIONS", 0)
    monkeypatch.setattr(search, "_TINY", 0)
    random, refused = Random(0), 0
    for _ in range(60):
        now, goal = (naive.position(random.choices(range(4), k=5), 4) for _ in "ab")
        try:
            distance = hanoi_distance(now, goal)
        except LimitError:
            refused += 1
            continue
        for left in reversed(range(distance)):
            now = naive.played([next(solve_between(now, goal))], now)
            assert hanoi_distance(now, goal) == left
    assert 5 < refused < 55


@pytest.mark.parametrize("disks", [17, 5000])
def test_a_refusal_says_what_is_within_reach(disks, has_numpy, monkeypatch):
    monkeypatch.setattr(limits, "MAX_NEAR_MOVES", 1000)
    start, goal = (Towers.stacked(disks, on, towers=4) for on in (0, 3))
    reach = "16 disks," if has_numpy else r"11 disks \(16 with the numpy extra\)"
    with pytest.raises(LimitError, match=f"{disks:,} disks to move on 4 towers.* up to {reach}"):
        solve_between(start.apply((0, 1)), goal)


def test_a_search_on_very_many_towers_is_refused_before_it_lists_their_moves():
    places = list(range(5000))
    start, goal = ([[disk] for disk in end] + [[]] for end in (places, places[::-1]))
    with pytest.raises(LimitError, match="5,001 towers"):
        hanoi_distance(start, goal)


def test_a_report_searches_only_when_a_figure_is_read(levels):
    start, goal = lettered("BBCDDCDBBBDA"), lettered("D" * 12)
    report = validate_hanoi([(1, 0), (0, 1)], start=start, goal=goal)
    assert "away" not in str(report)
    assert (report.as_dict()["shortest"], levels) == (None, [])
    assert report.shortest == report.remaining == 63
    assert levels


def test_the_reports_of_a_class_share_one_search(levels):
    start, goal = lettered("BBDDBABBACA"), lettered("ADCADADCDDD")
    moves = list(solve_between(start, goal))
    one_search = len(levels)
    there_and_back = [(1, 2), (2, 1)]
    best, longer = (
        with_search(validate_hanoi(answer, start=start, goal=goal))
        for answer in (moves, there_and_back + moves)
    )
    assert "36 moves, which is optimal" in str(best)
    assert "38 moves, where 36 would do" in str(longer)
    assert (longer.as_dict()["optimal"], len(levels)) == (False, 2 * one_search)


@pytest.mark.usefixtures("has_numpy")
def test_a_grade_counts_progress_in_and_beyond_a_small_search():
    solution = HanoiSolution(12, towers=4)  # its largest disk makes move 41 of 81
    puzzle = HanoiPuzzle(solution.towers_after(35), solution.towers_after(45))
    scores = [
        puzzle.grade("\n".join(format_moves(solution[35:stop], "letters"))).score
        for stop in (36, 40, 41, 44, 45)
    ]
    assert scores[0] < scores[1] < scores[2] < scores[3] < scores[4] == 1


@pytest.mark.parametrize(
    ("disks", "towers", "distance"),
    [(10, 4, None), (64, 4, 20), (30, 100, 9)]
    + [
        pytest.param(*each, marks=pytest.mark.slow)
        for each in [(30, 4, 45), (20, 5, 22), (20, 6, 14)]
    ],
)
def test_a_random_puzzle_is_the_same_with_and_without_numpy(disks, towers, distance, monkeypatch):
    puzzle = HanoiPuzzle.random(disks, towers=towers, distance=distance, seed=1)
    monkeypatch.setitem(sys.modules, "numpy", None)
    assert HanoiPuzzle.random(disks, towers=towers, distance=distance, seed=1) == puzzle
    assert distance in (None, puzzle.distance)


def test_a_random_puzzle_of_many_disks_moves_no_more_of_them_than_its_distance_needs():
    assert HanoiPuzzle.random(1000, towers=4, distance=75).distance == 75
