import re
import shutil
import subprocess
from itertools import groupby, repeat

import pytest

from tests import naive
from towertour import Board, LimitError, Towers, knight_tour
from towertour._cli.main import main
from towertour.puzzles import HanoiPuzzle, TourPuzzle, worksheet

HANOI = HanoiPuzzle.random(4, distance=9)
NUMBERED = TourPuzzle.numbered(6, holes=2)
MIXED = [
    HANOI,
    NUMBERED,
    TourPuzzle(Board(5, 5, holes=["b3", "c2", "c3", "a5"]), start="e5", end="e1"),
    HanoiPuzzle([[1, 0], [], []], [[], [], [1, 0]], variant=[(0, 1), (1, 0)]),
    TourPuzzle.random(8, holes=2, remaining=9),
    TourPuzzle(Board(12, 7, origin=(3, 3)), type="closed"),
    HanoiPuzzle.random(4, towers=7),
    HanoiPuzzle.random(9, distance=150),
]


needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="poppler is not installed")


def largest():
    """Puzzles at the limits of a sheet, and the towers between."""
    stack = Towers.stacked(64)
    return [
        TourPuzzle(Board(32), beginning=knight_tour(32)[:1010]),
        TourPuzzle(Board(3, 32)),
        HanoiPuzzle.random(64, towers=16, distance=2),
        HanoiPuzzle(stack, stack.apply((0, 1))),
        HanoiPuzzle.random(12, distance=500),
        *(HanoiPuzzle.random(10, towers=towers, distance=3) for towers in (4, 5, 6, 8)),
    ]


def pages_of(pdf):
    return subprocess.check_output(["pdftotext", pdf, "-"], text=True).split("\f")[:-1]


def grid_of(article):
    rows = [row.locator("td").all_text_contents() for row in article.locator("tr").all()]
    return {(x, y): text for y, row in enumerate(rows) for x, text in enumerate(row) if text}


def test_a_puzzle_shows_what_is_given_and_the_key_a_right_answer(show):
    page = show(worksheet(MIXED))
    tasks, key = page.locator("#puzzles article").all(), page.locator("#key article").all()
    for articles in (tasks, key):
        assert [a.locator("h2").inner_text() for a in articles] == [
            f"Puzzle {n}" for n in range(1, 9)
        ]
    holes = dict.fromkeys(NUMBERED.board.holes, "#")
    assert grid_of(tasks[1]) == holes | {cell: str(n) for cell, n in NUMBERED.clues.items()}
    steps = {cell: int(text) for cell, text in grid_of(key[1]).items() if text != "#"}
    cells = sorted(steps, key=steps.get)
    assert naive.is_tour(cells, 6, 6, holes=holes)
    assert naive.fits(cells, NUMBERED.clues)
    assert HANOI.grade("\n".join(key[0].locator("li").all_inner_texts())).outcome == "optimal"
    assert "no solution: a1 is a knight's move from no cell" in key[2].inner_text()
    assert "no solution: disk 1 has to get from tower A to tower C" in key[3].inner_text()
    assert "only from A to B or from B to A" in tasks[3].inner_text()
    assert page.locator("[data-part=onward]").count() == 0
    assert tasks[0].locator("li").count() == tasks[6].locator("li").count() > HANOI.distance


def test_the_towers_show_each_disk_in_its_place_and_wider_than_the_smaller_ones(show):
    figures = show(worksheet([HANOI])).locator("figure").all()
    for figure, position in zip(figures, (HANOI.start, HANOI.goal), strict=True):
        widths = {}
        for peg, tower in zip(figure.locator(".peg").all(), position, strict=True):
            boxes = {int(d.inner_text()) - 1: d.bounding_box() for d in peg.locator("span").all()}
            assert sorted(boxes, key=lambda disk: -boxes[disk]["y"]) == list(tower)
            widths |= {disk: box["width"] for disk, box in boxes.items()}
        assert all(widths[disk] + 5 < widths[disk + 1] for disk in range(3))


def test_a_reason_that_speaks_of_colours_stands_beside_a_board_that_shows_them(show):
    page = show(worksheet([TourPuzzle(Board(5), start="b1")]))
    assert "colour" in page.locator("#key article").inner_text()
    for section in ("#puzzles", "#key"):
        shades = page.locator(f"{section} td[class]").evaluate_all(
            "cells => cells.map(cell => getComputedStyle(cell).boxShadow)"
        )
        assert [shade != "none" for shade in shades] == [at % 2 == 0 for at in range(25)]
    assert all(page.locator("th").all_inner_texts())


