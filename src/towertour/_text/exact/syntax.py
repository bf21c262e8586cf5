"""Parse JSON and Python literals, and find where their parts stand in the text."""

import ast
import json
import re
from collections.abc import Iterable, Iterator
from math import inf
from typing import Any, NamedTuple

from towertour._base.errors import ReadError
from towertour._base.limits import MAX_DIGITS
from towertour._base.wording import quoted
from towertour._text.refusals import excess_in
from towertour._text.region import Region

_LONGEST_LITERAL = 2**22  # characters, for each of which `ast` takes hundreds of bytes
_OPENING = re.compile(
    r"\s*+(?P<fence>```[\w+#-]*+ *+\n\s*+)?(?:[\w.]++ *+= *+)?(?=[\[{\"]|\(\s*[(\[{])"
)
_STRING = r"""(?:"(?:[^"\\]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+')"""
LEAF = rf"[\s,:]++|{_STRING}|-?\d[\d.eE+-]*+(?!\w)|None|True|False|null|true|false|NaN|-?Infinity"
# A literal with a comment needs the finder, and one with an unknown escape would make `ast` warn.
_PLAIN_LITERAL = re.compile(rf"(?:{LEAF}|[\[\](){{}}])*+")
_KNOWN_ESCAPES = re.compile(r"""(?:[^\\]++|\\[\\'"abfnrtvxuU])*+""")
_TOKEN = re.compile(
    rf"""{_STRING} | [\[({{][^\[\](){{}}"']*+[\])}}]   # whole already
    | (?P<opens>[\[({{]) | (?P<closes>[\])}}]) | [^\s\[\](){{}},:"']++""",
    re.VERBOSE,
)


class Parsed(NamedTuple):
    value: Any
    region: Region  # its own text, and no more
    is_past_limit: bool = False  # in some part, which need not be the answer

    def under(self, key: object) -> "Parsed":
        """The value of one key of an object."""
        text, keys = self.region.text, list(self.value)
        starts = _starts(text)
        start = next(at for part, at in enumerate(starts) if part == 2 * keys.index(key) + 1)
        stop = len(text) - 1 if key == keys[-1] else next(starts)
        own = self.region.part(start, len(text[:stop].rstrip(", \t\n")), marked=True)
        return self._replace(value=self.value[key], region=own)


def parsed(region: Region) -> Parsed | None:
    """The value that is all of a text, but for a code fence around it and a name before it."""
    if not (opening := _OPENING.match(region.text)):
        return None
    body = region.text.rstrip().removesuffix("```" if opening["fence"] else "").rstrip()
    own = region.part(opening.end(), len(body.removesuffix(";")))
    is_past_limit = excess_in(own.text) is not None
    if is_past_limit and own.text[0] in "[(":
        return None  # the finder refuses it, unless the excess is in a remark
    try:
        hooks: dict[str, Any] = {"parse_int": _bounded} if is_past_limit else {}
        value = json.loads(own.text, object_pairs_hook=_unrepeated, strict=False, **hooks)
    except (json.JSONDecodeError, RecursionError):
        return None if is_past_limit else _literal(own)
    return Parsed(value, own, is_past_limit)


def _literal(region: Region) -> Parsed | None:
    if len(region.text) > _LONGEST_LITERAL or not _PLAIN_LITERAL.fullmatch(region.text):
        return None
    if not _KNOWN_ESCAPES.fullmatch(region.text):
        return None
    try:
        tree = ast.parse(region.text, mode="eval")
        value = ast.literal_eval(tree)
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return None
    if isinstance(value, str) or (isinstance(value, tuple) and region.text[0] != "("):
        return None  # several values in a row
    for node in ast.walk(tree) if "{" in region.text else ():
        if isinstance(node, ast.Dict):
            _unrepeated([(ast.literal_eval(key), None) for key in node.keys if key])
    return Parsed(value, region)


def _bounded(digits: str) -> float:
    return int(digits) if len(digits) <= MAX_DIGITS else inf


def _unrepeated(fields: list[tuple[Any, Any]]) -> dict[Any, Any]:
    found = dict(fields)
    if len(found) < len(fields):
        last = {key: at for at, (key, _) in enumerate(fields)}
        twice = next(key for at, (key, _) in enumerate(fields) if last[key] != at)
        raise ReadError(f"this answer has the key {quoted(twice)} twice")
    return found


def _starts(text: str) -> Iterator[int]:
    """Where each item of a list begins, or each key and each value of an object."""
    depth = 0
    for token in _TOKEN.finditer(text, 1, len(text) - 1):
        if not depth:
            yield token.start()
        depth += bool(token["opens"]) - bool(token["closes"])


def item_lines(region: Region) -> Iterable[int]:
    """The line of each item of a list."""
    line, before = region.first_line, 0
    for at in _starts(region.text):
        line, before = line + region.text.count("\n", before, at), at
        yield line


def item_span(region: Region) -> tuple[int, int]:
    """The first and last line that a list's items are on."""
    last = len(region.text[:-1].rstrip(", \t\n"))
    return region.line_at(next(_starts(region.text), 0)), region.line_at(last)


def with_plain_strings(region: Region) -> Region:
    """A value's text with its escapes undone, for a reader that does not know them."""

    def plain(string: re.Match[str]) -> str:
        try:
            meant = json.loads(string[0], strict=False)
        except ValueError:
            meant = ast.literal_eval(string[0])
        return '"{}"'.format(re.sub(r'["\n\r\0]', " ", meant))

    return (
        region._replace(text=re.sub(_STRING, plain, region.text)) if "\\" in region.text else region
    )
