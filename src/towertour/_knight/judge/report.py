"""The verdict on a tour."""

from typing import Any

import attrs

from towertour._base.report import Report
from towertour._base.wording import json_number
from towertour._knight.board import Board, show_board
from towertour._knight.cell import show_cell
from towertour._knight.judge.outcome import Outcome
from towertour._knight.rules import missing_corner_moves
from towertour._knight.tour import Tour, with_clues
from towertour._knight.tour_type import TourType


@attrs.frozen(repr=False, eq=False)
class TourReport(Report):
    """What `validate_tour` found. It is true when the tour is valid, and prints as a verdict.

    >>> from towertour import validate_tour
    >>> report = validate_tour("a1 b3 c5 c6", 8)
    >>> report.valid, report.visited, report.violations[0].index
    (False, 3, 3)
    """

    _outcome: Outcome | None

    @property
    def board(self) -> Board | None:
        """The board, or None if nothing shows one."""
        return self._outcome.problem.board if self._outcome else None

    @property
    def tour(self) -> Tour | None:
        """The tour that the cells make, even if another was demanded."""
        if not (self._outcome and self._outcome.tour) or self.verdict == "unreadable":
            return None
        tour, clues = self._outcome.tour, self._outcome.problem.clues
        return with_clues(tour, clues) if clues and self.valid else tour

    @property
    def type(self) -> TourType | None:
        """Whether that tour is open or closed."""
        return self.tour.type if self.tour else None

    @property
    def structured(self) -> bool:
        """Whether the cells make a tour that holds the eight corner moves."""
        trail = self._outcome.trail if self._outcome and self.verdict != "unreadable" else None
        return bool(trail and not missing_corner_moves(trail.numbering.board, trail.follows))

    @property
    def visited(self) -> int:
        """The number of steps before the first illegal one."""
        return self._outcome.visited if self._outcome else 0

    @property
    def dead_end(self) -> int | None:
        """The index of the first legal step after which no tour as demanded is left, if any.

        It is 0 if there never was one. Reading it takes a search, which may raise LimitError.
        """
        return self._outcome.dead_end if self._outcome and self.violations else None

    def as_dict(self) -> dict[str, Any]:
        """The report's fields, ready for JSON. `tour` is its list of [x, y]."""
        return super().as_dict() | {
            "board": self.board and _json_board(self.board),
            "type": self.type and self.type.value,
            "structured": self.structured,
            "tour": self.tour and [[json_number(x), json_number(y)] for x, y in self.tour],
            "visited": self.visited,
        }

    def _identity(self) -> tuple[object, ...]:
        return super()._identity(), self.board, self.tour, self.visited

    def _subject(self) -> str:
        return describe(self.board, self.type, self.structured) if self.board else "not a tour"


def _json_board(board: Board) -> dict[str, object]:
    fields: dict[str, object] = {
        "width": json_number(board.width),
        "height": json_number(board.height),
        "origin": list(map(json_number, board.origin)),
    }
    if board.holes:
        fields["holes"] = [list(map(json_number, hole)) for hole in sorted(board.holes)]
    return fields


def outcome_of(report: TourReport) -> Outcome | None:
    """The outcome that a report was made from, or None if nothing shows a board."""
    return report._outcome


def describe(board: Board, kind: TourType | None, structured: bool) -> str:
    where = show_board(board)
    if any(board.origin):
        where += f" with its corner at {show_cell(board.origin)}"
    if kind is None:
        return f"not a tour of {where}"
    article = "an" if kind is TourType.OPEN else "a"
    return f"{article} {kind}{', structured' if structured else ''} tour of {where}"
