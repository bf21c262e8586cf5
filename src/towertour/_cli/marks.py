"""The table of marks."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from towertour._base.wording import show_lines
from towertour._cli.output import escape_controls, write_file
from towertour._hanoi.judge.report import HanoiReport, describe_puzzle
from towertour._knight.board import show_size
from towertour._knight.judge.report import TourReport

AnyReport = HanoiReport | TourReport

HEADER = b"file,verdict,kind,line,message"  # as every table of marks begins

# Where a cell would begin with the sign of a formula. In many countries a semicolon parts cells.
_BEFORE_FORMULA = re.compile(r"""(?:^|(?<=;))(?=[ "]*[-+=@])""")


def marks_of(name: str, number: int | None, report: AnyReport) -> dict[str, object]:
    """One answer's row in a table of marks, with None for what is not known or does not apply."""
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
        is_known = report.optimal is not None and report.verdict != "unreadable"
        row["optimal"] = str(report.optimal).lower() if is_known else None
        puzzle = describe_puzzle(report)
    else:
        puzzle = show_size(report.board) if report.board else ""
    lines = show_lines(report.lines).partition(" ")[2] if report.lines else None
    return row | {"answer": number, "lines": lines, "puzzle": puzzle}


def write_marks(rows: Sequence[Mapping[str, object]], path: Path) -> None:
    table = io.StringIO()
    csv.writer(table).writerows([list(rows[0]), *(map(_inert, row.values()) for row in rows)])
    text = table.getvalue()
    # Excel takes a file for UTF-8 only by its byte order mark.
    write_file(path, [text.encode("utf-8" if text.isascii() else "utf-8-sig")])


def _inert(value: object) -> str:
    """A field that a spreadsheet shows as text, and never runs as a formula."""
    return "" if value is None else _BEFORE_FORMULA.sub("'", escape_controls(str(value)))
