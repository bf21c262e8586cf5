"""A JSON or Python value gets the verdict that it gets alone, whatever words stand around it."""

import json

import pytest

from tests.text.answers import TOUR, judge
from towertour import solve_hanoi, validate_tour

RIGHT = [["ABC"[s], "ABC"[t]] for _, s, t in solve_hanoi(3, 0, 2)]
RECORDS = [{"why": "so", "to": target, "from": source} for source, target in RIGHT]
ARROWS = [" -> ".join(move) for move in RIGHT]
CELLS, GRID = list(map(list, TOUR)), [list(map(int, row.split())) for row in str(TOUR).split("\n")]
AROUND = [
    "{}\nHope this helps.",
    "Here you are:\n{}",
    "The answer is {} as far as I can see.",
    "Result:>{}",
    "const PLAN: [[u32; 3]; 7] = {};",
    "solve 3 (1,1) `equals`\n  {}",
    "print(json.dumps({}))",
    "Look:\n```json\n{}\n```\nThat is all.",
    "First I tried:\n[[1, 2], [3, 4], [1, 2]]\n\nNo. It is this:\n\n{}\n",
]
WRITERS = [json.dumps, repr, lambda value: json.dumps(value, indent=2)]


def texts(value):
    return [around.format(write(value)) for write in WRITERS for around in ["{}", *AROUND]]


@pytest.mark.parametrize(
    ("value", "verdict"),
    [
        (RIGHT, "valid"),
        (RIGHT[:-1], "invalid"),
        (RECORDS, "valid"),
        (RECORDS[::-1], "invalid"),
        ({"moves": RIGHT, "final_answer": RIGHT[:1]}, "invalid"),
        (
            {"final_answer": RIGHT[:1], "notes": "one\ntwo", "took": 2e-05, "steps": RIGHT},
            "invalid",
        ),
        ({"source": "A", "target": "C", "moves": RIGHT, "ok": True}, "valid"),
        ({"source": "A", "target": "C", "moves": []}, "invalid"),
        ({"start": [[3, 2, 1], [], []], "plan": ARROWS}, "valid"),
        ({"data": {"moves": RECORDS}}, "valid"),
        ({"answer": ", ".join(ARROWS)}, "valid"),
        ({"moves": RIGHT, "answer": "none"}, "unreadable"),
        ({"draft": RIGHT, "result": RIGHT[:1]}, "unreadable"),
    ],
)
def test_moves_get_the_same_verdict_among_words(value, verdict):
    assert {text: found for text in texts(value) if (found := judge(text).verdict) != verdict} == {}
    assert judge(value).verdict == verdict


@pytest.mark.parametrize(
    ("value", "verdict"),
    [
        (CELLS, "valid"),
        (GRID, "valid"),
        (GRID[::2] + GRID[1::2], "invalid"),
        ([5 * y + x for x, y in TOUR], "valid"),
        ({"size": [5, 5], "path": CELLS}, "valid"),
        ({"grid": GRID, "answer": CELLS[:3]}, "invalid"),
        ([{"step": n, "position": cell, "degree": 2} for n, cell in enumerate(CELLS)], "valid"),
    ],
)
def test_cells_get_the_same_verdict_among_words(value, verdict):
    found = {text: validate_tour(text, 5).verdict for text in texts(value)}
    assert {text: own for text, own in found.items() if own != verdict} == {}


@pytest.mark.parametrize("value", [RIGHT, RECORDS, {"moves": RIGHT}])
@pytest.mark.parametrize(
    "around",
    [
        "So {} * 2",
        "So:\n{}[:-1]",
        "So:\n[['A', 'B']] + {}",
        "~~{}~~",
        "moves += {}",
        "<!-- {} -->",
        "<del>{}</del>",
        "{}.slice(0, 3)",
        "({}\n + [(0, 1)])",
    ],
)
def test_a_value_that_is_changed_is_not_the_answer(value, around):
    assert not judge(around.format(json.dumps(value)))


@pytest.mark.parametrize("value", [RIGHT, RECORDS, {"moves": RIGHT}])
def test_a_value_is_one_list_among_others(value):
    text, wrong = json.dumps(value), "\n".join(ARROWS[:5])
    assert judge(f"{wrong}\n\nNo, rather:\n{text}").skipped == ((1, 5),)
    assert judge(f"{text}\n\nNo, rather:\n{wrong}").verdict == "invalid"
    assert judge(f"{text}\n\nThe key move is:\nA -> C")
    assert not judge(f"{text} and then C -> A")
    assert not judge(f"<answer>{text}\nC -> A</answer>")
    assert judge(f"So:\n{text}", strict=True).verdict == "unreadable"


def test_a_short_final_answer_is_no_comment_on_a_draft():
    assert judge(f'{json.dumps(RIGHT)}\nNo: {{"answer": "A -> C"}}').verdict == "invalid"
    assert judge(f'{json.dumps(RIGHT)}\nIt is saved as {{"path": "moves.txt"}} now.')


def test_records_may_stand_apart():
    text = "\nAnd then:\n".join(map(json.dumps, RECORDS))
    assert judge(text).optimal
    assert judge(text.replace('"to": "B"', '"to": "A"', 1)).violations[0].line == 3


@pytest.mark.parametrize(
    "wrap", ["{}<br>", "<li>{}</li>", "<p>{}</p>", '<div class="a">{}</div>', "{}<br />\n"]
)
def test_html_tags_part_steps_and_keep_the_numbers_of_lines(wrap):
    def page(lines):
        return (
            "<h1>Mine</h1>\n<p>Here it is:</p>" + "".join(map(wrap.format, lines)) + "<p>Done.</p>"
        )

    assert judge(page(ARROWS)).optimal
    assert validate_tour(page(str(TOUR).split("\n")), 5).tour == TOUR
    assert judge(page([*ARROWS[:3], "B -> B"])).violations[0].line == 2 + 3 * wrap.count("\n")


def test_a_line_break_never_splits_a_row():
    rows = [f"| so<br>easy | {target} | {source} |" for source, target in RIGHT]
    assert judge("\n".join(["| why | to | from |", "|-|-|-|", *rows])).optimal


def test_an_object_that_is_no_answer_changes_nothing():
    for other in ({"path": "out.txt"}, {"board": "5x5"}, {"start": "a5", "end": "c3"}):
        steps = " ".join(map(TOUR.board.square, TOUR))
        assert validate_tour(f"{json.dumps(other)}\n\nThe tour is:\n\n{steps}", 5)
        assert validate_tour(f"{steps}\n\nTo sum up:\n\n{json.dumps(other)}", 5)


def test_no_list_is_picked_out_of_a_document_that_cannot_be_parsed_or_has_several():
    assert not judge(f"{{final_answer: {RIGHT[::-1]}, moves: {RIGHT}}}")
    assert not judge(json.dumps({"first": {"plan": RIGHT[::-1]}, "second": RIGHT}))


def test_a_line_of_many_documents_is_read_once():
    assert judge(f"{json.dumps({'moves': RIGHT[:2]})} or " * 40).verdict != "valid"
