"""What release 0.1.0 offered and wrote. The files beside this one never change."""

import json
from pathlib import Path

import pytest

import towertour
from tests import naive
from tests.released.surface import surface
from towertour import read_moves, read_tour, strategies, validate_hanoi, validate_tour

HERE = Path(__file__).parent


def test_every_released_signature_only_gains_optional_keywords():
    now = surface(towertour) | surface(strategies)
    now["Cell"] = [parameter.partition("=")[0] for parameter in now["Cell"]]  # y gained a default
    for name, released in json.loads((HERE / "signatures.json").read_text()).items():
        kept = [parameter for parameter in now[name] if parameter in released]
        assert sorted(kept) == sorted(released), name
        in_order = [parameter for parameter in released if parameter[0] != "*"]
        assert now[name][: len(in_order)] == in_order, name
        if name not in ("Tour", "Reading", "TourType", "ViolationKind"):  # users do not build them
            assert all(p[0] == "*" and "=" in p for p in now[name] if p not in released), name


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
