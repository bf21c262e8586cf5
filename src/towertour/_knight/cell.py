"""A cell, and the knight's move from one to another."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple, Self, SupportsIndex

import attrs

from towertour._base.arguments import as_integers, as_record
from towertour._base.errors import IllegalMoveError
from towertour._base.wording import quoted, show_number, whole

Pair = tuple[int, int]
Edge = tuple[Pair, Pair]  # a move, in either direction
CellLike = Sequence[SupportsIndex]  # a pair as a caller may pass it

# A direction is a place in this table.
JUMPS: tuple[Pair, ...] = ((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2))
DIRECTION_OF = {jump: direction for direction, jump in enumerate(JUMPS)}
_NO_Y: Any = ...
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


def show_cell(cell: Pair) -> str:
    return f"({show_number(cell[0])}, {show_number(cell[1])})"


def show_place(place: object) -> str:
    """A pair or a square, as the caller wrote it."""
    cell = as_cell(place)
    return show_cell(cell) if cell else place if isinstance(place, str) else quoted(place)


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
