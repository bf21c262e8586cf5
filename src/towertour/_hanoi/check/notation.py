"""An answer's own names for towers and numbers for disks, in which it is played and reported."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from towertour._base.wording import letters
from towertour._hanoi.model import stacks_of
from towertour._hanoi.problem import Places
from towertour._hanoi.rules import Name, show_name

Stacks = dict[Name, list[int]]


class Naming(NamedTuple):
    """The towers in order: as the answer's steps name them, and as a report shows them."""

    keys: Sequence[Name]
    names: Sequence[Name]

    def find(self, name: Name) -> int | None:
        """The place of the tower that a caller names."""
        if name in self.names:
            return self.names.index(name)
        if isinstance(name, str) or any(isinstance(own, int) for own in self.names):
            return None
        if all(map(is_letter, self.names)) and name >= 0 and letters(name) in self.names:
            return self.names.index(letters(name))
        return name if 0 <= name < len(self.names) else None


def is_letter(name: Name) -> bool:
    """After Z come AA, AB and so on; past CZ they would be mistaken for words."""
    return isinstance(name, str) and bool(re.fullmatch("[a-c]?[a-z]", name))


def kind_of(names: Sequence[Name]) -> str:
    """Whether most of some names are numbers, letters or words."""
    if "ii" in names or "iii" in names:  # Roman numerals
        return "words"
    kinds = [
        "numbers" if isinstance(n, int) else "letters" if is_letter(n) else "words" for n in names
    ]
    return max(("numbers", "letters", "words"), key=kinds.count)


class Notation(NamedTuple):
    naming: Naming
    spelled: Sequence[str]  # the towers' names, in order
    first_disk: int  # the number of the smallest
    spelling: Mapping[Name, str]  # of every name met, a tower's or not

    def spell(self, key: Name) -> str:
        if key in self.naming.keys:
            return self.spelled[self.naming.keys.index(key)]
        return self.spelling.get(key) or show_name(key)

    def stacks(self, places: Places) -> Stacks:
        stacks = stacks_of(places, len(self.spelled), self.first_disk)
        return dict(zip(self.naming.keys, stacks, strict=True))

    def places(self, stacks: Stacks) -> tuple[int, ...]:
        places = [0] * sum(map(len, stacks.values()))
        for place, stack in enumerate(stacks.values()):
            for disk in stack:
                places[disk - self.first_disk] = place
        return tuple(places)
