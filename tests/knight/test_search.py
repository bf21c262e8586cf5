"""Holes, ends, beginnings and patterns."""

import json
import pickle
import re
from functools import cache
from itertools import islice, pairwise
from random import Random

import numpy
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests import naive
from tests.knight.requests import holed_board, random_request
from towertour import (
    CLOSED,
    OPEN,
    Board,
    IllegalMoveError,
    LimitError,
    NoTourError,
    draw,
    format_tour,
    iter_tours,
    knight_tour,
    strategies,
    tour_exists,
    tour_violations,
    validate_tour,
    warnsdorff,
)

LEVEL = Board(6, 5, holes=["a5", "c3", "d3", "f1"])
all_tours = cache(lambda board: list(naive.all_tours(board.width, board.height, board.holes)))


def check(board, demands):
    cells, size = list(knight_tour(board, **demands)), (board.width, board.height)
    assert naive.is_tour(cells, *size, holes=board.holes)
    assert naive.meets(cells, *size, **demands)


@st.composite
def tiny_requests(draw):
    """A board made of a knight's walk, so that many have tours, and any demands."""
    width, height = draw(st.sampled_from([(3, 3), (3, 4), (4, 4), (5, 3), (4, 5), (3, 7), (5, 5)]))
    whole, random = Board(width, height), draw(st.randoms(use_true_random=True))

    def walk(board, length):
        cells = [random.choice(list(board))]
        while len(cells) < length and (near := set(board.neighbours(cells[-1])) - set(cells)):
            cells.append(random.choice(sorted(near)))
        return cells

    kept = {
        *walk(whole, random.randint(1, 20)),
        *random.sample(list(whole), random.choice([0, 0, 1])),
    }
    board = Board(width, height, holes=set(whole) - kept)
    played = draw(st.sampled_from([walk(board, 25), *all_tours(board)[:3]]))
    demands = {
        "type": draw(st.sampled_from([None, OPEN, CLOSED])),
        "structured": random.random() < 0.1,
    }
    demands["beginning"] = list(played[: random.choice([0, 0, 1, 1, 2, 4, 25])])
    end = random.choice([None, None, played[-1], random.choice(list(board))])
    demands["end"] = None if [end] == demands["beginning"][:1] else end
    return board, demands, list(played)


@given(tiny_requests())
def test_existence_every_tour_and_dead_end_agree_with_brute_force(request):
    board, demands, played = request
    tours = [t for t in all_tours(board) if naive.meets(t, board.width, board.height, **demands)]
    assert tour_exists(board, **demands) == bool(tours)
    assert sorted(map(tuple, iter_tours(board, **demands))) == sorted(tours)
    if tours:
        tour = knight_tour(board, **demands)
        assert tuple(tour) in tours
        assert (tour.type is CLOSED) == any(map(naive.is_closed, tours))
    else:
        with pytest.raises(NoTourError):
            knight_tour(board, **demands)
    lost = (
        at for at in range(len(played)) if all(list(t[: at + 1]) != played[: at + 1] for t in tours)
    )
    report = validate_tour(played, board, **demands)
    assert report.dead_end == next(lost, None)
    assert report.valid == (tuple(played) in tours)


def decide(seed, count):
    """The share of some random requests that have a tour, each of which is checked."""
    random, found = Random(seed), 0
    for _ in range(count):
        board, demands = random_request(random)
        if tour_exists(board, **demands):
            check(board, demands)
            found += 1
    return found / count


def test_random_requests_are_decided():
    assert decide(0, 300) == 116 / 300


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 11))
def test_50_000_random_requests_are_decided(seed):
    assert 0.35 < decide(seed, 5000) < 0.45


@pytest.mark.parametrize(
    ("rows", "demands", "reason"),
    [
        ("#..... " + "...... " * 4 + ".....#", {}, "18 cells of one colour and 16 of the other"),
        ("...... " * 6, {"start": "a1", "end": "f6"}, "ends differ in colour, unlike a1 and f6"),
        (
            "...... " * 6,
            {"start": "a1", "end": "f1", "type": CLOSED},
            "a1 and f1 are not a knight's",
        ),
        (
            "...... ..#... .#.... ...... ...... .#.#..",
            {},
            r"\(0, 0\) is a knight's move from no cell",
        ),
        ("...... ..#... ...... ...... ...... ....#.", {"type": CLOSED}, "colour"),
        (
            "...... ..#... ...... ...... ...... ...#..",
            {"type": CLOSED},
            r"\(0, 0\) has only one neighbour",
        ),
        ("...##... ...##... ...##... ...##...", {}, "falls into 2 parts"),
        ("...... " * 6, {"beginning": ["d4", "b3", "d2"], "end": "b3"}, "visited b3 already"),
        (
            ".#.... ...... ...... ...#.. ...... ......",
            {"structured": True},
            "a hole lies on the corner move",
        ),
    ],
)
def test_no_tour_comes_with_a_reason_to_check(rows, demands, reason):
    board = Board.from_rows(rows.split())
    with pytest.raises(NoTourError, match=reason):
        knight_tour(board, **demands)


