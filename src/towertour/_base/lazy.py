"""Sequences that work out their items on demand."""

from __future__ import annotations

import operator
import sys
from abc import abstractmethod
from collections.abc import Container, Iterator, Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeVar, overload

from towertour._base.arguments import integer
from towertour._base.limits import check_expansion
from towertour._base.wording import counted, listed, quoted, show_number

if TYPE_CHECKING:
    import numpy
    from numpy.typing import DTypeLike, NDArray

    Rows = NDArray[numpy.int64]

T = TypeVar("T")

_BATCH = 8192
_WIDEST_SKIP = 32  # past this stride, jumping to each item beats running through them all


def _span(window: range) -> int:
    """The length of a range, which `len` cannot give from 2**63."""
    return max(0, -((window.start - window.stop) // window.step))


class _Searchable(Container[object]):
    """A base that tells type checkers that `in` takes any value, such as a square's name."""

    __slots__ = ()


class LazySequence(_Searchable, Sequence[T]):
    """A sequence whose items are never all in memory. Slices and `reversed` are lazy too.

    `.size` is the length, and works where `len` overflows.

    >>> from towertour import HanoiSolution
    >>> second_half = HanoiSolution(100)[2**99 :]
    >>> isinstance(second_half, LazySequence), second_half.size
    (True, 633825300114114700748351602687)
    """

    __slots__ = ()
    _columns: Sequence[str]  # the names of its columns as an array

    @property
    @abstractmethod
    def size(self) -> int:
        """The number of items."""

    @abstractmethod
    def _at(self, index: int) -> T:
        """The item at an index that is in range."""

    @abstractmethod
    def _run(self, start: int, stop: int) -> Iterator[T]:
        """The items from `start` up to `stop`, of which there is at least one."""

    @abstractmethod
    def _rows(self, start: int, stop: int) -> Rows:
        """An array with a row for each item from `start` up to `stop`, which may be none."""

    def _find(self, value: object, window: range) -> int | None:
        """The first index in a window at which a value stands, or None."""
        check_expansion("this search", _span(window))
        places = zip(window, Slice(self, window), strict=True)
        return next((at for at, item in places if item == value), None)

    def _count(self, value: object, window: range) -> int:
        check_expansion("counting", _span(window))
        return sum(item == value for item in Slice(self, window))

    def __len__(self) -> int:
        if self.size > sys.maxsize:
            raise OverflowError(f"len() cannot count {counted(self.size, 'item')}; use .size")
        return self.size

    def __bool__(self) -> bool:
        return self.size > 0

    def __iter__(self) -> Iterator[T]:
        return self._run(0, self.size) if self else iter(())

    def __reversed__(self) -> Iterator[T]:
        return iter(self[::-1])

    @overload
    def __getitem__(self, index: SupportsIndex) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> LazySequence[T]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> T | LazySequence[T]:
        if isinstance(index, slice):
            return Slice(self, range(self.size)[index])
        return self._at(self._in_range(index))

    def _in_range(self, index: SupportsIndex) -> int:
        at, size = integer("an index", index), self.size
        if not -size <= at < size:
            raise IndexError(f"index {show_number(at)} is outside {counted(size, 'item')}")
        return at + size if at < 0 else at

    def __contains__(self, value: object) -> bool:
        return self._find(value, range(self.size)) is not None

    def index(self, value: object, start: int = 0, stop: int | None = None) -> int:
        """The first index of a value from `start` up to `stop`, or else ValueError."""
        found = self._find(value, range(self.size)[start:stop])
        if found is None:
            raise ValueError(f"{quoted(value)} is not in {self!r}")
        return found

    def count(self, value: object) -> int:
        """The number of times that a value occurs."""
        return self._count(value, range(self.size))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a lazy sequence holds no array to share, so copy=False cannot work")
        check_expansion("an array", self.size)
        rows = self._rows(0, self.size)
        return rows if dtype is None else _converted(rows, dtype, self._columns)


def _converted(rows: Rows, dtype: DTypeLike, columns: Sequence[str]) -> NDArray[numpy.generic]:
    """Rows as an array of a type. A structured type takes columns by name, or else in order."""
    import numpy

    fields = numpy.dtype(dtype).names
    if fields is None:
        return _cast(rows, dtype)
    if len(fields) != len(columns):
        raise ValueError(f"a structured type needs a field for each of {listed(columns)}")
    records = numpy.empty(len(rows), dtype)
    names = columns if set(fields) == set(columns) else fields
    for field, column in zip(names, rows.T, strict=True):
        records[field] = _cast(column, records.dtype[field])
    return records


def _cast(numbers: Rows, dtype: DTypeLike) -> NDArray[numpy.generic]:
    cast = numbers.astype(dtype, copy=False)
    if cast.dtype.kind in "iu" and numbers.size:  # astype wraps round, where a list would raise
        for extreme in (int(numbers.min()), int(numbers.max())):
            if extreme != int(numbers.dtype.type(extreme).astype(cast.dtype)):
                raise OverflowError(f"the number {extreme} is out of bounds for {cast.dtype}")
    return cast


def _batches(window: range) -> Iterator[tuple[int, int]]:
    """Cut a window into batches, and yield the start and stop of the stretch that each covers."""
    for at in range(0, _span(window), _BATCH):
        batch = window[at : at + _BATCH]
        yield min(batch[0], batch[-1]), max(batch[0], batch[-1]) + 1


class Slice(LazySequence[T]):
    """Some items of a lazy sequence. It keeps only the whole and a range, so it pickles small."""

    def __init__(self, whole: LazySequence[T], window: range) -> None:
        if isinstance(whole, Slice):  # so that slices never nest
            window, whole = whole._outer(window), whole._whole
        self._whole: LazySequence[T] = whole
        self._window: range = window
        self._columns = whole._columns

    @property
    def size(self) -> int:
        return _span(self._window)

    def _outer(self, window: range) -> range:
        start, step = self._window.start, self._window.step
        return range(start + step * window.start, start + step * window.stop, step * window.step)

    def _at(self, index: int) -> T:
        return self._whole._at(self._window[index])

    def _run(self, start: int, stop: int) -> Iterator[T]:
        whole, window = self._whole, self._window[start:stop]
        if abs(window.step) > _WIDEST_SKIP:
            return map(whole._at, window)
        if window.step == 1:
            return whole._run(window.start, window.stop)
        runs = (list(whole._run(*bounds)) for bounds in _batches(window))
        return chain.from_iterable(run[:: window.step] for run in runs)

    def _rows(self, start: int, stop: int) -> Rows:
        import numpy

        whole, window = self._whole, self._window[start:stop]
        if not window:
            return whole._rows(0, 0)
        if abs(window.step) > _WIDEST_SKIP:
            return numpy.concatenate([whole._rows(at, at + 1) for at in window])
        if window.step == 1:
            return whole._rows(window.start, window.stop)
        runs = (whole._rows(*bounds) for bounds in _batches(window))
        return numpy.concatenate([run[:: window.step].copy() for run in runs])

    def _find(self, value: object, window: range) -> int | None:
        found = self._whole._find(value, self._outer(window))
        return None if found is None else self._window.index(found)

    def _count(self, value: object, window: range) -> int:
        return self._whole._count(value, self._outer(window))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Slice):
            return NotImplemented
        if self.size != other.size or any(map(operator.ne, islice(self, _BATCH), other)):
            return False
        if self.size <= _BATCH or (self._window, self._whole) == (other._window, other._whole):
            return True
        check_expansion("comparing", self.size)
        return all(map(operator.eq, self, other))

    def __hash__(self) -> int:
        return hash((self.size, *self[:1], *self[-1:]))

    def __repr__(self) -> str:
        return f"<{counted(self.size, 'item')} of {self._whole!r}>"
