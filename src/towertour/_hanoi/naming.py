"""Settle which towers an answer plays on, and what it calls them."""

from collections.abc import Iterable, Sequence
from itertools import count, islice
from typing import NamedTuple

from towertour._base.phrases import letters, letters_number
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
    """After Z come AA, AB and so on."""
    return isinstance(name, str) and len(name) <= 2 and name.isascii() and name.isalpha()


def kind_of(names: Sequence[Name]) -> str:
    """Whether most of some names are numbers, letters or words."""
    kinds = [
        "numbers" if isinstance(n, int) else "letters" if is_letter(n) else "words" for n in names
    ]
    return max(("numbers", "letters", "words"), key=kinds.count)


def first_number(sample: Sequence[Name], ends: Sequence[Name], towers: int) -> int | None:
    """Whether numbered towers count from 0 or 1: a 0 shows the one, and `towers` the other."""
    for names in (ends, sample):
        zeros, lasts = names.count(0), names.count(towers)
        if zeros or lasts:
            return int(lasts > zeros)
    return None


def numbered(seen: Iterable[Name], first: int) -> list[Name]:
    """The numbers seen, made up to three."""
    numbers = {name for name in seen if isinstance(name, int) and name >= 0}
    unused = (number for number in count(min(first, *numbers, 1)) if number not in numbers)
    return [*sorted([*numbers, *islice(unused, max(0, 3 - len(numbers)))])]


def lettered(seen: Sequence[Name], towers: int | None) -> list[Name]:
    """A, B, C and so on, unless the answer has letters of its own, such as X, Y, Z."""
    reach = towers or len(seen) + 2
    used = [n for n in seen if isinstance(n, str) and (is_letter(n) or _is_past_zz(n, reach))]
    places = [letters_number(name) for name in used]
    if towers is not None and (
        sum(place < towers for place in places) > 1 or max(places, default=0) <= towers
    ):
        return [letters(place) for place in range(towers)]
    used = used[:towers]
    unused = (letters(place) for place in count() if letters(place) not in used)
    return [
        *sorted([*used, *islice(unused, max(0, (towers or 3) - len(used)))], key=letters_number)
    ]


def _is_past_zz(name: str, towers: int) -> bool:
    return len(name) <= 5 and name.isascii() and name.isalpha() and letters_number(name) < towers


def worded(seen: Sequence[Name], ends: Sequence[Name], towers: int | None) -> list[Name]:
    """The words in order of appearance. If there are too many, the stated ends are among them."""
    stated = [end for end in ends if isinstance(end, str)]
    kept = set([*dict.fromkeys([*stated, *seen])][:towers])
    names = [name for name in dict.fromkeys([*seen, *stated]) if name in kept]
    spares = (f"spare {number}" if number > 1 else "spare" for number in count(1))
    unused = (name for name in spares if name not in kept)
    return [*names, *islice(unused, max(0, (towers or 3) - len(names)))]
