"""The words for the parts of a move, and a move in an answer's own names."""

import re
from functools import lru_cache
from typing import NamedTuple

from towertour._base.limits import MAX_DIGITS
from towertour._read.columns import is_blank, whole_number

Name = int | str  # of a tower

TOWER = "peg|rod|tower|pole|post|pillar|needle|spindle|pin|stick|column|stack"
DISK = "disk|disc|ring|plate"
SOURCE, TARGET = "source|src|start|origin", "target|destination|dest|dst|goal|end"
SPARE = "aux|auxiliary|auxillary|spare|helper|temp|temporary|intermediate|buffer|via"
SIDES = {"left": 0, "middle": 1, "mid": 1, "center": 1, "centre": 1, "right": 2}
NAMES = f"{SOURCE}|{TARGET}|{SPARE}|{'|'.join(SIDES)}"  # that are known to be towers'
SIZES = {"smallest": 0, "small": 0, "medium": 1, "middle": 1} | dict.fromkeys(("large", "big"), -1)
SIZES |= {"largest": -1, "biggest": -1}

_NAME = rf"""(?ix) (?:the\ )? (?:(?:{TOWER})(?:[ _\#]+|(?=\d)))? (-?\w+(?:[ -]\w+)??)
    (?:\ (?:{TOWER}))? (?:\ \(.*\))?"""
_DISK = rf"(?i)(?:(?:{DISK}|d)[ #_]?(?=\d))?(\w+)(?: (?:{DISK})| \(\D*\))?"


class Written(NamedTuple):
    """A move as an answer has it."""

    disk: int | str | None
    source: Name
    target: Name


def written(values: tuple[object, ...]) -> Written | None:
    """The move that a disk, a source and a target make. The disk may be left out."""
    if len(values) not in (2, 3):
        return None
    source, target = name_of(values[-2]), name_of(values[-1])
    disk = _disk(values[0]) if len(values) == 3 else None
    if source is None or target is None or (disk is None and len(values) == 3):
        return None
    return Written(disk, source, target)


def _disk(value: object) -> int | str | None:
    if (number := whole_number(value)) is not None or not isinstance(value, str):
        return number
    if is_blank(value) or not (found := re.fullmatch(_DISK, value.strip()[:100])):
        return None
    name = re.sub(r"(?<=\d)(?:st|nd|rd|th)$", "", found[1].lower())
    return int(name) if name.isdecimal() else name


def name_of(value: object) -> Name | None:
    """The tower that a value names, without the word for a tower: "Peg 3" is 3."""
    if isinstance(value, str):
        return _name_in(value.strip(" \t'\"")) if len(value) <= MAX_DIGITS else None
    return whole_number(value)


@lru_cache(maxsize=1024)
def _name_in(text: str) -> Name | None:
    if re.fullmatch(r"-?\d+(?:\.0*)?", text):
        return int(text.partition(".")[0])
    found = re.fullmatch(_NAME if len(text) > 1 else r"([^\W_]|[^\0-\u2300])", text)
    if not found:  # any other short text is a name as it stands
        return text if text.count(" ") < 3 and re.search(r"\w", text) else None
    if found[1].lower() in ("none", "null", "nan"):
        return None
    return int(found[1]) if found[1].isdecimal() else found[1]


def key_of(name: Name) -> Name:
    """A name in the form for comparing."""
    return name.lower() if isinstance(name, str) else name


def is_letter(name: Name) -> bool:
    """Whether a name is one of A to Z or AA to CZ; later ones would be mistaken for words."""
    return isinstance(name, str) and bool(re.fullmatch("(?i)[a-c]?[a-z]", name))


def kind_of(name: Name) -> str:
    if isinstance(name, int):
        return "numbers"
    return "letters" if is_letter(name) else "words"
