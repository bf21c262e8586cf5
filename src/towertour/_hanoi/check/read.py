"""Read moves from text."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from towertour._base.arguments import choice
from towertour._base.violations import Damage
from towertour._base.wording import letters_number
from towertour._hanoi.check.naming import kind_of
from towertour._hanoi.check.notation import Notation
from towertour._hanoi.check.resolve import resolve
from towertour._hanoi.check.stated import Stated
from towertour._hanoi.check.transcript import Transcript
from towertour._hanoi.model import Move
from towertour._hanoi.rules import Name, Step
from towertour._intake.reading import Reading, reading_of, refuse_damage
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
    transcript = transcribe(text, layout_argument(layout), strict=False)
    steps: Sequence[Any] = list(transcript.steps)
    notation = resolve(transcript, Stated(), steps).notation
    places, first_disk = _natural_places(notation), notation.first_disk

    @cache
    def item(step: Step) -> Move | tuple[int, int] | Damage:
        if step.damage:
            return Damage(step.damage)
        if strangers := [name for name in (step.source, step.target) if name not in places]:
            return Damage(f"{notation.spell(strangers[0])} is not a tower's name like the others")
        ends = places[step.source], places[step.target]
        if step.disk is not None and step.disk < first_disk:
            return Damage(f"there is no disk {step.disk}: the others count from {first_disk}")
        return ends if step.disk is None else Move(step.disk - first_disk, *ends)

    items = list(map(item, steps))
    refuse_damage((transcript.line(at), d) for at, d in enumerate(items) if isinstance(d, Damage))
    return reading_of((move for move in items if not isinstance(move, Damage)), transcript)


def _natural_places(notation: Notation) -> dict[Name, int]:
    """The towers' numbers from 0, with gaps for those that the answer happens not to use."""
    keys = notation.naming.keys
    numbers = [key for key in keys if isinstance(key, int)]
    if len(numbers) == len(keys):
        first = 0 if notation.first_disk == 0 else min(*numbers, 1)
        return {key: key - first for key in numbers}
    if kind_of(keys) == "letters" and keys[0] in ("a", "b", "c"):  # unlike X, Y, Z
        return {key: letters_number(str(key)) for key in keys}
    return {key: place for place, key in enumerate(keys)}


def layout_argument(layout: object) -> str | None:
    return None if layout is None else choice("layout", layout, MOVE_LAYOUTS)


def transcribe(text: Text, layout: str | None, strict: bool) -> Transcript:
    from towertour._hanoi.check.layouts import text_transcript  # late, to keep the import quick

    return text_transcript(text, layout, strict)
