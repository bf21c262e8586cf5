"""Which lines are the answer, what is refused, and the limits."""

import pytest

from towertour import (
    LimitError,
    Move,
    ReadError,
    format_tour,
    knight_tour,
    read_moves,
    read_tour,
    validate_hanoi,
    validate_tour,
)

RIGHT = "Move disk 1 from A to B\nMove disk 2 from A to C\nMove disk 1 from B to C"
WRONG = "Move disk 1 from A to C\nMove disk 2 from A to C"
TOUR = knight_tour(5)
SQUARES = " ".join(format_tour(TOUR, "algebraic"))
NUMBERED = "\n".join(f"{n}. {square}" for n, square in enumerate(SQUARES.split(), 1))


def first_fault(report):
    fault = report.violations[0]
    return fault.kind, fault.index, fault.line


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (f"{WRONG}\n\nThat fails. Let me try again.\n\n{RIGHT}", (6, 8)),
        (f"{WRONG}\nFinal answer:\n{RIGHT}", (4, 6)),
        (f"```\n{WRONG}\n```\n```\n{RIGHT}\n```", (6, 8)),
        (f"<answer>{WRONG}</answer>\n<ANSWER>{RIGHT}</ANSWER>\n{WRONG}", (3, 5)),
        ("1. A->C\n2. A->C\n\n1. A->B\n2. A->C\n3. B->C", (4, 6)),
        (f"{WRONG}\n\n[[1, 0, 1], [2, 0, 2], [1, 1, 2]]", (4, 4)),
        ("1. A->B\n   This frees the large disk.\n2. A->C\n**Last part**\n3. B->C", (1, 5)),
        ("Phase 1: clear\nA->B\n\nPhase 2: cross over:\nA->C\n\nFinally:\nB->C", (2, 8)),
        (f"Enter number of disks: {RIGHT}", (1, 3)),
        (RIGHT.replace("disk 1", "the small disk").replace("disk 2", "the large disk"), (1, 3)),
        (
            f"{RIGHT}\n\nSo:\n1. Move the top disks from A to B.\n2. Move disk 2 from A to C.",
            (1, 3),
        ),
        (
            "|Step|Move|A|B|C|\n|0|-|[2,1]|[]|[]|\n|1|A→B|[2]|[1]|[]|\n"
            "|2|A→C|[]|[1]|[2]|\n|3|B→C|[]|[]|[2,1]|",
            (2, 5),
        ),
        (f"- Move disk 1 from A to C\n- Move disk 2 from A to C\n\n{RIGHT}", (4, 6)),
        (f"{RIGHT}\n\n{RIGHT}", (5, 7)),
        (f"Move disk 2 from A to C\nI will now work out each move...\n\n{RIGHT}", (4, 6)),
        (f"Move n-1 disks from A to B\n{RIGHT}", (2, 4)),
        (f"- Move disk 1 to C\n\n{RIGHT}", (3, 5)),
        ("3\n1 2\n1 3\n2 3\n3", (2, 4)),
        (f"Start: A: [2, 1], B: [], C: []\nGoal: A: [], B: [], C: [2, 1]\n{RIGHT}", (3, 5)),
        (f"{RIGHT}\n\nThe towers end like this:\nA: []\nB: []\nC: [2, 1]", (1, 3)),
        (f"Source: A, Target: C\nN: 2\n{RIGHT}\nTotal moves: 3\n2^2 - 1 = 3", (2, 5)),
    ],
)
def test_the_answer_is_the_last_list(text, lines):
    report = validate_hanoi(text)
    assert (report.valid, report.disks, report.lines) == (True, 2, lines)


