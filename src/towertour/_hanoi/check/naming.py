"""The names of towers."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from towertour._base.wording import letters
from towertour._hanoi.rules import Name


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
