"""Find the last list in a text. A line inside it that cannot be read stays, as damage."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from towertour._base.errors import ReadError
from towertour._base.phrases import quoted
from towertour._text.edges import add_broken_edges, is_count, refuse_if_superseded
from towertour._text.gaps import Gap, restarts
from towertour._text.listing import ANY_FORM, Grammar, Listing
from towertour._text.prose import Role
from towertour._text.scan import Entry
from towertour._text.source import Source

_SHORTEST_LIST = 3  # fewer items in another notation are a heading or a slip, not a new list
_KEPT_LINES = 1 << 14

Read = tuple[int, Entry | None]  # a row, and its items unless it is prose


def last_list(source: Source, grammar: Grammar) -> Listing:
    read = list(_read_lines(source, grammar))
    _promote(read, source, grammar)
    found = _last_list(source, grammar, read, lenient_to=None)
    weak = Counter(entry.form for _, entry in read if entry and entry.weak).most_common(1)
    if weak and weak[0][1] > (grammar.size(found.entries) if found else 0) < _SHORTEST_LIST:
        # A list may be made of lines that, one at a time, look like prose: "Visiting e4".
        weaker = _last_list(source, grammar, read, lenient_to=weak[0][0])
        if weaker and grammar.size(weaker.entries) >= _SHORTEST_LIST:
            found = weaker
    if found is None:
        raise _nothing_found(source, grammar)
    refuse_if_superseded(found)
    add_broken_edges(found, grammar)
    return found


def _nothing_found(source: Source, grammar: Grammar) -> ReadError:
    row, line = next(((at, ln) for at, ln in enumerate(source.lines) if ln.strip()), (0, ""))
    is_file_name = len(source.lines) == 1 and re.fullmatch(r"\S{1,300}\.[A-Za-z]{2,5}", line)
    return ReadError(
        f"found no {grammar.expected} in the text that begins {quoted(line)}"
        + ("; to read a file, pass a pathlib.Path" if is_file_name else ""),
        line=source.first_line + row,
    )


def _read_lines(source: Source, grammar: Grammar) -> Iterator[Read]:
    """Yield every line but blanks and frames."""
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
            yield row, entry


def _promote(read: list[Read], source: Source, grammar: Grammar) -> None:
    """Make steps of the lines with words before their item that their neighbours vouch for."""
    for at, (row, entry) in enumerate(read):
        if not entry or not entry.label:
            continue
        for other_row, other in read[max(at - 1, 0) : at] + read[at + 1 : at + 2]:
            if not other or other.form != entry.form:
                continue
            first, second = (other, entry) if other_row < row else (entry, other)
            numbers = [number for each in (first, second) for number in each.numbers[:1]]
            counts_on = (
                len(numbers) == 2 and None not in numbers and numbers[1] == (numbers[0] or 0) + 1
            )
            # A prompt shares its line with the first thing that the program prints.
            follows_prompt = (
                other_row == row + 1
                and entry.weak
                and not other.label
                and "example" not in entry.label.lower()
                and re.search(
                    grammar.step_in_prose, grammar.tokenize(source.lines[row]).shape[-200:]
                )
            )
            if (counts_on and entry.size < _SHORTEST_LIST) or follows_prompt:
                read[at] = row, entry._replace(label="", weak=False)


def _runs(
    source: Source, grammar: Grammar, read: Iterable[Read], lenient_to: str | None
) -> list[Listing]:
    """Group the lines of items into runs that nothing interrupts but blanks and frames."""
    runs: list[Listing] = []
    run = None
    for row, entry in read:
        if entry is None or (
            entry.weak and (entry.form != lenient_to or "# " in source.lines[row][:5])
        ):
            run = None
            continue
        if run is None or not _same_run(run, row, entry):
            runs.append(run := Listing(source, grammar.tokenize))
        run.add(row, entry)
    return runs


def _same_run(run: Listing, row: int, entry: Entry) -> bool:
    if entry.form != run.form and entry.form and run.form:
        return False
    if entry.label and (entry.label != run.entries[-1].label or entry.size >= _SHORTEST_LIST):
        return False
    return row == run.rows[-1] + 1 or not restarts(run.last_number, next(iter(entry.numbers), None))


def _last_list(
    source: Source, grammar: Grammar, read: Iterable[Read], lenient_to: str | None
) -> Listing | None:
    runs = _runs(source, grammar, read, lenient_to)
    best = current = None
    size = best_size = 0
    is_remark = False  # the current list only comments on the answer
    for at, run in enumerate(runs):
        top = runs[at - 1].rows[-1] + 1 if at else max(0, run.rows[0] - 3)
        own = grammar.size(run.entries)
        gap = Gap(
            run,
            range(top, run.rows[0]),
            current.model(-1) if current and size and not run.form else run.model(0),
        )
        damage = None
        if current and not _changes_notation(current, size, runs[at : at + 2], grammar):
            damage = gap.damage(current, has_steps=size > 0)
            is_position = (current.form or run.form) and not (size and own)
            if damage and is_position and Role.BROKEN not in gap.roles:
                damage = None  # a position shown before or after the moves stands by itself
        if current is None or damage is None:
            current, size = run, own
            is_remark = gap.comments or _is_remark(run)
        else:
            _extend(current, damage, run, grammar)
            size += own or not current.form
        if gap.phase is not None:
            current.phase = gap.phase
        is_announced = gap.starts_over and not is_count(run, run.rows[0], None)
        is_list = size >= grammar.shortest or (size and (best is None or is_announced))
        if is_list and not (is_remark and size < best_size):
            best, best_size = current, size
    return best


def _is_remark(run: Listing) -> bool:
    """Whether a run is a check of the answer, or one step in a plan about whole stacks."""
    row = run.rows[0]
    if re.match(r"(?i)\W*+(?:check|verif|note)", run.source.lines[row]):
        return True
    own, above = run.shape(row), run.shape(row - 1) if row else ""
    return len(run.rows) == 1 and "z" in above and above[-1] != ":" and above[0] == own[0]


def _changes_notation(listing: Listing, size: int, runs: list[Listing], grammar: Grammar) -> bool:
    """Whether the first of the next runs is in another form, and is not a slip inside the list."""
    run, after = runs[0], runs[1:]
    if run.form == listing.form or not run.form or not listing.form:
        return False
    own, touches = grammar.size(run.entries), run.rows[0] == listing.rows[-1] + 1
    if grammar.mixes:
        return own >= _SHORTEST_LIST and not touches
    is_wedged = touches and any(
        a.form == listing.form and a.rows[0] == run.rows[-1] + 1 for a in after
    )
    if is_wedged:
        return False
    return own >= _SHORTEST_LIST or size < _SHORTEST_LIST or is_count(run, run.rows[0], size)


def _extend(listing: Listing, damage: list[int], run: Listing, grammar: Grammar) -> None:
    for row in damage:
        listing.add_damage(row)
    for row, entry in zip(run.rows, run.entries, strict=True):
        if grammar.mixes or entry.form == listing.form:
            listing.add(row, entry)
        else:
            listing.add_damage(row)
