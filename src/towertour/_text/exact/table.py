"""Rows under names, from CSV or from parsed records."""

import csv
import io
import re
from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import chain, islice
from operator import itemgetter
from typing import Any, TypeVar

from towertour._base.violations import Damage
from towertour._base.wording import quoted
from towertour._text.exact.syntax import Parsed, item_lines, item_span
from towertour._text.refusals import CHUNK, excess_in
from towertour._text.region import Region

T = TypeVar("T")
Row = tuple[Any, ...]  # of numbers and strings
Fields = list[tuple[Any, Any]]

LONGEST_HEADER = 1000
NUMBER = r"\d+(?:\.\d+)?(?:(?<=\d)[eE][-+]\d{1,2}(?!\d))?"
_FIRST_FIELD = re.compile(r"(?s)|-?\w[^:]*|\d[\d :.TZ+-]*")
_PLAIN_FIELD = re.compile(r"-?[\d.]+|\w")
WORD = re.compile(r"[^\W\d_]{2}")


class NotExactError(Exception):
    """The text is not what it first seemed to be, so it is left to the finder."""


class Lines(Sequence[int]):
    """The line of each step, which is worked out only when a fault needs it."""

    def __init__(self, count: int, find: Callable[[], Iterable[int]]) -> None:
        self._count, self._find = count, find

    @cached_property
    def _found(self) -> Sequence[int]:
        return array("i", self._find())

    def __getitem__(self, index: Any) -> Any:
        return self._found[index]

    def __len__(self) -> int:
        return self._count


class Memo(dict[Any, T]):
    """A function's results. A long answer repeats a few values, and shares what they become."""

    def __init__(self, function: Callable[[Any], T]) -> None:
        self._function = function

    def __missing__(self, key: Any) -> T:
        value = self[key] = self._function(key)
        return value


def whole_number(value: object) -> int | None:
    """The integer that a field holds, as 3, "3" and "3.0" do."""
    text = str(value).strip()
    if not re.fullmatch(f"-?{NUMBER}", text):
        return None
    if text.lstrip("-").isdecimal():
        return int(text)
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else None


def header_words(name: object) -> str:
    """A column's name as plain words: "fromPeg" and "From_Peg" are "from peg"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z0-9])|_", " ", str(name)).lower().strip()


def damaged(row: Row) -> Damage:
    return Damage(f"cannot read {quoted(', '.join(map(str, row)).strip(', '))}")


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


class Csv(Table):
    def __init__(self, region: Region, delimiter: str) -> None:
        self.region, self._delimiter = region, delimiter
        self.names = [name.strip() for name in next(self._reader())]
        self.span = region.first_line + 1, region.line_at(len(region.text))
        self.find_lines = self._lines

    def _reader(self) -> Any:
        lines = chain.from_iterable(map(io.StringIO, _pieces(self.region.text)))
        return csv.reader(lines, delimiter=self._delimiter, skipinitialspace=True, strict=True)

    def _lines(self) -> Iterator[int]:
        reader = self._reader()
        next(reader)
        before = reader.line_num
        for row in reader:
            if any(row):
                yield self.region.first_line + before
            before = reader.line_num

    def rows(self, names: Sequence[Any]) -> Iterator[Row]:
        if excess_in(self.region.text):
            raise NotExactError
        places, width = list(map(self.names.index, names)), len(self.names)
        pick = itemgetter(*places) if places[1:] else lambda row: (row[places[0]],)
        reader = self._reader()
        header = next(reader)
        try:
            for row in reader:
                if len(row) == width and row[0].isalnum() and row != header:
                    yield pick(row)
                elif not row or row == header or not _FIRST_FIELD.fullmatch(row[0]):
                    raise NotExactError  # another list may begin here, or this is a comment
                elif any(row):  # a spreadsheet's empty rows are nothing
                    fits = max(places) < len(row) and not any(row[width:])
                    yield pick(row) if fits else (", ".join(row), *[""] * (len(places) - 1))
        except csv.Error:
            raise NotExactError from None

    def damage(self, row: Row) -> Damage:
        """A row with no number or letter in any of its roles is no step at all."""
        if not any(map(_PLAIN_FIELD.fullmatch, ", ".join(row).split(", "))):
            raise NotExactError
        return damaged(row)

    def check_ends(self, first: object, last: object) -> None:
        """Rows may end with totals, which have words, or be in a notation that the finder knows."""
        ending = self.region.text[-LONGEST_HEADER:].rpartition("\n")[2]
        if isinstance(last, Damage) and (WORD.search(ending) or isinstance(first, Damage)):
            raise NotExactError

    def fields(self, names: Sequence[Any]) -> Iterator[Fields]:
        wanted, rows = set(names), filter(any, islice(self._reader(), 1, None))
        for row in rows:
            yield [field for field in zip(self.names, row, strict=False) if field[0] in wanted]


def _pieces(text: str) -> Iterator[str]:
    """Whole lines, since a StringIO of all would take four bytes for each character."""
    start = 0
    while start < len(text):
        stop = text.find("\n", start + CHUNK) + 1 or len(text)
        yield text[start:stop]
        start = stop


def csv_of(region: Region) -> Csv | None:
    """A text that begins as CSV does, but for a code fence around it."""
    found = re.match(rf"[ \n]*+(```\w*+ *+\n)?(?=([^\n!?:]{{1,{LONGEST_HEADER}}}+)\n)", region.text)
    delimiter = found and next((mark for mark in "\t;," if mark in found[2]), None)
    if not (found and delimiter) or re.search(r"(?:[^\s,;]+ +){4}", found[2]):
        return None
    body = region.text.rstrip(" \n").removesuffix("```" if found[1] else "").rstrip(" \n")
    try:
        return Csv(region.part(found.end(), len(body)), delimiter)
    except (csv.Error, StopIteration):
        return None
