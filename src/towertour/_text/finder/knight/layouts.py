"""Make a transcript of the tour in a text."""

import re
from array import array
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import repeat
from typing import Any

from towertour._base.violations import Damage, ViolationKind
from towertour._base.wording import letters_number, quoted
from towertour._knight.judge.stated import Stated
from towertour._knight.judge.steps import (
    from_to_pairs,
    in_numbered_order,
    with_coordinates_checked,
    with_numbers_checked,
)
from towertour._knight.judge.transcript import Transcript
from towertour._knight.rules import Item
from towertour._text.finder.dialect import Content, Dialect, Joint, Weight
from towertour._text.finder.knight.cells import CELL, Visit, read_cells, read_worded
from towertour._text.finder.knight.rows import MARK, read_margined, read_rows, rows_go_on
from towertour._text.finder.listing import Listing
from towertour._text.finder.markup import ARROW, BACK_ARROW
from towertour._text.finder.page import Embedded, Kind
from towertour._text.finder.stages import embedded_in, last_list, no_list, page_of
from towertour._text.number_rows import Row, block_transcript, is_whole
from towertour._text.refusals import check_layout, refuse_damage
from towertour._text.region import Region
from towertour._text.table.knight import ROW_FIRST, CellTable


def _read(bullet: str, text: str) -> Content:
    # A mapping may quote its keys and write them bare: {"0,0": 1}.
    text = re.sub(r"""["'](\d+, ?\d+)["'](?= *:)""", r"(\1)", text) if ":" in text else text
    is_listed = re.match(r"[\[({][\s\[({]*-?\d+[ ,.]+-?\d+ *[\])}]|[a-z]\d", text)
    rows = Content() if is_listed else read_rows(bullet, text)
    is_plain = rows.weight is Weight.STEP and isinstance(rows.steps[0].cells, array)
    if is_plain or (rows.weight > Weight.VALUES and not CELL.search(text)):
        first = rows.steps[0].cells[:1]
        has_margin = first and not MARK.fullmatch(str(first[0])) and isinstance(first[0], str)
        margined = read_margined(text) if has_margin else None
        return margined._replace(fallback=rows) if margined else rows
    cells = read_cells(text)
    return (
        cells if cells.steps else rows if rows.steps else read_margined(text) or read_worded(text)
    )


def _is_table(steps: Sequence[Any]) -> bool:
    worded = [step.cell for step in steps if isinstance(step, Visit) and step.kind == "worded"]
    # Coordinates come and go. Numbers that only rise, fall or stay are counts of something.
    columns = map(list, zip(*worded, strict=True))
    if any(sorted(column) in (column, column[::-1]) for column in columns):
        return False
    wordings = Counter(step.words if isinstance(step, Visit) else () for step in steps)
    return 2 * wordings.most_common(1)[0][1] > len(steps)


def _shape(text: str, _: Sequence[Any]) -> list[str]:
    return re.findall(rf"{ARROW}|[^\W\d]+|\S", re.sub(r"\d+", "#", CELL.sub("@", text)).lower())


def _size(steps: Sequence[Any]) -> int:
    return sum(len(step.cells) if isinstance(step, Row) else 1 for step in steps)


def _joint(earlier: Sequence[Any], later: Sequence[Any]) -> Joint:
    """How two lists join. Cells go on if they are new, and rows if their numbers are."""
    if earlier and later and all(isinstance(step, Row) for step in (*earlier, *later)):
        return Joint(True, *[rows_go_on(earlier, later)] * 2)
    before, after = ([s.cell for s in steps if isinstance(s, Visit)] for steps in (earlier, later))
    if not before or not after or type(before[-1][0]) is not type(after[0][0]):
        return Joint(True, False)
    # The first may be where the walk stands, and the last where it closes.
    is_last = after[0] == before[-1] and (len(set(before)) > 1)
    again = set(after[is_last : max(len(after) - 1, 1) if len(after) > 1 else 0]) & set(before)
    goes_on = (len(again) < min(2, len(after) - 1) and after[0] not in again) or len(after) == 1
    is_new = not {*after[len(after) > 1 and is_last : -1 if after[1:] else None]} & {*before}
    return Joint(after[0] == before[0], goes_on, is_new)


def _completes(text: str, step: Any) -> bool:
    """Whether a text beside a step belongs to it, as a row's marks or a square's pair do."""
    if isinstance(step, Visit):
        return step.kind == "square" and bool(CELL.fullmatch(text))
    return isinstance(step, Row) and all(map(MARK.fullmatch, re.split(r"[\s\d]+", text)))


CELLS = Dialect(
    "grid, squares or coordinates", _read, CellTable, _is_table, _shape, _size, _joint, _completes
)


