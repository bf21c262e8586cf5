"""Write moves as text."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Literal, get_args

from towertour._base.arguments import choice, instance, iterator
from towertour._base.documents import MOVES_FORMAT, json_lines
from towertour._hanoi.model import Move, Position, Towers, position_argument, tower_letter

MoveStyle = Literal["steps", "towers", "letters", "json", "csv"]

MOVE_STYLES: tuple[MoveStyle, ...] = get_args(MoveStyle)
CSV_HEADER = "disk,source,target"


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
    each = (instance("a move", move, Move) for move in iterator("moves", moves, "Move objects"))
    if style == "steps":
        return (f"=> Move disk# {m.disk} from tower {m.source} to tower {m.target}" for m in each)
    if style == "letters":
        return (_lettered(m.disk, m.source, m.target) for m in each)
    if style == "json":
        return json_lines(
            MOVES_FORMAT, 1, {}, "moves", (f"[{m.disk}, {m.source}, {m.target}]" for m in each)
        )
    if style == "csv":
        return chain([CSV_HEADER], (f"{m.disk},{m.source},{m.target}" for m in each))
    if position is None:
        raise ValueError("the towers style needs start=, such as Towers.stacked(disks)")
    return _with_positions(each, position)


@lru_cache(maxsize=256)
def _lettered(disk: int, source: int, target: int) -> str:
    return f"Move disk {disk + 1} from {tower_letter(source)} to {tower_letter(target)}"


def _with_positions(moves: Iterable[Move], position: Towers) -> Iterator[str]:
    yield from str(position).splitlines()
    for move in moves:
        position = position.apply(move)
        yield f"Towers after moving {move.disk} from tower {move.source} to tower {move.target}"
        yield from str(position).splitlines()
