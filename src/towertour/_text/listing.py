"""Find the last list in a text. A line inside it that cannot be read stays, as damage."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from towertour._base.errors import ReadError
from towertour._base.phrases import quoted
from towertour._base.violations import Damage
from towertour._text.prose import Note, Role, note_of
from towertour._text.scan import Entry
from towertour._text.source import Source
from towertour._text.tokens import Tokenizer, Tokens

ANY_FORM = ""  # of entries that may stand in a list of any form

_SHORTEST_LIST = 3  # fewer items in another notation are a heading or a slip, not a new list
_KEPT_LINES = 1 << 14
_PROSE = (Role.HEADING, Role.SENTENCE, Role.SCRAP, Role.BROKEN)

# A form reads a line's tokens, given whether the line before was of this form.
Form = Callable[[Tokens, bool], Entry | None]


class Grammar(NamedTuple):
    """What the search for a list needs to know of a puzzle."""

    tokenize: Tokenizer
    forms: dict[str, Form]
    size: Callable[[Sequence[Entry]], int]  # the number of steps in some lines
    shortest: int  # fewer items after a list are a remark on it
    mixes: bool  # lines of different forms can make one list
    expected: str  # for the message when there is no list


class Listing:
    """Lines of items that belong together. Rows count the source's lines from 0."""

    def __init__(self, source: Source, tokenize: Tokenizer) -> None:
        self.source, self.tokenize = source, tokenize
        self.rows: list[int] = []
        self.entries: list[Entry] = []
        self.form = ANY_FORM
        self.first_number: int | None = None
        self.last_number: int | None = None
        self.phase: int | None = None  # of the last heading such as "Step 2:"

    def add(self, row: int, entry: Entry) -> None:
        self.rows.append(row)
        self.entries.append(entry)
        self.form = self.form or entry.form
        for number in entry.numbers:
            if number is not None:
                self.last_number = number
                if self.first_number is None:
                    self.first_number = number

    def add_damage(self, row: int) -> None:
        self.add(row, _damage(self.source.lines[row]))

    def tokens(self, row: int) -> Tokens:
        return self.tokenize(self.source.lines[row])

    def line(self, row: int) -> int:
        return self.source.first_line + row

    @property
    def lines(self) -> tuple[int, int]:
        return self.line(self.rows[0]), self.line(self.rows[-1])

    def items(self) -> Iterator[tuple[int, Any]]:
        """Yield each item after the number of its line."""
        for row, entry in zip(self.rows, self.entries, strict=True):
            line = self.line(row)
            for item in entry.items:
                yield line, item

    def row_above(self) -> int | None:
        """The nearest line above that says something, such as a table's header."""
        rows = reversed(range(self.rows[0]))
        return next((row for row in rows if any(map(str.isalnum, self.source.lines[row]))), None)

    def note(self, row: int, beside: int) -> Note:
        return note_of(self.source.lines[row], self.tokens(row), self.shape(beside))

    def shape(self, row: int) -> str:
        return self.tokenize(self.source.lines[row][:1000]).shape


def _damage(line: str) -> Entry:
    return Entry(ANY_FORM, [Damage(f"cannot read {quoted(line)}")], 1, damaged=True)


def last_list(source: Source, grammar: Grammar) -> Listing:
    found = _last_list(source, grammar, lenient=False)
    if found is None or grammar.size(found.entries) < _SHORTEST_LIST:
        # A list may be made of lines that, one at a time, look like prose: "Visiting e4".
        weaker = _last_list(source, grammar, lenient=True)
        if weaker and grammar.size(weaker.entries) >= _SHORTEST_LIST:
            found = weaker
    if found is None:
        row, line = next(((r, ln) for r, ln in enumerate(source.lines) if ln.strip()), (0, ""))
        is_file_name = re.fullmatch(r"\S{1,300}\.[A-Za-z]{2,5}", line) and len(source.lines) == 1
        raise ReadError(
            f"found no {grammar.expected} in the text that begins {quoted(line)}"
            + ("; to read a file, pass a pathlib.Path" if is_file_name else ""),
            line=source.first_line + row,
        )
    _add_broken_edges(found, grammar)
    return found


