"""A knight's tour to set, and to play a move at a time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count, islice
from typing import Any, Self, SupportsIndex

import attrs

from towertour._base.arguments import choice, flag, instance, integer
from towertour._base.documents import version_of
from towertour._base.drawing import DrawnPuzzle
from towertour._base.errors import IllegalMoveError, LimitError, ReadError
from towertour._base.limits import MAX_DRAWN_CELLS, MAX_ITEMS, MAX_SEARCHED_CELLS, check_limit
from towertour._base.report import unreadable
from towertour._base.violations import Damage, Violation
from towertour._knight.board import (
    Board,
    Cell,
    TourType,
    cell_argument,
    is_knight_move,
    moved,
    place_argument,
    show_size,
    square_name,
)
from towertour._knight.clues import Clues, check_numbered_size, clues_on
from towertour._knight.judge.report import TourReport, outcome_of
from towertour._knight.judge.stated import stated_as
from towertour._knight.notation import Notation
from towertour._knight.problem import Place, Problem, places_argument, problem_of
from towertour._knight.rules import Item, numbering_check, walk_faults
from towertour._knight.solve.all_tours import tours_of
from towertour._knight.solve.one_tour import find_tour, has_tour
from towertour._knight.tour import Tour, tour_through, with_clues
from towertour._pictures.draw import draw
from towertour._pictures.knight import draw_task
from towertour._pictures.svg import Svg
from towertour._puzzles.claim import is_claim
from towertour._puzzles.game import Game
from towertour._puzzles.grade import Grade, of_claim, of_failure
from towertour._puzzles.knight_prompt import answer_form, diagram, tour_task
from towertour._puzzles.numbered import LEVELS, level_of, numbered_problem
from towertour._puzzles.puzzle import (
    Stored,
    asking_for,
    chance_for,
    document,
    fingerprint,
    opening,
    tagged,
)
from towertour._puzzles.random_board import board_to_dig, random_problem
from towertour._puzzles.reply import Reply, reply_text
from towertour._text.numbered import numbered_board
from towertour._text.region import CLAIM
from towertour._text.source import Text
from towertour._validate.knight import report_on, transcribe, unreadable_report
from towertour._validate.readers import KNIGHT


@attrs.frozen(init=False)
class TourPuzzle(DrawnPuzzle):
    """A tour of a `board` to find, to finish or to fit to clues, if that is `solvable`.

    `type`, `start`, `end`, `beginning` and `clues` are what the tour has to meet, as in
    `knight_tour`.

    >>> puzzle = TourPuzzle(Board(3, 4), beginning=["a4", "b2"])
    >>> puzzle.solvable, puzzle.grade("<answer>impossible</answer>").outcome
    (True, 'gave_up')
    """

    board: Board
    type: TourType | None = attrs.field(kw_only=True)
    start: Cell | None = attrs.field(kw_only=True)
    end: Cell | None = attrs.field(kw_only=True)
    beginning: tuple[Cell, ...] | None = attrs.field(kw_only=True)
    clues: Mapping[Cell, int] | None = attrs.field(kw_only=True)
    solvable: bool = attrs.field(init=False, eq=False, repr=False)

    def __init__(
        self,
        board: Board,
        *,
        type: TourType | str | None = None,
        start: Place | None = None,
        end: Place | None = None,
        beginning: Iterable[Place] | None = None,
        clues: Mapping[Any, SupportsIndex] | None = None,
    ) -> None:
        board, played = instance("board", board, Board), places_argument(beginning)
        problem = problem_of(board, type, False, start, end, played, clues)
        if len(problem.beginning) == board.size:
            raise ValueError("every cell is visited already, so this puzzle has nothing to do")
        object.__setattr__(self, "board", board)
        object.__setattr__(self, "type", problem.type)
        object.__setattr__(self, "start", None if start is None else problem.start)
        object.__setattr__(self, "end", problem.end)
        object.__setattr__(self, "beginning", problem.beginning if played else None)
        object.__setattr__(self, "clues", problem.clues or None)
        object.__setattr__(self, "solvable", has_tour(problem))

    @classmethod
    def random(
        cls,
        n: SupportsIndex,
        m: SupportsIndex | None = None,
        *,
        holes: SupportsIndex = 0,
        type: TourType | str | None = None,
        remaining: SupportsIndex | None = None,
        solvable: bool = True,
        seed: SupportsIndex = 0,
    ) -> TourPuzzle:
        """A random puzzle on a board `n` wide and `m` high, or ValueError if none is found.

        It has that many `holes`, and asks for a tour of that `type`. It gives a start, or with
        `remaining` a beginning that leaves so many cells. With `solvable=False` it has no tour,
        though it passes the count of the colours. Another `seed` gives another puzzle.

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
        type: TourType | str | None = None,
        level: str = "medium",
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
    def from_grid(
        cls, grid: Text | Iterable[Any], *, type: TourType | str | None = None
    ) -> TourPuzzle:
        """The puzzle that rows or a text show, with 0 or . for an unknown cell and # for a hole.

        >>> TourPuzzle.from_grid("1 . . .\\n. . . 5\\n. . . .").clues
        {Cell(x=0, y=0): 1, Cell(x=3, y=1): 5}
        """
        board, clues = numbered_board(grid)
        return cls(board, type=type, clues=clues)

    @property
    def unique(self) -> bool:
        """Whether exactly one tour solves it. This takes a search, which may raise LimitError."""
        return self.solvable and len(list(islice(tours_of(problem_in(self)), 2))) == 1

    @property
    def level(self) -> str | None:
        """How hard the puzzle is: "easy", "medium" or "hard", or None unless it is `unique`.

        A hard one needs a guess. An easy one needs none, and lacks at most three steps in a row.
        """
        return level_of(problem_in(self)) if self.unique else None

    def prompt(self) -> str:
        """The whole task in plain English."""
        problem = problem_in(self)
        return f"{tour_task(problem)}\n\n{asking_for(answer_form(problem))}"

    def solution(self) -> str:
        """A reply that scores 1: the squares of a tour, or the claim that there is none."""
        problem, tour = problem_in(self), solution_of(self)
        if tour is None:
            return tagged(CLAIM)
        check_limit("writing this solution", tour.size, MAX_SEARCHED_CELLS, "cells")
        played = len(problem.beginning) if len(problem.beginning) > 1 else 0
        return tagged(" ".join(square_name(self.board, cell) for cell in tour[played:]))

    def grade(self, reply: Reply) -> Grade[TourReport]:
        """The grade of a reply, read strictly as the prompt asks. Any reply gets a grade.

        A reply is text, or a list of chat messages, of which the assistant's last is judged.
        It may repeat the beginning, repeat only its last cell, or just go on from it.
        """
        text, shown = reply_text(reply), set(problem_in(self).shown.values())
        given = next(made for made in count() if made + 1 not in shown)  # steps in a row from 1
        try:
            if is_claim(text, KNIGHT):
                return of_claim(self.solvable)
        except ReadError as error:
            return of_failure(TourReport(violations=(unreadable(error),)))
        report = _report_on_reply(problem_in(self), text)
        if report.valid:
            return Grade(1.0, "solved", report)
        outcome = outcome_of(report)
        if not self.solvable or outcome is None or outcome.is_damaged or report.visited <= given:
            return of_failure(report)
        try:
            good = report.visited if report.dead_end is None else report.dead_end
        except LimitError:
            return of_failure(report)
        return of_failure(report, good - given, self.board.size - given)

    def game(self) -> TourGame:
        """A game of this puzzle, to play a move at a time."""
        return TourGame(self)

    def draw(self, *, hints: bool = True) -> Svg:
        """A picture of the board and of what is given, in the notation of the prompt.

        `hints=False` leaves out the numbers of onward moves.
        """
        return draw_task(problem_in(self), flag("hints", hints))

    def as_dict(self) -> dict[str, Any]:
        """The puzzle, ready for JSON. Cells are [x, y], and clues [x, y, step]."""
        clues = (
            {"clues": [[*cell, step] for cell, step in self.clues.items()]} if self.clues else {}
        )
        return document(
            "tour",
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
        with opening(data, "tour") as fields:
            board = moved(
                Board.from_rows(fields["rows"]), cell_argument("origin", fields["origin"])
            )
            demands = {name: fields[name] for name in ("type", "start", "end", "beginning")}
            stored = fields.get("clues") if version_of(fields) == "1" else fields["clues"]
            given = (((x, y), integer("a clue", step, 1)) for x, y, step in stored or ())
            return cls(board, **demands, clues=clues_on(board, given))


@attrs.frozen(repr=False, slots=False)
class TourGame(Game[TourPuzzle, Cell]):
    """A knight's tour that is played a move at a time. Each move gives a new game.

    >>> from towertour import Board
    >>> game = TourPuzzle(Board(4, 3), start="a1").game().play("c2")
    >>> game.position, game.legal_moves()
    ((Cell(x=0, y=2), Cell(x=2, y=1)), (Cell(x=0, y=0),))
    """

    _READERS = KNIGHT
    _HOW_TO_WRITE = (
        "Write the name of each square that the knight visits next, separated by spaces."
    )

    def __attrs_post_init__(self) -> None:
        problem = problem_in(instance("puzzle", self.puzzle, TourPuzzle))
        object.__setattr__(self, "_state", dict.fromkeys(problem.beginning))  # a set in order

    @property
    def position(self) -> tuple[Cell, ...]:
        """All visited cells in order, the puzzle's start or beginning among them."""
        return tuple(self._state)

    def play(self, move: Place) -> Self:
        """The game after the knight's move to a cell or a square, or IllegalMoveError."""
        self._check_not_over()
        cell = place_argument("move", move, self.puzzle.board)
        if not any(self._allowed([cell])):
            layout = "squares" if isinstance(move, str) else "coordinates"
            raise IllegalMoveError(next(self._faults([*self._state, cell], layout, {})).message)
        return self._after(cell, self._state | {cell: None})

    def grade(self) -> Grade[TourReport]:
        """The grade that the puzzle gives to the moves made, or to the claim "impossible"."""
        cells = self.moves if len(self._state) - len(self.moves) > 1 else self.position
        squares = " ".join(map(self.puzzle.board.square, cells)) if self.moves else "[]"
        return self.puzzle.grade(tagged(CLAIM if self._has_claimed else squares))

    def draw(self, *, hints: bool = True) -> Svg:
        """A picture of the walk so far. `hints=False` leaves out the numbers of onward moves."""
        problem, hints = self._problem(), flag("hints", hints)
        if not self._is_solved():
            # The numbers of onward moves know nothing of clues, and would offer illegal moves.
            is_hinted = hints and self.status == "playing" and not problem.clues
            return draw_task(problem, is_hinted, self._headline())
        tour = with_clues(tour_through(problem.board, problem.beginning), problem.clues)
        return draw(tour, letters=True)

    def __str__(self) -> str:
        board, knight = self.puzzle.board, next(reversed(self._state), None)
        where = "The knight is not on the board yet."
        if knight:
            where = (
                f"The knight stands on {square_name(board, knight)}, at step {len(self._state)}."
            )
        is_shown = board.width * board.height <= MAX_DRAWN_CELLS
        return f"{diagram(self._problem())}\n{where}" if is_shown else where

    def _problem(self) -> Problem:
        """The puzzle's problem, with the walk so far for its beginning."""
        return attrs.evolve(problem_in(self.puzzle), beginning=self.position)

    def _allowed(self, cells: Iterable[Cell]) -> Iterator[Cell]:
        """Yield each of the cells that the knight may go to next."""
        board, knight = self.puzzle.board, next(reversed(self._state), None)
        broken_clues = numbering_check(problem_in(self.puzzle), Notation(board))
        for cell in cells:
            is_near = knight is None or is_knight_move(knight, cell)
            is_free = is_near and cell in board and cell not in self._state
            if is_free and not any(broken_clues(len(self._state), cell)):
                yield cell

    def _faults(
        self, walk: Sequence[Item], layout: str, slips: Mapping[int, Damage]
    ) -> Iterator[Violation]:
        """The faults of the steps of a walk that should go on from the position."""
        notation = Notation(self.puzzle.board, layout)
        # With one more item after it, a return to the first cell does not pass for a closing move.
        for fault in walk_faults([*walk, Damage("")], self._problem(), notation, slips):
            first = len(self._state) if fault.kind == "wrong_clue" else 0  # the rest were given
            if fault.index is not None and first <= fault.index < len(walk):
                yield fault

    def _state_before(self, last: Cell) -> dict[Cell, None]:
        return dict.fromkeys(self.position[:-1])

    def _possible_moves(self) -> tuple[Cell, ...]:
        board, knight = self.puzzle.board, next(reversed(self._state), None)
        if knight is None:
            check_limit("listing the first moves", board.size, MAX_ITEMS, "cells")
        return tuple(self._allowed(board.neighbours(knight) if knight else board))

    def _best_moves(self) -> Iterable[Cell]:
        tour = find_tour(self._problem())
        return tour[len(self._state) :] if tour else ()

    def _read(self, text: str | bytes) -> tuple[Sequence[Item], str]:
        report = _report_on_reply(self._problem(), text)
        outcome = outcome_of(report)
        if outcome is None or report.verdict == "unreadable":
            return (), report.violations[0].message
        walk = list(outcome.cells)  # of a whole tour, without its return to the first cell
        fault = next(self._faults(walk, "squares", outcome.slips), None)
        stop, message = (fault.index, fault.message) if fault else (None, "")
        return walk[len(self._state) : stop], message.replace("the beginning", "the walk so far")

    def _task(self) -> str:
        return tour_task(problem_in(self.puzzle))

    def _is_solvable(self) -> bool:
        return self.puzzle.solvable

    def _is_solved(self) -> bool:
        return len(self._state) == self.puzzle.board.size and not self._flaw()

    def _why_lost(self) -> str:
        is_full = len(self._state) == self.puzzle.board.size
        return self._flaw() if is_full else super()._why_lost()

    def _flaw(self) -> str:
        """The reason that a walk over every cell is not the tour asked for, or "" if it is."""
        notation = Notation(self.puzzle.board, "squares")
        faults = walk_faults(self._state, problem_in(self.puzzle), notation, {})
        return next((fault.message for fault in faults), "")


def problem_in(puzzle: TourPuzzle) -> Problem:
    played = puzzle.beginning or ((puzzle.start,) if puzzle.start else ())
    clues = Clues((puzzle.clues or {}).items())
    return Problem(puzzle.board, puzzle.type, False, played, puzzle.end, clues)


def _report_on_reply(problem: Problem, text: str | bytes) -> TourReport:
    """The strict verdict on a reply, which may go on from the problem's beginning."""
    stated = stated_as(problem)._replace(strict=True, continues=True)
    try:
        transcript = transcribe(text, stated)
        # Or any stray number could be a lucky step. The grid of one cell reads as an index too.
        if transcript.layout == "indices" and problem.board.size > 1:
            raise ReadError("this is a list of numbers, not of squares", line=transcript.line(0))
        return report_on(transcript, stated)
    except ValueError as error:
        return unreadable_report(error, stated)


@lru_cache(maxsize=1)  # `generate` asks twice in a row
def solution_of(puzzle: TourPuzzle) -> Tour | None:
    """The tour that a puzzle's key shows, or None if it has no solution."""
    problem = problem_in(puzzle)
    # With one seed, every start on a board without holes would get the same closed tour.
    seed = int(fingerprint(problem.start), 16) if problem.is_plain else 0
    return find_tour(problem, seed=seed) if puzzle.solvable else None
