"""The validators against what other people, programs and models have written."""

import re
from collections import Counter

import pytest

from tests.shared import DATA, index, json_lines, needs_data
from towertour import CLOSED, Board, validate_hanoi, validate_tour

pytestmark = needs_data

FOLDERS = ("", "found/", "outputs-2/", "outputs-3/")
OUTPUTS = [row for kind in ("tours", "moves") for at in FOLDERS for row in index(at + kind)]


def standing(report, is_true):
    """How a report stands to the truth, which is told of the input's last list."""
    if report.verdict != "unreadable":
        return "outright" if is_true(report) else "false"
    read = [answer for answer in report.answers if answer.verdict != "unreadable"]
    return "among" if any(map(is_true, read)) else "refused"


def outcome(report):
    verdict = "optimal" if report.optimal else "solved" if report else "invalid"
    fault = report.violations[0] if report.violations else None
    return verdict, fault and fault.kind, fault and fault.index


def judged_output(row):
    path = DATA / row["folder"] / row["file"]
    if "width" in row:
        report = validate_tour(path, int(row["width"]), int(row["height"]))
        return report, lambda it: (it.type if it else "invalid") == row["verdict"]
    towers = row["towers"].split(",") if "," in row["towers"] else int(row["towers"])
    ends = {"source": row["source"], "target": row["target"]}
    report = validate_hanoi(path, int(row["disks"]), towers=towers, **ends)
    return report, lambda it: outcome(it)[0] == row["verdict"]


def judged_reply(reply, text):
    return validate_hanoi(text, **{k: reply[k] for k in ("disks", "towers", "source", "target")})


def judged_case(case):
    if case["puzzle"] == "tour":
        return validate_tour(case["text"], **case["arguments"])
    is_sized = {"disks", "start", "goal"} & case["arguments"].keys()
    return validate_hanoi(case["text"], **({} if is_sized else {"disks": 3}) | case["arguments"])


@pytest.mark.parametrize("row", OUTPUTS)
def test_no_published_output_gets_a_false_verdict_or_fault(row):
    report, is_true = judged_output(row)
    assert standing(report, is_true) != "false", str(report)
    if report.verdict == "invalid" and row["fault"] not in ("", "malformed"):
        assert report.violations[0].kind == row["fault"]
    if report.verdict == "invalid" and row.get("index"):
        assert report.violations[0].index == int(row["index"])
    if report.verdict != "unreadable" and row.get("visited") and "single 0" not in str(report):
        assert report.visited == int(row["visited"])


def test_most_published_outputs_get_their_verdict():
    counts = Counter(standing(*judged_output(row.values[0])) for row in OUTPUTS)
    assert counts.total() == 176
    assert counts["outright"] + counts["among"] >= 0.85 * 176


@pytest.mark.parametrize("row", index("tours"))
def test_a_published_tour_shows_its_own_board(row):
    report = validate_tour(DATA / "tours" / row["file"]).answers[-1]
    assert report.verdict != "unreadable" or row["file"] == "rexx-box-drawing.txt"
    if report.board:
        assert (report.board.width, report.board.height) == (int(row["width"]), int(row["height"]))
    if report.board and row["structured"]:
        assert report.structured == (row["structured"] == "yes")


def test_the_missing_corner_move_is_named():
    report = validate_tour(DATA / "tours" / "jgrapht-warnsdorff-6x10.txt", structured=True)
    assert "lacks the corner move (4, 9) to (5, 7)" in str(report)


@pytest.mark.parametrize("name", ["holy-j-underscores.txt", "holy-python-padded.txt"])
def test_published_tours_of_a_board_with_holes_are_valid_on_it(name):
    shown = (DATA / "found" / "variants" / "holy-j-underscores.txt").read_text().splitlines()[1:]
    board = Board.from_rows(re.sub(r"\d+", ".", row).replace("__", "#") for row in shown)
    assert validate_tour(DATA / "found" / "variants" / name, board, type=CLOSED)
    assert not validate_tour(DATA / "found" / "variants" / name, 8)


def test_every_tagged_reply_gets_its_verdict_without_a_search(monkeypatch):
    monkeypatch.setattr("towertour._hanoi.solve.search.shortest_path", pytest.fail)
    replies = json_lines("replies.jsonl")
    assert len(replies) == 328
    for reply in replies:
        report = judged_reply(reply, reply["text"])
        assert outcome(report) == (reply["verdict"], reply["fault"], reply["index"])
        assert report.as_dict()["valid"] == str(report).startswith("valid")


def without_tags(reply):
    report = judged_reply(reply, re.sub("(?i)</?answer>", "", reply["text"]))
    return report, lambda it: outcome(it)[0] == reply["verdict"]


def never_tagged(reply):
    return judged_reply(reply, reply["text"]), lambda it: it.valid == reply["valid"]


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "judged"), [("replies.jsonl", without_tags), ("found/replies.jsonl", never_tagged)]
)
def test_most_untagged_replies_get_their_verdict_outright_and_none_a_false_one(name, judged):
    counts = Counter(standing(*judged(reply)) for reply in json_lines(name))
    assert not counts["false"]
    assert counts["outright"] >= 0.8 * counts.total()


def test_each_kind_of_false_verdict_gets_its_verdict_answers_and_line():
    for case in json_lines("answers.jsonl"):
        report = judged_case(case)
        assert report.verdict in case["verdicts"], case["kind"]
        if "answers" in case:
            assert [answer.verdict for answer in report.answers] == case["answers"], case["kind"]
        if "line" in case and report.violations:
            assert report.violations[0].line == case["line"], case["kind"]


def older_case(case):
    verdicts = case.get("verdicts") or (["valid"] if case["valid"] else ["invalid", "unreadable"])
    report = judged_case(case)
    if report.verdict in verdicts:
        return report, "outright"
    return report, standing(report, lambda it: it.verdict in verdicts)


@pytest.mark.parametrize("name", ["found/cases.jsonl", "reading.jsonl", "verdicts.jsonl"])
def test_most_older_cases_get_their_verdict_and_none_a_false_one(name):
    counts = Counter(older_case(case)[1] for case in json_lines(name))
    assert not counts["false"]
    assert counts["outright"] + counts["among"] >= 0.8 * counts.total()
