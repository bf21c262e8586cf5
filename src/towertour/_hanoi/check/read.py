"""Read moves from text."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from towertour._base.arguments import choice
from towertour._base.violations import Damage
from towertour._hanoi.check.resolve import infer, natural_places
from towertour._hanoi.check.stated import Stated
from towertour._hanoi.check.transcript import Transcript
from towertour._hanoi.model import Move
from towertour._hanoi.rules import Step
from towertour._intake.reading import Reading, refuse_damage
from towertour._intake.source import Text

MOVE_LAYOUTS = ("sentences", "pairs", "triples", "positions")


def read_moves(text: Text, *, layout: str | None = None) -> Reading[Move | tuple[int, int]]:
    """Read moves, legal or not, or raise ReadError with the line and the cause.

    The text is a `str`, `bytes` or a path. Disks and towers come out counted from 0: as a `Move`,
    or as (source, target) where the text names no disk. `layout` is `sentences`, `pairs`,
    `triples` or `positions`, and is needed only where the text is ambiguous.

    >>> list(read_moves("1. Move disk 1 from A to C.\\n2. A -> B"))
    [Move(disk=0, source=0, target=2), (0, 1)]
    """
    answer = text_answer(text, layout_argument(layout))
    puzzle = infer(answer, Stated()).notation
    places = natural_places(puzzle)

    @cache
    def item(step: Step) -> Move | tuple[int, int] | Damage:
        if step.damage:
            return Damage(step.damage)
        if strangers := [name for name in (step.source, step.target) if name not in places]:
            return Damage(f"{puzzle.spell(strangers[0])} is not a tower's name like the others")
        ends = places[step.source], places[step.target]
        if step.disk is not None and step.disk < puzzle.first_disk:
            return Damage(
                f"there is no disk {step.disk}: the others count from {puzzle.first_disk}"
            )
        return ends if step.disk is None else Move(step.disk - puzzle.first_disk, *ends)

    steps: Iterable[Any] = answer.steps
    items = list(map(item, steps))
    refuse_damage((answer.line(at), d) for at, d in enumerate(items) if isinstance(d, Damage))
    moves = tuple(move for move in items if not isinstance(move, Damage))
    assert answer.layout and answer.span
    return Reading(moves, answer.layout, answer.span, answer)


def layout_argument(layout: object) -> str | None:
    return None if layout is None else choice("layout", layout, MOVE_LAYOUTS)


def text_answer(text: Text, layout: str | None) -> Transcript:
    from towertour._hanoi.check.text.parse import parse_answer

    return parse_answer(text, layout)
