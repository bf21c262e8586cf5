"""The commands that judge answers. Each returns the exit status."""

import json
from argparse import Namespace
from collections.abc import Callable
from functools import partial

from towertour._base.errors import LimitError, ReadError
from towertour._base.report import unreadable
from towertour._cli.demands import read_input, tour_demands
from towertour._cli.output import (
    DONE,
    INVALID,
    UNUSABLE,
    escape_controls,
    with_progress,
)
from towertour._cli.pictures import wants_picture, write_drawing
from towertour._cli.positions import stated_positions
from towertour._hanoi.judge.report import HanoiReport
from towertour._knight.judge.report import TourReport
from towertour._validate.hanoi import validate_hanoi
from towertour._validate.knight import validate_tour

_STATUS = {"valid": DONE, "invalid": INVALID, "unreadable": UNUSABLE}


def check_tour(args: Namespace) -> int:
    stated = tour_demands(args, args.board)
    judge = partial(
        validate_tour,
        **stated,
        layout=args.layout,
        strict=args.strict,
        order=args.order,
        template=args.template,
    )
    return _check(args, judge, TourReport)


def check_hanoi(args: Namespace) -> int:
    stated = {
        name: getattr(args, name)
        for name in (
            "disks",
            "source",
            "target",
            "towers",
            "layout",
            "strict",
            "first_disk",
            "variant",
            "template",
        )
    }
    start, goal = stated_positions(args)
    return _check(args, partial(validate_hanoi, **stated, start=start, goal=goal), HanoiReport)


def _check(
    args: Namespace,
    judge: Callable[[bytes], TourReport | HanoiReport],
    report_type: type[TourReport | HanoiReport],
) -> int:
    if not wants_picture(args) and args.output:
        raise ValueError("-o draws the report, so its name must end in .svg, .png or .html")
    if args.output and len(args.files) > 1:
        raise ValueError("-o draws one report, so it takes one FILE")
    judge(b"")  # wrong arguments fail here, once, and before anything waits for input
    worst = DONE
    for name in with_progress(args.files, len(args.files), "files", None):
        try:
            report = judge(read_input(name))
        except (OSError, LimitError, MemoryError) as error:
            cause = (
                f"cannot open {escape_controls(name)}: {error.strerror}"
                if isinstance(error, OSError)
                else str(error) or "there is not enough memory to judge this"
            )
            report = report_type(violations=(unreadable(ReadError(cause)),))
        if args.json:
            print(json.dumps({"file": name, **report.as_dict()}))
        else:
            label = f"{escape_controls(name)}: " if len(args.files) > 1 else ""
            print(label + escape_controls(str(report), keep="\n"))
        worst = max(worst, _STATUS[report.verdict])
        if args.output:
            write_drawing(report, args)
    return worst
