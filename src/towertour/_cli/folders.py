"""The files that an argument stands for."""

import os
import stat
from codecs import BOM_UTF8
from contextlib import suppress
from pathlib import Path

from towertour._cli.marks import HEADER
from towertour._cli.output import complain, escape_controls


def cause_of(name: str, error: Exception) -> str:
    """The reason that a file could not be judged at all."""
    if isinstance(error, OSError):
        return f"cannot open {escape_controls(name)}: {error.strerror}"
    return str(error) or "there is not enough memory to judge this"


def files_in(given: str, output: Path | None = None) -> list[str]:
    """The files for one argument: itself, or a folder's visible files, but for tables of marks."""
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
        elif os.path.realpath(entry) == written:
            continue
        elif _is_marks(entry):
            complain(f"passed over {entry.path}, which is a table of marks")
        else:
            names.append(entry.path)
    if not names:
        raise ValueError(f"the folder {given} holds no files to check")
    return names


def _is_visible(entry: os.DirEntry[str]) -> bool:
    on_windows = getattr(entry.stat(follow_symlinks=False), "st_file_attributes", 0)
    is_backup = entry.name.endswith("~") or entry.name.startswith("~$")  # an editor's, or Office's
    return not (entry.name.startswith(".") or is_backup or on_windows & stat.FILE_ATTRIBUTE_HIDDEN)


def _is_marks(entry: os.DirEntry[str]) -> bool:
    with suppress(OSError), open(entry, "rb") as file:
        opening = file.read(100).removeprefix(BOM_UTF8).replace(b";", b",").replace(b'"', b"")
        return entry.name.lower().endswith(".csv") and opening.startswith(HEADER)
    return False
