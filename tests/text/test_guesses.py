"""Where a verdict of invalid hangs on a guess, it is unreadable, and says what was in doubt."""

import pytest

from tests.text.answers import GRID, SQUARES, TOUR
from towertour import (
    Board,
    ReadError,
    hanoi_violations,
    knight_tour,
    read_moves,
    solve_hanoi,
    tour_violations,
    validate_hanoi,
    validate_tour,
)

PUZZLE = {"disks": 3, "source": "A", "target": "C"}
PAIRS = [["ABC"[source], "ABC"[target]] for _, source, target in solve_hanoi(3, 0, 2)]


def moves(wording="Move disk {d} from {s} to {t}", disks=3, without=None):
    solution = enumerate(solve_hanoi(disks, 0, 2), 1)
    return "\n".join(
        wording.format(n=n, d=d + 1, s="ABC"[s], t="ABC"[t])
        for n, (d, s, t) in solution
        if n != without
    )


@pytest.mark.parametrize(
    "wording", ["[{n}/7] {s} -> {t}", "INFO run.py:3{d}: {s} -> {t}", "{s} -> {t} (depth 2)"]
)
def test_a_spare_number_is_in_doubt_if_the_moves_are_right_without_it(wording):
    report = validate_hanoi(moves(wording), **PUZZLE)
    assert (report.verdict, "state the layout as pairs" in str(report)) == ("unreadable", True)
    assert report.violations == tuple(hanoi_violations(moves(wording), **PUZZLE))
    with pytest.raises(ReadError, match="is its disk"):
        read_moves(moves(wording))
    assert validate_hanoi(moves(wording), layout="pairs", **PUZZLE).optimal
    assert validate_hanoi(moves(wording), layout="triples", **PUZZLE).verdict == "invalid"
    assert validate_hanoi(moves(wording, without=4), **PUZZLE).verdict == "invalid"


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (f"For 3:\n{moves()}\n\nFor 4:\n{moves(disks=4)}", "another size, unlike lines 2-8"),
        (f"To begin, take the small disk from A to C\n{moves(without=1)}", "line 1"),
        (f"Phase 1: {PAIRS[:3]}\nPhase 2: {PAIRS[3:4]}\nPhase 3: {PAIRS[4:]}", "its first parts"),
        (
            moves().replace("Move disk 1 from A to C", "Move the small disks from A to C", 1),
            "line 1",
        ),
    ],
)
def test_moves_that_may_be_right_are_not_called_invalid(text, doubt):
    report = validate_hanoi(text, **PUZZLE)
    assert (report.verdict, doubt in str(report)) == ("unreadable", True)
    assert validate_hanoi(read_moves(text), **PUZZLE).verdict == "unreadable"


@pytest.mark.parametrize(
    "text",
    [
        f"Here is how to move 3 disks from A to C.\n{moves(without=3)}",
        "Mine:\nfrom_peg,to_peg,peg0\n" + moves("{s},{t},{d}", without=3) + "\nC -> A",
        f"Move disk after disk from A to C:\n{moves(without=3)}",
        f"Here is my answer.\n{moves(without=3)}\nAll disks moved from A to C.",
        f"{moves(without=7)}\nAll disks moved from A to C.",
        f"{moves()}\n\nNo, rather:\n{moves(disks=4, without=9)}",
        f"{moves()}\n\nNo, rather:\nMove disk 1 from A to C",
        f"{moves()}\n{moves()}",
        f"<answer>{moves()}\n\nAgain:\n{moves()}</answer>",
        moves().replace("disk 2", "disk 1"),
    ],
)
def test_wrong_moves_in_which_nothing_was_guessed_stay_invalid(text):
    assert validate_hanoi(text, **PUZZLE).verdict == "invalid"


def test_the_phases_of_a_wrong_answer_are_not_several_answers():
    lines = moves().split("\n")
    text = "\n".join([*lines[:3], "", "Move disk 3 from A to B", "", *lines[4:]])
    assert validate_hanoi(text).verdict == "invalid"


INDEXED = "\n".join(f"{n},{n + 1},{y},{x}" for n, (x, y) in enumerate(TOUR))
INDICES = " ".join(str(5 * y + x) for x, y in TOUR)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("\n".join([INDICES] * 4), "several answers"),
        (f"Tour 1\n{' '.join(SQUARES)}\nTour 2\n{' '.join(SQUARES[::-1])}", "several answers"),
        (f"{GRID}\n\nAnd on a larger board:\n{knight_tour(6)}", "another size"),
        (str([list(map(list, tour)) for tour in (TOUR, TOUR.backwards())]), "several answers"),
        (f"{GRID}\n{TOUR.backwards()}", "may not be one grid"),
        (f",step,r,c\n{INDEXED}", "may not be one grid"),
        ("\n".join(f"- row: {y}\n  col: {x}" for x, y in TOUR), "half of a cell"),
        ("\n".join(f"- x: {x}\n  y: {y}" for x, y in TOUR), "half of a cell"),
        ("\n".join(f"[[cell]]\nr = {y}\nc = {x}\n" for x, y in TOUR), "half of a cell"),
        (
            "\n".join(f"- step: {k}\n  row: {y}\n  col: {x}" for k, (x, y) in enumerate(TOUR)),
            "half",
        ),
        (GRID.replace("25", " ♞"), "'♞' may be a step or a hole"),
        (GRID.replace("13", " *"), "'*' may be a step or a hole"),
    ],
)
def test_a_tour_that_may_be_right_is_not_called_invalid(text, doubt):
    report = validate_tour(text, 5)
    assert (report.verdict, doubt in str(report)) == ("unreadable", True)
    assert report.violations[0] == next(tour_violations(text, 5))


