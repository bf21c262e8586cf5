"""Where a walk lost its last chance of a tour, which is worked out when it is first asked for."""

from bisect import bisect_left
from functools import cached_property
from itertools import islice

import attrs

from towertour._knight.board import Cell
from towertour._knight.judge.replay import Outcome
from towertour._knight.rules import sound_cells
from towertour._knight.solve.one import has_tour


class Figures:
    def __init__(self, outcome: Outcome, visited: int, is_valid: bool = False) -> None:
        self.outcome, self._visited, self._is_valid = outcome, visited, is_valid

    @cached_property
    def dead_end(self) -> int | None:
        """A tour that is lost stays lost, so a bisection finds the step."""
        problem = self.outcome.problem
        if problem is None or self._is_valid:
            return None
        board, demanded = problem.board, problem.beginning
        if not all(cell in board for cell in (*demanded, *filter(None, [problem.end]))):
            return 0  # they are not on the board that the answer turned out to have
        cells = tuple(map(Cell._make, islice(sound_cells(self.outcome.cells), self._visited)))

        def is_lost(steps: int) -> bool:
            if cells[: min(steps, len(demanded))] != demanded[:steps]:
                return True
            return not has_tour(
                attrs.evolve(problem, beginning=max(cells[:steps], demanded, key=len))
            )

        if not is_lost(len(cells)):
            return None
        return bisect_left(range(1, len(cells)), True, key=is_lost)
