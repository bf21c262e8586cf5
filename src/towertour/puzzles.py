"""Fresh puzzles of a chosen difficulty, with a prompt for each and one fair number for a reply.

>>> puzzle = HanoiPuzzle.random(4, distance=9, seed=1)
>>> puzzle.grade(puzzle.solution()).score, puzzle.grade(puzzle.prompt()).score
(1.0, 0.0)
"""

from collections.abc import Mapping
from typing import Any

from towertour._puzzles.grade import Grade
from towertour._puzzles.hanoi import HanoiPuzzle
from towertour._puzzles.knight import TourPuzzle
from towertour._puzzles.puzzle import kind_of
from towertour._puzzles.worksheet import worksheet

__all__ = ["Grade", "HanoiPuzzle", "TourPuzzle", "from_dict", "worksheet"]


def from_dict(data: Mapping[str, Any]) -> HanoiPuzzle | TourPuzzle:
    """The puzzle that `as_dict` wrote, or ValueError with the cause.

    >>> puzzle = TourPuzzle.random(5, holes=2)
    >>> from_dict(puzzle.as_dict()) == puzzle
    True
    """
    return HanoiPuzzle.from_dict(data) if kind_of(data) == "hanoi" else TourPuzzle.from_dict(data)
