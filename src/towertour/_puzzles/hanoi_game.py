"""A Tower of Hanoi that is played a move at a time."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Self

import attrs

from towertour._base.errors import NoSolutionError
from towertour._hanoi.judge.report import HanoiReport, outcome_of
from towertour._hanoi.model import Move, MoveLike, Towers, places_of, shared_move, step_argument
from towertour._hanoi.solve.between import solve_between
from towertour._hanoi.write import format_moves
from towertour._pictures.draw import draw
from towertour._pictures.svg import Svg
from towertour._puzzles.game import Game
from towertour._puzzles.grade import Grade
from towertour._puzzles.hanoi_prompt import MOVE_FORM, hanoi_task, reply_validator, show_position
from towertour._puzzles.puzzle import tagged
from towertour._read.tags import CLAIM

if TYPE_CHECKING:
    from towertour._puzzles.hanoi import HanoiPuzzle  # noqa: F401


@attrs.frozen(repr=False, slots=False)
class HanoiGame(Game["HanoiPuzzle", Move]):
    """A Tower of Hanoi that is played a move at a time. Each move gives a new game.

    >>> from towertour.puzzles import HanoiPuzzle
    >>> game = HanoiPuzzle([[1, 0], [], []], [[], [], [1, 0]]).game().play(("A", "B"))
    >>> game.position, game.status, game.hint()
    (Towers([[1], [0], []]), 'playing', Move(disk=1, source=0, target=2))
    """

    _KIND = "hanoi"
    _HOW_TO_WRITE = MOVE_FORM

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "_state", self.puzzle.start)

    @property
    def position(self) -> Towers:
        """The towers as they stand now."""
        position: Towers = self._state
        return position

    def play(self, move: MoveLike) -> Self:
        """The game after a move or a (source, target) pair, or IllegalMoveError."""
        self._check_not_over()
        position = self.position.apply(move, variant=self.puzzle.variant)
        if not isinstance(move, Move):
            step = step_argument(move)
            move = shared_move(position[step.target][-1], step.source, step.target)
        return self._after(move, position)

    def grade(self) -> Grade[HanoiReport]:
        """The grade that the puzzle gives to the moves made, or to the claim "impossible"."""
        moves = "\n".join(format_moves(self.moves, "letters")) or "[]"
        return self.puzzle.grade(tagged(CLAIM if self._has_claimed else moves))

    def draw(self, *, hints: bool = True) -> Svg:
        """A picture of the position, in the notation of the prompt. It has no hints."""
        return draw(self.position, letters=True)

    def __str__(self) -> str:
        return show_position(places_of(self.position), len(self.position))

    def _state_before(self, last: Move) -> Towers:
        return self.position.apply((last.target, last.source))

    def _possible_moves(self) -> tuple[Move, ...]:
        return self.position.legal_moves(variant=self.puzzle.variant)

    def _best_moves(self) -> Iterable[Move]:
        try:
            return solve_between(self.position, self.puzzle.goal, variant=self.puzzle.variant)
        except NoSolutionError:
            return ()

    def _read(self, answer: object) -> tuple[Sequence[MoveLike], str]:
        problem = attrs.evolve(self.puzzle._problem, start=places_of(self.position))
        report = reply_validator(
            problem, isinstance(answer, str | bytes), len(self.moves) + 1
        ).report(answer)
        faults = (fault for fault in report.violations if fault.kind != "unsolved")
        fault, outcome = next(faults, None), outcome_of(report)
        message = fault.message if fault else ""
        if outcome is None or report.verdict == "unreadable":
            return (), message
        return outcome.legal_ends(), message

    def _task(self) -> str:
        return hanoi_task(self.puzzle._problem)

    def _is_solvable(self) -> bool:
        return self.puzzle.distance is not None

    def _is_solved(self) -> bool:
        return self.position == self.puzzle.goal

    def _is_stuck(self) -> bool:
        # Only a variant that lists its moves can leave the smallest disk none.
        return isinstance(self.puzzle.variant, frozenset) and not self._possible_moves()
