"""Put any problem to the exact search, as one cycle in a graph with some forced moves.

An open tour becomes a cycle through one or two imaginary cells, which keep the colours even and
join the start to every cell where the tour may end.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, count, pairwise

import attrs

from towertour._base.chance import Chance, random_numbers
from towertour._base.limits import MAX_SEARCHED_CELLS, check_limit
from towertour._knight.board import corner_moves
from towertour._knight.cell import JUMPS, Pair, is_knight_move, neighbour_table
from towertour._knight.problem import Pattern, Problem
from towertour._knight.solve.graph import Graph, ImaginaryMoves, Spare, walk_round
from towertour._knight.solve.reasons import colour, plain_obstacle
from towertour._knight.solve.search import Moves, every_cycle, find_cycle
from towertour._knight.tour_type import CLOSED, OPEN

_STRAIGHT = ((1, 2), (2, 1))  # every move of the first kind makes long lines; the second joins them
_ONE_IN = 10  # of the spare moves is drawn to vary a tour; more would leave more cells to mend


def any_cells(
    problem: Problem, pattern: Pattern | None = None, seed: int = 0, *, closed_first: bool = False
) -> list[Pair] | None:
    """The cells of a tour, or None if there is none. With `closed_first`, closed if it can be."""
    if plain_obstacle(problem):
        return None
    # A closing move may be one of the corner moves, which a path would have to make itself.
    tries_closed = problem.type is None and (closed_first or problem.structured)
    if tries_closed and (closed := any_cells(attrs.evolve(problem, type=CLOSED), pattern, seed)):
        return closed
    if problem.board.size < 3:
        return next(tiny_tours(problem), None)
    random = random_numbers(seed)
    model = _CycleModel(problem, sorted(JUMPS, key=lambda _: random()) if seed else JUMPS)
    moves = model.is_possible and find_cycle(
        model.graph, random, model.first_moves(pattern, random)
    )
    cells = next(model.tours(moves)) if moves else None
    if cells and problem.type is OPEN and is_knight_move(cells[0], cells[-1]):
        # Only a known end can be kept from the other's neighbours, so try each in turn.
        starts = (attrs.evolve(problem, beginning=(cell,)) for cell in problem.board)
        return next(filter(None, (any_cells(start, pattern, seed) for start in starts)), None)
    return cells


def varied_cells(problem: Problem, seed: int) -> list[Pair]:
    """The cells of a tour that is known to exist, on a small board that many seeds will ask for."""
    model, choices = _kept_model(problem)
    random = random_numbers(seed)
    first = [choices[int(random() * len(choices))] for _ in choices[::_ONE_IN]]
    moves = find_cycle(model.graph.copy(), random, first)
    assert moves is not None
    return next(model.tours(moves))


@lru_cache(maxsize=16)
def _kept_model(problem: Problem) -> tuple["_CycleModel", list[tuple[int, int]]]:
    """A problem's model, whose graph has to be copied for a search, and its spare moves."""
    model = _CycleModel(problem)
    return model, model.spare_moves()


def all_cells(problem: Problem) -> Iterator[list[Pair]]:
    """The cells of every tour of a problem that has a type and a start."""
    if plain_obstacle(problem):
        return iter(())
    if problem.board.size < 3:
        return tiny_tours(problem)
    model = _CycleModel(problem)
    cycles = every_cycle(model.graph, random_numbers(0)) if model.is_possible else ()
    return chain.from_iterable(map(model.tours, cycles))


def graph_of(problem: Problem) -> Graph | None:
    """The graph whose cycles are a problem's tours, or None if it plainly has none."""
    model = None if plain_obstacle(problem) else _CycleModel(problem)
    return model.graph if model and model.is_possible else None


def tiny_tours(problem: Problem) -> Iterator[list[Pair]]:
    """Yield the tours of one or two cells, which make no cycle. Two count as closed."""
    cells: list[Pair] = list(problem.board)
    kind = CLOSED if is_knight_move(cells[0], cells[-1]) else OPEN
    if kind in problem.types and (kind is CLOSED or len(cells) == 1):
        yield from filter(problem.is_numbered_as, [cells, cells[::-1]][: len(cells)])


