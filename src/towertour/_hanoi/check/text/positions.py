"""The forms of positions, on lines of their own or after a move."""

import re
from collections.abc import Sequence

from towertour._hanoi.check.text.vocabulary import VALUE
from towertour._hanoi.check.transcript import Stack
from towertour._intake.listing import ANY_FORM, Form
from towertour._intake.scan import Entry, label_length, scan
from towertour._intake.tokens import Tokens, number

_DISKS = r"(?:0(?:[,_-]?0)*+|[_e])"
_NAMED_STACK = (
    rf"(?:p(?P<a>{VALUE})[:=]?|(?P<b>[lSTXN])p?[:=]?(?=\()|(?P<c>[lN])p?:)"
    rf"(?P<disks>\({_DISKS}?\)|{_DISKS}|(?<=:)(?![(w]))"
)
_STACK = r"\((?P<disks>(?:0(?:,?0)*+,?)?)\)"


def stacks(tokens: Tokens, _: bool = False) -> Entry | None:
    """[3, 2] [] [1]; A: [3, 2], B: [], C: [1]; Tower 0: 2 1"""
    shape = tokens.shape

    def build(words: Sequence[str], found: re.Match[str]) -> Stack:
        name = next((words[found.start(g)] for g in "abc" if found.groupdict().get(g)), None)
        kinds = enumerate(found["disks"], found.start("disks"))
        disks = tuple(number(words[at]) for at, kind in kinds if kind == "0")
        # An unnamed stack's place is 0 where its position's bracket opens, and counted later.
        return Stack(name, int(shape[found.start() - 1 : found.start()] != "("), disks)

    entry = scan(ANY_FORM, tokens, _NAMED_STACK, build) if re.search("[lpSTXN]", shape) else None
    if entry is None or entry.damaged:
        entry = scan(ANY_FORM, tokens, _STACK, build) if "(0" in shape else None
        if entry is None or entry.damaged or not _is_position(entry.items):
            return None
    if re.search(r"(?i)goal|target|want|desired", entry.label):
        return None
    return entry._replace(size=0, numbers=(), linked=(), label="", weak=False, open=False)


def _is_position(stacks: Sequence[Stack]) -> bool:
    """Whether lists of numbers are towers, and not pairs or triples."""
    disks = sorted(disk for stack in stacks for disk in stack.disks)
    if len(stacks) < 3 or not disks:
        return False
    empty = sum(not stack.disks for stack in stacks)
    if empty:
        return empty > 1 or len(stacks) < 7 or len({len(stack.disks) for stack in stacks}) > 2
    return disks[0] in (0, 1) and disks == list(range(disks[0], disks[0] + len(disks)))


def with_position(form: Form) -> Form:
    """Let a move have the position after it on its line."""

    def read(tokens: Tokens, continuing: bool) -> Entry | None:
        shape, words = tokens
        if len(shape) < 2000 and ("(" in shape or shape.count(":") > 1):
            starts = re.finditer(r"(?:[kw]+[:=]?)?(?:\(*+(?:p.|[lSTXN])[:=(]|\(+[0)])", shape)
            for at in [start.start() for start in starts if start.start() > 1][:3]:
                shown = stacks(Tokens(shape[at:], words[at:]))
                if shown and len(shown.items) > 1 and label_length(shape[:at]) != 0:
                    move = form(Tokens(shape[:at], words[:at]), continuing)
                    if move and not move.damaged:
                        return move._replace(items=[*move.items, *shown.items], open=False)
        return form(tokens, continuing)

    return read


def starts_position(stack: Stack, position: Sequence[Stack], first_on_line: bool) -> bool:
    """Whether a stack begins the position after the one that has been read so far."""
    if stack.name is None:
        return first_on_line or stack.place == 0
    return str(stack.name).lower() == str(position[0].name).lower()


def count_moves(entries: Sequence[Entry]) -> int:
    """The number of moves: those written, or else those between the positions."""
    if moves := sum(entry.size for entry in entries):
        return moves
    first = entries[0].items[:1]
    starts = (starts_position(s, first, not at) for e in entries for at, s in enumerate(e.items))
    return sum(starts) - 1
