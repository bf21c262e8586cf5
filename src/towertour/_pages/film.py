"""All that the player shows of a solution or a report, worked out for each step."""

from collections.abc import Sequence
from typing import NamedTuple

from towertour._base.report import Report, lines_of
from towertour._pictures.svg import Svg

Mark = tuple[str, str, str]  # the transform, fill and text of one copy of the picture's stamp


class Frame(NamedTuple):
    second: float  # at which the animated picture shows this step
    caption: str
    position: str = ""  # in words, for a screen reader
    lines: Sequence[str] = ()  # of the panel beside the picture
    marks: Sequence[Mark] = ()


class Film(NamedTuple):
    title: str
    picture: Svg | None
    frames: Sequence[Frame]
    panel: str = ""  # its heading, if there is one
    is_nested: bool = False  # each of its lines lies within the one before
    ending: Sequence[str] = ()  # said at the last frame
    is_faulty: bool = False


def without_picture(verdict: Sequence[str], is_faulty: bool) -> Film:
    """Of an answer that has no step to show."""
    frames = [Frame(0, "There is no step to show.")]
    return Film(verdict[0], None, frames, ending=verdict[1:], is_faulty=is_faulty)


def ending_of(report: Report) -> list[str]:
    """What a report says below its verdict. Its first fault leads, even if the verdict has it."""
    _, *details = lines_of(report)
    return [str(report.violations[0]), *details] if report.verdict == "unreadable" else details
