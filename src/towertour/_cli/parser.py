"""The command's arguments and its help."""

import re
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from typing import NoReturn, TypedDict, Unpack

import towertour
from towertour._base.report import MOVE_LAYOUTS, ORDERS, TOUR_LAYOUTS
from towertour._cli import option_types
from towertour._cli.output import escape_controls
from towertour._hanoi.write import MOVE_STYLES
from towertour._knight.solve.one_tour import PATTERNS
from towertour._knight.write import TOUR_STYLES

EXAMPLES = {
    "hanoi": [
        "hanoi 3",
        "hanoi 10 --towers 4 --target 3 --format letters",
        "hanoi 3 --source A --target C --variant cyclic",
        "hanoi --towers 4 --start BACDA --target D",
        "hanoi 4 -o hanoi.svg --animate",
        "hanoi 4 --letters -o lesson.html",
    ],
    "tour": [
        "tour 8 --type closed --structured",
        "tour 5 --start a1 --format algebraic",
        "tour 8 --holes d4,e4 --start a1 --end h7",
        "tour 18 34 -o tour.txt",
        "tour --clues puzzle.txt",
        "tour 8 --warnsdorff -o lesson.html",
        "tour 4 3 --backtracking --start a1 -o search.html",
    ],
    "count": ["count 5", "count 6 --type closed --undirected", "count 5 6 --start a1"],
    "check-tour": [
        "check-tour tour.txt --board 18x34 --type closed",
        "check-tour tour.txt -o verdict.svg",
        "check-tour tour.txt --each --json",
    ],
    "check-hanoi": [
        "check-hanoi moves.txt --disks 3 --source A --target B",
        "check-hanoi answers --start AAA --goal BBB -o marks.csv",
        "check-hanoi moves.txt --disks 3 --towers A,B,C --json",
        "check-hanoi moves.txt --disks 3 --template '{source} to {target}'",
    ],
    "play hanoi": ["play hanoi 3 --target C", "play hanoi --start BACA --goal CCAB"],
    "play tour": ["play tour 5 --start a1", "play tour --clues puzzle.txt"],
    "generate hanoi": [
        "generate hanoi 6 --distance 20 --count 100 -o hanoi.jsonl",
        "generate hanoi 6 --distance 20 --count 10 --exclude hanoi.jsonl",
    ],
    "generate tour": [
        "generate tour 6 --holes 4 --remaining 12 --unsolvable 0.2 --count 10",
        "generate tour 8 --level hard",
        "generate tour 6 --level easy --count 4 -o sheet.html",
    ],
    "grade": ["grade replies.jsonl", "grade replies.jsonl --by model"],
}
_TAKE_PAIRS = ("--shift", "--start", "--end", "--beginning", "--holes")
_DISGUISE = "\0"  # which no real argument can hold
_STATUS = """exit status: 0 done, valid or won; 1 invalid, no solution or not won;
  2 unreadable or wrongly called"""


def _epilog(examples: Sequence[str]) -> str:
    return "\n".join(
        ["examples:", *(f"  towertour {example}" for example in examples), "", _STATUS]
    )


class _More(TypedDict, total=False):
    """The further arguments of `add_argument` that an option may need."""

    action: str
    default: object
    nargs: str | None


class _Parser(ArgumentParser):
    """A parser with a short method for each kind of argument. Its errors are safe to print."""

    def flag(self, name: str, summary: str) -> None:
        self.add_argument(name, action="store_true", help=summary)

    def choice(
        self, name: str, words: Sequence[str], summary: str, shown: str | None = None
    ) -> None:
        self.add_argument(name, type=str.lower, choices=words, help=summary, metavar=shown)

    def value(
        self,
        name: str,
        shown: str,
        read: Callable[[str], object],
        summary: str,
        **more: Unpack[_More],
    ) -> None:
        self.add_argument(name, metavar=shown, type=read, help=summary, **more)

    def error(self, message: str) -> NoReturn:
        super().error(escape_controls(message).replace(escape_controls(_DISGUISE), ""))


