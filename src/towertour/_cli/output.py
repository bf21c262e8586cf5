"""Where the command's results and complaints go."""

import errno
import os
import re
import secrets
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import TextIO, TypeVar

from towertour._base.wording import listed

T = TypeVar("T")

DONE, INVALID, UNUSABLE = 0, 1, 2
_BATCH = 1 << 16  # characters written at a time
# Other suffixes stay free, since a name such as tmp.x8Kq or train.2 promises nothing.
_FORMATS = re.findall(
    r"\.\w+",
    """
    .pdf .doc .docx .odt .rtf .tex .epub .pages .ppt .pptx .odp .ipynb .ps .eps
    .csv .tsv .xls .xlsx .ods .numbers .jsonl .ndjson .xml .yaml .yml .toml
    .parquet .arrow .feather .npy .npz .pkl .pickle .h5 .db .sqlite
    .svg .png .jpg .jpeg .gif .webp .avif .bmp .tif .tiff .mp4 .webm .mov
    .zip .tar .tgz .gz .bz2 .xz .zst .7z
    """,
)


def suffix_of(path: Path | None) -> str:
    return path.suffix.lower() if path else ""


def check_suffix(path: Path | None, written: Sequence[str]) -> None:
    """Refuse a name that promises a known format other than the `written` ones."""
    if (suffix := suffix_of(path)) in _FORMATS and suffix not in written:
        raise ValueError(f"cannot write {suffix} files; end the name in {listed(written, 'or')}")


def escape_controls(text: str, keep: str = "") -> str:
    """A text with its control characters spelled out, so that a terminal does not obey them."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in keep else ascii(c)[1:-1] for c in text)


def is_terminal(stream: TextIO | None) -> bool:
    """Whether a standard stream is a terminal. A closed one is None."""
    return stream is not None and stream.isatty()


def is_closed_pipe(error: OSError) -> bool:
    """Whether an error says that the output's reader has gone. On Windows, that is EINVAL."""
    return isinstance(error, BrokenPipeError) or (
        error.errno == errno.EINVAL and not error.filename
    )


def complain(message: object) -> None:
    if sys.stderr:  # if it is closed, print would mix this into the results
        print(f"towertour: {escape_controls(str(message))}", file=sys.stderr)


def write_lines(lines: Iterable[str], path: Path | None) -> None:
    """Stream lines to a file, or to standard output if the path is None."""
    if path is None:
        sys.stdout.writelines(_batches(lines))
    else:
        write_file(path, (batch.encode() for batch in _batches(lines)))


def with_progress(
    items: Iterable[T],
    total: int | None,
    unit: str,
    path: Path | None = None,
    *,
    is_printed: bool = True,
) -> Iterable[T]:
    """The same items, with a progress bar on a terminal, unless the results are printed there."""
    if not is_terminal(sys.stderr) or (is_printed and path is None and is_terminal(sys.stdout)):
        return items
    try:
        from tqdm import tqdm
    except ImportError:
        return items
    known = total if total is not None and total <= sys.maxsize else None
    return tqdm(iter(items), total=known, unit=f" {unit}", unit_scale=True, delay=1, leave=False)


def _batches(lines: Iterable[str]) -> Iterator[str]:
    rest, count = iter(lines), 1
    while batch := list(islice(rest, count)):
        text = "\n".join(batch) + "\n"
        yield text
        count = max(1, min(2 * count, _BATCH * len(batch) // len(text)))


def write_file(path: Path, chunks: Iterable[bytes]) -> None:
    """Write a file whole or not at all."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        mode = None
    # A device or a pipe cannot be replaced, nor may the file behind /dev/stdout be.
    is_stream = path.as_posix().startswith(("/dev/std", "/dev/fd/", "/proc/"))
    if is_stream or (mode is not None and not stat.S_ISREG(mode)):
        with path.open("ab") as device:
            device.writelines(chunks)
        return
    # Replacing a file needs no right to write it, so that has to be asked.
    if mode is not None and not (mode & 0o222 and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, "the file is read-only", str(path))
    target = path.resolve()
    # Beside the target: on Windows, a file from a temporary folder keeps that one's permissions.
    draft = target.with_name(f".towertour-{secrets.token_hex(6)}")
    try:
        with draft.open("xb") as file:
            if mode is not None:
                shutil.copymode(target, draft)
            file.writelines(chunks)
        os.replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)
