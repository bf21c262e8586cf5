"""A knight's tour that is played a move at a time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Self

import attrs

from towertour._base.arguments import flag, instance
from towertour._base.errors import IllegalMoveError
from towertour._base.limits import MAX_DRAWN_CELLS, MAX_ITEMS, check_limit
from towertour._base.report import TourLayout
from towertour._base.violations import Violation, ViolationKind
from towertour._knight.board import Cell, is_knight_move, place_argument, square_name
from towertour._knight.judge.report import TourReport, outcome_of
from towertour._knight.notation import Notation
from towertour._knight.problem import Place, Problem
from towertour._knight.rules import Item, Slip, Slips, numbering_check, walk_faults
from towertour._knight.solve.one_tour import find_tour
from towertour._knight.tour import tour_through, with_clues
from towertour._pictures.draw import draw
from towertour._pictures.knight import draw_task
from towertour._pictures.svg import Svg
from towertour._puzzles.game import Game
from towertour._puzzles.grade import Grade
from towertour._puzzles.knight import TourPuzzle, problem_in, validator_of
from towertour._puzzles.knight_prompt import diagram, tour_task
from towertour._puzzles.puzzle import tagged
from towertour._read.marks import CLAIM


@attrs.frozen(repr=False, slots=False)
class TourGame(Game[TourPuzzle, Cell]):
    """A knight's tour that is played a move at a time. Each move gives a new game.

    >>> from towertour import Board
    >>> game = TourPuzzle(Board(4, 3), start="a1").game().play("c2")
    >>> game.position, game.legal_moves()
    ((Cell(x=0, y=2), Cell(x=2, y=1)), (Cell(x=0, y=0),))
    """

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
            layout: TourLayout = "squares" if isinstance(move, str) else "coordinates"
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
        board, knight = self.puzzle.board, self._knight
        where = "The knight is not on the board yet."
        if knight:
            where = (
                f"The knight stands on {square_name(board, knight)}, at step {len(self._state)}."
            )
        is_shown = board.width * board.height <= MAX_DRAWN_CELLS
        return f"{diagram(self._problem())}\n{where}" if is_shown else where

    @property
    def _knight(self) -> Cell | None:
        """The cell where the knight stands, or None if it is not on the board yet."""
        return next(reversed(self._state), None)

    def _problem(self) -> Problem:
        """The puzzle's problem, with the walk so far for its beginning."""
        return attrs.evolve(problem_in(self.puzzle), beginning=self.position)

    def _allowed(self, cells: Iterable[Cell]) -> Iterator[Cell]:
        """Yield each of the cells that the knight may go to next."""
        board, knight = self.puzzle.board, self._knight
        broken_clues = numbering_check(problem_in(self.puzzle), Notation(board))
        for cell in cells:
            is_near = knight is None or is_knight_move(knight, cell)
            is_free = is_near and cell in board and cell not in self._state
            if is_free and not any(broken_clues(len(self._state), cell)):
                yield cell

    def _faults(
        self, walk: Sequence[Item], layout: TourLayout, slips: Slips
    ) -> Iterator[Violation]:
        """The faults of the steps of a walk that should go on from the position."""
        notation = Notation(self.puzzle.board, layout, beginning="the walk so far")
        # With one more item after it, a return to the first cell does not pass for a closing move.
        for fault in walk_faults(
            [*walk, Slip(ViolationKind.MALFORMED, "")], self._problem(), notation, slips
        ):
            first = len(self._state) if fault.kind == "wrong_clue" else 0  # the rest were given
            if fault.index is not None and first <= fault.index < len(walk):
                yield fault

    def _state_before(self, last: Cell) -> dict[Cell, None]:
        return dict.fromkeys(self.position[:-1])

    def _possible_moves(self) -> tuple[Cell, ...]:
        board, knight = self.puzzle.board, self._knight
        if knight is None:
            check_limit("listing the first moves", board.size, MAX_ITEMS, "cells")
        return tuple(self._allowed(board.neighbours(knight) if knight else board))

    def _best_moves(self) -> Iterable[Cell]:
        tour = find_tour(self._problem())
        return tour[len(self._state) :] if tour else ()

    def _read(self, text: str | bytes) -> tuple[Sequence[Item], str]:
        report = validator_of(self._problem()).report(text)
        outcome = outcome_of(report)
        if outcome is None or report.verdict == "unreadable":
            return (), report.violations[0].message
        walk = list(outcome.cells)  # of a whole tour, without its return to the first cell
        fault = next(self._faults(walk, "squares", outcome.slips), None)
        stop, message = (fault.index, fault.message) if fault else (None, "")
        return walk[len(self._state) : stop], message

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
