"""Where the command's results go."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TypeVar

from towertour._pictures.draw import Drawable, draw

T = TypeVar("T")

PICTURE_SUFFIXES = (".svg", ".png")
_BATCH = 1 << 16  # characters written at a time


def write_lines(lines: Iterable[str], path: Path | None) -> None:
    """Stream lines to a file, or without one to standard output."""
    if path is None:
        sys.stdout.writelines(_batches(lines))
    else:
        _write_file(path, (batch.encode() for batch in _batches(lines)))


def write_picture(thing: Drawable, path: Path, animate: bool) -> None:
    picture = draw(thing, animate=animate)
    _write_file(path, [picture.png() if path.suffix.lower() == ".png" else picture.encode()])


def with_progress(items: Iterable[T], total: int, unit: str, path: Path | None) -> Iterable[T]:
    """Show a bar during long work, on a terminal that the results are not filling."""
    if not sys.stderr.isatty() or (path is None and sys.stdout.isatty()):
        return items
    try:
        from tqdm import tqdm
    except ImportError:
        return items
    known = total if total <= sys.maxsize else None
    return tqdm(iter(items), total=known, unit=f" {unit}", unit_scale=True, delay=1, leave=False)


def _batches(lines: Iterable[str]) -> Iterator[str]:
    rest, count = iter(lines), 1
    while batch := list(islice(rest, count)):
        text = "\n".join(batch) + "\n"
        yield text
        count = max(1, min(2 * count, _BATCH * len(batch) // len(text)))


def _write_file(path: Path, chunks: Iterable[bytes]) -> None:
    """Write a file whole or not at all."""
    # A device or a pipe cannot be replaced, nor may the file behind /dev/stdout be.
    is_stream = path.as_posix().startswith(("/dev/std", "/dev/fd/", "/proc/"))
    if is_stream or (path.exists() and not path.is_file()):
        with path.open("ab") as device:
            device.writelines(chunks)
        return
    target = path.resolve()
    try:
        with tempfile.TemporaryDirectory(prefix=".towertour-", dir=target.parent) as folder:
            draft = Path(folder, "draft")
            with draft.open("wb") as file:
                file.writelines(chunks)
            if target.exists():
                shutil.copymode(target, draft)
            os.replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
