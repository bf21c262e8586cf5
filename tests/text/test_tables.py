"""One answer gets one verdict, however it is carried."""

import csv
import io
import itertools
import json

import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import naive
from towertour import (
    Board,
    hanoi_violations,
    knight_tour,
    solve_hanoi,
    validate_hanoi,
    validate_tour,
)


def delimited(mark, **options):
    def write(records):
        file = io.StringIO()
        writer = csv.DictWriter(file, list(records[0]), delimiter=mark, **options)
        writer.writeheader()
        writer.writerows(records)
        return file.getvalue()

    return write


def markdown(records):
    rows = [records[0], ["---"] * len(records[0]), *(record.values() for record in records)]
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in rows)


def saved_twice(records):
    return pandas.read_csv(io.StringIO(pandas.DataFrame(records).to_csv())).to_csv()


def headed(records):
    return [list(records[0]), *(list(record.values()) for record in records)]


def keyed(names, rows):
    return lambda records: {names: headed(records)[0], rows: headed(records)[1:]}


OBJECTS = {
    "records": list,
    "stream": iter,
    "frame": pandas.DataFrame,
    "columns": lambda records: pandas.DataFrame(records).to_dict("list"),
    "loaded columns": lambda records: json.loads(pandas.DataFrame(records).to_json()),
    "loaded split": lambda records: json.loads(pandas.DataFrame(records).to_json(orient="split")),
    "loaded document": lambda records: {"title": "mine", "result": records},
    "rows of csv": lambda records: csv.DictReader(io.StringIO(delimited(",")(records))),
    "lists of csv": lambda records: csv.reader(delimited(",")(records).split("\r\n")),
    "rows under names": headed,
    "names and rows": keyed("columns", "rows"),
}
TEXTS = {
    "json": json.dumps,
    "pretty json": lambda records: json.dumps(records, indent=1),
    "json lines": lambda records: "\n".join(map(json.dumps, records)),
    "document": lambda records: json.dumps({"size": [5, 5], "answer": records}),
    "document with another key": lambda records: json.dumps({"by": "me", "result": records}),
    "literal": repr,
    "json rows": lambda records: json.dumps(headed(records)),
    "sheet's values": lambda records: json.dumps({"range": "A1", "values": headed(records)}),
    "names and answer": lambda records: json.dumps(keyed("header", "answer")(records)),
    "json columns": lambda records: pandas.DataFrame(records).to_json(),
    "json split": lambda records: pandas.DataFrame(records).to_json(orient="split"),
    "json index": lambda records: pandas.DataFrame(records).to_json(orient="index"),
    "csv": delimited(","),
    "quoted csv": delimited(";", quoting=csv.QUOTE_ALL),
    "tsv": delimited("\t"),
    "csv saved twice": saved_twice,
    "markdown": markdown,
    "printed frame": lambda records: pandas.DataFrame(records).to_string(),
    "printed without index": lambda records: pandas.DataFrame(records).to_string(index=False),
}
AROUND = [
    "{}",
    "Here you are:\n{}\nHope this helps.",
    "Sure, I worked it out.\n\n```\n{}\n```\n\nGood luck, and tell me if it works!",
    "<answer>\n{}\n</answer>",
]
NO_ROLE = ["note", "ok?", "Unnamed: 0", "x;y", "a, b", "time (s)", "depth", "d", "why not", "né"]
FURTHER = [
    lambda at: at % 4,
    lambda at: at / 8,
    lambda at: "yes",
    lambda at: ["to clear the way", "so, on", "(big) # one"][at % 3],
]


@st.composite
def carried(draw, rows, names):
    """The rows as records, in any order of their fields and with further ones."""
    further = draw(st.dictionaries(st.sampled_from(NO_ROLE), st.sampled_from(FURTHER), max_size=2))
    order = draw(st.permutations([*names, *further]))
    records = (
        dict(zip(names, row, strict=True)) | {name: value(at) for name, value in further.items()}
        for at, row in enumerate(rows)
    )
    return [{name: record[name] for name in order} for record in records]


