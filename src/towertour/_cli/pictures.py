"""The picture or the page that the options ask for."""

from argparse import Namespace
from pathlib import Path

from towertour._base.wording import counted
from towertour._cli.output import suffix_of, write_file
from towertour._hanoi.judge.report import HanoiReport
from towertour._hanoi.model import Towers, tower_letter
from towertour._hanoi.problem import problem_between
from towertour._hanoi.solve.between import solved
from towertour._hanoi.solve.solution import HanoiSolution
from towertour._hanoi.variant import show_variant
from towertour._knight.board import Board
from towertour._knight.judge.report import TourReport
from towertour._knight.tour import Tour
from towertour._pages.html import Html
from towertour._pages.player import player
from towertour._pictures.draw import draw
from towertour._pictures.svg import Svg

PAGE_SUFFIXES = (".html", ".htm")
PICTURE_SUFFIXES = (".svg", ".png", *PAGE_SUFFIXES)


def wants_picture(args: Namespace) -> bool:
    """Whether -o names a picture or a page. An option that does not suit -o raises ValueError."""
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


def write_drawing(
    thing: HanoiSolution | Tour | HanoiReport | TourReport | Board, args: Namespace
) -> None:
    """Write the picture or the page that -o names. A board stands for the lesson on it."""
    if isinstance(thing, Board):
        _write(_lesson(thing, args), args.output)
    elif suffix_of(args.output) in PAGE_SUFFIXES:
        _write(player(thing, letters=args.letters), args.output)
    else:
        bare = getattr(args, "bare", False)
        _write(draw(thing, animate=args.animate, letters=args.letters, bare=bare), args.output)


def _lesson(board: Board, args: Namespace) -> Svg | Html:
    from towertour._pictures.knight import draw_warnsdorff  # late, as all the painters are

    if suffix_of(args.output) not in PAGE_SUFFIXES:
        return draw_warnsdorff(board, args.start, args.animate, args.letters)
    return player(
        board,
        letters=args.letters,
        start=args.start,
        method="backtracking" if args.backtracking else "warnsdorff",
        fewest_first=args.fewest_first,
    )


def write_way(start: Towers, goal: Towers, args: Namespace) -> None:
    """Write the picture or the page of a shortest way between two positions."""
    # Late, as all the painters are.
    from towertour._pages.hanoi import film_of_moves
    from towertour._pictures.hanoi import draw_moves

    found = solved(problem := problem_between(start, goal, args.variant))
    rules = show_variant(problem.variant, tower_letter if args.letters else str)
    title = f"Tower of Hanoi: a shortest way of {counted(found.length, 'move')}{rules}"
    way = start, found.moves(), found.length, title
    if suffix_of(args.output) in PAGE_SUFFIXES:
        _write(film_of_moves(*way, args.letters).as_page(), args.output)
    else:
        _write(draw_moves(*way, args.animate, args.letters), args.output)


def _write(drawn: Svg | Html, path: Path) -> None:
    is_png = suffix_of(path) == ".png"
    write_file(path, [drawn.png() if is_png and isinstance(drawn, Svg) else drawn.encode()])
