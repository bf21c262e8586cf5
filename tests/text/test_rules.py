"""The five rules of reading, by example and as properties."""

import io
import json
import re
from itertools import pairwise

import numpy
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests import naive
from tests.text.answers import (
    ARROWS,
    CELLS,
    FOREIGN,
    GRID,
    LITERAL,
    MOVES,
    NUMBERED,
    POSITIONS,
    RIGHT,
    SQUARES,
    TOUR,
    TRIPLES,
    first_fault,
    judge,
    nonsense,
    visits,
    worded,
)
from tests.text.samples import AROUND, MOVE_WRITERS, TOUR_WRITERS
from towertour import (
    LimitError,
    read_moves,
    read_tour,
    solve_hanoi,
    validate_hanoi,
    validate_tour,
)


@pytest.mark.parametrize(
    "text",
    [
        f"<think>A -> B</think>{RIGHT}<|eot_id|>",
        f"<think>so <answer>{RIGHT}</answer>",
        f"<think>{'9' * 2000}</think>{RIGHT}",
        f"<solution>{ARROWS}</solution> as the <answer> format asks",
        f"<answer>Here they are:\n{RIGHT}\nDone in 7 moves.</answer>",
        json.dumps({"final_answer": ARROWS, "answer": "A -> B", "steps": ["A -> A"]}),
        json.dumps({"answer": 7, "moves": ARROWS.replace("->", "→").split("\n")}),
        "So:\n```json\n" + json.dumps({"steps": ["A -> B"], "moves": TRIPLES}) + "\n```\nOK.",
        json.dumps([{"to": "ABC"[t], "why": "x" * (d + 1), "from": "ABC"[s]} for d, s, t in MOVES]),
        "from,to,why\n" + worded('{s},{t},"{d}, as it were"'),
        "Disco,Origen,Destino\n" + worded("{d},{s},{t}"),
        "Step  Disk  From  To\n" + worded("{n}  {d}  {s}  {t}"),
        "| Step | Action | Notes |\n|-|-|-|\n" + worded("| {n} | {s} to {t} | no. {n}{s} |"),
        "$\\boxed{" + worded("{s} \\to {t}", joint=", ") + "}$",
        worded("Sposta il disco {d} da {s} a {t}.", joint=" "),
        f"The moves are: {worded('{s}->{t}', joint=', ')}. That is optimal.",
        f">>> hanoi(3, 'A', 'C', 'B')\n{ARROWS}\n7",
        f"3 A C\n{ARROWS}\nTime: 0.01",
        f"{'[' * 200}\n\n{RIGHT}\n\nIt took {'9' * 2000} tries.",
        "A->C\nA->B\nC->B\nNow the largest:\nA->C\nAnd the rest:\nB->A\nB->C\nA->C",
        "Clear\n  A->C\n  A->B\n  C->B\nCross over\n  A->C\n  B->A\n  B->C\n  A->C",
        f"Start:\nA: [3,2,1]\nB: []\nC: []\nGoal:\nA: []\nB: []\nC: [3,2,1]\n{RIGHT}",
        f"{LITERAL}\n\nNote the middle:\n- Move disk 3 from A to C",
        f"So the answer is {worded('{s}→{t}', joint=', ')}, which takes 7 moves.",
        f"In short: {worded('{s}→{t}', joint=', ')} (7 moves).",
        f"{NUMBERED}\n\n- Moves 1-3: clear the way\n- Move 4: A -> C\n- Moves 5-7: follow",
        f"{RIGHT}\n\nEach:\n- Disk 1: 4 moves\n- Disk 2: 2 moves\n- Disk 3: 1 move",
        RIGHT.replace("disk 1", "disk 1 (smallest)"),
        NUMBERED.replace("4.", "### Step 2: over\n4.").replace("5.", "### Step 3: back\n5."),
        f"Goal: A -> C\n\n{ARROWS}",
        f"n=2\nA -> B\nA -> C\nB -> C\n\nn=3\n{ARROWS}",
        f"How many disks: 3 {RIGHT}",
        f"Quantos discos: {FOREIGN}",
        worded("{s}->{d}->{t}"),
        *(worded(f"{{s}}&nbsp;&{name}; {{t}}") for name in ("rarr", "#8594", "LongRightArrow")),
        worded("{n}/7: {s} -> {t}"),
        worded("{t} receives disk {d} from {s}"),
        worded("Move disk {d} into {t} out of {s}"),
    ],
)
def test_a_right_answer_is_found(text):
    assert judge(text).optimal


