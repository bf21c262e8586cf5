"""Fresh puzzles of a chosen difficulty, with a prompt for each and one fair number for a reply.

>>> puzzle = HanoiPuzzle.random(4, distance=9, seed=1)
>>> puzzle.grade(puzzle.solution()).score, puzzle.grade(puzzle.prompt()).score
(1.0, 0.0)
"""

from towertour._puzzles.grade import Grade
from towertour._puzzles.hanoi import HanoiPuzzle
from towertour._puzzles.knight import TourPuzzle
from towertour._puzzles.stored import from_dict

__all__ = ["Grade", "HanoiPuzzle", "TourPuzzle", "from_dict"]
