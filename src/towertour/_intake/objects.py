"""Take in an answer, whatever kind of object it is: as text, or as its items in order."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from itertools import chain, islice
from typing import Any, TypeVar

from towertour._base.errors import ReadError
from towertour._base.lazy import LazySequence
from towertour._base.limits import MAX_ITEMS, check_limit
from towertour._base.wording import quoted
from towertour._intake.source import read_stream, read_text_file

T = TypeVar("T")

_ADVICE = "only hanoi_violations goes further, given an iterator and the whole puzzle"
_FINAL_KEYS = ("finalanswer", "answer")
_LIST_KEYS = ("moves", "tour", "cells", "solution", "path", "paths", "grid", "steps", "board")


def answer_key(document: Mapping[Any, Any]) -> Any:
    """The key of a document that holds its answer. The order of the keys never matters."""
    keys = {
        key.lower().replace("_", "").replace(" ", ""): key
        for key in document
        if isinstance(key, str)
    }
    for name in _FINAL_KEYS + _LIST_KEYS:
        value = document[keys[name]] if name in keys else 0
        # A number is a count, such as that of the moves.
        if not isinstance(value, int | float | bytes) and (
            value is not None or name in _FINAL_KEYS
        ):
            return keys[name]
    return None


def unpacked(answer: Any) -> Any:
    """What an open file or a parsed document holds; anything else as it is."""
    if isinstance(answer, io.TextIOWrapper):
        return read_text_file(answer)
    if isinstance(answer, io.BufferedIOBase | io.RawIOBase):
        return read_stream(answer)
    if isinstance(answer, Mapping) and str(quoted(answer.get("format"))).startswith("'towertour-"):
        import json

        try:  # as text again, so that its other fields count too
            return json.dumps(answer, default=lambda value: list(islice(value, MAX_ITEMS + 2)))
        except (TypeError, ValueError, RecursionError):
            raise ReadError("this document holds a value that JSON cannot") from None
    for _ in range(4):  # a document may wrap its answer in another, or hold itself
        if isinstance(answer, Mapping) and (key := answer_key(answer)) is not None:
            answer = answer[key]
    return answer


def column_names(answer: Any) -> list[Any]:
    """Of a data frame or a structured array."""
    names = getattr(getattr(answer, "dtype", None), "names", None) or getattr(answer, "columns", ())
    return list(names) if hasattr(answer, "__array__") and isinstance(names, Iterable) else []


def as_array(answer: Any) -> Any:
    """The answer as a numpy array if it is array-like, else None. numpy is never imported here."""
    numpy = sys.modules.get("numpy")
    if numpy is None or isinstance(answer, LazySequence) or not hasattr(answer, "__array__"):
        return None
    try:
        array = numpy.asanyarray(answer)
    except Exception as error:  # whatever the answer's own code raises
        raise ReadError(f"this {type(answer).__name__} gives no array: {error}") from None
    rows = array.size // 3 if array.shape[1:] in ((2,), (3,)) else array.size
    check_limit("validation", max(rows, *array.shape[:1], 0), MAX_ITEMS + 1, "items")
    return array


def ordered(answer: Any, noun: str, role_of: Callable[[object], str | None]) -> Iterable[Any]:
    """The answer's items. Those of a table whose columns name roles are records."""
    names = column_names(answer)
    if (array := as_array(answer)) is not None and not any(map(role_of, names)):
        answer = array.tolist()
    elif array is not None:  # column by column, since one array would give all columns one type
        if len(set(names)) < len(names):
            raise ReadError("two columns of this table have the same name")
        columns = [as_array(answer[name]).tolist() for name in names]
        answer = [dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True)]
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
    """All the items, unless there are too many, as an endless iterator has."""
    held = items if isinstance(items, list | tuple) else list(islice(items, MAX_ITEMS + 2))
    if len(held) > MAX_ITEMS + 1:  # a closed tour may repeat its first cell
        check_limit("validation", len(held), MAX_ITEMS, "items or more", _ADVICE)
    return held


def peek(items: Iterable[T], count: int) -> tuple[list[T], Iterable[T]]:
    """The first items, and all of them still."""
    if isinstance(items, list | tuple):
        return list(items[:count]), items
    rest: Iterator[T] = iter(items)
    first = list(islice(rest, count))
    return first, chain(first, rest)
