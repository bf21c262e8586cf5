"""Read a line of numbers."""

import re
from array import array
from collections.abc import Sequence

from towertour._knight.board import is_knight_move
from towertour._text.exact.fields import NUMBER, WORD, whole_number
from towertour._text.finder.dialect import Content, Weight
from towertour._text.finder.markup import ARROW
from towertour._text.number_rows import Row

MARK = re.compile(r"[\W_]*|[^\W\d]{1,2}|(?i:null|none|nan|nil|start|end)")
_LABEL = re.compile(
    r"""[ |]*(?:row|rank)\ ?\w{1,4}\ *[:|=]?\ *  # Row 1:
    | [^\[({]*[^\W\d]\ *[:=]\ *                # Output:
    | \w+\[\d+\]\ *=\ *                        # Out[3]=
    | [a-z_.]+(?=\(\[)                         # array""",
    re.VERBOSE | re.IGNORECASE,
)
_CLAUSE = re.compile(r"(?<=\d),? [a-z]{2,} [a-z]{2}\D*\.$")
# Two cells beside a semicolon, as MATLAB writes rows. The bounds keep the search linear.
_MATRIX = re.compile(r"\d[ ,&]{1,40}[^\s;]{1,40} *+;|; *+[^\s;]{1,40}[ ,&]{1,40}\d")
_GROUP = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")


def read_rows(bullet: str, text: str) -> Content:
    label = _LABEL.match(text) if re.search("[A-Za-z]", text) else None
    body = text[label.end() :] if label else text
    clause = _CLAUSE.search(body[-200:]) if label else None
    body = body.removesuffix(clause[0]) if clause else body
    rows = rows_in(body if not label or "|" not in label[0] else "|" + body)
    if not rows or not all(_is_row(row, bullet) for row in rows):
        return Content()
    if 2 * sum(len(row.cells) == 2 and row.is_bracketed for row in rows) >= len(rows):
        return Content()  # coordinates
    if bullet in (*"-*+#•·", "--") and len(rows) == 1 and not rows[0].is_bracketed:
        rows = [rows[0]._replace(bullet=bullet)]
    lead = label[0] if label and not re.match(r"(?i)\W*(?:row|rank)", label[0]) else ""
    # A few numbers may be a program's input or count.
    is_few = len(rows) == 1 and len(rows[0].cells) < 4 and not rows[0].is_chain
    is_numbered = any(isinstance(cell, int) for row in rows for cell in row.cells)
    is_figure = not is_numbered or (lead.endswith((" ", ":", "=")) and is_few)
    weight = Weight.VALUES if is_figure else Weight.BARE if is_few else Weight.STEP
    style = "rows", rows[0].is_chain or len(rows[0].cells)
    marks = map(str, rows[-1].cells[-1:]) if weight is Weight.STEP else ()  # a remark may end a row
    words = (lead,) * bool(lead) + tuple(
        m for m in marks if WORD.search(m) and not MARK.fullmatch(m)
    )
    form = "figure" if lead and is_few and len(rows[0].cells) < 3 else "rows"  # as "Time: 3 s"
    tail = clause[0] if clause else ""
    return Content(weight, tuple(rows), form, words, style, lead=lead, tail=tail, is_minor=True)


def read_margined(text: str) -> Content | None:
    """A row behind words or signs, which are a margin if the lines beside it have the same."""
    margin = text.rstrip("0123456789 \t,;|.-_#[]()")
    found = read_rows("", re.sub(r"^\d*[\])]*(?: -(?= ))?", "", text[len(margin) :]))
    if not margin or len(found.steps) != 1 or len(found.steps[0].cells) < 3:
        return None
    return found._replace(weight=Weight.VALUES, form=("rows", margin))


def rows_go_on(earlier: Sequence[Row], later: Sequence[Row]) -> bool:
    """Whether rows hold new numbers of one grid, or pairs new cells of one walk."""
    last, first = earlier[-1].cells, later[0].cells
    if len(last) == len(first) == 2 and all(isinstance(n, int) for n in (*last, *first)):
        is_jump = is_knight_move(*[(int(x), int(y)) for x, y in (last, first)])
        return is_jump and not {(*row.cells,) for row in earlier} & {
            (*row.cells,) for row in later[:-1] or later
        }
    old, new = (
        {n for row in rows for n in row.cells if isinstance(n, int) and n > 0}
        for rows in (earlier, later)
    )
    return len(last) == len(first) > 2 and bool(old) and not old & new


