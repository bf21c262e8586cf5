"""The values in the fields of exact formats, and what every reader of them shares."""

import re
from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, TypeVar

from towertour._base.limits import MAX_DIGITS
from towertour._base.violations import Damage
from towertour._base.wording import quoted

T = TypeVar("T")
Fields = tuple[Any, ...]  # of numbers and strings
NUMBER = r"\d+(?:\.\d+)?(?:(?<=\d)[eE][-+]\d{1,2}(?!\d))?"
DAMAGED = "\0"  # which no text holds; before a reason, it stands for a step that has none
WORD = re.compile(r"[^\W\d_]{2}")


class Lines(Sequence[int]):
    """The line of each step, which is worked out only when a fault needs it."""

    def __init__(self, count: int, find: Callable[[], Iterable[int]]) -> None:
        self._count, self._find = count, find

    @cached_property
    def _found(self) -> Sequence[int]:
        return array("i", self._find())

    def __getitem__(self, index: Any) -> Any:
        return self._found[index]

    def __len__(self) -> int:
        return self._count


class Memo(dict[Any, T]):
    """A function's results. A long answer repeats a few values, and shares what they become."""

    def __init__(self, function: Callable[[Any], T]) -> None:
        self._function = function

    def __missing__(self, key: Any) -> T:
        value = self[key] = self._function(key)
        return value


def whole_number(value: object) -> int | None:
    """The integer that a field holds, as 3, "3" and "3.0" do."""
    if type(value) is int:
        return value
    text = str(value).strip()
    if len(text) > MAX_DIGITS + 1 or not re.fullmatch(f"-?{NUMBER}", text):
        return None
    if text.lstrip("-").isdecimal():
        return int(text)
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else None


def damaged(row: Fields) -> Damage:
    return Damage(f"cannot read {quoted(', '.join(map(_shown, row)).strip(', '))}")


def _shown(field: object) -> str:
    return field if isinstance(field, str) else quoted(field)
