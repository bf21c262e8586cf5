"""The table of marks."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from towertour._cli.output import escape_controls, write_file
from towertour._hanoi.judge.report import HanoiReport
from towertour._knight.judge.report import TourReport

# Where a cell would begin with the sign of a formula. In many countries a semicolon parts cells.
_BEFORE_FORMULA = re.compile(r"""(?:^|(?<=;))(?=[ "]*[-+=@])""")


def marks_of(name: str, report: HanoiReport | TourReport) -> dict[str, object]:
    """One file's row in a table of marks, with None for what is not known or does not apply."""
    fault = next(iter(report.violations), None)
    row: dict[str, object] = {
        "file": name,
        "verdict": report.verdict,
        "kind": fault and fault.kind,
        "line": fault and fault.line,
        "message": fault and fault.message,
    }
    if isinstance(report, HanoiReport):
        row["moves"] = None if report.verdict == "unreadable" else report.move_count
        row["optimal"] = None if report.optimal is None else str(report.optimal).lower()
    return row


def write_marks(rows: Sequence[Mapping[str, object]], path: Path) -> None:
    table = io.StringIO()
    csv.writer(table).writerows([list(rows[0]), *(map(_inert, row.values()) for row in rows)])
    text = table.getvalue()
    # Excel takes a file for UTF-8 only by its byte order mark.
    write_file(path, [text.encode("utf-8" if text.isascii() else "utf-8-sig")])


def _inert(value: object) -> str:
    """A field that a spreadsheet shows as text, and never runs as a formula."""
    return "" if value is None else _BEFORE_FORMULA.sub("'", escape_controls(str(value)))
