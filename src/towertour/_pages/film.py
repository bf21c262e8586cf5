"""All that the player shows of a solution or a report, worked out for each step."""

from collections.abc import Sequence
from typing import NamedTuple

from towertour._base.report import Report, lines_of
from towertour._pictures.canvas import Point
from towertour._pictures.svg import Svg

Mark = tuple[Point, float, str, str]  # the place, scale, fill and text of a copy of the stamp
Entry = tuple[str, bool]  # a line of the list beside the picture, and whether it stands out


class Frame(NamedTuple):
    """One step, as the player shows it."""

    second: float  # at which the animated picture shows this step
    caption: str
    position: str = ""  # in words, for a screen reader
    entries: Sequence[Entry] = ()
    marks: Sequence[Mark] = ()
    focus: Point = (0, 0)  # where the knight is in the picture


class Film(NamedTuple):
    """A picture, its steps and the words around them."""

    title: str
    picture: Svg | None
    frames: Sequence[Frame]
    heading: str = ""  # of the list, if there is one
    cell: int = 0  # the side of a board's cell in the picture; 0 for towers
    ending: Sequence[str] = ()  # said at the last frame
    is_faulty: bool = False


def with_verdict(film: Film, report: Report, key: Sequence[str] = ()) -> Film:
    """A film headed by a report's verdict, which ends with the rest of that report."""
    title, *ending = lines_of(report)
    if report.verdict == "unreadable":  # its headline holds the fault, which belongs to the end
        title, ending = "unreadable", [str(report.violations[0]), *ending]
    return film._replace(title=title, ending=[*ending, *key], is_faulty=not report)


NO_STEPS = Film("", None, [Frame(0, "There is no step to show.")])
