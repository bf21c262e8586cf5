"""Walk cells on a problem's board, and find every fault."""

from collections.abc import Iterator, Sequence
from itertools import chain, starmap

from towertour._base.report import Origin, first_violations
from towertour._base.violations import Violation
from towertour._knight.fastpath import Trail, tour_of
from towertour._knight.judge.outcome import Outcome
from towertour._knight.judge.report import TourReport
from towertour._knight.notation import Notation
from towertour._knight.problem import Problem
from towertour._knight.rules import Item, Slip, Slips, numbering_check, shape_faults, walk_faults

_NO_ORIGIN, _NO_SLIPS = Origin(), dict[int, Slip]()


def judge_cells(
    problem: Problem,
    cells: Sequence[Item],
    notation: Notation,
    slips: Slips = _NO_SLIPS,
    origin: Origin = _NO_ORIGIN,
) -> TourReport:
    """The report on some cells, and on the slips that stand beside them."""
    if not slips and (trail := tour_of(cells, problem.board)):
        return judge_trail(problem, trail, notation, origin)
    outcome = Outcome(problem, notation, cells, slips)
    return TourReport(first_violations(faults_of(outcome)), origin, outcome)


def judge_trail(
    problem: Problem, trail: Trail, notation: Notation, origin: Origin = _NO_ORIGIN
) -> TourReport:
    """The report on a tour of the board, which may yet miss the problem's other demands."""
    outcome = Outcome(problem, notation, trail, _NO_SLIPS, trail)
    if problem.type or problem.structured or problem.beginning or problem.end or problem.clues:
        return TourReport(first_violations(faults_of(outcome)), origin, outcome)
    return TourReport((), origin, outcome)


def faults_of(outcome: Outcome) -> Iterator[Violation]:
    """Yield every fault in order, however many there are."""
    problem, notation, trail = outcome.problem, outcome.notation, outcome.trail
    if trail is None:
        return walk_faults(outcome.cells, problem, notation, outcome.slips)
    shape = shape_faults(trail[0], trail[-1], trail.follows, problem, notation)
    if not (demanded := max([len(problem.beginning), *problem.clues.values()])):
        return shape
    steps = starmap(numbering_check(problem, notation), enumerate(trail[:demanded]))
    return chain(chain.from_iterable(steps), shape)