def verdicts(validate, records, around, **puzzle):
    answers = {name: write(records) for name, write in OBJECTS.items()}
    answers |= {name: around.format(write(records).rstrip()) for name, write in TEXTS.items()}
    return {name: validate(answer, **puzzle).verdict for name, answer in answers.items()}


def spelled(*words):
    ways = [str, str.title, str.upper, lambda name: name.replace("_", " ")]
    return st.builds(lambda way, word: way(word), st.sampled_from(ways), st.sampled_from(words))


def ends(words):
    return spelled(*words, *(f"{word}_{more}" for word in words for more in ("peg", "rod_id")))


def slipped(rows, data, values):
    """The rows, maybe with one value changed or the last row dropped."""
    rows, slip = [list(row) for row in rows], data.draw(st.sampled_from(["", "value", "end"]))
    if slip == "value":
        at, part = data.draw(
            st.tuples(st.integers(0, len(rows) - 1), st.integers(0, len(rows[0]) - 1))
        )
        rows[at][part] = data.draw(values)
    return rows[:-1] if slip == "end" else rows


@given(
    spelled("disk", "disc", "ring", "plate", "disk_number", "disk_id", "piece", "size", "n"),
    ends(["from", "source", "src", "start", "origin"]),
    ends(["to", "target", "destination", "dest", "dst", "goal", "end"]),
    st.sampled_from([[0, 1, 2], "ABC", ["left", "middle", "right"]]),
    st.sampled_from(AROUND),
    st.data(),
)
def test_moves_get_the_true_verdict_in_every_carrier(disk, source, target, towers, around, data):
    moves = slipped(solve_hanoi(3, 0, 2), data, st.integers(0, 2))
    rows = [(d + 1, towers[s], towers[t]) for d, s, t in moves]
    records = data.draw(carried(rows, [disk, source, target]))
    is_right = moves == list(map(list, solve_hanoi(3, 0, 2)))  # nothing else is as short
    puzzle = {"disks": 3, "source": towers[0], "target": towers[2], "first_disk": 1}
    found = verdicts(validate_hanoi, records, around, **puzzle)
    assert found == dict.fromkeys(found, "valid" if is_right else "invalid")


@given(
    st.tuples(spelled("x", "col", "column"), spelled("y", "row"))
    | st.tuples(spelled("square", "position", "cell", "field")),
    st.none() | spelled("step", "move", "step_number", "order", "n", "index"),
    st.sampled_from(AROUND),
    st.data(),
)
def test_cells_get_the_true_verdict_in_every_carrier(place, step, around, data):
    cells = list(map(tuple, slipped(knight_tour(3, 4), data, st.integers(0, 2))))
    rows = cells if place[1:] else [(f"{'abc'[x]}{4 - y}",) for x, y in cells]
    if step:
        rows = data.draw(st.permutations([(*row, at) for at, row in enumerate(rows, 1)]))
    records = data.draw(carried(rows, [*place, *filter(None, [step])]))
    found = verdicts(validate_tour, records, around, n=3, m=4)
    assert found == dict.fromkeys(found, "valid" if naive.is_tour(cells, 3, 4) else "invalid")


MOVES = [{"disk": d + 1, "from": "ABC"[s], "to": "ABC"[t]} for d, s, t in solve_hanoi(3, 0, 2)]
PUZZLE = {"disks": 3, "source": "A", "target": "C"}


def with_column(name, values, without=None):
    kept = ({key: value for key, value in move.items() if key != without} for move in MOVES)
    return [move | {name: value} for move, value in zip(kept, values, strict=True)]


SIZES, DISKS = ["small", "medium", "large"], [move["disk"] for move in MOVES]


