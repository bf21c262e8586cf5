"""JSON and Python values among words. One that holds steps gets a plain list as its stand-in."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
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
from towertour._text.table.model import StepTable
from towertour._text.table.records import parsed_table, table_of

# A list of numbers alone needs the twelve of the smallest tour.
_OPENING = re.compile(r"""\[\s*+(?:[\[({"']|(?:\d++\s*+,\s*+){11})|\{\s*+["']|\(\s*+\(""")
_TO_BRACKET = re.compile(rf"(?:{LEAF}|[\[(](?:{LEAF})*+[\])])*+(?:([\[({{])|([\])}}]))?")
_FIRST_ROW = re.compile(rf"[\[(]\s*+[\[(](?:{LEAF})*+")
_LABEL = re.compile(r"(?:(?<![=!])=(?![=>])|:)[^\w+]*$")
_HIDING = re.compile(r"(?:<!--|/\*|<del>|<strike>|\+=)\s*+\Z")  # before a value
_METHOD = re.compile(r" *+\*\w(?![^*\n]*\w\*)| \* [^\W\d]|\.\w+\(")  # after it
_PLUS_BEFORE = re.compile(r"[\])][\s\\]*+\+[\s\\]*+\Z")
_PLUS_AFTER = re.compile(r"[\s\\]*+\+ *+[\[(]")
_LONGEST = 400  # characters that are looked at on each side of a value, and at its start


class _Value(NamedTuple):
    start: int
    stop: int
    region: Region
    lines: range
    before: str
    after: str
    label: str  # between it and the start of its line, or the value before
    is_in_braces: bool  # of a document that cannot be parsed

    @property
    def lead(self) -> str:
        return self.before.rpartition("\n")[2]

    @property
    def tail(self) -> str:
        return self.after.partition("\n")[0]

    @property
    def is_operand(self) -> bool:
        """Whether it is added to, repeated or sliced, which the finder can point at in a list."""
        is_in_sum = _PLUS_BEFORE.search(self.before) or _PLUS_AFTER.match(self.after)
        return bool(is_in_sum or OPERATION.search(self.lead) or OPERATION.search(self.tail))


Records = list[list[tuple[_Value, Any]]]  # in groups, each of which is a table


def with_stand_ins(page: Page, region: Region, holds_steps: HoldsSteps) -> str:
    r"""The text with its values' stand-ins, in which \r parts lines that the text does not part.

    So: {"n": 1, "moves": [{"to": "C", "from": "A", "why": "easy"}]}  =>  So: / [ / from A to C / ]
    """
    changes: list[tuple[_Value, str]] = []
    records: Records = []
    values = list(_values(region))
    in_lists = {own.start for pair in pairwise(values) if _are_rows(*pair) for own in pair}
    for value in values:
        text, is_final, own = "", False, value.region.text
        if value.label != value.lead and re.match(r"[ ,;]*(?:#|//)", value.label):
            changes.append((value, ""))  # it is in a comment on the value before it
        elif "{" in own or _is_headed(value, page.dialect.table):
            text, is_final = _document(page, value, holds_steps, records)
        elif not (
            value.start in in_lists
            or value.is_in_braces
            or page.is_strict
            or own == region.text.strip()
        ):
            is_flat = own[1:].lstrip()[0].isdecimal()
            text = own * holds_steps(own[:_LONGEST], least=1 if is_flat else 3)
        if text and (text := _set_apart(page, region, value, text, is_final, holds_steps)):
            changes.append((value, text))
    for group in records:  # one that stands alone among words may only state the puzzle
        if group[1:] or group[0][0].region.text == region.text.strip():
            changes += _written_records(page, region.text, group)
    pieces, done = [], 0
    for value, text in sorted(changes):
        lost = len(value.lines) - 1 - text.count("\n")
        pieces += [region.text[done : value.start], text, "\n" * lost]
        done = value.stop
    return "".join([*pieces, region.text[done:]]) if pieces else region.text


def _values(region: Region) -> Iterator[_Value]:
    """The brackets that hold nothing but literals. Of a broken value, whole records still count."""
    text, line, at, done, braces = region.text, region.first_line, 0, 0, 0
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
            between, own = text[done:start], text[start:stop]
            line += between.count("\n")
            braces = max(0, braces + between.count("{") - between.count("}"))
            lines = range(line, line + own.count("\n") + 1)
            label = between[-_LONGEST:].rpartition("\n")[2]
            sides = text[max(0, start - _LONGEST) : start], text[stop : stop + _LONGEST]
            yield _Value(
                start, stop, Region(own, line, region.marked), lines, *sides, label, braces > 0
            )
            line, done = lines[-1], stop


def _is_headed(value: _Value, kind: type[StepTable[Any]]) -> bool:
    """Whether a value is rows under a row of names. Only one that begins so is parsed."""
    first_row = _FIRST_ROW.match(value.region.text)
    is_named = first_row and kind.step_names(re.split("[\"']", first_row[0])[1::2])
    found = is_named and parsed(value.region)
    return bool(found and table_of(found.value, kind))


def _are_rows(upper: _Value, lower: _Value) -> bool:
    """Whether two values are rows or steps of one list, under labels such as "Row 1:" or none."""
    labels = {re.sub(r"\d+|\b\w\b", "", value.label) for value in (upper, lower)}
    return lower.lines[0] - upper.lines[-1] < 3 and len(labels) == 1


def _set_apart(
    page: Page, region: Region, value: _Value, text: str, is_final: bool, holds_steps: HoldsSteps
) -> str:
    """A stand-in on lines of its own. Unless steps stand beside it, the value is read alone."""
    is_labelled, is_plain = _LABEL.search(value.lead), text == value.region.text
    is_changed = _HIDING.search(value.before) or _METHOD.match(value.after)
    if is_changed or (value.is_operand and not is_plain):
        return f"\r{ANSWER}\r{DAMAGED}this list is added to, repeated, sliced or struck out\r"
    is_comment = re.match(r" *(?:#(?!#)|//)", value.lead)
    live = [own.content.text for own in page.embedded[-1:] if isinstance(own.content, Region)]
    if is_comment and live and not _is_copy(value.region.text, live[0]):
        return f"\r{ANSWER}\r{DAMAGED}this list is commented out, and differs from the one above\r"
    is_led = holds_steps(value.lead) and (page.is_marked or not is_labelled)
    if is_comment or is_led or value.is_operand or holds_steps(value.tail):
        return "" if is_plain else f"\r{text}\r" if text[0] == DAMAGED else text.replace("\r]", "]")
    if value.region.text != region.text.strip():
        page.embedded.append(Embedded(value.lines, value.region))
    if is_final:
        fence = ANSWER
    elif re.search(r"[^\W\d]", value.lead) and (not is_labelled or re.search(r"\w", value.tail)):
        fence = ASIDE
    else:
        is_new = re.search(r"\w", value.lead) or value.before.rstrip(" ").endswith(("\n\n", ":\n"))
        fence = "```" * bool(is_new)
    return f"\r{fence}\r" * bool(fence) + text + "\r" * bool(value.tail.strip())


def _is_copy(text: str, original: str) -> bool:
    """Whether two values differ only in spaces and marks, in time linear in the first."""
    is_as_long = len(original) < 20 * len(text)  # even if it is pretty-printed
    return is_as_long and re.findall(r"\w+", text) == re.findall(r"\w+", original)


def _document(
    page: Page, value: _Value, holds_steps: HoldsSteps, records: Records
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
                is_fenced = re.search(r"```\w+\s*+\Z", value.before)
                is_said = plain_key(key) in FINAL_KEYS or (is_fenced and not is_record)
                text = f"{DAMAGED}this document holds no steps" * bool(is_said)
            text = text.replace("\n", "\r") if text.count("\n") >= len(value.lines) else text
    except ReadError as error:
        return DAMAGED + error.cause, True
    if document and not text:
        _add_record(records, value, document, kind)
    return text if text != "[]" else f"{DAMAGED}this list is empty", is_final


def _add_record(groups: Records, value: _Value, record: Any, kind: type[StepTable[Any]]) -> None:
    """Put a record with those before it if it touches them or has their roles, or else apart."""
    last, fields = groups[-1][-1] if groups else (value, {})
    roles, earlier = (set().union(*map(kind.roles_named, own)) for own in (record, fields))
    touches = fields and value.lines[0] - last.lines[-1] < 2 and not value.label.strip(" ,")
    # A first record with its own label and its own keys states the puzzle: "Solving {...}".
    is_heading = len(groups[-1] if groups else ()) == 1 and not _are_rows(last, value)
    if (touches or (roles and roles == earlier)) and not (is_heading and {*fields} != {*record}):
        groups[-1].append((value, record))
    elif roles:
        groups.append([(value, record)])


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
    """The stand-ins for some records of one kind, which are one table however far apart."""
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
