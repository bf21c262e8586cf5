"""What each release wrote. The files beside this one never change."""

import json
from pathlib import Path

import pytest

from tests import naive
from towertour import puzzles, read_moves, read_tour, validate_hanoi, validate_tour

HERE = Path(__file__).parent


def stored(name):
    return json.loads((HERE / name).read_text())


@pytest.mark.parametrize(
    "name", ["version1/puzzle-hanoi", "version1/puzzle-tour", "version2/puzzle-clues"]
)
def test_a_stored_puzzle_opens_whole(name):
    kept = stored(f"{name}.json")
    puzzle = puzzles.from_dict(kept["puzzle"])
    assert json.loads(json.dumps(puzzle.as_dict())) == kept["puzzle"]
    assert puzzle.grade(kept["solution"]).score == 1


@pytest.mark.parametrize(
    ("name", "status", "moves", "mistakes"), [("hanoi", "playing", 2, 1), ("tour", "lost", 3, 0)]
)
def test_a_stored_game_opens_whole(name, status, moves, mistakes):
    game = puzzles.Game.from_dict(kept := stored(f"version1/game-{name}.json"))
    assert (game.status, len(game.moves), game.mistakes) == (status, moves, mistakes)
    assert json.loads(json.dumps(game.as_dict())) == kept


def test_a_stored_tour_with_holes_opens_whole():
    kept, report = stored("version2/tour-json.txt"), validate_tour(HERE / "version2/tour-json.txt")
    assert list(map(list, report.tour)) == kept["cells"]
    assert sorted(map(list, report.board.holes)) == kept["holes"]


@pytest.mark.parametrize("style", ["grid", "cells", "algebraic", "json", "csv"])
def test_a_stored_tour_opens_whole(style):
    cells = json.loads((HERE / "version1" / "tour-json.txt").read_text())["cells"]
    left, top = (-2, 7) if style in ("grid", "algebraic") else (0, 0)
    file = HERE / "version1" / f"tour-{style}.txt"
    assert naive.is_tour(list(map(tuple, cells)), 5, 6, (-2, 7))
    assert list(read_tour(file)) == [(x - left, y - top) for x, y in cells]
    assert validate_tour(file, type="closed")


@pytest.mark.parametrize("style", ["steps", "towers", "letters", "json", "csv"])
def test_stored_moves_open_whole(style):
    moves = json.loads((HERE / "version1" / "moves-json.txt").read_text())["moves"]
    file = HERE / "version1" / f"moves-{style}.txt"
    assert naive.played(moves, naive.stacked(4, 2, 4)) == naive.stacked(4, 0, 4)
    assert list(map(list, read_moves(file))) == moves
    assert validate_hanoi(file, 4, source=2, target=0, towers=4).optimal
