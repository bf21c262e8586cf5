"""The moves of a game, which later games share."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Self, TypeVar, overload

from towertour._base.wording import counted

M = TypeVar("M")

_PAGE = 256  # moves; a longer history shares all the full pages of the one that it came from


class History(Sequence[M]):
    """A game's moves. It equals their tuple, but one more costs no more after a million."""

    __slots__ = ("_full", "_last")

    def __init__(self, full: tuple[tuple[M, ...], ...] = (), last: tuple[M, ...] = ()) -> None:
        self._full, self._last = full, last  # the last page is empty only if the history is

    def last(self) -> M | None:
        return self._last[-1] if self._last else None

    def plus(self, move: M) -> Self:
        """The history with one more move."""
        if len(self._last) < _PAGE:
            return type(self)(self._full, (*self._last, move))
        return type(self)((*self._full, self._last), (move,))

    def but_last(self) -> Self:
        """The history without its last move."""
        if len(self._last) > 1 or not self._full:
            return type(self)(self._full, self._last[:-1])
        return type(self)(self._full[:-1], self._full[-1])

    @overload
    def __getitem__(self, index: int) -> M: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[M, ...]: ...
    def __getitem__(self, index: int | slice) -> M | tuple[M, ...]:
        if isinstance(index, slice):
            return tuple(self[at] for at in range(len(self))[index])
        if not -len(self) <= index < len(self):
            raise IndexError(f"index {index} is outside {counted(len(self), 'move')}")
        page, place = divmod(index % len(self), _PAGE)
        return (self._full[page] if page < len(self._full) else self._last)[place]

    def __iter__(self) -> Iterator[M]:
        return chain(*self._full, self._last)

    def __len__(self) -> int:
        return _PAGE * len(self._full) + len(self._last)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, History):
            return (self._last, self._full) == (other._last, other._full)
        return tuple(self) == other

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))
