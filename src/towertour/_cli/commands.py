"""The commands that solve, count and check. Each returns the exit status."""

import json
import re
from argparse import Namespace
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import attrs

from towertour._base.errors import LimitError, ReadError
from towertour._base.limits import MAX_ANIMATED_MOVES, MAX_ITEMS, check_limit
from towertour._base.report import unreadable
from towertour._cli.output import (
    DONE,
    INVALID,
    OTHER_PICTURE_SUFFIXES,
    PAGE_SUFFIXES,
    PICTURE_SUFFIXES,
    UNUSABLE,
    printable,
    suffix_of,
    with_progress,
    write_lines,
    write_picture,
)
from towertour._cli.positions import source_and_target, start_and_goal, stated_positions
from towertour._hanoi.judge.report import HanoiReport
from towertour._hanoi.model import Towers
from towertour._hanoi.problem import problem_between
from towertour._hanoi.solve.between import solved
from towertour._hanoi.solve.solution import HanoiSolution
from towertour._hanoi.write import MOVE_STYLES, format_moves
from towertour._knight.board import Board, Pair, board_argument, moved, square_name
from towertour._knight.judge.report import TourReport
from towertour._knight.judge.stated import in_order
from towertour._knight.problem import problem_of
from towertour._knight.solve.one import knight_tour
from towertour._knight.write import TOUR_STYLES, format_tour
from towertour._pages.player import Playable, player
from towertour._pictures.draw import draw
from towertour._text.source import read_file, read_stream, standard_input, text_of
from towertour._validate.hanoi import validate_hanoi
from towertour._validate.knight import validate_tour

T = TypeVar("T")

_CLUE = r"([A-Za-z]+\d+)=(\d+)"
_STATUS = {"valid": DONE, "invalid": INVALID, "unreadable": UNUSABLE}


def hanoi(args: Namespace) -> int:
    start, goal = start_and_goal(args)
    if _wants_picture(args):
        _draw(_shown_solution(start, goal, args), args)
        return DONE
    style = _style(args, MOVE_STYLES)
    found = solved(problem_between(start, goal, args.variant))
    moves = with_progress(found.moves(), found.length, "moves", args.output)
    write_lines(format_moves(moves, style, start=start), args.output)
    return DONE


def _shown_solution(start: Towers, goal: Towers, args: Namespace) -> HanoiSolution | HanoiReport:
    """The solution as something to draw. Between stated positions, that is its report."""
    if args.start is None and args.goal is None:
        ends = source_and_target(args)
        return HanoiSolution(args.disks, *ends, towers=args.towers, variant=args.variant)
    found = solved(problem_between(start, goal, args.variant))
    check_limit("a picture of this solution", found.length, MAX_ANIMATED_MOVES, "moves")
    return validate_hanoi(found.moves(), start=start, goal=goal, variant=args.variant)


def tour(args: Namespace) -> int:
    found = knight_tour(**_demands(args, _size(args)), pattern=args.pattern, seed=args.seed)
    if _wants_picture(args):
        _draw(found, args)
        return DONE
    style = _style(args, TOUR_STYLES)
    if style == "grid" and found.size > MAX_ITEMS:
        raise LimitError(
            f"a grid is limited to {MAX_ITEMS:,} cells; --format cells streams a tour of any size"
        )
    total = found.board.height if style == "grid" else found.size
    write_lines(with_progress(format_tour(found, style), total, "lines", args.output), args.output)
    return DONE


def count(args: Namespace) -> int:
    from decimal import Decimal

    from towertour._knight.solve.count import number_of_tours

    stated = _demands(args, _size(args))
    board = board_argument(
        stated["n"], stated.get("m"), stated.get("shift_x", 0), stated.get("shift_y", 0)
    )
    problem = problem_of(
        board,
        args.type,
        args.structured,
        args.start,
        args.end,
        args.beginning or (),
        stated.get("clues"),
    )
    watch = partial(with_progress, unit="moves", path=None, is_printed=False)
    # `str` refuses an int of thousands of digits.
    print(f"{Decimal(number_of_tours(problem, not args.undirected, watch)):f}")
    return DONE


def _size(args: Namespace) -> tuple[int, int] | None:
    if args.n is None and not (args.board_file or args.clues):
        raise ValueError("give the board's width N, or --board-file, or --clues")
    return None if args.n is None else (args.n, args.n if args.m is None else args.m)


def check_tour(args: Namespace) -> int:
    stated = _demands(args, args.board)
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


