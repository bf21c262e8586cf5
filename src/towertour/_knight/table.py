"""Read lines of bare numbers, which by their shape are a grid, coordinates or cell indices."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, chain, groupby, pairwise
from math import isqrt
from typing import NamedTuple

from towertour._base.errors import ReadError
from towertour._base.violations import Damage
from towertour._knight.board import Cell, Pair
from towertour._knight.forms import AXES
from towertour._knight.numbering import Value, grid_walk, index_walk
from towertour._knight.walk import Item, Walk
from towertour._text.listing import Listing
from towertour._text.reading import wrong_layout
from towertour._text.scan import unreadable
from towertour._text.tokens import Tokens, number

_UNVISITED = "e_·~"
_PUNCTUATION = "(),;.|>/§+#%-"


class Row(NamedTuple):
    line: int
    values: list[Value]
    fields: list[Value] | None = None  # the values with the empty fields, where fields are marked


def table_walk(listing: Listing, layout: str | None, size: Pair | None) -> Walk:
    """`layout` and the board's `size` are what the caller states."""
    lines = _lines(listing)
    rows, flat = _rows(listing, lines)
    if layout == "indices" or (layout is None and (flat or _is_wrapped(rows, size))):
        return _indices(lines)
    if len(rows) == 1 and layout is not None:
        rows = _folded(rows[0], layout, size)
    rows = _without_counts(rows)
    if layout != "grid" and (coordinates := _coordinates(listing, rows, layout)):
        return coordinates
    if layout == "coordinates":
        raise wrong_layout(layout, "rows that are not pairs", rows[0].line)
    return _grid(listing, rows)


def _lines(listing: Listing) -> list[tuple[int, Tokens | Damage]]:
    """The lines' tokens, without a dash that begins every line and is therefore a bullet."""
    lines = list(listing.items())
    shapes = [item.shape for _, item in lines if isinstance(item, Tokens)]
    if not all(re.match("_(?![,;])", shape) for shape in shapes):
        return lines
    if any(re.match("_[0_·e]*_", shape) for shape in shapes):
        return lines
    return [
        (line, Tokens(item.shape[1:], item.words[1:]) if isinstance(item, Tokens) else item)
        for line, item in lines
    ]


def _values(shape: str, words: Sequence[str]) -> list[Value]:
    return [
        number(word) if kind == "0" else None if kind in _UNVISITED else unreadable([word])
        for kind, word in zip(shape, words, strict=True)
        if kind not in _PUNCTUATION
    ]


def _row(line: int, tokens: Tokens) -> Row:
    shape, words = tokens
    values = _values(shape, words)
    delimiter = next((mark for mark in "|;," if mark in shape), None)
    if delimiter is None:
        return Row(line, values)
    sizes = [len(field.strip(_PUNCTUATION)) for field in shape.split(delimiter)]
    if max(sizes) > 1 or sum(sizes) != len(values):
        return Row(line, values)
    each = iter(values)
    fields = [next(each) if size else None for size in sizes]
    framed = delimiter == "|" and shape[0] == shape[-1] == "|"
    return Row(line, values, fields[1:-1] if framed else fields)


