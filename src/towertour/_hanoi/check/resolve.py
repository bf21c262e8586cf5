"""Settle which puzzle an answer is to: as stated, and for the rest as its moves show."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate, chain
from typing import NamedTuple

from towertour._base.limits import MAX_DISKS, check_limit
from towertour._base.wording import letters_number, listed
from towertour._hanoi.check.infer_towers import infer_towers
from towertour._hanoi.check.notation import Naming, Notation, kind_of
from towertour._hanoi.check.stated import Stated
from towertour._hanoi.check.transcript import Stack, Transcript
from towertour._hanoi.model import stacked_on
from towertour._hanoi.problem import Problem
from towertour._hanoi.rules import Name, Playable, show_name

SAMPLE = 64  # moves that decide how an answer counts, so that a stream needs no more


class Setting(NamedTuple):
    problem: Problem
    notation: Notation
    source: int | None
    target: int | None
    inferred: tuple[str, ...]
    mismatch: str = ""  # why the stated source or target is none of the answer's towers


def natural_places(notation: Notation) -> dict[Name, int]:
    """The towers' numbers from 0, with gaps for those that the answer happens not to use."""
    keys = notation.naming.keys
    numbers = [key for key in keys if isinstance(key, int)]
    if len(numbers) == len(keys):
        first = 0 if notation.first_disk == 0 else min(*numbers, 1)
        return {key: key - first for key in numbers}
    if kind_of(keys) == "letters" and keys[0] in ("a", "b", "c"):  # unlike X, Y, Z
        return {key: letters_number(str(key)) for key in keys}
    return {key: place for place, key in enumerate(keys)}


def infer(answer: Transcript, stated: Stated, sample: Sequence[Playable] | None = None) -> Setting:
    """Without a sample of its first steps, the answer's steps are a sequence."""
    steps = answer.steps if isinstance(answer.steps, Sequence) else ()
    sample = [step for step in (steps[:SAMPLE] if sample is None else sample) if step.source != ""]
    # A long answer shares a few objects among its steps, and one of each shows all that it names.
    distinct = cache(lambda: [*dict(zip(map(id, steps), steps, strict=True)).values()] or sample)
    naming = infer_towers(answer, stated, sample, distinct)
    spelled = _spelled(naming, answer, stated)

    is_ordered = bool(stated.names) or kind_of(naming.names) != "words"
    is_placed = stated.start is not None or stated.goal is not None
    source, target = (
        None if end is None or not (is_ordered or end in naming.names) else naming.find(end)
        for end in (stated.source, stated.target)
    )
    mismatch = _mismatch("source", stated.source, source, stated.start, spelled, stated)
    mismatch = mismatch or _mismatch("target", stated.target, target, stated.goal, spelled, stated)
    goal_tower = stacked_on(stated.goal) if stated.goal else target
    if stated.start is not None:
        source = stacked_on(stated.start) if stated.start else source
    elif source is None:
        source = _first_source(answer, naming, sample)
        if source == goal_tower:  # or doing nothing would be a solution
            source = int(not goal_tower)

    first_disk = _first_disk(answer, stated, naming, sample)
    disks = stated.disks
    if disks is None:
        disks = _disks_shown(answer, distinct(), naming.keys[source or 0], first_disk)
    unstated = {
        "disks": stated.disks is None,
        "towers": (stated.towers is None and len(spelled) > 3) or (is_placed and not is_ordered),
        "source": stated.source is None and stated.start is None,
        "target": stated.target is None and stated.goal is None,
    }
    start = (source or 0,) * disks if stated.start is None else stated.start
    return Setting(
        Problem(start, stated.goal if target is None else (target,) * disks, len(spelled)),
        Notation(naming, spelled, first_disk, answer.spelling),
        source,
        target,
        tuple(name for name, is_inferred in unstated.items() if is_inferred),
        mismatch,
    )


def _mismatch(
    role: str,
    end: Name | None,
    place: int | None,
    position: Sequence[int] | None,
    spelled: Sequence[str],
    stated: Stated,
) -> str:
    """Why a stated source or target does not fit the answer's towers, if it does not."""
    if end is None or (place is not None and (not position or place == position[0])):
        return ""
    given = stated.spelling.get(end) or show_name(end)
    if place is None or not position:
        why = f"is not among the answer's towers, {listed(spelled)}"
    else:
        why = f"is not where the stated position has its stack, on {spelled[position[0]]}"
    return f"the {role}, {given}, {why}; state towers as the names in order"


def _spelled(naming: Naming, answer: Transcript, stated: Stated) -> list[str]:
    """The names as they were written. Letters that nobody wrote take the case of the others."""
    spelling = {**answer.spelling, **stated.spelling}
    is_upper = next(iter(spelling.values()), "A").isupper() and kind_of(naming.names) == "letters"
    return [
        spelling.get(name) or (show_name(name).upper() if is_upper else show_name(name))
        for name in naming.names
    ]


def _shown(answer: Transcript) -> list[Stack]:
    return list(chain.from_iterable(answer.shown.values()))


def _first_source(answer: Transcript, naming: Naming, sample: Sequence[Playable]) -> int:
    if sample and sample[0].source in naming.keys:
        return naming.keys.index(sample[0].source)
    holders = (stack.place for stack in answer.shown.get(0, ()) if stack.disks)
    return min(next(holders, 0), len(naming.keys) - 1)


def _first_disk(
    answer: Transcript, stated: Stated, naming: Naming, sample: Sequence[Playable]
) -> int:
    """Whether an answer's disks count from 0 or from 1."""
    if answer.from_zero:
        return 0
    if opening := [disk for stack in answer.shown.get(0, ()) for disk in stack.disks]:
        return int(0 not in opening)
    disks = [step.disk for step in sample if step.disk is not None]
    if not disks:
        beside = {disk for stack in _shown(answer) for disk in stack.disks}
        return int(0 not in beside if beside else answer.layout is not None)
    # The smallest disk moves most, so a stray 0 among many 1s is a slip.
    lacks_largest = stated.disks is not None and len(sample) < SAMPLE and stated.disks not in disks
    if 0 in disks and (disks[0] == 0 or disks.count(1) <= 2 * disks.count(0) or lacks_largest):
        return 0
    if stated.start and stated.disks not in disks and sample[0].source in naming.keys:
        # The smallest disk may rest. Then the first move shows the count, by naming a top disk.
        place = naming.keys.index(sample[0].source)
        return int(place not in stated.start or stated.start.index(place) != disks[0])
    return 1


def _disks_shown(
    answer: Transcript, distinct: Sequence[Playable], source: Name, first_disk: int
) -> int:
    named = {step.disk for step in distinct}
    numbers = [disk for disk in named if disk is not None]
    numbers += [disk for stack in _shown(answer) for disk in stack.disks]
    disks = max(numbers, default=first_disk) - first_disk + 1
    if None in named:  # as many as the source has to give
        steps = answer.steps
        drawn = accumulate((step.source == source) - (step.target == source) for step in steps)
        disks = max(disks, max(drawn))
    check_limit("this answer", disks, MAX_DISKS, "disks")
    return max(disks, 1)
