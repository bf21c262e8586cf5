import subprocess
import sys
import time
from itertools import islice
from unittest.mock import patch

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import naive
from towertour import (
    CLOSED,
    OPEN,
    Board,
    NoTourError,
    knight_tour,
    tour_exists,
    warnsdorff,
)

sides = st.integers(1, 45) | st.integers(3, 6)


def check(tour, n, m, type=None, structured=False, start=None, shift=(0, 0)):
    cells = list(tour)
    assert naive.is_tour(cells, n, m, shift)
    assert (tour.type is CLOSED) == naive.is_closed(cells)
    assert type in (None, tour.type)
    assert tour.structured == naive.is_structured(cells, n, m, shift)
    assert tour.structured or not structured
    assert start in (None, cells[0])


@given(sides, sides, st.sampled_from([None, OPEN, CLOSED]), st.booleans(), st.integers(), st.data())
def test_every_request_gets_its_tour_or_a_reason(n, m, type, structured, seed, data):
    dx, dy = data.draw(st.tuples(st.integers(), st.integers()))
    cell = data.draw(st.none() | st.tuples(st.integers(0, n - 1), st.integers(0, m - 1)))
    start = cell and (cell[0] + dx, cell[1] + dy)
    request = {"type": type, "structured": structured}
    placing = {"start": start, "shift_x": dx, "shift_y": dy, "seed": seed}
    if tour_exists(n, m, start=cell, **request):
        tour = knight_tour(n, m, **request, **placing)
        check(tour, n, m, **request, start=start, shift=(dx, dy))
    else:
        with pytest.raises(NoTourError, match=f"{n}x{m} board.*: "):
            knight_tour(n, m, **request, **placing)


@pytest.mark.parametrize(
    "size", [(1, 1), (2, 5), (3, 3), (3, 4), (3, 5), (6, 3), (3, 7), (4, 4), (5, 4)]
)
@pytest.mark.thorough
def test_existence_agrees_with_exhaustive_search(size):
    found = {
        (cells[0], naive.is_closed(cells), structured)
        for cells in naive.all_tours(*size)
        for structured in {False, naive.is_structured(cells, *size)}
    }
    for start in Board(*size):
        for type in (OPEN, CLOSED):
            for structured in (False, True):
                exists = tour_exists(*size, type=type, structured=structured, start=start)
                assert exists == ((start, type is CLOSED, structured) in found)


def test_5x5_from_a3():
    check(knight_tour(5, start="a3"), 5, 5, OPEN, start=(0, 2))


@pytest.mark.parametrize("type", [OPEN, CLOSED])
def test_all_starts_of_6x6(type):
    for start in Board(6, 6):
        check(knight_tour(6, type=type, start=start), 6, 6, type, start=start)


@pytest.mark.parametrize(
    ("n", "m", "type"),
    [(n, n, OPEN) for n in (11, 27, 41, 52, 74, 200, 201)]
    + [(4, 7, OPEN), (14, 4, OPEN)]
    + [(n, m, CLOSED) for n, m in [(6, 5), (14, 5), (18, 3), (3, 100), (5, 100)]],
)
@pytest.mark.thorough
def test_boards_that_trap_other_solvers(n, m, type):
    for structured in (False, True):
        check(knight_tour(n, m, type=type, structured=structured), n, m, type, structured)


def test_without_a_type_a_tour_is_closed_where_it_can_be():
    assert [knight_tour(*size).type for size in [(6, 6), (5, 5), (4, 8)]] == [CLOSED, OPEN, OPEN]


def test_a_seed_picks_the_tour():
    assert len({knight_tour(8, seed=seed) for seed in range(-5, 5)}) == 10


def test_seeds_on_one_board_do_not_affect_each_other():
    seeds = range(1, 301)  # more than are remembered
    tours = [knight_tour(8, seed=seed) for seed in seeds]
    assert len(set(tours)) == len(seeds)
    assert [knight_tour(8, seed=seed) for seed in reversed(seeds)] == tours[::-1]


