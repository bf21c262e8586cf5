"""The patterns of a template: for a match, and for a line that nearly is one."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from towertour._base.template import Template
from towertour._text.source import unescaped

# A minus sign that follows a value is a hyphen.
_NUMBER = r"(?:(?<![\w)\]])-)?\d{1,1000}+"
_UNSPACED = "\u0e00-\u0eff\u3040-\u9fff"  # scripts that put no spaces between their words
_LETTER = rf"[^\W{_UNSPACED}]"
_TOWER = rf"(?:{_LETTER}{{1,40}}|[{_UNSPACED}]{{1,4}}?)"
_VALUES = {"source": _TOWER, "target": _TOWER, "square": r"[a-z]{1,9}\d{1,9}+"}
_TOUCHING = {"source": r"[^\W_]", "target": r"[^\W_]", "square": r"[a-z]\d"}
_EDGE = rf"(?:(?<!{_LETTER})|(?!{_LETTER}))"
_BEGIN, _END = rf"{_EDGE}(?!(?<=\d\.)\d)", rf"{_EDGE}(?!(?<=\d)\.\d)"  # nor inside 1.5
_SPACE, _MARKS = r"[^\S\n]", r"[^\w\n]"
_ANY_VALUE = r"(?:[\w?-]{1,40}+(?:\.\d++)?)?"
_REMARK = r"[^\w\s]*+(?:\ *+(?:[(\[#—]|//)|\ [-–]+\ |\ \ |\t)"  # how one begins after a step
_MOST_CUT = 40  # parts of a template, each of which nests the pattern of a cut one deeper


class _Part(NamedTuple):
    """A word, a mark, a line's end or a field of a template."""

    pattern: str
    field: str | None = None
    text: str = ""
    is_spaced: bool = False  # from the part before it

    @property
    def is_mark(self) -> bool:
        return self.field is None and not self.text.isalnum()


def plain(text: str) -> str:
    """A text or a template with its entities undone, and with hyphens for its minus signs."""
    return unescaped(text).replace("−", "-")


def near_misses(
    template: Template, fields: Mapping[str, Sequence[str]], before: str
) -> re.Pattern[str]:
    """What differs from a match in its marks, one word or its values, or is a match cut short.

    `fields` has the values that were matched, and `before` is the text before the first match.
    """
    seen = {name for end in ("source", "target") for name in set(fields.get(end, ()))}
    tower = "|".join([*map(re.escape, sorted(seen)[:100]), r"[^\W\d]", r"\d++"])
    parts = [
        part._replace(pattern=f"(?:{tower})") if part.pattern == _TOWER else part
        for part in _parts(template)
    ]
    parts = [part for at, part in enumerate(parts) if part.field != "" or 0 < at < len(parts) - 1]
    # Other lines may begin as the first match's does, or else with a number or a bullet.
    lead = re.sub(r"\d+", r"\\d+", re.escape(before.rpartition("\n")[2][:100]))
    lead = rf"(?:{lead}|[\W\d_]{{0,24}}?){_EDGE}"
    first_line = parts[: next((at for at, p in enumerate(parts) if p.text == "\n"), None)]
    words = [part for part in first_line if not part.is_mark]
    unmarked, no_count = _sequence(words, _any_marks), r"(?!\W*\d+\W*\Z)"
    wholes = "|".join([unmarked, *_slips(first_line[:_MOST_CUT])])
    misses = [
        rf"{lead}(?:{wholes})(?:\W*\Z|{_REMARK})",
        rf"{no_count}{lead}{_cut_short(first_line[:_MOST_CUT])}[ .…?]*\Z",
    ]
    if any(part.field is None for part in words) and "" not in template.fields:
        misses.append(f".*?{_EDGE}{unmarked}{_EDGE}")
    # With other words between, a tower has to be one that the matches name, in their case.
    named = f"(?-i:{'|'.join(map(re.escape, sorted(seen)[:100]))})"
    telling = words if any(part.field is None for part in words) else first_line
    if sum(len(part.text) for part in telling) > 1:
        own = (
            named if part.field in ("source", "target") else part.pattern
            for part in telling
            if part.field != ""
        )
        misses.append("".join(f"(?>.*?{_BEGIN}{pattern}{_END})" for pattern in own))
    return re.compile("|".join(misses), re.IGNORECASE)


