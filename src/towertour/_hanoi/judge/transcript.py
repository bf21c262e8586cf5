"""What an answer to the Tower of Hanoi says: steps, and positions shown beside them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from towertour._base.arguments import as_integer
from towertour._base.limits import MAX_DIGITS
from towertour._base.violations import Damage, contradiction
from towertour._base.wording import counted, letters, listed
from towertour._hanoi.rules import AnyMove, Name, Step, damaged_step

TOWER_WORDS = "peg rod tower pole post pillar needle spindle pin stick column stack"
_TOWER = rf"(?i)^(?:{TOWER_WORDS.replace(' ', '|')})(?:[ _#]+|(?=\d))"


class Stack(NamedTuple):
    """One tower's disks as an answer shows them: under a name, or else by place."""

    name: Name | None
    place: int
    disks: tuple[int, ...]
    line: int | None = None


class Transcript(NamedTuple):
    steps: Iterable[AnyMove]
    layout: str | None = None  # of a text, as are the lines
    lines: Sequence[int] | None = None  # of each step
    span: tuple[int, int] | None = None
    skipped: tuple[tuple[int, int], ...] = ()  # the lines of other lists
    shown: Mapping[int, Sequence[Stack]] = {}  # by the number of steps before them
    spelling: Mapping[Name, str] = {}  # of names, which are compared in lower case
    distinct: Sequence[AnyMove] | None = None  # one of each step, if that is known already
    by_place: bool = False  # towers have no names, only places from 0
    from_zero: bool = False  # disks and towers surely count from 0
    remarks: Mapping[int, str] = {}  # the words that were passed over, by their lines
    has_guessed_disks: bool = False  # from numbers that nothing calls disks
    region: Any = None  # the text in which the finder chose this list
    is_exact: bool = False  # a parser has read the list that it chose

    def line(self, index: int) -> int | None:
        return self.lines[index] if self.lines else None


class Names(dict[Name, Name]):
    """Towers' names as they are compared, by their spellings: "Peg 3" is 3, and "Left" "left"."""

    def __init__(self) -> None:
        self.spelling: dict[Name, str] = {}

    def __missing__(self, text: str) -> Name:
        bare = text if len(text) == 1 and text.isalnum() else re.sub(_TOWER, "", text.strip())
        is_number = bare.removeprefix("-").isdecimal() and len(bare) <= MAX_DIGITS
        key = self[text] = int(bare) if is_number else bare.lower()
        if isinstance(key, str):
            self.spelling.setdefault(key, bare)
        return key

    def of(self, value: object) -> Name | None:
        """The name that an object is, if it is one."""
        key = self[value] if isinstance(value, str) else as_integer(value)
        return None if key == "" else key


def is_letter(name: Name) -> bool:
    """Whether a name is one of A to Z or AA to CZ; later ones would be mistaken for words."""
    return isinstance(name, str) and bool(re.fullmatch("[a-c]?[a-z]", name))


def place_among(names: Sequence[Name], name: Name) -> int | None:
    """The place of the tower that a name means. Among letters or words, a number counts from 0."""
    if name in names:
        return names.index(name)
    if isinstance(name, str) or any(isinstance(own, int) for own in names):
        return None
    if all(map(is_letter, names)) and name >= 0 and letters(name) in names:
        return names.index(letters(name))
    return name if 0 <= name < len(names) else None


def bottom_first(shown: Mapping[int, Sequence[Stack]]) -> Mapping[int, Sequence[Stack]]:
    """The stacks from bottom to top, turned over if the first tall one begins at its top."""
    tall = (stack.disks for stacks in shown.values() for stack in stacks if len(stack.disks) > 1)
    disks = next(tall, (1, 0))
    if disks[0] > disks[-1]:
        return shown
    return {
        count: [stack._replace(disks=stack.disks[::-1]) for stack in stacks]
        for count, stacks in shown.items()
    }


def transcript_of_positions(positions: Sequence[Sequence[Stack] | Step]) -> Transcript:
    """The moves between positions. A position that could not be read is a damaged step."""
    steps = [_step_between(before, after) for before, after in pairwise(positions)]
    shown = {at: stacks for at, stacks in enumerate(positions) if not isinstance(stacks, Step)}
    by_place = all(stack.name is None for stacks in shown.values() for stack in stacks)
    return Transcript(steps, shown=bottom_first(shown), by_place=by_place)


def _step_between(before: Sequence[Stack] | Step, after: Sequence[Stack] | Step) -> Step:
    if isinstance(after, Step):
        return after
    if isinstance(before, Step):
        return before
    old, new = (
        {disk: s.place if s.name is None else s.name for s in position for disk in s.disks}
        for position in (before, after)
    )
    moved = [disk for disk in old if old[disk] != new.get(disk)]
    if len(before) != len(after):
        damage = Damage(f"this position has {counted(len(after), 'tower')}, not {len(before)}")
    elif old.keys() != new.keys():
        lost = listed([str(disk) for disk in sorted(old.keys() ^ new.keys())])
        damage = contradiction(f"this position and the one before differ in having disk {lost}")
    elif len(moved) != 1:
        disks = counted(len(moved), "disk")
        damage = contradiction(f"{disks} change towers here, and a move moves one")
    else:
        return Step(moved[0], old[moved[0]], new[moved[0]])
    return damaged_step(damage)
