"""Make a transcript of moves that a parser has read."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain, pairwise
from typing import Any

from towertour._base.violations import misnumbered
from towertour._hanoi.judge.stated import Stated
from towertour._hanoi.judge.transcript import Names, Transcript
from towertour._hanoi.judge.values import is_position, positions_transcript
from towertour._hanoi.rules import Name, Step, damaged_step, sound_steps
from towertour._text.exact.fields import Fields, Lines, Memo, damaged, whole_number
from towertour._text.exact.syntax import Parsed, item_lines, item_span
from towertour._text.exact.template import Matches


def moves_of_parsed(parsed: Parsed, stated: Stated) -> Transcript | None:
    """The moves of a list of pairs, triples or positions, if all its values are plain."""
    items = parsed.value
    if not isinstance(items, list | tuple) or not items:
        return None
    span, lines = item_span(parsed.region), Lines(len(items), partial(item_lines, parsed.region))
    if _are_moves(items):
        found = moves_of_rows(map(tuple, items), Names())
        is_plain = len([*sound_steps(found.distinct or ())]) == len(found.distinct or ())
        return found._replace(lines=lines, span=span) if is_plain else None
    if len(items) > 1 and all(map(is_position, items)):
        return positions_transcript(items)._replace(layout="positions", lines=lines[1:], span=span)
    return None


def _are_moves(items: Sequence[Any]) -> bool:
    if not set(map(type, items)) <= {list, tuple} or set(map(len, items)) not in ({2}, {3}):
        return False
    if not set(map(type, chain.from_iterable(items))) <= {int, str}:
        return False
    *disk, source, target = map(whole_number, items[0])
    numbers = (whole_number(item[0]) or 0 for item in items)
    are_steps = disk and len(items) > 3 and all(a < b for a, b in pairwise(numbers))
    return (source is None) == (target is None) and not are_steps


def moves_of_rows(rows: Iterable[Fields], names: Names, shape: str = r"\w+") -> Transcript:
    """The moves of rows that are (source, target) or (disk, source, target).

    `shape` is a pattern for a tower's name.
    """

    def tower(field: object) -> Name | None:
        number = whole_number(field)
        name = names.of(field) if number is None else number
        return name if isinstance(name, int) or re.fullmatch(shape, name or "") else None

    def step(row: Fields) -> Step:
        disk = whole_number(row[0]) if len(row) == 3 else None
        source, target = map(tower, row[-2:])
        if source is None or target is None or (len(row) == 3 and disk is None and row[0] != ""):
            return damaged_step(damaged(row))
        return Step(disk, source, target)

    shared = Memo(step)
    steps = list(map(shared.__getitem__, rows))
    distinct = list(shared.values())
    layout = "triples" if any(step.disk is not None for step in distinct) else "pairs"
    return Transcript(steps, layout, spelling=names.spelling, distinct=distinct)


def moves_of_matches(found: Matches) -> Transcript:
    moves = moves_of_rows(found.rows(["disk", "source", "target"]), Names())
    steps: Any = moves.steps
    for at, (before, number) in enumerate(pairwise(found.numbers()), 1):
        if number != before + 1:
            steps[at] = damaged_step(misnumbered(number, before))
    steps = found.with_damage(steps, lambda damage, _: damaged_step(damage))
    return moves._replace(
        steps=steps, lines=found.all_lines(), span=found.span, remarks=found.remarks
    )
