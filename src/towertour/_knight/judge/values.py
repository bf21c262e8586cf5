"""Make a transcript of Python objects: pairs, a grid, indices, squares or moves."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any

from towertour._base.arguments import as_integer, as_row
from towertour._base.documents import version_of
from towertour._base.errors import ReadError
from towertour._base.items import in_memory
from towertour._base.violations import Damage
from towertour._base.wording import quoted
from towertour._knight.board import Board, KnightMove, Pair, as_square, is_bare, show_cell
from towertour._knight.judge.grid import Value, grid_transcript, index_transcript
from towertour._knight.judge.steps import in_numbered_order, with_numbers_checked
from towertour._knight.judge.transcript import Transcript
from towertour._knight.rules import Item, as_items, wrong_departure


def layout_of(item: Any) -> str:
    """The layout that an answer's first item shows; "lines" for a line of text."""
    if isinstance(item, str | bytes):
        is_square = isinstance(item, str) and "\n" not in item and as_square(item)
        return "squares" if is_square else "lines"
    if isinstance(item, KnightMove):
        return "moves"
    if as_integer(item) is not None:
        return "indices"
    try:
        return "coordinates" if len(item) == 2 or not is_bare(item) else "grid"
    except (TypeError, OverflowError):
        return "coordinates"


def object_transcript(
    items: Sequence[Any], layout: str, holes: Collection[Pair] = ()
) -> Transcript:
    if layout == "grid" and items:
        return grid_transcript([_row(row) for row in items], None, holes)
    if layout == "indices":
        return index_transcript([_integer(item) for item in items])
    if layout == "moves":
        return _of_moves(items)
    if layout == "squares":
        return Transcript([_square(item) for item in items], "squares")
    return Transcript(list(as_items(items)), is_bare=bool(items) and is_bare(items[0]))


def mapping_transcript(mapping: Mapping[Any, Any]) -> Transcript:
    """The transcript of a mapping from cells to their steps, or from steps to their cells."""
    keys, values = in_memory(mapping), in_memory(mapping.values())
    steps, cells = (keys, values) if keys and as_integer(keys[0]) is not None else (values, keys)
    if (
        not keys
        or as_integer(steps[0]) is None
        or layout_of(cells[0]) not in ("squares", "coordinates")
    ):
        raise ReadError("this mapping has no tour under a known key, and maps no cells to steps")
    numbers = list(map(as_integer, steps))
    transcript = object_transcript(cells, layout_of(cells[0]))
    if None in numbers:
        raise ReadError(f"{quoted(steps[numbers.index(None)])} is not the number of a step")
    return with_numbers_checked(in_numbered_order(transcript._replace(numbers=numbers)))


def _integer(value: object) -> int | Damage:
    number = as_integer(value)
    return Damage(f"{quoted(value)} is not an integer") if number is None else number


def _row(row: object) -> list[Value]:
    if not isinstance(row, Iterable) or isinstance(row, str | bytes | set | frozenset | dict):
        return [Damage(f"{quoted(row)} is not a row of numbers")]
    return [None if value is None else _integer(value) for value in in_memory(row)]


def _square(item: object) -> Item:
    square = as_square(item) if isinstance(item, str) else None
    return (square[0], -square[1]) if square else Damage(f"{quoted(item)} is not a chess square")


def _of_moves(moves: Sequence[Any]) -> Transcript:
    def end(move: object, which: str) -> Item:
        is_move = isinstance(move, KnightMove)
        return getattr(move, which) if is_move else Damage(f"{quoted(move)} is not a KnightMove")

    slips = {
        index: wrong_departure(move.start, before.end, show_cell)
        for index, (before, move) in enumerate(pairwise(moves), 2)
        if isinstance(before, KnightMove)
        and isinstance(move, KnightMove)
        and move.start != before.end
    }
    return Transcript([end(moves[0], "start"), *(end(move, "end") for move in moves)], slips=slips)


def with_own_fields(transcript: Transcript, fields: Mapping[str, Any]) -> Transcript:
    """The transcript with the board, and the order (x, y), of a document in our own format."""
    if not fields:
        return transcript
    if version_of(fields) == "2" and not as_row(fields.get("holes")):
        raise ReadError("format version 2 is for boards with holes, and this document has none")
    board = transcript.board
    try:
        if "width" in fields or "height" in fields:
            sides = [_whole(fields[side]) for side in ("width", "height")]
            pairs = [fields.get("origin", (0, 0)), *in_memory(fields.get("holes", ()))]
            origin, *holes = ((_whole(x), _whole(y)) for x, y in pairs)
            board = Board(*sides, origin=origin, holes=holes)
    except (KeyError, TypeError, ValueError):
        raise ReadError(
            "this document's width, height and holes are not those of a board"
        ) from None
    return transcript._replace(is_bare=False, board=board, has_origin="origin" in fields)


def _whole(value: object) -> int:
    return int(str(value).removesuffix(".0"))
