"""Tours that have to fit some step numbers."""

import pickle
from itertools import islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import naive
from tests.knight.requests import kinds, numbered_request, small_boards
from tests.shared import json_lines, needs_data
from towertour import (
    CLOSED,
    Board,
    LimitError,
    NoTourError,
    count_tours,
    iter_tours,
    knight_tour,
    tour_exists,
    tour_violations,
    validate_tour,
)
from towertour._knight.problem import problem_of
from towertour._knight.solve.guessing import numbered_tours


@st.composite
def clued_boards(draw):
    """Clues from one tour or from two, which may contradict each other, or from nowhere."""
    board, tours = draw(small_boards())
    orders = st.sampled_from(tours) if tours else st.permutations(list(board))
    clues = {}
    for order in draw(st.lists(orders, min_size=1, max_size=2)):
        for at in draw(st.sets(st.integers(0, board.size - 1), min_size=1, max_size=3)):
            if at + 1 not in clues.values():
                clues[order[at]] = at + 1
    return board, tours, clues


@given(clued_boards(), kinds, st.booleans(), st.data())
def test_every_answer_is_that_of_a_naive_search(drawn, type, structured, data):
    (board, tours, clues), demands = drawn, {"type": type, "structured": structured}
    some = data.draw(st.sampled_from(tours or [tuple(board)[:1]]))
    demands["beginning"] = some[: data.draw(st.sampled_from([0, 0, 0, 1, 3]))]
    demands["end"] = data.draw(st.sampled_from([None, None, *some[1:][-1:]]))
    meeting = (t for t in tours if naive.meets(t, board.width, board.height, **demands))
    wanted = sorted(t for t in meeting if naive.fits(t, clues))
    assert sorted(map(tuple, iter_tours(board, **demands, clues=clues))) == wanted
    assert count_tours(board, **demands, clues=clues) == len(wanted)
    assert tour_exists(board, **demands, clues=clues) == bool(wanted)
    if wanted:
        tour = knight_tour(board, **demands, clues=clues)
        assert tuple(tour) in wanted
        assert naive.is_closed(tour) == any(map(naive.is_closed, wanted))
    else:
        with pytest.raises(NoTourError):
            knight_tour(board, **demands, clues=clues)


@pytest.mark.parametrize("type", [None, "open", "closed"])
@pytest.mark.parametrize("structured", [False, True])
@pytest.mark.thorough
def test_clues_pick_from_the_tours_of_a_board_that_has_both_types(type, structured):
    demands, clues = {"type": type, "structured": structured}, {(0, 0): 4, (1, 9): 16}
    wanted = {tuple(t) for t in iter_tours(3, 10, **demands) if naive.fits(t, clues)}
    assert sorted(map(tuple, iter_tours(3, 10, **demands, clues=clues))) == sorted(wanted)
    assert wanted or structured or type == "closed"


@needs_data
@pytest.mark.thorough
def test_each_shared_request_has_its_stated_number_of_tours():
    for request in json_lines("clues.jsonl"):
        board, clues = Board.from_rows(request["rows"]), {(x, y): n for x, y, n in request["clues"]}
        tours = list(islice(iter_tours(board, type=request["type"], clues=clues), 2))
        assert len(set(tours)) == request["tours"]
        for tour in map(list, tours):
            assert naive.is_tour(tour, board.width, board.height, holes=board.holes)
            assert naive.fits(tour, clues)
            assert naive.meets(tour, board.width, board.height, request["type"])


@pytest.mark.slow
def test_nearly_every_random_request_is_solved_within_the_budget():
    random, solved = Random(18), 0
    for side, clues in (numbered_request(random) for _ in range(200)):
        try:
            tour = list(knight_tour(side, clues=clues))
        except LimitError:
            continue
        assert naive.is_tour(tour, side, side) and naive.fits(tour, clues)
        solved += 1
    print(solved, "of 200 solved")
    assert solved >= 196


def test_past_its_budget_the_search_does_not_claim_that_there_is_no_tour():
    problem = problem_of(Board(8, 8), None, False, None, None, (), {"a1": 5, "h8": 31})
    assert next(numbered_tours(problem))
    with pytest.raises(LimitError, match="neither a tour that fits the clues nor the proof"):
        next(numbered_tours(problem, most=50))


@pytest.mark.parametrize("step", [1, 2, 777, 2500])
def test_one_clue_is_served_on_the_largest_board(step):
    tour = list(knight_tour(50, clues={(20, 20): step}))
    assert naive.is_tour(tour, 50, 50) and tour[step - 1] == (20, 20)


def test_a_large_board_with_many_clues_is_solved():
    whole = knight_tour(30, pattern="random")
    clues = {cell: step for step, cell in enumerate(whole, 1) if step % 2}
    tour = list(knight_tour(30, clues=clues))
    assert naive.is_tour(tour, 30, 30) and naive.fits(tour, clues)


def test_clues_are_in_shifted_coordinates():
    tour = knight_tour(5, shift_x=-7, shift_y=10, clues={(-7, 10): 5, "c3": 11})
    assert (tour[4], tour[10]) == ((-7, 10), (-5, 12))


