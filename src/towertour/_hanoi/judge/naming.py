"""Settle which towers an answer plays on, and what it calls them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, count, islice
from typing import NamedTuple

from towertour._base.errors import ReadError
from towertour._base.wording import letters, letters_number
from towertour._hanoi.judge.stated import Stated
from towertour._hanoi.judge.transcript import Transcript, is_letter
from towertour._hanoi.rules import AnyMove, Name

Seen = Callable[[], list[Name]]  # every name of the answer in order, at the cost of a pass


class Naming(NamedTuple):
    """The towers in order: as the answer's steps name them, and as a report shows them."""

    keys: Sequence[Name]
    names: Sequence[Name]
    is_ordered: bool = True  # or else the order is only that of appearance
    is_final: bool = True  # no later step could change it
    is_matched: bool = False  # the answer's numbers stand for the caller's letters


def kind_of(names: Sequence[Name]) -> str:
    """Whether towers go by numbers, letters or words, as their first names show."""
    if not names or isinstance(names[0], int):
        return "numbers"
    is_lettered = all(is_letter(name) or isinstance(name, int) for name in names[:2])
    return "letters" if is_lettered and names[:2] not in (["i", "v"], ["v", "i"]) else "words"


def naming_of(
    transcript: Transcript,
    stated: Stated,
    first: AnyMove | None,
    distinct: Callable[[], Iterator[AnyMove]],
) -> Naming:
    opening = transcript.shown.get(0, ())
    named = [stack.name for stack in opening if stack.name is not None]
    named += [first.source, first.target] if first else []
    kind = "numbers" if transcript.by_place else kind_of(named or stated.ends)
    is_text = transcript.layout is not None

    def seen() -> list[Name]:
        ends = ((step.source, step.target) for step in distinct())
        return list(dict.fromkeys(chain(named, *ends)))

    is_numbered = is_text and named and kind == "numbers" and not transcript.by_place
    if is_numbered and not stated.strict and (matched := _matched(transcript, stated, seen)):
        return matched
    if stated.names:
        counted = kind == "numbers" and not is_text and kind_of(stated.names) != "numbers"
        by_place = transcript.by_place or counted
        return Naming(range(len(stated.names)) if by_place else stated.names, stated.names)
    towers = stated.towers
    if towers is None and opening and (transcript.by_place or opening[0].name is None):
        towers = max(3, *(stack.place + 1 for stack in opening))
    if kind == "words":
        return _own(_worded(seen(), stated.ends, towers), stated, first, False)
    if kind == "letters":
        return _lettered(seen(), stated, towers, first)
    if transcript.by_place or (not is_text and any(map(is_letter, stated.ends))):
        return _places(transcript, stated, seen, towers)
    ends = [end for end in stated.ends if isinstance(end, int)]
    if towers and (max(ends, default=0) > towers or min(_numbers(named), default=0) > towers):
        names = _numbers([*ends, *seen()])[:towers]  # numbers of its own, such as 10, 11 and 12
        own = _filled(names, count(max(names)), towers, int)
        return _own(own, stated, first, len(names) == towers)
    base, is_final = _first_number(transcript, stated, first, seen)
    keys = range(base, base + towers) if towers else _numbered([*seen(), *ends], base)
    return Naming(keys, keys, is_final=is_final)


def _matched(transcript: Transcript, stated: Stated, seen: Seen) -> Naming | None:
    """The naming that matches an answer's numbers to the caller's letters, if there are any."""
    named = stated.names or [end for end in stated.ends if isinstance(end, str)]
    if not named or not all(map(is_letter, named)):
        return None
    numbers = _numbers(seen())
    towers = stated.towers or max(3, len(numbers))
    names = stated.names or list(map(letters, range(towers)))
    if not {*named} <= {*names}:
        return None
    base = next(
        (int(n > 0) for n in [0] * transcript.from_zero + numbers if n in (0, towers)), None
    )
    if base is None:
        raise ReadError(
            "the puzzle's towers are letters, and the answer does not show whether its numbers "
            "for them count from 0 or from 1; state the towers as numbers"
        )
    return Naming(range(base, base + towers), names, is_matched=True)


def _numbers(names: Iterable[Name]) -> list[int]:
    return [name for name in dict.fromkeys(names) if isinstance(name, int) and name >= 0]


