"""The board, its cells and the knight's move."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from functools import lru_cache, partial
from itertools import chain, filterfalse, islice, pairwise, repeat
from typing import Any, Literal, NamedTuple, Self, SupportsIndex

import attrs

from towertour._base.arguments import as_integers, as_record, choice, instance, integer, iterator
from towertour._base.drawing import DrawsItself
from towertour._base.errors import IllegalMoveError
from towertour._base.items import by_rows
from towertour._base.limits import MAX_ITEMS, check_expansion, check_limit
from towertour._base.wording import counted, letters, letters_number, quoted, show_number, whole

Pair = tuple[int, int]
Edge = tuple[Pair, Pair]  # a move, in either direction
CellLike = Sequence[SupportsIndex]  # a pair as a caller may pass it

# A direction is a place in this table.
JUMPS: tuple[Pair, ...] = ((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2))
DIRECTION_OF = {jump: direction for direction, jump in enumerate(JUMPS)}
_NO_Y: Any = ...
_SQUARE = re.compile(r"([A-Za-z]{1,99})([0-9]{1,99})")
_file_name = lru_cache(maxsize=1024)(letters)
_AXES = {"x": "x", "col": "x", "column": "x", "y": "y", "row": "y"}


class _Coordinates(NamedTuple):
    x: int
    y: int


class Cell(_Coordinates):
    """A cell, with (0, 0) at the top left. It equals a plain pair.

    >>> Cell(x=2, y=1) == (2, 1)
    True
    """

    __slots__ = ()

    def __new__(cls, x: int, y: int = _NO_Y) -> Self:
        if y is _NO_Y:  # attrs.asdict copies a tuple by passing a list of its items
            if not isinstance(x, list):
                raise TypeError("a Cell needs both x and y")
            x, y = x
        return tuple.__new__(cls, (x, y))

    def __repr__(self) -> str:
        return "Cell(x={}, y={})".format(*(whole(n) if type(n) is int else repr(n) for n in self))


# Makes a Cell of a pair. It skips the Python code of Cell.__new__, which would double the cost.
cell_of: Callable[[Sequence[int]], Cell] = partial(tuple.__new__, Cell)


class TourType(StrEnum):
    """A tour is closed when its last cell is a knight's move from its first, and else open.

    >>> TourType("Closed") is CLOSED
    True
    """

    OPEN = "open"
    CLOSED = "closed"

    @classmethod
    def _missing_(cls, value: object) -> "TourType | None":
        return cls.__members__.get(value.upper()) if isinstance(value, str) else None


OPEN = TourType.OPEN
CLOSED = TourType.CLOSED


def is_knight_move(start: Pair, end: Pair) -> bool:
    return (end[0] - start[0], end[1] - start[1]) in DIRECTION_OF


def neighbour_table(
    cells: Sequence[Pair], width: int, jumps: Iterable[Pair] = JUMPS
) -> list[list[int]]:
    """For each of some cells of a board that is `width` wide, its neighbours' places among them."""
    stride = width + 2  # so that no jump wraps round to another row
    place = {y * stride + x: at for at, (x, y) in enumerate(cells)}
    find, offsets = place.get, [dy * stride + dx for dx, dy in jumps]
    return [[at for offset in offsets if (at := find(key + offset)) is not None] for key in place]


def axis_of(key: object) -> str | None:
    """The axis that a field's name means."""
    return _AXES.get(key.lower()) if isinstance(key, str) else None


def is_bare(value: object) -> bool:
    """Whether a pair is given by order alone, without the names x and y."""
    return as_record(value, axis_of) is None


def as_cell(value: object) -> Cell | None:
    """The value as a cell if it is a pair of integers, in order or by their names."""
    if (type(value) is tuple or type(value) is Cell or type(value) is list) and len(value) == 2:
        x, y = value
        if type(x) is type(y) is int:
            return cell_of(value)
    named = as_record(value, axis_of)
    pair = as_integers(value if named is None else (named.get("x"), named.get("y")))
    return Cell(*pair) if pair and len(pair) == 2 else None


def cell_argument(name: str, value: object) -> Cell:
    cell = as_cell(value)
    if cell is None:
        raise TypeError(f"{name} must be a pair of integers (x, y), not {quoted(value)}")
    return cell


TypeLike = TourType | Literal["open", "closed"]


def type_argument(value: object) -> TourType | None:
    return None if value is None else choice("type", value, (OPEN, CLOSED))


def show_cell(cell: Pair) -> str:
    return f"({show_number(cell[0])}, {show_number(cell[1])})"


def show_place(place: object) -> str:
    """A pair or a square, as the caller wrote it."""
    cell = as_cell(place)
    return show_cell(cell) if cell else place if isinstance(place, str) else quoted(place)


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


@attrs.frozen(init=False)
class KnightMove:
    """A knight's move from one cell to another. Any other move raises IllegalMoveError.

    >>> KnightMove((0, 0), (1, 2)).end
    Cell(x=1, y=2)
    """

    start: Cell
    end: Cell

    def __init__(self, start: CellLike, end: CellLike) -> None:
        object.__setattr__(self, "start", cell_argument("start", start))
        object.__setattr__(self, "end", cell_argument("end", end))
        if not is_knight_move(self.start, self.end):
            raise IllegalMoveError(
                f"{show_cell(self.start)} to {show_cell(self.end)} is not a knight's move, "
                "which goes two cells one way and one cell the other"
            )

    def __iter__(self) -> Iterator[Cell]:
        return iter((self.start, self.end))


def moves_along(cells: Iterable[Cell]) -> Iterator[KnightMove]:
    """Yield the moves of a walk that is known to be legal, without checking each again."""
    new, put = object.__new__, object.__setattr__
    for start, end in pairwise(cells):
        move = new(KnightMove)
        put(move, "start", start)
        put(move, "end", end)
        yield move
