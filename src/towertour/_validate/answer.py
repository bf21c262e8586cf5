"""Open what holds an answer: a file, or a parsed document."""

import io
from collections.abc import Mapping
from itertools import islice
from typing import Any

from towertour._base.errors import ReadError
from towertour._base.limits import MAX_ITEMS
from towertour._base.wording import quoted
from towertour._text.region import answer_key
from towertour._text.source import read_stream, read_text_file


def unpacked(answer: Any) -> Any:
    """What an open file or a parsed document holds; anything else as it is."""
    if isinstance(answer, io.TextIOWrapper):
        return read_text_file(answer)
    if isinstance(answer, io.BufferedIOBase | io.RawIOBase):
        return read_stream(answer)
    if isinstance(answer, Mapping) and str(quoted(answer.get("format"))).startswith("'towertour-"):
        import json

        try:  # as text again, so that its other fields count too
            return json.dumps(answer, default=lambda value: list(islice(value, MAX_ITEMS + 2)))
        except (TypeError, ValueError, RecursionError):
            raise ReadError("this document holds a value that JSON cannot") from None
    for _ in range(4):  # a document may wrap its answer in another, or hold itself
        if isinstance(answer, Mapping) and (key := answer_key(answer)) is not None:
            answer = answer[key]
    return answer
