"""Make an answer of the last list in a text."""

import re
from collections.abc import Sequence
from functools import cache

from towertour._base.errors import ReadError
from towertour._base.violations import Damage
from towertour._hanoi.check.text.columns import column_roles, leads_are_disks, written_row
from towertour._hanoi.check.text.forms import Values, Written, grammar
from towertour._hanoi.check.text.positions import starts_position
from towertour._hanoi.check.text.vocabulary import SIZES
from towertour._hanoi.check.transcript import Stack, Transcript, answer_of_positions, bottom_first
from towertour._hanoi.rules import Name, Step, damaged_step
from towertour._hanoi.write import CSV_HEADER
from towertour._intake.finder import last_list
from towertour._intake.listing import Listing
from towertour._intake.reading import check_layout, refuse_damage
from towertour._intake.source import Text, source_of
from towertour._intake.tokens import number


class _Names(dict[str, Name]):
    """Names as they are compared, by their spellings."""

    def __missing__(self, word: str) -> Name:
        self[word] = word.lower() if word[0].isalpha() else number(word)
        return self[word]

    def spelling(self) -> dict[Name, str]:
        return {key: word for word, key in reversed(self.items()) if isinstance(key, str)}


def parse_answer(text: Text, layout: str | None) -> Transcript:
    """The answer in a text, with its damage."""
    source = source_of(text)
    if len(source.lines) < 4 and "".join("".join(source.lines).split()) in ("[]", CSV_HEADER):
        span = source.first_line, source.first_line + len(source.lines) - 1
        return Transcript([], layout or "triples", [], span, from_zero=bool(source.fields))
    listing = last_list(source, grammar())
    names = _Names()
    answer = _moves(listing, layout, names) if listing.form else _positions(listing, names)
    # Arrows are sentences of a sort, and sentences hold pairs or triples.
    if listing.form != "sentences" or layout == "positions":
        check_layout(layout, answer.layout, listing.lines[0])
    steps = [step for step in answer.steps if isinstance(step, Step)]
    damage = [(answer.line(at), Damage(s.damage)) for at, s in enumerate(steps) if s.damage]
    refuse_damage(damage, tolerated=max(1, len(steps) // 2) - (len(damage) == len(steps)))
    first_line = source.lines[listing.rows[0]]
    from_zero = bool(source.fields) or first_line.startswith("=> Move disk# ")
    return answer._replace(
        layout=layout or answer.layout,
        span=listing.lines,
        spelling=names.spelling(),
        from_zero=from_zero,
    )


def _moves(listing: Listing, layout: str | None, names: _Names) -> Transcript:
    items: list[Written | Damage | Values] = []
    lines: list[int] = []
    shown: dict[int, list[Stack]] = {}
    for line, item in listing.items():
        if isinstance(item, Stack):
            shown.setdefault(len(items), []).append(item._replace(line=line))
        else:
            items.append(item)
            lines.append(line)
    steps = _steps(items, listing, layout, names)
    sound = [step for step in steps[:100] if not step.damage]
    if sound and all(isinstance(s.source, int) and isinstance(s.target, str) for s in sound):
        raise ReadError("these moves name a disk and its target, but no source", line=lines[0])
    if len(shown.get(0, ())) < 3:  # no position, but a heading such as "N: 3"
        shown.pop(0, None)
    beside = {
        count: [stack for position in _grouped(stacks, names) for stack in position]
        for count, stacks in shown.items()
    }
    first_move = listing.shape(lines[0] - listing.source.first_line)
    worded = listing.form == "sentences" and re.search("[dft]", first_move)
    with_disks = any(step.disk is not None for step in sound)
    found = "sentences" if worded else "triples" if with_disks else "pairs"
    return Transcript(steps, found, lines, shown=bottom_first(beside))


def _steps(
    items: Sequence[Written | Damage | Values], listing: Listing, layout: str | None, names: _Names
) -> list[Step]:
    rows = [item for item in items if not isinstance(item, Written | Damage)]
    roles = column_roles(listing, rows) if rows else ""
    as_written = cache(lambda row: written_row(row, roles))
    moves = [item if isinstance(item, Written | Damage) else as_written(item) for item in items]
    bare = (move for move in moves if isinstance(move, Written) and move.disk is None)
    leads = [move.lead for move in bare if move.lead is not None]
    lead_is_disk = bool(leads) and leads_are_disks(leads, layout, listing)
    disks = {move.disk for move in moves if isinstance(move, Written)}
    sizes = sorted({SIZES[disk] for disk in disks if isinstance(disk, str)})
    has_numbers = any(isinstance(disk, int) for disk in disks)

    @cache
    def shared(disk: int | str | None, source: str, target: str) -> Step:
        if isinstance(disk, str):
            if has_numbers:
                return damaged_step(f"cannot tell which number the {disk} disk has")
            disk = sizes.index(SIZES[disk]) + 1
        return Step(disk, names[source], names[target])

    return [
        damaged_step(move.reason)
        if isinstance(move, Damage)
        else shared(move.lead if move.disk is None and lead_is_disk else move.disk, *move[2:])
        for move in moves
    ]


def _grouped(stacks: Sequence[Stack], names: _Names) -> list[list[Stack]]:
    """Stacks as positions, each stack with its place and the key of its name."""
    positions: list[list[Stack]] = []
    for at, stack in enumerate(stacks):
        if not at or starts_position(stack, positions[-1], stack.line != stacks[at - 1].line):
            positions.append([])
        name = None if stack.name is None else names[str(stack.name)]
        positions[-1].append(stack._replace(name=name, place=len(positions[-1])))
    return positions


def _positions(listing: Listing, names: _Names) -> Transcript:
    positions: list[Sequence[Stack] | Step] = []
    lines: list[int] = []
    stretch: list[Stack] = []

    def end_stretch() -> None:
        for position in _grouped(stretch, names):
            positions.append(position)
            lines.append(position[0].line or 0)
        stretch.clear()

    for line, item in listing.items():
        if isinstance(item, Stack):
            stretch.append(item._replace(line=line))
        else:
            end_stretch()
            positions.append(damaged_step(item.reason))
            lines.append(line)
    end_stretch()
    if isinstance(positions[0], Step):
        raise ReadError(positions[0].damage, line=lines[0])
    return answer_of_positions(positions)._replace(layout="positions", lines=lines[1:])
