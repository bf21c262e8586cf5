"""Rows under names, from CSV or from parsed records."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import Any

from towertour._base.violations import Damage
from towertour._base.wording import quoted
from towertour._text.exact.fields import WORD, NotExactError, Row, damaged
from towertour._text.exact.syntax import Parsed, item_lines, item_span

Fields = list[tuple[Any, Any]]

LONGEST_HEADER = 1000


class Table(ABC):
    names: Sequence[Any]
    span: tuple[int, int]
    find_lines: Callable[[], Iterable[int]]

    @abstractmethod
    def rows(self, names: Sequence[Any]) -> Iterator[Row]:
        """Some of the fields of each row. One that is missing is empty."""

    @abstractmethod
    def fields(self, names: Sequence[Any]) -> Iterator[Fields]:
        """Those of some fields that each row has, as they were parsed, with their names."""

    def column(self, name: Any) -> Iterator[Any]:
        return chain.from_iterable(self.rows([name]))

    def types(self, name: Any) -> set[type]:
        """Of the values in a column, as they were parsed."""
        return {str}

    def fill(self, name: Any, other: Any) -> bool:
        """Fill the gaps in a column from another. False if some are left that it could fill."""
        return not any(own == "" != spare for own, spare in self.rows([name, other]))

    def damage(self, row: Row) -> Damage:
        """For the fields of a row that make no step."""
        return damaged(row)

    def check_ends(self, first: object, last: object) -> None:
        """Leave to the finder what may be no step: a first record that is empty in every role."""
        if isinstance(first, Damage) and not re.search(r"\d|\b\w\b", first.reason):
            raise NotExactError

    def remarks(self, used: Iterable[Any]) -> Mapping[int, str]:
        """The words in the fields that have no role, by their lines."""
        own = set(used)
        others = [name for name in self.names if name not in own]
        rows = self.fields(others) if others else ()
        texts = [" ".join([text for _, text in row if type(text) is str]) for row in rows]
        if not any(map(WORD.search, texts)):
            return {}
        said = zip(self.find_lines(), texts, strict=True)
        return {line: text for line, text in said if WORD.search(text)}


class Records(Table):
    def __init__(self, records: Sequence[dict[Any, Any]], parsed: Parsed) -> None:
        self.records, self.span = records, item_span(parsed.region)
        self.names = list(dict.fromkeys(chain.from_iterable(records)))
        self.find_lines = partial(item_lines, parsed.region)
        if records is not parsed.value:  # they were columns, so no record has a line of its own
            self.find_lines = partial(iter, [self.span[0]] * len(records))

    def rows(self, names: Sequence[Any]) -> Iterator[Row]:
        columns = ([record.get(name, "") for record in self.records] for name in names)
        return zip(*map(_plain, columns), strict=True)

    def types(self, name: Any) -> set[type]:
        return {type(record.get(name)) for record in self.records}

    def fill(self, name: Any, other: Any) -> bool:
        for record in self.records:
            if record.get(name) in (None, ""):
                record[name] = record.pop(other, None)
        return True

    def fields(self, names: Sequence[Any]) -> Iterator[Fields]:
        wanted = set(names)
        return ([item for item in record.items() if item[0] in wanted] for record in self.records)


def _plain(column: list[Any]) -> list[Any]:
    """A null is empty. Any other odd value is its repr, or True would pass for 1."""
    plain = {int, float, str}
    if set(map(type, column)) <= plain:
        return column
    return [v if type(v) in plain else "" if v is None else f"<{quoted(v)}>" for v in column]


def records_of(parsed: Parsed) -> Records | None:
    """A list of objects, or an object of columns in any of the ways that pandas writes them."""
    value = parsed.value
    if not isinstance(value, dict):
        is_records = isinstance(value, list | tuple) and set(map(type, value)) == {dict}
        return Records(value, parsed) if is_records else None
    names, columns = list(value), list(value.values())
    try:
        if {"columns", "data"} <= value.keys():
            names, columns = value["columns"], list(zip(*value["data"], strict=True))
        elif set(map(type, columns)) == {dict} and len(set(map(tuple, columns))) == 1:
            columns = [list(column.values()) for column in columns]
        if not set(map(type, columns)) <= {list, tuple} or len(set(names)) < len(names):
            return None
        rows = zip(*columns, strict=True)
        return Records([dict(zip(names, row, strict=True)) for row in rows], parsed)
    except (TypeError, ValueError):  # the columns are no table
        return None
