"""The board and the demands on a tour that the options state."""

import re
from argparse import Namespace
from collections.abc import Callable
from typing import Any, TypeVar

import attrs

from towertour._knight.board import Board, board_argument, moved, square_name
from towertour._knight.problem import Problem, problem_of
from towertour._read.knight.stated import in_order
from towertour._read.source import read_file, read_stream, standard_input, text_of

T = TypeVar("T")

_CLUE = r"([A-Za-z]+\d+)=(\d+)"


def stated_size(args: Namespace) -> tuple[int, int] | None:
    """The width and height that N and M give, or None if a file shows the board."""
    if args.n is None and not (args.board_file or args.clues):
        raise ValueError("give the board's width N, or --board-file, or --clues")
    return None if args.n is None else (args.n, args.n if args.m is None else args.m)


def tour_demands(args: Namespace, size: tuple[int, int] | None) -> dict[str, Any]:
    """The arguments of a tour's solver or validator that state its problem."""
    stated = {
        name: getattr(args, name) for name in ("type", "structured", "start", "end", "beginning")
    }
    grid_file = args.clues
    if re.fullmatch(rf"\s*{_CLUE}(?:[,\s]+{_CLUE})*", args.clues or ""):
        stated["clues"], grid_file = _listed_clues(args.clues), None
        if not (size or args.board_file):
            raise ValueError("a list of --clues needs the board: give its size or --board-file")
    if sum(map(bool, (size, args.board_file, grid_file))) > 1:
        raise ValueError("give the board once: by its size, with --board-file, or with --clues")
    board = args.board_file and from_file(args.board_file, Board.from_rows)
    if grid_file:
        from towertour._read.knight.clue_grid import numbered_board  # late, to keep the start quick

        board, clues = from_file(grid_file, numbered_board)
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


def stated_problem(demands: dict[str, Any]) -> Problem:
    """The problem that the arguments from `tour_demands` state. They have to include a board."""
    get = demands.get
    board = board_argument(get("n"), get("m"), get("shift_x", 0), get("shift_y", 0))
    ends = get("start"), get("end"), get("beginning") or ()
    return problem_of(board, get("type"), get("structured"), *ends, get("clues"))


def _listed_clues(text: str) -> dict[str, int]:
    clues: dict[str, int] = {}
    for square, step in re.findall(_CLUE, text):
        if clues.setdefault(square, int(step)) != int(step):
            raise ValueError(f"{square} has two clues, {clues[square]} and {step}")
    return clues


def from_file(name: str, reader: Callable[[str], T]) -> T:
    """What a reader makes of a file's text. Any failure is a ValueError that names the file."""
    try:
        return reader(text_of(read_input(name)))
    except OSError as error:
        raise ValueError(f"cannot open {name}: {error.strerror}") from None
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def read_input(name: str) -> bytes:
    """The bytes of a file, or of standard input if the name is "-"."""
    return read_stream(standard_input()) if name == "-" else read_file(name)
