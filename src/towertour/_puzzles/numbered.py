"""How hard a numbered puzzle is, and how to set one that has a single solution."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Literal, get_args

import attrs

from towertour._base.chance import Chance, below
from towertour._base.errors import LimitError
from towertour._base.wording import counted
from towertour._knight.board import show_board
from towertour._knight.cell import Cell
from towertour._knight.clues import Clues, check_numbered_size
from towertour._knight.problem import Problem
from towertour._knight.solve.deduction import FIRST_RULES, PLAYERS_RULES, BitTables, Rule, deduced
from towertour._knight.solve.guessing import Search
from towertour._knight.solve.one_tour import find_tour
from towertour._knight.tour_type import CLOSED, OPEN
from towertour._puzzles.random_board import NoPuzzleError, random_problem

Given = Sequence[tuple[int, Cell]]  # steps, from 1, with their cells

Level = Literal["easy", "medium", "hard"]

LEVELS: tuple[Level, ...] = get_args(Level)

_EASY_GAP = 3  # steps in a row that are not given
_TRIES = 40  # tours to number
_EFFORT = 2_000_000  # deductions on all of them
_PROOF = 4_000  # deductions to show that one clue is not needed


def level_of(problem: Problem) -> Level:
    """The level of a problem that has exactly one tour."""
    check_numbered_size(problem.board)
    given, size = problem.given, problem.board.size
    if size > 2 and not _is_finished(BitTables(problem), given, PLAYERS_RULES):
        return "hard"
    return "easy" if _has_short_gaps([step for step, _ in given], size) else "medium"


def _is_finished(tables: BitTables, given: Given, rules: Sequence[Rule]) -> bool:
    return not tables.unplaced(deduced(tables, tables.opening(given), rules).places)


def _has_short_gaps(steps: Sequence[int], size: int) -> bool:
    """Whether the given steps, in order, leave no more missing in a row than an easy puzzle may."""
    return all(b - a - 1 <= _EASY_GAP for a, b in pairwise([0, *steps, size + 1]))


def numbered_problem(whole: Problem, holes: int, level: Level, chance: Chance) -> Problem:
    """A random tour's numbers, with as many taken away as the level allows."""
    spent = 0
    for _ in range(_TRIES):
        board = random_problem(whole, holes, 1, True, chance).board if holes else whole.board
        problem = attrs.evolve(whole, board=board)
        cells = _random_tour(problem, chance)
        if not cells or spent > _EFFORT:
            break
        setter = _Setter(problem, cells, chance)
        steps = setter.fewest(level)
        problem = attrs.evolve(problem, clues=Clues((cells[step - 1], step) for step in steps))
        if len(steps) < board.size and level_of(problem) == level:
            return problem
        spent += setter.tables.deductions
    raise NoPuzzleError(
        f"found no {level} puzzle on {show_board(whole.board)} with {counted(holes, 'hole')}"
        f"{f' and a tour that is {whole.type}' if whole.type else ''}; try another level or board"
    )


def _random_tour(problem: Problem, chance: Chance) -> list[Cell]:
    """The cells of a random tour, open if possible, since a closed one hints at its last step."""
    for kind in (problem.type,) if problem.type else (OPEN, CLOSED):
        if tour := find_tour(attrs.evolve(problem, type=kind), "random", below(2**32, chance)):
            tour = tour.starting_at(tour[below(tour.size, chance)]) if kind is CLOSED else tour
            return list(tour if chance() < 0.5 else tour.backwards())
    return []


class _Setter:
    """A chooser of the steps that are given of one tour."""

    def __init__(self, problem: Problem, cells: list[Cell], chance: Chance) -> None:
        self.tables, self.cells, self.chance = BitTables(problem), cells, chance

    def fewest(self, level: Level) -> list[int]:
        size = len(self.cells)
        if size < 3:
            return [1]
        if level == "easy":  # the plainest rules finish it, so that it is fit for a pencil
            steps = self._enough(list(self._spread()), FIRST_RULES)
            return self._thinned(
                steps,
                lambda rest, _: _has_short_gaps(rest, size) and self._yields(rest, FIRST_RULES),
            )
        steps = self._enough([], PLAYERS_RULES)
        steps = self._thinned(steps, lambda rest, _: self._yields(rest, PLAYERS_RULES))
        return self._thinned(steps, self._is_implied) if level == "hard" else steps

    def _spread(self) -> Iterator[int]:
        """Yield steps with short gaps of random lengths between them."""
        step = 1 + below(_EASY_GAP + 1, self.chance)
        while step <= len(self.cells):
            yield step
            step += 2 + below(_EASY_GAP, self.chance)

    def _given(self, steps: Sequence[int]) -> Given:
        return [(step, self.cells[step - 1]) for step in steps]

    def _yields(self, steps: Sequence[int], rules: Sequence[Rule]) -> bool:
        return _is_finished(self.tables, self._given(steps), rules)

    def _enough(self, steps: list[int], rules: Sequence[Rule]) -> list[int]:
        """Some steps, and as many more as the rules need to finish the tour."""
        tables, size = self.tables, len(self.cells)
        options = deduced(tables, tables.opening(self._given(steps)), rules)
        while left := [at for at, n in enumerate(tables.counts(options.places), 1) if n > 1]:
            more = sorted(left, key=lambda _: self.chance())[: 1 + size // 32]
            places = options.places & tables.opening(self._given(more)).places
            steps, options = steps + more, deduced(tables, options._replace(places=places), rules)
        return sorted(steps)

    def _thinned(self, steps: list[int], can_spare: Callable[[list[int], int], bool]) -> list[int]:
        """The steps without those that can be spared, as far as the budget lets that be tried."""
        limit = self.tables.deductions + _EFFORT // 4
        for step in sorted(steps, key=lambda _: self.chance()):
            rest = [other for other in steps if other != step]
            if self.tables.deductions < limit and can_spare(rest, step):
                steps = rest
        return steps

    def _is_implied(self, rest: list[int], step: int) -> bool:
        """Whether a short search shows that no tour has a step elsewhere."""
        tables = self.tables
        options = tables.opening(self._given(rest))
        own = tables.bit(self.cells[step - 1]) << (step - 1) * tables.lane
        elsewhere = options._replace(places=options.places ^ own)
        with suppress(LimitError):
            return not any(Search(tables, self.chance).tours(elsewhere, _PROOF))
        return False
