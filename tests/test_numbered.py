"""Numbered puzzles: reading their grids, setting them, and grading replies."""

import json
from collections import Counter
from itertools import combinations, islice
from xml.etree import ElementTree

import attrs
import numpy
import pandas
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import naive
from towertour import Board, ReadError, draw, knight_tour
from towertour.puzzles import TourPuzzle, from_dict

ROWS = [[0, 0, 0, 0, "#"], [0, 0, 0, 0, 0], [1, 0, 12, 0, 0], [0, 0, 0, 0, 0]]
PUZZLE = TourPuzzle(Board(5, 4, holes=[(4, 0)]), clues={(0, 2): 1, (2, 2): 12})


def written(mark, gap=" ", before="", after="", rule=None):
    lines = [before + gap.join(str(cell or mark) for cell in row) + after for row in ROWS]
    return (f"\n{rule}\n" if rule else "\n").join(["", *lines, ""] if rule else lines)


@pytest.mark.parametrize(
    "grid",
    [
        ROWS,
        [[cell or None for cell in row] for row in ROWS],
        [[str(cell or "") for cell in row] for row in ROWS],
        pandas.DataFrame([[cell or numpy.nan for cell in row] for row in ROWS]),
        json.dumps(ROWS, indent=1),
        f"grid = {ROWS}",
        written(".").splitlines(keepends=True),
        *map(written, [".", "0", "00", "-", "--", "_", "__", "*", "?", "·", "-1", "..", "None"]),
        *(written("", gap) for gap in ",;\t"),
        written(".", ", ", "[", "],"),
        written("0", ", ", "{", "},"),
        written(" ", " | ", "| ", " |"),
        written(" ", " | ", "| ", " |", rule="+---+---+---+---+---+"),
        written(" ", " │ ", "│ ", " │", rule="├───┼───┼───┼───┼───┤"),
        written("", " & ", after=r" \\"),
        written(".", ",", ",", ",") + "\n,,,,,,",
        written(".", "  ", "   ").replace("\n", "\r\n\r\n").encode("utf-16"),
        f"Puzzle 7, for Sunday\n```\n{written('.')}\n```\nGood luck!",
        "|a|b|c|d|e|\n|-|-|-|-|-|\n" + written("", "|", "|", "|"),
        PUZZLE.prompt().split("\n\n")[1],
    ],
    ids=lambda grid: ascii(grid)[:30],
)
def test_a_grid_reads_as_people_type_or_save_it(grid):
    assert TourPuzzle.from_grid(grid) == PUZZLE


def test_an_array_and_a_file_are_grids(tmp_path):
    rows, path = numpy.zeros((5, 5), int), tmp_path / "puzzle.txt"
    rows[0, 0], rows[2, 2] = 1, 25
    numpy.savetxt(path, rows, "%d")
    for grid in (rows, rows.astype(float), path, str(rows), repr(rows)):
        assert TourPuzzle.from_grid(grid) == TourPuzzle(Board(5, 5), clues={"a5": 1, "c3": 25})


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ("1 . .\n. .\n. . .", "line 2: row 2 has 2 cells, but row 1 has 3"),
        ("1    7\n  4\n", "mark each unknown one"),
        ("1 . . .\n. l2 . .\n. . . .", "line 2: row 2 column 2 is 'l2'"),
        ("1 O . .\n. . . .\n. . . .", "row 1 column 2 is 'O'"),
        ("1 . . .\nand then\n. . . .", "line 2"),
        ("1,,.,.\n.,.,.,.\n.,.,.,.", "both empty cells and marked ones"),
        ("1 x . .\n. . . .\n. . . .", "row 1 column 2 is 'x'"),
        ("Row 1: 1 . . .\n. . . .\n. . . .", "row 1"),
        ([[1, 2.5], [0, 0]], "row 1 column 2 is '2.5'"),
        ([[1, -4], [0, 0]], "row 1 column 2 is -4"),
        ("1,,,\n,,5,\n,,,", "every line ends in a separator"),
        ("Nothing here today", "found no grid"),
        ([], "found no grid"),
    ],
)
def test_a_grid_in_doubt_is_refused_with_its_cause(grid, message):
    with pytest.raises(ReadError, match=message):
        TourPuzzle.from_grid(grid)


