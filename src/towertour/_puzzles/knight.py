"""A knight's tour to set, and the grade of a reply to it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import count, islice
from typing import Any, SupportsIndex

import attrs

from towertour._base.arguments import choice, flag, integer
from towertour._base.documents import version_of
from towertour._base.errors import LimitError, ReadError
from towertour._base.limits import MAX_SEARCHED_CELLS, check_limit
from towertour._knight.board import Board, moved, show_size, square_name
from towertour._knight.cell import Cell, cell_argument
from towertour._knight.clues import check_numbered_size, clues_on
from towertour._knight.judge.report import TourReport, outcome_of
from towertour._knight.problem import Place, Problem, places_argument, problem_of
from towertour._knight.solve.all_tours import tours_of
from towertour._knight.solve.one_tour import find_tour, has_tour
from towertour._knight.tour import Tour
from towertour._knight.tour_type import TourType, TypeLike
from towertour._pictures.knight import draw_task
from towertour._pictures.svg import Svg
from towertour._puzzles.claim import is_claim
from towertour._puzzles.grade import Grade, is_read_in_part, of_claim, of_failure, steps_in_common
from towertour._puzzles.knight_game import TourGame
from towertour._puzzles.knight_prompt import answer_form, reply_validator, tour_task
from towertour._puzzles.numbered import LEVELS, Level, level_of, numbered_problem
from towertour._puzzles.puzzle import (
    Puzzle,
    Stored,
    asking_for,
    chance_for,
    document,
    fingerprint,
    opening,
    tagged,
)
from towertour._puzzles.random_board import board_to_dig, random_problem
from towertour._puzzles.reply import Reply, answer_in
from towertour._read.knight.clue_grid import numbered_board
from towertour._read.source import Text
from towertour._read.tags import CLAIM


@attrs.frozen(init=False)
class TourPuzzle(Puzzle):
    """A tour of a `board` to find, to finish or to fit to clues, if that is `solvable`.

    The board is a `Board`, or the side of a square one. `type`, `start`, `end`, `beginning` and
    `clues` are what the tour has to meet, as in `knight_tour`.

    >>> puzzle = TourPuzzle(Board(3, 4), beginning=["a4", "b2"])
    >>> puzzle.solvable, puzzle.grade("<answer>impossible</answer>").outcome
    (True, 'gave_up')
    """

    KIND = "tour"

    board: Board
    type: TourType | None = attrs.field(kw_only=True)
    start: Cell | None = attrs.field(kw_only=True)
    end: Cell | None = attrs.field(kw_only=True)
    beginning: tuple[Cell, ...] | None = attrs.field(kw_only=True)
    clues: Mapping[Cell, int] | None = attrs.field(kw_only=True)
    solvable: bool = attrs.field(init=False, eq=False, repr=False)
    _problem: Problem = attrs.field(init=False, eq=False, repr=False)

    def __init__(
        self,
        board: Board | SupportsIndex,
        *,
        type: TypeLike | None = None,
        start: Place | None = None,
        end: Place | None = None,
        beginning: Iterable[Place] | None = None,
        clues: Mapping[Any, SupportsIndex] | None = None,
    ) -> None:
        board = board if isinstance(board, Board) else Board(integer("board", board, 1))
        played = places_argument(beginning)
        problem = problem_of(board, type, False, start, end, played, clues)
        if len(problem.beginning) == board.size:
            raise ValueError("every cell is visited already, so this puzzle has nothing to do")
        object.__setattr__(self, "board", board)
        object.__setattr__(self, "type", problem.type)
        object.__setattr__(self, "start", None if start is None else problem.start)
        object.__setattr__(self, "end", problem.end)
        object.__setattr__(self, "beginning", problem.beginning if played else None)
        object.__setattr__(self, "clues", problem.clues or None)
        object.__setattr__(self, "_problem", problem)
        object.__setattr__(self, "solvable", has_tour(problem))

    @classmethod
    def random(
        cls,
        n: SupportsIndex,
        m: SupportsIndex | None = None,
        *,
        holes: SupportsIndex = 0,
        type: TypeLike | None = None,
        remaining: SupportsIndex | None = None,
        solvable: bool = True,
        seed: SupportsIndex = 0,
    ) -> TourPuzzle:
        """A random puzzle on a board `n` wide and `m` high, or ValueError if none is found.

        It has that many `holes`, and asks for a tour of that `type`. It gives a start, or with
        `remaining` a beginning that leaves so many cells. With `solvable=False` it has no tour,
        though it passes the count of the colours.

        >>> puzzle = TourPuzzle.random(6, holes=4, remaining=10)
        >>> puzzle.board.size, len(puzzle.beginning)
        (32, 22)
        """
        wanted, dug = board_to_dig(n, m, holes, type)
        cells = wanted.board.size - dug
        left = cells - 1 if remaining is None else integer("remaining", remaining, 1)
        if left >= cells:
            raise ValueError(
                f"remaining must be less than the board's {cells:,} cells, not {left:,}"
            )
        solvable, sides = flag("solvable", solvable), show_size(wanted.board)
        chance = chance_for(seed, sides, dug, wanted.type, left, solvable)
        begun = random_problem(wanted, dug, cells - left, solvable, chance)
        if remaining is None:
            return cls(begun.board, type=type, start=begun.start)
        return cls(begun.board, type=type, beginning=begun.beginning)

    @classmethod
    def numbered(
        cls,
        n: SupportsIndex,
        m: SupportsIndex | None = None,
        *,
        holes: SupportsIndex = 0,
        type: TypeLike | None = None,
        level: Level = "medium",
        seed: SupportsIndex = 0,
    ) -> TourPuzzle:
        """A random puzzle with clues and exactly one solution, or ValueError if none is found.

        `level` is "easy", "medium" or "hard". `n`, `m`, `holes`, `type` and `seed` are as in
        `random`.

        >>> puzzle = TourPuzzle.numbered(6, level="easy")
        >>> puzzle.unique, puzzle.level
        (True, 'easy')
        """
        wanted, dug = board_to_dig(n, m, holes, type)
        check_numbered_size(wanted.board)
        level = choice("level", level, LEVELS)
        chance = chance_for(seed, show_size(wanted.board), dug, wanted.type, level)
        problem = numbered_problem(wanted, dug, level, chance)
        return cls(problem.board, type=type, clues=problem.clues)

    @classmethod
    def from_grid(cls, grid: Text | Iterable[Any], *, type: TypeLike | None = None) -> TourPuzzle:
        """The puzzle that rows or a text show, with 0 or . for an unknown cell and # for a hole.

        >>> TourPuzzle.from_grid("1 . . .\\n. . . 5\\n. . . .").clues
        {Cell(x=0, y=0): 1, Cell(x=3, y=1): 5}
        """
        board, clues = numbered_board(grid)
        return cls(board, type=type, clues=clues)

    @property
    def unique(self) -> bool:
        """Whether exactly one tour solves it. This takes a search, which may raise LimitError."""
        return self.solvable and len(list(islice(tours_of(self._problem), 2))) == 1

    @property
    def level(self) -> Level | None:
        """How hard the puzzle is: "easy", "medium" or "hard", or None unless it is `unique`.

        A hard one needs a guess. An easy one needs none, and lacks at most three steps in a row.
        """
        return level_of(self._problem) if self.unique else None

    def prompt(self) -> str:
        """The whole task in plain English."""
        problem = self._problem
        return f"{tour_task(problem)}\n\n{asking_for(answer_form(problem))}"

    def solution(self) -> str:
        """A reply that scores 1: the squares of a tour, or the claim that there is none."""
        problem, tour = self._problem, solution_of(self)
        if tour is None:
            return tagged(CLAIM)
        check_limit("writing this solution", tour.size, MAX_SEARCHED_CELLS, "cells")
        played = len(problem.beginning) if len(problem.beginning) > 1 else 0
        return tagged(" ".join(square_name(self.board, cell) for cell in tour[played:]))

    def grade(self, reply: Reply) -> Grade[TourReport]:
        """The grade of a reply, read strictly as the prompt asks.

        A reply is text, a message, a chat whose model's last message is judged, or cells.
        It may repeat the beginning, repeat only its last cell, or just go on from it.
        """
        answer, problem = answer_in(reply), self._problem
        shown = set(problem.shown.values())
        given = next(made for made in count() if made + 1 not in shown)  # steps in a row from 1
        try:
            if is_claim(answer):
                return of_claim(self.solvable)
        except ReadError as error:
            return of_failure(reply_validator(problem).refusal(error))
        report = reply_validator(problem).report(answer)
        if report.valid:
            return Grade(1.0, "solved", report)
        if not self.solvable or not is_read_in_part(report) or report.visited <= given:
            return of_failure(report)
        try:
            good = report.visited if report.dead_end is None else report.dead_end
        except LimitError:
            outcome = outcome_of(report)
            good = steps_in_common(outcome.cells if outcome else (), solution_of(self) or ())
        return of_failure(report, good - given, self.board.size - given)

    def game(self) -> TourGame:
        """A game of this puzzle, to play a move at a time."""
        return TourGame(self)

    def draw(self, *, hints: bool = True) -> Svg:
        """A picture of the board and of what is given, in the notation of the prompt.

        `hints=False` leaves out the numbers of onward moves.
        """
        return draw_task(self._problem, flag("hints", hints))

    def as_dict(self) -> dict[str, Any]:
        """The puzzle, ready for JSON. Cells are [x, y], and clues [x, y, step]."""
        clues = (
            {"clues": [[*cell, step] for cell, step in self.clues.items()]} if self.clues else {}
        )
        return document(
            self.KIND,
            2 if clues else 1,
            rows=list(self.board.rows()),
            origin=list(self.board.origin),
            type=self.type and self.type.value,
            start=self.start and list(self.start),
            end=self.end and list(self.end),
            beginning=self.beginning and list(map(list, self.beginning)),
            **clues,
        )

    @classmethod
    def from_dict(cls, data: Stored) -> TourPuzzle:
        """The puzzle that `as_dict` wrote, given as that or as its JSON text."""
        with opening(data, cls.KIND) as fields:
            board = moved(
                Board.from_rows(fields["rows"]), cell_argument("origin", fields["origin"])
            )
            demands = {name: fields[name] for name in ("type", "start", "end", "beginning")}
            stored = fields.get("clues") if version_of(fields) == "1" else fields["clues"]
            given = (((x, y), integer("a clue", step, 1)) for x, y, step in stored or ())
            return cls(board, **demands, clues=clues_on(board, given))


def problem_in(puzzle: TourPuzzle) -> Problem:
    return puzzle._problem


@lru_cache(maxsize=1)  # `generate` asks twice in a row
def solution_of(puzzle: TourPuzzle) -> Tour | None:
    """The tour that a puzzle's key shows, or None if it has no solution."""
    problem = problem_in(puzzle)
    # With one seed, every start on a board without holes would get the same closed tour.
    seed = int(fingerprint(problem.start), 16) if problem.is_plain else 0
    return find_tour(problem, seed=seed) if puzzle.solvable else None
