"""Puzzles to print, with a key, in the notation of their prompts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple, cast

from towertour._base.arguments import flag, iterator
from towertour._base.errors import LimitError
from towertour._base.limits import (
    MAX_DRAWN_DISKS,
    MAX_DRAWN_TOWERS,
    MAX_KEY_MOVES,
    MAX_SHEET_PUZZLES,
    MAX_SHEET_SIDE,
    check_limit,
)
from towertour._base.wording import counted, letters, listed, quoted
from towertour._hanoi.model import Towers, tower_letter
from towertour._hanoi.problem import problem_between
from towertour._hanoi.solve.between import solved, why_not
from towertour._hanoi.variant import allowed_pairs
from towertour._hanoi.write import format_moves
from towertour._knight.board import show_size, square_name
from towertour._knight.cell import Cell
from towertour._knight.problem import Problem
from towertour._knight.solve.one_tour import reason
from towertour._knight.tour_type import CLOSED
from towertour._pages.html import Html, Markup, page, tag
from towertour._puzzles.hanoi import HanoiPuzzle
from towertour._puzzles.knight import TourPuzzle, problem_in, solution_of
from towertour._puzzles.puzzle import Puzzle, fingerprint
from towertour._read.tags import CLAIM

EitherPuzzle = HanoiPuzzle | TourPuzzle

_HANOI_RULES = (
    "A move takes the top disk of one tower and puts it on another tower. A disk may never lie on "
    "a smaller disk. Write each move as in \u201cMove disk 1 from A to B\u201d."
)
_TOUR_RULES = (
    "A knight moves two squares along a row or column and then one square at a right angle, and "
    "may jump over anything. It visits every square once, but never one that is blacked out. "
    "To type a board, write each row on a line, the top row first, with spaces between the numbers "
    "and # for a square that is blacked out. Include the given numbers, but not the edges' labels."
)
_TYPING_RULE = "If you type your answers, put each puzzle's answer in a plain text file of its own."
_NO_SOLUTION_RULE = f"If a puzzle has no solution, write only the word \u201c{CLAIM}\u201d."

_LINES = 12  # to write moves on, which come in whole rows of the page
_MOST_LINES = 84  # to write moves on, which fit a page below the towers
_NARROW = 8  # cells of a board that fits half of a page
_BLANK_MOVE = tag("li", *(tag("span", words) for words in ("Move disk", "from", "to")))
_BLANK_CLAIM = tag(
    "div", tag("span", f"If there is no tour, write \u201c{CLAIM}\u201d:"), class_="blank"
)


class _Part(NamedTuple):
    """A puzzle's task on the sheet, or its answer in the key."""

    words: str
    body: tuple[Markup, ...] = ()
    is_wide: bool = True
    command: Markup | None = None  # that marks an answer


def worksheet(puzzles: Iterable[Puzzle], *, key: bool = True) -> Html:
    """A page to print: the puzzles, numbered and without hints, and then a key on its own pages.

    `puzzles` are HanoiPuzzles and TourPuzzles. `key=False` leaves the key out. Every page is headed
    with a code that follows from the puzzles, and so tells which key belongs to which sheet.

    >>> sheet = worksheet([HanoiPuzzle.random(3), TourPuzzle.numbered(5)])
    >>> "Puzzle 2" in sheet, "Key" in worksheet([HanoiPuzzle.random(3)], key=False)
    (True, False)
    """
    given, key = _puzzles_argument(puzzles), flag("key", key)
    levels = list(map(_level, given))
    code = fingerprint([puzzle.as_dict() for puzzle in given])[:6].upper()
    title = f"Puzzles {code}"
    names = tag("div", tag("h1", title), tag("span", "Name"), tag("span", "Date"), class_="names")
    # Only a puzzle with one solution has a level, so the lack of one would give a puzzle away.
    pairs = zip(given, levels, strict=True)
    is_sure = all(level for puzzle, level in pairs if isinstance(puzzle, TourPuzzle))
    shown = levels if is_sure else [None] * len(given)
    rules = tag("div", *_rules(given, shown), class_="rules")
    sections = [_section("puzzles", names, rules, *_articles(_tasks(given, shown)))]
    if key:
        answers = [
            _tour_answer(puzzle, level) if isinstance(puzzle, TourPuzzle) else _hanoi_answer(puzzle)
            for puzzle, level in zip(given, levels, strict=True)
        ]
        heading = tag("h1", f"Key to puzzles {code}")
        sections.append(_section("key", heading, *_articles(answers), *_commands(answers)))
    return page(title, "worksheet.css", tag("main", *sections))


