"""What else a list of cells may be: meant in another way (rule 5), or an excerpt (rule 2)."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

import attrs

from towertour._base.wording import show_number
from towertour._knight.rules import extent
from towertour._read.knight.readings import Cells, reading_of
from towertour._read.knight.stated import Stated
from towertour._read.listing import Listing, in_numbered_order

_FLAT = 'if these are no indices, state the layout as "{}"'


def other_ways(listing: Cells, stated: Stated) -> Iterator[tuple[Cells, Stated, str]]:
    """Yield each other way in which a list may be meant, with what would state it."""
    steps, layout, board = listing.steps, listing.layout, stated.board

    def pairs(cells: Iterable[Sequence[Any]]) -> Cells:
        return Listing([(x, y) for x, y in cells], "coordinates", damage=listing.damage)

    if layout == "coordinates":
        has_places = stated.beginning or stated.end or stated.clues or (board and board.holes)
        is_lopsided = has_places or (board and board.width != board.height)
        if listing.is_bare and not stated.order and is_lopsided:
            advice = 'if each pair is a row and a column, state the order as "row,col"'
            yield pairs((y, x) for x, y in steps), stated, advice
        is_open = board and board.origin == (0, 0) and (stated.shift_x is None or has_places)
        if is_open and 0 not in chain.from_iterable(steps) and (seen := extent(steps)):
            left, top = seen.origin if len(steps) > 9 and not listing.damage else (1, 1)
            advice = f"it fits with the shift stated as {show_number(left)},{show_number(top)}"
            yield pairs((x - left, y - top) for x, y in steps), stated, advice
        headers = (0, 1), board and (board.width, board.height)
        is_size = all(max(cell) < min(steps[0]) for cell in steps[1:])
        if listing.is_bare and (steps[0] in headers or is_size):
            yield pairs(steps[1:]), stated, "if the first row is a header or a size, delete it"
    if listing.spare and (turned := in_numbered_order(listing, listing.spare)) is not listing:
        yield turned, stated, 'if the number beside each cell is its turn, call it "step"'
    if layout == "indices" and not stated.layout:
        if steps[-1] == len(steps) - 1:
            yield (
                listing.part(0, len(steps) - 1),
                stated,
                "if the last number is a count, delete it",
            )
        yield listing, attrs.evolve(stated, layout="grid"), _FLAT.format("grid")
        yield listing, attrs.evolve(stated, layout="successors"), _FLAT.format("successors")
        if len(steps) % 2 == 0:
            halves = zip(steps[::2], steps[1::2], strict=True)
            yield pairs(halves), stated, "if these are pairs, put each in brackets"
    numbers = list(chain.from_iterable(steps)) if layout == "grid" and not stated.layout else []
    if set(map(type, numbers)) == {int} and not listing.damage:
        yield (
            Listing(numbers, "indices"),
            stated,
            'if this is one list, state the layout as "indices"',
        )
        yield Listing(steps[1:], "grid"), stated, "if the first row is a header, delete it"
        if board and len(steps[0]) == board.width + 1:
            narrower = Listing([row[:-1] for row in steps], "grid")
            yield narrower, stated, "if the last column has sums, delete it"
        if len(steps) == 2:
            yield pairs(zip(*steps, strict=True)), stated, "if these are xs and ys, transpose them"
    if layout == "grid" and board and (len(steps), len(steps[0])) == (board.width, board.height):
        turned = Listing([list(column) for column in zip(*steps, strict=False)], "grid")
        yield turned, stated, f"it fits a board of {board.height}x{board.width}, width first"


def is_excerpt(part: Cells, whole: Cells, stated: Stated) -> bool:
    """Whether a list is a run of a tour's steps, or a grid that agrees with it."""
    reading = reading_of(whole, stated)
    board, tour = reading.notation.board, list(reading.steps)
    if part.layout == "grid":
        (left, top), steps = board.origin, {cell: at for at, cell in enumerate(tour)}
        marks = (
            (left + x, top + y, n) for y, row in enumerate(part.steps) for x, n in enumerate(row)
        )
        offsets = {n - steps.get((x, y), -2) for x, y, n in marks if isinstance(n, int) and n > 0}
        return offsets in (set(), {0}, {1})
    cells = list(reading_of(part, Stated(board, *board.origin, order=stated.order)).steps)
    at = tour.index(cells[0]) if cells and cells[0] in tour else 0
    return tour[at : at + len(cells)] == cells