@pytest.mark.parametrize(
    ("records", "verdict"),
    [
        (with_column("disk_number", [1] * 7, "disk"), "invalid"),
        (with_column("n", [3] * 7, "disk"), "valid"),
        (with_column("size", range(1, 8), "disk"), "valid"),
        (with_column("n", [1, 2, 1, 3, 1, 2, 2], "disk"), "invalid"),
        (with_column("disk", [SIZES[disk - 1] for disk in DISKS]), "valid"),
        (with_column("disk", [SIZES[-disk] for disk in DISKS]), "invalid"),
        (with_column("disk", [["red", "green", "blue"][disk - 1] for disk in DISKS]), "valid"),
        (with_column("disk", ["#REF!", *DISKS[1:]]), "unreadable"),
        (with_column("disk_index", [disk - 1 for disk in DISKS]), "valid"),
        (with_column("disk_number", [4 - disk for disk in DISKS]), "unreadable"),
        (with_column("to_index", ["ABC".index(move["to"]) for move in MOVES]), "valid"),
        (with_column("to_peg", ["BCA"["ABC".index(move["to"])] for move in MOVES]), "unreadable"),
        (with_column("disk_count", [3] * 7), "valid"),
        (with_column("ring", [1] * 7), "unreadable"),
        (with_column("target", ["B"] * 7), "unreadable"),
        (with_column("source", ["model"] * 7), "valid"),
        (with_column("depth", [0] * 7, "to"), "unreadable"),
        (with_column("state", ["A: [3, 2], B: [], C: [1]"] * 7), "invalid"),
        ([{"step": n, "move": f"{m['from']} -> {m['to']}"} for n, m in enumerate(MOVES)], "valid"),
        ([{"disk": 1, "move": f"{m['from']} -> {m['to']}"} for m in MOVES], "invalid"),
    ],
)
@pytest.mark.parametrize("around", AROUND[:2])
def test_a_name_has_one_role_in_every_carrier(records, verdict, around):
    found = verdicts(validate_hanoi, records, around, **PUZZLE)
    assert found == dict.fromkeys(found, verdict)
    assert any(hanoi_violations(iter(records), **PUZZLE)) == (verdict != "valid")


@pytest.mark.parametrize(
    ("name", "numbers", "verdict"),
    [
        ("index", [7] * 12, "valid"),
        ("n", [*range(6), *range(20, 26)], "valid"),
        ("step", [*range(6), *range(20, 26)], "invalid"),
        ("index", [1, 0, *range(2, 12)], "invalid"),
    ],
)
def test_a_doubtful_name_orders_cells_only_if_it_numbers_each_once(name, numbers, verdict):
    cells = zip(knight_tour(3, 4), numbers, strict=True)
    found = verdicts(
        validate_tour, [{"x": x, "y": y, name: n} for (x, y), n in cells], "{}", n=3, m=4
    )
    assert found == dict.fromkeys(found, verdict)


def test_a_first_row_may_show_the_start():
    shown = [[[3, 2, 1], [], []]] + [""] * 7
    rows = [dict.fromkeys(MOVES[0], "-"), *MOVES]
    records = [row | {"state": state} for row, state in zip(rows, shown, strict=True)]
    assert validate_hanoi(markdown(records), **PUZZLE).optimal
    assert validate_hanoi(records, **PUZZLE).optimal
    assert (
        validate_hanoi(markdown(records).replace("3, 2, 1", "2, 1"), **PUZZLE).verdict == "invalid"
    )


def test_a_table_goes_on_past_a_title_and_past_its_header():
    for text in (
        f"{markdown(MOVES[:3])}\n\nNow the large one:\n\n{markdown(MOVES[3:])}",
        markdown(MOVES).replace("| 3 |", "| **The large one** | | |\n| 3 |"),
    ):
        assert validate_hanoi(text, **PUZZLE).optimal
        assert validate_hanoi(text.replace("| 3 |", "| 2 |"), **PUZZLE).verdict == "invalid"


def test_in_objects_a_whole_float_is_no_integer():
    floats = with_column("disk", map(float, DISKS))
    assert validate_hanoi(json.dumps(floats), **PUZZLE)
    assert validate_hanoi(floats, **PUZZLE).violations[0].kind == "malformed"
    cells = [{"x": float(x), "y": y} for x, y in knight_tour(5)]
    assert validate_tour(json.dumps(cells), 5)
    assert validate_tour(cells, 5).violations[0].kind == "malformed"


