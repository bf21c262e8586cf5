"""Make a transcript of moves that a parser has read."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, pairwise
from typing import Any

from towertour._base.violations import Damage, misnumbered
from towertour._hanoi.arguments import role_of
from towertour._hanoi.judge.stated import Stated
from towertour._hanoi.judge.transcript import Names, Stack, Transcript, bottom_first
from towertour._hanoi.judge.values import is_position, position_of, positions_transcript
from towertour._hanoi.rules import Name, Step, damaged_step
from towertour._text.exact.fields import (
    WORD,
    Lines,
    Memo,
    NotExactError,
    Row,
    damaged,
    header_words,
    whole_number,
)
from towertour._text.exact.positions import grouped, split_position
from towertour._text.exact.roles import (
    MOVE_ROLES,
    roles_of,
)
from towertour._text.exact.syntax import Parsed, item_lines, item_span
from towertour._text.exact.table import Table, records_of
from towertour._text.exact.template import Matches


def moves_of_parsed(parsed: Parsed, stated: Stated) -> Transcript:
    """Pairs, triples, positions or records."""
    items = parsed.value
    if isinstance(items, list | tuple) and items:
        span = item_span(parsed.region)
        lines = Lines(len(items), partial(item_lines, parsed.region))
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
    roles = roles_of(table, MOVE_ROLES, role_of)
    disk = roles.get("disk", roles.get("size"))
    if "n" in roles and _is_constant(table.column(roles["n"])):  # the size of the puzzle
        del roles["n"]
    if not {"source", "target"} <= roles.keys() or "tower" in roles or ("n" in roles and not disk):
        raise NotExactError
    columns = [*filter(None, [disk]), roles["source"], roles["target"]]
    names = Names()
    found = moves_of_rows(table.rows(columns), names, table.damage)
    steps: Any = found.steps
    if not steps:
        raise NotExactError
    table.check_ends(steps[0].damage, steps[-1].damage)
    if _may_be_footer(steps[-1], found.distinct or ()):
        raise NotExactError
    return found._replace(
        lines=Lines(len(steps), table.find_lines),
        span=table.span,
        remarks=table.remarks(roles.values()),
        shown=_shown(table, roles, names),
    )


def _is_constant(values: Iterator[Any]) -> bool:
    first, second = next(values, None), next(values, None)
    return first == second and all(value == first for value in values)


def _may_be_footer(last: Step, distinct: Iterable[Any]) -> bool:
    """Whether the last row begins with a word that is no other row's tower, as "Total" is."""
    towers = {end for step in distinct if step != last for end in (step.source, step.target)}
    is_word = not last.damage and WORD.search(str(last.source))
    return bool(is_word and towers) and last.source not in towers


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


def _shown(table: Table, roles: Mapping[str, Any], names: Names) -> Any:
    """The positions that rows show beside their moves, by the number of moves before them."""
    state, used = roles.get("state"), set(roles.values())
    in_text = Memo(partial(_position_in, names))
    others = [name for name in table.names if name == state or name not in used]
    columns: dict[Any, dict[int, list[Stack]]] = {}
    for made, fields in enumerate(table.fields(others) if others else ()):
        for key, field in fields:
            is_text = type(field) is str
            if not (is_text or type(field) in (list, tuple, dict) or key == state):
                continue
            stacks = in_text[field] if is_text else position_of(field, names)
            if stacks and not isinstance(stacks, Step):
                columns.setdefault(key, {})[made] = stacks
            elif is_position(field) or (key == state and re.search(r"\d", str(field))):
                raise NotExactError
    shown: dict[int, list[Stack]] = {}
    for key, positions in columns.items():
        name, is_full = header_words(key), _is_one_stack(positions.get(0, []))
        is_timed = key == state or "before" in name or "after" in name
        if is_full and not is_timed and _is_constant(iter(positions.values())):
            continue  # the puzzle's start or goal
        is_before = "before" in name or (is_full and "after" not in name)
        for made, stacks in positions.items():
            shown.setdefault(made + (not is_before), []).extend(stacks)
    return bottom_first(dict(sorted(shown.items())))


def _position_in(names: Names, text: str) -> list[Stack]:
    """The one whole position that ends a string."""
    positions = grouped(split_position(text)[1])
    stacks = positions[0] if len(positions) == 1 and len(positions[0]) > 2 else []
    return [stack._replace(name=names.of(stack.name)) for stack in stacks]


def _is_one_stack(position: Sequence[Stack]) -> bool:
    """Of several disks, which no first move leaves."""
    heights = [len(stack.disks) for stack in position if stack.disks]
    return len(heights) == 1 < heights[0]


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
