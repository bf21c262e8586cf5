"""The English words for the parts of a move, which tables and sentences share."""

from collections.abc import Iterable

DISK_WORDS = "disk disc ring plate"
PLACE_WORDS = "left middle mid center centre right"
SOURCE_WORDS, TARGET_WORDS = "source src start origin", "target destination dest dst goal end"
SPARE_WORDS = "aux auxiliary auxillary spare helper temp temporary intermediate buffer via"
SIZES = {"smallest": 0, "small": 0, "medium": 1, "large": 2, "big": 2, "largest": 2, "biggest": 2}


def either(words: str | Iterable[str]) -> str:
    """A pattern for any one of some words."""
    return f"(?:{'|'.join(words.split() if isinstance(words, str) else words)})"
