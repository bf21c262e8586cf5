"""What the reports of both puzzles share."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

import attrs

from towertour._base.drawing import DrawsItself
from towertour._base.errors import InvalidSolutionError, LimitError, ReadError
from towertour._base.violations import Violation, ViolationKind
from towertour._base.wording import listed, show_lines, show_origin

MAX_VIOLATIONS = 100
_PRINTED = 10


def first_violations(violations: Iterable[Violation]) -> tuple[Violation, ...]:
    return tuple(islice(violations, MAX_VIOLATIONS))


def unreadable(error: ValueError, strict: bool = False) -> Violation:
    """The fault of an answer whose reading raised an error. Other errors are raised again."""
    if isinstance(error, ReadError):
        return Violation(ViolationKind.UNREADABLE, None, error.cause, error.line)
    if isinstance(error, UnicodeError):
        cause = f"this text is not in the encoding that it was opened with: {error}"
        return Violation(ViolationKind.UNREADABLE, None, cause)
    if isinstance(error, LimitError) and strict:
        return Violation(ViolationKind.UNREADABLE, None, str(error))
    raise error


@attrs.frozen(kw_only=True, repr=False)
class Report(DrawsItself):
    violations: tuple[Violation, ...]
    inferred: tuple[str, ...] = ()
    layout: str | None = None
    lines: tuple[int, int] | None = None
    skipped: tuple[tuple[int, int], ...] = attrs.field(default=(), eq=False)

    @property
    def valid(self) -> bool:
        """Whether the answer is right. This is also the report's truth value."""
        return not self.violations

    def __bool__(self) -> bool:
        return self.valid

    def raise_if_invalid(self) -> None:
        """Raise InvalidSolutionError, with this report as its message, unless it is valid."""
        if self.violations:
            raise InvalidSolutionError(str(self), violations=self.violations)

    def as_dict(self) -> dict[str, Any]:
        """The fields, ready for JSON."""
        return {
            "valid": self.valid,
            "violations": [
                attrs.asdict(fault) | {"kind": fault.kind.value} for fault in self.violations
            ],
            "inferred": list(self.inferred),
            "layout": self.layout,
            "lines": self.lines and list(self.lines),
            "skipped": list(map(list, self.skipped)),
        }

    def _subject(self) -> str:
        """What was judged, for the first line."""
        raise NotImplementedError

    def _remarks(self) -> list[str]:
        return []

    def _verdict(self) -> str:
        if is_unreadable(self):
            return f"unreadable: {self.violations[0]}"
        unstated = f"; {listed(self.inferred)} not stated" if self.inferred else ""
        return f"{'valid' if self.valid else 'invalid'}: {self._subject()}{unstated}"

    def __str__(self) -> str:
        if is_unreadable(self):
            return self._verdict()
        details = [str(fault) for fault in self.violations[:_PRINTED]]
        if (more := len(self.violations) - _PRINTED) > 0:
            at_least = "at least " if len(self.violations) == MAX_VIOLATIONS else ""
            details.append(f"and {at_least}{more} more")
        details += self._remarks()
        if self.layout and self.lines:
            details.append(show_origin(self.layout, self.lines))
        if self.skipped:
            places = listed([show_lines(lines) for lines in self.skipped])
            details.append(f"not judged: the list{'s' * (len(self.skipped) > 1)} at {places}")
        return "\n  ".join([self._verdict(), *details])

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._verdict()}>"


def is_unreadable(report: Report) -> bool:
    return any(fault.kind is ViolationKind.UNREADABLE for fault in report.violations)
