"""Find the lists in Python objects, be they the caller's own or parsed from a text."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, Generic

from towertour._base.documents import check_format, own_fields
from towertour._base.errors import ReadError
from towertour._base.items import in_memory, ordered
from towertour._base.limits import MAX_NESTING
from towertour._read.columns import by_position, columns_table, frame_table, name_words, rows_table
from towertour._read.dialect import Dialect, Table
from towertour._read.listing import Listing, S
from towertour._read.literals import NOWHERE, Literal
from towertour._read.source import joined_lines

LIST_WORDS = {"moves", "tour", "tours", "cells", "solution", "solutions", "path", "paths"}
LIST_WORDS |= {"grid", "steps", "board", "answer"}
_OPENING = 20  # items that show whether a list holds steps


class Objects(Generic[S]):
    """A reader of objects. A `literal` is the text that an object was parsed from, if any."""

    def __init__(
        self, dialect: Dialect[S], of_text: Callable[[str | bytes, int], list[Listing[S]]]
    ) -> None:
        self._dialect, self._of_text = dialect, of_text

    def lists(self, value: Any, literal: Literal = NOWHERE, depth: int = 0) -> list[Listing[S]]:
        """The lists in a value that is meant as an answer."""
        if depth > MAX_NESTING:
            raise ReadError("this answer is nested too deeply, or holds itself")
        if isinstance(value, str | bytes):
            return [literal.holding(found) for found in self._of_text(value, depth + 1)]
        if isinstance(value, Mapping):
            return self._of_mapping(value, literal, depth)
        if type(value) not in (list, tuple):
            if own := self._dialect.of_model(value):
                return [own]
            if table := frame_table(value):
                return self._of_table(table, literal, depth)
            value = ordered(value, f"{self._dialect.STEP}s")
        items = in_memory(value)
        if items and self._dialect.is_answer(items[0]):
            each = (self.lists(it, literal.part(at), depth + 1) for at, it in enumerate(items))
            return [listing for found in each for listing in found]
        lines = literal.lines(len(items))
        table = rows_table(items, self._dialect) if items else None
        is_named = table and self._dialect.names_steps(table.names)
        listing = None if is_named else self._dialect.of_items(items)
        if table and not (listing and listing.layout == "positions"):
            has_header = any(len(column) < len(items) for column in table.columns)
            table = table._replace(lines=lines[1:] if has_header else lines)
            return self._of_table(table, literal, depth)
        if listing:
            if lines and len(listing) > len(items):  # moves have one cell more, and rows many
                lines = [lines[at * len(items) // len(listing)] for at in range(len(listing))]
            return [listing.locate(lines, literal.span())]
        found = self._of_text(joined_lines(items), depth + 1)
        return [listing.moved(lines) if lines else listing for listing in found]

    def lists_among(self, value: Any, literal: Literal, depth: int) -> list[Listing[S]]:
        """The lists in a value that need not hold any."""
        if isinstance(value, str | bytes) or not hasattr(value, "__iter__"):
            return []
        if not isinstance(value, list | tuple) or depth > MAX_NESTING:
            return self.lists(value, literal, depth)
        if found := self._as_list(value, literal, depth):
            return found
        inner = ((at, it) for at, it in enumerate(value) if isinstance(it, Mapping | list))
        each = (self.lists_among(it, literal.part(at), depth + 1) for at, it in inner)
        return [listing for found in each for listing in found]

    def _as_list(self, items: Sequence[Any], literal: Literal, depth: int) -> list[Listing[S]]:
        """The lists in some objects if they are meant as steps, though the first may be damaged."""
        dialect = self._dialect
        if not items or dialect.is_answer(items[0]) or dialect.is_position(items):
            return []
        if (table := rows_table(items[:2], dialect)) and dialect.names_steps(table.names):
            return self.lists(items, literal, depth)
        for own in (items, items[1:_OPENING]):
            with suppress(ReadError):
                found = self.lists(own, literal, depth + 1)
                if found and len(found[0]) >= min(len(items), 2) and not found[0].doubt:
                    return found if own is items else self.lists(items, literal, depth)
        return []

    def _of_table(self, table: Table, literal: Literal, depth: int) -> list[Listing[S]]:
        if self._dialect.names_steps(table.names):
            listing = self._dialect.of_table(table)
            listing.span = literal.span()
            return [listing]
        for name, column in zip(table.names, table.columns, strict=True):
            if self._dialect.role_of(name) == "move" and column and type(column[-1]) is not int:
                return self.lists(column, literal, depth + 1)  # each is a whole step
        return self.lists(by_position(table, self._dialect), literal, depth + 1)

    def _of_mapping(
        self, mapping: Mapping[Any, Any], literal: Literal, depth: int
    ) -> list[Listing[S]]:
        check_format(fields := own_fields(mapping), self._dialect.OWN_FORMAT)
        keys = [(key, name_words(key) if isinstance(key, str) else []) for key in mapping]

        def under(is_wanted: Callable[[list[str]], object]) -> Iterator[tuple[Any, Literal]]:
            for at, (key, words) in enumerate(keys):
                if is_wanted(words) and not isinstance(mapping[key], int | float):
                    yield mapping[key], literal.part(2 * at + 1)

        for mark in (["cells"], ["moves"]) if fields else (["final", "answer"], ["answer"]):
            for value, own in under(mark.__eq__):
                for listing in (found := self.lists(value, own, depth + 1)):
                    listing.is_marked, listing.fields = True, fields or listing.fields
                return found
        if steps := self._dialect.of_mapping(mapping):
            return [literal.holding(steps)]
        if table := columns_table(mapping, self._dialect):
            return [literal.holding(found) for found in self._of_table(table, NOWHERE, depth)]
        known, others = [], []
        for value, own in under(LIST_WORDS.intersection):
            if isinstance(value, str) or (isinstance(value, list) and not value):
                with suppress(ReadError):
                    known += self.lists(value, own, depth + 1)
            known += self.lists_among(value, own, depth + 1)
        for value, own in under(LIST_WORDS.isdisjoint):
            others += self.lists_among(value, own, depth + 1)
        return marked(others) or marked(known) or known or others


def marked(lists: list[Listing[S]]) -> list[Listing[S]]:
    return [listing for listing in lists if listing.is_marked]
