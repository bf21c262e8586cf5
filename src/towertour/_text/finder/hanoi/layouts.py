"""Make a transcript of the moves or positions in a text."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, pairwise
from typing import Any

from towertour._base.errors import ReadError
from towertour._base.violations import Damage
from towertour._base.wording import quoted
from towertour._hanoi.judge.stated import Stated
from towertour._hanoi.judge.transcript import (
    Names,
    Stack,
    Transcript,
    bottom_first,
    transcript_of_positions,
)
from towertour._hanoi.rules import Step, damaged_step
from towertour._hanoi.write import CSV_HEADER
from towertour._text.finder.dialect import Content, Dialect, Joint, Weight
from towertour._text.finder.hanoi import phrases
from towertour._text.finder.hanoi.columns import Written, are_disks, is_table, moves_of, written
from towertour._text.finder.hanoi.phrases import TOKEN, Phrase, one_move, several_moves
from towertour._text.finder.listing import Listing
from towertour._text.finder.markup import ARROW
from towertour._text.finder.page import Embedded, Kind, Page
from towertour._text.finder.stages import embedded_in, last_list, no_list, page_of
from towertour._text.hanoi_words import SIZES
from towertour._text.positions import grouped, split_position
from towertour._text.refusals import check_layout, refuse_damage
from towertour._text.region import Region
from towertour._text.table.hanoi import MoveTable

# "Scheibe 2", "2. Scheibe" and "2号盘" may name a disk, but "2 left" and "2 ms" are amounts.
_NUMBERED = re.compile(r"[^\W\d]*\W*\d+|\d+(?:\. ?[^\W\d]+|[^\W\da-zA-Z]+)")


def _read(bullet: str, text: str) -> Content:
    if not text:
        return Content()
    before, shown = split_position(text)
    if not shown:
        return _moves(text)
    # Words before a position are a move, or else its label.
    label = Content(
        stacks=shown, step_text=text, lead=before if re.search(r"[^\W\d]", before) else ""
    )
    move = _moves(re.sub(rf"(?:{ARROW}|[\s:=,;|(\[{{])+$", "", before))
    if move.weight in (Weight.NOTHING, Weight.FRAGMENT):
        return label
    return move._replace(stacks=shown, fallback=label if move.weight < Weight.BARE else None)


def _moves(text: str) -> Content:
    whole = one_move(text := re.sub(r"\b(?:np\.)?array\((?=\[)", "(", text))
    if whole.weight >= Weight.BARE:
        return whole
    if several := several_moves(text, is_table):
        return several
    label = re.match(r"[^\[({:=]*+[:=](?![->]) *(?:\d+ +(?=[A-Z][a-z]))?", text)
    if label and re.search(r"[^\W\d]", label[0]):
        rest = _moves(text[label.end() :]) if text.count(":") + text.count("=") < 4 else Content()
        alone = rest.fallback if rest.fallback and rest.fallback.steps else rest
        if alone.step_text and alone.steps:
            alone = alone._replace(lead=label[0] + alone.lead)
            if len(alone.steps) == 1 and phrases.is_known_name(label[0].strip(" :=")):
                return whole  # "Goal: A -> C" states the puzzle
            if "=" in label[0] and len(alone.steps) == 1 and _has_spare(alone.steps[0]):
                return whole  # the 2 of "n=2 from A to C" is the value of n
            is_sound = alone.weight >= Weight.BARE
            return whole._replace(fallback=alone) if whole.steps or not is_sound else alone
    return whole


def _has_spare(step: Any) -> bool:
    """Whether a move names its towers, and has a value left over that could be its disk."""
    return isinstance(step, Phrase) and bool(step.ends and step.rest) and not step.disk


def _shape(text: str, steps: Sequence[Any]) -> list[str]:
    names = {end for step in steps if isinstance(step, Phrase) for end in step.ends}
    text = re.sub(r"\b([A-H])([A-H])\b", r"\1 \2", text)
    names |= {word for word in re.findall(r"\w+", text) if phrases.is_known_name(word)}
    kinds = ((token[0], phrases.kind_of_value(token[0])) for token in TOKEN.finditer(text))
    return [
        "#" if kind == "number" else "@" if kind == "letter" or word in names else word.lower()
        for word, kind in kinds
    ]


def _joint(earlier: Sequence[Any], later: Sequence[Any]) -> Joint:
    """How two lists join. The later goes on if its disks leave from where the other put them."""
    rows = written(earlier) | written(later)
    before, after = ([row for s in steps if (row := rows.get(s))] for steps in (earlier, later))
    if not before or not after:
        return Joint(False, False)
    source = before[0].source.lower()
    (put, _), (_, drawn) = _balance(before[-64:]), _balance(after)
    is_left = drawn <= put
    left = {row.disk or row.number: row.target.lower() for row in before[-64:]}
    found = {row.disk or row.number: row.source.lower() for row in reversed(after)}
    left.pop(None, None)  # the moves that name no disk
    if left.keys() & found.keys():
        goes_on = all(left.get(disk, tower) == tower for disk, tower in found.items())
    else:
        loaded = {row.target.lower() for row in before} - {source}
        goes_on = is_left or bool(loaded & {*drawn}) or len(after) == 1 < len(loaded)
    return Joint(
        source == after[0].source.lower(), goes_on, goes_on and (is_left or len(drawn) > 1)
    )


def _balance(moves: Sequence[Written]) -> tuple[Counter[str], Counter[str]]:
    """The disks that some moves leave on each tower, and those that they find there and take."""
    put: Counter[str] = Counter()
    drawn: Counter[str] = Counter()
    for move in moves:
        source = move.source.lower()
        drawn[source] += not put[source]
        put[source] -= bool(put[source])
        put[move.target.lower()] += 1
    return put, +drawn


def _completes(text: str, step: Any) -> bool:
    """Whether a text beside a move names a tower's role, or the disk that the move lacks."""
    is_disk = text.lower() in SIZES or _NUMBERED.fullmatch(text)
    return bool(is_disk and not getattr(step, "disk", None)) or phrases.is_known_name(text)


