"""A film is what the player shows: an animated picture, and a frame for each step."""

import json
from collections.abc import Sequence
from string import Template
from typing import NamedTuple

from towertour._base.report import Report, printed_lines
from towertour._pages.html import Html, Markup, asset, escaped, page, tag
from towertour._pictures.canvas import Point

Mark = tuple[Point, float, str, str]  # the place, scale, fill and text of a badge on the board
Entry = tuple[str, bool]  # a line of the list beside the picture, and whether it stands out


class Frame(NamedTuple):
    """One step, as the player shows it."""

    second: float  # at which the animated picture shows this step
    caption: str
    position: str = ""  # in words, for a screen reader
    entries: Sequence[Entry] = ()
    marks: Sequence[Mark] = ()
    focus: Point = (0, 0)  # where the knight is in the picture
    disk: str = ""  # the number of the disk that moves


class Film(NamedTuple):
    """A picture, its steps and the words around them."""

    title: str
    picture: str  # its SVG, or nothing
    frames: Sequence[Frame]
    heading: str = ""  # of the list, if there is one
    cell: int = 0  # the side of a board's cell in the picture; 0 for towers
    ending: Sequence[str] = ()  # said at the last frame
    is_faulty: bool = False

    def as_page(self) -> Html:
        """The page that plays this film, made from the template player.html."""
        frames = [frame._replace(second=round(frame.second, 5))._asdict() for frame in self.frames]
        kind = "board" if self.cell else "towers"
        body = Template(asset("player.html")).substitute(
            classes=f"{kind} faulty" if self.is_faulty else kind,
            title=escaped(self.title),
            picture=self.picture,
            cell=self.cell,
            lines=max(len(self.ending) + 1, *(len(frame.entries) for frame in self.frames)),
            ending="".join(tag("p", line) for line in self.ending),
            heading=self.heading,
            caption=escaped(self.frames[0].caption),
            last=len(frames) - 1,
            # No text in a script may hold a "<", which could end it.
            frames=json.dumps(frames, separators=(",", ":")).replace("<", r"\u003c"),
            script=asset("view.js") + asset("player.js"),
        )
        return page(self.title, "player.css", Markup(body))


def with_verdict(film: Film, report: Report, key: Sequence[str] = ()) -> Film:
    """The film with a report's first line as its title, and the others and `key` as its ending."""
    title, *ending = printed_lines(report)
    if report.verdict == "unreadable":  # its headline holds the fault, which belongs to the end
        title, ending = "unreadable", [str(report.violations[0]), *ending]
    return film._replace(title=title, ending=[*ending, *key], is_faulty=not report)


NO_STEPS = Film("", "", [Frame(0, "There is no step to show.")])
