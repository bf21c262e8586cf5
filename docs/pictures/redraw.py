"""Redraw the pictures of the docs: python docs/pictures/redraw.py"""

from itertools import pairwise, product
from pathlib import Path
from xml.etree.ElementTree import Element

from towertour import Board, HanoiSolution, draw, knight_tour, validate_hanoi, validate_tour
from towertour._knight.solve.tiling import BAND, cut_side
from towertour._pictures import canvas
from towertour.puzzles import HanoiPuzzle, TourPuzzle

ROOT, SPINE, ROW = "#fbe3a1", "#c9e3f5", "#eeeadd"


def blocks(width=38, height=29, start=(14, 14), unit=14):
    """A real tour over its blocks, with the moves between blocks in bold."""
    cuts = cut_side(width, start[0]), cut_side(height, start[1])
    bands = [[BAND] * cut.before + [cut.root] + [BAND] * cut.after for cut in cuts]
    body, block_of = Element("g"), {}
    for (i, across), (j, down) in product(*map(enumerate, bands)):
        left, top = sum(bands[0][:i]), sum(bands[1][:j])
        fill = ROW if i != cuts[0].before else SPINE if j != cuts[1].before else ROOT
        box = {"x": unit * (left + 1), "y": unit * (top + 1)}
        size = {"width": unit * across, "height": unit * down}
        canvas.add(body, "rect", fill=fill, stroke=canvas.FAINT, **box, **size)
        cells = product(range(left, left + across), range(top, top + down))
        block_of |= dict.fromkeys(cells, (i, j))

    def line(cells, colour, thickness):
        points = canvas.points((unit * (x + 1.5), unit * (y + 1.5)) for x, y in cells)
        style = {"fill": "none", "stroke": colour, "stroke_width": thickness}
        canvas.add(body, "polyline", points=points, **style)

    tour = knight_tour(width, height, type="open", start=start)
    line(tour, "#8a90a0", 0.7)
    for move in pairwise(tour):
        if block_of[move[0]] != block_of[move[1]]:
            line(move, canvas.INK, 2.6)
    caption = (
        f"An open {width}x{height} tour. The root is in the middle, with the spine above and below "
        "it and rows to the sides. Each pair of bold moves replaces a hinge."
    )
    return canvas.picture(caption, body, (unit * (width + 2), unit * (height + 2)), [caption])


def pictures():
    walk = "a1 b3 a5 c6 e5 f3 e1 c2 a3 b5 d6 d4 f5 e3 d1 b2 a4 b6 d5 f6 e4 c3 d5"
    numbered = {level: TourPuzzle.numbered(6, level=level) for level in ("easy", "medium", "hard")}
    return {
        **{f"numbered-{level}": draw(puzzle) for level, puzzle in numbered.items()},
        "numbered-solution": draw(knight_tour(6, clues=numbered["easy"].clues), letters=True),
        "tour": draw(knight_tour(8, type="closed", structured=True)),
        "tour-report": draw(validate_tour(walk, 6)),
        "tour-animated": draw(knight_tour(5), animate=True),
        "hanoi": draw(HanoiSolution(3), letters=True),
        "begun": draw(validate_tour("a1 b3 c5 e4", Board(6, 5, holes=["c3", "d3"]))),
        "straight": draw(knight_tour(30, pattern="straight"), bare=True),
        "random": draw(knight_tour(30, pattern="random"), bare=True),
        "symmetric": draw(knight_tour(14, pattern="symmetric"), bare=True),
        "hanoi-puzzle": draw(HanoiPuzzle.random(4, distance=9, seed=2)),
        "hanoi-report": draw(validate_hanoi("A->C, A->B, C->B, A->B", 3, source="A", target="C")),
        "hanoi-animated": draw(HanoiSolution(4, target=2), animate=True),
        "blocks": blocks(),
    }


if __name__ == "__main__":
    for name, picture in pictures().items():
        Path(__file__).with_name(f"{name}.svg").write_text(picture + "\n", encoding="utf-8")