def test_another_process_gives_the_same_tour():
    code = "from towertour import knight_tour; print(knight_tour(30, 21, type='open', seed=7))"
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed == f"{knight_tour(30, 21, type=OPEN, seed=7)}\n"


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        ({"n": 5, "type": CLOSED}, "even number of cells; an open tour exists"),
        ({"n": 4, "m": 9, "type": CLOSED}, "side of 4"),
        ({"n": 2, "m": 9}, "two cells across"),
        ({"n": 7, "start": "a2"}, "from a2: .* corners' colour; one exists from a corner"),
        ({"n": 4, "m": 9, "start": (1, 4)}, "outer line"),
        ({"n": 3, "m": 10, "type": OPEN, "start": (1, 2)}, "two corners.*a closed tour exists"),
        ({"n": 3, "m": 4, "structured": True}, "one exists that is not structured"),
        ({"n": 5, "structured": True, "start": (0, 2)}, "two of the eight"),
    ],
)
def test_a_refusal_gives_the_reason(request_, reason):
    with pytest.raises(NoTourError, match=reason):
        knight_tour(**request_)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"n": -1}, ValueError, "n must be an integer of 1 or more"),
        ({"n": 8.0}, TypeError, "n must be"),
        ({"n": 8, "m": True}, TypeError, "m must be"),
        ({"n": 8, "type": "round"}, ValueError, "type must be 'open' or 'closed'"),
        ({"n": 8, "structured": "no"}, TypeError, "structured must be True or False"),
        ({"n": 8, "start": (8, 0)}, ValueError, r"start must be .* \(0, 0\) to \(7, 7\)"),
        ({"n": 8, "start": "i1"}, ValueError, "from a1 to h8"),
        ({"n": 8, "start": 5}, TypeError, "start must be a pair"),
    ],
)
@pytest.mark.parametrize("function", [knight_tour, tour_exists])
def test_a_bad_argument_is_named(function, arguments, error, message):
    with pytest.raises(error, match=message):
        function(**arguments)


def test_numpy_integers_and_any_letter_case_are_accepted():
    tour = knight_tour(numpy.int8(100), type="Closed", start=numpy.array([1, 2]))
    assert tour == knight_tour(100, start=(1, 2))


@pytest.mark.parametrize("most_listed", [0, 81])
@given(st.integers(1, 9), st.integers(1, 9), st.data())
def test_warnsdorff_follows_the_rule_until_stuck(most_listed, n, m, data):
    start, *others = data.draw(st.permutations(list(Board(n, m, origin=(-3, 5)))))
    board = Board(n, m, origin=(-3, 5), holes=others[: data.draw(st.integers(0, 4))])
    with patch("towertour._knight.solve.warnsdorff._LISTED", most_listed):
        path = list(warnsdorff(board, start))
    left = set(board)

    def onward(cell):
        return [other for other in left if naive.is_jump(cell, other)]

    def rank(cell):
        distance = (cell[0] + 3 - (n - 1) / 2) ** 2 + (cell[1] - 5 - (m - 1) / 2) ** 2
        return len(onward(cell)), -distance

    assert path[0] == start
    for cell, following in zip(path, [*path[1:], None], strict=True):
        left.remove(cell)
        if following is None:
            assert not onward(cell)
        else:
            assert following in onward(cell)
            assert rank(following) == min(map(rank, onward(cell)))


def test_warnsdorff_sets_out_at_once_on_a_giant_board():
    assert list(islice(warnsdorff(Board(10**30), (1, 2)), 3)) == [(1, 2), (0, 0), (2, 1)]


@pytest.mark.slow
def test_sweep(capsys):
    """Every board to 40x40 and the thin ones to 200, from several starts and seeds."""
    boards = {(n, m) for n in range(1, 41) for m in range(1, 41)}
    boards |= {size for a in (3, 4, 5) for b in range(41, 201) for size in ((a, b), (b, a))}
    calls, refusals = [], 0
    for n, m in sorted(boards):
        starts = [
            None,
            (n - 1, 0),
            (n // 2, m // 2),
            (1 % n, 1 % m),
            (0, 2 * m // 3),
            (2 % n, m - 1),
        ]
        for type in (OPEN, CLOSED):
            for structured in (False, True):
                for start in dict.fromkeys(starts):
                    request = {"type": type, "structured": structured, "start": start}
                    if not tour_exists(n, m, **request):
                        refusals += 1
                        with pytest.raises(NoTourError):
                            knight_tour(n, m, **request)
                        continue
                    for seed in range(3):
                        began = time.process_time()
                        tour = knight_tour(n, m, **request, seed=seed)
                        calls.append((time.process_time() - began, n, m, str(request), seed))
                        check(tour, n, m, **request)
    with capsys.disabled():
        print(f"\n{len(calls):,} tours and {refusals:,} refusals; the slowest: {max(calls)}")
