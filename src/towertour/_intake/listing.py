"""Lines of items that belong together."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from towertour._base.violations import Damage
from towertour._base.wording import quoted
from towertour._intake.prose import Note, note_of
from towertour._intake.scan import Entry
from towertour._intake.source import Source
from towertour._intake.tokens import Tokenizer, Tokens

ANY_FORM = ""  # of entries that may stand in a list of any form

_NEAR = 32  # lines; a position beside a move takes one for each tower

# A form reads a line's tokens, given whether the line before was of this form.
Form = Callable[[Tokens, bool], Entry | None]


class Grammar(NamedTuple):
    """What the search for a list needs to know of a puzzle."""

    tokenize: Tokenizer
    forms: dict[str, Form]
    size: Callable[[Sequence[Entry]], int]  # the number of steps in some lines
    shortest: int  # fewer items after a list are a remark on it
    mixes: bool  # lines of different forms can make one list
    step_in_prose: str  # the shape of words that surely tell of one more step
    expected: str  # for the message when there is no list

    def read(self, line: str, before: str = ANY_FORM) -> Entry | None:
        """Read a line in the first form that takes it whole, else in the one that takes most."""
        tokens = self.tokenize(line)
        partial = []
        for name, form in self.forms.items():
            if entry := form(tokens, name == before):
                if not entry.damaged and not entry.weak:
                    return entry
                partial.append(entry)
        return min(partial, key=lambda entry: entry.damaged, default=None)


class Listing:
    """A list in a text. Its rows count the source's lines from 0."""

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
        """Take in a line that cannot be read, above the list or below it."""
        at = 0 if row < self.rows[0] else len(self.rows)
        damage = Damage(f"cannot read {quoted(self.source.lines[row])}")
        self.rows.insert(at, row)
        self.entries.insert(at, Entry(ANY_FORM, [damage], 1, damaged=True))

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

    def tokens(self, row: int) -> Tokens:
        return self.tokenize(self.source.lines[row])

    def shape(self, row: int) -> str:
        """How a line begins."""
        return self.tokenize(self.source.lines[row][:1000]).shape

    def model(self, end: int) -> str:
        """The shape of the first (0) or last (-1) line that holds a step, if one near it does."""
        places = range(len(self.rows))[:: 1 if end == 0 else -1][:_NEAR]
        sound = (at for at in places if self.entries[at].size and self.entries[at].form)
        return self.shape(self.rows[next(sound, end)])

    def note(self, row: int, beside: str) -> Note:
        """Describe a line without items, which stands beside one of this shape."""
        return note_of(self.source.lines[row], self.tokens(row).shape, beside)
