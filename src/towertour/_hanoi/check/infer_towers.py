"""Settle which towers an answer plays on, and what it calls them."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, count, islice
from operator import attrgetter

from towertour._base.wording import letters, letters_number
from towertour._hanoi.check.notation import Naming, is_letter, kind_of
from towertour._hanoi.check.stated import Stated
from towertour._hanoi.check.transcript import Transcript
from towertour._hanoi.rules import Name, Playable


def infer_towers(
    answer: Transcript,
    stated: Stated,
    sample: Sequence[Playable],
    distinct: Callable[[], Sequence[Playable]],
) -> Naming:
    """`sample` is the first steps, and `distinct` gives one of each, at the cost of a pass."""
    opening = answer.shown.get(0, ())
    named = [stack.name for stack in opening if stack.name is not None]
    named += [name for step in sample for name in (step.source, step.target)]
    kind = "numbers" if answer.by_place else kind_of(named or stated.ends)
    if stated.names:
        is_text = answer.layout is not None
        counted = kind == "numbers" and not is_text and kind_of(stated.names) != "numbers"
        by_place = answer.by_place or counted
        return Naming(range(len(stated.names)) if by_place else stated.names, stated.names)

    def seen() -> list[Name]:
        names = chain(named, chain.from_iterable(map(attrgetter("source", "target"), distinct())))
        return [name for name in dict.fromkeys(names) if name != ""]

    towers = stated.towers
    if towers is None and opening and (answer.by_place or opening[0].name is None):
        towers = max(3, *(stack.place + 1 for stack in opening))
    keys: Sequence[Name]
    if kind == "letters":
        ends = [letters(end) if isinstance(end, int) else end for end in stated.ends]
        keys = _lettered([*dict.fromkeys([*ends, *seen()])], towers)
        if keys[-1] != letters(len(keys) - 1):  # letters of its own
            keys = _pinned(keys, stated)
    elif kind == "words":
        keys = _pinned(_worded(seen(), stated.ends, towers), stated)
    elif answer.by_place or (answer.layout is None and any(map(is_letter, stated.ends))):
        return _places(answer, stated, seen, towers)
    else:
        first = _first_number(answer, stated, sample, named, seen)
        keys = (
            _numbered([*seen(), *stated.ends], first)
            if towers is None
            else range(first, first + towers)
        )
    return Naming(keys, keys)


def _pinned(keys: list[Name], stated: Stated) -> list[Name]:
    """Put a stated source or target where the stated position has its stack."""
    for end, position in ((stated.source, stated.start), (stated.target, stated.goal)):
        if end is not None and end in keys and position:
            here, there = keys.index(end), position[0]
            keys[here], keys[there] = keys[there], end
    return keys


def _places(
    answer: Transcript, stated: Stated, seen: Callable[[], list[Name]], towers: int | None
) -> Naming:
    """Towers without names take the caller's: letters, or numbers from 1."""
    ends = [letters_number(str(end)) if is_letter(end) else end for end in stated.ends]
    keys = _numbered([*seen(), *ends], 0) if towers is None else range(towers)
    if any(map(is_letter, stated.ends)):
        return Naming(keys, [letters(int(key)) for key in keys])
    if towers in stated.ends and not answer.from_zero:
        return Naming(keys, range(1, len(keys) + 1))
    return Naming(keys, keys)


def _first_number(
    answer: Transcript,
    stated: Stated,
    sample: Sequence[Playable],
    named: Sequence[Name],
    seen: Callable[[], list[Name]],
) -> int:
    """Whether numbered towers count from 0 or 1: a 0 shows the one, and their count the other."""
    for end, position in ((stated.source, stated.start), (stated.target, stated.goal)):
        if isinstance(end, int) and position and not answer.from_zero:
            return end - position[0]
    # Positions count their towers from 0, and so do objects that are played on them.
    is_text, is_placed = answer.layout is not None, stated.start or stated.goal
    if answer.from_zero or (is_placed and not is_text):
        return 0
    if stated.towers is not None:
        names = [name for name in stated.ends if name in (0, stated.towers)] or named
        if 0 not in names and stated.towers not in names:
            names = seen()  # the first moves may keep to the towers between
        if 0 in names or stated.towers in names:
            return int(names.count(stated.towers) > names.count(0))
    if stated.start and sample:  # the first move leaves a tower that has a disk
        return int(sample[0].source not in stated.start)
    return int(is_text and not is_placed and all(step.disk != 0 for step in sample))


def _numbered(seen: Iterable[Name], first: int) -> list[Name]:
    """The numbers seen, made up to three."""
    numbers = {name for name in seen if isinstance(name, int) and name >= 0}
    unused = (number for number in count(min(first, *numbers, 1)) if number not in numbers)
    return [*sorted([*numbers, *islice(unused, max(0, 3 - len(numbers)))])]


def _lettered(seen: Sequence[Name], towers: int | None) -> list[Name]:
    """A, B, C and so on, unless the answer has letters of its own, such as X, Y, Z."""
    reach = towers or len(seen) + 2
    used = [n for n in seen if isinstance(n, str) and (is_letter(n) or _is_among(n, reach))]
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


def _is_among(name: str, towers: int) -> bool:
    return len(name) <= 5 and name.isascii() and name.isalpha() and letters_number(name) < towers


def _worded(seen: Sequence[Name], ends: Sequence[Name], towers: int | None) -> list[Name]:
    """The words in order of appearance. If there are too many, the stated ends are among them."""
    stated = [end for end in ends if isinstance(end, str)]
    kept = set([*dict.fromkeys([*stated, *seen])][:towers])
    names = [name for name in dict.fromkeys([*seen, *stated]) if name in kept]
    spares = (f"spare {number}" if number > 1 else "spare" for number in count(1))
    unused = (name for name in spares if name not in kept)
    return [*names, *islice(unused, max(0, (towers or 3) - len(names)))]
