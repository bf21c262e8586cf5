"""What a validator's caller says of the puzzle, checked at the call."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from towertour._base.arguments import as_integer
from towertour._base.limits import MAX_TOWERS
from towertour._base.wording import counted, listed, quoted
from towertour._hanoi.check.notation import Naming
from towertour._hanoi.check.transcript import bare_name, name_key
from towertour._hanoi.model import (
    Position,
    disks_argument,
    places_of,
    position_argument,
    stacked_on,
    towers_argument,
)
from towertour._hanoi.problem import check_same_puzzle
from towertour._hanoi.rules import Name, show_name


class Stated(NamedTuple):
    disks: int | None = None
    source: Name | None = None
    target: Name | None = None
    towers: int | None = None
    names: Sequence[Name] = ()
    start: tuple[int, ...] | None = None  # the tower of every disk
    goal: tuple[int, ...] | None = None
    spelling: Mapping[Name, str] = {}

    @property
    def ends(self) -> list[Name]:
        return [end for end in (self.source, self.target) if end is not None]


def stated_puzzle(
    disks: object,
    source: object,
    target: object,
    towers: Any,
    start: Position | None,
    goal: Position | None,
) -> Stated:
    spelling: dict[Name, str] = {}

    def name(argument: str, value: object) -> Name:
        key = name_key(bare_name(value)) if isinstance(value, str) else as_integer(value)
        if key is None or key == "":
            error = TypeError if key is None else ValueError
            raise error(f"{argument} must be a tower's number or name, not {quoted(value)}")
        if isinstance(value, str) and isinstance(key, str):
            spelling.setdefault(key, bare_name(value))
        return key

    names: list[Name] = []
    if isinstance(towers, str | bytes | set | frozenset):
        raise TypeError(f"towers must be a count or a list of names, not {quoted(towers)}")
    if isinstance(towers, Iterable) and as_integer(towers) is None:
        names = [name("each of towers", value) for value in islice(towers, MAX_TOWERS + 1)]
        towers = len(names)
        if towers < 3:
            raise ValueError(f"towers must be a count, or 3 names or more, not {quoted(names)}")
        if len(set(names)) < towers:
            raise ValueError(f"towers must have different names, unlike {quoted(names)}")
    stated = Stated(
        None if disks is None else disks_argument(disks),
        None if source is None else name("source", source),
        None if target is None else name("target", target),
        None if towers is None else towers_argument(towers),
        names,
        spelling=spelling,
    )
    stated = _with_positions(stated, start, goal)
    if stated.towers is None and stated.disks is not None:
        stated = stated._replace(towers=3)
    _check_ends(stated)
    return stated


def _with_positions(stated: Stated, start: Position | None, goal: Position | None) -> Stated:
    first = None if start is None else position_argument("start", start)
    last = None if goal is None else position_argument("goal", goal)
    if first and last:
        check_same_puzzle(first, last)
    for argument, position, end in (("start", first, "source"), ("goal", last, "target")):
        if position is None:
            continue
        places = places_of(position)
        for noun, given, own in (
            ("disk", stated.disks, len(places)),
            ("tower", stated.towers, len(position)),
        ):
            if given not in (None, own):
                raise ValueError(f"{argument} has {counted(own, noun)}, but {noun}s says {given}")
        if getattr(stated, end) is not None and places and stacked_on(places) is None:
            raise ValueError(f"{argument} is not one stack, so it has no {end}; state only one")
        stated = stated._replace(disks=len(places), towers=len(position))
    return stated._replace(
        start=None if first is None else places_of(first),
        goal=None if last is None else places_of(last),
    )


def _check_ends(stated: Stated) -> None:
    """Refuse a source or target that no answer's names could make a tower."""
    towers = stated.towers
    for argument, end in (("source", stated.source), ("target", stated.target)):
        if end is None:
            continue
        if stated.names:
            if Naming(stated.names, stated.names).find(end) is None:
                names = [stated.spelling.get(name) or show_name(name) for name in stated.names]
                given = stated.spelling.get(end) or show_name(end)
                raise ValueError(f"{argument} must be {listed(names, 'or')}, not {given}")
        elif isinstance(end, int) and not 0 <= end <= (MAX_TOWERS if towers is None else towers):
            wanted = f"0 to {towers - 1}, or from 1 to {towers}" if towers else "0 up"
            raise ValueError(f"{argument} must be a tower from {wanted}, not {show_name(end)}")
    for argument, end, position in (
        ("start", stated.source, stated.start),
        ("goal", stated.target, stated.goal),
    ):
        if end is not None and position:
            place = Naming(stated.names, stated.names).find(end) if stated.names else end
            # A number may count from 0 or from 1; a name is placed by the answer.
            if isinstance(place, int) and place - position[0] not in (0, int(not stated.names)):
                given = stated.spelling.get(end) or show_name(end)
                raise ValueError(f"{argument} has its stack on tower {position[0]}, not on {given}")
    if not stated.names and towers and {*stated.ends} == {0, towers}:
        raise ValueError(f"source and target cannot be both 0 and {towers} among {towers} towers")