@pytest.mark.parametrize(
    ("demands", "reason"),
    [
        (
            {"clues": {"a1": 1, "b1": 5}},
            "1 on a1 and 5 on b1 are 4 moves apart, but have different",
        ),
        ({"clues": {"a1": 2, "c3": 5}}, "3 moves apart, but have the same colour"),
        ({"clues": {"a1": 3, "h8": 7}}, "7 on h8 are 4 moves apart, but a knight needs 6"),
        (
            {"clues": {(0, 0): 3, (1, 1): 5}},
            r"5 on \(1, 1\) are 2 moves apart, but a knight needs 4",
        ),
        (
            {"clues": {"a1": 2, "h7": 63}, "type": CLOSED},
            "3 moves apart by way of the closing move",
        ),
        ({"clues": {"a1": 1}, "start": "b2"}, "step 1 cannot be on both a1 and b2"),
        ({"clues": {"a1": 9}, "start": "a1"}, "a1 cannot be both step 1 and step 9"),
        ({"clues": {"a1": 63}, "end": "h7"}, "63 on a1 and 64 on h7 are 1 move apart"),
        ({"clues": {"a1": 1, "b2": 2}}, "1 on a1 and 2 on b2 are 1 move apart"),
    ],
)
def test_the_reason_names_the_clues_at_fault(demands, reason):
    with pytest.raises(NoTourError, match=reason):
        knight_tour(8, **demands)


def test_on_an_odd_board_one_clue_can_have_the_wrong_colour():
    with pytest.raises(NoTourError, match="so 4 cannot be on a1"):
        knight_tour(5, clues={"a1": 4})


@pytest.mark.parametrize("call", [knight_tour, tour_exists, iter_tours, count_tours])
@pytest.mark.parametrize(
    ("clues", "error", "message"),
    [
        ({"a1": 0}, ValueError, "the clue on a1 must be an integer of 1 or more"),
        ({"a1": 25}, ValueError, "the steps of this board are 1 to 24"),
        ({"a1": 2.0}, TypeError, "the clue on a1 must be an integer"),
        ({"a1": 3, "b2": 3}, ValueError, "the clue 3 is used twice, on a1 and on b2"),
        ({"a5": 3, (0, 0): 5}, ValueError, "has two clues, 3 and 5"),
        ({"c3": 3}, ValueError, "c3 is a hole"),
        ({"f1": 3}, ValueError, "must be on the 5x5 board"),
        ({1: "a1"}, TypeError, "not steps to cells"),
        ([[1, 0], [0, 0]], TypeError, "from_grid"),
    ],
)
def test_bad_clues_are_an_error_at_the_call(call, clues, error, message):
    board = Board(5, 5, holes=["c3"])
    with pytest.raises(error, match=message):
        call(board, clues=clues)
    with pytest.raises(error, match=message):
        validate_tour("a1", board, clues=clues)


def test_a_demand_that_cannot_be_honoured_is_an_error():
    with pytest.raises(ValueError, match="pattern"):
        knight_tour(6, clues={"a1": 3}, pattern="random")
    with pytest.raises(ValueError, match="clues"):
        count_tours(5, clues={"a1": 3}, directed=False)
    with pytest.raises(LimitError, match="2,500"):
        tour_exists(51, 50, clues={"a1": 3})


def test_a_beginning_whose_numbers_or_order_would_be_lost_points_to_clues():
    with pytest.raises(ValueError, match="clues"):
        knight_tour(5, beginning={"a1": 1, "b3": 7})
    with pytest.raises(TypeError, match="clues"):
        knight_tour(5, beginning={"a1", "b3"})
    for beginning in ({"a1": 1, "b3": 2}, {"a1": 0, "b3": 1}, dict.fromkeys(["a1", "b3"])):
        assert knight_tour(5, beginning=beginning).index("b3") == 1


def test_a_solved_tour_is_like_any_other():
    tour = knight_tour(5, clues={"a1": 1, "c3": 7})
    assert tour == validate_tour(str(tour)).tour == pickle.loads(pickle.dumps(tour))


@given(clued_boards(), st.sampled_from([list, iter, str]))
def test_a_validator_passes_exactly_the_tours_that_fit(drawn, form):
    board, tours, clues = drawn
    for tour in tours[:20] if board.size > 2 else ():
        answer = " ".join(map(str, tour)) if form is str else form(tour)
        faults = list(tour_violations(answer, board, clues=clues))
        assert {fault.kind for fault in faults} == ({"wrong_clue"} if faults else set())
        assert (not faults) == naive.fits(tour, clues)


def test_a_report_shows_the_step_that_misses_its_clue_and_the_dead_end():
    clues = {"a1": 1, "c5": 3}
    report = validate_tour("a1 b3 d4 b5", 5, clues=clues)
    assert str(report.violations[0]) == "line 1: step 3 is on d4, but the clue 3 is on c5"
    assert (report.violations[0].index, report.visited, report.dead_end) == (2, 4, 2)
    early = validate_tour("b1 c3", 5, clues={"c3": 25}).violations[0]
    assert early.message == "step 2 is on c3, but that cell has the clue 25"


def test_a_tour_of_a_smaller_board_does_not_pass_a_clue_that_it_never_meets():
    report = validate_tour(list(knight_tour(5)), clues={(7, 7): 40})
    assert [fault.kind for fault in report.violations] == ["wrong_clue"]
    assert report.dead_end == 0


def test_clues_follow_the_stated_order():
    tour = knight_tour(5, 6)
    flipped = [(y, x) for x, y in tour]
    assert validate_tour(flipped, 5, 6, order="row,col", clues={flipped[1]: 2})
