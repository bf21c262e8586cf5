import errno
import io
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from towertour import (
    Board,
    HanoiSolution,
    Tour,
    count_tours,
    format_moves,
    format_tour,
    iter_tours,
    knight_tour,
    player,
    solve_hanoi,
    warnsdorff,
)
from towertour._cli import check, solve
from towertour._cli.parser import EXAMPLES

COMMAND = [sys.executable, "-m", "towertour"]


def test_the_solvers_print_what_the_library_formats(run):
    moves = format_moves(solve_hanoi(5, 1, 3, towers=4), "letters")
    assert run("hanoi 5 --source 1 --target 3 --towers 4 --format letters")[1].splitlines() == [
        *moves
    ]
    tour = knight_tour(
        6, 7, type="open", structured=True, start=(-1, 5), shift_x=-3, shift_y=4, seed=2
    )
    printed = run(
        "tour 6 7 --type open --structured --start -1,5 --shift -3,4 --seed 2 --format csv"
    )
    assert printed == (0, "\n".join(format_tour(tour, "csv")) + "\n", "")


def test_every_example_in_the_help_works(run, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO())  # a game is left at once
    (tmp_path / "puzzle.txt").write_text("1 . . .\n. . . .\n. . . 12")
    (tmp_path / "replies.jsonl").write_text(
        run("generate hanoi 2")[1].replace('"solution"', '"model": "a", "reply"')
    )
    (tmp_path / "answers").mkdir()
    for name in ("moves.txt", "answers/ann.txt"):
        run(f"hanoi 3 --format letters -o {name}")
    for name, examples in EXAMPLES.items():
        for example in examples:
            assert example in run(f"{name} --help")[1]
            assert run(example)[::2] == (int(name.startswith("play")), ""), example


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("tour 5 --type closed", 1, "even number of cells"),
        ("tour 0", 2, "n must be"),
        ("tour 8 --start z9", 2, "a1 to h8"),
        ("tour 8 --shift 3", 2, "two integers"),
        ("tour 5000", 2, "--format cells"),
        ("tour 400 -o big.svg", 2, "past the limit"),
        ("tour 8 --animate", 2, ".svg"),
        ("tour 8 -o tour.jpg", 2, ".svg or .png"),
        ("tour 8 -o absent/tour.txt", 2, "cannot write absent/tour.txt"),
        ("tour 8 -o .", 2, "cannot write"),
        ("hanoi three", 2, "invalid int"),
        ("hanoi 3 --target 3", 2, "target must be"),
        ("check-hanoi - --disks 1 --towers 2", 2, "3 or more"),
        ("check-tour a b -o x.svg", 2, "one FILE"),
        ("", 2, "COMMAND"),
    ],
)
def test_a_mistake_gets_a_message_and_leaves_no_file(run, tmp_path, line, status, message):
    code, out, err = run(line)
    assert (code, out, message in err) == (status, "", True)
    assert list(tmp_path.iterdir()) == []


def test_checking_goes_on_past_bad_files_and_exits_with_the_worst(run, tmp_path):
    run("tour 6 -o good.csv")
    (tmp_path / "wrong.txt").write_text("a1 b3 b4 c6")
    (tmp_path / "deep.txt").write_text("[" * 999)
    assert run("check-tour good.csv")[0] == 0
    assert run("check-tour wrong.txt --board 6 good.csv")[0] == 1
    status, out, _ = run("check-tour absent.txt deep.txt wrong.txt good.csv --json")
    reports = list(map(json.loads, out.splitlines()))
    assert status == 2
    assert [report["file"] for report in reports] == [
        "absent.txt",
        "deep.txt",
        "wrong.txt",
        "good.csv",
    ]
    assert [report["valid"] for report in reports] == [False, False, False, True]


def test_standard_input_is_read_as_bytes():
    text = "A → C\n☃ so".encode("utf-16")
    narrow = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        [*COMMAND, "check-hanoi", "-", "--disks=1"], input=text, capture_output=True, env=narrow
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert rb"\u2603" in done.stdout


def test_the_suffix_picks_the_format(run, tmp_path):
    for name in ("t.json", "t.csv", "t.svg", "t.png"):
        assert run(f"tour 5 -o {name}") == (0, "", "")
    starts = [(tmp_path / f"t.{end}").read_bytes()[:4] for end in ("json", "csv", "svg", "png")]
    assert starts == [b'{"fo', b"x,y\n", b"<svg", b"\x89PNG"]


def test_an_interrupted_write_keeps_the_old_file(run, tmp_path, monkeypatch):
    def interrupted(*_, **__):
        yield from ["a line"] * 100_000
        raise KeyboardInterrupt

    (tmp_path / "moves.txt").write_text("old")
    monkeypatch.setattr(solve, "format_moves", interrupted)
    assert run("hanoi 3 -o moves.txt") == (130, "", "")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("moves.txt", "old")]


