"""The words of Hanoi moves, by their letter in a line's shape."""

from towertour._hanoi.check.transcript import TOWER_WORDS

_SOURCES, _TARGETS = "source src start origin", "target destination dest dst goal end"


# Disks may go by their size, in this order.
SIZES = {"smallest": 0, "small": 0, "medium": 1, "large": 2, "big": 2, "largest": 2, "biggest": 2}


def _keys(words: str) -> str:
    """Keys such as fromPeg."""
    return " ".join(key + tower for key in words.split() for tower in TOWER_WORDS.split())


VOCABULARY = {
    "i": "top topmost upper uppermost back id size please we you",
    "m": "move moving moved mov transfer transferred take put place shift",
    "d": "disk disc ring plate diskid",
    "p": TOWER_WORDS,
    "f": f"from frm {_keys('from')}",
    "t": f"to onto on into {_keys('to')}",
    "S": f"{_SOURCES} {_keys(_SOURCES)}",
    "T": f"{_TARGETS} {_keys(_TARGETS)}",
    "X": "aux auxiliary auxillary spare helper temp temporary intermediate buffer via",
    "N": "left middle mid center centre right",
    "e": "empty none",
    "g": " ".join(SIZES),
    "z": "disks discs rings towers pegs rods poles hanoi minimum optimal",
}

VALUE = "[0lwsoSTXN]"  # what can name a tower
