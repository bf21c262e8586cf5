"""The commands that judge answers, and their table of marks. Each returns the exit status."""

import csv
import io
import json
import os
import re
import stat
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from towertour._base.errors import LimitError
from towertour._cli.demands import read_input, tour_demands
from towertour._cli.output import (
    DONE,
    INVALID,
    UNUSABLE,
    complain,
    escape_controls,
    suffix_of,
    with_progress,
    write_file,
)
from towertour._cli.pictures import wants_picture, write_drawing
from towertour._cli.positions import stated_positions
from towertour._hanoi.judge.report import HanoiReport, with_search
from towertour._knight.judge.report import TourReport
from towertour._validate.hanoi import validate_hanoi
from towertour._validate.knight import validate_tour
from towertour._validate.verdict import as_unreadable

_STATUS = {"valid": DONE, "invalid": INVALID, "unreadable": UNUSABLE}
# Where a cell would begin with the sign of a formula. In many countries a semicolon parts cells.
_BEFORE_FORMULA = re.compile(r"""(?:^|(?<=;))(?=[ "]*[-+=@])""")


def check_tour(args: Namespace) -> int:
    stated = tour_demands(args, args.board) | _reading_options(args, "order")
    return _check(args, partial(validate_tour, **stated))


def check_hanoi(args: Namespace) -> int:
    stated = _reading_options(args, "disks", "source", "target", "towers", "first_disk", "variant")
    start, goal = stated_positions(args)
    if args.disks is None and not (start or goal):
        raise ValueError(
            "add --disks, --start or --goal: the first three moves of any solution solve a "
            "smaller puzzle"
        )

    def judge(text: bytes) -> HanoiReport:
        report = validate_hanoi(text, **stated, start=start, goal=goal)
        return with_search(report) if start or goal or _wants_marks(args) else report

    return _check(args, judge)


def _reading_options(args: Namespace, *more: str) -> dict[str, Any]:
    """A validator's arguments: the options on how to read an answer, and those named in `more`."""
    return {name: getattr(args, name) for name in ("layout", "strict", "template", *more)}


def _check(
    args: Namespace,
    judge: Callable[[bytes], TourReport | HanoiReport],
) -> int:
    """Judge every answer, write what -o asks for, and give the worst status."""
    is_drawn = wants_picture(args)
    if args.output and not (is_drawn or _wants_marks(args)):
        raise ValueError("-o takes a name that ends in .csv for marks, or in .svg, .png or .html")
    names = [name for given in args.files for name in _answer_files(given, args.output)]
    if is_drawn and len(names) > 1:
        raise ValueError("-o draws one report, so it takes one FILE")
    blank = judge(b"")  # wrong arguments fail here, once, and before anything waits for input
    verdicts, marks, is_any_judged = Counter[str](), [], False
    held = io.StringIO()  # the verdicts wait for the file, so that a closed pipe cannot cancel it
    say = partial(print, file=held if args.output else sys.stdout)
    for name in with_progress(names, len(names), "files", args.output):
        try:
            report, is_any_judged = judge(read_input(name)), True
        except (OSError, LimitError, MemoryError) as error:
            report = as_unreadable(blank, _cause(name, error), None)
        if args.json:
            say(json.dumps({"file": name, **report.as_dict()}))
        else:
            label = "" if names == args.files[:1] else f"{escape_controls(name)}: "
            say(label + escape_controls(str(report), keep="\n"))
        verdicts[report.verdict] += 1
        if _wants_marks(args):
            marks.append(_marks_of(name, report))
    try:
        if args.output and not is_any_judged:  # a mistyped name must not replace a good file
            complain(f"no answer could be judged, so {args.output} is not written")
        elif is_drawn:
            write_drawing(report, args)
        elif marks:
            _write_marks(marks, args.output)
    finally:
        print(held.getvalue(), end="")
    if len(names) > 1 and not args.json:
        sys.stdout.flush()  # so that the count comes last where both streams go to one file
        counts = ", ".join(f"{verdicts[verdict]:,} {verdict}" for verdict in _STATUS)
        complain(f"{len(names):,} files: {counts}")
    return max(_STATUS[verdict] for verdict in verdicts)


def _wants_marks(args: Namespace) -> bool:
    return suffix_of(args.output) == ".csv"


def _cause(name: str, error: Exception) -> str:
    """The reason that a file could not be judged at all."""
    if isinstance(error, OSError):
        return f"cannot open {escape_controls(name)}: {error.strerror}"
    return str(error) or "there is not enough memory to judge this"


def _answer_files(given: str, output: Path | None) -> list[str]:
    """The files to check for one argument: itself, or a folder's visible files but the output."""
    written = output and os.path.realpath(output)
    if given == "-" or not os.path.isdir(given):
        if os.path.realpath(given) == written:
            raise ValueError(f"-o would replace {given}, which is an answer to check")
        return [given]
    try:
        entries = sorted(filter(_is_visible, os.scandir(given)), key=lambda entry: entry.name)
    except OSError as error:
        raise ValueError(_cause(given, error)) from None
    names = []
    for entry in entries:
        if os.path.exists(entry) and not os.path.isfile(entry):  # a broken link gets its row
            complain(f"passed over {entry.path}, which is not a file")
        elif os.path.realpath(entry) != written:
            names.append(entry.path)
    if not names:
        raise ValueError(f"the folder {given} holds no files to check")
    return names


def _is_visible(entry: os.DirEntry[str]) -> bool:
    on_windows = getattr(entry.stat(follow_symlinks=False), "st_file_attributes", 0)
    return not (entry.name.startswith(".") or on_windows & stat.FILE_ATTRIBUTE_HIDDEN)


def _marks_of(name: str, report: HanoiReport | TourReport) -> dict[str, object]:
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


def _write_marks(rows: Sequence[Mapping[str, object]], path: Path) -> None:
    table = io.StringIO()
    csv.writer(table).writerows([list(rows[0]), *(map(_inert, row.values()) for row in rows)])
    text = table.getvalue()
    # Excel takes a file for UTF-8 only by its byte order mark.
    write_file(path, [text.encode("utf-8" if text.isascii() else "utf-8-sig")])


def _inert(value: object) -> str:
    """A field that a spreadsheet shows as text, and never runs as a formula."""
    return "" if value is None else _BEFORE_FORMULA.sub("'", escape_controls(str(value)))
