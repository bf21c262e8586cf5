"""A puzzle and its answer as they stand on paper, in the notation of its prompt."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from towertour._base.limits import MAX_KEY_MOVES, MAX_SHEET_SIDE, check_limit
from towertour._base.wording import counted, letters, listed
from towertour._hanoi.model import from_places, tower_letter
from towertour._hanoi.problem import Problem as HanoiProblem
from towertour._hanoi.solve.between import solved, why_not
from towertour._hanoi.write import format_moves
from towertour._knight.board import CLOSED, Board, Cell, square_name
from towertour._knight.problem import Problem as TourProblem
from towertour._knight.solve.one import find_tour, reason
from towertour._pages.html import Markup, tag

HANOI_RULES = (
    "A move takes the top disk of one tower and puts it on another tower. A disk may never lie on "
    "a smaller disk. Write a move as in \u201c1 from A to B\u201d."
)
TOUR_RULES = (
    "A knight moves two squares along a row or column and then one square at a right angle, and "
    "may jump over anything. It visits every square once, but never one that is blacked out."
)

MOST_LINES = 84  # to write moves on, which fit a page below the towers
_NARROW = 8  # cells of a board that fits half of a page
_SIDE_BY_SIDE = 5  # towers


class Part(NamedTuple):
    """What stands under a puzzle's number."""

    words: str
    body: tuple[Markup, ...] = ()
    is_wide: bool = True


def hanoi_task(problem: HanoiProblem, room: int) -> Part:
    """It has so many lines to write moves on."""
    from towertour._pictures.hanoi import draw_position  # late, to keep the import quick

    words = "Get from the start to the goal in as few moves as possible."
    if (pairs := problem.allowed()) is not None:
        ways = [f"from {tower_letter(a)} to {tower_letter(b)}" for a, b in sorted(pairs)]
        words += (
            f" A disk may go only {listed(ways, 'or', len(ways))}."
            if ways
            else " No move is allowed."
        )
    words += " If you need more lines, go on overleaf." * (room == MOST_LINES)
    figures = (
        tag("figure", tag("figcaption", name), draw_position(from_places(at, problem.towers), True))
        for name, at in (("Start", problem.start), ("Goal", problem.goal or ()))
    )
    layout = "positions" + " stacked" * (problem.towers > _SIDE_BY_SIDE)
    lines = tag("ol", *[tag("li")] * room, class_="blanks")
    return Part(words, (tag("div", *figures, class_=layout), lines))


def hanoi_answer(problem: HanoiProblem, distance: int | None) -> Part:
    if distance is None:
        return _no_solution(why_not(problem, tower_letter, first_disk=1))
    check_limit("a key", distance, MAX_KEY_MOVES, "moves", "key=False leaves it out")
    moves = (tag("li", line) for line in format_moves(solved(problem).moves(), "letters"))
    words = f"A shortest solution has {counted(distance, 'move')}."
    return Part(words, (tag("ol", *moves, class_="moves"),))


def tour_task(problem: TourProblem) -> Part:
    board, played, name = problem.board, problem.beginning, partial(square_name, problem.board)
    words = [f"Number the squares from 1 to {board.size:,} in the order of a knight's tour."]
    if played[1:]:
        words.append(f"The knight has come as far as {len(played):,}, on {name(played[-1])}.")
    elif played:
        words.append(f"Start on {name(played[0])}.")
    if problem.clues:
        words.append("Keep the numbers that are given.")
    elif not played:
        words.append("Start on any square.")
    if problem.end:
        words.append(f"End on {name(problem.end)}.")
    if problem.type:
        must = "must" if problem.type is CLOSED else "must not"
        words.append(f"The last square {must} be a knight's move from the first.")
    body = _grid(problem, {}), tag("div", class_="blank")
    return Part(" ".join(words), body, _is_wide(board))


def tour_answer(problem: TourProblem, is_solvable: bool) -> Part:
    tour = find_tour(problem) if is_solvable else None
    if tour is None:
        return _no_solution(reason(problem, partial(square_name, problem.board)))
    steps = {cell: step for step, cell in enumerate(tour, 1)}
    return Part("One solution:", (_grid(problem, steps),), _is_wide(problem.board))


def _no_solution(why: str) -> Part:
    return Part(f"There is no solution: {why}.", is_wide=False)


def _is_wide(board: Board) -> bool:
    return board.width > _NARROW


def _grid(problem: TourProblem, found: Mapping[Cell, int]) -> Markup:
    board = problem.board
    given = {**({problem.end: board.size} if problem.end else {}), **problem.shown}
    longest, (left, top) = max(board.width, board.height), board.origin
    check_limit("a worksheet", longest, MAX_SHEET_SIDE, "cells on a side")

    def square(cell: Cell) -> Markup:
        if cell in board.holes:
            return tag("td", "#", class_="hole")
        if cell in given:
            return tag("td", str(given[cell]), class_="given")
        return tag("td", str(found.get(cell, "")))

    def row(y: int) -> Markup:
        squares = (square(Cell(left + x, top + y)) for x in range(board.width))
        return tag("tr", tag("th", str(board.height - y), scope="row"), *squares)

    files = tag("tr", tag("th"), *(tag("th", letters(x), scope="col") for x in range(board.width)))
    sizes = f"--side:{longest};--digits:{len(str(board.size))}"
    return tag("table", *map(row, range(board.height)), files, style=sizes)
