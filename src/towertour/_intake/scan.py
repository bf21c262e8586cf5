"""Find the items on one line, and judge what lies between them."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from towertour._base.violations import Damage
from towertour._base.wording import quoted
from towertour._intake.tokens import Tokens, number

MANY = 8  # so many items in a row are a list, whatever words stand around them

_MARK = r"[(),;.·>|/#%+:=_~§kmo-]"
_GLUE = rf"{_MARK}*+(?:(?P<number>0)(?:[-_]0(?=:))?{_MARK}*+)?"
_ASIDE = r"(?<!,)\([^()0ls>?…]+\)"  # words in brackets after an item: a1 (start)
_BROKEN_GROUP = r"\(,?\)|\(0,?\)[,)]"
OWN_NUMBER = re.compile(r"[#_>|]*(?:[km]#?(?=0))?(0)(?:[.):|]|(?<=[km]0))")  # a line's step number
_WORD = r"[a-jnopqrt-zA-Z]"


class Entry(NamedTuple):
    """A line that holds items."""

    form: str
    items: Sequence[Any]
    size: int  # how many of the items count towards a list
    numbers: Sequence[int | None] = ()  # the step number before each item, if any has one
    linked: Sequence[bool] = ()  # whether an arrow or a dash leads to each item
    label: str = ""  # the words before the items
    weak: bool = False  # it may be prose that only mentions an item
    damaged: bool = False
    open: bool = False  # it ends on a comma or an arrow, so more must follow

    @property
    def number(self) -> int | None:
        """The line's first step number."""
        return self.numbers[0] if self.numbers else None


class _Place(NamedTuple):
    item: re.Match[str] | None  # None for tokens that are neither an item nor glue
    start: int
    stop: int
    number: int | None = None  # where the step number is
    linked: bool = False


class _Plan(NamedTuple):
    places: list[_Place]
    label: slice
    weak: bool
    damaged: bool


def scan(
    form: str, tokens: Tokens, item: str, build: Callable[[Sequence[str], re.Match[str]], Any]
) -> Entry | None:
    """Read a line as a label, items with glue between them, and a remark; or find that it is not.

    `item` is a pattern over shapes, and `build` makes an item from the words and its match.
    """
    shape, words = tokens
    plan = (_remembered_plan if len(shape) < 200 else _plan)(shape, item)
    if plan is None:
        return None
    places = plan.places
    items = [
        build(words, place.item) if place.item else unreadable(words[place.start : place.stop])
        for place in places
    ]
    numbers = [None if place.number is None else number(words[place.number]) for place in places]
    return Entry(
        form,
        items,
        len(items),
        numbers if numbers.count(None) < len(numbers) else (),
        [place.linked for place in places],
        " ".join(words[plan.label]),
        plan.weak,
        plan.damaged,
        shape[-1] in ",>",
    )


def unreadable(words: Sequence[str]) -> Damage:
    text = " ".join(words[:40]).replace("·", ".").replace("§", "").strip(",;> ")
    return Damage(f"cannot read {quoted(re.sub(r' (?=[,:.)])|(?<=[(]) ', '', text))}")


def label_length(head: str) -> int | None:
    """How many tokens before a line's first item are a label; None if they cannot be one."""
    # The classroom's "Towers after moving" is glue too.
    if _glue(head.removeprefix("zk"), numbered=True):
        return 0
    last_word = re.match(rf".*(?:{_WORD}|[ls](?=[:=]))", head)
    if not last_word:
        return None
    colon = re.compile(r"[^:=]*[:=]").match(head, last_word.end())
    length = colon.end() if colon else last_word.end()
    plain = colon or not re.search(r"[ls?…dft]", head[:length])
    return length if plain and _glue(head[length:], numbered=True) else None


def is_remark(tail: str) -> bool:
    """Whether what follows a line's last item is harmless."""
    if re.fullmatch(rf"{_MARK}*+(?:(?:0\.|(?<=k)0|(?<=k[:=])0|(?<=^\()0){_MARK}*+)?", tail):
        return not re.search(_BROKEN_GROUP + r"|m\.?$", tail)
    opening = re.match(r"\)*+(?:(?P<comma>[,;>])(?![(md])|[(#%]|[.:|_~/]++(?![md]))", tail)
    words = len(re.findall(_WORD, tail))
    return bool(opening and words >= (2 if opening["comma"] else 1))


def _glue(gap: str, numbered: bool) -> re.Match[str] | None:
    """Match a gap that is only punctuation and a step number.

    A bare number is a step's only on a `numbered` line: elsewhere it is what is left of an item.
    """
    glue = re.fullmatch(_GLUE, gap)
    if not glue or re.search(_BROKEN_GROUP, gap):
        return None
    return glue if numbered or not glue["number"] or re.search(r"[k#].?0|0\.", gap) else None


@lru_cache(maxsize=1024)
def _gap(gap: str, numbered: bool) -> tuple[int | None, bool] | None:
    """Where a gap has its step number and whether it links two items; None if it is no glue."""
    gap = re.sub(_ASIDE, lambda aside: "," * len(aside[0]), gap)
    glue = _glue(gap, numbered)
    if not glue:
        return None
    if glue["number"]:
        return glue.start("number"), False
    return None, bool(re.search("[>_-]", gap))


def _plan(shape: str, item: str) -> _Plan | None:
    matches = list(re.finditer(item, shape))
    if not matches:
        return None
    # In "Starting from a1, the tour is: a1 b3 ...", the first square belongs to the label.
    if len(matches) > MANY + 3 and (colon := re.search("y:", shape[: matches[3].start()])):
        matches = [match for match in matches if match.start() >= colon.end()]
    head = shape[: matches[0].start()]
    label = label_length(head)
    if label is None and len(matches) == 1:
        return None
    places: list[_Place] = []
    done = label or 0
    numbered = "0" in head[done:]
    strays = 0
    for match in matches:
        gap = shape[done : match.start()]
        glue = _gap(gap.removeprefix("zk"), numbered) if len(gap) < 200 else None
        if glue is None and places and _starts_remark(gap, len(places), len(matches) - len(places)):
            done = len(shape)
            break
        if glue is None:
            places.append(_Place(None, done, match.start()))
            strays += max(1, len(re.findall(_WORD, gap)))
        at, linked = glue or (None, False)
        at = None if at is None else done + at + 2 * gap.startswith("zk")
        places.append(_Place(match, match.start(), match.end(), at, linked and bool(places)))
        done = match.end()
    tail = shape[done:]
    if not is_remark(tail) and not (len(matches) >= MANY and re.match(f"{_WORD}{{2}}", tail)):
        places.append(_Place(None, done, len(shape)))
        strays += max(1, len(re.findall(_WORD, tail)))
    if strays >= len(matches):
        return None
    own = OWN_NUMBER.match(head) if label else None
    if own and places[0].number is None:
        places[0] = places[0]._replace(number=own.start(1))
    announced = re.search(r"y[^:=(>]{0,9}[:=(>]", head) and "z" not in head
    weak = bool(label) and len(matches) < MANY and not announced
    return _Plan(places, slice(own.end() if own else 0, label or 0), weak, strays > 0)


_remembered_plan = lru_cache(maxsize=1024)(_plan)


def _starts_remark(gap: str, before: int, after: int) -> bool:
    """Whether the line's list ends at this gap, and the few items after it are only mentioned."""
    opening = r"\)*[(#%.]" if before >= MANY else r"[.,]?(?:\((?!.*\))|[#%]|//)"
    return after <= 3 and bool(re.match(opening, gap)) and len(re.findall(_WORD, gap)) >= 1
