"""Place a list of moves on the stated puzzle."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from towertour._base.errors import ReadError
from towertour._base.wording import letters_number, quoted
from towertour._hanoi.model import Move
from towertour._hanoi.notation import Notation
from towertour._hanoi.problem import Problem
from towertour._hanoi.rules import AnyMove, Stack, Step
from towertour._read.hanoi.naming import Naming, naming_of
from towertour._read.hanoi.stated import Stated
from towertour._read.hanoi.words import SIZES, Name, Written, is_letter, key_of, kind_of
from towertour._read.listing import Damage, Listing, Memo

Moves = Listing[Written]


class MoveReading(NamedTuple):
    """All that the judge needs. The steps stop at the damage, if there is any."""

    problem: Problem
    steps: Sequence[AnyMove]
    notation: Notation
    shown: Mapping[int, Sequence[Stack]]
    damage: Damage | None
    inferred: tuple[str, ...]
    assumptions: tuple[str, ...]


def reading_of(listing: Moves, stated: Stated, *, keeps_strangers: bool = False) -> MoveReading:
    """The first reading of a list. A name unlike the towers' is damage, unless it is kept."""
    damage = listing.damage
    written = listing.steps[: damage.after] if damage else listing.steps
    counts = Counter(written)
    towers = listing.shown_towers()
    seen: dict[Name, int] = {}
    for (_, source, target), count in counts.items():
        seen[source] = seen.get(source, 0) + count
        seen[target] = seen.get(target, 0) + count
    seen.pop("", None)  # the source of a move that has none
    if listing.layout == "positions":
        opening = sorted(listing.shown.get(0, ()), key=lambda tower: not tower.disks)
        seen = {it.place if it.name is None else it.name: 0 for it in opening} | seen
    is_unnamed = listing.layout == "positions" and towers and towers[0].name is None
    by_place = listing.is_exact or listing.fields or is_unnamed or not seen
    kind = "places" if by_place else kind_of(max(seen, key=seen.__getitem__))
    if kind == "letters" and {"I", "II"} <= seen.keys():
        kind = "words"
    if not seen and "words" in map(kind_of, stated.ends):
        kind = "words"
    names = tuple(dict.fromkeys([*seen, *(it.name for it in towers if it.name is not None)]))
    naming = naming_of(stated, names, kind)
    first_disk = _first_disk(listing, stated, naming, counts)
    disks = _disk_numbers([move.disk for move in counts], first_disk, stated.disks or 0)
    place = naming.places
    steps = {it: Step(disks[it.disk], place.get(it.source, -1), place[it.target]) for it in counts}
    moves = list(map(steps.__getitem__, written))
    if written and written[0].source == "":
        moves = list(_with_sources(moves, naming.problem))
    if not keeps_strangers and (foreign := _foreign(counts, naming, kind)) is not None:
        after = next(at for at, move in enumerate(written) if foreign in move[1:])
        cause = f"{quoted(foreign)} is no tower's name like the others; mend it, or give a "
        cause += 'template, such as "{disk} to {target}" for moves without a source'
        moves, damage = moves[:after], Damage(after, listing.line(after), cause)
    inferred, assumptions = naming.inferred, naming.assumptions
    if stated.first_disk is None and disks.keys() - {None}:
        inferred += ("first_disk",) if first_disk else ()
        if stated.start and len(set(stated.start)) > 1:
            assumptions += (f"disks read as counting from {first_disk}; first_disk not stated",)
    shown = _shown(listing, naming, first_disk, len(moves)) if towers else {}
    notation = Notation(naming.names, first_disk, listing.lines, stated.first_move)
    return MoveReading(naming.problem, moves, notation, shown, damage, inferred, assumptions)


def _foreign(moves: Iterable[Written], naming: Naming, kind: str) -> Name | None:
    """The first name that is no tower's, and no number or letter beside the towers' either."""
    if len(naming.names) == naming.problem.towers:
        return None
    strangers = (
        it for move in moves for it in move[1:] if naming.places.get(it, 0) >= naming.problem.towers
    )
    own = "numbers" if kind == "places" else kind
    return next((name for name in strangers if kind == "words" or kind_of(name) != own), None)


