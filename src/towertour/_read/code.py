"""Rule 4: tell whether code works on a list, which is then not the answer as it stands."""

import re
from functools import cached_property

# Calls that hold, show or check a list, and leave it as it is.
_HOLDS = re.compile(
    r"""(?xi) (?:as_?|mutable|linked)?(?:array|list|tuple|vector|vec|matrix|seq|tensor)*(?:_?of)?
      | c | tour | from_cells | dataframe | ok | some | just | len | str | repr | enumerate | dumps?
      | p?print\w* | log | show | write\w* | validate\w* | check\w* | assert\w* | expect\w*
      | to_?equal | to_?be"""
)
_BEFORE = re.compile(r"(?:[\])\w] *[+*]=?|~~|<!--|\bfor\b.*\bin)[ (]*\Z")
_AFTER = re.compile(
    r"""\)* *(?:\+ *\w|\* *[\d(]|~~)|\)*\s*\+ *[\[(]|\)*(?:\[[-\d:]|\.(?!to_?list)\w+\()"""
)
_CLOSED = re.compile(r"\([^()]*\)")
_NAME = re.compile(r"(\w+) *(?::[^=]*)?(?:=|<-) *(?:[\w.]+[(!])*\Z")
_USE = re.compile(
    r"""(?x) (?=[^\W\d])\b(?:
        (\w++)(?: \.[a-z_]\w*\( | \[(?!\]|\d+\]\.(?!\w)) | \ *[+*]=\ *\S | \ *[+*]\ *\[ )
      | del\ (\w+) | (?P<call>\w++)\((?=(\w++)[,)]) )"""
)
_CONTEXT = 200  # characters of a line that are looked at


class Code:
    """The code, if any, around the lists of one text."""

    def __init__(self, text: str) -> None:
        self._text = text

    def before(self, start: int) -> str:
        """The part of its line that stands before an offset."""
        return self._text[max(0, start - _CONTEXT) : start].rpartition("\n")[2]

    def working_on(self, start: int, stop: int) -> str:
        """The code that works on the list between two offsets, or nothing."""
        before = self.before(start)
        if found := _AFTER.match(self._text, stop) or _BEFORE.search(before):
            return found[0]
        for call in re.findall(r"(\w+)\(", _CLOSED.sub("", before)):
            if not _HOLDS.fullmatch(call):
                return f"{call}(...)"
        name = _NAME.search(before) if stop < len(self._text) else None
        if name and (use := self._last_uses.get(name[1])):
            return use[0] if use.start() >= stop else ""
        return ""

    @cached_property
    def _last_uses(self) -> dict[str, re.Match[str]]:
        uses = _USE.finditer(self._text)
        return {
            use[1] or use[2] or use[4]: use
            for use in uses
            if not (use["call"] and _HOLDS.fullmatch(use["call"]))
        }