def _count_positions(stacks: Sequence[Any]) -> int:
    return len(grouped([stack for stack in stacks if isinstance(stack, Stack)]))


def _joint_of_positions(earlier: Sequence[Any], later: Sequence[Any]) -> Joint:
    is_same = all(a == b for a, b, _ in zip(earlier, later, range(3), strict=False))
    return Joint(is_same, not is_same)


MOVES = Dialect("moves or positions", _read, MoveTable, is_table, _shape, len, _joint, _completes)
_POSITIONS = MOVES._replace(size=_count_positions, joint=_joint_of_positions)


def find_moves(region: Region, stated: Stated) -> Transcript | Embedded:
    """Run the stages, and give the values of the chosen list their roles.

    Here: / 1 A B / 2 A C  =>  disk 1 from a to b, disk 2 from a to c; lines 2-3, as triples
    """
    page, layout = page_of(region, MOVES, stated.strict), stated.layout
    if region.text.strip() == CSV_HEADER:
        return Transcript([], layout or "triples", [], (region.first_line,) * 2)
    names = Names()
    listing = last_list(page, region)
    states = _last_positions(page, region, listing)
    if whole := embedded_in(page, states or listing):
        return whole
    if states:
        listing, transcript = states, _of_positions(states, names)
    elif listing:
        transcript = _of_moves(_in_named_order(listing), layout, names)
    else:
        raise no_list(page, region)
    # Arrows are sentences of a sort, and sentences hold pairs or triples.
    is_worded = any(isinstance(step, Phrase) and step.ends for step in listing.steps[:3])
    if listing.steps and (not is_worded or layout == "positions"):
        check_layout(layout, transcript.layout, listing.span[0])
    is_ours = region.text.lstrip().startswith("=> Move disk# ")
    found = transcript._replace(span=listing.span, skipped=listing.skipped, remarks=listing.remarks)
    return found._replace(layout=layout or found.layout, spelling=names.spelling, from_zero=is_ours)


def _last_positions(page: Page, region: Region, moves: Listing | None) -> Listing | None:
    """A list of positions after the last list of moves, unless it is a remark on that one."""
    if moves and page.is_one_list:
        return None
    worded = [at + 1 for at, run in enumerate(page.runs) if run.kind is Kind.STEPS]
    runs = [
        run._replace(kind=Kind.STEPS, lines=list(_as_steps(run.lines)))
        if run.kind is Kind.POSITION
        else run._replace(closes=False)
        for run in page.runs[max(moves.end, *worded[-1:], 0) if moves else 0 :]
    ]
    if not any(run.kind is Kind.STEPS for run in runs):
        return None
    found = last_list(page._replace(runs=runs, dialect=_POSITIONS), region)
    stacks = [step for step in found.steps if isinstance(step, Stack)] if found else []
    if not found or len(stacks) < 3 or len(stacks) < len(found.steps) / 2:
        return None
    if moves is None:
        return found
    is_remark = 2 * (_count_positions(stacks) - 1) <= len(moves.steps) + 1 or found.checks
    return (
        None if is_remark else found._replace(skipped=(*moves.skipped, moves.span, *found.skipped))
    )


def _as_steps(lines: Sequence[Any]) -> Iterator[Any]:
    for line in lines:
        lead = ":" * bool(line.content.lead)  # a label may announce a new list, and is never wrong
        yield line._replace(
            content=Content(Weight.STEP, line.content.stacks, step_text=line.text, lead=lead)
        )


def _named(stack: Stack, line: int, names: Names) -> Stack:
    return stack._replace(name=None if stack.name is None else names[stack.name], line=line)


def _of_positions(listing: Listing, names: Names) -> Transcript:
    positions: list[Sequence[Stack] | Step] = []
    lines: list[int] = []
    stretch: list[Stack] = []
    for item, line in zip([*listing.steps, None], [*listing.lines, 0], strict=True):
        if isinstance(item, Stack):
            stretch.append(_named(item, line, names))
            continue
        for position in grouped(stretch):
            positions.append(position)
            lines.append(position[0].line or 0)
        stretch = []
        if item:
            positions.append(damaged_step(item))
            lines.append(line)
    if isinstance(positions[0], Step) and positions[0].damage:
        raise ReadError(positions[0].damage.reason, line=lines[0])
    return transcript_of_positions(positions)._replace(layout="positions", lines=lines[1:])


