"""Check what a list says beside its cells: step numbers, departures and coordinates."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain, pairwise, product
from typing import Any

from towertour._base.violations import Damage, contradiction, misnumbered
from towertour._knight.board import Board, Pair, show_cell
from towertour._knight.judge.transcript import Transcript
from towertour._knight.notation import Notation
from towertour._knight.rules import Item, wrong_departure


def from_to_pairs(transcript: Transcript, linked: Sequence[bool]) -> Transcript:
    """The transcript with one cell for each arrival and next departure, if it has such pairs."""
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
    return wrong_departure(departure, arrival, Notation(ranks_from_zero, transcript.layout).name)


def with_coordinates_checked(squares: Sequence[Any], beside: Mapping[int, Pair]) -> list[Item]:
    """The squares, with damage where the coordinates beside one follow a rule unlike the rest."""
    conventions = {
        at: {
            (swap, i, j, u - i * squares[at][swap], v - j * squares[at][not swap])
            for swap, i, j in product((0, 1), (1, -1), (1, -1))
        }
        for at, (u, v) in beside.items()
    }
    usual = Counter(chain(*conventions.values())).most_common(1)
    cells = list(squares)
    for at in (at for at, own in conventions.items() if usual[0][0] not in own):
        cells[at] = contradiction(
            f"the coordinates {show_cell(beside[at])} are not those of the square"
        )
    return cells


def in_numbered_order(transcript: Transcript) -> Transcript:
    """The transcript with its cells sorted by their step numbers, if each has its own."""
    numbers = [number for number in transcript.numbers if number is not None]
    if len(set(numbers)) < max(len(numbers), len(transcript.cells)) or numbers == sorted(numbers):
        return transcript
    order = sorted(range(len(numbers)), key=numbers.__getitem__)
    return transcript._replace(
        cells=[transcript.cells[at] for at in order],
        lines=transcript.lines and [transcript.lines[at] for at in order],
        numbers=sorted(numbers),
    )


def with_numbers_checked(transcript: Transcript) -> Transcript:
    """The transcript with a slip where a step number rises neither by 1 nor by the cells passed."""
    given = [(at, number) for at, number in enumerate(transcript.numbers) if number is not None]
    if len({number for _, number in given}) <= 1:  # Markdown lets every item be number 1
        return transcript._replace(numbers=())
    slips = dict(transcript.slips)
    for (before, previous), (at, number) in pairwise(given):
        if number - previous not in (1, at - before) and before not in slips:
            slips.setdefault(at, misnumbered(number, previous))
    per_cell = len(given) >= len(transcript.cells) // 2 + 2
    return transcript._replace(slips=slips, numbers=transcript.numbers if per_cell else ())
