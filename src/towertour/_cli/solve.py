"""The commands that solve and count. Each returns the exit status."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from decimal import Decimal
from itertools import islice
from typing import TypeVar

from towertour._base.errors import LimitError, NoSolutionError
from towertour._base.limits import MAX_ITEMS, MAX_SEARCH_STEPS, MAX_SEARCHED_CELLS, check_limit
from towertour._base.wording import counted, listed
from towertour._cli.demands import stated_problem, stated_size, tour_demands
from towertour._cli.output import (
    DONE,
    check_suffix,
    complain,
    is_terminal,
    suffix_of,
    with_progress,
    write_lines,
)
from towertour._cli.pictures import PAGE_SUFFIXES, wants_picture, write_drawing, write_way
from towertour._cli.positions import source_and_target, start_and_goal
from towertour._hanoi.problem import problem_between
from towertour._hanoi.solve.between import solved
from towertour._hanoi.solve.solution import HanoiSolution
from towertour._hanoi.write import MOVE_STYLES, format_moves
from towertour._knight.board import Board, numbered_rows, show_board
from towertour._knight.cell import Cell, show_cell
from towertour._knight.problem import Problem
from towertour._knight.solve.all_tours import tours_of
from towertour._knight.solve.backtrack import backtrack
from towertour._knight.solve.count import number_of_tours
from towertour._knight.solve.one_tour import knight_tour
from towertour._knight.solve.warnsdorff import how_it_ended, warnsdorff
from towertour._knight.tour import Tour
from towertour._knight.tour_type import CLOSED
from towertour._knight.write import TOUR_STYLES, format_tour
from towertour._validate.knight import validate_tour

Style = TypeVar("Style", bound=str)


def hanoi(args: Namespace) -> int:
    start, goal = start_and_goal(args)
    if not wants_picture(args):
        style = _style(args, MOVE_STYLES)
        found = solved(problem_between(start, goal, args.variant))
        moves = with_progress(found.moves(), found.length, "moves", args.output)
        write_lines(format_moves(moves, style, start=start), args.output)
    elif args.start or args.goal:
        write_way(start, goal, args)
    else:
        ends, rules = source_and_target(args), {"towers": args.towers, "variant": args.variant}
        write_drawing(HanoiSolution(args.disks, *ends, **rules), args)
    return DONE


def tour(args: Namespace) -> int:
    if args.fewest_first and not args.backtracking:
        raise ValueError("--fewest-first needs --backtracking")
    if args.backtracking:
        return _backtracking(args)
    if args.warnsdorff:
        return _warnsdorff(args)
    demands = tour_demands(args, stated_size(args))
    found = knight_tour(**demands, pattern=args.pattern, seed=args.seed)
    _write_tour(found, args)
    if args.clues:
        sys.stdout.flush()  # the tour need not wait for a second search
        try:
            if len(list(islice(tours_of(stated_problem(demands)), 2))) > 1:
                complain("these clues have several solutions, and this is one of them")
        except LimitError:
            complain("whether these clues have another solution is past the limit of the search")
    return DONE


def _write_tour(found: Tour, args: Namespace) -> None:
    if wants_picture(args):
        write_drawing(found, args)
        return
    style = _style(args, TOUR_STYLES)
    if style == "grid" and found.size > MAX_ITEMS:
        raise LimitError(
            f"a grid is limited to {MAX_ITEMS:,} cells; --format cells streams a tour of any size"
        )
    total = found.board.height if style == "grid" else found.size
    write_lines(with_progress(format_tour(found, style), total, "lines", args.output), args.output)


def _lesson_board(args: Namespace, option: str, *also_unfit: str) -> Board:
    """The board for --warnsdorff or --backtracking, which can meet no demand but a start."""
    others = "type", "structured", "end", "beginning", "clues", "pattern", "seed", "bare"
    if unfit := [f"--{name}" for name in (*others, *also_unfit) if getattr(args, name)]:
        raise ValueError(f"{option} follows only its method, and takes no {listed(unfit, 'or')}")
    return stated_problem(tour_demands(args, stated_size(args))).board


def _backtracking(args: Namespace) -> int:
    """Write the search as a page, or else the tour that it finds and its count of placements."""
    board = _lesson_board(args, "--backtracking", "warnsdorff")
    if not wants_picture(args):
        _style(args, TOUR_STYLES)  # a wrong name should fail before the search, not after it
    elif suffix_of(args.output) in PAGE_SUFFIXES:
        write_drawing(board, args)
        return DONE
    check_limit("this search", board.width * board.height, MAX_SEARCHED_CELLS, "cells")
    path, placements = _searched(board, args)
    work = counted(placements, "placement")
    if len(path) < board.size or not (found := validate_tour(path, board).tour):
        start = board.square(path[0]) if isinstance(args.start, str) else show_cell(path[0])
        raise NoSolutionError(
            f"no tour of {show_board(board)} starts on {start}: all is tried after {work}"
        )
    _write_tour(found, args)
    sys.stdout.flush()  # so that the count comes last where both streams go to one file
    complain(f"backtracking found this tour after {work}")
    return DONE


def _searched(board: Board, args: Namespace) -> tuple[list[Cell], int]:
    """The path on which backtracking ends and its count of placements, or else LimitError."""
    search = backtrack(board, args.start or next(iter(board)), fewest_first=args.fewest_first)
    allowed = with_progress(islice(search, MAX_SEARCH_STEPS), None, "placements", is_printed=False)
    cells: dict[int, Cell] = {}  # the latest of each step that the search has reached
    placements = step = 0
    for step, cell in allowed:
        cells[step] = cell
        placements += 1
    if next(search, None):
        other = "" if args.fewest_first else "try --fewest-first, or "
        raise LimitError(
            f"backtracking stopped at its limit of {placements:,} placements, and its longest path "
            f"had {len(cells):,} of {board.size:,} cells; {other}leave out --backtracking"
        )
    return list(cells.values())[: step + 1], placements


def _warnsdorff(args: Namespace) -> int:
    """Write the walk of Warnsdorff's rule. If a grid shows it stuck, raise NoSolutionError."""
    board = _lesson_board(args, "--warnsdorff")
    if wants_picture(args):
        write_drawing(board, args)
        return DONE
    if _style(args, TOUR_STYLES) != "grid":
        raise ValueError("--warnsdorff gives a grid, a picture or a page, and no other format")
    check_limit("this walk", board.width * board.height, MAX_SEARCHED_CELLS, "cells")
    walk = list(warnsdorff(board, args.start or next(iter(board))))
    rows = numbered_rows(board, ((cell, step) for step, cell in enumerate(walk, 1)))
    digits = len(str(board.size))
    write_lines((" ".join(mark.rjust(digits) for mark in row) for row in rows), args.output)
    if len(walk) == board.size:
        return DONE
    name = board.square if isinstance(args.start, str) else show_cell
    raise NoSolutionError(how_it_ended(board, walk, name))


def count(args: Namespace) -> int:
    problem = stated_problem(tour_demands(args, stated_size(args)))
    # `str` refuses an int of thousands of digits.
    print(f"{Decimal(number_of_tours(problem, not args.undirected)):f}", flush=True)
    if is_terminal(sys.stderr):
        complain(_how_counted(problem, args.undirected))
    return DONE


def _how_counted(problem: Problem, is_undirected: bool) -> str:
    """A note on which tours were counted as one, since published tables differ in that."""
    if problem.given:
        return "counted each order of the cells as a tour of its own"
    starts = ", from whichever start," if problem.type is CLOSED else ""
    if is_undirected:
        return f"counted a tour and its reverse{starts} as one"
    return "counted each start and each direction apart; --undirected counts as most tables do"


def _style(args: Namespace, styles: Sequence[Style]) -> Style:
    """The style asked for, else the one that the file's suffix names, else the first."""
    check_suffix(args.output, (".txt", ".json", ".csv", ".html", ".svg", ".png"))
    named = args.format or suffix_of(args.output)[1:]
    return next((style for style in styles if style == named), styles[0])
