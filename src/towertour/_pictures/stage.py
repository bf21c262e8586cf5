"""Towers and disks, which the pictures of Hanoi are drawn with."""

import re
from collections.abc import Sequence
from math import inf
from xml.etree.ElementTree import Element

from towertour._base.limits import MAX_DRAWN_DISKS, MAX_DRAWN_TOWERS, check_limit
from towertour._hanoi.model import Towers, tower_letter
from towertour._hanoi.variant import Ends
from towertour._pictures import canvas
from towertour._pictures.canvas import FAULT, INK, Point, add, points, write
from towertour._pictures.svg import Svg

_WOOD = "#b3a88e"


class Stage:
    """A drawing of towers and disks. Towers past the `real` ones are named but do not exist.

    The player states a `widest` width. The disks then get narrower to keep within it, and stay
    thick however many there are, so that their numbers are as large as they can be.
    """

    def __init__(
        self,
        disks: int,
        names: Sequence[str],
        headroom: bool = False,
        first_disk: int = 0,
        real: int | None = None,
        widest: float = inf,
    ) -> None:
        self.real = real or len(names)
        check_limit("a picture", disks, MAX_DRAWN_DISKS, "disks")
        check_limit("a picture", self.real, MAX_DRAWN_TOWERS, "towers")
        self.disks, self.names, self.first_disk = disks, names, first_disk
        self.thickness = 20 if disks <= 12 or widest < inf else 12
        self.top = 52 if headroom else 18  # of the pegs
        self.floor = self.top + self.thickness * max(disks, 2) + 14
        widest = max(widest, self.floor)  # a screen that holds the height has room for a square
        steps = max(disks - 1, 1)  # between the smallest disk and the largest
        largest = 40 + min(24.0, 150 / max(disks, 1)) * steps
        narrowest = 28 + 2 * steps  # where the disks can still be told apart
        self.pitch = min(max(largest + 16, 104), max((widest - 32) / len(names), narrowest))
        squeeze = min(1.0, (self.pitch - 4) / largest)
        self.smallest = max(24.0, 40 * squeeze)
        self.growth = (largest * squeeze - self.smallest) / steps
        self.size = self.pitch * len(names) + 32, self.floor + 40
        self.body = Element("g")
        self.order = sorted(range(len(names)), key=lambda at: (at >= self.real, _side(names[at])))

    def picture(self, title: str, caption: Sequence[str] = ()) -> Svg:
        return canvas.picture(title, self.body, self.size, caption)

    def _x(self, tower: int) -> float:
        return 16 + self.pitch * (self.order.index(tower) + 0.5)

    def _rest(self, tower: int, level: int) -> Point:
        return self._x(tower), self.floor - self.thickness * (level + 0.5)

    def position(self, parent: Element, position: Towers) -> dict[int, Element]:
        """Draw a position, and return its disks."""
        base = {"width": self.pitch * self.real, "height": 7, "rx": 3.5}
        add(parent, "rect", x=16, y=self.floor, fill=_WOOD, **base)
        for at in self.order:
            x, name = self._x(at), self.names[at]
            missing = {"stroke": FAULT, "stroke_width": 2, "stroke_dasharray": "3 6"}
            style = {"stroke": _WOOD, "stroke_width": 6} if at < self.real else missing
            add(parent, "line", "peg", x1=x, x2=x, y1=self.top, y2=self.floor, **style)
            most = int(self.pitch / (15 * canvas.LETTER_WIDTH))
            short = name if len(name) <= most else name[: most - 1] + "…"
            colour = INK if at < self.real else FAULT
            write(add(parent, "g", "name"), short, (x, self.floor + 22), 15, colour)
        rests = {
            disk: self._rest(at, level)
            for at, tower in enumerate(position)
            for level, disk in enumerate(tower)
        }
        # Smaller disks lie in front, so that nothing covers the one that moves.
        return {disk: self._disk(parent, disk, rests[disk]) for disk in sorted(rests, reverse=True)}

    def in_words(self, position: Towers) -> str:
        stacks = [[disk + self.first_disk for disk in tower] for tower in position]
        return ", ".join(f"{self.names[at]}: {stacks[at]}" for at in self.order[: len(stacks)])

    def _disk(self, parent: Element, disk: int, at: Point) -> Element:
        fraction = 1 - disk / max(self.disks - 1, 1)
        width, height = self.smallest + self.growth * disk, self.thickness - 1.5
        shape = add(parent, "g", "disk", transform=f"translate({points([at])})")
        size = {"width": width, "height": height, "rx": height / 2}
        add(shape, "rect", x=-width / 2, y=-height / 2, fill=canvas.shade(fraction), **size)
        label = str(disk + self.first_disk)
        write(shape, label, (0, 0), 0.8 * height, canvas.ink_on_shade(fraction))
        return shape

    def arrow(self, parent: Element, source: int, target: int, colour: str) -> Point:
        """Draw a move as an arc from peg to peg, and return its peak."""
        apart = 16 if source == target else 0
        start, end, low = self._x(source) - apart, self._x(target) + apart, self.top - 7
        curve = f"M{points([(start, low)])}C{points([(start, 8), (end, 8), (end, low - 7)])}"
        add(parent, "path", "move", d=curve, fill="none", stroke=colour, stroke_width=2.5)
        head = points([(end - 6, low - 9), (end + 6, low - 9), (end, low + 2)])
        add(parent, "polygon", points=head, fill=colour)
        return (start + end) / 2, low / 4 + 5

    def fault(self, move: Ends) -> Element:
        mark = add(self.body, "g")
        canvas.cross(mark, self.arrow(mark, *move, FAULT), 10.0)
        return mark

    def animation(
        self, start: Towers, moves: Sequence[Ends], illegal: Ends | None = None
    ) -> list[float]:
        """Animate the moves, and then mark the illegal move if there is one.

        Return the times, in seconds, that show the start and the position after each move.
        """
        pace = max(0.25, min(1.0, 40 / max(len(moves), 1)))
        seconds = 0.6 + pace * len(moves) + 2
        stacks = [list(tower) for tower in start]
        frames: dict[int, list[tuple[float, str]]] = {}
        for at, (source, target) in enumerate(moves):
            disk = stacks[source].pop()
            air = self.top - self.thickness
            way = [
                self._rest(source, len(stacks[source])),
                (self._x(source), air),
                (self._x(target), air),
                self._rest(target, len(stacks[target])),
            ]
            stacks[target].append(disk)
            frames.setdefault(disk, []).extend(
                (0.6 + pace * (at + 0.3 * leg), points([point])) for leg, point in enumerate(way)
            )
        # Where nothing animates, as in a PNG, the picture is the last position.
        for disk, shape in self.position(self.body, Towers(stacks)).items():
            if disk in frames:
                canvas.animate(shape, "transform", frames[disk], seconds)
        if illegal:
            canvas.reveal(self.fault(illegal), seconds - 2, seconds)
        shown = len(moves) + 1 if illegal else len(moves)
        return [0.6 + pace * (made - 0.05) for made in range(shown + 1)]


def _side(name: str) -> int:
    """-1 for a tower whose name says that it is on the left, 1 for the right, and else 0."""
    said = re.search(r"(?<![a-z])(left|right)", name.lower())
    return {"left": -1, "right": 1}[said[1]] if said else 0


def plain_stage(
    disks: int, towers: int, letters: bool, headroom: bool = False, widest: float = inf
) -> Stage:
    """A stage with towers A, B, C and disks from 1 if `letters`, or else with both from 0."""
    check_limit("a picture", towers, MAX_DRAWN_TOWERS, "towers")
    names = list(map(tower_letter if letters else str, range(towers)))
    return Stage(disks, names, headroom, 1 if letters else 0, widest=widest)
