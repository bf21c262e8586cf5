"""Layouts of real programs and replies, each of which once got a false verdict or none."""

from itertools import pairwise

import numpy
import pytest

from tests.read.answers import CELLS, GRID, MOVES, RIGHT, SQUARES, TOUR, judge, visits, worded
from towertour import validate_hanoi, validate_tour

WRONG_CELLS = [*CELLS[:9], CELLS[10], CELLS[9], *CELLS[11:]]


@pytest.mark.parametrize(
    "write",
    [
        lambda moves: worded("Step {n}:\nMove disk {d} from {s} to {t}\n", moves),
        lambda moves: "Enter number of disks: " + worded("Move disk {d} from {s} to {t}", moves),
        lambda moves: worded("{n}. Move disk {d} from {s} to {t} ({s} → {t})", moves),
        lambda moves: worded("Move {d}th disk from {s} to {t}", moves),
        lambda moves: worded("Move disk {d} to {t} from {s}", moves),
        lambda moves: worded("Disk {d} is moved from the {s} peg to the {t} peg", moves),
        lambda moves: worded("move disk {d} from {s} to {t}", moves, joint=". After that, "),
        lambda moves: "Step & From & To \\\\\n" + worded("{n} & {s} & {t} \\\\", moves),
        lambda moves: "│ (index) │ from │ to │\n" + worded("│ {n} │ '{s}' │ '{t}' │", moves),
        lambda moves: " * output:\n *\n" + worded(" *   {s} to {t}", moves) + "\n */",
    ],
)
def test_moves_get_their_verdict(write):
    assert judge(write(MOVES)).optimal
    assert not judge(write([(2, 0, 2), *MOVES]))
    assert judge(write([*MOVES[:4], *MOVES[5:]])).verdict == "invalid"


def test_a_title_that_names_a_move_is_no_move():
    assert judge(
        RIGHT.replace("Move disk 3 from A to C", "Step 2: Move disk 3 from A to C\n- A → C")
    )
    assert judge(RIGHT.replace("Move disk 3", "\n### Phase 2 (A → C)\nMove disk 3"))


def rows(cells):
    steps = {cell: step for step, cell in enumerate(cells, 1)}
    return [[str(steps[x, y]) for x in range(5)] for y in range(5)]


def each_row(form, joint, between="\n"):
    return lambda cells: between.join(form.format(joint.join(row)) for row in rows(cells))


def indices(cells):
    return [f"{5 * y + x + 1:2}" for x, y in cells]


@pytest.mark.parametrize(
    "write",
    [
        each_row("# {}", " "),
        each_row("{}\t", "\t"),
        lambda cells: each_row("{}\t", "\t")(cells).strip(),
        lambda cells: "int board[5][5] = {\n" + each_row("{{{}}}", ", ", ",\n")(cells) + "\n};",
        lambda cells: '"V1","V2","V3","V4","V5"\n' + each_row("{}", ",")(cells),
        lambda cells: f" [1] {' '.join(indices(cells)[:18])}\n[19] {' '.join(indices(cells)[18:])}",
        lambda cells: visits("board[{x}][{y}] = {n}", cells),
        lambda cells: visits("{x} {y} {n}", cells),
        lambda cells: visits("{n}. S{s}", cells, " "),
        lambda cells: visits("{x}/{y}", cells, ", "),
        lambda cells: "Here:\n" + visits('{{"step": {n}, "row": {y}, "col": {x}}}', cells),
        lambda cells: visits("Step {n}: ({x}, {y})", cells) + f"\nFinal position: {CELLS[-1]}",
        lambda cells: visits("{s}", cells, " ") + f"\nStart: {SQUARES[0]}",
        lambda cells: each_row("{}", " ")(cells) + "\n\nIt starts at a5 and ends at b2.",
    ],
)
def test_cells_get_their_verdict(write):
    assert validate_tour(write(CELLS), 5).tour.grid() == TOUR.grid()
    assert validate_tour(write(WRONG_CELLS), 5).verdict == "invalid"


def test_a_cell_that_a_step_came_from_is_no_step():
    lines = [SQUARES[0], *(f"{there} (from {here})" for here, there in pairwise(SQUARES))]
    assert validate_tour("\n".join(lines), 5)


JUMPS = [f"({x},{y}) - move ({x - a:+},{y - b:+})" for (a, b), (x, y) in pairwise(CELLS)]


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(["(0,0)", *JUMPS]),
        "5 5\n" + "\n".join(f"{x + 1} {y + 1}" for x, y in CELLS),
        " ".join(f"{x + 1}{y + 1}" for x, y in CELLS),
        "Columns 1 through 3\n\n{}\n\nColumns 4 through 5\n\n{}".format(
            *(
                "\n".join(it[part] for it in GRID.splitlines())
                for part in (slice(8), slice(8, None))
            )
        ),
    ],
)
def test_a_right_tour_that_cannot_be_read_is_not_called_invalid(text):
    assert validate_tour(text, 5).verdict != "invalid"


def test_a_header_of_disks_and_moves_is_no_false_fault():
    assert validate_hanoi("2 3\n1 2\n1 3\n2 3", 2, source=1, target=3).verdict == "unreadable"


def test_a_last_move_in_other_words_is_not_passed_over():
    assert not judge(RIGHT + "\nThen move the small disk back to B.")


POSITION = "A: [], B: [], C: [3, 2, 1]"


@pytest.mark.parametrize(
    "text",
    [
        worded("{s} -> {t}", MOVES[:-1]) + "\nSolved: A -> C",
        f"{RIGHT}\n{POSITION}\nMove disk 1 fom C to A",
        worded("{s} -> {t}") + "\nhanoi(n=1, from=C, to=A)\nC -> A",
        worded("第{d}个盘从 {s}->{t}") + "\n第1个盘从 C->",
        worded("Przenieś krążek {d} z {s} na {t}") + "\nPzenieś krążek 1 z C na A",
    ],
)
def test_no_line_at_the_end_of_a_list_is_misread(text):
    assert not judge(text)


@pytest.mark.parametrize(
    "text",
    [
        RIGHT.replace(
            "Move disk 3 from A to C", "2. Move disk 3 from A to C:\n  - Move disk 3 from A to C"
        ),
        str(numpy.array(worded("{s}->{t}").split())),
        worded("第{n}步:将{d}号盘子从{s}--->{t}"),
    ],
)
def test_right_moves_are_valid(text):
    assert judge(text).optimal


@pytest.mark.parametrize(
    "shown", ["A: 3 2 0, B: 0 0 0, C: 1 0 0", "Source: [3, 2] Aux: [] Target: [1]", "[3, 2] [1] []"]
)
def test_positions_in_a_notation_of_their_own_make_no_false_fault(shown):
    assert judge(RIGHT.replace("\n", f"\n{shown}\n", 1)).verdict == "unreadable"


def test_the_parts_of_a_tour_may_overlap_or_be_printed_edges():
    parts = (" → ".join(SQUARES[start : start + 9]) for start in (0, 8, 16))
    assert validate_tour("\n\n### Next\n".join(parts), 5)
    assert validate_tour(str(numpy.array(list(pairwise(CELLS)))), 5)
    assert validate_tour(f"Start: (0, 0)\nEnd: {CELLS[-1]}\n{GRID}", 5)