@settings(max_examples=15)
@given(
    st.sampled_from([(5, 5, 0, None), (3, 10, 0, "closed"), (4, 5, 0, "open"), (5, 5, 3, None)]),
    st.sampled_from(["easy", "medium", "hard"]),
    st.integers(0, 999),
)
def test_a_set_puzzle_has_one_solution_and_its_level(request, level, seed):
    n, m, holes, type = request
    try:
        puzzle = TourPuzzle.numbered(n, m, holes=holes, type=type, level=level, seed=seed)
    except ValueError:
        assert level == "hard"  # which a small board may not have
        return
    fitting = naive.fitting_tours(puzzle.board, puzzle.clues)
    assert len(list(islice((t for t in fitting if naive.meets(t, n, m, type)), 2))) == 1
    assert (len(puzzle.board.holes), puzzle.unique, puzzle.level) == (holes, True, level)
    steps = sorted(puzzle.clues.values())
    is_dense = all({*steps} & {*range(at, at + 4)} for at in range(1, puzzle.board.size - 2))
    is_deduced = naive.is_deduced(puzzle.board, puzzle.clues, closed=type == "closed")
    assert level == ("hard" if not is_deduced else "easy" if is_dense else "medium")


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_seed_picks_the_puzzle(level):
    first, again, other = (TourPuzzle.numbered(6, level=level, seed=seed) for seed in (1, 1, 2))
    assert first == again != other
    assert first.level == level


def test_a_puzzle_that_is_not_unique_has_no_level():
    several, none = (TourPuzzle(Board(5, 5), clues={"a1": step}) for step in (1, 2))
    assert (several.solvable, several.unique, several.level) == (True, False, None)
    assert (none.solvable, none.unique, none.level) == (False, False, None)
    begun = TourPuzzle(Board(5, 5), beginning=knight_tour(5)[:23])
    assert (begun.clues, begun.unique, begun.level) == (None, True, "easy")


@pytest.mark.parametrize(
    ("missing", "level"),
    [({1}, "easy"), ({1, 2, 3, 34, 35, 36}, "easy"), ({1, 2, 3, 4}, "medium")]
    + [(set(range(first, first + 4)), "medium") for first in (10, 33)],
)
def test_an_easy_puzzle_lacks_at_most_three_steps_in_a_row_wherever_they_are(missing, level):
    tour = knight_tour(6, clues=TourPuzzle.numbered(6).clues)
    clues = {cell: step for step, cell in enumerate(tour, 1) if step not in missing}
    assert TourPuzzle(tour.board, clues=clues).level == level


def test_easy_puzzles_vary_in_the_steps_that_they_give():
    puzzles = [TourPuzzle.numbered(6, level="easy", seed=seed) for seed in range(20)]
    often = Counter(step for puzzle in puzzles for step in puzzle.clues.values())
    assert len(often) > 33 and max(often.values()) <= 13


@pytest.mark.parametrize(
    ("sides", "options", "message"),
    [
        ((4,), {}, "found no medium puzzle on a 4x4 board"),
        ((3, 3), {"level": "hard", "holes": 1}, "found no hard puzzle"),
        ((5,), {"type": "closed"}, "an even number of cells"),
        ((6,), {"level": "fiendish"}, "level must be 'easy', 'medium' or 'hard'"),
        ((51,), {}, "past the limit of 2,500"),
    ],
)
def test_a_puzzle_that_cannot_be_set_says_why(sides, options, message):
    with pytest.raises(ValueError, match=message):
        TourPuzzle.numbered(*sides, **options)


def test_clues_are_read_only_and_survive_storing():
    with pytest.raises(TypeError):
        PUZZLE.clues[1, 1] = 3
    stored = json.loads(json.dumps(PUZZLE.as_dict()))
    assert (stored["version"], stored["clues"]) == (2, [[0, 2, 1], [2, 2, 12]])
    assert {from_dict(stored), attrs.evolve(PUZZLE)} == {PUZZLE}
    with pytest.raises(ValueError, match="has two clues"):
        from_dict(stored | {"clues": [[0, 2, 1], [0, 2, 3]]})
    del stored["clues"]
    with pytest.raises(ValueError, match="lacks the field 'clues'"):
        from_dict(stored)


