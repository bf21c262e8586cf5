"""What an answer to a knight's tour says, in its own notation."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from towertour._base.violations import Damage
from towertour._knight.board import Board
from towertour._knight.fastpath import Jumps
from towertour._knight.rules import Item


class Transcript(NamedTuple):
    """An answer's cells: a square is (file, -rank), an index (index, 0), a grid's cell (x, y)."""

    cells: Sequence[Item]
    layout: str = "coordinates"
    lines: Sequence[int] | None = None  # of each cell, in a text
    span: tuple[int, int] | None = None  # the first and last line of the list
    skipped: tuple[tuple[int, int], ...] = ()  # those of other lists
    is_bare: bool = False  # its pairs have no names for their axes
    board: Board | None = None  # where the input shows it
    has_origin: bool = True  # and shows where that board begins
    base: int = 1  # the number of a grid's first step, or of the first index
    numbers: Sequence[int | None] = ()  # the text's own number for each step
    slips: Mapping[int, Damage] = {}  # what the text says beside a cell, and is wrong
    remarks: Mapping[int, str] = {}  # the words that were passed over, by their lines
    odd_mark: str = ""  # in a grid, which was guessed to be an unvisited cell
    region: Any = None  # the text in which the finder chose this list
    is_exact: bool = False  # a parser has read the list that it chose
    jumps: Jumps | None = None  # in place of cells that have taken the fast path already

    def line(self, index: int) -> int | None:
        return self.lines[index] if self.lines else None
