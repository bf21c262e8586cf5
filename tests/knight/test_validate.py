import json
import pickle
from itertools import cycle, islice

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import naive
from towertour import (
    CLOSED,
    OPEN,
    Board,
    InvalidSolutionError,
    LimitError,
    Tour,
    format_tour,
    iter_tours,
    knight_tour,
    read_tour,
    tour_violations,
    validate_tour,
)
from towertour.strategies import faulty_tours, tours

TOUR = knight_tour(6, type=CLOSED, structured=True)
CELLS = [tuple(cell) for cell in TOUR]
CONTAINERS = [list, tuple, iter, numpy.array, str, lambda cells: [list(cell) for cell in cells]]


def faults(answer, *size, **demands):
    return [(v.kind, v.index) for v in validate_tour(answer, *size, **demands).violations]


@given(tours(), st.sampled_from(CONTAINERS), st.integers(-99, 99), st.booleans())
def test_a_tour_is_valid_in_any_container(tour, container, shift, repeat_first):
    tour = tour.shifted(shift, -shift)
    cells = [tuple(cell) for cell in tour]
    report = validate_tour(container(cells + cells[: repeat_first and tour.type is CLOSED]))
    assert report
    assert (report.tour, report.board, report.type) == (tour, tour.board, tour.type)
    size = tour.board.width, tour.board.height
    assert report.structured == naive.is_structured(cells, *size, (shift, -shift))
    assert report.visited == len(cells)


@given(faulty_tours(), st.sampled_from(CONTAINERS))
def test_a_tour_damaged_in_one_place_is_rejected_there(faulty, container):
    cells, size = list(map(tuple, faulty.cells)), (faulty.board.width, faulty.board.height)
    assert not naive.is_tour(cells, *size)
    stated = {"shift_x": 0, "shift_y": 0}
    report = validate_tour(container(cells), *size, **stated)
    first = next(tour_violations(container(cells), *size, **stated))
    assert (first.kind, first.index) == (faulty.kind, faulty.index)
    assert report.violations[0] == first
    assert report.visited == (len(cells) if faulty.index is None else faulty.index)
    assert (report.tour, report.type, report.structured) == (None, None, False)


@given(st.permutations(list(knight_tour(3, 4))) | st.lists(st.sampled_from(CELLS), min_size=2))
def test_the_fast_paths_agree_with_the_naive_checker(cells):
    expected = naive.is_tour(cells, 3, 4)
    assert (
        bool(validate_tour(cells, 3, 4))
        == bool(validate_tour(numpy.array(cells), 3, 4))
        == expected
    )


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize("jump", [(3, 0), (0, 3), (4, 0), (2, 2), (1, 3)])
def test_straight_and_long_jumps_are_no_knight_s_moves(container, jump):
    assert faults(container([(0, 0), jump]), 8)[0] == ("not_a_knight_move", 1)


@pytest.mark.parametrize("container", CONTAINERS)
def test_a_move_that_wraps_round_the_edge_is_caught(container):
    # In row-by-row numbers, all these steps differ as knight's moves on a 3x4 board do.
    numbers = [0, 5, 10, 3, 8, 1, 6, 11, 4, 9, 2, 7]
    assert not validate_tour(container([divmod(n, 3)[::-1] for n in numbers]))


def test_a_step_number_used_twice_is_bad_numbering():
    grid = [[20 if step == 30 else step for step in row] for row in TOUR.grid()]
    for answer in (grid, numpy.array(grid), str(grid)):
        assert faults(answer) == [("bad_numbering", 20), ("bad_numbering", 30)]


def test_half_a_tour_is_no_tour():
    assert faults(CELLS[:18]) == faults(CELLS[:18], 6) == [("unvisited", None)]
    half = knight_tour(5, 6)
    for answer in (half, list(half), half.grid(), str(half)):
        assert validate_tour(answer)
        assert faults(answer, 10, 6) == [("unvisited", None)]


