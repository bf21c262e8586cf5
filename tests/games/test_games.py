"""Replies, messages, hints and long games, by example."""

import copy
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from towertour import (
    Board,
    IllegalMoveError,
    LimitError,
    Move,
    Towers,
    draw,
    knight_tour,
    solve_hanoi,
)
from towertour._puzzles import hanoi_game, history, knight_game
from towertour.puzzles import HanoiGame, HanoiPuzzle, TourPuzzle


def stack(disks, towers=3, **options):
    ends = (Towers.stacked(disks, on, towers=towers) for on in "AC")
    return HanoiPuzzle(*ends, **options).game()


def followed(game):
    while (move := game.hint()) is not None:
        game = game.play(move)
    return game


BEGUN = TourPuzzle(Board(5), beginning=["a1", "b3"]).game()
RING = TourPuzzle(Board(3, holes=["b2"]), start="a1").game()
ROUND = "b3 c1 a2 c3 b1 a3 c2"


@pytest.mark.parametrize(
    ("game", "reply", "played", "mistake"),
    [
        (stack(2), "A B", 1, None),
        (stack(2), [{"role": "assistant", "content": "<answer>[[1, 'A', 'B']]</answer>"}], 1, None),
        (stack(2), "7. Move disk 1 from A to B\n8. Move disk 2 from A to C", 2, None),
        (stack(2), "a->b, a->b, a->c", 1, "from A to B, puts disk 2 on the smaller disk 1."),
        (stack(2), "A->B, A->C, B->C, C->A", 3, "after the end of the game"),
        (stack(2), "A->B, A->C, B->C, A->B", 3, "finds tower A empty"),
        (stack(2), "A->B\nA->\nA->C", 0, "A->"),
        (stack(2), "I would play A -> B.\nThat is all.", 0, ""),
        (stack(2), "1 3", 0, "the towers are A, B and C, and"),
        (stack(2), "[]", 0, "adds no move"),
        (stack(2), None, 0, "empty"),
        (stack(2), "<answer>A B, or impossible</answer>", 0, "only that word"),
        (stack(2, variant="cyclic"), "A C", 0, "may go only to B"),
        (BEGUN, "c5", 1, None),
        (BEGUN, "b3-c5", 1, None),
        (BEGUN, "a1 b3 c5 e4", 2, None),
        (BEGUN, "(2, 0), (2, 1)", 1, "step 4, c5 to c4, is not a knight's move"),
        (BEGUN, "(-7, 0)", 0, "off the 5x5 board"),
        (BEGUN, "b3", 0, "adds no move"),
        (BEGUN, "a1 b3", 0, "adds no move"),
        (BEGUN, "a1 c2 e1", 0, "goes to c2"),
        (BEGUN, "b3 a1", 0, "returns to a1"),
        (BEGUN, "c5 b3", 1, "returns to b3"),
        (BEGUN, "c5\nx\ne4", 0, ""),
        (BEGUN, "7", 0, "not as indices"),
        (RING, ROUND, 7, None),
        (RING, f"{ROUND} a1", 7, None),
        (RING, f"{ROUND} a1 b3", 7, "returns to a1"),
        (RING, f"{ROUND} a3", 7, "returns to a3"),
    ],
)
def test_a_reply_plays_its_legal_moves_and_names_its_mistake(game, reply, played, mistake):
    after, message = game.answer(reply)
    assert (len(after.moves), after.mistakes) == (played, mistake is not None)
    assert ("Mistake" in message, (mistake or "") in message) == (mistake is not None, True)
    assert after.answer(message).game.moves == after.moves


def test_an_open_tour_has_no_return():
    puzzle = TourPuzzle(Board(5), start="a1")
    game = puzzle.game().answer(puzzle.solution().replace("\n</", " a1</")).game
    assert (game.status, game.mistakes, game.grade().score) == ("won", 1, 1)


@pytest.mark.parametrize("quoted", ["&lt;answer>A B&lt;/answer>", "<solution>A B</solution> x y"])
def test_a_tag_that_a_message_quotes_holds_no_turn(quoted):
    game, message = stack(2).answer(f'{{"answer": "What? {quoted}?"}}')
    assert game.answer(message).game.moves == game.moves
    assert "<" not in message


def test_a_message_says_how_the_game_ended_and_a_later_reply_changes_nothing():
    wrong_end = TourPuzzle(Board(3, holes=["b2"]), start="a1", end="b3").game()
    for game, reply, ending in [
        (stack(1), "A C", "The game is won after 1 move."),
        (stack(1), "impossible", "The game is lost: the puzzle has a solution."),
        (stack(1, variant=[]), "impossible", "The game is won: the puzzle has no solution."),
        (stack(1, variant=[(0, 1)]), "A B", "lost after 1 move: no legal move is left."),
        (wrong_end, ROUND, "lost after 7 moves: it ends at c2, not at b3."),
    ]:
        over, message = game.answer(reply)
        assert (ending in message, over.answer("A B").game, over.undo().status) == (
            True,
            over,
            "playing",
        )
        with pytest.raises(IllegalMoveError):
            over.play(over.moves[-1] if over.moves else ("A", "B"))


