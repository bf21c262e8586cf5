"""What an answer to a knight's tour says, in its own notation."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from towertour._base.violations import Damage, misnumbered
from towertour._knight.board import Board
from towertour._knight.rules import Item


class Transcript(NamedTuple):
    """A square is (file, -rank), an index (index, 0), and a grid's cell (column, row) from 0."""

    cells: Sequence[Item]
    layout: str = "coordinates"
    lines: Sequence[int] | None = None  # of each cell, in a text
    span: tuple[int, int] | None = None  # the first and last line of the list
    skipped: tuple[tuple[int, int], ...] = ()  # those of other lists
    is_bare: bool = False  # its pairs have no names for their axes
    board: Board | None = None  # where the input shows it
    has_origin: bool = True  # and shows where that board begins
    base: int = 1  # the number of a grid's first step
    numbers: Sequence[int | None] = ()  # the text's own number for each step
    slips: Mapping[int, Damage] = {}  # what the text says beside a cell, and is wrong
    remarks: Mapping[int, str] = {}  # the words that were passed over, by their lines

    def line(self, index: int) -> int | None:
        return self.lines[index] if self.lines else None


def in_numbered_order(transcript: Transcript) -> Transcript:
    """Sort the cells of a mapping, or of a table set in several columns, by their numbers."""
    numbers = [number for number in transcript.numbers if number is not None]
    if not numbers or len(numbers) < len(transcript.cells) or len(set(numbers)) < len(numbers):
        return transcript
    if numbers == sorted(numbers):
        return transcript
    order = sorted(range(len(numbers)), key=numbers.__getitem__)
    return transcript._replace(
        cells=[transcript.cells[at] for at in order],
        lines=transcript.lines and [transcript.lines[at] for at in order],
        numbers=sorted(numbers),
    )


def with_numbers_checked(transcript: Transcript) -> Transcript:
    """Step numbers count on by one, or by the cells between them."""
    given = [(at, number) for at, number in enumerate(transcript.numbers) if number is not None]
    if len({number for _, number in given}) <= 1:  # Markdown lets every item be number 1
        return transcript._replace(numbers=())
    slips = dict(transcript.slips)
    for (before, previous), (at, number) in pairwise(given):
        if number - previous not in (1, at - before) and before not in slips:
            slips.setdefault(at, misnumbered(number, previous))
    per_cell = len(given) >= len(transcript.cells) // 2 + 2
    return transcript._replace(slips=slips, numbers=transcript.numbers if per_cell else ())
