"""Tell a claim that there is no solution from an answer that only has the word in it."""

import re
from unicodedata import normalize

from towertour._base.errors import ReadError
from towertour._read.literals import whole_json
from towertour._read.markup import plain_signs, without_markup
from towertour._read.source import text_of
from towertour._read.tags import CLAIM, Region, marked_part

_WRAPPING = re.compile(
    rf"""(?mx)
        ```(?!{CLAIM})[a-z]+\ *$   # a fence that names its language
      | (?<={{)\s*"\w+"\s*:        # the key of an object with one field
      | [-*`"'.;()\[\]{{}}]        # bullets, emphasis, quotes and brackets
    """
)


def is_claim(reply: object) -> bool:
    """Whether the answer is only the word for "no solution". ReadError if it has that and more."""
    if not isinstance(reply, str | bytes):
        return False
    try:
        text = text_of(reply)
    except ValueError:  # the validator will report it
        return False
    if not _has_word(text) or not _has_word(answer := _answer_in(text)):
        return False
    if _WRAPPING.sub(" ", without_markup(plain_signs(answer)).lower()).split() == [CLAIM]:
        return True
    raise ReadError(f"this answer has {CLAIM!r} and more; give only the steps, or only that word")


def _answer_in(text: str) -> str:
    """What the tags or a document mark as the answer, or else all but the reasoning."""
    region = marked_part(Region(text))
    document = whole[0] if (whole := whole_json(region)) and isinstance(whole[0], dict) else {}
    marks = (document[key] for key in ("final_answer", "answer") if key in document)
    return str(next(marks, region.text))


def _has_word(text: str) -> bool:
    return CLAIM in (text if text.isascii() else normalize("NFKC", text)).lower()