def parse(arguments: Sequence[str]) -> Namespace:
    """The values of a command line, with its command's name under `command`."""
    parser = _Parser(
        prog="towertour",
        description="Solve, check, draw, set and play the Tower of Hanoi and the knight's tour.",
        epilog=_epilog([examples[0] for examples in EXAMPLES.values()]),
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"towertour {towertour.__version__}")
    groups = {"": parser.add_subparsers(metavar="COMMAND", required=True)}
    parsers: dict[str, _Parser] = {}

    def command(name: str, summary: str) -> _Parser:
        group, _, own = name.rpartition(" ")
        examples = [
            e for key, some in EXAMPLES.items() if f"{key} ".startswith(f"{name} ") for e in some
        ]
        added = groups[group].add_parser(
            own,
            help=summary,
            description=summary,
            epilog=_epilog(examples),
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,  # a later option must not break a script that abbreviates
        )
        if name in EXAMPLES:
            added.set_defaults(command=name)
            parsers[name] = added
        else:
            groups[name] = added.add_subparsers(metavar="PUZZLE", required=True)
        return added

    hanoi = command("hanoi", "print the moves that solve the Tower of Hanoi")
    _add_hanoi(hanoi)
    _add_solving(hanoi, MOVE_STYLES)

    tour = command("tour", "print a knight's tour, or the reason that none exists")
    _add_sides(tour, "?")
    _add_demands(tour)
    tour.choice("--pattern", PATTERNS, "the look of the tour")
    tour.value("--seed", "S", int, "pick another tour", default=0)
    tour.flag("--warnsdorff", "follow Warnsdorff's rule until it is stuck")
    tour.flag("--backtracking", "search as a textbook does, and count the placements")
    tour.flag("--fewest-first", "with --backtracking, try cells in Warnsdorff's order")
    _add_solving(tour, TOUR_STYLES)

    count = command("count", "count knight's tours without listing them")
    _add_sides(count, "?")
    _add_demands(count)
    count.flag("--undirected", "count as the published tables do")

    check_tour = command("check-tour", "judge knight's tours")
    check_tour.value("--board", "NxM", option_types.as_board, "the width and height")
    _add_demands(check_tour)
    check_tour.choice("--order", ORDERS, "what a bare pair is", shown="x,y|row,col")
    _add_checking(check_tour, TOUR_LAYOUTS)

    check_hanoi = command("check-hanoi", "judge lists of Hanoi moves")
    check_hanoi.value("--disks", "N", int, "the number of disks")
    check_hanoi.value("--source", "NAME", str, "the tower where the stack begins")
    check_hanoi.value("--target", "NAME", str, "the tower where it has to end")
    towers = option_types.as_towers
    check_hanoi.value("--towers", "K|NAMES", towers, "how many, or names as in A,B,C")
    check_hanoi.add_argument(
        "--first-disk", type=int, choices=[0, 1], help="the number of the smallest disk"
    )
    _add_positions(check_hanoi)
    _add_variant(check_hanoi)
    _add_checking(check_hanoi, MOVE_LAYOUTS)

    command("play", "play a puzzle, one move at a time")
    _add_hanoi(command("play hanoi", "play the Tower of Hanoi"))
    play_tour = command("play tour", "play a knight's tour")
    _add_sides(play_tour, "?")
    _add_demands(play_tour)
    play_tour.set_defaults(structured=False)

    command("generate", "write fresh puzzles, as JSON Lines or as a sheet to print")
    _add_hanoi_puzzles(command("generate hanoi", "write Towers of Hanoi with scattered disks"))
    _add_tour_puzzles(command("generate tour", "write knight's tours to find or to finish"))

    grade = command("grade", "grade the replies to generated puzzles")
    grade.value("files", "FILE", str, "lines of generate with replies, or a folder", nargs="+")
    grade.flag("--json", "print each line again with its grade")
    grade.value("--by", "FIELD", str, "group by this field, such as model or outcome")

    for own in (tour, count, check_tour):
        own.flag("--structured", "demand the eight corner moves")
    for drawing in (tour, check_tour):
        drawing.flag("--bare", "draw the tour as one path alone")

    # Only a command's own parser can take its arguments and options in any order.
    for words in (1, 2):
        if named := parsers.get(" ".join(arguments[:words])):
            return _parse_intermixed(named, arguments[words:])
    return parser.parse_args(arguments)


def _parse_intermixed(parser: _Parser, arguments: Sequence[str]) -> Namespace:
    """Parse arguments and options in any order. Nothing after a "--" is an option."""
    # In this mode argparse forgets the "--", so what follows it goes disguised.
    end = arguments.index("--") if "--" in arguments else len(arguments)
    plain = [_DISGUISE + text if re.match(r"-\D", text) else text for text in arguments[end + 1 :]]
    args = parser.parse_intermixed_args([*_with_negative_pairs_attached(arguments[:end]), *plain])
    if hasattr(args, "files"):
        args.files = [name.removeprefix(_DISGUISE) for name in args.files]
    return args


def _add_hanoi_puzzles(parser: _Parser) -> None:
    _add_disks(parser, None)
    parser.value("--distance", "D", int, "the moves of a best solution")
    _add_generating(parser)


