from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import naive
from towertour import Board, LimitError, knight_tour

sides = st.integers(3, 12).map(lambda half: 2 * half)


def check(width, height, seed, shift=(0, 0), start=None):
    tour = knight_tour(
        width,
        height,
        pattern="symmetric",
        seed=seed,
        start=start,
        shift_x=shift[0],
        shift_y=shift[1],
    )
    assert naive.is_tour(list(tour), width, height, shift) and naive.is_closed(tour)
    assert start in (None, tour[0])
    cells = [(x - shift[0], y - shift[1]) for x, y in [*tour, tour[0]]]
    is_quarter = width == height and width % 4 == 2
    turned = [
        (width - 1 - y, x) if is_quarter else (width - 1 - x, height - 1 - y) for x, y in cells
    ]
    assert set(map(frozenset, pairwise(cells))) == set(map(frozenset, pairwise(turned)))
    return frozenset(map(frozenset, pairwise(cells)))


@given(sides, st.none() | sides, st.integers(), st.tuples(st.integers(-5, 0), st.integers(-5, 0)))
def test_a_turn_maps_a_symmetric_tour_to_itself(width, height, seed, shift):
    check(width, height or width, seed, shift, start=(0, 0))


@pytest.mark.parametrize("side", [8, 10, 50])
def test_seeds_give_different_tours(side):
    assert len({check(side, side, seed) for seed in range(5)}) == 5


@pytest.mark.slow
def test_every_size_is_served():
    for width in range(6, 151, 2):
        for height in {6, 8, width, 150}:
            check(width, height, width)


@pytest.mark.parametrize(
    ("board", "demands"),
    [
        (Board(7, 8), {}),
        (Board(4, 8), {}),
        (Board(152, 8), {}),
        (Board(8, 8, holes=["a1", "h8"]), {}),
        (Board(8, 8), {"type": "open"}),
        (Board(8, 8), {"structured": True}),
        (Board(8, 8), {"end": "b3"}),
        (Board(8, 8), {"beginning": ["a1", "b3"]}),
    ],
)
def test_anything_else_is_told_what_is_served(board, demands):
    with pytest.raises(ValueError, match="serves closed tours of boards without holes"):
        knight_tour(board, pattern="symmetric", **demands)


def test_a_search_that_never_succeeds_ends_in_an_error(monkeypatch):
    monkeypatch.setattr("towertour._knight.solve.symmetric._Orbits.attempt", lambda _: None)
    with pytest.raises(LimitError, match="no symmetric tour in 100 attempts"):
        knight_tour(8, pattern="symmetric")
