"""Read the grid of a numbered puzzle, in which most cells are unknown."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from towertour._base.arguments import as_integers, iterator
from towertour._base.errors import ReadError
from towertour._base.items import as_array
from towertour._base.limits import MAX_NUMBERED_CELLS, check_limit
from towertour._base.wording import counted, quoted
from towertour._knight.board import Board, Pair
from towertour._text.exact.syntax import parsed
from towertour._text.finder.knight.rows import MARK, rows_in
from towertour._text.finder.markup import cleaned, with_breaks
from towertour._text.number_rows import UNVISITED, Row, filled, is_axis
from towertour._text.region import Region
from towertour._text.source import TEXT_TYPES, joined_lines, text_of, unescaped

_LONGEST = 400 * MAX_NUMBERED_CELLS  # characters
_FRAME = re.compile(r"[\[\](){} ,;]*[\[\](){}][\[\](){} ,;]*|`{3}.*")  # of a literal, or a fence
_RULE = re.compile(r"[-+=|:_~ \u2500-\u257f]*")
_NAME = re.compile(r"^(?:[\w. \[\]]+= *)?(?:[\w.]+\()?(?=[\[({])|(?<=[\])}])[,;]$")
_PACKED = re.compile(r"[.#]{2,}")  # as `Board.rows` writes a row without numbers


def numbered_board(grid: object) -> tuple[Board, dict[Pair, int]]:
    """The board and the clues that rows or a text show."""
    rows = _text_rows(text_of(grid)) if isinstance(grid, TEXT_TYPES) else _given_rows(grid)
    if not rows or not rows[0].cells:
        raise ReadError("found no grid: write a row on each line, with . for an unknown cell")
    width, holes, clues = len(rows[0].cells), [], {}
    for y, row in enumerate(rows):
        if len(row.cells) != width:
            raise ReadError(
                f"row {y + 1} has {counted(len(row.cells), 'cell')}, but row 1 has {width}; "
                "part the cells by spaces or commas, and mark each unknown one, as with a dot",
                line=row.line or None,
            )
        for x, cell in enumerate(row.cells):
            if cell == "#":
                holes.append((x, y))
            elif not _is_unknown(cell):
                if isinstance(cell, str) or cell < 0:
                    place = f"row {y + 1} column {x + 1}"
                    advice = "a cell holds a step from 1, a dot if it is unknown, or # for a hole"
                    raise ReadError(f"{place} is {quoted(cell)}; {advice}", line=row.line or None)
                clues[x, y] = cell
    return Board(width, len(rows), holes=holes), clues


def _is_unknown(cell: int | str) -> bool:
    if isinstance(cell, int):
        return cell in (0, -1)
    is_mark = len(set(cell)) < 2 and not cell.isalnum() and "#" not in cell
    return is_mark or cell.lower() in (*UNVISITED, "<na>")


def _given_rows(grid: Any) -> list[Row]:
    array = as_array(grid)
    given = _few(iterator("grid", grid if array is None else array.tolist(), "rows"))
    if given and all(isinstance(row, str | bytes) for row in given):
        return _text_rows(text_of(joined_lines(given)))
    rows = (_few(iterator("each row", row, "cells")) for row in given)
    return [Row(list(map(_given_cell, row))) for row in rows]


def _few(items: Iterable[Any]) -> list[Any]:
    kept = [item for item, _ in zip(items, range(MAX_NUMBERED_CELLS + 1), strict=False)]
    check_limit("this grid", len(kept), MAX_NUMBERED_CELLS, "rows or columns")
    return kept


def _given_cell(value: Any) -> int | str:
    if isinstance(value, float) and value.is_integer():  # as pandas has them beside a NaN
        return int(value)
    if number := as_integers([value]):
        return number[0]
    text = str(value).strip()
    return int(text) if re.fullmatch(r"-?[0-9]{1,9}", text) else text


def _text_rows(text: str) -> list[Row]:
    check_limit("this grid", len(text), _LONGEST, "characters")
    exact = parsed(Region(text))
    if exact and isinstance(exact.value, list | tuple):
        return _given_rows(exact.value)
    lines = enumerate(cleaned(with_breaks(unescaped(text)), strict=False)[0].split("\n"), 1)
    parts = ((number, part) for number, line in lines for part in line.split("\r"))
    rows = [row._replace(line=number) for number, part in parts for row in _line_rows(part)]
    return _without_padding(_without_labels(_without_titles(_without_rules(rows))))


def _line_rows(line: str) -> Iterator[Row]:
    line = line.strip(" ")
    if _PACKED.fullmatch(line):
        yield Row(list(line))
    elif set(line) == {"|"}:
        yield Row([""] * (len(line) - 1))
    elif line and not _FRAME.fullmatch(line):
        yield from rows_in(_NAME.sub("", line))


def _without_rules(rows: list[Row]) -> list[Row]:
    """The rows without lines of dashes, unless the grid marks its unknown cells with those."""

    def is_dashed(row: Row) -> bool:
        return bool(filled(row)) and all(_RULE.fullmatch(str(cell)) for cell in row.cells)

    if len(rows) > 1 and is_dashed(rows[1]) and not filled(rows[0]) and not _has_marks(rows[2:]):
        rows = rows[1:]  # the empty header that Markdown asks for
    marks = {c for row in rows if not is_dashed(row) for c in row.cells if _is_unknown(c)}
    return [row for row in rows if not is_dashed(row) or set(row.cells) <= (marks or {"-", "_"})]


def _without_titles(rows: list[Row]) -> list[Row]:
    for end, inner in ((0, 1), (-1, -2)):
        while rows and _is_title(rows[end]):
            if len(rows) > 1 and not filled(rows[inner]) and not _has_marks(rows):
                raise ReadError(
                    "this empty row beside a title may be part of the grid or not; "
                    "remove the title, or write a dot for each unknown cell",
                    line=rows[inner].line,
                )
            del rows[end]
    return rows


def _has_marks(rows: list[Row]) -> bool:
    """Whether unknown cells have a mark, and are not just empty."""
    return any(_is_unknown(cell) for row in rows for cell in filled(row))


def _is_title(row: Row) -> bool:
    """Whether at least half of a row is words, which is too much for a slip in a grid."""
    words = [cell for cell in row.cells if isinstance(cell, str) and not MARK.fullmatch(cell)]
    return 2 * len(words) >= len(filled(row)) > 0


def _without_labels(rows: list[Row]) -> list[Row]:
    """The rows without any side that counts or spells the alphabet, as no steps can."""
    for end in (0, -1):
        if len(rows) > 2 and is_axis(rows[end].cells) and "" not in rows[end].cells[1:-1]:
            rows = rows[1:] if end == 0 else rows[:-1]
    for side, kept in ((0, slice(1, None)), (-1, slice(-1))):
        labels = [row.cells[side] if row.cells else "" for row in rows]
        if len(rows) > 2 and "" not in labels and is_axis(labels):
            rows = [row._replace(cells=row.cells[kept]) for row in rows]
    return rows


def _without_padding(rows: list[Row]) -> list[Row]:
    """The rows without empty rows and outer columns, if unknown cells have a mark."""
    if not _has_marks(rows):
        return rows
    tight = [row for row in rows if filled(row)]
    for side, kept in ((0, slice(1, None)), (-1, slice(-1))):
        while all(row.cells[side] == "" for row in tight):
            tight = [row._replace(cells=row.cells[kept]) for row in tight]
    for row in tight:
        if "" in row.cells:
            raise ReadError(
                "this grid has both empty cells and marked ones, so the empty ones may be holes; "
                "write a dot for each unknown cell, and # for each hole",
                line=row.line,
            )
    return tight
