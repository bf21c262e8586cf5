"""Every layout, in every decoration: right answers are never called wrong, nor wrong ones right."""

from contextlib import suppress

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests import naive
from tests.read.answers import PIECES
from tests.read.samples import AROUND, MOVE_WRITERS, ON_EVERY_LINE, SAVED, TOUR_WRITERS
from towertour import (
    LimitError,
    ReadError,
    Towers,
    draw,
    format_moves,
    format_tour,
    knight_tour,
    read_moves,
    read_tour,
    solve_hanoi,
    validate_hanoi,
    validate_tour,
)
from towertour.strategies import faulty_move_lists, tours

DECORATIONS = {**AROUND, **ON_EVERY_LINE}


def one_of(table):
    return st.sampled_from(sorted(table)).map(table.get)


def sweep(cases):
    """A twelfth of a long sweep is quick. The property tests draw from all of it."""
    marks = [pytest.mark.thorough]
    return [pytest.param(case, marks=marks * (at % 12 > 0)) for at, case in enumerate(cases)]


def decorated(lines, decoration):
    is_code = lines[0][0] in "[{" or lines[0].startswith(("array", "     [,"))
    if is_code and decoration in ("full stops", "bold"):  # nobody treats its lines so
        decoration = "nothing"
    return "\n".join(DECORATIONS[decoration](lines))


def check_read_back(reports):
    """Check the reports on a right answer in each decoration. A few may be refusals."""
    assert reports["nothing"], reports["nothing"]
    assert [name for name, report in reports.items() if report.verdict == "invalid"] == []
    assert sum(map(bool, reports.values())) >= 0.7 * len(reports)


decorations = st.sampled_from(sorted(DECORATIONS))
tour_layouts = st.sampled_from(sorted(TOUR_WRITERS))


def cells_read(report):
    left, top = report.board.origin
    return [(x - left, y - top) for x, y in report.tour]


@pytest.mark.parametrize("layout", sweep(TOUR_WRITERS), ids=" ".join)
def test_a_tour_reads_back_in_every_decoration(layout):
    for n, m in [(5, 5), (8, 8)] + [(3, 4), (4, 3), (28, 3)] * (layout[0] != "indices"):
        cells = list(map(tuple, knight_tour(n, m)))
        lines = TOUR_WRITERS[layout](cells, n, m)
        reports = {name: validate_tour(decorated(lines, name)) for name in DECORATIONS}
        check_read_back(reports)
        assert (reports["nothing"].layout, cells_read(reports["nothing"])) == (layout[0], cells)


@given(tours(max_side=9), tour_layouts, one_of(SAVED))
def test_any_tour_reads_back_however_it_is_saved(tour, layout, save):
    size, cells = (tour.board.width, tour.board.height), list(map(tuple, tour))
    report = validate_tour(save("\n".join(TOUR_WRITERS[layout](cells, *size))), *size)
    assert report, str(report)
    assert cells_read(report) == cells


@pytest.mark.parametrize("name", [name for layout, name in TOUR_WRITERS if layout == "grid"])
def test_an_unfinished_grid_is_legal_so_far(name):
    for n, m in [(5, 5), (8, 8), (3, 4), (4, 3)]:
        cells = list(map(tuple, knight_tour(n, m)))
        for made in (3, 7, len(cells) - 2):
            report = validate_tour("\n".join(TOUR_WRITERS["grid", name](cells[:made], n, m)), n, m)
            assert [fault.kind for fault in report.violations] == ["unvisited"], str(report)
            assert report.visited == made


@given(tours(max_side=8), tour_layouts, decorations, st.data())
def test_a_tour_with_one_wrong_step_is_never_valid(tour, layout, decoration, data):
    size, cells = (tour.board.width, tour.board.height), list(map(tuple, tour))
    a, b = (data.draw(st.integers(0, len(cells) - 1)) for _ in "ab")
    change = data.draw(st.sampled_from(["swap", "replace", "drop"]))
    if change == "drop":
        del cells[a]
    else:
        cells[a], cells[b] = cells[b], cells[a if change == "swap" else b]
    assume(not naive.is_tour(cells, *size))
    # A grid from 1 with one 0 for "not visited" is also a full grid from 0.
    assume(layout[0] != "grid" or change == "swap" or 0 < a < len(cells) - 1)
    text = decorated(TOUR_WRITERS[layout](cells, *size), decoration)
    assert not validate_tour(text)
    assert not validate_tour(text, *size)


def written_solution(writer, disks, source, target, towers):
    moves = list(map(tuple, solve_hanoi(disks, source, target, towers=towers)))
    puzzle = {"disks": disks, "source": writer.names[source], "target": writer.names[target]}
    return moves, writer(moves, naive.stacked(disks, source, towers)), puzzle | {"towers": towers}


@pytest.mark.parametrize("name", sweep(MOVE_WRITERS))
def test_a_solution_reads_back_in_every_decoration(name):
    for size in [(3, 0, 2, 3), (1, 0, 1, 3), (2, 1, 0, 3), (5, 0, 3, 4)]:
        moves, lines, puzzle = written_solution(MOVE_WRITERS[name], *size)
        reports = {name: validate_hanoi(decorated(lines, name), **puzzle) for name in DECORATIONS}
        check_read_back(reports)
        assert reports["nothing"].move_count == len(moves)


