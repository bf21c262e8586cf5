"""The validator of answers to one Tower of Hanoi."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import chain, islice, takewhile
from string import ascii_uppercase
from typing import Any, cast

from towertour._base.errors import ReadError
from towertour._base.items import in_memory, ordered
from towertour._base.report import Origin
from towertour._hanoi.judge.moves import judge_moves
from towertour._hanoi.judge.report import HanoiReport, outcome_of
from towertour._hanoi.model import Move
from towertour._hanoi.notation import Notation
from towertour._hanoi.problem import Problem
from towertour._hanoi.rules import AnyMove
from towertour._hanoi.solve.solution import HanoiSolution
from towertour._read.hanoi import others
from towertour._read.hanoi.dialect import MoveDialect, moves_of
from towertour._read.hanoi.phrases import prompted_move
from towertour._read.hanoi.readings import MoveReading, Moves, reading_of
from towertour._read.hanoi.stated import Stated
from towertour._read.hanoi.words import Written
from towertour._read.listing import Damage, Listing, Memo
from towertour._read.reader import Reader
from towertour._read.tags import Region, marked_part
from towertour._validate.verdict import Validator

_SETTLING = 4096  # moves of a stream, after which its names and numbers are taken for settled
_FEW = 64  # different moves, whose reading is worth remembering


@lru_cache(maxsize=256)
def _reading_of(moves: tuple[object, ...], stated: Stated) -> MoveReading:
    return reading_of(moves_of(moves), stated)


class MoveValidator(Validator[Stated, HanoiReport]):
    def __init__(self, stated: Stated) -> None:
        self.stated = stated
        self.other_ways, self.is_excerpt = others.other_ways, others.is_excerpt
        self._settings = Memo(self._setting)

    @cached_property
    def reader(self) -> Reader[Written]:
        return Reader(MoveDialect(self.stated))

    def report(self, given: Any) -> HanoiReport:
        is_reply = type(given) is str and self.stated.is_prompted
        if is_reply and (report := self._as_prompted(given)) is not None:
            return report
        if type(given) is not list and isinstance(given, HanoiSolution | Iterator):
            given = given if hasattr(given, "read") else in_memory(ordered(given, "moves"))
        kinds = set(map(type, given)) if type(given) in (list, tuple) else None
        with suppress(ReadError):
            if kinds == {Move}:  # taken as they are, so there is nothing to read
                reading, origin = self._settings[min(given[0].source, self.stated.towers)]
                return judge_moves(reading.problem, tuple(given), reading.notation, {}, origin)
            if kinds == {tuple} and (report := self._of_tuples(given)):
                return report
        return super().report(given)

    def _of_tuples(self, given: Sequence[tuple[object, ...]]) -> HanoiReport | None:
        """The report on plain tuples by their first reading, which the different ones settle."""
        if not {*map(type, chain.from_iterable(given))} <= {int, str}:
            return None
        different = tuple(dict.fromkeys(given))
        if len(different) > _FEW or self.stated.layout:
            return None
        if (reading := _reading_of(different, self.stated)).damage:
            return None
        steps = list(map(dict(zip(different, reading.steps, strict=True)).__getitem__, given))
        origin = Origin(reading.inferred, assumptions=reading.assumptions)
        return judge_moves(reading.problem, steps, reading.notation, {}, origin)

    def _as_prompted(self, text: str) -> HanoiReport | None:
        """The report on a reply that is just as a prompt asks, which needs no other reading."""
        stated, region = self.stated, marked_part(Region(text))
        body = region.text.strip("\n")
        lines = body.split("\n")
        moves = (
            list(takewhile(bool, map(prompted_move, lines))) if max(map(len, lines)) < 40 else []
        )
        if len(moves) < len(lines) or not (text.isascii() and stated.start) or "\r" in text:
            return None
        first = region.first_line + region.text.find("M")
        problem = Problem(stated.start, stated.goal, stated.towers, stated.variant)
        names = ascii_uppercase if stated.towers < 26 else list(map(str, stated.names))
        notation = Notation(names, 1, range(first, first + len(moves)), stated.first_move)
        origin = Origin((), "sentences", (first, first + len(moves) - 1))
        return judge_moves(problem, cast("list[Move]", moves), notation, {}, origin)

    def _setting(self, source: int) -> tuple[MoveReading, Origin]:
        """The puzzle for `Move`s whose first leaves from some tower."""
        first = Listing([Written(0, source, source)], "triples", is_exact=True)
        reading = reading_of(first, self.stated)
        return reading, Origin(reading.inferred)

    def judged(
        self, listing: Moves, stated: Stated, origin: Origin
    ) -> tuple[HanoiReport, Damage | None]:
        problem, steps, notation, shown, damage, inferred, assumed = reading_of(listing, stated)
        origin = origin._replace(inferred=inferred, assumptions=assumed)
        return judge_moves(problem, steps, notation, shown, origin), damage

    def blank(self, origin: Origin) -> HanoiReport:
        with suppress(ReadError):  # the stated ends may have no places without an answer's names
            return self.judged(Listing([], "pairs"), self.stated, origin)[0]
        loose = Stated(self.stated.disks, towers=self.stated.towers)
        return self.judged(Listing([], "pairs"), loose, origin)[0]

    def fingerprint(self, report: HanoiReport) -> int:
        outcome = outcome_of(report)
        return hash(tuple(outcome.legal_ends()) if outcome else None)

    def of_stream(self, items: Iterator[object]) -> HanoiReport:
        """The report on moves that are judged as they come, and never all held."""
        held = list(islice(items, _SETTLING))
        listing = self.reader.dialect.of_items(held) if len(held) == _SETTLING else None
        if not listing or listing.layout == "positions":
            return self.report(chain(held, items))
        is_damaged, report = listing.damage, self.report_on(listing.spoil(len(held), None, ""))
        if is_damaged or report.verdict == "invalid":  # whatever follows
            return report
        try:
            opening = reading_of(self.reader.lists_in(held)[0], self.stated)
        except ReadError as error:
            return self.refusal(error)
        errors: list[ReadError] = []

        def steps() -> Iterator[Sequence[AnyMove]]:
            yield opening.steps
            while not errors and (more := list(islice(items, 16 * _SETTLING))):
                later = reading_of(self.reader.lists_in(held + more)[0], self.stated)
                yield later.steps[len(held) :]
                errors.extend([ReadError(later.damage.cause)] if later.damage else ())

        report = judge_moves(opening.problem, chain.from_iterable(steps()), opening.notation)
        return self.refusal(errors[0]) if errors else report
