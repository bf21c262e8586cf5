"""The cost of a move in a long game. Each function yields rows."""

from functools import reduce

from tests.benchmarks.measure import Row, best, peak
from towertour import Towers, solve_hanoi
from towertour.puzzles import HanoiGame, HanoiPuzzle


def long_game():
    start, moves = Towers.stacked(20), list(solve_hanoi(20))
    game, tenth = HanoiPuzzle(start, Towers.stacked(20, on=1)).game(), moves[: len(moves) // 10]

    def whole():
        assert reduce(HanoiGame.play, moves, game).status == "won"

    def short():
        reduce(HanoiGame.play, tenth, game)

    played, begun, applied = best(whole, short, lambda: reduce(Towers.apply, moves, start), runs=2)
    work = "a game of 20 disks, played to its end"
    yield Row(work, played, "a tenth of its moves", begun, 15)
    yield Row("the same", played, "as many calls of `Towers.apply`", applied, 3)
    yield Row("its peak memory", peak(whole), "that of the tenth", peak(short), 15, "B")


GAMES = [long_game]
