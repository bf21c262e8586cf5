"""The command's arguments and its help."""

import re
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from typing import Any, NoReturn

import towertour
from towertour._cli import values
from towertour._cli.output import escape_controls
from towertour._hanoi.judge.stated import MOVE_LAYOUTS
from towertour._hanoi.write import MOVE_STYLES
from towertour._knight.judge.stated import ORDERS, TOUR_LAYOUTS
from towertour._knight.solve.one import PATTERNS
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
    ],
    "count": ["count 5", "count 6 --type closed --undirected", "count 5 6 --start a1"],
    "check-tour": [
        "check-tour tour.txt --board 18x34 --type closed",
        "check-tour tour.txt -o verdict.svg",
    ],
    "check-hanoi": [
        "check-hanoi moves.txt --disks 3 --source A --target B",
        "check-hanoi answers --start AAA --goal BBB -o marks.csv",
        "check-hanoi moves.txt --towers A,B,C --json",
        "check-hanoi moves.txt --template 'disk {disk} from {source} to {target}'",
    ],
    "play hanoi": ["play hanoi 3 --target C", "play hanoi --start BACA --goal CCAB"],
    "play tour": ["play tour 5 --start a1", "play tour --clues puzzle.txt"],
    "generate hanoi": ["generate hanoi 6 --distance 20 --count 100 -o hanoi.jsonl"],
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


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(escape_controls(message).replace(escape_controls(_DISGUISE), ""))


def parse(arguments: Sequence[str]) -> Namespace:
    parser = _Parser(
        prog="towertour",
        description="Solve, check, draw, set and play the Tower of Hanoi and the knight's tour.",
        epilog=_epilog([examples[0] for examples in EXAMPLES.values()]),
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"towertour {towertour.__version__}")
    groups: dict[str, Any] = {"": parser.add_subparsers(metavar="COMMAND", required=True)}
    parsers: dict[str, ArgumentParser] = {}

    def command(name: str, summary: str) -> ArgumentParser:
        group, _, own = name.rpartition(" ")
        examples = [
            e for key, some in EXAMPLES.items() if f"{key} ".startswith(f"{name} ") for e in some
        ]
        added: ArgumentParser = groups[group].add_parser(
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
    tour.add_argument("--pattern", type=str.lower, choices=PATTERNS, help="the look of the tour")
    tour.add_argument("--seed", type=int, default=0, metavar="S", help="pick another tour")
    tour.add_argument(
        "--warnsdorff", action="store_true", help="follow that rule until it is stuck"
    )
    _add_solving(tour, TOUR_STYLES)

    count = command("count", "count knight's tours without listing them")
    _add_sides(count, "?")
    _add_demands(count)
    count.add_argument("--undirected", action="store_true", help="count as the published tables do")

    check_tour = command("check-tour", "judge knight's tours")
    check_tour.add_argument(
        "--board", type=values.as_board, metavar="NxM", help="the width and height"
    )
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
        "--towers",
        type=values.as_towers,
        metavar="K|NAMES",
        help="how many, or their names, as in A,B,C",
    )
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
    _add_hanoi_puzzles(
        command("generate hanoi", "write Towers of Hanoi between scattered positions")
    )
    _add_tour_puzzles(command("generate tour", "write knight's tours to find or to finish"))

    grade = command("grade", "grade the replies to generated puzzles")
    grade.add_argument(
        "files", nargs="+", metavar="FILE", help="lines of generate, each with a reply"
    )
    grade.add_argument("--json", action="store_true", help="print each line again with its grade")
    grade.add_argument(
        "--by", metavar="FIELD", help="group by this field, such as model or outcome"
    )

    for own in (tour, count, check_tour):
        own.add_argument("--structured", action="store_true", help="demand the eight corner moves")
    for drawing in (tour, check_tour):
        drawing.add_argument("--bare", action="store_true", help="draw the tour as one path alone")

    # Only a command's own parser can take its arguments and options in any order.
    for words in (1, 2):
        if named := parsers.get(" ".join(arguments[:words])):
            return _parse_intermixed(named, arguments[words:])
    return parser.parse_args(arguments)


def _parse_intermixed(parser: ArgumentParser, arguments: Sequence[str]) -> Namespace:
    """argparse forgets a "--" when arguments and options mix, so what follows it goes disguised."""
    end = arguments.index("--") if "--" in arguments else len(arguments)
    plain = [_DISGUISE + text if re.match(r"-\D", text) else text for text in arguments[end + 1 :]]
    args = parser.parse_intermixed_args([*_with_negative_pairs_attached(arguments[:end]), *plain])
    if hasattr(args, "files"):
        args.files = [name.removeprefix(_DISGUISE) for name in args.files]
    return args


def _add_hanoi_puzzles(parser: ArgumentParser) -> None:
    _add_disks(parser, None)
    parser.add_argument("--distance", type=int, metavar="D", help="the moves of a best solution")
    _add_generating(parser)


