"""The result of `read_tour` and `read_moves`, which a validator takes in place of the text."""

from collections.abc import Iterable, Iterator, Sequence
from types import SimpleNamespace
from typing import Any, TypeVar, overload

import attrs

from towertour._base.drawing import PrintsItself
from towertour._base.errors import ReadError
from towertour._base.wording import counted, show_origin
from towertour._text.refusals import check_layout

T = TypeVar("T")


@attrs.frozen(repr=False)
class Reading(Sequence[T], PrintsItself):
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
    # The transcript, with the fields that it was read as. attrs does not look into a namespace.
    _answer: SimpleNamespace | None = attrs.field(default=None, eq=False)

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
    fields = tuple(items), transcript.layout, transcript.span
    return Reading(*fields, SimpleNamespace(transcript=transcript, fields=fields))


def transcript_of(answer: object, kind: type[T], layout: str | None) -> T | None:
    """The transcript behind an answer that is an unchanged `Reading`, and None for any other."""
    if not (isinstance(answer, Reading) and isinstance(said := answer._answer, SimpleNamespace)):
        return None
    if said.fields != (answer.items, answer.layout, answer.lines):
        return None
    if not isinstance(said.transcript, kind):
        raise ReadError("this is a reading of the other puzzle")
    check_layout(layout, answer.layout, answer.lines[0])
    return said.transcript
