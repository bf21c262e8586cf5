"""The faults that an answer can have."""

from enum import StrEnum

import attrs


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
