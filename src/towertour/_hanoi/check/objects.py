"""Make an answer of Python objects: moves, pairs, triples, records or positions."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

from towertour._base.arguments import as_integer, as_row
from towertour._base.errors import ReadError
from towertour._base.wording import quoted
from towertour._hanoi.check.transcript import (
    Stack,
    Transcript,
    answer_of_positions,
    bare_name,
    name_key,
)
from towertour._hanoi.model import Move, Tower, Towers
from towertour._hanoi.rules import Name, Step, damaged_step

_KEYS = (
    ("disk", "disc", "disk_id"),
    ("source", "from", "src", "from_peg"),
    ("target", "to", "dst", "to_peg"),
)


class Steps(dict[Name, str]):
    """Turns items into steps. As a mapping, it has the spelling of each name that it met."""

    def of(self, item: Any) -> Move | Step:
        if isinstance(item, Move):
            return item
        parts = self._record(item) if isinstance(item, Mapping) else as_row(item) or ()
        if len(parts) in (2, 3):
            disk = as_integer(parts[0]) if len(parts) == 3 else None
            source, target = map(self.name, parts[-2:])
            if source is not None and target is not None and (disk is None) == (len(parts) == 2):
                return Step(disk, source, target)
        return damaged_step(
            f"{quoted(item)} is not a Move, (source, target) or (disk, source, target)"
        )

    def all_of(self, items: Sequence[Any]) -> Sequence[Move | Step]:
        kinds = set(map(type, items))
        if kinds <= {Move}:
            return items
        # A long list has few different moves. The types come first, since 1.0 and True equal 1.
        if kinds <= {tuple, list} and set(map(type, chain.from_iterable(items))) <= {int, str}:
            steps = {row: self.of(row) for row in dict.fromkeys(map(tuple, items))}
            return list(map(steps.__getitem__, map(tuple, items)))
        return list(map(self.of, items))

    def name(self, value: object) -> Name | None:
        if not isinstance(value, str):
            return as_integer(value)
        key = name_key(bare_name(value))
        if isinstance(key, str):
            self.setdefault(key, bare_name(value))
        return None if key == "" else key

    @staticmethod
    def _record(record: Mapping[Any, Any]) -> tuple[Any, ...]:
        found = [[record[key] for key in keys if key in record] for keys in _KEYS]
        return tuple(chain(*found)) if len(found[1]) == len(found[2]) == 1 else ()


def is_position(item: object) -> bool:
    if isinstance(item, Towers):
        return True
    parts = list(item.values()) if isinstance(item, Mapping) else item
    return (
        isinstance(parts, list | tuple)
        and len(parts) > 2
        and all(isinstance(part, list | tuple | Tower) for part in parts)
    )


def positions_answer(items: Iterable[Any]) -> Transcript:
    names = Steps()
    positions = [_position(item, names) for item in items]
    if positions and isinstance(positions[0], Step):
        raise ReadError(positions[0].damage)
    return answer_of_positions(positions)._replace(spelling=names)


def _position(item: Any, names: Steps) -> list[Stack] | Step:
    if is_position(item):
        labelled = item.items() if isinstance(item, Mapping) else ((None, part) for part in item)
        stacks = [
            Stack(names.name(name), place, tuple(map(as_integer, disks)))  # type: ignore[arg-type]
            for place, (name, disks) in enumerate(labelled)
        ]
        if not any(None in stack.disks for stack in stacks):
            return stacks
    return damaged_step(f"{quoted(item)} is not a position")
