"""Which tours a board without holes has, and the reason for each that does not.

The rules for closed tours are Schwenk's theorem (1991). Of those for open tours, the colour
arguments are theorems, and the small exceptions come from exhaustive search.
"""

import attrs

from towertour._knight.board import Board, corner_moves
from towertour._knight.cell import is_knight_move
from towertour._knight.problem import Problem
from towertour._knight.tour_type import CLOSED, TourType

_SEARCHED = "an exhaustive search of this small board finds none"


def possible_types(problem: Problem) -> list[TourType]:
    """The wanted types that have a tour, closed first."""
    return [kind for kind in problem.types if not why_not(problem, kind)]


def why_not(problem: Problem, kind: TourType | None) -> str | None:
    return _why_not_closed(problem.board) if kind is CLOSED else _why_not_open(problem)


def alternative(problem: Problem) -> str:
    """What exists instead of a tour that does not."""
    if others := possible_types(attrs.evolve(problem, type=None)):
        return f"{'a closed' if CLOSED in others else 'an open'} tour exists"
    if possible_types(attrs.evolve(problem, structured=False)):
        return "one exists that is not structured"
    if possible_types(attrs.evolve(problem, beginning=())):
        return "one exists from a corner"
    return "an open tour exists from a corner" if possible_types(Problem(problem.board)) else ""


def _why_no_tour(short: int, long: int) -> str | None:
    if short == 1 and long > 1:
        return "a knight cannot move on a board one cell across"
    if short == 2:
        return "on a board two cells across, a knight never reaches the line next to its own"
    if (short, long) == (3, 3):
        return "no knight's move reaches the centre"
    return _SEARCHED if (short, long) in ((3, 5), (3, 6), (4, 4)) else None


def _why_not_closed(board: Board) -> str | None:
    short, long = sorted((board.width, board.height))
    if why := _why_no_tour(short, long):
        return why
    if board.size % 2:
        return (
            "a knight changes colour at every move, so a closed tour needs an even number of cells"
        )
    if 4 in (short, long):
        return (
            "with a side of 4, a closed tour would alternate between outer and inner lines as it "
            "alternates colours, and so reach the outer cells of one colour only"
        )
    return _SEARCHED if (short, long) == (3, 8) else None


def _why_not_open(problem: Problem) -> str | None:
    board, structured, start = problem.board, problem.structured, problem.start
    width, height = board.width, board.height
    sides = min(width, height), max(width, height)
    if why := _why_no_tour(*sides):
        return why
    if structured and sides == (1, 1):
        return "one cell has no room for the eight corner moves"
    if structured and sides == (3, 4):
        return _SEARCHED
    if start is None:
        return None  # wherever an open tour exists, one starts in a corner
    x, y = start.x - board.origin.x, start.y - board.origin.y
    if board.size % 2 and (x + y) % 2:
        return (
            "a knight changes colour at every move, so with an odd number of cells "
            "a tour starts on the corners' colour"
        )
    if (width == 4 and x in (1, 2)) or (height == 4 and y in (1, 2)):
        return (
            "with a side of 4, the outer lines hold half of the cells and no move joins two of "
            "those, so a tour starts and ends on an outer line"
        )
    if sides == (3, 7) and (x, y) == (width // 2, height // 2):
        return _SEARCHED
    corners = [(u, v) for u in (0, width - 1) for v in (0, height - 1)]
    if sum(is_knight_move((x, y), corner) for corner in corners) > 1:
        return (
            "the start is a knight's move from two corners, so the walk has to end in one of "
            "them, which closes it"
        )
    if structured and sum(start in move for move in corner_moves(board)) > 1:
        return "the start lies on two of the eight corner moves, and an open tour leaves it once"
    return None
