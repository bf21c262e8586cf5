"""The steps of a text, read and not judged."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar, overload

import attrs

from towertour._base.drawing import PrintsItself
from towertour._base.errors import ReadError
from towertour._base.report import Layout, Span
from towertour._base.wording import counted, listed, show_lines, show_origin

if TYPE_CHECKING:
    from towertour._read.listing import Listing

T = TypeVar("T")


@attrs.frozen(repr=False)
class Reading(Sequence[T], PrintsItself):
    """The items of a text, the `layout` that they were in, and its first and last `lines`.

    >>> from towertour import read_tour
    >>> reading = read_tour("My opening:\\na3 c2 a1")
    >>> reading.layout, reading.lines, reading[1]
    ('squares', (2, 2), Cell(x=2, y=1))
    """

    items: tuple[T, ...]
    layout: Layout
    lines: Span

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


def only_reading(
    lists: Sequence[Listing[Any]], items_of: Callable[[Listing[Any]], Iterable[T]]
) -> Reading[T]:
    """The reading of a text's one list, or ReadError if it is damaged or has lists that differ."""
    for listing in lists:
        if listing.damage:
            raise ReadError(listing.damage.cause, line=listing.damage.line)
    *others, last = (Reading(tuple(items_of(it)), it.layout, it.span or (1, 1)) for it in lists)
    if any(other.items != last.items for other in others):
        where = listed([show_lines(reading.lines) for reading in (*others, last)])
        raise ReadError(f"this text has lists that differ, at {where}; keep one")
    return last
