"""Open a stored puzzle of either kind."""

from collections.abc import Mapping
from typing import Any

from towertour._puzzles.hanoi import HanoiPuzzle
from towertour._puzzles.knight import TourPuzzle
from towertour._puzzles.puzzle import kind_of


def from_dict(data: Mapping[str, Any]) -> HanoiPuzzle | TourPuzzle:
    """The puzzle that `as_dict` wrote, or ValueError with the cause.

    >>> puzzle = TourPuzzle.random(5, holes=2)
    >>> from_dict(puzzle.as_dict()) == puzzle
    True
    """
    return HanoiPuzzle.from_dict(data) if kind_of(data) == "hanoi" else TourPuzzle.from_dict(data)
