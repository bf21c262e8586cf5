"""Some cells on their board. What takes work to find out waits until it is read."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from itertools import islice

import attrs

from towertour._knight.cell import Cell
from towertour._knight.fastpath import Trail
from towertour._knight.notation import Notation
from towertour._knight.problem import Problem
from towertour._knight.rules import Item, Slips, sound_cells, walk_faults
from towertour._knight.solve.one_tour import has_tour
from towertour._knight.tour import Tour, traced_tour


class Outcome:
    """The `cells` that were judged, and their `trail` if they are a tour of the board."""

    def __init__(
        self,
        problem: Problem,
        notation: Notation,
        cells: Sequence[Item],
        slips: Slips,
        trail: Trail | None = None,
    ) -> None:
        self.problem, self.notation, self.cells = problem, notation, cells
        self.slips, self.trail = slips, trail

    @cached_property
    def tour(self) -> Tour | None:
        return traced_tour(self.trail) if self.trail else None

    @cached_property
    def visited(self) -> int:
        """The number of steps before the first that breaks a rule."""
        cells = self.cells
        if self.trail:
            return len(cells)
        faults = walk_faults(cells, Problem(self.problem.board), self.notation, self.slips)
        if (fault := next(faults, None)) and fault.index is not None:
            return fault.index
        return len(cells) - 1 if len(cells) > 1 and cells[0] == cells[-1] else len(cells)

    @cached_property
    def dead_end(self) -> int | None:
        """The index of the step that loses the tour, found by bisection, since lost stays lost."""
        problem = self.problem
        board, demanded = problem.board, problem.beginning
        is_on_board = all(
            cell in board for cell in (*demanded, *problem.clues, *filter(None, [problem.end]))
        )
        if not is_on_board or max(problem.clues.values(), default=0) > board.size:
            return 0  # they are not on the board that the answer turned out to have
        cells = tuple(map(Cell._make, islice(sound_cells(self.cells), self.visited)))

        def is_lost(steps: int) -> bool:
            if cells[: min(steps, len(demanded))] != demanded[:steps]:
                return True
            return not has_tour(
                attrs.evolve(problem, beginning=max(cells[:steps], demanded, key=len))
            )

        if not is_lost(len(cells)):
            return None
        return bisect_left(range(1, len(cells)), True, key=is_lost)
