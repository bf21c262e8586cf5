"""Read the grid of a numbered puzzle, in which most cells are unknown."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Any, NamedTuple

from towertour._base.arguments import iterator
from towertour._base.errors import ReadError
from towertour._base.items import as_array
from towertour._base.limits import MAX_NUMBERED_CELLS, check_limit
from towertour._base.wording import counted, quoted
from towertour._knight.board import Board
from towertour._knight.cell import Pair
from towertour._read.knight.grids import HOLE
from towertour._read.knight.rows import fields_in, is_axis, mark_of
from towertour._read.literals import GROUP, parsed
from towertour._read.markup import plain_signs, without_markup
from towertour._read.page import FENCE, Page
from towertour._read.source import TEXT_TYPES, joined_lines, text_of
from towertour._read.tags import Region

_LONGEST = 400 * MAX_NUMBERED_CELLS  # characters
_RULE = re.compile(r"[-+=|:_~ \u2500-\u257f]*")
_PACKED = re.compile(r"[.#]{2,}")  # as `Board.rows` writes a row without numbers


class _Row(NamedTuple):
    cells: list[str]
    line: int | None = None


def numbered_board(grid: object) -> tuple[Board, dict[Pair, int]]:
    """The board and the clues that rows or a text show."""
    rows = _text_rows(text_of(grid)) if isinstance(grid, TEXT_TYPES) else _given_rows(grid)
    if not rows or not rows[0].cells:
        raise ReadError("found no grid: write a row on each line, with . for an unknown cell")
    width, holes, clues = len(rows[0].cells), [], {}
    for y, (cells, line) in enumerate(rows):
        if len(cells) != width:
            raise ReadError(
                f"row {y + 1} has {counted(len(cells), 'cell')}, but row 1 has {width}; "
                "part the cells by spaces or commas, and mark each unknown one, as with a dot",
                line=line,
            )
        for x, mark in enumerate(map(mark_of, cells)):
            if mark == HOLE:
                holes.append((x, y))
            elif isinstance(mark, int) and mark > 0:
                clues[x, y] = mark
            elif not _is_unknown(cells[x]):
                place = f"row {y + 1} column {x + 1}"
                advice = "a cell holds a step from 1, a dot if it is unknown, or # for a hole"
                raise ReadError(f"{place} is {quoted(mark)}; {advice}", line=line)
    return Board(width, len(rows), holes=holes), clues


def _is_unknown(cell: str) -> bool:
    is_sign = len(set(cell)) == 1 and not cell.isalnum() and HOLE not in cell
    return is_sign or mark_of(cell) in (None, 0, -1)


def _given_rows(grid: Any) -> list[_Row]:
    array = as_array(grid)
    given = _few(iterator("grid", grid if array is None else array.tolist(), "rows"))
    if given and all(isinstance(row, str | bytes) for row in given):
        return _text_rows(text_of(joined_lines(given)))
    rows = (_few(iterator("each row", row, "cells")) for row in given)
    return [_Row([str(cell).strip() for cell in row]) for row in rows]


def _few(items: Iterable[Any]) -> list[Any]:
    kept = list(islice(items, MAX_NUMBERED_CELLS + 1))
    check_limit("this grid", len(kept), MAX_NUMBERED_CELLS, "rows or columns")
    return kept


def _text_rows(text: str) -> list[_Row]:
    check_limit("this grid", len(text), _LONGEST, "characters")
    text = without_markup(plain_signs(text))
    value = parsed(group[0]) if (group := GROUP.search(text, text.find("["))) else None
    if isinstance(value, list) and value and isinstance(value[0], list | str):
        return _given_rows(value)
    page, rows = Page(Region(text)), []
    for number, line in zip(page.numbers, page.lines, strict=True):
        line = re.sub(r"(?<=[\])}])[,;]$", "", line.strip(" "))
        if line.strip("[](){} ") and not FENCE.match(line):
            rows.append(_Row([*line] if _PACKED.fullmatch(line) else fields_in(line), number))
    rows = _without_padding(_without_labels(_without_titles(_without_rules(rows))))
    lines = [page.lines[page.numbers.index(row.line)].rstrip() for row in rows if row.line]
    if rows and all(
        not row.cells[-1] and it.endswith((",", ";")) for row, it in zip(rows, lines, strict=True)
    ):
        raise ReadError(
            "every line ends in a separator, so there may be an empty last column or not; "
            "write a dot for each unknown cell"
        )
    return rows


def _without_rules(rows: list[_Row]) -> list[_Row]:
    """The rows without lines of dashes, unless the grid marks its unknown cells with those."""

    def is_dashed(row: _Row) -> bool:
        return any(row.cells) and all(map(_RULE.fullmatch, row.cells))

    if rows[1:] and is_dashed(rows[1]) and not any(rows[0].cells) and not _has_marks(rows[2:]):
        rows = rows[1:]  # the empty header that Markdown asks for
    marks = {c for row in rows if not is_dashed(row) for c in row.cells if _is_unknown(c)}
    return [row for row in rows if not is_dashed(row) or set(row.cells) <= (marks or {"-", "_"})]


def _without_titles(rows: list[_Row]) -> list[_Row]:
    for end, inner in ((0, 1), (-1, -2)):
        while rows and _is_title(rows[end].cells):
            if rows[1:] and not any(rows[inner].cells) and not _has_marks(rows):
                raise ReadError(
                    "this empty row beside a title may be part of the grid or not; "
                    "remove the title, or write a dot for each unknown cell",
                    line=rows[inner].line,
                )
            del rows[end]
    return rows


def _has_marks(rows: list[_Row]) -> bool:
    """Whether unknown cells have a mark, and are not just empty."""
    return any(cell and _is_unknown(cell) for row in rows for cell in row.cells)


def _is_title(cells: list[str]) -> bool:
    """Whether at least half of a row is words, which is too much for a slip in a grid."""
    words = [cell for cell in cells if re.search(r"[^\W\d_]{2}", cell) and not _is_unknown(cell)]
    return 2 * len(words) >= sum(map(bool, cells)) > 0


def _without_labels(rows: list[_Row]) -> list[_Row]:
    """The rows without any side that counts or spells the alphabet, as no steps can."""
    for end in (0, -1):
        if rows[2:] and all(rows[end].cells[1:-1]) and is_axis([*map(mark_of, rows[end].cells)]):
            del rows[end]
    for side, kept in ((0, slice(1, None)), (-1, slice(-1))):
        labels = [mark_of(row.cells[side]) if row.cells else None for row in rows]
        if None not in labels and is_axis(labels):
            rows = [row._replace(cells=row.cells[kept]) for row in rows]
    return rows


def _without_padding(rows: list[_Row]) -> list[_Row]:
    """The rows without empty rows and outer columns, if unknown cells have a mark."""
    if not _has_marks(rows):
        return rows
    tight = [row for row in rows if any(row.cells)]
    for side, kept in ((0, slice(1, None)), (-1, slice(-1))):
        while not any(row.cells[side] for row in tight):
            tight = [row._replace(cells=row.cells[kept]) for row in tight]
    for row in tight:
        if "" in row.cells:
            raise ReadError(
                "this grid has both empty cells and marked ones, so the empty ones may be holes; "
                "write a dot for each unknown cell, and # for each hole",
                line=row.line,
            )
    return tight
