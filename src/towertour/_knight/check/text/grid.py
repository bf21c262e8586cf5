"""Find the board in rows of step numbers: without its axes, and with its unvisited cells."""

from collections.abc import Sequence
from itertools import groupby

from towertour._intake.scan import unreadable
from towertour._knight.check.numbering import Value, grid_walk
from towertour._knight.check.text.rows import Row, usual
from towertour._knight.check.transcript import Transcript


def is_axis(values: Sequence[Value]) -> bool:
    """Whether numbers count up or down from 0 or 1, as no line of a knight's tour can."""
    counts = [list(range(base, base + len(values))) for base in (0, 1)]
    return len(values) >= 3 and (list(values) in counts or list(values[::-1]) in counts)


def text_grid_walk(given: list[Row]) -> Transcript:
    all_rows = [row._replace(place=place) for place, row in enumerate(given)]
    rows = _last_of_several([row for row in all_rows if not row.is_hollow]) or all_rows
    first, last = rows[0].line, rows[-1].line
    hollow = [row for row in all_rows if row.is_hollow and rows is not all_rows]
    rows = _without_axes(rows)
    rows = sorted([*rows, *_unvisited_rows(hollow, rows)], key=lambda row: row.place)
    walk = grid_walk(_with_end_numbered(rows), [row.line for row in rows])
    return walk._replace(span=(min(first, rows[0].line), max(last, rows[-1].line)))


def _numbers(rows: list[Row]) -> list[int]:
    return [value for row in rows for value in row.values if isinstance(value, int)]


def _without_axes(rows: list[Row]) -> list[Row]:
    numbers = _numbers(rows)
    if len(set(numbers)) == len(numbers):  # labels would repeat some step numbers
        return _with_empty_fields(rows)
    axes = [row for row in (rows[0], rows[-1]) if len(rows) > 2 and is_axis(row.values)]
    inner = _with_empty_fields([row for row in rows if all(row is not axis for axis in axes)])
    for end, rest in ((0, slice(1, None)), (-1, slice(-1))):
        if is_axis([row.values[end] for row in inner if row.values]):
            inner = [row._replace(values=row.values[rest]) for row in inner]
    width = usual(len(row.values) for row in inner)
    return inner + [row for row in axes if len(row.values) != width]


def _last_of_several(rows: list[Row]) -> list[Row]:
    """The last grid, where only blank lines part several of one size."""
    blocks = [
        [row for _, row in block]
        for _, block in groupby(enumerate(rows), key=lambda pair: pair[1].line - pair[0])
    ]
    if len(blocks) < 2 or len(set(map(len, blocks))) > 1 or len(blocks[0]) < 3:
        return rows
    cells = sum(len(row.values) for row in blocks[-1])
    numbers = _numbers(rows)
    return blocks[-1] if max(numbers, default=0) <= cells < len(numbers) else rows


def _with_empty_fields(rows: list[Row]) -> list[Row]:
    """Make empty fields unvisited cells, unless they are the same in every row: that is padding."""
    if all(len(row.fields) == len(row.values) for row in rows):
        return rows
    filled = {row.filled for row in rows}
    has_marks = any(None in row.values for row in rows)
    if has_marks or (len(filled) == 1 and len(rows[0].values) >= 3):
        return rows
    width = max(len(row.fields) for row in rows)  # editors trim the tabs that end a line
    return [row._replace(values=row.fields + [None] * (width - len(row.fields))) for row in rows]


def _unvisited_rows(hollow: list[Row], rows: list[Row]) -> list[Row]:
    """The rows without a number that are part of the board, and not ruled lines or spacing."""
    width = usual(len(row.values) for row in rows)
    marks = {mark for row in rows for mark in row.shape}
    has_empty_fields = any(None in row.values for row in rows) and marks.isdisjoint("e_·~")

    def counts(row: Row) -> bool:
        if not row.values:
            return has_empty_fields and len(row.fields) == width
        if len(row.values) != width:
            return False
        # Dashes also rule lines, such as the one under a Markdown table's first row.
        is_rule = "~" in row.shape and "~" not in marks
        is_under_header = "|" in row.shape and row.place == 1
        return not is_rule and not (is_under_header and set(row.shape) & set("_~"))

    return [row._replace(values=[None] * width) for row in hollow if counts(row)]


def _with_end_numbered(rows: list[Row]) -> list[list[Value]]:
    """Some programs write "end" for the last step's number."""
    end = unreadable(["end"])
    if sum(row.values.count(end) for row in rows) != 1:
        return [row.values for row in rows]
    last = max(_numbers(rows), default=0) + 1
    return [[last if value == end else value for value in row.values] for row in rows]
