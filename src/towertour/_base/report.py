"""What the reports of both puzzles share."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, Literal, NamedTuple, Self, cast, get_args

import attrs

from towertour._base.drawing import DrawsItself
from towertour._base.errors import InvalidSolutionError, ReadError
from towertour._base.violations import Violation, ViolationKind
from towertour._base.wording import listed, plural, quoted, show_lines, show_origin

Verdict = Literal["valid", "invalid", "unreadable"]
TourLayout = Literal["grid", "squares", "coordinates", "indices", "successors"]
MoveLayout = Literal["sentences", "pairs", "triples", "positions"]
Layout = TourLayout | MoveLayout
Order = Literal["x,y", "row,col"]  # of a bare pair
Span = tuple[int, int]  # the first and last line

TOUR_LAYOUTS: tuple[TourLayout, ...] = get_args(TourLayout)
MOVE_LAYOUTS: tuple[MoveLayout, ...] = get_args(MoveLayout)
ORDERS: tuple[Order, ...] = get_args(Order)
MAX_VIOLATIONS = 100
_PRINTED, _QUOTED = 10, 3  # violations, and remarks


def first_violations(violations: Iterable[Violation]) -> tuple[Violation, ...]:
    return tuple(islice(violations, MAX_VIOLATIONS))


class Origin(NamedTuple):
    """Where a report's answer was found, and what was assumed in reading it."""

    inferred: tuple[str, ...] = ()
    layout: Layout | None = None
    lines: Span | None = None
    template: str = ""  # that was guessed
    remarks: Mapping[int, str] = {}  # the words that were passed over, by their lines
    assumptions: tuple[str, ...] = ()
    skipped: tuple[Span, ...] = ()
    answers: tuple["Report", ...] = ()  # if there are several


@attrs.frozen(repr=False, eq=False)
class Report(DrawsItself):
    violations: tuple[Violation, ...]
    _origin: Origin

    @property
    def verdict(self) -> Verdict:
        """Whether the answer is "valid", "invalid", or "unreadable" and so neither."""
        if not self.violations:
            return "valid"
        return "unreadable" if self.violations[0].kind is ViolationKind.UNREADABLE else "invalid"

    @property
    def valid(self) -> bool:
        """Whether the answer is right. This is also the report's truth value."""
        return not self.violations

    def __bool__(self) -> bool:
        return not self.violations

    @property
    def answers(self) -> tuple[Self, ...]:
        """A report for each list in the input, in order. For a single answer, just this one."""
        return cast("tuple[Self, ...]", self._origin.answers) or (self,)

    @property
    def inferred(self) -> tuple[str, ...]:
        """The names of the arguments that were worked out from the answer."""
        return self._origin.inferred

    @property
    def layout(self) -> Layout | None:
        """The layout in which a text was read."""
        return self._origin.layout

    @property
    def lines(self) -> Span | None:
        """The first and last line of a text that were judged."""
        return self._origin.lines

    @property
    def skipped(self) -> tuple[Span, ...]:
        """The lines of each excerpt that was set aside before a right answer."""
        return self._origin.skipped

    @property
    def remarks(self) -> tuple[int, ...]:
        """The lines in and beside the list on which words were passed over."""
        return tuple(sorted(self._origin.remarks))

    def raise_if_invalid(self) -> None:
        """Raise InvalidSolutionError if the answer is invalid, or ReadError if it is unreadable."""
        if self.verdict == "unreadable":
            raise ReadError(self.violations[0].message, line=self.violations[0].line)
        if self.violations:
            raise InvalidSolutionError(str(self), violations=self.violations)

    def as_dict(self) -> dict[str, Any]:
        """The report's fields, ready for JSON. `answers` has each one's verdict and lines."""
        return {
            "valid": self.valid,
            "verdict": self.verdict,
            "violations": [
                attrs.asdict(fault) | {"kind": fault.kind.value} for fault in self.violations
            ],
            "inferred": list(self.inferred),
            "layout": self.layout,
            "lines": self.lines and list(self.lines),
            "skipped": list(map(list, self.skipped)),
            "remarks": list(self.remarks),
            "answers": [
                {"verdict": answer.verdict, "lines": answer.lines and list(answer.lines)}
                for answer in self.answers
            ],
        }

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self.violations)

    def _identity(self) -> tuple[object, ...]:
        return self.violations, self.inferred, self.layout, self.lines, self._origin.answers

    def _subject(self) -> str:
        """The words for what was judged, as the printed report's first line has them."""
        raise NotImplementedError

    def _notes(self) -> list[str]:
        return []

    def _headline(self) -> str:
        if self.verdict == "unreadable":
            return f"unreadable: {self.violations[0]}"
        # How an answer counts is no demand that its caller forgot.
        unstated = [name for name in self.inferred if name not in ("first_disk", "towers")]
        missing = f"; {listed(unstated)} not stated" if unstated else ""
        return f"{self.verdict}: {self._subject()}{missing}"

    def __str__(self) -> str:
        origin, details = self._origin, list[str]()
        if self.verdict != "unreadable":
            details += map(str, self.violations[:_PRINTED])
            if (more := len(self.violations) - _PRINTED) > 0:
                at_least = "at least " if len(self.violations) == MAX_VIOLATIONS else ""
                details.append(f"and {at_least}{more} more")
            details += [*self._notes(), *origin.assumptions]
        if origin.layout and origin.lines:
            how = f'"{origin.template}"' if origin.template else origin.layout
            details.append(show_origin(how, origin.lines))
        if lines := self.remarks:
            quotes = [quoted(origin.remarks[line]) for line in lines[:_QUOTED]]
            if len(lines) > _QUOTED:
                quotes.append("...")
            places = f"{plural('line', len(lines))} {listed(list(map(str, lines)))}"
            details.append(f"passed over on {places}: {', '.join(quotes)}")
        if origin.skipped:
            places = listed(list(map(show_lines, origin.skipped)))
            details.append(f"set aside: the {plural('excerpt', len(origin.skipped))} at {places}")
        if origin.answers and self.verdict != "unreadable":
            details.append(
                f"this is the last of {len(origin.answers):,} answers, all {self.verdict}"
            )
        return "\n  ".join([self._headline(), *details])

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._headline()}>"


def origin_of(report: Report) -> Origin:
    return report._origin


def printed_lines(report: Report) -> list[str]:
    """The lines of the printed report without their indents, for a caption."""
    return [line.strip() for line in str(report).splitlines()]
