"""Narrow a text to the part that can hold the answer: past the reasoning, inside its marks."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from towertour._base.documents import FORMAT_VERSIONS
from towertour._base.errors import ReadError
from towertour._base.wording import listed, quoted

_FINAL_KEYS = ("finalanswer", "answer")
_LIST_KEYS = ("moves", "tour", "cells", "solution", "path", "paths", "grid", "steps", "board")

_TEMPLATE_TOKEN = re.compile(
    r"<[|｜][^<>\n|｜]{1,40}[|｜]>|</?s>|<(?:start_of_turn|end_of_turn|eos)>"
)
_STRUCK = re.compile(r"<s>(?<=[\s,;]<s>)([^<\n]*+)</s>")  # a template's <s> opens the text
_THINKING = re.compile(r"(?i)<(/?)think(?:ing)?>")
ANSWER_TAG = re.compile(r"(?i)<(/?)(answer|solution)>")
_FENCED_OBJECT = re.compile(r'(?m)^ *```\w* *\n\s*(?=\{\s*")')
_LAST_OBJECT = re.compile(r'\n(?=\{\s*"(?:final_)?answer")')
_JSON_STRING = re.compile(r'"(?:[^"\\\n]++|\\.)*+"')
# Numbers stay text, so that one of thousands of digits is no error.
_JSON = json.JSONDecoder(
    parse_int=str.encode, parse_float=str.encode, parse_constant=str.encode, strict=False
)


class Region(NamedTuple):
    text: str
    first_line: int = 1  # in the whole text
    marked: bool = False  # as the answer, so it holds one list
    fields: Mapping[str, Any] = {}  # what a document of our own states beside its list

    def part(self, start: int, stop: int | None = None, *, marked: bool) -> "Region":
        line = self.first_line + self.text.count("\n", 0, start)
        return Region(self.text[start:stop], line, marked)


def region_of(text: str, strict: bool, holds_steps: Callable[[str], bool]) -> Region:
    whole = Region(text)
    if not re.match(r'\s*\{\s*"', text) or _fields(text) is None:  # or its strings hold the tags
        whole = _tagged(whole, strict, holds_steps)
    region = _documented(whole, strict, holds_steps)
    if not region.text or region.text.isspace():
        what = "the marked answer" if region.marked else "the text after the reasoning"
        raise ReadError(f"{what} is empty", line=region.first_line)
    return region


def _tagged(region: Region, strict: bool, holds_steps: Callable[[str], bool]) -> Region:
    if "<" not in region.text:
        return region
    region = region._replace(text=_TEMPLATE_TOKEN.sub("", _STRUCK.sub(r"~~\1~~", region.text)))
    start, unfinished = 0, None
    for tag in _THINKING.finditer(region.text):
        if tag[1]:
            start, unfinished = tag.end(), None
        elif unfinished is None:
            unfinished = tag.start()
    stop = len(region.text) if unfinished is None else unfinished
    tags = list(ANSWER_TAG.finditer(region.text, start, stop if strict else len(region.text)))
    closings: dict[str, int] = {}
    following = stop
    for tag in reversed(tags):
        if tag[1]:
            closings[tag[2].lower()] = tag.start()
        elif tag[2].lower() in closings:
            return region.part(tag.end(), closings[tag[2].lower()], marked=True)
        elif tag.start() < stop:
            if holds_steps(region.text[tag.end() : following]):
                return region.part(tag.end(), following, marked=True)
            following = tag.start()
    return region.part(start, stop, marked=region.marked)


def _documented(region: Region, strict: bool, holds_steps: Callable[[str], bool]) -> Region:
    """The answer in a JSON document that is the whole region, or that ends its lists."""
    text = region.text
    if "{" not in text:
        return _unescaped(region)
    fenced = [found.end() for found in _FENCED_OBJECT.finditer(text)] if "`" in text else []
    bare = [found.end() for found in _LAST_OBJECT.finditer(text)]
    start = 0 if text.lstrip().startswith("{") else max([0, *fenced, *bare])
    fields = _fields(text, start, fenced=start in fenced)
    key = answer_key({name: field.value for name, field in (fields or {}).items()})
    if not fields or key is None:
        return _unescaped(region)
    before, after = text[:start], text[max(field.stop for field in fields.values()) :]
    if start and (strict or region.marked):  # then nothing but the fence may stand around it
        if re.sub(r"```\w*|[\s}]", "", before + after):
            return region
    elif start and holds_steps(after):
        return region
    value, begin, end = fields[key]
    answer = region.part(begin, end, marked=True)
    if isinstance(value, str):
        answer = _tagged(answer._replace(text=value), strict, holds_steps)
    answer = _documented(answer, strict, holds_steps)
    return answer._replace(fields=_own_fields(fields) or answer.fields)


class _Field(NamedTuple):
    value: Any
    start: int
    stop: int


def _fields(text: str, at: int = 0, *, fenced: bool = False) -> dict[str, _Field] | None:
    """The fields of a JSON object that runs to the end of the text or of its fence."""
    fields = {}
    opening = re.compile(r'\s*\{\s*(?=")')
    try:
        while found := opening.match(text, at):
            name, at = _JSON.raw_decode(text, found.end())
            if not (colon := re.compile(r"\s*:\s*").match(text, at)):
                return None
            value, at = _JSON.raw_decode(text, colon.end())
            if name in fields and answer_key({name: value}):
                raise ReadError(f"this document has {quoted(name)} twice")
            fields[name] = _Field(value, colon.end(), at)
            opening = re.compile(r'\s*,\s*(?=")')
    except (json.JSONDecodeError, RecursionError):  # cut short or damaged: the lines show where
        return None
    return (
        fields if re.compile(r"\s*\}\s*" + ("```" if fenced else r"\Z")).match(text, at) else None
    )


def _own_fields(fields: Mapping[str, _Field]) -> dict[str, Any]:
    values = {name: field.value for name, field in fields.items()}
    if not str(values.get("format")).startswith("towertour-"):
        return {}
    values = {
        k: v.decode().removesuffix(".0") if type(v) is bytes else v for k, v in values.items()
    }
    known = [str(version) for version in FORMAT_VERSIONS.get(values["format"], ())]
    if not known:
        raise ReadError(f"a document of the format {quoted(values['format'])} holds no answer")
    if values.get("version") not in known:
        raise ReadError(
            f"this document has format version {str(values.get('version'))[:20]}, and this "
            f"towertour reads version {listed(known)}; a later release may read it"
        )
    return values


def _unescaped(region: Region) -> Region:
    """JSON with its strings as they were meant."""
    if "\\" not in region.text or region.text.lstrip()[:1] not in '[{"':
        return region
    try:
        value = _JSON.decode(region.text)
    except (ValueError, RecursionError):
        return region
    if isinstance(value, str):
        return region._replace(text=value.replace("\0", "?"))

    def plain(string: re.Match[str]) -> str:
        return '"{}"'.format(re.sub(r'["\n\r\0]', " ", _JSON.decode(string[0])))

    return region._replace(text=_JSON_STRING.sub(plain, region.text))


def answer_key(document: Mapping[Any, Any]) -> Any:
    """The key of a document that holds its answer. The order of the keys never matters."""
    keys = {
        key.lower().replace("_", "").replace(" ", ""): key
        for key in document
        if isinstance(key, str)
    }
    for name in _FINAL_KEYS + _LIST_KEYS:
        value = document[keys[name]] if name in keys else 0
        # A number is a count, such as that of the moves.
        if not isinstance(value, int | float | bytes) and (
            value is not None or name in _FINAL_KEYS
        ):
            return keys[name]
    return None
