"""What a reader returns."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar, overload

import attrs

from towertour._base.errors import ReadError
from towertour._base.violations import Damage
from towertour._base.wording import counted, show_origin

T = TypeVar("T")


@attrs.frozen(repr=False)
class Reading(Sequence[T]):
    """The items of a text, the `layout` that they were in, and its first and last `lines`.

    A validator takes it in place of the text, and still speaks in the text's notation.

    >>> from towertour import read_tour
    >>> reading = read_tour("My opening:\\na3 c2 a1")
    >>> reading.layout, reading.lines, reading[1]
    ('squares', (2, 2), Cell(x=2, y=1))
    """

    items: tuple[T, ...]
    layout: str
    lines: tuple[int, int]
    _answer: object = attrs.field(eq=False)  # the items as they were written

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[T]: ...
    def __getitem__(self, index: int | slice) -> T | Sequence[T]:
        return self.items[index]

    def __iter__(self) -> Iterator[T]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)

    def __repr__(self) -> str:
        return f"<Reading: {counted(len(self), 'item')}, {show_origin(self.layout, self.lines)}>"


def reading_of(items: Iterable[T], transcript: Any) -> Reading[T]:
    return Reading(tuple(items), transcript.layout, transcript.span, transcript)


def transcript_of(reading: Reading[Any], kind: type[T], layout: str | None) -> T:
    """What the text of a reading said, if it was read for this puzzle."""
    if not isinstance(reading._answer, kind):
        raise ReadError("this is a reading of the other puzzle")
    check_layout(layout, reading.layout, reading.lines[0])
    return reading._answer


def refuse_damage(damage: Iterable[tuple[int | None, Damage]], tolerated: int = 0) -> None:
    """Raise for the first damaged item, each given after its line, if there are too many."""
    found = list(damage)
    if found and len(found) > tolerated:
        raise ReadError(found[0][1].reason, line=found[0][0])


def check_layout(layout: str | None, found: str | None, line: int) -> None:
    if layout not in (None, found):
        raise ReadError(f"the layout is stated as {layout}, but this list is in {found}", line=line)
