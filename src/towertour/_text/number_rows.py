"""Tell what a block of rows of numbers is: a grid, pairs or indices. Any reader may find one."""

import re
from array import array
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, chain, pairwise
from math import isqrt
from typing import NamedTuple

from towertour._base.errors import ReadError
from towertour._base.violations import Damage
from towertour._base.wording import counted, letters_number, quoted
from towertour._knight.board import Pair
from towertour._knight.judge.grid import Value, grid_transcript, index_transcript
from towertour._knight.judge.stated import Stated
from towertour._knight.judge.transcript import Transcript
from towertour._knight.rules import Item

UNVISITED = ("null", "none", "nan", "nil", "na")


class Row(NamedTuple):
    cells: Sequence[int | str]  # a number, or else a mark, which may be empty
    bullet: str = ""  # which may be a mark in the first cell
    is_chain: bool = False  # of cells one after another, and so no row of a grid
    is_bracketed: bool = False
    line: int = 0
    number: int | None = None  # that its line begins with
    indent: int = 0
    text: str = ""  # where only the spacing can show which cells are blank


def block_transcript(rows: list[Row], stated: Stated, whole: bool) -> Transcript:
    """The tour in some rows of numbers. If they are `whole`, no draft is among them."""
    layout = stated.layout
    rows = _without_margin(_with_first_marks(rows, stated.size), stated.size)
    rows = rows if whole or not stated.size else _whole_grid(rows, stated.size) or rows
    is_written_out = stated.size and is_whole(rows[-stated.size[1] :], stated.size)
    if stated.whole and stated.whole.holes and layout in (None, "grid") and not is_written_out:
        rows = _spaced_out(rows, stated.whole.rows(), stated.strict) or rows
    width = usual_width(rows)
    if width > 1 and not stated.strict:
        rows = _without_input_and_count(rows, width)
    wide = [row for row in rows if len(row.cells) == width]
    is_flat = len(rows) == 1 or width == 1 or any(row.is_chain for row in rows)
    is_flat |= 2 * len(wide) <= len(rows) and all(row.cells[-1:] == [""] for row in rows[:-1])
    counter = _step_column(wide) if width == 3 and layout != "grid" else None
    is_pairs = counter is not None or (width == 2 and not wide[0].is_chain)
    if any(isinstance(row.cells, list) and "#" in row.cells for row in wide):
        is_flat = is_pairs = False  # only grids have holes
    if is_pairs and layout in (None, "coordinates"):
        rows = rows[not stated.strict and _is_size(rows[0], rows[1:]) :]
        transcript = _pairs(rows, counter)
    elif layout == "indices" or (is_flat and layout != "grid"):
        lines = [row.line for row in rows for _ in filled(row)]
        transcript = index_transcript([_number(c) for row in rows for c in filled(row)], lines)
    else:
        rows = _folded(rows, stated.size) if is_flat else rows if whole else _last_grid(rows)
        inner = _without_padding(_without_axes(rows), stated.size)
        marked = (row.cells if isinstance(row.cells, list) else () for row in inner)
        marks = {
            (x, y): c for y, row in enumerate(marked) for x, c in enumerate(row) if type(c) is str
        }
        holes = stated.holes if stated.size else {at for at, mark in marks.items() if mark == "#"}
        transcript = grid_transcript(_values(inner), [row.line for row in inner], holes)
        odd = (
            mark
            for place, mark in marks.items()
            if place not in holes and mark.lower() not in (*UNVISITED, "", ".", "-", "#")
        )
        transcript = transcript._replace(odd_mark=next(odd, ""))
    return transcript._replace(span=(rows[0].line, rows[-1].line))


def _number(cell: int | str) -> int | Damage:
    if isinstance(cell, int):
        return cell
    return Damage(cell if " " in cell else f"cannot read {quoted(cell)}")


def _with_first_marks(rows: list[Row], size: Pair | None) -> list[Row]:
    """The rows with their bullets as first cells, if those are marks of the grid after all."""
    bullets = {row.bullet for row in rows}
    is_mark = len(bullets) > 1 or any(row.bullet in row.cells for row in rows if row.bullet)
    is_mark |= not all(row.cells for row in rows)
    if not is_mark and not (len(rows[0].cells) + 1 == size[0] if size else bullets == {"#"}):
        return rows
    return [row._replace(cells=[row.bullet, *row.cells]) if row.bullet else row for row in rows]


def _without_margin(rows: list[Row], size: Pair | None) -> list[Row]:
    """The rows without what stands before them all, unless that is a number or a cell's mark."""
    while len(firsts := {row.cells[0] if row.cells else "" for row in rows}) == 1 < len(rows):
        (first,) = firsts
        if isinstance(first, int) or not first.strip("-._*#·x?") or first.lower() in UNVISITED:
            break
        if (size and usual_width(rows) == size[0]) or any(first in row.cells[1:] for row in rows):
            break
        rows = [row._replace(cells=row.cells[1:]) for row in rows]
    return rows


