"""Make a validator once for arguments that come again and again."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

V = TypeVar("V")


def remembered(make: Callable[..., V], *models: type) -> Callable[..., V]:
    """The function `make`, with a cache for arguments that are plain values or of some models."""
    plain = frozenset({int, str, bool, type(None), *models})
    cached = lru_cache(maxsize=128, typed=True)(make)

    def made(*arguments: object) -> V:
        # Arguments with loose parts are not remembered: (True, 1) equals (1, 1), and is no pair.
        return cached(*arguments) if plain.issuperset(map(type, arguments)) else make(*arguments)

    return made
