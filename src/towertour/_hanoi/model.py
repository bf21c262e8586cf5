"""Moves, towers and positions."""

from __future__ import annotations

import operator
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import accumulate, islice, product, repeat
from typing import SupportsIndex, overload

import attrs

from towertour._base.arguments import as_integers, instance, integer, iterator
from towertour._base.drawing import DrawsItself
from towertour._base.errors import IllegalMoveError
from towertour._base.items import by_rows
from towertour._base.limits import MAX_DISKS, MAX_TOWERS, check_limit
from towertour._base.wording import counted, letters, quoted, whole
from towertour._hanoi.arguments import (
    disks_argument,
    is_lettered,
    move_parts,
    role_of,
    tower_argument,
    tower_number,
    towers_argument,
)
from towertour._hanoi.notation import Notation
from towertour._hanoi.rules import Allowed, Step, describe, fault_of, fits_on
from towertour._hanoi.variant import Ends, VariantLike, allowed_pairs, variant_argument


@attrs.frozen(init=False, repr=False)
class Move:
    """One disk goes from one tower to another. Both count from 0, and disk 0 is the smallest.

    `disk` leaves the tower `source` for the tower `target`. A tower may be given by its letter.

    >>> disk, source, target = move = Move(0, "C", "B")
    >>> print(move)
    Move disk 0 from tower 2 to tower 1
    """

    disk: int
    source: int
    target: int

    def __init__(
        self, disk: SupportsIndex, source: SupportsIndex | str, target: SupportsIndex | str
    ) -> None:
        object.__setattr__(self, "disk", integer("disk", disk, 0))
        object.__setattr__(self, "source", integer("source", tower_number(source), 0))
        object.__setattr__(self, "target", integer("target", tower_number(target), 0))

    def __iter__(self) -> Iterator[int]:
        return iter((self.disk, self.source, self.target))

    def __str__(self) -> str:
        return "Move disk {} from tower {} to tower {}".format(*map(whole, self))

    def __repr__(self) -> str:
        return "Move(disk={}, source={}, target={})".format(*map(whole, self))


_End = SupportsIndex | str
MoveLike = Move | tuple[_End, _End] | tuple[SupportsIndex, _End, _End]


def step_argument(value: object) -> Move | Step:
    """A move that a caller gave, with its towers as numbers, or TypeError."""
    if isinstance(value, Move):
        return value
    if type(value) is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is int:
        return Step(None, *value)
    row = move_parts(value)
    match as_integers((*row[:-2], *map(tower_number, row[-2:]))):
        case (source, target):
            return Step(None, source, target)
        case (disk, source, target):
            return Step(disk, source, target)
    raise TypeError(f"a move must be a Move or a pair (source, target), not {quoted(value)}")


@attrs.frozen(init=False, repr=False)
class Tower(Sequence[int]):
    """The disks on one tower, bottom to top.

    >>> Tower([2, 0]).disks, Tower([2, 0])[-1]
    ((2, 0), 0)
    """

    disks: tuple[int, ...]

    def __init__(self, disks: Iterable[SupportsIndex] = ()) -> None:
        given = tuple(islice(iterator("disks", disks, "integers"), MAX_DISKS + 1))
        check_limit("this tower", len(given), MAX_DISKS, "disks or more")
        numbers = tuple(integer("a disk", disk, 0) for disk in given)
        if not all(map(operator.gt, numbers, numbers[1:])):
            raise ValueError(
                f"a tower's disks must shrink from bottom to top, unlike {quoted(list(numbers))}"
            )
        object.__setattr__(self, "disks", numbers)

    @overload
    def __getitem__(self, index: int) -> int: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[int]: ...
    def __getitem__(self, index: int | slice) -> int | Sequence[int]:
        return self.disks[index]

    def __iter__(self) -> Iterator[int]:
        return iter(self.disks)

    def __len__(self) -> int:
        return len(self.disks)

    def __repr__(self) -> str:
        return f"Tower(disks=({', '.join(map(whole, self))}{',' if len(self) == 1 else ''}))"


