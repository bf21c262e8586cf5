"""How an answer names its cells and steps, so that messages can speak as it does."""

from collections.abc import Sequence
from typing import NamedTuple

from towertour._base.report import TourLayout
from towertour._base.wording import letters, show_number
from towertour._knight.board import Board
from towertour._knight.cell import Pair, show_cell


class Notation(NamedTuple):
    board: Board
    layout: TourLayout = "coordinates"
    first_step: int = 1  # the answer's number for its first cell
    first_index: int = 0  # and, among indices, for the board's first cell
    lines: Sequence[int | None] = ()  # of each step, in a text
    swapped: bool = False  # a pair is (row, column)
    as_squares: bool = False  # whatever the layout, the board's own cells go by their squares
    beginning: str = ""  # what the cells that it has to start with are called, if not the beginning

    def line(self, index: int) -> int | None:
        return self.lines[index] if self.lines else None

    def step(self, index: int) -> str:
        return f"step {show_number(index + self.first_step)}"

    def name(self, cell: Pair) -> str:
        board = self.board
        x, y = cell[0] - board.origin.x, cell[1] - board.origin.y
        if (self.layout == "squares" and x >= 0 and y <= board.height) or (
            self.as_squares and (cell in board or cell in board.holes)
        ):
            return f"{letters(x)}{show_number(board.height - y)}"
        if self.layout == "grid":
            return f"row {show_number(y + 1)} column {show_number(x + 1)}"
        if self.layout in ("indices", "successors"):
            return show_number(y * board.width + x + self.first_index)
        return show_cell((cell[1], cell[0]) if self.swapped else cell)