def _add_tour_puzzles(parser: ArgumentParser) -> None:
    _add_sides(parser, None)
    _add_type(parser)
    parser.add_argument("--holes", type=int, default=0, metavar="H", help="how many (default 0)")
    parser.add_argument(
        "--remaining", type=int, metavar="R", help="begin the tour, and leave R cells"
    )
    parser.add_argument(
        "--level", type=str.lower, choices=["easy", "medium", "hard"], help="set numbered puzzles"
    )
    parser.add_argument(
        "--unsolvable",
        type=values.as_share,
        default=0.0,
        metavar="SHARE",
        help="the share with no tour",
    )
    _add_generating(parser)


def _add_generating(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--count", type=values.as_count, default=1, metavar="N", help="how many (default 1)"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="pick other puzzles")
    parser.add_argument("--no-key", action="store_true", help="leave out the solutions")
    parser.add_argument("--flat", action="store_true", help="write each puzzle as JSON text")
    parser.add_argument(
        "-o",
        "--output",
        type=values.as_output,
        metavar="FILE",
        help="write here; .html gives a sheet to print",
    )


def _add_hanoi(parser: ArgumentParser) -> None:
    _add_disks(parser, "?")
    tower = values.as_tower
    parser.add_argument(
        "--source", type=tower, metavar="I", help="first tower, as 0 (default) or A"
    )
    parser.add_argument("--target", type=tower, metavar="J", help="last tower (default 1)")
    _add_positions(parser)


def _add_positions(parser: ArgumentParser) -> None:
    summary = "the tower of each disk, smallest first, as in BACA"
    parser.add_argument("--start", metavar="POSITION", help=summary)
    parser.add_argument("--goal", metavar="POSITION", help="the same for the end")


def _add_disks(parser: ArgumentParser, nargs: str | None) -> None:
    parser.add_argument("disks", type=int, metavar="DISKS", nargs=nargs, help="the number of disks")
    parser.add_argument("--towers", type=int, default=3, metavar="K", help="how many (default 3)")
    _add_variant(parser)


def _add_sides(parser: ArgumentParser, nargs: str | None) -> None:
    parser.add_argument("n", type=int, metavar="N", nargs=nargs, help="the board's width")
    parser.add_argument("m", type=int, metavar="M", nargs="?", help="its height (default N)")


def _add_type(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--type", type=str.lower, choices=["open", "closed"], help="demand this type of tour"
    )


def _add_variant(parser: ArgumentParser) -> None:
    summary = "allow only some moves: cyclic, adjacent, or pairs such as 0-1,1-2,2-0"
    parser.add_argument("--variant", type=values.as_variant, metavar="V", help=summary)


def _add_demands(parser: ArgumentParser) -> None:
    _add_type(parser)
    parser.add_argument(
        "--start", type=values.as_cell, metavar="CELL", help="the first cell: x,y or e4"
    )
    parser.add_argument("--end", type=values.as_cell, metavar="CELL", help="the last cell")
    cells: dict[str, Any] = {"type": values.as_cells, "action": "extend", "metavar": "CELLS"}
    parser.add_argument("--beginning", **cells, help="the cells played so far, as in a1,b3")
    parser.add_argument("--holes", **cells, help="cells that are never visited")
    parser.add_argument("--board-file", metavar="FILE", help="the board, as rows of . and #")
    parser.add_argument(
        "--clues",
        metavar="FILE|STEPS",
        help="the board as a grid with some steps, or those steps, as in a1=1,c3=7",
    )
    parser.add_argument("--shift", type=values.as_pair, metavar="X,Y", help="the top left cell")


def _add_solving(parser: ArgumentParser, styles: Sequence[str]) -> None:
    parser.add_argument("--format", type=str.lower, choices=styles, help=f"default {styles[0]}")
    _add_output(parser, "FILE", "write here; .json, .csv, .svg, .png and .html pick the format")


def _add_checking(parser: ArgumentParser, layouts: Sequence[str]) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="an answer, or a folder of them; - is standard input",
    )
    parser.add_argument(
        "--layout", type=str.lower, choices=layouts, help="settle an ambiguous text"
    )
    parser.add_argument("--template", metavar="T", help="how one step is written, with {fields}")
    parser.add_argument(
        "--strict", action="store_true", help="allow nothing but steps; needs the whole puzzle"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object for each file")
    _add_output(parser, "FILE", "write marks, as .csv, or draw one verdict, as .svg, .png or .html")


def _add_output(parser: ArgumentParser, metavar: str, summary: str) -> None:
    parser.add_argument("-o", "--output", type=values.as_output, metavar=metavar, help=summary)
    parser.add_argument("--animate", action="store_true", help="make an SVG move")
    parser.add_argument("--letters", action="store_true", help="draw towers A, B, C or chess axes")


def _with_negative_pairs_attached(arguments: Sequence[str]) -> list[str]:
    """argparse would take the -3,4 of "--shift -3,4" for an option."""
    attached: list[str] = []
    for argument in arguments:
        if attached and attached[-1] in _TAKE_PAIRS and re.match(r"-\d", argument):
            attached[-1] += f"={argument}"
        else:
            attached.append(argument)
    return attached