def test_demands_are_checked():
    plain = next(t for t in iter_tours(6, type=OPEN, start=(0, 0)) if not t.structured)
    for container in CONTAINERS:
        answer = container(list(map(tuple, plain)))
        found = tour_violations(answer, 6, type=CLOSED, structured=True, start="a1")
        assert [fault.kind for fault in found] == ["wrong_start", "wrong_type", "not_structured"]
    assert faults(TOUR, type="open") == [("wrong_type", None)]
    assert validate_tour(TOUR, type=OPEN).tour == TOUR
    assert validate_tour(TOUR, start="a6", structured=True)


def test_only_a_knight_s_move_can_close_a_tour():
    cells = list(knight_tour(5))
    assert faults([*cells, cells[0]]) == [("not_a_knight_move", 25)]
    assert faults([*CELLS, *CELLS[:2]]) == [("revisited", 36), ("revisited", 37)]


def test_memory_follows_the_input_and_not_the_board():
    for container in CONTAINERS:
        report = validate_tour(container([(0, 0), (10**9, 10**9)]))
        assert report.board == Board(10**9 + 1, 10**9 + 1)
        assert [fault.kind for fault in report.violations] == ["not_a_knight_move", "unvisited"]


def test_arrays_of_small_and_huge_integers_do_not_overflow():
    assert validate_tour(numpy.asarray(knight_tour(100), dtype="int8"))
    assert validate_tour(numpy.asarray(knight_tour(100), dtype="uint64") + numpy.uint64(2**63))
    assert not validate_tour(numpy.ma.masked_equal(numpy.asarray(TOUR), 3))


def test_one_cell_is_a_tour_only_where_the_board_is_stated():
    for answer in ([(0, 0)], "a1", "1", [[1]], "(0, 0)"):
        assert not validate_tour(answer)
        assert validate_tour(answer, 1), answer
    assert validate_tour(format_tour(knight_tour(1), "json"))


def test_a_shift_is_inferred_only_without_a_stated_board_or_from_1():
    from_one = [(x + 1, y + 1) for x, y in CELLS]
    assert validate_tour(from_one).inferred == ("board", "shift")
    assert validate_tour(str(from_one), 6, start=from_one[0]).inferred == ("shift",)
    assert validate_tour(from_one, 6).inferred == ("shift",)
    assert validate_tour(from_one, 6, shift_x=1, shift_y=1).inferred == ()
    assert not validate_tour(CELLS, shift_x=1)
    assert not validate_tour(" ".join(f"{'cdefgh'[x]}{y + 1}" for x, y in CELLS))


def test_swapped_axes_are_pointed_out():
    assert 'order as "row,col"' in str(validate_tour([*map(tuple, knight_tour(5, 6))], 6, 5))


def test_other_objects_are_read_too():
    assert validate_tour(TOUR.moves()).tour == TOUR
    assert validate_tour([y * 6 + x for x, y in CELLS]).tour == TOUR
    assert validate_tour(list(format_tour(TOUR, "algebraic"))).tour == TOUR
    assert validate_tour(json.loads("".join(format_tour(TOUR, "json")))).tour == TOUR
    assert validate_tour(read_tour(str(TOUR))).tour == TOUR
    assert faults([*format_tour(TOUR, "algebraic"), "zz"]) == [("unreadable", 36)]


@pytest.mark.parametrize("item", [None, (1,), (1, 2, 3), (1.5, 2), (True, 2), "xy", {1, 2}])
def test_a_damaged_item_is_unreadable(item):
    assert faults([*CELLS[:9], item, *CELLS[10:]]) == [("unreadable", 9)]


@pytest.mark.parametrize("answer", [None, 42, "", b"\xff\0\0\0\0", "no idea", set(CELLS), {}])
def test_an_incomprehensible_answer_is_a_report(answer):
    assert faults(answer) == [("unreadable", None)]


def test_only_wrong_arguments_and_missing_files_raise(tmp_path):
    for arguments in (
        {"n": 0},
        {"m": 5},
        {"layout": "ring"},
        {"n": 6, "start": (9, 9)},
        {"type": 1},
    ):
        with pytest.raises((TypeError, ValueError), match=r"must be|needs n"):
            tour_violations("", **arguments)
    with pytest.raises(FileNotFoundError):
        validate_tour(tmp_path / "absent.txt")
    assert "pathlib.Path" in str(validate_tour("tour.txt"))


