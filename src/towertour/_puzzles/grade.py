"""The one number for a reply."""

from collections.abc import Iterable
from itertools import takewhile
from operator import eq
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

import attrs

from towertour._hanoi.judge.report import HanoiReport
from towertour._knight.judge.report import TourReport

if TYPE_CHECKING:
    import typing_extensions  # which type checkers bring; with a default, a bare Grade is whole

    R = typing_extensions.TypeVar(
        "R", bound=HanoiReport | TourReport, default=HanoiReport | TourReport, covariant=True
    )
else:
    R = TypeVar("R", covariant=True)

Outcome = Literal[
    "optimal", "solved", "impossible", "gave_up",
    # The kinds of violation.
    "off_board", "not_a_knight_move", "revisited", "unvisited", "bad_numbering", "wrong_start",
    "wrong_end", "wrong_clue", "wrong_type", "not_structured", "no_such_tower", "same_tower",
    "forbidden_move", "empty_tower", "not_on_top", "larger_on_smaller", "unsolved", "unreadable",
    "malformed",
]  # fmt: skip

_Own = TypeVar("_Own", HanoiReport, TourReport)

_MOST_FOR_PROGRESS = 0.4  # below the least that a solution gets


@attrs.frozen
class Grade(Generic[R]):
    """What a reply earned: a `score` from 0 to 1, and its `outcome`.

    The outcome is `optimal`, `solved`, `impossible` for a right claim of that, `gave_up` for a
    wrong one, or the kind of the first violation. A claim has no `report`.

    >>> from towertour.puzzles import HanoiPuzzle
    >>> HanoiPuzzle([[0], [], []], [[], [0], []]).grade("Impossible.")
    Grade(score=0.0, outcome='gave_up', report=None)
    """

    score: float
    outcome: Outcome
    report: R | None = None

    @property
    def correct(self) -> bool:
        """Whether the reply solves the puzzle, or rightly says that nothing does."""
        return self.outcome in ("optimal", "solved", "impossible")

    def as_dict(self) -> dict[str, Any]:
        """The fields, ready for JSON."""
        report = None if self.report is None else self.report.as_dict()
        return {
            "correct": self.correct,
            "score": self.score,
            "outcome": self.outcome,
            "report": report,
        }


def is_read_in_part(report: HanoiReport | TourReport) -> bool:
    """Whether an answer's steps count up to its first fault or damage. A guess counts nothing."""
    return report.verdict != "unreadable" or bool(report.violations[0].index)


def of_claim(is_solvable: bool) -> Grade[Any]:
    return Grade(0.0, "gave_up") if is_solvable else Grade(1.0, "impossible")


def steps_in_common(steps: Iterable[object], key: Iterable[object]) -> int:
    """The number of steps that an answer and a solution both begin with."""
    return sum(takewhile(bool, map(eq, steps, key)))


def of_failure(report: _Own, done: int = 0, total: int = 1) -> Grade[_Own]:
    """The grade of a wrong answer, with credit for the `done` of `total` steps that it went."""
    outcome: Outcome = report.violations[0].kind.value
    return Grade(_MOST_FOR_PROGRESS * (max(done, 0) / total), outcome, report)