def test_a_sentence_is_no_header():
    steps = "\n".join(f"{move['from']} -> {move['to']}" for move in MOVES)
    plan = "- Move largest disk to destination\n- Rearrange smaller disks on top"
    code = "hanoi(n - 1, source, spare, target)\nmoves.append([n, source, target])"
    for words in (plan, code):
        assert validate_hanoi(f"{words}\n\n{steps}", **PUZZLE).optimal


def test_a_role_is_found_among_very_many_names():
    records = [dict.fromkeys(map("f{}".format, range(1100)), 0) | move for move in MOVES]
    records[3]["disk"] = 2
    for write in (list, json.dumps, delimited(",")):
        assert validate_hanoi(write(records), **PUZZLE).violations[0].kind == "not_on_top"


THREE = "A -> B\nA -> C\nB -> C"
RECORDS = [{"from": source, "to": target} for source, target in ("AB", "AC", "BC")]
POLARS = "│ from ┆ to │\n│ --- ┆ --- │\n│ str ┆ str │\n╞══╪══╡\n│ A ┆ B │\n│ A ┆ C │\n│ B ┆ C │"


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ([{"move": "C -> A"}, *RECORDS], "unreadable"),
        ([{"error": "none"}, *RECORDS], "unreadable"),
        ([{"step": 0, "disk": 2, "from": None, "to": None}, *RECORDS], "unreadable"),
        ([record | {"seed": 10**5000} for record in RECORDS], "valid"),
        ('from,to,why\nC,A,"a" b\nA,B,x\nA,C,y\nB,C,z', "unreadable"),
        ('from,to,why\nA,B,x\nA,C,y\nB,C,z\nC,A,"oops', "unreadable"),
        ("from,to\nA,B\nA,C\nB,C\n?,?", "unreadable"),
        ("from,to,target peg\nA,B,C\nA,C,B\nB,C,B", "unreadable"),
        ("disk,from,to\nsmall,A,B\nlarge,A,C\nsmall,B,C\nmedium,D,E", "invalid"),
        ("from,to,on disk\nA,B,\nA,C,\nB,C,2", "unreadable"),
        ("|Disk|From|To|\n|Small disk|A|B|\n|Large disk|A|C ✅|\n|Small disk|B|C|", "valid"),
        ("|Disk|From|To|\n|top|A|B|\n|top|A|C|\n|top|B|C|", "valid"),
        (POLARS, "valid"),
        ("  from  to\n  <chr> <chr>\n1 A     B\n2 A     C\n3 B     C", "valid"),
        (f"From To\n{THREE}", "valid"),
        (f"| What | Is |\n|-|-|\n| Source | A |\n| Target | C |\n\nThe moves:\n\n{THREE}", "valid"),
        ("\n".join(map(json.dumps, [*RECORDS, {"von": "C", "nach": "A"}])), "unreadable"),
    ],
)
def test_an_odd_row_is_neither_lost_nor_taken_for_a_step(answer, verdict):
    assert validate_hanoi(answer, 2, source="A", target="C").verdict == verdict


def test_a_long_frame_and_a_start_row_keep_their_step_numbers():
    rows = [{"step": at, "x": x, "y": y} for at, (x, y) in enumerate(knight_tour(11), 1)]
    assert validate_tour(pandas.DataFrame(rows[::-1]).to_string(), 11)
    rows[4]["step"], rows[5]["step"] = 6, 5
    assert (
        validate_tour(markdown([{"step": 0, "x": "-", "y": "-"}, *rows]), 11).verdict == "invalid"
    )


def test_a_header_may_say_which_way_round_its_pairs_are():
    tour = knight_tour(3, 4)
    for name, pair in (("Cell (row, col)", "({1}, {0})"), ("Cell (x, y)", "({0}, {1})")):
        rows = [{"Step": at, name: pair.format(*cell)} for at, cell in enumerate(tour, 1)]
        assert validate_tour(markdown(rows), 3, 4).tour == tour