def _whole_grid(rows: list[Row], size: Pair) -> list[Row]:
    """The last grid of the stated size that wider gaps part from rows of other tables."""
    pitch = min((b.line - a.line for a, b in pairwise(rows)), default=1)
    cuts = [at for at, (a, b) in enumerate(pairwise(rows), 1) if b.line - a.line > pitch]
    parts = (rows[start:stop] for start, stop in reversed([*pairwise([0, *cuts, len(rows)])]))
    last = next((part for part in parts if usual_width(part) >= size[0] - 1), [])
    return last if is_whole(last, size) else []


def _spaced_out(rows: list[Row], plan: Sequence[str], strict: bool) -> list[Row]:
    """A grid that leaves a stated board's holes blank, if its numbers line up with the cells."""
    wanted = [[x for x, mark in enumerate(marks) if mark == "."] for marks in plan]
    own = rows if strict else rows[-sum(map(bool, wanted)) :]
    if [len(row.cells) * bool(row.text) for row in own] != [len(xs) for xs in wanted if xs]:
        return []
    spans = [
        (x, row.indent + found.start(), row.indent + found.end())
        for row, xs in zip(own, filter(None, wanted), strict=True)
        for x, found in zip(xs, re.finditer(r"\S+", row.text), strict=False)
        if row.indent or row is not own[0]  # a text's first spaces are often lost
    ]
    for edge in (1, 2):  # numbers are flush left, or flush right
        columns = sorted({(span[0], span[edge]) for span in spans})
        if all(a[0] < b[0] and a[1] < b[1] for a, b in pairwise(columns)):
            # A blank row has no line of its own, and takes that of the row above.
            above = (own[max(count - 1, 0)] for count in accumulate(map(bool, wanted)))
            placed = zip(wanted, above, strict=True)
            steps = ((dict(zip(xs, row.cells, strict=False)), row.line) for xs, row in placed)
            return [Row([at.get(x, "#") for x in range(len(plan[0]))], line=n) for at, n in steps]
    return []


def _without_input_and_count(rows: list[Row], width: int) -> list[Row]:
    """The rows without a program's input above them, or its count below them."""

    def is_loose(row: Row) -> bool:
        return not row.is_bracketed and all(str(cell)[-1].isdecimal() for cell in filled(row))

    def is_input(row: Row, below: Row) -> bool:
        is_damaged_row = len(row.cells) == width or 2 * len(row.cells) > width > 5
        return is_loose(row) and not (is_damaged_row or row.is_chain or row.line == below.line)

    def is_count(row: Row) -> bool:
        has_word = any(isinstance(cell, str) and cell.isalpha() for cell in row.cells)
        return (has_word and len(row.cells) < width) or (is_loose(row) and len(row.cells) == 1)

    first = next(
        (at for at, pair in enumerate(pairwise(rows)) if not is_input(*pair)), len(rows) - 1
    )
    rows = rows[first:]
    while len(rows) > 1 and is_count(rows[-1]):
        if rows[-1].is_chain or rows[-2].is_chain:
            break
        rows.pop()
    return rows


def _step_column(rows: Sequence[Row]) -> int | None:
    """The first or last of three columns of numbers, if it holds each step number once."""
    if not all(isinstance(cell, int) for row in rows for cell in row.cells):
        return None
    for at in (0, 2):
        steps = [row.cells[at] for row in rows]
        others = {cell for row in rows for k, cell in enumerate(row.cells) if k != at}
        if is_axis(steps) or (is_axis(sorted(steps)) and len(others) < len(rows)):
            return at
    return None


def _is_size(first: Row, rest: Sequence[Row]) -> bool:
    """Whether a first pair is the size of the board that the other pairs fill."""
    width, height = (*first.cells, "", "")[:2]
    if not (isinstance(width, int) and isinstance(height, int) and len(first.cells) == 2):
        return False
    return 3 < width * height == len({tuple(row.cells) for row in rest})


def _pairs(rows: list[Row], counter: int | None) -> Transcript:
    width = 2 + (counter is not None)
    if counter is not None and all(len(row.cells) == width for row in rows):
        rows = sorted(rows, key=lambda row: row.cells[counter])

    def cell(row: Row) -> Item:
        pair = [cell for at, cell in enumerate(row.cells) if at != counter]
        if len(row.cells) == width and isinstance(pair[0], int) and isinstance(pair[1], int):
            return pair[0], pair[1]
        text = " ".join(map(str, row.cells))
        return Damage(text if text.startswith("cannot") else f"cannot read {quoted(text)}")

    lines = [row.line for row in rows]
    numbers = [row.number for row in rows] if any(row.number is not None for row in rows) else ()
    return Transcript(list(map(cell, rows)), "coordinates", lines, numbers=numbers, is_bare=True)


