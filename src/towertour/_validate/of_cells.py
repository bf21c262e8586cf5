"""The validator of answers to one knight's tour."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice
from typing import Any

from towertour._base.items import in_memory, ordered
from towertour._base.report import MAX_VIOLATIONS, Origin
from towertour._base.violations import Violation
from towertour._base.violations import ViolationKind as Kind
from towertour._base.wording import quoted
from towertour._knight.cell import Cell, as_cell
from towertour._knight.fastpath import Numbering, Trail, numbering_of, whole_array, whole_tour
from towertour._knight.judge.cells import faults_of, judge_cells, judge_trail
from towertour._knight.judge.report import TourReport, outcome_of
from towertour._knight.notation import Notation
from towertour._knight.rules import Item, Slip, walk_faults
from towertour._knight.tour import Tour
from towertour._read.knight import others
from towertour._read.knight.dialect import TourDialect
from towertour._read.knight.places import as_pair, places_of
from towertour._read.knight.readings import Cells, reading_of
from towertour._read.knight.stated import Stated, in_order
from towertour._read.listing import Damage, Listing
from towertour._read.reader import Reader
from towertour._validate.verdict import Validator

_SETTLING = 2**16  # cells of a stream, after which it is taken to count as they do
_LONG = 500  # cells of an array, from which numpy is worth its cost


class TourValidator(Validator[Stated, TourReport]):
    def __init__(self, stated: Stated) -> None:
        self.stated = stated
        self.other_ways, self.is_excerpt = others.other_ways, others.is_excerpt
        is_plain = stated.order != "row,col" and stated.layout in (None, "coordinates")
        self._size = stated.board.size if stated.board and is_plain else None
        self._notation = Notation(stated.placed((1, 1)))

    @cached_property
    def reader(self) -> Reader[Any]:
        return Reader(TourDialect(self.stated))

    def report(self, given: object) -> TourReport:
        if trail := self._as_it_stands(given):
            return judge_trail(self.stated.problem(self._notation.board), trail, self._notation)
        return super().report(given)

    def _as_it_stands(self, given: Any) -> Trail | None:
        """The tour of the stated board that plain pairs make, if they do. It needs no reading."""
        if isinstance(given, Tour) and given.board == self._notation.board and self._size:
            return whole_tour(in_memory(ordered(given, "cells")), self._numbering)
        if type(given) in (list, tuple):
            is_plain = len(given) == self._size and type(given[0]) in (tuple, Cell, list)
            return whole_tour(given, self._numbering) if is_plain else None
        if type(given).__name__ != "ndarray" or given.shape != (self._size, 2):
            return None
        if len(given) > _LONG and given.dtype.kind == "i":
            return whole_array(given, self._numbering)
        return whole_tour(given.tolist(), self._numbering)

    @cached_property
    def _numbering(self) -> Numbering:
        return numbering_of(self._notation.board)

    def judged(
        self, listing: Cells, stated: Stated, origin: Origin
    ) -> tuple[TourReport, Damage | None]:
        problem, steps, notation, slips, damage, inferred = reading_of(listing, stated)
        origin = origin._replace(inferred=inferred)
        if problem:
            report = judge_cells(problem, steps, notation, slips, origin)
            if not (report or stated.layout) and listing.span and _is_nonsense(report, len(steps)):
                listing.doubt = "these values may be no cells; state the layout, or give a template"
            return report, damage
        reason = "one cell is a tour only of a board stated as 1x1" if steps else "no cells"
        return TourReport((Violation(Kind.UNVISITED, None, reason),), origin, None), damage

    def blank(self, origin: Origin) -> TourReport:
        return self.judged(Listing([], "coordinates"), self.stated, origin)[0]

    def fingerprint(self, report: TourReport) -> int:
        outcome = outcome_of(report)
        trail = outcome.trail if outcome else None
        return hash((trail.numbering.stride, *trail.numbers) if trail else None)

    def faults(self, given: object) -> Iterator[Violation]:
        """Every fault of an answer. Pairs on a stated board are judged as they come."""
        if isinstance(given, Iterator) and self.stated.board and not self.stated.layout:
            held: list[object] = []
            for item in islice(given, _SETTLING):  # until it shows whether it counts from 0
                held.append(item)
                cell = as_cell(item)
                if not cell or 0 in cell or type(item) is Cell or self.stated.shift_x is not None:
                    break
            given = chain(held, given)
            if held and as_cell(held[0]):
                opening = reading_of(places_of(held), self.stated)
                problem, notation = self.stated.problem(opening.notation.board), opening.notation
                return walk_faults(_cells(given, notation.swapped), problem, notation, {})
        outcome = outcome_of(report := self.report(given))
        is_cut = len(report.violations) == MAX_VIOLATIONS
        return faults_of(outcome) if outcome and is_cut else iter(report.violations)


def _is_nonsense(report: TourReport, steps: int) -> bool:
    """Whether most of some steps are no knight's moves, and many are off the board as well."""
    kinds, last = Counter(it.kind for it in report.violations), report.violations[-1].index
    judged = steps if last is None else last + 1
    return 2 * kinds[Kind.NOT_A_KNIGHT_MOVE] > judged > 3 and 4 * kinds[Kind.OFF_BOARD] > judged


def _cells(items: Iterator[object], is_swapped: bool) -> Iterator[Item]:
    for item in items:
        if not (cell := as_pair(in_order(item, is_swapped))):
            yield Slip(Kind.UNREADABLE, f"{quoted(item)} is not a pair of integers")
            return
        yield cell
