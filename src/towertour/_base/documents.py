"""The JSON documents that both puzzles write."""

from collections.abc import Iterable, Iterator, Mapping

FORMAT_VERSIONS = {"towertour-moves": (1,), "towertour-tour": (1, 2)}  # that this release reads


def json_lines(
    name: str, version: int, fields: Mapping[str, object], key: str, rows: Iterable[str]
) -> Iterator[str]:
    """Stream a document of numbers whose last field is a long list, a row on each line."""
    others = "".join(f'"{field}": {value}, ' for field, value in fields.items())
    yield f'{{"format": "{name}", "version": {version}, {others}"{key}": ['
    held = None
    for row in rows:
        if held is not None:
            yield f"  {held},"
        held = row
    if held is not None:
        yield f"  {held}"
    yield "]}"
