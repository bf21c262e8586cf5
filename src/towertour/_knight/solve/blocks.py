"""Find a path over a small block: Warnsdorff's rule, with Pósa's rotations when it is stuck.

Every search is for a cycle. An open path is a cycle through one imaginary cell, which is tied to
the start and is a neighbour of every cell where the path may end. That lets a path be mended at
both ends, which the hard starts on thin boards need.
"""

from collections.abc import Collection, Sequence
from typing import TypeVar

from towertour._base.chance import random_numbers
from towertour._knight.board import JUMPS, Pair, neighbour_table

T = TypeVar("T")
Edge = tuple[Pair, Pair]

_STEPS_PER_CELL = 4  # an attempt that needs more is usually trapped, and a new one is cheaper
_LARGE = 80  # on more cells, an end that wanders at random seldom meets the beginning


def find_path(
    cells: Sequence[Pair], forced: Collection[Edge], start: Pair | None, seed: int
) -> list[Pair]:
    """An open path from `start`, or without one a cycle, over all cells and forced moves.

    A forced move need not be a knight's. The path must exist: the search tries until it has one.
    """
    if len(cells) == 1:
        return list(cells)
    block = _Block(cells, forced, start, seed)
    while (cycle := block.attempt()) is None:
        pass
    if start is not None:
        cycle = opened(cycle, cells.index(start), len(cells))[:-1]
    return [cells[cell] for cell in cycle]


def opened(cycle: list[T], first: T, last: T) -> list[T]:
    """The path round a cycle from one of its cells to the one beside it."""
    at = cycle.index(first)
    path = cycle[at:] + cycle[:at]
    return path if path[-1] == last else path[:1] + path[:0:-1]


class _Block:
    """The cells as numbers, with the forced moves (`partners`) and the `free` ones."""

    def __init__(
        self, cells: Sequence[Pair], forced: Collection[Edge], start: Pair | None, seed: int
    ) -> None:
        self.random = random_numbers(seed)
        self.cells = list(cells)
        number = {cell: at for at, cell in enumerate(cells)}
        self.free = neighbour_table(number)
        right, bottom = max(x for x, _ in cells), max(y for _, y in cells)
        remoteness = [(2 * x - right) ** 2 + (2 * y - bottom) ** 2 for x, y in cells]
        farthest = max(remoteness)
        # The lowest score goes first: the fewest onward moves, then the farthest from the centre.
        self.scores = [
            len(near) - 0.75 * remote / farthest
            for near, remote in zip(self.free, remoteness, strict=True)
        ]
        self.partners: list[list[int]] = [[] for _ in cells]
        self.imaginary: int | None = None
        inner: set[int] = set()
        if start is not None:
            if 3 in (right, bottom):
                inner = {at for at, cell in enumerate(cells) if cell[bottom == 3] in (1, 2)}
            self._add_imaginary_cell(number[start], inner)
        for a, b in forced:
            self._tie(number[a], number[b])
        # With a side of 4, a tour crosses between the two inner lines once, halfway.
        self.first_half = self.free
        if inner:
            self.first_half = [
                [to for to in near if to != self.imaginary and not (at in inner and to in inner)]
                for at, near in enumerate(self.free)
            ]

    def _add_imaginary_cell(self, start: int, inner: set[int]) -> None:
        self.imaginary = size = len(self.cells)
        colour = (sum(self.cells[start]) + size - 1) % 2
        barred = {start, *self.free[start], *inner}
        ends = [at for at in range(size) if sum(self.cells[at]) % 2 == colour and at not in barred]
        for end in ends:
            self.free[end].append(size)
            self.scores[end] += 1  # for the visit to the imaginary cell, which comes first
        self.cells.append(self.cells[start])
        self.free.append(ends)
        self.scores.append(0)
        self.partners.append([])
        self._tie(size, start)

    def _tie(self, a: int, b: int) -> None:
        for cell, partner in ((a, b), (b, a)):
            self.partners[cell].append(partner)
            if len(self.partners[cell]) == 2:  # both of its moves are taken
                for other in self.free[cell]:
                    self.free[other].remove(cell)
                self.free[cell].clear()

    def attempt(self) -> list[int] | None:
        random, partners, free, size = self.random, self.partners, self.free, len(self.cells)
        following = self.imaginary
        # Some cycles are never found from some cells, so each attempt begins at another.
        while following is None or len(partners[following]) == 2:
            following = int(random() * size)
        scores = [score - random() / 4 for score in self.scores]
        visited = [False] * size
        path: list[int] = []
        for _ in range(_STEPS_PER_CELL * size):
            if following is not None:
                path.append(following)
                visited[following] = True
                for other in free[following]:
                    scores[other] -= 1
            end = path[-1]
            if len(path) == size and path[0] in free[end]:
                return path
            moves = self.first_half if 2 * len(path) < size else free
            onward = [other for other in partners[end] if not visited[other]] or [
                other for other in moves[end] if not visited[other]
            ]
            following = min(onward, key=scores.__getitem__) if onward else None
            if following is None and not self._rotate(path, moves, visited):
                break
        return None

    def _rotate(self, path: list[int], moves: list[list[int]], visited: list[bool]) -> bool:
        """Join the end to an earlier neighbour and reverse the tail, which gives a new end."""
        pivots = moves[path[-1]]
        if path[-1] == self.imaginary and pivots:  # it has hundreds
            pivots = [pivots[int(self.random() * len(pivots))] for _ in JUMPS]
        cuts = [
            cut
            for cut in (path.index(pivot) + 1 for pivot in pivots)
            if cut < len(path) - 1 and path[cut - 1] not in self.partners[path[cut]]
        ]
        if self.first_half is self.free and (not cuts or self.random() < 0.2):
            path.reverse()  # go on from the other end
            return True
        if not cuts:
            return False
        if len(path) < len(visited):
            cuts = [c for c in cuts if not all(visited[near] for near in moves[path[c]])] or cuts
        elif len(path) > _LARGE and self.random() < 0.5:
            x, y = self.cells[path[0]]
            ends = [self.cells[path[cut]] for cut in cuts]
            distances = [(u - x) ** 2 + (v - y) ** 2 for u, v in ends]
            cuts = [cuts[distances.index(min(distances))]]
        cut = cuts[int(self.random() * len(cuts))]
        path[cut:] = path[: cut - 1 : -1]
        return True
