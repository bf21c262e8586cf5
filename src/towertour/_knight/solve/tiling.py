"""Cover a board of any size with one searched root block and chains of repeated links.

A link is a path over a block 8 long, from its (0, 1) to its (0, 0). It replaces one corner move of
the block before it, the hinge, and holds that hinge itself, so links chain. docs/design.md has the
picture.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from towertour._knight.board import Board, corner_moves
from towertour._knight.cell import Cell, Edge, Pair
from towertour._knight.problem import Problem
from towertour._knight.route import Route, Steps, direction_table, join, repeat
from towertour._knight.tour_type import CLOSED, OPEN

BAND = 8
_SHORTEST_ROOT = 12
_MARGIN = 4  # cells between the start and a cut, which keep the start clear of the hinges

Detours = Mapping[Edge, Route]  # what replaces a move, from its first cell to its second


class Cut(NamedTuple):
    """One side of the board: bands before the root, the root's length, bands after it."""

    before: int
    root: int
    after: int


def cut_side(length: int, start: int) -> Cut:
    before = max(0, (start - _MARGIN) // BAND)
    after = max(0, (length - 1 - start - _MARGIN) // BAND)
    if length - BAND * (before + after) < _SHORTEST_ROOT:
        before, after = (before, after - 1) if after else (max(0, before - 1), after)
    return Cut(before, length - BAND * (before + after), after)


def build(
    width: int, height: int, start: Pair | None, structured: bool, seed: int
) -> tuple[Pair, Route]:
    """The first cell and route of a tour that exists: open from `start`, or closed without one.

    A closed tour's route includes its closing move.
    """
    x, y = start or (0, 0)
    across, down = cut_side(width, x), cut_side(height, y)
    size = across.root, down.root
    left, top = BAND * across.before, BAND * down.before

    rows = across.before, across.after
    detours = {
        **_chains(size, _Side(vertical=False, back=True), across.before, seed),
        **_chains(size, _Side(vertical=False, back=False), across.after, seed),
        **_chains(size, _Side(vertical=True, back=True), down.before, seed, rows),
        **_chains(size, _Side(vertical=True, back=False), down.after, seed, rows),
    }
    forced: Sequence[Edge] = corner_moves(Board(*size)) if structured else list(detours)
    path = _root(size, tuple(forced), start and (x - left, y - top), seed)
    return (left + path[0][0], top + path[0][1]), _spliced(path, detours)


class _Side(NamedTuple):
    """A symmetry that turns a chain going right from a block's top corner into another one."""

    vertical: bool
    back: bool  # left or up
    far: bool = False  # hinged at the other corner of that side

    def turn(self, along: int, across: int) -> Pair:
        along, across = -along if self.back else along, -across if self.far else across
        return (across, along) if self.vertical else (along, across)

    def hinge(self, size: Pair) -> Edge:
        length, breadth = size[::-1] if self.vertical else size
        x, y = self.turn(1 - length if self.back else 0, 1 - breadth if self.far else 0)
        (ax, ay), (bx, by) = self.turn(length - 2, 0), self.turn(length - 1, 2)
        return (x + ax, y + ay), (x + bx, y + by)


def _chains(size: Pair, side: _Side, links: int, seed: int, rows: Pair = (0, 0)) -> Detours:
    """The detours over the bands on one side of a block, with the rows beside each band."""
    if not links:
        return {}
    breadth = size[0] if side.vertical else size[1]
    link = BAND, breadth
    branches = {
        **_chains(link, _Side(vertical=True, back=True, far=True), rows[0], seed),
        **_chains(link, _Side(vertical=True, back=False, far=True), rows[1], seed),
    }
    route = _chain(breadth, links, branches, seed)
    # Four across, a link covers half of its block, and its mirror image the rest.
    sides = [side, side._replace(far=True)] if breadth == 4 else [side]
    return {each.hinge(size): route.mapped(direction_table(each.turn)) for each in sides}


def _chain(breadth: int, links: int, branches: Detours, seed: int) -> Route:
    """The detour through a number of links that lie to the right of a hinge."""
    path = [(-2, 0), *_link(breadth, seed), (-1, 2)]
    hinge = _Side(vertical=False, back=False).hinge((BAND, breadth))
    here, there = (path.index(cell) for cell in hinge)
    out = _spliced(path[: min(here, there) + 1], branches)
    back = _spliced(path[max(here, there) :], branches)
    # A link that takes its hinge backwards has the next one walked backwards: the period is two.
    next_out, next_back = (out, back) if here < there else (back.backwards(), out.backwards())
    pairs, odd = divmod(links, 2)
    middle = _spliced(path, branches) if odd else Steps.through(hinge)
    return join(
        [repeat(join([out, next_out]), pairs), middle, repeat(join([next_back, back]), pairs)]
    )


def _spliced(path: Sequence[Pair], detours: Detours) -> Route:
    """The route along a path, with a detour in place of each move that has one."""
    if not detours:
        return Steps.through(path)
    parts: list[Route] = []
    done = 0
    for at, (a, b) in enumerate(pairwise(path), 1):
        if (a, b) in detours or (b, a) in detours:
            detour = detours[a, b] if (a, b) in detours else detours[b, a].backwards()
            parts += [Steps.through(path[done:at]), detour]
            done = at
    return join([*parts, Steps.through(path[done:])])


@lru_cache(maxsize=256)
def _root(size: Pair, forced: tuple[Edge, ...], start: Pair | None, seed: int) -> Sequence[Pair]:
    """The root block's open tour from `start`, or else a closed one that repeats its first cell."""
    kind, beginning = (OPEN, (Cell(*start),)) if start else (CLOSED, ())
    cells = _searched(Problem(Board(*size), kind, beginning=beginning, forced=forced), seed)
    return cells if start else [*cells, cells[0]]


@lru_cache(maxsize=256)
def _link(breadth: int, seed: int) -> Sequence[Pair]:
    """A path from (0, 1) to (0, 0) with the corner moves of the block's far end."""
    board = Board(BAND, breadth)
    if breadth == 4:
        board = Board(BAND, 4, holes=[(x, y) for x, y in board if (x + y) % 2 != (y in (1, 2))])
    far_end = tuple((a, b) for a, b in corner_moves(board) if a.x > BAND // 2 and a in board)
    return _searched(Problem(board, beginning=(Cell(0, 1),), end=Cell(0, 0), forced=far_end), seed)


def _searched(block: Problem, seed: int) -> Sequence[Pair]:
    """The cells of a block's tour, which is known to exist."""
    from towertour._knight.solve.as_cycle import (  # late, to keep the import quick
        any_cells,
        varied_cells,
    )

    cells = varied_cells(block, seed) if seed and block.board.size > 1 else any_cells(block)
    assert cells is not None
    return cells