@given(st.integers(3, 6), st.permutations([0, 1, 2]), one_of(MOVE_WRITERS), one_of(SAVED))
def test_any_solution_reads_back_however_it_is_saved(disks, towers, writer, save):
    moves, lines, _ = written_solution(writer, disks, towers[0], towers[1], 3)
    reading = read_moves(save("\n".join(lines)))
    order = {}  # words are in order of appearance, so any one-to-one numbering is right
    for item, move in zip(reading, moves, strict=True):
        *disk, source, target = item
        assert disk in ([], [move[0]])
        assert (order.setdefault(source, move[1]), order.setdefault(target, move[2])) == move[1:]
    assert len(writer.names[1]) > 1 or order == {0: 0, 1: 1, 2: 2}


@given(faulty_move_lists(max_disks=4), st.sampled_from(sorted(MOVE_WRITERS)), decorations)
def test_a_solution_with_one_wrong_move_is_never_valid(faulty, name, decoration):
    writer, moves = MOVE_WRITERS[name], list(map(tuple, faulty.moves))
    assume(
        moves and (len(moves), faulty.kind) != (1, "not_on_top")
    )  # a lone disk 1 is the smallest
    start = [list(tower) for tower in faulty.start] + [[]] * (faulty.kind == "no_such_tower")
    text = decorated(writer(moves, start), decoration)
    right = list(solve_hanoi(max(map(len, start)), *ends(faulty)))
    assume(text != decorated(writer(list(map(tuple, right)), start), decoration))
    assume(not (name == "disk then arrow" and [move[0] for move in moves] in ([0, 1, 2], [1, 2])))
    source, target = (writer.names[end] for end in ends(faulty))
    report = validate_hanoi(
        text, max(map(len, start)), source=source, target=target, towers=list(writer.names[:3])
    )
    assert not report


def ends(faulty):
    return [[len(tower) > 0 for tower in end].index(True) for end in (faulty.start, faulty.goal)]


JUNK = ["???", "...", "... and so on"]


@pytest.mark.parametrize("name", sweep(MOVE_WRITERS))
def test_a_damaged_line_inside_moves_is_never_skipped(name):
    _, lines, puzzle = written_solution(MOVE_WRITERS[name], 3, 0, 2, 3)
    inside = range(len(lines) - 6, len(lines)) if 7 <= len(lines) < 30 else ()
    for at in inside:
        for junk in JUNK:
            for spacing in ("\n", "\n\n"):
                text = spacing.join([*lines[:at], junk, *lines[at:]])
                assert not validate_hanoi(text, **puzzle), text
    assert validate_hanoi("\n".join(lines), **puzzle)


@pytest.mark.parametrize("layout", sweep(TOUR_WRITERS), ids=" ".join)
def test_a_damaged_line_inside_a_tour_is_never_skipped(layout):
    lines = TOUR_WRITERS[layout](list(map(tuple, knight_tour(6))), 6, 6)
    for junk in JUNK if len(lines) > 1 else ():
        text = "\n".join([*lines[: len(lines) // 2], junk, *lines[len(lines) // 2 :]])
        assert not validate_tour(text), text
    assert validate_tour("\n".join(lines))


@given(tours(), st.sampled_from(["grid", "cells", "algebraic", "json", "csv"]), st.data())
def test_what_format_tour_writes_reads_back_equal(tour, style, data):
    shifted = tour.shifted(*(data.draw(st.integers(-(10**12), 10**12)) for _ in "xy"))
    expected = tour if style in ("grid", "algebraic") else shifted
    assert list(read_tour("\n".join(format_tour(shifted, style)))) == list(expected)
    assert validate_tour(format_tour(shifted, style)).tour == expected


@given(
    st.integers(1, 6),
    (st.integers(3, 6) | st.integers(3, 104)).flatmap(
        lambda towers: st.permutations(range(towers))
    ),
    st.sampled_from(["steps", "towers", "letters", "json", "csv"]),
)
def test_what_format_moves_writes_reads_back_equal(disks, order, style):
    source, target, towers = order[0], order[1], len(order)
    moves = list(solve_hanoi(disks, source, target, towers=towers))
    start = Towers.stacked(disks, source, towers=towers)
    text = "\n".join(format_moves(moves, style, start=start))
    assert list(read_moves(text)) == moves
    assert validate_hanoi(text, disks, source=source, target=target, towers=towers).optimal


@st.composite
def mangled(draw):
    """A right answer with a few pieces put in and taken out."""
    if draw(st.booleans()):
        lines = draw(one_of(TOUR_WRITERS))(list(map(tuple, knight_tour(3, 4))), 3, 4)
    else:
        lines = written_solution(draw(one_of(MOVE_WRITERS)), 2, 0, 2, 3)[1]
    text = "\n".join(lines)
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(PIECES) + text[at + draw(st.integers(0, 12)) :]
    return text


@given(
    st.text() | st.binary() | st.lists(PIECES, max_size=30).map("".join) | mangled(),
    st.sampled_from([None, None, 0, 1, 2, 3]),
    st.sampled_from([1, 3]),
)
def test_any_text_gives_a_report_or_a_limit_error(text, layout, size):
    for validate, read, layouts in (
        (validate_tour, read_tour, ["grid", "squares", "coordinates", "indices"]),
        (validate_hanoi, read_moves, ["sentences", "pairs", "triples", "positions"]),
    ):
        options = {"layout": None if layout is None else layouts[layout]}
        with suppress(LimitError):
            report = validate(text, size, **options)
            assert str(report).startswith(("valid", "invalid", "unreadable"))
            assert report.as_dict()["valid"] == bool(report)
            assert draw(report).startswith("<svg")
        with suppress(LimitError, ReadError):
            assert read(text, **options).layout in layouts
