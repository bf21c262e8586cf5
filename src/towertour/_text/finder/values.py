"""JSON and Python values among words. One that holds steps gets a plain list as its stand-in."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from towertour._base.documents import FINAL_KEYS, plain_key
from towertour._base.errors import ReadError
from towertour._text.document import answer_in, key_of_steps
from towertour._text.exact.fields import DAMAGED
from towertour._text.exact.syntax import LEAF, Parsed, parsed
from towertour._text.finder.listing import OPERATION
from towertour._text.finder.lists import ANSWER, ASIDE
from towertour._text.finder.page import Embedded, Page
from towertour._text.finder.table import written_rows
from towertour._text.region import HoldsSteps, Region
from towertour._text.table.records import parsed_table, table_of

# A list of numbers alone needs the twelve of the smallest tour.
_OPENING = re.compile(r"""\[\s*+(?:[\[({"']|(?:\d++\s*+,\s*+){11})|\{\s*+["']|\(\s*+\(""")
_TO_BRACKET = re.compile(rf"(?:{LEAF}|[\[(](?:{LEAF})*+[\])])*+(?:([\[({{])|([\])}}]))?")
_LABEL = re.compile(r"(?:=(?!>)|:)[^\w+]*$")
_LONGEST = 400  # characters that are looked at on each side of a value, and at its start


class _Value(NamedTuple):
    start: int
    stop: int
    region: Region
    lines: range
    lead: str  # on its first line
    tail: str  # on its last


def with_stand_ins(page: Page, region: Region, holds_steps: HoldsSteps) -> str:
    r"""The text with its values' stand-ins, in which \r parts lines that the text does not part.

    So: {"n": 1, "moves": [{"to": "C", "from": "A", "why": "easy"}]}  =>  So: / [ / from A to C / ]
    """
    changes: list[tuple[_Value, str]] = []
    records: list[tuple[_Value, Any]] = []
    values = list(_values(region))
    in_lists = {own.start for pair in pairwise(values) if _are_rows(*pair) for own in pair}
    for value in values:
        text, is_final, own = "", False, value.region.text
        if "{" in own:
            text, is_final = _document(page, value, holds_steps, records)
        elif not (value.start in in_lists or page.is_strict or own == region.text.strip()):
            is_flat = own[1:].lstrip()[0].isdecimal()
            text = own * holds_steps(own[:_LONGEST], least=1 if is_flat else 3)
        if text and (text := _set_apart(page, region, value, text, is_final, holds_steps)):
            changes.append((value, text))
    roles = page.dialect.table.roles_named
    for _, group in groupby(records, lambda record: set().union(*map(roles, record[1]))):
        changes += _written_records(page, region.text, list(group))
    pieces, done = [], 0
    for value, text in sorted(changes):
        lost = len(value.lines) - 1 - text.count("\n")
        pieces += [region.text[done : value.start], text, "\n" * lost]
        done = value.stop
    return "".join([*pieces, region.text[done:]]) if pieces else region.text


def _values(region: Region) -> Iterator[_Value]:
    """The brackets that hold nothing but literals. Of a broken value, whole records still count."""
    text, line, at, done = region.text, region.first_line, 0, 0
    while opening := _OPENING.search(text, at):
        at, opened, whole = opening.start() + 1, [opening.start()], list[tuple[int, int]]()
        while opened and (found := _TO_BRACKET.match(text, at)) and found.lastindex:
            at = found.end()
            if found[1]:
                opened.append(at - 1)
                continue
            start = opened.pop()
            while whole and whole[-1][0] > start:
                whole.pop()
            whole.append((start, at))
        for start, stop in (span for span in whole if not opened or text[span[0]] == "{"):
            line, done = line + text.count("\n", done, start), start
            lines = range(line, line + text.count("\n", start, stop) + 1)
            lead = text[max(0, start - _LONGEST) : start].rpartition("\n")[2]
            tail = text[stop : stop + _LONGEST].partition("\n")[0]
            yield _Value(
                start, stop, Region(text[start:stop], line, region.marked), lines, lead, tail
            )


def _are_rows(upper: _Value, lower: _Value) -> bool:
    """Whether two values are rows or steps of one list, under labels such as "Row 1:" or none."""
    labels = {re.sub(r"\d+|\b\w\b", "", value.lead) for value in (upper, lower)}
    return lower.lines[0] - upper.lines[-1] < 3 and len(labels) == 1


def _set_apart(
    page: Page, region: Region, value: _Value, text: str, is_final: bool, holds_steps: HoldsSteps
) -> str:
    """A stand-in on lines of its own. Unless steps stand beside it, the value is read alone."""
    is_labelled, is_plain = _LABEL.search(value.lead), text == value.region.text
    if OPERATION.search(value.lead) or OPERATION.search(value.tail):
        damage = f"\r{ANSWER}\r{DAMAGED}this list is added to, repeated, sliced or struck out\r"
        return "" if is_plain and "+=" not in value.lead else damage
    is_comment = re.match(r" *(?:#(?!#)|//)", value.lead)
    is_led = holds_steps(value.lead) and (page.is_marked or not is_labelled)
    if is_comment or is_led or holds_steps(value.tail):
        return "" if is_plain else f"\r{text}\r" if text[0] == DAMAGED else text.replace("\r]", "]")
    if value.region.text != region.text.strip():
        page.embedded.append(Embedded(value.lines, value.region))
    is_aside = re.search(r"[^\W\d]", value.lead) and (
        not is_labelled or re.search(r"\w", value.tail)
    )
    above = region.text[max(0, value.start - len(value.lead) - 2) : value.start]
    is_new = re.search(r"\w", value.lead) or above.startswith(("\n\n", ":\n"))
    fence = ANSWER if is_final else ASIDE if is_aside else "```" if is_new else ""
    return f"\r{fence}\r" * bool(fence) + text + "\r" * bool(value.tail.strip())


def _document(
    page: Page, value: _Value, holds_steps: HoldsSteps, records: list[tuple[_Value, Any]]
) -> tuple[str, bool]:
    """The steps of a document or a table, and whether it is an answer. A record joins `records`."""
    kind, text, is_final = page.dialect.table, "", False
    try:
        found = parsed(value.region)
        document = found.value if found and isinstance(found.value, dict) else {}
        is_record = any(map(kind.roles_named, document))
        if page.is_strict or not found:
            pass
        elif (key := key_of_steps(document, kind, holds_steps)) is None:
            text = _written_table(page, found)
        else:
            answer = answer_in(value.region, False, holds_steps, kind)
            text = (answer.parsed and _written_table(page, answer.parsed)) or answer.region.text
            is_final = plain_key(key) in FINAL_KEYS or not re.search(r"\w[^:=]*$", value.lead)
            if document[key] != [] and not holds_steps(text):
                is_said = plain_key(key) in FINAL_KEYS or not (value.lead or is_record)
                text = f"{DAMAGED}this document holds no steps" * is_said
            text = text.replace("\n", "\r") if text.count("\n") >= len(value.lines) else text
    except ReadError as error:
        return DAMAGED + error.cause, True
    records += [(value, document)] * (is_record and not text)
    return text if text != "[]" else f"{DAMAGED}this list is empty", is_final


def _written_table(page: Page, found: Parsed) -> str:
    table = parsed_table(found, page.dialect.table)
    if not table or not ((steps := page.dialect.table(table)).step_places or steps.lacking):
        return ""
    page.remarks.update(steps.remarks())
    lines = pairwise([found.region.first_line, *(table.lines or ())])
    rows = zip(
        ("\n" * (b - a) or "\r" for a, b in lines), written_rows(steps, page.dialect), strict=False
    )
    return f"[{''.join(map(''.join, rows))}\r]"


def _written_records(
    page: Page, text: str, records: Sequence[tuple[_Value, Any]]
) -> list[tuple[_Value, str]]:
    """Records of one kind are one table, however far apart they stand."""
    values, documents = zip(*records, strict=True)
    table: Any = table_of(documents, page.dialect.table)
    lines = [value.lines[0] for value in values]
    steps = page.dialect.table(table._replace(lines=lines, span=(lines[0], values[-1].lines[-1])))
    if not steps.step_places:
        return []
    page.remarks.update(steps.remarks())
    gaps = (text[before.stop : after.start] for before, after in pairwise(values))
    if steps.is_exact and all(re.fullmatch(r"[ ,]*\n?[-*\d.) ]*", gap) for gap in gaps):
        page.embedded.append(Embedded(range(lines[0], values[-1].lines.stop), steps, len(lines)))
    rows = (
        f"\r{row}\r" if row[:1] in DAMAGED else f"{{{row}}}"
        for row in written_rows(steps, page.dialect)
    )
    return list(zip(values, rows, strict=False))
