"""Follow a text's tags and its documents' keys down to the answer."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from towertour._base.documents import answer_key, own_fields
from towertour._base.errors import ReadError
from towertour._base.limits import MAX_NESTING
from towertour._base.wording import listed, quoted
from towertour._text.exact.syntax import Parsed, parsed, with_plain_strings
from towertour._text.refusals import excess_in
from towertour._text.region import HoldsSteps, Region, inside_tags
from towertour._text.table.model import StepTable
from towertour._text.table.records import headed_document, table_of


class AnswerPart(NamedTuple):
    region: Region
    parsed: Parsed | None  # if it is JSON or a literal
    fields: Mapping[str, Any]  # of a document in a format of our own
    in_tags: str  # all that the tags hold, of which the answer may be one field


def answer_in(
    region: Region, strict: bool, holds_steps: HoldsSteps, kind: type[StepTable[Any]] | None = None
) -> AnswerPart:
    """The part of a text that is its answer. With a `kind` of table, any key may hold it."""
    in_tags = ""
    fields: Mapping[str, Any] = {}
    found = parsed(region) if region.text.lstrip()[:1] == "{" else None  # strings may hold tags
    for _ in range(MAX_NESTING):
        if found is None:
            tagged = inside_tags(region._replace(marked=False), strict, holds_steps)
            in_tags = tagged.text if tagged.marked else in_tags
            region = tagged._replace(marked=tagged.marked or region.marked)
            found = parsed(region)
        document = found.value if found and isinstance(found.value, dict) else {}
        key = key_of_steps(document, kind, holds_steps) if kind else answer_key(document)
        if found and isinstance(found.value, str):
            text = found.value.replace("\0", "?").replace("\r\n", "\n").replace("\r", "\n")
            region, found = found.region._replace(text=text), None
        elif found and key is not None:
            fields, found = fields or own_fields(document), found.under(key)
            region = found.region
        else:
            break
    if not region.text or region.text.isspace():
        what = "the marked answer" if region.marked else "the text after the reasoning"
        raise ReadError(f"{what} is empty", line=region.first_line)
    if found and found.is_past_limit and excess_in(found.region.text):
        found = None  # the finder refuses it
    return AnswerPart(with_plain_strings(region) if found else region, found, fields, in_tags)


def key_of_steps(
    document: Mapping[Any, Any], kind: type[StepTable[Any]], holds_steps: HoldsSteps
) -> Any:
    """The key of a document's answer: a known one, or else that of its only list of steps."""

    def is_table(value: Mapping[Any, Any]) -> bool:
        table = table_of(value, kind)
        return bool(table and kind(table).step_places)

    def is_list(value: Any) -> bool:
        if isinstance(value, Mapping):
            return is_table(value) or any(is_list(v) for v in value.values() if type(v) is list)
        if not isinstance(value, list | tuple) or not value:
            return False
        if table_of(value[:3], kind):
            return True
        if isinstance(value[0], list | tuple):  # the towers of a position differ in height
            return len(value[0]) > 1 and all(
                len(i) == len(value[0]) for i in value if type(i) is list
            )
        return isinstance(value[0], str) and holds_steps(value[0])

    if not document or headed_document(document, kind):
        return None
    if (key := answer_key(document)) is not None:
        return key
    keys = [] if is_table(document) else [key for key in document if is_list(document[key])]
    if keys[1:]:
        names = listed(list(map(quoted, keys)))
        raise ReadError(f"this document has steps under {names}; keep one, or call it 'answer'")
    return keys[0] if keys else None
