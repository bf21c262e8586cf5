"""A finished tour."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat
from typing import TYPE_CHECKING, Any, SupportsIndex

import attrs

from towertour._base.arguments import integer, iterator
from towertour._base.drawing import DrawsItself
from towertour._base.errors import InvalidSolutionError, LimitError
from towertour._base.items import by_rows, in_memory, ordered
from towertour._base.lazy import LazySequence
from towertour._base.limits import MAX_ITEMS, check_expansion
from towertour._base.report import first_violations
from towertour._base.wording import counted, quoted
from towertour._knight.board import (
    Board,
    as_place,
    as_square,
    cell_on,
    moved,
    place_argument,
    show_size,
)
from towertour._knight.cell import (
    JUMPS,
    Cell,
    CellLike,
    KnightMove,
    Pair,
    as_cell,
    axis_of,
    is_knight_move,
    moves_along,
    show_cell,
)
from towertour._knight.clues import NO_CLUES, Clues
from towertour._knight.fastpath import Trail, tour_of
from towertour._knight.notation import Notation
from towertour._knight.problem import Problem
from towertour._knight.route import Route, Steps, coordinates, direction_table, join, same_steps
from towertour._knight.rules import by_steps, extent, missing_corner_moves, walk_faults
from towertour._knight.tour_type import CLOSED, OPEN, TourType

if TYPE_CHECKING:
    from numpy.typing import NDArray

_TRANSPOSE = direction_table(lambda dx, dy: (dy, dx))
_BAND_ROWS = 64


@attrs.frozen(eq=False, repr=False)
class Tour(LazySequence[Cell], DrawsItself):
    """Every cell of a board once, by knight's moves. The first cell is not repeated at the end.

    Get one from `knight_tour`, `Tour.from_cells` or a report, never from the constructor. Only
    `grid`, `str`, arrays and pictures expand it. `index` and `in` take a pair or a chess square.

    >>> from towertour import knight_tour
    >>> tour = knight_tour(6, start="a1")
    >>> tour[0], tour.index("a1"), len(tour), tour.type
    (Cell(x=0, y=5), 0, 36, <TourType.CLOSED: 'closed'>)
    """

    board: Board
    _first: Pair  # from the board's origin
    _route: Route
    _clues: Clues = attrs.field(default=NO_CLUES, kw_only=True)  # only for its picture
    _columns = Cell._fields

    def __attrs_post_init__(self) -> None:
        if not isinstance(self._route, Route):
            raise TypeError("build a Tour with knight_tour or Tour.from_cells")

    @classmethod
    def from_cells(cls, cells: Iterable[CellLike | str]) -> Tour:
        """The tour through some cells, or InvalidSolutionError if they make none.

        Pairs (x, y) lie on the board that they span. Chess squares lie on one that begins at a1.

        >>> Tour.from_cells([(7, 7)])
        <Tour: open, 1x1, from (7, 7)>
        >>> Tour.from_cells("a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2".split())
        <Tour: open, 4x3, from (0, 2)>
        """
        iterator("cells", cells, "pairs (x, y) or squares; validate_tour reads text")
        values = in_memory(ordered(by_rows(cells, axis_of), "cells"))
        if not values:
            raise InvalidSolutionError("not a tour: there are no cells")
        chessboard = _chessboard(values) if isinstance(values[0], str) else None
        pairs = _pairs(values, chessboard)
        board = chessboard or extent(pairs) or Board(1)
        if trail := tour_of(pairs, board):
            return traced_tour(trail)
        notation = Notation(board, "squares" if chessboard else "coordinates")
        faults = first_violations(walk_faults(pairs, Problem(board), notation, {}))
        raise InvalidSolutionError(f"not a tour: {faults[0]}", violations=faults)

    @property
    def size(self) -> int:
        """The number of cells."""
        return self._route.length + 1

    @property
    def type(self) -> TourType:
        """CLOSED if the last cell is a knight's move from the first, else OPEN."""
        return CLOSED if is_knight_move((0, 0), self._route.end) else OPEN

    @property
    def structured(self) -> bool:
        """Whether the tour holds the eight corner moves. A closing move counts."""
        return not lacking_corner_moves(self)

    def moves(self) -> Iterator[KnightMove]:
        """Yield the moves, and last the closing move of a closed tour."""
        closing = self[:1] if self.type is CLOSED else ()
        return moves_along(chain(self, closing))

    def grid(self) -> tuple[tuple[int, ...], ...]:
        """The rows of the board, holding step numbers from 0: `grid[y][x]`. A hole is -1."""
        check_expansion("a grid", self.size)
        return tuple(map(tuple, grid_rows(self)))

    def shifted(self, dx: SupportsIndex, dy: SupportsIndex) -> Tour:
        """The same tour with (dx, dy) added to every cell."""
        x, y = self.board.origin
        board = moved(self.board, (x + integer("dx", dx), y + integer("dy", dy)))
        return Tour(board, self._first, self._route)

    def backwards(self) -> Tour:
        """The same cells, last first."""
        return Tour(self.board, self._offset(self._route.end), self._route.backwards())

    def transposed(self) -> Tour:
        """The tour with x and y exchanged."""
        x, y = self.board.origin
        holes = (hole[::-1] for hole in self.board.holes)
        board = Board(self.board.height, self.board.width, origin=(y, x), holes=holes)
        return Tour(board, self._first[::-1], self._route.mapped(_TRANSPOSE))

    def starting_at(self, cell: CellLike | str) -> Tour:
        """The same closed tour, begun at another cell."""
        step = self.index(cell_on(self.board, "cell", cell))
        if self.type is OPEN:
            raise ValueError(
                "only a closed tour can start elsewhere; ask knight_tour for an open one "
                "with start="
            )
        route = self._route
        cycle = join([route, Steps.through([route.end, (0, 0)])])
        turned = join([cycle.cut(step, self.size), route.cut(0, step)])
        return Tour(self.board, self._offset(route.at(step)), turned.cut(0, route.length))

    def _offset(self, point: Pair) -> Pair:
        return self._first[0] + point[0], self._first[1] + point[1]

    def _step_of(self, cell: Pair) -> int | None:
        left, top = self.board.origin
        x, y = cell[0] - left - self._first[0], cell[1] - top - self._first[1]
        return self._route.find(x, y) if x or y else 0

    def _at(self, index: int) -> Cell:
        (left, top), (x, y) = self.board.origin, self._offset(self._route.at(index))
        return Cell(left + x, top + y)

    def _run(self, start: int, stop: int) -> Iterator[Cell]:
        route, first = self._route.cut(start, stop - 1), self._at(start)
        xs, ys = (coordinates(route.chunks(), axis, first[axis]) for axis in (0, 1))
        # This skips the Python code of Cell.__new__, which would double the cost.
        return map(tuple.__new__, repeat(Cell), zip(xs, ys, strict=True))

    def _rows(self, start: int, stop: int) -> NDArray[Any]:
        import numpy

        if start == stop:
            return numpy.empty((0, 2), numpy.int64)
        first = self._at(start)
        if max(map(abs, first)) + 2 * (stop - start) >= 2**63:
            raise LimitError(f"an array holds 64-bit integers, too small for {show_cell(first)}")
        directions = b"".join([b"\0", *self._route.cut(start, stop - 1).chunks()])
        rows = numpy.array(JUMPS, numpy.int64).take(numpy.frombuffer(directions, numpy.uint8), 0)
        rows[0] = first
        return rows.cumsum(axis=0, out=rows)

    def _find(self, value: object, window: range) -> int | None:
        cell = as_place(value, self.board)
        step = None if cell is None else self._step_of(cell)
        return step if step is not None and step in window else None

    def _count(self, value: object, window: range) -> int:
        return int(self._find(value, window) is not None)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tour):
            return NotImplemented
        same_start = (self.board, self._first) == (other.board, other._first)
        return same_start and same_steps(self._route, other._route)

    def __hash__(self) -> int:
        return hash((self.board, self._first, self._at(self.size // 2), self._route.end))

    def __repr__(self) -> str:
        holes = f" with {counted(len(self.board.holes), 'hole')}" if self.board.holes else ""
        return f"<Tour: {self.type}, {show_size(self.board)}{holes}, from {show_cell(self[0])}>"

    def __str__(self) -> str:
        from towertour._knight.write import format_tour

        return "\n".join(format_tour(self)) if self.size <= MAX_ITEMS else repr(self)


def _chessboard(values: Sequence[object]) -> Board:
    """The smallest board that has a1 and each of the values that is a chess square."""
    squares = filter(None, (as_square(value) for value in values if isinstance(value, str)))
    files, ranks = zip((0, 1), *squares, strict=True)
    return Board(max(files) + 1, max(ranks))


def with_clues(tour: Tour, clues: Clues) -> Tour:
    return Tour(tour.board, tour._first, tour._route, clues=clues) if clues else tour


def clues_of(tour: Tour) -> Clues:
    return tour._clues


def tour_through(board: Board, cells: Sequence[Pair]) -> Tour:
    """The tour through some cells that are known to make one."""
    (left, top), (x, y) = board.origin, cells[0]
    return Tour(board, (x - left, y - top), Steps.through(cells))


def _pairs(values: Sequence[Any], chessboard: Board | None) -> Sequence[Pair]:
    if chessboard:
        return [place_argument("each cell", value, chessboard) for value in values]
    is_plain = {*map(type, values)} <= {tuple, Cell} and {*map(len, values)} == {2}
    if is_plain and {*map(type, chain.from_iterable(values))} == {int}:
        return values
    if None in (cells := list(map(as_cell, values))):
        stray = quoted(values[cells.index(None)])
        raise InvalidSolutionError(f"not a tour: {stray} is not a pair of integers")
    return cells  # type: ignore[return-value]


def traced_tour(trail: Trail) -> Tour:
    board, (x, y), (last_x, last_y) = trail.numbering.board, trail[0], trail[-1]
    route = Steps(trail.directions(), (last_x - x, last_y - y))
    return Tour(board, (x - board.origin.x, y - board.origin.y), route)


def lacking_corner_moves(tour: Tour) -> list[tuple[Cell, Cell]]:
    return missing_corner_moves(tour.board, by_steps(tour._step_of, tour.size))


def grid_rows(tour: Tour) -> Iterator[list[int]]:
    """Yield the rows of step numbers from 0, holding only a band of them at a time."""
    width, height, route = tour.board.width, tour.board.height, tour._route
    # Each band reads every leaf that touches it, so a tour of one leaf is one band.
    band = height if isinstance(route, Steps) else _BAND_ROWS
    for top in range(0, height, band):
        count = min(band, height - top)
        rows = [[-1] * width for _ in range(count)]
        box = 0, 0, width - 1, count - 1
        for leaf, before, left, upper in route.leaves_in(box, 0, *tour._offset((0, -top))):
            for step, (x, y) in enumerate(zip(*leaf.points, strict=True), before):
                if 0 <= upper + y < count:
                    rows[upper + y][left + x] = step
        yield from rows
