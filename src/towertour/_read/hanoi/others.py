"""What else a list of moves may be: meant in another way (rule 5), or an excerpt (rule 2)."""

from collections.abc import Callable, Iterator

import attrs

from towertour._base.wording import letters_number
from towertour._hanoi.model import stacks_of
from towertour._hanoi.rules import play
from towertour._read.hanoi.readings import Moves, reading_of
from towertour._read.hanoi.stated import Stated
from towertour._read.hanoi.words import Written, is_letter, kind_of
from towertour._read.listing import Memo

_TEMPLATE = 'if {}, give a template such as "{}"'


def other_ways(listing: Moves, stated: Stated) -> Iterator[tuple[Moves, Stated, str]]:
    """Yield each other way in which a list may be meant, with what would state it."""
    if listing.layout == "positions":
        return
    if listing.shown and not _shows_first_position(listing, stated):
        advice = "the positions may be written in another way; if so, delete them"
        yield attrs.evolve(listing, shown={}), stated, advice
    headers = (0, 1, 2), (None, 0, 1), (None, stated.disks, len(listing) - 1)
    if listing.is_bare and listing.steps[0] in headers:
        yield listing.part(1, len(listing)), stated, "if the first row is a header, delete it"
    if all(move.disk is None and isinstance(move.source, int) for move in set(listing.steps)):
        sourceless = [Written(disk, "", target) for _, disk, target in listing.steps]
        advice = _TEMPLATE.format("no source is named", "{disk} -> {target}")
        for source in (0, 1) if stated.source is None and not stated.start else [stated.source]:
            yield (
                attrs.evolve(listing, steps=sourceless),
                attrs.evolve(stated, source=source),
                advice,
            )
    for rewrite, advice in _rewritings(listing, stated):
        moves = Memo[Written, Written](lambda move, way=rewrite: Written._make(way(*move)))  # type: ignore[misc]
        yield attrs.evolve(listing, steps=moves.each(listing.steps)), stated, advice


def _shows_first_position(listing: Moves, stated: Stated) -> bool:
    """Whether the first position beside the moves is as we would write it."""
    problem, steps, _, shown, *_ = reading_of(listing, stated)
    stacks, count = stacks_of(problem.start, problem.towers), min(shown, default=0)
    if play(steps[:count], stacks, None)[1]:
        return False
    return all(stacks[it.tower : it.tower + 1] == [it.disks] for it in shown.get(count, ()))


def _rewritings(
    listing: Moves, stated: Stated
) -> Iterator[tuple[Callable[..., tuple[object, ...]], str]]:
    distinct = set(listing.steps)
    disks, names = {it.disk for it in distinct}, {name for it in distinct for name in it[1:]} - {""}
    has_disks, are_numbers = set(map(type, disks)) == {int}, set(map(type, names)) == {int}
    if listing.is_bare:
        yield (
            lambda d, s, t: (d, t, s),
            _TEMPLATE.format("the target is first", "{target} {source}"),
        )
    if listing.is_bare and has_disks and are_numbers:
        advice = _TEMPLATE.format("the disk is not first", "{source} {target} {disk}")
        yield lambda d, s, t: (t, d, s), advice
        yield lambda d, s, t: (s, d, t), advice
    if has_disks and stated.first_disk is None and stated.disks:
        total = stated.disks + (-1 if 0 in disks else 1)
        yield lambda d, s, t: (total - d, s, t), "if disk 1 is the largest, number them anew"
        for shift in (-1, 1) if stated.start and 0 not in disks else ():
            yield lambda d, s, t, by=shift: (d + by, s, t), "it is right with first_disk stated"
    if has_disks and (listing.has_spare_disks or (listing.is_bare and not stated.layout)):
        advice = 'if the number beside each move is no disk, state the layout as "pairs"'
        yield lambda _, s, t: (None, s, t), advice
    advice = "if the towers are counted otherwise than in the puzzle, state towers as its names"
    if are_numbers and "numbers" not in map(kind_of, stated.names):
        step = 1 if 0 in names else -1
        yield lambda d, s, t: (d, s if s == "" else s + step, t + step), advice
    elif all(map(is_letter, names)) and "numbers" in map(kind_of, stated.ends) and not stated.names:
        yield lambda d, *ends: (d, *(letters_number(end) + 1 for end in ends)), advice


def is_excerpt(part: Moves, whole: Moves, stated: Stated) -> bool:
    """Whether a list is a run of another's moves."""
    has_disks = all(isinstance(it.disk, int) for it in (*part.steps[:1], *whole.steps[:1]))
    words = Memo[Written, str](lambda it: f"{it if has_disks else it[1:]}".lower())
    return "".join(words.each(part.steps)) in "".join(words.each(whole.steps))