def test_each_reason_is_true_of_its_board():
    random, seen = Random(3), set()
    for _ in range(1500):
        board = holed_board(random, 6, 5, 0.25)
        try:
            knight_tour(board, type=CLOSED)
        except NoTourError as error:
            why = str(error).partition(": ")[2]
            cells = [tuple(map(int, cell)) for cell in re.findall(r"\((\d), (\d)\)", why)]
            exits = [len(board.neighbours(cell)) for cell in cells]
            if "no move to spare" in why:
                assert set(exits[:-1]) == {2} and len(cells) > 3
                assert all(naive.is_jump(cell, cells[-1]) for cell in cells[:-1])
            assert "only one neighbour" not in why or exits == [1]
            assert "from no cell" not in why or exits == [0]
            seen |= set(re.findall("to spare|one neighbour|no cell|ruled out", why))
    assert len(seen) == 4


@pytest.mark.parametrize(
    "function", [knight_tour, tour_exists, iter_tours, validate_tour, tour_violations]
)
@pytest.mark.parametrize(
    ("demands", "error", "message"),
    [
        ({"start": "c3"}, ValueError, "c3 is a hole"),
        ({"end": (0, 0)}, ValueError, r"\(0, 0\) is a hole"),
        ({"start": "a1", "end": (0, 4)}, ValueError, "end must differ"),
        ({"start": "a1", "beginning": ["b3", "a1"]}, ValueError, "beginning starts at b3"),
        ({"beginning": ["a1", "a2"]}, IllegalMoveError, "step 2 .* not a knight's move"),
        ({"beginning": ["a1", "b3", "a1"]}, IllegalMoveError, "visited already"),
        ({"beginning": ["b3", "a5"]}, IllegalMoveError, "is a hole"),
        ({"beginning": "a1 b3"}, TypeError, "iterable of pairs"),
        ({"m": 5}, ValueError, "leave out m"),
    ],
)
def test_a_wrong_request_is_an_error_at_the_call(function, demands, error, message):
    answer = [""] if function in (validate_tour, tour_violations) else []
    with pytest.raises(error, match=message):
        function(*answer, LEVEL, **demands)


def test_a_board_leaves_its_holes_out():
    assert LEVEL.rows() == ("#.....", "......", "..##..", "......", ".....#")
    assert (
        Board.from_rows("\n".join(LEVEL.rows()))
        == LEVEL
        == eval(repr(LEVEL), {"Board": Board, "Cell": lambda x, y: (x, y)})
    )
    assert LEVEL.size == len(list(LEVEL)) == 26
    assert ("c3" in LEVEL, "b3" in LEVEL, (0, 0) in LEVEL.neighbours("b3")) == (False, True, False)
    assert not set(warnsdorff(LEVEL, "a1")) & LEVEL.holes
    for build, message in [
        (lambda: Board(3, 3, holes=[(3, 0)]), "each hole must be on the 3x3 board"),
        (lambda: Board(1, 1, holes=["a1"]), "at least one cell"),
        (lambda: Board.from_rows(["...", ".."]), "row 2 has 2 cells, but row 1 has 3"),
        (lambda: Board.from_rows([".x."]), "row 1 has 'x'"),
    ]:
        with pytest.raises(ValueError, match=message):
            build()


def test_a_tour_carries_its_holes():
    tour = knight_tour(LEVEL)
    for other in (
        tour.shifted(3, -9),
        tour.transposed(),
        tour.backwards(),
        pickle.loads(pickle.dumps(tour)),
    ):
        board = other.board
        assert naive.is_tour(list(other), board.width, board.height, board.origin, board.holes)
        assert validate_tour(other).tour == other == validate_tour(numpy.asarray(other), board).tour
    assert tour.grid()[2][2:4] == (-1, -1)
    assert validate_tour(tour.grid(), LEVEL).tour == tour
    assert draw(tour).count('data-part="hole"') == 4
    assert validate_tour(tour).as_dict()["board"]["holes"] == [[0, 0], [2, 2], [3, 2], [5, 4]]


@given(
    strategies.tours(max_side=7, max_holes=30),
    st.sampled_from(["grid", "cells", "algebraic", "json", "csv"]),
)
def test_a_tour_with_holes_reads_back_in_every_style(tour, style):
    assume(tour.board.holes)
    text = "\n".join(format_tour(tour, style))
    assert validate_tour(text, tour.board, strict=True).tour == tour
    assert not validate_tour(text, tour.board.width, tour.board.height)
    if style in ("grid", "json"):
        assert validate_tour(text).tour == tour


