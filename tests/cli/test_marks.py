"""Marking a class: folders, the table of marks, and the count of verdicts."""

import csv
import io
import json
import os
from pathlib import Path

import pytest

from towertour import knight_tour

CHECK = "check-hanoi --disks 2 --source A --target C"
LAST = ["answer", "lines", "puzzle"]


def rows(name="marks.csv"):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.fixture
def answers(run, tmp_path):
    folder = tmp_path / "answers"
    folder.mkdir()
    for name, text in {
        "dan.txt": "I did not finish.",
        "cy.txt": "A -> B\nA -> B",
        "bo.txt": "A -> C, C -> B, A -> C, B -> C",
        "ann.txt": "A -> B, A -> C, B -> C",
        ".DS_Store": "\0",
    }.items():
        (folder / name).write_text(text)
    return folder


def test_a_folder_s_visible_files_get_a_row_each_in_order_of_name(run, answers):
    status, out, err = run(f"{CHECK} answers -o marks.csv")
    assert (status, err) == (2, "towertour: 4 files: 2 valid, 1 invalid, 1 unreadable\n")
    assert out.startswith(f"{Path('answers/ann.txt')}: valid")
    header, *marks = rows()
    assert header == ["file", "verdict", "kind", "line", "message", "moves", "optimal", *LAST]
    assert [[Path(name).stem, *row[:3], *row[4:6]] for name, *row in marks] == [
        ["ann", "valid", "", "", "3", "true"],
        ["bo", "valid", "", "", "4", "false"],
        ["cy", "invalid", "larger_on_smaller", "2", "2", "false"],
        ["dan", "unreadable", "unreadable", "", "", ""],
    ]
    assert marks[2][-3:] == ["1", "1-2", "2 disks from A to C"]
    assert marks[2][4] == "move 2, from A to B, puts disk 2 on the smaller disk 1"


def test_marks_of_tours_have_no_columns_for_moves(run, tmp_path):
    (tmp_path / "Zoë.txt").write_text(str(knight_tour(5)))
    assert run("check-tour Zoë.txt absent.txt --board 5 -o marks.csv")[0] == 2
    assert [row[:2] for row in rows()[1:]] == [["Zoë.txt", "valid"], ["absent.txt", "unreadable"]]
    assert rows()[0] == ["file", "verdict", "kind", "line", "message", *LAST]
    assert (tmp_path / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbffile")


def test_only_several_files_as_text_end_with_a_count(run, answers):
    assert run(f"{CHECK} answers/ann.txt")[2] == ""
    assert "2 files: 2 valid, 0 invalid" in run(f"{CHECK} answers/ann.txt answers/bo.txt")[2]
    _, out, err = run(f"{CHECK} answers --json")
    assert (len(list(map(json.loads, out.splitlines()))), err) == (4, "")


def test_no_field_is_a_formula(run, tmp_path):
    names = ["=1+1", "+1", "-1", "@SUM(1)", " =2", "a;=3"]
    for name in names:
        (tmp_path / name).write_text("=cmd;=4")
    run(f"{CHECK} -o marks.csv -- {' '.join(map(repr, names))}")
    assert [row[0].replace("'", "") for row in rows()[1:]] == names
    cells = [cell.strip() for row in rows() for field in row for cell in field.split(";")]
    assert not any(cell.startswith(tuple("=+-@")) for cell in cells)


def test_marks_kept_among_the_answers_are_not_marked(run, answers):
    for _ in range(2):
        run(f"{CHECK} answers -o answers/marks.csv")
    assert len(rows("answers/marks.csv")) == 5
    status, _, err = run(f"{CHECK} answers/marks.csv -o answers/marks.csv")
    assert (status, "would replace" in err, len(rows("answers/marks.csv"))) == (2, True, 5)


def test_a_folder_inside_is_named_and_an_empty_one_is_refused(run, answers):
    (answers / "late").mkdir()
    assert f"passed over answers{os.sep}late" in run(f"{CHECK} answers")[2]
    assert run(f"{CHECK} answers/late") == (
        2,
        "",
        "towertour: the folder answers/late holds no files to check\n",
    )


@pytest.mark.parametrize("name", ["answer.html", "answer.svg", "marks.csv"])
def test_a_file_that_cannot_be_opened_replaces_nothing(run, answers, tmp_path, name):
    assert run(f"{CHECK} answers/ann.txt -o {name}")[0] == 0
    good = (tmp_path / name).read_bytes()
    status, out, _ = run(f"{CHECK} typo.txt -o {name}")
    assert (status, "cannot open typo.txt" in out) == (2, True)
    assert (tmp_path / name).read_bytes() == good
    run(f"{CHECK} answers/dan.txt -o {name}")
    assert (tmp_path / name).read_bytes() != good


def test_a_closed_pipe_does_not_cancel_the_marks(run, answers, monkeypatch):
    class Closed(io.StringIO):
        def write(self, text):
            raise BrokenPipeError

    monkeypatch.setattr("sys.stdout", Closed())
    run(f"{CHECK} answers -o marks.csv")
    assert len(rows()) == 5


def test_the_command_says_when_it_writes_no_marks(run):
    assert "marks.csv is not written" in run(f"{CHECK} typo.txt -o marks.csv")[2]
    assert not Path("marks.csv").exists()


def test_the_claim_of_no_solution_is_named_and_gets_no_advice(run):
    Path("claim.txt").write_text("Impossible.")
    status, out, _ = run(f"{CHECK} claim.txt")
    assert (status, "says that there is no solution" in out, "template" in out) == (2, True, False)


def test_earlier_marks_and_an_editor_s_backups_are_no_students(run, answers):
    run(f"{CHECK} answers -o answers/monday.csv")
    (answers / "ann.txt~").write_text("A -> C")
    run(f"{CHECK} answers -o marks.csv")
    assert [Path(row[0]).name for row in rows()[1:]] == ["ann.txt", "bo.txt", "cy.txt", "dan.txt"]