def _rows(listing: Listing, lines: list[tuple[int, Tokens | Damage]]) -> tuple[list[Row], bool]:
    """The rows, by brackets or else by lines, and whether they are written as one flat list."""
    parts = [item if isinstance(item, Tokens) else Tokens("(?)", []) for _, item in lines]
    shape = "".join(part.shape for part in parts)
    starts = list(accumulate((len(part.shape) for part in parts), initial=0))
    sound = "".join(item.shape for _, item in lines if isinstance(item, Tokens))
    nested = len(re.findall(r"0[^()]*+(?:\)|$)", sound)) > 1 and "(" in sound
    # MATLAB ends its rows with semicolons.
    by_semicolons = re.search(r"0,?0,?0;0,?0,?0", sound) and (len(lines) == 1 or "(" in sound)
    if not nested and not by_semicolons:
        rows = [
            _row(line, _with_tabs(listing, line, item))
            if isinstance(item, Tokens)
            else Row(line, [item])
            for line, item in lines
        ]
        in_brackets = "(" in sound and "," in sound
        single = all(len(row.values) == 1 for row in rows)
        return rows, (
            len(rows) == 1 or ">" in sound.lstrip(">")[:20] or in_brackets or single
        ) and not (
            len(lines) > 1 and all(p.shape.startswith(">") for p in parts) and not single
        ) and shape.count("0") > 1

    words = list(chain.from_iterable(part.words or ["", "", ""] for part in parts))
    rows = []
    for group in re.finditer(r"[^()]+" if nested else r"[^();]+", shape):
        if found := re.search(f"[0{_UNVISITED}]|[^{_PUNCTUATION}]", group[0]):
            line, item = lines[bisect_right(starts, group.start() + found.start()) - 1]
            values = _values(group[0], words[group.start() : group.end()])
            rows.append(Row(line, [item] if isinstance(item, Damage) else values))
    return rows, False


def _with_tabs(listing: Listing, line: int, tokens: Tokens) -> Tokens:
    """Tabs are spaces to the tokenizer, but in a row they can mark empty fields."""
    text = listing.source.lines[line - listing.source.first_line]
    if "\t" not in text or not re.fullmatch(f"[0{_UNVISITED}]*", tokens.shape):
        return tokens
    marked = listing.tokenize(text.replace("\t", ";"))
    return marked if marked.shape.replace(";", "") == tokens.shape else tokens


def _is_wrapped(rows: list[Row], size: Pair | None) -> bool:
    """Whether uneven lines are one wrapped list of indices, and not a grid with a slip."""
    lengths = [len(row.values) for row in rows]
    values = [value for row in rows for value in row.values]
    if len(set(lengths)) == 1 or None in values or any(_is_axis(row.values) for row in rows):
        return False
    common, times = Counter(lengths).most_common(1)[0]
    if common <= 3 or (times == len(rows) - 1 and lengths[-1] == common and len(rows) > 2):
        return False
    if (
        lengths[-1] == 1
        and values[-1] in (len(values) - 1, len(values) - 2)
        and values.count(values[-1]) > 1
    ):
        return False  # a grid, and its number of steps
    count = len(values) - (values[0] == values[-1])
    return count == size[0] * size[1] if size else isqrt(count) ** 2 == count


def _indices(lines: list[tuple[int, Tokens | Damage]]) -> Walk:
    values: list[int | Damage] = []
    where: list[int] = []
    for line, item in lines:
        found = (
            [item]
            if isinstance(item, Damage)
            else _values(item.shape.replace("_", "-"), item.words)
        )
        values += [Damage("a cell is left blank") if value is None else value for value in found]
        where += [line] * len(found)
    return index_walk(values, where)


def _folded(row: Row, layout: str, size: Pair | None) -> list[Row]:
    """One flat list, stated to be a grid or coordinates, as rows."""
    width = 2 if layout == "coordinates" else size[0] if size else isqrt(len(row.values))
    return [Row(row.line, row.values[at : at + width]) for at in range(0, len(row.values), width)]


def _without_counts(rows: list[Row]) -> list[Row]:
    """Drop the board's size above the rows, and the number of steps below them."""
    width = _usual_width(rows)
    first = 0
    while first < min(2, len(rows) - 1) and _is_sizes(rows[first], width):
        first += 1
    rows = rows[first:]
    totals = (len(rows) - 1) * (1 if width == 2 else width)
    if width > 1 and rows[-1].values in ([totals], [totals - 1]) and len(rows) > 1:
        return rows[:-1]
    return rows


def _usual_width(rows: list[Row]) -> int:
    return Counter(
        len(row.fields or row.values) if None in (row.fields or ())[1:-1] else len(row.values)
        for row in rows
    ).most_common(1)[0][0]


def _is_sizes(row: Row, width: int) -> bool:
    is_short = len(row.values) < min(3, width) and len(row.fields or ()) < width
    return is_short and all(isinstance(value, int) for value in row.values)


