"""What a puzzle tells the readers about its steps."""

from collections.abc import Callable, Hashable, Sequence
from enum import IntEnum
from typing import Any, NamedTuple


class Weight(IntEnum):
    """How surely a line holds steps."""

    NONE = 0
    MAYBE = 1  # values among unknown words: a step if other lines repeat its wording
    PART = 2  # known words that make no whole step
    MENTION = 3  # as MAYBE, but the values are clearly those of a step
    LONE = 4  # bare values: also a step where the text has no others, or ends with it
    SURE = 5


class Content(NamedTuple):
    """What a puzzle makes of one line."""

    weight: Weight = Weight.NONE
    steps: tuple[Any, ...] = ()  # in the puzzle's own terms, or Damage
    form: Hashable = None  # the wording without its words: lines of one form make a table
    words: tuple[str, ...] = ()  # those that are not known to be harmless
    style: Hashable = None  # what tells a list from a remark on it
    model: str = ""  # the text of one step, which a broken one would resemble
    shown: tuple[Any, ...] = ()  # the parts of a position
    lead: str = ""  # words before the steps
    tail: str = ""  # and after them
    aside: bool = False  # as a list of its own, this may be no more than a remark
    alone: "Content | None" = None  # what it is instead, if no line repeats its wording

    @property
    def wording(self) -> Hashable:
        return self.form, self.words

    @property
    def holds_step(self) -> bool:
        """Whole or broken."""
        is_count = self.aside and self.weight is Weight.LONE and not self.model
        return self.weight >= Weight.PART and not is_count


class Column(NamedTuple):
    """A role that a table's header can name."""

    name: str  # a pattern, searched in the header's words
    value: str  # a pattern for a cell that can fill the role
    write: Callable[[str, str], str]  # from the header and the cell, part of an ordinary step
    unless: str = ""  # the name of a column that makes this one a remark
    repeats: bool = False


class Joint(NamedTuple):
    """How later steps stand to earlier ones."""

    same_start: bool
    goes_on: bool  # they take up what the earlier left
    is_tied: bool = False  # and could not be a list of their own


class Dialect(NamedTuple):
    expected: str  # what a text should hold
    read: Callable[[str, str], Content]  # a line's bullet and the rest of it
    columns: Sequence[Column]  # in the order of an ordinary step
    is_table: Callable[[Sequence[Any]], bool]  # whether steps of one form fill a step's roles
    shape: Callable[[str, Sequence[Any]], list[str]]  # a text's tokens, with values as # and @
    size: Callable[[Sequence[Any]], int]
    joint: Callable[[Sequence[Any], Sequence[Any]], Joint]
    completes: Callable[[str, Any], bool]  # whether a text beside a step is in its own notation
    is_whole: Callable[[Sequence[Any]], bool] = lambda _: False  # as a grid of the stated board