@pytest.mark.parametrize(
    ("text", "kind", "line"),
    [
        (f"<think>{RIGHT}</think>I give up.", "unreadable", None),
        (f"<think>{RIGHT}", "unreadable", 1),
        (json.dumps({"steps": TRIPLES, "final_answer": "none"}), "unreadable", None),
        (json.dumps({"answer": None, "moves": TRIPLES}), "unreadable", None),
        (f'{{"answer": ["A -> B"], "answer": {json.dumps(TRIPLES)}}}', "unreadable", None),
        (RIGHT.replace("Move disk 3", "# Move disk 3"), "malformed", 4),
        (RIGHT.replace("Move disk 3", "Never move disk 3"), "malformed", 4),
        (LITERAL.replace("], ", "],\n").replace("[3", "// [3"), "unsolved", None),
        (f"{ARROWS}\nFinal move: C -> A", "unsolved", None),
        (f"<answer>A -> B\nNo:\n{ARROWS}</answer>", "larger_on_smaller", 4),
        (f"{LITERAL}\n\nOn reflection:\n[[1, 'A', 'B']]", "unsolved", None),
        (worded("{t} <- {s}"), "unreadable", 1),
        *(
            (worded(f"{{s}} {arrow} {{t}}"), "unreadable", 1)
            for arrow in ("<-", "⬅️", "<<", "<", "↩", "↼")
        ),
        *(
            (worded(f"{{s}} &{name}; {{t}}"), "unreadable", 1)
            for name in ("larr", "leftarrow", "#x2190", "larrtl")
        ),
        *(
            (ARROWS.replace("C -> B", f % "C -> B"), "malformed", 3)
            for f in ("/* %s */", "-- %s", "; %s", "<s>%s</s>")
        ),
        (RIGHT.replace("3 from A to C", "3 from A to C and back"), "malformed", 4),
        ("|Disk|From|To|\n" + worded("|{d}|{s}|{t}|").replace("3", "-3"), "not_on_top", 5),
        ("|Size|From|To|\n" + worded("|{d}|{s}|{t}|").replace("3", "2"), "not_on_top", 5),
        (f'{NUMBERED}\n\n{{"final_answer": "A -> C"}}', "unsolved", None),
        (f"{LITERAL}\n8. Move disk 1 from C to A", "malformed", 2),
        (f"{FOREIGN}\nMove disk 1 to A", "malformed", 8),
        (f"{RIGHT}\nC <- A", "malformed", 8),
        (f"<answer>{RIGHT}\n8. Undo that</answer>", "malformed", 8),
        (f"<answer>{NUMBERED}\n| 8 | 1 | C |</answer>", "malformed", 8),
    ],
)
def test_a_wrong_answer_is_not_rescued(text, kind, line):
    assert first_fault(judge(text)) == (kind, line)


@pytest.mark.parametrize(
    "line",
    [
        "Also C -> A",
        "8. C A",
        "Ultimo: da C a A",
        "(C, A)",
        "Then move 2 disks to A",
        "C ->",
        "Move disk",
    ],
)
def test_no_step_vanishes_from_a_marked_answer(line):
    for text, at in ((f"{RIGHT}\n{line}", 8), (f"{line}\n{RIGHT}", 1)):
        assert first_fault(judge(f"<answer>{text}</answer>")) == ("malformed", at)


