"""Read steps by a template. Every match is a step, and all of them are one list."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import accumulate, islice
from typing import Any, NamedTuple

from towertour._base.errors import ReadError
from towertour._base.template import Template
from towertour._base.violations import Damage
from towertour._base.wording import quoted
from towertour._text.exact.fields import Fields, Lines, damaged
from towertour._text.exact.patterns import near_misses, pattern_of, plain
from towertour._text.refusals import excess_in
from towertour._text.region import Region

_LONGEST_DAMAGE = 2000
_HIDDEN = Damage("this step is in a comment or struck out")
_COMMENT = re.compile(
    r"""(?mx) (\#(?=\ \D)|(?<!:)//).* | ^\ *+(\#(?!\d)|%|;|--(?![->])).*
    | (~~).+?(?:~~|$) | (<del>|<strike>).+?(?:</[ds]\w\w|$) | (/\*|<!--)(?s:.*?)(?:\*/|-->|\Z)"""
)
_FENCE = re.compile(r"\s*```[\w+#-]*\s*")


class Matches(NamedTuple):
    fields: Mapping[str, Sequence[str]]  # the value of each, in every match
    gaps: Sequence[str]  # the text before each match, and after the last
    lines: Sequence[int]  # of each match
    span: tuple[int, int]
    damage: Sequence[tuple[int, int, Damage]]  # the number of matches before it, and its line
    remarks: Mapping[int, str]

    def rows(self, names: Iterable[str]) -> Iterator[Fields]:
        return zip(*(self.fields[name] for name in names if name in self.fields), strict=True)

    def numbers(self) -> list[int]:
        return list(map(int, self.fields.get("step", ())))

    def with_damage(self, items: Sequence[Any], own: Callable[[Damage, int], Any]) -> Sequence[Any]:
        """Something for each match, with what stands for each damaged line in its place."""
        if not self.damage:
            return items
        merged, done = [], 0
        for before, line, damage in self.damage:
            merged += [*(items[at] for at in range(done, before)), own(damage, line)]
            done = before
        return merged + [items[at] for at in range(done, len(items))]

    def all_lines(self) -> Sequence[int]:
        return self.with_damage(self.lines, lambda _, line: line)


def has_match(template: Template, text: str, least: int = 1) -> bool:
    found = (
        m for m in pattern_of(template).finditer(plain(text)) if m.groupdict().get("miss") is None
    )
    return any(islice(found, least - 1, None))


def matches_of(template: Template, region: Region, strict: bool) -> Matches:
    region = region._replace(text=plain(region.text))
    if excess := excess_in(region.text):
        raise excess
    pattern, names = pattern_of(template), [field for field in template.fields if field]
    parts = pattern.split(region.text)
    stride = pattern.groups + 1
    gaps = parts[::stride]
    columns = {name: parts[at::stride] for name, at in pattern.groupindex.items()}
    if "" in template.fields:
        gaps, columns = _without_misses(gaps, columns, names)
    if len(gaps) == 1:
        raise ReadError(f"nothing in {quoted(region.text[:200])} matches the template")
    wholes = columns.pop("whole", None)
    lines = Lines(len(gaps) - 1, partial(_lines, region.first_line, gaps, wholes))
    last = region.line_at(len(region.text) - len(gaps[-1]))
    found = Matches(columns, gaps, lines, (region.line_at(len(gaps[0])), last), [], {})
    found = _with_other_text(found, template, strict)
    hidden = [(at, lines[at], _HIDDEN) for at in _in_comments(template, region.text)]
    return found._replace(damage=sorted([*found.damage, *hidden]))


def _in_comments(template: Template, text: str) -> list[int]:
    """The matches that are in a comment or struck out, unless that is how every step is written."""
    has_mark = any(mark in text for mark in ("#", "/", "%", ";", "--", "~~", "<"))  # a quick look
    comments = list(_COMMENT.finditer(text)) if has_mark else []
    matches = pattern_of(template).finditer(text) if comments else ()
    starts = [match.start() for match in matches if match.groupdict().get("miss") is None]
    inside: defaultdict[str, list[int]] = defaultdict(list)
    for found in comments:
        if (mark := found[found.lastindex or 0]) not in "".join(template.texts):
            inside[mark] += range(bisect(starts, found.start()), bisect(starts, found.end() - 1))
    return [at for own in inside.values() if len(own) < len(starts) for at in own]


def _lines(first: int, gaps: Sequence[str], wholes: Sequence[str] | None) -> Iterable[int]:
    inside = ["", *wholes] if wholes else [""] * len(gaps)
    ends = (gap.count("\n") + own.count("\n") for gap, own in zip(gaps[:-1], inside, strict=False))
    return (first + count for count in accumulate(ends))


def _without_misses(
    gaps: list[str], columns: dict[str, list[Any]], names: Sequence[str]
) -> tuple[list[str], dict[str, list[Any]]]:
    """A line that only begins as a match is part of a gap."""
    pieces, kept = [[gaps[0]]], []
    for at, (miss, whole) in enumerate(zip(columns["miss"], columns["whole"], strict=True)):
        if miss is None:
            kept.append(at)
            pieces.append([gaps[at + 1]])
        else:
            pieces[-1] += whole, gaps[at + 1]
    own = {name: [columns[name][at] for at in kept] for name in (*names, "whole")}
    return list(map("".join, pieces)), own


def _with_other_text(found: Matches, template: Template, strict: bool) -> Matches:
    """The matches, with the text beside them sorted into damage and remarks."""
    gaps, count = found.gaps, len(found.lines)
    if not (said := {gap for gap in set(gaps) if re.search(r"[\w?]", gap)}):
        return found
    is_near_miss = cache(near_misses(template, found.fields, found.gaps[0]).match)
    skips_before, skips_after = (
        not template.fields[at] and not template.texts[at] for at in (0, -1)
    )
    damage, remarks = [], {}
    for at in (at for at, gap in enumerate(gaps) if gap in said):
        pieces = gaps[at].split("\n")
        first = found.lines[at] - len(pieces) + 1 if at < count else found.span[1]
        for line, piece in enumerate(pieces, first):
            if not re.search(r"[\w?]", piece) or _FENCE.fullmatch(piece):
                continue
            follows, precedes = at > 0 and line == first, at < count and line == found.lines[at]
            is_skipped = (follows and skips_after) or (precedes and skips_before)
            # Only a line's end can cut a step short.
            is_broken = is_near_miss(piece[:_LONGEST_DAMAGE] + "\n" * precedes)
            if is_broken or (strict and not is_skipped):
                damage.append((at, line, damaged((piece,))))
            elif not is_skipped and found.span[0] <= line <= found.span[1]:
                remarks[line] = piece
    lines = [*found.span, *(line for _, line, _ in damage)]
    return found._replace(span=(min(lines), max(lines)), damage=damage, remarks=remarks)
