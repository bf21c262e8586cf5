"""What a validator's caller says of the puzzle, checked at the call."""

from collections.abc import Iterable
from itertools import islice
from typing import SupportsIndex

import attrs

from towertour._base.arguments import as_integer, choice, flag, integer
from towertour._base.limits import MAX_TOWERS
from towertour._base.report import MOVE_LAYOUTS, MoveLayout
from towertour._base.wording import counted, letters_number, listed, quoted
from towertour._hanoi.arguments import TowerLike, disks_argument, towers_argument
from towertour._hanoi.model import Position, places_of, position_argument, stacked_on
from towertour._hanoi.problem import check_same_puzzle
from towertour._hanoi.variant import Variant, VariantLike, variant_argument
from towertour._read.hanoi.words import Name, is_letter, key_of, kind_of, name_of
from towertour._read.template import Template, template_argument


@attrs.frozen(eq=False)
class Stated:
    disks: int | None = None  # None only for moves that are read and not judged
    source: Name | None = None
    target: Name | None = None
    towers: int = 3
    names: tuple[Name, ...] = ()
    start: tuple[int, ...] | None = None  # the tower of every disk
    goal: tuple[int, ...] | None = None
    variant: Variant = None
    first_disk: int | None = None
    strict: bool = False
    layout: MoveLayout | None = None
    template: Template | None = None
    first_move: int = 1  # the number that messages give to the answer's first
    is_prompted: bool = False  # with towers by their letters, and disks from 1

    @property
    def ends(self) -> list[Name]:
        return [end for end in (self.source, self.target) if end is not None]


def stated_of(
    disks: SupportsIndex | None = None,
    source: TowerLike | None = None,
    target: TowerLike | None = None,
    towers: SupportsIndex | Iterable[TowerLike] | None = None,
    start: Position | None = None,
    goal: Position | None = None,
    variant: VariantLike = None,
    layout: str | None = None,
    strict: bool = False,
    first_disk: SupportsIndex | None = None,
    template: str | None = None,
) -> Stated:
    """The demands that a validator's arguments make."""
    smallest = None if first_disk is None else integer("first_disk", first_disk)
    if smallest not in (None, 0, 1):
        raise ValueError(f"first_disk must be 0 or 1, not {quoted(smallest)}")
    names = _names(towers)
    size = None if disks is None else disks_argument(disks)
    count = len(names) or (None if towers is None else towers_argument(towers))
    first = None if start is None else position_argument("start", start, smallest or 0)
    last = None if goal is None else position_argument("goal", goal, smallest or 0)
    if first and last:
        check_same_puzzle(first, last)
    for argument, position in (("start", first), ("goal", last)):
        if position:
            own = sum(map(len, position)), len(position)
            for noun, given, has in zip(("disk", "tower"), (size, count), own, strict=True):
                if given not in (None, has):
                    raise ValueError(
                        f"{argument} has {counted(has, noun)}, but {noun}s says {given}"
                    )
            size, count = own
    count = count or 3
    places = None if first is None else places_of(first), None if last is None else places_of(last)
    stated = Stated(
        size,
        _end("source", source, names, count, "start", places[0]),
        _end("target", target, names, count, "goal", places[1]),
        count,
        names,
        *places,
        variant_argument(variant, count),
        smallest,
        flag("strict", strict),
        None if layout is None else choice("layout", layout, MOVE_LAYOUTS),
        template_argument(template, [("source", "target"), ("disk", "target")], ("disk", "step")),
    )
    _check_whole(stated)
    return stated


def _name(argument: str, value: object) -> Name:
    name = None if isinstance(value, float) else name_of(value)
    if name is None:
        error = ValueError if isinstance(value, str) else TypeError
        raise error(f"{argument} must be a tower's number or name, not {quoted(value)}")
    return name


def _names(towers: object) -> tuple[Name, ...]:
    if isinstance(towers, str | bytes | set | frozenset):
        raise TypeError(f"towers must be a count or a list of names, not {quoted(towers)}")
    if not isinstance(towers, Iterable) or as_integer(towers) is not None:
        return ()
    names = [_name("each of towers", value) for value in islice(towers, MAX_TOWERS + 1)]
    if len(names) < 3:
        raise ValueError(f"towers must be a count, or 3 names or more, not {quoted(names)}")
    if len(set(map(key_of, names))) < towers_argument(len(names)):
        raise ValueError(f"towers must have different names, unlike {quoted(names)}")
    return tuple(names)


def _end(
    argument: str,
    value: object,
    names: tuple[Name, ...],
    towers: int,
    position: str,
    places: tuple[int, ...] | None,
) -> Name | None:
    """A source or target, as one of the `names` if there are any."""
    if value is None:
        return None
    end, keys = _name(argument, value), list(map(key_of, names))
    place = end if isinstance(end, int) else None
    if key_of(end) in keys:
        place = keys.index(key_of(end))
    elif names:  # a name of another kind than theirs is a place among them
        place = letters_number(str(end)) if is_letter(end) else place
        if place not in range(towers) or kind_of(end) in map(kind_of, names):
            raise ValueError(f"{argument} must be {listed([*map(str, names)], 'or')}, not {end}")
    elif place is not None and not 0 <= place <= (MAX_TOWERS if isinstance(value, str) else towers):
        wanted = f"0 to {towers - 1}, or from 1 to {towers}"  # as text, it may be the answer's own
        raise ValueError(f"{argument} must be a tower from {wanted}, not {quoted(end)}")
    if places and stacked_on(places) is None:
        raise ValueError(f"{position} is not one stack, so it has no {argument}; state only one")
    offsets = (0,) if names else (0, 1)  # a number may count from 1
    if places and place is not None and place <= towers and place - places[0] not in offsets:
        raise ValueError(f"{position} has its stack on tower {places[0]}, not on {end}")
    return names[place] if names and place is not None else end


def _check_whole(stated: Stated) -> None:
    if not stated.names and {*stated.ends} == {0, stated.towers}:
        towers = stated.towers
        raise ValueError(f"source and target cannot be both 0 and {towers} among {towers} towers")
    has_start = stated.source is not None or stated.start is not None
    has_goal = stated.target is not None or stated.goal is not None
    if stated.strict and not (has_start and has_goal):
        raise ValueError(
            "strict needs the whole puzzle: disks, source and target, or start and goal"
        )
    if stated.template and "source" not in stated.template.fields and not has_start:
        raise ValueError("a template without {source} needs source or start, to place the disks")
