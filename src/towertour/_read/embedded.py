"""Take the JSON values, literals and other bracketed lists that stand among a text's words."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Generic

from towertour._base.errors import ReadError
from towertour._base.wording import quoted
from towertour._read.code import Code
from towertour._read.columns import name_words
from towertour._read.dialect import Dialect
from towertour._read.listing import Listing, S
from towertour._read.literals import GROUP, Literal, parsed, without_comments
from towertour._read.objects import LIST_WORDS, Objects
from towertour._read.page import BREAK, TAKEN
from towertour._read.tags import Region
from towertour._read.wording import on_one_line

_OPENER = re.compile(
    rf"""(?x) [\[({{] (?= [^\[\](){{}}]*+[\[({{] )                     # before another bracket,
      | [\[(] (?= [^\[\](){{}}]*?(?:->|\n) | (?:[^\[\](){{}}\s,]++[\s,]++){{4}} )  # or many values
      | \{{ (?= [^\[\](){{}}]*?(?:{"|".join(LIST_WORDS)})["']\s*: | (?:[^\[\](){{}},]++,){{11}} )
      | (?<==\ )\[(?=\]) | (?<==)\[(?=\]) | (?m:^\[(?=\]$))"""
)
_INNER = re.compile(r"[\[({][^\[\](){}]*+[\])}]")
_RECORD = re.compile(r"""\{ *\n\s*["'][^\[\](){}]*+\}""")  # on several lines
# A broken document, or a sum of lists.
_HOLDS_LISTS = re.compile(r"""\A\{\s*["']?[^\W\d]\w*["']?\s*(?::|=>)|\]\s*\+""")
_KEY_BEFORE = re.compile(r"""["']\s*:\s*\Z""")
_NAME_BEFORE = re.compile(r"(\w+) *[:=] *\Z")
_DECLARATION = re.compile(r"[\w .:<>\[\];&]*=[\w .(!]*|[\w.]*[(!]|\s*")
_CLOSING = re.compile(r"(?:, *dtype=[\w.'\"<]+)?[);,.]*")


class Embedded(Generic[S]):
    """The `lists` in the brackets of a text, and the `rest` of that text."""

    def __init__(
        self,
        region: Region,
        dialect: Dialect[S],
        objects: Objects[S],
        of_lines: Callable[[Region], list[Listing[S]]],
        depth: int,
    ) -> None:
        self._dialect, self._objects = dialect, objects
        self._of_lines, self._depth, self._code = of_lines, depth, Code(region.text)
        self.lists: list[Listing[S]] = []
        text, kept, done = region.text, list[str](), 0
        for start, stop in self._scan(region):
            before = self._code.before(start)
            if len(before) <= start - done and _DECLARATION.fullmatch(before):
                start -= len(before)
            taken = "\n".join([TAKEN] * (text.count("\n", start, stop) + 1))
            kept += text[done:start], taken
            done = closing.end() if (closing := _CLOSING.match(text, stop)) else stop
        self.rest = _RECORD.sub(on_one_line, BREAK.join([*kept, text[done:]]))

    def _scan(self, region: Region) -> Iterator[tuple[int, int]]:
        """Yield the start and stop of each value that has lists."""
        text, line = region.text, region.first_line
        at = counted = closed = 0
        while opener := _OPENER.search(text, at):
            start, at = opener.span()
            if not (group := GROUP.match(text, start)):
                continue
            line, counted = line + text.count("\n", counted, start), start
            own, comments = without_comments(Region(group[0], line))
            value, before = parsed(own.text), self._code.before(start)
            is_call = opener[0] == "(" and before[-1:].isalnum() and _INNER.search(own.text, 1)
            if is_call or (value is None and _HOLDS_LISTS.search(own.text)):  # look inside
                closed = max(closed, group.end())
                continue
            at, found = group.end(), self._of_value(value, own, before)
            for listing in found:
                listing.remarks = {**listing.remarks, **comments}
                if code := self._code.working_on(start, at):
                    cause = f"code is not run, and {quoted(code)} works on this list"
                    listing.spoil(0, line, cause).doubt = "" if listing.steps else cause
                elif start > closed and _KEY_BEFORE.search(before):
                    listing.spoil(len(listing), line, "this document is cut off or broken")
            if found:
                self.lists += found
                yield start, at

    def _of_value(self, value: object, own: Region, before: str) -> list[Listing[S]]:
        name = found[1] if (found := _NAME_BEFORE.search(before)) else ""
        if self._dialect.role_of(name) in ("source", "target", "disk", "x", "y"):
            return []  # one column of a table
        if value == [] and (not before or LIST_WORDS.intersection(name_words(name))):
            return self._objects.lists([], Literal(own))
        if value is not None:
            return self._objects.lists_among(value, Literal(own), self._depth)
        with suppress(ReadError):
            text = _INNER.sub(on_one_line, own.text[1:-1])
            lists = self._of_lines(Region(text, own.first_line, True))
            if re.search(r"\bfor\b.+\bin\b", text[:1000] + text[-1000:]):
                lists = [listing.spoil(0, own.first_line, "code is not run") for listing in lists]
            return [listing for listing in lists if len(listing) > 1 and not listing.doubt]
        return []
