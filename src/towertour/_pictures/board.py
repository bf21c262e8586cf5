"""A board, and the layers that the pictures of tours draw over it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, groupby, islice, pairwise
from math import dist
from typing import NamedTuple
from xml.etree.ElementTree import Element

from towertour._base.limits import (
    MAX_ANIMATED_CELLS,
    MAX_DRAWN_CELLS,
    MAX_DRAWN_SIDE,
    MAX_NUMBERED_CELLS,
    check_limit,
)
from towertour._base.wording import letters, show_number
from towertour._knight.board import Board, corner_moves
from towertour._knight.cell import Cell, Pair, is_knight_move
from towertour._knight.clues import NO_CLUES
from towertour._knight.notation import Notation
from towertour._knight.rules import Item, Slip, sound_cells
from towertour._knight.solve.warnsdorff import onward_moves
from towertour._pictures import canvas
from towertour._pictures.canvas import FAINT, FAULT, INK, PAPER, Point, add, points, shade, write
from towertour._pictures.svg import Svg

HIGHLIGHT = "#f5b81f"
_LIGHT, _DARK, _UNVISITED, _HOLE = "#f7f3e8", "#e6dfcb", "#4b5262", "#7a5c44"
_SHADES = 128
_SMALLEST_NUMBERED = 38  # pixels in a cell
_KNIGHT = (  # its outline, in hundredths of a cell
    (-27, 38), (29, 38), (29, 28), (24, 27), (27, 4), (22, -16), (10, -29), (1, -32), (-3, -42),
    (-9, -31), (-16, -27), (-34, -1), (-31, 7), (-22, 9), (-14, 1), (-4, -3), (-19, 20), (-20, 27),
    (-27, 28),
)  # fmt: skip


def check_size(board: Board, steps: int, animate: bool) -> None:
    job, limit = ("an animation", MAX_ANIMATED_CELLS) if animate else ("a picture", MAX_DRAWN_CELLS)
    check_limit(job, max(board.width * board.height, steps), limit, "cells")
    check_limit(job, max(board.width, board.height), MAX_DRAWN_SIDE, "cells on a side")


class Badge(NamedTuple):
    """A diamond with a short text, such as a cell's number of onward moves."""

    reach: float
    fill: str
    text: str = ""

    def draw(self, parent: Element, at: Point, part: str = "") -> Element:
        (x, y), reach, shape = at, self.reach, add(parent, "g", part, fill=self.fill)
        corners = [(x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach)]
        add(shape, "polygon", points=points(corners), stroke=INK)
        write(shape, self.text, at, 1.05 * reach)
        return shape


