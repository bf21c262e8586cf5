"""Reports in the notation of `letters=True`: towers A, B, C, disks from 1, and chess squares.

An answer is judged again under the new names, so a message has no second wording to keep up.
"""

import attrs

from towertour._base.report import origin_of
from towertour._hanoi.judge import report as hanoi
from towertour._hanoi.judge.moves import judge_moves
from towertour._hanoi.model import tower_letter
from towertour._knight.judge import report as knight
from towertour._knight.judge.cells import judge_cells


def lettered_hanoi(report: hanoi.HanoiReport) -> hanoi.HanoiReport:
    """The report with towers A, B, C and disks from 1, unless its fault needs the answer's own."""
    own = hanoi.outcome_of(report)
    if own is None or report.verdict == "unreadable":
        return report
    letters = list(map(tower_letter, range(own.problem.towers)))
    strangers = own.notation.names[len(letters) :]
    if not set(letters).isdisjoint(strangers):
        return report
    notation = own.notation._replace(names=[*letters, *strangers], first_disk=1)
    return judge_moves(own.problem, own.moves, notation, own.shown, origin_of(report))


def lettered_tour(report: knight.TourReport) -> knight.TourReport:
    """The report with chess squares for the cells of its board."""
    own = knight.outcome_of(report)
    if own is None or report.verdict == "unreadable":
        return report
    notation = own.notation._replace(as_squares=True)
    again = judge_cells(own.problem, own.cells, notation, own.slips, origin_of(report))
    return attrs.evolve(again, violations=again.violations[: len(report.violations)])
