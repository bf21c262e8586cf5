"""What a picture or a page says of a fault, without a browser."""

import pytest

from towertour import KnightMove, validate_tour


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
