"""Open what holds an answer: a file, or a parsed document."""

import io
from collections.abc import Mapping
from typing import Any

from towertour._base.documents import answer_key, check_format, own_fields
from towertour._text.source import read_stream, read_text_file


def unpacked(answer: Any, own_format: str) -> tuple[Any, Mapping[str, Any]]:
    """What an open file or a parsed document holds, with the fields of a format of our own."""
    if isinstance(answer, io.TextIOWrapper):
        return read_text_file(answer), {}
    if isinstance(answer, io.BufferedIOBase | io.RawIOBase):
        return read_stream(answer), {}
    fields: Mapping[str, Any] = {}
    for _ in range(4):  # a document may wrap its answer in another, or hold itself
        if isinstance(answer, Mapping) and (key := answer_key(answer)) is not None:
            answer, fields = answer[key], fields or own_fields(answer)
    check_format(fields, own_format)
    return answer, fields
