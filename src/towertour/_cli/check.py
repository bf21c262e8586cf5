"""The commands that judge answers. Each returns the exit status."""

import io
import json
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from towertour._base.errors import LimitError, ReadError
from towertour._base.wording import counted, show_lines
from towertour._cli.demands import read_input, tour_demands
from towertour._cli.folders import cause_of, files_in
from towertour._cli.marks import AnyReport, marks_of, write_marks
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
from towertour._hanoi.judge.report import with_search
from towertour._read.hanoi import stated as hanoi_stated
from towertour._read.knight import stated as knight_stated
from towertour._validate.of_cells import TourValidator
from towertour._validate.of_moves import MoveValidator
from towertour._validate.verdict import Validator

_STATUS = {"valid": DONE, "invalid": INVALID, "unreadable": UNUSABLE}


class _Judged(NamedTuple):
    file: str
    number: int | None  # of the answer in its file
    report: AnyReport
    is_opened: bool = True


def check_tour(args: Namespace) -> int:
    options = tour_demands(args, args.board) | _reading_options(args, "order")
    return _check(args, TourValidator(knight_stated.stated_of(**options)))


def check_hanoi(args: Namespace) -> int:
    options = _reading_options(args, "disks", "source", "target", "towers", "first_disk", "variant")
    start, goal = stated_positions(args)
    if args.disks is None and not (start or goal):
        raise ValueError(
            "add --disks, --start or --goal: the first three moves of any solution solve a "
            "smaller puzzle"
        )
    validator = MoveValidator(hanoi_stated.stated_of(**options, start=start, goal=goal))
    return _check(args, validator, with_search if start or goal or _wants_marks(args) else None)


def _reading_options(args: Namespace, *more: str) -> dict[str, Any]:
    """A validator's arguments: the options on how to read an answer, and those named in `more`."""
    return {name: getattr(args, name) for name in ("layout", "strict", "template", *more)}


def _check(
    args: Namespace, validator: Validator[Any, Any], complete: Callable[[Any], Any] | None = None
) -> int:
    """Judge every answer, write what -o asks for, and give the worst status."""
    is_drawn, is_marked = wants_picture(args), _wants_marks(args)
    if args.output and not (is_drawn or is_marked):
        raise ValueError("-o takes a name that ends in .csv for marks, or in .svg, .png or .html")
    names = [name for given in args.files for name in files_in(given, args.output)]
    if is_drawn and (len(names) > 1 or args.each):
        raise ValueError("-o draws one report, so it takes one FILE, and not --each")
    verdicts, different, marks, is_any_opened = Counter[str](), set[int](), [], False
    held = io.StringIO()  # the verdicts wait for the file, so that a closed pipe cannot cancel it
    say = partial(print, file=held if args.output else sys.stdout)
    for name, number, report, is_opened in _judged(names, validator, args):
        report, is_any_opened = complete(report) if complete else report, is_any_opened or is_opened
        say(_shown(name, number, report, args, is_named=names != args.files[:1]))
        verdicts[report.verdict] += 1
        if report and args.each:
            different.add(validator.fingerprint(report))
        if is_marked:
            marks.append(marks_of(name, number, report))
    try:
        if args.output and not is_any_opened:  # a mistyped name must not replace a good file
            complain(f"no answer could be judged, so {args.output} is not written")
        elif is_drawn:
            write_drawing(report, args)
        elif marks:
            write_marks(marks, args.output)
    finally:
        print(held.getvalue(), end="")
    if (len(names) > 1 or args.each) and not args.json:
        sys.stdout.flush()  # so that the count comes last where both streams go to one file
        complain(_count_of_answers(verdicts, len(different)) if args.each else _count(verdicts))
    return max(_STATUS[verdict] for verdict in verdicts)


def _judged(
    names: Sequence[str], validator: Validator[Any, Any], args: Namespace
) -> Iterator[_Judged]:
    """Yield a report on each file, or with --each on each answer in each file."""
    for name in with_progress(names, len(names), "files", args.output):
        try:
            if args.each:
                count, reports = validator.reports(read_input(name))
                for number, it in enumerate(with_progress(reports, count, "answers", args.output)):
                    yield _Judged(name, number + 1, it)
            else:
                report = validator.report(read_input(name))
                is_one = report.verdict != "unreadable" or len(report.answers) == 1
                yield _Judged(name, len(report.answers) if is_one else None, report)
        except (OSError, LimitError, MemoryError) as error:
            yield _Judged(name, None, validator.refusal(ReadError(cause_of(name, error))), False)


def _shown(
    name: str, number: int | None, report: AnyReport, args: Namespace, is_named: bool
) -> str:
    if args.json:
        place = {"file": name, "answer": number} if args.each else {"file": name}
        return json.dumps(place | report.as_dict())
    label = f"{escape_controls(name)}: " if is_named else ""
    if not args.each or number is None:
        return label + escape_controls(str(report), keep="\n")
    label += f"answer {number}, {show_lines(report.lines)}" if report.lines else f"answer {number}"
    fault = f": {escape_controls(str(report.violations[0]))}" if report.violations else ""
    return f"{label}: {report.verdict}{fault}"


def _count(verdicts: Counter[str]) -> str:
    counts = ", ".join(f"{verdicts[verdict]:,} {verdict}" for verdict in _STATUS)
    return f"{verdicts.total():,} files: {counts}"


def _count_of_answers(verdicts: Counter[str], different: int) -> str:
    counts = f"{verdicts['valid']:,} valid"
    if verdicts["valid"] > 1:
        counts += (
            ", all different" if different == verdicts["valid"] else f", {different:,} different"
        )
    others = (f"; {verdicts[it]:,} {it}" for it in ("invalid", "unreadable") if verdicts[it])
    return f"{counted(verdicts.total(), 'answer')}: {counts}{''.join(others)}"


def _wants_marks(args: Namespace) -> bool:
    return suffix_of(args.output) == ".csv"