def _add_tour_puzzles(parser: _Parser) -> None:
    _add_sides(parser, None)
    _add_type(parser)
    parser.value("--holes", "H", int, "how many (default 0)", default=0)
    parser.value("--remaining", "R", int, "begin the tour, and leave R cells")
    parser.choice("--level", ["easy", "medium", "hard"], "set numbered puzzles")
    share = option_types.as_share
    parser.value("--unsolvable", "SHARE", share, "the share with no tour", default=0.0)
    _add_generating(parser)


def _add_generating(parser: _Parser) -> None:
    parser.value("--count", "N", option_types.as_count, "how many (default 1)", default=1)
    parser.value("--seed", "S", int, "draw afresh; two seeds may share puzzles", default=0)
    summary = "set no puzzle that this file of JSON Lines has; may be repeated"
    parser.value("--exclude", "FILE", str, summary, action="append", default=[])
    parser.flag("--no-key", "leave out the solutions")
    parser.flag("--flat", "write each puzzle as JSON text")
    _add_output(parser, "write here; .html gives a sheet to print")


def _add_hanoi(parser: _Parser) -> None:
    _add_disks(parser, "?")
    tower = option_types.as_tower
    parser.value("--source", "I", tower, "first tower, as 0 (default) or A")
    parser.value("--target", "J", tower, "last tower (default 1, or 2 if the first is 1)")
    _add_positions(parser)


def _add_positions(parser: _Parser) -> None:
    summary = "the tower of each disk, smallest first, as in BACA"
    parser.value("--start", "POSITION", str, summary)
    parser.value("--goal", "POSITION", str, "the same for the end")


def _add_disks(parser: _Parser, nargs: str | None) -> None:
    parser.value("disks", "DISKS", int, "the number of disks", nargs=nargs)
    parser.value("--towers", "K", int, "how many (default 3)", default=3)
    _add_variant(parser)


def _add_sides(parser: _Parser, nargs: str | None) -> None:
    parser.value("n", "N", int, "the board's width", nargs=nargs)
    parser.value("m", "M", int, "its height (default N)", nargs="?")


def _add_type(parser: _Parser) -> None:
    parser.choice("--type", ["open", "closed"], "demand this type of tour")


def _add_variant(parser: _Parser) -> None:
    summary = "allow only some moves: cyclic, adjacent, or pairs such as 0-1,1-2,2-0"
    parser.value("--variant", "V", option_types.as_variant, summary)


def _add_demands(parser: _Parser) -> None:
    _add_type(parser)
    parser.value("--start", "CELL", option_types.as_cell, "the first cell: x,y or e4")
    parser.value("--end", "CELL", option_types.as_cell, "the last cell")
    cells = option_types.as_cells
    parser.value("--beginning", "CELLS", cells, "the cells so far, as in a1,b3", action="extend")
    parser.value("--holes", "CELLS", cells, "cells that are never visited", action="extend")
    parser.value("--board-file", "FILE", str, "the board, as rows of . and #")
    parser.value("--clues", "FILE|STEPS", str, "a grid with some steps, or a list as in a1=1,c3=7")
    parser.value("--shift", "X,Y", option_types.as_pair, "the top left cell")


def _add_solving(parser: _Parser, styles: Sequence[str]) -> None:
    parser.choice("--format", styles, f"default {styles[0]}")
    _add_drawing(parser, "write here; .json, .csv, .svg, .png and .html pick the format")


def _add_checking(parser: _Parser, layouts: Sequence[str]) -> None:
    parser.value("files", "FILE", str, "an answer, a folder, or - for standard input", nargs="+")
    parser.choice("--layout", layouts, "settle an ambiguous text")
    parser.value("--template", "T", str, "how one step is written, with {fields}")
    parser.flag("--strict", "allow nothing but steps; needs the whole puzzle")
    parser.flag("--each", "judge each answer in a file by itself, and count them")
    parser.flag("--json", "print one JSON object for each verdict")
    _add_drawing(parser, "write marks, as .csv, or draw one verdict, as .svg, .png or .html")


def _add_output(parser: _Parser, summary: str) -> None:
    parser.add_argument("-o", "--output", type=option_types.as_output, metavar="FILE", help=summary)


def _add_drawing(parser: _Parser, summary: str) -> None:
    _add_output(parser, summary)
    parser.flag("--animate", "make an SVG move")
    parser.flag("--letters", "draw towers A, B, C or chess axes")


def _with_negative_pairs_attached(arguments: Sequence[str]) -> list[str]:
    """Join "--shift -3,4" into "--shift=-3,4", since argparse would take -3,4 for an option."""
    attached: list[str] = []
    for argument in arguments:
        if attached and attached[-1] in _TAKE_PAIRS and re.match(r"-\d", argument):
            attached[-1] += f"={argument}"
        else:
            attached.append(argument)
    return attached