def test_only_a_tour_with_holes_is_written_as_version_2():
    tour = knight_tour(Board.from_rows(["######", *LEVEL.rows()])).shifted(5, 5)
    document = json.loads("".join(format_tour(tour, "json")))
    assert (document["version"], document["origin"]) == (2, [5, 5])
    assert validate_tour(document).tour == tour
    assert json.loads("".join(format_tour(knight_tour(8, end="a1"), "json")))["version"] == 1


@pytest.mark.parametrize("mark", ["  ", " X", "__", " 0", "-1", " .", " *", " ■"])
def test_a_stated_board_s_holes_may_be_any_mark_or_blank(mark):
    tour = knight_tour(LEVEL)
    text = str(tour).replace(" #", mark)
    assert validate_tour(text, LEVEL).tour == tour
    assert not validate_tour(text)


@pytest.mark.parametrize("container", [list, iter, numpy.array, str])
def test_holes_ends_and_beginnings_are_demanded(container):
    cells = list(map(tuple, knight_tour(6, beginning=["a1", "b3", "c5"], end="f1")))

    def faults(board=6, **demands):
        return [(v.kind, v.index) for v in tour_violations(container(cells), board, **demands)]

    assert faults(beginning=["a1", "b3", "c5"], end="f1") == []
    assert faults(beginning=["a1", "b3", "d4", "e6"], end="b1") == [
        ("wrong_start", 2),
        ("wrong_end", 35),
    ]
    assert faults(Board(6, 6, holes=["b3"])) == [("off_board", 1)]


def test_dead_end_waits_until_it_is_read_and_has_a_limit(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("towertour._knight.solve.as_cycle.any_cells", pytest.fail)
        report = validate_tour("b3 d4 c2 e3 d5", 8, type=CLOSED)
        assert report == pickle.loads(pickle.dumps(report))
        assert "dead_end" not in report.as_dict() and "dead" not in str(report)
    assert report.dead_end == 2  # a1 has lost both of its neighbours' spare moves
    assert validate_tour("no idea", 5, type=CLOSED).dead_end == 0
    with pytest.raises(LimitError):
        _ = validate_tour([(0, 0), (1, 2)], 1000).dead_end


def test_a_search_out_of_steps_never_claims_that_there_is_no_tour(monkeypatch):
    monkeypatch.setattr("towertour._knight.solve.search.MAX_SEARCH_STEPS", 0)
    with pytest.raises(LimitError, match="neither a tour nor"):
        for seed in range(50):
            knight_tour(3, 40, pattern="random", seed=seed)


def test_the_colours_answer_at_any_size_and_the_search_has_a_limit():
    assert not tour_exists(Board(10**9, 10**9, holes=[(0, 0), (1, 1)]))
    with pytest.raises(LimitError, match="250,000"):
        knight_tour(501, 500, end=(0, 0))


@pytest.mark.parametrize(
    "sides", [range(30, 62, 2), pytest.param(range(62, 301, 2), marks=pytest.mark.slow)]
)
def test_the_straight_pattern_has_at_most_10n_turns(sides):
    for n in sides:
        cells = list(knight_tour(n, pattern="straight"))
        assert naive.is_tour(cells, n, n)
        assert naive.turns(cells) <= 10 * n


def test_two_random_tours_share_few_moves():
    one, other = (list(knight_tour(60, pattern="random", seed=seed)) for seed in (0, 1))
    assert naive.is_tour(one, 60, 60)
    assert (
        len(set(map(frozenset, pairwise(one))) & set(map(frozenset, pairwise(other)))) < 0.4 * 3600
    )
    assert one == list(knight_tour(60, pattern="random"))


def test_listing_goes_on_where_tours_are_hard_to_come_by():
    for size in ((3, 200), (60, 4)):
        tours = list(map(tuple, islice(iter_tours(*size), 200)))
        assert len(set(tours)) == 200
        assert all(naive.is_tour(tour, *size) for tour in tours)


@pytest.mark.parametrize(
    ("rows", "demands", "why"),
    [
        ("..... ..... .#... ..... #....", {"start": "a2"}, "more cells, that of a5, and a2 is"),
        ("#.# ... .#. ..#", {"start": (0, 3)}, "2 parts, and the tour starts there"),
        ("#.# ... .#. ..#", {"end": (0, 3)}, "2 parts, and the tour ends there"),
        ("#. ## ..", {"type": "open", "beginning": [(1, 0), (0, 2)]}, "knight is stuck there"),
    ],
)
def test_a_reason_says_what_part_its_cell_plays(rows, demands, why):
    with pytest.raises(NoTourError, match=why):
        knight_tour(Board.from_rows(rows.split()), **demands)


def test_chambers_with_narrow_doors_are_decided_with_both_ends_free():
    doors = {(7, 4), (7, 8), (16, 12), (16, 4), (26, 4), (25, 12)}
    walls = {(x, y) for x in (7, 8, 16, 17, 25, 26) for y in range(31)}
    assert not tour_exists(Board(34, 31, holes=walls - doors))