def _is_row(row: Row, bullet: str) -> bool:
    if isinstance(row.cells, array):
        return len(row.cells) > 0 or bullet == "#"
    marks = [c for c in row.cells if isinstance(c, str) and not re.fullmatch(NUMBER, c)]
    strays = sum(not MARK.fullmatch(mark) for mark in marks)
    numbers = len(row.cells) - len(marks)
    if strays:
        return strays < 2 and numbers > 1
    return bool(numbers or len(marks) + bool(bullet) > 2 or set(marks) == {"#"})


def rows_in(text: str) -> list[Row]:
    if not text.strip(" 0123456789"):
        return [Row(_cells(text.split()), text=text)]
    text = re.sub(r"(?<=[\])])[.;]$|(?<=\d)\.$", "", text)
    groups = _GROUP.findall(text)
    names = set(re.findall(r"[^\s\[\](){},;.]+", _GROUP.sub(" ", text)))  # as in at(0,0,1)
    if len(groups) > 1 and (not names or (len(names) == 1 and min(names).isidentifier())):
        rows = [_row(group)._replace(is_bracketed=True) for group in groups]
        if all(len(row.cells) <= 1 for row in rows):  # a box round each cell
            return [Row([row.cells[0] if row.cells else "" for row in rows])]
        is_header = all(group[:1] == "," for group in groups)  # R's [,1] [,2]
        return [Row([row.cells[-1] for row in rows])] if is_header else rows
    inside = text.strip("[](){} ") if not text.startswith("\t") else text.strip("[](){}")
    is_matrix = ";" in inside and _MATRIX.search(inside)
    parts = re.split(r" *; *", inside) if is_matrix else [inside]
    if pairs := re.fullmatch(rf"(?:\d+, ?\d+(?: *(?:{ARROW}) *| +|$)){{2,}}+", inside):
        parts = re.findall(r"\d+, ?\d+", pairs[0])
    is_bracketed = len(groups) == 1 and bool(
        re.fullmatch(r"[\[({ ]+[^\[({]*[\])}][\])}, .]*", text)
    )
    rows = [_row(groups[0] if is_bracketed and len(parts) == 1 else part) for part in parts]
    is_open = not groups and len(parts) == 1 and inside != text.strip() and "," in text
    is_one = is_bracketed and len(parts) == 1
    return [row._replace(is_bracketed=is_one, is_chain=row.is_chain or is_open) for row in rows]


def _row(text: str) -> Row:
    text = text.replace('"', "").replace("'", "")
    if re.search(rf"{ARROW}|\d-\d+-\d", text):
        return Row(_cells(re.sub(rf"{ARROW}|(?<=\d)-|,", " ", text).split()), is_chain=True)
    if "|" in text:
        bar = "||" if text.strip().startswith("||") and "|" not in text.replace("||", "") else "|"
        fields = text.strip().removeprefix(bar).removesuffix(bar).split(bar)
        return Row(_cells([cell for field in fields for cell in field.split() or [""]]))
    for delimiter in "&\t,;":
        fields = [field.strip(" \t[]") for field in text.split(delimiter)]
        if len(fields) > 1 and not any(" " in field for field in fields):
            return Row(_cells(fields))
    return Row(_cells(re.sub(r"[,\[\]]|(?<=\d):(?!\d)", " ", text).split()), text=text)


def _cells(fields: Sequence[str]) -> Sequence[int | str]:
    if "_" in "".join(fields):  # which `int` would ignore
        return list(map(_cell, fields))
    try:
        return array("i", map(int, fields))
    except (ValueError, OverflowError):
        return list(map(_cell, fields))


def _cell(field: str) -> int | str:
    found = re.fullmatch(rf"(-?{NUMBER})\.?|[-*(\[<](\d+)[-*)\]>]", field)
    number = found and whole_number(found[1] or found[2])
    return field if number is None else number
