"""Settle which problem an answer is to: as stated, and for the rest by its first evidence.

Nothing is voted on. What the first moves settle stays settled, so a stream reads as a list does.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

from towertour._base.errors import ReadError
from towertour._base.limits import MAX_DISKS, check_limit
from towertour._base.wording import letters_number, listed
from towertour._hanoi.judge.naming import Naming, kind_of, naming_of
from towertour._hanoi.judge.stated import Stated
from towertour._hanoi.judge.transcript import Transcript, place_among
from towertour._hanoi.judge.values import one_of_each
from towertour._hanoi.model import Move, stacked_on, stacks_of
from towertour._hanoi.problem import Places, Problem
from towertour._hanoi.rules import Allowed, AnyMove, Name, show_name, sound_steps

Stacks = dict[Name, list[int]]


class Notation(NamedTuple):
    naming: Naming
    spelled: Sequence[str]  # the towers' names, in order
    first_disk: int  # the number of the smallest
    spelling: Mapping[Name, str]  # of every name met, a tower's or not

    def spell(self, key: Name) -> str:
        if key in self.naming.keys:
            return self.spelled[self.naming.keys.index(key)]
        return self.spelling.get(key) or show_name(key)

    def allowed(self, problem: Problem) -> Allowed:
        pairs, keys = problem.allowed(), self.naming.keys
        return None if pairs is None else {(keys[a], keys[b]) for a, b in pairs}

    def stacks(self, places: Places) -> Stacks:
        stacks = stacks_of(places, len(self.spelled), self.first_disk)
        return dict(zip(self.naming.keys, stacks, strict=True))

    def places(self, stacks: Stacks) -> tuple[int, ...]:
        places = [0] * sum(map(len, stacks.values()))
        for place, stack in enumerate(stacks.values()):
            for disk in stack:
                places[disk - self.first_disk] = place
        return tuple(places)


class Setting(NamedTuple):
    problem: Problem
    notation: Notation
    source: int | None
    target: int | None
    inferred: tuple[str, ...]
    stated_names: Sequence[Name]
    mismatch: str  # why the stated source or target is none of the answer's towers
    assumptions: tuple[str, ...]  # that the reader of a report should know of


def resolve(transcript: Transcript, stated: Stated, steps: Sequence[AnyMove]) -> Setting:
    """The setting of an answer, from all its `steps` or those of a stream that have come."""
    distinct = cache(lambda: transcript.distinct or one_of_each(steps))
    first = next(sound_steps(steps), None)
    naming = naming_of(transcript, stated, first, lambda: sound_steps(distinct()))
    _check_order(naming, stated, is_text=transcript.layout is not None)
    spelled = _spelled(naming, transcript, stated)

    def place(end: Name | None) -> int | None:
        is_known = naming.is_ordered or end in naming.names
        return place_among(naming.names, end) if end is not None and is_known else None

    source, target = place(stated.source), place(stated.target)
    mismatch = _mismatch(stated, (source, target), spelled)
    if stated.start is not None:
        source = stacked_on(stated.start) if stated.start else source
    elif source is None:
        source = _first_source(transcript, naming, first)
        if source == (stacked_on(stated.goal) if stated.goal else target):
            source = int(not source)  # or doing nothing would be a solution

    first_disk = _first_disk(transcript, stated, naming, steps)
    disks = stated.disks
    if disks is None:
        disks = _disks_shown(transcript, steps, distinct(), naming.keys[source or 0], first_disk)
    is_placed = stated.start is not None or stated.goal is not None
    unstated = {
        "disks": stated.disks is None,
        "towers": (stated.towers is None and len(spelled) > 3)
        or (is_placed and not naming.is_ordered),
        "source": stated.source is None and stated.start is None,
        "target": stated.target is None and stated.goal is None,
    }
    start = (source or 0,) * disks if stated.start is None else stated.start
    goal = stated.goal if target is None else (target,) * disks
    assumptions = []
    is_guess = stated.first_disk is None and not transcript.from_zero and source is None
    if is_guess and first and first.disk is not None:
        assumptions.append(f"disks read as counting from {first_disk}; first_disk not stated")
    if naming.is_matched:
        numbers = listed(list(map(show_name, naming.keys)))
        assumptions.append(f"towers {numbers} read as {listed(spelled)}")
    return Setting(
        Problem(start, goal, len(spelled), stated.variant),
        Notation(naming, spelled, first_disk, transcript.spelling),
        source,
        target,
        tuple(name for name, is_inferred in unstated.items() if is_inferred),
        stated.names or stated.ends,
        mismatch,
        tuple(assumptions),
    )


def _check_order(naming: Naming, stated: Stated, is_text: bool) -> None:
    """Refuse to guess which tower of a position or of a variant a name stands for."""
    is_scattered = stated.start and stacked_on(stated.start) is None
    is_guess = not naming.is_ordered and (is_scattered or (stated.goal and stated.target is None))
    if stated.variant is not None and not stated.names:
        keys = naming.keys if naming.is_ordered else []
        places = [key if isinstance(key, int) else letters_number(key) for key in keys]
        # Towers 1 and 2 alone do not show whether there is a 0, which pairs have to know.
        may_shift = is_text and not naming.is_final and naming.keys[0] == 1
        is_guess = {b - a for a, b in pairwise(places)} != {1} or (
            may_shift and not isinstance(stated.variant, str)
        )
    if is_guess:
        raise ReadError(
            "the order of the answer's towers cannot be told from their names, and this puzzle "
            "depends on it; state towers as the names in order"
        )


def _mismatch(stated: Stated, places: Sequence[int | None], spelled: Sequence[str]) -> str:
    """Why a stated source or target does not fit the answer's towers, if it does not."""
    for role, (end, position), at in zip(("source", "target"), stated.sides, places, strict=True):
        if end is None or (at is not None and (not position or at == position[0])):
            continue
        if at is None or not position:
            why = f"is not among the answer's towers, {listed(spelled)}"
        else:
            why = f"is not where the stated position has its stack, on {spelled[position[0]]}"
        return f"the {role}, {stated.spell(end)}, {why}; state towers as the names in order"
    return ""


