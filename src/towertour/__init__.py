"""Solve the Tower of Hanoi, build a knight's tour of any size, and check a tour.

>>> [tuple(move) for move in solve_hanoi(2)]  # disk, source, target
[(0, 0, 2), (1, 0, 1), (0, 2, 1)]
>>> tour = knight_tour(18, 34, type=CLOSED, structured=True)
>>> validate_tour(list(tour), 18, 34).valid  # a list of (x, y) cells
True
>>> print(validate_tour("1. a1  2. b3  3. c5  4. c6", 8).violations[0])  # pasted text
line 1: step 4, c5 to c6, is not a knight's move

The help of each function explains its arguments. `towertour.puzzles` sets puzzles and scores them.
"""

from towertour._base.errors import (
    IllegalMoveError,
    InvalidSolutionError,
    LimitError,
    NoSolutionError,
    NoTourError,
    ReadError,
    TowertourError,
)
from towertour._base.lazy import LazySequence
from towertour._base.violations import Violation, ViolationKind
from towertour._hanoi.judge.report import HanoiReport
from towertour._hanoi.model import Move, Tower, Towers, replay
from towertour._hanoi.solve.between import hanoi_distance, solve_between
from towertour._hanoi.solve.solution import HanoiSolution, solve_hanoi
from towertour._hanoi.write import format_moves
from towertour._knight.board import Board
from towertour._knight.cell import Cell, KnightMove
from towertour._knight.judge.report import TourReport
from towertour._knight.solve.all_tours import count_tours, iter_tours
from towertour._knight.solve.backtrack import backtrack
from towertour._knight.solve.one_tour import knight_tour, tour_exists
from towertour._knight.solve.warnsdorff import warnsdorff
from towertour._knight.tour import Tour
from towertour._knight.tour_type import CLOSED, OPEN, TourType
from towertour._knight.write import format_tour
from towertour._pages.html import Html
from towertour._pages.player import player
from towertour._pictures.draw import draw
from towertour._pictures.svg import Svg
from towertour._validate.hanoi import hanoi_violations, read_moves, validate_hanoi
from towertour._validate.knight import read_tour, tour_violations, validate_tour
from towertour._validate.reading import Reading

__version__ = "0.5.0"

__all__ = [
    "CLOSED",
    "OPEN",
    "Board",
    "Cell",
    "HanoiReport",
    "HanoiSolution",
    "Html",
    "IllegalMoveError",
    "InvalidSolutionError",
    "KnightMove",
    "LazySequence",
    "LimitError",
    "Move",
    "NoSolutionError",
    "NoTourError",
    "ReadError",
    "Reading",
    "Svg",
    "Tour",
    "TourReport",
    "TourType",
    "Tower",
    "Towers",
    "TowertourError",
    "Violation",
    "ViolationKind",
    "backtrack",
    "count_tours",
    "draw",
    "format_moves",
    "format_tour",
    "hanoi_distance",
    "hanoi_violations",
    "iter_tours",
    "knight_tour",
    "player",
    "read_moves",
    "read_tour",
    "replay",
    "solve_between",
    "solve_hanoi",
    "tour_exists",
    "tour_violations",
    "validate_hanoi",
    "validate_tour",
    "warnsdorff",
]
