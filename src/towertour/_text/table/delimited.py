"""Tables of text: CSV, TSV, Markdown and printed frames, each known by the names in its header."""

import csv
import re
from array import array
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, islice, pairwise
from typing import Any, Literal

from towertour._text.exact.fields import WORD
from towertour._text.number_rows import UNVISITED
from towertour._text.refusals import excess_in
from towertour._text.region import Region
from towertour._text.table.model import BLANKS, StepTable, Table

TableKind = type[StepTable[Any]]
SplitRows = Iterator[tuple[int, list[str]]]  # the cells of each row, after the number of its line
Splitter = Callable[[Iterator[str]], SplitRows]

_LONGEST_HEADER = 20_000  # characters
MISSING = "…"  # a field of a row that is too short
_SAMPLE = 12  # lines that have to show that a header has rows
_FILLED = re.compile(r"(?s)(?! *<\w+> *$).*?(?:[^\W_]|\?)")  # R writes a column's type as <chr>
_OPENING = re.compile(
    r"""(?:\ *+\n)*+(\ *+```\w*+\ *+\n)?                   # blank lines, and a fence
    (?!\ *+[-*+•>])(?=[^|\n\t;,]*+[\t;,].++(?<!\.)\n)  # before a header, which is no sentence""",
    re.VERBOSE,
)
_PROSE = re.compile(
    r"^[-\d.]+$|\w\w\w(?:[:.!]$|: [^\W\d])|(?:\S+ +){4}"
)  # which no column is called


def delimited_table(
    lines: Callable[[], Iterator[str]],
    kind: TableKind,
    is_of_steps: Callable[[StepTable[Any]], bool],
) -> tuple[Table, Sequence[int]] | None:
    """The table that some lines begin with, and the lines in it and after it that are no rows.

    Lines count from the header's, which is 0. A header that surely names all the roles of a step
    may have any other names. Any other has to be plain, and its table `is_of_steps`.
    """
    sample, best = list(islice(lines(), _SAMPLE)), None
    if len(sample) < 2 or len(sample[0]) >= _LONGEST_HEADER:
        return None
    for split, cut_by in _splitters(sample):
        names = [name.strip() for name in next(split(iter(sample[:1])))[1]]
        known = sum(map(kind.is_known, names))
        is_call = any(name.count("(") > name.count(")") for name in names)
        fewest = 1 if any(map(kind.roles_named, names)) else 2
        if is_call or known < (max(2, len(names) / 2) if cut_by == "spaces" else fewest):
            continue
        found = kind(_rows(split(iter(sample)), kind)[0])
        unknown = len([*filter(None, names)]) - known
        if not found.table.lines or _is_sentence(found, unknown, is_marked=cut_by == "marks"):
            continue
        if found.step_roles and not found.loose & {*found.step_roles}:
            best = split
            break
        is_plain = known >= min(2, len(names) - 1) > 0 if cut_by == "marks" else not unknown
        is_plain &= len({*names}) == len(names) and not any(map(_PROSE.search, names))
        best = split if not best and is_plain and is_of_steps(found) else best
    return _rows(best(lines()), kind) if best else None


def _is_sentence(found: StepTable[Any], unknown: int, is_marked: bool) -> bool:
    """Whether a header is only words, which the next line repeats or which spaces happen to fit."""
    names, columns, *_ = found.table
    if is_marked:
        return {columns[at][0] == names[at] for at in found.step_places} == {True}
    is_echoed = any(WORD.match(column[0]) and column[0] in names for column in columns)
    # Rows that all say "from" or "to" are sentences, which have their own roles.
    is_echoed |= any(found.roles_named(c[0]) - {found.WHOLE} and len({*c}) == 1 for c in columns)
    is_doubled = any(b == a + 1 for places in found.places.values() for a, b in pairwise(places))
    has_clauses = len({name.endswith(",") for name in names[:-1]}) > 1
    return (
        is_echoed
        or has_clauses
        or (is_doubled and unknown > 0)
        or (unknown > 1 and len(columns[0]) < 3)
    )