def _is_axis(values: Sequence[Value], shortest: int = 3) -> bool:
    """Whether numbers count up or down from 0 or 1, as no line of a knight's tour can."""
    counts = [list(range(base, base + len(values))) for base in (0, 1)]
    return len(values) >= shortest and (list(values) in counts or list(values[::-1]) in counts)


def _coordinates(listing: Listing, rows: list[Row], layout: str | None) -> Walk | None:
    """The walk if the rows are (x, y), maybe with a step number or as from-to pairs."""
    if len(rows) > 1 and rows[0].values == [0, 1] and len(rows[1].values) == 3:
        rows = rows[1:]  # pandas numbers its columns
    width = Counter(len(row.values) for row in rows).most_common(1)[0][0]
    if any(None in (row.fields or ())[1:-1] for row in rows) and width > 2:
        return None
    steps = [row.values[0] if row.values else None for row in rows]
    counting = max(sum(step == at + base for at, step in enumerate(steps)) for base in (0, 1))
    numbered = len(rows) > 3 and counting > 0.7 * len(rows)
    columns = _named_columns(listing, width)
    if columns is None and width == 2:
        if numbered and layout is None:
            raise ReadError(
                "these lines may be coordinates, or cell indices after their step numbers; state "
                "the layout as coordinates, or write each step number with a full stop",
                line=rows[0].line,
            )
        if _is_sparse_grid(rows):
            return None
        columns = 0, 1, None
    elif columns is None and width == 3 and (numbered or layout):
        columns = 1, 2, 0
    elif (
        width == 4
        and len(rows) > 3
        and _mostly([a.values[2:] == b.values[:2] for a, b in pairwise(rows)])
    ):
        halves = [Row(row.line, half) for row in rows for half in (row.values[:2], row.values[2:])]
        return _cells(halves, 2, (0, 1, None))
    if columns is None:
        return None
    walk = _cells(rows, width, columns)
    own = [entry.numbers[0] if entry.numbers else None for entry in listing.entries]
    return walk._replace(numbers=own) if not walk.numbers and len(own) == len(rows) else walk


def _is_sparse_grid(rows: list[Row]) -> bool:
    """Whether rows of about two numbers are a grid whose other fields are empty."""
    return len({tuple(value is None for value in row.fields) for row in rows if row.fields}) > 2


def _mostly(facts: Sequence[bool]) -> bool:
    return 2 * sum(facts) > len(facts)


def _named_columns(listing: Listing, width: int) -> tuple[int, int, int | None] | None:
    """Where a header puts x, y and the step number."""
    above = listing.row_above()
    if above is None:
        return None
    shape, words = listing.tokens(above)
    names = [word.lower() for kind, word in zip(shape, words, strict=True) if kind.isalpha()]
    names = ["step"] * (len(names) == width - 1) + names  # an index column has no name
    axes = [AXES.get(name) for name in names]
    if len(names) != width or width > 3 or axes.count(0) != 1 or axes.count(1) != 1:
        return None
    return axes.index(0), axes.index(1), axes.index(None) if width == 3 else None


def _cells(rows: list[Row], width: int, columns: tuple[int, int, int | None]) -> Walk:
    cells: list[Item] = []
    numbers: list[int | None] = []
    for row in rows:
        whole = [value for value in row.values if isinstance(value, int)]
        if len(whole) == len(row.values) == width:
            cells.append(Cell(whole[columns[0]], whole[columns[1]]))
            numbers.append(None if columns[2] is None else whole[columns[2]])
        else:
            damage = [value for value in row.values if isinstance(value, Damage)]
            cells.append(
                damage[0] if damage else Damage(f"expected {width} numbers, not {len(whole)}")
            )
            numbers.append(None)
    lines = [row.line for row in rows]
    return Walk(cells, lines=lines, numbers=() if columns[2] is None else numbers)


