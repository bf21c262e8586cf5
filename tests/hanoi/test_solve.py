import pickle
import tracemalloc
from functools import cache
from itertools import islice, product

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import naive
from towertour import HanoiSolution, LimitError, Move, Towers, format_moves, solve_hanoi


@st.composite
def solutions(draw):
    towers = draw(st.sampled_from([3, 3, 4, 5, 9]))
    ends = st.integers(0, towers - 1)
    disks = draw(st.integers(0, 13 if towers == 3 else 60))
    return HanoiSolution(disks, draw(ends), draw(ends), towers=towers)


@cache
def frame_stewart(disks, towers):
    if towers == 3 or disks < 2:
        return 2**disks - 1
    splits = range(1, disks)
    return min(2 * frame_stewart(k, towers) + frame_stewart(disks - k, towers - 1) for k in splits)


@given(solutions())
def test_every_yielded_move_is_legal_and_the_stack_arrives_in_the_fewest(puzzle):
    disks, source, target, towers = puzzle.disks, puzzle.source, puzzle.target, puzzle.towers
    moves = list(solve_hanoi(disks, source, target, towers=towers))
    final = naive.played(moves, naive.stacked(disks, source, towers))
    assert final == naive.stacked(disks, target, towers)
    assert len(moves) == puzzle.size == (source != target) * frame_stewart(disks, towers)


@pytest.mark.parametrize(
    ("towers", "counts"),
    [(4, [1, 3, 5, 9, 13, 17, 25, 33, 41, 49]), (5, [1, 3, 5, 7, 11, 15, 19, 23, 27, 31])],
)
def test_more_towers_take_the_published_counts(towers, counts):
    assert [len(list(solve_hanoi(n, towers=towers))) for n in range(1, 11)] == counts
    assert len(list(solve_hanoi(15, towers=4))) == 129


@pytest.mark.parametrize(("source", "target"), [(0, 1), (1, 2), ("B", 2), (2, 1), (3, 1)])
def test_a_target_that_is_left_out_differs_from_the_source(source, target):
    assert HanoiSolution(3, source, towers=4).target == target
    moves = list(solve_hanoi(3, source, towers=4))
    assert naive.played(moves, Towers.stacked(3, source, towers=4)) == naive.stacked(3, target, 4)


@given(solutions(), st.data())
def test_random_access_agrees_with_enumeration(solution, data):
    moves = list(solution)
    made = data.draw(st.integers(0, len(moves)))
    start = naive.stacked(solution.disks, solution.source, solution.towers)
    assert solution.towers_after(made) == Towers(naive.played(moves[:made], start))
    window = data.draw(st.slices(len(moves)))
    assert list(solution[window]) == moves[window]
    assert numpy.asarray(solution[window]).tolist() == list(map(list, moves[window]))
    assert list(reversed(solution)) == moves[::-1]
    if made < len(moves):
        assert solution[made] == solution[made - len(moves)] == moves[made]
    sought = data.draw(st.builds(Move, st.integers(0, 5), st.integers(0, 2), st.integers(0, 2)))
    assert (sought in solution[window]) == (sought in moves[window])
    assert solution.count(sought) == moves.count(sought)
    if sought in moves[made:]:
        assert solution.index(sought, made) == moves.index(sought, made)


@given(st.sampled_from([(64, 3), (10_000, 3), (1000, 4), (1000, 1000), (3000, 7)]), st.data())
def test_a_giant_solution_streams_legally_from_anywhere(size, data):
    solution = HanoiSolution(size[0], 2, 0, towers=size[1])
    # A fraction, since hypothesis cannot print a number of thousands of digits.
    made = (solution.size - 50) * data.draw(st.integers(0, 10**30)) // 10**30
    moves = list(islice(solution[made:], 50))
    before, after = ([list(t) for t in solution.towers_after(k)] for k in (made, made + 50))
    assert naive.played(moves, before) == after
    assert moves[-1] == solution[made + 49]