def _demands(args: Namespace, size: tuple[int, int] | None) -> dict[str, Any]:
    """The arguments of a tour's solver or validator that state its problem."""
    stated = {
        name: getattr(args, name) for name in ("type", "structured", "start", "end", "beginning")
    }
    grid_file = args.clues
    if re.fullmatch(rf"{_CLUE}(?:[, ]+{_CLUE})*", args.clues or ""):
        stated["clues"], grid_file = _listed_clues(args.clues), None
        if not (size or args.board_file):
            raise ValueError("a list of --clues needs the board: give its size or --board-file")
    if sum(map(bool, (size, args.board_file, grid_file))) > 1:
        raise ValueError("give the board once: by its size, with --board-file, or with --clues")
    board = _from_file(args.board_file, _plain_board) if args.board_file else None
    if grid_file:
        board, clues = _from_file(grid_file, _numbered_board)
        stated["clues"] = {square_name(board, cell): step for cell, step in clues.items()}
        # A stated Board has its origin, where a size lets an answer count from 1.
        board, size = (board, None) if board.holes else (None, (board.width, board.height))
    if not board and not args.holes:
        sides = dict(zip(("n", "m"), size or (), strict=False))
        return stated | sides | dict(zip(("shift_x", "shift_y"), args.shift or (), strict=False))
    if not (board := board or (size and Board(*size))):
        raise ValueError("--holes needs the board: give --board or --board-file")
    board = moved(board, args.shift or (0, 0))
    is_swapped = getattr(args, "order", None) == "row,col"
    holes: list[Any] = [*board.holes, *(in_order(hole, is_swapped) for hole in args.holes or ())]
    return stated | {"n": attrs.evolve(board, holes=holes)}


def _listed_clues(text: str) -> dict[str, int]:
    clues: dict[str, int] = {}
    for square, step in re.findall(_CLUE, text):
        if clues.setdefault(square, int(step)) != int(step):
            raise ValueError(f"{square} has two clues, {clues[square]} and {step}")
    return clues


def _plain_board(text: bytes) -> Board:
    return Board.from_rows(text_of(text))


def _numbered_board(text: bytes) -> tuple[Board, dict[Pair, int]]:
    from towertour._text.numbered import numbered_board  # late, to keep the start quick

    return numbered_board(text)


def _from_file(name: str, reader: Callable[[bytes], T]) -> T:
    try:
        return reader(_read(name))
    except OSError as error:
        raise ValueError(f"cannot open {name}: {error.strerror}") from None
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def _check(
    args: Namespace,
    judge: Callable[[bytes], TourReport | HanoiReport],
    report_type: type[TourReport | HanoiReport],
) -> int:
    if not _wants_picture(args) and args.output:
        raise ValueError("-o draws the report, so its name must end in .svg, .png or .html")
    if args.output and len(args.files) > 1:
        raise ValueError("-o draws one report, so it takes one FILE")
    judge(b"")  # wrong arguments fail here, once, and before anything waits for input
    worst = DONE
    for name in with_progress(args.files, len(args.files), "files", None):
        try:
            report = judge(_read(name))
        except (OSError, LimitError, MemoryError) as error:
            cause = (
                f"cannot open {printable(name)}: {error.strerror}"
                if isinstance(error, OSError)
                else str(error) or "there is not enough memory to judge this"
            )
            report = report_type(violations=(unreadable(ReadError(cause)),))
        if args.json:
            print(json.dumps({"file": name, **report.as_dict()}))
        else:
            label = f"{printable(name)}: " if len(args.files) > 1 else ""
            print(label + printable(str(report), keep="\n"))
        worst = max(worst, _STATUS[report.verdict])
        if args.output:
            _draw(report, args)
    return worst


def _draw(thing: Playable, args: Namespace) -> None:
    if suffix_of(args.output) in PAGE_SUFFIXES:
        return write_picture(player(thing, letters=args.letters), args.output)
    bare = getattr(args, "bare", False)
    return write_picture(
        draw(thing, animate=args.animate, letters=args.letters, bare=bare), args.output
    )


def _read(name: str) -> bytes:
    return read_stream(standard_input()) if name == "-" else read_file(name)


def _wants_picture(args: Namespace) -> bool:
    suffix = suffix_of(args.output)
    if args.animate and suffix != ".svg":
        raise ValueError("--animate needs -o with a name that ends in .svg")
    if args.letters and suffix not in PICTURE_SUFFIXES:
        raise ValueError("--letters needs -o with a name that ends in .svg, .png or .html")
    if getattr(args, "bare", False) and suffix not in (".svg", ".png"):
        raise ValueError("--bare needs -o with a name that ends in .svg or .png")
    if getattr(args, "format", None) and suffix in PICTURE_SUFFIXES:
        raise ValueError(f"--format is for text, and {args.output} would be a picture")
    return suffix in PICTURE_SUFFIXES


def _style(args: Namespace, styles: Sequence[str]) -> str:
    """The style asked for, else the one that the file's suffix names, else the first."""
    suffix = suffix_of(args.output)
    if suffix in OTHER_PICTURE_SUFFIXES:
        raise ValueError(f"cannot write {suffix} files; pictures are .svg or .png, and pages .html")
    by_suffix = suffix[1:]
    return str(args.format or (by_suffix if by_suffix in styles else styles[0]))
