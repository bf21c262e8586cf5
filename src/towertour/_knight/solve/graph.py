"""The two-coloured graph in which the search looks for a cycle through every cell.

Cells are numbers. A move is *fixed* (in the cycle), *spare* (undecided) or dropped. Every change
is logged, so that a search can take it back.
"""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy


class ImaginaryMoves(dict[int, None]):
    """The moves of an imaginary cell, which are too many for a list to search."""

    def remove(self, cell: int) -> None:
        del self[cell]

    def copy(self) -> "ImaginaryMoves":
        return ImaginaryMoves(self)

    def append(self, cell: int) -> None:
        self[cell] = None


Spare = list[int] | ImaginaryMoves  # the undecided moves of one cell


class Graph:
    def __init__(self, moves: list[Spare], dark: Sequence[int]) -> None:
        self.size = len(moves)
        # Imaginary cells come last.
        self.real = self.size - sum(isinstance(near, ImaginaryMoves) for near in moves[-2:])
        self.dark = dark  # the cells of one colour
        self.spare = moves
        self.fixed: list[list[int]] = [[] for _ in moves]
        self.unfixed = self.size  # moves that the cycle still lacks
        self.steps = 0  # that the searches of this graph have taken
        self.far_end = list(range(self.size))  # for the ends of each path of fixed moves
        self.log: list[tuple[int, ...]] = []
        self.changed = [cell for cell, near in enumerate(moves) if len(near) <= 2]

    def copy(self) -> "Graph":
        """A graph with the same moves, whose changes so far cannot be taken back."""
        twin = copy(self)
        twin.spare = [near.copy() for near in self.spare]
        twin.fixed = [near.copy() for near in self.fixed]
        twin.far_end, twin.log, twin.changed = self.far_end.copy(), [], self.changed.copy()
        return twin

    def drop(self, a: int, b: int) -> None:
        self.spare[a].remove(b)
        self.spare[b].remove(a)
        self.log.append((a, b))
        self.changed += a, b

    def fix(self, a: int, b: int) -> bool:
        """Put a move into the cycle if that is possible, and say whether it was."""
        fixed, spare, far_end = self.fixed, self.spare, self.far_end
        if b not in spare[a]:
            return b in fixed[a]
        if len(fixed[a]) == 2 or len(fixed[b]) == 2:
            return False
        spare[a].remove(b)
        spare[b].remove(a)
        fixed[a].append(b)
        fixed[b].append(a)
        first, last = far_end[a], far_end[b]
        far_end[first], far_end[last] = last, first
        self.log.append((a, b, first, last))
        self.changed += a, b
        self.unfixed -= 1
        if self.unfixed > 1 and last in spare[first]:  # it would close a short cycle
            self.drop(first, last)
        return True

    def propagate(self) -> bool:
        """Settle the moves that follow at once, and say whether a cycle is still possible.

        A cell with two fixed moves drops its others, and one with just enough fixes them.
        """
        fixed, spare, changed = self.fixed, self.spare, self.changed
        while changed:
            cell = changed.pop()
            near, lacking = spare[cell], 2 - len(fixed[cell])
            if not lacking:
                for other in list(near):
                    self.drop(cell, other)
            elif len(near) < lacking or (len(near) == lacking and not self.fix(cell, min(near))):
                return False
        return True

    def force(self, moves: Iterable[tuple[int, int]]) -> bool:
        return all(self.fix(a, b) for a, b in moves) and self.propagate()

    def path_ends(self) -> dict[int, int]:
        """A mapping from each end of a path of fixed moves to its other end."""
        return {a: self.far_end[a] for a, fixed in enumerate(self.fixed) if len(fixed) == 1}

    def mark(self) -> int:
        return len(self.log)

    def undo(self, mark: int) -> None:
        fixed, spare, far_end, log = self.fixed, self.spare, self.far_end, self.log
        self.changed.clear()
        while len(log) > mark:
            change = log.pop()
            a, b = change[0], change[1]
            spare[a].append(b)
            spare[b].append(a)
            if len(change) > 2:
                fixed[a].pop()
                fixed[b].pop()
                far_end[change[2]], far_end[change[3]] = a, b
                self.unfixed += 1


def walk_round(moves: Sequence[Sequence[int]], first: int, second: int) -> list[int]:
    """The cycle through two neighbours, where every cell has two moves."""
    cycle, before, cell = [first], first, second
    while cell != first:
        cycle.append(cell)
        one, other = moves[cell]
        before, cell = cell, other if one == before else one
    return cycle


def cut_cells(moves: Sequence[Iterable[int]]) -> Iterator[int | None]:
    """Yield a cell once for each part that its removal cuts off, and None if the graph is split."""
    order, low = [0] * len(moves), [0] * len(moves)
    order[0] = low[0] = count = 1
    stack, branches = [(0, iter(moves[0]))], 0
    while stack:
        cell, rest = stack[-1]
        for other in rest:
            if not order[other]:
                order[other] = low[other] = count = count + 1
                stack.append((other, iter(moves[other])))
                break
            if order[other] < low[cell]:
                low[cell] = order[other]
        else:
            stack.pop()
            if stack:
                parent = stack[-1][0]
                low[parent] = min(low[parent], low[cell])
                if not parent:
                    branches += 1
                if low[cell] >= order[parent] and (parent or branches > 1):
                    yield parent
    if count < len(moves):
        yield None


def strong_components(arrows: Sequence[Iterable[int]]) -> list[int]:
    """A number for each cell, equal for those that reach each other (Tarjan, 1972)."""
    size = len(arrows)
    low, open_cells = [0] * size, []
    for root in range(size):
        if low[root]:
            continue
        open_cells.append(root)
        low[root] = 1
        stack = [(root, iter(arrows[root]), 1)]
        while stack:
            cell, rest, height = stack[-1]
            for other in rest:
                if not low[other]:
                    open_cells.append(other)
                    low[other] = len(open_cells)
                    stack.append((other, iter(arrows[other]), low[other]))
                    break
                if low[other] < low[cell]:
                    low[cell] = low[other]
            else:
                stack.pop()
                if low[cell] == height:  # a finished component gets a number above all heights
                    for member in open_cells[height - 1 :]:
                        low[member] = size + 1 + cell
                    del open_cells[height - 1 :]
                elif low[cell] < low[stack[-1][0]]:
                    low[stack[-1][0]] = low[cell]
    return low
