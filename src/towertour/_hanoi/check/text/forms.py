"""The forms that a line of moves can take. To add one, write a function and list it in FORMS."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from towertour._base.violations import Damage
from towertour._base.wording import quoted
from towertour._hanoi.check.text.positions import count_moves, stacks, with_position
from towertour._hanoi.check.text.vocabulary import SIZES, VALUE, VOCABULARY
from towertour._hanoi.check.transcript import TOWER_WORDS
from towertour._intake.listing import Form, Grammar
from towertour._intake.scan import Entry, scan, unreadable
from towertour._intake.tokens import Tokenizer, Tokens, number

_KNOWN = "[0lSTXN]"
_NAME = rf"(?:[STX](?=p?[0l]))?(?:p#?)?(?P<{{0}}>{VALUE})(?:p(?!#?{VALUE}))?(?:\([STXN]p?\))?"
_DISK = (
    r"(?:[gN]?d(?:[#:=-]?(?P<disk>0)(?:\([wg]d?\))?|\(d?(?P<aside>0)\))[my]?"  # disk 1
    r"|(?P<size>[gN])d|(?:(?<=m)l)?d(?!#?0)"  # the small disk, a disk
    r"|(?<=m)(?P<bare>[0s])(?=f)|(?P<coded>s)(?=[f:]))"  # move 1 from, d1 from
)
_SENTENCE = (
    rf"(?:(?<![k#])(?P<lead>0)[:,|_]?)?(?:m:?)?(?:{_DISK}[:,|_]?\(?)?"
    rf"(?:f:?|(?P<backwards>t))?{_NAME.format('a')}(?(backwards)f|,?m?[t>_-]:?){_NAME.format('b')}"
    r"(?:[,:]?\(?d#?(?P<late>0)\)?(?![f:>t]))?"
)
_FIELD = rf"(?:[dfStTkmw]p?[:=][dp]?(?:{VALUE}|m))"
_CELL = rf"[dp]?{VALUE}"


class Written(NamedTuple):
    """A move whose parts are known. A `lead` is a number that may be the step or the disk."""

    lead: int | None
    disk: int | str | None  # a number, or a word for its size
    source: str
    target: str


Values = tuple[str, ...]  # a row whose columns get their meaning from the whole list


def written(lead: str | None, disk: str | None, source: str, target: str) -> Written | Damage:
    if any(name[0] in "dD" and name[1:].isdecimal() for name in (source, target)):
        return Damage("this names the disk underneath and not a tower, as plans in PDDL do")
    if disk is not None and disk.lower().replace("middle", "medium") in SIZES:
        return Written(None, disk.lower().replace("middle", "medium"), source, target)
    digits = None if disk is None else disk.lstrip("dD")  # 3 or d3
    if digits is not None and not digits.lstrip("-")[:1].isdecimal():
        return Damage(f"{quoted(disk)} is not the number of a disk")
    return Written(
        None if lead is None else number(lead),
        None if digits is None else number(digits),
        source,
        target,
    )


def sentences(tokens: Tokens, _: bool) -> Entry | None:
    """Move disk 1 from peg A to peg C; A -> C; 1: left to right"""

    def build(words: Sequence[str], found: re.Match[str]) -> Written | Damage:
        def word(*groups: str) -> str | None:
            return next((words[found.start(g)] for g in groups if found[g]), None)

        ends = words[found.start("a")], words[found.start("b")]
        source, target = ends[::-1] if found["backwards"] else ends
        return written(
            word("lead"), word("disk", "aside", "size", "bare", "coded", "late"), source, target
        )

    entry = scan("sentences", tokens, _SENTENCE, build)
    if entry is None or (entry.size < 4 and re.search("m[0l-]{0,3}z.{0,9}f", tokens.shape)):
        return None  # "Move the top 2 disks from A to B" is a plan
    first = entry.items[0]
    if isinstance(first, Written) and None not in first[:2] and not entry.numbers:
        entry = entry._replace(numbers=[first.lead, *[None] * (entry.size - 1)])
    # "Welcome to Hanoi" is no move: unfamiliar names need a verb or an arrow.
    is_move = re.search(f"[mdf>]|{_KNOWN}p?[t_-]p?{_KNOWN}", tokens.shape)
    return entry if is_move else entry._replace(weak=True)


def records(tokens: Tokens, _: bool) -> Entry | None:
    """{"disk": 1, "from": "A", "to": "C"}, Move(disk=0, source=0, target=2)"""

    def build(words: Sequence[str], found: re.Match[str]) -> Written | Damage:
        fields = [
            (
                {"S": "f", "T": "t"}.get(field[0][0], field[0][0]),
                words[found.start() + field.end() - 1],
            )
            for field in re.finditer(_FIELD, found[0])
        ]
        named = dict(fields)
        roles = [role for role, _ in fields if role in "dft"]
        if len(roles) > len(set(roles)) or not {"f", "t"} <= named.keys():
            return unreadable(words[found.start() : found.end()])
        # An unknown key may hold the disk, which must not go unchecked.
        if "d" not in named and named.get("w", "").isdecimal():
            return written(named["w"], None, named["f"], named["t"])
        return written(None, named.get("d"), named["f"], named["t"])

    entry = scan("records", tokens, rf"{_FIELD}(?:[,;]?{_FIELD}){{1,7}}", build)
    if entry is None or not any(isinstance(item, Written) for item in entry.items):
        return None
    # "Source: A, Target: C" states the puzzle.
    return entry if re.search(r"d[:=]|\(.p?[:=]", tokens.shape) else entry._replace(weak=True)


def _values(words: Sequence[str], found: re.Match[str]) -> Values:
    kinds = enumerate(found[0], found.start())
    return tuple(words[at] for at, kind in kinds if kind in VALUE)


def tuples(tokens: Tokens, continuing: bool) -> Entry | None:
    """(1, 3), [1, 0, 2], move(a, c)"""
    entry = scan("tuples", tokens, rf"\(m?{_CELL}(?:[,;·]?{_CELL}){{1,4}},?\)", _values)
    if entry is None or entry.size > 2 or continuing:
        return entry
    # hanoi(3, A, C) is a call, and "(seven steps)" a remark.
    unfamiliar = re.search(r"§\([^(]|w(?!.*,)", tokens.shape[len(entry.label.split()) :])
    return entry._replace(weak=True) if unfamiliar else entry


def row(tokens: Tokens, continuing: bool) -> Entry | None:
    """1 3; 1,0,2; | 1 | A | C |"""
    cells = rf"{_CELL}(?:[,;|]*+{_CELL}){{1,3}}(?=[,;|.]*+(?:$|\(w))"
    entry = scan("rows", tokens, rf"(?:^|(?<=[.):_>#])|(?<=[|,;])(?<![0lw].)){cells}", _values)
    if entry is None or entry.damaged or entry.size > 1:
        return None
    if re.match(r"[_>]?0:", tokens.shape) and len(entry.items[0]) == 2:  # the step, or the disk
        entry = entry._replace(items=[(str(entry.numbers[0]), *entry.items[0])], numbers=())
    return _weak_if_prose(entry, tokens.shape, continuing)


def bare_pairs(tokens: Tokens, continuing: bool) -> Entry | None:
    """A C, A B, C B; 1,3 1,2 3,2"""
    for item in (
        rf"(?<!{VALUE}){VALUE}{{2}}(?!{VALUE})",
        rf"(?<!{VALUE},){VALUE},{VALUE}(?!,{VALUE})",
    ):
        entry = scan("rows", tokens, item, _values)
        if entry and not entry.damaged and entry.size > 1:
            return _weak_if_prose(entry, tokens.shape, continuing)
    return None


def _weak_if_prose(entry: Entry, shape: str, continuing: bool) -> Entry:
    """A few bare values may also be a heading ("Part 1", "N 3") or a table's header."""
    is_mixed = re.fullmatch(r"[^0l]*(?:0[^0l]*l|l[^0l]*0)[^0l]*", shape)
    is_plain = (re.search("[0lN]", shape) or continuing) and not re.search("[km][,;|]", shape)
    goes_on = continuing and re.search(_KNOWN, shape) and re.search("[,;|]", shape)
    is_familiar = goes_on or not re.search("[ws]", shape.partition("(")[0])
    return entry if is_plain and is_familiar and not is_mixed else entry._replace(weak=True)


def glued(tokens: Tokens, _: bool) -> Entry | None:
    """AC AB CB"""
    if "w" not in tokens.shape:
        return None
    shape = "".join(
        "q" if kind == "w" and re.fullmatch("[A-H]{2}|[a-d]{2}", word) else kind
        for kind, word in zip(*tokens, strict=True)
    )
    return scan("rows", Tokens(shape, tokens.words), "q", lambda words, q: tuple(words[q.start()]))


FORMS: dict[str, Form] = {
    "stacks": stacks,
    "records": records,
    "sentences": with_position(sentences),
    "tuples": with_position(tuples),
    "rows": with_position(row),
    "bare pairs": bare_pairs,
    "glued": glued,
}


@cache
def grammar() -> Grammar:
    return Grammar(
        Tokenizer(VOCABULARY, glued=f"step move disk disc {TOWER_WORDS}"),
        FORMS,
        size=count_moves,
        shortest=1,
        mixes=True,
        step_in_prose="m.?d.{0,4}f.{1,3}t.",
        expected="moves or positions",
    )
