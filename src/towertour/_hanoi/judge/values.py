"""Make a transcript of Python objects: moves, pairs, triples, records or positions."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, TypeVar

from towertour._base.arguments import as_integer
from towertour._base.errors import ReadError
from towertour._base.violations import Damage
from towertour._base.wording import quoted
from towertour._hanoi.arguments import move_parts
from towertour._hanoi.judge.transcript import Names, Stack, Transcript, transcript_of_positions
from towertour._hanoi.model import Move, Tower, Towers
from towertour._hanoi.rules import Step, damaged_step

T = TypeVar("T")


def step_of(item: Any, names: Names) -> Move | Step:
    if isinstance(item, Move):
        return item
    parts = move_parts(item)
    if len(parts) in (2, 3):
        disk = as_integer(parts[0]) if len(parts) == 3 else None
        source, target = map(names.of, parts[-2:])
        if source is not None and target is not None and (disk is None) == (len(parts) == 2):
            return Step(disk, source, target)
    return damaged_step(
        Damage(f"{quoted(item)} is not a Move, (source, target) or (disk, source, target)")
    )


def one_of_each(items: Sequence[T]) -> list[T]:
    """The different objects among some items, which in a long answer are only a few."""
    return [*{id(item): item for item in items}.values()]


def steps_of(items: Sequence[Any], names: Names) -> Sequence[Move | Step]:
    kinds = set(map(type, items))
    if kinds <= {Move}:
        return items
    # A long list has few different moves. The types come first, since 1.0 and True equal 1.
    if kinds <= {tuple, list} and set(map(type, chain.from_iterable(items))) <= {int, str}:
        steps = {row: step_of(row, names) for row in dict.fromkeys(map(tuple, items))}
        return list(map(steps.__getitem__, map(tuple, items)))
    return [step_of(item, names) for item in items]


def is_position(item: object) -> bool:
    if isinstance(item, Towers):
        return True
    parts = list(item.values()) if isinstance(item, Mapping) else item
    return (
        isinstance(parts, list | tuple)
        and len(parts) > 2
        and all(isinstance(part, list | tuple | Tower) for part in parts)
    )


def positions_transcript(items: Iterable[Any]) -> Transcript:
    names = Names()
    positions = [position_of(item, names) for item in items]
    if positions and isinstance(positions[0], Step) and positions[0].damage:
        raise ReadError(positions[0].damage.reason)
    return transcript_of_positions(positions)._replace(spelling=names.spelling)


def position_of(item: Any, names: Names) -> list[Stack] | Step:
    if is_position(item):
        labelled = item.items() if isinstance(item, Mapping) else ((None, part) for part in item)
        stacks = [
            Stack(names.of(name), place, tuple(map(as_integer, disks)))  # type: ignore[arg-type]
            for place, (name, disks) in enumerate(labelled)
        ]
        disks = [disk for stack in stacks for disk in stack.disks]
        if all(disk is not None and disk.bit_length() < 64 for disk in disks):
            return stacks
    return damaged_step(Damage(f"{quoted(item)} is not a position"))


def with_own_fields(transcript: Transcript, fields: Mapping[str, Any]) -> Transcript:
    """The transcript, counting disks and towers from 0 if a document of our format held it."""
    return transcript._replace(from_zero=True) if fields else transcript