def _filled(
    names: Sequence[Name], spares: Iterable[Name], towers: int, key: Callable[..., int]
) -> list[Name]:
    """Names in their natural order, made up to the number of towers."""
    unused = (name for name in spares if name not in names)
    return sorted([*names, *islice(unused, max(0, towers - len(names)))], key=key)


def _numbered(seen: Iterable[Name], first: int) -> list[Name]:
    numbers = _numbers(seen)
    return _filled(numbers, count(min(first, *numbers, 1)), 3, int)


def _own(keys: list[Name], stated: Stated, first: AnyMove | None, is_ordered: bool) -> Naming:
    """The naming by an answer's own names, each end placed where a position has its stack."""
    source = stated.source
    if source is None and first and not is_ordered:
        source = first.source if first.source != stated.target else first.target
    for end, position in ((source, stated.start), (stated.target, stated.goal)):
        if end is not None and end in keys and position:
            here, there = keys.index(end), position[0]
            keys[here], keys[there] = keys[there], end
    return Naming(keys, keys, is_ordered, is_final=False)


def _places(transcript: Transcript, stated: Stated, seen: Seen, towers: int | None) -> Naming:
    """The naming of nameless towers in the caller's manner: letters, or numbers from 0 or 1."""
    ends = [letters_number(str(end)) if is_letter(end) else end for end in stated.ends]
    keys = _numbered([*seen(), *ends], 0) if towers is None else range(towers)
    if any(map(is_letter, stated.ends)):
        return Naming(keys, [letters(int(key)) for key in keys])
    if towers in stated.ends and not transcript.from_zero:
        return Naming(keys, range(1, len(keys) + 1))
    return Naming(keys, keys)


def _first_number(
    transcript: Transcript, stated: Stated, first: AnyMove | None, seen: Seen
) -> tuple[int, bool]:
    """The number of the first tower, 0 or 1, and whether that is certain."""
    for end, position in stated.sides:
        if isinstance(end, int) and position and not transcript.from_zero:
            return end - position[0], True
    # Positions count their towers from 0, and so do objects that are played on them.
    is_text, is_placed = transcript.layout is not None, stated.start or stated.goal
    if transcript.from_zero or (is_placed and not is_text):
        return 0, True
    if stated.towers is not None:  # a 0 shows the one, and their count the other
        for name in chain(stated.ends, chain.from_iterable(names() for names in [seen])):
            if name in (0, stated.towers):
                return int(name != 0), True
    if stated.start and first:  # the first move leaves a tower that has a disk
        return int(first.source not in stated.start), False
    return int(is_text and not is_placed and not (first and first.disk == 0)), False


def _lettered(
    seen: Sequence[Name], stated: Stated, towers: int | None, first: AnyMove | None
) -> Naming:
    """The naming A, B, C and so on, unless the answer begins with other letters, as X and Y."""
    ends = [letters(end) if isinstance(end, int) else end for end in stated.ends]
    reach = towers or len(seen) + 2
    used = [
        name
        for name in dict.fromkeys([*ends, *seen])
        if isinstance(name, str) and (is_letter(name) or _is_among(name, reach))
    ]
    alphabet = map(letters, count())
    if towers is not None and all(letters_number(name) <= towers for name in used[:2]):
        keys: list[Name] = [*islice(alphabet, towers)]
        return Naming(keys, keys)
    keys = _filled(used[:towers], alphabet, towers or 3, letters_number)
    if keys[-1] == letters(len(keys) - 1):
        return Naming(keys, keys, is_final=False)
    return _own(keys, stated, first, len(used) >= len(keys))


def _is_among(name: str, towers: int) -> bool:
    return len(name) <= 5 and name.isascii() and name.isalpha() and letters_number(name) < towers


def _worded(seen: Sequence[Name], ends: Sequence[Name], towers: int | None) -> list[Name]:
    """The towers' words in order of appearance; of too many, the stated ends are kept first."""
    # A letter that the answer does not use is one of its towers only if it has letters and room.
    takes_letters = (not seen or any(map(is_letter, seen))) and len(seen) < (towers or 3)
    stated = [end for end in ends if isinstance(end, str)]
    stated = [end for end in stated if takes_letters or end in seen or not is_letter(end)]
    kept = set([*dict.fromkeys([*stated, *seen])][:towers])
    names = [name for name in dict.fromkeys([*seen, *stated]) if name in kept]
    spares = (f"spare {number}" if number > 1 else "spare" for number in count(1))
    return _filled(names, spares, towers or 3, lambda _: 0)
