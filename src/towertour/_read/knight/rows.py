"""Find blocks of numbers in a text: grids with their frames and axes, and flat lists."""

import re
from array import array
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from towertour._base.wording import counted, letters_number, quoted
from towertour._knight.board import Board
from towertour._read.columns import whole_number
from towertour._read.knight.grids import HOLE, Mark, Rows
from towertour._read.knight.readings import Cells
from towertour._read.listing import Listing, commonest, listing_of
from towertour._read.page import FENCE, PASSED, RULE, Page, has_words
from towertour._read.wording import ARROW, other_words

UNVISITED = ("", ".", "..", "...", "-", "--", "_", "__", "·", "null", "none", "na", "nan", "<na>")
SMALLEST = 12  # cells, of a board that has a tour

_LABEL = re.compile(
    r"""(?x) ^\W*+(?i:row)\ ?\d+:? | ^\s*\[\d+(?:,\]|\](?=\ +\d)) | ^\s*;+\        # of a row
      | ^.*(?:[^\W\d]\W*|\d\W*)[:=](?=\s*[\w!]*[\[({]*\s*-?\d+\W+\w)  # a title or a name before it
      | \b[a-z_.]+!?(?=[\[({])                                     # vec![ and the like"""
)
_ROW_ENDS = re.compile(r"(?<=[\])}])[ ,]*+(?=[\w!]*[\[({][^\])}]*\d[ ,]++\d)|;(?= *-?\d+[ ,]++\d)")
_PAIR = re.compile(r"[(\[{<] *-?\d+ *[,.; ] *-?\d+ *[)\]}>]")
_AXIS = re.compile(r"(?i)(?:\W*+(?:col(?:umn)? ?\d+|[a-c]?[a-z]\b|,\d+))+\W*")
_STRESS = re.compile(r"^(-)(\d+)-$|^\*++(?=\d)|(?<=\d)\*++$")  # as in *1* and -1-
_PLAIN_ROW = re.compile(r" *+(?:\d{1,18}+(?: ++|$))++| *+(?:\d{1,18}+(?:, *+(?=\d)|$))++")
_NO_ROW = re.compile(
    r"^[\x1c\x1d]$|\]\[\d++\]|\{\W\w+\W: *\d|[a-zA-Z]\d++\W{1,4}+[a-zA-Z]\d++\W{1,4}+[a-zA-Z]\d"
)  # squares
_DASHED = re.compile(r" *+\d++(?: ++- ++\d++){3,}+ *+")
_NO_STEPS = (None, 0, -1, HOLE)
_PACKING = str.maketrans("[](){}\"'", " " * 8)
_LONG_ROW, _LONG_LINE = 100, 100_000  # numbers that are worth an array; characters with no label


class Row(NamedTuple):
    marks: Sequence[Mark]
    at: int  # the index of its line


def mark_of(text: str) -> Mark:
    if (number := whole_number(_STRESS.sub(r"\2", text))) is not None:
        return number
    return None if text.lower() in UNVISITED else text if text.strip(HOLE) else HOLE


def fields_in(text: str) -> list[str]:
    """The text of each cell in a row, which may be empty between two delimiters."""
    text = text.translate(_PACKING)
    if not (delimiter := next((sign for sign in "|&\t;," if sign in text), "")):
        return text.split()
    fields = text.split(delimiter)
    if delimiter == "|":
        fields = re.split(r"\|+" if re.search(r"\d\|\|\d.*\d\|\|\d", text) else r"\|", text.strip())
        fields = fields[not fields[0].strip() : None if fields[-1].strip() else -1]
    cells = [field.split() or [""] for field in fields]
    are_pairs = delimiter in ",;" and any(sum(map(str.isdecimal, cell)) > 1 for cell in cells)
    return [text.strip()] if are_pairs else list(chain.from_iterable(cells))


def rows_in(line: str, at: int) -> list[Row]:
    """The rows of a line, or none if it is not mostly numbers and marks."""
    if _PLAIN_ROW.fullmatch(line):
        numbers = list(map(int, line.replace(",", " ").split()))
        return [Row(numbers if len(numbers) < _LONG_ROW else array("q", numbers), at)]
    if _NO_ROW.search(line):
        return []
    is_rule = RULE.match(line) and not re.fullmatch(r"(?:\s*(?:[-_]{1,2}|#)(?!\S))+\s*", line)
    text = _LABEL.sub(" ", line) if len(line) < _LONG_LINE else line
    if is_rule or _PAIR.search(text):
        return []
    text = text.replace(" - ", " ") if _DASHED.fullmatch(text) else re.sub(ARROW, " ", text)
    text = text.rstrip(" ;" if text.count(";") == 1 else " ")
    rows = [Row(list(map(mark_of, fields_in(part))), at) for part in _ROW_ENDS.split(text)]
    return rows if all(_is_row(row.marks) for row in rows) else []


