"""From a file, bytes or lines to one text. This is the only place that reads a file."""

import errno
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from typing import Any, BinaryIO

from towertour._base.errors import ReadError
from towertour._base.limits import MAX_TEXT, check_limit
from towertour._base.wording import quoted

Text = str | bytes | bytearray | os.PathLike[str]
TEXT_TYPES = (str, bytes, bytearray, os.PathLike)

_INVISIBLE = r"[\ufeff\u200b-\u200f\u2060\u00ad\ufe0f\x1a]|\x1b\[[0-9;]{0,20}m"


def text_of(given: Text) -> str:
    """A text as it was meant, however it was saved."""
    if not isinstance(given, TEXT_TYPES):
        raise TypeError(f"text must be a str, bytes or a path, not {quoted(given)}")
    data = read_file(given) if isinstance(given, os.PathLike) else given
    check_limit("this text", len(data), MAX_TEXT, "characters")
    text = data if isinstance(data, str) else _decode(bytes(data))
    if not text.isascii() or "\x1b" in text or "\x1a" in text:
        text = re.sub(_INVISIBLE, "", text).replace("\xa0", " ").replace("\u202f", " ")
    if "\r" in text:  # writing CRLF through a Windows text file doubles the CR
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise ReadError("the text is empty")
    if "\0" in text:
        raise ReadError("this is a binary file, not text; save it as CSV or plain text")
    return text


def unescaped(text: str) -> str:
    """A text with HTML's entities as the characters that they stand for."""
    if "&" not in text:
        return text
    import html  # late, as its table of names is long

    return re.sub(r"&#?\w{1,32};", lambda name: re.sub(r"\s", " ", html.unescape(name[0])), text)


def read_file(path: str | os.PathLike[str]) -> bytes:
    with open(path, "rb") as file:
        check_limit("this file", os.fstat(file.fileno()).st_size, MAX_TEXT, "bytes")
        return read_stream(file)


def read_stream(stream: Any) -> bytes:
    """The bytes of a stream, or LimitError, since a pipe or a device may never end."""
    pieces, size = [], 0
    while piece := stream.read(1 << 20):
        pieces.append(piece)
        size += len(piece)
        check_limit("this input", size, MAX_TEXT, "bytes or more")
    return b"".join(pieces)


def standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise OSError(errno.EBADF, "standard input is closed")
    return sys.stdin.buffer


def lines_of(name: str) -> Iterator[str]:
    """Stream the lines of a file, or for - of standard input, in any Unicode encoding."""
    with nullcontext(standard_input()) if name == "-" else open(name, "rb") as file:
        buffered: Any = file if hasattr(file, "peek") else io.BufferedReader(file)
        text = io.TextIOWrapper(buffered, _encoding_of(buffered.peek(4)), "replace")
        try:
            while line := text.readline(MAX_TEXT + 1):
                check_limit("a line", len(line), MAX_TEXT, "characters or more")
                yield line
        finally:
            text.detach()


def read_text_file(file: io.TextIOWrapper) -> str | bytes:
    """An open file's text, or its bytes if it was opened in the wrong encoding."""
    try:
        start = file.tell()
    except OSError:  # a pipe, or a file that is being iterated
        return joined_lines(file)
    try:
        text = joined_lines(file)
        if isinstance(text, str) and "\0" not in text:
            return text
    except UnicodeError:
        pass
    file.seek(start)
    return read_stream(file.buffer)


def joined_lines(lines: Iterable[Any]) -> str | bytes:
    """The text whose lines these are, with their line ends or without."""
    kept: list[Any] = []
    size = 0
    for line in lines:
        if not isinstance(line, type(kept[0]) if kept else str | bytes):
            raise ReadError(f"this list begins as lines of text, but goes on with {quoted(line)}")
        kept.append(line[:-1] if line[-1:] in ("\n", b"\n") else line)
        size += max(len(line), 16)  # endless empty lines have to stop too
        check_limit("this text", size, MAX_TEXT, "characters or more")
    return b"\n".join(kept) if kept and isinstance(kept[0], bytes) else "\n".join(kept)


def _encoding_of(data: bytes) -> str:
    from json import detect_encoding  # late, to keep the import quick

    return detect_encoding(data)


def _decode(data: bytes) -> str:
    encoding = _encoding_of(data)
    try:
        return data.decode(encoding, "strict" if encoding == "utf-8" else "replace")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
