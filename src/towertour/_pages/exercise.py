"""A puzzle and its answer as they stand on paper, in the notation of its prompt."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from towertour._base import limits
from towertour._base.limits import check_limit
from towertour._base.wording import counted, letters, listed
from towertour._hanoi.model import Towers, from_places, tower_letter
from towertour._hanoi.problem import Problem as HanoiProblem
from towertour._hanoi.solve.between import solved, why_not
from towertour._hanoi.write import format_moves
from towertour._knight.board import CLOSED, Board, Cell, show_size, square_name
from towertour._knight.problem import Problem as TourProblem
from towertour._knight.solve.one_tour import reason
from towertour._knight.tour import Tour
from towertour._pages.html import Markup, tag
from towertour._text.region import CLAIM

HANOI_RULES = (
    "A move takes the top disk of one tower and puts it on another tower. A disk may never lie on "
    "a smaller disk. Write each move as in \u201cMove disk 1 from A to B\u201d."
)
TOUR_RULES = (
    "A knight moves two squares along a row or column and then one square at a right angle, and "
    "may jump over anything. It visits every square once, but never one that is blacked out. "
    "To type an answer, write its rows of numbers, with # for a square that is blacked out."
)
NO_SOLUTION_RULE = f"If a puzzle has no solution, write only the word \u201c{CLAIM}\u201d."

MOST_LINES = 84  # to write moves on, which fit a page below the towers
_NARROW = 8  # cells of a board that fits half of a page
_BLANK_MOVE = tag("li", *(tag("span", words) for words in ("Move disk", "from", "to")))


class Part(NamedTuple):
    """What stands under a puzzle's number."""

    words: str
    body: tuple[Markup, ...] = ()
    is_wide: bool = True


def hanoi_task(problem: HanoiProblem, room: int) -> Part:
    """The start and the goal, above `room` lines to write moves on."""
    words = "Get from the start to the goal in as few moves as possible."
    if (pairs := problem.allowed()) is not None:
        ways = [f"from {tower_letter(a)} to {tower_letter(b)}" for a, b in sorted(pairs)]
        words += (
            f" A disk may go only {listed(ways, 'or', len(ways))}."
            if ways
            else " No move is allowed."
        )
    words += " If you need more lines, go on overleaf." * (room == MOST_LINES)
    disks, towers = len(problem.start), problem.towers
    check_limit("a worksheet", disks, limits.MAX_DRAWN_DISKS, "disks")
    check_limit("a worksheet", towers, limits.MAX_DRAWN_TOWERS, "towers")
    figures = (
        tag("figure", tag("figcaption", name), _towers(from_places(places, towers)))
        for name, places in (("Start", problem.start), ("Goal", problem.goal or ()))
    )
    positions = tag("div", *figures, class_="positions", style=f"--disks:{disks};--towers:{towers}")
    return Part(words, (positions, tag("ol", *[_BLANK_MOVE] * room, class_="blanks")))


def _towers(position: Towers) -> Markup:
    """A position as HTML, whose numbers keep their size where those of a picture would shrink."""
    towers = []
    for at, tower in enumerate(position):
        disks = (tag("span", str(disk + 1), style=f"--disk:{disk}") for disk in reversed(tower))
        towers.append(tag("div", tag("div", *disks, class_="peg"), tower_letter(at)))
    return tag("div", *towers, class_="towers")


def hanoi_answer(problem: HanoiProblem, distance: int | None) -> Part:
    """A shortest solution and the command that marks an answer, or why there is no solution."""
    if distance is None:
        return Part(_no_solution(why_not(problem, tower_letter, first_disk=1)), is_wide=False)
    advice = "key=False, or --no-key in the command, leaves it out"
    check_limit("a key", distance, limits.MAX_KEY_MOVES, "moves", advice)
    moves = (tag("li", line) for line in format_moves(solved(problem).moves(), "letters"))
    variant = problem.variant
    if isinstance(variant, frozenset):
        variant = ",".join("-".join(map(tower_letter, pair)) for pair in sorted(variant))
    command = _command(
        "check-hanoi",
        start="".join(map(tower_letter, problem.start)),
        goal="".join(map(tower_letter, problem.goal or ())),
        towers=problem.towers,
        first_disk=1,
        variant=variant,
    )
    words = f"A shortest solution has {counted(distance, 'move')}."
    return Part(words, (tag("ol", *moves, class_="moves"), command))


def tour_task(problem: TourProblem, level: str | None) -> Part:
    """The board with what is given. Only a numbered puzzle with one solution has a `level`."""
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
    if level:
        words.append(f"Level: {level}.")
    blank = () if level else (tag("div", class_="blank"),)  # for the claim that there is no tour
    return Part(" ".join(words), (_grid(problem, {}), *blank), _is_wide(board))


def tour_answer(problem: TourProblem, tour: Tour | None, is_unique: bool) -> Part:
    """The filled board and the command that marks an answer, or why there is no tour."""
    board, played, name = problem.board, problem.beginning, partial(square_name, problem.board)
    if tour is None:  # the reason speaks of the board's squares and colours
        return Part(_no_solution(reason(problem, name)), (_grid(problem, {}),), _is_wide(board))
    command = _command(
        "check-tour",
        board=show_size(board),
        holes=",".join(map(name, sorted(board.holes))),
        type=problem.type,
        end=problem.end and name(problem.end),
        **{"beginning" if played[1:] else "start": ",".join(map(name, played))},
        clues=",".join(f"{name(cell)}={step}" for cell, step in problem.clues.items()),
    )
    grid = _grid(problem, {cell: step for step, cell in enumerate(tour, 1)})
    words = "The only solution:" if is_unique else "A solution; there may be others:"
    return Part(words, (grid, command), _is_wide(board))


def _no_solution(why: str) -> str:
    return f"The answer is \u201c{CLAIM}\u201d. There is no solution: {why}."


def _command(name: str, **options: object) -> Markup:
    """A command of towertour, with each option that has a value."""
    words = [f"towertour {name} "]
    for key, value in options.items():
        words += [tag("span", f"--{key.replace('_', '-')}"), f" {value} "] if value else []
    return tag("code", *words, "FILE_OR_FOLDER")


def _is_wide(board: Board) -> bool:
    return board.width > _NARROW


def _grid(problem: TourProblem, found: Mapping[Cell, int]) -> Markup:
    """A chequered board with the numbers that are given, and those that were `found`."""
    board = problem.board
    given = {**({problem.end: board.size} if problem.end else {}), **problem.shown}
    longest, (left, top) = max(board.width, board.height), board.origin

    def square(x: int, y: int) -> Markup:
        if (cell := Cell(left + x, top + y)) in board.holes:
            return tag("td", "#", class_="hole")
        colour = "dark" if (x + board.height - y) % 2 else "light"  # a1 is dark, as in chess
        number = str(given.get(cell) or found.get(cell) or "")
        return tag("td", number, class_=colour + " given" * (cell in given))

    def row(y: int) -> Markup:
        squares = (square(x, y) for x in range(board.width))
        return tag("tr", tag("th", str(board.height - y), scope="row"), *squares)

    files = (tag("th", letters(x), scope="col") for x in range(board.width))
    rows = *map(row, range(board.height)), tag("tr", tag("td"), *files)
    return tag("table", *rows, style=f"--side:{longest};--digits:{len(str(board.size))}")