def _grid(listing: Listing, rows: list[Row]) -> Walk:
    rows = _last_of_several(rows)
    span = rows[0].line, rows[-1].line
    everything = [value for row in rows for value in row.values]
    labelled = len(set(everything)) < len(everything)  # labels repeat some step numbers
    if labelled:
        rows = rows[_is_axis(rows[0].values) and len(rows) > 1 :]
        rows = rows[: len(rows) - (_is_axis(rows[-1].values) and len(rows) > 1)]
    rows = _with_empty_fields(rows)
    for end in (0, -1):
        if labelled and _is_axis([row.values[end] if row.values else None for row in rows]):
            rows = [Row(row.line, row.values[1:] if end == 0 else row.values[:-1]) for row in rows]
    rows = _with_unvisited_rows(listing, rows)
    walk = grid_walk(_with_end_numbered(listing, rows), [row.line for row in rows])
    return walk._replace(span=(min(span[0], rows[0].line), max(span[1], rows[-1].line)))


def _last_of_several(rows: list[Row]) -> list[Row]:
    """The last grid, where only blank lines part several of one size."""
    blocks = [
        [row for _, row in block]
        for _, block in groupby(enumerate(rows), key=lambda pair: pair[1].line - pair[0])
    ]
    if len(blocks) == 1 or len(set(map(len, blocks))) > 1 or len(blocks[0]) < 3:
        return rows
    largest = max((v for row in rows for v in row.values if isinstance(v, int)), default=0)
    return blocks[-1] if largest <= sum(len(row.values) for row in blocks[-1]) else rows


def _with_empty_fields(rows: list[Row]) -> list[Row]:
    """Make empty fields unvisited cells, unless they are the same in every row: that is padding."""
    patterns = {
        tuple(at for at, value in enumerate(row.fields or row.values) if value is not None)
        for row in rows
    }
    if len(patterns) == 1 or not any(len(row.fields or ()) > len(row.values) for row in rows):
        return rows
    lengths = Counter(len(row.fields or row.values) for row in rows)
    padded = all(not row.fields or row.fields[-1] is None for row in rows)
    if (
        padded
        and len({len(row.values) for row in rows}) == 1
        and None in rows[0].values + rows[-1].values
    ):
        return rows
    width = lengths.most_common(1)[0][0]
    return [
        Row(
            row.line,
            (row.fields or row.values)[: max(width, len(row.values))]
            if (row.fields or [0])[-1] is None and set((row.fields or [])[width:]) <= {None}
            else row.fields or row.values,
        )
        for row in rows
    ]


def _with_unvisited_rows(listing: Listing, rows: list[Row]) -> list[Row]:
    """Add the rows that have no number at all, which count only in an unfinished grid."""
    if not any(None in row.values for row in rows):
        return rows
    width = Counter(len(row.values) for row in rows).most_common(1)[0][0]
    first, taken = listing.source.first_line, {row.line for row in rows}
    bars = "|" in listing.source.lines[rows[0].line - first]

    def hollow(line: int) -> bool:
        if line in taken or not 0 <= line - first < len(listing.source.lines):
            return False
        tokens = _with_tabs(listing, line, listing.tokens(line - first))
        if not re.fullmatch(f"[{_UNVISITED}|,;]+", tokens.shape) or (bars and "~" in tokens.shape):
            return False
        row = _row(line, tokens)
        return width in (len(row.values), len(row.fields or ()))

    lines = [line for line in range(rows[0].line, rows[-1].line) if hollow(line)]
    for line, step in ((rows[0].line, -1), (rows[-1].line, 1)):
        while hollow(line := line + step):
            lines.append(line)
    return sorted([*rows, *(Row(line, [None] * width) for line in lines)], key=lambda r: r.line)


def _with_end_numbered(listing: Listing, rows: list[Row]) -> list[list[Value]]:
    """Some programs write "end" for the last step's number."""
    end = unreadable(["end"])
    values = [row.values for row in rows]
    if sum(row.count(end) for row in values) != 1:
        return values
    last = max((v for row in values for v in row if isinstance(v, int)), default=0) + 1
    return [[last if value == end else value for value in row] for row in values]