@attrs.frozen(init=False, repr=False)
class Towers(Sequence[Tower], DrawsItself):
    """A legal position: three or more towers that share the disks from 0 up, each once.

    `towers` lists each tower's disks from bottom to top. Disk 0 is the smallest.

    >>> Towers([[2, 1, 0], [], []]).apply((0, 2))
    Towers([[2, 1], [], [0]])
    """

    _towers: tuple[Tower, ...]

    def __init__(self, towers: Iterable[Iterable[SupportsIndex]]) -> None:
        given = islice(iterator("towers", towers, "towers"), MAX_TOWERS + 1)
        stacks = tuple(tower if isinstance(tower, Tower) else Tower(tower) for tower in given)
        towers_argument(len(stacks))
        disks = sorted(disk for tower in stacks for disk in tower.disks)
        if disks != list(range(disks_argument(len(disks)))):
            is_from_one = disks == list(range(1, len(disks) + 1))
            advice = "; disks count from 0, so subtract 1 from each" if is_from_one else ""
            raise ValueError(
                f"a position of {counted(len(disks), 'disk')} must hold each of 0 to "
                f"{len(disks) - 1} once, not {quoted(disks)}{advice}"
            )
        object.__setattr__(self, "_towers", stacks)

    @classmethod
    def stacked(
        cls, disks: SupportsIndex, on: SupportsIndex | str = 0, *, towers: SupportsIndex = 3
    ) -> Towers:
        """The position with all `disks` on the tower `on`, of so many `towers`.

        >>> Towers.stacked(2, on=1, towers=4)
        Towers([[], [1, 0], [], []])
        """
        count = towers_argument(towers)
        return from_places([tower_argument("on", on, count)] * disks_argument(disks), count)

    @classmethod
    def from_letters(cls, letters: str, towers: SupportsIndex = 3) -> Towers:
        """The position in which each disk, from the smallest, is on the tower of that letter.

        Past Z a tower has two letters, so commas or spaces may part them.

        >>> Towers.from_letters("BAA")
        Towers([[2, 1], [0], []])
        """
        count, parts = towers_argument(towers), letters_in(instance("letters", letters, str))
        if stray := next((part for part in parts if not is_lettered(part)), None):
            raise ValueError(f"each disk needs a tower's letter, as in BACA, not {quoted(stray)}")
        places = {part: tower_argument("each letter", part, count) for part in set(parts)}
        disks_argument(len(parts))
        return from_places([places[part] for part in parts], count)

    def legal_moves(self, *, variant: VariantLike = None) -> tuple[Move, ...]:
        """Every move that can be made, under a `variant` if given, in the order of their towers.

        >>> Towers([[1], [0], []]).legal_moves(variant="cyclic")
        (Move(disk=0, source=1, target=2),)
        """
        stacks, allowed = self._stacks(), _allowed(variant, len(self))
        sources = (source for source, stack in enumerate(stacks) if stack)
        ways = product(sources, range(len(stacks))) if allowed is None else sorted(allowed)
        return tuple(
            shared_move(stacks[a][-1], a, b) for a, b in ways if fits_on(stacks[a], stacks[b])
        )

    def apply(self, move: MoveLike, *, variant: VariantLike = None) -> Towers:
        """The position after a `move`, which is a `Move` or a (source, target) pair.

        It raises IllegalMoveError if the move breaks a rule, or if a `variant` does not allow it.
        """
        step = move if type(move) is Move else step_argument(move)
        allowed = None if variant is None else _allowed(variant, len(self))
        towers, a, b = list(self._towers), step.source, step.target
        if 0 <= a < len(towers) > b >= 0 and (allowed is None or (a, b) in allowed):
            source, target = towers[a].disks, towers[b].disks
            if fits_on(source, target) and step.disk in (source[-1], None):
                towers[a], towers[b] = _tower(source[:-1]), _tower(target + source[-1:])
                return _position(towers)
        raise self._refusal(move, step, allowed)

    def _refusal(self, move: MoveLike, step: Move | Step, allowed: Allowed) -> IllegalMoveError:
        is_by_letters = step is not move and {*map(is_lettered, move_parts(move)[-2:])} == {True}
        named = range(min(max(len(self), step.source + 1, step.target + 1), MAX_TOWERS))
        notation = Notation(list(map(tower_letter, named)) if is_by_letters else ())
        fault = fault_of(step, self._stacks(), allowed, notation)
        subject = "the move" if step.disk is None else "the move of"
        return IllegalMoveError(f"{subject} {describe(step, notation)} {fault and fault.reason}")

    def _stacks(self) -> list[tuple[int, ...]]:
        return [tower.disks for tower in self._towers]

    @overload
    def __getitem__(self, index: int | str) -> Tower: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Tower]: ...
    def __getitem__(self, index: int | str | slice) -> Tower | Sequence[Tower]:
        return self._towers[
            tower_argument("a tower", index, len(self)) if isinstance(index, str) else index
        ]

    def __iter__(self) -> Iterator[Tower]:
        return iter(self._towers)

    def __len__(self) -> int:
        return len(self._towers)

    def __repr__(self) -> str:
        return f"Towers({[list(tower) for tower in self]})"

    def __str__(self) -> str:
        return "\n".join(tower_lines(self))


