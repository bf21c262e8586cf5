"""Tell a claim that there is no solution from an answer that only has the word in it."""

import re
from unicodedata import normalize

from towertour._base.errors import ReadError
from towertour._text.finder.dialect import Dialect
from towertour._text.finder.markup import cleaned, unescaped
from towertour._text.finder.page import region_in
from towertour._text.region import ANSWER_TAG
from towertour._text.source import text_of

CLAIM = "impossible"

_OPENING = ";"  # put first in the tags, so that what they hold is no JSON document
_WRAPPING = re.compile(
    rf"""(?mx)
        ```(?!{CLAIM})[a-z]+\ *$   # a fence that names its language
      | "[a-z_ ]{{1,20}}"\ *:      # the key of a JSON object
      | [-*`"'.;()\[\]{{}}]        # bullets, emphasis, quotes and brackets
    """
)


def is_claim(reply: str | bytes, dialect: Dialect) -> bool:
    """Whether the answer is only the word for "no solution". ReadError if it has that and more."""
    try:
        text = text_of(reply)
        if not _has_word(text):
            return False
        if (closed := _closed(text)) and _is_word(_marked(closed, dialect)):
            text = closed
        parts = _marked(text, dialect), _all_in_the_tags(text, dialect)
    except ValueError:  # the validator will report it
        return False
    if not any(map(_has_word, parts)):
        return False
    if all(_is_word(part) for part in parts if part):
        return True
    raise ReadError(f"this answer has {CLAIM!r} and more; give only the steps, or only that word")


def _marked(text: str, dialect: Dialect) -> str:
    """The part of a text that a strict reading judges."""
    return region_in(text, dialect, strict=True).text


def _has_word(text: str) -> bool:
    return CLAIM in normalize("NFKC", text).lower()


def _is_word(text: str) -> bool:
    return _WRAPPING.sub(" ", cleaned(unescaped(text), keep_comments=True).lower()).split() == [
        CLAIM
    ]


def _closed(text: str) -> str | None:
    """With its last tag closed, if that is open. The reader takes an open one only before steps."""
    slash, name = (ANSWER_TAG.findall(text) or [("/", "")])[-1]
    return None if slash else f"{text}</{name}>"


def _all_in_the_tags(text: str, dialect: Dialect) -> str:
    """What the <answer> tags hold, of which the reader may take just an inner tag or one field."""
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
        return tag[0] + _OPENING * (not tag[1]) if tag.start() in outermost else " "

    try:
        held = _marked(ANSWER_TAG.sub(flattened, text), dialect)
    except ValueError:
        return ""
    return held if held.startswith(_OPENING) else ""
