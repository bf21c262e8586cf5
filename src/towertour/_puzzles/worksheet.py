"""Puzzles to print, with a key."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from towertour._base.arguments import flag, iterator
from towertour._base.drawing import DrawnPuzzle
from towertour._base.errors import LimitError
from towertour._base.limits import MAX_SHEET_PUZZLES, MAX_SHEET_SIDE, check_limit
from towertour._base.wording import quoted
from towertour._hanoi.problem import Problem, problem_between
from towertour._pages import exercise
from towertour._pages.exercise import Part
from towertour._pages.html import Html, Markup, page, tag
from towertour._puzzles.hanoi import HanoiPuzzle
from towertour._puzzles.knight import TourPuzzle, problem_in, solution_of
from towertour._puzzles.puzzle import fingerprint

Puzzle = HanoiPuzzle | TourPuzzle

_LINES = 12  # to write moves on, which come in whole rows of the page


def worksheet(puzzles: Iterable[DrawnPuzzle], *, key: bool = True) -> Html:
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
    rules = tag("div", *_rules(given, levels), class_="rules")
    sections = [_section("puzzles", names, rules, *_numbered(_tasks(given, levels)))]
    if key:
        heading = tag("h1", f"Key to puzzles {code}")
        sections.append(_section("key", heading, *_numbered(map(_answer, given, levels))))
    return page(title, "worksheet.css", tag("main", *sections))


def _puzzles_argument(puzzles: Iterable[Any]) -> list[Puzzle]:
    given = list(islice(iterator("puzzles", puzzles, "puzzles"), MAX_SHEET_PUZZLES + 1))
    check_limit("this worksheet", len(given), MAX_SHEET_PUZZLES, "puzzles or more")
    if not given:
        raise ValueError("a worksheet needs at least one puzzle")
    for puzzle in given:
        if not isinstance(puzzle, Puzzle):
            raise TypeError(
                f"each puzzle must be a HanoiPuzzle or a TourPuzzle, not {quoted(puzzle)}"
            )
        if isinstance(puzzle, TourPuzzle):
            longest = max(puzzle.board.width, puzzle.board.height)
            check_limit("a worksheet", longest, MAX_SHEET_SIDE, "cells on a side")
    return given


def _level(puzzle: Puzzle) -> str | None:
    """The level of a numbered puzzle that is known to have exactly one solution."""
    with suppress(LimitError):
        return puzzle.level if isinstance(puzzle, TourPuzzle) and puzzle.clues else None
    return None


def _rules(puzzles: Sequence[Puzzle], levels: Sequence[str | None]) -> Iterator[Markup]:
    """Yield the rules that these puzzles need, which never tell whether one is solvable."""
    if any(isinstance(puzzle, HanoiPuzzle) for puzzle in puzzles):
        yield tag("p", tag("b", "Tower of Hanoi. "), exercise.HANOI_RULES)
    if any(isinstance(puzzle, TourPuzzle) for puzzle in puzzles):
        yield tag("p", tag("b", "Knight's tour. "), exercise.TOUR_RULES)
    if any(map(_may_be_unsolvable, puzzles, levels)):
        yield tag("p", exercise.NO_SOLUTION_RULE)


def _may_be_unsolvable(puzzle: Puzzle, level: str | None) -> bool:
    """Whether a puzzle is of a kind that can lack a solution, as far as its sheet shows."""
    return (
        level is None if isinstance(puzzle, TourPuzzle) else isinstance(puzzle.variant, frozenset)
    )


def _tasks(puzzles: Sequence[Puzzle], levels: Sequence[str | None]) -> Iterator[Part]:
    """Yield each task. Towers of one size get the same room, which so tells nothing."""
    longest: Counter[int] = Counter()
    for puzzle in puzzles:
        if isinstance(puzzle, HanoiPuzzle):
            longest |= Counter({sum(map(len, puzzle.start)): puzzle.distance or 0})
    for puzzle, level in zip(puzzles, levels, strict=True):
        if isinstance(puzzle, TourPuzzle):
            yield exercise.tour_task(problem_in(puzzle), level)
        else:
            moves = longest[sum(map(len, puzzle.start))]
            room = min(exercise.MOST_LINES, _LINES * (1 + moves * 5 // (4 * _LINES)))
            yield exercise.hanoi_task(_problem_in(puzzle), room)


def _answer(puzzle: Puzzle, level: str | None) -> Part:
    if isinstance(puzzle, HanoiPuzzle):
        return exercise.hanoi_answer(_problem_in(puzzle), puzzle.distance)
    is_unique = level is not None
    with suppress(LimitError):
        is_unique = is_unique if puzzle.clues else puzzle.unique
    return exercise.tour_answer(problem_in(puzzle), solution_of(puzzle), is_unique)


def _problem_in(puzzle: HanoiPuzzle) -> Problem:
    return problem_between(puzzle.start, puzzle.goal, puzzle.variant)


def _numbered(parts: Iterable[Part]) -> Iterator[Markup]:
    for number, (words, body, is_wide) in enumerate(parts, 1):
        heading = tag("h2", f"Puzzle {number}")
        yield tag("article", heading, tag("p", words), *body, class_="wide" * is_wide)


def _section(name: str, heading: Markup, *parts: Markup) -> Markup:
    """Some parts under a heading, which is printed on each of their pages."""
    return tag("section", tag("header", heading), tag("div", *parts), id=name)
