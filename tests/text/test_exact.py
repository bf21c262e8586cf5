"""JSON, Python literals and CSV are read by their own parsers."""

import csv
import io
import json
import pickle

import numpy
import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.text.answers import verdict_and_fault, worded
from towertour import (
    Board,
    format_moves,
    format_tour,
    knight_tour,
    solve_hanoi,
    validate_hanoi,
    validate_tour,
)
from towertour.strategies import tours

TOUR = knight_tour(5)
CELLS = [{"x": x, "y": y, "degree": (x * y) % 7} for x, y in TOUR]
MOVES = [{"disk": d, "source": s, "target": t} for d, s, t in solve_hanoi(3, 0, 2)]


def as_csv(records, **options):
    file = io.StringIO()
    writer = csv.DictWriter(file, list(records[0]), **options)
    writer.writeheader()
    writer.writerows(records)
    return file.getvalue()


def judge(text, **options):
    return validate_hanoi(text, 3, source=0, target=2, **options)


@pytest.fixture
def no_finder(monkeypatch):
    monkeypatch.setattr(
        "towertour._text.finder.stages.cleaned", lambda *_: pytest.fail("read as prose")
    )


WRITERS = {
    "json": json.dumps,
    "pretty json": lambda records: json.dumps(records, indent=2),
    "fenced": lambda records: f"<answer>\n```json\n{json.dumps(records)}\n```\n</answer>",
    "document": lambda records: json.dumps({"n": 5, "solution": records, "why": "a1 b3, A->C"}),
    "literal": repr,
    "named literal": lambda records: f"steps = {tuple(records)!r}",
    "literal document": lambda records: repr({"draft": [[0, 0]], "answer": records}),
    "csv": as_csv,
    "quoted csv": lambda records: as_csv(records, delimiter=";", quoting=csv.QUOTE_ALL),
    "csv with line ends": lambda records: as_csv([r | {"note": "so,\n\non"} for r in records]),
    "tsv with an index": lambda records: pandas.DataFrame(records).to_csv(sep="\t"),
    "floats": lambda records: pandas.DataFrame(records, dtype=float).to_csv(index=False),
    "lists": lambda records: json.dumps(pandas.DataFrame(records).to_dict("list")),
    "columns": lambda records: pandas.DataFrame(records).to_json(),
    "split": lambda records: pandas.DataFrame(records).iloc[:, ::-1].to_json(orient="split"),
}


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
@pytest.mark.parametrize("strict", [False, True])
def test_records_are_read_without_the_finder(no_finder, write, strict):
    assert validate_tour(write(CELLS), 5, strict=strict).tour == TOUR
    assert judge(write(MOVES), strict=strict).optimal
    fault = judge(write(MOVES[1:]), strict=strict).violations[0]
    assert (fault.kind, fault.index) == ("not_on_top", 0)


@pytest.mark.parametrize("style", ["json", "csv"])
def test_our_own_formats_are_read_without_the_finder(no_finder, style):
    holed = knight_tour(Board(6, 6, holes=["a1", "b1"]))
    assert validate_tour("\n".join(format_tour(holed, style)), holed.board).tour == holed
    assert judge("\n".join(format_moves(solve_hanoi(3, 0, 2), style))).optimal


def test_a_parsed_document_is_judged_as_values_with_its_fields(no_finder):
    document = json.loads("\n".join(format_tour(TOUR, "json")))
    report = validate_tour(document | {"cells": numpy.array(TOUR)}, order="row,col")
    assert (report.tour, report.layout) == (TOUR, None)
    assert validate_tour(document | {"width": 6}).violations[0].kind == "unvisited"
    assert "version 9" in str(validate_tour(document | {"version": 9}))
    assert "holds a knight's tour" in str(validate_hanoi(document))


@pytest.mark.parametrize(
    ("name", "line"), [("pretty json", 17), ("csv", 5), ("csv with line ends", 11), ("fenced", 3)]
)
def test_a_fault_has_its_line(name, line):
    report = judge(WRITERS[name]([*MOVES[:3], MOVES[3] | {"target": 0}, *MOVES[4:]]))
    fault = pickle.loads(pickle.dumps(report)).violations[0]
    assert (fault.kind, fault.index, fault.line) == ("same_tower", 3, line)


