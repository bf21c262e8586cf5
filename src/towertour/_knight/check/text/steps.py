"""What a list says beside its cells: step numbers, and where each move leaves from."""

from collections.abc import Sequence
from itertools import pairwise

from towertour._base.violations import Damage, ViolationKind
from towertour._base.wording import show_number
from towertour._knight.board import Board
from towertour._knight.check.transcript import Transcript
from towertour._knight.notation import Notation
from towertour._knight.rules import Item


def down_the_columns(walk: Transcript) -> Transcript:
    """Read a table that sets its numbered steps in several columns, side by side."""
    lines, numbers = walk.lines or (), walk.numbers
    columns = lines.count(lines[0]) if lines else 0
    if not 1 < columns < len(lines) or len(numbers) != len(lines) or None in numbers:
        return walk
    order = [at for column in range(columns) for at in range(column, len(lines), columns)]
    first = numbers[0] or 0
    if [numbers[at] for at in order] != list(range(first, first + len(order))):
        return walk
    return walk._replace(
        cells=[walk.cells[at] for at in order],
        lines=[lines[at] for at in order],
        numbers=[numbers[at] for at in order],
    )


def from_to_pairs(walk: Transcript, linked: Sequence[bool]) -> Transcript:
    """Make one cell of each arrival and the departure after it, if the cells come in such pairs."""
    cells = walk.cells
    for first in (0, 1):  # the start may stand alone before the first pair
        joints = range(first + 1, len(cells) - 1, 2)
        repeated = 2 * sum(cells[at] == cells[at + 1] for at in joints) > len(joints)
        paired = len(cells) >= 4 and all(linked[1::2]) and not any(linked[::2]) and any(linked)
        if (repeated and (not first or cells[0] == cells[1])) or (paired and not first):
            break
    else:
        return walk
    kept = [first, *range(first + 1, len(cells), 2)]
    slips = {}
    for index, at in enumerate(kept[1:], 1):
        departure, arrival = cells[at - 1], cells[max(at - 2, 0)]
        if index > 1 and departure != arrival:
            slips[index] = _wrong_departure(walk, departure, arrival)
    result = [cells[at] for at in kept]
    if (len(cells) - first) % 2:
        kept.append(len(cells) - 1)
        result.append(Damage("the last move has no destination"))
    numbers = [None, *(walk.numbers[at - 1] for at in kept[1:])] if any(walk.numbers) else ()
    lines = walk.lines and [walk.lines[at] for at in kept]
    return walk._replace(cells=result, lines=lines, numbers=numbers, slips=slips)


def _wrong_departure(walk: Transcript, departure: Item, arrival: Item) -> Damage:
    if isinstance(departure, Damage):
        return departure
    if isinstance(arrival, Damage):
        return arrival
    ranks_from_zero = Board(1, 1, origin=(0, -1))
    here, there = (
        Notation(ranks_from_zero, walk.layout).name(cell) for cell in (departure, arrival)
    )
    return Damage(f"this move leaves from {here}, but the knight is on {there}")


def with_numbers_checked(walk: Transcript) -> Transcript:
    """Step numbers count on by one, or by the cells between them."""
    given = [(at, number) for at, number in enumerate(walk.numbers) if number is not None]
    if len({number for _, number in given}) <= 1:  # Markdown lets every item be number 1
        return walk._replace(numbers=())
    slips = dict(walk.slips)
    for (before, previous), (at, number) in pairwise(given):
        if number - previous not in (1, at - before) and before not in slips:
            reason = f"step {show_number(number)} follows step {show_number(previous)}"
            slips.setdefault(at, Damage(reason, ViolationKind.BAD_NUMBERING))
    per_cell = len(given) >= len(walk.cells) // 2 + 2
    return walk._replace(slips=slips, numbers=walk.numbers if per_cell else ())
