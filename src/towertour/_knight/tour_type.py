"""Whether a tour is open or closed."""

from enum import StrEnum
from typing import Literal

from towertour._base.arguments import choice


class TourType(StrEnum):
    """A tour is closed when its last cell is a knight's move from its first, and else open.

    >>> TourType("Closed") is CLOSED
    True
    """

    OPEN = "open"
    CLOSED = "closed"

    @classmethod
    def _missing_(cls, value: object) -> "TourType | None":
        return cls.__members__.get(value.upper()) if isinstance(value, str) else None


OPEN = TourType.OPEN
CLOSED = TourType.CLOSED


TypeLike = TourType | Literal["open", "closed"]


def type_argument(value: object) -> TourType | None:
    return None if value is None else choice("type", value, (OPEN, CLOSED))