def test_parsed_text_keeps_the_conventions_and_checks_of_text():
    from_one = [{"x": x + 1, "y": y + 1} for x, y in TOUR]
    assert validate_tour(json.dumps(from_one), 5) and not validate_tour(from_one, 5)
    numbered = [cell | {"step": step + (step > 9)} for step, cell in enumerate(CELLS)]
    assert validate_tour(as_csv(numbered), 5).violations[0].kind == "bad_numbering"
    shown = [{"from": "A", "to": "C", "state": {"A": [], "B": [], "C": [1]}}]
    assert validate_hanoi(json.dumps(shown), 1)
    wrong = json.dumps(shown).replace('"B": [], "C": [1]', '"B": [1], "C": []')
    assert "shows tower B as [1]" in str(validate_hanoi(wrong, 1))
    report = validate_hanoi('[{"from": "A", "to": "C", "ring": 2}]', 1, first_disk=1)
    assert verdict_and_fault(report) == ("invalid", "not_on_top", 1)


@pytest.mark.parametrize(
    "text",
    [
        '[{"from": "A", "to": "B", "to": "C"}]',
        "[{'from': 'A', 'to': 'B', 'to': 'C'}]",
        '{"moves": [["A", "B"]], "moves": [["A", "C"]]}',
        "from,to,to\nA,B,C",
    ],
)
def test_a_repeated_key_is_unreadable(text):
    report = validate_hanoi(text, 1)
    assert report.violations[0].kind == "unreadable"
    assert "'to'" in str(report) or "'moves' twice" in str(report)


@pytest.mark.parametrize(
    ("text", "kind", "line"),
    [
        (as_csv(MOVES).replace("\n0,", "\nn/a,", 1), "malformed", 2),
        (as_csv(MOVES)[:-4], "malformed", 8),
        (as_csv(MOVES) + "0,2,1,7", "malformed", 9),
        (json.dumps(MOVES, indent=1).replace('"disk": 2', '"disk": true'), "malformed", 17),
        (json.dumps(MOVES)[:-8], "malformed", 1),
        ("step,from,to\n1,0,2\n2,0,1\n3,2,1\n# 4,0,2\n5,1,0\n6,1,2\n7,0,2", "malformed", 5),
    ],
)
def test_damage_is_pointed_at(text, kind, line):
    fault = judge(text).violations[0]
    assert (fault.kind, fault.line) == (kind, line)


def test_what_is_not_wholly_in_a_format_is_left_to_the_finder():
    assert judge(f"{as_csv(MOVES)}Total,7,moves").optimal
    assert judge(f"Here it is:\n{numpy.array([[*move.values()] for move in MOVES])!r}").optimal
    assert validate_tour(f"Here it is:\n```json\n{json.dumps(CELLS)}\n```\nDone.", 5).tour == TOUR


def verdicts(validate, records, *puzzle, **demands):
    reports = [
        validate(write(records), *puzzle, **demands) for write in (list, json.dumps, repr, as_csv)
    ]
    return {
        (r.verdict, *((fault.kind, fault.index) for fault in r.violations[:1])) for r in reports
    }


def changed(records, data, most):
    """With a few numbers changed or records dropped, in some order of keys, maybe with one more."""
    keys = data.draw(st.permutations([*records[0], *data.draw(st.sampled_from([[], ["depth"]]))]))
    records = [{key: record.get(key, at % 4) for key in keys} for at, record in enumerate(records)]
    for at in data.draw(st.lists(st.integers(1, len(records) - 1), max_size=2)):
        records[at][data.draw(st.sampled_from(keys))] = data.draw(st.integers(0, most))
    return records[: data.draw(st.none() | st.integers(1, len(records)))]


@given(st.integers(2, 4), st.permutations(range(3)), st.booleans(), st.data())
def test_moves_get_one_verdict_as_objects_json_a_literal_and_csv(disks, towers, has_disk, data):
    keys = data.draw(st.sampled_from([("disk", "source", "target"), ("disk", "from", "to")]))
    moves = [
        dict([*zip(keys, move, strict=True)][not has_disk :])
        for move in solve_hanoi(disks, *towers[:2])
    ]
    ends = {"source": towers[0], "target": towers[1]}
    assert len(verdicts(validate_hanoi, changed(moves, data, 2), disks, **ends)) == 1