@pytest.mark.parametrize("line", ["hanoi 100", "tour 1000000000 --format json"])
def test_a_closed_pipe_makes_no_noise(line):
    pipe = subprocess.PIPE
    with subprocess.Popen([*COMMAND, *line.split()], stdout=pipe, stderr=pipe) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize(
    ("line", "status"),
    [("hanoi 3", 0), ("check-tour r.jsonl", 2), ("grade r.jsonl --json", 2), ("play hanoi 2", 1)],
)
def test_a_closed_pipe_is_as_quiet_in_the_form_that_windows_gives_it(
    run, monkeypatch, line, status
):
    class Closed(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    Path("r.jsonl").write_text(run("generate hanoi 2")[1].replace('"solution"', '"reply"'))
    monkeypatch.setattr(sys, "stdout", Closed())
    assert run(line) == (status, "", "")


def test_a_terminal_gets_a_progress_bar(run, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    totals = []
    monkeypatch.setattr("tqdm.tqdm", lambda items, total, **_: totals.append(total) or items)
    run("hanoi 4 -o moves.txt")
    monkeypatch.setattr(sys, "stderr", Terminal())
    run("hanoi 3 -o moves.txt")
    assert totals == [7]


def test_the_manual_s_transcript_is_true(run):
    page = (Path(__file__).parents[2] / "docs" / "command.md").read_text("utf-8")
    steps = page.split("```console")[1].split("```")[0].split("$ towertour ")[1:]
    assert steps
    for step in steps:
        line, _, printed = step.partition("\n")
        assert run(line)[1:] == (printed, "")


def test_a_level_is_solved_and_checked_from_a_file_or_from_options(run, tmp_path):
    (tmp_path / "level.txt").write_bytes(
        "#....\r\n.....\r\n.....\r\n.....\r\n.....\r\n".encode("utf-16")
    )
    demands = "--beginning a1,b3 --end c2"
    assert run(f"tour --board-file level.txt {demands} --pattern random -o t.txt") == (0, "", "")
    assert run(f"check-tour t.txt --board-file level.txt {demands} --strict")[0] == 0
    assert run("check-tour t.txt --board 5 --holes 0,0 --beginning '0,4 1,2'")[0] == 0
    assert "it ends at" in run("check-tour t.txt --board 5 --holes a5 --end d1")[1]
    assert run("check-tour t.txt --board 5")[0] == 1
    assert run("tour 8 --holes a1,h8")[0] == 1
    for line in (
        "tour",
        "tour 5 --board-file level.txt",
        "tour 5 --holes z9",
        "tour --board-file t.txt",
    ):
        assert run(line)[0] == 2


def test_the_checkers_take_strict_first_disk_and_order(run, tmp_path):
    (tmp_path / "moves.txt").write_text("Here:\nMove disk 1 from A to C")
    puzzle = "check-hanoi moves.txt --disks 1 --source A --target C"
    assert [run(f"{puzzle} {more}")[0] for more in ("", "--strict", "--first-disk 0")] == [0, 2, 1]
    status, _, advice = run("check-hanoi moves.txt")
    assert (status, "add --disks, --start or --goal" in advice) == (2, True)
    (tmp_path / "tour.txt").write_text(str([(y, x) for x, y in knight_tour(5, 6)]))
    assert [run(f"check-tour tour.txt --board 5x6 --order {o}")[0] for o in ("row,col", "x,y")] == [
        0,
        1,
    ]


def test_a_variant_is_solved_and_checked(run):
    assert run("hanoi 3 --source A --target c --variant cyclic --format letters -o m.txt")[0] == 0
    check = "check-hanoi m.txt --disks 3 --source A --target C --variant"
    assert "21 moves, which is optimal" in run(f"{check} 0-1,1-2,2-0")[1]
    assert run(f"{check} adjacent")[0] == 1
    assert [run(f"hanoi 2 --variant {v}")[0] for v in ("0-1", "0-3", "1-1", "round")] == [
        1,
        2,
        2,
        2,
    ]


def test_two_dashes_end_the_options(run, tmp_path):
    (tmp_path / "--json").write_text(str(knight_tour(5)))
    assert run("check-tour --board 5 -- --json")[:2] == run("check-tour ./--json --board 5")[:2]
    assert run("check-tour --board 5 -- --json")[1].startswith("valid")
    assert run("hanoi -- 2")[0] == 0


def test_output_respects_read_only_files_and_folders(run, tmp_path):
    kept = tmp_path / "kept.txt"
    kept.write_text("old")
    kept.chmod(0o444)
    for target, cause in (("kept.txt", "read-only"), ("newdir/", "folder")):
        status, _, err = run(f"hanoi 2 -o {target}")
        assert (status, cause in err, "Traceback" in err) == (2, True, False)
    assert (kept.read_text(), sorted(os.listdir(tmp_path))) == ("old", ["kept.txt"])


@pytest.mark.skipif(os.name != "posix", reason="on Windows, a symbolic link takes a privilege")
def test_a_loop_of_links_is_no_output(run, tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    status, _, err = run("hanoi 2 -o loop")
    assert (status, "links" in err, os.listdir(tmp_path)) == (2, True, ["loop"])


@pytest.mark.skipif(os.name != "posix", reason="there is no SIGHUP")
@pytest.mark.parametrize(("name", "status"), [("SIGHUP", 129), ("SIGINT", 130), ("SIGTERM", 143)])
def test_a_signal_gives_its_own_status_and_removes_the_draft_beside_the_target(
    tmp_path, name, status
):
    def heed_it():  # the tests themselves may run under nohup
        signal.signal(signal.Signals[name], signal.SIG_DFL)

    command = [*COMMAND, "hanoi", "60", "-o", "moves.txt"]
    with subprocess.Popen(command, cwd=tmp_path, preexec_fn=heed_it) as process:
        while not (drafts := list(tmp_path.iterdir())) and process.poll() is None:
            time.sleep(0.01)
        is_file = drafts[0].is_file()
        process.send_signal(signal.Signals[name])
    assert (is_file, list(tmp_path.iterdir()), process.returncode) == (True, [], status)


@pytest.mark.parametrize(
    "line", ["check-tour {0} {0}", "hanoi 2 -o {0}/x", "grade {0}", "hanoi 2 {0}"]
)
def test_control_characters_never_reach_the_terminal(run, line):
    _, out, err = run(line.format("'a\x1b[2J\x07b'"))
    assert r"a\x1b[2J\x07b" in out + err
    assert (out + err).replace("\n", "").isprintable()


def test_letters_and_bare_are_for_pictures(run, tmp_path):
    assert run("hanoi 2 --letters -o h.svg")[0] == run("tour 6 --bare -o t.svg")[0] == 0
    assert "disk 1: A to C" in (tmp_path / "h.svg").read_text()
    assert "<rect" not in (tmp_path / "t.svg").read_text()
    assert run("hanoi 2 --letters")[0] == run("tour 6 --bare --animate -o t.svg")[0] == 2


def test_running_out_of_memory_is_one_line_and_status_2(run, monkeypatch, tmp_path):
    def greedy(*_, **__):
        raise MemoryError

    monkeypatch.setattr(check, "read_input", greedy)
    monkeypatch.setattr(solve, "knight_tour", greedy)
    (tmp_path / "moves.txt").write_text("A -> C")
    for line in ("check-hanoi moves.txt --disks 3", "tour 8"):
        status, out, err = run(line)
        assert (status, (out + err).count("\n"), "not enough memory" in out + err) == (2, 1, True)


def test_count_prints_the_number_however_long(run, monkeypatch):
    assert run("count 5 --start a1") == (0, "304\n", "")
    assert run("count 3 10 --type closed --undirected") == (0, "16\n", "")
    assert run("count 4 --holes a1 --end b3")[:2] == (
        0,
        f"{count_tours(Board(4, 4, holes=['a1']), end='b3')}\n",
    )
    status, _, err = run("count 8")
    assert (status, "within reach" in err) == (2, True)
    monkeypatch.setattr(solve, "number_of_tours", lambda *_: 10**5000)
    assert run("count 3 9999")[1] == "1" + "0" * 5000 + "\n"


def test_a_grid_of_clues_stands_in_for_the_size(run, tmp_path):
    (tmp_path / "clues.txt").write_text("1 . . . .\n. . . . .\n. . 7 . .\n. . . . .\n. . . . .\n")
    tours = [t for t in iter_tours(5, start=(0, 0)) if t[6] == (2, 2)]
    assert run("count --clues clues.txt")[:2] == (0, f"{len(tours)}\n")
    assert run("tour --clues clues.txt -o tour.txt")[0] == 0
    assert run("check-tour tour.txt --clues clues.txt")[0] == 0
    (tmp_path / "ones.txt").write_text(" ".join(f"({x + 1}, {y + 1})" for x, y in tours[0]))
    assert run("check-tour ones.txt --clues clues.txt")[0] == 0
    (tmp_path / "other.txt").write_text(str(tours[0].backwards()))
    status, out, _ = run("check-tour other.txt --clues clues.txt")
    assert status == 1 and "but the clue 1 is on a5" in out
    status, _, error = run("tour 5 --clues clues.txt")
    assert status == 2 and "give the board once" in error


def test_tour_says_if_the_clues_have_several_solutions(run):
    assert run("count 4 3 --clues a3=1")[1] == "2\n"
    status, out, err = run("tour 4 3 --clues a3=1")
    assert (status, len(out.splitlines()), "several solutions" in err) == (0, 3, True)
    assert run("tour 4 3 --clues a3=1,d1=12")[::2] == (0, "")


def test_count_says_how_it_counted_only_at_a_terminal(run, monkeypatch):
    assert run("count 3 4") == (0, "16\n", "")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "each direction apart" in run("count 3 4")[2]
    assert "its reverse as one" in run("count 3 4 --undirected")[2]
    assert "whichever start" in run("count 3 10 --type closed --undirected")[2]
    assert "each order" in run("count 3 4 --start a1")[2]


def test_clues_can_be_listed_beside_the_board(run):
    holed = Board(5, 5, holes=["a5"])
    clues = {holed.square(knight_tour(holed)[step - 1]): step for step in (3, 11)}
    options = f"--holes a5 --clues {','.join(f'{at}={step}' for at, step in clues.items())}"
    assert run(f"count 5 {options}")[1] == f"{count_tours(holed, clues=clues)}\n"
    assert run(f"tour 5 {options} -o tour.txt")[0] == 0
    assert run(f"check-tour tour.txt --board 5 {options}")[0] == 0
    assert run(f"check-tour tour.txt --board 5 {options.replace('=3', '=5')}")[0] == 1
    assert "needs the board" in run("tour --clues a1=1")[2]
    assert "a1 has two clues" in run("tour 5 --clues a1=1,a1=3")[2]


def test_warnsdorff_s_walk_is_a_grid_and_has_status_1_if_it_is_stuck(run):
    assert run("tour 8 --warnsdorff") == (0, f"{Tour.from_cells(warnsdorff(Board(8), 'a8'))}\n", "")
    assert run("tour 3 --warnsdorff --start a1 --holes a3") == (
        1,
        "# . .\n. . 2\n1 . .\n",
        "towertour: Warnsdorff's rule is stuck on c2, with 6 cells left\n",
    )
    for more in ("--type closed", "--seed 1", "--format csv", "-o walk.json", "--start z9"):
        assert run(f"tour 8 --warnsdorff {more}")[:2] == (2, "")


def test_a_stuck_walk_is_a_lesson_and_not_invalid(run, tmp_path):
    for name in ("walk.html", "walk.svg"):
        assert run(f"tour 4 --warnsdorff --start b1 --letters -o {name}") == (0, "", "")
    assert (tmp_path / "walk.html").read_text() == player(Board(4), letters=True, start="b1")
    picture = (tmp_path / "walk.svg").read_text()
    assert ("is stuck on" in picture, "invalid" in picture) == (True, False)


def test_a_name_that_ends_in_html_gets_the_player(run, tmp_path):
    (tmp_path / "moves.txt").write_text("A -> B, A -> B")
    assert run("hanoi 2 --letters -o a.html")[0] == run("tour 5 -o b.HTML")[0] == 0
    assert run("check-hanoi moves.txt --disks 2 -o c.html")[0] == 1
    assert (tmp_path / "a.html").read_text() == player(HanoiSolution(2), letters=True)
    assert (tmp_path / "b.HTML").read_text() == player(knight_tour(5))
    assert "Move 2 of 2: disk 2 from A to B" in (tmp_path / "c.html").read_text()
    assert run("tour 5 --bare -o d.html")[0] == run("hanoi 11 -o d.html")[0] == 2
    assert not (tmp_path / "d.html").exists()


@pytest.mark.parametrize("line", ["tour 5 -- -x", "tour 5 5 -- -x", "hanoi -- -x"])
def test_an_argument_after_the_options_is_quoted_as_it_was_typed(run, line):
    status, _, err = run(line)
    assert status == 2
    assert err.rstrip("'\n").endswith((" -x", "'-x"))


@pytest.mark.parametrize(
    "line", ["grade -", "check-tour -", "check-hanoi - --disks 3", "tour --clues -"]
)
def test_closed_standard_input_is_one_line(run, monkeypatch, line):
    monkeypatch.setattr("sys.stdin", None)
    status, out, err = run(line)
    assert (status, (out + err).count("\n")) == (2, 1)
    assert "standard input is closed" in out + err


def test_closed_standard_error_does_not_stop_the_work(run, monkeypatch):
    monkeypatch.setattr("sys.stderr", None)
    assert run("hanoi 1 --format letters")[:2] == (0, "Move disk 1 from A to B\n")
    assert run("tour 3")[:2] == (1, "")


def test_closed_standard_output_matters_only_if_the_result_goes_there(run, monkeypatch, tmp_path):
    monkeypatch.setattr("sys.stdout", None)
    assert (run("tour 5")[0], run("tour 5 -o t.txt")[0]) == (2, 0)
    assert (tmp_path / "t.txt").read_text() == f"{knight_tour(5)}\n"