def _spelled(naming: Naming, transcript: Transcript, stated: Stated) -> list[str]:
    """The names as they were written. Letters that nobody wrote take the case of the others."""
    spelling = {**transcript.spelling, **stated.spelling}
    is_upper = next(iter(spelling.values()), "A").isupper() and kind_of(naming.names) == "letters"
    return [
        spelling.get(name) or (show_name(name).upper() if is_upper else show_name(name))
        for name in naming.names
    ]


def _shown_disks(transcript: Transcript) -> list[int]:
    return [disk for stack in chain(*transcript.shown.values()) for disk in stack.disks]


def _first_source(transcript: Transcript, naming: Naming, first: AnyMove | None) -> int:
    if first and first.source in naming.keys:
        return naming.keys.index(first.source)
    holders = (stack.place for stack in transcript.shown.get(0, ()) if stack.disks)
    return min(next(holders, 0), len(naming.keys) - 1)


def _first_disk(
    transcript: Transcript, stated: Stated, naming: Naming, steps: Sequence[AnyMove]
) -> int:
    """The number that an answer gives to its smallest disk, 0 or 1."""
    if transcript.from_zero and (transcript.layout is None or stated.first_disk is None):
        return 0
    if stated.first_disk is not None:
        return stated.first_disk
    if opening := [disk for stack in transcript.shown.get(0, ()) for disk in stack.disks]:
        return int(0 not in opening)
    # A 0 shows the one, and the number of disks the other. Once moves repeat, a 0 is a slip.
    named: dict[AnyMove, None] = {}
    for step in sound_steps(steps):
        if isinstance(step, Move):
            return 0
        if step.disk in (0, stated.disks) and step.disk is not None:
            return int(step.disk != 0)
        if step in named:
            break
        named[step] = None
    first = next((step for step in named if step.disk is not None), None)
    if first is None:
        beside = _shown_disks(transcript)
        return int(0 not in beside if beside else transcript.layout is not None)
    if stated.start and first.source in naming.keys:
        # The smallest disk may rest. Then the first move shows the count, by naming a top disk.
        place = naming.keys.index(first.source)
        return int(place not in stated.start or stated.start.index(place) != first.disk)
    return 1


def _disks_shown(
    transcript: Transcript,
    steps: Sequence[AnyMove],
    distinct: Sequence[AnyMove],
    source: Name,
    first_disk: int,
) -> int:
    named = {step.disk for step in distinct}
    numbers = [disk for disk in named if disk is not None] + _shown_disks(transcript)
    disks = max(numbers, default=first_disk) - first_disk + 1
    if None in named:  # as many as the source has to give
        drawn = accumulate((step.source == source) - (step.target == source) for step in steps)
        disks = max(disks, max(drawn))
    check_limit("this answer", disks, MAX_DISKS, "disks")
    return max(disks, 1)