@given(tours(max_side=6), st.sampled_from([("x", "y"), ("col", "row")]), st.data())
def test_cells_get_one_verdict_as_objects_json_a_literal_and_csv(tour, keys, data):
    cells = [dict(zip(keys, cell, strict=True)) for cell in tour]
    assert len(verdicts(validate_tour, changed(cells, data, 6), tour.board)) == 1


LETTERED = [{"disk": d + 1, "from": "ABC"[s], "to": "ABC"[t]} for d, s, t in solve_hanoi(3, 0, 2)]
SHOWN = [
    ", ".join(f"{name}: {list(stack)}" for name, stack in zip("ABC", position, strict=True))
    for position in (
        ([3, 2, 1], [], []),
        ([3, 2], [], [1]),
        ([3], [2], [1]),
        ([3], [2, 1], []),
        ([], [2, 1], [3]),
        ([1], [2], [3]),
        ([1], [], [3, 2]),
        ([], [], [3, 2, 1]),
    )
]


def with_field(name, values, records=LETTERED):
    return [record | {name: value} for record, value in zip(records, values, strict=True)]


def lettered(text, **options):
    return validate_hanoi(text, 3, source="A", target="C", **options)


def one_a_line(records):
    return "\n".join(map(json.dumps, records))


def listed(records):
    return "[" + ",\n".join(map(json.dumps, records)) + "]"


@pytest.mark.parametrize("write", [listed, one_a_line, lambda r: f"So:\n{listed(r)}\nDone."])
def test_a_position_under_any_key_is_checked(write):
    assert lettered(write(with_field("after", SHOWN[1:]))).optimal
    first = 1 + write(LETTERED).startswith("So")
    for shown, at in (([*SHOWN[1:4], *SHOWN[3:7]], 3), ([SHOWN[1]] * 7, 1), ([SHOWN[7]] * 7, 0)):
        report = lettered(write(with_field("after", shown)))
        assert verdict_and_fault(report) == ("invalid", "malformed", first + at)


@pytest.mark.parametrize(
    "records",
    [
        with_field("before", SHOWN[:-1]),
        with_field("wanted", [SHOWN[7]] * 7),
        with_field("ring", [move["disk"] for move in LETTERED]),
        with_field("source", ["model"] * 7),
        with_field("d", [0.5] * 7),
        with_field("disk", [None] * 7),
        with_field("step", [1, 2, 3, 5, 6, 7, 8]),
        [{"n": 3, "from": move["from"], "to": move["to"]} for move in LETTERED],
        [{k.title() if m["disk"] > 1 else k: v for k, v in m.items()} for m in LETTERED],
    ],
)
def test_other_fields_do_not_hide_right_moves(no_finder, records):
    assert lettered(json.dumps(records)).optimal


def test_two_keys_for_one_role_have_to_agree():
    report = lettered(json.dumps(with_field("ring", [1] * 7)))
    assert (report.verdict, "'disk' and 'ring'" in str(report)) == ("unreadable", True)


@pytest.mark.parametrize("names", ["ABC", "123", ["left", "middle", "right"]])
@pytest.mark.parametrize("footer", ["Total,3", "Done, solved"])
def test_a_footer_is_no_move(names, footer):
    text, ends = (
        "from,to\n" + worded("{s},{t}", names=names),
        {"source": names[0], "target": names[2]},
    )
    assert validate_hanoi(f"{text}\n{footer}", 3, **ends).optimal
    report = validate_hanoi(f"{text}\n{footer}", 3, strict=True, **ends)
    assert verdict_and_fault(report) == ("unreadable", "malformed", 9)
    report = validate_hanoi(f"{text}\n{names[2]},oops", 3, **ends)
    assert verdict_and_fault(report) == ("invalid", "no_such_tower", 9)


def test_a_cell_s_own_index_is_no_step_number():
    indexed = with_field("index", [5 * y + x for x, y in TOUR], CELLS)
    assert validate_tour(json.dumps(indexed), 5).tour == TOUR
    by_cell = sorted(with_field("index", range(25), CELLS), key=lambda cell: cell["x"])
    assert validate_tour(json.dumps(by_cell), 5).tour == TOUR


def test_a_square_beside_its_row_and_column_is_checked():
    records = [{"row": y, "col": x, "square": f"{'abcde'[x]}{5 - y}"} for x, y in TOUR]
    assert validate_tour(listed(records), 5).tour == TOUR
    records[9]["row"] += 1
    assert verdict_and_fault(validate_tour(listed(records), 5)) == ("invalid", "malformed", 10)
