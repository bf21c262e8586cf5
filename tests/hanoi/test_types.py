"""What a user's type checker says of right and wrong calls."""

import pytest

RIGHT = [
    "solve_hanoi(3, variant='cyclic')",
    "solve_hanoi(3, variant=[(0, 1), ('B', 'C'), (2, 'A')])",
    "solve_hanoi(3, variant=[[0, 1], [1, 2]])",
    "solve_hanoi(3, variant=[['A', 'B']])",
    "solve_hanoi(3, variant=permutations(range(3), 2))",
    "solve_hanoi(3, variant=HanoiSolution(3).variant)",
    "HanoiSolution(3).variant == 'adjacent'",
    "format_moves([], 'json')",
]
WRONG = [
    "solve_hanoi(3, variant='cylic')",
    "HanoiSolution(3, variant='cylic')",
    "hanoi_distance([], [], variant='cylic')",
    "Towers.stacked(3).legal_moves(variant='cylic')",
    "solve_hanoi(3, variant=['AB'])",
    "HanoiSolution(3).variant == 'ajacent'",
    "format_moves([], 'jsn')",
]


@pytest.mark.slow
def test_mypy_refuses_each_misspelt_choice_and_no_right_call(tmp_path):
    mypy = pytest.importorskip("mypy.api")
    lines = ["from itertools import permutations", "from towertour import *", *RIGHT, *WRONG]
    output, *_ = mypy.run(
        ["--strict", "--config-file=", f"--cache-dir={tmp_path}", "-c", "\n".join(lines)]
    )
    errors = [line.split(":") for line in output.splitlines() if ": error:" in line]
    assert [lines[int(number) - 1] for _, number, *_ in errors] == WRONG
