"""The only place that reads a file."""

import os
from typing import BinaryIO

from towertour._base.limits import MAX_TEXT, check_limit


def read_file(path: str | os.PathLike[str]) -> bytes:
    with open(path, "rb") as file:
        check_limit("this file", os.fstat(file.fileno()).st_size, MAX_TEXT, "bytes")
        return read_stream(file)


def read_stream(stream: BinaryIO) -> bytes:
    """Read to the end, but not for ever: a pipe or a device has no size to ask for."""
    pieces, size = [], 0
    while piece := stream.read(1 << 20):
        pieces.append(piece)
        size += len(piece)
        check_limit("this input", size, MAX_TEXT, "bytes or more")
    return b"".join(pieces)