@pytest.mark.parametrize(
    ("text", "kind", "line"),
    [
        (
            f"{RIGHT}\n\nOn second thought:\nMove disk 1 from A to B\nMove disk 2 from A to C",
            "unsolved",
            None,
        ),
        (f"<answer>{RIGHT}</answer>\n<answer>Move disk 1 from A to C", "unsolved", None),
        (f"<answer>{WRONG}\nNo, again:\n{RIGHT}</answer>", "larger_on_smaller", 2),
        (f"{RIGHT}\nMove disk 1 from C to", "malformed", 4),
        (f"{RIGHT}\nMvoe disk 1 from C to A", "malformed", 4),
        (f"Move disk 2 from A to\n{RIGHT}", "malformed", 1),
        (f"{WRONG}\n\n...\n\n{RIGHT}", "larger_on_smaller", 2),
        (f"{RIGHT}, Move disk 1 from", "malformed", 3),
        (f"{RIGHT} or B", "malformed", 3),
        (f"{WRONG}\n\n{RIGHT}", "larger_on_smaller", 2),
        (f"{RIGHT}\nMove di", "malformed", 4),
        ("A -> B\nA -> C\nB -> C\nC -", "malformed", 4),
        (f"{RIGHT}\nMove the largest disk from C to A", "malformed", 4),
        (f"First, move disk 2 from A to C.\n{RIGHT}", "not_on_top", 1),
        (f"Enter number of disks: Move disk 1 from B to C\n{RIGHT}", "empty_tower", 2),
        (f"{RIGHT}\n\nFinal answer:\nmoves = []", "unsolved", None),
        (f"{RIGHT}\n\nCorrected:\n" + "- src is A\n  dst is C\n" * 3, "unreadable", 6),
        ("1. A->B\n2. A->C\n3. B->C\n4. the red one goes back to A", "malformed", 4),
        ("1 2\n1 3\n2 3\n3 1 - done", "unsolved", None),
        ("B ot C\nA to B\nA to C\nB to C", "malformed", 1),
        (
            f"{RIGHT}\nA: []\nB: []\nC: [2, 1]\n\nMove disk 1 from C to ?\nA: [1]\nB: []\nC: [2]",
            "malformed",
            8,
        ),
        (
            RIGHT.replace("disk 1", "the large disk").replace("disk 2", "the small disk"),
            "not_on_top",
            1,
        ),
        (f"{RIGHT}\nAfter that simply move disk 1 from C to A", "malformed", 4),
        (f"{RIGHT}\nC A", "malformed", 4),
        ("[[1, 0, 1], [2, 0, 2], [1, 1, 2], [1, 2", "malformed", 1),
        ("[[1, 0, 1], [], [2, 0, 2], [1, 1, 2]]", "malformed", 1),
        ("[[1, 0, 1], [2, 0, 2], [3, 1, 2]]", "not_on_top", 1),
        ("A -> B\nA -> C\nB <- C", "malformed", 3),
        ("Move disk 1 to 2\nMove disk 2 to 3\nMove disk 1 to 3", "unreadable", 1),
    ],
)
def test_wrong_moves_never_come_out_right(text, kind, line):
    fault = validate_hanoi(text, 2).violations[0]
    assert (fault.kind, fault.line) == (kind, line)


@pytest.mark.parametrize(
    ("text", "kind", "line"),
    [
        (f"{SQUARES} zz", "malformed", 1),
        (f"{SQUARES}, null", "malformed", 1),
        (f"{SQUARES}\nb3", "not_a_knight_move", 2),
        (SQUARES.replace(" ", " 7 ", 1), "malformed", 1),
        (SQUARES.replace(" ", " ... ", 1), "malformed", 1),
        (f"{SQUARES}\n\nWait, that is wrong. Again:\na1 b3", "not_a_knight_move", 4),
        (str([tuple(cell) for cell in TOUR]).replace("), (", "), (), (", 1), "malformed", 1),
        (str([tuple(cell) for cell in TOUR]).replace("), (", "), (5), (", 1), "malformed", 1),
        (str([tuple(cell) for cell in TOUR]).replace("(0, 0)", "(0.5, 0)"), "malformed", 1),
        (f"{TOUR}\n. . . . .", "unvisited", None),
        (f"{TOUR}\n1 2 3", "malformed", 6),
        (f"{TOUR}\n- - - - -", "unvisited", None),
        (f"{TOUR}\nx x x x x", "unreadable", 6),
        (f"{NUMBERED}\n26. Return to a5", "not_a_knight_move", 26),
        (f"{NUMBERED}\n26. b1 <- end", "malformed", 26),
        (f"{NUMBERED}\n26. Nc", "malformed", 26),
        (
            " ".join(
                f"{s} ({x + (s == 'c3')}, {y})"
                for s, (x, y) in zip(SQUARES.split(), TOUR, strict=True)
            ),
            "malformed",
            1,
        ),
        (str(TOUR).replace("25", "2.5"), "malformed", TOUR[-1].y + 1),
        (
            ", ".join(
                map(
                    "-".join,
                    zip(*[iter(format_tour(knight_tour(6), "algebraic"))] * 2, strict=True),
                )
            ),
            "malformed",
            1,
        ),
    ],
)
def test_a_wrong_tour_never_comes_out_right(text, kind, line):
    fault = validate_tour(text).violations[0]
    assert (fault.kind, fault.line) == (kind, line)


