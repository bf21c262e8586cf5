"""From the lists in an input to one report, by the rules of docs/validating.md.

The readers have applied those that concern the text alone: the mark (1), the lines of a list (3),
code (4) and the carrier (6). What needs a judge is here.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain
from typing import Any, Generic, TypeVar

import attrs

from towertour._base.errors import LimitError, ReadError
from towertour._base.report import Origin, Report, Span, origin_of
from towertour._base.violations import Violation, ViolationKind
from towertour._base.wording import listed, show_lines
from towertour._read.listing import Damage, Listing
from towertour._read.reader import Reader

R = TypeVar("R", bound=Report)
P = TypeVar("P")  # what the caller stated of the puzzle
Steps = Listing[Any]

_OF_MOVES = {"sentences", "pairs", "triples"}


class Validator(ABC, Generic[P, R]):
    """Reads and judges answers to one stated puzzle."""

    stated: P
    other_ways: Callable[[Steps, P], Iterable[tuple[Steps, P, str]]]
    is_excerpt: Callable[[Steps, Steps, P], bool]

    @cached_property
    @abstractmethod
    def reader(self) -> Reader[Any]: ...

    @abstractmethod
    def judged(self, listing: Steps, stated: P, origin: Origin) -> tuple[R, Damage | None]:
        """The report on a list's steps before its damage, and that damage."""

    @abstractmethod
    def blank(self, origin: Origin) -> R:
        """The report on no steps at all."""

    @abstractmethod
    def fingerprint(self, report: R) -> int:
        """A hash of a valid answer's steps, by which answers are told apart."""

    def report(self, given: object) -> R:
        """Rule 2: every list is judged, and none is chosen."""
        try:
            lists = self._lists(given)
        except ReadError as error:
            return self.refusal(error)
        if len(lists) == 1:
            return self.report_on(lists[0])
        reports, skipped = self._without_excerpts(lists)
        verdicts, origin = {report.verdict for report in reports}, Origin(answers=reports)
        if len(verdicts) > 1:
            return self.refusal(ReadError(_disagreement(reports)), origin)
        if verdicts == {"invalid"} and any(map(self.report_on, _joined(lists))):
            cause = f"these {len(lists):,} lists are wrong, but right as one; join them, "
            return self.refusal(
                ReadError(cause + "or put them in one pair of <answer> tags"), origin
            )
        answers = reports if reports[1:] else ()
        origin = origin_of(reports[-1])._replace(skipped=skipped, answers=answers)
        return attrs.evolve(reports[-1], origin=origin)

    def reports(self, given: object) -> tuple[int, Iterator[R]]:
        """The number of lists in an input, and a report on each."""
        try:
            lists = self._lists(given, is_batch=True)
        except ReadError as error:
            return 1, iter([self.refusal(error)])
        return len(lists), map(self.report_on, lists)

    def report_on(self, listing: Steps) -> R:
        """The report on one list."""
        layout = listing.layout if listing.span else None
        origin = Origin((), layout, listing.span, listing.template, listing.remarks)
        try:
            report, damage = self.judged(listing, self.stated, origin)
        except ReadError as error:
            return as_unreadable(self.blank(origin), error.cause, error.line or listing.line(0))
        # Rule 3: damage makes an answer unreadable, unless there is a fault before it.
        if damage and _is_faultless(report, damage):
            return as_unreadable(report, damage.cause, damage.line, damage.after)
        if report:
            return report
        # Rule 5: a guess never makes an answer invalid.
        if cause := self._guess_behind(report.violations[0], listing, damage) or listing.doubt:
            return as_unreadable(report, cause, report.violations[0].line or listing.line(0))
        known = tuple(fault for fault in report.violations if fault.index is not None)
        return attrs.evolve(report, violations=known) if damage else report

    def refusal(self, error: ReadError, origin: Origin | None = None) -> R:
        return as_unreadable(self.blank(origin or Origin()), error.cause, error.line)

    def _guess_behind(self, fault: Violation, listing: Steps, damage: Damage | None) -> str:
        """Advice on another reading that has no fault, or nothing if there is none."""
        as_read = f"as it is read, {fault.message}; but"
        if fault.line in listing.suspects:
            return f"{as_read} the words beside it may hold a step; delete them, or give a template"
        is_settled = listing.is_exact or listing.fields or not listing.steps
        others = () if is_settled else self.other_ways(listing, self.stated)
        if listing.is_headed:
            rest = listing.part(1, len(listing))
            others = chain(others, [(rest, self.stated, "if its first line is no step, delete it")])
        for other, stated, advice in others:
            with suppress(ReadError):
                report, own = self.judged(other, stated, Origin())
                if bool(own) == bool(damage) and _is_faultless(report, own):
                    return f"{as_read} {advice}"
        return ""

    def _lists(self, given: object, is_batch: bool = False) -> list[Steps]:
        try:
            return self.reader.lists_in(given, is_batch)
        except UnicodeError as error:
            raise ReadError(f"this file was opened in the wrong encoding: {error}") from None
        except LimitError as error:
            if self.reader.dialect.strict:
                raise ReadError(str(error)) from None
            raise

    def _without_excerpts(self, lists: Sequence[Steps]) -> tuple[tuple[R, ...], tuple[Span, ...]]:
        """A report on each list but for excerpts of the next right one, and their lines."""
        kept, skipped, right = [], [], None
        for listing in reversed(lists):
            report = self.report_on(listing)
            is_sound = not listing.damage or listing.damage.after == len(listing) > 0
            if report:
                right = listing
            elif right and is_sound and listing.span and self._is_part(listing, right):
                skipped.append(listing.span)
                continue
            kept.append(report)
        return tuple(reversed(kept)), tuple(reversed(skipped))

    def _is_part(self, listing: Steps, right: Steps) -> bool:
        with suppress(ReadError):
            return self.is_excerpt(listing, right, self.stated)
        return False


def _is_faultless(report: Report, damage: Damage | None) -> bool:
    """Whether an answer is right, or breaks no rule before its damage."""
    if damage is None:
        return report.valid
    return all(it.index is None or it.kind is ViolationKind.WRONG_END for it in report.violations)


def as_unreadable(report: R, cause: str, line: int | None, index: int | None = None) -> R:
    fault = Violation(ViolationKind.UNREADABLE, index, cause, line)
    return attrs.evolve(report, violations=(fault,))


def _joined(lists: Sequence[Steps]) -> Iterator[Steps]:
    """Yield the one list that several make, for those of each layout and for all kinds of move."""
    layouts = {it.layout for it in lists}
    for some in {frozenset([it]) for it in layouts} | {frozenset(layouts & _OF_MOVES)}:
        own = [it for it in lists if it.layout in some]
        steps = [step for it in own for step in it.steps]
        is_ragged = "grid" in some and len({*map(len, steps)}) > 1
        if own[1:] and not (is_ragged or any(it.damage for it in own)):
            yield Listing(steps, own[0].layout, is_bare=own[0].is_bare)


def _disagreement(reports: Sequence[Report]) -> str:
    places: dict[str, list[str]] = {}
    for at, report in enumerate(reports, 1):
        place = show_lines(report.lines) if report.lines else f"number {at:,}"
        places.setdefault(report.verdict, []).append(place)
    which = "; ".join(f"{verdict}: {listed(where, most=4)}" for verdict, where in places.items())
    return (
        f"this has {len(reports):,} answers with different verdicts ({which}); keep one, or put it "
        "in <answer> tags, or judge each with --each or report.answers"
    )
