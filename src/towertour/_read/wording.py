"""A wording is a pattern for one step. A line is its matches, and the gaps around them."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import attrs

from towertour._base.limits import MAX_DIGITS
from towertour._base.report import Layout
from towertour._read.markup import plain_signs
from towertour._read.template import Template

Row = tuple[str | None, ...]  # a step's three values and its number, each None if it is not given

NUMBER = rf"\d{{1,{MAX_DIGITS}}}+(?!\d)"
ARROW = r"(?<![-=–—~<])[-=–—~]++>+"

# The words that may stand around a step without changing it.
_PLAIN_WORDS = frozenset(
    """a an the top topmost first next then now after that and finally lastly last
    step move moves moved moving take takes transfer put no nr disk disc ring plate
    knight horse square cell position start starts starting begin begins go goes jump jumps visit
    visits visiting return returns end ends finish at on to from is""".split()  # noqa: SIM905
)
_DIGITS = str.maketrans("123456789", "0" * 9)
WORD = re.compile(r"[^\W\d_]+")
_LABEL = re.compile(
    r"(?i)(?:(?:step|move) ?#?0(?:-0)?|#0)[.:)]?|(?<![,(\[])(?<!, )\(?\b0[.:)](?!0)|\b0\. "
)
_LEAD = re.compile(r"(?:[^:.!?>|=\])]|=0)*\Z")
_BULLET = re.compile(r"^(?:[-+*•] |[\s>|\u2500-\u257f])*+")
_COMMENT = re.compile(r"(?:#+(?![0#])|//|/\*|--(?![->])|%|;)")
_BRACED = r"\{[^\W\d]{2,}+ [^{}]*+\}"  # a comment, as chess has it
_COMMENTARY = re.compile(r"\([^\W\d]{3,}+(?: [^\W\d]{2,}+)*+\)|" + _BRACED)
_ASIDE = re.compile(r"^ *\($|^[ (,]*from +$")
_LINKED = re.compile(rf"(?:{ARROW}|<-|\b(?i:to|onto|from|or)\b)\W*(?:\w+ )?(?:[A-Z0]|[a-z]0)\b")


@attrs.frozen(eq=False)
class Wording:
    layout: Layout  # lines of one layout make a list together
    pattern: re.Pattern[str]
    groups: tuple[int, ...]  # that give each part of a row
    is_bare: bool = False  # only the order of the values gives their roles
    is_weak: bool = False  # one match alone is no list
    is_template: bool = False  # so that other words may stand around a match
    guess: str = ""  # the template, if it was guessed


def wording(layout: Layout, pattern: str, fields: Sequence[str], **traits: bool) -> Wording:
    """The wording of a verbose pattern, whose named groups are some of the fields of a row."""
    compiled = re.compile(f"(?:{pattern}\n)(?P<nothing>(?!))?", re.VERBOSE)
    groups = tuple(compiled.groupindex.get(name, compiled.groups) for name in fields)
    return Wording(layout, compiled, groups, **traits)  # type: ignore[arg-type]


def record_pattern(names: Mapping[str, str], value: str, needed: Collection[str]) -> str:
    """The pattern of a record in braces, with the fields of some roles in any order."""
    fields = (
        rf"""(?=[^{{}}]*?["'](?i:{own})["']:\ *+["']?(?P<{role}>{value})["']?\ *+[,}}])"""
        + ("" if role in needed else "?")
        for role, own in names.items()
    )
    return rf"\{{ {''.join(fields)} [^{{}}]*+ \}}"


def template_pattern(template: Template, values: Mapping[str, str]) -> str:
    """The pattern of a template, in which letter case and the amount of space do not matter."""
    texts = [plain_signs(text) for text in template.texts]
    pieces, is_skipping = [], False
    for at, text in enumerate(texts):
        signs = [re.escape(part) for part in re.findall(r"\w+|\S", text)]
        is_between = 0 < at < len(texts) - 1 and all(template.fields[at - 1 : at + 1])
        space = r"\s++" if text and is_between and not signs else ""
        literal = r"\s*+".join(["", *signs, ""] if signs else [space])
        if at == 0 and signs:
            literal = (r"(?<!\w)" if WORD.match(text) and text.isascii() else "") + literal[4:]
        pieces.append(literal[:-4] if at == len(texts) - 1 and signs else literal)
        if at == len(texts) - 1:
            break
        field = template.fields[at]
        if field:
            boundary = r"(?<![0-9A-Za-z])(?<!\d\.(?=\d+,))" if not (signs or at) else ""
            pieces.append(f"{boundary}(?P<{field}>{values[field]})")
        elif at == len(texts) - 2 and not texts[-1]:
            pieces.append(".*+")
        else:  # what follows a skip is not tried again, which keeps the time linear
            pieces.append(("^" if not (at or text) else "") + "(?>" + ".{0,1000}?")
            pieces.insert(-1, ")" if is_skipping else "")
            is_skipping = True
    return f"(?i:{''.join(pieces)}{')' if is_skipping else ''})"


class Form(NamedTuple):
    """What the gaps of a line say. Lines that differ only in their values have one form."""

    wording: Wording
    around: str  # the gaps, one to a line, with 0 for each number
    words: tuple[str, ...]  # before the first step
    is_long: bool  # it has several steps
    label: str  # words before the first step that a sign parts from it, as in "Output:"
    lead: str  # words that run into the first step and may change it, as "Do not" does
    loose_end: str  # what follows the last step and may be part of another
    broken_at: int  # the index of the first step after an unexplained gap, or 0
    has_remark: bool


class Line(NamedTuple):
    form: Form
    rows: Sequence[Row]
    gaps: Sequence[str]  # before each step, and after the last
    beside: Row | None  # a step in another wording, in one of the gaps


def masked(text: str) -> str:
    """A text with 0 for each number."""
    text = text.translate(_DIGITS)
    return re.sub("00+", "0", text) if "00" in text else text


def other_words(text: str) -> list[str]:
    return [word for word in WORD.findall(text.lower()) if word not in _PLAIN_WORDS]


def line_of(text: str, wordings: Sequence[Wording]) -> Line | None:
    """The steps of a line in the first wording that has any, or None if it is only words."""
    for own in wordings:
        parts = own.pattern.split(text)
        if len(parts) == 1:
            continue
        stride = own.pattern.groups + 1
        gaps = parts[::stride]
        rows = _rows(parts, own)
        if rows[4:] and ":" in gaps[1] and ":" not in gaps[2] + gaps[3]:  # "From a1, it is: a1 ..."
            rows, gaps = rows[1:], [gaps[0] + gaps[1], *gaps[2:]]
        if len(rows) == 2 and _ASIDE.search(gaps[1]):  # "A to B (A -> B)", or "c2 from a1"
            gaps = [gaps[0], text[next(own.pattern.finditer(text)).end() :]]
            form = _form(own, masked(gaps[0]) + "\n(aside)")
            return Line(form, rows[:1], gaps, rows[1]) if form else None
        around = "\n".join(gaps)
        if form := _form(own, masked(around)):
            others = [w for w in wordings if w.layout != own.layout] if len(gaps) == 2 else ()
            beside = line_of(gaps[0], others) or line_of(gaps[1], others) if around[4:] else None
            return Line(form, rows, gaps, beside.rows[-1] if beside else None)
    return None


def _rows(parts: Sequence[str], own: Wording) -> list[Row]:
    """The values of each step, from a text that was split by a wording's pattern."""
    stride = own.pattern.groups + 1
    return list(zip(*(parts[group::stride] for group in own.groups), strict=True))


def bare_rows(texts: Sequence[str], first: Line) -> list[Row]:
    """The rows of lines that differ and are each just a step like the first, or else none."""
    if first.gaps != ["", ""] or 2 * len(set(texts)) < len(texts):
        return []
    own = first.form.wording
    parts, stride = own.pattern.split("\n".join(texts)), own.pattern.groups + 1
    if parts[::stride] != ["", *["\n"] * (len(texts) - 1), ""]:
        return []
    return _rows(parts, own)


@lru_cache(maxsize=1024)
def _form(own: Wording, around: str) -> Form | None:
    head, *inner, tail = around.split("\n")
    head = _BULLET.sub("", head)
    lead = _LEAD.findall(head[-200:])[0]
    label = " ".join(other_words(head.removesuffix(lead)))
    lead = " ".join(other_words(lead))
    if "~~" in head or "~~" in tail:
        lead = "~~"
    elif _COMMENT.match(head):
        lead = f"# {lead}".strip()
    elif own.is_template:
        lead = ""
    usual = max(set(inner), key=inner.count) if len(inner) > 1 and len(set(inner)) < 9 else None
    if usual is not None and (2 * inner.count(usual) <= len(inner) or "<-" in usual):
        usual = None
    odd = {gap for gap in set(inner) if gap != usual and not _is_joint(gap, own)}
    if 2 * sum(len(WORD.findall(gap)) > 1 for gap in inner if gap in odd) > len(inner):
        return None
    broken_at = next((at for at, gap in enumerate(inner, 1) if gap in odd), 0) if odd else 0
    words, end = tuple(WORD.findall(head)), _loose_end(re.sub(_BRACED, "", tail), bool(inner))
    has_remark = any(map(other_words, {head, tail, *inner})) or "0" in _LABEL.sub("", tail)
    return Form(own, around, words, bool(inner), label, lead, end, broken_at, has_remark)


def _is_joint(gap: str, own: Wording) -> bool:
    """Whether a gap between two steps hides no step."""
    if own.is_template and len(WORD.findall(gap)) > 1:
        return not _LINKED.search(_COMMENTARY.sub("", gap))
    rest = _COMMENTARY.sub("", _LABEL.sub("", gap))
    is_plain = all(len(word) > 1 and word in _PLAIN_WORDS for word in WORD.findall(rest.lower()))
    return is_plain and not re.search(r"[0?#]|\.\.|~~|//|<-|\(\)|\[\]|\+| = ", rest)


def _loose_end(tail: str, is_long: bool) -> str:
    """What follows the last step of a line, if it may be part of another."""
    value = r"\w+(?: \w{1,3}\b)*+" if is_long else r"0|[^\W\d_]0?"
    is_value = re.fullmatch(
        rf"[)\]'\"]*+(?:[-,;\[({{>'\"\s]++(?:{value})\b){{1,2}}[^\w)\].!]*", tail
    )
    is_open = re.search(r"\b(?:from|to) *$|^[,;] *\w [^\w\s]+ \w\W*$", tail) or re.match(
        rf"\W*\.\.\.|\s*(?:{ARROW})\s*\w\b|[,;] *(?:\{{|[(\[]\W*0)", tail
    )
    return tail.rstrip(",; ") if is_value or is_open or _LINKED.search(tail) else ""


def on_one_line(found: re.Match[str]) -> str:
    """Some text that was spread over lines, on the first of them."""
    return found[0].replace("\n", " ") + "\n" * found[0].count("\n")
