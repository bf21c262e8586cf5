"""Decide whether the words between two runs of items part two lists, or lie inside one.

Parting them wrongly could judge only the tail of a wrong answer, so it takes a positive sign.
"""

import re

from towertour._intake.listing import Listing
from towertour._intake.prose import Note, Role, marker

_PROSE = {Role.HEADING, Role.SENTENCE, Role.SCRAP, Role.BROKEN}


def restarts(last: int | None, first: int | None) -> bool:
    return last is not None and first is not None and first <= 1 < last


class Gap:
    """The lines above a run of items."""

    def __init__(self, run: Listing, rows: range, beside: str) -> None:
        self.run, self.height = run, len(rows)
        lines = run.source.lines
        self.notes: dict[int, Note] = {r: run.note(r, beside) for r in rows if lines[r].strip()}
        self.roles = {note.role for note in self.notes.values()}
        self.starts_over = any(note.starts_over for note in self.notes.values())
        self.retracts = any(note.retracts for note in self.notes.values())
        self.comments = not self.retracts and any(note.comments for note in self.notes.values())
        phases = [note.phase for note in self.notes.values() if note.phase is not None]
        self.phase = phases[-1] if phases else None

    def damage(self, before: Listing, has_steps: bool) -> list[int] | None:
        """The rows that are damage, if the run goes on with the list before it; else None."""
        harmless = self._harmless_roles(before, has_steps)
        if harmless is None:
            return None
        return [row for row, note in self.notes.items() if note.role in _PROSE - harmless]

    def _harmless_roles(self, before: Listing, has_steps: bool) -> set[Role] | None:
        last, first, opening = before.last_number, self.run.first_number, self.run.entries[0]
        headings = [note for note in self.notes.values() if note.role is Role.HEADING]
        goes_on = bool(headings) and all(note.goes_on for note in headings)
        if last is not None and first == last + 1:
            return {Role.HEADING, Role.SENTENCE}  # the numbers show that no step hides in them
        if before.source.whole:
            return {Role.HEADING}
        if self.starts_over or (restarts(last, first) and self.phase is None and not goes_on):
            return None
        if last is not None and first is not None and first > last:
            return set()
        if before.entries[-1].open and not opening.label:
            return {Role.HEADING}
        if self.phase is not None and not self._precedes_fair_copy(before):
            earlier = int(has_steps) if before.phase is None else before.phase
            return {Role.HEADING, Role.SENTENCE} if self.phase > earlier else None
        if opening.label or Role.FENCE in self.roles or self._precedes_fair_copy(before):
            return None
        if headings:
            begins_alike = opening.items[0] == before.entries[0].items[0]
            return {Role.HEADING} if goes_on and not begins_alike else None
        return None if self.roles & _PROSE and self._is_paragraph(before) else set()

    def _precedes_fair_copy(self, before: Listing) -> bool:
        """Whether a block of lines, after a blank one, writes out what a draft worked out."""
        run, lines = self.run, before.source.lines
        is_block = len(run.rows) >= 3 and run.rows[2] == run.rows[0] + 2
        if not is_block or lines[run.rows[0] - 1].strip() or 2 * len(run.rows) <= len(before.rows):
            return False
        if self.phase is not None and len(run.rows) <= len(before.rows):
            return False
        pairs = zip(before.entries, run.entries, strict=False)
        repeats = 3 <= len(before.rows) <= len(run.rows) and all(
            a.items == b.items for a, b in pairs
        )
        has_words = any(len(lines[row].split(maxsplit=5)) > 5 for row in self.notes)
        is_restyled = marker(lines[before.rows[-1]]) != marker(lines[run.rows[0]])
        return is_restyled or repeats or (has_words and len(run.rows) > len(before.rows))

    def _is_paragraph(self, before: Listing) -> bool:
        """Whether the words stand apart, and not in the place of a line of the list."""
        lines = before.source.lines
        if re.search(r"[\])}]\s?[\])}]\W?$", lines[before.rows[-1]].rstrip()[-4:]):
            return True  # the list before them was closed
        if Role.BROKEN in self.roles or any("..." in lines[row] for row in self.notes):
            return False
        if self.height == len(self.notes):  # no blank line
            return False
        is_single_spaced = any(
            part.entries[-1].size > 1 if len(part.rows) == 1 else part.rows[-1] == part.rows[-2] + 1
            for part in (before, self.run)
        )
        return is_single_spaced or Role.SENTENCE in self.roles
