"""The faults that an answer can have."""

from enum import StrEnum
from typing import NamedTuple

import attrs

from towertour._base.wording import show_number


class ViolationKind(StrEnum):
    """What is wrong with an answer. Each member equals its name in lower case.

    >>> ViolationKind.OFF_BOARD == "off_board"
    True
    """

    OFF_BOARD = "off_board"
    NOT_A_KNIGHT_MOVE = "not_a_knight_move"
    REVISITED = "revisited"
    UNVISITED = "unvisited"
    BAD_NUMBERING = "bad_numbering"
    WRONG_START = "wrong_start"
    WRONG_END = "wrong_end"
    WRONG_CLUE = "wrong_clue"
    WRONG_TYPE = "wrong_type"
    NOT_STRUCTURED = "not_structured"

    NO_SUCH_TOWER = "no_such_tower"
    SAME_TOWER = "same_tower"
    FORBIDDEN_MOVE = "forbidden_move"
    EMPTY_TOWER = "empty_tower"
    NOT_ON_TOP = "not_on_top"
    LARGER_ON_SMALLER = "larger_on_smaller"
    UNSOLVED = "unsolved"

    UNREADABLE = "unreadable"
    MALFORMED = "malformed"


@attrs.frozen
class Violation:
    """One fault of an answer: what it is and where.

    `index` counts items from 0, and is None for a fault of the whole. `line` counts from 1, and is
    None unless the answer was text.

    >>> print(Violation(ViolationKind.SAME_TOWER, 2, "move 3 goes from A to A", 7))
    line 7: move 3 goes from A to A
    """

    kind: ViolationKind = attrs.field(converter=ViolationKind)
    index: int | None
    message: str
    line: int | None = None

    def __str__(self) -> str:
        return self.message if self.line is None else f"line {self.line}: {self.message}"


def doubted(fault: Violation, doubt: str) -> Violation:
    """A fault with the guess that it hangs on, if any."""
    return attrs.evolve(fault, message=f"{fault.message}; {doubt}") if doubt else fault


class Damage(NamedTuple):
    """A stand-in for an item that could not be read, so that nothing is skipped."""

    reason: str
    kind: ViolationKind = ViolationKind.MALFORMED
    places: tuple[tuple[int, int], ...] = ()  # where it is in a grid, or where a move leaves from
    is_read: bool = False  # it could be read after all, and contradicts the rest of the answer


def contradiction(
    reason: str, kind: ViolationKind = ViolationKind.MALFORMED, *places: tuple[int, int]
) -> Damage:
    return Damage(reason, kind, places, is_read=True)


def misnumbered(number: int, before: int) -> Damage:
    reason = f"step {show_number(number)} follows step {show_number(before)}"
    return contradiction(reason, ViolationKind.BAD_NUMBERING)
