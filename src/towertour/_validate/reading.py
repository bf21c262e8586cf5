"""Open what holds an answer: a file, a parsed document, or the `Reading` of a text."""

import io
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from types import SimpleNamespace
from typing import Any, TypeVar, overload

import attrs

from towertour._base.arguments import as_record
from towertour._base.documents import check_format, own_fields
from towertour._base.drawing import PrintsItself
from towertour._base.errors import ReadError
from towertour._base.items import column_names
from towertour._base.wording import counted, show_origin
from towertour._text.refusals import check_layout
from towertour._text.source import read_stream, read_text_file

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


def unpacked(
    answer: Any, own_format: str, readers: Callable[[], Any]
) -> tuple[Any, Mapping[str, Any]]:
    """What an open file or a parsed document holds, with the fields of a format of our own."""
    if isinstance(answer, io.TextIOWrapper):
        return read_text_file(answer), {}
    if isinstance(answer, io.BufferedIOBase | io.RawIOBase):
        return read_stream(answer), {}
    fields: Mapping[str, Any] = {}
    for _ in range(4):  # a document may wrap its answer in another, or hold itself
        if isinstance(answer, Mapping) and (key := readers().key_of(answer)) is not None:
            answer, fields = answer[key], fields or own_fields(answer)
    check_format(fields, own_format)
    return answer, fields


def has_names(value: object) -> bool:
    """Whether a value's parts have names, as those of a table or of a record do."""
    return bool(column_names(value)) or as_record(value, str) is not None
