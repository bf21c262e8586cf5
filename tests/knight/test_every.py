from itertools import islice

import pytest

from tests import naive
from towertour import CLOSED, OPEN, Board, LimitError, iter_tours

slow = pytest.mark.slow


@pytest.mark.parametrize(
    "size", [(1, 1), (3, 3), (3, 4), (7, 3), pytest.param((4, 5), marks=pytest.mark.thorough)]
)
@pytest.mark.parametrize("structured", [False, True])
def test_the_tours_are_those_of_a_naive_search(size, structured):
    expected = [
        t for t in naive.all_tours(*size) if not structured or naive.is_structured(t, *size)
    ]
    assert sorted(map(tuple, iter_tours(*size, structured=structured))) == sorted(expected)


@pytest.mark.parametrize("start", [(0, 0), (1, 0), (0, 1), (1, 2), (1, 4)])
def test_demands_only_filter(start):
    every = [list(tour) for tour in iter_tours(3, 10, start=start)]
    for type in (OPEN, CLOSED):
        wanted = [
            cells
            for cells in every
            if naive.is_closed(cells) == (type is CLOSED) and naive.is_structured(cells, 3, 10)
        ]
        found = iter_tours(3, 10, type=type, structured=True, start=start)
        assert sorted(map(list, found)) == sorted(wanted)


def count(tours):
    found = [tuple(tour) for tour in tours]
    assert len(set(found)) == len(found)
    return len(found)


def test_5x5_has_the_published_count():
    assert count(iter_tours(5)) == 1728  # OEIS A165134


@pytest.mark.parametrize(
    ("n", "m", "paths"),
    [(3, m, paths) for m, paths in enumerate([8, 0, 0, 52, 396, 560, 3048], 4)]  # A169696
    + [(4, 5, 82), (4, 6, 744), pytest.param(4, 7, 6378, marks=slow)],  # A079137
)
@pytest.mark.thorough
def test_thin_boards_have_the_published_counts(n, m, paths):
    assert count(iter_tours(n, m)) == 2 * paths


@pytest.mark.parametrize(
    ("n", "m", "cycles"),
    [(3, 10, 16), (3, 12, 176), (3, 14, 1536), pytest.param(6, 6, 9862, marks=slow)],
)
def test_closed_tours_have_the_published_counts(n, m, cycles):
    assert count(iter_tours(n, m, type=CLOSED, start=(0, 0))) == 2 * cycles  # A070030, A001230


@pytest.mark.parametrize("type", [OPEN, CLOSED])
@pytest.mark.parametrize("structured", [False, True])
def test_8x8_gives_its_first_tour_from_any_start(type, structured):
    for start in Board(8, 8):
        (cells,) = map(
            list, islice(iter_tours(8, type=type, structured=structured, start=start), 1)
        )
        assert naive.is_tour(cells, 8, 8)
        assert (cells[0], naive.is_closed(cells)) == (start, type is CLOSED)
        assert not structured or naive.is_structured(cells, 8, 8)


def test_a_large_board_needs_no_recursion():
    assert naive.is_tour(list(next(iter_tours(60))), 60, 60)


def test_impossible_and_oversized_requests_end_at_once():
    assert list(iter_tours(10**9 + 1, type=CLOSED)) == []
    with pytest.raises(LimitError):
        iter_tours(10**9)
    with pytest.raises(ValueError, match="start"):
        iter_tours(5, start=(5, 5))
