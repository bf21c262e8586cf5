"""Read every line, and group the lines of items into runs that nothing interrupts."""

import re
from collections.abc import Iterable

from towertour._intake.gaps import restarts
from towertour._intake.listing import ANY_FORM, Grammar, Listing
from towertour._intake.scan import Entry
from towertour._intake.source import Source

SHORTEST_LIST = 3  # fewer items in another notation are a heading or a slip, not a new list
_KEPT_LINES = 1 << 14

Read = tuple[int, Entry | None]  # a row, and its items unless it is prose


def read_lines(source: Source, grammar: Grammar) -> list[Read]:
    """Every line but blanks and frames."""
    read: list[Read] = []
    known: dict[tuple[str, str], Entry | None] = {}  # a long list has few different lines
    before = ANY_FORM
    for row, line in enumerate(source.lines):
        if not line or line.isspace():
            continue
        key = line, before
        if key not in known:
            if len(known) > _KEPT_LINES:
                known.clear()
            known[key] = grammar.read(line, before)
        entry = known[key]
        if entry or re.search(r"[^\W_]|```|~~~|[?…⋮]|\.\.\.", line):
            before = entry.form if entry and not entry.weak else ANY_FORM
            read.append((row, entry))
    for at, (row, entry) in enumerate(read):
        if entry and entry.label and _is_vouched_for(read, at, source, grammar):
            read[at] = row, entry._replace(label="", weak=False)
    return read


def _is_vouched_for(read: list[Read], at: int, source: Source, grammar: Grammar) -> bool:
    """Whether a line with words before its item is a step of the list beside it."""
    row, entry = read[at]
    before = read[at - 1][1] if at else None
    next_row, after = read[at + 1] if at + 1 < len(read) else (0, None)
    if not entry or entry.size >= SHORTEST_LIST:
        return False
    if _counts_on(before, entry) or _counts_on(entry, after):
        return True
    # A prompt shares its line with the first thing that the program prints.
    leads_list = after and next_row == row + 1 and after.form == entry.form and not after.label
    if not leads_list or not entry.weak or "example" in entry.label.lower():
        return False
    return bool(re.search(grammar.step_in_prose, grammar.tokenize(source.lines[row]).shape[-200:]))


def _counts_on(first: Entry | None, second: Entry | None) -> bool:
    if not first or not second or first.form != second.form:
        return False
    return first.number is not None and second.number == first.number + 1


def runs_of(
    source: Source, grammar: Grammar, read: Iterable[Read], lenient_to: str | None
) -> list[Listing]:
    """A weak line is prose, unless it is of the form `lenient_to` and no Markdown heading."""
    runs: list[Listing] = []
    run = None
    for row, entry in read:
        is_excused = entry and entry.form == lenient_to and "# " not in source.lines[row][:5]
        if entry is None or (entry.weak and not is_excused):
            run = None
        else:
            if run is None or not _same_run(run, row, entry):
                runs.append(run := Listing(source, grammar.tokenize))
            run.add(row, entry)
    return runs


def _same_run(run: Listing, row: int, entry: Entry) -> bool:
    if entry.form != run.form and entry.form and run.form:
        return False
    if entry.label and (entry.label != run.entries[-1].label or entry.size >= SHORTEST_LIST):
        return False
    if row == run.rows[-1] + 1:
        return True
    # A blank line ends a block, but says nothing in a list that is spaced out throughout.
    is_block = len(run.rows) > 1 and run.rows[-1] == run.rows[-2] + 1
    ends_block = (
        is_block and entry.form and not entry.label and not run.source.lines[row - 1].strip()
    )
    return not ends_block and not restarts(run.last_number, entry.number)
