"""Find every tour, by backtracking."""

from collections.abc import Iterator
from typing import SupportsIndex

import attrs

from towertour._base.limits import MAX_ENUMERATED_CELLS, check_limit
from towertour._knight.board import (
    CLOSED,
    Board,
    Cell,
    CellLike,
    Pair,
    TourType,
    board_argument,
    corner_moves,
    neighbour_table,
)
from towertour._knight.problem import problem_of
from towertour._knight.route import Steps
from towertour._knight.solve.existence import possible_types
from towertour._knight.solve.one import knight_tour
from towertour._knight.tour import Tour


def iter_tours(
    n: SupportsIndex,
    m: SupportsIndex | None = None,
    *,
    type: TourType | str | None = None,
    structured: bool = False,
    start: CellLike | str | None = None,
) -> Iterator[Tour]:
    """Yield every tour, each sequence of cells once; without `type` or `start`, of any.

    The first comes at once. Long thin boards can be slow to give the later ones.

    >>> sum(1 for tour in iter_tours(5, start=(0, 0)))
    304
    """
    board = board_argument(n, m)
    problem = problem_of(board, type, structured, start)
    if not possible_types(problem):
        return iter(())
    advice = "knight_tour finds one tour at any size"
    check_limit("listing every tour", board.size, MAX_ENUMERATED_CELLS, "cells", advice)
    return (
        tour
        for cell in (board if problem.start is None else [problem.start])
        for kind in possible_types(attrs.evolve(problem, start=cell))
        for tour in _Search(board, kind, problem.structured, cell).tours()
    )


class _Search:
    """The tours of one type from one cell. Cells are numbers, row by row."""

    def __init__(self, board: Board, kind: TourType, structured: bool, start: Cell) -> None:
        self.board, self.closed = board, kind is CLOSED
        self.cells = list(board)
        number: dict[Pair, int] = {cell: at for at, cell in enumerate(self.cells)}
        self.start = number[start]
        # Trying a known tour's moves first makes the first result certain to come at once.
        self.known = knight_tour(
            board.width, board.height, type=kind, structured=structured, start=start
        )
        self.guide = [number[cell] for cell in self.known]
        self.neighbours = neighbour_table(number)
        self.partners: list[list[int]] = [[] for _ in self.cells]
        for a, b in corner_moves(board) if structured else ():
            self.partners[number[a]].append(number[b])
            self.partners[number[b]].append(number[a])

    def tours(self) -> Iterator[Tour]:
        if self.board.size == 1:
            yield self.known
            return
        for second in sorted(self.neighbours[self.start], key=lambda cell: cell != self.guide[1]):
            for path in self._paths(second):
                cells = [self.cells[cell] for cell in path]
                yield Tour(self.board, cells[0], Steps.through(cells))

    def _possible_ends(self, second: int) -> set[int]:
        beside = set(self.neighbours[self.start])
        owed = set(self.partners[self.start]) - {second}  # only a closing move can still be these
        if self.closed:
            return beside - {second} if not owed else owed if len(owed) == 1 else set()
        colour = (sum(self.cells[self.start]) + self.board.size - 1) % 2
        ends = {at for at, cell in enumerate(self.cells) if sum(cell) % 2 == colour}
        return set() if owed else ends - beside - {self.start}

    def _paths(self, second: int) -> Iterator[list[int]]:
        neighbours, partners, guide = self.neighbours, self.partners, self.guide
        size, start, ends = len(self.cells), self.start, self._possible_ends(second)
        visited = [False] * size
        exits = [len(near) for near in neighbours]  # unvisited neighbours
        path: list[int] = []
        # Each choice is a cell to try, with the cell that is bound to be last, if one is by now.
        choices: list[list[tuple[int, int | None]]] = [[(start, None)]]
        ends_left = len(ends)

        def onward(cell: int, last: int | None) -> list[tuple[int, int | None]]:
            if cell == start:
                return [(second, None)]
            if any(visited[other] and other != path[-2] for other in partners[cell]):
                return []
            near = [other for other in neighbours[cell] if not visited[other]]
            # A neighbour with one exit is either next or last, and one with none has to be last.
            cornered = [other for other in near if exits[other] <= 1 and other != last]
            owed = [other for other in partners[cell] if not visited[other]]
            result = []
            for following in near:
                if (owed and owed != [following]) or (following == last and len(path) < size - 1):
                    continue
                stranded = [other for other in cornered if other != following]
                if not stranded:
                    result.append((following, last))
                elif last is None and len(stranded) == 1 and stranded[0] in ends:
                    result.append((following, stranded[0]))
            result.sort(key=lambda choice: (choice[0] == guide[len(path)], -exits[choice[0]]))
            return result

        while choices:
            if choices[-1]:
                cell, last = choices[-1].pop()
                path.append(cell)
                visited[cell] = True
                ends_left -= cell in ends
                for other in neighbours[cell]:
                    exits[other] -= 1
                alive = ends_left and (last is None or exits[last] or len(path) == size - 1)
                choices.append(onward(cell, last) if alive else [])
                if len(path) == size and cell in ends and set(partners[cell]) <= {path[-2], start}:
                    yield path
            else:
                choices.pop()
                if path:
                    cell = path.pop()
                    visited[cell] = False
                    ends_left += cell in ends
                    for other in neighbours[cell]:
                        exits[other] += 1
