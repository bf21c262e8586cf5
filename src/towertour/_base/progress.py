"""How a long search shows that it goes on, without knowing who is watching."""

from collections.abc import Callable, Iterable
from contextvars import ContextVar

Watch = Callable[[Iterable[int], int | None, str], Iterable[int]]  # items, their total, their unit

# A search takes its rounds through this function. The command sets one that draws a bar, and so
# covers the searches behind a count, a report, a puzzle and a hint alike.
search_watch: ContextVar[Watch] = ContextVar("search_watch", default=lambda items, *_: items)
