"""Tell a claim that there is no solution from an answer that only has the word in it."""

import re
from typing import Any
from unicodedata import normalize

from towertour._base.errors import ReadError
from towertour._text.exact.syntax import parsed
from towertour._text.finder.markup import cleaned, with_breaks
from towertour._text.region import ANSWER_TAG, CLAIM, Region
from towertour._text.source import text_of, unescaped
from towertour._validate.readers import Readers

_WRAPPING = re.compile(
    rf"""(?mx)
        ```(?!{CLAIM})[a-z]+\ *$   # a fence that names its language
      | [-*`"'.;()\[\]{{}}]        # bullets, emphasis, quotes and brackets
    """
)


def is_claim(reply: str | bytes, readers: Readers[Any]) -> bool:
    """Whether the answer is only the word for "no solution". ReadError if it has that and more."""
    try:
        text = text_of(reply)
        if not _has_word(text):
            return False
        if (closed := _closed(text)) and _is_word(_marked(closed, readers)):
            text = closed
        parts = _marked(text, readers), _all_in_the_tags(text, readers)
    except ValueError:  # the validator will report it
        return False
    if not any(map(_has_word, parts)):
        return False
    if all(_is_word(part) for part in parts if part):
        return True
    raise ReadError(f"this answer has {CLAIM!r} and more; give only the steps, or only that word")


def _marked(text: str, readers: Readers[Any]) -> str:
    """The part of a text that a strict reading judges."""
    return readers.answer(text, strict=True).region.text


def _has_word(text: str) -> bool:
    return CLAIM in normalize("NFKC", text).lower()


def _is_word(text: str) -> bool:
    found = parsed(Region(text))
    value = found and found.value
    while isinstance(value, dict) and len(value) == 1:  # a key says nothing
        (value,) = value.values()
    text = value if isinstance(value, str) else text
    return _WRAPPING.sub(
        " ", cleaned(with_breaks(unescaped(text)), strict=True)[0].lower()
    ).split() == [CLAIM]


def _closed(text: str) -> str | None:
    """The text with its open last tag closed, as the reader needs, or None if no tag is open."""
    slash, name = (ANSWER_TAG.findall(text) or [("/", "")])[-1]
    return None if slash else f"{text}</{name}>"


def _all_in_the_tags(text: str, readers: Readers[Any]) -> str:
    """All the text in the <answer> tags, where the reader may take just an inner tag or a field."""
    tags = [tag for tag in ANSWER_TAG.finditer(text) if tag[2].lower() == "answer"]
    unclosed: list[int] = []
    pairs: list[tuple[int, int]] = []
    for tag in tags:
        if not tag[1]:
            unclosed.append(tag.start())
        elif unclosed:
            opening = unclosed.pop()
            while pairs and pairs[-1][0] > opening:
                pairs.pop()
            pairs.append((opening, tag.start()))
    outermost = set(unclosed).union(*pairs)

    def flattened(tag: re.Match[str]) -> str:
        return tag[0] if tag.start() in outermost else " "

    try:
        return readers.answer(ANSWER_TAG.sub(flattened, text), strict=True).in_tags
    except ValueError:
        return ""
