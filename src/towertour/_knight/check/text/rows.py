"""Cut a list of bare numbers into rows: by its brackets, its semicolons or its lines."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from towertour._base.violations import Damage
from towertour._intake.listing import Listing
from towertour._intake.scan import unreadable
from towertour._intake.tokens import Tokens, number
from towertour._knight.check.numbering import Value

_UNVISITED = "e_·~"
_PUNCTUATION = "(),;.|>/§+#%-"
_NO_NUMBERS = f">?[{_UNVISITED}(),;|]*"

Lines = list[tuple[int, Tokens | Damage]]  # each after its number


class Row(NamedTuple):
    line: int
    values: list[Value]
    fields: list[Value]  # the values, and None for each empty field between delimiters
    shape: str = ""
    place: int = 0  # among the rows, several of which may share a line

    @property
    def filled(self) -> tuple[int, ...]:
        """Which fields hold a number."""
        return tuple(at for at, cell in enumerate(self.fields) if cell is not None)

    @property
    def is_hollow(self) -> bool:
        """It has no number: a row that the knight has not reached, or only a ruled line."""
        return self.values.count(None) == len(self.values)


def plain_row(line: int, values: list[Value]) -> Row:
    return Row(line, values, values)


def usual(lengths: Iterable[int]) -> int:
    return Counter(lengths).most_common(1)[0][0]


def lines_of(listing: Listing) -> Lines:
    """The list's lines, and those in and around it that hold only brackets or empty cells."""
    found: dict[int, Tokens | Damage] = dict(listing.items())
    first = listing.source.first_line

    def take(line: int) -> bool:
        if not 0 <= line - first < len(listing.source.lines):
            return False
        tokens = listing.tokens(line - first)
        is_blank = not tokens.shape and "\t" not in listing.source.lines[line - first]
        if not is_blank and re.fullmatch(_NO_NUMBERS, tokens.shape):
            found[line] = tokens
        return line in found

    top, bottom = listing.lines
    for line in set(range(top, bottom)) - found.keys():
        take(line)
    for line, step in ((top, -1), (bottom, 1)):
        while take(line := line + step):
            pass
    return _without_bullets(sorted(found.items()))


def _without_bullets(lines: Lines) -> Lines:
    """A dash that begins every line, and stands nowhere else, is no unvisited cell."""
    shapes = [item.shape for _, item in lines if isinstance(item, Tokens) and "0" in item.shape]
    if not all(shape.rfind("_") == 0 for shape in shapes):
        return lines
    return [
        (line, Tokens(item.shape[1:], item.words[1:]) if item[0].startswith("_") else item)
        if isinstance(item, Tokens)
        else (line, item)
        for line, item in lines
    ]


def values_of(shape: str, words: Sequence[str]) -> list[Value]:
    return [
        number(word) if kind == "0" else None if kind in _UNVISITED else unreadable([word])
        for kind, word in zip(shape, words, strict=True)
        if kind not in _PUNCTUATION
    ]


def rows_of(listing: Listing, lines: Lines) -> tuple[list[Row], bool]:
    """The rows, and whether punctuation joins them all into one flat list."""
    shape = "".join(item.shape for _, item in lines if isinstance(item, Tokens))
    groups = len(re.findall(rf"[0{_UNVISITED}][^()]*+", shape)) if "(" in shape else 0
    if groups > 1 and re.search(
        f"0[^()]*?[0{_UNVISITED}]", shape
    ):  # else each number has brackets of its own
        return _cut(lines, "()"), False
    if re.search(r"0,?0,?0;0,?0,?0", shape) and (groups or len(lines) == 1):  # as in MATLAB
        return _cut(lines, "();"), False
    rows = [
        _row(line, _with_tabs(listing, line, item))
        if isinstance(item, Tokens)
        else plain_row(line, [item])
        for line, item in lines
    ]
    has_arrows = any("0>" in row.shape for row in rows)
    return [row for row in rows if row.fields], has_arrows or (groups == 1 and "," in shape)


def _cut(lines: Lines, marks: str) -> list[Row]:
    parts = [item if isinstance(item, Tokens) else Tokens("(?)", [""] * 3) for _, item in lines]
    starts = list(accumulate((len(part.shape) for part in parts), initial=0))
    words = list(chain.from_iterable(part.words for part in parts))
    rows = []
    for group in re.finditer(f"[^{marks}]+", "".join(part.shape for part in parts)):
        if first := re.search(f"[^{_PUNCTUATION}]", group[0]):
            line, item = lines[bisect_right(starts, group.start() + first.start()) - 1]
            values = values_of(group[0], words[group.start() : group.end()])
            rows.append(plain_row(line, [item] if isinstance(item, Damage) else values))
    return rows


def _row(line: int, tokens: Tokens) -> Row:
    shape, words = tokens
    values = values_of(shape, words)
    delimiter = next((mark for mark in "|;," if mark in shape), None)
    fields = shape.strip("().").split(delimiter) if delimiter else []
    sizes = [len(field.strip(_PUNCTUATION)) for field in fields]
    if not sizes or max(sizes) > 1 or sum(sizes) != len(values):
        return Row(line, values, values, shape)
    each = iter(values)
    filled = [next(each) if size else None for size in sizes]
    is_framed = delimiter == "|" and not sizes[0] and not sizes[-1]
    return Row(line, values, filled[1:-1] if is_framed else filled, shape)


def _with_tabs(listing: Listing, line: int, tokens: Tokens) -> Tokens:
    """Tabs are spaces to the tokenizer, but in a row they can mark empty fields."""
    text = listing.source.lines[line - listing.source.first_line]
    if "\t" not in text or not re.fullmatch(f"[0{_UNVISITED}]*", tokens.shape):
        return tokens
    marked = listing.tokenize(text.replace("\t", ";"))
    return marked if marked.shape.replace(";", "") == tokens.shape else tokens
