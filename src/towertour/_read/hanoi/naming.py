"""Settle which tower each of an answer's names stands for."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import count, islice
from typing import NamedTuple

from towertour._base.errors import ReadError
from towertour._base.wording import letters, letters_number, listed, show_number
from towertour._hanoi.model import stacked_on
from towertour._hanoi.problem import Problem
from towertour._read.hanoi.stated import Stated
from towertour._read.hanoi.words import SIDES, Name, is_letter, key_of, kind_of

_STATE_NAMES = "state towers as the answer's names in order"


class Naming(NamedTuple):
    places: Mapping[Name, int]  # of every name seen; those of no tower come after the towers'
    names: Sequence[str]  # for messages, by their places
    problem: Problem
    inferred: tuple[str, ...]
    assumptions: tuple[str, ...]


class _Towers(NamedTuple):
    own: Sequence[Name]  # as the answer names them, in order
    shown: Sequence[Name]  # as the caller does
    is_ordered: bool = True


@lru_cache(maxsize=256)
def naming_of(stated: Stated, seen: tuple[Name, ...], kind: str) -> Naming:
    """The naming of an answer whose first move leaves from the first of the names `seen`.

    `kind` is "numbers", "letters" or "words", or "places" for towers that count from 0.
    """
    if kind in ("places", "numbers"):
        towers = _numbered(stated, seen, kind == "places")
    elif stated.names:
        towers = _Towers(stated.names, stated.names)
    else:
        towers = _named(stated, seen, kind)
    keys = {key_of(name): place for place, name in enumerate(towers.own)}
    if seen and kind != "places" and stated.names and kind not in map(kind_of, towers.own):
        raise ReadError(f"the answer's towers are {_show(seen)}, not {_show(stated.names)}")
    shown = [*towers.shown]
    for name in seen:
        if keys.setdefault(key_of(name), len(shown)) == len(shown):
            shown.append(name)
    places = {name: keys[key_of(name)] for name in seen}
    source, target = (_place(end, stated, towers) for end in (stated.source, stated.target))
    disks = stated.disks or 0
    goal = stated.goal if target is None else (target,) * disks
    inferred = []
    if stated.start is None and source is None:
        inferred.append("source")
        source = places[seen[0]] if seen and places[seen[0]] < stated.towers else 0
        if goal and source == stacked_on(goal):  # or doing nothing would be a solution
            source = int(not source)
    if goal is None:
        inferred.append("target")
    if towers.own[0] == 1 and not stated.names and stated.towers not in stated.ends:
        inferred.append("towers")
    start = (source or 0,) * disks if stated.start is None else stated.start
    is_matched = kind == "numbers" and kind_of(towers.shown[0]) != kind
    assumed = f"towers {_show(towers.own)} read as {_show(towers.shown)}"
    return Naming(
        places,
        [show_number(name) if isinstance(name, int) else name for name in shown],
        Problem(start, goal, stated.towers, stated.variant),
        tuple(inferred),
        (assumed,) if is_matched else (),
    )


def _show(names: Sequence[Name]) -> str:
    return listed([show_number(name) if isinstance(name, int) else name for name in names])


def _numbered(stated: Stated, seen: Sequence[Name], are_places: bool) -> _Towers:
    towers, ends = stated.towers, [end for end in stated.ends if isinstance(end, int)]
    first = int(not are_places and 0 not in seen and towers in seen)
    if stated.names and not are_places and "numbers" in map(kind_of, stated.names):
        return _Towers(stated.names, stated.names)
    if stated.names or len(ends) < len(stated.ends):
        names = stated.names or [letters(at).upper() for at in range(towers)]
        if stated.strict and not are_places:
            raise ReadError(f"the towers are {_show(names)}, and this answer has numbers for them")
        return _Towers(range(first, first + towers), names)
    numbers = [name for name in seen if isinstance(name, int)]
    if not are_places and max(*ends, min(numbers, default=0), 0) > towers:
        return _named(stated, numbers, "numbers")  # its own, such as 10, 11 and 12
    for end, places in ((stated.source, stated.start), (stated.target, stated.goal)):
        if isinstance(end, int) and places:
            ends.append(towers if end > places[0] else 0)
    if 0 in ends or towers in ends:
        first = int(towers in ends)
    shown = range(first, first + towers)
    return _Towers(range(towers) if are_places else shown, shown)


def _named(stated: Stated, seen: Sequence[Name], kind: str) -> _Towers:
    """Towers that go by letters, by words, or by numbers that are no places."""
    towers = stated.towers
    own = [name for name in seen if kind == "words" or kind_of(name) == kind]
    spelled = {key_of(name): name for name in [*reversed(own), *stated.ends]}
    if kind == "letters" and all(letters_number(str(name)) <= towers for name in own[:2]):
        is_lower = str(next(iter(own), "A")).islower()
        alphabet = (letters(at) for at in range(towers))
        names = [spelled.get(name, name if is_lower else name.upper()) for name in alphabet]
        return _Towers(names, names)
    ends = [end for end in stated.ends if kind_of(end) == kind or key_of(end) in map(key_of, own)]
    kept = [*dict.fromkeys(map(key_of, [*ends, *own]))][:towers]
    names = [spelled[key] for key in dict.fromkeys(map(key_of, [*own, *ends])) if key in kept]
    is_ordered = kind != "words" and len(names) == towers
    if kind != "words" or all(key in SIDES for key in kept):
        names.sort(key=lambda name: SIDES.get(str(name).lower(), key_of(name)))
    spares = (f"spare {number}" if number > 1 else "spare" for number in count(1))
    names += islice((name for name in spares if name not in kept), towers - len(names))
    if len({*map(key_of, own)}) >= towers and not {*map(key_of, ends)} <= {*map(key_of, own)}:
        names = [*{key_of(name): name for name in own}.values()][:towers]
    if not is_ordered:
        _put_in_order(names, stated, own)
    return _Towers(names, names, is_ordered)


def _put_in_order(names: list[Name], stated: Stated, seen: Sequence[Name]) -> None:
    """Put the source and target where the stated positions have their stacks, or else refuse."""
    is_scattered = stated.start and stacked_on(stated.start) is None
    if stated.variant is not None or is_scattered or (stated.goal and stated.target is None):
        raise ReadError(
            "the order of the answer's towers cannot be told from their names, and this puzzle "
            f"depends on it; {_STATE_NAMES}"
        )
    source = next(iter(seen), None) if stated.source is None else stated.source
    for end, places in ((source, stated.start), (stated.target, stated.goal)):
        keys = list(map(key_of, names))
        if end is not None and places and key_of(end) in keys:
            here, there = keys.index(key_of(end)), places[0]
            names[here], names[there] = names[there], names[here]


def _place(end: Name | None, stated: Stated, towers: _Towers) -> int | None:
    """The place of a stated source or target."""
    if end is None:
        return None
    keys = list(map(key_of, towers.shown))
    if key_of(end) in keys:
        return keys.index(key_of(end))
    if towers.is_ordered and isinstance(end, int) and is_letter(keys[0]) and end <= len(keys):
        return end - 1 if len(keys) in stated.ends else end
    raise ReadError(
        f"{end} is not among the answer's towers, {_show(towers.shown)}; {_STATE_NAMES}"
    )