def _puzzles_argument(puzzles: Iterable[object]) -> list[EitherPuzzle]:
    given = list(islice(iterator("puzzles", puzzles, "puzzles"), MAX_SHEET_PUZZLES + 1))
    check_limit("this worksheet", len(given), MAX_SHEET_PUZZLES, "puzzles or more")
    if not given:
        raise ValueError("a worksheet needs at least one puzzle")
    for puzzle in given:
        if not isinstance(puzzle, EitherPuzzle):
            raise TypeError(
                f"each puzzle must be a HanoiPuzzle or a TourPuzzle, not {quoted(puzzle)}"
            )
        if isinstance(puzzle, TourPuzzle):
            longest = max(puzzle.board.width, puzzle.board.height)
            check_limit("a worksheet", longest, MAX_SHEET_SIDE, "cells on a side")
    return cast(list[EitherPuzzle], given)


def _level(puzzle: EitherPuzzle) -> str | None:
    """The level of a numbered puzzle that is known to have exactly one solution."""
    with suppress(LimitError):
        return puzzle.level if isinstance(puzzle, TourPuzzle) and puzzle.clues else None
    return None


def _rules(puzzles: Sequence[EitherPuzzle], levels: Sequence[str | None]) -> Iterator[Markup]:
    """Yield the rules that these puzzles need, which never tell whether one is solvable."""
    if any(isinstance(puzzle, HanoiPuzzle) for puzzle in puzzles):
        yield tag("p", tag("b", "Tower of Hanoi. "), _HANOI_RULES)
    if any(isinstance(puzzle, TourPuzzle) for puzzle in puzzles):
        yield tag("p", tag("b", "Knight's tour. "), _TOUR_RULES)
    if any(map(_may_be_unsolvable, puzzles, levels)):
        yield tag("p", _NO_SOLUTION_RULE)
    yield tag("p", _TYPING_RULE)


def _may_be_unsolvable(puzzle: EitherPuzzle, level: str | None) -> bool:
    """Whether a puzzle is of a kind that can lack a solution, as far as its sheet shows."""
    return (
        level is None if isinstance(puzzle, TourPuzzle) else isinstance(puzzle.variant, frozenset)
    )


