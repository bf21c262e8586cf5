"""Why a text is refused."""

from collections.abc import Iterable, Iterator

from towertour._base.errors import LimitError, ReadError
from towertour._base.limits import MAX_DIGITS, MAX_NESTING
from towertour._base.violations import Damage

_DIGITS_ALIKE = bytes.maketrans(b"123456789", b"0" * 9)
_BRACKETS_ALIKE = bytes.maketrans(b"[{]}", b"(())")
_NOT_BRACKETS = bytes(byte for byte in range(256) if byte not in b"()[]{}")
CHUNK = 1 << 20


def refuse_damage(damage: Iterable[tuple[int | None, Damage]], tolerated: int = 0) -> None:
    """Raise for the first damaged item, each given after its line, if there are too many."""
    found = list(damage)
    if found and len(found) > tolerated:
        raise ReadError(found[0][1].reason, line=found[0][0])


def check_layout(layout: str | None, found: str | None, line: int | None) -> None:
    if layout not in (None, found):
        raise ReadError(f"the layout is stated as {layout}, but this list is in {found}", line=line)


def excess_in(text: str) -> LimitError | None:
    """The error for too long a number or too deep brackets, found by quick `bytes` methods."""
    still_open = b""
    for chunk in _chunks(text):
        # A long number shows in every 11th character too, which is quicker to look at.
        if all(
            b"0" * ((MAX_DIGITS + 1) // n) in chunk[::n].translate(_DIGITS_ALIKE) for n in (11, 1)
        ):
            return LimitError(f"this answer has a number past the limit of {MAX_DIGITS:,} digits")
        brackets = still_open + chunk[:CHUNK].translate(_BRACKETS_ALIKE, _NOT_BRACKETS)
        while b"()" in brackets and b"(" * (MAX_NESTING + 1) not in brackets:
            brackets = brackets.replace(b"()", b"")
        if b"(" * (MAX_NESTING + 1) in brackets:
            return LimitError(f"this answer nests brackets past the limit of {MAX_NESTING} deep")
        still_open = brackets.lstrip(b")")
    return None


def _chunks(text: str) -> Iterator[bytes]:
    """Yield a text in pieces that overlap, so that no long number hides on a border."""
    for at in range(0, len(text), CHUNK):
        yield text[at : at + CHUNK + MAX_DIGITS].encode("ascii", "replace")
