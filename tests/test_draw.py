import re
import struct
import subprocess
import sys
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from hypothesis import given

from tests import naive
from towertour import (
    CLOSED,
    Board,
    HanoiSolution,
    LimitError,
    Svg,
    Towers,
    draw,
    knight_tour,
    validate_hanoi,
    validate_tour,
)
from towertour.puzzles import HanoiPuzzle, TourPuzzle
from towertour.strategies import positions, tours

SVG = "{http://www.w3.org/2000/svg}"
THINGS = [
    Board(4, 3, holes=["a1"]),
    validate_tour("a1 b3", 5),
    HanoiPuzzle.random(3, variant="cyclic"),
    TourPuzzle(Board(5, 5), start="a1", end="c3"),
    knight_tour(6),
    knight_tour(1),
    Towers.stacked(3),
    HanoiSolution(3),
    HanoiSolution(0),
    validate_tour("a1 b3 b9 ??? c2", 5),
    validate_tour("1 2 3\n4 5\n7 8 9"),
    validate_tour(""),
    validate_hanoi("A -> B, A -> D", 2),
    validate_hanoi("", 0),
]


def parts(root, name):
    return root.findall(f".//*[@data-part='{name}']")


def pairs(text):
    return [tuple(map(float, pair)) for pair in re.findall(r"(-?[\d.]+),(-?[\d.]+)", text)]


class Sheet:
    """Reads a picture's points back as cells."""

    def __init__(self, picture, width):
        self.root = ElementTree.fromstring(picture)
        (board,) = parts(self.root, "board")
        self.left, self.top = float(board.get("x")), float(board.get("y"))
        self.unit = float(board.get("width")) / width

    def cell(self, x, y):
        return (float(x) - self.left) // self.unit, (float(y) - self.top) // self.unit

    def moves(self, name):
        lines = (pairs(line.get("points")) for line in parts(self.root, name))
        return [(self.cell(*a), self.cell(*b)) for line in lines for a, b in pairwise(line)]


@given(tours(max_side=30))
def test_the_picture_of_a_tour_has_its_geometry(tour):
    sheet, cells = Sheet(draw(tour), tour.board.width), list(tour)
    assert sheet.moves("path") == list(pairwise(cells))
    assert sheet.moves("closing-move") == [(cells[-1], cells[0])] * (tour.type is CLOSED)
    corners = sheet.moves("corner-move")
    assert len(corners) == 8 * tour.structured
    assert set(map(frozenset, corners)) <= set(map(frozenset, pairwise([*cells, cells[0]])))
    (start,), (end,) = parts(sheet.root, "start"), parts(sheet.root, "end")
    assert sheet.cell(start.get("cx"), start.get("cy")) == cells[0]
    half = float(end.get("width")) / 2
    assert sheet.cell(float(end.get("x")) + half, float(end.get("y")) + half) == cells[-1]
    numbered = {
        int(text.text): sheet.cell(disc.get("cx"), disc.get("cy"))
        for disc, text in parts(sheet.root, "step")
    }
    assert numbered == dict(enumerate(cells, 1)) or (
        not numbered and max(max(cells)) > 0 and sheet.unit < 38
    )


def test_a_report_marks_each_fault_and_shades_the_unvisited():
    cells = [(0, 0), (1, 2), (1, 3), (3, 4), (1, 3)]
    sheet = Sheet(draw(validate_tour(cells, 5)), 5)
    assert sheet.moves("wrong-move") == [((1, 2), (1, 3))]
    marks = [sheet.cell(*pairs(mark.get("transform"))[0]) for mark in parts(sheet.root, "fault")]
    assert marks == [(1, 3), (1, 3)]
    shaded = {sheet.cell(r.get("x"), r.get("y")) for r in parts(sheet.root, "unvisited")}
    assert shaded == {(x, y) for x in range(5) for y in range(5)} - set(cells)


def test_a_report_marks_the_closing_move_that_a_tour_lacks():
    tour = knight_tour(6, type="open")
    sheet = Sheet(draw(validate_tour(tour, type="closed")), 6)
    assert sheet.moves("missing-move") == [(tour[-1], tour[0])]


def test_a_report_draws_a_move_from_where_it_was_written():
    sheet = Sheet(draw(validate_tour("a1-b3, b3-c5, d5-e7", 8)), 8)
    assert (sheet.moves("wrong-move"), len(sheet.moves("path"))) == ([((3, 3), (4, 1))], 2)


def test_the_knight_walks_the_tour():
    tour = knight_tour(6)
    sheet = Sheet(draw(tour, animate=True), 6)
    motion = parts(sheet.root, "knight")[0].find(f"{SVG}animateTransform")
    stops = [sheet.cell(*point) for point in pairs(motion.get("values"))]
    assert stops[1:-1] == [*tour, tour[0]]


