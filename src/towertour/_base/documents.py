"""The JSON documents that both puzzles write."""

from collections.abc import Iterable, Iterator

FORMAT_VERSIONS = {"towertour-moves": (1,), "towertour-tour": (1,)}  # that this release reads


def json_lines(name: str, fields: str, rows: Iterable[str]) -> Iterator[str]:
    """Stream a document whose last field is a long list, a row on each line."""
    yield f'{{"format": "towertour-{name}", "version": 1, {fields}: ['
    held = None
    for row in rows:
        if held is not None:
            yield f"  {held},"
        held = row
    if held is not None:
        yield f"  {held}"
    yield "]}"
