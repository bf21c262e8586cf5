"""The six rules of docs/layouts.md, each with the inputs that show it."""

import json

import pytest

from tests.read.answers import (
    ARROWS,
    CELLS,
    FOREIGN,
    GRID,
    LITERAL,
    MOVES,
    NUMBERED,
    RIGHT,
    SQUARES,
    TOUR,
    TRIPLES,
    judge,
    verdict_and_fault,
    visits,
    worded,
)
from towertour import ReadError, knight_tour, read_moves, read_tour, validate_hanoi, validate_tour

WRONG = RIGHT.replace("disk 2 from A to B", "disk 2 from A to C")
PATH, BROKEN = " ".join(SQUARES), " ".join([*SQUARES[:5], *SQUARES[6:], SQUARES[5]])


def verdicts(report):
    return [answer.verdict for answer in report.answers]


@pytest.mark.parametrize(
    "form",
    [
        "{other}\n<answer>{answer}</answer>\n{other}",
        "<answer>{other}</answer> No: <solution>{answer}</solution>",
        "<think>{other}</think>\n{answer}",
        "{other}\n</think>\n{answer}",
        "<think>{other}\n<answer>{answer}</answer>",
        "<answer>{answer}</answer>\nI put it in <answer> and </answer> tags.",
        "<answer>{other}</answer>\nAgain:\n<answer>\n{answer}",
    ],
)
def test_the_mark_decides(form):
    assert judge(form.format(answer=RIGHT, other=WRONG)).verdict == "valid"
    assert judge(form.format(answer=WRONG, other=RIGHT)).verdict == "invalid"


def test_a_document_s_answer_key_is_a_mark():
    assert judge(json.dumps({"moves": TRIPLES[1:], "final_answer": TRIPLES}))
    assert judge({"answer": TRIPLES[1:], "moves": TRIPLES}).verdict == "invalid"


@pytest.mark.parametrize(
    "text", [f"<think>{RIGHT}", f"<answer>{RIGHT}</answer> Or is it <answer>none</answer> at all?"]
)
def test_reasoning_and_a_replaced_answer_are_not_judged(text):
    assert judge(text).verdict == "unreadable"


def test_a_right_list_hides_no_wrong_one():
    report = validate_tour("\n".join([BROKEN] * 99 + [PATH]), 5)
    assert (report.verdict, verdicts(report)) == ("unreadable", ["invalid"] * 99 + ["valid"])
    assert "valid: line 100" in str(report)
    assert verdicts(judge(f"{RIGHT}\n\nNo, final answer:\nA -> B")) == ["valid", "invalid"]


def test_lists_with_one_verdict_share_it_and_the_last_gives_the_fields():
    report = judge(f"{RIGHT}\n\nIn short:\n{ARROWS}")
    assert (report.verdict, report.lines, verdicts(report)) == ("valid", (10, 16), ["valid"] * 2)
    assert judge(RIGHT).answers == (judge(RIGHT),)


def test_an_excerpt_is_set_aside_only_before_a_right_answer():
    excerpt = "The first moves are: " + " ".join(SQUARES[:3])
    assert validate_tour(f"{excerpt}\n\nAll of it:\n{PATH}", 5).skipped == ((1, 1),)
    assert validate_tour(f"{PATH}\n\n{excerpt}", 5).verdict == "unreadable"
    clues = "\n".join(" ".join(str(n) if n % 4 == 1 else "." for n in r) for r in TOUR.grid())
    assert validate_tour(f"{clues}\n\nSolved:\n{GRID}", 5).skipped == ((1, 5),)


def test_a_document_s_lists_are_those_under_known_words():
    assert verdicts(judge({"moves": TRIPLES[1:], "corrected_moves": TRIPLES})) == [
        "invalid",
        "valid",
    ]
    assert judge({"scratch": TRIPLES[1:], "moves": TRIPLES})
    assert validate_tour({"board": [5, 5], "path": CELLS}, 5)


def test_a_step_of_a_plan_is_no_list():
    plan = "1. Move n-1 disks from A to B\n2. Move the largest disk from A to C\n3. Repeat"
    assert judge(f"{plan}\n\nmoves = {LITERAL}")


def test_readers_refuse_lists_that_differ():
    with pytest.raises(ReadError, match="lists that differ, at lines 1-7 and lines 10-16"):
        read_moves(f"{RIGHT}\n\nOr:\n{WRONG}")
    assert list(read_tour(f"{PATH}\n{PATH}")) == CELLS


@pytest.mark.parametrize(
    "line", ["Move disk 1 form A to C", "Move disk 1 from A to", "...", "Move 2 disks from C to A"]
)
def test_a_line_that_nearly_is_a_step_is_damage_after_a_list(line):
    assert verdict_and_fault(judge(f"{RIGHT}\n{line}")) == ("unreadable", "unreadable", 8)


def test_a_fault_before_the_damage_is_shown():
    text = WRONG.replace("disk 1 from B to A", "disk 1 frm B to A")
    assert verdict_and_fault(judge(text)) == ("invalid", "larger_on_smaller", 2)


