"""The contracts of attrs, numpy, hypothesis and Python itself."""

import pickle
from collections.abc import Sequence
from importlib.metadata import version

import attrs
import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.vendor.pretty import pretty

import towertour
from towertour import (
    Board,
    Cell,
    HanoiSolution,
    KnightMove,
    Move,
    Tower,
    TowertourError,
    knight_tour,
    puzzles,
    strategies,
    validate_tour,
)

PUBLIC = [getattr(m, name) for m in (towertour, puzzles, strategies) for name in m.__all__]
MODELS = [model for model in PUBLIC if isinstance(model, type) and attrs.has(model)]


@pytest.mark.parametrize("model", MODELS, ids=lambda model: model.__name__)
@settings(max_examples=10)
@given(data=st.data())
def test_every_model_is_drawn_evolved_listed_pickled_and_printed(model, data):
    value = data.draw(st.from_type(model))
    assert isinstance(value, model)
    assert attrs.evolve(value) == value == pickle.loads(pickle.dumps(value))
    assert attrs.asdict(value).keys() == {field.name for field in attrs.fields(type(value))}
    assert len(attrs.astuple(value)) == len(attrs.fields(type(value)))
    assert not any(
        private in pretty(value) for private in ("_route", "figures", "_towers", "answer=")
    )


def test_models_that_hold_cells_can_be_listed():
    board = Board(5, 5, holes=["a1"])
    assert attrs.asdict(board)["holes"] == {(0, 4)}
    assert attrs.asdict(validate_tour("b3 a5 c5", board))["violations"][0]["index"] == 2
    assert attrs.asdict(puzzles.TourPuzzle(board, beginning=["b3"]))["beginning"] == ((1, 2),)
    with pytest.raises(TypeError, match="both x and y"):
        Cell(3)


@pytest.mark.parametrize(
    ("lazy", "dtype"),
    [
        (knight_tour(6, shift_x=2**31), "i4"),
        (knight_tour(6, shift_y=-1), "u8"),
        (knight_tour(200)[::2], "i1"),
        (HanoiSolution(1, 0, 300, towers=301), "u1"),
    ],
    ids=repr,
)
def test_an_array_too_narrow_for_its_numbers_raises_as_numpy_does(lazy, dtype):
    with pytest.raises(OverflowError, match="out of bounds"):
        numpy.asarray(lazy, dtype=dtype)


@given(st.from_type(Sequence[int]) | st.from_type(Sequence))
def test_other_types_are_not_drawn_as_our_models(value):
    assert not type(value).__module__.startswith("towertour")


@pytest.mark.parametrize(
    "strategy",
    [
        "boards(max_holes=5)",
        "tours()",
        "tours(min_side=1, max_side=3)",
        "tours(max_side=40, type='closed', structured=True, max_holes=4)",
        "positions()",
        "move_lists(variant='cyclic')",
        "faulty_tours(max_holes=2)",
        "faulty_move_lists(towers=4)",
    ],
)
@pytest.mark.thorough
def test_the_strategies_pass_every_health_check(strategy):
    drawn = []

    @settings(suppress_health_check=[], max_examples=30)
    @given(eval(strategy, vars(strategies)))
    def draws(value):
        drawn.append(value)

    draws()
    assert drawn


def test_a_number_of_5000_digits_has_a_repr():
    huge = 10**5000
    for value in (
        Board(huge, huge, origin=(huge, 0), holes=[(huge, 1)]),
        Cell(huge, 0),
        KnightMove((huge, 0), (huge + 1, 2)),
        Move(huge, huge, 0),
        Tower([huge, 1]),
        knight_tour(huge, shift_x=huge),
        validate_tour([(huge, 0)], huge),
    ):
        assert "e5000" in repr(value) and "e5000" in str(value)
    assert repr(Board(10**50, 1)) == f"Board(width={10**50}, height=1, origin=Cell(x=0, y=0))"
    assert (repr(Tower([1])), repr(Tower())) == ("Tower(disks=(1,))", "Tower(disks=())")


def test_the_version_is_the_package_s():
    assert towertour.__version__ == version("towertour")


def test_the_base_of_the_errors_is_caught_as_a_value_error():
    with pytest.raises(ValueError, match="why"):
        raise TowertourError("why")
