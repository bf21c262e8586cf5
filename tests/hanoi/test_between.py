from itertools import islice, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import naive
from towertour import Towers, hanoi_distance, solve_between


@pytest.mark.parametrize(
    ("disks", "towers"),
    [(n, 3) for n in range(5)]
    + [(1, 4), (2, 4), (3, 4), (2, 6), pytest.param(5, 3, marks=pytest.mark.slow)],
)
@pytest.mark.thorough
def test_every_pair_of_positions_is_joined_by_a_shortest_legal_path(disks, towers):
    lists = {
        places: naive.position(places, towers) for places in product(range(towers), repeat=disks)
    }
    built = {places: Towers(position) for places, position in lists.items()}
    for start in lists:
        for goal, distance in naive.distances_from(start, towers).items():
            moves = list(solve_between(built[start], built[goal]))
            assert len(moves) == hanoi_distance(built[start], built[goal]) == distance
            assert naive.played(moves, lists[start]) == lists[goal]


def test_the_largest_disk_has_to_move_twice_in_18_of_729_pairs():
    positions = [naive.position(places, 3) for places in product(range(3), repeat=3)]
    paths = [[move.disk for move in solve_between(a, b)] for a in positions for b in positions]
    assert sum(bool(path) and path.count(max(path)) == 2 and max(path) > 0 for path in paths) == 18


@given(st.integers(4, 7), st.data())
def test_leaving_out_spare_towers_loses_no_shortcut(towers, data):
    start, goal = (data.draw(st.tuples(*[st.integers(0, 2)] * 4)) for _ in "ab")
    found = hanoi_distance(naive.position(start, towers), naive.position(goal, towers))
    assert found == naive.distances_from(start, towers)[goal]


def test_three_towers_have_no_limit():
    start = naive.position([disk * disk % 3 for disk in range(5000)], 3)
    goal = Towers.stacked(5000, 2)
    moves = list(islice(solve_between(start, goal), 3000))
    left = hanoi_distance(naive.played(moves, start), goal)
    assert left == hanoi_distance(start, goal) - 3000


@pytest.mark.parametrize("function", [solve_between, hanoi_distance])
def test_an_impossible_request_raises_at_the_call(function):
    with pytest.raises(ValueError, match="3 disks and goal has 2"):
        function(Towers.stacked(3), Towers.stacked(2))
    with pytest.raises(ValueError, match="3 towers and goal has 4"):
        function(Towers.stacked(3), Towers.stacked(3, towers=4))
    with pytest.raises(ValueError, match="spare tower"):
        function([[1, 0], []], [[], [1, 0]])


@pytest.mark.parametrize(
    ("disks", "towers", "moves"), [(15, 4, 129), (64, 4, 18_433), (20, 5, 111)]
)
def test_two_full_stacks_take_no_search(disks, towers, moves):
    start, goal = (naive.stacked(disks, on, towers) for on in (2, 0))
    # A larger disk that is in place makes no difference.
    for under in ([], [disks]):
        first, last = ([under + stacks[0], *stacks[1:]] for stacks in (start, goal))
        path = list(solve_between(first, last))
        assert hanoi_distance(first, last) == len(path) == moves
        assert naive.played(path, first) == last
