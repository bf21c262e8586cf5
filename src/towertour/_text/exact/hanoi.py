"""Make a transcript of moves that a parser has read, and read the positions in a string."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, pairwise
from typing import Any

from towertour._base.violations import Damage, misnumbered
from towertour._hanoi.judge.stated import Stated
from towertour._hanoi.judge.transcript import TOWER_WORDS, Names, Stack, Transcript, bottom_first
from towertour._hanoi.judge.values import is_position, position_of, positions_transcript, role_of
from towertour._hanoi.rules import Name, Step, damaged_step
from towertour._text.exact.roles import (
    MOVE_ROLES,
    PLACE_WORDS,
    SOURCE_WORDS,
    TARGET_WORDS,
    roles_of,
)
from towertour._text.exact.syntax import Parsed, item_lines, item_span
from towertour._text.exact.table import (
    WORD,
    Lines,
    Memo,
    NotExactError,
    Row,
    Table,
    damaged,
    header_words,
    records_of,
    whole_number,
)
from towertour._text.exact.template import Matches

_DISKS = r"\d++(?:[ ,-]++\d++)*+"
_STACK = rf"[\[(][ ]*+(?:{_DISKS},?|(?i:empty))?[ ]*+[\])]"
_UNNAMED = re.compile(rf"{_STACK}(?:[ ,;|]*+{_STACK}){{2,}}+")
_TOWER = f"(?:{TOWER_WORDS.replace(' ', '|')})"
_ROLES = f"{SOURCE_WORDS} {TARGET_WORDS} aux auxiliary spare".replace(" ", "|")
_NAMED = re.compile(
    rf"""(?i)\b(?:
        {_TOWER}[ _]?(?P<a>\d+|[a-z]{{1,3}}|[a-z]+(?=["']?[ :=]*[\[(]))["']?[ ]*+(?:[:=]|(?=[\[(]))
      | (?P<b>[a-z]|{PLACE_WORDS.replace(" ", "|")})(?:[ ]{_TOWER})?["']?[ ]*+(?::|=?[ ]*+(?=[\[(]))
      | (?P<c>{_ROLES})(?:[ ]{_TOWER})?["']?[ ]*+[:=][ ]*+(?=[\[(])
    )[ ]*+(?P<disks>{_STACK}|{_DISKS}|-(?!>)|empty|none|(?=[,;|.]|$))""",
    re.VERBOSE,
)
_MARKS = " \t,;|.()[]{}\"'"
_MOST_STACKS = 64  # on a line with no empty tower, which can hardly be more than one position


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


def split_position(text: str) -> tuple[str, tuple[Stack, ...]]:
    """The text before the positions that end a line, and their stacks."""
    if not ("[" in text or "(" in text or ":" in text or "=" in text):
        return text, ()
    if ".." in text and re.search(r": *\d*\.\.", text):  # a slot for each disk, as in "A: 21.."
        text = re.sub(r"(?<=: )[\d.]{3,}(?!\S)", lambda s: f"[{' '.join(s[0].strip('.'))}]", text)
    has_empty = any(map(text.__contains__, ("[]", "()", "[ ]", "( )", "empty")))
    if has_empty or 2 < text.count("[") + text.count("(") < _MOST_STACKS:
        ending = _ending(_UNNAMED, text)
        positions = [found for found in ending if _is_position(_stacks(found[0]))]
        if positions and positions == ending[-len(positions) :]:
            rows = (enumerate(_stacks(found[0])) for found in positions)
            stacks = tuple(Stack(None, place, disks) for row in rows for place, disks in row)
            return text[: positions[0].start()], stacks
    after_words = text[len(text.rstrip(_MARKS + "0123456789-:=")) :]  # the last tower's disks
    if after_words.count("[") < 3:
        named = _ending(_NAMED, text)
        before = text[: named[0].start()] if named else text
        if len(named) > 1 or not before.strip(_MARKS):
            stacks = tuple(Stack(f["a"] or f["b"] or f["c"], 0, _disks(f["disks"])) for f in named)
            return before, stacks
    return text, ()


def _ending(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """The matches that run to the end of a text, with only marks between them."""
    found: list[re.Match[str]] = []
    for match in pattern.finditer(text):
        if found and text[found[-1].end() : match.start()].strip(_MARKS + "->→"):
            found.clear()
        found.append(match)
    return found if found and not text[found[-1].end() :].strip(_MARKS + "✓✔✅") else []


def _disks(text: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", text)))


def _stacks(text: str) -> list[tuple[int, ...]]:
    return list(map(_disks, re.findall(_STACK, text)))


def _is_position(stacks: Sequence[tuple[int, ...]]) -> bool:
    """Whether lists of numbers are towers, and not pairs or triples."""
    disks = sorted(disk for stack in stacks for disk in stack)
    if not disks or (disks[0] > 1 and all(stacks)):
        return False
    if disks == list(range(disks[0], disks[0] + len(disks))):
        return True
    # With a disk lost or doubled, an empty tower still shows it, unless it is one among many moves.
    return not all(stacks) and (
        len(stacks) == 3 or len(set(map(len, stacks))) > 2 or stacks.count(()) > 1
    )


def grouped(stacks: Sequence[Stack]) -> list[list[Stack]]:
    """Stacks as positions. One begins at place 0, or where the first name comes again."""
    positions: list[list[Stack]] = []
    for stack in stacks:
        if not positions or (stack.place == 0 and stack.name == positions[-1][0].name):
            positions.append([])
        positions[-1].append(stack._replace(place=len(positions[-1])))
    return positions