@pytest.mark.parametrize(
    "wording",
    [
        "Schritt {n}: Scheibe {d} von {s} nach {t}",
        "第{n}次移动：{d}号盘 {s}--->{t}",
        "円盤{d}を{s}から{t}へ移動",
        "डिस्क {d} को {s} से {t} पर ले जाएं",
        "{d}. diski {s} çubuğundan {t} çubuğuna taşı",
        "INFO:root:Move disk {d} from {s} to {t}",
        "{d}[{s} -> {t}]",
        "{s} --{d}--> {t}",
        "{s} -[{d}]-> {t}",
        "{n}/7: disk {d} on {s} is moved to {t}",
        "{n} & {d} & {s} & {t} \\\\",
        "{s} \\xrightarrow{{{d}}} {t}",
    ],
)
@pytest.mark.parametrize("names", ["ABC", "123"])
def test_a_repeated_wording_is_read_with_its_disks(wording, names):
    ends = {"source": names[0], "target": names[2]}
    assert judge(f"n = 3\n{worded(wording, names=names)}\nTotal: 7", **ends).optimal
    assert judge(worded(wording, names=names), strict=True, **ends).optimal
    wrong = worded(wording, [*MOVES[:6], (1, 0, 2)], names)
    assert first_fault(judge(wrong, **ends)) == ("not_on_top", 7)


@pytest.mark.parametrize("wording", ["Scheibe {d} von {s} nach {t}", "{s} → {t} (disk {d})"])
@pytest.mark.parametrize("names", ["links Mitte rechts", "left middle right", "I II III"])
def test_towers_may_be_words_of_any_language(wording, names):
    source, spare, target = names.split()
    text = worded(wording, names=names.split())
    assert judge(text, source=source, target=target).optimal
    assert first_fault(judge(text, source=source, target=spare)) == ("unsolved", None)


@pytest.mark.parametrize(
    ("header", "wording"),
    [
        ("", "{s} -> {t} | A: {a} B: {b} C: {c}"),
        ("", "Move disk {d} from {s} to {t} : [{a}, {b}, {c}]"),
        ("", "{s} -> {t}\nState:\n  Peg A: {a}\n  Peg B: {b}\n  Peg C: {c}"),
        ("", "Move disk {d} from {s} to {t} -> State: [{a}, {b}, {c}]"),
        ("from,to,A,B,C\n", '{s},{t},"{a}","{b}","{c}"'),
    ],
)
def test_a_position_beside_a_move_is_checked(header, wording):
    text = header + "\n".join(
        wording.format(d=d + 1, s="ABC"[s], t="ABC"[t], a=a, b=b, c=c)
        for (d, s, t), (a, b, c) in zip(MOVES, POSITIONS[1:], strict=True)
    )
    assert judge(text).optimal
    assert judge(text.replace("[2, 1]", "[1, 2]", 1)).violations[0].kind == "malformed"


@pytest.mark.parametrize(
    "after",
    [
        "I kept the moves inside <answer></answer> as asked.",
        "They are in the `<answer>...</answer>` tags.",
        "<answer></answer> tags hold them.",
        "They stand between <answer> and </answer>.",
        "They stand between `<answer>` and `</answer>`, as asked.",
        "All is in the <answer> tags, since the last move is:\nMove disk 1 from A to C",
    ],
)
def test_a_tag_that_a_sentence_mentions_is_no_mark(after):
    assert judge(f"<answer>{RIGHT}</answer>\n{after}", strict=True).optimal
    assert judge(f"<answer>A -> C</answer>\n{after}").violations[0].kind == "unsolved"


@pytest.mark.parametrize(
    ("after", "kind"),
    [
        ("That was wrong.\n<answer></answer>", "unreadable"),
        ("No. Final answer: <answer>...</answer>", "unreadable"),
        ("So my real answer is <answer>none</answer> after all.", "unreadable"),
        ("So it is <answer> none </answer> after all.", "unreadable"),
        ("<answer>impossible", "unreadable"),
        ("No, it is <answer> **Impossible**.", "unreadable"),
        ("I redo it in <answer> tags:\nA -> C", "unsolved"),
        ("I redo it in <answer> tags.\nA -> C\nA -> B", "unsolved"),
        ("I redo it in <answer> tags, like this: A -> C, A -> B", "unsolved"),
        ("I redo it in <answer></answer> tags:\nA -> C", "unreadable"),
        ("So it is <answer> Move disk 1 from A to C", "unsolved"),
        ("So it is <answer> as follows:\nA -> C\n</answer>", "unsolved"),
    ],
)
def test_a_later_answer_is_no_mention(after, kind):
    assert judge(f"<answer>{RIGHT}</answer>\n{after}").violations[0].kind == kind


