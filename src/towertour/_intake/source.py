"""From what the user gave to the lines that hold the answer."""

import codecs
import os
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from towertour._base.documents import FORMAT_VERSION
from towertour._base.errors import LimitError, ReadError
from towertour._base.limits import MAX_DIGITS, MAX_NESTING, MAX_TEXT, check_limit
from towertour._base.wording import quoted
from towertour._intake.files import read_file

Text = str | bytes | bytearray | os.PathLike[str]
TEXT_TYPES = (str, bytes, bytearray, os.PathLike)

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DIGITS_ALIKE = bytes.maketrans(b"123456789", b"0" * 9)
_BRACKETS_ALIKE = bytes.maketrans(b"[{]}", b"(())")
_NOT_BRACKETS = bytes(byte for byte in range(256) if byte not in b"()[]{}")
_CHUNK = 1 << 20

_INVISIBLE = r"[\ufeff\u200b-\u200f\u2060\u00ad\ufe0f\x1a]|\x1b\[[0-9;]{0,20}m"
_REMARKS = r"""(?i)[ *"]*(?:remarks?|notes?|comments?|explanation|description|reason)[ *"]*"""
_SCALAR = r"""(?:["']?\w+["']?\s*[:=]\s*)?(?:"[^"\n]*"|'[^'\n]*'|-?[\w.]+)"""


class Source(NamedTuple):
    lines: list[str]
    first_line: int  # the number of lines[0] in the whole text
    whole: bool  # these lines were marked as the answer, so they hold one list
    fields: dict[str, int]  # what a document of our own states beside its list


def source_of(given: Text) -> Source:
    """Decode a text, hold it to the limits, and narrow it to the answer."""
    if not isinstance(given, TEXT_TYPES):
        raise TypeError(f"text must be a str, bytes or a path, not {quoted(given)}")
    data = read_file(given) if isinstance(given, os.PathLike) else given
    check_limit("this text", len(data), MAX_TEXT, "characters")
    text = data if isinstance(data, str) else _decode(bytes(data))
    _check_limits(text)
    if not text.isascii() or "\x1b" in text or "\x1a" in text:
        text = re.sub(_INVISIBLE, "", text).replace("\xa0", " ").replace("\u202f", " ")
    # Writing CRLF through a Windows text file doubles the CR.
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise ReadError("the text is empty")
    if "\0" in text:
        raise ReadError("this is a binary file, not text; save it as CSV or plain text")

    tagged = _tagged_answer(text)
    start, stop = tagged or (0, len(text))
    listed, fields = _json_list(text, start, stop)
    start, stop = listed or (start, stop)
    lines = _unwrapped(text[start:stop]).split("\n")
    _drop_remark_columns(lines)
    return Source(lines, text.count("\n", 0, start) + 1, bool(tagged or listed), fields)


def joined_lines(lines: Iterable[Any]) -> str | bytes:
    """The text whose lines these are, be they an open file's or `format_moves`'s."""
    kept: list[Any] = []
    size = 0
    for line in lines:
        if not isinstance(line, type(kept[0]) if kept else str | bytes):
            raise ReadError(f"this list begins as lines of text, but goes on with {quoted(line)}")
        kept.append(line)
        size += max(len(line), 16)  # endless empty lines have to stop too
        check_limit("this text", size, MAX_TEXT, "characters or more")
    if all(isinstance(line, bytes) for line in kept):
        return b"".join(kept)
    return "\n".join(str(line).removesuffix("\n") for line in kept)