def test_a_wrong_tour_in_which_nothing_was_guessed_stays_invalid():
    swapped = "\n".join([*SQUARES[:9], SQUARES[10], SQUARES[9], *SQUARES[11:]])
    started = f"I will start on {SQUARES[0]} as you wish.\n{swapped}"
    for text in (GRID.replace("25", " ."), started, " ".join(SQUARES * 2), "1 2 1 2 1\n" * 5):
        assert validate_tour(text, 5).verdict == "invalid"
    holed = knight_tour(Board(6, 6, holes=["a1", "b1"]))
    unfinished = str(holed).replace("#", "*").replace("34", " .")
    assert validate_tour(unfinished, holed.board).verdict == "invalid"


@pytest.mark.parametrize(
    ("text", "options", "advice"),
    [
        (moves("{t} <- {s}"), {}, {"template"}),
        (moves().replace("3 from A to C", "3 from"), {}, {"template"}),
        (f"Sure:\n{moves()}", {"strict": True}, {"template", "<answer>"}),
        (f"<answer>Sure:\n{moves()}</answer>", {"strict": True}, {"template"}),
        (moves("Move disk {d} to {t}"), {}, set()),
        ("from,to\nA,C\n?,B", {}, set()),
        ('{"format": "towertour-moves", "version": 9, "moves": []}', {}, set()),
        ("<answer></answer>", {}, set()),
    ],
)
def test_an_unreadable_report_gives_only_advice_that_can_apply(text, options, advice):
    report = validate_hanoi(text, **PUZZLE, **options)
    assert (report.verdict, "would" in str(report)) == ("unreadable", False)
    assert {word for word in ("template", "<answer>") if word in str(report)} == advice


def test_no_template_is_advised_for_a_grid():
    report = validate_tour(GRID.replace("13", "1e"), 5)
    assert (report.verdict, "template" in str(report)) == ("unreadable", False)


@pytest.mark.parametrize(
    "wording", ["[{n}/25] ({x}, {y})", "({x}, {y}) {n}/25", "[{n}/25] {square}"]
)
def test_a_counter_beside_a_cell_is_no_cell(wording):
    steps = enumerate(zip(TOUR, SQUARES, strict=True), 1)
    lines = [wording.format(n=n, x=x, y=y, square=square) for n, ((x, y), square) in steps]
    assert validate_tour("\n".join(lines), 5).tour == TOUR
    assert validate_tour("\n".join(lines[:-1]), 5).verdict == "invalid"


def test_a_table_that_names_no_part_of_a_move_does_not_make_a_right_list_invalid():
    counts = "| Disks | Moves |\n|---|---|\n| 1 | 1 |\n| 2 | 3 |\n| 3 | 7 |"
    report = validate_hanoi(f"{moves(disks=2)}\n\n{counts}", 2, source="A", target="C")
    assert (report.verdict, "this table may hold no steps" in str(report)) == ("unreadable", True)


def test_rows_of_objects_that_may_be_no_grid_are_in_doubt_too():
    rows = [[step, y, x] for step, (x, y) in enumerate(TOUR, 1)]
    assert validate_tour(rows, 5).verdict == "unreadable"
    assert validate_tour(rows, 5, layout="grid").verdict == "invalid"


@pytest.mark.parametrize("line", ["From A to C", "From: A, To: C", "Start peg: A | End peg: C"])
@pytest.mark.parametrize("wording", ["{s} -> {t}", "Move disk {d} from {s} to {t}"])
def test_a_first_line_that_may_state_the_puzzle_is_in_doubt(line, wording):
    report = validate_hanoi(f"{line}\n{moves(wording)}", 3)
    assert (report.verdict, "may only state the puzzle" in str(report)) == ("unreadable", True)
    assert validate_hanoi(f"{line}\n{moves(wording, without=4)}", 3).verdict == "invalid"
    assert validate_hanoi(f"{moves(wording, 1)}\n{moves(wording)}", 3).verdict == "invalid"


def test_wrong_indices_under_one_name_are_in_no_doubt():
    text = "\n".join(f"cell: {y * 5 + x}" for x, y in TOUR[:-1])
    assert validate_tour(f"Size: 5\n\n{text}", 5).verdict == "invalid"


@pytest.mark.parametrize("line", ["All moved to C.", "I moved it to C.", "Move everything to C"])
@pytest.mark.parametrize("wording", ["{s} -> {t}", "Move disk {d} from {s} to {t}"])
def test_a_word_that_was_taken_for_a_source_is_in_doubt(line, wording):
    report = validate_hanoi(f"{moves(wording)}\n{line}", 3)
    assert (report.verdict, "may be no tower" in str(report)) == ("unreadable", True)
    assert validate_hanoi(f"{moves(wording, without=2)}\n{line}", 3).verdict == "invalid"


@pytest.mark.parametrize("line", ["Shelf -> C", "Move disk 1 from Shelf to C", "D to C"])
def test_a_source_that_is_plainly_named_is_in_no_doubt(line):
    assert validate_hanoi(f"{moves('{s} to {t}')}\n{line}", 3, towers=3).verdict == "invalid"
