import json
import pickle
import re
from collections import deque
from enum import Enum
from itertools import permutations, product
from types import SimpleNamespace

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import naive
from tests.read.answers import PIECES
from towertour import Board, LimitError, Towers, format_moves, knight_tour, solve_between
from towertour.puzzles import HanoiPuzzle, TourPuzzle, from_dict

seeds = st.integers(0, 10**6)
hanoi_puzzles = st.builds(
    HanoiPuzzle.random,
    st.integers(1, 4),
    towers=st.integers(3, 4),
    variant=st.sampled_from([None, None, "cyclic", "adjacent", [(0, 1), (1, 2)]]),
    seed=seeds,
)
solvable_tours = st.builds(
    TourPuzzle.random,
    st.just(6),
    holes=st.sampled_from([0, 2, 6]),
    type=st.sampled_from([None, "open", "closed"]),
    remaining=st.none() | st.integers(1, 20),
    seed=seeds,
)
unsolvable = st.builds(
    TourPuzzle.random,
    st.just(5),
    holes=st.integers(2, 4),
    remaining=st.none() | st.integers(4, 12),
    solvable=st.just(False),
    seed=seeds,
) | st.just(HanoiPuzzle([[1, 0], [], []], [[], [1, 0], []], variant=[(0, 1)]))
puzzles = hanoi_puzzles | solvable_tours | unsolvable

HANOI = HanoiPuzzle(Towers.stacked(2), Towers.stacked(2, 2))
WALK = "a1 b3 a5 c4 e5 d3 e1 c2 a3 b5 d4 e2 c1 a2 b4 d5 e3 d1 b2 a4 c5 e4 d2 b1 c3".split()  # noqa: SIM905
BEGUN = TourPuzzle(Board(5, 5), beginning=WALK[:15])


def tagged(text):
    return f"Let me see.\n<answer>{text}</answer>"


def steps_of(puzzle):
    text = puzzle.solution().removeprefix("<answer>\n").removesuffix("\n</answer>")
    return text.split("\n" if isinstance(puzzle, HanoiPuzzle) else " ")


def places(position):
    return tuple(tower for _, tower in sorted((d, at) for at, t in enumerate(position) for d in t))


@given(puzzles)
def test_a_puzzle_s_own_solution_scores_1_and_its_prompt_0(puzzle):
    grade, prompt = puzzle.grade(puzzle.solution()), puzzle.prompt()
    assert (grade.score, grade.correct) == (1, True)
    assert grade.report is None or "not a tour" not in str(grade.report)
    assert "</answer>" not in prompt
    for echo in (prompt, tagged(prompt), *map(tagged, prompt.split("\n\n"))):
        assert puzzle.grade(echo).score == 0


@given(puzzles)
def test_a_puzzle_survives_json_and_pickling(puzzle):
    for copy in (
        from_dict(json.loads(json.dumps(puzzle.as_dict()))),
        pickle.loads(pickle.dumps(puzzle)),
    ):
        assert (copy, copy.prompt(), copy.solution()) == (
            puzzle,
            puzzle.prompt(),
            puzzle.solution(),
        )


@given(
    puzzles,
    st.text() | st.binary() | st.none() | st.lists(PIECES, max_size=20).map("".join),
    st.integers(0, 400),
)
def test_any_reply_scores_from_0_to_1_and_correct_ones_highest(puzzle, junk, at):
    right = puzzle.solution()
    for reply in (junk, tagged(junk), f"{right[:at]}{junk}{right[at:]}"):
        grade = puzzle.grade(reply)
        assert 0.5 < grade.score <= 1 if grade.correct else 0 <= grade.score <= 0.4
        assert json.loads(json.dumps(grade.as_dict()))["score"] == grade.score


@given(hanoi_puzzles | solvable_tours)
def test_one_more_step_along_a_best_solution_never_lowers_the_score(puzzle):
    steps = steps_of(puzzle)[:40]
    scores = [puzzle.grade(tagged("\n".join(steps[:made]))).score for made in range(len(steps) + 1)]
    assert scores == sorted(scores)
    assert scores[0] == 0 < scores[-1]


