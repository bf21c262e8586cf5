"""Tell what a line without items is: decoration, a heading, a sentence, or a damaged item."""

import re
from enum import Enum, auto
from typing import NamedTuple

_RETRACTS = (
    r"(?i)\b(?:wait|actually|again|redo|retry|restart|start over|correct(?:ed|ion)|wrong|mistake"
    r"|sorry|instead|revised|final answer)\b"
)
_PRESENTS = (
    r"(?i)\b(?:answer|solution|complete|correct|full|attempt|try|summary|example|together|let"
    r"|verify)\b"
)
COMMENTS = r"(?i)\W*+(?:verification|checks?|explanation|notes?|why|key|recap|breakdown)\b"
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
    retracts: bool = False  # "Wait, that is wrong."
    starts_over: bool = False  # the same, or "Here is the solution:"
    comments: bool = False  # "Verification:"
    goes_on: bool = False  # "Then the largest disk:"
    phase: int | None = None  # "Step 2:"


def marker(line: str) -> str:
    """The bullet or the kind of step number that a line begins with."""
    found = re.match(r"(?i)\s*(?:([-*•]) |(?:step )?\d+([.):]) (?=[a-z]))", line)
    return found[found.lastindex or 0] if found else ""


def note_of(line: str, shape: str, model: str) -> Note:
    """Describe a line that stands beside a line of items with the shape `model`."""
    text = line.strip()
    if text.startswith(("```", "~~~")):
        return Note(Role.FENCE)
    role = _role(text, shape, model)
    phase = re.match(_PHASE, text) if role is not Role.BROKEN else None

    def says(cue: str) -> bool:
        return role in (Role.HEADING, Role.SENTENCE) and bool(re.search(cue, text))

    comments = role is Role.HEADING and bool(re.match(COMMENTS, text))
    return Note(
        role,
        retracts=says(_RETRACTS),
        starts_over=says(_RETRACTS) or says(_PRESENTS) or comments,
        comments=comments,
        goes_on=role is Role.HEADING and bool(re.match(_GOES_ON, text)),
        phase=int(phase[1]) if phase else None,
    )


def _role(text: str, shape: str, model: str) -> Role:
    is_cut_short = len(shape) > 1 and "0" in shape and model.startswith(shape)
    if is_cut_short or re.fullmatch(r"\|? ?(?:[?xX][ ,|]+){2,}+[?xX]? ?\|?", text):
        return Role.BROKEN
    if not any(map(str.isalnum, text)):
        return Role.SCRAP if re.search("[?…]", shape) else Role.DECORATION
    if re.fullmatch(r"[#_>]*(?:k[km]*:|[km]+#?0:?)", shape):
        return Role.DECORATION
    if shape.endswith(":") or re.match(r"#+ |// |% ", text):
        return Role.HEADING
    if _resembles(_core(shape), _core(model)):
        return Role.BROKEN
    if "…" in shape:
        return Role.SCRAP
    if re.fullmatch(r"\*\*[^*]+\*\*", text):
        return Role.HEADING
    if len(text.split(maxsplit=3)) >= 3 and text.rstrip("*_").endswith((".", "!", "?", ")")):
        return Role.SENTENCE
    return Role.SCRAP


def _core(shape: str) -> str:
    """A shape without its bullet, step number and closing punctuation, and with names alike."""
    core = re.sub(r"^[_>#%+|]*+(?:[km]#?0[.):]|0[.):])?", "", shape[:200]).rstrip(".,;|")
    return re.sub("[STXN]", "l", core)


def _resembles(ours: str, theirs: str) -> bool:
    """Whether a line is so like a line of items that it must be a damaged one."""
    remark = ours.removeprefix(theirs)
    if theirs and remark != ours and len(remark) <= 2 and (len(theirs) > 1 or "_" in remark):
        return True
    if not ours or re.search(r"[yz]|^(?:l[|,]?){3,}$|^\?l$", ours):  # a summary, an axis, "0.2s"
        return False
    if re.search("[0ls]", ours) and set(ours) <= {*theirs, *"0ls?…~"}:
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