def test_violations_stream_and_validation_has_a_limit(monkeypatch):
    assert len(list(islice(tour_violations(cycle(CELLS), 6), 500))) == 500
    monkeypatch.setattr("towertour._base.items.MAX_ITEMS", 1000)
    with pytest.raises(LimitError):
        validate_tour(cycle(CELLS))


def test_a_report_keeps_100_violations_and_travels():
    report = validate_tour(CELLS * 5)
    assert len(report.violations) == 100
    assert pickle.loads(pickle.dumps(report)) == report
    assert json.loads(json.dumps(report.as_dict()))["violations"][0]["kind"] == "revisited"
    with pytest.raises(InvalidSolutionError, match="returns to") as raised:
        report.raise_if_invalid()
    assert pickle.loads(pickle.dumps(raised.value)).violations == report.violations
    assert validate_tour(TOUR).raise_if_invalid() is None


def test_an_array_that_repeats_a_cell_in_place_of_another_is_no_tour():
    cells = [*CELLS[:-1], CELLS[-3]]  # as many cells, all knight's moves, and the whole extent
    assert naive.is_jump(*cells[-2:])
    assert faults(numpy.array(cells), 6) == [("revisited", 35), ("unvisited", None)]


@pytest.mark.parametrize("container", CONTAINERS)
def test_order_says_what_a_bare_pair_is_in_the_answer_the_call_and_the_messages(container):
    tour = knight_tour(5, 6, start=(2, 1))
    rows_first = [(y, x) for x, y in tour]
    stated = {"order": "row,col", "start": (1, 2)}
    assert validate_tour(container(rows_first), 5, 6, **stated).tour == tour
    assert list(tour_violations(container(rows_first), 5, 6, **stated)) == []
    assert not validate_tour(container(list(map(tuple, tour))), 5, 6, order="row,col")
    fault = next(tour_violations(container([(0, 1), (0, 2)]), 5, 6, order="row,col"))
    assert "(0, 1) to (0, 2)" in fault.message


def test_named_pairs_are_never_swapped():
    tour = knight_tour(5, 6, start=(2, 1))
    for answer in (
        tour,
        list(tour),
        iter(tour),
        format_tour(tour, "csv"),
        format_tour(tour, "json"),
    ):
        assert validate_tour(answer, 5, 6, order="row,col", start=tour[0]).tour == tour


def test_objects_keep_their_names():
    pandas = pytest.importorskip("pandas")
    tour = knight_tour(5, 6)
    frame = pandas.DataFrame(numpy.asarray(tour), columns=["x", "y"])
    for answer in (
        frame[["y", "x"]],
        frame.assign(note="n")[["note", "y", "x"]],
        frame.rename(columns={"x": "col", "y": "row"})[["row", "col"]].to_records(index=False),
        list(frame[["y", "x"]].itertuples(index=False)),
        [{"y": y, "x": x} for x, y in tour],
        {cell: step for step, cell in sorted(enumerate(tour), key=lambda pair: pair[1])},
        dict(enumerate(format_tour(tour, "algebraic"), 1)),
        [line.encode() for line in format_tour(tour)],
        memoryview(numpy.asarray(tour)),
    ):
        assert validate_tour(answer, 5, 6).tour == tour
    assert Tour.from_cells(frame[["y", "x"]]) == tour


def test_a_grid_s_faults_are_named_in_squares_where_the_puzzle_is():
    rows = (
        str(knight_tour(5, start="a1"))
        .replace(" 2 ", "XX ")
        .replace(" 3 ", " 2 ")
        .replace("XX ", " 3 ")
    )
    assert "step 2, a1 to a5," in str(validate_tour(rows, 5, start="a1"))
    assert "step 2, row 5 column 1 to row 1 column 1," in str(validate_tour(rows, 5))