@given(hanoi_puzzles, st.integers(1, 12), seeds)
def test_distance_is_a_dial_that_agrees_with_a_naive_search(like, distance, seed):
    disks, towers = len(places(like.start)), len(like.start)
    allowed = {
        "cyclic": [(t, (t + 1) % towers) for t in range(towers)],
        "adjacent": [(a, b) for a, b in permutations(range(towers), 2) if abs(a - b) == 1],
    }.get(like.variant, like.variant)
    assert (
        like.distance
        == naive.distances_from(places(like.start), towers, allowed)[places(like.goal)]
    )
    try:
        puzzle = HanoiPuzzle.random(
            disks, towers=towers, distance=distance, variant=like.variant, seed=seed
        )
    except ValueError:
        starts = product(range(towers), repeat=disks)
        assert all(
            max(naive.distances_from(s, towers, allowed).values()) < distance for s in starts
        )
    else:
        found = naive.distances_from(places(puzzle.start), towers, allowed)[places(puzzle.goal)]
        assert puzzle.distance == found == distance


def test_the_dial_reaches_both_of_its_ends_with_varied_puzzles():
    for distance in (1, 30, 63):
        assert len({HanoiPuzzle.random(6, distance=distance, seed=seed) for seed in range(30)}) > 20
    assert HanoiPuzzle.random(300, distance=2**299 + 7).distance == 2**299 + 7
    assert HanoiPuzzle.random(5, distance=242, variant="adjacent").distance == 242
    assert HanoiPuzzle.random(30, towers=4, distance=6).distance == 6
    with pytest.raises(ValueError, match="farthest found are 63"):
        HanoiPuzzle.random(6, distance=64)


