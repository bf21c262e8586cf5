"""That scores are fair."""

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from towertour import Board, HanoiSolution, format_moves, knight_tour, solve_hanoi
from towertour.puzzles import HanoiPuzzle, TourPuzzle

seeds = st.integers(0, 999)
puzzles = st.one_of(
    st.builds(HanoiPuzzle.random, st.integers(2, 4), towers=st.integers(3, 4), seed=seeds),
    st.builds(HanoiPuzzle.random, st.just(3), variant=st.just("cyclic"), seed=seeds),
    st.builds(TourPuzzle.random, st.just(5), remaining=st.sampled_from([None, 9]), seed=seeds),
)


@given(puzzles)
def test_cutting_a_shortest_reply_shorter_never_raises_its_score(puzzle):
    reply = puzzle.solution()
    scores = [puzzle.grade(reply[:size]).score for size in range(len(reply) + 1)]
    assert (scores, scores[0], scores[-1]) == (sorted(scores), 0, 1)


@given(puzzles, st.data())
def test_no_wrong_reply_scores_as_much_as_a_right_one(puzzle, data):
    joint = "\n" if isinstance(puzzle, HanoiPuzzle) else " "
    steps = puzzle.solution().removeprefix("<answer>\n").removesuffix("\n</answer>").split(joint)
    at = data.draw(st.integers(0, len(steps) - 1))
    other = data.draw(st.sampled_from([[], [steps[at]] * 2, [steps[at], "???"]]))
    wrong = puzzle.grade(f"<answer>{joint.join([*steps[:at], *other, *steps[at + 1 :]])}</answer>")
    only_leaves_out_the_start = (at, other, joint) == (0, [], " ") and not puzzle.beginning
    assert only_leaves_out_the_start or (not wrong.correct and wrong.score <= 0.4)
    dithering = [(0, 1), (1, 0)] * 500
    assert HanoiPuzzle.stacked(1, 0, 2).grade([*dithering, (0, 2)]).score > 0.5


def test_a_reply_that_is_cut_off_in_its_last_line_keeps_its_progress():
    puzzle = HanoiPuzzle.stacked(3)
    grade = puzzle.grade(puzzle.solution().removesuffix("B\n</answer>"))
    assert (grade.outcome, grade.score) == ("unreadable", pytest.approx(0.4 * 6 / 7))


def test_out_of_the_search_s_reach_progress_is_the_share_of_the_key():
    puzzle = HanoiPuzzle.stacked(20, towers=4)
    lines = list(format_moves(HanoiSolution(20, towers=4)[:150], "letters"))
    assert puzzle.grade("\n".join(lines)).score == pytest.approx(0.4 * 150 / puzzle.distance)


def test_a_square_given_twice_is_a_fault_unless_moves_have_their_own_mark():
    game = TourPuzzle(Board(4, 3), start="a1").game()
    twice = game.answer("b3 d2 d2 b1").game
    assert (len(twice.moves), twice.mistakes) == (2, 1)
    linked = game.answer("a1-b3 b3-d2 d2-b1").game
    assert (len(linked.moves), linked.mistakes) == (3, 0)
    squares = list(map(Board(6).square, knight_tour(6)))
    puzzle = TourPuzzle(6, beginning=squares[:-3])
    for joint in (" ", "\n", ", "):
        assert not puzzle.grade(joint.join([*squares[-3:-1], *squares[-2:]])).correct
        assert not puzzle.grade(
            joint.join(sorted(squares[-4:] * 2, key=squares.index)[1:-1])
        ).correct


def test_moves_and_cells_are_graded_as_they_are():
    puzzle, moves = HanoiPuzzle.stacked(3), list(solve_hanoi(3))
    triples = list(map(tuple, moves))
    records = [{"from": "ABC"[s], "to": "ABC"[t]} for _, s, t in moves]
    for reply in (moves, iter(moves), HanoiSolution(3), triples, numpy.array(triples), records):
        assert puzzle.grade(reply).outcome == "optimal"
    assert puzzle.grade(moves[:-1]).score == pytest.approx(0.4 * 6 / 7)
    assert puzzle.game().answer(moves).game.status == "won"
    tour = knight_tour(5)
    for reply in (tour, list(tour), tour[1:], numpy.asarray(tour), tour.moves(), tour.grid()):
        assert TourPuzzle(5, start=tour[0]).grade(reply).score == 1


def test_a_game_numbers_a_refused_move_from_its_beginning():
    game = HanoiPuzzle.stacked(3).game().play((0, 1)).play((0, 2))
    for reply in ("A C", "Move disk 3 from A to C"):
        assert "Mistake: move 3, " in game.answer(reply).message


def test_puzzles_of_a_small_size_are_drawn_about_evenly():
    drawn = {HanoiPuzzle.random(5, distance=12, seed=seed) for seed in range(500)}
    assert len(drawn) > 420  # of 2,136 pairs, where an even draw gives about 446
