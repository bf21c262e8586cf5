"""towertour play."""

import io
import os
import signal
import subprocess
import sys

import pytest

from towertour import LimitError
from towertour.puzzles import HanoiGame


@pytest.fixture
def play(run, monkeypatch):
    def play(options, typed, is_terminal=False):
        keys = io.TextIOWrapper(io.BytesIO(typed.encode("latin-1")), "utf-8", newline="\n")
        keys.isatty = lambda: is_terminal
        monkeypatch.setattr(sys, "stdin", keys)
        status, out, err = run(f"play {options}")
        assert err == ""
        return status, out

    return play


@pytest.mark.parametrize(
    ("options", "typed", "status", "said"),
    [
        ("hanoi 2 --target C", "ab\nA C\n\nb to c\nnever read", 0, "won after 3 moves"),
        ("hanoi 2", "A B\nA B\n", 1, "puts disk 2 on the smaller disk 1"),
        ("hanoi 2", "A B\n Undo \nHINT\n", 1, "Hint: Move disk 1 from A to C"),
        ("hanoi 1", "\xef\xbb\xbfhint\rA B\r", 0, "Hint: "),
        ("hanoi 2", "undo\n", 1, "nothing to undo"),
        ("hanoi 1", "quit\nA B\n", 1, "Type a move"),
        ("hanoi 1", "\xff\x1b[2J\x07\nA B", 0, "Mistake"),
        ("hanoi --start BD --goal DD --towers 4", "B D\n", 0, "won after 1 move"),
        ("hanoi 1 --variant 1-0", "hint\nimpossible\n", 0, "no solution from here"),
        ("hanoi 1", "impossible\nundo\nA B\n", 1, "lost"),
        ("tour 3 --holes b2 --type closed", "a1\nb3 c1 a2 c3\nb1 a3 c2\n", 0, "won after 8"),
        ("tour 4 3 --beginning a1,c2", "a3\nhelp\n", 1, "stands on a3, at step 3"),
        ("tour 5 --start a1 --clues c2=2", "b3\nhint\n", 1, "Hint: c2"),
    ],
)
def test_a_game_is_played_from_lines(play, options, typed, status, said):
    code, out = play(options, typed)
    assert (code, said in out, out.replace("\n", "").isprintable()) == (status, True, True)


def test_at_a_terminal_a_lost_game_waits_for_an_undo(play):
    assert play("hanoi 1", "impossible\nundo\nA B\n", is_terminal=True)[0] == 0
    assert play("hanoi 1", "impossible\nA B\n", is_terminal=True)[0] == 1


def test_a_hint_past_the_limit_does_not_end_the_game(play, monkeypatch):
    def refuse(_):
        raise LimitError("this is too far")

    monkeypatch.setattr(HanoiGame, "hint", refuse)
    status, out = play("hanoi 1", "hint\nA B\n")
    assert (status, "no hint: this is too far" in out) == (0, True)


@pytest.mark.parametrize(
    "options", ["", "hanoi", "hanoi 0", "hanoi --start AD", "tour", "tour 6 --structured"]
)
def test_a_wrong_call_has_status_2(run, options):
    assert run(f"play {options}")[:2] == (2, "")


def test_closed_standard_input_leaves_the_game(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    assert run("play tour 5")[::2] == (1, "")


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="signals differ")
def test_a_program_sees_each_turn_at_once_and_an_interrupt_is_quiet():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, "-m", "towertour", "play", "hanoi", "2"],
        env={name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes,
    ) as process:
        process.stdin.write(b"A C\n")
        process.stdin.flush()
        assert any(line.startswith(b"C: 1") for line in process.stdout)
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, b"")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_piped_lines_are_decoded_as_an_answer_is(run, monkeypatch, encoding):
    data = "A –> B\r\nA –> C\r\nB –> C\r\n".encode(encoding)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
    status, out, _ = run("play hanoi 2 --target C")
    assert (status, "Mistake" in out) == (0, False)
