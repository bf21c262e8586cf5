"""Find the tables in a text: CSV, TSV, Markdown, framed or aligned, each under its names."""

import csv
import re
from array import array
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import filterfalse
from operator import itemgetter

from towertour._base.wording import counted, quoted
from towertour._read.dialect import Dialect, Table
from towertour._read.listing import Listing, Memo, S
from towertour._read.page import FENCE, PASSED, Page, has_words

Cells = tuple[str, ...]

_DELIMITERS = ("|", "\t", ";", ",", "&", "  ", " ")
# What a printed frame has beside its rows: its shape, the types under its names, or default names.
_FRAMING = re.compile(
    r"""(?x) shape:\ \(\d+,\ \d+\) | \[\d+\ rows\ x\ \d+\ columns\]
      | [\s|\d]*+ (?: (?:---|str|[iuf]\d\d?|bool|column_\d+|<\w+>|list\[\w+\]) [\s|]*+ ){2,}"""
)
_DEFAULT_NAMES = re.compile(r"[,\s]++0[,\s]++1(?:[,\s]++2)?\s*\n0(?:[,\s]++\w++){2,3}\s*\n1\b.*")
_BEGINS_WITH_VALUE = re.compile(r"[ |(\[]*+(?:[a-z]?-?\d++\b(?!\ *[A-Za-z]{2})|[\x1c\x1d]$)")
_R_NAMES = re.compile(r'[ ",]*+(?:(?:\[,\d++\]|V\d++)[ ",]*+){2,}+')
_NO_NAME = re.compile(r":...|^[^(\[]*[)\]]|[(\[][^)\]]*$")  # but a piece of a sentence or of code
_LONGEST_HEADER, _LONGEST_RECORD = 20_000, 1000  # characters, and lines


def cells_of(delimiter: str, line: str) -> Cells:
    """The fields of a row."""
    if delimiter == "|":
        cells = line.strip().removeprefix("|").removesuffix("|").split("|")
    elif delimiter.startswith(" "):
        cells = re.split(f"{delimiter} *", line.strip())
    elif '"' in line and len(line) < csv.field_size_limit():
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    else:  # quoted text that is too long for `csv` is only a note
        cells = (re.sub('"[^"]*"', "", line) if '"' in line else line).split(delimiter)
    return tuple(map(str.strip, cells) if " " in line else cells)


@cache
def _header_pattern(words: str) -> re.Pattern[str]:
    """A quick test for a header: a name that ends a field, or has another name after it."""
    return re.compile(
        rf"""(?ix) (?<![a-z]) (?:{words}) (?:[ _(]*+[a-z]++)? (?:[ "')]*+(?:[|\t;,&]|$)|\ \ )
           | (?<![a-z]) (?:{words}) \ (?:{words}|to)\b"""
    )


def tables_in(page: Page, dialect: Dialect[S]) -> Iterator[Listing[S]]:
    """Take each table whose header has the names of a step's parts."""
    lines, search = page.lines, _header_pattern(dialect.ROLE_WORDS).search
    if _DEFAULT_NAMES.fullmatch("\n".join(lines[:3])):  # positions, and then an index
        page.take(0, 1, PASSED)
    for at in (at for at, line in enumerate(lines[:_LONGEST_RECORD]) if _R_NAMES.fullmatch(line)):
        page.take(at, at + 1, PASSED)
    worded = filterfalse(_BEGINS_WITH_VALUE.match, dict.fromkeys(lines))
    candidates = {line for line in worded if len(line) <= _LONGEST_HEADER and search(line)}
    for at in [at for at, line in enumerate(lines) if line in candidates] if candidates else ():
        for delimiter in _DELIMITERS:
            record, below = _record(lines, at, delimiter)
            names = cells_of(delimiter, record.lstrip("#%") if record[:3] != "# |" else record)
            if _is_header(names, delimiter, page, below, dialect):
                yield _table(page, range(at, below), delimiter, names, dialect)
                break
    for at in (at for at, line in enumerate(lines[:_LONGEST_RECORD]) if "shape: (" in line):
        for own in page.words(range(at, at + 5)):  # the head of a frame without names
            if _is_framing(lines[own]):
                page.take(own, own + 1, PASSED)


def _record(lines: Sequence[str], at: int, delimiter: str) -> tuple[str, int]:
    """The row that begins at a line, and the index after it. A quoted field may hold lines."""
    stop = at + 1
    if delimiter in ",;\t" and lines[at].count('"') % 2:
        following = range(stop, min(len(lines), at + _LONGEST_RECORD))
        stop = next((end for end in following if lines[end].count('"') % 2), at) + 1
    return " ".join(lines[at:stop]), stop