@pytest.mark.parametrize(
    "text",
    [
        f"5 5\n{TOUR}\n25",
        "5 5\n" + "\n".join(f"{x} {y}" for x, y in TOUR),
        f"Starting from a5, the tour is: {SQUARES}",
        f"{SQUARES}\n\nVerification:\n- a5 → b3: valid\n- b3 → a1: valid",
        f"{TOUR}\n\n```python\ndx = [2, 1, -1, -2, -2, -1, 1, 2]\n```",
        "\n".join("  ".join(NUMBERED.split("\n")[row::13]) for row in range(13)),
        f"{knight_tour(5, seed=1)}\n\n{TOUR}",
        f"{SQUARES}\nStart: a5\nCorners: a1, a5, e1, e5",
        f"The tour is {SQUARES}. It ends far from a5.",
        f"{SQUARES} (open)\n0.003s",
        "Start: a5\n" + "\n".join(f"{n}. {s}" for n, s in enumerate(SQUARES.split()[1:], 1)),
        f"\x1b[32m{SQUARES}\x1b[0m",
        f"Lösung für 5×5 – “fertig”\n{TOUR}".encode("cp1252"),
        ",,,,,,\n" + "\n".join(f",{','.join(map(str, row))}," for row in TOUR.grid()) + "\n,,,,,,",
    ],
)
def test_a_tour_is_found_among_other_lines(text):
    assert validate_tour(text).tour == TOUR


def test_a_fault_is_given_in_the_text_s_notation_and_line():
    report = validate_tour("My tour\n\n17. g5\n18. e4\n19. e6", 8)
    assert str(report.violations[0]) == "line 5: step 19, e4 to e6, is not a knight's move"
    report = validate_hanoi("Move disk 1 from Left to Right\n\nMove disk 2 from left to right")
    message = "line 3: move 2, disk 2 from Left to Right, puts disk 2 on the smaller disk 1"
    assert str(report.violations[0]) == message


def test_what_else_a_tour_states_has_to_agree():
    assert first_fault(validate_tour("a1-b3\nb3-c5\nc4-d7\nd7-f8")) == ("malformed", 3, 3)
    assert first_fault(validate_tour("1. a1\n2. b3\n2. c5\n4. d7")) == ("bad_numbering", 2, 3)


@pytest.mark.parametrize("text", ["¼E8", "²3 Ⅳ7", "1 ½ 2"])
def test_numerals_that_are_not_digits_are_no_numbers(text):
    assert validate_tour(text).verdict == validate_hanoi(text).verdict == "unreadable"


def test_a_step_number_with_only_an_unvisited_cell_is_a_report():
    assert first_fault(validate_tour("22: to .,|[")) == ("unreadable", None, None)


def test_a_reader_raises_with_line_and_cause():
    with pytest.raises(ReadError, match="cannot read 'Move disk two'") as raised:
        read_moves(f"{RIGHT}\nMove disk two\n{RIGHT}")
    assert raised.value.line == 4
    with pytest.raises(ReadError, match="no cell has the number 7"):
        read_tour(str(TOUR).replace(" 7", "77"))
    with pytest.raises(TypeError, match="text must be"):
        read_tour(5)


def test_ambiguity_is_refused_and_a_layout_settles_it():
    text = "1 1 2\n2 1 3\n3 2 3"
    with pytest.raises(ReadError, match=r"pairs .* or triples"):
        read_moves(text)
    assert list(read_moves(text, layout="pairs")) == [(0, 1), (0, 2), (1, 2)]
    assert read_moves(text, layout="triples")[2] == Move(2, 1, 2)
    flat = " ".join(str(step) for row in TOUR.grid() for step in row)
    assert first_fault(validate_tour(flat)) == ("unreadable", None, 1)
    assert validate_tour(flat, layout="grid").tour == TOUR
    assert "stated as squares" in str(validate_tour(flat, layout="squares"))


