"""The forms that a line of a tour can take. To add one, write a function and list it in FORMS."""

import re
from collections.abc import Sequence
from functools import cache

from towertour._base.violations import Damage
from towertour._knight.board import Cell
from towertour._text.listing import Form, Grammar
from towertour._text.scan import MANY, Entry, is_remark, label_length, scan, unreadable
from towertour._text.tokens import Tokenizer, Tokens, number

VOCABULARY = {
    "k": "move jump jumps knight kt from at square cell pos coords coordinates visit",
    ">": "to",
    "y": "tour order",
    "z": "board closed open closing visited cells squares back",
    "A": "row col column first second",  # the name of an axis
    "e": "none null nan na",  # an empty cell
}
AXES = {
    **dict.fromkeys(["x", "col", "column", "c", "j", "first"], 0),
    **dict.fromkeys(["y", "row", "r", "i", "second"], 1),
}

Square = tuple[str, int]


def squares(tokens: Tokens, _: bool) -> Entry | None:
    """e4, Ne4, {e, 4}"""

    def build(words: Sequence[str], found: re.Match[str]) -> Square | Damage:
        text = "".join(words[found.start() : found.end()]).replace(",", "")
        square = re.fullmatch(r"(?:N(?=.\d)|N(?=[a-z]))?([A-Za-z]{1,6})(\d+)", text.split()[-1])
        return (square[1], int(square[2])) if square else unreadable([text])

    if "l" in tokens.shape:  # the N of "N e4"
        marks = (
            "k" if kind == "l" and word in "NK" else kind
            for kind, word in zip(tokens.shape, tokens.words, strict=True)
        )
        tokens = Tokens("".join(marks), tokens.words)
    return scan("squares", tokens, r"s|l,0(?!,0)", build)


def _pair(words: Sequence[str], found: re.Match[str]) -> Cell:
    return Cell(number(words[found.start("x")]), number(words[found.start("y")]))


def bracketed(tokens: Tokens, _: bool) -> Entry | None:
    """(0, 1), [0, 1], (0 . 1), Point(0, 1)"""
    return scan("pairs", tokens, r"l?\((?P<x>0)[,;·/|]?(?P<y>0)\)", _pair)


def named(tokens: Tokens, _: bool) -> Entry | None:
    """{"x": 0, "y": 1}, Cell(x=0, y=1), row 1 col 0"""

    def build(words: Sequence[str], found: re.Match[str]) -> Cell | Damage:
        axes = [AXES.get(words[found.start(key)].lower()) for key in "ab"]
        if axes not in ([0, 1], [1, 0]):
            return unreadable(words[found.start() : found.end()])
        return Cell(*_pair(words, found)[:: -1 if axes[0] else 1])

    field = r"(?P<{}>[lA])[:=]?(?P<{}>0)"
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
            between = re.sub(item, "", tokens.shape)
            return None if re.search(r"[·|]|_(?<!^_)", between) else entry  # a row of a grid
    return None


def numbers(tokens: Tokens, _: bool) -> Entry | None:
    """A row of a grid or a table, or a stretch of cell indices. `table` tells which."""
    shape, words = tokens
    first = shape.find("0")
    if first < 0:
        return None
    # A line's own number or label: "3:", "Row 3:", "[3,]", "c |", "board = [[".
    own = re.match(
        r"[#%_>]*(?:[kA]*#?(0)[:)]|[kA]#?(0)|(0)\.(?!0\.)|\((0),?\)(?=[0_·e]))(?!$)", shape
    )
    colon = re.match(r"[^:=]*[a-zA-Z][^:=]*[:=]", shape)
    if own:
        label, start = 0, own.end()
    else:
        head = shape[: colon.end()] if colon else shape[:first]
        letter = re.match(r"[_|]?[ls](?![:=]\()", head)
        label = 0 if letter or re.fullmatch("[e,;|(_·]*", head) else label_length(head.rstrip("e,"))
        if label is None and shape.count("0") < 3:
            return None
        start = letter.end() if letter else label or 0

    stop = len(shape)
    if tail := re.compile(r".*0[e,;|_·~]*+\)*+").match(shape, start):
        after = shape[tail.end() :]
        if re.fullmatch(r"l\|?", after) or (re.search("[a-zA-Z]", after) and is_remark(after)):
            stop = tail.end()
    body = Tokens(shape[start:stop], words[start:stop])
    count = body.shape.count("0")
    strays = len(re.findall(r"[^0e(),;.·|_~>/§+#%-]", body.shape))
    if 2 * strays >= count + (count > 2) or re.fullmatch(r"(?:\(,0\))+", body.shape):
        return None
    return Entry(
        "numbers",
        [body],
        count,
        [number(words[own.start(own.lastindex or 0)])] if own else (),
        label=" ".join(words[:label]) if label else "",
        weak=bool(label) and count < (3 if "(" in body.shape or "y" in shape[:label] else MANY),
        damaged=strays > 0 or bool(re.search(r"\(0,?0\)", body.shape)),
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
        expected="grid of numbers, chess squares or coordinates",
    )