def stacks_in(element, places=None):
    """The position that a picture's disks make, from where they are drawn."""
    pegs = [float(peg.get("x1")) for peg in parts(element, "peg")]
    disks = parts(element, "disk")
    places = places or [pairs(disk.get("transform"))[0] for disk in disks]
    lowest_first = sorted(zip(places, disks, strict=True), key=lambda pair: -pair[0][1])
    return [[int(disk[1].text) for (x, _), disk in lowest_first if x == peg] for peg in pegs]


@given(positions(towers=4, max_disks=20))
def test_the_picture_of_a_position_has_its_disks(position):
    assert stacks_in(ElementTree.fromstring(draw(position))) == list(map(list, position))


def test_a_strip_shows_every_position():
    moves, start = list(HanoiSolution(3)), naive.stacked(3, 0)
    panels = parts(ElementTree.fromstring(draw(HanoiSolution(3))), "position")
    assert list(map(stacks_in, panels)) == [naive.played(moves[:made], start) for made in range(8)]


def test_disks_lift_cross_and_drop_from_the_start_to_the_goal():
    root = ElementTree.fromstring(draw(HanoiSolution(3), animate=True))
    ways = [
        pairs(disk.find(f"{SVG}animateTransform").get("values")) for disk in parts(root, "disk")
    ]
    assert stacks_in(root, [way[0] for way in ways]) == naive.stacked(3, 0)
    assert stacks_in(root, [way[-1] for way in ways]) == naive.stacked(3, 1)
    peg_top = float(parts(root, "peg")[0].get("y1"))
    for way in ways:
        assert all(a[0] == b[0] or a[1] == b[1] < peg_top for a, b in pairwise(way))


def test_a_hanoi_report_shows_the_position_and_the_illegal_move():
    root = ElementTree.fromstring(draw(validate_hanoi("A -> C, A -> C", 3)))
    assert stacks_in(root) == [[3, 2], [], [1]]
    arc, pegs = pairs(parts(root, "move")[0].get("d")), parts(root, "peg")
    assert [arc[0][0], arc[-1][0]] == [float(pegs[at].get("x1")) for at in (0, 2)]


@pytest.mark.parametrize("thing", THINGS, ids=repr)
@pytest.mark.parametrize("animate", [False, True])
def test_a_picture_is_titled_and_keeps_to_itself(thing, animate):
    picture = draw(thing, animate=animate)
    root = ElementTree.fromstring(picture)
    assert root.find(f"{SVG}title").text == root.get("aria-label")
    assert not re.search(r"<script|<style| id=| class=|href|url\(", picture)
    for element in root.iterfind(".//*[@keyTimes]"):
        times = list(map(float, element.get("keyTimes").split(";")))
        assert (times[0], times[-1], times) == (0, 1, sorted(times))
        assert len(times) == len(element.get("values").split(";"))
        assert element.get("repeatCount") == "indefinite"
    assert thing._repr_svg_() == draw(thing) == draw(thing)._repr_svg_()
    assert picture.png().startswith(b"\x89PNG")


def test_words_from_a_user_stay_text():
    root = ElementTree.fromstring(draw(validate_hanoi('A -> B\n<g id=""> &\x01', 1)))
    assert '<g id="">' in "".join(root.itertext())


@pytest.mark.parametrize(
    "thing",
    [
        knight_tour(301),
        knight_tour(3, 2000),
        HanoiSolution(9),
        Towers.stacked(65),
        validate_tour("a1", 10**9),
    ],
    ids=lambda thing: type(thing).__name__,
)
def test_past_the_limit_a_notebook_gets_no_picture(thing):
    with pytest.raises(LimitError):
        draw(thing)
    assert thing._repr_svg_() is None
    assert thing._repr_text_() == repr(thing)


def test_errors_name_the_cause(monkeypatch):
    with pytest.raises(TypeError, match="must be a Tour"):
        draw([(0, 0)])
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    with pytest.raises(ImportError, match=r"towertour\[png\]"):
        draw(knight_tour(5)).png()


def texts(picture):
    return [text.text for text in ElementTree.fromstring(picture).iter(f"{SVG}text")]


def test_letters_give_towers_a_b_c_disks_from_1_and_chess_axes():
    assert sorted(texts(draw(Towers.stacked(2), letters=True))) == ["1", "2", "A", "B", "C"]
    assert "3. disk 1: C to B" in texts(draw(HanoiSolution(2), letters=True))
    assert {"A", "C", "2"} <= set(texts(draw(validate_hanoi(HanoiSolution(2)), letters=True)))
    assert texts(draw(Board(3, 2), letters=True)) == ["a", "b", "c", "2", "1"]
    assert "e" in texts(draw(knight_tour(5), letters=True))


