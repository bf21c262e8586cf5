"""The rules of the Tower of Hanoi, played on plain lists in an answer's own names and numbers."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from towertour._base.violations import Damage, ViolationKind
from towertour._base.wording import listed, show_number

Name = int | str
Allowed = Collection[tuple[Name, Name]] | None  # sources with their targets; None allows all


class AnyMove(Protocol):
    """A move: a `Move`, or a step of an answer, which may leave out the disk."""

    @property
    def disk(self) -> int | None: ...
    @property
    def source(self) -> Name: ...
    @property
    def target(self) -> Name: ...


class Step(NamedTuple):
    """A move as an answer writes it: in its own names and numbers, and maybe without the disk."""

    disk: int | None
    source: Name
    target: Name
    damage: Damage | None = None


def damaged_step(damage: Damage) -> Step:
    """A step for a line that is damaged. It names no tower, so `play` stops at it."""
    return Step(None, "", "", damage)


def sound_steps(steps: Iterable[AnyMove]) -> Iterator[AnyMove]:
    return (step for step in steps if step.source != "")


class Fault(NamedTuple):
    kind: ViolationKind
    reason: str  # follows "the move from A to B"


def show_name(name: Name) -> str:
    return name if isinstance(name, str) else show_number(name)


def describe(move: AnyMove, spell: Callable[[Name], str] = show_name) -> str:
    """A move in words, such as "disk 0 from A to B"."""
    path = f"from {spell(move.source)} to {spell(move.target)}"
    return path if move.disk is None else f"disk {show_number(move.disk)} {path}"


def fault_of(
    move: AnyMove,
    stacks: Mapping[Name, Sequence[int]],
    allowed: Allowed,
    spell: Callable[[Name], str] = show_name,
) -> Fault | None:
    """The first rule that a move breaks, where each stack runs from bottom to top."""
    for name in (move.source, move.target):
        if name not in stacks:
            towers = listed([spell(tower) for tower in stacks])
            reason = f"names tower {spell(name)}, but the towers are {towers}"
            return Fault(ViolationKind.NO_SUCH_TOWER, reason)
    source, target = stacks[move.source], stacks[move.target]
    if move.source == move.target:
        return Fault(ViolationKind.SAME_TOWER, "ends on the tower where it begins")
    if allowed is not None and (move.source, move.target) not in allowed:
        onward = [spell(tower) for tower in stacks if (move.source, tower) in allowed]
        where = f"only to {listed(onward, 'or')}" if onward else "nowhere"
        reason = f"is not allowed: from tower {spell(move.source)} a disk may go {where}"
        return Fault(ViolationKind.FORBIDDEN_MOVE, reason)
    if not source:
        return Fault(ViolationKind.EMPTY_TOWER, f"finds tower {spell(move.source)} empty")
    if move.disk is not None and move.disk != source[-1]:
        reason = f"finds disk {source[-1]} on top of tower {spell(move.source)}"
        return Fault(ViolationKind.NOT_ON_TOP, reason)
    if target and target[-1] < source[-1]:
        reason = f"puts disk {source[-1]} on the smaller disk {target[-1]}"
        return Fault(ViolationKind.LARGER_ON_SMALLER, reason)
    return None


def play(
    moves: Iterable[AnyMove], stacks: Mapping[Name, list[int]], allowed: Allowed
) -> tuple[int, AnyMove | None]:
    """Make moves up to the first illegal one; return how many were made, and that one.

    This is `fault_of` as one fast test, without the reasons.
    """
    made = 0
    for move in moves:
        try:
            source, target = stacks[move.source], stacks[move.target]
            disk = source[-1]
        except LookupError:
            return made, move
        # On its own tower, a disk meets itself.
        if (target and target[-1] <= disk) or (disk != move.disk and move.disk is not None):
            return made, move
        if allowed is not None and (move.source, move.target) not in allowed:
            return made, move
        target.append(source.pop())
        made += 1
    return made, None
