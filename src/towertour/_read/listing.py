"""One list of steps as the input has it, before it is placed on any puzzle."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, Generic, NamedTuple, Self, TypeVar, overload

import attrs

from towertour._base.report import Layout, Span
from towertour._base.wording import quoted

S = TypeVar("S")
K = TypeVar("K")
V = TypeVar("V")


class Damage(NamedTuple):
    """The place where reading had to stop, after so many steps."""

    after: int
    line: int | None
    cause: str


class ShownTower(NamedTuple):
    """A tower's disks as an answer shows them: under a name, or else at a place."""

    name: int | str | None
    place: int
    disks: tuple[int, ...]
    line: int | None = None


@attrs.define
class Listing(Generic[S]):
    steps: Sequence[S]
    layout: Layout
    lines: Sequence[int] = ()  # of each step, in a text
    span: Span | None = None
    damage: Damage | None = None  # the first
    numbers: Sequence[int | None] = ()  # the answer's own for each step
    remarks: Mapping[int, str] = attrs.field(factory=dict)  # the words passed over, by their lines
    shown: Mapping[int, Sequence[ShownTower]] = attrs.field(factory=dict)  # by the steps before
    departures: Mapping[int, S] = attrs.field(factory=dict)  # where a tour's moves say they leave
    beside: Sequence[S | None] = ()  # each step again, in another notation
    spare: Sequence[int | None] = ()  # another number beside each step, which may be its turn
    suspects: Collection[int] = ()  # lines on which a fault may come from words passed over
    fields: Mapping[str, object] = attrs.field(factory=dict)  # of a document in our own format
    template: str = ""  # that was guessed
    is_bare: bool = False  # only the order of a step's values gives their roles
    is_exact: bool = False  # it counts as the models do
    has_spare_disks: bool = False  # from numbers that nothing calls disks
    is_headed: bool = False  # its first line is worded unlike the rest
    is_marked: bool = False  # as the answer
    doubt: str = ""  # the reason why this may be no answer at all

    def line(self, index: int) -> int | None:
        return self.lines[min(index, len(self.lines) - 1)] if self.lines else None

    def shown_towers(self) -> list[ShownTower]:
        return [tower for position in self.shown.values() for tower in position]

    def spoil(self, after: int, line: int | None, cause: str) -> Self:
        """Note some damage, unless there is an earlier one."""
        if self.damage is None or (after, line or 0) < (self.damage.after, self.damage.line or 0):
            self.damage = Damage(after, line, cause)
        return self

    def spoil_step(self, index: int, cause: str) -> Self:
        return self.spoil(index, self.line(index), cause)

    def locate(self, lines: Sequence[int], span: Span | None = None) -> Self:
        """Give the steps their lines, and any damage that of the step at which it is."""
        self.lines, self.span = lines, span
        if self.damage:
            self.damage = self.damage._replace(line=self.line(self.damage.after))
        return self

    def moved(self, lines: Sequence[int]) -> Self:
        """Renumber the lines of a list that was read from strings, given the line of each."""

        def line_of(line: int) -> int:
            return lines[min(line, len(lines)) - 1]

        own, (first, last) = self.lines, self.span or (1, 1)
        self.remarks = {line_of(line): words for line, words in self.remarks.items()}
        size = len(own) or len(self) + 1
        moved = Lazy(size, lambda: map(line_of, own or [1] * size))
        return self.locate(moved, (line_of(first), line_of(last)))

    def part(self, start: int, stop: int) -> Self:
        """The list of some of the steps, with any damage among them or right after them."""
        if (start, stop) == (0, len(self)):
            return self
        lines, damage = self.lines[start:stop], self.damage
        is_damaged = damage and start <= damage.after and (damage.after < stop or stop == len(self))
        return attrs.evolve(
            self,
            steps=self.steps[start:stop],
            lines=lines,
            span=(lines[0], lines[-1]) if lines else self.span,
            numbers=self.numbers[start:stop],
            beside=self.beside[start:stop],
            spare=self.spare[start:stop],
            shown=_between(self.shown, start + bool(start), stop + 1, start),
            departures=_between(self.departures, start + 1, stop, start),
            damage=damage._replace(after=damage.after - start) if damage and is_damaged else None,
        )

    def __len__(self) -> int:
        return len(self.steps)

    def __bool__(self) -> bool:
        return True


def _between(items: Mapping[int, V], start: int, stop: int, shift: int) -> dict[int, V]:
    return {at - shift: items[at] for at in range(start, stop) if at in items} if items else {}


def listing_of(
    items: Sequence[object], steps: list[Any], layout: Layout, wanted: str
) -> Listing[Any]:
    """The list of the steps that some items were read as, up to the first that is None."""
    if None not in steps:
        return Listing(steps, layout)
    after = steps.index(None)
    return Listing(steps[:after], layout).spoil_step(
        after, f"{quoted(items[after])} is not {wanted}"
    )


def in_numbered_order(listing: Listing[S], numbers: Sequence[int | None]) -> Listing[S]:
    """The list sorted by some step numbers, if they number each step once."""
    given = [number for number in numbers if number is not None]
    if listing.damage or not given or len(set(given)) < len(listing):
        return listing
    if max(given) - min(given) >= len(given) or given == sorted(given):
        return listing
    order = sorted(range(len(given)), key=given.__getitem__)
    place = {old: new for new, old in enumerate(order)}

    def sort(items: Sequence[V]) -> Sequence[V]:
        return [items[at] for at in order] if items else ()

    return attrs.evolve(
        listing,
        steps=sort(listing.steps),
        lines=sort(listing.lines),
        numbers=sort(numbers),
        shown=dict(sorted((at and place[at - 1] + 1, it) for at, it in listing.shown.items())),
        departures={place[at]: it for at, it in listing.departures.items()},
    )


def commonest(values: Sequence[K]) -> K:
    is_even = values.count(values[0]) == len(values)
    return values[0] if is_even else Counter(values).most_common(1)[0][0]


def counts_up(numbers: Sequence[int | None]) -> bool:
    """Whether most of some numbers are one more than the one before, as step numbers are."""
    rises = sum(a is not None and b == a + 1 for a, b in pairwise(numbers))
    return 2 * rises > len(numbers) - 1 > 0


class Memo(dict[K, V]):
    """A function's results by their arguments. A long answer has few different values."""

    def __init__(self, function: Callable[[K], V]) -> None:
        self._function = function

    def __missing__(self, key: K) -> V:
        value = self[key] = self._function(key)
        return value

    def each(self, keys: Iterable[K]) -> list[V]:
        return list(map(self.__getitem__, keys))


class Lazy(Sequence[V]):
    """Items that are worked out only when one is needed, as lines are for a fault."""

    def __init__(self, size: int, function: Callable[[], Iterable[V]]) -> None:
        self._size, self._function = size, function

    @cached_property
    def _items(self) -> list[V]:
        return list(self._function())

    def __len__(self) -> int:
        return self._size

    @overload
    def __getitem__(self, index: int) -> V: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[V]: ...
    def __getitem__(self, index: int | slice) -> V | Sequence[V]:
        return self._items[index]

    def __reduce__(self) -> tuple[object, ...]:
        return list, (self._items,)