def test_indices_of_a_board_that_is_not_square_need_the_board():
    text = str([3 * y + x for x, y in knight_tour(3, 4)])
    assert "state the board" in str(validate_tour(text))
    assert validate_tour(text, 3, 4)


def test_version_1_documents_open_and_later_ones_are_refused():
    moves = '{"format": "towertour-moves", "version": 1, "moves": [\n  [1, 1, 2]\n]}'
    assert list(read_moves(moves)) == [Move(1, 1, 2)]
    assert list(read_moves(moves.replace("[1, 1, 2]", ""))) == []
    tour = '{"format": "towertour-tour", "version": 1, "width": 1, "height": 1, "cells": [[4, 2]]}'
    assert list(validate_tour(tour).tour) == [(4, 2)]
    wider = tour.replace('"width": 1', '"width": 2')
    assert first_fault(validate_tour(wider)) == ("unvisited", None, None)
    with pytest.raises(ReadError, match="format version 2"):
        read_tour(tour.replace('"version": 1', '"version": 2'))


@pytest.mark.parametrize("validate", [validate_tour, validate_hanoi])
def test_text_past_a_limit_is_refused(validate, tmp_path):
    for text in ("7" * 1001, "[" * 101, "[[1]," * 200, " " * (2**20 - 9) + "7" * 1001):
        with pytest.raises(LimitError):
            validate(text)
    with open(tmp_path / "huge.txt", "wb") as file:
        file.truncate(2**28 + 1)
    with pytest.raises(LimitError, match="268,435,456"):
        validate(tmp_path / "huge.txt")
    assert not validate("[" * 100 + "7" * 1000 + "]" * 100)


def test_utf_16_without_a_mark_is_refused_if_it_begins_outside_ascii():
    assert validate_hanoi(f"Moves:\n{RIGHT}".encode("utf-16-le"))
    assert "plain text" in str(validate_hanoi(f"移动:\n{RIGHT}".encode("utf-16-le")))


@pytest.mark.parametrize(
    ("answer", "verdict", "kind"),
    [
        ("No idea.", "unreadable", "unreadable"),
        ("A -> B\nA ->\nB -> C", "unreadable", "malformed"),
        ([("A", "B"), None], "unreadable", "malformed"),
        ("left -> middle\nleft -> right\nmiddle -> right", "unreadable", "no_such_tower"),
        ("X -> Y\nX -> Z\nY -> Z", "unreadable", "no_such_tower"),
        ("A -> D\nA -> C\nD -> C", "invalid", "no_such_tower"),
        ("A -> B\nA -> B\nB ->", "invalid", "larger_on_smaller"),
        ("A -> B\nA: [2], B: [], C: [1]\nA -> C\nB -> C", "invalid", "malformed"),
        ("[2, 1] [] []\n[] [] [2, 1]", "invalid", "malformed"),
    ],
)
def test_moves_are_unreadable_when_the_first_fault_lies_in_the_reading(answer, verdict, kind):
    report = validate_hanoi(answer, 2, source="A", target="C")
    assert (report.verdict, report.violations[0].kind) == (verdict, kind)
    assert str(report).partition(":")[0] == report.as_dict()["verdict"] == verdict


@pytest.mark.parametrize(
    ("answer", "verdict", "kind"),
    [
        (f"{SQUARES} zz", "unreadable", "malformed"),
        (str(TOUR).replace("25", ""), "unreadable", "malformed"),
        (str(TOUR).replace(" 7", " 8"), "invalid", "bad_numbering"),
        ("a1-b3\nb3-c5\nc4-e4\ne4-d2", "invalid", "malformed"),
        ("a1 b3 b4 zz", "invalid", "not_a_knight_move"),
    ],
)
def test_a_tour_is_unreadable_when_the_first_fault_lies_in_the_reading(answer, verdict, kind):
    report = validate_tour(answer, 5)
    assert (report.verdict, report.violations[0].kind) == (verdict, kind)
