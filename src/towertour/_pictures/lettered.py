"""Reports in the notation of `letters=True`: towers A, B, C, disks from 1, and chess squares.

An answer is judged again under the new names, so a message has no second wording to keep up. A
report with a fault that the rules did not find, such as one in the reading, keeps its own names.
"""

from functools import cache
from itertools import islice
from typing import Any

import attrs

from towertour._base.violations import Damage, ViolationKind
from towertour._base.wording import listed
from towertour._hanoi.judge import figures as hanoi_figures
from towertour._hanoi.judge import report as hanoi
from towertour._hanoi.judge.replay import Outcome, replay
from towertour._hanoi.judge.transcript import Transcript
from towertour._hanoi.model import tower_letter
from towertour._hanoi.rules import Step
from towertour._knight.judge import report as knight
from towertour._knight.rules import Item


def lettered_hanoi(report: hanoi.HanoiReport) -> hanoi.HanoiReport:
    """The report with towers A, B, C and disks from 1, unless its fault needs the answer's own."""
    own = hanoi.outcome_of(report)
    letters = {name: tower_letter(at) for at, name in enumerate(report.tower_names)}
    if own is None or any(fault != own.violation for fault in report.violations):
        return report
    if _needs_own_names(own, list(letters.values())):
        return report
    outcome = _replayed(own, list(letters.values()))
    message = outcome.violation.message if outcome.violation else ""
    return attrs.evolve(
        report,
        found=None,
        violations=tuple(attrs.evolve(fault, message=message) for fault in report.violations),
        tower_names=tuple(letters.values()),
        source=report.source and letters[report.source],
        target=report.target and letters[report.target],
        figures=hanoi_figures.Figures(outcome),
    )


def _needs_own_names(outcome: Outcome, letters: list[str]) -> bool:
    """Whether the fault is about the answer's names or numbers, and makes no sense in others."""
    step, notation = outcome.illegal, outcome.notation
    if isinstance(step, Step) and step.damage:
        is_contradiction = step.damage.is_read and step.damage.kind is ViolationKind.MALFORMED
        return is_contradiction and notation.first_disk != 1  # it may name a disk
    strangers = {step.source, step.target}.difference(notation.naming.keys) if step else ()
    return outcome.is_misread or any(notation.spell(name) in letters for name in strangers)


def _replayed(own: Outcome, letters: list[str]) -> Outcome:
    shift = 1 - own.notation.first_disk

    @cache
    def renumbered(step: Any) -> Any:
        return step if step.disk is None else type(step)(step.disk + shift, *tuple(step)[1:])

    shown = {
        at: [stack._replace(disks=tuple(disk + shift for disk in stack.disks)) for stack in stacks]
        for at, stacks in own.shown.items()
    }
    steps: Any = own.steps
    notation = own.notation._replace(spelled=letters, first_disk=1)
    return replay(
        Transcript(list(map(renumbered, steps)) if shift else steps, shown=shown),
        own.setting._replace(problem=own.problem, notation=notation),
    )


def lettered_tour(report: knight.TourReport) -> knight.TourReport:
    """The report with chess squares for the cells of its board."""
    own = knight.outcome_of(report)
    if own is None:
        return report
    notation = own.notation._replace(as_squares=True)

    def renamed(item: Item) -> Item:
        """The item, with squares for the places of a number that a grid repeats."""
        if not isinstance(item, Damage):
            return item
        left, top = notation.board.origin
        cells = [(left + x, top + y) for x, y in item.places[:9]]
        before, after = (listed(list(map(way.name, cells))) for way in (own.notation, notation))
        return item._replace(reason=item.reason.replace(before, after))

    cells = own.cells if report.tour else list(map(renamed, own.cells))
    outcome = own._replace(notation=notation, cells=cells)
    pairs = zip(own.violations(), outcome.violations(), strict=True)
    worded = dict(islice(pairs, len(report.violations)))
    if tuple(worded) != report.violations:
        return report
    figures = knight.Figures(outcome, report.visited, report.valid)
    return attrs.evolve(report, violations=tuple(worded.values()), figures=figures)
