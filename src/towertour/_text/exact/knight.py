"""Make a transcript of cells that a parser has read."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain, pairwise
from typing import Any

from towertour._base.violations import misnumbered
from towertour._knight.board import as_square
from towertour._knight.judge.grid import index_transcript
from towertour._knight.judge.stated import Stated
from towertour._knight.judge.transcript import Transcript
from towertour._knight.rules import Item
from towertour._text.exact.fields import Lines, Memo, damaged, whole_number
from towertour._text.exact.syntax import Parsed, item_lines, item_span
from towertour._text.exact.template import Matches
from towertour._text.number_rows import Row, block_transcript

SQUARE = re.compile(r" *(?![nN][a-zA-Z]\d)(?:[a-z]{1,3}|[A-Z]{1,3})\d+ *")  # Nf3 is the finder's


def cells_of_parsed(parsed: Parsed, stated: Stated) -> Transcript | None:
    """The cells of a list of pairs, squares, indices or the rows of a grid."""
    items = parsed.value
    if not isinstance(items, list | tuple) or len(items) < 3:
        return None
    lines, kinds = Lines(len(items), partial(item_lines, parsed.region)), set(map(type, items))
    inner = set(map(type, chain.from_iterable(items))) if kinds <= {list, tuple} else kinds
    if kinds == {int}:
        found = index_transcript(items, lines)
    elif kinds == {str} and all(map(SQUARE.fullmatch, items)):
        found = Transcript(list(map(square, items)), "squares", lines)
    elif kinds <= {list, tuple} and inner == {int} and set(map(len, items)) == {2}:
        found = Transcript(_as_tuples(items), "coordinates", lines, is_bare=True)
    elif kinds <= {list, tuple} and inner <= {int, type(None)} and _is_block(items):
        marked = (["null" if step is None else step for step in row] for row in items)
        rows = [
            Row(cells, is_bracketed=True, line=at) for cells, at in zip(marked, lines, strict=True)
        ]
        found = block_transcript(rows, stated, whole=True)
    else:
        return None
    return found._replace(span=item_span(parsed.region))


def _as_tuples(pairs: Sequence[Any]) -> list[Any]:
    """The pairs as tuples, changed in place, since a copy would double the collector's work."""
    cells = pairs if isinstance(pairs, list) else list(pairs)
    for at, pair in enumerate(cells):
        cells[at] = tuple(pair)
    return cells


def _is_block(rows: Sequence[Sequence[Any]]) -> bool:
    return len(set(map(len, rows))) == 1 and len(rows[0]) > 2


def cells_of_rows(rows: Iterable[tuple[Any, ...]]) -> Transcript:
    """The cells of rows that are (x, y)."""
    number = Memo(whole_number)
    cells: list[Any] = [
        damaged((x, y)) if (a := number[x]) is None or (b := number[y]) is None else (a, b)
        for x, y in rows
    ]
    return Transcript(cells)


def square(text: str) -> Item:
    found = as_square(text)
    return (found[0], -found[1]) if found else damaged((text,))


def cells_of_matches(found: Matches) -> Transcript:
    if "square" in found.fields:
        walk = Transcript(list(map(square, found.fields["square"])), "squares")
    else:
        walk = cells_of_rows(found.rows(["x", "col", "y", "row"]))
    written = found.numbers()
    numbers = written and found.with_damage(written, lambda *_: None)
    steps = pairwise(enumerate(numbers))
    slips = {
        at: misnumbered(b, a) for (_, a), (at, b) in steps if None not in (a, b) and b != a + 1
    }
    cells = found.with_damage(walk.cells, lambda damage, _: damage)
    return walk._replace(
        cells=cells,
        lines=found.all_lines(),
        span=found.span,
        remarks=found.remarks,
        numbers=numbers,
        slips=slips,
    )