@pytest.mark.parametrize("tour", [knight_tour(5), knight_tour(6, shift_x=9)], ids=repr)
def test_a_bare_tour_is_one_unfilled_path(tour):
    (path,) = ElementTree.fromstring(draw(tour, bare=True))
    assert (path.tag, path.get("fill")) == (f"{SVG}path", "none")
    left = tour.board.origin.x
    assert [(x // 20 + left, y // 20) for x, y in pairs(path.get("d"))] == list(tour)
    assert path.get("d").endswith("Z") == (tour.type is CLOSED)
    with pytest.raises(ValueError, match="bare draws a whole tour"):
        draw(Towers.stacked(2), bare=True)


def test_a_begun_tour_shows_the_onward_moves_of_each_cell_in_reach():
    cells, holes = [(0, 0), (1, 2), (3, 3)], [(4, 5)]
    board = Board(6, 6, holes=holes)
    free = {(x, y) for x in range(6) for y in range(6)} - {*cells, *holes}
    expected = {a: sum(naive.is_jump(a, b) for b in free) for a in free if naive.is_jump(a, (3, 3))}
    for thing in (validate_tour(cells, board), TourPuzzle(board, beginning=cells)):
        sheet = Sheet(draw(thing), 6)
        badges = parts(sheet.root, "onward")
        assert {
            sheet.cell(b[1].get("x"), b[1].get("y")): int(b[1].text) for b in badges
        } == expected
        assert [sheet.cell(h.get("x"), h.get("y")) for h in parts(sheet.root, "hole")] == holes
        assert "invalid" not in draw(thing)


def test_a_valid_report_animates_the_moves_that_were_given():
    root = ElementTree.fromstring(draw(validate_hanoi("A->B, B->C, C->B", 1), animate=True))
    pegs = [float(peg.get("x1")) for peg in parts(root, "peg")]
    way = pairs(parts(root, "disk")[0].find(f"{SVG}animateTransform").get("values"))
    assert [pegs.index(x) for x, _ in way[1::4]] == [0, 1, 2, 1]


def test_a_hanoi_puzzle_shows_its_start_and_goal():
    root = ElementTree.fromstring(HanoiPuzzle([[1], [0], []], [[], [], [1, 0]]).draw())
    assert list(map(stacks_in, parts(root, "position"))) == [[[2], [1], []], [[], [], [2, 1]]]


@pytest.mark.skipif(sys.platform != "linux", reason="the limit on memory is Linux's")
@pytest.mark.slow
def test_the_largest_picture_becomes_a_png_within_2_gb():
    code = """if True:
        import resource, sys, towertour
        resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9,) * 2)
        sys.stdout.buffer.write(towertour.draw(towertour.HanoiSolution(64, towers=16)).png()[:24])
    """
    width, height = struct.unpack(">II", subprocess.check_output([sys.executable, "-c", code])[16:])
    assert 2**24 < width * height <= 2**25


def test_a_png_says_so_when_it_has_no_font(monkeypatch):
    resvg_py = pytest.importorskip("resvg_py")

    class Fontless:
        def svg_to_bytes(self, **options):
            return resvg_py.svg_to_bytes(**options, skip_system_fonts=True)

    monkeypatch.setitem(sys.modules, "resvg_py", Fontless())
    with pytest.warns(RuntimeWarning, match="no text"):
        assert draw(knight_tour(5)).png().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "thing", [validate_tour("a1 b3", 5), TourPuzzle(Board(5, 5), beginning=["a1", "b3"])]
)
def test_the_onward_moves_can_be_left_out(thing):
    assert "onward" in draw(thing)
    assert "onward" not in draw(thing, hints=False)
    assert len(parts(ElementTree.fromstring(draw(thing, hints=False)), "step")) == 2


@pytest.mark.parametrize("size", [(6000, 6000), (4097.5, 4096.5), (20_000, 61), (3001, 19_999.9)])
def test_a_png_is_never_a_pixel_past_its_limits(size, monkeypatch):
    monkeypatch.setattr("towertour._pictures.svg.MAX_PIXELS", 2**19)  # an eighth of each side
    monkeypatch.setattr("towertour._pictures.svg.MAX_PIXELS_A_SIDE", 2**11)
    frame = 'viewBox="0 0 {0} {1}" width="{0}" height="{1}"'.format(*size)
    png = Svg(f'<svg xmlns="http://www.w3.org/2000/svg" {frame}/>').png()
    width, height = struct.unpack(">II", png[16:24])
    assert width * height <= 2**19
    assert max(width, height) <= 2**11
    assert max(width * height / 2**19, max(width, height) / 2**11) > 0.98
