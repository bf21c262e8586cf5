"""What a puzzle tells the finder about its steps."""

from collections.abc import Callable, Hashable, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from towertour._text.table.model import StepTable


class Weight(IntEnum):
    """How surely a line holds steps."""

    NOTHING = 0  # "Done."
    VALUES = 1  # "sposta 1 da 1 a 3": a step if the lines beside it have its wording
    FRAGMENT = 2  # "Move disk 1 from"
    MENTION = 3  # "so A -> C it is": as VALUES, but these are clearly a step's
    BARE = 4  # "A C": a step also where the text has no others, or ends with it
    STEP = 5  # "A -> C"


class Content(NamedTuple):
    """What a puzzle makes of a line. The examples are for "So: sposta 1 da A a C. Fatto"."""

    weight: Weight = Weight.NOTHING
    steps: tuple[Any, ...] = ()  # in the puzzle's own terms, or Damage
    form: Hashable = None  # the kinds of its parts: word, number, word, letter, letter, letter
    words: tuple[str, ...] = ()  # those that the puzzle does not know: sposta, da
    style: Hashable = None  # the family of its notation, such as sentences, arrows or rows
    step_text: str = ""  # "sposta 1 da A a C"
    stacks: tuple[Any, ...] = ()  # the towers of a position that it shows
    lead: str = ""  # "So: "
    tail: str = ""  # ". Fatto"
    is_minor: bool = False  # a short list of such lines may be commentary on a longer one
    fallback: "Content | None" = None  # what it is instead, if no line repeats its wording

    @property
    def wording(self) -> Hashable:
        return self.form, self.words

    @property
    def holds_step(self) -> bool:
        """Whether the line holds a step, whole or broken."""
        is_count = self.is_minor and self.weight is Weight.BARE and not self.step_text
        return self.weight >= Weight.FRAGMENT and not is_count


class Joint(NamedTuple):
    """How later steps stand to earlier ones."""

    same_start: bool
    goes_on: bool  # they take up what the earlier left
    is_tied: bool = False  # and could not be a list of their own


class Dialect(NamedTuple):
    expected: str  # what a text should hold
    read: Callable[[str, str], Content]  # a line's bullet and the rest of it
    table: type[StepTable[Any]]
    is_table: Callable[[Sequence[Any]], bool]  # whether steps of one form fill a step's roles
    shape: Callable[[str, Sequence[Any]], list[str]]  # a text's tokens, with values as # and @
    size: Callable[[Sequence[Any]], int]
    joint: Callable[[Sequence[Any], Sequence[Any]], Joint]
    completes: Callable[[str, Any], bool]  # whether a text beside a step is in its own notation
    is_whole: Callable[[Sequence[Any]], bool] = lambda _: False  # as a grid of the stated board
