"""Checks of the numbers that state a puzzle."""

import re
from typing import Any, SupportsIndex, TypeGuard, TypeVar

from towertour._base.arguments import as_record, as_row, integer
from towertour._base.limits import MAX_DISKS, MAX_TOWERS, check_limit
from towertour._base.wording import letters, letters_number, quoted, show_number

T = TypeVar("T")
TowerLike = SupportsIndex | str  # a number or a letter

_KEY = re.compile(
    r"(?i)(?:(?P<disk>dis[ck])|(?P<source>source|from|src)|(?P<target>target|to|dst|dest(?:ination)?))"
    r"(?:[ _]?(?:id|peg|rod|tower|pole))?"
)


def disks_argument(value: object) -> int:
    disks = integer("disks", value, 0)
    check_limit("this puzzle", disks, MAX_DISKS, "disks")
    return disks


def towers_argument(value: object) -> int:
    towers = integer("towers", value)
    if towers < 3:
        raise ValueError(
            f"towers must be 3 or more, not {show_number(towers)}: "
            "without a spare tower, only the smallest disk can move"
        )
    check_limit("this puzzle", towers, MAX_TOWERS, "towers")
    return towers


def is_lettered(value: object) -> TypeGuard[str]:
    return isinstance(value, str) and bool(re.fullmatch("[A-Za-z]{1,5}", value))


def tower_number(tower: T) -> T | int:
    """A tower's number if it is given as a letter, and any other value as it is."""
    return letters_number(tower) if is_lettered(tower) else tower


def tower_argument(name: str, value: object, towers: int) -> int:
    """A tower's number, from the number or the letter that a caller gave."""
    tower = integer(name, tower_number(value))
    if 0 <= tower < towers:
        return tower
    if is_lettered(value):
        last = letters(towers - 1).upper()
        raise ValueError(f"{name} must be a tower from A to {last}, not {quoted(value)}")
    raise ValueError(f"{name} must be a tower from 0 to {towers - 1}, not {show_number(tower)}")


def ends_argument(source: object, target: object, towers: int) -> tuple[int, int]:
    """The towers that a stack goes between. A target of None is 1, or 2 if the source is 1."""
    first = tower_argument("source", source, towers)
    if target is None:
        return first, 2 if first == 1 else 1
    return first, tower_argument("target", target, towers)


def role_of(key: object) -> str | None:
    found = _KEY.fullmatch(key) if isinstance(key, str) else None
    return found and found.lastgroup


def move_parts(value: object) -> tuple[Any, ...]:
    """A move's disk, if it is given, source and target, found by their names or else in order."""
    record = as_record(value, role_of)
    if record is None:
        return as_row(value) or ()
    return tuple(record.get(role) for role in ("disk", "source", "target")["disk" not in record :])
