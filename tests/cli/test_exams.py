import io
import json
import sys

import pytest

from towertour.puzzles import from_dict, worksheet


def records(text):
    return list(map(json.loads, text.splitlines()))


def test_generate_writes_distinct_puzzles_that_the_seed_fixes(run):
    line = "generate hanoi 5 --distance 12 --variant adjacent --count 20 --seed"
    status, out, err = run(f"{line} 1")
    assert (status, err, out) == (0, "", run(f"{line} 1")[1])
    assert len({record["id"] for record in records(out) + records(run(f"{line} 2")[1])}) > 35
    for record in records(out):
        puzzle = from_dict(record["puzzle"])
        assert list(record) == ["id", "puzzle", "prompt", "solution"]
        assert (puzzle.distance, puzzle.prompt()) == (12, record["prompt"])


def test_generate_mixes_in_a_share_of_unsolvable_tours(run):
    out = run("generate tour 6 5 --holes 4 --remaining 10 --unsolvable 0.25 --count 20")[1]
    solvable = [from_dict(record["puzzle"]).solvable for record in records(out)]
    assert solvable.count(False) == 5
    assert solvable not in (sorted(solvable), sorted(solvable)[::-1])


@pytest.mark.parametrize(("share", "unsolvable"), [(0, 0), (0.001, 1), (0.1, 1), (0.45, 2), (1, 4)])
def test_a_share_above_0_sets_at_least_one_unsolvable_tour(run, share, unsolvable):
    out = run(f"generate tour 6 5 --holes 4 --unsolvable {share} --count 4")[1]
    assert [from_dict(r["puzzle"]).solvable for r in records(out)].count(False) == unsolvable


def test_generate_says_when_there_are_fewer_puzzles(run):
    _, out, err = run("generate hanoi 1 --count 10")
    assert len(records(out)) == 6
    assert "only 6 distinct puzzles" in err


@pytest.mark.parametrize(
    "line", ["hanoi 3 --distance 8", "tour 5 --unsolvable 2", "hanoi 3 --count 0", ""]
)
def test_a_wrong_request_leaves_no_file(run, tmp_path, line):
    assert run(f"generate {line} -o out.jsonl")[:2] == (2, "")
    assert list(tmp_path.iterdir()) == []


@pytest.fixture
def replies(run):
    hanoi, tour = records(run("generate hanoi 3")[1] + run("generate tour 5")[1])
    return [
        hanoi | {"model": "a", "reply": hanoi["solution"]},
        hanoi | {"model": "b", "reply": None},
        tour | {"model": "a", "reply": tour["solution"]},
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_grade_prints_a_table_by_size_or_by_a_field(run, tmp_path, replies, encoding):
    (tmp_path / "r.jsonl").write_bytes(
        "\r\n".join([*map(json.dumps, replies), ""]).encode(encoding)
    )
    assert [line.split() for line in run("grade r.jsonl")[1].splitlines()] == [
        ["puzzle", "count", "correct", "unreadable", "score"],
        ["hanoi", "3", "disks", "2", "50.0%", "50.0%", "0.500"],
        ["tour", "5x5", "1", "100.0%", "0.0%", "1.000"],
        ["all", "3", "66.7%", "33.3%", "0.667"],
    ]
    assert run("grade r.jsonl --by model")[1].splitlines()[2].split() == [
        "b",
        "1",
        "0.0%",
        "100.0%",
        "0.000",
    ]


def test_grade_reports_bad_lines_and_goes_on(run, tmp_path, replies):
    lacking = {key: value for key, value in replies[0].items() if key != "reply"}
    bad = ["{", "[]", json.dumps(lacking), json.dumps(replies[0] | {"puzzle": {}}), "[" * 10**5]
    (tmp_path / "r.jsonl").write_text("\n".join([*bad, "", *map(json.dumps, replies)]))
    status, out, err = run("grade r.jsonl absent.jsonl --json")
    assert status == 2
    assert [record.pop("grade")["score"] for record in records(out)] == [1, 0, 1]
    assert [f"r.jsonl: line {n}:" in err for n in range(1, 7)] == [True] * 5 + [False]
    assert "5 lines not graded" in run("grade r.jsonl")[1]


def test_grade_counts_a_damaged_step_as_unreadable(run, tmp_path, replies):
    reply = replies[0]["solution"].replace("\n</answer>", "\nMove disk 1 from\n</answer>")
    (tmp_path / "r.jsonl").write_text(json.dumps(replies[0] | {"reply": reply}))
    assert run("grade r.jsonl")[1].split()[-3:] == ["0.0%", "100.0%", "0.400"]


def test_grade_gives_each_variant_a_row(run, tmp_path):
    options = ["", "--variant cyclic", "--variant 0-1,1-2"]
    made = records("".join(run(f"generate hanoi 2 {option}")[1] for option in options))
    (tmp_path / "r.jsonl").write_text("\n".join(json.dumps(r | {"reply": ""}) for r in made))
    names = [line.split("  ")[0] for line in run("grade r.jsonl")[1].splitlines()[1:-1]]
    assert names == ["hanoi 2 disks", "hanoi 2 disks, cyclic", "hanoi 2 disks, moves 0-1,1-2"]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("grade r.jsonl --by modle", "no record has the field 'modle'"),
        ("grade r.jsonl absent.jsonl", "cannot read absent.jsonl"),
        ("grade empty.jsonl", "empty.jsonl: it is empty"),
        ("generate tour 8 --unsolvable 0.5 --count 4 -o p", "needs --holes or --remaining"),
        ("generate hanoi 3 -o p.PNG", "cannot write .png files"),
        ("check-tour --holes a1,b3 r.jsonl", "--holes needs the board"),
    ],
)
def test_a_slip_is_named(run, tmp_path, replies, line, complaint):
    (tmp_path / "r.jsonl").write_text(json.dumps(replies[0]))
    (tmp_path / "empty.jsonl").write_text("\n")
    status, out, err = run(line)
    assert (status, complaint in err, "not graded" in out) == (2, True, False)
    assert len(list(tmp_path.iterdir())) == 2