def _first_disk(
    listing: Moves, stated: Stated, naming: Naming, moves: Mapping[Written, int]
) -> int:
    """The number that an answer gives to its smallest disk."""
    if listing.is_exact or listing.fields:
        return 0
    if stated.first_disk is not None:
        return stated.first_disk
    named = [move for move in moves if isinstance(move.disk, int)]
    shown = (disk for towers in listing.shown.values() for tower in towers for disk in tower.disks)
    numbers = [*shown, *(move.disk for move in named)]
    if (telling := next((n for n in numbers if n in (0, stated.disks)), None)) is not None:
        return int(telling != 0)
    if named and stated.start:  # the smallest may rest; then the first move names a top disk
        start, place = stated.start, naming.places.get(named[0].source)
        return int(place not in start or start.index(place) != named[0].disk)
    return int(bool(numbers or listing.span))


def _disk_numbers(
    named: Sequence[int | str | None], first_disk: int, disks: int
) -> dict[int | str | None, int | None]:
    """Each disk's number from 0. Colours and the like count in the order in which they move."""
    numbers: dict[int | str | None, int | None] = {None: None}
    colours = 0
    for disk in dict.fromkeys(named):
        if isinstance(disk, int):
            numbers[disk] = disk - first_disk
        elif disk in SIZES:  # among more than three, only the ends are certain
            is_certain = disks and (disks <= 3 or str(disk).endswith("est"))
            numbers[disk] = SIZES[str(disk)] % disks if is_certain else None
        elif disk is not None:
            numbers[disk], colours = colours, colours + 1
    return numbers


def _with_sources(moves: Sequence[Step], problem: Problem) -> Iterator[Step]:
    """Yield moves that have no source, each leaving from where its disk is."""
    places: dict[int | None, int] = dict(enumerate(problem.start))
    for disk, _, target in moves:
        yield Step(disk, places.get(disk, places.get(0, 0)), target)
        places[disk] = target


def _shown(listing: Moves, naming: Naming, first_disk: int, moves: int) -> dict[int, list[Stack]]:
    """The positions beside the moves, turned over if the first tall stack begins at its top."""
    tall = (it.disks for position in listing.shown.values() for it in position if it.disks[1:])
    disks = next(tall, (1, 0))
    way = 1 if disks[0] > disks[-1] else -1
    are_places = listing.layout == "positions" or naming.assumptions
    is_placed = are_places or all(is_letter(name) or name.isdecimal() for name in naming.names)
    return {
        count: [
            Stack(
                tower.place if tower.name is None else naming.places[tower.name],
                [disk - first_disk for disk in tower.disks[::way]],
                tower.line,
            )
            for tower in position
            if is_placed or tower.name is not None
        ]
        for count, position in sorted(listing.shown.items())
        if count <= moves
    }


def moves_from_zero(listing: Moves) -> Iterator[Move | tuple[int, int]]:
    """Yield the moves of a list that no puzzle is stated for, with all counted from 0."""
    distinct = dict.fromkeys(listing.steps)
    names = [*dict.fromkeys(key_of(name) for move in distinct for name in move[1:])]
    towers = listing.shown_towers()
    numbers = [*(it.disk for it in distinct), *chain(*(it.disks for it in towers))]
    is_placed = listing.layout == "positions" and towers[0].name is None
    first_disk = int(not (listing.is_exact or listing.fields or 0 in numbers))
    if all(isinstance(name, int) and name >= 0 for name in names):
        first = int(first_disk and not is_placed and 0 not in names)
        places = {name: int(name) - first for name in names}
    elif all(map(is_letter, names)) and (listing.layout == "sentences" or "a" in names):
        places = {name: letters_number(str(name)) for name in names}
    elif len({isinstance(name, int) for name in names}) == 1:
        order = sorted(names) if all(map(is_letter, names)) else names
        places = {name: place for place, name in enumerate(order)}
    else:
        raise ReadError("these towers are not all named alike", line=listing.line(0))
    disks = _disk_numbers([move.disk for move in distinct], first_disk, 3)

    def item(move: Written) -> Move | tuple[int, int]:
        ends, disk = (places[key_of(move.source)], places[key_of(move.target)]), disks[move.disk]
        if disk is not None and disk < 0:
            raise ReadError(f"there is no disk {move.disk}", line=listing.line(0))
        return ends if disk is None else Move(disk, *ends)

    return iter(Memo(item).each(listing.steps))
