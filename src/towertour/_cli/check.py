"""The commands that judge answers, and their table of marks. Each returns the exit status."""

import io
import json
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from towertour._base.errors import LimitError
from towertour._cli.demands import read_input, tour_demands
from towertour._cli.folders import cause_of, files_in
from towertour._cli.marks import marks_of, write_marks
from towertour._cli.output import (
    DONE,
    INVALID,
    UNUSABLE,
    complain,
    escape_controls,
    suffix_of,
    with_progress,
)
from towertour._cli.pictures import wants_picture, write_drawing
from towertour._cli.positions import stated_positions
from towertour._hanoi.judge.report import HanoiReport, with_search
from towertour._knight.judge.report import TourReport
from towertour._validate.hanoi import validate_hanoi
from towertour._validate.knight import validate_tour
from towertour._validate.verdict import as_unreadable

_STATUS = {"valid": DONE, "invalid": INVALID, "unreadable": UNUSABLE}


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
    names = [name for given in args.files for name in files_in(given, args.output)]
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
            report = as_unreadable(blank, cause_of(name, error), None)
        if args.json:
            say(json.dumps({"file": name, **report.as_dict()}))
        else:
            label = "" if names == args.files[:1] else f"{escape_controls(name)}: "
            say(label + escape_controls(str(report), keep="\n"))
        verdicts[report.verdict] += 1
        if _wants_marks(args):
            marks.append(marks_of(name, report))
    try:
        if args.output and not is_any_judged:  # a mistyped name must not replace a good file
            complain(f"no answer could be judged, so {args.output} is not written")
        elif is_drawn:
            write_drawing(report, args)
        elif marks:
            write_marks(marks, args.output)
    finally:
        print(held.getvalue(), end="")
    if len(names) > 1 and not args.json:
        sys.stdout.flush()  # so that the count comes last where both streams go to one file
        counts = ", ".join(f"{verdicts[verdict]:,} {verdict}" for verdict in _STATUS)
        complain(f"{len(names):,} files: {counts}")
    return max(_STATUS[verdict] for verdict in verdicts)


def _wants_marks(args: Namespace) -> bool:
    return suffix_of(args.output) == ".csv"
