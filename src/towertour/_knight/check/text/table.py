"""Read lines of bare numbers, which by their shape are cell indices, coordinates or a grid."""

from itertools import pairwise
from math import isqrt
from typing import NamedTuple

from towertour._base.errors import ReadError
from towertour._base.violations import Damage
from towertour._intake.listing import Listing
from towertour._knight.board import Cell, Pair
from towertour._knight.check.numbering import Value, index_walk
from towertour._knight.check.text.forms import AXES
from towertour._knight.check.text.grid import is_axis, text_grid_walk
from towertour._knight.check.text.rows import (
    Lines,
    Row,
    lines_of,
    plain_row,
    rows_of,
    usual,
    values_of,
)
from towertour._knight.check.transcript import Transcript
from towertour._knight.rules import Item


class _Columns(NamedTuple):
    width: int
    x: int = 0
    y: int = 1
    step: int | None = None


def table_walk(listing: Listing, layout: str | None, size: Pair | None) -> Transcript:
    """`layout` and the board's `size` are what the caller states."""
    lines = lines_of(listing)
    rows, joined = rows_of(listing, lines)
    is_flat = joined or _is_one_line_or_column(rows)
    if layout == "indices" or (layout is None and (is_flat or _is_wrapped(rows, size))):
        return _indices(lines)
    rows = _folded(rows, layout, size) if is_flat else _without_counts(rows)
    numbered = [row for row in rows if not row.is_hollow]
    if layout != "grid" and numbered and (walk := _coordinates(listing, numbered, layout)):
        return walk
    return text_grid_walk(rows)


def _is_one_line_or_column(rows: list[Row]) -> bool:
    widths = {len(row.fields) for row in rows if not row.is_hollow}
    cells = [row for row in rows if len(row.fields) in widths]
    is_column = all(len(row.values) == 1 and row.fields[0] is not None for row in cells)
    return len(cells) == 1 or (bool(cells) and is_column)


def _is_wrapped(rows: list[Row], size: Pair | None) -> bool:
    """Whether uneven lines are one wrapped list of indices, and not a grid with a slip."""
    rows = _without_counts([row for row in rows if not row.is_hollow] or rows)
    lengths = [len(row.values) for row in rows]
    common = usual(lengths)
    if lengths.count(common) == len(rows) or common <= 3:
        return False
    if any(None in row.fields[:-1] or None in row.values or is_axis(row.values) for row in rows):
        return False
    if len(rows) > 2 and lengths.count(common) == len(rows) - 1 and lengths[-1] == common:
        return False
    count = sum(lengths) - (rows[0].values[0] == rows[-1].values[-1])
    return count == size[0] * size[1] if size else isqrt(count) ** 2 == count


def _indices(lines: Lines) -> Transcript:
    values: list[int | Damage] = []
    where: list[int] = []
    for line, item in lines:
        if isinstance(item, Damage):
            found: list[Value] = [item]
        elif "0" in item.shape or "e" in item.shape:
            found = values_of(item.shape.replace("_", "-"), item.words)
        else:
            continue
        values += [Damage("a cell is left blank") if value is None else value for value in found]
        where += [line] * len(found)
    return index_walk(values, where)


def _folded(rows: list[Row], layout: str | None, size: Pair | None) -> list[Row]:
    """One flat list that is stated to be a grid or coordinates, as rows."""
    values = [value for row in rows for value in row.values]
    lines = [row.line for row in rows for _ in row.values]
    width = 2 if layout == "coordinates" else size[0] if size else isqrt(len(values))
    return [plain_row(lines[at], values[at : at + width]) for at in range(0, len(values), width)]


def _without_counts(rows: list[Row]) -> list[Row]:
    """Drop the board's size above the rows, and the number of steps below them."""
    width = usual(len(row.fields) for row in rows)

    def is_sizes(row: Row) -> bool:
        is_short = len(row.values) < min(3, usual(len(row.values) for row in rows[:9]))
        return is_short and len(row.fields) < width and all(type(v) is int for v in row.values)

    first = 0
    while first < min(2, len(rows) - 1) and is_sizes(rows[first]):
        first += 1
    rows = rows[first:]
    steps = (len(rows) - 1) * (1 if width == 2 else width)
    is_total = len(rows) > 2 and width > 1 and rows[-1].fields in ([steps], [steps - 1])
    return rows[:-1] if is_total else rows


