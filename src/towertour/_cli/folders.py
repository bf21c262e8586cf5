"""The files that an argument stands for."""

import os
import stat
from pathlib import Path

from towertour._cli.output import complain, escape_controls


def cause_of(name: str, error: Exception) -> str:
    """The reason that a file could not be judged at all."""
    if isinstance(error, OSError):
        return f"cannot open {escape_controls(name)}: {error.strerror}"
    return str(error) or "there is not enough memory to judge this"


def files_in(given: str, output: Path | None) -> list[str]:
    """The files to check for one argument: itself, or a folder's visible files but the output."""
    written = output and os.path.realpath(output)
    if given == "-" or not os.path.isdir(given):
        if os.path.realpath(given) == written:
            raise ValueError(f"-o would replace {given}, which is an answer to check")
        return [given]
    try:
        entries = sorted(filter(_is_visible, os.scandir(given)), key=lambda entry: entry.name)
    except OSError as error:
        raise ValueError(cause_of(given, error)) from None
    names = []
    for entry in entries:
        if os.path.exists(entry) and not os.path.isfile(entry):  # a broken link gets its row
            complain(f"passed over {entry.path}, which is not a file")
        elif os.path.realpath(entry) != written:
            names.append(entry.path)
    if not names:
        raise ValueError(f"the folder {given} holds no files to check")
    return names


def _is_visible(entry: os.DirEntry[str]) -> bool:
    on_windows = getattr(entry.stat(follow_symlinks=False), "st_file_attributes", 0)
    return not (entry.name.startswith(".") or on_windows & stat.FILE_ATTRIBUTE_HIDDEN)
