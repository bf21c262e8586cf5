"""Follow the step numbers of a grid, or a list of successors, from cell to cell."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from towertour._base.errors import ReadError
from towertour._base.violations import ViolationKind as Kind
from towertour._base.wording import counted, quoted, show_number
from towertour._knight.board import Board
from towertour._knight.cell import Cell, Pair
from towertour._knight.fastpath import Trail, numbering_of
from towertour._knight.rules import Item, Slip
from towertour._read.listing import Lazy

Mark = int | str | None  # a step, None if the cell is unvisited, or any other sign
Rows = Sequence[Sequence[Mark]]

HOLE = "#"


class Walk(NamedTuple):
    cells: Sequence[Item]
    first_step: int
    lines: Sequence[int | None]


def shown_board(rows: Rows, origin: Pair) -> Board:
    """The board that a grid is, with its holes."""
    marked = (y for y, row in enumerate(rows) if isinstance(row, list) and HOLE in row)
    holes = [
        (origin[0] + x, origin[1] + y) for y in marked for x, it in enumerate(rows[y]) if it == HOLE
    ]
    is_all = len(holes) == len(rows) * len(rows[0])
    return Board(len(rows[0]), len(rows), origin=origin, holes=() if is_all else holes)


def walk_through(rows: Rows, lines: Sequence[int], board: Board) -> Walk:
    """The cells of a grid, whose rows are equally long, in the order of their numbers."""
    fits = (len(rows[0]), len(rows)) == (board.width, board.height) and not board.holes
    if fits and (walk := _full_walk(rows, lines, board)):
        return walk
    places: dict[int, list[Pair]] = {}
    is_marked = False
    for cell, mark, y in _marks(rows, board):
        if isinstance(mark, int) and mark != -1:
            places.setdefault(mark, []).append(cell)
        elif mark in (None, -1, HOLE):
            is_marked = is_marked or mark != HOLE
        else:
            advice = "write a step's number, # for a hole, or a dot for an unvisited cell"
            raise ReadError(
                f"this grid has {quoted(mark)}; {advice}", line=lines[y] if lines else None
            )
    if len(places.get(0, ())) > 1 and not is_marked:  # several zeros are cells not visited yet
        del places[0]
    base = int(0 not in places)
    fitting = range(base, base + len(rows) * len(rows[0]))
    last = max((number for number in places if number in fitting), default=base - 1)
    cells: list[Item] = []
    step_lines: list[int | None] = []
    for number in [*range(base, last + 1), *sorted(n for n in places if n not in fitting)]:
        where, name = tuple(places.get(number, ())), f"the number {show_number(number)}"
        if len(where) == 1 and number in fitting:
            cells.append(where[0])
        else:
            reason = f"{name} is used at {{}}" if where else f"no cell has {name}"
            if len(where) == 1:
                reason = f"{name}, at {{}}, is outside the steps {base} to {fitting[-1]}"
            cells.append(Slip(Kind.BAD_NUMBERING, reason, where))
        step_lines.append(lines[where[-1][1] - board.origin.y] if where and lines else None)
    return Walk(cells, base, step_lines)


def _marks(rows: Rows, board: Board) -> Iterator[tuple[Pair, Mark, int]]:
    """Yield each cell with its mark and row. On a hole, anything but a step is passed over."""
    (left, top), holes = board.origin, board.holes
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            cell = left + x, top + y
            if cell not in holes or (isinstance(mark, int) and mark > 0):
                yield cell, mark, y


def _full_walk(rows: Sequence[Sequence[Any]], lines: Sequence[int], board: Board) -> Walk | None:
    """The walk through a grid that has each number once, found quickly, or else None."""
    numbering = numbering_of(board)
    numbers = [-1] * (numbering.size + 1)
    try:
        for row, first in zip(rows, numbering.rows.values(), strict=True):
            for number, step in enumerate(row, first):
                numbers[step] = number
        base = min(map(min, rows))
    except (TypeError, IndexError):
        return None
    del numbers[0 if base == 1 else -1]
    if base not in (0, 1) or -1 in numbers:
        return None
    stride = numbering.stride
    step_lines = Lazy(len(numbers), lambda: (lines[n // stride] for n in numbers)) if lines else ()
    return Walk(Trail(numbering, numbers), int(base == 1), step_lines)


def cell_at(index: int, board: Board) -> Cell:
    y, x = divmod(index, board.width)
    return Cell(board.origin.x + x, board.origin.y + y)


def circuit(successors: Sequence[int], base: int, board: Board, start: Pair | None) -> list[Item]:
    """The cells that a list of each cell's successor leads through, from `start` if it can."""
    size, (left, top) = board.width * board.height, board.origin
    if len(successors) != size:
        count = counted(len(successors), "successor")
        raise ReadError(f"this list has {count}, not one for each of {size:,} cells")
    following = {
        at: to - base for at, to in enumerate(successors) if cell_at(at, board) not in board.holes
    }
    heads = sorted(following.keys() - {to for at, to in following.items() if to != at})
    at = heads[0] if heads else min(following)
    if start in board and start and not heads:
        at = (start[1] - top) * board.width + start[0] - left
    path: list[int] = []
    while at in following:
        path.append(at)
        at = following.pop(at)
    cells: list[Item] = [cell_at(index, board) for index in path]
    if heads and not following and (at == path[-1] or not 0 <= at < size):
        return cells  # an open tour, whose last cell leads nowhere
    cells.append(cell_at(at, board))
    if following and not heads and at == path[0]:
        circuits = 1
        while following:
            circuits, at = circuits + 1, next(iter(following))
            while at in following:
                at = following.pop(at)
        reason = f"the successors make {circuits:,} separate circuits; the first returns to {{}} "
        reason += f"after {counted(len(path), 'cell')}"
        cells[-1] = Slip(Kind.REVISITED, reason, (cell_at(path[0], board),))
    return cells
