"""Settle which board an answer is on, and put its cells there."""

from collections.abc import Sequence
from itertools import pairwise, starmap
from math import isqrt

from towertour._base.errors import ReadError
from towertour._base.violations import Damage
from towertour._base.wording import counted, show_number
from towertour._knight.board import Board, Cell, is_knight_move, last_cell, moved, show_size
from towertour._knight.judge.stated import Stated
from towertour._knight.judge.transcript import Transcript
from towertour._knight.rules import Item, extent, sound_cells


def resolve(transcript: Transcript, stated: Stated, seen: Board | None = None) -> Transcript:
    """The transcript with its board, if anything shows one, and its cells in that board's terms.

    `seen` is the extent of the cells, where it is known already.
    """
    cells, layout = transcript.cells, transcript.layout
    if transcript.is_bare and stated.swapped:
        cells = [cell if isinstance(cell, Damage) else (cell[1], cell[0]) for cell in cells]
    if seen is None and layout != "grid":
        seen = extent(cells)
    if layout == "coordinates" or (seen is None and transcript.board is None):
        return transcript._replace(
            cells=cells, board=_board_of_coordinates(transcript, seen, stated)
        )
    right, top = (last_cell(seen).x, seen.origin.y) if seen else (0, 0)
    if layout == "indices":
        return _placed_indices(transcript, right, stated)
    board = stated.board((right + 1, max(1, -top)))
    if transcript.board and not stated.size:
        board = moved(transcript.board, board.origin)
    dx, dy = board.origin.x, board.origin.y + (board.height if layout == "squares" else 0)
    if dx or dy:
        cells = [c if isinstance(c, Damage) else (c[0] + dx, c[1] + dy) for c in cells]
    return transcript._replace(cells=cells, board=board)


def _board_of_coordinates(
    transcript: Transcript, seen: Board | None, stated: Stated
) -> Board | None:
    if seen is None:
        return stated.board(stated.size) if stated.size else None
    if stated.size:
        from_one = transcript.span and transcript.board is None and min(seen.origin) >= 1
        # Cells that fit only at another shift are better off the board from (0, 0), with advice.
        return stated.board(stated.size, (1, 1) if from_one else (0, 0))
    own = transcript.board
    left, top = stated.board((1, 1), (own if own and transcript.has_origin else seen).origin).origin
    right, bottom = last_cell(seen)
    return moved(own or Board(max(1, right - left + 1), max(1, bottom - top + 1)), (left, top))


def _placed_indices(transcript: Transcript, largest: int, stated: Stated) -> Transcript:
    indices, side = transcript.cells, 0
    has_zero = (0, 0) in indices
    if stated.size is None:
        count = len(indices) - (len(indices) > 1 and indices[0] == indices[-1])
        sizes = [size for size in (count, largest + has_zero) if size > 0]
        side = next((isqrt(size) for size in sizes if isqrt(size) ** 2 == size), 0)
        if not side:
            raise ReadError(
                f"this list of {counted(count, 'number')} reads as cell indices, but they fill "
                "no square board; state the board's width and height",
                line=transcript.line(0),
            )
    board = stated.board((side, side))
    # A finished list shows its base by its least number; an unfinished one may not.
    x, y = next(iter(board))
    is_late = ((y - board.origin.y) * board.width + x - board.origin.x, 0) not in indices
    is_past = largest >= board.width * board.height
    base = int(not has_zero and (is_past or (is_late and len(indices) >= board.size > 1)))
    cells: list[Item] = []
    for item in indices:
        if not isinstance(item, Damage):
            y, x = divmod(item[0] - base, board.width)
            item = Cell(board.origin.x + x, board.origin.y + y)
        cells.append(item)
    if transcript.span and stated.layout is None and _is_flat_grid(cells, board):
        raise ReadError(
            "these numbers look like a grid on one line, and not like cell indices; "
            "state the layout as grid or indices",
            line=transcript.line(0),
        )
    return transcript._replace(cells=cells, board=board, base=base)


def _is_flat_grid(cells: Sequence[Item], board: Board) -> bool:
    """Whether more steps are knight's moves if the numbers are steps than if they are cells."""
    sound = list(sound_cells(cells))
    if len(sound) != board.size:
        return False
    by_step = [cell for _, cell in sorted(zip(((y, x) for x, y in sound), board, strict=True))]
    as_cells, as_steps = (sum(starmap(is_knight_move, pairwise(w))) for w in (sound, by_step))
    return as_steps > max(as_cells, len(sound) // 2 - 1)


def advice(cells: Sequence[Item], layout: str, board: Board, swapped: bool) -> str:
    """A hint at how cells that leave a board would fit it, if a simple mistake explains them."""
    seen = extent(cells)
    if seen is None or layout == "indices":
        return ""
    size = seen.width, seen.height
    if board.holes and all(cell in board or cell in board.holes for cell in sound_cells(cells)):
        return ""
    if layout == "coordinates" and size == (board.width, board.height):
        x, y = map(show_number, seen.origin)
        return f"; the cells would fit with the shift stated as {x},{y} (shift_x={x}, shift_y={y})"
    left, top = board.origin
    if layout != "coordinates":
        fits = size == (board.height, board.width)
        return f"; it fits a board of {show_size(seen)}, width first" if fits else ""
    if all((y - top + left, x - left + top) in board for x, y in sound_cells(cells)):
        meant, read = ("(x, y)", "(row, column)") if swapped else ("(row, column)", "(x, y)")
        return f"; the cells look like {meant}, not {read}, and fit with that order stated"
    return ""
