"""The roles that a column's name can give it. The finder's tables use the same names."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from towertour._base.errors import ReadError
from towertour._base.wording import quoted
from towertour._hanoi.judge.transcript import TOWER_WORDS
from towertour._text.exact.table import NotExactError, header_words

DISK_WORDS = "disk disc ring plate diskid"
PLACE_WORDS = "left middle mid center centre right"
SOURCE_WORDS, TARGET_WORDS = "source src start origin", "target destination dest dst goal end"


def any_of(words: str) -> str:
    return rf"\b(?:{words.replace(' ', '|')})\b"


MOVE_ROLES = {
    "disk": any_of(DISK_WORDS),
    "source": any_of(f"from {SOURCE_WORDS}"),
    "target": any_of(f"to {TARGET_WORDS}"),
    "size": r"^(?:size|piece|block)$",
    "n": r"^n$",  # the step or the disk
    "state": any_of("state position towers pegs"),
    "tower": rf"^(?:{any_of(TOWER_WORDS)} ?\w+|[a-h])$",
}
CELL_ROLES = {
    "x": r"^(?:x|col|column)$",
    "y": r"^(?:y|row)$",
    "from": any_of("from current start"),
    "to": any_of("to next end"),
    "square": any_of(r"square position cell field coord\w*"),
    "step": rf"^(?:#|n|no\.?|nr\.?)$|{any_of('step move index order')}",
}


def roles_of(
    names: Sequence[Any], patterns: Mapping[str, str], plainly: Callable[[object], str | None]
) -> dict[str, Any]:
    """The column for each role. A name that objects would `plainly` give a role comes first."""
    roles: dict[str, Any] = {}
    for name in names:
        if role := plainly(name):
            if role in roles and role != "step":
                raise ReadError(
                    f"this answer has {quoted(roles[role])} and {quoted(name)}; keep one"
                )
            roles.setdefault(role, name)
    taken = set(roles)
    for name in (name for name in names if not plainly(name)):
        words = header_words(name)
        role = next((role for role, pattern in patterns.items() if re.search(pattern, words)), None)
        if role and role not in taken:
            if role in roles:
                raise NotExactError
            roles[role] = name
    return roles
