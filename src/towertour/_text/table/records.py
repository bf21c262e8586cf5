"""Tables of values: records, rows, columns and frames, as Python objects or parsed from a text."""

from collections.abc import Collection, Mapping, Sequence
from itertools import chain, compress
from typing import Any

from towertour._base.arguments import as_names, as_record, as_row
from towertour._base.documents import answer_key
from towertour._base.items import column_names, named_columns
from towertour._text.exact.fields import Lines
from towertour._text.exact.syntax import Parsed, item_lines, item_span
from towertour._text.table.model import StepTable, T, Table

_MOST_NAMES = 1000  # of records' fields, as each becomes a whole column
_HEADER_KEYS = ("columns", "header", "headers")


def table_of(value: Any, kind: type[StepTable[T]]) -> Table | None:
    """The table that a value is, if its names are those of steps."""
    if isinstance(value, Mapping):
        if table := headed_document(value, kind):
            return table
        value = _unwrapped(value, kind)
    if isinstance(value, list | tuple):
        table = _of_rows(value[0], value[1:]) if _has_header(value, kind) else None
        return table or _of_records(value, kind)
    names = list(value) if isinstance(value, Mapping) else column_names(value)
    if not any(map(kind.roles_named, names)):
        return None
    return Table(list(map(str, names)), named_columns(value, names))


def parsed_table(parsed: Parsed, kind: type[StepTable[T]]) -> Table | None:
    """The table that JSON or a literal is, with its lines. Columns give a row none of its own."""
    if not (table := table_of(parsed.value, kind)):
        return None
    span, rows = item_span(parsed.region), len(table.columns[0])
    if isinstance(parsed.value, dict):
        return table._replace(lines=[span[0]] * rows, span=span)
    is_row = [1] * rows if len(parsed.value) == rows else [0, *parsed.value[1:]]
    lines = Lines(rows, lambda: compress(item_lines(parsed.region), is_row))
    return table._replace(lines=lines, span=span)


def headed_document(document: Mapping[Any, Any], kind: type[StepTable[T]]) -> Table | None:
    """The table of a document that has its names under one key, and its rows under another."""
    header = next((document[key] for key in _HEADER_KEYS if key in document), None)
    if not isinstance(header, list | tuple) or not any(map(kind.roles_named, map(str, header))):
        return None
    rows = document.get(answer_key(document) or ("data" if "data" in document else "rows"))
    return _of_rows(header, rows) if isinstance(rows, list | tuple) else None


def _has_header(items: Sequence[Any], kind: type[StepTable[T]]) -> bool:
    """Whether a first row names columns. Towers called "source" and "target" come again below."""
    names = {name.lower() for name in kind.step_names(as_names(items[0]))} if items else set()
    below = (field for row in items[1:4] for field in as_row(row) or () if isinstance(field, str))
    return bool(names) and names.isdisjoint(map(str.lower, below))


def _of_rows(header: Sequence[Any], rows: Sequence[Any]) -> Table | None:
    """The table of some rows under their names. A row of another length says nothing."""
    if not all(isinstance(row, list | tuple) for row in rows) or not any(rows):
        return None
    blank = ["?"] * len(header)
    fitted = [row if len(row) == len(header) else blank for row in rows if row]
    return Table(list(map(str, header)), [[row[at] for row in fitted] for at in range(len(header))])


def _unwrapped(value: Mapping[Any, Any], kind: type[StepTable[T]]) -> Any:
    """The records or the columns in a mapping, in any of the ways that pandas writes them."""
    parts = list(value.values())
    if parts and all(isinstance(part, Mapping) for part in parts):
        if not any(map(kind.roles_named, value)) or any(map(kind.roles_named, parts[0])):
            return [{**record, "index": record.get("index", key)} for key, record in value.items()]
        if len(set(map(tuple, parts))) == 1:
            return {name: list(column.values()) for name, column in value.items()}
    elif all(isinstance(part, Collection) and not isinstance(part, str) for part in parts):
        return value if len(set(map(len, parts))) == 1 else None
    return None


def _of_records(items: Sequence[Any], kind: type[StepTable[T]]) -> Table | None:
    """An item that is no record is a row that says nothing, unless it can be a step by itself."""
    records: list[Mapping[Any, Any]] = []
    for item in items:
        record = item if type(item) is dict else as_record(item, str)
        if record is None and (as_row(item) or isinstance(item, str)):
            return None
        records.append(record or {})
    names = list(dict.fromkeys(chain.from_iterable(records)))
    if len(names) > _MOST_NAMES:
        names = sorted(names, key=lambda name: not kind.is_known(str(name)))[:_MOST_NAMES]
    if not any(map(kind.roles_named, names)):
        return None
    return Table(list(map(str, names)), [[row.get(name) for row in records] for name in names])
