"""The forms that a line of a tour can take. To add one, write a function and list it in FORMS."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from towertour._base.violations import Damage
from towertour._intake.listing import Form, Grammar
from towertour._intake.scan import MANY, Entry, is_remark, label_length, scan, unreadable
from towertour._intake.tokens import Tokenizer, Tokens, number
from towertour._knight.board import Cell

VOCABULARY = {
    "k": "move jump jumps knight kt from at square cell pos coords coordinates visit back return",
    ">": "to",
    "y": "tour order",
    "z": "board closed open closing visited cells squares",
    "A": "row col column",  # the name of an axis
    "e": "none null nan na",  # an empty cell
}
AXES = {
    **dict.fromkeys(["x", "col", "column", "c", "j", "first"], 0),
    **dict.fromkeys(["y", "row", "r", "i", "second"], 1),
}


class Square(NamedTuple):
    file: str
    rank: int
    beside: Cell | None = None  # the same cell as coordinates, where the text gives both


def squares(tokens: Tokens, _: bool) -> Entry | None:
    """e4, Ne4, {e, 4}, e4 (4, 4)"""

    def build(words: Sequence[str], found: re.Match[str]) -> Square | Damage:
        text = "".join(words[slice(*found.span("square"))]).replace(",", "")
        square = re.fullmatch(r"(?:N(?=.\d)|N(?=[a-z]))?([A-Za-z]{1,6})(\d+)", text)
        beside = _pair(words, found) if found["x"] else None
        return Square(square[1], int(square[2]), beside) if square else unreadable([text])

    if "l" in tokens.shape:  # the N of "N e4"
        marks = ("k" if word in ("N", "K") else kind for kind, word in zip(*tokens, strict=True))
        tokens = Tokens("".join(marks), tokens.words)
    item = r"(?P<square>s|l,0(?!,0))(?:[|:=_]?\((?P<x>0),(?P<y>0)\))?"
    return scan("squares", tokens, item, build)


def _lists_jumps(tokens: Tokens) -> bool:
    """Whether a line only tells how a knight moves: "dx = [2, 1, -1, -2, ...]"."""
    if tokens.shape.count("0") not in (8, 16):
        return False
    return {word for kind, word in zip(*tokens, strict=True) if kind == "0"} == {
        "1",
        "2",
        "-1",
        "-2",
    }


def _pair(words: Sequence[str], found: re.Match[str]) -> Cell:
    return Cell(number(words[found.start("x")]), number(words[found.start("y")]))


def bracketed(tokens: Tokens, _: bool) -> Entry | None:
    """(0, 1), [0, 1], (0 . 1), Point(0, 1)"""
    if _lists_jumps(tokens):
        return None
    return scan("pairs", tokens, r"l?\((?P<x>0)[,;·/|]?(?P<y>0)\)", _pair)


def named(tokens: Tokens, _: bool) -> Entry | None:
    """{"x": 0, "y": 1}, Cell(x=0, y=1), row 1 col 0"""

    def build(words: Sequence[str], found: re.Match[str]) -> Cell | Damage:
        axes = [AXES.get(words[found.start(key)].lower()) for key in "ab"]
        if axes not in ([0, 1], [1, 0]):
            return unreadable(words[found.start() : found.end()])
        return Cell(*_pair(words, found)[:: -1 if axes[0] else 1])

    field = r"(?P<{}>[lAo])[:=]?(?P<{}>0)"
    return scan("named", tokens, field.format("a", "x") + "[,;]?" + field.format("b", "y"), build)


def joined(tokens: Tokens, continuing: bool) -> Entry | None:
    """0/1 2/2, 0-1 2-2, 0,1 2,2 and 0 1, 2 2"""
    for item in (
        r"(?<![/-])(?P<x>0)[/-](?P<y>0)(?![/-])",
        r"(?<!0,)(?P<x>0),(?P<y>0)(?!,0)",
        r"(?<!0)(?P<x>0)(?P<y>0)(?!0)",
    ):
        entry = scan("joined", tokens, item, _pair)
        # Alone on its line, "3 4" may as well be the end of a wrapped list of numbers.
        if entry and (entry.size > 1 or continuing or "/" in item):
            return None if re.search(r"[·|]|._|,,", tokens.shape) else entry  # a row of a grid
    return None


# What may stand before a row of numbers: "3:", "Row 3", "3.", R's "[3,]"; or an axis's letter.
_OWN_NUMBER = (
    r"[#%_>]*(?:[kA]*#?(0)(?::|\)(?=[0_·e]))|\|?[kA]#?(0)|(0)\.(?!0\.)|\((0),?\)(?=[0_·e]))(?!\.?$)"
)
_LETTER = r"[_>]?\|?(?:[lA]/?[lA](?=[|,;])|[ls](?![:=]\()(?=[^a-zA-Z]|e))"


def numbers(tokens: Tokens, _: bool) -> Entry | None:
    """A row of a grid or a table, or a stretch of cell indices. `table` tells which."""
    shape, words = tokens
    if ("0" not in shape and shape.count("e") < 3) or _lists_jumps(tokens):
        return None
    own = re.match(_OWN_NUMBER, shape)
    prefix = own or re.match(_LETTER, shape)
    head = re.match(r"[^:=a-zA-Z]*+[a-zA-Z][^:=]*+[:=]|[^0e]*", shape)
    label = 0 if prefix or not head else label_length(head[0].rstrip("_·~,;|"))
    if label is None and shape.count("0") < 3:
        return None
    start, stop = prefix.end() if prefix else label or 0, len(shape)
    if last := re.compile(r".*0[e,;|_·~]*+\)*+").match(shape, start):
        tail = shape[last.end() :]
        if re.fullmatch(r"l\|?\.?", tail) or (re.search("[a-zA-Z]", tail) and is_remark(tail)):
            stop = last.end()
    body = shape[start:stop]
    cells = len(re.findall("[0e·]|(?<!^)_", body)) + body.count(",,") + body.count("||")
    strays = len(re.findall(r"[^0e(),;.·|_~>/§+#%-]", body))
    if 2 * strays >= cells + (cells > 2) or re.fullmatch(r"[_>]?(?:\(,0\))+\.?", body):
        return None
    is_announced = "(" in body or "y" in shape[:start]
    return Entry(
        "numbers",
        [Tokens(body, words[start:stop])],
        cells,
        [number(words[own.start(own.lastindex or 0)])] if own else (),
        label=" ".join(words[:start]) if label else "",
        weak=bool(label) and cells < (3 if is_announced else MANY),
        damaged=strays > 0 or bool(re.search(r"\(0,?0\)", body)),
        open=shape[-1] in ",>",
    )


FORMS: dict[str, Form] = {
    "squares": squares,
    "pairs": bracketed,
    "named": named,
    "joined": joined,
    "numbers": numbers,
}


@cache
def grammar() -> Grammar:
    return Grammar(
        Tokenizer(VOCABULARY, glued="step move"),
        FORMS,
        size=lambda entries: sum(entry.size for entry in entries),
        shortest=4,
        mixes=False,
        step_in_prose="(?!)",  # "the knight ends on c2" is only a remark
        expected="grid of numbers, chess squares or coordinates",
    )
