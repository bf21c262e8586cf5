"""A table among words: its rows are written as ordinary steps, so that it is a list like any."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from towertour._base.errors import ReadError
from towertour._text.exact.fields import DAMAGED, WORD
from towertour._text.finder.dialect import Dialect, Weight
from towertour._text.finder.markup import is_row_under
from towertour._text.finder.page import Embedded, Page
from towertour._text.table.delimited import MISSING, delimited_table
from towertour._text.table.model import StepTable

_DECORATION = re.compile(r"^ *(?:(?:> ?)+(?:[-*+•] )?|[-*+•] )|\*\*|(?<=\w)\.(?=\**\s*$)")


def rewritten_table(
    page: Page, versions: Sequence[Sequence[str]], at: int, first: int
) -> dict[int, str]:
    """New texts for the lines of a table, counted from its header, if one begins at a line.

    Cleaning can both uncover a table and spoil its fields, so each of the `versions` of the text is
    tried. The header is their line `at`, and the page's line `first`.

    To | From | Why / C | A | easy  =>  from A to C, with the remark "easy"
    """
    dialect, found = page.dialect, []
    is_row = at and is_row_under(versions[0][at - 1], versions[0][at])  # of another table

    def is_of_steps(steps: StepTable[Any]) -> bool:
        return not is_row and _is_of_steps(dialect, steps)

    for lines in (partial(_undecorated, version, at) for version in versions):
        if cut := delimited_table(lines, dialect.table, is_of_steps):
            real = [page.real_line(first + row) for row in cut[0].lines or ()]
            steps = dialect.table(cut[0]._replace(lines=real, span=(real[0], real[-1])))
            found.append((written_rows(steps, dialect), steps, cut[0].lines or [0], cut[1]))
    if not found:
        return {}
    rows, steps, places, strays = max(found, key=lambda own: _soundness(*own[:2]))
    page.remarks.update(steps.remarks())
    if steps.is_exact:
        page.embedded.append(Embedded({*(steps.table.lines or ())}, steps, len(rows)))
    stop = min((row for row in strays if row > places[-1]), default=places[-1] + 1)
    return dict.fromkeys({*range(1, stop)} - {*strays}, "") | dict(zip(places, rows, strict=False))


def _soundness(rows: Sequence[str], steps: StepTable[Any]) -> int:
    """How many of a table's rows are neither damaged nor cut short."""
    return sum(row[:1] != DAMAGED for row in rows) - steps.table.columns[-1].count(MISSING)


def _undecorated(lines: Sequence[str], start: int) -> Iterator[str]:
    return (_DECORATION.sub("", lines[at]) for at in range(start, len(lines)))


def written_rows(steps: StepTable[Any], dialect: Dialect) -> list[str]:
    """A line for each row, which the finder takes for a step or for damage, never for prose."""
    try:
        rows = steps.written()
    except ReadError as error:
        return [DAMAGED + error.cause] * len(steps.table.columns[0])

    def checked(at: int, row: str) -> str:
        content = dialect.read("", row)
        is_step = content.steps and content.weight >= Weight.MENTION
        is_title = not at and not steps.step_roles and WORD.match(row) and not content.steps
        is_kept = is_step or content.stacks or is_title or row[:1] in ("", DAMAGED)
        return row if is_kept else f"{DAMAGED}cannot read {row!r}"

    return [checked(at, row.strip()) for at, row in enumerate(rows)]


def _is_of_steps(dialect: Dialect, steps: StepTable[Any]) -> bool:
    """Whether some row holds a step, or else the header names a part of one over plain values."""
    try:
        contents = [dialect.read("", row.strip()) for row in steps.written()]
    except ReadError:
        is_named = set().union(*map(steps.roles_named, steps.table.names)) & {*steps.lacking}
        return not (is_named or any(" " in column[0] for column in steps.table.columns))
    return any(content.weight >= Weight.BARE or content.stacks for content in contents)
