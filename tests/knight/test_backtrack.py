from itertools import islice, repeat

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import naive
from tests.naive_backtracking import JUMPS, search
from towertour import Board, Cell, backtrack


@st.composite
def boards_and_starts(draw):
    origin = draw(st.sampled_from([(0, 0), (-3, 5)]))
    whole = Board(draw(st.integers(1, 6)), draw(st.integers(1, 6)), origin=origin)
    start, *holes = draw(st.lists(st.sampled_from([*whole]), min_size=1, max_size=5, unique=True))
    return Board(whole.width, whole.height, origin=origin, holes=holes), start


@settings(max_examples=60)
@given(boards_and_starts(), st.none() | st.permutations(JUMPS), st.booleans())
def test_every_placement_is_that_of_a_recursive_search(asked, jumps, fewest_first):
    board, start = asked
    states = search(set(board), [start], jumps or JUMPS, fewest_first)
    expected = ((len(path) - 1, path[-1]) for path, tried in states if not tried)
    placements = backtrack(board, start, jumps=jumps, fewest_first=fewest_first)
    assert list(islice(placements, 1500)) == list(islice(expected, 1500))


@pytest.mark.parametrize(
    ("side", "count", "has_tour"),
    [
        (1, 1, True),
        (4, 2_223, False),
        (5, 8_840, True),
        (6, 248_169, True),
        pytest.param(8, 8_250_733, True, marks=pytest.mark.thorough),
    ],
)
def test_a_corner_takes_the_known_number_of_placements(side, count, has_tour):
    path, made = [], 0
    for step, cell in backtrack(Board(side), (0, 0)):
        path[step:], made = [cell], made + 1
    assert (made, naive.is_tour(path, side, side)) == (count, has_tour)


def test_a_giant_board_starts_at_once_and_goes_deeper_than_python_s_stack():
    step, cell = next(islice(backtrack(Board(10**18), (0, 0)), 20_000, None))
    assert (step, cell, type(cell)) == (20_000, (40_000, 20_000), Cell)


def test_two_searches_do_not_disturb_each_other():
    searches = [backtrack(Board(4, 3), "a1") for _ in range(2)]
    assert [a == b for a, b in zip(*searches, strict=True)] == [True] * 62


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"board": 5}, TypeError, "board must be a Board"),
        ({"start": "h8"}, ValueError, "start must be on the 5x5 board"),
        ({"start": "c3"}, ValueError, "c3 is a hole"),
        ({"jumps": 8}, TypeError, "jumps must be an iterable of pairs"),
        ({"jumps": [2, 1]}, TypeError, "each jump must be a pair"),
        ({"jumps": [*JUMPS[:7], (2, 2)]}, ValueError, r"lacks \(2, -1\)$"),
        ({"jumps": repeat((2, 1))}, ValueError, "lacks"),
        ({"jumps": JUMPS * 2}, ValueError, "has more"),
        ({"fewest_first": "yes"}, TypeError, "True or False"),
    ],
)
def test_a_wrong_argument_fails_at_the_call(arguments, error, message):
    with pytest.raises(error, match=message):
        backtrack(**{"board": Board(5, holes=["c3"]), "start": "a1"} | arguments)