def tower_lines(position: Towers) -> Iterator[str]:
    for at, tower in enumerate(position):
        yield f"Tower {at}:  {' '.join(map(str, tower.disks))}" if tower.disks else f"Tower {at}: "


def _tower(disks: tuple[int, ...]) -> Tower:
    """A tower without its checks. One is made for every move, so this is written out."""
    _set_disks(tower := object.__new__(Tower), disks)
    return tower


def _position(towers: Iterable[Tower]) -> Towers:
    _set_towers(position := object.__new__(Towers), tuple(towers))
    return position


_set_disks, _set_towers = vars(Tower)["disks"].__set__, vars(Towers)["_towers"].__set__
shared_move = lru_cache(maxsize=4096)(Move)  # a long game makes the same few again and again


def letters_in(text: str) -> list[str]:
    """The name of each disk's tower in a text such as "BACA" or "AA, B"."""
    parts = text.upper().replace(",", " ").split()
    return parts if len(parts) > 1 else list("".join(parts))


def _allowed(variant: VariantLike, towers: int) -> Collection[Ends] | None:
    return allowed_pairs(variant_argument(variant, towers), towers)


def stacks_of(places: Sequence[int], towers: int, first_disk: int = 0) -> list[list[int]]:
    """Each tower's disks from the bottom, given the tower of every disk, smallest first."""
    stacks: list[list[int]] = [[] for _ in range(towers)]
    for disk in reversed(range(len(places))):
        stacks[places[disk]].append(disk + first_disk)
    return stacks


def from_places(places: Sequence[int], towers: int) -> Towers:
    """The position in which disk d is on tower `places[d]`."""
    return _position(map(_tower, map(tuple, stacks_of(places, towers))))


def places_of(position: Sequence[Sequence[int]]) -> tuple[int, ...]:
    """The tower of every disk, smallest first."""
    stacks = [tower.disks for tower in position] if isinstance(position, Towers) else position
    places = [0] * sum(map(len, stacks))
    for at, stack in enumerate(stacks):
        for disk in stack:
            places[disk] = at
    return tuple(places)


@lru_cache(maxsize=256)
def tower_letter(tower: int) -> str:
    return letters(tower).upper()


def stacked_on(places: Sequence[int]) -> int | None:
    """The tower that holds every disk, or None if no tower does."""
    return places[0] if len(set(places)) == 1 else None


Position = Towers | Iterable[Iterable[SupportsIndex]]


def position_argument(name: str, value: Position, first_disk: int = 0) -> Towers:
    """A position that a caller gave as a `Towers` or as lists, or an error that names it."""
    if isinstance(value, Towers):
        return value
    try:
        if first_disk:
            stacks = (map(integer, repeat("a disk"), stack, repeat(first_disk)) for stack in value)
            value = ((disk - first_disk for disk in stack) for stack in stacks)
        return Towers(value)
    except TypeError:
        raise TypeError(
            f"{name} must be a Towers, or lists of disks such as [[1, 0], [], []], "
            f"not {quoted(value)}"
        ) from None
    except ValueError as error:
        raise type(error)(f"{name} is not a legal position: {error}") from None


def replay(
    moves: Iterable[MoveLike], start: Position, *, variant: VariantLike = None
) -> Iterator[Towers]:
    """Yield the position after each of some `moves`, played from the position `start`.

    A move is a `Move` or a (source, target) pair. One that breaks a rule, or that a `variant` does
    not allow, raises IllegalMoveError.

    >>> list(replay([(0, 2), (0, 1)], Towers.stacked(2)))
    [Towers([[1], [], [0]]), Towers([[], [1], [0]])]
    """
    first = position_argument("start", start)
    limited = variant_argument(variant, len(first))
    apply = Towers.apply if limited is None else partial(Towers.apply, variant=limited)
    each = iterator("moves", by_rows(moves, role_of), "moves")
    return islice(accumulate(each, apply, initial=first), 1, None)
