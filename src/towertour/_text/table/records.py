"""Tables of values: records, columns and frames, as Python objects or parsed from a text."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any

from towertour._base.arguments import as_record, as_row
from towertour._base.items import column_names, named_columns
from towertour._text.exact.fields import Lines
from towertour._text.exact.syntax import Parsed, item_lines, item_span
from towertour._text.table.model import StepTable, T, Table

_MOST_NAMES = 1000  # of records' fields, as each becomes a whole column


def table_of(value: Any, kind: type[StepTable[T]]) -> Table | None:
    """The table that a value is, if its names are those of steps."""
    if isinstance(value, Mapping):
        value = _unwrapped(value, kind)
    if isinstance(value, list | tuple):
        return _of_records(value, kind)
    names = list(value) if isinstance(value, Mapping) else column_names(value)
    if not any(map(kind.roles_named, names)):
        return None
    return Table(list(map(str, names)), named_columns(value, names))


def parsed_table(parsed: Parsed, kind: type[StepTable[T]]) -> Table | None:
    """The table that JSON or a literal is, with its lines. Columns give a row none of its own."""
    if not (table := table_of(parsed.value, kind)):
        return None
    span, rows = item_span(parsed.region), len(table.columns[0])
    lines = Lines(rows, partial(item_lines, parsed.region))
    is_columns = isinstance(parsed.value, dict)
    return table._replace(lines=[span[0]] * rows if is_columns else lines, span=span)


def _unwrapped(value: Mapping[Any, Any], kind: type[StepTable[T]]) -> Any:
    """The records or the columns in a mapping, in any of the ways that pandas writes them."""
    parts = list(value.values())
    if {"columns", "data"} <= value.keys():
        with suppress(TypeError, ValueError):
            if len(set(value["columns"])) == len(value["columns"]):
                return [dict(zip(value["columns"], row, strict=True)) for row in value["data"]]
    elif parts and all(isinstance(part, Mapping) for part in parts):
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
