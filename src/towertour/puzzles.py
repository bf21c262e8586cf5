"""Fresh puzzles of a chosen difficulty, with a prompt for each and one fair number for a reply.

>>> puzzle = HanoiPuzzle.random(4, distance=9, seed=1)
>>> puzzle.grade(puzzle.solution()).score, puzzle.grade(puzzle.prompt()).score
(1.0, 0.0)
"""

from towertour._puzzles.game import Game
from towertour._puzzles.grade import Grade
from towertour._puzzles.hanoi import HanoiPuzzle
from towertour._puzzles.hanoi_game import HanoiGame
from towertour._puzzles.knight import TourPuzzle
from towertour._puzzles.knight_game import TourGame
from towertour._puzzles.puzzle import Puzzle, Stored
from towertour._puzzles.worksheet import worksheet

__all__ = [
    "Game",
    "Grade",
    "HanoiGame",
    "HanoiPuzzle",
    "Puzzle",
    "TourGame",
    "TourPuzzle",
    "from_dict",
    "worksheet",
]


def from_dict(data: Stored) -> Puzzle:
    """The puzzle that `as_dict` wrote, given as that or as its JSON text, or else ValueError.

    >>> puzzle = TourPuzzle.random(5, holes=2)
    >>> from_dict(puzzle.as_dict()) == puzzle
    True
    """
    return Puzzle.from_dict(data)
