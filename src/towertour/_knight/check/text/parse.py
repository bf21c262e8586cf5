"""Make a walk of the last list in a text."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, product, repeat

from towertour._base.violations import Damage, ViolationKind
from towertour._base.wording import letters_number
from towertour._intake.finder import last_list
from towertour._intake.listing import Listing
from towertour._intake.reading import check_layout, refuse_damage
from towertour._intake.source import Text, source_of
from towertour._knight.board import Pair, show_cell
from towertour._knight.check.text.forms import FORMS, Square, grammar
from towertour._knight.check.text.steps import down_the_columns, from_to_pairs, with_numbers_checked
from towertour._knight.check.text.table import table_walk
from towertour._knight.check.transcript import Transcript
from towertour._knight.rules import Item

_SYMMETRIES = list(product((0, 1), (1, -1), (1, -1)))


def parse_walk(text: Text, layout: str | None, size: Pair | None) -> Transcript:
    """The walk in a text, with its damage. `layout` and the board's `size` are as stated."""
    source = source_of(text)
    listing = last_list(source, grammar())
    if listing.form == "numbers":
        walk = table_walk(listing, layout, size)
        linked: Sequence[bool] = ()
    else:
        walk, linked = _listed_walk(listing)
    walk = walk._replace(span=walk.span or listing.lines)
    check_layout(layout, walk.layout, listing.lines[0])
    # A list that is mostly damage is in some layout that is not known here.
    malformed = [
        (walk.line(at), item)
        for at, item in enumerate(walk.cells)
        if isinstance(item, Damage) and item.kind is ViolationKind.MALFORMED
    ]
    items = walk.size[1] if walk.size else len(walk.cells)
    refuse_damage(malformed, tolerated=min(items - 1, max(2, items // 3)))
    if walk.layout in ("squares", "coordinates"):
        walk = from_to_pairs(down_the_columns(walk), linked)
        walk = with_numbers_checked(_with_start(listing, walk))
    stated = source.fields.get("width", 0), source.fields.get("height", 0)
    return walk._replace(size=stated) if min(stated) > 0 else walk


def _listed_walk(listing: Listing) -> tuple[Transcript, list[bool]]:
    lines, items = zip(*listing.items(), strict=True)
    entries = listing.entries
    numbers = list(chain.from_iterable(e.numbers or repeat(None, e.size) for e in entries))
    linked = list(chain.from_iterable(e.linked or repeat(False, e.size) for e in entries))
    if listing.form == "squares":
        cells = square_cells(items)
        return Transcript(_checked_beside(cells, items), "squares", lines, numbers=numbers), linked
    return Transcript(items, "coordinates", lines, numbers=numbers), linked


def _checked_beside(cells: list[Item], squares: Sequence[Square | Damage]) -> list[Item]:
    """Coordinates beside squares may be in any convention, but all in the same."""
    both = [
        (at, cell, square.beside)
        for at, (cell, square) in enumerate(zip(cells, squares, strict=True))
        if isinstance(square, Square) and square.beside and not isinstance(cell, Damage)
    ]
    # A convention is a symmetry and an offset; each cell votes for one with every symmetry.
    votes = [
        {(swap, i, j, u - i * cell[swap], v - j * cell[not swap]) for swap, i, j in _SYMMETRIES}
        for _, cell, (u, v) in both
    ]
    usual = Counter(chain.from_iterable(votes)).most_common(1)
    for (at, _, beside), own in zip(both, votes, strict=True):
        if usual[0][0] not in own:
            cells[at] = Damage(f"the coordinates {show_cell(beside)} are not those of the square")
    return cells


def square_cells(squares: Sequence[Square | Damage]) -> list[Item]:
    files = {square.file for square in squares if not isinstance(square, Damage)}
    # A board that has a file "nb" has a file "aa" too; without one, the n is the knight's.
    knights = all(len(file) == 1 or re.fullmatch("[nN].", file) for file in files)
    number = {file: letters_number(file[-1] if knights else file) for file in files}
    return [s if isinstance(s, Damage) else (number[s.file], -s.rank) for s in squares]


def _with_start(listing: Listing, walk: Transcript) -> Transcript:
    """Take in a line such as "Start: a1" above a list of the moves that follow it."""
    row = listing.row_above()
    if row is None or listing.form == "numbers" or walk.slips or walk.lines is None:
        return walk
    entry = FORMS[listing.form](listing.tokens(row), True)
    if not entry or entry.size != 1 or not re.match(r"(?i)\W*(start|begin)", entry.label):
        return walk
    start = (square_cells(entry.items) if walk.layout == "squares" else entry.items)[0]
    numbered_on = walk.numbers and walk.numbers[0] in (1, 2)
    if not numbered_on or start in walk.cells[:-1]:
        return walk
    return walk._replace(
        cells=[start, *walk.cells],
        lines=[listing.line(row), *walk.lines],
        span=(listing.line(row), listing.lines[1]),
        numbers=[None, *walk.numbers],
    )
