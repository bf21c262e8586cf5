"""A table in CSV, which is read row by row and never held whole."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, islice
from operator import itemgetter
from typing import Any

from towertour._base.violations import Damage
from towertour._text.exact.fields import WORD, NotExactError, Row, damaged
from towertour._text.exact.table import LONGEST_HEADER, Fields, Table
from towertour._text.refusals import CHUNK, excess_in
from towertour._text.region import Region

_FIRST_FIELD = re.compile(r"(?s)|-?\w[^:]*|\d[\d :.TZ+-]*")
_PLAIN_FIELD = re.compile(r"-?[\d.]+|\w")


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

    @cached_property
    def _has_excess(self) -> bool:
        return excess_in(self.region.text) is not None

    def rows(self, names: Sequence[Any]) -> Iterator[Row]:
        if self._has_excess:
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
