"""Make a transcript of moves that a parser has read."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain, pairwise
from typing import Any

from towertour._base.violations import Damage, misnumbered
from towertour._hanoi.judge.stated import Stated
from towertour._hanoi.judge.transcript import Names, Stack, Transcript, bottom_first
from towertour._hanoi.judge.values import is_position, position_of, positions_transcript, role_of
from towertour._hanoi.rules import Name, Step, damaged_step
from towertour._text.exact.roles import MOVE_ROLES, roles_of
from towertour._text.exact.syntax import Parsed, item_lines, item_span
from towertour._text.exact.table import (
    Lines,
    Memo,
    NotExactError,
    Records,
    Row,
    Table,
    damaged,
    records_of,
    whole_number,
)
from towertour._text.exact.template import Matches


def moves_of_parsed(parsed: Parsed, stated: Stated) -> Transcript:
    """Pairs, triples, positions or records."""
    items = parsed.value
    if isinstance(items, list | tuple) and items:
        span, lines = (
            item_span(parsed.region),
            Lines(len(items), partial(item_lines, parsed.region)),
        )
        if _are_moves(items):
            return moves_of_rows(map(tuple, items), Names(), _refused)._replace(
                lines=lines, span=span
            )
        if len(items) > 1 and all(map(is_position, items)):
            return positions_transcript(items)._replace(
                layout="positions", lines=lines[1:], span=span
            )
    if table := records_of(parsed):
        return moves_of_table(table)
    raise NotExactError


def _refused(row: Row) -> Damage:
    raise NotExactError  # its strings may be whole phrases


def _are_moves(items: Sequence[Any]) -> bool:
    if not set(map(type, items)) <= {list, tuple} or set(map(len, items)) not in ({2}, {3}):
        return False
    if not set(map(type, chain.from_iterable(items))) <= {int, str}:
        return False
    *disk, source, target = map(whole_number, items[0])
    numbers = (whole_number(item[0]) or 0 for item in items)
    are_steps = disk and len(items) > 3 and all(a < b for a, b in pairwise(numbers))
    return (source is None) == (target is None) and not are_steps


def moves_of_table(table: Table) -> Transcript:
    roles = roles_of(table.names, MOVE_ROLES, role_of)
    disk = roles.get("disk", roles.get("size"))
    if not {"source", "target"} <= roles.keys() or "tower" in roles or ("n" in roles and not disk):
        raise NotExactError
    columns = [*filter(None, [disk]), roles["source"], roles["target"]]
    names = Names()
    found = moves_of_rows(table.rows(columns), names, table.damage)
    steps: Any = found.steps
    if not steps:
        raise NotExactError
    table.check_ends(steps[0].damage, steps[-1].damage)
    return found._replace(
        lines=Lines(len(steps), table.find_lines),
        span=table.span,
        remarks=table.remarks(roles.values()),
        shown=_shown(table, roles.get("state"), names),
    )


def moves_of_rows(rows: Iterable[Row], names: Names, damage: Callable[[Row], Damage]) -> Transcript:
    """Of rows that are (source, target) or (disk, source, target)."""

    def tower(field: object) -> Name | None:
        number = whole_number(field)
        name = names.of(field) if number is None else number
        return name if isinstance(name, int) or re.fullmatch(r"\w+", name or "") else None

    def step(row: Row) -> Step:
        disk = whole_number(row[0]) if len(row) == 3 else None
        source, target = map(tower, row[-2:])
        if source is None or target is None or (len(row) == 3 and disk is None and row[0] != ""):
            return damaged_step(damage(row))
        return Step(disk, source, target)

    shared = Memo(step)
    steps = list(map(shared.__getitem__, rows))
    distinct = list(shared.values())
    layout = "triples" if any(step.disk is not None for step in distinct) else "pairs"
    return Transcript(steps, layout, spelling=names.spelling, distinct=distinct)


def _shown(table: Table, column: Any, names: Names) -> Any:
    """The positions that records show beside their moves, by the number of moves before them."""
    if not isinstance(table, Records):
        if column is not None:
            raise NotExactError  # they are written in some notation
        return {}
    shown: dict[int, list[Stack]] = {}
    for made, record in enumerate(table.records, 1):
        for key, field in record.items():
            if type(field) in (list, tuple, dict) or key == column:
                stacks = position_of(field, names)
                if not isinstance(stacks, Step):
                    shown.setdefault(made - ("before" in str(key).lower()), []).extend(stacks)
                elif is_position(field) or (key == column and re.search(r"\d", str(field))):
                    raise NotExactError
    return bottom_first(dict(sorted(shown.items())))


def moves_of_matches(found: Matches) -> Transcript:
    moves = moves_of_rows(found.rows(["disk", "source", "target"]), Names(), damaged)
    steps: Any = moves.steps
    for at, (before, number) in enumerate(pairwise(found.numbers()), 1):
        if number != before + 1:
            steps[at] = damaged_step(misnumbered(number, before))
    steps = found.with_damage(steps, lambda damage, _: damaged_step(damage))
    return moves._replace(
        steps=steps, lines=found.all_lines(), span=found.span, remarks=found.remarks
    )