def _is_header(names: Cells, delimiter: str, page: Page, below: int, dialect: Dialect[S]) -> bool:
    """Whether some names give steps, and a row follows them. No sentence or title passes."""
    if any(map(_NO_NAME.search, names)) or not dialect.names_steps(names):
        return False
    if len(names) == 1 and re.search(r"^[^(]*[,;\t]", names[0]):
        return False  # another delimiter parts it
    roles = [role for role in map(dialect.role_of, names) if role]
    if delimiter[0] == " " and (2 * len(roles) < len(names) or len(set(roles)) < len(roles)):
        return False
    rows = (
        at for at in page.words(range(below, len(page.lines))) if not _is_framing(page.lines[at])
    )
    if (first := next(rows, None)) is None:
        return delimiter[0] != " " and 1 < len(names) == len(roles)
    row = cells_of(delimiter, _record(page.lines, first, delimiter)[0])
    is_near = len(row) - len(names) in (0, 1) or (delimiter[0] != " " and 1 < len(row) < len(names))
    is_sentence = "->" in row or (delimiter == " " and len({*names} & {*row}) > 1)
    return is_near and not is_sentence and (len(names) > 1 or len(row[0].split()) == 1)


def _is_framing(line: str) -> bool:
    return len(line) < _LONGEST_HEADER and bool(_FRAMING.fullmatch(line))


def _plain_columns(lines: Sequence[str], delimiter: str, width: int) -> list[list[str]]:
    """The columns of many rows that differ and hold only numbers, parted all at once."""
    if len(lines) < _LONGEST_RECORD or 2 * len(set(lines)) < len(lines) or delimiter not in ",;\t":
        return []
    text = "\n".join(lines)
    if not re.fullmatch(rf"(?:(?:\d++{delimiter}){{{width - 1}}}\d++(?:\n|$))++", text):
        return []
    cells = text.replace("\n", delimiter).split(delimiter)
    return [cells[at::width] for at in range(width)]


def _table(
    page: Page, header: range, delimiter: str, names: Cells, dialect: Dialect[S]
) -> Listing[S]:
    """The list under a header. It ends at a line that fits no more, unless a row follows that."""
    lines, width = page.lines, len(names)
    if not header.start and (columns := _plain_columns(lines[header.stop :], delimiter, width)):
        own = page.numbers[header.stop :]
        page.take(0, len(lines))
        listing = dialect.of_table(Table(names, columns, own))
        listing.span = own[0], own[-1]
        return listing
    needed = max(at for at, name in enumerate(names) if dialect.role_of(name)) + 1

    def fitted(line: str) -> Cells:
        """One cell for each name, or none if a line is no row."""
        cells = cells_of(delimiter, line)
        if delimiter[0] == " " and len(cells) == width + 1 and cells[0].isdecimal():
            cells = cells[1:]  # an index
        if len(cells) < needed or any(cells[width:]) or not (any(cells) and has_words(line)):
            return ()
        return cells if len(cells) == width else (*cells, *[""] * width)[:width]

    split, rows, numbers = Memo(fitted), list[Cells](), array("q")
    at, stop, is_apart, odd = header.stop, header.stop, False, list[int]()
    while at < len(lines):
        line, end = _record(lines, at, delimiter) if '"' in lines[at] else (lines[at], at + 1)
        if (row := split[line]) and (rows or not _is_framing(line)):
            if row == names or (is_apart and 2 * sum(len(it) > 9 for it in row) >= width):
                break  # another table, or a sentence that has as many commas
            if not odd:
                rows.append(row)
                numbers.append(page.numbers[at])
            stop, is_apart = end, False
        elif FENCE.match(line) or (is_apart and has_words(line)):
            break
        elif has_words(line) and not _is_framing(line):
            odd.append(at)
            is_apart = bool(re.search(r"[^\W\d_]{3}", line.partition(delimiter)[0]))
            stop = stop if is_apart else end
        else:
            is_apart = is_apart or not line.strip()
        at = end
    columns = [list(map(itemgetter(at), rows)) for at in range(width)]
    listing = dialect.of_table(Table(names, columns, numbers))
    if odd and odd[0] < stop:
        cause = f"{quoted(lines[odd[0]])} does not fit a table of {counted(width, 'column')}"
        listing.spoil(len(listing), page.numbers[odd[0]], cause)
    listing.span = (numbers or [page.numbers[header.start]])[0], page.numbers[stop - 1]
    page.take(header.start, stop)
    for at in page.words((header.start - 2, header.start - 1, stop + 1)):
        if _is_framing(lines[at]):
            page.take(at, at + 1, PASSED)
    return listing