def test_a_cell_that_touches_a_whole_tour_is_its_fault():
    assert verdict_and_fault(validate_tour(f"{PATH}\nb3", 5))[::2] == ("invalid", 2)


def test_other_words_are_passed_over_unless_reading_is_strict():
    text = RIGHT.replace("from C to B", "from C to B (the top 2 disks are on B)\nHalf way!")
    assert judge(text).remarks == (3, 4)
    assert judge(text, strict=True).verdict == "unreadable"
    assert judge("Enter the number of disks: " + RIGHT).move_count == 7


@pytest.mark.parametrize("text", [FOREIGN, worded("Do not move disk {d} from {s} to {t}")])
def test_strict_reading_takes_only_known_wordings(text):
    assert judge(text, strict=True).verdict == "unreadable"


@pytest.mark.parametrize(
    "code",
    [
        "{} * 2",
        "{}[1:]",
        "({}\n + [(1, 'C', 'A')])",
        "~~{}~~",
        "moves = list(reversed({}))",
        "moves = {}\nmoves.pop()",
        "moves = {}\nmoves += more",
        "moves = {}\nmoves[0] = None",
    ],
)
def test_code_is_not_run(code):
    assert judge(code.format(LITERAL)).verdict == "unreadable"


@pytest.mark.parametrize(
    "code",
    ["moves = {}\nprint(moves)", "np.array({})", "moves = {}\n\nThese are the fewest moves[1]."],
)
def test_code_that_only_holds_a_list_does_no_harm(code):
    assert judge(code.format(LITERAL))


@pytest.mark.parametrize(
    ("report", "advice"),
    [
        (judge(worded("{t} {s}")), "{target} {source}"),
        (judge(worded("{s} {t} {d}", names="012"), source=0, target=2), "{source} {target} {disk}"),
        (judge(worded("{d} {t}", names="123"), source=1, target=3), "{disk} -> {target}"),
        (judge([(3 - d, "ABC"[s], "ABC"[t]) for d, s, t in MOVES]), "the largest"),
        (judge(f"From A to C\n{ARROWS}"), "first line"),
        (judge(f"```\n{ARROWS[:20]}\n```\nand\n```\n{ARROWS[21:]}\n```"), "right as one"),
        (validate_tour([(y, x) for x, y in knight_tour(5, 6)], 5, 6), "row,col"),
        (validate_tour(GRID.replace("\n", " "), 5), '"grid"'),
        (validate_tour([*map(list, zip(*CELLS, strict=True))], 5), "xs and ys"),
        (validate_tour("5 5\n" + visits("{x} {y}"), 5), "header"),
    ],
)
def test_a_guess_never_makes_an_answer_invalid(report, advice):
    assert report.verdict == "unreadable"
    assert advice in report.violations[0].message


def test_an_unknown_wording_is_guessed_and_shown():
    assert 'read as "Mova o disco {disk} de {source} para {target}"' in str(judge(FOREIGN))
    assert validate_tour(visits("pas {n} : ligne {x} et puis {y}"), 5)


def test_a_move_without_a_source_leaves_from_where_its_disk_is():
    text = worded("{d} -> {t}")
    assert judge(text, template="{disk} -> {target}").optimal
    assert verdict_and_fault(judge(text[7:], template="{disk} -> {target}"))[1] == "not_on_top"
    with pytest.raises(ValueError, match="needs source or start"):
        validate_hanoi(text, 3, template="{disk} -> {target}")


def test_step_numbers_give_the_order():
    assert judge("\n".join(sorted(NUMBERED.splitlines(), key=lambda line: line[::-1])))
    assert validate_tour("\n".join(["step,x,y", *visits("{n},{x},{y}").split()[::-1]]), 5)


def test_named_columns_are_never_read_by_position():
    assert judge("to,from\n" + worded("{t},{s}"))
    assert judge("(to, from)\n" + worded("({t}, {s})"))
    assert judge("nach,von\n" + worded("{s},{t}")).verdict == "unreadable"
    assert validate_tour("Zug;Zeile;Spalte\n" + visits("{n};{x};{y}"), 5).verdict == "unreadable"
    assert judge("from,to,to\n" + worded("{s},{t},A")).verdict == "unreadable"


def test_a_wrong_disk_in_a_column_without_a_known_name_is_not_passed_over():
    assert judge("n,from,to\n" + worded("{d},{s},{t}"))
    assert not judge("n,from,to\n" + worded("{d},{s},{t}").replace("3,", "2,"))


def test_rows_that_are_stated_as_indices_keep_their_lines():
    report = validate_tour("[[0, 7, 4],\n[13, 24, 23]]", 5, layout="indices")
    assert verdict_and_fault(report) == ("invalid", "not_a_knight_move", 2)


def test_an_unreadable_report_raises_read_error():
    with pytest.raises(ReadError, match="line 8"):
        judge(f"{RIGHT}\n...").raise_if_invalid()
