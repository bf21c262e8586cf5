"""A cover gives every cell exactly two moves, and so forms cycles. A tour has just one cycle."""

from collections.abc import Iterable, Sequence
from heapq import heappop, heappush

from towertour._base.chance import Chance, below
from towertour._knight.solve.graph import Graph, walk_round


class Cover:
    def __init__(self, graph: Graph, first: Iterable[tuple[int, int]] = ()) -> None:
        self.graph = graph
        self.moves = list(map(list.copy, graph.fixed))
        self.steps = 0  # cells looked at, which is what the search's budget counts
        self._take(first)
        self._fill()

    def _take(self, moves: Iterable[tuple[int, int]]) -> None:
        """Take spare moves in order, wherever both cells have room."""
        taken, spare = self.moves, self.graph.spare
        for a, b in moves:
            here, there = taken[a], taken[b]
            if len(here) < 2 and len(there) < 2 and b not in here and b in spare[a]:
                here.append(b)
                there.append(a)

    def _fill(self) -> None:
        """Take moves cell by cell, and first for any cell that has none to spare."""
        taken, spare = self.moves, self.graph.spare
        open_moves = list(map(len, spare))  # to cells that have room
        for cell, here in enumerate(taken):
            if len(here) == 2:
                for near in spare[cell]:
                    open_moves[near] -= 1
        has_room = [len(here) < 2 for here in taken]
        waiting = list(range(len(taken) - 1, -1, -1))
        while waiting:
            cell = waiting.pop()
            here = taken[cell]
            while has_room[cell]:
                other, fewest = None, len(taken)
                for near in spare[cell]:
                    if has_room[near] and open_moves[near] < fewest and near not in here:
                        other, fewest = near, open_moves[near]
                if other is None:
                    break
                here.append(other)
                taken[other].append(cell)
                has_room[cell], has_room[other] = len(here) < 2, len(taken[other]) < 2
                for full in (cell, other):
                    if not has_room[full]:
                        for near in spare[full]:
                            open_moves[near] -= 1
                            if has_room[near] and open_moves[near] <= 2:
                                waiting.append(near)

    def follow_graph(self) -> None:
        """Give up the moves that the graph has dropped, and make room for those that it fixed."""
        fixed, spare, taken = self.graph.fixed, self.graph.spare, self.moves
        kept = [(a, b) for a in self.graph.dark for b in taken[a] if b in spare[a]]
        self.moves = list(map(list.copy, fixed))
        self._take(kept)
        self.steps += len(taken)

    def complete(self) -> bool:
        """Mend the cells that lack a move by augmenting paths, and say whether all could be."""
        taken, size = self.moves, len(self.moves)
        distances, stale = [0] * size, 0
        for root in self.graph.dark:
            while len(taken[root]) < 2:
                # Each path fills a cell that the distances point to, so they go stale.
                if stale > size // 8:
                    distances, stale = self._distances(), 0
                is_mended, looked_at = self._augment(root, distances)
                self.steps += looked_at
                if not is_mended:
                    return False
                stale += looked_at
        return True

    def _distances(self) -> list[int]:
        """For each cell, the alternating moves to the nearest light cell that lacks a move."""
        taken, spare, fixed = self.moves, self.graph.spare, self.graph.fixed
        size, dark = len(taken), set(self.graph.dark)
        frontier = [cell for cell in range(size) if len(taken[cell]) < 2 and cell not in dark]
        distances = [size] * size
        for cell in frontier:
            distances[cell] = 0
        for light in frontier:
            further, here = distances[light] + 1, taken[light]
            for cell in spare[light]:
                if distances[cell] == size and cell not in here:
                    distances[cell] = further
                    for other in taken[cell]:
                        if distances[other] == size and other not in fixed[cell]:
                            distances[other] = further
                            frontier.append(other)
        self.steps += len(frontier)
        return distances

    def _augment(self, root: int, distances: Sequence[int]) -> tuple[bool, int]:
        """Give a cell one more move, and return whether that worked and the cells tried."""
        taken, spare, fixed = self.moves, self.graph.spare, self.graph.fixed
        parent, heap = {root: root}, [(0, 0, root)]
        while heap:
            cell = heappop(heap)[2]
            here = taken[cell]
            for light in spare[cell]:
                if light not in parent and light not in here:
                    parent[light] = cell
                    if len(taken[light]) < 2:
                        self._flip(light, parent, root)
                        return True, len(parent)
                    for dark in taken[light]:
                        if dark not in parent and dark not in fixed[light]:
                            parent[dark] = light
                            heappush(heap, (distances[dark], len(parent), dark))
        return False, len(parent)

    def _flip(self, light: int, parent: dict[int, int], root: int) -> None:
        """From a cell back to the root, take the spare moves and give up the others."""
        taken = self.moves
        while True:
            dark = parent[light]
            taken[dark].append(light)
            taken[light].append(dark)
            if dark == root:
                return
            light = parent[dark]
            taken[dark].remove(light)
            taken[light].remove(dark)

    def cycles(self) -> list[list[int]]:
        """The cycles of this cover, the shortest first."""
        taken, found = self.moves, []
        seen = bytearray(len(taken))
        for first in self.graph.dark:
            if not seen[first]:
                found.append(walk_round(taken, first, taken[first][0]))
                for cell in found[-1]:
                    seen[cell] = True
        self.steps += len(taken) // 8
        return sorted(found, key=len)

    def merged(self) -> list[list[int]]:
        """The cycles that are left, shortest first, once every swap that joins two is made."""
        cycles = self.cycles()
        label = [0] * len(self.moves)
        for number, cycle in enumerate(cycles):
            for cell in cycle:
                label[cell] = number
        # The shorter cycle takes the other's label, so that few cells ever change theirs.
        for number in range(len(cycles) - 1):
            waiting = [number]
            while (
                waiting and (joined := self._swap(cycles[own := waiting.pop()], label)) is not None
            ):
                gone, kept = sorted((own, joined), key=lambda at: (len(cycles[at]), at))
                for cell in cycles[gone]:
                    label[cell] = kept
                cycles[kept] += cycles[gone]
                cycles[gone] = []
                if kept <= number:  # its own turn is past
                    waiting.append(kept)
        return sorted(filter(None, cycles), key=len)

    def _swap(self, cycle: Sequence[int], label: Sequence[int]) -> int | None:
        """Join a cycle to another, and return that one's label, or None if it cannot be joined.

        Where a-b and c-d lie on two cycles and a-d and c-b are spare, swapping them makes one.
        """
        taken, spare = self.moves, self.graph.spare
        for a in reversed(cycle):
            own = label[a]
            for d in spare[a]:
                if label[d] != own:
                    for b in taken[a]:
                        for c in taken[d]:
                            if c in spare[b] and b in spare[a] and c in spare[d]:
                                for cell, old, new in ((a, b, d), (b, a, c), (c, d, b), (d, c, a)):
                                    taken[cell][taken[cell].index(old)] = new
                                return label[d]
        return None

    def ways_out(self, cycle: Sequence[int]) -> list[tuple[int, int]]:
        inside, spare = set(cycle), self.graph.spare
        return [(a, b) for a in cycle for b in spare[a] if b not in inside]

    def shake(self, cycles: Sequence[Sequence[int]], random: Chance) -> None:
        """For each cycle but the longest, bring a move that leaves it into the cover."""
        for cycle in cycles[:-1]:
            if ways := self.ways_out(cycle):
                a, b = ways[below(len(ways), random)]
                if b not in self.moves[a]:
                    self._bring_in(a, b)

    def _bring_in(self, root: int, first: int) -> None:
        """Flip the shortest alternating cycle through a spare move, if there is one."""
        taken, spare, fixed = self.moves, self.graph.spare, self.graph.fixed
        parent = {root: root, first: root}
        frontier = [first]
        for near in frontier:
            self.steps += 1
            for far in taken[near]:
                if far == root and far not in fixed[near]:
                    taken[root].remove(near)
                    taken[near].remove(root)
                    return self._flip(near, parent, root)
                if far not in parent and far not in fixed[near]:
                    parent[far] = near
                    for other in spare[far]:
                        if other not in parent and other not in taken[far]:
                            parent[other] = far
                            frontier.append(other)
        return None
