"""Rule 1: drop the reasoning, and find the tags that mark the answer."""

import re
from typing import NamedTuple

CLAIM = "impossible"  # the whole answer to a puzzle that has no solution

_CHAT_TOKEN = re.compile(r"<[|｜][^<>\n|｜]{1,40}[|｜]>|</?s>|<(?:start_of_turn|end_of_turn|eos)>")
_STRUCK = re.compile(r"(?<=.)<s>(.{0,400}?)</s>|<(?:del|strike)>(.{0,400}?)</\w+>", re.DOTALL)
_TAG = re.compile(r"(?i)<(/?)(think|answer|solution)(?:ing)?>")
_CUT_TAG = re.compile(r"<(?:/[a-z]*)?\Z")
_SENTENCE_BEFORE = re.compile(r"""[^\W\d_],? [`"'*(]{0,3}\Z""")
_SENTENCE_AFTER = re.compile(r"""[`"'*)]{0,3},? [a-z]{2,}\b""")
_NO_ANSWER = re.compile(r"""(?:[ ,.…`"'*]|and|or|your|the|answer|here)*+""")


class Region(NamedTuple):
    text: str
    first_line: int = 1  # in the whole input
    is_marked: bool = False  # as the one answer

    def part(self, start: int, stop: int | None = None) -> "Region":
        line = self.first_line + self.text.count("\n", 0, start)
        return Region(self.text[start:stop], line, self.is_marked)


def marked_part(region: Region) -> Region:
    """What the last answer tags hold, or else all that is not reasoning."""
    if "<" not in region.text:
        return region
    text = region.text
    if "</s" in text or "</del" in text:
        text = _STRUCK.sub(r"~~\1\2~~", text)
    text = _CHAT_TOKEN.sub("", text)
    tags = list(_TAG.finditer(text))
    text, tags, unfinished = _without_reasoning(text, tags)
    region = Region(text, region.first_line, region.is_marked)
    answer: tuple[int, int] | None = None
    opened: dict[str, re.Match[str]] = {}
    for tag in tags:
        if not tag[1]:
            opened[tag[2].lower()] = tag
        elif (opening := opened.pop(tag[2].lower(), None)) and not _is_mention(opening, tag):
            is_around = answer and opening.start() < answer[0]  # the inner tags are the later
            answer = answer if is_around else (opening.end(), tag.start())
    for opening in opened.values():  # a reply may be cut off in its answer
        is_last = (answer[1] if answer else 0) <= opening.start() < unfinished
        if is_last and not _is_mention(opening, None):
            cut = _CUT_TAG.search(text, max(opening.end(), unfinished - 12), unfinished)
            answer = opening.end(), cut.start() if cut else unfinished
    return region.part(*answer)._replace(is_marked=True) if answer else region.part(0, unfinished)


def _without_reasoning(
    text: str, tags: list[re.Match[str]]
) -> tuple[str, list[re.Match[str]], int]:
    """The text without closed reasoning, its answer tags, and where open reasoning begins."""
    kept: list[str] = []
    start, opened = 0, None
    for tag in tags:
        if tag[2].lower() != "think":
            continue
        if not tag[1]:
            opened = tag.start() if opened is None else opened
            continue
        if opened is None:
            kept, start, opened = [], 0, 0
        kept += text[start:opened], "\n" * text.count("\n", opened, tag.end())
        start, opened = tag.end(), None
    unfinished = 0 if opened is None else len(text) - opened
    if kept:
        text = "".join(kept) + text[start:]
        tags = list(_TAG.finditer(text))
    return text, [tag for tag in tags if tag[2].lower() != "think"], len(text) - unfinished


def _is_mention(opening: re.Match[str], closing: re.Match[str] | None) -> bool:
    """Whether a tag stands inside a sentence, and holds nothing that could be an answer."""
    text = opening.string
    is_led = _SENTENCE_BEFORE.search(text, max(0, opening.start() - 8), opening.start())
    if closing is None:
        return bool(is_led and _SENTENCE_AFTER.match(text, opening.end()))
    is_inside = is_led or _SENTENCE_AFTER.match(text, closing.end())
    return bool(is_inside and _NO_ANSWER.fullmatch(text, opening.end(), closing.start()))
