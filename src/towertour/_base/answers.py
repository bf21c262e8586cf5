"""Take in an answer that is not text, whatever kind of collection it is."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import chain, islice
from typing import Any, TypeVar

from towertour._base.errors import ReadError
from towertour._base.lazy import LazySequence
from towertour._base.limits import MAX_ITEMS, check_limit
from towertour._base.wording import quoted

T = TypeVar("T")

_ADVICE = "only hanoi_violations goes further, given an iterator and the whole puzzle"


def as_array(answer: Any) -> Any:
    """The answer as a numpy array if it is array-like, else None. numpy is never imported here."""
    numpy = sys.modules.get("numpy")
    if numpy is None or isinstance(answer, LazySequence) or not hasattr(answer, "__array__"):
        return None
    array = numpy.asanyarray(answer)
    rows = array.size // 3 if array.shape[1:] in ((2,), (3,)) else array.size
    check_limit("validation", max(rows, *array.shape[:1], 0), MAX_ITEMS + 1, "items")
    return array


def ordered(answer: Any, key: str) -> Iterable[Any]:
    """The answer's items. `key` names them in a parsed JSON document."""
    if (array := as_array(answer)) is not None:
        answer = array.tolist()
    if isinstance(answer, Mapping) and isinstance(answer.get(key), list):
        answer = answer[key]
    if isinstance(answer, Set | Mapping):
        raise ReadError(f"a {type(answer).__name__} does not put {key} in order; pass a list")
    if not isinstance(answer, Iterable | Sequence):
        raise ReadError(f"expected {key} or text, not {quoted(answer)}")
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
