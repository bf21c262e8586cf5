"""Make cells of squares and pairs, and of moves that each have a from and a to."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain, starmap
from typing import Any

import attrs

from towertour._base.arguments import as_row
from towertour._base.wording import letters_number
from towertour._knight.board import Board
from towertour._knight.cell import JUMPS, Cell, Pair, as_cell, is_bare
from towertour._read.columns import whole_number
from towertour._read.knight.phrases import SQUARE, wordings_for
from towertour._read.knight.readings import Cells
from towertour._read.listing import Listing, Memo, listing_of
from towertour._read.page import Page
from towertour._read.wording import ARROW, line_of, masked

LINK = re.compile(rf"\W*(?:{ARROW}|[-–—x]|\bto\b)\W*")
_SQUARE = re.compile(SQUARE)
_file_number = lru_cache(maxsize=1024)(letters_number)
_SHARED = 4096  # cells, which many small tours then hold only once


@lru_cache(maxsize=_SHARED)
def _shared_pair(x: int, y: int) -> Pair:
    return x, y


@lru_cache(maxsize=4 * _SHARED)
def square_of(text: str) -> Pair | None:
    """A square as its file and its negated rank, which goes down as y does."""
    if not (found := _SQUARE.fullmatch(text.strip())):
        return None
    file = (square := found["square"]).rstrip("0123456789")
    return _file_number(file), -int(square[len(file) :])


def as_square(item: object) -> Pair | None:
    if type(item) is str:
        return square_of(item) if len(item) < 20 else None
    row = as_row(item) or ()
    if len(row) == 2 and isinstance(row[0], str):  # a file and a rank
        item = f"{row[0]}{whole_number(row[1])}"
    return square_of(item) if isinstance(item, str) and len(item) < 20 else None


def as_pair(item: object) -> Pair | None:
    if isinstance(item, str):
        line = line_of(item, wordings_for(None))
        item = line.rows[0][:2] if line and len(line.rows) == 1 and not line.form.lead else None
    row = [whole_number(value) for value in as_row(item) or ()]
    return as_cell(row if is_bare(item) else item)


def is_place(item: object) -> bool:
    return bool(as_square(item) or (not isinstance(item, str) and as_pair(item)))


def places_of(items: Sequence[Any]) -> Cells:
    """The cells that some squares or pairs are, up to the first that is neither."""
    kinds = set(map(type, items))
    is_plain = kinds <= {tuple, list, Cell} and set(map(len, items)) == {2}
    if is_plain and set(map(type, chain.from_iterable(items))) == {int}:
        is_shared = list in kinds and len(items) < _SHARED
        pairs = starmap(_shared_pair, items) if is_shared else map(tuple, items)
        listing: Cells = Listing(list(pairs), "coordinates")
    elif any(map(as_square, items[:2])):
        return listing_of(items, list(map(as_square, items)), "squares", "a chess square")
    else:
        listing = listing_of(items, list(map(as_pair, items)), "coordinates", "a pair of integers")
    listing.is_exact = bool(items) and type(items[0]) is Cell
    listing.is_bare = kinds == {tuple} or (bool(items) and is_bare(items[0]))
    return doubting_jumps(listing)


def doubting_jumps(listing: Cells) -> Cells:
    cells = listing.steps
    if len(cells) <= len(JUMPS) and {*cells} <= {*JUMPS} and min(chain(*cells), default=0) < 0:
        listing.doubt = "these pairs may only be the knight's jumps"
    return listing


def lines_of_squares(page: Page, board: Board | None) -> list[Cells]:
    """Take a page on which each line is as many squares as the stated board has, and no more."""
    found: list[Cells] = []
    for line, number in zip(page.lines, page.numbers, strict=True) if board else ():
        if not (names := line.split()):
            continue
        if board and not 3 < len(names) == board.size:
            return []
        cells = list(map(square_of, names))
        if not all(cells):
            return []
        found.append(Listing(cells, "squares", (number,) * len(cells), (number, number)))
    page.take(0, len(page.lines) if found else 0)
    return found


def of_moves(
    starts: Sequence[Any], ends: Sequence[Any], of: Callable[[Sequence[Any]], Cells] = places_of
) -> Cells:
    """The cells of moves that each have a from and a to."""
    listing, leaving = of([starts[0], *ends]), of(starts)
    pairs = enumerate(zip(leaving.steps, listing.steps, strict=False), 1)
    listing.departures = {at: start for at, (start, knight) in pairs if start != knight}
    if 2 * len(listing.departures) > len(starts) > 3:
        listing.doubt = "these moves may be in no order; list them as they are played"
    return listing.spoil_step(len(leaving) + 1, leaving.damage.cause) if leaving.damage else listing


def without_departures(listing: Cells, gaps: Sequence[str]) -> Cells:
    """The list with one cell for each move, if it is written as moves with a from and a to.

    The two cells of a move have a joint of their own, unlike that between moves.
    """
    cells, numbers, damage = listing.steps, listing.numbers, listing.damage
    joints = Memo[str, str](lambda gap: re.sub(" +", " ", masked(gap))).each(gaps[: len(cells)])
    link = joints[2 if cells[0] == cells[1] and joints[1] != joints[2] else 1]
    leaving = {at for at in range(1, len(cells) - 1) if joints[at + 1] == link != joints[at]}
    are_pairs = joints.count(link) <= len(leaving) + 1
    do_repeat = 2 * sum(cells[at] == cells[at - 1] for at in leaving) > len(leaving)
    signs = [are_pairs, do_repeat, LINK.fullmatch(link) is not None]
    if not leaving or signs.count(True) < 2 or (link.startswith("\n") and len(leaving) < 4):
        return listing
    kept = [at for at in range(len(cells)) if at not in leaving]
    odd = {at + 1 for at in leaving if cells[at] != cells[at - 1]}
    return attrs.evolve(
        listing,
        steps=[cells[at] for at in kept],
        lines=[listing.lines[at] for at in kept],
        numbers=[None, *(numbers[at - 1] for at in kept[1:])] if numbers and are_pairs else (),
        departures={new: cells[at - 1] for new, at in enumerate(kept) if at in odd},
        spare=(),
        damage=damage and damage._replace(after=sum(at < damage.after for at in kept)),
    )
