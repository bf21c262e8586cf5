"""The verdict on a list of moves."""

from typing import Any

import attrs

from towertour._base.report import Report
from towertour._base.wording import counted, json_number, show_number
from towertour._hanoi.judge.figures import Figures
from towertour._hanoi.judge.replay import Outcome
from towertour._hanoi.model import Towers
from towertour._hanoi.variant import Variant, json_variant, show_variant

_FIGURES = ("shortest", "optimal", "first_detour", "remaining")


@attrs.frozen(kw_only=True, repr=False)
class HanoiReport(Report):
    """What `validate_hanoi` found. It is true when the answer is valid, and prints as a verdict.

    `source` and `target` are names from `tower_names`, or None where there is no one such tower.
    `move_count` counts every item given. `legal` says that no move breaks a rule, and `final` is
    the position at the end, or before the first illegal move.

    >>> from towertour import validate_hanoi
    >>> report = validate_hanoi("A->C, A->B, C->A", 2, source="A", target="B")
    >>> report.legal, report.valid, report.shortest, report.first_detour, report.remaining
    (True, False, 3, 2, 1)
    """

    disks: int | None = None
    tower_names: tuple[str, ...] = ()
    source: str | None = None
    target: str | None = None
    variant: Variant = None
    move_count: int = 0
    legal: bool = False
    final: Towers | None = None
    _assumptions: tuple[str, ...] = attrs.field(default=(), eq=False)
    _figures: Figures | None = attrs.field(default=None, eq=False)

    @property
    def shortest(self) -> int | None:
        """The fewest moves that solve the puzzle, or None if none do or it is past a limit."""
        return self._figures.shortest if self._figures else None

    @property
    def optimal(self) -> bool | None:
        """Whether the answer is valid and no longer than any; None if `shortest` is unknown."""
        return self._figures.optimal if self._figures else False

    @property
    def first_detour(self) -> int | None:
        """The index of the first legal move that does not bring the goal nearer, if known."""
        return self._figures.first_detour if self._figures else None

    @property
    def remaining(self) -> int | None:
        """The fewest moves from `final` to the goal, or None if none do or it is past a limit."""
        return self._figures.remaining if self._figures else None

    def as_dict(self) -> dict[str, Any]:
        """The report's fields, ready for JSON. A figure that would take a search is None."""
        figures = {name: self._without_search(name) for name in _FIGURES}
        return super().as_dict() | {
            "disks": self.disks,
            "tower_names": list(self.tower_names),
            "source": self.source,
            "target": self.target,
            "variant": json_variant(self.variant),
            "move_count": self.move_count,
            "legal": self.legal,
            "final": self.final and [list(tower) for tower in self.final],
            **{name: figure and json_number(figure) for name, figure in figures.items()},
        }

    def _without_search(self, figure: str) -> int | None:
        takes_search = self._figures and self._figures.takes_search(figure)
        return None if takes_search else getattr(self, figure)

    def _subject(self) -> str:
        towers = len(self.tower_names)
        given_goal = self.target is None and "target" not in self.inferred
        parts = [
            counted(self.disks or 0, "disk"),
            f"on {towers:,} towers" if towers > 3 else "",
            f"from {self.source or 'the given start'}",
            "to the given goal" if given_goal else f"to {self.target or 'another tower'}",
        ]
        variant = show_variant(self.variant, self.tower_names.__getitem__)
        return " ".join(filter(None, parts)) + variant

    def _notes(self) -> list[str]:
        shortest, detour = self._without_search("shortest"), self._without_search("first_detour")
        notes = []
        if self.valid and self._figures:
            moves = counted(self.move_count, "move")
            if shortest == self.move_count:
                return [f"{moves}, which is optimal", *self._assumptions]
            best = "" if shortest is None else f", where {show_number(shortest, ',')} would do"
            notes.append(moves + best)
            if went_on := self._figures.outcome.went_on(self.move_count):
                notes.append(went_on)
        elif self.legal and (remaining := self._without_search("remaining")):
            notes.append(f"every move is legal, and the goal is {counted(remaining, 'move')} away")
        if detour is not None:
            notes.append(f"move {detour + 1:,} is the first that brings the goal no nearer")
        return [*notes, *self._assumptions]


def outcome_of(report: HanoiReport) -> Outcome | None:
    """The outcome that a report was made from, which is no part of the public interface."""
    return report._figures.outcome if report._figures else None


def with_search(report: HanoiReport) -> HanoiReport:
    """An equal report that prints `shortest` and `optimal` wherever they are within reach."""
    outcome = outcome_of(report)
    figures = Figures(outcome, shows_shortest=True) if outcome else None
    return attrs.evolve(report, figures=figures)