class BoardDrawing:
    """A board, and the layers over it.

    A `zoomable` one is the player's: its cells and labels keep one size on any board, since the
    page shows a large board in parts, and it has no legend.
    """

    def __init__(
        self,
        notation: Notation,
        cells: Iterable[Item] = (),
        clues: Mapping[Cell, int] = NO_CLUES,
        animate: bool = False,
        zoomable: bool = False,
    ) -> None:
        self.notation, self.animate = notation, animate
        self.board = board = notation.board
        check_size(board, 0, self.animate)  # before a lazy walk is expanded
        self.cells = cells = list(cells)
        check_size(board, len(cells), self.animate)
        self.first_step = notation.first_step
        longest = max(board.width, board.height)
        self.unit = max(8, min(56, 1000 // longest, max(44, 620 // longest)))
        self.clues = {cell: step for cell, step in clues.items() if cell in board}
        if self.clues and board.size <= MAX_NUMBERED_CELLS:
            self.unit = max(self.unit, _SMALLEST_NUMBERED)
        self.is_numbered, self.zoomable = self.unit >= _SMALLEST_NUMBERED, zoomable
        self.unit, self.label_size = (44, 16) if zoomable else (self.unit, 11)
        self.departures: Mapping[int, Pair] = {}  # of moves that leave from where the knight is not
        self.is_closed = False  # whether its walk ends with a closing move
        self.pace = min(0.4, 40 / max(len(cells), 1))  # seconds for a move
        self.seconds = self.pace * len(cells) + 2
        self.body = Element("g")
        self.legend: dict[str, Callable[[Element, Point], object]] = {}
        columns, rows = _labels(notation)
        strays = any(c not in board and c not in board.holes for c in sound_cells(cells))
        self.rim = max(self.unit, 14) if strays else 0  # where cells off the board are drawn
        self.left = self.rim + 20 + self._label_width(rows)
        self.top = self.rim + 16
        self._board(columns, rows)

    def _label_width(self, labels: Sequence[str]) -> int:
        return round(0.64 * self.label_size) * max(map(len, labels))

    def centre(self, cell: Pair) -> Point:
        x = min(max(cell[0] - self.board.origin.x, -1), self.board.width)
        y = min(max(cell[1] - self.board.origin.y, -1), self.board.height)
        return self.left + (x + 0.5) * self.unit, self.top + (y + 0.5) * self.unit

    def _board(self, columns: list[str], rows: list[str]) -> None:
        unit, left, top = self.unit, self.left, self.top
        width, height = unit * len(columns), unit * len(rows)
        size = {"width": width, "height": height}
        add(self.body, "rect", "board", x=left, y=top, fill=_LIGHT, stroke="#b9b29e", **size)
        # A row's dark cells are the dashes of one thick line.
        stripes = "".join(
            f"M{left + unit * (1 - y % 2)},{top + unit * y + unit / 2}H{left + width}"
            for y in range(len(rows))
        )
        dashes = {"stroke_dasharray": unit, "stroke_linecap": "butt"}
        add(self.body, "path", d=stripes, stroke=_DARK, stroke_width=unit, **dashes)
        for hole in sorted(self.board.holes):
            _hole(self.body, self.centre(hole), unit, "hole")
            self.legend["hole"] = lambda parent, at: _hole(parent, at, 16)
        axes, font, edge = add(self.body, "g", "axes"), self.label_size, left - self.rim - 8
        below, beside = add(axes, "g", "columns"), add(axes, "g", "rows")
        for x in _ticks(len(columns), (self._label_width(columns) + 8) / unit):
            at = left + (x + 0.5) * unit, top + height + self.rim + 13
            write(below, columns[x], at, font, FAINT)
        for y in _ticks(len(rows), 15 / unit):
            write(beside, rows[y], (edge, top + (y + 0.5) * unit), font, FAINT, "end")

    def _group(self, step: int = -1, part: str = "") -> Element:
        """A new layer. An animation hides it until `step`, which by default is the last."""
        group, step = add(self.body, "g", part), len(self.cells) - 1 if step < 0 else step
        if self.animate and step > 0:
            canvas.reveal(group, self.pace * step, self.seconds)
        return group

    def _line(self, parent: Element, part: str, path: Sequence[Point], **style: object) -> Element:
        return add(parent, "polyline", part, points=points(path), fill="none", **style)

    def _moves(
        self, name: str, moves: Mapping[int, Sequence[tuple[Pair, Pair]]], **style: object
    ) -> None:
        """Draw the moves of some steps in one style, and explain it in the legend."""
        for step, some in moves.items():
            group = self._group(step)
            for move in some:
                self._line(group, name.replace(" ", "-"), list(map(self.centre, move)), **style)
        sample = style | {"stroke_width": 8 if style["stroke"] == HIGHLIGHT else 2.5}
        if moves:
            self.legend[name] = lambda parent, at: self._line(
                parent, "", [(at[0] - 9, at[1]), (at[0] + 9, at[1])], **sample
            )

    def misnumbered(self, item: Item) -> list[Pair]:
        """The cells of a grid that hold a step's number, if that is repeated or out of range."""
        return list(item.places) if isinstance(item, Slip) else []

    def unvisited(self, opacity: float = 0.42) -> None:
        visited = set(sound_cells(self.cells)).union(*map(self.misnumbered, self.cells))

        def square(parent: Element, at: Point, side: float, part: str = "") -> None:
            corner = {"x": at[0] - side / 2, "y": at[1] - side / 2, "opacity": opacity}
            add(parent, "rect", part, width=side, height=side, fill=_UNVISITED, **corner)

        group = self._group()
        for cell in self.board:
            if cell not in visited:
                square(group, self.centre(cell), self.unit, "unvisited")
                self.legend["unvisited"] = lambda parent, at: square(parent, at, 14)

    def walk(self, closed: bool = False, structured: bool = False, last: str = "end") -> None:
        cells, width, self.is_closed = self.cells, max(1.6, self.unit / 15), closed
        steps = [(at, cell) for at, cell in enumerate(cells) if not isinstance(cell, Slip)]
        if not steps:
            return
        if structured:
            halo = max(6.0, self.unit / 4.2)
            self._moves(
                "corner move", {0: corner_moves(self.board)}, stroke=HIGHLIGHT, stroke_width=halo
            )
        moves = [(at, a, b) for (before, a), (at, b) in pairwise(steps) if at == before + 1]
        wrong = {
            at: [(self.departures.get(at, a), b)]
            for at, a, b in moves
            if at in self.departures or not is_knight_move(a, b)
        }
        self._path([move for move in moves if move[0] not in wrong], width)
        dashed = {"stroke_width": width, "stroke_dasharray": f"{width / 4:.1f} {2 * width:.1f}"}
        if closed:
            closing = {len(cells): [(steps[-1][1], steps[0][1])]}
            self._moves("closing move", closing, stroke=INK, **dashed)
        self._moves("wrong move", wrong, **self._fault_style())
        if self.is_numbered:
            self._numbers(steps)
        self.clue_tiles()
        self._ends(steps[0][1], steps[-1][1], last)
        if steps[-1][0] in self.departures:  # the knight cannot make a move from elsewhere
            steps.pop()
        if self.animate:
            self._knight([*steps, (len(cells), steps[0][1])] if closed else steps)

    def _fault_style(self) -> dict[str, object]:
        width = max(2.5, self.unit / 12)
        return {"stroke": FAULT, "stroke_width": width, "stroke_dasharray": f"{1.8 * width:.1f}"}

    def _path(self, moves: Sequence[tuple[int, Pair, Pair]], width: float) -> None:
        """Draw the moves as a few lines, each of one shade and without a break."""

        def stretch(numbered: tuple[int, tuple[int, Pair, Pair]]) -> tuple[int, int]:
            count, (step, _, _) = numbered
            return step - count, step * _SHADES // len(self.cells)

        for _, numbered in groupby(enumerate(moves), stretch):
            run = [move for _, move in numbered]
            path = [self.centre(run[0][1]), *(self.centre(cell) for _, _, cell in run)]
            colour = shade(run[0][0] / len(self.cells))
            line = self._line(self.body, "path", path, stroke=colour, stroke_width=width)
            if self.animate:
                length = sum(dist(*move) for move in pairwise(path)) + 1
                line.set("stroke-dasharray", f"{length:.2f} {2 * length:.2f}")
                frames = [(self.pace * (run[0][0] - 1), length + 1), (self.pace * run[-1][0], 0.0)]
                canvas.animate(line, "stroke-dashoffset", frames, self.seconds)

    def _numbers(self, steps: Sequence[tuple[int, Pair]]) -> None:
        last = len(self.cells) - 1 + max(self.first_step, 1)
        for step, cell in reversed(steps):  # a cell visited twice shows its first number
            if self.clues.get(Cell(*cell)) != step + 1:
                number, fraction = step + self.first_step, step / len(self.cells)
                self._disc(self._group(step, "step"), cell, number, last, fraction)

    def _disc(self, parent: Element, cell: Pair, number: int, last: int, fraction: float) -> None:
        """Draw a step's number on a shaded disc, at a size that suits the `last` number too."""
        (x, y), radius = self.centre(cell), self.unit * 0.3
        add(parent, "circle", cx=x, cy=y, r=radius, fill=shade(fraction))
        size = radius * min(1.2, 2.8 / len(show_number(last)))
        write(parent, show_number(number), (x, y), size, canvas.ink_on_shade(fraction))

    def search(self, steps: Sequence[int]) -> None:
        """Animate a path that grows and shrinks. `steps` has the step of each of the cells."""
        cells, size = list(sound_cells(self.cells)), self.board.size
        path: list[tuple[int, Pair, Pair]] = []  # each step, with the ends of the move to it
        opacities = defaultdict[tuple[int, Pair, Pair], list[tuple[float, int]]](lambda: [(0, 0)])
        for at, (step, cell) in enumerate(zip(steps, cells, strict=True)):
            if step < len(path):
                opacities[path.pop()].append((self.pace * (at - 0.5), 0))
            else:
                path.append((step, cells[max(at - 1, 0)], cell))
                opacities[path[-1]].append((self.pace * at, 1))
        # Later steps lie below, so that no line covers the number of the cell that it leaves.
        for (step, before, cell), frames in sorted(opacities.items(), reverse=True):
            group, ends = add(self.body, "g"), [self.centre(before), self.centre(cell)]
            if step:
                canvas.animate(group, "opacity", frames, self.seconds, jump=True)
                self._line(group, "path", ends, stroke=shade(step / size), stroke_width=3)
            if self.is_numbered:
                self._disc(add(group, "g", "step"), cell, step + 1, size, step / size)
        self._knight(list(enumerate(cells)))

    def clue_tiles(self) -> None:
        """Draw each clue as a tile, in the cell's corner if the walk has another step there."""

        def tile(parent: Element, at: Point, side: float, text: str, part: str = "") -> None:
            shape, corner = add(parent, "g", part), {"x": at[0] - side / 2, "y": at[1] - side / 2}
            frame = {"fill": "#ffffff", "stroke": INK, "stroke_width": side / 24, "rx": side / 8}
            add(shape, "rect", width=side, height=side, **corner, **frame)
            shape.set("font-weight", "bold")
            write(shape, text, at, side * min(0.56, 1.25 / max(len(text), 1)))

        walked = {cell: step for step, cell in enumerate(self.cells, 1)} if self.clues else {}
        for cell, step in self.clues.items():
            (x, y), is_broken = self.centre(cell), walked.get(cell, step) != step
            aside = 0.32 * self.unit if is_broken else 0
            side = self.unit * (0.42 if aside else 0.66)
            number = show_number(step - 1 + self.first_step)
            tile(self.body, (x - aside, y - aside), side, number, "clue")
            self.legend["clue"] = lambda parent, at: tile(parent, at, 14, "")

    def _ends(self, first: Pair, last: Pair, name: str) -> None:
        def ring(parent: Element, at: Point, reach: float = 6.0, part: str = "") -> None:
            add(parent, "circle", part, cx=at[0], cy=at[1], r=reach, **style)

        def box(parent: Element, at: Point, reach: float = 6.0, part: str = "") -> None:
            side = {"width": 2 * reach, "height": 2 * reach}
            add(parent, "rect", part, x=at[0] - reach, y=at[1] - reach, **side, **style)

        style = {"fill": "none", "stroke": INK, "stroke_width": 2.4}
        reach = max(7.0, self.unit * (0.46 if self.clues else 0.39))
        ring(self.body, self.centre(first), reach, "start")
        box(self._group(), self.centre(last), reach * 0.95, "end")
        self.legend = {"start": ring, name: box, **self.legend}

    def _knight(self, steps: Sequence[tuple[int, Pair]]) -> None:
        scale = max(self.unit, 24) / 100
        at = f"translate({points([self.centre(steps[0][1])])})"
        knight = add(self.body, "g", "knight", transform=at)
        outline = points((x * scale, y * scale) for x, y in _KNIGHT)
        add(knight, "polygon", points=outline, fill=INK, stroke=PAPER, stroke_width=3.5 * scale)
        add(knight, "circle", cx=-11 * scale, cy=-17 * scale, r=3 * scale, fill=PAPER)
        frames = [(self.pace * step, points([self.centre(cell)])) for step, cell in steps]
        canvas.animate(knight, "transform", frames, self.seconds)

    def onward(self) -> None:
        """Draw on each cell that the knight can go to how many moves lead on from it."""
        walked, group = list(sound_cells(self.cells)), self._group()
        for at, badge in self.badges(onward_moves(self.board, walked[-1], set(walked))):
            badge.draw(group, at, "onward")

    def badges(self, counts: Mapping[Cell, int]) -> Iterator[tuple[Point, Badge]]:
        """Yield the place and badge of each count. The lowest counts get large yellow badges."""
        for cell, count in counts.items():
            is_fewest = count == min(counts.values())
            fill = HIGHLIGHT if is_fewest else "#ffffff"
            self.legend["onward moves"] = Badge(8, "#ffffff").draw
            self.legend["fewest"] = Badge(10, HIGHLIGHT).draw
            yield self.badge(cell, str(count), fill, is_fewest, is_aside=cell in self.clues)

    def badge(
        self, cell: Pair, text: str, fill: str, is_large: bool = True, is_aside: bool = False
    ) -> tuple[Point, Badge]:
        """A badge and its place: the middle of a cell, or its corner if the middle is taken."""
        (x, y), aside = self.centre(cell), 0.3 * self.unit if is_aside else 0
        reach = max(8.0, aside or 0.42 * self.unit)
        return (x + aside, y + aside), Badge(reach if is_large else 0.85 * reach, fill, text)

    def goal(self, cell: Pair) -> None:
        """Mark where a tour has to end."""

        def target(parent: Element, at: Point, reach: float = 7.0, part: str = "") -> None:
            shape = add(parent, "g", part, fill="none", stroke=FAULT, stroke_width=2)
            for share in (1, 0.45):
                add(shape, "circle", cx=at[0], cy=at[1], r=share * reach)

        target(self.body, self.centre(cell), max(7.0, 0.4 * self.unit), "goal")
        self.legend["must end here"] = target

    def lacking(self, moves: Sequence[tuple[Pair, Pair]]) -> None:
        if moves and self.board.size > 1:
            self._moves("missing move", {-1: moves}, **self._fault_style())

    def faults(self, steps: Sequence[int]) -> None:
        """Put a cross on the cell of each of these steps, or on the nearest step that has one."""
        for step in steps:
            own = self.departures.get(step, self.cells[step])
            nearest = chain([own], self.cells[step::-1], self.cells[step:])
            for cell in self.misnumbered(self.cells[step]) or islice(sound_cells(nearest), 1):
                x, y = self.centre(cell)
                aside = self.unit * 0.3 if self.is_numbered else 0
                canvas.cross(self._group(step), (x + aside, y - aside), max(7.0, self.unit * 0.17))
                self.legend["fault"] = lambda parent, at: canvas.cross(parent, at, 7.0, "")

    def picture(self, title: str, caption: Sequence[str] = ()) -> Svg:
        width = max(self.left + self.unit * self.board.width + self.rim + 18, 170)
        x, y = 14.0, self.top + self.unit * self.board.height + self.rim + 40
        if self.zoomable:
            return canvas.picture(title, self.body, (width, y - 10))
        legend = add(self.body, "g", "legend")
        for name, symbol in self.legend.items():
            room = 42 + canvas.LETTER_WIDTH * 12 * len(name)
            if x + room > width:
                x, y = 14.0, y + 22
            symbol(legend, (x + 12, y))
            write(legend, name, (x + 28, y), 12, FAINT, "start")
            x += room
        return canvas.picture(title, self.body, (width, y + 20), caption)


def _labels(notation: Notation) -> tuple[list[str], list[str]]:
    """The labels of the columns and the rows. A cell's index is the sum of its two labels."""
    board, layout = notation.board, notation.layout
    xs, ys = range(board.width), range(board.height)
    if layout == "squares" or notation.as_squares:
        return [letters(x) for x in xs], [str(board.height - y) for y in ys]
    if layout in ("indices", "successors"):
        return [f"+{x}" for x in xs], [str(notation.first_index + y * board.width) for y in ys]
    left, top = (1, 1) if layout == "grid" else board.origin
    return [show_number(left + x) for x in xs], [show_number(top + y) for y in ys]


def _hole(parent: Element, at: Point, side: float, part: str = "") -> None:
    corner = {"x": at[0] - 0.44 * side, "y": at[1] - 0.44 * side, "rx": side / 8}
    add(parent, "rect", part, width=0.88 * side, height=0.88 * side, fill=_HOLE, **corner)


def _ticks(count: int, room: float) -> range:
    """The rows or columns that get a label, when each label is `room` cells wide."""
    return range(0, count, next((n for n in (1, 2, 5, 10, 20) if n >= room), 50))
