"""Write moves as text."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Literal, get_args

from towertour._base.arguments import choice, instance, iterator
from towertour._base.documents import MOVES_FORMAT, json_lines
from towertour._hanoi.model import (
    Move,
    Position,
    Towers,
    position_argument,
    tower_letter,
    tower_lines,
)

MoveStyle = Literal["steps", "towers", "letters", "json", "csv"]

MOVE_STYLES: tuple[MoveStyle, ...] = get_args(MoveStyle)
CSV_HEADER = "disk,source,target"

_LINES: dict[MoveStyle, str] = {
    "steps": "=> Move disk# {} from tower {} to tower {}",
    "towers": "Towers after moving {} from tower {} to tower {}",
    "letters": "Move disk {} from {} to {}",
    "json": "[{}, {}, {}]",
    "csv": "{},{},{}",
}


def format_moves(
    moves: Iterable[Move], style: MoveStyle = "steps", *, start: Position | None = None
) -> Iterator[str]:
    """Yield moves as lines of text, without line ends. `read_moves` reads every style back.

    `moves` are `Move` objects. `style` is "steps", "towers", "letters" (with disks from 1), "json"
    or "csv". "towers" shows every position, so it needs `start`, the one before the first move.

    >>> from towertour import solve_hanoi
    >>> list(format_moves(solve_hanoi(1), "letters"))
    ['Move disk 1 from A to B']
    """
    style = choice("style", style, MOVE_STYLES)
    position = None if start is None else position_argument("start", start)
    given = iterator("moves", moves, "Move objects")
    each = (move if type(move) is Move else instance("a move", move, Move) for move in given)
    if style == "towers":
        if position is None:
            raise ValueError("the towers style needs start=, such as Towers.stacked(disks)")
        return _with_positions(each, position)
    lines = (_line(style, move.disk, move.source, move.target) for move in each)
    if style == "json":
        return json_lines(MOVES_FORMAT, 1, {}, "moves", lines)
    return chain([CSV_HEADER], lines) if style == "csv" else lines


@lru_cache(maxsize=1024)
def _line(style: MoveStyle, disk: int, source: int, target: int) -> str:
    if style == "letters":
        return _LINES[style].format(disk + 1, tower_letter(source), tower_letter(target))
    return _LINES[style].format(disk, source, target)


def _with_positions(moves: Iterable[Move], position: Towers) -> Iterator[str]:
    yield from tower_lines(position)
    for move in moves:
        position = position.apply(move)
        yield _line("towers", move.disk, move.source, move.target)
        yield from tower_lines(position)
