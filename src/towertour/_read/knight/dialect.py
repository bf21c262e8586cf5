"""How objects, tables and matches become a tour's cells."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence, Set
from itertools import chain, pairwise, product
from operator import eq, itemgetter
from typing import Any

import attrs

from towertour._base.arguments import as_row
from towertour._base.documents import TOUR_FORMAT
from towertour._base.items import in_memory, ordered
from towertour._base.wording import quoted
from towertour._knight.cell import Cell, KnightMove, Pair
from towertour._knight.fastpath import tour_of
from towertour._knight.tour import Tour
from towertour._read.columns import by_role, is_blank, of_numbered_rows, whole_number, whole_numbers
from towertour._read.dialect import Dialect, Table
from towertour._read.knight import phrases, places, rows
from towertour._read.knight.places import is_place, of_moves, places_of
from towertour._read.knight.readings import Cells
from towertour._read.knight.stated import Stated
from towertour._read.knight.walker import CellWalker
from towertour._read.listing import Listing, Memo, commonest, in_numbered_order, listing_of
from towertour._read.page import Page
from towertour._read.wording import Wording, line_of, other_words


class TourDialect(Dialect[Any]):
    OWN_FORMAT = TOUR_FORMAT
    STEP = "cell"
    EXAMPLE = "at {x},{y}"
    COLUMNS = "a table of a tour needs the columns x and y, or row and col, or square"
    NEEDED = ({"x", "y"}, {"square"}, {"place"}, {"y x"}, {"from", "to"}, {"from x", "to y"})
    ROLE_WORDS = "x|y|r|c|row|col|column|file|square|position|pos|cell|field|coord\\w*|from"

    def __init__(self, stated: Stated) -> None:
        self.stated, self.strict = stated, stated.strict
        self.layout, self.template = stated.layout, stated.template
        self.values, self.fields_of = phrases.VALUES, phrases.fields_of
        self.role_of, self.wordings_for = phrases.role_of, phrases.wordings_for

    def of_table(self, table: Table) -> Cells:
        columns, lines = by_role(table, self), table.lines
        if "y x" in columns:
            columns["pair"] = [it and it[::-1] for it in map(places.as_pair, columns["y x"])]
        for role, x, y in (
            ("pair", "x", "y"),
            ("from", "from x", "from y"),
            ("to", "to x", "to y"),
        ):
            if xs := y in columns and columns.get(x):
                xs = xs if str(xs[0]).isalpha() and len(str(xs[0])) == 1 else whole_numbers(xs)
                columns[role] = list(zip(xs, whole_numbers(columns[y]), strict=True))
        numbers = whole_numbers(columns.get("step") or columns.get("move", ()))
        ways = [places_of(columns[it]) for it in ("square", "pair", "place") if it in columns]
        if (
            (starts := columns.get("from"))
            and (ends := columns.get("to"))
            and len({*map(str, ends)}) > 1
        ):
            ends = ends[:-1] if is_blank(ends[-1]) else ends
            if is_blank(starts[0]):
                starts, ends = starts[1:] or ends, ends[1:]
            else:
                lines, numbers = lines and [lines[0], *lines], numbers and [None, *numbers]
            ways = [of_moves(starts[: len(ends) or 1], ends)]
        listing, *others = [way for way in ways if way.steps] or ways or [places_of([])]
        if others and listing.layout == "squares" != others[0].layout:
            _check_beside(listing, others[0].steps)
        listing.is_exact, listing.is_bare = False, listing.is_bare and "pair" not in columns
        spare = (
            whole_numbers(it) for name, it in zip(*table[:2], strict=True) if not self.role_of(name)
        )
        listing.spare = next((it for it in spare if len(set(it)) == len(listing)), ())
        return of_numbered_rows(listing, numbers, lines)

    def of_model(self, value: object) -> Cells | None:
        if not isinstance(value, Tour):
            return None
        fields = attrs.asdict(value.board, recurse=False)
        return Listing(in_memory(ordered(value, "cells")), "coordinates", fields=fields)

    def of_mapping(self, mapping: Mapping[object, object]) -> Cells | None:
        keys, values = list(mapping), list(mapping.values())
        for steps, cells in ((keys, values), (values, keys)) if keys[3:] else ():
            is_cell = is_place(cells[0]) or (cells is keys and places.as_pair(cells[0]))
            if is_cell and whole_number(steps[0]) is not None:
                return of_numbered_rows(places_of(cells), whole_numbers(steps), ())
        return None

    def of_items(self, items: Sequence[Any]) -> Cells | None:
        first = items[0] if items else (0, 0)
        if isinstance(first, str | bytes):
            return places_of(items) if places.as_square(first) and not self.template else None
        parts = as_row(first) or ()
        if len(parts) in (2, 3) and any(type(it) is not int and is_place(it) for it in parts[:2]):
            a, b = zip(*((*(as_row(it) or ()), it, it)[:2] for it in items), strict=True)
            if is_place(a[0]) and is_place(b[0]):
                return of_moves(a, b)
            cells, steps = (a, b) if is_place(a[0]) else (b, a)
            return of_numbered_rows(places_of(cells), whole_numbers(steps), ())
        sizes = [len(it if type(it) is list else as_row(it) or ()) for it in items[:5] or [first]]
        size = commonest(sizes)
        if size == 2 and self.layout != "grid":
            board = self.stated.board if type(first) is list else None
            if board and (trail := tour_of(items, board)):  # a tour is held as its cells' numbers
                return Listing(trail, "coordinates", is_bare=True)
            pairs = (listing := places_of(items)).steps
            if pairs[7:] and all(a[1] == b[0] for a, b in pairwise(pairs[:8])):  # edges of indices
                return of_moves([a for a, _ in pairs], [b for _, b in pairs], self._flat)
            return listing
        return self._grid(items) if size else self._flat(items)

    def _flat(self, items: Sequence[Any]) -> Cells:
        listing = listing_of(items, whole_numbers(items), "indices", "an integer")
        return listing if self.layout else rows.doubting_flat(listing, self.stated.board)

    def _grid(self, items: Sequence[Any]) -> Cells:
        for at, row in enumerate(items):
            if not _is_row(row) or len(row) != len(items[0]):
                cause = f"row {at + 1:,}, {quoted(row)}, is not as long as the first"
                return Listing[Any](items[:at], "grid").spoil_step(at, cause)
        if set(map(type, chain.from_iterable(items))) != {int} or {*map(type, items)} != {list}:
            items = [[rows.mark_of(str(value).strip()) for value in row] for row in items]
        if self.layout == "indices":
            return self._flat([*chain.from_iterable(items)])
        return Listing(items, "grid") if self.layout else rows.of_block(items, ())

    def is_answer(self, item: Any) -> bool:
        if type(item) in (list, tuple, Cell) and len(item) < 3:
            return False
        if isinstance(item, Tour) or not _is_row(item) or len(item) < 3:
            return isinstance(item, Tour)
        if whole_number(first := next(iter(item))) is not None and not isinstance(first, str):
            return self.layout != "grid" and rows.is_whole_list(
                whole_numbers([*item]), self.stated.board
            )
        are_steps = (
            is_place(it) or _is_row(it) or isinstance(it, KnightMove | Mapping) for it in item
        )
        return all(is_step for is_step, _ in zip(are_steps, range(3), strict=False))

    def of_rows(self, matches: Sequence[Any], wording: Wording) -> Cells:
        xs, ys, squares, numbers = (map(itemgetter(at), matches) for at in range(4))
        if matches[0][2]:
            texts = map(str.lower, squares) if wording.is_template else squares
            listing: Cells = Listing(Memo(places.square_of).each(texts), "squares")
        else:
            pairs = list(zip(map(int, xs), map(int, ys), strict=True))
            listing = Listing(pairs, "coordinates", is_bare=wording.is_bare)
        listing.numbers = whole_numbers(list(numbers)) if matches[0][3] else ()
        return listing

    def holds_values(self, listing: Cells) -> Callable[[str], bool]:
        is_squares, ends = listing.layout == "squares", {*listing.steps[:1], *listing.steps[-1:]}
        cell = re.compile(rf"\b{phrases.SQUARE}\b" if is_squares else r"\d\W{1,4}\d")

        def test(text: str) -> bool:
            line = line_of(text := text[:1000], self.wordings_for(self.template))
            named = self.of_rows(line.rows, line.form.wording).steps if line else ()
            words = other_words(cell.sub(" ", text))
            is_an_end = {*named} <= ends and (words[1:] or (named and ":" in text))
            if is_an_end or len(words) > 3:
                return False  # a sentence about the tour
            is_scrap = re.fullmatch(r"\W*+(?:\w{1,2}\b\W*+){1,3}", text)
            return bool(cell.search(text) or is_scrap)

        return test

    def walker(self, listing: Cells) -> CellWalker:
        return CellWalker(listing.steps, self.stated.board.size if self.stated.board else None)

    def finished(self, listing: Cells, gaps: Sequence[str]) -> Cells:
        cells = places.doubting_jumps(listing).steps
        if len(cells) == 1 and not (self.stated.continues or self.template):
            listing.doubt = "one cell may only be the start, or a size"
        if len(cells) == 2 and re.search(r"[a-z] [a-z]|[a-z]:", gaps[1]):
            listing.doubt = "these words may only name the tour's ends"
        is_linked = (
            cells[2:] and listing.lines[0] == listing.lines[1] and places.LINK.fullmatch(gaps[1])
        )
        if is_linked or (cells[2:] and any(map(eq, cells, cells[1:]))):
            listing = places.without_departures(listing, gaps)
        elif listing.beside:
            _check_beside(listing, listing.beside)
        return in_numbered_order(listing, listing.numbers)

    def read_page(self, page: Page, running: Callable[[], list[Cells]]) -> list[Cells]:
        if found := places.lines_of_squares(page, self.stated.board):
            return found
        is_worded = self.layout in ("squares", "coordinates")
        found = [] if is_worded else [*rows.number_lists(page, self.stated.board, self.layout)]
        return found + running() if page.rest() else found


def _is_row(item: object) -> bool:
    return isinstance(item, Collection) and not isinstance(item, str | bytes | Set | Mapping)


def _check_beside(listing: Cells, beside: Sequence[Pair | None]) -> None:
    """Find where a cell's other name follows a rule unlike the rest, if most follow one."""
    turns = list(product((0, 1), (1, -1), (1, -1)))
    rules = {
        at: {(k, i, j, other[0] - i * cell[k], other[1] - j * cell[1 - k]) for k, i, j in turns}
        for at, (cell, other) in enumerate(zip(listing.steps, beside, strict=False))
        if other
    }
    for usual, count in Counter(chain(*rules.values())).most_common(1):
        for at in (at for at, own in rules.items() if usual not in own and 2 * count > len(rules)):
            listing.spoil_step(at, "this step's square and its coordinates are different cells")
