"""Decide where one list ends and the next begins."""

from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from itertools import pairwise
from typing import Protocol

from towertour._read.listing import counts_up


class Gap(IntEnum):
    """What stands between two steps."""

    LINE_END = auto()  # of a line that has several steps
    SPACE = auto()  # blank lines, or a label
    WORDS = auto()
    DAMAGE = auto()
    END = auto()  # a fence, another list, or step numbers that start again


class Walker(Protocol):
    """Plays a text's steps piece by piece."""

    is_faulty: bool
    is_finished: bool

    def begin(self) -> None:
        """Go back to the puzzle's start."""

    def take(self, piece: slice) -> None:
        """Play some steps."""

    def reach(self, piece: slice, afresh: bool = False) -> int:
        """The number of some steps that are legal from here, or else from the start."""

    def is_whole(self, piece: slice) -> bool:
        """Whether some steps are enough for an answer by themselves."""

    def starts_afresh(self, piece: slice) -> bool:
        """Whether some steps look like the beginning of another answer."""


def restarts(numbers: Sequence[int | None]) -> list[int]:
    """The index of each step at which rising step numbers start again."""
    if numbers.count(0) < 2 > numbers.count(1) or not counts_up(numbers):
        return []
    triples = zip(numbers, numbers[1:], [*numbers[2:], None], strict=False)
    return [
        at
        for at, (before, number, after) in enumerate(triples, 1)
        if number in (0, 1) and before and before > number and after in (number + 1, None)
    ]


def parts(size: int, gaps: dict[int, Gap], walker: Walker) -> Iterator[tuple[int, int]]:
    """Yield the start and stop of each list among so many steps, given the gap before some."""
    opening, *pieces = (slice(*edges) for edges in pairwise([0, *sorted(gaps), size]))
    first, waiting, was_whole = 0, opening, walker.is_whole(opening)
    for piece in pieces:
        gap, is_whole = gaps[piece.start], piece.stop - piece.start > 1 and walker.is_whole(piece)
        if gap is Gap.END or (is_whole and was_whole):
            goes_on = False
        elif gap is Gap.LINE_END and not (is_whole or was_whole):  # a line that wraps
            goes_on = True
        else:
            walker.take(waiting)
            waiting = slice(piece.start, None)
            goes_on = _is_legal(piece, walker) or not (is_whole or _ends(gap, piece, walker))
        if not goes_on:
            yield first, piece.start
            first = piece.start
            walker.begin()
        waiting, was_whole = slice(max(waiting.start, first), piece.stop), is_whole
    yield first, size


def _is_legal(piece: slice, walker: Walker) -> bool:
    """Whether some steps go on legally, and further than they would from the start."""
    onward = 0 if walker.is_faulty else walker.reach(piece)
    is_all: bool = onward == piece.stop - piece.start
    return is_all or (onward > 0 and onward >= walker.reach(piece, afresh=True))


def _ends(gap: Gap, piece: slice, walker: Walker) -> bool:
    """Whether a list ends at a gap that no legal steps follow. A lone one is its fault."""
    is_lone = piece.stop - piece.start == 1
    if is_lone and gap is Gap.LINE_END:
        return False
    if walker.is_finished or walker.starts_afresh(piece):
        return True
    return gap is Gap.WORDS and not walker.is_faulty and not is_lone
