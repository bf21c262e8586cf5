"""The solvers against what other people and programs published."""

import pytest

from tests.naive import is_closed, is_structured, is_tour, meets
from tests.shared import DATA, json_lines, needs_data
from towertour import (
    CLOSED,
    OPEN,
    Board,
    NoTourError,
    Towers,
    format_moves,
    knight_tour,
    solve_hanoi,
    tour_exists,
)

pytestmark = needs_data


@pytest.mark.parametrize("disks", [3, 4])
@pytest.mark.parametrize("style", ["steps", "towers"])
def test_classroom_styles_are_equal_byte_for_byte(style, disks):
    lines = format_moves(solve_hanoi(disks), style, start=Towers.stacked(disks))
    expected = (DATA / "classroom" / f"{style}-{disks}.txt").read_bytes()
    assert "".join(line + "\n" for line in lines).encode() == expected


def check_request(width, height, kind, structured, start, exists):
    request = {"type": kind, "structured": structured, "start": start}
    assert tour_exists(width, height, **request) == exists, (width, height, request)
    if not exists:
        with pytest.raises(NoTourError):
            knight_tour(width, height, **request)
        return
    cells = list(knight_tour(width, height, **request))
    assert is_tour(cells, width, height)
    assert cells[0] == start
    assert is_closed(cells) == (kind is CLOSED)
    assert not structured or is_structured(cells, width, height)


@pytest.mark.parametrize("stride", [5, pytest.param(1, marks=pytest.mark.slow)])
def test_existence_agrees_with_the_constraint_solver_in_both_orientations(stride):
    for board in list(json_lines("existence.jsonl"))[::stride]:
        width, height, structured = board["width"], board["height"], board["structured"]
        for y, row in enumerate(board["open_from"]):
            for x, mark in enumerate(row):
                for kind, exists in ((OPEN, mark == "#"), (CLOSED, board["closed"])):
                    check_request(width, height, kind, structured, (x, y), exists)
                    check_request(height, width, kind, structured, (y, x), exists)


@pytest.mark.thorough
def test_every_request_is_decided_as_the_constraint_solver_decides_it():
    for request in json_lines("boards.jsonl"):
        board, exists = Board.from_rows(request.pop("rows")), request.pop("exists")
        assert tour_exists(board, **request) == exists, (board, request)
        if exists:
            cells, size = (
                list(map(list, knight_tour(board, **request))),
                (board.width, board.height),
            )
            assert is_tour(list(map(tuple, cells)), *size, holes=board.holes)
            assert meets(cells, *size, **request)
