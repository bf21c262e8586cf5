"""The command's arguments and its help."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from towertour._cli import commands
from towertour._hanoi.check.read import MOVE_LAYOUTS
from towertour._hanoi.variant import VARIANTS
from towertour._hanoi.write import MOVE_STYLES
from towertour._knight.check.read import TOUR_LAYOUTS
from towertour._knight.check.stated import ORDERS
from towertour._knight.solve.one import PATTERNS
from towertour._knight.write import TOUR_STYLES

EXAMPLES = {
    "hanoi": [
        "hanoi 3",
        "hanoi 10 --towers 4 --target 3 --format letters",
        "hanoi 3 --source A --target C --variant cyclic",
        "hanoi 4 -o hanoi.svg --animate",
    ],
    "tour": [
        "tour 8 --type closed --structured",
        "tour 5 --start a1 --format algebraic",
        "tour 8 --holes d4,e4 --start a1 --end h7",
        "tour 18 34 -o tour.txt",
    ],
    "check-tour": [
        "check-tour tour.txt --board 18x34 --type closed",
        "check-tour tour.txt -o verdict.svg",
    ],
    "check-hanoi": [
        "check-hanoi moves.txt --disks 3 --source A --target B",
        "check-hanoi moves.txt --towers A,B,C --json",
    ],
}
_TAKE_PAIRS = ("--shift", "--start", "--end", "--beginning", "--holes")
_STATUS = "exit status: 0 done or valid, 1 invalid or no solution, 2 unreadable or wrongly called"


def _epilog(examples: Sequence[str]) -> str:
    return "\n".join(
        ["examples:", *(f"  towertour {example}" for example in examples), "", _STATUS]
    )


def _pair(text: str) -> tuple[int, int]:
    pair = re.fullmatch(r"\(?\s*(-?\d+)\s*,\s*(-?\d+)\s*\)?", text)
    if not pair:
        raise ArgumentTypeError(f"expected two integers, such as 3,-4, not {text!r}")
    return int(pair[1]), int(pair[2])


def _cell(text: str) -> tuple[int, int] | str:
    return _pair(text) if "," in text else text


def _cells(text: str) -> list[tuple[int, int] | str]:
    cell = r"[A-Za-z]+\d+|-?\d+\s*,\s*-?\d+(?!\d)"
    if re.sub(cell, "", text).strip(" ,;()[]"):
        raise ArgumentTypeError(f"expected cells, such as a1,b3 or '0,0 1,2', not {text!r}")
    return list(map(_cell, re.findall(cell, text)))


def _board(text: str) -> tuple[int, int]:
    size = re.fullmatch(r"(\d+)(?:\s*[xX×]\s*(\d+))?", text)
    if not size:
        raise ArgumentTypeError(f"expected a width and height, such as 8x6, not {text!r}")
    return int(size[1]), int(size[2] or size[1])


def _tower(text: str) -> int | str:
    if not re.fullmatch(r"[-+]?\d+|[A-Za-z]+", text.strip()):
        raise ArgumentTypeError(f"expected a tower's number or letter, not {text!r}")
    return text.strip() if text.strip().isalpha() else int(text)


def _variant(text: str) -> str | list[list[int | str]]:
    if text.lower() in VARIANTS:
        return text
    pairs = [pair.split("-") for pair in text.split(",")]
    if any(len(pair) != 2 for pair in pairs):
        raise ArgumentTypeError(f"expected cyclic, adjacent or pairs such as 0-1,1-2, not {text!r}")
    return [list(map(_tower, pair)) for pair in pairs]


def _towers(text: str) -> int | list[str]:
    return int(text) if text.isdecimal() else text.split(",")


def _output(text: str) -> Path | None:
    return None if text == "-" else Path(text)


def parse(arguments: Sequence[str]) -> Namespace:
    parser = ArgumentParser(
        prog="towertour",
        description="Solve, check and draw the Tower of Hanoi and the knight's tour.",
        epilog=_epilog([examples[0] for examples in EXAMPLES.values()]),
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"towertour {version('towertour')}")
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True)

    def command(name: str, summary: str) -> ArgumentParser:
        added = subparsers.add_parser(
            name,
            help=summary,
            description=summary,
            epilog=_epilog(EXAMPLES[name]),
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,  # a later option must not break a script that abbreviates
        )
        added.set_defaults(run=getattr(commands, name.replace("-", "_")))
        return added

    hanoi = command("hanoi", "print the moves that solve the Tower of Hanoi")
    hanoi.add_argument("disks", type=int, metavar="DISKS", help="the number of disks")
    hanoi.add_argument(
        "--source", type=_tower, default=0, metavar="I", help="first tower, as 0 or A (default 0)"
    )
    hanoi.add_argument(
        "--target", type=_tower, default=1, metavar="J", help="last tower (default 1)"
    )
    hanoi.add_argument("--towers", type=int, default=3, metavar="K", help="how many (default 3)")
    _add_variant(hanoi)
    _add_solving(hanoi, MOVE_STYLES)

    tour = command("tour", "print a knight's tour, or the reason that none exists")
    tour.add_argument("n", type=int, metavar="N", nargs="?", help="the board's width")
    tour.add_argument("m", type=int, metavar="M", nargs="?", help="its height (default N)")
    _add_demands(tour)
    tour.add_argument("--pattern", type=str.lower, choices=PATTERNS, help="the look of the tour")
    tour.add_argument("--seed", type=int, default=0, metavar="S", help="pick another tour")
    _add_solving(tour, TOUR_STYLES)

    check_tour = command("check-tour", "judge knight's tours")
    check_tour.add_argument("--board", type=_board, metavar="NxM", help="the width and height")
    _add_demands(check_tour)
    check_tour.add_argument(
        "--order", type=str.lower, choices=ORDERS, metavar="x,y|row,col", help="what a bare pair is"
    )
    _add_checking(check_tour, TOUR_LAYOUTS)

    check_hanoi = command("check-hanoi", "judge lists of Hanoi moves")
    check_hanoi.add_argument("--disks", type=int, metavar="N", help="the number of disks")
    check_hanoi.add_argument("--source", metavar="NAME", help="the tower where the stack begins")
    check_hanoi.add_argument("--target", metavar="NAME", help="the tower where it has to end")
    check_hanoi.add_argument(
        "--towers", type=_towers, metavar="K|NAMES", help="how many, or their names, as in A,B,C"
    )
    check_hanoi.add_argument(
        "--first-disk", type=int, choices=[0, 1], help="the number of the smallest disk"
    )
    _add_variant(check_hanoi)
    _add_checking(check_hanoi, MOVE_LAYOUTS)

    # Only a command's own parser can take its arguments and options in any order.
    if arguments and arguments[0] in subparsers.choices:
        own: ArgumentParser = subparsers.choices[arguments[0]]
        return own.parse_intermixed_args(_with_negative_pairs_attached(arguments[1:]))
    return parser.parse_args(arguments)


def _add_variant(parser: ArgumentParser) -> None:
    summary = "allow only some moves: cyclic, adjacent, or pairs such as 0-1,1-2,2-0"
    parser.add_argument("--variant", type=_variant, metavar="V", help=summary)


def _add_demands(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--type", type=str.lower, choices=["open", "closed"], help="demand this type of tour"
    )
    parser.add_argument("--structured", action="store_true", help="demand the eight corner moves")
    parser.add_argument("--start", type=_cell, metavar="CELL", help="the first cell: x,y or e4")
    parser.add_argument("--end", type=_cell, metavar="CELL", help="the last cell")
    cells: dict[str, Any] = {"type": _cells, "action": "extend", "metavar": "CELLS"}
    parser.add_argument("--beginning", **cells, help="the cells played so far, as in a1,b3")
    parser.add_argument("--holes", **cells, help="cells that are never visited")
    parser.add_argument("--board-file", metavar="FILE", help="the board, as rows of . and #")
    parser.add_argument("--shift", type=_pair, metavar="X,Y", help="the top left cell")


def _add_solving(parser: ArgumentParser, styles: Sequence[str]) -> None:
    parser.add_argument("--format", type=str.lower, choices=styles, help=f"default {styles[0]}")
    _add_output(parser, "FILE", "write here; .json, .csv, .svg and .png pick the format")


def _add_checking(parser: ArgumentParser, layouts: Sequence[str]) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="an answer; - is standard input")
    parser.add_argument(
        "--layout", type=str.lower, choices=layouts, help="settle an ambiguous text"
    )
    parser.add_argument(
        "--strict", action="store_true", help="allow nothing but steps; needs the whole puzzle"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object for each file")
    _add_output(parser, "PICTURE", "draw the verdict, as .svg or .png")


def _add_output(parser: ArgumentParser, metavar: str, summary: str) -> None:
    parser.add_argument("-o", "--output", type=_output, metavar=metavar, help=summary)
    parser.add_argument("--animate", action="store_true", help="make an SVG move")


def _with_negative_pairs_attached(arguments: Sequence[str]) -> list[str]:
    """argparse would take the -3,4 of "--shift -3,4" for an option."""
    attached: list[str] = []
    for argument in arguments:
        if attached and attached[-1] in _TAKE_PAIRS and re.match(r"-\d", argument):
            attached[-1] += f"={argument}"
        else:
            attached.append(argument)
    return attached
