"""Games as JSON."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from towertour import Board
from towertour.puzzles import Game, HanoiGame, HanoiPuzzle, TourGame, TourPuzzle

PUZZLES = [
    HanoiPuzzle.random(2),
    HanoiPuzzle.random(3, towers=4, variant="cyclic"),
    HanoiPuzzle([[0], [], []], [[], [0], []], variant=[(0, 2)]),
    TourPuzzle(Board(4, 3)),
    TourPuzzle(Board(4, 3, origin=(-5, 7)), beginning=["a1", "c2"], type="open"),
    TourPuzzle(Board(3, holes=["b2"]), type="closed"),
    TourPuzzle.numbered(5, level="easy"),
]


@given(st.sampled_from(PUZZLES), st.lists(st.sampled_from("mmmmhhwcu"), max_size=25), st.data())
def test_any_game_reopens_equal_from_its_json(puzzle, actions, data):
    game = puzzle.game()
    for action in actions:
        if action in "wc":
            game = game.answer("No idea." if action == "w" else "impossible").game
        elif action == "u":
            game = game.undo()
        elif moves := game.legal_moves():
            game = game.play((action == "h" and game.hint()) or data.draw(st.sampled_from(moves)))
        text = json.dumps(game.as_dict())
        for copy in (Game.from_dict(text), type(game).from_dict(json.loads(text))):
            assert (copy, hash(copy), copy.status) == (game, hash(game), game.status)
            assert (copy.position, copy.undo()) == (game.position, game.undo())


STORED = HanoiPuzzle([[1, 0], [], []], [[], [], [1, 0]]).game().play((0, 1)).as_dict()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"moves": [[0, 0, 1], [1, 0, 1]]}, "move 2: .* on the smaller disk"),
        ({"moves": [[0, 0, 1], None]}, "move 2"),
        ({"moves": "A->B"}, "moves must be a list"),
        ({"mistakes": -1}, "mistakes must be"),
        ({"claim": "no"}, "claim must be"),
        ({"moves": [[0, 0, 1], [1, 0, 2], [0, 1, 2]], "claim": True}, "claim after its end"),
        ({"puzzle": None}, "a stored puzzle has"),
        ({"version": 2}, "a later release"),
        ({"format": "towertour-puzzle"}, "a stored game has"),
    ],
)
def test_a_damaged_game_is_a_value_error_that_names_the_cause(change, cause):
    with pytest.raises(ValueError, match=cause):
        Game.from_dict(STORED | change)


def test_a_game_opens_only_as_its_own_kind_and_with_every_field():
    assert isinstance(Game.from_dict(STORED), HanoiGame)
    with pytest.raises(ValueError, match="not a TourGame"):
        TourGame.from_dict(STORED)
    with pytest.raises(ValueError, match="lacks the field 'moves'"):
        Game.from_dict({name: value for name, value in STORED.items() if name != "moves"})