def whole_table(region: Region, kind: TableKind) -> Table | None:
    """The table that is all of a text, but for a code fence around it, if it is CSV or TSV."""
    opening = _OPENING.match(region.text)
    if not opening:
        return None
    end = len(region.text.rstrip(" \n").removesuffix("```" if opening[1] else "").rstrip(" \n"))
    found = delimited_table(partial(_lines, region.text, opening.end(), end), kind, lambda _: False)
    if not found or found[1] or excess_in(region.text):
        return None
    first = region.line_at(opening.end())
    lines = array("i", map(first.__add__, found[0].lines or ()))
    return found[0]._replace(lines=lines, span=(lines[0], region.line_at(end)))


def _lines(text: str, start: int, end: int) -> Iterator[str]:
    """The lines of a part of a text, in pieces, since a list of them all would be large."""
    while start < end:
        stop = text.find("\n", start + 4096, end) + 1 or end
        yield from text[start:stop].removesuffix("\n").split("\n")
        start = stop


def _splitters(sample: Sequence[str]) -> Iterator[tuple[Splitter, str]]:
    """The ways to cut a header and its rows: by marks, by their places, or by spaces."""
    header = sample[0].strip()
    if header[:1] == header[-1:] == "|":
        yield partial(_by_pattern, r"(?<!\\)\|", "|"), "marks"
    yield from ((partial(_by_csv, mark), "marks") for mark in "|\t&;," if mark in f"{header},")
    if cuts := _flush_right(sample):
        yield partial(_by_places, cuts), "places"
    yield from ((partial(_by_pattern, f"{gap}+", ""), "spaces") for gap in ("  ", " "))
    if header.startswith("# "):  # which numpy's savetxt puts before the names
        yield lambda lines: _by_pattern(" +", "", chain([next(lines).strip()[1:]], lines)), "spaces"


def _by_csv(mark: str, lines: Iterator[str]) -> SplitRows:
    reader = csv.reader(lines, delimiter=mark, skipinitialspace=True, strict=True)
    while True:
        at = reader.line_num
        try:
            for cells in reader:
                yield at, cells
                at = reader.line_num
            return
        except csv.Error:
            yield from ((line, ["?", "?"]) for line in range(at, reader.line_num))


def _by_pattern(cut: str, frame: str, lines: Iterator[str]) -> SplitRows:
    """Cells between bars or spaces. With spaces, a row has all of them, maybe after an index."""
    width = 0
    for at, line in enumerate(lines):
        cells = re.split(cut, line.strip().removeprefix(frame).removesuffix(frame))
        width = width or len(cells)
        if not frame:
            cells = cells[-width:] if len(cells) - width in (0, width > 1) else [line]
        yield at, cells


def _flush_right(sample: Sequence[str]) -> list[int]:
    """Where the columns end, if the rows are as long as the header, as in a printed frame."""
    header = sample[0]
    rows = [f"{line} " for line in sample[1:6] if len(line) == len(header) == len(sample[1])]
    ends = [
        end
        for end in (word.end() for word in re.finditer(r"\S+", header if rows else ""))
        if all(row[end] == " " for row in rows) and any(row[end - 1] != " " for row in rows)
    ]
    return [0, *ends] if len(header) in ends else []


def _by_places(cuts: list[int], lines: Iterator[str]) -> SplitRows:
    """Cells between fixed places, without the index that stands left of the header."""
    has_index = False
    for at, line in enumerate(lines):
        has_index = has_index if at else line.startswith(" ")
        is_row = len(line) == cuts[-1] and all(line[cut] == " " for cut in cuts[1:-1])
        cells = [line[start:stop] for start, stop in pairwise(cuts)]
        cells[0] = re.sub(r"^\d+ +(?=\S)", "", cells[0]) if has_index else cells[0]
        yield at, cells if is_row else [line]


