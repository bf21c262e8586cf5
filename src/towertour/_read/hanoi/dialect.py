"""How objects, tables and matches become Hanoi moves."""

import re
from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import chain
from typing import Any

import attrs

from towertour._base.arguments import as_row
from towertour._base.documents import MOVES_FORMAT
from towertour._base.errors import ReadError
from towertour._base.lazy import LazySequence
from towertour._base.report import Layout
from towertour._base.wording import quoted
from towertour._hanoi.model import Move
from towertour._read.columns import by_role, is_blank, of_numbered_rows, whole_number, whole_numbers
from towertour._read.dialect import Dialect, Table
from towertour._read.hanoi import phrases, positions
from towertour._read.hanoi.readings import Moves, reading_of
from towertour._read.hanoi.stated import Stated
from towertour._read.hanoi.walker import MoveWalker
from towertour._read.hanoi.words import SIZES, SOURCE, TARGET, Written, kind_of, written
from towertour._read.listing import Memo, counts_up, in_numbered_order, listing_of
from towertour._read.page import Page
from towertour._read.wording import Row, Wording

_LAST_NUMBER = re.compile(r"(?<!\d)(\d{1,9})\D*\Z")
_remembered = lru_cache(maxsize=4096)(written)


def moves_of(rows: Sequence[Any]) -> Moves:
    """The moves that some pairs or triples are, up to the first that is unlike the rest."""
    # A long list has few different moves. The types come first, since True equals 1.
    if set(map(type, rows)) <= {tuple, list} and set(map(type, chain(*rows))) <= {int, str}:
        moves = list(map(_remembered, map(tuple, rows)))
    else:
        moves = [Written(*it) if type(it) is Move else written(as_row(it) or ()) for it in rows]
    kinds = [_kind(move) for move in dict.fromkeys(moves) if move]
    usual, is_exact = max(set(kinds), key=kinds.count, default=None), Move in map(type, rows[:3])
    if len(set(kinds)) > 1:
        fitting = (int, type(None)) if is_exact else (usual,)
        moves = [move if move and _kind(move) in fitting else None for move in moves]
    layout: Layout = "pairs" if usual is type(None) else "triples"
    listing = listing_of(rows, moves, layout, "a move like the others")
    listing.is_exact = is_exact
    return listing


def _kind(move: Written) -> type:
    return int if move.disk in SIZES else type(move.disk)


@lru_cache(maxsize=4096)
def _matched(row: Row) -> Written | None:
    disk, source, target = row[:3]
    move = written((source or "0", target) if disk is None else (disk, source or "0", target))
    return move._replace(source="") if move and source is None else move


