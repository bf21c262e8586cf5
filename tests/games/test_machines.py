"""Games of every kind, played at random beside naive models that share no code with them."""

import pickle
from itertools import permutations

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests import naive
from towertour import Board, IllegalMoveError, Move
from towertour.puzzles import HanoiPuzzle, TourPuzzle

NOISE = st.lists(
    st.sampled_from([*"ABCabc123 \n,.-><[]{}\"'\0", "<answer>", "</answer>", "impossible", "b2"]),
    max_size=12,
).map("".join)


class Hanoi:
    """A walk is a list of (disk, source, target)."""

    def __init__(self, start, goal, towers, variant):
        self.start, self.goal, self.towers = start, goal, towers
        ends = (naive.position(places, towers) for places in (start, goal))
        self.puzzle = HanoiPuzzle(*ends, variant=variant)
        self.pairs = {
            "None": list(permutations(range(towers), 2)),
            "cyclic": [(a, (a + 1) % towers) for a in range(towers)],
            "adjacent": [(a, b) for a, b in permutations(range(towers), 2) if abs(a - b) == 1],
        }.get(str(variant), variant)
        self.to_goal = naive.distances_from(goal, towers, [(b, a) for a, b in self.pairs])
        each = range(towers + 1)
        self.tries = [(disk, a, b) for disk in range(len(start)) for a in each for b in each]

    def places(self, walk):
        last = {disk: target for disk, _, target in walk}
        return tuple(last.get(disk, place) for disk, place in enumerate(self.start))

    def position(self, walk):
        return naive.position(self.places(walk), self.towers)

    def possible(self, walk):
        at = self.places(walk)
        tops = ((at.index(a), a, b) for a, b in self.pairs if a in at)
        return {(disk, a, b) for disk, a, b in tops if b not in at[:disk]}

    def left(self, walk):
        """The moves of a best solution from here, or None."""
        return self.to_goal.get(self.places(walk))

    def as_move(self, move):
        return Move(*move)

    def written(self, moves):
        return "\n".join(
            f"Move disk {d + 1} from {'ABCDE'[a]} to {'ABCDE'[b]}" for d, a, b in moves
        )


class Knight:
    """A walk is a list of cells, without those that the puzzle gives."""

    def __init__(self, size, holes, given, clues, **demands):
        self.size, self.holes, self.given, self.clues = size, holes, given, clues
        board = Board(*size, holes=holes)
        self.puzzle = TourPuzzle(board, beginning=given, clues=clues, **demands)
        self.tours = [
            tour
            for tour in naive.all_tours(*size, holes)
            if naive.meets(tour, *size, beginning=given, **demands) and naive.fits(tour, clues)
        ]
        self.tries = [(x, y) for x in range(size[0] + 1) for y in range(-1, size[1])]

    def position(self, walk):
        return [[*cell] for cell in [*self.given, *walk]]

    def possible(self, walk):
        cells, (width, height) = [*self.given, *walk], self.size
        board = {(x, y) for x in range(width) for y in range(height)} - {*self.holes, *cells}
        near = {cell for cell in board if not cells or naive.is_jump(cells[-1], cell)}
        step = len(cells) + 1
        clued = {cell for cell, number in self.clues.items() if number == step}
        return near & clued if clued else {c for c in near if self.clues.get(c, 0) < step}

    def left(self, walk):
        cells = (*self.given, *walk)
        return next((len(t) - len(cells) for t in self.tours if t[: len(cells)] == cells), None)

    def as_move(self, move):
        return move

    def written(self, moves):
        return " ".join(f"{'abcde'[x]}{self.size[1] - y}" for x, y in moves)


@st.composite
def hanoi_models(draw):
    towers, disks = draw(st.integers(3, 4)), draw(st.integers(1, 3))
    places = st.tuples(*[st.integers(0, towers - 1)] * disks)
    start, goal = draw(st.lists(places, min_size=2, max_size=2, unique=True))
    pairs = st.lists(st.sampled_from(list(permutations(range(towers), 2))), unique=True)
    return Hanoi(start, goal, towers, draw(st.sampled_from([None, "cyclic", "adjacent"]) | pairs))


@st.composite
def knight_models(draw):
    """Demands come from a real tour, and may then be spoiled."""
    size, holes = draw(st.sampled_from([((4, 3), []), ((3, 3), [(1, 1)]), ((3, 4), [(0, 0)])]))
    tour = draw(st.sampled_from(list(naive.all_tours(*size, holes))))
    numbered = draw(st.just(tour) | st.permutations(tour))
    steps = draw(st.sets(st.integers(1, len(tour)), max_size=2))
    return Knight(
        size,
        holes,
        tour[: draw(st.sampled_from([0, 1, 3, len(tour) - 2]))],
        {numbered[step - 1]: step for step in steps},
        type=draw(st.sampled_from([None, "open", "closed"])),
        end=draw(st.sampled_from([None, tour[-1], tour[-2]])),
    )


