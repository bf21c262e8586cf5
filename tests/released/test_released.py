"""What each release offered and wrote. The files beside this one never change."""

import json
from pathlib import Path

import pytest

import towertour
from tests import naive
from tests.released.surface import commands, surface
from towertour import puzzles, read_moves, read_tour, strategies, validate_hanoi, validate_tour
from towertour._cli.main import main

HERE = Path(__file__).parent
NOT_BUILT_BY_USERS = ("Tour", "Reading", "TourType", "ViolationKind", "HanoiReport", "TourReport")


def stored(name):
    return json.loads((HERE / name).read_text())


@pytest.mark.parametrize("release", ["0.1.0", "0.3.0"])
def test_every_released_signature_only_gains_optional_arguments(release):
    now = surface(towertour) | surface(puzzles) | surface(strategies)
    for name, released in stored(f"signatures-{release}.json").items():
        # An argument that was needed may gain a default.
        own = [p.partition("=")[0] if p.partition("=")[0] in released else p for p in now[name]]
        assert sorted(p for p in own if p in released) == sorted(released), name
        in_order = [parameter for parameter in released if parameter[0] != "*"]
        assert own[: len(in_order)] == in_order, name
        if name not in NOT_BUILT_BY_USERS:
            assert all(p[0] == "*" and "=" in p for p in own if p not in released), name


def test_every_released_command_takes_what_it_took():
    now, released = commands(main), stored("commands-0.3.0.json")
    for name, old in released.items():
        assert now[name]["values"] == old["values"], name
        assert now[name]["needed"] <= old["needed"], name
        assert not now[name]["choices"] or set(now[name]["choices"]) >= set(old["choices"]), name
    old_commands = tuple(name.removesuffix("-h") for name in released if name.endswith(" -h"))[1:]
    added = [name for name in now if name not in released and name.startswith(old_commands)]
    assert not any(now[name]["needed"] for name in added)


@pytest.mark.parametrize(
    "name", ["version1/puzzle-hanoi", "version1/puzzle-tour", "version2/puzzle-clues"]
)
def test_a_stored_puzzle_opens_whole(name):
    kept = stored(f"{name}.json")
    puzzle = puzzles.from_dict(kept["puzzle"])
    assert json.loads(json.dumps(puzzle.as_dict())) == kept["puzzle"]
    assert puzzle.grade(kept["solution"]).score == 1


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
