"""The items of an answer in order, whatever kind of object holds them."""

import sys
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Set
from itertools import islice
from typing import Any, TypeVar

from towertour._base.errors import ReadError
from towertour._base.lazy import LazySequence
from towertour._base.limits import MAX_ITEMS, check_limit
from towertour._base.wording import quoted

T = TypeVar("T")

_ADVICE = "only hanoi_violations goes further, given an iterator and the whole puzzle"


def column_names(answer: Any) -> list[Any]:
    """The names of the columns of a structured array, an Arrow table or a data frame, if any."""
    if not hasattr(answer, "__array__"):
        return []
    fields = getattr(getattr(answer, "dtype", None), "names", None)
    # An Arrow table's `columns` are their values.
    names = fields or getattr(answer, "column_names", getattr(answer, "columns", ()))
    return list(names) if isinstance(names, Iterable) else []


def named_columns(table: Any, names: list[Any]) -> list[Any]:
    """A table's columns one by one, since one array would give them all one type."""
    if len(set(names)) < len(names):
        raise ReadError("two columns of this table have the same name")
    if getattr(table, "ndim", 1) == 0:
        raise ReadError("this is one record, not a table")
    check_limit("validation", len(table), MAX_ITEMS + 1, "items")
    columns = [_values(table[name]) for name in names]
    if len(set(map(len, columns))) > 1:
        raise ReadError("the columns of this table differ in length")
    return columns


def _values(column: Any) -> Any:
    ways = (getattr(column, way, None) for way in ("to_pylist", "tolist", "to_list"))
    to_list = next(filter(None, ways), None)
    return to_list() if to_list else column


def _holds_records(items: Collection[Any]) -> bool:
    return getattr(items, "ndim", 1) == 1 and isinstance(next(iter(items), None), Mapping)


def as_array(answer: Any) -> Any:
    """The answer as a numpy array if it is array-like, else None. numpy is never imported here."""
    numpy = sys.modules.get("numpy")
    if numpy is None or isinstance(answer, LazySequence) or not hasattr(answer, "__array__"):
        return None
    try:
        if isinstance(answer, Collection) and _holds_records(answer):
            return None  # an array of them could lose their names
        array = numpy.asanyarray(answer)
    except Exception as error:  # whatever the answer's own code raises
        raise ReadError(f"this {type(answer).__name__} gives no array: {error}") from None
    rows = array.size // 3 if array.shape[1:] in ((2,), (3,)) else array.size
    check_limit("validation", max(rows, *array.shape[:1], 0), MAX_ITEMS + 1, "items")
    return array


def by_rows(value: Any, role_of: Callable[[object], str | None]) -> Any:
    """A table as its rows, which are records if its columns name roles. All else stays as it is."""
    names = column_names(value)
    if isinstance(value, Mapping) and any(map(role_of, value)):
        is_table = all(isinstance(c, Collection) and not isinstance(c, str) for c in value.values())
        names = list(value) if is_table else []
    if any(map(role_of, names)):
        rows = zip(*named_columns(value, names), strict=True)
        return [dict(zip(names, row, strict=True)) for row in rows]
    if not names:
        return value
    array = as_array(value)  # iterating a table would give its columns, or their names
    return list(zip(*named_columns(value, names), strict=True)) if array is None else array


def ordered(answer: Any, noun: str) -> Iterable[Any]:
    """The answer's items, or ReadError if it has none in order."""
    if (array := as_array(answer)) is not None:
        answer = array.tolist()
    elif isinstance(answer, memoryview):
        try:
            answer = answer.tolist()
        except (NotImplementedError, ValueError) as error:
            raise ReadError(str(error)) from None
    if isinstance(answer, Set | Mapping):
        raise ReadError(f"a {type(answer).__name__} does not put {noun} in order; pass a list")
    if not isinstance(answer, Iterable | Sequence):
        raise ReadError(f"expected {noun} or text, not {quoted(answer)}")
    if isinstance(answer, LazySequence):
        check_limit("validation", answer.size, MAX_ITEMS, "items", _ADVICE)
    return answer


def in_memory(items: Iterable[T]) -> Sequence[T]:
    """All the items as a sequence, or LimitError if there are too many, as in an endless one."""
    held = items if isinstance(items, list | tuple) else list(islice(items, MAX_ITEMS + 2))
    if len(held) > MAX_ITEMS + 1:  # a closed tour may repeat its first cell
        check_limit("validation", len(held), MAX_ITEMS, "items or more", _ADVICE)
    return held
