"""Checkers and searches that share no code with the library, and are too simple to be wrong."""

from collections import deque
from itertools import pairwise, permutations


def is_jump(a, b):
    return sorted((abs(a[0] - b[0]), abs(a[1] - b[1]))) == [1, 2]


def is_tour(cells, width, height, shift=(0, 0), holes=()):
    board = [(x + shift[0], y + shift[1]) for x in range(width) for y in range(height)]
    board = [cell for cell in board if cell not in holes]
    return sorted(cells) == board and all(is_jump(a, b) for a, b in pairwise(cells))


def is_closed(cells):
    return is_jump(cells[0], cells[-1])


def is_structured(cells, n, m, shift=(0, 0)):
    cells = [(x - shift[0], y - shift[1]) for x, y in cells]
    moves = {frozenset(move) for move in pairwise([*cells, cells[0]])}
    return all(frozenset(move) in moves for move in corner_moves(n, m))


def corner_moves(n, m):
    return [
        ((1, 0), (0, 2)),
        ((2, 0), (0, 1)),
        ((n - 3, 0), (n - 1, 1)),
        ((n - 2, 0), (n - 1, 2)),
        ((0, m - 3), (1, m - 1)),
        ((0, m - 2), (2, m - 1)),
        ((n - 3, m - 1), (n - 1, m - 2)),
        ((n - 2, m - 1), (n - 1, m - 3)),
    ]


def meets(cells, n, m, type=None, structured=False, start=None, end=None, beginning=()):
    """Whether a tour is as demanded."""
    return (
        type in (None, "closed" if is_closed(cells) else "open")
        and (not structured or is_structured(cells, n, m))
        and start in (None, cells[0])
        and end in (None, cells[-1])
        and list(cells[: len(beginning)]) == list(beginning)
    )


def turns(cells):
    ring = [*cells, *cells[:2]]
    jumps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(ring)]
    return sum(a != b for a, b in pairwise(jumps))


def all_tours(width, height, holes=()):
    board = [(x, y) for x in range(width) for y in range(height) if (x, y) not in holes]
    near = {a: [b for b in board if is_jump(a, b)] for a in board}
    paths = [(cell,) for cell in board]
    while paths:
        path = paths.pop()
        if len(path) == len(board):
            yield path
        paths += [(*path, cell) for cell in near[path[-1]] if cell not in path]


def stacked(disks, on, towers=3):
    return [list(range(disks))[::-1] if tower == on else [] for tower in range(towers)]


def played(moves, start):
    """The position after some (disk, source, target) moves, all of which must be legal."""
    stacks = [list(stack) for stack in start]
    for disk, source, target in moves:
        assert source != target
        assert stacks[source].pop() == disk
        assert all(disk < other for other in stacks[target])
        stacks[target].append(disk)
    return stacks


def position(places, towers):
    disks = range(len(places))[::-1]
    return [[disk for disk in disks if places[disk] == tower] for tower in range(towers)]


def distances_from(places, towers, allowed=None):
    """Breadth-first search. A position is the tower of each disk, smallest first."""
    distances, queue = {places: 0}, deque([places])
    while queue:
        here = queue.popleft()
        for source, target in permutations(range(towers), 2) if allowed is None else allowed:
            if source in here and target not in here[: here.index(source)]:
                disk = here.index(source)
                there = (*here[:disk], target, *here[disk + 1 :])
                if there not in distances:
                    distances[there] = distances[here] + 1
                    queue.append(there)
    return distances


def fits(cells, clues):
    return all(cells[step - 1] == cell for cell, step in clues.items())


def fitting_tours(board, clues):
    """A search for boards that have too many tours to list. It only looks ahead to each clue."""
    cells = list(board)
    near = {a: [b for b in cells if is_jump(a, b)] for a in cells}
    may = [{c for c in cells if clues.get(c, step) == step} for step in range(1, len(cells) + 1)]
    for cell, step in clues.items():
        may[step - 1] = {cell}
    for at in reversed(range(len(cells) - 1)):
        may[at] = {cell for cell in may[at] if may[at + 1].intersection(near[cell])}
    paths = [(cell,) for cell in may[0]]
    while paths:
        path = paths.pop()
        if len(path) == len(cells):
            yield path
        else:
            paths += [(*path, c) for c in near[path[-1]] if c in may[len(path)] and c not in path]


def is_deduced(board, clues, closed=False):
    """Whether the four rules of docs/numbered.md place every step, tried on sets."""
    cells, size = set(board), board.size
    may = [set(cells) for _ in cells]
    for cell, step in clues.items():
        may[step - 1] = {cell}
    near = {a: {b for b in cells if is_jump(a, b)} for a in cells}
    beside = [
        [other % size for other in (at - 1, at + 1) if closed or 0 <= other < size]
        for at in range(size)
    ]
    kept, before = {cell: set() for cell in cells}, None
    while before != (now := [sum(map(len, sets)) for sets in (may, near.values(), kept.values())]):
        before = now
        for at, own in enumerate(may):
            own -= {min(other) for other in may if len(other) == 1 and other is not own}
            for cell in list(own):
                ways = [near[cell] & may[other] for other in beside[at]]
                if not all(ways) or len(set().union(*ways)) < len(ways):
                    own.remove(cell)
        for a in cells:
            steps = [at for at, own in enumerate(may) if a in own]
            if len(steps) == 1:
                may[steps[0]] &= {a}
            if len(near[a]) == 2 and (closed or a not in may[0] | may[-1]):
                for b in near[a]:
                    kept[a].add(b), kept[b].add(a)
            for b in list(near[a]):
                is_used = any(b in may[other] for at in steps for other in beside[at])
                if not is_used or (len(kept[a]) == 2 and b not in kept[a]):
                    near[a].remove(b), near[b].remove(a)
    return all(len(own) == 1 for own in may)