def _coordinates(listing: Listing, rows: list[Row], layout: str | None) -> Transcript | None:
    """The walk if the rows are (x, y), maybe with a step number, or from-to pairs."""
    if len(rows) > 1 and rows[0].values == [0, 1] and len(rows[1].values) == 3:
        rows = rows[1:]  # pandas numbers its columns
    match rows[0].values:
        case [int(width), int(height)] if width * height == len(rows) - 1 > 11:
            rows = rows[1:]  # the board's size
    width = usual(len(row.values) for row in rows)
    if _is_sparse(rows):
        return None
    if width == 4 and len(rows) > 3:
        chained = sum(a.values[2:] == b.values[:2] != [0, 0] for a, b in pairwise(rows))
        if 2 * chained > len(rows) and _is_padded(rows):
            halves = [
                plain_row(r.line, half) for r in rows for half in (r.values[:2], r.values[2:])
            ]
            return _cells(halves, _Columns(2))
    columns = _named_columns(listing, width) or _columns_by_shape(rows, width, layout)
    if columns is None:
        return None
    walk = _cells(rows, columns)
    own = [entry.number for entry in listing.entries]
    return walk._replace(numbers=own) if columns.step is None and len(own) == len(rows) else walk


def _is_sparse(rows: list[Row]) -> bool:
    """Whether the rows have few numbers only because they are those of an unfinished grid."""
    with_gaps = sum(len(row.fields) > len(row.values) or None in row.values for row in rows)
    is_wide = usual(len(row.fields) for row in rows) > 2
    return is_wide and with_gaps > (len(rows) > 3) and not _is_padded(rows)


def _is_padded(rows: list[Row]) -> bool:
    """Whether every row has its numbers in the same fields, and no cell marked as unvisited."""
    filled = {row.filled for row in rows}
    return len(filled) == 1 and not any(None in row.values or -1 in row.values for row in rows)


def _columns_by_shape(rows: list[Row], width: int, layout: str | None) -> _Columns | None:
    counting = max(
        sum(row.values[0] == step for step, row in enumerate(rows, base)) for base in (0, 1)
    )
    is_numbered = len(rows) > 3 and counting > 0.7 * len(rows)
    if width == 2 and is_numbered and layout is None:
        raise ReadError(
            "these lines may be coordinates, or cell indices after their step numbers; "
            "state the layout as coordinates, or write a full stop after each step number",
            line=rows[0].line,
        )
    if width == 3 and (is_numbered or layout):
        return _Columns(3, 1, 2, step=0)
    return _Columns(2) if width == 2 else None


def _named_columns(listing: Listing, width: int) -> _Columns | None:
    """Where a header puts x, y and the step number."""
    above = listing.row_above()
    if above is None or width > 3:
        return None
    shape, words = listing.tokens(above)
    names = [word.lower() for kind, word in zip(shape, words, strict=True) if kind.isalpha()]
    if len(names) == width + 1 and listing.entries[0].numbers:
        names = names[1:]  # the step numbers were read off already
    axes = [None] * (len(names) == width - 1) + [AXES.get(name) for name in names]
    if len(axes) != width or axes.count(0) != 1 or axes.count(1) != 1:
        return None
    return _Columns(width, axes.index(0), axes.index(1), axes.index(None) if width == 3 else None)


def _cells(rows: list[Row], columns: _Columns) -> Transcript:
    cells: list[Item] = []
    numbers: list[int | None] = []
    for row in rows:
        whole = [value for value in row.values if isinstance(value, int)]
        if len(whole) == len(row.values) == columns.width:
            cells.append(Cell(whole[columns.x], whole[columns.y]))
            numbers.append(None if columns.step is None else whole[columns.step])
        else:
            damage = (value for value in row.values if isinstance(value, Damage))
            cells.append(
                next(damage, Damage(f"expected {columns.width} numbers, not {len(whole)}"))
            )
            numbers.append(None)
    return Transcript(cells, lines=[row.line for row in rows], numbers=numbers)