class _CycleModel:
    """A problem as a graph of numbered cells, and the way from its cycles back to tours."""

    def __init__(self, problem: Problem, jumps: Sequence[Pair] = JUMPS) -> None:
        board = problem.board
        advice = "without holes, an end, a beginning or a pattern, knight_tour has no limit"
        check_limit("this search", board.size, MAX_SEARCHED_CELLS, "cells", advice)
        self.problem = problem
        # Cells are numbered along the long side, so that neighbours in number are so on the board.
        self.cells: list[Pair] = sorted(board) if board.width > board.height else list(board)
        self.number = number = dict(zip(self.cells, count()))
        moves: list[Spare] = [*neighbour_table(self.cells, board.width, jumps)]
        colours = list(map(colour, self.cells))
        self.beginning = [number[cell] for cell in problem.beginning]
        self.end = None if problem.end is None else number[problem.end]
        forced = list(pairwise(self.beginning))
        demanded = corner_moves(board) if problem.structured else problem.forced
        forced += [(number[a], number[b]) for a, b in demanded]
        if problem.type is not CLOSED:
            forced += self._add_imaginary_cells(moves, colours)
        elif self.beginning and self.end is not None:
            forced.append((self.end, self.beginning[0]))
        self.graph = Graph(moves, [cell for cell, is_dark in enumerate(colours) if is_dark])
        self.is_possible = self.graph.force(forced)

    def _add_imaginary_cells(self, moves: list[Spare], colours: list[int]) -> list[tuple[int, int]]:
        size, known = len(moves), self.beginning[:1] + ([] if self.end is None else [self.end])
        first = colours[known[0]] if known else int(2 * sum(colours) > size)
        # With an odd number of cells both ends have one colour, and one imaginary cell joins them.
        hubs = [size, size if size % 2 else size + 1]
        barred = set(self.beginning[: size - 1]) | set(known)
        if known and self.problem.type is OPEN:
            barred.update(moves[known[0]])
        moves += [ImaginaryMoves() for _ in set(hubs)]
        colours += [1 - first, first][: len(set(hubs))]
        forced = [] if size % 2 else [(hubs[0], hubs[1])]
        forced += zip(known, hubs, strict=False)
        links = [
            (cell, hub)
            for hub in dict.fromkeys(hubs[len(known) :])
            for cell in range(size)
            if colours[cell] != colours[hub] and cell not in barred
        ]
        for a, b in forced + links:
            moves[a].append(b)
            moves[b].append(a)
        return forced

    def spare_moves(self) -> list[tuple[int, int]]:
        """The undecided moves between real cells."""
        size, spare = len(self.cells), self.graph.spare
        return [(a, b) for a in self.graph.dark if a < size for b in spare[a] if b < size]

    def first_moves(self, pattern: Pattern | None, random: Chance) -> list[tuple[int, int]]:
        """The moves for the first cover to take, which decide the look of a tour."""
        if pattern == "random":
            return sorted(self.spare_moves(), key=lambda _: random())
        return [
            (a, b)
            for dx, dy in (_STRAIGHT if pattern == "straight" else ())
            for a, (x, y) in enumerate(self.cells)
            if (b := self.number.get((x + dx, y + dy))) is not None
        ]

    def tours(self, moves: Moves) -> Iterator[list[Pair]]:
        """Yield the ways to walk a cycle that begin and end as demanded."""
        size, beginning, end = len(self.cells), self.beginning, self.end
        anchor = size if len(moves) > size else beginning[0] if beginning else end or 0
        cycle = walk_round(moves, anchor, moves[anchor][0])
        if len(moves) > size:
            path = [cell for cell in cycle if cell < size]
            paths = path, path[::-1]
        elif beginning or end is None:
            paths = cycle, cycle[:1] + cycle[:0:-1]
        else:
            paths = cycle[1:] + cycle[:1], cycle[::-1]
        for path in paths:
            if path[: len(beginning)] == beginning and end in (None, path[-1]):
                yield [self.cells[cell] for cell in path]
