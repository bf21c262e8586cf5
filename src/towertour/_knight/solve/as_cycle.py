"""Put any problem to the exact search, as one cycle in a graph with some forced moves.

An open tour becomes a cycle through one or two imaginary cells, which keep the colours even and
join the start to every cell where the tour may end.
"""

from collections.abc import Iterator
from itertools import chain, pairwise
from typing import Any

import attrs

from towertour._base.chance import random_numbers
from towertour._base.limits import MAX_SEARCHED_CELLS, check_limit
from towertour._knight.board import CLOSED, JUMPS, OPEN, Pair, corner_moves, is_knight_move
from towertour._knight.problem import Pattern, Problem
from towertour._knight.solve.graph import Graph, ImaginaryMoves, walk_round
from towertour._knight.solve.reasons import colour, plain_obstacle
from towertour._knight.solve.search import Moves, every_cycle, find_cycle

_STRAIGHT = ((1, 2), (2, 1))  # every move of the first kind makes long lines; the second joins them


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
    model = _CycleModel(problem, seed)
    moves = model.is_possible and find_cycle(model.graph, model.random, model.first_moves(pattern))
    cells = next(model.tours(moves)) if moves else None
    if cells and problem.type is OPEN and is_knight_move(cells[0], cells[-1]):
        # Only a known end can be kept from the other's neighbours, so try each in turn.
        starts = (attrs.evolve(problem, beginning=(cell,)) for cell in problem.board)
        return next(filter(None, (any_cells(start, pattern, seed) for start in starts)), None)
    return cells


def all_cells(problem: Problem) -> Iterator[list[Pair]]:
    """The cells of every tour of a problem that has a type and a start."""
    if plain_obstacle(problem):
        return iter(())
    if problem.board.size < 3:
        return tiny_tours(problem)
    model = _CycleModel(problem, 0)
    cycles = every_cycle(model.graph, model.random) if model.is_possible else ()
    return chain.from_iterable(map(model.tours, cycles))


def graph_of(problem: Problem) -> Graph | None:
    """The graph whose cycles are a problem's tours, or None if it plainly has none."""
    model = None if plain_obstacle(problem) else _CycleModel(problem, 0)
    return model.graph if model and model.is_possible else None


def tiny_tours(problem: Problem) -> Iterator[list[Pair]]:
    """Yield the tours of one or two cells, which make no cycle. Two count as closed."""
    cells: list[Pair] = list(problem.board)
    kind = CLOSED if is_knight_move(cells[0], cells[-1]) else OPEN
    if problem.type in (None, kind) and (kind is CLOSED or len(cells) == 1):
        yield from filter(problem.is_numbered_as, [cells, cells[::-1]][: len(cells)])


class _CycleModel:
    """A problem as a graph of numbered cells, and the way from its cycles back to tours."""

    def __init__(self, problem: Problem, seed: int) -> None:
        board = problem.board
        advice = "without holes, an end, a beginning or a pattern, knight_tour has no limit"
        check_limit("this search", board.size, MAX_SEARCHED_CELLS, "cells", advice)
        self.problem, self.random = problem, random_numbers(seed)
        # Cells are numbered along the long side, so that neighbours in number are so on the board.
        self.cells: list[Pair] = sorted(board) if board.width > board.height else list(board)
        jumps = sorted(JUMPS, key=lambda _: self.random()) if seed else JUMPS
        self.stride = stride = board.width + 2
        keys = [y * stride + x for x, y in self.cells]
        self.number = dict(zip(keys, range(len(keys)), strict=True))
        find, offsets = self.number.get, [dy * stride + dx for dx, dy in jumps]
        moves: list[Any] = [
            [cell for offset in offsets if (cell := find(key + offset)) is not None] for key in keys
        ]
        colours = list(map(colour, self.cells))
        self.beginning = list(map(self._number, problem.beginning))
        self.end = None if problem.end is None else self._number(problem.end)
        forced = list(pairwise(self.beginning))
        demanded = corner_moves(board) if problem.structured else problem.forced
        forced += [(self._number(a), self._number(b)) for a, b in demanded]
        if problem.type is not CLOSED:
            forced += self._add_imaginary_cells(moves, colours)
        elif self.beginning and self.end is not None:
            forced.append((self.end, self.beginning[0]))
        self.graph = Graph(moves, [cell for cell, is_dark in enumerate(colours) if is_dark])
        self.is_possible = self.graph.force(forced)

    def _number(self, cell: Pair) -> int:
        return self.number[cell[1] * self.stride + cell[0]]

    def _add_imaginary_cells(self, moves: list[Any], colours: list[int]) -> list[tuple[int, int]]:
        size, known = len(moves), self.beginning[:1] + ([] if self.end is None else [self.end])
        first = colours[known[0]] if known else int(2 * sum(colours) > size)
        # With an odd number of cells both ends have one colour, and one imaginary cell joins them.
        hubs = [size, size if size % 2 else size + 1]
        barred = set(self.beginning[: size - 1]) | set(known)
        if known and self.problem.type is OPEN:
            barred.update(moves[known[0]])
        moves += [ImaginaryMoves() for _ in set(hubs)]
        colours += [1 - first, first][: len(set(hubs))]
        forced = [(hubs[0], hubs[1])] * (size % 2 == 0)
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

    def first_moves(self, pattern: Pattern | None) -> Iterator[tuple[int, int]]:
        """Yield the moves for the first cover to take, which decide the look of a tour."""
        size, spare = len(self.cells), self.graph.spare
        if pattern == "random":
            moves = [(a, b) for a in self.graph.dark if a < size for b in spare[a] if b < size]
            yield from sorted(moves, key=lambda _: self.random())
        for dx, dy in _STRAIGHT if pattern == "straight" else ():
            find, offset = self.number.get, dy * self.stride + dx
            yield from (
                (a, b) for key, a in self.number.items() if (b := find(key + offset)) is not None
            )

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
