"""The Tower of Hanoi and the knight's tour: solve at any size, validate what people paste."""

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
from towertour._knight.board import CLOSED, OPEN, Board, Cell, KnightMove, TourType
from towertour._knight.judge.report import TourReport
from towertour._knight.solve.all_tours import count_tours, iter_tours
from towertour._knight.solve.one_tour import knight_tour, tour_exists
from towertour._knight.solve.warnsdorff import warnsdorff
from towertour._knight.tour import Tour
from towertour._knight.write import format_tour
from towertour._pages.html import Html
from towertour._pages.player import player
from towertour._pictures.draw import draw
from towertour._pictures.svg import Svg
from towertour._validate.hanoi import hanoi_violations, read_moves, validate_hanoi
from towertour._validate.knight import read_tour, tour_violations, validate_tour
from towertour._validate.reading import Reading

__version__ = "0.3.0"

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
