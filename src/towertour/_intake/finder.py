"""Find the last list in a text. A line inside it that cannot be read stays, as damage."""

import re
from collections import Counter
from collections.abc import Iterable

from towertour._base.errors import ReadError
from towertour._base.wording import quoted
from towertour._intake.edges import add_broken_edges, is_count, refuse_if_superseded
from towertour._intake.gaps import Gap
from towertour._intake.listing import Grammar, Listing
from towertour._intake.prose import COMMENTS, Role
from towertour._intake.runs import SHORTEST_LIST, Read, read_lines, runs_of
from towertour._intake.source import Source


def last_list(source: Source, grammar: Grammar) -> Listing:
    read = read_lines(source, grammar)
    found = _last_list(source, grammar, read, lenient_to=None)
    weak = Counter(entry.form for _, entry in read if entry and entry.weak).most_common(1)
    size = grammar.size(found.entries) if found else 0
    if weak and size < min(SHORTEST_LIST, weak[0][1]):
        # A list may be made of lines that, one at a time, look like prose: "Visiting e4".
        weaker = _last_list(source, grammar, read, lenient_to=weak[0][0])
        if weaker and grammar.size(weaker.entries) >= SHORTEST_LIST:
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


def _last_list(
    source: Source, grammar: Grammar, read: Iterable[Read], lenient_to: str | None
) -> Listing | None:
    runs = runs_of(source, grammar, read, lenient_to)
    best = current = None
    size = best_size = 0
    is_remark = False  # the current list only comments on the answer
    for at, run in enumerate(runs):
        top = runs[at - 1].rows[-1] + 1 if at else max(0, run.rows[0] - 3)
        own = grammar.size(run.entries)
        model = current.model(-1) if current and size and not run.form else run.model(0)
        gap = Gap(run, range(top, run.rows[0]), model)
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
    if re.match(COMMENTS, run.source.lines[row]):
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
        return own >= SHORTEST_LIST and not touches
    is_wedged = touches and any(
        a.form == listing.form and a.rows[0] == run.rows[-1] + 1 for a in after
    )
    if is_wedged:
        return False
    return own >= SHORTEST_LIST or size < SHORTEST_LIST or is_count(run, run.rows[0], size)


def _extend(listing: Listing, damage: list[int], run: Listing, grammar: Grammar) -> None:
    for row in damage:
        listing.add_damage(row)
    for row, entry in zip(run.rows, run.entries, strict=True):
        if grammar.mixes or entry.form == listing.form:
            listing.add(row, entry)
        else:
            listing.add_damage(row)
