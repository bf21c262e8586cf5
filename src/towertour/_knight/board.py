"""A board, and the places on it."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, filterfalse, islice, repeat
from typing import SupportsIndex

import attrs

from towertour._base.arguments import instance, integer, iterator
from towertour._base.drawing import DrawsItself
from towertour._base.items import by_rows
from towertour._base.limits import MAX_ITEMS, check_expansion, check_limit
from towertour._base.wording import counted, letters, letters_number, quoted, show_number, whole
from towertour._knight.cell import (
    JUMPS,
    Cell,
    CellLike,
    Pair,
    as_cell,
    axis_of,
    cell_argument,
    cell_of,
    show_cell,
    show_place,
)

_SQUARE = re.compile(r"([A-Za-z]{1,99})([0-9]{1,99})")
_file_name = lru_cache(maxsize=1024)(letters)


@attrs.frozen(init=False, repr=False)
class Board(DrawsItself):
    """A board `width` wide and `height` high, whose top left cell is `origin`.

    Without a `height` it is square. `holes` are pairs or chess squares that the knight may jump
    over and never visit.

    >>> board = Board(3, 4, holes=["b2"])
    >>> board.size, (2, 3) in board, "b2" in board, board.neighbours((0, 0))
    (11, True, False, (Cell(x=2, y=1),))
    """

    width: int
    height: int
    origin: Cell = attrs.field(kw_only=True)
    holes: frozenset[Cell] = attrs.field(kw_only=True)

    def __init__(
        self,
        width: SupportsIndex,
        height: SupportsIndex | None = None,
        *,
        origin: CellLike = (0, 0),
        holes: Iterable[CellLike | str] = (),
    ) -> None:
        object.__setattr__(self, "width", integer("width", width, 1))
        height = width if height is None else height
        object.__setattr__(self, "height", integer("height", height, 1))
        object.__setattr__(self, "origin", cell_argument("origin", origin))
        object.__setattr__(self, "holes", frozenset())
        if type(holes) is tuple and not holes:
            return
        places = listed_places("holes", holes, "this board", "holes or more")
        cells = frozenset(cell_on(self, "each hole", hole) for hole in places)
        object.__setattr__(self, "holes", cells)
        if not self.size:
            raise ValueError("a board needs at least one cell that is no hole")

    @classmethod
    def from_rows(cls, rows: str | Iterable[str]) -> "Board":
        """The board that rows of `.` for a cell and `#` for a hole show, from the top.

        >>> Board.from_rows(["#..", "..."])
        Board(width=3, height=2, origin=Cell(x=0, y=0), holes=[(0, 0)])
        """
        given = rows.splitlines() if isinstance(rows, str) else iterator("rows", rows, "strings")
        texts = (instance("each row", row, str) for row in islice(given, MAX_ITEMS))
        lines = [line for text in texts if (line := "".join(text.split()))]
        if not lines:
            raise ValueError("a board needs at least one row of . and #")
        for number, line in enumerate(lines, 1):
            if stray := line.replace(".", "").replace("#", ""):
                raise ValueError(f"row {number} has {stray[0]!r}; a cell is . and a hole is #")
            if len(line) != len(lines[0]):
                raise ValueError(
                    f"row {number} has {counted(len(line), 'cell')}, but row 1 has {len(lines[0])}"
                )
        holes = (
            (x, y) for y, line in enumerate(lines) for x, mark in enumerate(line) if mark == "#"
        )
        return cls(len(lines[0]), len(lines), holes=holes)

    def rows(self) -> tuple[str, ...]:
        """The rows from the top, with `.` for a cell and `#` for a hole."""
        check_expansion("writing these rows", self.width * self.height)
        xs, ys = _lines(self)
        return tuple("".join([".#"[(x, y) in self.holes] for x in xs]) for y in ys)

    @property
    def size(self) -> int:
        """The number of cells, without the holes."""
        return self.width * self.height - len(self.holes)

    def __contains__(self, value: object) -> bool:
        cell = as_place(value, self)
        return cell is not None and has_cell(self, cell)

    def __iter__(self) -> Iterator[Cell]:
        """Yield the cells row by row, from the top left."""
        xs, ys = _lines(self)
        cells = map(cell_of, chain.from_iterable(zip(xs, repeat(y)) for y in ys))
        return filterfalse(self.holes.__contains__, cells) if self.holes else cells

    def __repr__(self) -> str:
        holes = ", ".join(f"({whole(x)}, {whole(y)})" for x, y in sorted(self.holes))
        sides = f"width={whole(self.width)}, height={whole(self.height)}"
        return f"Board({sides}, origin={self.origin!r}{holes and f', holes=[{holes}]'})"

    def square(self, cell: CellLike | str) -> str:
        """The chess name of one of its cells or holes, with a1 at the bottom left.

        >>> Board(8).square((3, 6))
        'd2'
        """
        return square_name(self, self._cell_or_hole("cell", cell))

    def cell(self, square: CellLike | str) -> Cell:
        """The cell or hole that has a chess name. It is the inverse of `square`.

        >>> Board(8).cell("d2")
        Cell(x=3, y=6)
        """
        return self._cell_or_hole("square", square)

    def _cell_or_hole(self, name: str, value: object) -> Cell:
        place = place_argument(name, value, self)
        return place if place in self.holes or has_cell(self, place) else cell_on(self, name, value)

    def neighbours(self, cell: CellLike | str) -> tuple[Cell, ...]:
        """The cells of the board that are a knight's move from one of its cells."""
        return tuple(map(cell_of, landings(self, cell_on(self, "cell", cell))))


