"""Find bracketed values in a text, parse them as JSON or Python, and tell where their parts are."""

import ast
import json
import re
from collections.abc import Sequence
from functools import cached_property

from towertour._base.errors import ReadError
from towertour._base.report import Span
from towertour._base.wording import quoted
from towertour._read.listing import Lazy, Listing, S
from towertour._read.tags import Region

_DEEPEST = 9  # brackets in a value among words
_LONGEST_LITERAL = 2**22  # characters, for each of which `ast` takes hundreds of bytes
_STRING = r"""(?:"(?:[^"\\\n]++|\\.)*+"|(?<!\w)'(?:[^'\\\n]++|\\.)*+')"""
_COMMENT = r"(?:\#|//)[^\n]*+(?=\n)"
_AS_JSON = str.maketrans("()'", '[]"')


def _nested(depth: int) -> str:
    group = r"(?!)"
    for _ in range(depth):
        group = rf"""[\[({{](?:[^\[\](){{}}"'`]++|{group}|{_STRING}|["'])*+[\])}}]"""
    return group


GROUP = re.compile(_nested(_DEEPEST))
_PART = re.compile(rf"""{_STRING}|{GROUP.pattern}|[^\s\[\](){{}},:"']++""")
_COMMENTS = re.compile(rf"({_STRING})|{_COMMENT}")
_PLAIN_LITERAL = re.compile(  # a name makes it no literal, and an unknown escape makes `ast` warn
    r"""(?x)(?: [-+\d\s,:.eE\[\](){}]++ | None | True | False
      | "(?:[^"\\\n]++|\\[\\'"abfnrtvxuU])*+" | '(?:[^'\\\n]++|\\[\\'"abfnrtvxuU])*+' )*+"""
)
_WHOLE = re.compile(r"""\s*+(?:```[\w+#-]*+ *+\n\s*+)?(?=[\[{"])""")


class Literal:
    """The text of a value, if it has one. Its parts are looked for only when they are needed."""

    def __init__(self, region: Region) -> None:
        self._text, self._line = region.text, region.first_line

    @cached_property
    def _parts(self) -> list[Region]:
        """The items of a list, or the keys and values of an object in turn."""
        text, line, before, parts = self._text, self._line, 0, []
        for part in _PART.finditer(text, 1, len(text) - 1):
            line, before = line + text.count("\n", before, part.start()), part.start()
            parts.append(Region(part[0], line))
        return parts

    def part(self, index: int) -> "Literal":
        is_spread = "\n" in self._text and index < len(self._parts)
        return Literal(self._parts[index]) if is_spread else self

    def lines(self, count: int) -> Sequence[int]:
        """The line of each of so many items."""
        return Lazy(
            count if self._text else 0, lambda: (self.part(at)._line for at in range(count))
        )

    def span(self) -> Span | None:
        """The lines of its first and last item."""
        text, line = self._text, self._line
        first, last = len(text) - len(text[1:].lstrip()), len(text[:-1].rstrip(", \t\n"))
        span = line + text.count("\n", 0, min(first, last)), line + text.count("\n", 0, last)
        return span if text else None

    def holding(self, listing: Listing[S]) -> Listing[S]:
        """A list whose steps have no lines of their own, placed on this text."""
        return (
            listing.moved([self._line]).locate(listing.lines, self.span())
            if self._text
            else listing
        )


NOWHERE = Literal(Region(""))


def whole_json(region: Region) -> tuple[object, Literal] | None:
    """The JSON value that is all of a text but for a code fence. JSON Lines make one list."""
    if not (opening := _WHOLE.match(region.text)):
        return None
    own = region.part(opening.end(), len(region.text.rstrip().removesuffix("```").rstrip()))
    if (value := _json(own.text)) is None and re.match(r"\{.*\}\n\{", own.text):
        own = own._replace(text="[" + own.text.replace("}\n", "},\n") + "]")
        value = _json(own.text)
    return None if value is None else (value, Literal(own))


def parsed(text: str) -> object:
    """The value of JSON or of a Python literal, or None if it is neither."""
    value = _json(text) if text[0] != "(" and text[1] not in "('" else None
    if value is None and '"' not in text:  # much faster than `ast`, and enough for most
        value = _json(text.translate(_AS_JSON))
    is_plain = value is None and len(text) <= _LONGEST_LITERAL and _PLAIN_LITERAL.fullmatch(text)
    if is_plain and not re.search(r"""\w['"]\s+['"]""", text):  # Python would join those strings
        try:
            tree = ast.parse(text, mode="eval")
            value = ast.literal_eval(tree)
        except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            return None
        for node in ast.walk(tree) if "{" in text else ():
            if isinstance(node, ast.Dict):
                _unrepeated([(ast.literal_eval(key), None) for key in node.keys if key])
    return None if isinstance(value, set) else value


def without_comments(region: Region) -> tuple[Region, dict[int, str]]:
    """A literal without its comments, and those by their lines."""
    if "#" not in region.text and "//" not in region.text:
        return region, {}
    comments, lines = {}, region.text.split("\n")
    for at, line in enumerate(lines):
        comment = next((c for c in _COMMENTS.finditer(line + "\n") if not c[1]), None)
        if comment and at < len(lines) - 1:
            comments[region.first_line + at], lines[at] = comment[0], line[: comment.start()]
    return region._replace(text="\n".join(lines)), comments


def _unrepeated(fields: Sequence[tuple[object, object]]) -> dict[object, object]:
    found = dict(fields)
    if len(found) < len(fields):
        last = {key: at for at, (key, _) in enumerate(fields)}
        twice = next(key for at, (key, _) in enumerate(fields) if last[key] != at)
        raise ReadError(f"this answer has the key {quoted(twice)} twice")
    return found


_DECODER = json.JSONDecoder(object_pairs_hook=_unrepeated, strict=False)


def _json(text: str) -> object:
    try:
        return _DECODER.decode(text)
    except ReadError:
        raise
    except (ValueError, RecursionError):
        return None