def _slips(parts: Sequence[_Part]) -> Iterator[str]:
    """A match with a word wrong or missing, its words in another order, or no real values."""
    words = [part for part in parts if not part.is_mark]
    if len(own := {part.pattern for part in words if part.field is None}) > 1:
        each = "".join(f"(?=.*?{_EDGE}{word}{_EDGE})" for word in sorted(own))
        any_part = "|".join(sorted({part.pattern for part in words if part.field != ""}))
        yield f"{each}(?>{_MARKS}*+(?:{any_part}){_EDGE}){{{len(words)}}}"
    if sum(part.field is None for part in parts) > 1:  # one word or mark is in any sentence
        hollow = [part._replace(pattern=_ANY_VALUE) if part.field else part for part in parts]
        yield _sequence(hollow, lambda *_: f"{_SPACE}*+")
    for at in range(len(words)) if len(words) > 3 else ():
        before, after = (_sequence(own, _any_marks) for own in (words[:at], words[at + 1 :]))
        yield rf"{before}{_EDGE}{_MARKS}*+(?:\w++{_MARKS}*+)?{after}"
        if len(words) > 4 and at + 1 < len(words) and words[at + 1].field and not words[at].field:
            yield _sequence([*words[:at], *words[at + 2 :]], _any_marks)


def _cut_short(parts: Sequence[_Part]) -> str:
    cut = ""
    for at, part in reversed(list(enumerate(parts))):
        begun = (re.escape(part.text[:size]) for size in range(1 + (not at), len(part.text)))
        cut = f"(?:{'|'.join([part.pattern + cut, *begun])})"
        cut = f"(?:{_joint(parts[at - 1], part)}{cut})?" if at else cut
    return cut


def _any_marks(before: _Part, after: _Part) -> str:
    return f"{_MARKS}{'+' if _needs_space(before, after) else '*'}+"


def _sequence(
    parts: Sequence[_Part], joint: Callable[[_Part, _Part], str], group: str = "{1}"
) -> str:
    joints = ["", *(joint(*pair) for pair in pairwise(parts))]
    return "".join(
        before + (group.format(part.field, part.pattern) if part.field else part.pattern)
        for before, part in zip(joints, parts, strict=False)
    )


@lru_cache(maxsize=16)
def pattern_of(template: Template) -> re.Pattern[str]:
    """The pattern of a match. It never backtracks into a skip, which keeps the time linear."""
    stretches: list[list[_Part]] = [[]]
    for part in _parts(template):
        if part.field == "":
            stretches.append([])
        else:
            stretches[-1].append(part)
    first, *rest = (
        _BEGIN + _sequence(own, _joint, "(?P<{}>{})") + _END for own in stretches if own
    )
    if "" in template.fields:  # where the rest is missing, no later start on the line has it
        first += f"(?:{''.join(f'(?>.*?{stretch})' for stretch in rest)}|(?P<miss>.*))"
    is_long = "" in template.fields or "\n" in "".join(template.texts)
    return re.compile(f"(?P<whole>{first})" if is_long else first, re.IGNORECASE)


def _parts(template: Template) -> list[_Part]:
    parts: list[_Part] = []
    texts, fields = template
    for at, text in enumerate(map(plain, texts)):
        for found in re.finditer(r"([^\S\n]*)(\n\s*|[^\W_]+|\S)", text):
            own = found[2][0] if found[2].isspace() else found[2]
            pattern = r"\n\s{0,200}+" if own == "\n" else re.escape(own)
            parts.append(_Part(pattern, None, own, bool(found[1])))
        if at < len(fields):
            beside = [
                (text, fields[at - 1] if at else ""),
                (texts[at + 1], *fields[at + 1 : at + 2]),
            ]
            touches = any(not between and any(other) for between, *other in beside)
            values, number = (_TOUCHING, r"\d") if touches else (_VALUES, _NUMBER)
            pattern = values.get(fields[at], number) if fields[at] else ".{0,80}?"
            parts.append(_Part(pattern, fields[at], is_spaced=text[-1:].isspace()))
    return parts


def _needs_space(before: _Part, after: _Part) -> bool:
    """Whether two parts would run together without a space, as two values or words would."""
    if before.is_mark or after.is_mark or "" in (before.field, after.field):
        return False
    is_number_by_word = {before.pattern, after.pattern} & {_NUMBER} and not (
        before.field and after.field
    )
    return after.is_spaced and not is_number_by_word


def _joint(before: _Part, after: _Part) -> str:
    if before.field and after.field and not after.is_spaced:
        return ""
    return f"{_SPACE}{'+' if _needs_space(before, after) else '*'}+"