@pytest.mark.parametrize("template", [None, "{source} -> {target}"])
def test_steps_that_follow_a_mentioned_tag_are_the_answer(template):
    text = f"<answer>A -> B</answer>\nI redo it in <answer> tags, like this:\n{ARROWS}"
    assert judge(text, template=template).optimal


def test_moves_with_no_source_are_unreadable_with_the_cause():
    for text in (worded("Move disk {d} to {t}"), worded("move({d},{t},{n})", joint=" ")):
        assert re.match("unreadable: .*no source", str(judge(text)))


@pytest.mark.parametrize(
    "text",
    [
        visits("Paso {n}: el caballo va a {s}"),
        visits("第{n}步：({x},{y})"),
        visits("({x}, {y}): {n}"),
        visits("Step {n}/25: {s}"),
        visits("{x}_{y}", joint=" "),
        visits("{s}({n})", joint=" "),
        visits("at({x},{y},{n})", joint=" "),
        visits("\\({s}\\)", joint=" \\rightarrow "),
        json.dumps({square: step for step, square in enumerate(SQUARES)}, sort_keys=True),
        json.dumps(dict(enumerate(CELLS)), sort_keys=True, indent=1),
        json.dumps([{"to": b, "from": a} for a, b in pairwise(SQUARES)]),
        "from,to\n" + "\n".join(f"{a},{b}" for a, b in pairwise(SQUARES)),
        "\\begin{bmatrix}"
        + re.sub(r"(?<=\d) +", " & ", GRID).replace("\n", " \\\\ ")
        + "\\end{bmatrix}",
        f"knight(5, 0, 0)\n5 1 1\n{GRID}\n25\nElapsed 12 ms",
        f"Starting from a5\n{' '.join(SQUARES)}",
        f"{CELLS}\n\nEach step is one of (2, 1), (1, 2), (-1, 2), (-2, 1) and their opposites.",
        f"It can go by (2, 1), (1, 2), (-1, 2), (-2, 1).\n\n{CELLS}",
        visits("Paso {n}: columna {x}, fila {y}"),
        "\n".join([GRID, "", *(f"- Jump {n} to {n + 1} is fine" for n in range(1, 25))]),
        "\n".join(f"<tr><td>{'</td><td>'.join(r.split())}</td></tr>" for r in GRID.split("\n")),
        f"Enter start: 0 0\n{GRID}\nTime: 0.03 s",
        f"{GRID}\nSolution 1 of 304",
        f"So the tour is {', '.join(SQUARES)}, which covers all 25 squares.",
        f"Draft:\n{' '.join(SQUARES)}\n\nFinal:\n{CELLS}",
        f"{' → '.join(SQUARES)}\n\nThe corners (a1, a5, e1, e5) come early.",
    ],
)
def test_a_tour_is_read_in_any_wording(text):
    assert validate_tour(text, 5).tour == TOUR


@pytest.mark.parametrize(
    ("answer", "kind", "line"),
    [
        (f"{GRID}\n\n{GRID}", "bad_numbering", 1),
        (f"{CELLS[:3]} no: {CELLS}", "malformed", 1),
        (f"{' '.join(SQUARES)}\nThen on we go to c1.", "malformed", 2),
    ],
)
def test_a_marked_tour_is_one_list(answer, kind, line):
    assert first_fault(validate_tour(f"<answer>{answer}</answer>", 5)) == (kind, line)


def test_a_tour_with_backward_arrows_is_not_read_forwards():
    assert "points back" in str(validate_tour(" <- ".join(SQUARES), 5))


