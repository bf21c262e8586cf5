"""What the reports of both puzzles share."""

from collections.abc import Iterable, Mapping
from itertools import islice
from types import SimpleNamespace
from typing import Any, Literal

import attrs

from towertour._base.drawing import DrawsItself
from towertour._base.errors import InvalidSolutionError, LimitError, ReadError
from towertour._base.violations import Violation, ViolationKind
from towertour._base.wording import listed, quoted, show_lines, show_origin

Verdict = Literal["valid", "invalid", "unreadable"]

MAX_VIOLATIONS = 100
_PRINTED, _QUOTED = 10, 3  # violations, and remarks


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


def remarks_of(said: Mapping[int, str]) -> dict[str, Any]:
    """A report's fields for the words that were passed over, given by their lines."""
    lines = sorted(said)
    return {"remarks": tuple(lines), "quotes": tuple(quoted(said[at]) for at in lines[:_QUOTED])}


def advice_of(error: ValueError) -> str:
    return "".join(getattr(error, "__notes__", ()))


@attrs.frozen(kw_only=True, repr=False)
class Report(DrawsItself):
    violations: tuple[Violation, ...]
    inferred: tuple[str, ...] = ()
    layout: str | None = None
    lines: tuple[int, int] | None = None
    skipped: tuple[tuple[int, int], ...] = attrs.field(default=(), eq=False)
    remarks: tuple[int, ...] = attrs.field(default=(), eq=False)
    _quotes: tuple[str, ...] = attrs.field(default=(), eq=False)  # of the first remarks
    _is_misread: bool = attrs.field(default=False, eq=False)  # its first fault lies in the reading
    _advice: str = attrs.field(default="", eq=False)  # for when it does
    _found: SimpleNamespace | None = attrs.field(default=None, eq=False)  # opaque to attrs.asdict

    def __attrs_post_init__(self) -> None:
        """Record what a new report found, and refuse a copy by `attrs.evolve` that changes it."""
        own = (field.name for field in attrs.fields(type(self)) if field.eq and not field.inherited)
        fields = {name: getattr(self, name) for name in own}  # which follow from one another
        fields["first violation"] = [(fault.kind, fault.index) for fault in self.violations[:1]]
        if self._found is None:
            object.__setattr__(self, "_found", SimpleNamespace(fields=fields))
        elif changed := [name for name in fields if fields[name] != self._found.fields[name]]:
            raise ValueError(
                f"a report would contradict itself with another {listed(changed)}; "
                "validate the answer again instead"
            )

    @property
    def verdict(self) -> Verdict:
        """Whether the answer is "valid", "invalid", or "unreadable" and so neither."""
        if not self.violations:
            return "valid"
        return "unreadable" if self._is_misread or self._is_refused() else "invalid"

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
        """The report's fields, ready for JSON."""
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
        }

    def _subject(self) -> str:
        """The words for what was judged, as the printed report's first line has them."""
        raise NotImplementedError

    def _notes(self) -> list[str]:
        return []

    def _is_refused(self) -> bool:
        return any(fault.kind is ViolationKind.UNREADABLE for fault in self.violations[:1])

    def _headline(self) -> str:
        if self.verdict == "unreadable":
            return f"unreadable: {self.violations[0]}"
        unstated = f"; {listed(self.inferred)} not stated" if self.inferred else ""
        return f"{self.verdict}: {self._subject()}{unstated}"

    def __str__(self) -> str:
        is_read = self.verdict != "unreadable"  # or else the first fault is the headline
        details = [str(fault) for fault in self.violations[not is_read : _PRINTED]]
        if (more := len(self.violations) - _PRINTED) > 0:
            at_least = "at least " if len(self.violations) == MAX_VIOLATIONS else ""
            details.append(f"and {at_least}{more} more")
        details += self._notes() if is_read else []
        if self.layout and self.lines:
            details.append(show_origin(self.layout, self.lines))
        if self.remarks:
            places = f"line{'s' * (len(self.remarks) > 1)} {listed(list(map(str, self.remarks)))}"
            quotes = ", ".join(self._quotes) + ", ..." * (len(self.remarks) > _QUOTED)
            details.append(f"passed over on {places}: {quotes}")
        if self.skipped:
            places = listed([show_lines(lines) for lines in self.skipped])
            details.append(f"not judged: the list{'s' * (len(self.skipped) > 1)} at {places}")
        if self._advice and not is_read:
            details.append(self._advice)
        return "\n  ".join([self._headline(), *details])

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._headline()}>"


def printed_lines(report: Report) -> list[str]:
    """The lines of the printed report without their indents, for a caption."""
    return [line.strip() for line in str(report).splitlines()]
