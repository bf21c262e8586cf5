"""How an answer names its cells and steps, so that messages can speak as it does."""

from collections.abc import Sequence
from typing import NamedTuple

from towertour._base.wording import letters, show_number
from towertour._knight.board import Board, Pair, show_cell


class Notation(NamedTuple):
    board: Board
    layout: str = "coordinates"
    base: int = 1  # the number of a grid's first step, or of the first index
    numbers: Sequence[int | None] = ()  # the text's own number for each step
    lines: Sequence[int] | None = None  # of each step, in a text
    swapped: bool = False  # a pair is (row, column)
    advice: str = ""  # for the first cell that is off the board
    as_squares: bool = False  # whatever the layout, the board's own cells go by their squares

    def line(self, index: int) -> int | None:
        return self.lines[index] if self.lines else None

    def step(self, index: int) -> str:
        own = self.numbers[index] if self.numbers else None
        return f"step {show_number(index + self.first_step if own is None else own)}"

    @property
    def first_step(self) -> int:
        """The answer's number for its first cell. A list of moves numbers the second one 1."""
        return self.base if self.layout == "grid" else int(self.numbers[1:2] != [1])

    def name(self, cell: Pair) -> str:
        board = self.board
        x, y = cell[0] - board.origin.x, cell[1] - board.origin.y
        if (self.layout == "squares" and x >= 0 and y <= board.height) or (
            self.as_squares and (cell in board or cell in board.holes)
        ):
            return f"{letters(x)}{show_number(board.height - y)}"
        if self.layout == "grid":
            return f"row {show_number(y + 1)} column {show_number(x + 1)}"
        if self.layout == "indices":
            return show_number(y * board.width + x + self.base)
        return show_cell((cell[1], cell[0]) if self.swapped else cell)
