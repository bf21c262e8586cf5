"""Read a list of moves, each of which names the cell that it leaves."""

from collections.abc import Sequence

from towertour._base.violations import Damage, contradiction
from towertour._knight.board import Board
from towertour._knight.judge.transcript import Transcript
from towertour._knight.notation import Notation
from towertour._knight.rules import Item


def from_to_pairs(transcript: Transcript, linked: Sequence[bool]) -> Transcript:
    """Make one cell of each arrival and the departure after it, if the cells come in such pairs."""
    cells = transcript.cells
    for first in (0, 1):  # the start may stand alone before the first pair
        joints = range(first + 1, len(cells) - 1, 2)
        repeated = 2 * sum(cells[at] == cells[at + 1] for at in joints) > len(joints)
        paired = len(cells) >= 4 and all(linked[1::2]) and not any(linked[::2]) and any(linked)
        if (repeated and (not first or cells[0] == cells[1])) or (paired and not first):
            break
    else:
        return transcript
    kept = [first, *range(first + 1, len(cells), 2)]
    slips = {}
    for index, at in enumerate(kept[1:], 1):
        departure, arrival = cells[at - 1], cells[max(at - 2, 0)]
        if index > 1 and departure != arrival:
            slips[index] = _wrong_departure(transcript, departure, arrival)
    result = [cells[at] for at in kept]
    # A table may end with the last cell alone, as one that leads nowhere.
    if (len(cells) - first) % 2 and not (
        cells[-1] == cells[-2] and transcript.line(-1) != transcript.line(-2)
    ):
        kept.append(len(cells) - 1)
        result.append(Damage("the last move has no destination"))
    numbers = (
        [None, *(transcript.numbers[at - 1] for at in kept[1:])] if any(transcript.numbers) else ()
    )
    lines = transcript.lines and [transcript.lines[at] for at in kept]
    return transcript._replace(cells=result, lines=lines, numbers=numbers, slips=slips)


def _wrong_departure(transcript: Transcript, departure: Item, arrival: Item) -> Damage:
    if isinstance(departure, Damage):
        return departure
    if isinstance(arrival, Damage):
        return arrival
    ranks_from_zero = Board(1, 1, origin=(0, -1))
    here, there = (
        Notation(ranks_from_zero, transcript.layout).name(cell) for cell in (departure, arrival)
    )
    return contradiction(f"this move leaves from {here}, but the knight is on {there}")
