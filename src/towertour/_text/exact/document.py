"""Follow a text's tags and its documents' keys down to the answer."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from towertour._base.documents import answer_key, own_fields
from towertour._base.errors import ReadError
from towertour._base.limits import MAX_NESTING
from towertour._text.exact.syntax import Parsed, parsed, with_plain_strings
from towertour._text.refusals import excess_in
from towertour._text.region import HoldsSteps, Region, inside_tags

_FENCED_OBJECT = re.compile(r'(?m)^ *```\w* *\n\s*(?=\{\s*")')
_LAST_OBJECT = re.compile(r'\n(?=\{\s*"(?:final_)?answer")')
_RECORDS = re.compile(r"""(?m)^ *+(?:\w++ *+= *+)?\[\s*+\{\s*+["']""")
_RECORDS_END = re.compile(r"(?m)\}[\s,]*+\] *+$")


class Answer(NamedTuple):
    region: Region
    parsed: Parsed | None  # if it is JSON or a literal
    fields: Mapping[str, Any]  # of a document in a format of our own
    in_tags: str  # all that the tags hold, of which the answer may be one field


def answer_in(text: str, strict: bool, holds_steps: HoldsSteps) -> Answer:
    region, in_tags = Region(text), ""
    fields: Mapping[str, Any] = {}
    found = parsed(region) if text.lstrip()[:1] == "{" else None  # its strings may hold tags
    for _ in range(MAX_NESTING):
        if found is None:
            tagged = inside_tags(region._replace(marked=False), strict, holds_steps)
            in_tags = tagged.text if tagged.marked else in_tags
            region = tagged._replace(marked=tagged.marked or region.marked)
            found = parsed(region) or _closing_document(region, strict, holds_steps)
            if not found and (found := _only_records(region, strict, holds_steps)):
                region = found.region
        if found and isinstance(found.value, str):
            region, found = found.region._replace(text=found.value.replace("\0", "?")), None
        elif found and isinstance(found.value, dict) and (key := answer_key(found.value)):
            fields, found = fields or own_fields(found.value), found.under(key)
            region = found.region
        else:
            break
    if not region.text or region.text.isspace():
        what = "the marked answer" if region.marked else "the text after the reasoning"
        raise ReadError(f"{what} is empty", line=region.first_line)
    if found and found.is_past_limit and excess_in(found.region.text):
        found = None  # the finder refuses it
    return Answer(with_plain_strings(region) if found else region, found, fields, in_tags)


def _closing_document(region: Region, strict: bool, holds_steps: HoldsSteps) -> Parsed | None:
    """A JSON document with an answer, in prose that has no steps after it."""
    text = region.text
    if strict or region.marked or "{" not in text:
        return None
    fenced = [found.end() for found in _FENCED_OBJECT.finditer(text)]
    start = max([0, *fenced, *(found.end() for found in _LAST_OBJECT.finditer(text))])
    fence = re.compile(r"(?<=\})\s*```").search(text, start) if start in fenced else None
    stop = fence.start() if fence else len(text)
    found = parsed(region.part(start, stop)) if start else None
    has_answer = found and isinstance(found.value, dict) and answer_key(found.value)
    return found if has_answer and not holds_steps(text[stop:]) else None


def _only_records(region: Region, strict: bool, holds_steps: HoldsSteps) -> Parsed | None:
    """A list of records on lines of its own, in prose that has no other steps."""
    text = region.text
    start = None if strict or region.marked or "{" not in text else _RECORDS.search(text)
    if not (start and (end := _RECORDS_END.search(text, start.end()))):
        return None
    if holds_steps(text[: start.start()]) or holds_steps(text[end.end() :]):
        return None
    return parsed(region.part(start.start(), end.end()))
