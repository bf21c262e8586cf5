"""What a validator's caller says of the puzzle, checked at the call."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from towertour._base.arguments import as_integer, choice, flag, integer
from towertour._base.limits import MAX_TOWERS
from towertour._base.template import Template, template_argument
from towertour._base.wording import counted, letters_number, listed, quoted
from towertour._hanoi.arguments import disks_argument, towers_argument
from towertour._hanoi.judge.transcript import Names, is_letter, place_among
from towertour._hanoi.model import Position, places_of, position_argument, stacked_on
from towertour._hanoi.problem import check_same_puzzle
from towertour._hanoi.rules import Name, show_name
from towertour._hanoi.variant import Variant, VariantLike, variant_argument

MOVE_LAYOUTS = ("sentences", "pairs", "triples", "positions")


class Stated(NamedTuple):
    disks: int | None = None
    source: Name | None = None
    target: Name | None = None
    towers: int | None = None
    names: Sequence[Name] = ()
    start: tuple[int, ...] | None = None  # the tower of every disk
    goal: tuple[int, ...] | None = None
    spelling: Mapping[Name, str] = {}
    first_disk: int | None = None
    strict: bool = False
    variant: Variant = None
    layout: str | None = None
    template: Template | None = None

    @property
    def unsized(self) -> "Stated":
        return self._replace(disks=None, start=None, goal=None)

    @property
    def ends(self) -> list[Name]:
        return [end for end in (self.source, self.target) if end is not None]

    @property
    def sides(self) -> list[tuple[Name | None, tuple[int, ...] | None]]:
        """The source with the start, and the target with the goal."""
        return [(self.source, self.start), (self.target, self.goal)]

    def spell(self, name: Name) -> str:
        return self.spelling.get(name) or show_name(name)


def stated_of(
    disks: object = None,
    source: object = None,
    target: object = None,
    towers: Any = None,
    start: Position | None = None,
    goal: Position | None = None,
    variant: VariantLike = None,
    layout: object = None,
    strict: object = False,
    first_disk: object = None,
    template: object = None,
    **_answer: object,
) -> Stated:
    """The checked demands among a validator's arguments, which may come with its answer."""
    spellings = Names()

    def name(argument: str, value: object) -> Name:
        key = spellings.of(value)
        if key is None:
            error = ValueError if isinstance(value, str) else TypeError
            raise error(f"{argument} must be a tower's number or name, not {quoted(value)}")
        return key

    smallest = None if first_disk is None else integer("first_disk", first_disk)
    if smallest not in (None, 0, 1):
        raise ValueError(f"first_disk must be 0 or 1, not {quoted(smallest)}")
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

    def end(argument: str, value: object) -> Name | None:
        """The name of a source or target; among towers listed as words, a letter is a place."""
        key = None if value is None else name(argument, value)
        are_words = all(isinstance(own, str) and len(own) > 1 for own in names)
        place = letters_number(key) if isinstance(key, str) and is_letter(key) else len(names)
        return names[place] if are_words and key not in names and place < len(names) else key

    stated = Stated(
        None if disks is None else disks_argument(disks),
        end("source", source),
        end("target", target),
        None if towers is None else towers_argument(towers),
        names,
        spelling=spellings.spelling,
        first_disk=smallest,
        strict=flag("strict", strict),
        layout=None if layout is None else choice("layout", layout, MOVE_LAYOUTS),
        template=template_argument(template, [("source", "target")], ("disk", "step")),
    )
    stated = _with_positions(stated, start, goal)
    has_pairs = variant is not None and not isinstance(variant, str)
    if stated.towers is None and (stated.disks is not None or has_pairs):
        stated = stated._replace(towers=3)
    stated = stated._replace(variant=variant_argument(variant, stated.towers or 3))
    _check_ends(stated, isinstance(source, str), isinstance(target, str))
    if stated.strict and (stated.disks is None or (None, None) in stated.sides):
        raise ValueError(
            "strict needs the whole puzzle: disks, source and target, or start and goal"
        )
    return stated


def _with_positions(stated: Stated, start: Position | None, goal: Position | None) -> Stated:
    first = None if start is None else position_argument("start", start, stated.first_disk or 0)
    last = None if goal is None else position_argument("goal", goal, stated.first_disk or 0)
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


def _check_ends(stated: Stated, *are_texts: bool) -> None:
    """Refuse a source or target that no answer's names could make a tower.

    A number given as text may be one of the answer's own, as "10" is among 10, 11 and 12.
    """
    towers = stated.towers
    ends = stated.source, stated.target
    for argument, end, is_text in zip(("source", "target"), ends, are_texts, strict=True):
        if end is None:
            continue
        largest = MAX_TOWERS if is_text else towers or MAX_TOWERS
        if stated.names:
            if place_among(stated.names, end) is None:
                names = listed(list(map(stated.spell, stated.names)), "or")
                raise ValueError(f"{argument} must be {names}, not {stated.spell(end)}")
        elif isinstance(end, int) and not 0 <= end <= largest:
            wanted = f"0 to {towers - 1}, or from 1 to {towers}" if towers else "0 up"
            raise ValueError(f"{argument} must be a tower from {wanted}, not {show_name(end)}")
    for argument, (end, position) in zip(("start", "goal"), stated.sides, strict=True):
        is_own = isinstance(end, int) and not stated.names and end > (towers or 0)
        if end is not None and position and not is_own:
            place = place_among(stated.names, end) if stated.names else end
            # A number may count from 0 or from 1; a name is placed by the answer.
            if isinstance(place, int) and place - position[0] not in (0, int(not stated.names)):
                given = stated.spell(end)
                raise ValueError(f"{argument} has its stack on tower {position[0]}, not on {given}")
    if not stated.names and towers and {*stated.ends} == {0, towers}:
        raise ValueError(f"source and target cannot be both 0 and {towers} among {towers} towers")