def _read_line(line: str, grammar: Grammar, before: str) -> Entry | None:
    """Read a line in the first form that takes it whole, else in the one that takes most."""
    tokens = grammar.tokenize(line)
    partial = []
    for name, form in grammar.forms.items():
        if entry := form(tokens, name == before):
            if not entry.damaged and not entry.weak:
                return entry
            partial.append(entry)
    return min(partial, key=lambda entry: (entry.damaged, -entry.size), default=None)


def _runs(source: Source, grammar: Grammar, lenient: bool) -> list[Listing]:
    """Group the lines of items into runs that nothing interrupts but blanks and frames."""
    runs: list[Listing] = []
    run = None
    read: dict[tuple[str, str], Entry | None] = {}  # a long list has few different lines
    for row, line in enumerate(source.lines):
        if not line or line.isspace():
            continue
        key = line, run.form if run else ANY_FORM
        if key not in read:
            if len(read) > _KEPT_LINES:
                read.clear()
            read[key] = _read_line(line, grammar, key[1])
        entry = read[key]
        if entry is None or (entry.weak and not lenient):
            if re.search(r"[^\W_]|```|~~~|[?…⋮]|\.\.", line):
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
    first = entry.numbers[0] if entry.numbers else None
    return row == run.rows[-1] + 1 or not _restarts(run.last_number, first)


def _restarts(last: int | None, first: int | None) -> bool:
    return last is not None and first is not None and first <= 1 < last


def _last_list(source: Source, grammar: Grammar, lenient: bool) -> Listing | None:
    runs = _runs(source, grammar, lenient)
    best = current = None
    size = 0  # of the current list
    for at, run in enumerate(runs):
        above = range(runs[at - 1].rows[-1] + 1 if at else max(0, run.rows[0] - 3), run.rows[0])
        notes = {row: run.note(row, run.rows[0]) for row in above if source.lines[row]}
        own = grammar.size(run.entries)
        following = runs[at + 1] if at + 1 < len(runs) else None
        if current and _joined(current, size, run, own, notes, following, grammar):
            size += own or not current.form
        else:
            current, size = run, own
        phases = [note.phase for note in notes.values() if note.phase is not None]
        current.phase = phases[-1] if phases else current.phase
        announced = any(note.starts_over for note in notes.values())
        if size >= grammar.shortest or (
            size and (best is None or (announced and run.form != "numbers"))
        ):
            best = current
    return best


def _joined(
    listing: Listing,
    size: int,
    run: Listing,
    own: int,
    notes: dict[int, Note],
    following: Listing | None,
    grammar: Grammar,
) -> bool:
    """Add a run to the list before it, with the damage between them, unless it starts another."""
    touches = run.rows[0] == listing.rows[-1] + 1
    foreign = bool(run.form and listing.form and run.form != listing.form)
    if foreign and not (grammar.mixes and (touches or own < _SHORTEST_LIST)):
        wedged = (
            following and following.form == listing.form and following.rows[0] == run.rows[-1] + 1
        )
        is_list = own >= _SHORTEST_LIST and not (touches and wedged)
        if (
            is_list
            or size < _SHORTEST_LIST
            or (own == 1 and _is_count(run.tokens(run.rows[0]), size))
        ):
            return False
    skipped = _skipped_roles(listing, size, run, notes)
    if skipped is None:
        return False
    damaged = [
        row for row, note in notes.items() if note.role in _PROSE and note.role not in skipped
    ]
    if damaged and (not size or not own) and listing.form + run.form:
        # A position shown before or after the moves is no reason to call the words between damage.
        return False
    for row in damaged:
        listing.add_damage(row)
    for row, entry in zip(run.rows, run.entries, strict=True):
        if foreign and not grammar.mixes:
            listing.add_damage(row)
        else:
            listing.add(row, entry)
    return True