def _in_named_order(listing: Listing) -> Listing:
    """The list with its bare values as disk, source and target, if its title has another order."""
    header = [listing.title, *re.findall(r"[(\[]([^()\[\]]*)", listing.title)][-1]
    names = re.findall(r"\w+(?: \w+)*", header)
    names = names[0].split() if len(names) == 1 else names
    disks = [name for name in names if MoveTable.VOCABULARY["disk"].is_named(name, surely=True)]
    places = list(map(names.index, [*disks[:1], *MoveTable.step_names(names)]))
    if places == sorted(places) or not all(map(MoveTable.is_known, names)):
        return listing

    @cache
    def ordered(step: Phrase | Damage) -> Phrase | Damage:
        if isinstance(step, Damage) or step.ends:
            return step
        values = step.rest[len(step.rest) > len(names) and step.rest[0].isdecimal() :]
        if len(values) != len(names):
            return Damage(f"{quoted(step.text)} does not fit the names {quoted(', '.join(names))}")
        return step._replace(rest=tuple(values[at] for at in places))

    return listing._replace(steps=list(map(ordered, listing.steps)))


def _of_moves(listing: Listing, layout: str | None, names: Names) -> Transcript:
    moves = moves_of(listing.steps)
    sound = {phrase: move for phrase, move in moves.items() if isinstance(move, Written)}
    if len(sound) < len(moves):
        found = zip(listing.lines, map(moves.__getitem__, listing.steps), strict=True)
        damage = [(line, move) for line, move in found if isinstance(move, Damage)]
        refuse_damage(damage, max(1, len(listing.steps) // 2) if sound else 0)
    first: Any = next(iter(sound), None)
    is_disk = False
    if any(move.number is not None for move in sound.values()):
        number_of = {phrase: move.number for phrase, move in sound.items()}.get
        spare = [number for number in map(number_of, listing.steps) if number is not None]
        is_disk = bool(listing.numbers) or are_disks(spare, first, layout, listing.lines[0])
    disks = _disk_numbers({move.disk for move in sound.values()})

    def step(move: Written | Damage) -> Step:
        if isinstance(move, Damage):
            return damaged_step(move)
        disk = disks[move.disk] if move.disk else move.number if is_disk else None
        if isinstance(disk, Damage):
            return damaged_step(disk)
        return Step(disk, names[move.source], names[move.target])

    shared = {phrase: step(move) for phrase, move in moves.items()}
    # Beside a whole move, a number that no word calls a disk may be anything.
    is_spare = all(isinstance(own, Phrase) and own.ends and not own.disk for own in sound)
    if is_spare and layout == "pairs":
        shared = {phrase: step._replace(disk=None) for phrase, step in shared.items()}
    steps = list(map(shared.__getitem__, listing.steps))
    has_disks = any(each.disk is not None for each in shared.values())
    if not has_disks and layout != "pairs" and _come_and_go(listing.numbers):
        steps = [s._replace(disk=n) for s, n in zip(steps, listing.numbers, strict=True)]
    shown = {
        count: [*chain(*grouped([_named(stack, line, names) for line, stack in parts]))]
        for count, parts in listing.shown.items()
        if len(parts) > 2 or 0 < count < len(steps)  # else no position, but a line such as "N: 3"
    }
    is_worded = first and first.style == "sentences" and not first.text.startswith(("{", "[{"))
    bare_layout = "triples" if has_disks or not first else "pairs"
    found_layout = "sentences" if is_worded and not listing.is_table else bare_layout
    said = Transcript(steps, found_layout, listing.lines, shown=bottom_first(shown))
    return said._replace(has_guessed_disks=is_spare and layout != "triples")


def _come_and_go(numbers: Sequence[int | None]) -> bool:
    """Whether the numbers of a list's lines come and go as disks do, and do not count."""
    rising = sum(b == (a or 0) + 1 for a, b in pairwise(numbers))
    return len(set(numbers)) > 1 and None not in numbers and 2 * rising <= len(numbers) - 1


def _disk_numbers(disks: set[str | None]) -> dict[str, int | Damage | None]:
    """The number of each disk, by its number or size. In "move 1 disk", a constant 1 is none."""
    named = {disk: SIZES.get(disk.strip("()")) for disk in disks if disk}
    sizes = sorted({size for size in named.values() if size is not None})

    def number(disk: str, size: int | None) -> int | Damage | None:
        if size is None:
            return None if named.keys() == {"1 disk"} else int(disk.removesuffix(" disk"))
        if disk[0] == "(" and len(sizes) < len(disks):  # the sizes do not tell every disk apart
            return None
        if None in named.values() or (None in disks and sizes[0]):
            return Damage(f"cannot tell which number the {disk} disk has")
        return sizes.index(size) + 1

    return {disk: number(disk, size) for disk, size in named.items()}