@given(st.integers(0, 30), st.none() | st.integers(1, 25), seeds)
def test_a_random_tour_puzzle_is_as_asked(holes, remaining, seed):
    puzzle = TourPuzzle.random(8, 7, holes=holes // 2, remaining=remaining, seed=seed)
    board, played = puzzle.board, list(puzzle.beginning or [])
    assert (board.width, board.height, len(board.holes)) == (8, 7, holes // 2)
    assert board.size - len(played) == remaining if remaining else puzzle.start in board
    rest = [("abcdefgh".index(name[0]), 7 - int(name[1])) for name in steps_of(puzzle)]
    assert naive.is_tour(played[: len(played) * (len(played) > 1)] + rest, 8, 7, holes=board.holes)


@given(unsolvable.filter(lambda puzzle: isinstance(puzzle, TourPuzzle)))
def test_an_unsolvable_puzzle_passes_the_count_of_the_colours(puzzle):
    start = puzzle.start or puzzle.beginning[0]
    own = sum((x + y) % 2 == sum(start) % 2 for x, y in puzzle.board)
    assert (puzzle.solvable, own) == (False, (puzzle.board.size + 1) // 2)
    assert puzzle.grade(tagged("IMPOSSIBLE.")).outcome == "impossible"


@pytest.mark.parametrize(
    ("reply", "outcome", "score"),
    [
        ("A->B, A->C, B->C", "optimal", 1),
        ("A->C, C->B, A->C, B->C", "solved", 0.5 + 0.5 * 3 / 4),
        ("A->B, A->C", "unsolved", 0.4 * 2 / 3),
        ("A->B, A->C, C->B", "larger_on_smaller", 0.4 * 2 / 3),
        ("A->C", "unsolved", 0),
        ("A->B\nA->C\nC->B\nbanana\nB->C", "larger_on_smaller", 0.4 * 2 / 3),
        (
            "Move disk 0 from A to B\nMove disk 1 from A to C\nMove disk 0 from B to C",
            "not_on_top",
            0,
        ),
        ("A->B, A->C, B->C\nimpossible", "unreadable", 0),
        ("A->C\nA->C\nA->B\nA->C\nB->C", "larger_on_smaller", 0),
        ("impossible", "gave_up", 0),
        ("I cannot do this.", "unreadable", 0),
        ("[" * 5000, "unreadable", 0),
        ("9" * 5000, "unreadable", 0),
    ],
)
def test_the_score_of_a_hanoi_reply(reply, outcome, score):
    grade = HANOI.grade(tagged(reply))
    assert (grade.outcome, grade.score) == (outcome, pytest.approx(score))


def test_progress_in_hanoi_ends_at_the_last_legal_position():
    puzzle = HanoiPuzzle.random(5, distance=20)
    lines = list(format_moves(solve_between(puzzle.start, puzzle.goal), "letters"))
    assert puzzle.grade(tagged("\n".join(lines[:15] + lines[14:]))).score == pytest.approx(0.3)


@pytest.mark.parametrize("repeated", [0, 14, 15])
def test_a_reply_may_repeat_the_beginning_or_its_last_cell_or_just_go_on(repeated):
    assert BEGUN.grade(tagged(" ".join(WALK[repeated:]))).score == 1
    assert BEGUN.grade(tagged(" ".join(WALK[repeated:20]))).score == pytest.approx(0.4 * 5 / 10)


def test_progress_on_a_tour_ends_at_a_fault_or_a_dead_end():
    assert BEGUN.grade(tagged("d5 e3 a1 d1")).score == pytest.approx(0.4 * 2 / 10)
    lost = BEGUN.grade(tagged("d5 c3 b1 d2 e4 c5 a4 b2 d1"))
    assert (lost.outcome, lost.report.visited) == ("unvisited", 24)
    assert BEGUN.grade(tagged("d5 e3 d1 c3 b1")).score == pytest.approx(0.4 * 5 / 10)
    assert BEGUN.grade(tagged("d5 e3 d1 b2 a4 c3 e4")).score == pytest.approx(0.4 * 6 / 10)
    assert BEGUN.grade(tagged(" ".join(WALK[:15]))).score == 0
    other = " ".join(re.findall(r"\w+", TourPuzzle(Board(5, 5), start="e1").solution())[1:-1])
    assert BEGUN.grade(tagged(other)).score == 0
    assert not TourPuzzle(Board(5, 5), beginning=WALK[:24]).grade(tagged("12")).correct


@pytest.mark.parametrize(
    "reply",
    [
        "<think><answer>impossible</answer></think>",
        "<answer>impossible, or perhaps a1</answer>",
        "It is impossible.",
        "<answer>impossible</answer> no: <answer>c4 e5",
    ],
)
def test_only_the_word_alone_in_the_answer_is_a_claim(reply):
    assert TourPuzzle(Board(4, 4)).grade(reply).score == 0


@pytest.mark.parametrize(
    "form",
    [
        "<answer>@",
        "<answer>@<|im_end|>",
        "<answer>x</answer> No: <answer>\n@\n",
        "<answer>**@**</answer>",
        "<answer>\n```\n@\n```\n</answer>",
        "<answer>```text\n@\n```</answer>",
        "<answer>`@`</answer>",
        r"<answer>$\boxed{\text{@}}$</answer>",
        '<answer>{"answer": "@"}</answer>',
        "<answer><solution>@</solution></answer>",
        '{"reasoning": "Is it impossible?", "answer": "@"}',
        "<think>Use <answer> tags.</think> Is it impossible? <solution>@</solution>",
        "<solution>Is it impossible? <answer>@</answer></solution>",
        "I write steps or impossible in <answer> tags, if not impossible. <answer>@</answer>",
        "<answer>@</answer> I used <answer></answer> tags, as asked.",
        "<answer>@</answer> The <answer> tags hold steps or the word impossible.",
    ],
)
def test_a_claim_is_read_in_the_same_forms_as_a_solution(form):
    claim = form.replace("@", "impossible")
    assert BEGUN.grade(form.replace("@", " ".join(WALK[15:]))).score == 1
    assert TourPuzzle(Board(4, 4)).grade(claim).outcome == "impossible"
    assert HANOI.grade(claim.encode()).outcome == "gave_up"


@pytest.mark.parametrize(
    "form",
    [
        '{"tour": "@", "or": "Impossible"}',
    ],
)
def test_steps_together_with_a_claim_earn_nothing(form):
    for puzzle, steps in [(BEGUN, WALK[15:]), (TourPuzzle(Board(4, 4)), ["a1", "b3"])]:
        for reply in (form.replace("@", " ".join(steps)), " impossible\n".join([*steps, ""])):
            grade = puzzle.grade(tagged(reply))
            assert (grade.score, grade.outcome) == (0, "unreadable")
    assert HANOI.grade(tagged(form.replace("@", "A->B, A->C, B->C"))).outcome == "unreadable"


@pytest.mark.parametrize("variant", [[(0, 1), (1, 2)], [(0, 1), (1, 0), (1, 2)], [(2, 0)]])
def test_the_dial_reaches_its_end_where_moves_cannot_be_undone(variant):
    starts = product(range(3), repeat=4)
    most = max(max(naive.distances_from(start, 3, variant).values()) for start in starts)
    for seed in range(5):
        assert HanoiPuzzle.random(10, variant=variant, distance=most, seed=seed).distance == most


def test_a_prompt_is_plain_english_at_the_extremes():
    last = TourPuzzle(Board(5, 5), beginning=WALK[:24]).prompt()
    assert "the name of the one square" in last
    assert "The numbered squares count as visited" in last
    assert "after z come aa" in TourPuzzle(Board(27, 3)).prompt()
    stuck = HanoiPuzzle([[0], [], []], [[], [0], []], variant=[]).prompt()
    assert "1 disk, numbered 1." in stuck
    assert "No move is allowed" in stuck


def test_a_prompt_does_not_reveal_whether_there_is_a_solution():
    prompts = [TourPuzzle(Board(5, 5), start=start).prompt() for start in ("a1", "b1")]
    assert len({re.sub(r"[ab]1|(?m:^1 \|.*)", "", prompt) for prompt in prompts}) == 1


def test_a_puzzle_that_cannot_be_set_is_refused_when_it_is_built():
    for build, error in [
        (lambda: HanoiPuzzle(Towers.stacked(2), Towers.stacked(2)), "nothing to do"),
        (lambda: TourPuzzle(Board(5, 5), beginning=knight_tour(5)), "nothing to do"),
        (lambda: TourPuzzle.random(5, remaining=25), "remaining must be less"),
        (lambda: TourPuzzle.random(8, solvable=False), "found no unsolvable"),
        (lambda: TourPuzzle.random(5, type="closed"), "even number of cells, .* has 25"),
        (lambda: TourPuzzle.random(8, holes=3, type="closed"), "even number of cells, .* has 61"),
        (lambda: TourPuzzle.random(4, type="closed"), "found no solvable closed"),
        (lambda: HanoiPuzzle.random(3, variant=[]), "allows no move"),
        (lambda: from_dict(HANOI.as_dict() | {"version": 3}), "version 3"),
        (lambda: from_dict(HANOI.as_dict() | {"goal": 3}), "damaged"),
        (lambda: TourPuzzle.from_dict(HANOI.as_dict()), "kind 'hanoi'"),
    ]:
        with pytest.raises(ValueError, match=error):
            build()
    with pytest.raises(LimitError):
        HanoiPuzzle(Towers.stacked(50, towers=4).apply((0, 2)), Towers.stacked(50, 1, towers=4))


def test_version_1_of_a_stored_puzzle_opens():
    head = '{"format": "towertour-puzzle", "version": 1, '
    hanoi = '"kind": "hanoi", "start": [[0], [], []], "goal": [[], [], [0]], "variant": "cyclic"}'
    tour = (
        '"kind": "tour", "rows": ["...", ".#.", "..."], "origin": [1, 1], "type": "closed", '
        '"start": null, "end": [3, 2], "beginning": [[1, 1], [2, 3]]}'
    )
    assert from_dict(json.loads(head + hanoi)).distance == 2
    assert from_dict(json.loads(head + tour)).solution() == "<answer>\nc3 a2 c1 b3 a1 c2\n</answer>"


@pytest.mark.parametrize("puzzle", [HanoiPuzzle.random(3), TourPuzzle.random(5)])
def test_of_a_chat_the_last_assistant_message_is_graded(puzzle):
    right, wrong = puzzle.solution(), "<answer>impossible</answer>"

    def said(content, role="assistant"):
        return {"role": role, "content": content}

    halves = [{"type": "text", "text": half} for half in (right[:14], right[14:])]
    for reply in [
        [said(right)],
        said(right),
        [said(wrong), said("Try again.", "user"), said(right), said(wrong, "tool")],
        [said([{"type": "image"}, *halves, {"type": "reasoning", "text": wrong}])],
        [said([right])],
        numpy.array([said(numpy.array(halves))]),
        deque([said(right)]),
        {"content": right},
        SimpleNamespace(content=halves),
        [SimpleNamespace(type="ai", content=right), SimpleNamespace(type="human", content=wrong)],
        [{"role": "model", "parts": [{"text": wrong, "thought": True}, {"text": right}]}],
        halves,
        [right[:14], right[14:]],
        right.split("\n"),
        [f"{word} " for word in right.split()],
        ["Here it is: ", *right.split("\n")],
        said(list(" ".join(right.split()))),  # a message's strings are pieces, and never lines
        {"role": "assistant", "text": right},
        [{"from": "gpt", "content": right}, {"from": "human", "content": wrong}],
        [said(right), {"author": {"role": "user"}, "content": wrong}],
        [said(right), {"role": Enum("Role", "USER").USER, "content": wrong}],
        [said(right), {"type": "function", "content": wrong}, {"author": "user", "content": wrong}],
        [{"type": "thinking", "content": wrong}, *halves],
        (SimpleNamespace(role="assistant", content=[SimpleNamespace(type="text", text=right)]),),
    ]:
        assert puzzle.grade(reply).score == 1, reply
    for reply in [None, [], [said(right), said(None)], [said(right), said(wrong)]]:
        assert puzzle.grade(reply).score == 0, reply


def test_a_message_without_text_scores_nothing_and_another_object_is_an_error():
    puzzle = HanoiPuzzle.random(3)
    for reply in ([{"role": "user", "content": puzzle.solution()}], [{"type": "tool_use"}]):
        assert puzzle.grade(reply).score == 0
    for reply in (object(), 42, {"choices": []}, [1, 2], puzzle):
        with pytest.raises(TypeError, match="a reply must be"):
            puzzle.grade(reply)


@given(st.integers(0, 99), st.sampled_from([None, "cyclic"]), st.data())
def test_a_reply_in_the_prompt_s_own_words_is_judged_as_any_other_text(seed, variant, data):
    puzzle = HanoiPuzzle.random(3, variant=variant, seed=seed)
    lines = puzzle.solution().splitlines()[1:-1]
    slip = st.builds(
        "Move disk {} from {} to {}".format, *map(st.sampled_from, ("124", "ABD", "ACD"))
    )
    lines[data.draw(st.integers(0, len(lines))) :] = data.draw(st.lists(slip, max_size=2))
    text = "So:\n<answer>\n" + "\n".join(lines) + "\n</answer>"
    quick, general = puzzle.grade(text), puzzle.grade(text.encode())
    assert (quick, str(quick.report)) == (general, str(general.report))


def test_the_classic_puzzles_have_the_solvers_defaults():
    assert HanoiPuzzle.stacked(2) == HanoiPuzzle([[1, 0], [], []], [[], [1, 0], []])
    assert HanoiPuzzle.stacked(2, "B").goal == Towers.stacked(2, on=2)
    assert HanoiPuzzle.stacked(4, towers=4).distance == 9
    assert TourPuzzle(5, start="a1") == TourPuzzle(Board(5, 5), start="a1")
    with pytest.raises(ValueError, match="nothing to do"):
        HanoiPuzzle.stacked(2, "A", "A")