class Playing(RuleBasedStateMachine):
    def begin(self, model):
        self.model, self.game = model, model.puzzle.game()
        self.walk, self.mistakes, self.has_claimed = [], 0, False
        self.said = self.game.prompt()

    def status(self):
        if self.has_claimed:
            return "won" if self.model.left([]) is None else "lost"
        if self.model.left(self.walk) == 0:
            return "won"
        return "lost" if self.walk and not self.model.possible(self.walk) else "playing"

    def legal(self):
        return self.model.possible(self.walk) if self.status() == "playing" else set()

    def some_move(self, data):
        moves = st.sampled_from(self.model.tries)
        return data.draw(st.sampled_from(sorted(self.legal())) | moves if self.legal() else moves)

    @invariant()
    def the_game_agrees_with_the_model(self):
        game = self.game
        assert (game.status, game.mistakes) == (self.status(), self.mistakes)
        assert list(map(tuple, game.moves)) == self.walk
        assert list(map(list, game.position)) == self.model.position(self.walk)
        assert sorted(map(tuple, game.legal_moves())) == sorted(self.legal())

    @rule()
    def play_accepts_just_the_legal_moves_and_undo_takes_them_back(self):
        for move in self.model.tries:
            if move in self.legal():
                assert self.game.play(self.model.as_move(move)).undo() == self.game
            else:
                with pytest.raises(IllegalMoveError):
                    self.game.play(self.model.as_move(move))

    @precondition(lambda self: self.legal())
    @rule(data=st.data(), most=st.sampled_from([1, 12]))
    def play(self, data, most):
        for _ in range(most):
            if self.legal():
                self.walk.append(data.draw(st.sampled_from(sorted(self.legal()))))
                self.game = self.game.play(self.model.as_move(self.walk[-1]))

    @rule()
    def undo(self):
        self.game = self.game.undo()
        self.walk, self.has_claimed = self.walk if self.has_claimed else self.walk[:-1], False

    @rule(most=st.sampled_from([1, 2, 100]))
    def each_hint_brings_the_goal_a_move_nearer(self, most):
        left = self.model.left(self.walk) if self.status() == "playing" else None
        if not left:
            assert self.game.hint() is None
        for made in range(1, min(most, left or 0) + 1):
            self.walk.append(tuple(move := self.game.hint()))
            self.game = self.game.play(move)
            assert self.model.left(self.walk) == left - made

    @rule(data=st.data(), count=st.integers(1, 3))
    def a_reply_is_played_up_to_its_first_illegal_move(self, data, count):
        moves, is_wrong, was_playing = [], False, self.status() == "playing"
        while len(moves) < count and not is_wrong:
            moves.append(self.some_move(data))
            if isinstance(self.model, Knight) and [*moves[-1]] in self.model.position(self.walk):
                moves[-1] = self.model.tries[0]  # a reply may repeat cells, which is tested apart
            is_wrong = moves[-1] not in self.legal()
            self.walk += moves[-1:] * (not is_wrong)
        self.game, self.said = self.game.answer(f"So: <answer>{self.model.written(moves)}</answer>")
        self.mistakes += is_wrong and was_playing
        assert str(self.game) in self.said

    @rule()
    def claim(self):
        self.has_claimed |= self.status() == "playing"
        self.game, self.said = self.game.answer("<answer>Impossible.</answer>")

    @rule(reply=NOISE | st.binary(max_size=6) | st.none())
    def no_reply_raises_or_makes_an_illegal_move(self, reply):
        game, self.said = self.game.answer(reply)
        again = self.game
        for move in game.moves[len(self.walk) :]:
            again = again.play(move)
        assert again.position == game.position

    @rule()
    def an_echo_plays_no_move(self):
        for text in (self.said, self.game.prompt()):
            game = self.game.answer(text).game
            assert (game.moves, game.status) == (self.game.moves, self.game.status)

    @rule()
    def the_grade_is_the_puzzle_s(self):
        grade, reply = self.game.grade(), self.model.written(self.walk)
        if self.walk or self.has_claimed:
            theirs = self.model.puzzle.grade("impossible" if self.has_claimed else reply)
            assert (grade.score, grade.outcome) == (theirs.score, theirs.outcome)
        else:
            assert (grade.score, grade.outcome) in ((0, "unsolved"), (0, "unvisited"))
        assert grade.correct == (self.status() == "won")

    @rule()
    def a_game_is_a_value_that_draws_itself(self):
        copy = pickle.loads(pickle.dumps(self.game))
        assert (copy, hash(copy), copy.draw()) == (self.game, hash(self.game), self.game.draw())
        self.game = copy


class PlayingHanoi(Playing):
    @initialize(model=hanoi_models())
    def set_up(self, model):
        self.begin(model)


class PlayingKnight(Playing):
    @initialize(model=knight_models())
    def set_up(self, model):
        self.begin(model)


@pytest.mark.parametrize("machine", [PlayingHanoi, PlayingKnight])
@pytest.mark.parametrize("share", [0.2, pytest.param(2, marks=pytest.mark.slow)])
def test_a_game_agrees_with_its_model_whatever_is_done(machine, share):
    games = int(share * settings().max_examples)
    run_state_machine_as_test(
        machine, settings=settings(max_examples=games, stateful_step_count=15)
    )
