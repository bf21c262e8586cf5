"""Give roles to the values that the grammar left, from the table that a list's moves make."""

import operator
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from towertour._base.errors import ReadError
from towertour._base.violations import Damage
from towertour._base.wording import quoted
from towertour._text.finder.hanoi.phrases import Phrase, is_known_name, kind_of_value


class Written(NamedTuple):
    number: int | None  # that may be the step or the disk
    disk: str | None
    source: str
    target: str
    wording: tuple[str, ...]  # all that has no role, and so has to be the same in every move


def written(steps: Iterable[Phrase | Damage]) -> dict[Phrase, Written | None]:
    """What each different phrase says, or None if the table of its form fills no move."""
    tables: defaultdict[object, list[Phrase]] = defaultdict(list)
    for step in dict.fromkeys(steps):
        if isinstance(step, Phrase):
            tables[bool(step.ends), *map(kind_of_value, step.rest)].append(step)
    found: dict[Phrase, Written | None] = {}
    for phrases in tables.values():
        found |= zip(phrases, _rows(phrases), strict=True)
    return found


def _rows(phrases: Sequence[Phrase]) -> list[Written | None]:
    columns = list(zip(*(phrase.rest for phrase in phrases), strict=True))
    numbers = [at for at, column in enumerate(columns) if kind_of_value(column[0]) == "number"]
    varying = [at for at, column in enumerate(columns) if len(set(column)) > 1]
    ends = [] if phrases[0].ends else _named_ends(columns, varying)
    # A move has room for a disk and a step number, and for two towers unless it has them already.
    needed = 0 if ends or phrases[0].ends else 2
    room = needed + all(phrase.disk is None for phrase in phrases)
    steps = [at for at in numbers if _mostly_counts(list(map(int, columns[at])))]
    if len(numbers) > room and steps and (len(phrases) > 1 or steps[0] == numbers[0]):
        numbers.remove(steps[0])
        steps = steps[:1]
    else:
        steps = []
    while len(numbers) > room and (constant := [at for at in numbers if at not in varying]):
        numbers.remove(constant[0])
    if len(numbers) < needed or len(numbers) > room + 1:
        return [None] * len(phrases)
    if needed:
        ends, numbers = numbers[-2:], numbers[:-2]
    if ends and columns[ends[1] - 1][0].lower() == "from":  # "C receives disk 1 from A"
        ends.reverse()
    spare = numbers[-1:] if room > needed else []
    unplaced = [at for at in range(len(columns)) if at not in (*ends, *spare, *steps)]

    def row(phrase: Phrase) -> Written:
        rest = phrase.rest
        source, target = phrase.ends or (rest[ends[0]], rest[ends[1]])
        number = rest[spare[0]] if spare else None
        # Bare values have only their count to show that none is missing.
        wording = *[rest[at].lower() for at in unplaced], *[str(len(rest))] * (not phrase.ends)
        if steps or number is None:
            return Written(None, number or phrase.disk, source, target, wording)
        return Written(int(number), None, source, target, wording)

    return list(map(row, phrases))


def _named_ends(columns: Sequence[Sequence[str]], varying: Sequence[int]) -> list[int]:
    """The two columns of letters or words that name towers, if there are such."""
    letters = [at for at, column in enumerate(columns) if kind_of_value(column[0]) == "letter"]
    words = [at for at, column in enumerate(columns) if kind_of_value(column[0]) == "word"]
    for found in (
        [at for at in letters if at in varying],
        [at for at in letters if columns[at][0].isupper()],
        [at for at in words if at in varying or is_known_name(columns[at][0])],
        letters
        if len(letters) == 2
        and not any(kind_of_value(columns[at][0]) == "number" for at in varying[1:])
        else [],
    ):
        if len(found) >= 2:
            return sorted(sorted(found, key=lambda at: -len(set(columns[at])))[:2])
    return []


def _mostly_counts(numbers: Sequence[int]) -> bool:
    """Whether most numbers count up, as steps do, or down, as the moves that are left do."""
    changes = Counter(map(operator.sub, numbers[1:], numbers))
    counted = max(changes[1], changes[-1] * (len(numbers) > 3))
    return 2 * counted > len(numbers) - 1 if numbers[1:] else numbers[0] in (0, 1)


def is_table(steps: Sequence[Phrase | Damage]) -> bool:
    """Whether phrases of one form are moves: most share a wording, and disks go between towers."""
    rows = [row for row in written(steps).values() if row]
    if not rows or 2 * Counter(row.wording for row in rows).most_common(1)[0][1] <= len(rows):
        return False
    sources, targets = {row.source for row in rows}, {row.target for row in rows}
    kinds = set(map(kind_of_value, sources | targets))
    if len(sources | targets) < 2:
        return False
    first = next(step for step in steps if isinstance(step, Phrase))
    is_plain = len(rows[0].wording) <= (not first.ends)
    if kinds == {"letter"} or (is_plain and kinds == {"number"}):
        return True
    if all(map(is_known_name, sources | targets)) or (first.ends and first.disk):
        return True
    moving = sum(row.source != row.target for row in rows)
    is_shared = bool(sources & targets) and len(sources | targets) <= len(steps)
    return is_shared and moving > 1 + (not first.ends or kinds == {"number"})


def moves_of(steps: Sequence[Phrase | Damage]) -> dict[Phrase | Damage, Written | Damage]:
    """Each different step as a move, or as damage if it departs from the list's wording."""
    counts = Counter(steps)
    rows = written(counts)
    wordings: Counter[tuple[str, ...]] = Counter()
    for phrase, row in rows.items():
        if row:
            wordings[row.wording] += counts[phrase]
    usual = max(wordings, key=lambda wording: (wordings[wording], -len(wording)), default=None)
    moves: dict[Phrase | Damage, Written | Damage] = {s: s for s in counts if isinstance(s, Damage)}
    for phrase, row in rows.items():
        is_sound = row and row.wording == usual
        moves[phrase] = row if row and is_sound else Damage(f"cannot read {quoted(phrase.text)}")
    return moves


def are_disks(numbers: Sequence[int], first: Phrase, layout: str | None, line: int) -> bool:
    """Whether the numbers beside moves that name no disk are disks, and not steps.

    Steps count up; disks repeat by the fourth move of any sensible list.
    """
    if layout == "triples" or not _mostly_counts(numbers):
        return True
    if layout == "pairs" or (len(numbers) > 3 and len(set(numbers)) == len(numbers)):
        return False
    if len(numbers) < 3 or first.style == "tuples":
        return True  # with one or two moves, both readings come to the same
    is_ahead = first.text.partition(":")[0].endswith(str(numbers[0])) or first.text[0].isdecimal()
    if len(numbers) == 3 and is_ahead and first.text.strip("0123456789 \t,;|"):
        return False
    raise ReadError(
        "the first number of each move may be its step or its disk; "
        "state the layout as pairs (for steps) or triples (for disks)",
        line=line,
    )