def _rows(cut: SplitRows, kind: TableKind) -> tuple[Table, Sequence[int]]:
    """The rows below a header, up to a fence, another header or another paragraph."""
    header = next(cut)[1]
    width, shared = len(header), lru_cache(maxsize=4096)(str.strip)
    fields: list[str] = []
    lines, strays, is_parted, is_ruled = array("i"), array("i"), False, False
    for at, cells in cut:
        if is_parted or len(cells) != width or not cells[0].isalnum() or cells == header:
            sort = _sort_of(cells, header, kind, is_parted, is_first=not lines)
            if sort == "double rule" and len(lines) == 1 and len(strays) < 2 and not is_ruled:
                del fields[:], lines[:]  # polars has the columns' types above that rule
            if sort not in ("row", "empty row"):
                strays.append(at)
            if sort == "end":
                break
            is_ruled |= sort == "double rule"
            is_parted = sort == "gap" or (is_parted and sort != "row")
            if sort != "row":
                continue
            cells = _fitted(cells, width)
        fields += map(shared, cells)
        lines.append(at)
    table = Table(list(map(str.strip, header)), [fields[at::width] for at in range(width)], lines)
    footers = _footers(table, kind)
    strays.extend(lines[len(lines) - footers :])
    for column in (lines, *table.columns) if footers else ():
        del column[-footers:]  # type: ignore[attr-defined]
    return table, strays


def _sort_of(
    cells: list[str], header: list[str], kind: TableKind, is_parted: bool, is_first: bool
) -> Literal["row", "empty row", "double rule", "gap", "other", "end"]:
    """What a line under a header is. One that `is_parted` from the rows has to be a sure row."""
    text, filled = "".join(cells).strip(), list(filter(_FILLED.match, cells))
    is_words, is_uncut = len(filled) == 1 and bool(WORD.search(filled[0])), len(cells) < 2
    if cells == header or text.startswith("```"):
        return "end"
    if not filled or (is_parted and is_uncut and not is_words):  # the finder judges any junk
        if text[:1] in ("", "<"):
            return "other" if text and is_uncut else "gap" if is_uncut else "empty row"
        return "double rule" if "═" in text else "other"
    is_header = sum(map(bool, map(kind.roles_named, cells))) > 1
    is_title = " " in text[:20] and text.endswith(":")
    if is_parted and (len(cells) < len(header) or is_header or is_title or (is_words and is_uncut)):
        return "end"
    if is_first and is_uncut and not is_parted and len(header) > 1:
        return "other" if kind.is_known(text) else "end"  # pandas prints its index's name there
    return "row" if not is_words else "gap" if is_uncut else "other"


def _fitted(cells: list[str], width: int) -> list[str]:
    """A row with as many cells as its header. What is missing or is too much fills no role."""
    surplus = list(filter(str.strip, cells[width:]))
    if cells[0].lstrip().startswith(("# ", "//", "~~")):  # commented out, or struck out
        return ["?"] * width
    if not surplus:
        return cells[:width] + [MISSING] * (width - len(cells))
    last = [cells[width - 1], *surplus]  # a remark whose commas should have been quoted?
    return [*cells[: width - 1], ", ".join(last)] if all(map(WORD.search, last)) else ["?"] * width


def _footers(table: Table, kind: TableKind) -> int:
    """How many last rows begin with a word, are no step and share only numbers, as "Total,3"."""
    firsts = table.columns[0]
    if not firsts[1:] or not WORD.match(firsts[-1]):
        return 0
    steps, seen = kind(table), Counter(map(str.lower, chain(*table.columns)))
    for count, row in enumerate(range(len(firsts) - 1, 0, -1)):
        own = [column[row].lower() for column in table.columns]
        seen.subtract(own)
        is_shared = any(seen[cell] for cell in own if not cell.isdecimal() and cell not in BLANKS)
        fields = [own[at] for at in steps.step_places]
        is_step = fields and all(f[-1:].isdecimal() or (f.isalpha() and not f[1:]) for f in fields)
        if is_shared or is_step or not WORD.match(own[0]) or own[0] in UNVISITED:
            return count
    return 0