def document_text(answer: Any) -> Any:
    """A parsed document of our own as text again, so that its other fields count too."""
    if not (isinstance(answer, dict) and "format" in answer):
        return answer
    import json

    try:
        return json.dumps(answer)
    except (TypeError, ValueError, RecursionError):
        return answer


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    if 0 in data[:400]:  # UTF-16 without a mark, in the order that gives more plain characters
        readings = {
            order: data[:400].decode(order, "ignore") for order in ("utf-16-le", "utf-16-be")
        }
        plain = {
            order: len(re.findall(r"[\n 0-9A-Za-z]", text)) for order, text in readings.items()
        }
        if 16 * max(plain.values()) > len(data[:400]):
            return data.decode(max(plain, key=plain.__getitem__), "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        if data.startswith(codecs.BOM_UTF8):
            return data.decode("utf-8", "replace")
        return data.decode("cp1252", "replace")


def _check_limits(text: str) -> None:
    """Look for over-long numbers and over-deep brackets, at the speed of `bytes` methods."""
    still_open = b""
    for at in range(0, len(text), _CHUNK):
        overlapping = text[at : at + _CHUNK + MAX_DIGITS].encode("ascii", "replace")
        if b"0" * (MAX_DIGITS + 1) in overlapping.translate(_DIGITS_ALIKE):
            raise LimitError(f"this text has a number past the limit of {MAX_DIGITS:,} digits")
        brackets = still_open + overlapping[:_CHUNK].translate(_BRACKETS_ALIKE, _NOT_BRACKETS)
        while True:
            if b"(" * (MAX_NESTING + 1) in brackets:
                raise LimitError(f"this text nests brackets past the limit of {MAX_NESTING} deep")
            outer = brackets.replace(b"()", b"")
            if len(outer) == len(brackets):
                break
            brackets = outer
        still_open = brackets.lstrip(b")")


def _tagged_answer(text: str) -> tuple[int, int] | None:
    start = None
    for tag in re.finditer(r"(?i)<answer>", text):
        start = tag.end()
    if start is None:
        return None
    closing = re.compile(r"(?i)</answer>").search(text, start)
    stop = closing.start() if closing else len(text)
    if not text[start:stop].strip():
        raise ReadError("the last <answer> is empty", line=text.count("\n", 0, start) + 1)
    return start, stop


def _json_list(text: str, start: int, stop: int) -> tuple[tuple[int, int] | None, dict[str, int]]:
    """Where the list is in a JSON document, whose other fields are no part of the answer."""
    if not re.compile(r'\s*\{\s*"').match(text, start, stop):
        return None, {}
    keys = r'"(?:cells|moves|tour|path|solution|answer|steps|grid|board)"\s*:\s*(?=\[)'
    found = re.compile(keys).search(text, start, stop)
    if not found:
        return None, {}
    import json

    try:
        document = json.loads(text[start:stop])
        end = json.JSONDecoder().raw_decode(text, found.end())[1]
    except (ValueError, RecursionError):  # cut short or damaged: the lines will show where
        return None, {}
    if not str(document.get("format")).startswith("towertour-"):
        # With several lists, the general rule of the last one applies.
        return (None if re.compile(keys).search(text, end, stop) else (found.end(), end)), {}
    if document.get("version") not in (FORMAT_VERSION, str(FORMAT_VERSION)):
        raise ReadError(
            f"this document has format version {quoted(document.get('version'))}, and this "
            f"towertour reads version {FORMAT_VERSION}; a later release may read it"
        )
    numbers = {
        key: str(value).removesuffix(".0")
        for key, value in document.items()
        if not isinstance(value, list)
    }
    fields = {key: int(value) for key, value in numbers.items() if value.isdecimal()}
    return (found.end(), end), fields


def _unwrapped(text: str) -> str:
    """Put each tuple or object that was wrapped or pretty-printed back on its first line."""

    def unwrap(group: re.Match[str]) -> str:
        inside = re.sub(r"(?m)^ *[-*>] |\*\*", "", group[1]).strip()
        most = 7 if group[0].startswith("{") and ":" in inside else 3
        if not re.fullmatch(rf"{_SCALAR}(?:\s*,\s*{_SCALAR}){{1,{most}}},?", inside):
            return group[0]
        closing = group[0][group.end(1) - group.start() :]
        return group[0][0] + " ".join(inside.split()) + closing + "\n" * group[0].count("\n")

    return re.sub(r"[\[({]([^\[\](){}\n]{0,80}+\n[^\[\](){}]{0,400}+)[\])}],?", unwrap, text)


def _drop_remark_columns(lines: list[str]) -> None:
    """Cut a table's last column off, if its header says that it holds remarks."""
    is_remarks = re.compile(_REMARKS).fullmatch
    delimiter, kept, delimiters = "", 0, 0
    for row, line in enumerate(lines):
        header = line.rstrip(' |*".') if len(line) < 200 else ""
        if header[-3:].isalpha() and (mark := max("|\t;,", key=line.count)) in header:
            *names, last = header.split(mark)
            if is_remarks(last) and sum(map(bool, names)) >= 2:
                delimiter, kept, delimiters = mark, len(names), line.count(mark)
        if kept and line.count(delimiter) == delimiters:
            lines[row] = delimiter.join(line.split(delimiter)[:kept])
