"""Puzzles to print, with a key."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from towertour._base.arguments import flag, iterator
from towertour._base.drawing import Posed
from towertour._base.limits import MAX_SHEET_PUZZLES, check_limit
from towertour._base.wording import quoted
from towertour._hanoi.problem import Problem, problem_between
from towertour._pages import exercise
from towertour._pages.exercise import Part
from towertour._pages.html import Html, Markup, page, tag
from towertour._puzzles.hanoi import HanoiPuzzle
from towertour._puzzles.knight import TourPuzzle, problem_in

Puzzle = HanoiPuzzle | TourPuzzle

_LINES = 12  # to write moves on, which come in whole rows of the page


def worksheet(puzzles: Iterable[Posed], *, key: bool = True) -> Html:
    """A page to print: the puzzles, numbered and without hints, and then a key on its own pages.

    >>> sheet = worksheet([HanoiPuzzle.random(3), TourPuzzle.numbered(5)])
    >>> "Puzzle 2" in sheet, "Key" in worksheet([HanoiPuzzle.random(3)], key=False)
    (True, False)
    """
    given = _puzzles_argument(puzzles)
    kinds = {
        "Tower of Hanoi": (HanoiPuzzle, exercise.HANOI_RULES),
        "Knight's tour": (TourPuzzle, exercise.TOUR_RULES),
    }
    rules = [
        tag("p", tag("b", f"{name}. "), text)
        for name, (kind, text) in kinds.items()
        if any(isinstance(puzzle, kind) for puzzle in given)
    ]
    names = tag(
        "div", tag("h1", "Puzzles"), tag("span", "Name"), tag("span", "Date"), class_="names"
    )
    head = tag(
        "header",
        names,
        *rules,
        tag("p", "If a puzzle has no solution, say so, and why if you can."),
    )
    sections = [tag("section", head, *_numbered(_tasks(given)), id="puzzles")]
    if flag("key", key):
        sections.append(tag("section", tag("h1", "Key"), *_numbered(map(_answer, given)), id="key"))
    return page("Puzzles", "worksheet.css", tag("main", *sections))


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
    return given


def _tasks(puzzles: Sequence[Puzzle]) -> Iterator[Part]:
    """Towers of one size get the same room, so that it does not tell how long an answer is."""
    longest: Counter[int] = Counter()
    for puzzle in puzzles:
        if isinstance(puzzle, HanoiPuzzle):
            longest |= Counter({sum(map(len, puzzle.start)): puzzle.distance or 0})
    for puzzle in puzzles:
        if isinstance(puzzle, TourPuzzle):
            yield exercise.tour_task(problem_in(puzzle))
        else:
            moves = longest[sum(map(len, puzzle.start))]
            room = min(exercise.MOST_LINES, _LINES * (1 + moves * 5 // (4 * _LINES)))
            yield exercise.hanoi_task(_problem_in(puzzle), room)


def _answer(puzzle: Puzzle) -> Part:
    if isinstance(puzzle, TourPuzzle):
        return exercise.tour_answer(problem_in(puzzle), puzzle.solvable)
    return exercise.hanoi_answer(_problem_in(puzzle), puzzle.distance)


def _problem_in(puzzle: HanoiPuzzle) -> Problem:
    return problem_between(puzzle.start, puzzle.goal, puzzle.variant)


def _numbered(parts: Iterable[Part]) -> Iterator[Markup]:
    for number, (words, body, is_wide) in enumerate(parts, 1):
        heading = tag("h2", f"Puzzle {number}")
        yield tag("article", heading, tag("p", words), *body, class_="wide" * is_wide)
