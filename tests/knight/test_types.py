"""What a user's type checker says of right and wrong calls."""

import pytest

RIGHT = [
    "knight_tour(8, type='closed', pattern='random')",
    "knight_tour(8, type=knight_tour(6).type)",
    "knight_tour(5, clues={'a1': 1, (2, 2): 7})",
    "format_tour(knight_tour(8), 'json')",
]
WRONG = [
    "knight_tour(8, type='clsoed')",
    "knight_tour(8, pattern='randon')",
    "tour_exists(8, type='clsoed')",
    "iter_tours(5, type='opne')",
    "count_tours(5, type='opne')",
    "format_tour(knight_tour(8), 'jsn')",
]


@pytest.mark.slow
def test_mypy_refuses_each_misspelt_choice_and_no_right_call(tmp_path):
    mypy = pytest.importorskip("mypy.api")
    lines = ["from towertour import *", *RIGHT, *WRONG]
    output, *_ = mypy.run(
        ["--strict", "--config-file=", f"--cache-dir={tmp_path}", "-c", "\n".join(lines)]
    )
    errors = [line.split(":") for line in output.splitlines() if ": error:" in line]
    assert [lines[int(number) - 1] for _, number, *_ in errors] == WRONG
