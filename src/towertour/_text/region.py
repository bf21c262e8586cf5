"""Narrow a text to the part that can hold the answer: past the reasoning, inside its marks."""

import re
from collections.abc import Callable
from typing import NamedTuple

_TEMPLATE_TOKEN = re.compile(
    r"<[|｜][^<>\n|｜]{1,40}[|｜]>|</?s>|<(?:start_of_turn|end_of_turn|eos)>"
)
_STRUCK = re.compile(r"<s>(?<=[\s,;]<s>)([^<\n]*+)</s>")  # a template's <s> opens the text
_THINKING = re.compile(r"(?i)<(/?)think(?:ing)?>")
ANSWER_TAG = re.compile(r"(?i)<(/?)(answer|solution)>")

HoldsSteps = Callable[[str], bool]


class Region(NamedTuple):
    text: str
    first_line: int = 1  # in the whole text
    marked: bool = False  # as the answer, so it holds one list

    def line_at(self, offset: int) -> int:
        return self.first_line + self.text.count("\n", 0, offset)

    def part(self, start: int, stop: int | None = None, *, marked: bool = False) -> "Region":
        return Region(self.text[start:stop], self.line_at(start), marked or self.marked)


def inside_tags(region: Region, strict: bool, holds_steps: HoldsSteps) -> Region:
    """What the last answer tags hold, or else all that follows the reasoning."""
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
    return region.part(start, stop)