@pytest.mark.parametrize(
    "solution",
    [
        HanoiSolution(0),
        HanoiSolution(2, 1, 1),
        HanoiSolution(2, 1, 1, variant="cyclic"),
        HanoiSolution(5, 2, 0),
        HanoiSolution(6, 3, 1, towers=4),
        HanoiSolution(5, towers=5),
        HanoiSolution(3, 4, 2, towers=7),
        HanoiSolution(4, 0, 2, variant="cyclic"),
        HanoiSolution(4, variant="adjacent"),
        HanoiSolution(2, variant=[(0, 1), (0, 2), (2, 1)]),
        HanoiSolution(3, 0, 3, towers=4, variant="adjacent"),
        HanoiSolution(2, towers=4, variant=[(0, 1), (0, 2), (2, 1)]),
    ],
    ids=repr,
)
def test_the_step_of_every_position_agrees_with_enumeration(solution):
    moves, towers = list(solution), solution.towers
    start = naive.stacked(solution.disks, solution.source, towers)
    passed = [naive.played(moves[:made], start) for made in range(len(moves) + 1)]
    for places in product(range(towers), repeat=solution.disks):
        position = naive.position(places, towers)
        step = passed.index(position) if position in passed else None
        assert solution.step_of(position) == step


@pytest.mark.parametrize(
    "solution",
    [
        HanoiSolution(100_000),
        HanoiSolution(3000, towers=4),
        HanoiSolution(500, towers=300),
        HanoiSolution(500, 0, 2, variant="cyclic"),
    ],
    ids=repr,
)
def test_a_giant_solution_knows_the_step_of_its_positions(solution):
    made = solution.size * 5 // 7
    is_found = solution.step_of(solution.towers_after(made)) == made  # too long a number to print
    assert is_found


def test_a_position_of_another_puzzle_has_no_step_and_an_illegal_one_is_an_error():
    solution = HanoiSolution(3)
    assert solution.step_of(Towers.stacked(2)) is None
    assert solution.step_of(Towers.stacked(3, towers=4)) is None
    with pytest.raises(ValueError, match="position is not a legal position"):
        solution.step_of([[0, 1, 2], [], []])


def test_a_giant_solution_is_never_expanded():
    solution = HanoiSolution(20_000)
    assert solution
    assert "2**20000 - 1 items" in repr(solution[:])
    assert next(reversed(solution)) == Move(0, 2, 1)
    assert Move(0, 0, 1) not in solution
    assert solution.index(Move(19_999, 0, 1)) == solution.size // 2
    assert len(pickle.dumps(HanoiSolution(64)[5:])) < 500
    assert solution._repr_svg_() is None
    with pytest.raises(LimitError):
        numpy.asarray(solution)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"disks": -1}, ValueError, "disks must be an integer of 0 or more"),
        ({"disks": 3.0}, TypeError, "disks must be"),
        ({"disks": True}, TypeError, "disks must be"),
        ({"disks": 10**9}, LimitError, "1,000,000"),
        ({"disks": 3, "target": 3}, ValueError, "target must be a tower from 0 to 2"),
        ({"disks": 3, "source": 1.0}, TypeError, "source must be"),
        ({"disks": 3, "towers": 2}, ValueError, "towers must be 3 or more.*spare"),
    ],
)
def test_a_bad_argument_is_named_at_the_call(arguments, error, message):
    with pytest.raises(error, match=message):
        solve_hanoi(**arguments)


def test_the_classroom_styles_start_on_the_source():
    lines = format_moves(solve_hanoi(1, 2, 0), "towers", start=Towers.stacked(1, 2))
    assert list(lines) == [
        *["Tower 0: ", "Tower 1: ", "Tower 2:  0"],
        "Towers after moving 0 from tower 2 to tower 0",
        *["Tower 0:  0", "Tower 1: ", "Tower 2: "],
    ]
    assert list(format_moves(solve_hanoi(1))) == ["=> Move disk# 0 from tower 0 to tower 1"]
    for style, message in (("towers", "needs start"), ("verse", "style must be")):
        with pytest.raises(ValueError, match=message):
            format_moves([], style)


@pytest.mark.parametrize("index", [0, 10**9, -1])
def test_a_move_of_a_million_disks_holds_no_task_for_each_disk(index):
    solution = HanoiSolution(10**6)
    tracemalloc.start()
    moves = next(iter(solution[index:])), solution[index], next(solve_hanoi(10**6))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert moves[0] == moves[1]
    assert moves[2] == Move(0, 0, 2)
    assert peak < 5 * 10**6
