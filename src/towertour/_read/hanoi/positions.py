"""Read positions, such as "A: 2 1, B: -, C: -" or "[2, 1] [] []", and the moves between them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from towertour._base.wording import counted, quoted
from towertour._hanoi.model import Tower, Towers
from towertour._read.columns import is_blank, whole_number
from towertour._read.dialect import Table
from towertour._read.hanoi.words import NAMES, SIDES, TOWER, Name, Written, key_of, name_of
from towertour._read.listing import Listing, Memo, ShownTower, listing_of
from towertour._read.page import PASSED, Page

Position = Sequence[ShownTower]

_DISKS = r"\d{1,9}(?:[ ,]++\d{1,9}\b(?!\ *[:=]))*+"
_BRACKETED = rf"[\[(]\ *+(?:{_DISKS},?\ *+)?[\])]"
_UNNAMED = re.compile(rf"[\[(]?{_BRACKETED}(?:[ ,|]*+{_BRACKETED}){{2,}}+[\])]?")
_NAMED = re.compile(
    rf"""(?x) (?<!\w)
    (?: (?P<name> (?i:(?:{TOWER})[ _]?(?:\d+|[a-z]|{NAMES})|{"|".join(SIDES)}) | [A-Z] )
      | (?P<other> (?i:{NAMES})|\w ) )
    (?:\ \(\w+\))? ['"]?
    (?: \ *[:=]?\ *(?P<inside>{_BRACKETED})
      | (?(name)|(?!)) \ *:\ *
        (?: (?P<bare>{_DISKS})\.* | \(?(?i:empty)\)? | [-–—_.]++(?!>) | $ ) )"""
)
_MAY_SHOW = re.compile(r"[\[(][ \d]*+[,\])]|:(?: *+[-–—_.\d(eE]| *$)|\[")
_ONLY_LABEL = re.compile(
    r"(?i)\W*+(?:(?:step|move|state|position|after|start|initial|final)\W*+)*+\d*+\W*+(?:\w+\))?"
)
_ONE_TOWER = re.compile(rf"(?i)(?:(?:{TOWER}|state)[ _]?)?([a-h])|(?:{TOWER})[ _]?(\d+|{NAMES})")
_NOT_NOW = re.compile(r"(?i)before|start|initial|goal|target|final|want")  # in the name of a column
_IS_GOAL = re.compile(r"(?i)\b(?:goal|target|want|desired)\b(?!\))")


class Found(NamedTuple):
    towers: list[ShownTower]
    first: int  # the indices of its lines
    last: int


def disks_in(text: str, most: int | None) -> tuple[int, ...]:
    """The numbers of a stack. Digits that run together are each a disk, where so many cannot be."""
    numbers = re.findall(r"\d{1,9}", text)
    if len(numbers) == 1 and int(numbers[0]) > (most or 20) and (most or 9) < 10:
        numbers = list(numbers[0])
    return tuple(map(int, numbers))


def towers_in(text: str, most: int | None) -> tuple[list[ShownTower], str]:
    """The towers that a line shows, and the rest of it."""
    if not _MAY_SHOW.search(text):
        return [], text
    if unnamed := _UNNAMED.search(text):
        stacks = [disks_in(it, 10) for it in re.findall(_BRACKETED, unnamed[0])]
        if _are_stacks(stacks):
            towers = [ShownTower(None, place, disks) for place, disks in enumerate(stacks)]
            return towers, text.replace(unnamed[0], " ", 1)
    named, rest = list(_NAMED.finditer(text)), _NAMED.sub(" ", text)
    stacks = [disks_in(it["inside"] or it["bare"] or "", most) for it in named]
    names = [name_of(it["name"] or it["other"]) for it in named]
    towers = list(map(ShownTower, names, range(len(named)), stacks))
    if len(named) == 1 and (named[0]["name"] or named[0]["other"].isalpha()):
        is_alone = re.fullmatch(r"[^\w>]*+(?:[\w ]+\))?\W*", rest.lstrip("> "))
        return (towers, "") if is_alone else ([], text)
    is_whole = len(set(names)) == len(names) > 2
    return (towers, rest) if is_whole and _are_stacks(stacks) else ([], text)


def _are_stacks(stacks: Sequence[Sequence[object]]) -> bool:
    """Whether some lists of numbers are towers, and not moves, which repeat their numbers."""
    disks = [disk for stack in stacks for disk in stack]
    return not all(stacks) or set(disks) in ({*range(len(disks))}, {*range(1, len(disks) + 1)})


def is_position(item: object) -> bool:
    stacks = list(item.values()) if isinstance(item, Mapping) else item
    if isinstance(stacks, Towers):
        return True
    if not isinstance(stacks, list | tuple) or len(stacks) < 3:
        return False
    seen = set[object]()
    for stack in stacks:
        if not isinstance(stack, list | tuple | Tower) or not {*map(type, stack)} <= {int, float}:
            return False
        if stack and not seen.isdisjoint(stack) and all(stacks[:100]):
            return False  # moves repeat their numbers at once
        seen.update(stack)
    return _are_stacks(stacks)


def position_of(item: Any) -> Position | None:
    """The position that an object is, if it is one."""
    try:
        named = item.items() if isinstance(item, Mapping) else [(None, stack) for stack in item]
        stacks = [(name_of(name), tuple(map(whole_number, stack))) for name, stack in named]
    except TypeError:
        return None
    if len(stacks) < 3 or any(None in disks for _, disks in stacks):
        return None
    return [ShownTower(name, at, disks) for at, (name, disks) in enumerate(stacks)]  # type: ignore[arg-type]


def of_objects(items: Sequence[object]) -> Listing[Written]:
    """The moves between positions that are objects."""
    whole = listing_of(items, list(map(position_of, items)), "positions", "a position")
    listing = moves_between(whole.steps)
    listing.is_exact = isinstance(items[0], Towers)
    return listing.spoil(len(listing), None, whole.damage.cause) if whole.damage else listing


def in_columns(table: Table, most: int | None) -> dict[int, list[ShownTower]]:
    """The towers that each row shows, by the rows up to it; none where they are garbled."""

    def shown_in(value: object, name: str) -> Position | None:
        if not (tower := _ONE_TOWER.fullmatch(name.strip())):
            return towers_in(value, most)[0] if isinstance(value, str) else position_of(value)
        text = str(whole_number(value) if isinstance(value, float) else value)
        is_stack = is_blank(text) or re.fullmatch(r"(?i)[\d\s,.\[\]()]*|\W*empty\W*", text)
        return (
            [ShownTower(name_of(tower[1] or tower[2]), 0, disks_in(text, most))]
            if is_stack
            else None
        )

    shown, garbled = dict[int, list[ShownTower]](), dict[int, list[ShownTower]]()
    has_towers = sum(bool(_ONE_TOWER.fullmatch(name.strip())) for name in table.names) > 1
    for name, column in zip(table.names, table.columns, strict=True):
        is_wanted = has_towers if _ONE_TOWER.fullmatch(name.strip()) else not _NOT_NOW.search(name)
        if is_wanted and any(shown_in(value, name) for value in column[:3]):
            for row, value in enumerate(column):
                line = table.lines[row] if table.lines else None
                if towers := shown_in(value, name):
                    shown.setdefault(row + 1, []).extend(it._replace(line=line) for it in towers)
                elif not is_blank(value):
                    garbled[row + 1] = []
    return dict(sorted((shown | garbled).items()))


def take_positions(page: Page, most: int | None) -> list[Found]:
    """Take the positions out of a page's lines, but for those that only state the goal."""
    shows = Memo[str, tuple[list[ShownTower], str]](partial(towers_in, most=most))
    showing = {text for text in filter(_MAY_SHOW.search, set(page.lines)) if shows[text][0]}
    found: list[Found] = []
    is_open = False
    for at, text in enumerate(page.lines) if showing else ():
        if text not in showing:
            is_open = is_open and not text.strip()
            continue
        towers = [tower._replace(line=page.numbers[at]) for tower in shows[text][0]]
        if (
            is_open
            and len(towers) == 1
            and all(towers[0].name != it.name for it in found[-1].towers)
        ):
            found[-1].towers.append(towers[0]._replace(place=len(found[-1].towers)))
            found[-1] = found[-1]._replace(last=at)
        else:
            found.append(Found(towers, at, at))
        is_open = len(towers) == 1
    found = [it for it in found if len(it.towers) > 1]
    kept = [it for it in found if not _is_goal(page, it.first, shows[page.lines[it.first]][1])]
    for _, first, last in found:
        for at in range(first, last + 1):
            rest = shows[page.lines[at]][1]
            page.lines[at] = PASSED if _ONLY_LABEL.fullmatch(rest) else rest
    return kept


def _is_goal(page: Page, at: int, rest: str) -> bool:
    above = [line for line in page.lines[max(at - 2, 0) : at] if line.rstrip().endswith(":")]
    return any(_IS_GOAL.search(text) and " to " not in text for text in [rest, *above])


def beside_moves(listing: Listing[Written], found: list[Found], page: Page) -> None:
    """Give a list the positions among its moves, and take them out of those `found`."""
    first, last = listing.span or (0, 0)
    low = bisect_left(found, first, key=lambda it: page.numbers[it.last])
    high = bisect_right(found, last, key=lambda it: page.numbers[it.first])
    is_last_shown = low < high and page.numbers[found[high - 1].first] == last
    reach = 4 if low < high else 1  # where positions are shown, a title may come between
    if not is_last_shown and high < len(found) and page.numbers[found[high].first] <= last + reach:
        high += 1
    if low and page.numbers[found[low - 1].last] == first - 1:
        is_alone = low < 2 or found[low - 2].last < found[low - 1].first - 2
        low -= 1 if is_alone and not listing.damage else 0
    shown: dict[int, list[ShownTower]] = {}
    for position in found[low:high]:
        count = bisect_right(listing.lines, page.numbers[position.first])
        shown.setdefault(count, []).extend(position.towers)
    listing.shown = shown
    del found[low:high]


def lists_of_positions(found: Sequence[Found], page: Page) -> Iterator[Listing[Written]]:
    """Yield the lists that positions make. A new one begins where the first recurs."""
    starts = [0]
    for at, (before, position) in enumerate(pairwise(found), 1):
        is_first = _places(position.towers) == _places(found[starts[-1]].towers)
        if is_first and len(_moved(before.towers, position.towers)) > 1 and not page.is_marked:
            starts.append(at)
    for start, stop in pairwise([*starts, len(found)] if found else ()):
        own = found[start:stop]
        listing = moves_between([it.towers for it in own])
        listing.span = page.numbers[own[0].first], page.numbers[own[-1].last]
        for at in page.words(range(own[0].first - 1, own[-1].last + 3)):
            if re.search(r"\[\W*\d|\d\W*\]|\.\.\.|^\W*\?", page.lines[at]):
                after = bisect_left(listing.lines, page.numbers[at])
                listing.spoil(after, page.numbers[at], f"{quoted(page.lines[at])} is no position")
        singles = sum(len(_moved(a.towers, b.towers)) == 1 for a, b in pairwise(own))
        if singles < 2 or 2 * singles < len(own) - 1:
            listing.doubt = "these positions may only illustrate the puzzle"
        yield listing


def moves_between(positions: Sequence[Position]) -> Listing[Written]:
    """The moves that lead from each position to the next. Each position is checked as well."""
    steps: list[Written] = []
    lines: list[int] = []
    shown = {0: [*positions[0]]}
    listing = Listing[Written](steps, "positions", lines, shown=shown)
    for before, after in pairwise(positions):
        if len(before) != len(after):
            cause = f"this position has {counted(len(after), 'tower')}, not {len(before)}"
            return listing.spoil(len(steps), after[0].line, cause)
        if moved := _moved(before, after):
            steps.append(min(moved))
            lines += [after[0].line] if after[0].line else []
        shown.setdefault(len(steps), []).extend(after)
    return listing


def _places(position: Position) -> dict[int, Name]:
    return {disk: it.place if it.name is None else it.name for it in position for disk in it.disks}


def _moved(before: Position, after: Position) -> list[Written]:
    old, new = _places(before), _places(after)
    moved = (disk for disk in old if disk in new and key_of(old[disk]) != key_of(new[disk]))
    return [Written(disk, old[disk], new[disk]) for disk in moved]
