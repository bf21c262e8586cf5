"""What a user's type checker says of right and wrong calls."""

import json
import subprocess
import sys

import pytest

OPENING = [
    "# pyright: reportUnnecessaryComparison=error, reportUnusedExpression=false",
    "from itertools import permutations",
    "from towertour import *",
    "from towertour.puzzles import *",
    "grade, game = HanoiPuzzle.random(3).grade(''), from_dict('').game()",
]
RIGHT = [
    "solve_hanoi(3, variant='cyclic')",
    "solve_hanoi(3, variant=[(0, 1), ('B', 'C'), (2, 'A')])",
    "solve_hanoi(3, variant=[[0, 1], [1, 2]])",
    "solve_hanoi(3, variant=permutations(range(3), 2))",
    "solve_hanoi(3, variant=HanoiSolution(3).variant)",
    "HanoiSolution(3).variant == 'adjacent'",
    "format_moves([], 'json')",
    "format_tour(knight_tour(8, type='closed', pattern='random'), 'json')",
    "knight_tour(8, type=knight_tour(6).type)",
    "knight_tour(5, clues={'a1': 1, (2, 2): 7})",
    "validate_tour('', layout='grid', order='row,col').layout == 'successors'",
    "TourPuzzle.numbered(5, type='open', level='easy').level == 'hard'",
    "grade.outcome == 'not_on_top'",
    "game.play(game.legal_moves()[0]).puzzle.prompt()",
    "games: list[Game] = [HanoiPuzzle.random(3).game(), TourPuzzle.random(5).game()]",
    "worksheet([HanoiPuzzle.random(3), TourPuzzle.random(5), from_dict('')])",
]
WRONG = [
    "solve_hanoi(3, variant='cylic')",
    "HanoiSolution(3, variant='cylic')",
    "validate_hanoi('', 3, variant='cylic')",
    "HanoiPuzzle.random(3, variant='cylic')",
    "solve_hanoi(3, variant=['AB'])",
    "HanoiSolution(3).variant == 'ajacent'",
    "format_moves([], 'jsn')",
    "format_tour(knight_tour(8), 'jsn')",
    "knight_tour(8, type='clsoed')",
    "knight_tour(8, pattern='randon')",
    "count_tours(5, type='clsoed')",
    "validate_tour('', type='clsoed')",
    "validate_tour('', layout='gird')",
    "read_moves('', layout='grid')",
    "validate_tour('', order='y,x')",
    "validate_tour('').verdict == 'vaild'",
    "TourPuzzle.random(5, type='clsoed')",
    "TourPuzzle.numbered(5, level='esy')",
    "player(Board(5), method='backtrack')",
    "grade.outcome == 'optimall'",
    "game.status == 'wonn'",
    "HanoiPuzzle.random(3).game().play('a1')",
]
LINES = [*OPENING, *RIGHT, *WRONG]


def refused_by_mypy(file):
    mypy = pytest.importorskip("mypy.api")
    output, *_ = mypy.run(["--strict", "--config-file=", f"--cache-dir={file.parent}", str(file)])
    return [int(line.split(":")[1]) - 1 for line in output.splitlines() if ": error:" in line]


def refused_by_pyright(file):
    pytest.importorskip("basedpyright")  # which brings its own Node
    (file.parent / "pyrightconfig.json").write_text('{"typeCheckingMode": "standard"}')
    command = [sys.executable, "-m", "basedpyright", "--outputjson", "--pythonpath", sys.executable]
    output = subprocess.run(command, cwd=file.parent, capture_output=True).stdout
    found = json.loads(output)["generalDiagnostics"]
    return [it["range"]["start"]["line"] for it in found if it["severity"] == "error"]


@pytest.mark.thorough
@pytest.mark.parametrize("refused_by", [refused_by_mypy, refused_by_pyright])
def test_each_misspelt_choice_is_refused_and_no_right_call(tmp_path, refused_by):
    (file := tmp_path / "calls.py").write_text("\n".join(LINES))
    assert [LINES[at] for at in dict.fromkeys(refused_by(file))] == WRONG