def _tasks(puzzles: Sequence[EitherPuzzle], levels: Sequence[str | None]) -> Iterator[_Part]:
    """Yield each task. Puzzles with as many disks get as many lines, so the lines are no hint."""
    longest: Counter[int] = Counter()
    for puzzle in puzzles:
        if isinstance(puzzle, HanoiPuzzle):
            longest |= Counter({sum(map(len, puzzle.start)): puzzle.distance or 0})
    for puzzle, level in zip(puzzles, levels, strict=True):
        if isinstance(puzzle, TourPuzzle):
            yield _tour_task(problem_in(puzzle), level)
        else:
            moves = longest[sum(map(len, puzzle.start))]
            room = min(_MOST_LINES, _LINES * (1 + moves * 5 // (4 * _LINES)))
            yield _hanoi_task(puzzle, room)


def _section(name: str, heading: Markup, *body: Markup) -> Markup:
    """A section whose heading is printed on each of its pages."""
    return tag("section", tag("header", heading), tag("div", *body), id=name)


def _articles(parts: Iterable[_Part]) -> Iterator[Markup]:
    for number, part in enumerate(parts, 1):
        inside = tag("h2", f"Puzzle {number}"), tag("p", part.words), *part.body
        yield tag("article", *inside, class_="wide" if part.is_wide else "")


def _commands(answers: Sequence[_Part]) -> list[Markup]:
    """The commands that mark answers. They stand below the key, where each has a page's width."""
    commands = [
        tag("div", tag("b", f"For puzzle {number}"), answer.command, class_="command")
        for number, answer in enumerate(answers, 1)
        if answer.command
    ]
    return [tag("h2", "To mark typed answers", class_="marking"), *commands] if commands else []


def _hanoi_task(puzzle: HanoiPuzzle, room: int) -> _Part:
    """The start and the goal, above `room` lines to write moves on."""
    disks, towers = sum(map(len, puzzle.start)), len(puzzle.start)
    words = "Get from the start to the goal in as few moves as possible."
    if (pairs := allowed_pairs(puzzle.variant, towers)) is not None:
        ways = [f"from {tower_letter(a)} to {tower_letter(b)}" for a, b in sorted(pairs)]
        words += (
            f" A disk may go only {listed(ways, 'or', len(ways))}."
            if ways
            else " No move is allowed."
        )
    if room == _MOST_LINES:
        words += " If you need more lines, go on overleaf."
    check_limit("a worksheet", disks, MAX_DRAWN_DISKS, "disks")
    check_limit("a worksheet", towers, MAX_DRAWN_TOWERS, "towers")
    figures = _figure("Start", puzzle.start), _figure("Goal", puzzle.goal)
    positions = tag("div", *figures, class_="positions", style=f"--disks:{disks};--towers:{towers}")
    return _Part(words, (positions, tag("ol", *[_BLANK_MOVE] * room, class_="blanks")))


def _figure(caption: str, position: Towers) -> Markup:
    """A position in HTML. In an SVG, the disks' numbers would shrink with the picture."""
    towers = []
    for at, tower in enumerate(position):
        disks = (tag("span", str(disk + 1), style=f"--disk:{disk}") for disk in reversed(tower))
        towers.append(tag("div", tag("div", *disks, class_="peg"), tower_letter(at)))
    return tag("figure", tag("figcaption", caption), tag("div", *towers, class_="towers"))


def _hanoi_answer(puzzle: HanoiPuzzle) -> _Part:
    """A shortest solution and the command that marks an answer, or why there is no solution."""
    problem, distance = problem_between(puzzle.start, puzzle.goal, puzzle.variant), puzzle.distance
    if distance is None:
        return _Part(_no_solution(why_not(problem, tower_letter, first_disk=1)), is_wide=False)
    advice = "key=False, or --no-key in the command, leaves it out"
    check_limit("a key", distance, MAX_KEY_MOVES, "moves", advice)
    moves = (tag("li", line) for line in format_moves(solved(problem).moves(), "letters"))
    allowed = sorted(problem.variant) if isinstance(problem.variant, frozenset) else []
    named = None if allowed else problem.variant
    command = _command(
        "check-hanoi",
        {"towers": problem.towers, "first-disk": 1, "variant": named},
        start=["".join(map(tower_letter, problem.start))],
        goal=["".join(map(tower_letter, problem.goal or ()))],
        variant=["-".join(map(tower_letter, pair)) for pair in allowed],
    )
    words = f"A shortest solution has {counted(distance, 'move')}."
    return _Part(words, (tag("ol", *moves, class_="moves"),), command=command)


def _tour_task(problem: Problem, level: str | None) -> _Part:
    """The board with what is given. One without a `level` gets a line to write "impossible" on."""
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
    blank = () if level else (_BLANK_CLAIM,)
    return _Part(" ".join(words), (_grid(problem, {}), *blank), board.width > _NARROW)


def _tour_answer(puzzle: TourPuzzle, level: str | None) -> _Part:
    """The filled board and the command that marks an answer, or why there is no tour."""
    problem, tour = problem_in(puzzle), solution_of(puzzle)
    board, played, name = problem.board, problem.beginning, partial(square_name, problem.board)
    is_wide = board.width > _NARROW
    if tour is None:  # the reason speaks of the board's squares and colours
        return _Part(_no_solution(reason(problem, name)), (_grid(problem, {}),), is_wide)
    command = _command(
        "check-tour",
        {
            "board": show_size(board),
            "type": problem.type,
            "start": name(played[0]) if len(played) == 1 else None,
            "end": problem.end and name(problem.end),
        },
        holes=list(map(name, sorted(board.holes))),
        beginning=list(map(name, played)) if len(played) > 1 else [],
        clues=[f"{name(cell)}={step}" for cell, step in problem.clues.items()],
    )
    grid = _grid(problem, {cell: step for step, cell in enumerate(tour, 1)})
    words = "A solution; there may be others:"
    with suppress(LimitError):
        words = "The only solution:" if (level if puzzle.clues else puzzle.unique) else words
    return _Part(f"Level: {level}. {words}" if level else words, (grid,), is_wide, command)


def _no_solution(why: str) -> str:
    return f"The answer is \u201c{CLAIM}\u201d. There is no solution: {why}."


def _command(name: str, short: Mapping[str, object], **long: Sequence[str]) -> Markup:
    """A command with each option that has a value. A long option's items go in quotation marks.

    A line may end only between two spans, and so only inside those marks. There it does no harm
    when the command is copied from a PDF, since a shell reads on to the closing mark.
    """
    stated = (f"--{option} {value}" for option, value in short.items() if value)
    spans = [" ".join(["towertour", name, *stated])]
    for option, items in long.items():
        if items:
            spans[-1] += f' --{option} "'
            spans += [*(f"{item}," for item in items[:-1]), f'{items[-1]}"']
    spans[-1] += " FILE_OR_FOLDER"
    return tag("code", *(tag("span", span) for span in spans))


def _grid(problem: Problem, found: Mapping[Cell, int]) -> Markup:
    """A chequered board with the numbers that are given, and those that were `found`."""
    board = problem.board
    given = {**({problem.end: board.size} if problem.end else {}), **problem.shown}
    longest, (left, top) = max(board.width, board.height), board.origin

    def square(x: int, y: int) -> Markup:
        if (cell := Cell(left + x, top + y)) in board.holes:
            return tag("td", "#", class_="hole")
        colour = "dark" if (x + board.height - y) % 2 else "light"  # a1 is dark, as in chess
        number = str(given.get(cell) or found.get(cell) or "")
        return tag("td", number, class_=f"{colour} given" if cell in given else colour)

    def row(y: int) -> Markup:
        squares = (square(x, y) for x in range(board.width))
        return tag("tr", tag("th", str(board.height - y), scope="row"), *squares)

    files = (tag("th", letters(x), scope="col") for x in range(board.width))
    rows = *map(row, range(board.height)), tag("tr", tag("td"), *files)
    return tag("table", *rows, style=f"--side:{longest};--digits:{len(str(board.size))}")