def test_marks_in_a_further_column_spoil_no_carrier():
    steps = list(enumerate(knight_tour(3, 4)))[::-1]
    cells = [{"x coord": x, "y": y, "a;b": f"({n}) # so" * (n % 2), "n": n} for n, (x, y) in steps]
    found = verdicts(validate_tour, cells, "{}", n=3, m=4)
    assert found == dict.fromkeys(found, "valid")


def test_a_header_that_looks_like_a_step_is_a_header():
    moves = [{"ORIGIN_PEG": m["from"], "to_peg": m["to"], "N": m["disk"]} for m in MOVES]
    assert {*verdicts(validate_hanoi, moves, AROUND[1], **PUZZLE).values()} == {"valid"}
    cells = [{"x": x, "né": 0, "Y": y} for x, y in knight_tour(3, 4)]
    assert {*verdicts(validate_tour, cells, AROUND[1], n=3, m=4).values()} == {"valid"}


@pytest.mark.parametrize("mark", [",", ";", "\t", " "])
def test_a_header_may_be_commented_out_as_numpy_saves_it(mark):
    rows = "\nA,B\nA,C\nB,C".replace(",", mark)
    assert validate_hanoi(f"# from{mark}to{rows}", 2, source="A", target="C")
    assert validate_hanoi(f"# to{mark}from{rows}", 2, source="A").verdict == "invalid"


def test_rows_under_names_keep_their_lines_and_their_damage():
    text = '[["to", "from"],\n["B", "A"],\n[],\n["B", "A"]]'
    assert validate_hanoi(text, 2).violations[0].line == 4
    rows = [["to", "from"], ["B", "A"], ["C", "A"], ["C", "B"], ["A"]]
    assert validate_hanoi(rows[:-1], 2, source="A", target="C")
    assert validate_hanoi(rows, 2, source="A", target="C").verdict == "unreadable"


def test_a_first_row_of_values_is_no_header():
    moves = [(move.source, move.target) for move in solve_hanoi(3, 0, 2)]
    named = [[("source", "aux", "target")[tower] for tower in move] for move in moves]
    for answer in (named, json.dumps(named), iter(named), named[:1]):
        assert validate_hanoi(answer, source="source", target="target").optimal
    endless = itertools.cycle([("source", "target"), ("target", "source"), ("aux", "source")])
    assert next(hanoi_violations(endless, 1)).index == 2
    grid = '[["1", "4", "7"], ["6", "x", "2"], ["3", "8", "5"]]'
    assert validate_tour(
        grid.replace("[[", '[["x", "x", "x"], ['),
        Board(3, 4, holes=[(0, 0), (1, 0), (2, 0), (1, 2)]),
    )


@pytest.mark.parametrize("around", ["({})", "[{}]", "{}"])
@pytest.mark.parametrize("mark", [", ", ":", "/", " "])
@pytest.mark.parametrize("towers", ["ABC", "012"])
def test_names_between_any_marks_give_the_order_of_the_values(around, mark, towers):
    moves = [
        {"disk": str(d + 1), "from": towers[s], "to": towers[t]} for d, s, t in solve_hanoi(3, 0, 2)
    ]
    puzzle = {"disks": 3, "source": towers[0], "target": towers[2], "first_disk": 1}
    for names in itertools.permutations(moves[0]):
        exchanged = [{"from": "to", "to": "from"}.get(name, name) for name in names]
        for order, verdict in ((names, "valid"), (exchanged, "invalid")):
            rows = [names, *([move[key] for key in order] for move in moves)]
            text = "\n".join(around.format(mark.join(row)) for row in rows)
            assert validate_hanoi(text, **puzzle).verdict == verdict, text


