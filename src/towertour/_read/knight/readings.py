"""Place a list of cells on the stated board."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, pairwise
from math import isqrt
from typing import Any, NamedTuple

from towertour._base.arguments import as_row
from towertour._base.documents import version_of
from towertour._base.errors import ReadError
from towertour._base.violations import ViolationKind as Kind
from towertour._base.wording import counted, show_number
from towertour._knight.board import Board, last_cell, moved
from towertour._knight.cell import Cell, Pair
from towertour._knight.notation import Notation
from towertour._knight.problem import Problem
from towertour._knight.rules import Item, Slip, Slips, extent, sound_cells
from towertour._read.columns import whole_number
from towertour._read.knight.grids import cell_at, circuit, shown_board, walk_through
from towertour._read.knight.stated import Stated
from towertour._read.listing import Damage, Listing, counts_up

# By its layout, a step is a pair (x, y), a square as (file, -rank), an index, or a grid's row.
Cells = Listing[Any]


class TourReading(NamedTuple):
    """All that the judge needs. The steps stop at the damage, if there is any."""

    problem: Problem | None  # None if nothing shows a board
    steps: Sequence[Item]
    notation: Notation
    slips: Slips
    damage: Damage | None
    inferred: tuple[str, ...]


def reading_of(listing: Cells, stated: Stated) -> TourReading:
    """The first reading of a list."""
    listing = _as_stated(listing, stated)
    damage, layout, board = listing.damage, listing.layout, stated.board
    steps = listing.steps[: damage.after] if damage else listing.steps
    lines: Sequence[int | None] = listing.lines
    cells: Sequence[Item] = []
    first_step, first_index, slips = 1, 0, dict[int, Slip]()
    if not steps or (damage and layout in ("grid", "successors")):
        pass
    elif layout == "grid":
        board = board or shown_board(steps, stated.placed((1, 1)).origin)
        cells, first_step, lines = walk_through(steps, listing.lines, board)
    elif layout in ("indices", "successors"):
        first_index = _first_index(steps, board := _flat_board(steps, stated))
        cells = [cell_at(index - first_index, board) for index in steps]
        if layout == "successors":
            cells, lines = circuit(steps, first_index, board, stated.problem(board).start), ()
        for at, index in listing.departures.items():
            slips[at] = _departure(cell_at(index - first_index, board))
    else:
        board, cells = _placed(listing, steps, stated, slips)
    if listing.numbers and layout != "grid":
        first_step = _check_numbers(listing.numbers[: len(cells)], slips)
    if board and stated.continues and (given := _left_out(cells, stated.problem(board).beginning)):
        cells, lines = [*given, *cells], lines and [*[lines[0]] * len(given), *lines]
        slips, first_step = {at + len(given): slip for at, slip in slips.items()}, 1
    if board and board.size == 1 == board.width and not (stated.board or listing.fields):
        board = None
    inferred: tuple[str, ...] = () if stated.board else ("board",)
    if board and board is not stated.board and board.origin != stated.placed((1, 1)).origin:
        inferred += ("shift",)
    names = stated.order == "row,col", stated.in_squares and layout == "grid", stated.continues
    notation = Notation(board or Board(1), layout, first_step, first_index, lines, *names)  # type: ignore[arg-type]
    problem = stated.problem(board) if board else None
    return TourReading(problem, cells, notation, slips, damage, inferred)


def _as_stated(listing: Cells, stated: Stated) -> Cells:
    """A flat list in the stated layout. Any other list has to be in it."""
    steps, wanted = listing.steps, stated.layout
    if listing.layout == "indices" and stated.continues and stated.placed((1, 1)).size > 1:
        raise ReadError("a tour has to be written as squares or as a grid, not as indices")
    if listing.layout == "indices" and wanted == "successors":
        return Listing(steps, wanted, listing.lines, damage=listing.damage)
    if listing.layout == "indices" and wanted == "grid" and steps and not listing.damage:
        if len(steps) % (width := _flat_board(steps, stated).width):
            raise ReadError(f"these numbers do not fill rows of {width:,}")
        rows = [steps[at : at + width] for at in range(0, len(steps), width)]
        return Listing(rows, wanted, listing.lines[::width])
    if wanted not in (None, listing.layout) and steps and not listing.damage:
        raise ReadError(f"this answer is laid out as {listing.layout}, not as {wanted}")
    return listing


def _flat_board(numbers: Sequence[int], stated: Stated) -> Board:
    if stated.board:
        return stated.board
    count = len(numbers) - 1 if len(numbers) > 1 and numbers[0] == numbers[-1] else len(numbers)
    for size in (count, max(numbers) + 1 if 0 in numbers else max(numbers)):
        if size > 0 and isqrt(size) ** 2 == size:
            return stated.placed((isqrt(size), isqrt(size)))
    cause = f"this list of {counted(count, 'number')} reads as cell indices, but they fill "
    raise ReadError(cause + "no square board; state the board's width and height")


def _first_index(indices: Sequence[int], board: Board) -> int:
    """0 or 1. A finished list shows it by its least number; an unfinished one may not."""
    x, y = next(iter(board))
    is_late = (y - board.origin.y) * board.width + x - board.origin.x not in indices
    is_past = max(indices) >= board.width * board.height
    return int(0 not in indices and (is_past or (is_late and len(indices) >= board.size > 1)))


def _departure(cell: Pair) -> Slip:
    return Slip(Kind.MALFORMED, "this move leaves from {}", (cell,))


def _placed(
    listing: Cells, steps: Sequence[Pair], stated: Stated, slips: dict[int, Slip]
) -> tuple[Board, Sequence[Pair]]:
    """The board of some pairs or squares, and their cells. A wrong departure adds a slip."""
    departures = list(listing.departures.values())
    if listing.layout == "squares":
        board = stated.board or stated.placed(
            (max(steps)[0] + 1, max(1, -min(y for _, y in steps)))
        )
        dx, dy = board.origin.x, board.origin.y + board.height
        steps, departures = ([(x + dx, y + dy) for x, y in it] for it in (steps, departures))
    else:
        if stated.order == "row,col" and listing.is_bare and not listing.fields:
            steps, departures = ([(y, x) for x, y in it] for it in (steps, departures))
        board = _board_of_pairs(listing, steps, stated)
    slips.update(zip(listing.departures, map(_departure, departures), strict=True))
    return board, steps


def _board_of_pairs(listing: Cells, pairs: Sequence[Pair], stated: Stated) -> Board:
    own = _own_board(listing.fields) if listing.fields else None
    if board := stated.board:
        # Coordinates count from 1 if none is 0 and one would be off the board from 0.
        if listing.is_exact or listing.fields or 0 in chain.from_iterable(pairs):
            return board
        is_past = any(x == board.width or y == board.height for x, y in pairs)
        return stated.placed((1, 1), (1, 1)) if is_past else board
    seen = extent(pairs) or Board(1)
    left, top = stated.placed(
        (1, 1), (own if own and "origin" in listing.fields else seen).origin
    ).origin
    right, bottom = last_cell(seen)
    return moved(own or Board(max(1, right - left + 1), max(1, bottom - top + 1)), (left, top))


def _own_board(fields: Mapping[str, Any]) -> Board | None:
    """The board that a document in our own format gives."""
    if version_of(fields) == "2" and not as_row(fields.get("holes")):
        raise ReadError("format version 2 is for boards with holes, and this document has none")
    if "width" not in fields and "height" not in fields:
        return None
    try:
        corners = (fields["width"], fields["height"]), fields.get("origin", (0, 0))
        pairs: list[Any] = [
            list(map(whole_number, it)) for it in (*corners, *fields.get("holes", ()))
        ]
        return Board(pairs[0][0], pairs[0][1] or 0, origin=pairs[1], holes=pairs[2:])
    except (KeyError, TypeError, ValueError):
        raise ReadError("this document's width, height and holes are not a board's") from None


def _check_numbers(numbers: Sequence[int | None], slips: dict[int, Slip]) -> int:
    """The number of the first step. A slip is added where a later one is not one more."""
    if None in numbers[1:-1] or not counts_up(numbers):
        return 1
    for at, (before, number) in enumerate(pairwise(numbers), 1):
        if before is not None and number not in (None, before + 1) and at - 1 not in slips:
            reason = f"step {show_number(number or 0)} follows step {show_number(before)}"
            slips.setdefault(at, Slip(Kind.BAD_NUMBERING, reason))
    return (numbers[1] or 1) - 1 if numbers[0] is None else numbers[0]


def _left_out(cells: Sequence[Item], beginning: Sequence[Pair]) -> Sequence[Pair]:
    """The cells of a beginning that an answer goes on from, and does not repeat."""
    if not beginning or not cells or cells[0] == beginning[0]:
        return ()
    return beginning[:-1] if cells[0] == beginning[-1] else beginning


def plain_cells(listing: Cells, stated: Stated) -> Iterator[Cell]:
    """The cells of a list that no board is stated for, or ReadError if they contradict it."""
    _, steps, notation, slips, *_ = reading_of(listing, stated)
    for at, step in enumerate(steps):
        if slip := step if isinstance(step, Slip) else slips.get(at):
            raise ReadError(slip.message(notation), line=notation.line(at))
    return map(Cell._make, sound_cells(steps))
