"""Make a walk of Python objects: pairs, rows of a grid, indices, squares or moves."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from towertour._base.answers import in_memory
from towertour._base.arguments import as_integer
from towertour._base.violations import Damage
from towertour._base.wording import quoted
from towertour._knight.board import KnightMove, as_square, show_cell
from towertour._knight.check.numbering import Value, grid_walk, index_walk
from towertour._knight.check.transcript import Transcript
from towertour._knight.rules import Item, as_items


def layout_of(sample: Sequence[Any]) -> str:
    """The layout that most of an answer's first items are in; "lines" for lines of text."""
    votes = [_layout_of_item(item) for item in sample] or ["coordinates"]
    return max(votes, key=votes.count)


def _layout_of_item(item: Any) -> str:
    if isinstance(item, str | bytes):
        is_square = isinstance(item, str) and "\n" not in item and as_square(item)
        return "squares" if is_square else "lines"
    if isinstance(item, KnightMove):
        return "moves"
    if as_integer(item) is not None:
        return "indices"
    try:
        return "coordinates" if len(item) == 2 else "grid"
    except (TypeError, OverflowError):
        return "coordinates"


def object_walk(items: Sequence[Any], layout: str) -> Transcript:
    if layout == "grid":
        return grid_walk([_row(row) for row in items]) if items else Transcript([])
    if layout == "indices":
        return index_walk([_integer(item) for item in items])
    if layout == "squares":
        return Transcript([_square(item) for item in items], "squares")
    if layout == "moves":
        return _moves_walk(items)
    return Transcript(list(as_items(items)))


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


def _moves_walk(moves: Sequence[Any]) -> Transcript:
    def end(move: object, which: str) -> Item:
        is_move = isinstance(move, KnightMove)
        return getattr(move, which) if is_move else Damage(f"{quoted(move)} is not a KnightMove")

    slips = {
        index: Damage(
            f"this move leaves from {show_cell(move.start)}, "
            f"but the knight is on {show_cell(before.end)}"
        )
        for index, (before, move) in enumerate(pairwise(moves), 2)
        if isinstance(before, KnightMove)
        and isinstance(move, KnightMove)
        and move.start != before.end
    }
    return Transcript([end(moves[0], "start"), *(end(move, "end") for move in moves)], slips=slips)