def _skipped_roles(
    listing: Listing, size: int, run: Listing, notes: dict[int, Note]
) -> tuple[Role, ...] | None:
    """The kinds of line that are harmless between a list and its next run; None if it is not that."""
    last, first = listing.last_number, run.first_number
    if last is not None and first == last + 1:
        return Role.HEADING, Role.SENTENCE  # the numbers show that no step hides in them
    if listing.source.whole:
        return (Role.HEADING,)
    if _restarts(last, first) and not any(note.phase or note.goes_on for note in notes.values()):
        return None
    if any(note.starts_over for note in notes.values()):
        return None
    if last is not None and first is not None and first > last:
        return ()
    if listing.entries[-1].open and not run.entries[0].label:
        return (Role.HEADING,)

    phases = [note.phase for note in notes.values() if note.phase is not None]
    if phases:
        earlier = listing.phase if listing.phase is not None else int(size > 0)
        return (Role.HEADING, Role.SENTENCE) if phases[-1] > earlier else None
    roles = {note.role for note in notes.values()}
    if run.entries[0].label or Role.FENCE in roles:
        return None
    if Role.HEADING in roles:
        goes_on = all(note.goes_on for note in notes.values() if note.role is Role.HEADING)
        repeats = run.entries[0].items[0] == listing.entries[0].items[0]
        return (Role.HEADING,) if goes_on and not repeats else None
    if not roles.isdisjoint(_PROSE) and _set_apart(listing, run, notes):
        return None
    return ()


def _set_apart(listing: Listing, run: Listing, notes: dict[int, Note]) -> bool:
    """Whether the words between two runs are a paragraph of their own, not a line of the list."""
    lines = listing.source.lines
    if re.search(r"[\])}]\s?[\])}]\W?$", lines[listing.rows[-1]][-20:].rstrip()):
        return True  # the list before them was closed
    if any(note.role is Role.BROKEN or "..." in lines[row] for row, note in notes.items()):
        return False
    blanks = (
        run.rows[0] - listing.rows[-1] - 1 - sum(n.role is not Role.BLANK for n in notes.values())
    )
    single_spaced = any(
        len(part.rows) > 1 and part.rows[-1] - part.rows[-2] == 1 for part in (listing, run)
    )
    several = min(listing.entries[-1].size, run.entries[0].size) > 1 and len(listing.rows) == 1
    is_sentence = any(note.role is Role.SENTENCE for note in notes.values())
    return blanks > 0 and (single_spaced or several or is_sentence)


def _is_count(tokens: Tokens, size: int) -> bool:
    """Whether a line is only the number of steps, as programs like to print."""
    return tokens.shape == "0" and tokens.words[0] in (str(size - 1), str(size), str(size + 1))


def _add_broken_edges(listing: Listing, grammar: Grammar) -> None:
    """Take in a damaged first or last line, which no line of items fences in."""
    lines, size = listing.source.lines, grammar.size(listing.entries)

    def broken(rows: range, beside: int) -> int | None:
        for row in rows:
            role = listing.note(row, beside).role if lines[row] else Role.BLANK
            if role not in (Role.BLANK, Role.DECORATION):
                entry = _read_line(lines[row], grammar, ANY_FORM)
                is_remark = (entry and entry.label) or _is_count(listing.tokens(row), size)
                return row if role is Role.BROKEN and not is_remark else None
        return None

    first, last = listing.rows[0], listing.rows[-1]
    if (row := broken(range(last + 1, len(lines)), last)) is not None:
        listing.add_damage(row)
    # Above a list, bare numbers are its puzzle's sizes.
    row = broken(range(first - 1, -1, -1), first)
    if row is not None and not re.fullmatch(r"[0,;|]*|(?:\(,0\))+", listing.shape(row)):
        listing.rows.insert(0, row)
        listing.entries.insert(0, _damage(lines[row]))
