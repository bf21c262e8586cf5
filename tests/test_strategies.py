import pytest
from hypothesis import find, given, settings
from hypothesis import strategies as st

from tests import naive
from towertour import Cell, LazySequence, Move, Reading, Towers, strategies


@given(strategies.tours(max_side=6, type="closed", structured=True))
def test_tours_meet_their_demands(tour):
    cells, size = list(tour), (tour.board.width, tour.board.height)
    assert naive.is_tour(cells, *size)
    assert naive.is_closed(cells)
    assert naive.is_structured(cells, *size)


@given(strategies.move_lists(towers=4))
def test_move_lists_are_legal(legal):
    assert Towers(naive.played(legal.moves, legal.start)) == legal.final


@pytest.mark.parametrize(
    ("strategy", "kinds"),
    [
        (strategies.faulty_tours(), "off_board not_a_knight_move revisited unvisited"),
        (
            strategies.faulty_move_lists(),
            "no_such_tower same_tower empty_tower not_on_top larger_on_smaller unsolved",
        ),
    ],
)
@pytest.mark.thorough
def test_every_kind_of_fault_is_drawn(strategy, kinds):
    for kind in kinds.split():
        assert find(strategy, lambda faulty, kind=kind: faulty.kind == kind).kind == kind


def test_bounds_without_a_tour_are_refused_at_the_call():
    with pytest.raises(ValueError, match="no board"):
        strategies.tours(max_side=5, type="closed")


@given(strategies.tours(max_holes=5, type="closed", max_side=5))
def test_holes_give_tours_to_boards_that_have_none(tour):
    cells, board = list(tour), tour.board
    assert naive.is_tour(cells, board.width, board.height, holes=board.holes)
    assert naive.is_closed(cells)
    assert 1 <= len(board.holes) <= 5


def test_too_few_holes_for_any_tour_are_refused():
    with pytest.raises(ValueError, match="up to 1 hole"):
        strategies.tours(min_side=4, max_side=4, type="closed", max_holes=1)


@pytest.mark.parametrize("model", [Reading, LazySequence])
@pytest.mark.parametrize(
    ("wanted", "item"), [(Move, Move), (Cell, Cell), (Move | tuple[int, int], Move)]
)
@settings(max_examples=10)
@given(data=st.data())
def test_from_type_draws_the_items_that_are_asked_for(model, wanted, item, data):
    drawn = data.draw(st.from_type(model[wanted]))
    assert isinstance(drawn, model)
    assert all(type(each) is item for each in drawn)
