"""From a file, bytes or lines to one text. This is the only place that reads a file."""

import errno
import os
import re
import sys
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from typing import IO, Any, AnyStr, BinaryIO

from towertour._base.errors import ReadError
from towertour._base.limits import MAX_TEXT, check_limit
from towertour._base.wording import quoted

Text = str | bytes | bytearray | os.PathLike[str]
TEXT_TYPES = (str, bytes, bytearray, os.PathLike)

_INVISIBLE = r"[\ufeff\u200b-\u200f\u2060\u00ad\ufe0f\x1a\x1c\x1d]|\x1b\[[0-9;]{0,20}m"


def text_of(given: Text) -> str:
    """A text as it was meant, however it was saved."""
    if not isinstance(given, TEXT_TYPES):
        raise TypeError(f"text must be a str, bytes or a path, not {quoted(given)}")
    data = read_file(given) if isinstance(given, os.PathLike) else given
    check_limit("this text", len(data), MAX_TEXT, "characters")
    text = data if isinstance(data, str) else _decode(bytes(data))
    if not text.isascii() or "\x1a" in text or "\x1b" in text or "\x1c" in text or "\x1d" in text:
        text = re.sub(_INVISIBLE, "", text).replace("\xa0", " ").replace("\u202f", " ")
    if "\r" in text:  # writing CRLF through a Windows text file doubles the CR
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise ReadError("the text is empty")
    if "\0" in text:
        raise ReadError("this is a binary file, not text; save it as CSV or plain text")
    return text


def read_file(path: str | os.PathLike[str]) -> bytes:
    with open(path, "rb") as file:
        check_limit("this file", os.fstat(file.fileno()).st_size, MAX_TEXT, "bytes")
        return read_stream(file)


def read_stream(stream: IO[AnyStr]) -> AnyStr:
    """All that a stream holds, or LimitError, since a pipe or a device may never end."""
    pieces, size = [], 0
    while piece := stream.read(1 << 20):
        pieces.append(piece)
        size += len(piece)
        check_limit("this input", size, MAX_TEXT, "bytes or more")
    return piece.join(pieces)


def standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise OSError(errno.EBADF, "standard input is closed")
    return sys.stdin.buffer


def lines_of(name: str) -> Iterator[str]:
    """Stream the lines of a file, or for - of standard input, decoded as any text is."""
    with nullcontext(standard_input()) if name == "-" else open(name, "rb") as file:
        while data := file.readline(MAX_TEXT + 1):
            check_limit("a line", len(data), MAX_TEXT, "bytes or more")
            if b"\0" in data or data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
                data += read_stream(file)  # in UTF-16, the byte 10 need not end a line
            yield from re.split(r"\r*\n|\r", _decode(data).removesuffix("\n").rstrip("\r"))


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


def _decode(data: bytes) -> str:
    from json import detect_encoding  # late, to keep the import quick

    encoding = detect_encoding(data)
    try:
        return data.decode(encoding, "strict" if encoding == "utf-8" else "replace")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
