"""What a picture or a page says of a fault, without a browser."""

import re
from html import unescape
from xml.etree import ElementTree

import pytest

from towertour import HanoiSolution, KnightMove, Move, draw, player, validate_hanoi, validate_tour


@pytest.mark.parametrize(
    ("answer", "stated", "here", "there"),
    [
        ("1. a1-b3\n2. b3-c5\n3. d5-e7", {}, "d5", "c5"),
        ("1. a1-b3, 2. b3-c5, 3. d5-e7", {"shift_x": 4, "shift_y": -9}, "d5", "c5"),
        ("from,to\na1,b3\nb3,c5\nd5,e7", {}, "d5", "c5"),
        ("(0,0) -> (1,2)\n(1,2) -> (2,4)\n(3,4) -> (4,6)", {}, "(3, 4)", "(2, 4)"),
        (
            "(0,0) -> (1,2)\n(1,2) -> (2,4)\n(3,4) -> (4,6)",
            {"order": "row,col"},
            "(3, 4)",
            "(2, 4)",
        ),
        ([KnightMove((0, 0), (1, 2)), KnightMove((3, 4), (4, 6))], {}, "(3, 4)", "(1, 2)"),
    ],
)
def test_a_move_from_another_cell_is_blamed_for_that_alone(answer, stated, here, there):
    first, rest = validate_tour(answer, 8, **stated).violations
    assert first.message == f"this move leaves from {here}, but the knight is on {there}"
    assert rest.kind == "unvisited"


def test_a_move_from_another_cell_is_judged_as_it_was_written():
    report = validate_tour("a1-b3\nb3-c5\nd5-e6", 8)
    assert report.verdict == "invalid"
    assert report.violations[1].message == "step 4, d5 to e6, is not a knight's move"


def said(report, **options):
    """The words of a report's page, each of which its picture has to have too."""
    text = re.search('id="ending".*?</div>', player(report, **options))[0]
    lines = [unescape(line) for line in re.findall("<p>(.*?)</p>", text)]
    picture = "".join(ElementTree.fromstring(draw(report, **options)).itertext())
    assert lines[0].replace(" ", "") in picture.replace(" ", "")
    return lines


@pytest.mark.parametrize(
    ("answer", "stated", "message"),
    [
        ([(0, 1), (0, 1)], {}, "move 2, from A to B, puts disk 2 on the smaller disk 1"),
        ([Move(1, 0, 2)], {}, "move 1, disk 2 from A to C, finds disk 1 on top of tower A"),
        ([(0, 1)], {"target": 2}, "after 1 move, disk 2 is on A and not on C"),
        ([(0, 1), (0, 7)], {"towers": 3}, "names tower 7, but the towers are A, B and C"),
        ([(0, 2)], {"variant": "cyclic"}, "from tower A a disk may go only to B"),
        ("left -> mid\nright -> mid", {"towers": ["left", "mid", "right"]}, "tower C empty"),
        ("[[1,0],[],[]]\n0 -> 1\n[[1],[],[0]]", {}, "shows tower B as [], but it holds [1]"),
    ],
)
def test_with_letters_a_fault_names_towers_and_disks_as_the_picture_does(answer, stated, message):
    report = validate_hanoi(answer, 2, **stated)
    before = str(report)
    fault, *_, key = said(report, letters=True)
    assert message in fault
    assert "A, B and C for " in key
    assert str(report) == before


def test_a_fault_that_lies_in_the_answer_s_names_keeps_them_all_over_the_page():
    report = validate_hanoi("X -> Y\nX -> A", 2, towers=["X", "Y", "Z"])
    assert "names tower A, but the towers are X, Y and Z" in said(report)[0]
    assert player(report, letters=True) == player(report)


@pytest.mark.parametrize(
    ("answer", "stated", "message"),
    [
        ([(0, 0), (1, 2), (1, 1)], {}, "step 3, b1 to b2, is not a knight's move"),
        ([(0, 0), (1, 2)], {"start": (2, 2)}, "it starts at a3, not at c1"),
        ([(0, 0), (-7, 50)], {}, "step 2, (-7, 50), is off the 3x3 board"),
        ([1, 6, 7], {"layout": "indices"}, "step 3, a1 to b1, is not a knight's move"),
        ("1 . .\n. . 2\n2 . .", {"shift_x": 5}, "the number 2 is used at c2 and a1"),
        ("0 . .\n. . 1\n. 2 .", {}, "step 2, c2 to b1, is not a knight's move"),
        ("(0,0)->(1,2)\n(2,2)->(0,1)", {"order": "row,col"}, "from c1, but the knight is on c2"),
    ],
)
def test_with_letters_a_fault_names_cells_as_squares(answer, stated, message):
    assert message in said(validate_tour(answer, 3, **stated), letters=True)[0]


def test_with_letters_a_title_names_the_allowed_moves_by_letter():
    solution = HanoiSolution(1, variant=[(0, 2), (2, 1)])
    for thing in (solution, validate_hanoi(solution, variant=solution.variant)):
        assert "only the moves A-C and C-B" in player(thing, letters=True)
