"""The rules of the Tower of Hanoi, played on plain lists. Disks and towers count from 0."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple, Protocol

from towertour._base.violations import ViolationKind
from towertour._base.wording import listed
from towertour._hanoi.notation import Notation

Allowed = Collection[tuple[int, int]] | None  # sources with their targets; None allows all


class AnyMove(Protocol):
    """A `Move`, or a step that may leave out the disk."""

    @property
    def disk(self) -> int | None: ...
    @property
    def source(self) -> int: ...
    @property
    def target(self) -> int: ...


class Step(NamedTuple):
    disk: int | None
    source: int
    target: int


class Stack(NamedTuple):
    """One tower's disks from the bottom, as an answer shows them beside its moves."""

    tower: int
    disks: Sequence[int]
    line: int | None = None


class Fault(NamedTuple):
    kind: ViolationKind
    reason: str  # follows "the move from A to B"


def describe(move: AnyMove, notation: Notation) -> str:
    """A move in words, such as "disk 0 from A to B"."""
    path = f"from {notation.tower(move.source)} to {notation.tower(move.target)}"
    return path if move.disk is None else f"disk {notation.disk(move.disk)} {path}"


def fits_on(source: Sequence[int], target: Sequence[int]) -> bool:
    """Whether one stack has a top disk that may go on another. On its own, it meets itself."""
    return bool(source) and (not target or source[-1] < target[-1])


def fault_of(
    move: AnyMove, stacks: Sequence[Sequence[int]], allowed: Allowed, notation: Notation
) -> Fault | None:
    """The first rule that a move breaks, where each stack runs from bottom to top."""
    towers, name, disk = range(len(stacks)), notation.tower, notation.disk
    for end in (move.source, move.target):
        if end not in towers:
            reason = f"names tower {name(end)}, but the towers are {listed([*map(name, towers)])}"
            return Fault(ViolationKind.NO_SUCH_TOWER, reason)
    source, target = stacks[move.source], stacks[move.target]
    if move.source == move.target:
        return Fault(ViolationKind.SAME_TOWER, "ends on the tower where it begins")
    if allowed is not None and (move.source, move.target) not in allowed:
        onward = [name(tower) for tower in towers if (move.source, tower) in allowed]
        where = f"only to {listed(onward, 'or')}" if onward else "nowhere"
        reason = f"is not allowed: from tower {name(move.source)} a disk may go {where}"
        return Fault(ViolationKind.FORBIDDEN_MOVE, reason)
    if not source:
        return Fault(ViolationKind.EMPTY_TOWER, f"finds tower {name(move.source)} empty")
    if move.disk is not None and move.disk != source[-1]:
        reason = f"finds disk {disk(source[-1])} on top of tower {name(move.source)}"
        return Fault(ViolationKind.NOT_ON_TOP, reason)
    if not fits_on(source, target):
        reason = f"puts disk {disk(source[-1])} on the smaller disk {disk(target[-1])}"
        return Fault(ViolationKind.LARGER_ON_SMALLER, reason)
    return None


def play(
    moves: Iterable[AnyMove], stacks: Sequence[list[int]], allowed: Allowed
) -> tuple[int, AnyMove | None]:
    """Make moves up to the first illegal one; return how many were made, and that one.

    This is `fault_of` as one fast test, for towers that are never negative.
    """
    made = 0
    for move in moves:
        try:
            source, target = stacks[move.source], stacks[move.target]
            disk = source[-1]
        except IndexError:
            return made, move
        # On its own tower, a disk meets itself.
        if (target and target[-1] <= disk) or (disk != move.disk and move.disk is not None):
            return made, move
        if allowed is not None and (move.source, move.target) not in allowed:
            return made, move
        target.append(source.pop())
        made += 1
    return made, None
