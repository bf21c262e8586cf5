"""The library against what other people and programs published."""

import re

import pytest

from tests.naive import is_closed, is_structured, is_tour, meets
from tests.shared import DATA, index, json_lines, needs_data
from towertour import (
    CLOSED,
    OPEN,
    Board,
    NoTourError,
    Towers,
    format_moves,
    knight_tour,
    solve_hanoi,
    tour_exists,
    validate_hanoi,
    validate_tour,
)

pytestmark = needs_data


@pytest.mark.parametrize("disks", [3, 4])
@pytest.mark.parametrize("style", ["steps", "towers"])
def test_classroom_styles_are_equal_byte_for_byte(style, disks):
    lines = format_moves(solve_hanoi(disks), style, start=Towers.stacked(disks))
    expected = (DATA / "classroom" / f"{style}-{disks}.txt").read_bytes()
    assert "".join(line + "\n" for line in lines).encode() == expected


def check_request(width, height, kind, structured, start, exists):
    request = {"type": kind, "structured": structured, "start": start}
    assert tour_exists(width, height, **request) == exists, (width, height, request)
    if not exists:
        with pytest.raises(NoTourError):
            knight_tour(width, height, **request)
        return
    cells = list(knight_tour(width, height, **request))
    assert is_tour(cells, width, height)
    assert cells[0] == start
    assert is_closed(cells) == (kind is CLOSED)
    assert not structured or is_structured(cells, width, height)


@pytest.mark.parametrize("stride", [5, pytest.param(1, marks=pytest.mark.slow)])
def test_existence_agrees_with_the_constraint_solver_in_both_orientations(stride):
    for board in list(json_lines("existence.jsonl"))[::stride]:
        width, height, structured = board["width"], board["height"], board["structured"]
        for y, row in enumerate(board["open_from"]):
            for x, mark in enumerate(row):
                for kind, exists in ((OPEN, mark == "#"), (CLOSED, board["closed"])):
                    check_request(width, height, kind, structured, (x, y), exists)
                    check_request(height, width, kind, structured, (y, x), exists)


@pytest.mark.parametrize("row", index("tours"))
def test_published_tours_get_their_verdict(row):
    report = validate_tour(DATA / "tours" / row["file"])
    assert (report.type if report else "invalid") == row["verdict"]
    assert (report.board.width, report.board.height) == (int(row["width"]), int(row["height"]))
    assert (report.violations[0].kind if report.violations else "") == row["fault"]
    if row["visited"]:
        assert report.visited == int(row["visited"])
    if row["structured"]:
        assert report.structured == (row["structured"] == "yes")


def test_the_missing_corner_move_is_named():
    report = validate_tour(DATA / "tours" / "jgrapht-warnsdorff-6x10.txt", structured=True)
    assert "lacks the corner move (4, 9) to (5, 7)" in str(report)


def outcome(report):
    verdict = "optimal" if report.optimal else "solved" if report else "invalid"
    fault = report.violations[0] if report.violations else None
    return verdict, fault and fault.kind, fault and fault.index


@pytest.mark.parametrize("row", index("found/tours"))
def test_programs_tours_get_their_verdict(row):
    report = validate_tour(
        DATA / row["folder"] / row["file"], int(row["width"]), int(row["height"])
    )
    assert (report.type if report else "invalid") == row["verdict"]
    assert (report.violations[0].kind if report.violations else "") == row["fault"]
    assert report.visited == int(row["visited"] or report.visited)


@pytest.mark.parametrize("row", index("moves") + index("found/moves"))
def test_published_move_lists_get_their_verdict(row):
    towers = row["towers"].split(",") if "," in row["towers"] else int(row["towers"])
    report = validate_hanoi(
        DATA / row["folder"] / row["file"],
        int(row["disks"]),
        towers=towers,
        source=row["source"],
        target=row["target"],
    )
    if row["may_refuse"] and outcome(report)[1] == "unreadable":
        assert ("PDDL" if "pddl" in row["file"] else "no source") in str(report)
    else:
        place = int(row["index"]) if row["index"] else None
        assert outcome(report) == (row["verdict"], row["fault"] or None, place)


def test_replies_get_their_verdict_without_a_search(monkeypatch):
    monkeypatch.setattr("towertour._hanoi.solve.search.shortest_path", pytest.fail)
    replies = json_lines("replies.jsonl")
    assert len(replies) == 328
    for reply in replies:
        puzzle = {key: reply[key] for key in ("disks", "towers", "source", "target")}
        report = validate_hanoi(reply["text"], **puzzle)
        assert outcome(report) == (reply["verdict"], reply["fault"], reply["index"])
        assert report.as_dict()["valid"] == str(report).startswith("valid")


def judged(reply, text):
    return validate_hanoi(text, **{k: reply[k] for k in ("disks", "towers", "source", "target")})


@pytest.mark.thorough
def test_replies_without_their_tags_get_their_verdict_but_for_two():
    replies = json_lines("replies.jsonl")
    reports = [judged(r, re.sub("(?i)</?answer>", "", r["text"])) for r in replies]
    pairs = list(zip(replies, reports, strict=True))
    assert not any(report and reply["verdict"] == "invalid" for reply, report in pairs)
    is_right = [outcome(b) == (a["verdict"], a["fault"], a["index"]) for a, b in pairs]
    assert [line for line, right in enumerate(is_right, 1) if not right] == [69, 162]


@pytest.mark.thorough
def test_untagged_replies_get_their_verdict_and_count_but_for_one():
    pairs = [(reply, judged(reply, reply["text"])) for reply in json_lines("found/replies.jsonl")]
    assert not any(report and not reply["valid"] for reply, report in pairs)
    is_right = [
        b.valid == a["valid"] and abs(b.move_count - a["move_count"]) <= 1 for a, b in pairs
    ]
    assert [line for line, right in enumerate(is_right, 1) if not right] == [32]


def test_each_kind_of_fault_gets_its_verdict():
    for case in json_lines("found/cases.jsonl"):
        validate = validate_hanoi if case["puzzle"] == "hanoi" else validate_tour
        assert validate(case["text"], **case["arguments"]).valid == case["valid"], case["kind"]


@pytest.mark.thorough
def test_every_request_is_decided_as_the_constraint_solver_decides_it():
    for request in json_lines("boards.jsonl"):
        board, exists = Board.from_rows(request.pop("rows")), request.pop("exists")
        assert tour_exists(board, **request) == exists, (board, request)
        if exists:
            cells, size = (
                list(map(list, knight_tour(board, **request))),
                (board.width, board.height),
            )
            assert is_tour(list(map(tuple, cells)), *size, holes=board.holes)
            assert meets(cells, *size, **request)


@pytest.mark.parametrize("name", ["holy-j-underscores.txt", "holy-python-padded.txt"])
def test_published_tours_of_a_board_with_holes_are_valid_on_it(name):
    shown = (DATA / "found" / "variants" / "holy-j-underscores.txt").read_text().splitlines()[1:]
    board = Board.from_rows(re.sub(r"\d+", ".", row).replace("__", "#") for row in shown)
    assert validate_tour(DATA / "found" / "variants" / name, board, type=CLOSED)
    assert not validate_tour(DATA / "found" / "variants" / name, 8)


@pytest.mark.parametrize("name", ["reading.jsonl", "verdicts.jsonl"])
def test_each_kind_of_misreading_gets_one_of_its_verdicts(name):
    for case in json_lines(name):
        validate = validate_hanoi if case["puzzle"] == "hanoi" else validate_tour
        assert validate(case["text"], **case["arguments"]).verdict in case["verdicts"], case["kind"]
