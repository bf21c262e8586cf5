import json
from itertools import pairwise

import pytest

from tests import naive
from towertour.puzzles import from_dict


def moves_of(record):
    """Those of the whole solution, with the closing move, in neither order nor direction."""
    puzzle = from_dict(record["puzzle"])
    cells = [*(puzzle.beginning or ()), *map(puzzle.board.cell, record["solution"].split()[1:-1])]
    closing = cells[:1] * naive.is_jump(cells[0], cells[-1])
    return frozenset(map(frozenset, pairwise(cells + closing)))


@pytest.mark.parametrize(
    ("options", "found"),
    [("6 --count 12", 12), ("5 --remaining 20 --count 25", 25), ("3 4 --remaining 4 --count 9", 8)],
)
def test_no_two_tours_share_their_solution(run, options, found):
    lines = run(f"generate tour {options}")[1].splitlines()
    assert len({moves_of(json.loads(line)) for line in lines}) == len(lines) == found


def test_the_key_can_be_left_out_of_a_sheet_and_of_records(run, tmp_path):
    line = "generate hanoi 20 --distance 5000"
    status, _, error = run(f"{line} -o sheet.html")
    assert status == 2 and "--no-key" in error
    assert run(f"{line} --no-key -o sheet.html") == (0, "", "")
    assert "Key" not in (tmp_path / "sheet.html").read_text()
    assert list(json.loads(run(f"{line} --no-key")[1])) == ["id", "puzzle", "prompt"]
