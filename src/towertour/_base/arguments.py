"""Checks of arguments. An `as_` function gives None for a wrong value, and the others raise."""

import operator
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Set
from itertools import islice
from typing import Any, TypeVar

from towertour._base.wording import listed, quoted, show_number

T = TypeVar("T")
Choice = TypeVar("Choice", bound=str)


def as_integer(value: Any) -> int | None:
    """A value as an int, or else None. numpy's integers count as such, but True and 8.0 do not."""
    if type(value) is int:
        return value
    # numpy 1 lets its bool act as an index.
    if type(value).__name__ in ("bool", "bool_"):
        return None
    try:
        return int(operator.index(value))
    except TypeError:
        return None


def as_row(value: Any) -> tuple[Any, ...] | None:
    """The items of a short ordered value, such as a cell or a move, or else None."""
    if type(value) in (tuple, list):
        return tuple(value)
    if isinstance(value, str | bytes | Set | Mapping):
        return None
    try:
        return tuple(islice(value, 5))  # five is already too many for a cell or a move
    except (TypeError, NotImplementedError):
        return None


def as_record(value: Any, role_of: Callable[[object], str | None]) -> dict[str, Any] | None:
    """The fields of a mapping, named tuple or table row by role, or None for another value."""
    if isinstance(value, Mapping):
        fields: Iterable[tuple[object, object]] = value.items()
    elif isinstance(value, tuple) and hasattr(value, "_fields"):
        fields = zip(value._fields, value, strict=False)
    elif names := getattr(getattr(value, "dtype", None), "names", None):
        fields = ((name, value[name]) for name in names)
    elif hasattr(value, "keys") and hasattr(value, "__getitem__") and not isinstance(value, type):
        fields = ((name, value[name]) for name in value.keys())  # noqa: SIM118
    else:
        return None
    record: dict[str, Any] = {}
    for key, field in fields:
        if role := role_of(key):
            record[role] = None if role in record else field  # a role given twice is unknown
    return record if record or isinstance(value, Mapping) else None


def as_integers(value: object) -> tuple[int, ...] | None:
    row = as_row(value) or ()
    numbers = tuple(number for number in map(as_integer, row) if number is not None)
    return numbers if row and len(numbers) == len(row) else None


def integer(name: str, value: object, least: int | None = None) -> int:
    number = as_integer(value)
    if number is not None and (least is None or number >= least):
        return number
    wanted = "an integer" if least is None else f"an integer of {least} or more"
    if number is None:
        raise TypeError(f"{name} must be {wanted}, not {quoted(value)}")
    raise ValueError(f"{name} must be {wanted}, not {show_number(number)}")


def flag(name: str, value: object) -> bool:
    if type(value).__name__ not in ("bool", "bool_"):
        raise TypeError(f"{name} must be True or False, not {quoted(value)}")
    return bool(value)


def choice(name: str, value: object, choices: Collection[Choice]) -> Choice:
    """The choice that an argument names, in any letter case, or else an error."""
    for option in choices:
        if isinstance(value, str) and value.lower() == option:
            return option
    error = ValueError if isinstance(value, str) else TypeError
    wanted = listed([repr(str(option)) for option in choices], "or")
    raise error(f"{name} must be {wanted}, not {quoted(value)}")


def instance(name: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a {kind.__name__}, not {quoted(value)}")
    return value


def iterator(name: str, value: Iterable[T], of: str) -> Iterator[T]:
    if not isinstance(value, str | bytes):
        try:
            return iter(value)
        except TypeError:
            pass
    raise TypeError(f"{name} must be an iterable of {of}, not {quoted(value)}")
