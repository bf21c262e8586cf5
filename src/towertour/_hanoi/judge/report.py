"""The verdict on a list of moves."""

from copy import copy
from typing import Any

import attrs

from towertour._base.report import Report
from towertour._base.violations import ViolationKind
from towertour._base.wording import counted, json_number, show_number
from towertour._hanoi.judge.outcome import Outcome
from towertour._hanoi.model import Towers, from_places, stacked_on
from towertour._hanoi.problem import Places
from towertour._hanoi.variant import Variant, json_variant, show_variant


@attrs.frozen(repr=False, eq=False)
class HanoiReport(Report):
    """What `validate_hanoi` found. It is true when the answer is valid, and prints as a verdict.

    >>> from towertour import validate_hanoi
    >>> report = validate_hanoi("A->C, A->B, C->A", 2, source="A", target="B")
    >>> report.legal, report.valid, report.shortest, report.first_detour, report.remaining
    (True, False, 3, 2, 1)
    """

    _outcome: Outcome

    @property
    def disks(self) -> int:
        """The number of disks in the puzzle."""
        return len(self._outcome.problem.start)

    @property
    def tower_names(self) -> tuple[str, ...]:
        """The names of the towers, in order."""
        return tuple(map(self._outcome.notation.tower, range(self._outcome.problem.towers)))

    @property
    def source(self) -> str | None:
        """The name of the tower that holds every disk at the start, if one does."""
        return self._holder(self._outcome.problem.start)

    @property
    def target(self) -> str | None:
        """The name of the tower that holds every disk at the goal, if one does."""
        return self._holder(self._outcome.aim.goal or ())

    @property
    def variant(self) -> Variant:
        """The moves that the puzzle allows, or None if it allows all."""
        return self._outcome.problem.variant

    @property
    def move_count(self) -> int:
        """The number of moves that were read, legal or not."""
        return len(self._outcome.moves)

    @property
    def legal(self) -> bool:
        """Whether every move was read and keeps to the rules."""
        return all(fault.kind is ViolationKind.UNSOLVED for fault in self.violations)

    @property
    def final(self) -> Towers | None:
        """The position at the end or before the first illegal move, or None if none was read."""
        outcome = outcome_of(self)
        return from_places(outcome.final, outcome.problem.towers) if outcome else None

    @property
    def shortest(self) -> int | None:
        """The fewest moves that solve the puzzle, or None if none do or it is past a limit."""
        return self._outcome.shortest

    @property
    def optimal(self) -> bool | None:
        """Whether the answer is valid and no longer than any; None if `shortest` is unknown."""
        if self.violations:
            return False
        return None if self.shortest is None else self.move_count == self.shortest

    @property
    def first_detour(self) -> int | None:
        """The index of the first legal move that does not bring the goal nearer, if known."""
        return self._outcome.first_detour

    @property
    def remaining(self) -> int | None:
        """The fewest moves from `final` to the goal, or None if none do or it is past a limit."""
        return self._outcome.remaining

    def as_dict(self) -> dict[str, Any]:
        """The report's fields, ready for JSON. A figure that would take a search is None."""
        final = self.final
        return super().as_dict() | {
            "disks": self.disks,
            "tower_names": list(self.tower_names),
            "source": self.source,
            "target": self.target,
            "variant": json_variant(self.variant),
            "move_count": self.move_count,
            "legal": self.legal,
            "final": final and [list(tower) for tower in final],
            **{name: figure and json_number(figure) for name, figure in self._figures().items()},
        }

    def _figures(self) -> dict[str, int | None]:
        """The figures by name, with None for each that would take a search."""
        outcome = self._outcome
        is_easy = outcome.knows_distance(outcome.problem.start)
        has_shortest = is_easy or outcome.shows_shortest
        has_detour = outcome.problem.towers == 3 or (is_easy and self.optimal)
        return {
            "shortest": self.shortest if has_shortest else None,
            "optimal": self.optimal if has_shortest or self.violations else None,
            "first_detour": self.first_detour if has_detour else None,
            "remaining": self.remaining if outcome.knows_distance(outcome.final) else None,
        }

    def _holder(self, places: Places) -> str | None:
        tower = stacked_on(places)
        return None if tower is None else self._outcome.notation.tower(tower)

    def _identity(self) -> tuple[object, ...]:
        outcome = self._outcome
        return super()._identity(), outcome.problem, outcome.final, self.move_count

    def _subject(self) -> str:
        return describe_puzzle(self)

    def _notes(self) -> list[str]:
        figures, notes = self._figures(), []
        shortest, detour = figures["shortest"], figures["first_detour"]
        if self.valid:
            moves = counted(self.move_count, "move")
            if shortest == self.move_count:
                return [f"{moves}, which is optimal"]
            best = "" if shortest is None else f", where {show_number(shortest, ',')} would do"
            notes.append(moves + best)
            if went_on := self._outcome.went_on(self.move_count):
                notes.append(went_on)
        elif self.legal and (remaining := figures["remaining"]):
            notes.append(f"every move is legal, and the goal is {counted(remaining, 'move')} away")
        if detour is not None:
            move = self._outcome.notation.move(detour)
            notes.append(f"{move} is the first that brings the goal no nearer")
        return notes


def describe_puzzle(report: HanoiReport) -> str:
    """The puzzle that was judged, as in "3 disks from A to C"."""
    outcome = report._outcome
    problem, parts = outcome.problem, [counted(report.disks, "disk")]
    if problem.towers > 3:
        parts.append(f"on {problem.towers:,} towers")
    if report.disks:
        other = "another tower" if problem.goal is None else "the given goal"
        parts.append(f"from {report.source or 'the given start'} to {report.target or other}")
    return " ".join(parts) + show_variant(report.variant, outcome.notation.tower)


def outcome_of(report: HanoiReport) -> Outcome | None:
    """The outcome that a report was made from, or None if no move could be read."""
    return report._outcome if report._outcome.moves or report.verdict != "unreadable" else None


def with_search(report: HanoiReport) -> HanoiReport:
    """An equal report that prints `shortest` and `optimal` wherever they are within reach."""
    outcome = copy(report._outcome)
    outcome.shows_shortest = True
    return attrs.evolve(report, outcome=outcome)