def _is_row(marks: Sequence[Mark]) -> bool:
    words = sum(isinstance(mark, str) and any(map(str.isalnum, mark)) for mark in marks)
    numbers = sum(isinstance(mark, int) for mark in marks)
    is_blank = not words and len(marks) > 2 and marks.count(None) + marks.count(HOLE) > 1
    is_of_holes = len(marks) > 1 and len(set(marks)) == 1 and len(str(marks[0])) < 3
    return is_blank or is_of_holes or numbers >= max(1, 2 * words)


def is_axis(marks: Sequence[Mark]) -> bool:
    """Whether some marks count or spell the alphabet. No line of a tour does."""
    if len(marks) > 2 and type(marks[1]) is int and marks[2] not in (marks[1] - 1, marks[1] + 1):
        return False
    filled = [letters_number(it) if isinstance(it, str) and it.isalpha() else it for it in marks]
    values = [value for value in filled if isinstance(value, int)]
    is_full = len(values) + marks.count(None) == len(marks) <= len(values) + 2
    return is_full and len(values) > 2 and {b - a for a, b in pairwise(values)} in ({1}, {-1})


def is_whole_list(marks: Sequence[Mark], board: Board | None) -> bool:
    """Whether one row has numbers enough for a tour, as no row of a grid has."""
    if board and len(marks) == board.width < board.size:
        return False
    if len(marks) < min(SMALLEST, board.size if board else SMALLEST):
        return False
    numbers = {mark for mark in marks if isinstance(mark, int)}
    return 3 * len(numbers) > 2 * max(len(marks), max(numbers, default=0))


def number_lists(page: Page, board: Board | None, layout: str | None) -> Iterator[Cells]:
    """Take each grid and each flat list of numbers."""
    for rows in chain.from_iterable(_parted(it, board, page) for it in _blocks(page)):
        is_linked = ">" in page.lines[rows[0].at] and re.search(
            rf"\d *{ARROW}", page.lines[rows[0].at]
        )
        width, is_open = commonest([len(row.marks) for row in rows]), rows[0].marks[-1] is None
        is_wrapped = is_open and not all(0 <= width - len(row.marks) < 2 for row in rows)
        if width == 2 and layout != "grid" and not (board and board.holes):
            continue  # pairs, which have their wordings
        if (
            layout in ("indices", "successors")
            or 1 in (width, len(rows))
            or is_linked
            or is_wrapped
            or _is_alone(board, rows[0])
        ):
            listing = doubting_flat(_flat(rows, page), board)
            if is_wrapped and board and width == board.width + 1:
                listing.doubt = "these rows may be a grid, but they differ in length"
        else:
            listing, rows = _grid(rows, board, page)
        listing.span = page.numbers[rows[0].at], page.numbers[rows[-1].at]
        listing.doubt = "" if layout else listing.doubt
        if not listing.doubt:
            page.take(rows[0].at, rows[-1].at + 1)
            _pass_axes(page, rows[0].at, rows[-1].at + 1)
        yield listing


def _pass_axes(page: Page, start: int, stop: int) -> None:
    """Take the lines of column labels that stand just above or below some rows."""
    for at in (start - 2, start - 1, stop, stop + 1):
        line = page.lines[at] if 0 <= at < len(page.lines) else ""
        if line and _AXIS.fullmatch(line) and has_words(line):
            page.take(at, at + 1, PASSED)


def _blocks(page: Page) -> Iterator[list[Row]]:
    """Yield the rows that stand together, with at most one line of words among them."""
    block, words = list[Row](), 0
    for at, line in enumerate(page.lines):
        if rows := line.strip(" ") and rows_in(line, at):
            block += rows
            words = 0
        elif block and line.strip() and not RULE.match(line):
            words += 2 if FENCE.match(line) or line.rstrip().endswith(":") else 1
            if words > 1:
                yield block
                block = []
    yield block