def test_lists_that_were_passed_over_are_named():
    report = judge(f"A -> B\nA -> B\n\nThat fails. Again:\n{ARROWS}")
    assert (report.valid, report.lines, report.skipped) == (True, (5, 11), ((1, 2),))
    assert report.as_dict()["skipped"] == [[1, 2]]
    assert "not judged: the list at lines 1-2" in str(report)
    assert report == judge("\n" * 4 + ARROWS)
    assert validate_tour(f"a1 b3 c5\n\nNo:\n{GRID}").skipped == ((1, 1),)


def test_strict_allows_only_steps_frames_headers_and_fences():
    table = "| Disk | From | To |\n|--|--|--|\n" + worded("| {d} | {s} | {t} |")
    for text in (
        f"```\n{RIGHT}\n```",
        f"Hm.\n<answer>\n\n{table}</answer> Bye.",
        f"moves = {LITERAL}",
    ):
        assert judge(text, strict=True)
    for text in (
        f"Sure:\n{RIGHT}",
        f"{RIGHT}\nDone",
        RIGHT.replace("\n", "\nNext:\n", 1),
        f"{LITERAL} Yes.",
    ):
        assert judge(text)
        assert judge(text, strict=True).violations[0].kind == "malformed"
    assert first_fault(judge(f"<think><answer>{RIGHT}</answer>", strict=True)) == ("unreadable", 1)
    assert validate_tour(GRID, 5, strict=True)
    assert first_fault(validate_tour(f"5\n{GRID}", 5, strict=True)) == ("malformed", 1)


def test_strict_needs_the_puzzle_and_never_raises_about_the_answer():
    for validate, stated in ((validate_tour, {}), (validate_hanoi, {"disks": 3, "source": "A"})):
        with pytest.raises(ValueError, match="strict needs"):
            validate("", strict=True, **stated)
    deep = f"<answer>{'[' * 200}</answer>"
    assert judge(deep, strict=True).violations[0].kind == "unreadable"
    assert validate_tour(deep, 5, strict=True).violations[0].kind == "unreadable"
    for text in (deep, RIGHT.replace("3", "3" * 2000)):
        with pytest.raises(LimitError):
            judge(text)


class Refusing:
    def __array__(self, dtype=None, copy=None):
        raise RuntimeError("on another device")


@pytest.mark.parametrize("validate", [validate_tour, validate_hanoi])
def test_no_answer_raises(validate):
    document = {"format": "towertour-tour", "version": 1, "height": 1, "cells": [[0, 0]]}
    for answer in (
        [[]],
        "1e+99an-1",
        "AB A1.5 3BC",
        "C->ve|1 2",
        "2-1-2)1-2)2-1\n1 1",
        'Take disk 1 "x": (ke disk 1 from B and  put iMove \n' * 2,
        "disk,from,to\n1,A,B\nn/a,A,C\n1,B,C",
        json.dumps(document | {"width": float("inf")}),
        numpy.empty((3, 0)),
        Refusing(),
        memoryview(numpy.zeros((3, 3), int)),
        [[[10**5000], [], []], [[], [10**5000], []]],
        document | {"width": 10**5000},
        json.dumps(document | {"width": 7}).replace("7", "7" * 5000),
        (line for line in io.TextIOWrapper(io.BytesIO(b"\xff\xfe"), "utf-8")),
    ):
        report = validate(answer)
        assert not report
        assert json.dumps(report.as_dict()) and str(report)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_a_file_opened_in_the_wrong_encoding_is_read(encoding):
    file = io.TextIOWrapper(io.BytesIO(f"Lösung:\n{GRID}".encode(encoding)), "utf-8")
    assert validate_tour(file).tour == TOUR


# ---- Properties

filler = st.lists(nonsense, max_size=3).map(" ".join)
marks = st.sampled_from([" ", ", ", ": ", " - "])


@given(
    st.integers(2, 5), st.permutations(range(3)), st.sampled_from(["ABC", "123", "abc"]), st.data()
)
def test_moves_in_a_wording_of_nonsense_read_back_equal(disks, order, names, data):
    first, second, third, last = (data.draw(filler) for _ in range(4))
    number = data.draw(st.sampled_from(["", "{n}. ", "{n}) "]))
    wording = f"{number}{first} {{d}}{data.draw(marks)}{second} {{s}} {third} {{t}} {last}"
    moves = list(solve_hanoi(disks, *order[:2]))
    assert list(read_moves(worded(wording, moves, names))) == moves


