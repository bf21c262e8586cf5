"""A knight's tour that is played a move at a time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Self

import attrs

from towertour._base.arguments import flag
from towertour._base.errors import IllegalMoveError
from towertour._base.limits import MAX_DRAWN_CELLS, MAX_ITEMS, check_limit
from towertour._base.report import TourLayout
from towertour._base.violations import Violation, ViolationKind
from towertour._knight.board import has_cell, place_argument, square_name
from towertour._knight.cell import Cell, Pair, is_knight_move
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
from towertour._puzzles.knight_prompt import diagram, reply_validator, tour_task
from towertour._puzzles.puzzle import tagged
from towertour._read.tags import CLAIM

if TYPE_CHECKING:
    from towertour._puzzles.knight import TourPuzzle  # noqa: F401

Visited = dict[Pair, int]  # for each block of 32x32 cells, a bit for each cell that is visited


def _bit_of(cell: Pair) -> tuple[Pair, int]:
    x, y = cell
    return (x >> 5, y >> 5), 1 << ((x & 31) << 5 | y & 31)


def _toggled(visited: Visited, cells: Iterable[Pair]) -> Visited:
    """The visited cells with some added or taken away. All other blocks stay shared."""
    changed = visited.copy()
    for block, bit in map(_bit_of, cells):
        changed[block] = changed.get(block, 0) ^ bit
    return changed


@attrs.frozen(repr=False, slots=False)
class TourGame(Game["TourPuzzle", Cell]):
    """A knight's tour that is played a move at a time. Each move gives a new game.

    >>> from towertour import Board
    >>> from towertour.puzzles import TourPuzzle
    >>> game = TourPuzzle(Board(4, 3), start="a1").game().play("c2")
    >>> game.position, game.legal_moves()
    ((Cell(x=0, y=2), Cell(x=2, y=1)), (Cell(x=0, y=0),))
    """

    _set: Problem = attrs.field(init=False, eq=False)  # the puzzle's, before any move

    _KIND = "tour"
    _HOW_TO_WRITE = (
        "Write the name of each square that the knight visits next, separated by spaces."
    )

    def __attrs_post_init__(self) -> None:
        problem = self.puzzle._problem
        object.__setattr__(self, "_set", problem)
        object.__setattr__(self, "_state", _toggled({}, problem.beginning))

    @property
    def position(self) -> tuple[Cell, ...]:
        """All visited cells in order, the puzzle's start or beginning among them."""
        return (*self._set.beginning, *self.moves)

    def play(self, move: Place) -> Self:
        """The game after the knight's move to a cell or a square, or IllegalMoveError."""
        self._check_not_over()
        cell = place_argument("move", move, self._set.board)
        if not self._allows(cell):
            layout: TourLayout = "squares" if isinstance(move, str) else "coordinates"
            raise IllegalMoveError(next(self._faults([*self.position, cell], layout, {})).message)
        return self._after(cell, _toggled(self._state, [cell]))

    def grade(self) -> Grade[TourReport]:
        """The grade that the puzzle gives to the moves made, or to the claim "impossible"."""
        cells = self.moves if self._set.beginning[1:] else self.position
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
            where = f"The knight stands on {square_name(board, knight)}, at step {self._steps}."
        is_shown = board.width * board.height <= MAX_DRAWN_CELLS
        return f"{diagram(self._problem())}\n{where}" if is_shown else where

    @property
    def _knight(self) -> Cell | None:
        """The cell where the knight stands, or None if it is not on the board yet."""
        return self.moves.last() or next(reversed(self._set.beginning), None)

    @property
    def _steps(self) -> int:
        return len(self._set.beginning) + len(self.moves)

    def _problem(self) -> Problem:
        """The puzzle's problem, with the walk so far for its beginning."""
        return attrs.evolve(self._set, beginning=self.position)

    def _allows(self, cell: Cell) -> bool:
        """Whether the knight may go to a cell next."""
        problem, knight, (block, bit) = self._set, self._knight, _bit_of(cell)
        if (knight and not is_knight_move(knight, cell)) or self._state.get(block, 0) & bit:
            return False
        if problem.clues:
            broken_clues = numbering_check(problem, Notation(problem.board))
            return has_cell(problem.board, cell) and not any(broken_clues(self._steps, cell))
        return has_cell(problem.board, cell)

    def _faults(
        self, walk: Sequence[Item], layout: TourLayout, slips: Slips
    ) -> Iterator[Violation]:
        """The faults of the steps of a walk that should go on from the position."""
        notation = Notation(self.puzzle.board, layout, beginning="the walk so far")
        # With one more item after it, a return to the first cell does not pass for a closing move.
        for fault in walk_faults(
            [*walk, Slip(ViolationKind.MALFORMED, "")], self._problem(), notation, slips
        ):
            first = self._steps if fault.kind == "wrong_clue" else 0  # the rest were given
            if fault.index is not None and first <= fault.index < len(walk):
                yield fault

    def _state_before(self, last: Cell) -> Visited:
        return _toggled(self._state, [last])

    def _possible_moves(self) -> tuple[Cell, ...]:
        board, knight = self.puzzle.board, self._knight
        if knight is None:
            check_limit("listing the first moves", board.size, MAX_ITEMS, "cells")
        return tuple(filter(self._allows, board.neighbours(knight) if knight else board))

    def _best_moves(self) -> Iterable[Cell]:
        tour = find_tour(self._problem())
        return tour[self._steps :] if tour else ()

    def _read(self, answer: object) -> tuple[Sequence[Item], str]:
        report = reply_validator(self._problem()).report(answer)
        outcome = outcome_of(report)
        if outcome is None or report.verdict == "unreadable":
            return (), report.violations[0].message
        walk = list(outcome.cells)  # of a whole tour, without its return to the first cell
        fault = None if report else next(self._faults(walk, "squares", outcome.slips), None)
        stop, message = (fault.index, fault.message) if fault else (None, "")
        return walk[self._steps : stop], message

    def _task(self) -> str:
        return tour_task(self._set)

    def _is_solvable(self) -> bool:
        return self.puzzle.solvable

    def _is_solved(self) -> bool:
        return self._steps == self._set.board.size and not self._flaw()

    def _why_lost(self) -> str:
        is_full = self._steps == self.puzzle.board.size
        return self._flaw() if is_full else super()._why_lost()

    def _flaw(self) -> str:
        """The reason that a walk over every cell is not the tour asked for, or "" if it is."""
        notation = Notation(self.puzzle.board, "squares")
        faults = walk_faults(self.position, self._set, notation, {})
        return next((fault.message for fault in faults), "")