def _parted(block: list[Row], board: Board | None, page: Page) -> Iterator[list[Row]]:
    """Yield the rows of each grid or list in a block."""
    if board and board.holes and (filled := _with_holes(block, board)):
        for row in block:
            if not filled[0].at <= row.at <= filled[-1].at:
                page.take(row.at, row.at + 1, PASSED)  # a row of holes
        yield filled
        return
    if board and block and _is_alone(board, block[0]) and _count(block) - board.size in (0, 1):
        yield block  # one list that wraps
        return
    for is_whole, same in groupby(block, partial(_is_alone, board)):
        rows = list(same)
        if is_whole and not (board and _count(rows) <= board.size + 1):
            yield from ([row] for row in rows)
            continue
        usual = min(commonest([b.at - a.at for a, b in pairwise(rows)] or [1]), 4)
        piece = rows[:1]
        for above, row in pairwise(rows):
            is_apart = row.at - above.at > usual or (
                usual > 1 and any(page.words(range(above.at + 1, row.at)))
            )
            if _is_complete(piece, row, board, is_apart):
                yield piece
                piece = []
            piece.append(row)
        yield piece


def _count(rows: Sequence[Row]) -> int:
    return sum(len(row.marks) for row in rows)


def _is_alone(board: Board | None, row: Row) -> bool:
    return is_whole_list(row.marks, board) and not is_axis(row.marks[:SMALLEST])


def _is_complete(rows: Sequence[Row], following: Row, board: Board | None, is_apart: bool) -> bool:
    """Whether a row begins another grid. It does if it repeats the numbers of a whole one."""
    if not is_apart and len(rows) < (board.height if board else 3):
        return False
    first, above, marks = rows[0].marks, rows[-1].marks, following.marks
    if len(marks) != len(above):
        return is_apart
    height = len(rows) - 1 if is_axis(first) or first.count(None) == len(first) else len(rows)
    if not is_apart and (height != board.height if board else not 2 < height < _LONG_ROW):
        return False
    sides = ([row.marks[side] for row in (*rows[-2:], following)] for side in (0, -1))
    if any(map(is_axis, sides)) or is_axis(marks):
        return False  # their labels count on
    seen = set().union(*(row.marks for row in rows[-height:])).difference(_NO_STEPS)
    is_sparse = height > 2 and 2 * len(seen) < height * len(marks)
    return (is_apart and is_sparse) or 2 * len(seen.intersection(marks)) > len(marks) > 2


def _grid(rows: list[Row], board: Board | None, page: Page) -> tuple[Cells, list[Row]]:
    """The grid in a block, and the rows that it accounts for."""
    if all(row.marks[-1] is None for row in rows[:-1]) and len(rows[-1].marks) < len(rows[0].marks):
        rows = [*(Row(marks[:-1], at) for marks, at in rows[:-1]), rows[-1]]  # after each, a comma
    kept = list(rows)
    for end in (0, -1):
        for _ in range(2):  # an axis, and an empty row
            if kept[2:] and not (board and len(kept) == board.height) and _is_edge(kept, end):
                del kept[end]
    width = commonest([len(row.marks) for row in kept])
    even = [at for at, row in enumerate(kept) if len(row.marks) == width]
    core, below = kept[even[0] : even[-1] + 1], kept[even[-1] + 1 :]
    is_whole = len(core) == board.height if board else len(core) > 2
    near = [row for row in below if page.is_marked or abs(len(row.marks) - width) < 2]
    odd = [row for row in (core + near if is_whole else kept) if len(row.marks) != width]
    marks, lines = [row.marks for row in core], [page.numbers[row.at] for row in core]
    if odd:
        cause = f"this row has {counted(len(odd[0].marks), 'cell')}, and the others {width:,}; "
        listing: Cells = Listing(marks, "grid", lines)
        listing.spoil(
            0, page.numbers[odd[0].at], cause + 'mend it, or state the layout as "indices"'
        )
        listing.doubt = "" if 2 * len(even) > max(len(rows), 4) else "these lines may be no grid"
        return listing, rows
    if board and (width, len(core)) == (board.width, board.height):
        listing = Listing(marks, "grid", lines)
    else:
        listing = of_block(
            marks if board and width == board.width else _without_margins(marks, board), lines
        )
    first, last = core[0].at, core[-1].at
    above = page.lines[first - 1] if first and listing.layout == "coordinates" else ""
    if re.fullmatch(r"(?:[^\W\d]\w*+[,;\t]){2}[^\W\d]\w*+", above):
        cause = f"cannot tell what the columns {quoted(above)} are; call them step, x and y"
        listing.spoil(0, page.numbers[first - 1], cause)
    lacks_a_row = board and (len(core), len(marks[0])) == (board.height - 1, board.width)
    words = {*range(first - 1, last + 2)} if lacks_a_row else {*range(first, last)}
    for at in page.words(sorted(words.difference(row.at for row in rows))):
        if not (page.lines[at].rstrip().endswith(":") or rows_in(page.lines[at], at)):
            listing.spoil(0, page.numbers[at], f"{quoted(page.lines[at])} is no row of this grid")
    return listing, [row for row in rows if len(row.marks) >= width - 1 or first <= row.at <= last]


