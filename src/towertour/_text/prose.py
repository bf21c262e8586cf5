"""Tell what a line without items is: decoration, a heading, a sentence, or a damaged item."""

import re
from enum import Enum, auto
from typing import NamedTuple

_STARTS_OVER = (
    r"(?i)\b(?:wait|actually|again|redo|retry|restart|start over|correct\w*|wrong|mistake|sorry"
    r"|instead|answer|solution|complete|full|attempt|try|revised|summary|verif\w+|example"
    r"|together|let)\b"
)
_GOES_ON = r"(?i)\W*+(?:then|next|now|finally|lastly|after\w*|continu\w+)\b"
_PHASE = r"(?i)\W*+(?:after )?(?:step|move|phase|part|stage)s? ?#?(\d{1,9})\b"


class Role(Enum):
    DECORATION = auto()  # frames, brackets, "State:"
    FENCE = auto()
    HEADING = auto()
    SENTENCE = auto()
    SCRAP = auto()  # none of the others
    BROKEN = auto()  # what is left of an item


class Note(NamedTuple):
    role: Role
    starts_over: bool = False  # "Wait, that is wrong."
    goes_on: bool = False  # "Then the largest disk:"
    phase: int | None = None  # "Step 2:"


def note_of(line: str, shape: str, neighbour: str) -> Note:
    """Describe a line that stands beside a line of items with the shape `neighbour`."""
    text = line.strip()
    if text.startswith(("```", "~~~")):
        return Note(Role.FENCE)
    phase = re.match(_PHASE, text)
    role = _role(text, shape, neighbour)
    return Note(
        role,
        starts_over=role in (Role.HEADING, Role.SENTENCE) and bool(re.search(_STARTS_OVER, text)),
        goes_on=role is Role.HEADING and bool(re.match(_GOES_ON, text)),
        phase=int(phase[1]) if phase and role is not Role.BROKEN else None,
    )


def _role(text: str, shape: str, neighbour: str) -> Role:
    if not any(map(str.isalnum, text)):
        return Role.SCRAP if re.search("[?…]", shape) else Role.DECORATION
    if re.fullmatch(r"[#_>]*(?:k[km]*:|[km]+#?0:?)", shape):
        return Role.DECORATION
    if shape.endswith(":") or re.match(r"#+ |// |% ", text):
        return Role.HEADING
    if _resembles(shape, neighbour):
        return Role.BROKEN
    if "…" in shape:
        return Role.SCRAP
    if re.fullmatch(r"\*\*[^*]+\*\*", text):
        return Role.HEADING
    if len(text.split(maxsplit=3)) >= 3 and text.rstrip("*_").endswith((".", "!", "?", ")")):
        return Role.SENTENCE
    return Role.SCRAP


def _core(shape: str) -> str:
    """A shape without its bullet, step number and closing punctuation."""
    return re.sub(r"^[_>#%+|]*+(?:[km]#?0[.):]|0[.):])?", "", shape[:200]).rstrip(".,;|")


def _resembles(shape: str, model: str) -> bool:
    """Whether a line is so like a line of items that it must be a damaged one."""
    ours, theirs = _core(shape), _core(model)
    if not ours:
        return "0" in shape and shape[:2] == model[:2]  # a step number and nothing else
    if re.search(r"[yz]|^(?:l[|,]?){3,}$|^\?l$", ours):  # a summary, an axis, or "0.2s"
        return False
    if re.search("[0ls]", ours) and set(ours) <= {*theirs, *"0ls?…"}:
        return True
    if ours.count("w") > theirs.count("w") + 1 and not ours.startswith("md"):
        return False
    return theirs.startswith(ours[:2]) or (len(theirs) > 2 and _one_token_apart(ours, theirs))


def _one_token_apart(ours: str, theirs: str) -> bool:
    same = next((at for at, (a, b) in enumerate(zip(ours, theirs, strict=False)) if a != b), None)
    if same is None:
        return abs(len(ours) - len(theirs)) <= 1
    ours, theirs = ours[same:], theirs[same:]
    return ours[1:] in (theirs, theirs[1:]) or ours == theirs[1:]
