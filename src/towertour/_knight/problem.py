"""All that a caller demands of a tour."""

import attrs

from towertour._base.arguments import flag
from towertour._knight.board import Board, Cell, TourType, cell_on, type_argument


@attrs.frozen
class Problem:
    board: Board
    type: TourType | None = None
    structured: bool = False
    start: Cell | None = None


def problem_of(board: Board, type: object, structured: object, start: object) -> Problem:
    """The problem that a solver's arguments state."""
    wanted, is_structured = type_argument(type), flag("structured", structured)
    first = None if start is None else cell_on(board, "start", start)
    return Problem(board, wanted, is_structured, first)