class MoveDialect(Dialect[Written]):
    OWN_FORMAT = MOVES_FORMAT
    STEP = "move"
    EXAMPLE = "{source} to {target}"
    COLUMNS = "a table of moves needs the columns from and to"
    NEEDED = ({"source", "target"},)
    ROLE_WORDS = f"from|frm|{SOURCE}|{TARGET}"
    PLAN = phrases.PLAN

    def __init__(self, stated: Stated) -> None:
        self.stated, self.strict = stated, stated.strict
        self.layout, self.template = stated.layout, stated.template
        self.values = phrases.values_pattern([*stated.names[:100], *stated.ends])
        self.role_of, self.wordings_for = phrases.role_of, phrases.wordings_for
        self.fields_of = partial(phrases.fields_of, towers=stated.towers)

    def of_table(self, table: Table) -> Moves:
        columns, shown = by_role(table, self), positions.in_columns(table, self.stated.disks)
        parts = [columns[role] for role in ("disk", "source", "target") if role in columns]
        if parts[2:] and all(is_blank(disk) or disk == "top" for disk in parts[0]):
            del parts[0]
        numbers = whole_numbers(columns.get("step") or columns.get("move", ()))
        # A first row without a move is the start, if it shows one or says so.
        first = " ".join(str(column[0]) for column in table.columns if column)
        is_start = 1 in shown or re.search(r"(?i)\b(?:0|start|initial)\b", first)
        skip = 1 if is_start and is_blank(parts[-1][0]) and is_blank(parts[-2][0]) else 0
        rows = zip(*(part[skip:] if skip else part for part in parts), strict=True)
        is_text = isinstance(table.lines, array | range)
        listing = self._as_stated(
            moves_of(Memo[Any, Any](tuple).each(rows) if is_text else [*rows])
        )
        if len(parts) == 2 and not (listing.damage or shown):
            spare = (
                it[skip:] for name, it in zip(*table[:2], strict=True) if not self.role_of(name)
            )
            self._add_disks(listing, map(whole_numbers, spare))
        listing.shown = {count - skip: towers for count, towers in shown.items()}
        for count in (count for count, towers in listing.shown.items() if not towers):
            listing.spoil_step(max(count - 1, 0), "this row's position cannot be read")
        return of_numbered_rows(
            listing, numbers[skip:], table.lines[skip:] if skip else table.lines
        )

    def of_items(self, items: Sequence[Any]) -> Moves | None:
        first = items[0] if items else ()
        if isinstance(first, str | bytes):
            return None
        if positions.is_position(first):
            return positions.of_objects(items)
        size = len(first) if isinstance(first, list | tuple) else 0
        leading = (whole_number(_parts(item)[0]) for item in items[:9])
        if size > 2 and size + len(items) > 6 and counts_up([*leading]):  # each has its number
            numbers, rows = zip(*((it[0], it[1:]) for it in map(_parts, items)), strict=True)
            listing = of_numbered_rows(moves_of(rows), whole_numbers(numbers), ())
        else:
            listing = moves_of(items)
        listing.is_bare = not listing.is_exact
        return self._as_stated(listing)

    def _add_disks(self, listing: Moves, spare: Iterable[Sequence[int | None]]) -> bool:
        """Take the first of some columns of numbers that may be disks for those, if one is."""
        disks = next(filter(phrases.are_disks, spare), ()) if self.layout != "pairs" else ()
        if disks:
            moves = zip(disks, listing.steps, strict=True)
            listing.steps = [Written(disk, *move[1:]) for disk, move in moves]
            listing.has_spare_disks = self.layout is None
        return bool(disks)

    def _as_stated(self, listing: Moves) -> Moves:
        if self.layout == "pairs" and listing.layout != "pairs":
            pairs = Memo[Written, Written](lambda move: move._replace(disk=None))
            listing.steps, listing.layout = pairs.each(listing.steps), "pairs"
        return listing

    def is_position(self, value: object) -> bool:
        return positions.is_position(value)

    def is_answer(self, item: object) -> bool:
        if isinstance(item, LazySequence):
            return True
        first = _parts(item)[0]
        is_nested = isinstance(first, Move | Mapping) or as_row(first) is not None
        return is_nested and not positions.is_position(item)

    def of_rows(self, rows: Sequence[Row], wording: Wording) -> Moves:
        numbers = whole_numbers([row[3] for row in rows]) if rows[0][3] else []
        if wording.is_bare and rows[3:] and not numbers and rows[0][0]:
            leading = whole_numbers([row[0] for row in rows])
            if counts_up(leading):  # so they are no disks
                numbers, rows = leading, [(None, *row[1:]) for row in rows]
        moves = Memo(_matched).each([row[:3] for row in rows] if numbers else rows)
        listing = listing_of(rows, moves, wording.layout, "a move")
        listing.numbers, listing.is_bare = numbers, wording.is_bare
        return listing

    def holds_values(self, listing: Moves) -> Callable[[str], bool]:
        steps, ends = listing.steps, self.stated.ends
        names = {str(name) for move in set(steps) for name in (*move[1:], *ends)} - {""}
        if steps and (len(ends) < 2 or kind_of(steps[0].source) != kind_of(ends[0])):
            ends = [steps[0].source, steps[-1].target]
        return phrases.holding_values(sorted(names)[:100] or ["A"], list(map(str, ends)))

    def walker(self, listing: Moves) -> MoveWalker:
        stated = self.stated
        if stated.disks is None:
            named = (move.disk for move in set(listing.steps) if isinstance(move.disk, int))
            stated = Stated(min(max(named, default=64), 10_000) + 1, towers=8)
        whole = attrs.evolve(listing, damage=None)
        with suppress(ReadError):
            return MoveWalker(reading_of(whole, stated, keeps_strangers=True))
        loose = Stated(stated.disks, towers=stated.towers)
        return MoveWalker(reading_of(whole, loose, keeps_strangers=True))

    def finished(self, listing: Moves, gaps: Sequence[str]) -> Moves:
        steps, has_disks = listing.steps, {move.disk is not None for move in set(listing.steps)}
        if has_disks == {False} and (listing.numbers or listing.spare) and not self.template:
            before = [int(it[1]) if it else None for it in map(_LAST_NUMBER.search, gaps)]
            if self._add_disks(listing, (listing.spare, before[: len(steps)])):
                has_disks = {True}
        if listing.layout != "sentences" and len(has_disks) > 1:
            odd = [(it.disk is None) == (steps[0].disk is None) for it in steps].index(False)
            listing.spoil_step(odd, "this move has more or fewer values than the first")
        for at, (move, other) in enumerate(zip(steps, listing.beside, strict=False)):
            if other and kind_of(other.source) == kind_of(move.source) and _differ(move, other):
                listing.spoil_step(at, "this line has two moves that differ")
        if len(steps) == 1 and kind_of(source := steps[0].source) == "words":
            is_known = self.template or self.values.fullmatch(str(source))
            listing.doubt = listing.doubt if is_known else f"{quoted(source)} may be no tower"
        if listing.layout != "sentences" or not re.search(r"(?i)[a-z]{3}", gaps[0]):
            listing.layout = "triples" if True in has_disks else "pairs"
        return in_numbered_order(self._as_stated(listing), listing.numbers)

    def read_page(self, page: Page, running: Callable[[], list[Moves]]) -> list[Moves]:
        shown = positions.take_positions(page, self.stated.disks)
        found = [] if self.layout == "positions" else running()
        for listing in found if shown else ():
            if not listing.doubt:
                positions.beside_moves(listing, shown, page)
        return [*found, *positions.lists_of_positions(shown, page)]


def _differ(one: Written, other: Written) -> bool:
    return one[1:] != other[1:] or (one.disk != other.disk and None not in (one.disk, other.disk))


def _parts(item: object) -> tuple[object, ...]:
    return as_row(item) or (None,)
