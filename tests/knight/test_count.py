"""Counts against a naive search and the published tables, and narrow boards."""

import csv
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import naive
from tests.knight.requests import holed_board, kinds, small_boards
from tests.shared import DATA, json_lines, needs_data
from towertour import (
    CLOSED,
    Board,
    LimitError,
    count_tours,
    iter_tours,
    knight_tour,
    tour_exists,
    validate_tour,
)
from towertour._knight.solve import count, search, sweep


@given(small_boards(), kinds, st.booleans(), st.data())
def test_a_count_is_that_of_a_naive_search(drawn, type, structured, data):
    (board, tours), demands = drawn, {"type": type, "structured": structured}
    some = data.draw(st.sampled_from(tours or [tuple(board)[:1]]))
    demands["beginning"] = some[: data.draw(st.sampled_from([0, 0, 1, 2, 5, len(some)]))]
    ends = [None, *{other[-1] for other in tours} - {*demands["beginning"][:1]}]
    demands["end"] = data.draw(st.none() | st.sampled_from(ends))
    wanted = [t for t in tours if naive.meets(t, board.width, board.height, **demands)]
    assert count_tours(board, **demands) == len(wanted)


@given(small_boards(), kinds, st.booleans())
def test_an_undirected_count_is_that_of_the_sets_of_moves(drawn, type, structured):
    board, tours = drawn
    wanted = (t for t in tours if naive.meets(t, board.width, board.height, type, structured))
    moves = {
        frozenset(map(frozenset, zip(t, t[1:] + t[: type == "closed"], strict=False)))
        for t in wanted
    }
    assert count_tours(board, type=type, structured=structured, directed=False) == len(moves)


@pytest.mark.parametrize("type", [None, "open", "closed"])
@pytest.mark.parametrize(
    "ends", [{}, {"start": (0, 0)}, {"end": (1, 2)}, {"start": (0, 0), "end": (1, 2)}]
)
def test_structured_counts_are_those_of_the_list(type, ends):
    demands = {"type": type, "structured": True, **ends}
    assert count_tours(3, 10, **demands) == sum(1 for _ in iter_tours(3, 10, **demands))


def published():
    def marks(row):
        count, side = int(row["count"]), min(int(row["width"]), int(row["height"]))
        if side > 4 and count > 10**6:
            return [pytest.mark.slow]
        return [pytest.mark.thorough] * (count > 10**4)

    if not DATA.is_dir():
        return []
    with open(DATA / "counts.tsv", encoding="utf-8") as file:
        return [pytest.param(row, marks=marks(row)) for row in csv.DictReader(file, delimiter="\t")]


@needs_data
@pytest.mark.parametrize("row", published(), ids=lambda row: "{width}x{height}".format(**row))
def test_the_published_counts_come_out(row):
    start = tuple(map(int, row["start"].split(","))) if row["start"] else None
    demands = {"type": row["type"] or None, "start": start, "directed": row["directed"] == "yes"}
    assert count_tours(int(row["width"]), int(row["height"]), **demands) == int(row["count"])


def test_arrays_give_the_same_integers_past_64_bits(monkeypatch):
    monkeypatch.setattr(sweep, "_ARRAYS_FROM", 10)
    with_arrays = count_tours(3, 120, type=CLOSED)
    monkeypatch.setattr(sweep, "has_numpy", lambda: False)
    assert with_arrays == count_tours(3, 120, type=CLOSED) > 2**128


@pytest.mark.parametrize("states", [count.MAX_STATES_AT_ONCE, 0], ids=["swept", "listed"])
@pytest.mark.thorough
def test_the_few_tours_late_in_a_game_are_counted(monkeypatch, states):
    monkeypatch.setattr(count, "MAX_STATES_AT_ONCE", states)
    played = list(knight_tour(8, pattern="random", seed=3))[:34]
    assert count_tours(8, beginning=played) == sum(1 for _ in iter_tours(8, beginning=played)) > 0


def test_a_count_out_of_reach_says_what_is_within_it(monkeypatch):
    for size in (8, 10**9):
        with pytest.raises(LimitError, match="within reach are 3x5000"):
            count_tours(size)
    assert count_tours(9, type=CLOSED) == 0
    monkeypatch.setattr(count, "MAX_STATES_AT_ONCE", 1000)
    monkeypatch.setattr(count, "MAX_LISTING_STEPS", 1000)
    with pytest.raises(LimitError, match="within reach"):
        count_tours(Board(8, 8, holes=["d4", "e4"]))


@pytest.mark.parametrize("demand", [{"start": "a1"}, {"end": "a1"}, {"beginning": ["a1", "b3"]}])
def test_an_undirected_count_takes_no_end(demand):
    with pytest.raises(ValueError, match="directed=False"):
        count_tours(4, directed=False, **demand)


def test_a_chain_of_rooms_is_decided():
    rows = ["##".join(["...."] * 5)] * 4
    assert not tour_exists(Board.from_rows([rows[0], "." * len(rows[0]), *rows[2:]]))


@needs_data
@pytest.mark.thorough
def test_narrow_requests_are_decided():
    for request in json_lines("narrow.jsonl"):
        board, exists = Board.from_rows(request.pop("rows")), request.pop("exists")
        assert tour_exists(board, **request) == exists
        if exists:
            cells = list(knight_tour(board, **request))
            assert naive.is_tour(cells, board.width, board.height, holes=board.holes)
            assert naive.meets(list(map(list, cells)), board.width, board.height, **request)


@pytest.mark.thorough
def test_the_sweep_decides_as_the_search_does(monkeypatch):
    def stalled(*_):
        raise LimitError

    random = Random(0)
    requests = [
        (
            holed_board(random, random.randint(3, 4), random.randint(5, 12), 0.06),
            random.choice([None, "open", "closed"]),
        )
        for _ in range(60)
    ]
    searched = [board.holes and tour_exists(board, type=type) for board, type in requests]
    assert True in searched and False in searched
    monkeypatch.setattr(search, "_search", stalled)
    for (board, type), exists in zip(requests, searched, strict=True):
        assert not board.holes or tour_exists(board, type=type) == exists
        if exists:
            cells = list(knight_tour(board, type=type))
            assert naive.is_tour(cells, board.width, board.height, holes=board.holes)
            assert naive.meets(cells, board.width, board.height, type)


@pytest.mark.parametrize("board", [Board(1), Board(2, 1, holes=["b1"])])
def test_the_tour_of_one_cell_ends_where_it_starts(board):
    ends = {"start": "a1", "end": "a1"}
    assert count_tours(board, **ends) == len(list(iter_tours(board, **ends))) == 1
    assert count_tours(board, type="closed", **ends) == 0
    assert validate_tour(knight_tour(board, **ends), board, **ends)