def test_grade_streams_standard_input(run, monkeypatch, replies, capsys):
    class Pipe(io.RawIOBase):
        def __init__(self):
            self.lines, self.printed = [f"{json.dumps(r)}\n".encode() for r in replies], []

        def readable(self):
            return True

        def readinto(self, buffer):
            self.printed.append(capsys.readouterr().out.count("\n"))
            line = self.lines.pop() if self.lines else b""
            buffer[: len(line)] = line
            return len(line)

    pipe = Pipe()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(pipe)))
    assert run("grade - --json")[0] == 0
    assert pipe.printed[:3] == [0, 1, 1]


def test_both_commands_show_progress_on_a_terminal(run, monkeypatch, tmp_path, replies):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    units = []
    (tmp_path / "r.jsonl").write_text(json.dumps(replies[0]))
    monkeypatch.setattr("tqdm.tqdm", lambda items, unit, **_: units.append(unit) or items)
    monkeypatch.setattr(sys, "stderr", Terminal())
    run("generate hanoi 2 -o p.jsonl")
    run("grade r.jsonl")
    assert units == [" puzzles", " replies"]


def test_generate_sets_numbered_puzzles_of_a_level(run):
    status, out, _ = run("generate tour 6 --level easy --count 2")
    puzzles = [from_dict(json.loads(line)["puzzle"]) for line in out.splitlines()]
    assert (status, [puzzle.level for puzzle in puzzles]) == (0, ["easy", "easy"])
    status, _, error = run("generate tour 6 --level easy --remaining 4")
    assert status == 2 and "--remaining" in error


def test_generate_writes_the_same_puzzles_as_a_sheet(run, tmp_path):
    line = "generate tour 5 --level easy --count 3"
    assert run(f"{line} -o sheet.html") == (0, "", "")
    puzzles = [from_dict(record["puzzle"]) for record in records(run(line)[1])]
    assert (tmp_path / "sheet.html").read_text() == worksheet(puzzles)


def test_grade_takes_chat_messages_but_no_other_list(run, tmp_path):
    (record,) = records(run("generate hanoi 3")[1])
    replies = [[{"role": "assistant", "content": record["solution"]}], [[0, 1]]]
    (tmp_path / "r").write_text("\n".join(json.dumps(record | {"reply": r}) for r in replies))
    status, out, err = run("grade r --json")
    assert (status, [line["grade"]["score"] for line in records(out)]) == (2, [1])
    assert 'line 2: a "reply" is text, a list of chat messages or null' in err


MIXED = [
    "hanoi 3",
    "hanoi 3 --variant cyclic",
    "hanoi 2 --variant 0-1,1-2,2-1",
    "tour 5 --level easy",
    "tour 5 --remaining 4",
]


def test_flat_records_hold_the_same_puzzles_and_are_graded_by_outcome(run, tmp_path):
    flat = [records(run(f"generate {line} --flat")[1])[0] for line in MIXED]
    for line, record in zip(MIXED, flat, strict=True):
        (nested,) = records(run(f"generate {line}")[1])
        assert record == nested | {"puzzle": json.dumps(nested["puzzle"])}
        assert from_dict(record["puzzle"]) == from_dict(nested["puzzle"])
    (tmp_path / "r").write_text("\n".join(json.dumps(r | {"reply": r["solution"]}) for r in flat))
    rows = [row.split()[:2] for row in run("grade r --by outcome")[1].splitlines()]
    assert rows == [["outcome", "count"], ["optimal", "3"], ["solved", "2"], ["all", "5"]]


def test_flat_records_of_every_kind_have_one_arrow_schema(run):
    arrow = pytest.importorskip("pyarrow.json")
    files = [run(f"generate {line} --flat")[1].encode() for line in MIXED]
    assert len({str(arrow.read_json(io.BytesIO(file)).schema) for file in files}) == 1


def test_grade_takes_a_folder_and_groups_by_the_new_grade(run, tmp_path):
    (tmp_path / "replies").mkdir()
    record = json.loads(run("generate hanoi 3")[1]) | {"reply": "impossible", "outcome": "stale"}
    for name in ("a.jsonl", "b.jsonl", "b.jsonl~"):
        (tmp_path / "replies" / name).write_text(json.dumps(record))
    status, out, _ = run("grade replies --by outcome")
    assert (status, out.splitlines()[1].split()[:2]) == (0, ["gave_up", "2"])
