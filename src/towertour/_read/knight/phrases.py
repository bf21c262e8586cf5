"""The known wordings of a cell, and the roles of the values in an unknown one."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, pairwise, product, starmap

from towertour._knight.cell import is_knight_move
from towertour._read.columns import name_words
from towertour._read.template import Template
from towertour._read.wording import NUMBER, Wording, record_pattern, template_pattern, wording

FIELDS = ("x", "y", "square", "step")

SQUARE = r"(?:[NKSC♘♞](?=[a-z]))?(?P<square>(?:[a-z]{1,3}+|[A-Z]{1,3}+)\d{1,7}+)"
VALUES = re.compile(rf"(-?{NUMBER})")

_X, _Y = rf"(?P<x>-?{NUMBER})", rf"(?P<y>-?{NUMBER})"
_NAMED_X = rf"""['"]?(?<![a-z])(?i:x|col|column)['"]?\ *[=:]?\ *{_X}"""
_NAMED_Y = rf"""['"]?(?<![a-z])(?i:y|row)['"]?\ *[=:]?\ *{_Y}"""


@lru_cache(maxsize=64)
def wordings_for(template: Template | None) -> tuple[Wording, ...]:
    """The wording of a template, or else the known ones, the surest first."""
    return (_template_wording(template),) if template else _known_wordings()


def _known_wordings() -> tuple[Wording, ...]:
    named = [f"{_NAMED_X}[,; ]++{_NAMED_Y}", f"{_NAMED_Y}[,; ]++{_NAMED_X}"]
    record = record_pattern(
        {"x": "x|col|column", "y": "y|row", "step": "step"}, rf"-?{NUMBER}", "xy"
    )
    bracketed = rf"[(\[{{<]\ *+{_X}(?:\.0*)?(?:\ *+[,;]\ *+|\ \.\ |\ ++){_Y}(?:\.0*)?\ *+[)\]}}>]"
    bare = [
        rf"(?<![\w.,/-])(?<!\d,\ ){_X},\ ?{_Y}(?![\w/]|[.,]\ ?\d++(?![/-]))",
        rf"(?<![\w./-]){_X}/{_Y}(?![\w/])",
        rf"(?:^|(?<=\d[.:)]))[\s|>*]*+{_X}(?:\ *+[;|]\ *+|[ \t]++){_Y}(?=[\s|,;.]*+$)",
        rf"(?<![\w.:-])(?P<x>{NUMBER})-(?P<y>{NUMBER})(?![\w:-])",
    ]
    return (
        wording("coordinates", rf"{record}", FIELDS),
        wording("coordinates", rf"\bR{_Y}C{_X}", FIELDS),
        wording(
            "squares",
            rf"(?<![^\W\d])(?!(?<=\d)(?<![a-z]\d)x\d+\b){SQUARE}(?![.:]\d++[^.)]|_)",
            FIELDS,
        ),
        *(wording("coordinates", pattern, FIELDS) for pattern in named),
        wording("coordinates", bracketed, FIELDS, is_bare=True),
        *(wording("coordinates", it, FIELDS, is_bare=True, is_weak=True) for it in bare),
    )


def _template_wording(template: Template) -> Wording:
    fields = tuple({"col": "x", "row": "y"}.get(field, field) for field in template.fields)
    number = rf"-?{NUMBER}" if all(template.texts[1:-1]) else r"\d"
    values = {"x": number, "y": number, "step": NUMBER, "square": r"[a-z]{1,3}+\d{1,7}+"}
    pattern = template_pattern(template._replace(fields=fields), values)
    return wording(
        "squares" if "square" in fields else "coordinates", pattern, FIELDS, is_template=True
    )


_NUMBERING = {"#", "no", "nr", "num", "number"}
_SQUARES = {"square", "field", "notation", "algebraic", "chess"}
_PLACES = {"position", "pos", "cell", "coord", "coords", "coordinate", "coordinates", "location"}
_AXES = {"x": "x", "col": "x", "column": "x", "c": "x", "y": "y", "row": "y", "r": "y"}
_AXES |= {"file": "x", "rank": "y"}
_ENDS = {"from": {"from", "current", "start"}, "to": {"to", "next", "end"}}


@lru_cache(maxsize=1024)
def role_of(name: str) -> str | None:
    """The role of a column by its name. Under "place" stands a pair, and under "y x" one turned."""
    words = name_words(name)
    axes = " ".join(_AXES[word] for word in words if word in _AXES)
    rest = {*words} - _AXES.keys() - _SQUARES - _PLACES - _NUMBERING - {"name", "index", "idx"}
    for role, own in _ENDS.items():
        if rest & own and rest <= own | {"move"}:
            return f"{role} {axes}" if len(axes) == 1 else role
    if rest in ({"step"}, {"order"}, {"turn"}) or (words and _NUMBERING.issuperset(words)):
        return "step"
    if rest:
        return "move" if rest <= {"move", "jump"} else None
    if axes in ("x", "y", "y x"):
        return axes
    return (
        "square"
        if _SQUARES.intersection(words)
        else "place"
        if axes or _PLACES & {*words}
        else None
    )


def fields_of(words: Sequence[str], columns: Sequence[Sequence[str]]) -> list[str] | None:
    """The roles of columns: two that mostly make knight's moves are a cell."""
    numbers, size = [list(map(int, column)) for column in columns], len(columns[0])
    steps = [at for at, column in enumerate(numbers) if len(set(column)) == size]
    others = [at for at in range(len(columns)) if at not in steps]
    for step, (x, y) in product([*steps, None], combinations(others, 2)):
        order = range(size) if step is None else numbers[step]
        cells = [(x, y) for _, x, y in sorted(zip(order, numbers[x], numbers[y], strict=True))]
        if 2 * sum(starmap(is_knight_move, pairwise(cells))) > size > 3:
            roles = {x: "y", y: "x"} if role_of(words[x]) == "y" else {x: "x", y: "y"}
            return [roles.get(at, "step" if at == step else "") for at in range(len(columns))]
    return None
