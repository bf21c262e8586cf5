import copy
import pickle
from concurrent.futures import ProcessPoolExecutor
from itertools import islice, pairwise

import attrs
import numpy
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests import naive
from towertour import (
    CLOSED,
    OPEN,
    Board,
    Cell,
    IllegalMoveError,
    InvalidSolutionError,
    KnightMove,
    LimitError,
    Tour,
    format_tour,
    knight_tour,
    tour_exists,
    validate_tour,
)
from towertour.strategies import tours

medium_tours = tours(max_side=70)
GIANT = 10**9


@st.composite
def giant_tours(draw):
    long = st.integers(GIANT, GIANT + 8)
    n, m = draw(st.permutations([draw(long), draw(long | st.integers(3, 24))]))
    start = draw(st.integers(0, n - 1)), draw(st.integers(0, m - 1))
    request = {"type": draw(st.sampled_from([OPEN, CLOSED])), "structured": draw(st.booleans())}
    assume(tour_exists(n, m, start=start, **request))
    tour = knight_tour(n, m, start=start, **request)
    assert (tour[0], tour.type, tour.size) == (start, request["type"], n * m)
    assert tour.structured or not request["structured"]
    return tour


@given(medium_tours, st.data())
def test_random_access_agrees_with_enumeration(tour, data):
    cells = list(tour)
    at = data.draw(st.integers(-len(cells), len(cells) - 1))
    assert tour[at] == cells[at]
    assert tour.index(cells[at]) == at % len(cells)
    assert list(reversed(tour)) == cells[::-1]
    outer = data.draw(st.slices(len(cells)))
    inner = data.draw(st.slices(len(cells[outer])))
    part, expected = tour[outer][inner], cells[outer][inner]
    assert list(part) == expected
    assert (len(part), bool(part), part.count(cells[at])) == (
        len(expected),
        bool(expected),
        expected.count(cells[at]),
    )
    assert cells[at] not in expected or part.index(cells[at]) == expected.index(cells[at])
    assert numpy.asarray(part).tolist() == list(map(list, expected))
    assert numpy.asarray(part).shape == (len(expected), 2)
    assert not isinstance(part, Tour)


@given(medium_tours, st.data())
def test_transformations_agree_with_lists(tour, data):
    cells = list(tour)
    assert list(tour.backwards()) == cells[::-1]
    assert list(tour.shifted(3, -4).transposed()) == [(y - 4, x + 3) for x, y in cells]
    grid = tour.grid()
    assert [grid[y][x] for x, y in cells] == list(range(len(cells)))
    closing = cells[:1] if tour.type is CLOSED else []
    assert [(move.start, move.end) for move in tour.moves()] == list(pairwise(cells + closing))
    at = data.draw(st.integers(0, len(cells) - 1))
    if closing:
        assert list(tour.starting_at(cells[at])) == cells[at:] + cells[:at]
    else:
        with pytest.raises(ValueError, match="only a closed tour"):
            tour.starting_at(cells[at])


@given(medium_tours)
def test_equality_is_by_board_and_cells(tour):
    outside = Tour.from_cells(list(tour))
    assert outside == tour
    assert hash(outside) == hash(tour)
    assert outside.grid() == tour.grid()
    assert tour != tour.backwards()
    assert tour != tour.shifted(1, 0)
    assert tour[2:9] == outside[2:9] != outside[3:10]


def test_tours_that_differ_only_late_are_unequal():
    one = knight_tour(40, type=CLOSED)
    cells = list(one)
    pivot = max(at for at, cell in enumerate(cells[:-2]) if naive.is_jump(cell, cells[-1]))
    assert Tour.from_cells(cells[: pivot + 1] + cells[:pivot:-1]) != one


@given(giant_tours(), st.data())
def test_a_giant_tour_is_consistent_anywhere(tour, data):
    at = data.draw(st.integers(0, tour.size - 2))
    assert tour.index(tour[at]) == at
    assert naive.is_jump(tour[at], tour[at + 1])
    assert list(tour[at : at + 40]) == [tour[k] for k in range(at, min(at + 40, tour.size))]
    # Ten cells each way cross the seams between blocks, as do those at the start and the corners.
    width, height = tour.board.width, tour.board.height
    anywhere = data.draw(st.integers(0, width - 1)), data.draw(st.integers(0, height - 1))
    x, y = data.draw(st.sampled_from([anywhere, tour[0], (0, 0), (width - 1, height - 1)]))
    for cell in [(x + d, y) for d in range(-20, 21)] + [(x, y + d) for d in range(-20, 21)]:
        assert (cell in tour) == (cell in tour.board)
        if cell in tour.board:
            step = tour.index(cell)
            assert tour[step] == cell
            for other in (step - 1, step + 1):
                if 0 <= other < tour.size:
                    assert naive.is_jump(cell, tour[other])
                    assert tour[other] in tour.board