def find_cells(region: Region, stated: Stated) -> Transcript | Embedded:
    """Run the stages, and put the chosen list's cells in the order of the tour.

    Here: / 1 . . / . . 2 / 3 . .  =>  (0, 0), (2, 1), (0, 2); lines 2-4, as a grid
    """
    dialect = CELLS._replace(is_whole=partial(is_whole, size=stated.size))
    page = page_of(region, dialect, stated.strict)
    listing = last_list(page, region)
    if whole := embedded_in(page, listing):
        return whole
    if listing is None:
        raise no_list(page, region)
    rows = [step for step in listing.steps if isinstance(step, Row)]
    if 2 * _size(rows) > _size(listing.steps):
        runs = page.runs if stated.holes else ()  # only blank holes need the indents
        written = (run for run in runs if run.kind is not Kind.BLANK)
        indents = {at: ln.indent for run in written for at, ln in enumerate(run.lines, run.first)}
        placed = zip(listing.steps, listing.lines, listing.numbers or repeat(None), strict=False)
        rows = [
            _as_row(step)._replace(line=at, number=n, indent=indents.get(at, 0))
            for step, at, n in placed
        ]
        transcript = block_transcript(rows, stated, page.is_one_list)
        linked: Sequence[bool] = ()
    else:
        transcript, linked = _listed(listing)
    check_layout(stated.layout, transcript.layout, listing.span[0])
    # A list that is mostly damage is in some layout that is not known here.
    if Damage in map(type, transcript.cells):
        malformed = [
            (transcript.line(at), item)
            for at, item in enumerate(transcript.cells)
            if isinstance(item, Damage) and item.kind is ViolationKind.MALFORMED
        ]
        items = transcript.board.height if transcript.board else len(transcript.cells)
        refuse_damage(malformed, tolerated=min(items - 1, max(2, items // 3)))
    if transcript.is_bare and re.fullmatch(rf"\W*(?:\w+\W+)?{ROW_FIRST}[^\w:]*", listing.title):
        turned = [cell if isinstance(cell, Damage) else cell[::-1] for cell in transcript.cells]
        transcript = transcript._replace(cells=turned, is_bare=False)
    if transcript.layout in ("squares", "coordinates"):
        transcript = with_numbers_checked(from_to_pairs(transcript, linked))
    return transcript._replace(skipped=listing.skipped, remarks=listing.remarks)


def _as_row(step: Any) -> Row:
    return step if isinstance(step, Row) else Row([getattr(step, "reason", "?")])


def _listed(listing: Listing) -> tuple[Transcript, list[bool]]:
    steps, lines = listing.steps, listing.lines
    labels = listing.numbers or [None] * len(steps)
    start = _start_above(listing)
    if start:
        steps, lines, labels = [start[1], *steps], [start[0], *lines], [None, *labels]
    elif len(steps) > 2 and getattr(steps[0], "is_start", False) and lines[0] < lines[1]:
        kept = slice(steps[0][0] == steps[1][0], None)  # "Starting from a1" above "a1 b3 c5"
        steps, lines, labels = steps[kept], lines[kept], labels[kept]
    visits = [step for step in steps if isinstance(step, Visit)]
    kinds = Counter((visit.kind == "square", visit.words) for visit in visits)
    is_square, words = max(kinds, key=kinds.__getitem__, default=(False, ()))
    # A bare number is a step's if about every move has one, and means nothing if it never changes.
    numbered = [visit.number for visit in visits if visit.number is not None]
    counts = not listing.numbers and 2 * len(numbered) >= len(visits) - 1
    is_constant = len(set(numbered)) == 1 and len(numbered) == len(visits)

    def checked(step: Visit | Row | Damage) -> Visit | Damage:
        if not isinstance(step, Visit):
            return step if isinstance(step, Damage) else Damage("these numbers are not a cell")
        if step.words and re.search(BACK_ARROW, f"a {' '.join(step.words)}"):
            return Damage("this arrow points back; write the cells in the order of the tour")
        if step.words != words:
            said = f"the words {quoted(' '.join(step.words))}" if step.words else "no words"
            return Damage(f"this step has {said}, unlike the others")
        if step.number is not None and not (step.is_label or counts or is_constant):
            return Damage(f"cannot tell what the number {step.number} means")
        is_like = (step.kind == "square") == is_square
        return step if is_like else Damage("this cell is not written as the others are")

    items = list(map(checked, steps))
    numbers = [
        label if label is not None or isinstance(item, Damage) else item.number
        for item, label in zip(items, labels, strict=True)
    ]
    cells: list[Any] = (
        _squares(items) if is_square else [i if isinstance(i, Damage) else i.cell for i in items]
    )
    transcript = Transcript(
        cells,
        "squares" if is_square else "coordinates",
        lines,
        (start[0] if start else listing.span[0], listing.span[1]),
        numbers=numbers if any(number is not None for number in numbers) else (),
        is_bare=not is_square and any(visit.kind in ("bare", "worded") for visit in visits),
    )
    if not listing.numbers or len(set(lines)) < len(lines):
        transcript = in_numbered_order(transcript)
    return transcript, [isinstance(item, Visit) and item.linked for item in items]


def _start_above(listing: Listing) -> tuple[int, Visit] | None:
    """A line such as "Start: a1" above a numbered list of the moves that follow it."""
    above, cells = listing.above, [step.cell for step in listing.steps if isinstance(step, Visit)]
    if not above or not cells or listing.numbers[:1] not in ([1], [2]):
        return None
    content = above.lines[-1].content
    if len(content.steps) != 1 or not re.match(r"(?i)\W*(start|begin)", content.lead):
        return None
    (start,) = content.steps
    is_alike = isinstance(start, Visit) and type(start.cell[0]) is type(cells[0][0])
    return (above.last, start) if is_alike and start.cell not in cells[:-1] else None


def _squares(items: Sequence[Visit | Damage]) -> list[Item]:
    files = {str(item.cell[0]) for item in items if isinstance(item, Visit)}
    # A board that has a file "nb" has a file "aa" too; without one, the n is the knight's.
    knights = all(len(file) == 1 or re.fullmatch("[nN].", file) for file in files)
    bare = {file: file.removeprefix("N") if file[1:].islower() else file for file in files}
    number = {file: letters_number(file[-1] if knights else bare[file]) for file in files}
    cells: list[Any] = [
        i if isinstance(i, Damage) else (number[str(i.cell[0])], -i.cell[1]) for i in items
    ]
    beside: Any = {at: i.beside for at, i in enumerate(items) if isinstance(i, Visit) and i.beside}
    return with_coordinates_checked(cells, beside)