def has_cell(board: Board, cell: Pair) -> bool:
    (left, top), (x, y) = board.origin, cell
    return 0 <= x - left < board.width and 0 <= y - top < board.height and cell not in board.holes


def landings(board: Board, cell: Pair, jumps: Iterable[Pair] = JUMPS) -> list[Pair]:
    """The cells of a board that are a knight's move from a cell, in the order of the jumps."""
    (left, top), (x, y), holes = board.origin, cell, board.holes
    right, bottom = left + board.width, top + board.height
    return [
        (x + dx, y + dy)
        for dx, dy in jumps
        if left <= x + dx < right and top <= y + dy < bottom and (x + dx, y + dy) not in holes
    ]


def _lines(board: Board) -> tuple[range, range]:
    left, top = board.origin
    return range(left, left + board.width), range(top, top + board.height)


def board_argument(n: object, m: object, shift_x: object = 0, shift_y: object = 0) -> Board:
    origin = integer("shift_x", shift_x), integer("shift_y", shift_y)
    if isinstance(n, Board):
        if m is not None or any(origin):
            raise ValueError("a Board has its own height and origin, so leave out m and the shifts")
        return n
    width = integer("n", n, 1)
    return Board(width, width if m is None else integer("m", m, 1), origin=origin)


def moved(board: Board, origin: Pair) -> Board:
    """The same board with another top left cell."""
    dx, dy = origin[0] - board.origin.x, origin[1] - board.origin.y
    holes = ((x + dx, y + dy) for x, y in board.holes)
    return Board(board.width, board.height, origin=origin, holes=holes)


def show_size(board: Board) -> str:
    return f"{show_number(board.width)}x{show_number(board.height)}"


def show_board(board: Board) -> str:
    size = show_size(board)
    holes = f" with {counted(len(board.holes), 'hole')}" if board.holes else ""
    return f"{'an' if size.startswith(('8', '11x', '18x', 'a')) else 'a'} {size} board{holes}"


def last_cell(board: Board) -> Cell:
    return Cell(board.origin.x + board.width - 1, board.origin.y + board.height - 1)


def spanning(first: Pair, last: Pair) -> Board:
    return Board(last[0] - first[0] + 1, last[1] - first[1] + 1, origin=first)


def corner_moves(board: Board) -> list[tuple[Cell, Cell]]:
    """The eight moves that make a tour structured (Parberry, 1997)."""
    (left, top), (right, bottom) = board.origin, last_cell(board)
    return [
        (Cell(left + 1, top), Cell(left, top + 2)),
        (Cell(left + 2, top), Cell(left, top + 1)),
        (Cell(right - 2, top), Cell(right, top + 1)),
        (Cell(right - 1, top), Cell(right, top + 2)),
        (Cell(left, bottom - 2), Cell(left + 1, bottom)),
        (Cell(left, bottom - 1), Cell(left + 2, bottom)),
        (Cell(right - 2, bottom), Cell(right, bottom - 1)),
        (Cell(right - 1, bottom), Cell(right, bottom - 2)),
    ]


def square_name(board: Board, cell: Pair) -> str:
    left, top = board.origin
    return f"{_file_name(cell[0] - left)}{top + board.height - cell[1]}"


def numbered_rows(board: Board, steps: Iterable[tuple[Pair, int]]) -> list[list[str]]:
    """A board's rows as lists of marks, in which some cells show their step numbers."""
    rows = list(map(list, board.rows()))
    for (x, y), step in steps:
        rows[y - board.origin.y][x - board.origin.x] = str(step)
    return rows


def as_square(text: str) -> Pair | None:
    """The file (from 0) and rank (from 1) of a square such as e4."""
    square = _SQUARE.fullmatch(text.strip())
    return square and (letters_number(square[1]), int(square[2]))


def as_place(value: object, board: Board) -> Cell | None:
    """The cell that a pair or a chess square names, on the board or off it."""
    if isinstance(value, str) and (square := as_square(value)):
        file, rank = square
        return cell_of((board.origin.x + file, board.origin.y + board.height - rank))
    return as_cell(value)


def place_argument(name: str, value: object, board: Board) -> Cell:
    cell = as_place(value, board)
    if cell is None:
        error = ValueError if isinstance(value, str) else TypeError
        raise error(
            f"{name} must be a pair of integers (x, y) or a square such as 'e4', "
            f"not {quoted(value)}"
        )
    return cell


def listed_places(name: str, value: object, owner: str, unit: str) -> list[object]:
    """The pairs or squares that an argument holds, or LimitError if it has too many."""
    given = iterator(name, by_rows(value, axis_of), "pairs or squares")
    places = list(islice(given, MAX_ITEMS + 1))
    check_limit(owner, len(places), MAX_ITEMS, unit)
    return places


def cell_on(board: Board, name: str, value: object) -> Cell:
    cell = place_argument(name, value, board)
    if has_cell(board, cell):
        return cell
    if cell in board.holes:
        raise ValueError(f"{name} must be a cell of the board, but {show_place(value)} is a hole")
    if isinstance(value, str):
        given, first = value, "a1"
        last = square_name(board, (last_cell(board).x, board.origin.y))
    else:
        given, first, last = map(show_cell, (cell, board.origin, last_cell(board)))
    raise ValueError(
        f"{name} must be on the {show_size(board)} board, from {first} to {last}, not {given}"
    )
