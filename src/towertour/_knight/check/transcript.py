"""An answer to a knight's tour, before it is judged: cells in order, in their own notation."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from towertour._base.violations import Damage
from towertour._base.wording import letters, quoted, show_number
from towertour._knight.board import Board, Pair, as_cell, show_cell

Item = Pair | Damage


class Walk(NamedTuple):
    """Until a walk is put on a board, a square is (file, -rank) and an index is (index, 0)."""

    cells: Sequence[Item]
    layout: str = "coordinates"
    lines: Sequence[int] | None = None  # of each cell, in a text
    span: tuple[int, int] | None = None  # the first and last line of the list
    size: Pair | None = None  # of the board, where the input shows it
    base: int = 1  # the number of a grid's first step, or of the first index
    numbers: Sequence[int | None] = ()  # the text's own number for each step
    slips: Mapping[int, Damage] = {}  # what the text says beside a cell, and is wrong

    def line(self, index: int) -> int | None:
        return self.lines[index] if self.lines else None

    def step(self, index: int) -> str:
        own = self.numbers[index] if self.numbers else None
        return f"step {show_number(index + self.first_step if own is None else own)}"

    @property
    def first_step(self) -> int:
        """The answer's number for its first cell. A list of moves numbers the second one 1."""
        if self.layout == "grid":
            return self.base
        return int(self.numbers[1:2] != [1])

    def name(self, board: Board, cell: Pair) -> str:
        x, y = cell[0] - board.origin.x, cell[1] - board.origin.y
        if self.layout == "squares":
            return f"{letters(x)}{show_number(board.height - y)}"
        if self.layout == "grid":
            return f"row {show_number(y + 1)} column {show_number(x + 1)}"
        if self.layout == "indices":
            return show_number(y * board.width + x + self.base)
        return show_cell(cell)


def as_items(values: Iterable[Any]) -> Iterator[Item]:
    for value in values:
        yield as_cell(value) or Damage(f"{quoted(value)} is not a pair of integers")


def sound_cells(items: Iterable[Item]) -> Iterator[Pair]:
    return (item for item in items if not isinstance(item, Damage))


def extent(items: Sequence[Item]) -> Board | None:
    """The smallest board that holds some cells."""
    cells = list(sound_cells(items))
    xs, ys = {x for x, _ in cells}, {y for _, y in cells}
    return spanning((min(xs), min(ys)), (max(xs), max(ys))) if xs else None


def spanning(first: Pair, last: Pair) -> Board:
    return Board(last[0] - first[0] + 1, last[1] - first[1] + 1, origin=first)
