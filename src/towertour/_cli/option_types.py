"""Each function reads the text of one kind of option, or raises ArgumentTypeError."""

import os
import re
from argparse import ArgumentTypeError
from pathlib import Path

from towertour._base.limits import MAX_ITEMS
from towertour._hanoi.variant import VARIANTS


def as_pair(text: str) -> tuple[int, int]:
    pair = re.fullmatch(r"\(?\s*(-?\d+)\s*,\s*(-?\d+)\s*\)?", text)
    if not pair:
        raise ArgumentTypeError(f"expected two integers, such as 3,-4, not {text!r}")
    return int(pair[1]), int(pair[2])


def as_cell(text: str) -> tuple[int, int] | str:
    return as_pair(text) if "," in text else text


def as_cells(text: str) -> list[tuple[int, int] | str]:
    cell = r"[A-Za-z]+\d+|-?\d+\s*,\s*-?\d+(?!\d)"
    if re.sub(rf"{cell}|[\s,;()\[\]]", "", text):
        raise ArgumentTypeError(f"expected cells, such as a1,b3 or '0,0 1,2', not {text!r}")
    return list(map(as_cell, re.findall(cell, text)))


def as_board(text: str) -> tuple[int, int]:
    size = re.fullmatch(r"(\d+)(?:\s*[xX×]\s*(\d+))?", text)
    if not size:
        raise ArgumentTypeError(f"expected a width and height, such as 8x6, not {text!r}")
    return int(size[1]), int(size[2] or size[1])


def as_tower(text: str) -> int | str:
    if not re.fullmatch(r"[-+]?\d+|[A-Za-z]+", text.strip()):
        raise ArgumentTypeError(f"expected a tower's number or letter, not {text!r}")
    return text.strip() if text.strip().isalpha() else int(text)


def as_variant(text: str) -> str | list[list[int | str]]:
    if text.lower() in VARIANTS:
        return text
    pairs = [pair.split("-") for pair in text.split(",")]
    if any(len(pair) != 2 for pair in pairs):
        raise ArgumentTypeError(f"expected cyclic, adjacent or pairs such as 0-1,1-2, not {text!r}")
    return [list(map(as_tower, pair)) for pair in pairs]


def as_towers(text: str) -> int | list[str]:
    return int(text) if text.isdecimal() else text.split(",")


def as_output(text: str) -> Path | None:
    if os.path.basename(text) in ("", ".", "..") and not os.path.isdir(text):
        raise ArgumentTypeError(f"{text!r} names a folder, not a file")
    return None if text == "-" else Path(text)


def as_count(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) <= MAX_ITEMS:
        raise ArgumentTypeError(f"expected a count from 1 to {MAX_ITEMS:,}, not {text!r}")
    return int(text)


def as_share(text: str) -> float:
    if not re.fullmatch(r"[01]|0?\.\d+|1\.0*", text):
        raise ArgumentTypeError(f"expected a share from 0 to 1, such as 0.25, not {text!r}")
    return float(text)
