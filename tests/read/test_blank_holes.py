import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests import naive
from towertour import Board, knight_tour, validate_tour

WRITERS = {
    **{
        mark: lambda row, mark=mark: " ".join((text or mark).rjust(2) for text in row)
        for mark in "#.-*"
    },
    "flush right": lambda row: " ".join(text.rjust(2) for text in row),
    "flush left": lambda row: " ".join(text.ljust(3) for text in row),
    "trimmed": lambda row: " ".join(text.rjust(2) for text in row).rstrip(),
    "commas": ",".join,
    "tabs": "\t".join,
    "bars": lambda row: f"|{'|'.join(text.rjust(2) for text in row)}|",
}


@st.composite
def walks(draw):
    """On a 9x9 board, of which the walk leaves out whole rows and columns."""
    xs, ys = (set(range(9)) - draw(st.sets(st.integers(0, 8), max_size=3)) for _ in "xy")
    free = [(x, y) for x in sorted(xs) for y in sorted(ys)]
    walk, choices = [], free
    while choices:
        walk.append(draw(st.sampled_from(choices)))
        choices = [cell for cell in free if cell not in walk and naive.is_jump(cell, walk[-1])]
    return walk


@given(walks().filter(lambda walk: len(walk) > 11), st.sampled_from(list(WRITERS)), st.booleans())
@example([(2, 7), (4, 6), (6, 7), (8, 6), (7, 4), (6, 2), (7, 0), (8, 2)], "commas", False)
@example([(7, 0), (5, 1), (4, 3), (2, 2), (0, 1), (2, 0), (3, 2), (4, 0)], "flush right", True)
def test_on_a_stated_board_holes_may_be_blank_in_whole_rows_and_margins(walk, writer, strict):
    steps = {cell: str(step) for step, cell in enumerate(walk, 1)}
    board = Board(9, 9, holes=[cell for cell in Board(9, 9) if cell not in steps])
    rows = ([steps.get((x, y), "") for x in range(9)] for y in range(9))
    report = validate_tour("\n".join(map(WRITERS[writer], rows)), board, strict=strict)
    assert report, report
    assert list(report.tour) == walk


@pytest.mark.parametrize("mark", "#.-*0x")
@pytest.mark.parametrize(
    "rows",
    [
        "#### .... .... ....",
        ".... .... .... ####",
        "........ " * 4 + "######## ........ ######## ........",
    ],
)
def test_a_row_of_marked_holes_is_not_taken_for_a_row_of_steps(rows, mark):
    board = Board.from_rows(rows.split())
    tour = knight_tour(board)
    assert validate_tour(str(tour).replace("#", mark), board).tour == tour