@pytest.mark.parametrize(
    "title",
    ["% to from", "Moves (to, from):\n\n```", '"to" "from"', "Pairs (to, from) follow"],
)
def test_a_title_may_name_the_order_of_bare_moves(title):
    puzzle = {"disks": 2, "source": "A", "target": "C"}
    assert validate_hanoi(f"{title}\n1. B A\n2. C A\n3. C B", **puzzle)
    assert validate_hanoi(f"{title}\n(B, A), (C, A), (C, B)", **puzzle)
    assert validate_hanoi(f"{title}\n{THREE}", **puzzle)
    assert validate_hanoi(f"{title}\n(A, B)\n(A, C)\n(B, C)", **puzzle).verdict == "invalid"
    assert validate_hanoi(f"{title}\n(A, B, 1)\n(A, C, 2)", **puzzle).verdict == "unreadable"


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("(row, col)", "({1}, {0})"),
        ('["x", "y"]', "[{0}, {1}]"),
        ("r,c", "{1},{0}"),
        ("(step, row, col)", "({2}, {1}, {0})"),
        ("Path (row, col):", "({0}, {1})"),  # a title, which is passed over as any remark is
    ],
)
def test_names_above_bare_pairs_give_their_order(header, row):
    tour = knight_tour(3, 4)
    text = "\n".join([header, *(row.format(*cell, at) for at, cell in enumerate(tour, 1))])
    assert validate_tour(text, 3, 4).tour == tour
    assert validate_tour(text, 4, 3).verdict == "invalid"


def test_tours_whose_steps_start_again_are_in_doubt_in_every_carrier():
    tours = knight_tour(3, 4), knight_tour(3, 4).backwards()
    cells = [{"step": at, "x": x, "y": y} for tour in tours for at, (x, y) in enumerate(tour, 1)]
    for around in AROUND[:2]:
        assert {*verdicts(validate_tour, cells, around, n=3, m=4).values()} == {"unreadable"}


def test_a_record_may_hold_its_step_in_a_record():
    for moves, verdict in ((MOVES, "valid"), (MOVES[:-1], "invalid")):
        records = [{"step": at, "move": move} for at, move in enumerate(moves, 1)]
        for answer in (records, json.dumps(records)):
            assert validate_hanoi(answer, **PUZZLE).verdict == verdict
    for name in ("position", "pos"):
        cells = [{name: {"row": y, "col": x}} for x, y in knight_tour(3, 4)]
        for answer in (cells, json.dumps(cells)):
            assert validate_tour(answer, 3, 4).tour == knight_tour(3, 4)


@pytest.mark.parametrize(
    ("words", "wording"),
    [
        ("Source: A, Auxiliary: B, Destination: C", "Move disk {disk} from {from} to {to}"),
        ("A = source, B = helper, C = target", "- Move disk {disk} from rod {from} to rod {to}"),
        ("A: source, B: auxiliary, C: destination", "- disk {disk}: {from} -> {to}"),
        ("Source: A Target: C", "Move {from} to {to}"),
        ("All disks moved from A to C", "MOVE DISK {disk} FROM {from} TO {to}"),
    ],
)
def test_words_are_no_header_of_sentences_that_have_as_many(words, wording):
    assert validate_hanoi("\n".join([words, *map(wording.format_map, MOVES)]), **PUZZLE).optimal


@pytest.mark.parametrize("carrier", ["columns", "names and rows"])
def test_a_table_may_stand_under_any_key(carrier):
    document = {"result": OBJECTS[carrier](MOVES)}
    for answer in (document, json.dumps(document), AROUND[1].format(json.dumps(document))):
        assert validate_hanoi(answer, **PUZZLE).optimal


def test_a_line_that_explains_a_tour_is_no_header():
    tour = knight_tour(5)
    for words in ("Row first, column second", "Format: step, x, y"):
        assert validate_tour(f"{words}\n{tour}", 5).tour == tour
    for words, pair in (("Coordinates: x, y", "{0},{1}"), ("Format: y, x", "{1},{0}")):
        text = "\n".join([words, *(pair.format(*cell) for cell in tour)])
        assert validate_tour(text, 5).tour == tour
