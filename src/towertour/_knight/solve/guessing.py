"""The search for tours that fit some clues: deduce what can be deduced, and then guess."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import count

import attrs

from towertour._base.chance import Chance, random_numbers
from towertour._base.errors import LimitError
from towertour._base.limits import MAX_DEDUCTIONS
from towertour._knight.cell import Pair, is_knight_move
from towertour._knight.clues import check_numbered_size
from towertour._knight.problem import Problem
from towertour._knight.solve.as_cycle import any_cells, tiny_tours
from towertour._knight.solve.deduction import BitTables, ContradictionError, Options, deduced
from towertour._knight.solve.reasons import plain_obstacle
from towertour._knight.tour_type import CLOSED, OPEN

Guess = tuple[Options, int]  # what was known, and the place in its table of the cell that was tried

_SHORT_SEARCH = 100_000  # deductions
_DEAD_ENDS = 20  # before the first fresh start


def numbered_tours(
    problem: Problem, seed: int = 0, most: int = MAX_DEDUCTIONS, *, in_all: bool = False
) -> Iterator[list[Pair]]:
    """Yield every tour's cells, within `most` deductions for each tour, or in all if `in_all`."""
    check_numbered_size(problem.board)
    if plain_obstacle(problem):
        return
    if problem.board.size < 3:
        yield from tiny_tours(problem)
        return
    # A closing move may be one of the corner moves, which a path would have to make itself.
    for kind in problem.types if problem.structured else (problem.type,):
        tables = BitTables(attrs.evolve(problem, type=kind))
        search = Search(tables, random_numbers(seed))
        yield from search.tours(tables.opening(problem.given), most, in_all=in_all)


def any_numbered(problem: Problem, seed: int = 0) -> list[Pair] | None:
    """The cells of any tour that fits a problem's clues, or None if there is none."""
    if len(problem.given) == 1 and problem.type is not OPEN:  # a closed tour can fit any one clue
        ((step, cell),) = problem.given
        closed = Problem(problem.board, CLOSED, problem.structured, (cell,))
        if cycle := any_cells(closed, seed=seed):
            return cycle[1 - step :] + cycle[: 1 - step]
    return next(numbered_tours(problem, seed), None)


def best_numbered(problem: Problem, seed: int) -> list[Pair] | None:
    """The cells of a tour that fits the clues, and of a closed one if a short search finds it."""
    cells = any_numbered(problem, seed)
    if cells and problem.type is None and not is_knight_move(cells[0], cells[-1]):
        closed = numbered_tours(attrs.evolve(problem, type=CLOSED), seed, _SHORT_SEARCH)
        with suppress(LimitError):
            return next(closed, cells)
    return cells


class Search:
    def __init__(self, tables: BitTables, random: Chance) -> None:
        self.tables, self.random = tables, random
        self.blame: Counter[int] = Counter()  # for dead ends, by step

    def tours(self, options: Options, most: int, *, in_all: bool = False) -> Iterator[list[Pair]]:
        tables, limit = self.tables, self.tables.deductions + most
        untried: list[Guess] = []
        while True:
            if solved := self._solved(options, untried, limit):
                yield [tables.cell(tables.at(solved.places, step)) for step in range(tables.steps)]
                limit = limit if in_all else tables.deductions + most
            if not untried:
                return
            options = _without(*untried.pop())

    def _solved(self, options: Options, untried: list[Guess], limit: int) -> Options | None:
        """One tour, whose guesses are added to `untried`, or None if there is none."""
        tables = self.tables
        guesses: list[Guess] = []
        patience = map(_luby, count(1))
        left = _DEAD_ENDS * next(patience)
        while tables.deductions < limit:
            try:
                options = deduced(tables, options)
            except ContradictionError as dead_end:
                if not guesses:
                    return None
                self.blame[guesses[-1][1] // tables.lane] += 1
                if dead_end.steps:
                    self.blame[(dead_end.steps.bit_length() - 1) // tables.lane] += 1
                options, left = _without(*guesses.pop()), left - 1
                if left <= 0 and guesses:  # an early guess may be the wrong one
                    options, guesses, left = guesses[0][0], [], _DEAD_ENDS * next(patience)
                continue
            if not tables.unplaced(options.places):
                untried += guesses
                return options
            step = self._next_step(options)
            cells, shift = tables.at(options.places, step), step * tables.lane
            cell = self._best_cell(options, cells)
            guesses.append((options, shift + cell.bit_length() - 1))
            options = options._replace(places=options.places ^ (cells ^ cell) << shift)
        raise LimitError(
            "the search used up its steps, with neither a tour that fits the clues "
            "nor the proof that there is none"
        )

    def _next_step(self, options: Options) -> int:
        """The step to guess next: one that has few cells left, and has often led to a dead end."""
        counts = enumerate(self.tables.counts(options.places))
        ranks = ((n * n / (1 + self.blame[at]), self.random(), at) for at, n in counts if n > 1)
        return min(ranks)[-1]

    def _best_cell(self, options: Options, cells: int) -> int:
        """The cell to try first of some cells: one with few moves, by Warnsdorff's rule."""
        near = list(self.tables.landings(self.tables.cells, options.usable))
        return min(
            _bits(cells), key=lambda cell: sum([bool(cell & n) for n in near]) + self.random()
        )


def _without(options: Options, place: int) -> Options:
    return options._replace(places=options.places ^ 1 << place)


def _bits(number: int) -> Iterator[int]:
    while number:
        yield (lowest := number & -number)
        number ^= lowest


def _luby(turn: int) -> int:
    """A term of 1, 1, 2, 1, 1, 2, 4, ...: lengths of tries that suit any problem (Luby, 1993)."""
    while turn & turn + 1:
        turn -= (1 << turn.bit_length() - 1) - 1
    return turn + 1 >> 1
