"""The verdict on a tour."""

from bisect import bisect_left
from functools import cached_property
from itertools import islice
from typing import Any

import attrs

from towertour._base.report import Report
from towertour._base.wording import json_number
from towertour._knight.board import Board, Cell, TourType, show_board, show_cell
from towertour._knight.judge.replay import Outcome
from towertour._knight.rules import sound_cells
from towertour._knight.solve.one_tour import has_tour
from towertour._knight.tour import Tour


class Figures:
    def __init__(self, outcome: Outcome, visited: int, is_valid: bool = False) -> None:
        self.outcome, self._visited, self._is_valid = outcome, visited, is_valid

    @cached_property
    def dead_end(self) -> int | None:
        """The index of the step that loses the tour, found by bisection, since lost stays lost."""
        problem = self.outcome.problem
        if problem is None or self._is_valid:
            return None
        board, demanded = problem.board, problem.beginning
        is_on_board = all(
            cell in board for cell in (*demanded, *problem.clues, *filter(None, [problem.end]))
        )
        if not is_on_board or max(problem.clues.values(), default=0) > board.size:
            return 0  # they are not on the board that the answer turned out to have
        cells = tuple(map(Cell._make, islice(sound_cells(self.outcome.cells), self._visited)))

        def is_lost(steps: int) -> bool:
            if cells[: min(steps, len(demanded))] != demanded[:steps]:
                return True
            return not has_tour(
                attrs.evolve(problem, beginning=max(cells[:steps], demanded, key=len))
            )

        if not is_lost(len(cells)):
            return None
        return bisect_left(range(1, len(cells)), True, key=is_lost)


@attrs.frozen(kw_only=True, repr=False)
class TourReport(Report):
    """What `validate_tour` found. It is true when the tour is valid, and prints as a verdict.

    `board` is None only if nothing shows one. `tour` and `type` are None unless the cells are a
    tour, which they can be without being the one demanded. `visited` is the length of the legal
    beginning.

    >>> from towertour import validate_tour
    >>> report = validate_tour("a1 b3 c5 c6", 8)
    >>> report.valid, report.visited, report.violations[0].index
    (False, 3, 3)
    """

    board: Board | None = None
    type: TourType | None = None
    structured: bool = False
    tour: Tour | None = None
    visited: int = 0
    _figures: Figures | None = attrs.field(default=None, eq=False)

    @property
    def dead_end(self) -> int | None:
        """The index of the first legal step after which no tour as demanded is left, if any.

        It is 0 if there never was one. Reading it takes a search, which may raise LimitError.
        """
        return self._figures.dead_end if self._figures else None

    def as_dict(self) -> dict[str, Any]:
        """The report's fields, ready for JSON. `tour` is its list of [x, y]."""
        board = self.board and {
            "width": json_number(self.board.width),
            "height": json_number(self.board.height),
            "origin": list(map(json_number, self.board.origin)),
            **(
                {"holes": [list(map(json_number, hole)) for hole in sorted(self.board.holes)]}
                if self.board.holes
                else {}
            ),
        }
        return super().as_dict() | {
            "board": board,
            "type": self.type and self.type.value,
            "structured": self.structured,
            "tour": self.tour and [[json_number(x), json_number(y)] for x, y in self.tour],
            "visited": self.visited,
        }

    def _subject(self) -> str:
        return describe(self.board, self.type, self.structured) if self.board else "not a tour"


def outcome_of(report: TourReport) -> Outcome | None:
    """What a report was made from, which is no part of the public interface."""
    return report._figures.outcome if report._figures else None


def describe(board: Board, kind: TourType | None, structured: bool) -> str:
    where = show_board(board)
    if any(board.origin):
        where += f" with its corner at {show_cell(board.origin)}"
    if kind is None:
        return f"not a tour of {where}"
    article = "an" if kind is TourType.OPEN else "a"
    return f"{article} {kind}{', structured' if structured else ''} tour of {where}"
