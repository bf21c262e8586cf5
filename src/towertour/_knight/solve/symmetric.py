"""Closed tours that a quarter or a half turn of the board maps to themselves.

The cells that turns take to each other are an orbit. A path that visits one cell of each orbit, and
then leads on to a turned image of its first cell, makes such a tour together with its own images.
"""

from collections.abc import Sequence

from towertour._base.chance import below, random_numbers
from towertour._base.errors import LimitError
from towertour._base.limits import MAX_SYMMETRIC_SIDE
from towertour._knight.cell import Pair, neighbour_table
from towertour._knight.problem import Problem
from towertour._knight.tour_type import OPEN

_ROTATIONS_A_LINE = 1  # an attempt that needs more is usually trapped
_ATTEMPTS = 100  # of which most succeed
_AIMED = 0.7  # the share of rotations that bring the end nearer to where it is needed


def symmetric_cells(problem: Problem, seed: int) -> list[Pair]:
    board = problem.board
    sides = board.width, board.height
    is_served = all(side % 2 == 0 and 6 <= side <= MAX_SYMMETRIC_SIDE for side in sides)
    if not (is_served and problem.is_plain) or problem.structured or problem.type is OPEN:
        raise ValueError(
            "the pattern 'symmetric' serves closed tours of boards without holes, whose sides are "
            f"even and from 6 to {MAX_SYMMETRIC_SIDE}; it takes a start, shifts and a seed, and no "
            "other demand"
        )
    orbits = _Orbits(*sides, seed)
    tour = next(filter(None, (orbits.attempt() for _ in range(_ATTEMPTS))), None)
    if tour is None:
        raise LimitError(f"found no symmetric tour in {_ATTEMPTS:,} attempts; try another seed")
    left, top = board.origin
    return [(left + cell % board.width, top + cell // board.width) for cell in tour]


class _Orbits:
    """A board's cells, numbered row by row, where `turns[k]` has their images after k turns."""

    def __init__(self, width: int, height: int, seed: int) -> None:
        self.random = random_numbers(seed)
        self.cells = cells = [(x, y) for y in range(height) for x in range(width)]
        self.near = neighbour_table(cells, width)
        self.turns: list[Sequence[int]] = [range(len(cells)), range(len(cells))[::-1]]
        if width == height and width % 4 == 2:  # no other board has such a tour (Dejter, 1983)
            quarter = [x * width + width - 1 - y for x, y in cells]
            self.turns = [self.turns[0], quarter, self.turns[1], quarter[::-1]]
        self.turns = list(map(list, self.turns))
        self.orbit = list(map(min, *self.turns))
        remoteness = [(2 * x - width + 1) ** 2 + (2 * y - height + 1) ** 2 for x, y in cells]
        farthest = max(remoteness)
        self.noise = 2 / min(width, height)  # about the remoteness of one more line
        self.central = [cell for cell, far in enumerate(remoteness) if far <= 50]
        self.patience = _ROTATIONS_A_LINE * (width + height)
        self.place = [0] * len(cells)  # of each orbit in the path
        # The lowest score goes first: the fewest onward moves, then the farthest from the centre.
        self.scores = [
            len(near) - 0.75 * far / farthest
            for near, far in zip(self.near, remoteness, strict=True)
        ]

    def attempt(self) -> list[int] | None:
        """A tour by Warnsdorff's rule and Pósa's rotations, or None if this attempt is trapped."""
        orbit, near = self.orbit, self.near
        scores = [score - self.noise * self.random() for score in self.scores]
        unvisited = dict.fromkeys(orbit)
        path: list[int] = []
        onward = [self.central[below(len(self.central), self.random)]]  # where the walk will end
        for _ in range(len(unvisited) + self.patience):
            if onward:
                path.append(min(onward, key=lambda cell: scores[orbit[cell]]))
                self.place[orbit[path[-1]]] = len(path) - 1
                del unvisited[orbit[path[-1]]]
                for other in near[path[-1]]:
                    scores[orbit[other]] -= 1
            elif unvisited:
                self._rotate(path, [turn[next(reversed(unvisited))] for turn in self.turns])
            else:
                for k in range(1, len(self.turns), 2):  # two quarter turns would close too soon
                    if self.turns[k][path[0]] in near[path[-1]]:
                        count = len(self.turns)
                        return [self.turns[k * n % count][c] for n in range(count) for c in path]
                self._rotate(path, [turn[path[0]] for turn in self.turns[1::2]])
            onward = [cell for cell in near[path[-1]] if orbit[cell] in unvisited]
        return None

    def _rotate(self, path: list[int], aims: Sequence[int]) -> None:
        """Join the end, or an image of it, to an earlier cell, and walk the tail backwards."""
        orbit, place = self.orbit, self.place
        pivots = ((place[orbit[pivot]], pivot) for pivot in self.near[path[-1]])
        cuts = [
            (at + 1, turn)
            for at, pivot in pivots
            for turn in self.turns
            if at < len(path) - 1 and turn[pivot] == path[at]
        ]

        def distance(cut: tuple[int, Sequence[int]]) -> int:
            x, y = self.cells[cut[1][path[cut[0]]]]
            return min((x - u) ** 2 + (y - v) ** 2 for u, v in map(self.cells.__getitem__, aims))

        cuts = [(at, turn) for at, turn in cuts if turn[path[at]] != path[-1]] or cuts
        is_aimed = self.random() < _AIMED
        at, turn = min(cuts, key=distance) if is_aimed else cuts[below(len(cuts), self.random)]
        path[at:] = map(turn.__getitem__, path[: at - 1 : -1])
        for later in range(at, len(path)):
            place[orbit[path[later]]] = later