def _is_edge(rows: Sequence[Row], end: int) -> bool:
    """Whether the row at one end is an axis, or is empty beside a full grid."""
    marks, inner = rows[end].marks, (row.marks[1:-1] for row in rows[1:-1][:_LONG_ROW])
    is_empty = marks.count(None) == len(marks)
    return is_axis(marks) or (is_empty and all(None not in row for row in inner))


def of_block(rows: Rows, lines: Sequence[int]) -> Cells:
    """The list in equally long rows: a grid, or a step's number and a pair in each."""
    is_narrow = len(rows[0]) == 3 < len(rows)
    if is_narrow and is_axis([row[-1] for row in rows]):
        rows = [row[:2] for row in rows]
    if len(rows[0]) == 2 or (is_narrow and is_axis([row[0] for row in rows])):
        pairs = [tuple(row[-2:]) if {*map(type, row)} == {int} else None for row in rows]
        listing = listing_of(rows, pairs, "coordinates", "a pair").locate(lines)
        listing.is_bare = True
        return listing
    steps = [mark for row in rows[:40] for mark in row[:40] if type(mark) is int and mark > 0]
    is_odd = 2 * len(set(steps)) <= len(steps) > 0 or len(rows) < 3 < len(rows) * len(rows[0])
    doubt = "these numbers may be no grid; give one, or a table with the columns x and y"
    return Listing(rows, "grid", lines, doubt=doubt if is_odd else "")


def _without_margins(rows: Rows, board: Board | None) -> Rows:
    """Equally long rows without their labels, and without columns that only repeat one mark."""
    kept = list(range(len(rows[0])))
    alike = (x for x, mark in enumerate(rows[0]) if mark not in (0, -1, 0 if board else HOLE))
    signs = {x for x in alike if all(row[x] == rows[0][x] for row in rows)}
    if signs and any(row[x] is None for row in rows for x in kept if x not in signs):
        signs = {x for x in signs if rows[0][x] is not None}  # they are unvisited too
    for end in (0, -1):
        while kept[1:] and kept[end] in signs:
            del kept[end]
        if kept[2:] and is_axis([row[kept[end]] for row in rows]):
            del kept[end]
    if len(kept) % 2 and signs.issuperset(kept[1::2]):
        kept = kept[::2]
    return rows if len(kept) == len(rows[0]) else [[row[x] for x in kept] for row in rows]


def _with_holes(rows: Sequence[Row], board: Board) -> list[Row]:
    """The rows with a mark for each hole that they leave blank, or none if they do not fit."""
    shown, lines = [line for line in board.rows() if "." in line], board.rows()
    numbered = [row for row in rows if any(isinstance(it, int) and it > 0 for it in row.marks)]
    if len(numbered) != len(shown):
        return []
    filled, rest = list[Row](), iter(numbered)
    for line in lines:
        marks, at = next(rest) if "." in line else ([], (filled[-1:] or numbered)[0].at)
        if len(marks) == line.count("."):
            steps = iter(marks)
            marks = [next(steps) if sign == "." else HOLE for sign in line]
        filled.append(Row(marks, at))
    return filled if all(len(row.marks) == board.width for row in filled) else []


def _flat(rows: Sequence[Row], page: Page) -> Cells:
    """The list of the numbers in some rows. Only its ends may have words."""
    numbers, lines = list[int](), list[int]()
    listing: Cells = Listing(numbers, "indices", lines)
    for marks, at in rows:
        own = [mark for mark in marks if isinstance(mark, int)]
        inner = marks[marks.index(own[0]) : -1] if own and len(own) < len(marks) else ()
        if "..." in page.lines[at] or any(mark is None or other_words(str(mark)) for mark in inner):
            listing.spoil(len(numbers), page.numbers[at], f"{quoted(page.lines[at])} has a gap")
        numbers += own
        lines += [page.numbers[at]] * len(own)
    for at in page.words(sorted({*range(rows[0].at, rows[-1].at)} - {row.at for row in rows})):
        after = sum(line < page.numbers[at] for line in lines)
        listing.spoil(after, page.numbers[at], f"{quoted(page.lines[at])} has more than numbers")
    return listing


def doubting_flat(listing: Cells, board: Board | None) -> Cells:
    if not is_whole_list(listing.steps, board):
        listing.doubt = 'these numbers may be no tour; if they are, state the layout as "indices"'
    return listing
