"""The roles that a column's name can give it. The finder's tables use the same names."""

import re
from collections.abc import Callable, Mapping
from functools import partial, reduce
from typing import Any

from towertour._base.errors import ReadError
from towertour._base.wording import quoted
from towertour._hanoi.judge.transcript import TOWER_WORDS
from towertour._text.exact.fields import NotExactError, header_words, whole_number
from towertour._text.exact.table import Table

DISK_WORDS = "disk disc ring plate diskid"
PLACE_WORDS = "left middle mid center centre right"
SOURCE_WORDS, TARGET_WORDS = "source src start origin", "target destination dest dst goal end"
_MOST_NAMES = 32  # that have roles, each of which may cost a pass over the rows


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
    table: Table, patterns: Mapping[str, str], plainly: Callable[[object], str | None]
) -> dict[str, Any]:
    """The column for each role. A name that objects would `plainly` give a role comes first."""
    named: dict[str, list[Any]] = {}
    for name in table.names:
        if role := plainly(name):
            named.setdefault(role, []).append(name)
    taken = set(named)
    for name in (name for name in table.names if not plainly(name)):
        words = header_words(name)
        role = next((role for role, pattern in patterns.items() if re.search(pattern, words)), None)
        if role is None or (role == "tower" and float in table.types(name)):
            continue
        if role in named and role not in taken:
            raise NotExactError
        if role not in taken or re.fullmatch(patterns[role], words):  # and not "disk count"
            named.setdefault(role, []).append(name)
    if sum(map(len, named.values())) > _MOST_NAMES:
        raise NotExactError
    return {
        role: names[0]
        if role in ("step", "square")
        else reduce(partial(_one_of, table, named, role), names)
        for role, names in named.items()
    }


def _one_of(table: Table, named: Mapping[str, list[Any]], role: str, name: Any, other: Any) -> Any:
    """Two names for one role have to agree, unless the values under one cannot fill the role."""
    pairs = [tuple(map(_compared, pair)) for pair in set(table.rows([name, other]))]
    if name != other and all(a == b or "" in (a, b) for a, b in pairs) and table.fill(name, other):
        return name
    own = {name: {a for a, _ in pairs}, other: {b for _, b in pairs}}
    if opposite := named.get({"source": "target", "target": "source"}.get(role, "")):
        towers = {_compared(value) for row in set(table.rows(opposite)) for value in row} - {""}
        fitting = [column for column, values in own.items() if values & towers]
    else:
        fitting = [column for column, values in own.items() if int in map(type, values)]
    if len(fitting) != 1 or name == other:
        raise ReadError(f"this answer has {quoted(name)} and {quoted(other)}; keep one")
    return fitting[0]


def _compared(value: object) -> int | str:
    number = whole_number(value)
    return str(value).strip().lower() if number is None else number
