"""Narrow a text to the part that can hold the answer: past the reasoning, inside its marks."""

import re
from itertools import zip_longest
from typing import NamedTuple, Protocol

_TEMPLATE_TOKEN = re.compile(
    r"<[|｜][^<>\n|｜]{1,40}[|｜]>|</?s>|<(?:start_of_turn|end_of_turn|eos)>"
)
_STRUCK = re.compile(r"<s>(?<=[\s,;]<s>)(.{0,400}?)</s>")  # a template's <s> opens the text
_THINKING = re.compile(r"(?i)<(/?)think(?:ing)?>")
ANSWER_TAG = re.compile(r"(?i)<(/?)(answer|solution)>")

_MENTION = re.compile(
    r"""<(?P<name>(?i:answer|solution))>
    (?: (?P<pair>(?:[ .…`]{0,9}|(?P<both>[`"'*]{0,3}\ and\ [`"'*]{0,3}))</(?i:(?P=name))>)
      | (?=[`"'*)]{0,3},?\ (?P<clause>[^\W\d_]{2}[^,;:.\n<]{0,200})) )""",
    re.VERBOSE,
)
_SENTENCE_BEFORE = re.compile(r"""[^\W\d_],? [`"'*(]{0,3}\Z""")
_SENTENCE_AFTER = re.compile(r"""[`"'*)]{0,3},? [a-z]""")

CLAIM = "impossible"  # the whole answer to a puzzle that has no solution
_CLAIMED = re.compile(rf"(?i)\W*+{CLAIM}\b")


class HoldsSteps(Protocol):
    def __call__(self, text: str, /, *, least: int = 1) -> bool: ...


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
    tags = _without_mentions(tags, holds_steps)
    closings: dict[str, int] = {}
    following = stop
    for tag in reversed(tags):
        if tag[1]:
            closings[tag[2].lower()] = tag.start()
        elif tag[2].lower() in closings:
            return region.part(tag.end(), closings[tag[2].lower()], marked=True)
        elif tag.start() < stop:
            rest = region.text[tag.end() : following]
            if _CLAIMED.match(rest) or holds_steps(rest):
                return region.part(tag.end(), following, marked=True)
            following = tag.start()
    return region.part(start, stop)


def _without_mentions(tags: list[re.Match[str]], holds_steps: HoldsSteps) -> list[re.Match[str]]:
    """The tags without those that a sentence only mentions after a closed answer."""
    kept: list[re.Match[str]] = []
    is_answered, passed = False, 0
    for tag, following in zip_longest(tags, tags[1:]):
        text = tag.string
        mention = _MENTION.match(text, tag.start())
        if mention and not is_answered:  # only "<answer> and </answer>" can be no answer at all
            passed = mention.end() if mention["both"] else passed
            mention = None
        is_inside = mention and _SENTENCE_BEFORE.search(text, max(0, tag.start() - 8), tag.start())
        if mention and mention["pair"]:
            is_said = is_inside or _SENTENCE_AFTER.match(text, mention.end())
            passed = mention.end() if is_said else 0
        elif mention and is_inside and not (following and following[1]):
            clause = mention["clause"]
            passed = 0 if _CLAIMED.match(clause) or holds_steps(clause) else tag.end()
        if mention and passed >= tag.end() and _announces(text, passed, holds_steps):
            passed = 0
        if tag.end() > passed:
            is_answered |= bool(tag[1] and kept and not kept[-1][1])
            kept.append(tag)
    return kept


def _announces(text: str, start: int, holds_steps: HoldsSteps) -> bool:
    """Whether a new answer follows a tag: a list, or one step right after the tag's own clause."""
    following = ANSWER_TAG.search(text, start)
    rest = text[start : following.start() if following else None]
    return holds_steps(rest, least=1 if re.match(r"[^,;.:\n]*+(?::|\.?\n)", rest) else 2)
