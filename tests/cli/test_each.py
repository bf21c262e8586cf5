"""--each: many answers in one file."""

import csv
import json
from pathlib import Path

import numpy
import pytest

from towertour import format_tour, iter_tours, solve_hanoi, validate_hanoi, validate_tour

TOURS = [list(map(tuple, tour)) for tour in iter_tours(5)]


def squares(cells):
    return [f"{'abcde'[x]}{5 - y}" for x, y in cells]


def grid(cells):
    steps = {cell: step for step, cell in enumerate(cells, 1)}
    return "\n".join(" ".join(f"{steps[x, y]:2}" for x in range(5)) for y in range(5))


ONE_A_LINE = {
    "squares": lambda cells: " ".join(squares(cells)),
    "a literal": str,
    "JSON": json.dumps,
    "JSON records": lambda cells: json.dumps({"tour": cells}),
    "arrows": lambda cells: " -> ".join(map(str, cells)),
    "indices": lambda cells: " ".join(str(5 * y + x) for x, y in cells),
    "indices with commas": lambda cells: ",".join(str(5 * y + x) for x, y in cells),
    "labelled": lambda cells: f"Tour: {'-'.join(squares(cells))}",
}


@pytest.mark.parametrize("layout", ONE_A_LINE)
def test_every_tour_of_5x5_is_counted_and_a_broken_one_is_found(run, layout):
    lines = list(map(ONE_A_LINE[layout], TOURS))
    Path("all.txt").write_text("\n".join(lines))
    status, out, err = run("check-tour all.txt --board 5 --each")
    assert (status, err) == (0, "towertour: 1,728 answers: 1,728 valid, all different\n")
    assert out.splitlines()[-1] == "answer 1728, line 1728: valid"
    lines[999] = ONE_A_LINE[layout]([*TOURS[0][:3], *TOURS[0][:2:-1]])
    Path("all.txt").write_text("\n".join(lines))
    status, out, err = run("check-tour all.txt --each")
    assert (status, "1,727 valid, all different; 1 invalid" in err) == (1, True)
    assert out.splitlines()[999].startswith("answer 1000, line 1000: invalid: line 1000: step 4")


@pytest.mark.parametrize("joint", ["\n\n", "\n", "\n\nNext solution:\n", "\n-----------\n"])
@pytest.mark.parametrize("board", ["--board 5", ""])
def test_grids_in_a_row_are_answers_of_their_own(run, joint, board):
    Path("all.txt").write_text(joint.join(map(grid, [*TOURS[::9], TOURS[0]])))
    assert "193 valid, 192 different" in run(f"check-tour all.txt {board} --each")[2]


def test_each_answer_gets_a_row_of_marks_and_no_excerpt_is_set_aside(run):
    Path("sheet.txt").write_text("A -> B, A -> C\n\nAll of it:\nA -> B, A -> C, B -> C\n")
    check = "check-hanoi sheet.txt --disks 2 --source A --target C"
    assert (run(check)[0], run(f"{check} --each -o marks.csv")[0]) == (0, 1)
    with open("marks.csv", newline="") as file:
        marks = [(row["answer"], row["lines"], row["verdict"]) for row in csv.DictReader(file)]
    assert marks == [("1", "1", "invalid"), ("2", "4", "valid")]
    out = run(f"{check} --each --json")[1]
    assert [json.loads(line)["answer"] for line in out.splitlines()] == [1, 2]


def test_each_answer_may_be_read_strictly(run):
    Path("all.txt").write_text("\n".join(" ".join(squares(cells)) for cells in TOURS[:3]))
    assert [run(f"check-tour all.txt --board 5 --strict {it}")[0] for it in ("--each", "")] == [
        0,
        2,
    ]


def test_a_batch_of_objects_is_several_answers():
    tours = list(iter_tours(3, 4))
    grids = [tour.grid() for tour in tours]
    texts = ["\n".join(format_tour(tour)) for tour in tours]
    for batch in (tours, iter(tours), numpy.array(tours), grids, numpy.array(grids), texts):
        assert [answer.tour for answer in validate_tour(batch, 3, 4).answers] == tours
    moves = list(solve_hanoi(3))
    for batch in (
        [moves, moves[1:]],
        numpy.array([[*map(tuple, it)] for it in (moves, moves[::-1])]),
    ):
        assert [it.verdict for it in validate_hanoi(batch, 3, source=0).answers] == [
            "valid",
            "invalid",
        ]
