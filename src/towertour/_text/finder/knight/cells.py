"""Read the squares or coordinates on one line, and what stands between them."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from towertour._base.violations import Damage
from towertour._base.wording import quoted
from towertour._text.exact.fields import NUMBER, whole_number
from towertour._text.finder.dialect import Content, Weight
from towertour._text.finder.markup import ARROW

_N = rf"-?{NUMBER}"
_AXIS = r"""["']?\b(?:(?i:row|col|column)["']?\ *[:=]?|(?i:[xyrc])["']?\ *[:=])\ *["']?"""
_PAIR = rf"""
    (?P<first>{_AXIS})(?P<a>{_N})["']?[ ,;]*(?P<second>{_AXIS})(?P<b>{_N})
  | [\[({{<]\ *["']?(?P<c>{_N})["']?(?:\ *[,;]\ *|\ \.\ |\ +)["']?(?P<d>{_N})["']?[ ,]*[\])}}>]
  | \b[Rr](?P<h>\d+)[Cc](?P<g>\d+)\b
  | (?<![\w./-])(?P<e>\d+)[/_-](?P<f>\d+)(?![\w/]|[.-]\d)
"""
_SQUARE = r"""
    (?:(?<![^\W\d_])(?<![\d_.]\d)(?<!\W\d)(?<!^\d)|(?<=[A-Za-z]\d)|(?<=[A-Za-z]\d\d))
    (?!(?i:row|col|int)\d)(?P<file>N?[a-z]{1,3}|[A-Z]{1,3})(?P<rank>\d+)(?!\.\d|_|[A-Za-z]+\b)
"""
CELL = re.compile(f"{_PAIR}|{_SQUARE}", re.VERBOSE)
_BARE_PAIR = re.compile(rf"(?<![\w.])(?<!\d,)(?<!\d, )({_N}), ?({_N})(?!\w|\.\d|, ?-?\d)")
_WORDED = re.compile(r"(?=.*[^\W\d_])\D{0,80}(?:\d{1,9}[^\d.-]{1,40}){1,2}\d{1,9}\D{0,40}")
_WRITTEN = r"[A-Za-z]{1,3}\d+|[\[(]\d+, ?\d+[\])]"
_GAP = re.compile(
    rf"""(?P<step>(?i:step|move|jump)["']?\ *(?:\#|n[or]\.?|[:=])?\ *|\#)?
        (?P<number>(?<![\d.])\d{{1,18}}(?!\.?\d))(?P<label>(?<!\(\d)(?<!\(\d\d)\)|[.:])?
    |(?P<link>{ARROW}|[-–—]|\bto\b)
    |(?P<word>[^\W\d_]+|\d+|\(\s*\)|\[\s*\]|\.{{2,}}|<-+|[^\s_,.;:|&=#*!"'()\[\]{{}}/>✓✔✅♘♞])""",
    re.VERBOSE,
)
_LABEL = re.compile(r"(?:[^\W\d] *[:=]|=>? *\[)[ \[({]*$")  # the end of words that announce cells
_SENTENCE_END = re.compile(r"[.!] |[\])}] *[^\W\d]")
_HARMLESS = frozenset(
    """the knight knights move moves moving moved jump jumps go goes step steps from at on is and
    then next now first finally back return returns start starts starting begin begins visit square
    cell position point coord pos array""".split()  # noqa: SIM905
)


class Visit(NamedTuple):
    """One cell as it is written."""

    cell: tuple[int | str, int]  # a square's file is still its letters
    kind: str  # square, named (x, y), or a pair in either order: bare, or worded
    beside: tuple[int | str, int] | None = None  # coordinates next to a square
    number: int | None = None
    is_label: bool = False  # the number is marked as a step's
    linked: bool = False  # to the cell before it, by an arrow or the like
    words: tuple[str, ...] = ()
    is_start: bool = False  # as it says itself


_Cell = tuple[tuple[int | str, int], str] | None  # with its kind; None if it is damaged


class _Gap(NamedTuple):
    number: int | None
    is_label: bool
    linked: bool
    words: tuple[str, ...]


@lru_cache(maxsize=1024)
def _gap(text: str) -> _Gap:
    number, is_label, linked, words = None, False, not text, []
    for found in _GAP.finditer(re.sub(r"(?i)\((?:start|end|finish)\)|\ba (?=[a-z])", "", text)):
        if found["number"] and number is None:
            number, is_label = int(found["number"]), bool(found["step"] or found["label"])
        elif found["link"]:
            linked = True
        elif found[0].lower() not in _HARMLESS:
            words.append(found[0].lower())
    return _Gap(number, is_label, linked and number is None, tuple(words))


def _cell(found: re.Match[str]) -> _Cell:
    if found.re is CELL and found["file"]:
        return (found["file"], int(found["rank"])), "square"
    a, b = found.groups() if found.re is _BARE_PAIR else filter(None, found.group(*"abcdefgh"))
    x, y = whole_number(a), whole_number(b)
    if x is None or y is None:
        return None
    if found.re is _BARE_PAIR or not found["first"]:
        return (x, y), "named" if found.re is CELL and found["g"] else "bare"
    down = [bool(re.search("(?i)y|r", found[axis])) for axis in ("first", "second")]
    pair = (y, x) if down[0] else (x, y)
    return (pair, "named") if down[0] != down[1] else None


def read_cells(text: str) -> Content:
    if re.fullmatch(r"[a-z]{3,9}\d+", text):  # a board can be wider than three letters count
        text_cell = (text.rstrip("0123456789"), int(text.lstrip("abcdefghijklmnopqrstuvwxyz")))
        return Content(Weight.BARE, (Visit(text_cell, "square"),), (("squares", ()), ()))
    if "from" in text:
        text = re.sub(rf"\bto\W+?({_WRITTEN})\W+from\W+?({_WRITTEN})", r"\2 -> \1", text)
    found = list(CELL.finditer(text)) or list(_BARE_PAIR.finditer(text))
    if not found:
        return Content()
    if len(found) == 2 and sum("/" in match[0] for match in found) == 1:  # as in "[1/25] (0, 0)"
        found = [m for m in found if "/" not in m[0] or (m is found[1] and found[0]["file"])]
    edges = [0, *(at for match in found for at in match.span()), len(text)]
    gaps = [text[start:stop] for start, stop in zip(edges[::2], edges[1::2], strict=True)]
    first, last = _extent(gaps)
    lead, tail = text[: found[first].start()], text[found[last - 1].end() :]
    gaps = [lead if not first else "", *gaps[first + 1 : last], tail]
    cells = list(map(_cell, found[first:last]))
    step_text = text if len(cells) < 3 else found[first][0]
    if len(cells) > 2 or (_LABEL.search(lead) and (first or not re.search(r"\d", lead))):
        content = _several(cells, gaps, lead, tail)
    else:
        content = _few(cells, gaps)
    return content._replace(step_text=found[first][0] if content.lead else step_text)


def read_worded(text: str) -> Content:
    """Two numbers among unknown words, after any step number: a cell if other lines say it so."""
    if not (found := _WORDED.fullmatch(text)):
        return Content()
    *label, x, y = map(int, re.findall(r"\d+", text))
    words = tuple(re.findall(r"[^\W\d_]+", text.lower()))
    visit = Visit((x, y), "worded", None, label[0] if label else None, words=words)
    return _content([visit], Weight.VALUES, words)._replace(
        step_text=found[0], style=words, is_minor=True
    )


def _extent(gaps: Sequence[str]) -> tuple[int, int]:
    """The cells of the list itself, without those in a sentence before it or after it."""
    count = len(gaps) - 1
    labels = [at for at in range(min(count, 8)) if _LABEL.search(gaps[at])]
    first = labels[0] if len(labels) == 1 and 2 * labels[0] < count else 0
    ending = range(max(first + 1, count - 8), count)
    ends = (at for at in ending if _SENTENCE_END.search(gaps[at]) and _gap(gaps[at]).words)
    last = next(ends, count)
    is_tail = 2 * (last - first) > count and last - first > 2 and not _gap(gaps[last - 1]).words
    return first, last if is_tail else count


def _few(cells: Sequence[_Cell], texts: Sequence[str]) -> Content:
    """A line with one step, or with the two ends of one move. All of its words are its wording."""
    gaps = list(map(_gap, texts))
    numbers = [gap for gap in gaps if gap.number is not None]
    words = tuple(word for gap in gaps for word in gap.words)
    if len(cells) == 2 and gaps[1].is_label and gaps[2].number is None:
        numbers = gaps
    elif len(numbers) != len(cells) or len(cells) == 1:
        words += tuple(str(gap.number) for gap in numbers[1:])
        numbers = [*numbers[:1], *[_gap(" ")] * 2]
    links = [False, *(gap.linked for gap in gaps[1:])]
    own = [n._replace(linked=link, words=words) for n, link in zip(numbers, links, strict=False)]
    steps = _visits(cells, own)
    if len(steps) == 1 and isinstance(steps[0], Visit) and re.match("(?i)start|begin", texts[0]):
        steps = [steps[0]._replace(is_start=True)]
    is_heading = texts[-1].endswith(":")
    return _content(
        steps, Weight.MENTION if words else Weight.BARE if is_heading else Weight.STEP, words
    )


def _several(cells: Sequence[_Cell], texts: Sequence[str], lead: str, tail: str) -> Content:
    gaps = list(map(_gap, texts))
    words = Counter(gap.words for gap in gaps[1:-1]).most_common(1)[0][0] if gaps[2:] else ()
    if gaps[0].number is None and all(gap.number is not None for gap in gaps[1:]):
        # Each number follows its cell, as in a mapping from cells to steps.
        gaps = [
            gap._replace(number=after.number, is_label=False)
            for gap, after in pairwise([*gaps, _gap(" ")])
        ]
    has_lead = gaps[0].words != words or not texts[0] or _LABEL.search(lead)
    if has_lead:
        is_counted = gaps[0].is_label or (len(gaps) > 2 and gaps[1].number is not None)
        numbered = list(_GAP.finditer(texts[0][-24:]))[-1:] if is_counted else []
        own = _gap(numbered[0][0]) if numbered and numbered[0]["number"] else gaps[0]
        gaps[0] = _Gap(own.number if is_counted else None, own.is_label, False, words)
    steps = _visits(cells, [gaps[0]._replace(linked=False), *gaps[1:]])
    is_said = gaps[-1].words or gaps[-1].number is not None
    is_clause = has_lead and lead and re.fullmatch(r"[,)]? [a-z]{2,} [a-z]{2}.*\.", tail)
    if is_said and not (is_clause or re.match(r"[ ,]*[\])}]|\. | *\([^()]*\)\W*$| *\|", tail)):
        steps.append(Damage(f"cannot read {quoted(tail)}"))
        is_said = False
    lead = lead if has_lead and re.search(r"[^\W\d]", lead) else ""
    is_even = 2 * sum(gap.words == words for gap in gaps[:-1]) > len(cells) + (
        bool(words) and len(cells) < 4
    )
    weight = Weight.BARE if len(cells) == 1 else Weight.STEP if is_even else Weight.MENTION
    content = _content(steps, weight if len(cells) > 1 or not is_said else Weight.MENTION, words)
    joint = re.sub(r"[\d\s]", "", texts[1]) if len(cells) > 1 else ""
    labels = tuple(lead.lower().split()) if len(cells) == 1 else ()
    return content._replace(
        lead=lead,
        tail=tail if is_said else "",
        form=(content.form, labels) if labels else content.form,
        style=(content.form, joint),
        is_minor=bool(lead) and bool(is_said or not lead.rstrip().endswith(tuple("[({"))),
    )


def _visits(cells: Sequence[_Cell], gaps: Sequence[_Gap]) -> list[Visit | Damage]:
    has_squares = any(cell and cell[1] == "square" for cell in cells)
    steps: list[Visit | Damage] = []
    for cell, gap in zip(cells, gaps, strict=False):
        before = steps[-1] if steps else None
        if cell is None:
            steps.append(Damage("this is not a pair of whole numbers"))
        elif (
            has_squares
            and cell[1] != "square"
            and isinstance(before, Visit)
            and not before.beside
            and not gap.linked
            and gap.words == before.words
        ):
            steps[-1] = before._replace(beside=cell[0])
        else:
            steps.append(Visit(cell[0], cell[1], None, *gap))
    return steps


def _content(steps: Sequence[Visit | Damage], weight: Weight, words: tuple[str, ...]) -> Content:
    kinds = (step.kind for step in steps if isinstance(step, Visit))
    form = "squares" if next(kinds, "") == "square" else "coordinates"
    return Content(weight, tuple(steps), ((form, words), ()), (), (form, ""))
