"""Turn records, frames and rows under a header into one kind of table."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import chain
from string import ascii_lowercase
from typing import Any

from towertour._base.arguments import as_integer
from towertour._base.errors import ReadError
from towertour._base.items import column_names, in_memory, named_columns
from towertour._base.limits import MAX_DIGITS
from towertour._base.wording import listed, quoted
from towertour._knight.cell import Cell
from towertour._read.dialect import Dialect, Table
from towertour._read.listing import Listing, S, counts_up, in_numbered_order

_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+|#")
_NUMBER = re.compile(rf"[-+]?\d{{1,{MAX_DIGITS}}}(\.\d*)?([eE][-+]?\d{{1,2}})?")
# The names that pandas, polars, numpy and R give to columns that have none.
_POSITION = re.compile(r"(?:column_?|col ?|field_|[fVX])?\d+")
_WIDEST = 1000  # names among records


def name_words(name: str) -> list[str]:
    """The words of a name such as "fromPeg" or "disk_id", in lower case."""
    return [word.lower() for word in _WORDS.findall(name[:200])]


def whole_number(value: Any) -> int | None:
    """The integer that a value is or spells. A float with a whole value is that integer."""
    if isinstance(value, str):
        if not (found := _NUMBER.fullmatch(value.strip())):
            return None
        value = float(value) if found.lastindex else int(value)
    if type(value).__name__.startswith("float"):
        return int(value) if float(value).is_integer() else None
    return as_integer(value)


def whole_numbers(values: Sequence[Any]) -> list[int | None]:
    kinds = set(map(type, values))
    is_short = kinds == {str} and all(values) and max(map(len, values)) <= MAX_DIGITS
    is_plain = kinds == {int} or (is_short and "".join(values).isdecimal())
    return list(map(int if is_plain else whole_number, values))


def is_blank(value: object) -> bool:
    """Whether a field is empty, in any program's way."""
    return str(value).strip(" -–—_.?").lower() in ("", "none", "null", "nan", "na", "<na>", "n/a")


def fields_of(item: Any) -> Mapping[Any, object] | None:
    """The named fields of a mapping, a named tuple or a table's row."""
    names = getattr(item, "_fields", None) or getattr(getattr(item, "dtype", None), "names", None)
    if names:
        return dict(zip(names, item, strict=False))
    return dict(item) if hasattr(item, "keys") and not isinstance(item, type) else None


def _label(name: object) -> str:
    return " ".join(map(str, name)) if isinstance(name, tuple) else str(name)


def frame_table(frame: Any) -> Table | None:
    """The table that a data frame, an Arrow table or a structured array is."""
    names = column_names(frame)
    return Table(list(map(_label, names)), named_columns(frame, names)) if names else None


def columns_table(mapping: Mapping[Any, Any], dialect: Dialect[S]) -> Table | None:
    """The table of a mapping from names to columns, or from "columns" and "data" to those."""
    if isinstance(header := mapping.get("columns") or mapping.get("header"), list | tuple):
        rows = mapping.get("data") or mapping.get("rows") or mapping.get("moves")
        return under(list(map(_label, header)), rows) if isinstance(rows, list) else None
    first = next(iter(mapping.values()), None)
    if isinstance(first, Mapping) and dialect.names_steps(list(map(_label, first))):
        is_indexed = "".join(map(str, mapping)).isdecimal()
        return rows_table(list(mapping.values()), dialect) if is_indexed else None
    columns = {
        _label(name): in_memory(column.values() if isinstance(column, Mapping) else column)
        for name, column in mapping.items()
        if isinstance(column, Collection) and not isinstance(column, str | bytes) and len(column)
    }
    lengths = set(map(len, columns.values()))
    is_flat = not any(isinstance(column[0], list | tuple) for column in columns.values())
    is_numbered = is_flat and len(lengths) == 1 < len(columns) and "".join(columns).isdecimal()
    # Short lists beside other fields state a puzzle, as in {"start": [0, 0], "end": [4, 4], ...}.
    is_long = len(columns) == len(mapping) or max(lengths, default=0) > 3
    if not (is_numbered or (is_long and dialect.names_steps(columns))):
        return None
    columns = {name: it for name, it in columns.items() if is_numbered or dialect.role_of(name)}
    if len(set(map(len, columns.values()))) > 1:
        raise ReadError("the columns of this table differ in length")
    return Table(list(columns), list(columns.values()))


def rows_table(items: Sequence[Any], dialect: Dialect[S]) -> Table | None:
    """The table that records are, or rows whose first has names that the others do not repeat."""
    first = items[0]
    if type(first) in (list, tuple):
        is_header = {*map(type, first)} == {str} and dialect.names_steps(first) and items[1:]
        return under(first, items[1:]) if is_header and first[0] not in str(items[1]) else None
    if type(first) is Cell or fields_of(first) is None:
        return None
    records = items if set(map(type, items)) == {dict} else [fields_of(i) or {} for i in items]
    names = [*dict.fromkeys(chain.from_iterable(records))][:_WIDEST]
    columns = [[record.get(name) for record in records] for name in names]
    return Table(list(map(_label, names)), columns)


def under(names: Sequence[str], rows: Sequence[Any]) -> Table:
    """The table of some rows. One that does not fit stands whole in every column."""
    width = len(names)
    fitting = [
        it if type(it) in (list, tuple) and len(it) == width else [it] * width for it in rows
    ]
    return Table(names, [[row[at] for row in fitting] for at in range(width)])


def by_position(table: Table, dialect: Dialect[S]) -> list[tuple[object, ...]]:
    """The rows of a table whose names are only positions or a board's files."""
    names, columns = list(table.names), list(table.columns)
    while names[1:] and names[0].lower().startswith(("unnamed", "index")):
        del names[0], columns[0]
    if all(map(_POSITION.fullmatch, names)):
        places = [int(name_words(name)[-1]) for name in names]
        columns = [columns[at] for at in sorted(range(len(names)), key=places.__getitem__)]
    elif len(names) < 3 or "".join(names).lower() != ascii_lowercase[: len(names)]:
        raise ReadError(unknown_names(names, dialect))
    return list(zip(*columns, strict=True))


def unknown_names(names: Sequence[str], dialect: Dialect[S]) -> str:
    return f"cannot tell what the columns {listed([*map(quoted, names)])} are; {dialect.COLUMNS}"


def by_role(table: Table, dialect: Dialect[S]) -> dict[str | None, Sequence[object]]:
    """A table's columns by their roles. Of two with one role, one that never changes yields."""
    found: dict[str | None, Sequence[object]] = {}
    for name, column in zip(table.names, table.columns, strict=True):
        role = dialect.role_of(name)
        first = found.setdefault(role, column)
        if first is column or role in (None, "step", "move"):
            continue
        if table.names.count(name) > 1 or not (_is_constant(first) or _is_constant(column)):
            raise ReadError(f"two columns of this table give the {role}; keep one")
        found[role] = column if _is_constant(first) else first
    return found


def _is_constant(column: Sequence[object]) -> bool:
    return len(column) > 1 and len(set(map(str, column))) == 1


def of_numbered_rows(
    listing: Listing[S], numbers: Sequence[int | None], lines: Sequence[int]
) -> Listing[S]:
    """A table's list with its lines, in the order of its step numbers, if it has any."""
    listing.locate(lines).numbers = numbers[: len(listing)]
    if None in numbers[1:] and counts_up(numbers):
        listing.spoil_step(numbers.index(None, 1), "this row has no step number, as the others do")
    return in_numbered_order(listing, listing.numbers)