def test_no_message_tells_a_puzzle_with_a_solution_from_one_without():
    ends = [TourPuzzle(Board(5), start="a1", end=end) for end in ("e5", "e4")]
    assert [puzzle.solvable for puzzle in ends] == [True, False]
    for reply in ("b3", "b3 c5 a4", "b2", "help"):
        assert len({puzzle.game().answer(reply).message for puzzle in ends}) == 1


def test_an_illegal_move_is_named_as_it_was_given():
    with pytest.raises(IllegalMoveError, match="step 3, b3 to b4, is not a knight's move"):
        BEGUN.play("b4")
    with pytest.raises(IllegalMoveError, match=r"returns to \(0, 4\)"):
        BEGUN.play((0, 4))
    with pytest.raises(IllegalMoveError, match="the clue 2 is on c2"):
        TourPuzzle(Board(5), start="a1", clues={"c2": 2}).game().play("b3")
    with pytest.raises(TypeError, match="must be a HanoiPuzzle"):
        HanoiGame(BEGUN.puzzle)


@pytest.mark.parametrize(
    ("module", "solver", "puzzle"),
    [
        (hanoi_game, "solve_between", HanoiPuzzle.random(6, towers=4)),
        (hanoi_game, "solve_between", stack(30, towers=4).puzzle),
        (knight_game, "find_tour", TourPuzzle.random(6, holes=2)),
        (knight_game, "find_tour", TourPuzzle.numbered(5, level="easy")),
    ],
)
def test_following_hints_takes_one_search_even_after_a_slip(monkeypatch, module, solver, puzzle):
    searches, search = [], getattr(module, solver)
    monkeypatch.setattr(module, solver, lambda *a, **k: searches.append(a) or search(*a, **k))
    game = puzzle.game()
    game = game.play(game.hint())
    for move in game.legal_moves():
        game = game.play(move).undo()
    game = followed(game.undo())
    assert (len(searches), game.status, game.grade().score) == (1, "won", 1)


def test_a_hint_past_the_limit_is_an_error():
    with pytest.raises(LimitError):
        TourPuzzle(Board(10**6), start="a1").game().play("b3").hint()


def test_a_giant_board_can_be_played_without_its_diagram():
    game = TourPuzzle(Board(10**6)).game()
    game, message = game.play(game.hint()).undo().answer("a1 b3 b4")
    assert (game.status, message.splitlines()[-1]) == (
        "playing",
        "The knight stands on b3, at step 2.",
    )


def test_a_long_game_compares_prints_and_pickles_without_recursion():
    game, moves = stack(13), tuple(solve_hanoi(13, 0, 2))
    for move in moves:
        game = game.play(move)
    assert pickle.loads(pickle.dumps(game)) == copy.deepcopy(game) == game != game.undo()
    assert (game.moves, repr(game)) == (moves, "<HanoiGame won: 8,191 moves, 0 mistakes>")


def test_a_pair_is_kept_as_a_move_and_mistakes_stay_through_an_undo():
    game = stack(2).play(("A", "b")).answer("oops").game
    assert (game.moves, game.undo().mistakes) == ((Move(0, 0, 1),), 1)
    assert game.undo().undo() == game.undo() != stack(2)


def test_a_game_draws_its_position():
    game = stack(3).play((0, 1))
    assert draw(game) == draw(game.position, letters=True) == game._repr_svg_()
    assert "after 1 move" in draw(BEGUN.play("c5")) != draw(BEGUN.play("c5"), hints=False)
    numbered = TourPuzzle(Board(5), start="a1", clues={"c2": 4}).game()
    assert draw(numbered) == draw(numbered, hints=False)
    assert draw(followed(TourPuzzle(Board(6)).game())) == draw(knight_tour(6), letters=True)


@given(st.lists(st.none() | st.integers()), st.slices(9))
def test_a_history_is_the_list_of_its_moves(steps, part):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(history, "_PAGE", 2)
        kept, moves = history.History(), ()
        for step in steps:
            kept = kept.but_last() if step is None else kept.plus(step)
            moves = moves[:-1] if step is None else (*moves, step)
        assert (kept, hash(kept), len(kept)) == (moves, hash(moves), len(moves))
        assert (kept[part], tuple(reversed(kept))) == (moves[part], moves[::-1])


def test_an_index_past_the_moves_says_how_many_there_are():
    game = HanoiPuzzle([[1, 0], [], []], [[], [], [1, 0]]).game().play(("A", "B"))
    assert game.moves[-1] == game.moves[0]
    with pytest.raises(IndexError, match="index 1 is outside 1 move"):
        game.moves[1]


def test_a_message_does_not_call_the_player_s_own_moves_a_beginning():
    game = TourPuzzle(Board(6), start="a1").game().play("b3")
    assert "where the walk so far has b3" in game.answer("a1 c2").message