def _folded(rows: Sequence[Row], size: Pair | None) -> list[Row]:
    """A grid that was flattened into one list."""
    cells = [cell for row in rows for cell in filled(row)]
    lines = [row.line for row in rows for _ in filled(row)]
    width = size[0] if size else isqrt(len(cells))
    if not cells or len(cells) % width or (size is None and width**2 != len(cells)):
        raise ReadError(
            f"{counted(len(cells), 'number')} fill no {'rows of that' if size else 'square'} "
            "board; state its width and height",
            line=rows[0].line,
        )
    return [Row(cells[at : at + width], line=lines[at]) for at in range(0, len(cells), width)]


def _last_grid(rows: list[Row]) -> list[Row]:
    """The rows of the last grid, which begins at a gap after which the numbers mostly repeat."""
    gaps = [at for at, (a, b) in enumerate(pairwise(rows), 1) if b.line > a.line + 1]
    if not gaps:
        return rows
    numbers = [{c for c in row.cells if isinstance(c, int) and c > 0} for row in rows]
    first_use = {number: at for at, row in reversed(list(enumerate(numbers))) for number in row}
    later: set[int] = set()
    room = largest = 0
    for at, stop in zip(gaps[::-1], [len(rows), *gaps[::-1]], strict=False):
        room += sum(len(row.cells) for row in rows[at:stop])
        later.update(*numbers[at:stop])
        largest = max(largest, 0, *chain(*numbers[at:stop]))
        if largest <= room and len(rows) - at > 2:
            earlier = sum(first < at for first in first_use.values())
            if 2 * sum(first_use[number] < at for number in later) > min(earlier, len(later)) > 0:
                is_axes = is_axis([row.cells[0] for row in rows if not is_axis(row.cells)])
                return rows if is_axes else rows[at:]
    return rows


def _without_axes(rows: list[Row]) -> list[Row]:
    top, bottom = (
        rows[end] if len(rows) > 2 and is_axis(rows[end].cells) else None for end in (0, -1)
    )
    inner = rows[bool(top) : -1 if bottom else None]
    for side, kept in ((0, slice(1, None)), (-1, slice(-1))):
        if len(inner) > 2 and is_axis([row.cells[side] for row in inner if row.cells]):
            inner = [row._replace(cells=row.cells[kept]) for row in inner]
    # Fewer labels than columns are a short row.
    width = max(len(filled(row)) for row in inner)
    above, below = ([axis] if axis and len(filled(axis)) < width else [] for axis in (top, bottom))
    return [*above, *inner, *below]


def _without_padding(rows: list[Row], size: Pair | None) -> list[Row]:
    """A full grid without the empty rows and columns that only space it."""
    if size == (usual_width(rows), len(rows)):
        return rows
    tight = [row._replace(cells=filled(row)) for row in rows if filled(row)]
    places = {
        tuple(x for x, cell in enumerate(row.cells) if cell != "")
        for row in rows
        if isinstance(row.cells, list) and filled(row)
    }
    is_full = len(places) <= 1 and all(used[-1] - used[0] == len(used) - 1 > 1 for used in places)
    return tight if tight and is_full else rows


def _values(rows: Sequence[Row]) -> list[Sequence[Value]]:
    def value(cell: int | str) -> Value:
        word = cell.lower() if isinstance(cell, str) else "0"
        if word in ("start", "end") and (
            numbers := [c for row in rows for c in row.cells if isinstance(c, int)]
        ):
            return min(numbers) - 1 if word == "start" else max(numbers) + 1
        is_mark = not any(map(str.isalnum, word)) and "?" not in word and "..." not in word
        return None if is_mark or word in UNVISITED else _number(cell)

    return [
        list(map(value, row.cells)) if isinstance(row.cells, list) else row.cells  # type: ignore[misc]
        for row in rows
    ]


def is_whole(steps: Sequence[object], size: tuple[int, int] | None) -> bool:
    """Whether some steps are the rows of a grid of the stated size."""
    widths = {
        len(step.cells) if isinstance(step, Row) else 0 for step in steps[: size[1] if size else 0]
    }
    return size is not None and len(steps) == size[1] > 2 and widths == {size[0]}


def is_axis(cells: Sequence[int | str]) -> bool:
    """Whether cells count or spell the alphabet. No knight steps to the cell beside it."""
    labels = [cell for cell in cells if cell != ""]
    if all(isinstance(cell, str) and cell.isascii() and cell.isalpha() for cell in labels):
        labels = [letters_number(str(cell)) for cell in labels]
    numbers = [label for label in labels if isinstance(label, int)]
    if len(numbers) < max(2, len(labels)) or min(numbers) > 1:
        return False
    return {after - before for before, after in pairwise(numbers)} in ({1}, {-1})


def filled(row: Row) -> Sequence[int | str]:
    return row.cells if isinstance(row.cells, array) else [c for c in row.cells if c != ""]


def usual_width(rows: Sequence[Row]) -> int:
    """The length of the rows that hold the most cells."""
    lengths = Counter(len(row.cells) for row in rows)
    return max(lengths, key=lambda width: (width * lengths[width], width))