@given(
    filler,
    filler,
    st.sampled_from(["{s}", "({x}, {y})"]),
    st.sampled_from(["", "{n}", "{n}:"]),
    filler,
)
def test_a_tour_in_a_wording_of_nonsense_reads_back_equal(first, second, cell, number, last):
    assert list(read_tour(visits(f"{first} {number} {second} {cell} {last}"))) == CELLS


def is_solution(moves):
    try:
        return naive.played(moves, naive.stacked(3, 0)) == naive.stacked(3, 2)
    except (AssertionError, IndexError):
        return False


LISTS = sorted(name for name, write in MOVE_WRITERS.items() if "moves." in write.__qualname__)


@given(
    st.sampled_from(LISTS),
    st.integers(0, 6),
    st.integers(0, 2),
    st.integers(0, 2),
    st.sampled_from(sorted(AROUND)),
)
def test_changing_one_disk_or_tower_is_never_valid(name, at, part, value, around):
    write, moves = MOVE_WRITERS[name], [list(move) for move in MOVES]
    moves[at][part] = value
    assume(write(moves, None) != write(MOVES, None))
    assert not is_solution(moves)
    text = "\n".join(AROUND[around](write(moves, None)))
    assert not judge(
        text, source=write.names[0], target=write.names[2], towers=list(write.names[:3])
    )


@given(
    st.sampled_from(LISTS),
    st.sampled_from(LISTS),
    st.integers(0, 9),
    st.sampled_from(MOVES),
    st.sampled_from(["", "Also: ", "And so "]),
)
def test_adding_a_move_to_a_marked_answer_is_never_valid(name, other, at, move, label):
    write = MOVE_WRITERS[name]
    lines, extra = write(MOVES, None), MOVE_WRITERS[other]([move], None)[-1]
    assume(MOVE_WRITERS[other].names == write.names)
    ends = {"source": write.names[0], "target": write.names[2]}
    assert judge("<answer>{}</answer>".format("\n".join(lines)), **ends)
    lines.insert(at, label + extra)
    assert not judge("<answer>{}</answer>".format("\n".join(lines)), **ends)


CELL_LISTS = sorted(key for key in TOUR_WRITERS if key[0] != "grid")


@given(st.sampled_from(CELL_LISTS), st.integers(0, 25), st.sampled_from(CELLS), st.booleans())
def test_changing_or_adding_a_cell_is_never_valid(layout, at, cell, adds):
    cells = [*CELLS[:at], cell, *CELLS[at + (not adds) :]]
    assume(cells != CELLS)
    assert not validate_tour(
        "<answer>{}</answer>".format("\n".join(TOUR_WRITERS[layout](cells, 5, 5))), 5
    )


PROSE = [
    "Let me think about this puzzle.",
    "The peg is now full.",
    "Wait, that is wrong. Let me try again:",
    "### Final answer",
    "**Corrected solution**",
    "This sequence is not optimal, so here is another",
    "Hope this helps!",
    "",
]
DRAFTS = ["", "A -> C\nA -> C", ARROWS, RIGHT, LITERAL, "Move disk 2 from A to B"]


@given(
    st.lists(st.tuples(st.sampled_from(PROSE), st.sampled_from(DRAFTS)), min_size=1, max_size=4),
    st.data(),
)
def test_the_words_of_the_prose_never_change_the_verdict(parts, data):
    def garbled(prose):
        return re.sub("[A-Za-z]+", lambda _: data.draw(nonsense), prose)

    plain, other = (
        judge("\n".join(f"{change(prose)}\n{draft}" for prose, draft in parts))
        for change in (str, garbled)
    )
    assert (plain.valid, plain.lines, plain.move_count) == (
        other.valid,
        other.lines,
        other.move_count,
    )


def test_a_sentence_may_name_both_tags_where_there_is_no_marked_answer():
    assert judge(f"You asked for it between <answer> and </answer>.\n{RIGHT}").optimal