def test_a_puzzle_without_clues_is_still_version_1():
    stored = attrs.evolve(PUZZLE, clues={}).as_dict()
    assert stored["version"] == 1 and "clues" not in stored


@pytest.mark.parametrize("level", ["easy", "medium"])
@pytest.mark.parametrize("holes", [0, 2])
def test_a_reply_is_squares_or_the_filled_grid(level, holes):
    puzzle = TourPuzzle.numbered(6, holes=holes, level=level)
    tour = knight_tour(puzzle.board, clues=puzzle.clues)
    filled = TourPuzzle(puzzle.board, clues={cell: at for at, cell in enumerate(tour, 1)})
    for reply in (puzzle.solution(), f"<answer>{tour}</answer>", filled.prompt().split("\n\n")[1]):
        assert puzzle.grade(reply).score == 1
    wrong = puzzle.grade(str(tour.backwards()))
    assert (wrong.score, wrong.outcome) == (0, "wrong_clue")
    for echo in (puzzle.prompt(), puzzle.prompt().split("\n\n")[1]):
        assert puzzle.grade(echo).score == 0
    assert 0 < puzzle.grade(" ".join(puzzle.solution().split()[1:20])).score < 0.4


def numbers(picture, part):
    shapes = ElementTree.fromstring(picture).iterfind(f".//*[@data-part='{part}']")
    return sorted(int("".join(shape.itertext())) for shape in shapes)


@pytest.mark.parametrize("side", [6, 28])
def test_pictures_tell_clues_from_the_other_numbers(side):
    clues = {cell: at for at, cell in enumerate(knight_tour(side), 1) if at % 3}
    puzzle, given = TourPuzzle(Board(side, side), clues=clues), sorted(clues.values())
    assert (numbers(draw(puzzle), "clue"), numbers(draw(puzzle), "step")) == (given, [])
    for solved in (knight_tour(side, clues=clues), puzzle.grade(puzzle.solution()).report):
        assert numbers(draw(solved), "clue") == given
        assert numbers(draw(solved), "step") == list(range(3, side**2 + 1, 3))


@pytest.mark.parametrize("seed", range(3))
def test_with_one_seed_puzzles_of_other_arguments_are_unrelated(seed):
    puzzles = [
        *(TourPuzzle.random(6, holes=holes, remaining=12, seed=seed) for holes in (0, 2, 4)),
        *(TourPuzzle.random(6, holes=holes, remaining=20, seed=seed) for holes in (0, 4)),
        TourPuzzle.random(6, holes=4, remaining=12, solvable=False, seed=seed),
        *(TourPuzzle.numbered(6, level=level, seed=seed) for level in ("easy", "medium")),
        TourPuzzle.numbered(6, level="easy", type="open", seed=seed),
    ]
    walks = [puzzle.beginning or knight_tour(6, clues=puzzle.clues) for puzzle in puzzles]
    for one, other in combinations(walks, 2):
        assert sum(a == b for a, b in zip(one, other, strict=False)) < 8


def test_an_empty_row_under_a_title_is_ambiguous_only_where_unknown_cells_are_empty():
    with pytest.raises(ValueError, match="line 2: this empty row beside a title"):
        TourPuzzle.from_grid("Puzzle,,,\n,,,\n1,,,\n,,,5\n,,,")
    marked = TourPuzzle.from_grid("Puzzle,,,\n,,,\n1,0,0,0\n0,0,0,5\n0,0,0,0")
    assert (marked.board, marked.clues) == (Board(4, 3), {(0, 0): 1, (3, 1): 5})


@pytest.mark.parametrize("rule", ["|---|---|---|", "|-|-|-|", "| :-: | :-: | :-: |"])
@pytest.mark.parametrize("first", ["| 1 |   |   |", "|   |   |   |"])
def test_an_empty_markdown_header_is_no_row(rule, first):
    rows = ["|   |   |   |", rule, first, "|   |   |   |", "|   | 2 |   |", "|   |   |   |"]
    puzzle = TourPuzzle.from_grid("\n".join(rows))
    assert (puzzle.board, puzzle.clues[1, 2]) == (Board(3, 4), 2)
