"""Our own formats of JSON documents."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from towertour._base.errors import ReadError
from towertour._base.wording import listed, quoted

MOVES_FORMAT, TOUR_FORMAT = "towertour-moves", "towertour-tour"
PUZZLE_FORMAT, GAME_FORMAT = "towertour-puzzle", "towertour-game"

# The versions that are read.
_VERSIONS = {MOVES_FORMAT: (1,), TOUR_FORMAT: (1, 2), PUZZLE_FORMAT: (1, 2), GAME_FORMAT: (1,)}


def json_lines(
    name: str, version: int, fields: Mapping[str, object], key: str, rows: Iterable[str]
) -> Iterator[str]:
    """Yield the lines of a JSON document whose last field, `key`, has a line for each row."""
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


def own_fields(document: Mapping[Any, Any]) -> Mapping[str, Any]:
    """The fields of an answer in one of our own formats, or no fields for another document."""
    name = document.get("format")
    if not (isinstance(name, str) and name.startswith("towertour-")):
        return {}
    if name not in (MOVES_FORMAT, TOUR_FORMAT):
        raise ReadError(f"a document of the format {quoted(name)} holds no answer")
    if refusal := unknown_version(document):
        raise ReadError(refusal)
    return document


def check_format(fields: Mapping[str, Any], wanted: str) -> None:
    if fields and fields["format"] != wanted:
        holds = (
            "a knight's tour, not moves" if wanted == MOVES_FORMAT else "Hanoi moves, not a tour"
        )
        raise ReadError(f"this document holds {holds}")


def version_of(document: Mapping[str, Any]) -> str:
    """A document's version as text, alike for 2, 2.0 and "2", which other programs mix up."""
    return quoted(document.get("version")).strip("'").removesuffix(".0")


def unknown_version(document: Mapping[str, Any]) -> str:
    """The reason why this release cannot read a document's version, or "" if it can."""
    version, known = document.get("version"), list(map(str, _VERSIONS[document["format"]]))
    if version_of(document) in known:
        return ""
    return (
        f"this document has format version {quoted(version)}, and this towertour reads "
        f"version {listed(known)}; a later release may read it"
    )