@settings(max_examples=settings.default.max_examples // 5)
@given(giant_tours())
def test_nothing_lazy_expands_a_giant_tour(tour):
    assert next(reversed(tour)) == tour[-1] == tour.backwards()[0]
    assert tour.transposed().transposed() == tour == tour.shifted(5, 5).shifted(-5, -5)
    assert len(pickled := pickle.dumps(tour[5::2])) < 20_000
    assert pickle.loads(pickled) == tour[5::2]
    assert hash(copy.deepcopy(tour)) == hash(tour)
    assert str(tour) == repr(tour)
    assert tour._repr_svg_() is None
    if tour.type is CLOSED:
        turned = tour.starting_at(tour[tour.size // 3])
        assert turned[-1] == tour[tour.size // 3 - 1]
        assert turned.starting_at(tour[0]) == tour


@pytest.mark.parametrize(
    "expand", [Tour.grid, numpy.asarray, validate_tour, format_tour, Tour.from_cells]
)
def test_expanding_a_giant_tour_is_refused(expand):
    with pytest.raises(LimitError, match="past the limit"):
        expand(knight_tour(GIANT))


def test_giant_tours_stream_and_compare():
    tour = knight_tour(10**30)
    assert tour == knight_tour(10**30) != knight_tour(10**30, seed=1)
    assert len(list(islice(format_tour(tour, "json"), 5))) == 5
    with pytest.raises(OverflowError, match=r"\.size"):
        len(tour)
    with pytest.raises(LimitError, match="64-bit"):
        numpy.asarray(tour.shifted(2**63, 0)[:3])


def test_a_process_pool_shares_out_one_tour():
    tour = knight_tour(GIANT)
    parts = [tour[at : at + 500] for at in range(0, tour.size, tour.size // 4)]
    with ProcessPoolExecutor(2) as pool:
        assert list(pool.map(list, parts)) == list(map(list, parts))


def test_arrays_follow_numpy_s_protocol():
    tour = knight_tour(6)
    assert numpy.asarray(tour, dtype="int8").dtype == "int8"
    with pytest.raises(ValueError, match="copy=False"):
        tour.__array__(copy=False)


@pytest.mark.parametrize(
    "model", [Board(3, 4, origin=(1, 2)), KnightMove((0, 0), (1, 2)), knight_tour(5)]
)
def test_models_are_frozen_hashable_and_picklable(model):
    assert {model: 1}[pickle.loads(pickle.dumps(model))] == 1
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        setattr(model, attrs.fields(type(model))[0].name, None)


def test_illegal_models_cannot_be_built():
    with pytest.raises(IllegalMoveError):
        KnightMove((0, 0), (0, 3))
    with pytest.raises(InvalidSolutionError, match="never visited"):
        Tour.from_cells(list(knight_tour(5))[:-1])
    with pytest.raises(InvalidSolutionError):
        Tour.from_cells([])
    with pytest.raises(TypeError, match="from_cells"):
        Tour(Board(1, 2), (0, 0), [(0, 0)])
    with pytest.raises(ValueError, match="height"):
        Board(3, 0)


def test_only_cells_are_in_a_tour():
    tour = knight_tour(5)
    assert Cell(4, 4) in tour
    assert "e5" in tour[:]
    assert not any(value in tour for value in [(5, 0), (0, 0, 0), None, (0.5, 0), "ab"])
    with pytest.raises(ValueError, match="not in"):
        tour.index(tour[3], 4)
    with pytest.raises(IndexError):
        tour[25]


@pytest.mark.thorough
def test_a_long_route_is_iterated_to_its_end():
    tour = knight_tour(5000, 100)  # its repeated parts are longer than a chunk
    cells = set(tour)
    assert len(cells) == 500_000
    assert {tour[-1], tour[250_000]} <= cells


def test_long_slices_that_differ_only_late_are_unequal():
    tour = knight_tour(100, type=CLOSED, start=(50, 50))
    cells = list(tour)
    turn = next(at for at in range(9000, 9998) if naive.is_jump(cells[at], cells[-1]))
    other = Tour.from_cells(cells[: turn + 1] + cells[:turn:-1])
    assert tour[:9000] == other[:9000]
    assert tour[:] != other[:]


def test_a_cell_or_a_hole_has_a_chess_name_wherever_the_board_lies():
    board = Board(30, 3, origin=(-5, 7), holes=["b2"])
    names = [board.square(cell) for cell in [(-5, 9), (-4, 8), (24, 7), "C1"]]
    assert names == ["a1", "b2", "ad3", "c1"]
    with pytest.raises(ValueError, match="cell must be on the 30x3 board"):
        board.square((0, 0))


def test_a_chess_name_gives_its_cell_or_hole_back():
    board = Board(30, 3, origin=(-5, 7), holes=["b2"])
    assert all(board.cell(board.square(cell)) == cell for cell in [*board, *board.holes])
    assert (board.cell("A1"), board.cell("b2")) == ((-5, 9), (-4, 8))
    with pytest.raises(ValueError, match="square must be on the 30x3 board, from a1 to ad3"):
        board.cell("a4")
    with pytest.raises(ValueError, match="a square such as 'e4', not 'corner'"):
        board.cell("corner")


def test_a_board_without_a_height_is_square():
    assert Board(5, holes=["a1"]) == Board(5, 5, holes=[(0, 4)])


@pytest.mark.parametrize("size", [(1, 1), (4, 3), (5, 6), (28, 3)])
def test_from_cells_takes_chess_squares(size):
    tour = knight_tour(*size)
    squares = [tour.board.square(cell) for cell in tour]
    for cells in (squares, map(str.upper, squares), numpy.array(squares)):
        assert Tour.from_cells(cells) == tour


@pytest.mark.parametrize(
    ("cells", "error", "message"),
    [
        (["a1", "b3", "b4"], InvalidSolutionError, "step 3, b3 to b4, is not a knight's move"),
        (["b2"], InvalidSolutionError, "3 cells are never visited: a2, a1 and b1"),
        (["a1", "b0"], InvalidSolutionError, "b0, is off the 2x1 board"),
        (["a1", "b"], ValueError, "or a square such as 'e4', not 'b'"),
    ],
)
def test_from_cells_names_a_fault_by_its_squares(cells, error, message):
    with pytest.raises(error, match=message):
        Tour.from_cells(cells)
