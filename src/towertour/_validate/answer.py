"""Open what holds an answer: a file, or a parsed document."""

import io
from collections.abc import Callable, Mapping
from typing import Any

from towertour._base.arguments import as_record
from towertour._base.documents import check_format, own_fields
from towertour._base.items import column_names
from towertour._text.source import read_stream, read_text_file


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