@needs_poppler
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_in_print_no_text_is_under_7_pt_and_each_page_says_what_it_is(show, tmp_path, paper):
    page, pdf = show(worksheet([*MIXED, *largest()])), tmp_path / "sheet.pdf"
    page.pdf(path=pdf, format=paper)
    fonts = subprocess.check_output(["pdftohtml", "-xml", "-zoom", "3", "-i", "-stdout", pdf])
    thirds = list(map(int, re.findall(rb'<fontspec id="\d+" size="(\d+)"', fonts)))
    assert min(thirds) >= 3 * 7 and max(thirds) == 3 * 14  # the heading, so nothing was shrunk
    code, heads = page.title().split()[-1], [text.split("\n")[0] for text in pages_of(pdf)]
    assert [head for head, _ in groupby(heads)] == [f"Puzzles {code}", f"Key to puzzles {code}"]
    assert heads.count(f"Key to puzzles {code}") > 4


@needs_poppler
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_in_print_no_puzzle_is_split_and_the_key_has_its_own_pages(show, tmp_path, paper):
    page = show(worksheet(MIXED))
    page.add_style_tag(content="article > :last-child::after { content: 'FINIS'; font-size: 3px }")
    page.pdf(path=tmp_path / "sheet.pdf", format=paper)
    pages = pages_of(tmp_path / "sheet.pdf")
    assert [page.count("Puzzle ") for page in pages] == [page.count("FINIS") for page in pages]
    key = next(at for at, page in enumerate(pages) if page.startswith("Key"))
    assert sum(page.count("Puzzle ") for page in pages[:key]) == len(MIXED) > key


@needs_poppler
@pytest.mark.skipif(not shutil.which("sh"), reason="there is no POSIX shell")
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_command_that_is_copied_from_a_pdf_marks_its_answer(show, tmp_path, paper):
    tour, ring = knight_tour(16), [(a, b) for a in range(8) for b in range(8) if a != b]
    exam = [
        *(puzzle for puzzle in MIXED if "impossible" not in puzzle.solution()),
        TourPuzzle.numbered(8, level="easy"),
        TourPuzzle(Board(16), beginning=tour[:200], end=tour[-1], type=tour.type),
        HanoiPuzzle.random(64, towers=16, distance=2),
        HanoiPuzzle.random(2, towers=8, variant=ring[1:]),
    ]
    page = show(worksheet(exam))
    page.pdf(path=tmp_path / "key.pdf", format=paper)
    text = subprocess.check_output(["pdftotext", "-raw", tmp_path / "key.pdf", "-"], text=True)
    commands = re.findall("(?s)towertour .*?FILE_OR_FOLDER", text)
    assert sum("\n" in command for command in commands) >= 4
    for command, key in zip(commands, page.locator("#key article").all(), strict=True):
        rows = (" ".join(row.locator("td").all_text_contents()) for row in key.locator("tr").all())
        (tmp_path / "answer").write_text("\n".join([*rows, *key.locator("li").all_inner_texts()]))
        for copied in (command, command.replace("\n", " ")):  # as PDF viewers differ
            script = f'towertour() {{ printf "%s\\0" "$@"; }}\n{copied}'
            *arguments, _, _ = subprocess.check_output(["sh", "-c", script], text=True).split("\0")
            assert main([*arguments, str(tmp_path / "answer")]) == 0


def test_a_phone_needs_no_sideways_scrolling(show):
    page = show(worksheet(MIXED), size=(375, 667))
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_without_a_key_no_answer_is_in_the_page():
    assert "solution:" in worksheet(MIXED)
    assert not re.search("solution:|<li>Move|<code>", worksheet(MIXED, key=False))


@pytest.mark.parametrize(
    ("puzzles", "error", "message"),
    [
        ([], ValueError, "at least one"),
        (HANOI, TypeError, "an iterable of puzzles"),
        ([HANOI.as_dict()], TypeError, "each puzzle must be"),
        (repeat(HANOI), LimitError, "1,000"),
        ([TourPuzzle(Board(10**6, 8))], LimitError, "cells on a side"),
        ([HanoiPuzzle.random(20, distance=5000)], LimitError, "key=False, or --no-key"),
    ],
)
def test_what_cannot_be_printed_is_refused(puzzles, error, message):
    with pytest.raises(error, match=message):
        worksheet(puzzles)
