"""The cost of a move in a long game. Each function yields rows."""

from functools import reduce
from itertools import accumulate

from tests.benchmarks.measure import Row, best, peak
from towertour import Board, Towers, knight_tour, solve_hanoi
from towertour.puzzles import HanoiGame, HanoiPuzzle, TourGame, TourPuzzle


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


def kept_tour_game():
    first, *rest = knight_tour(100)
    game = TourPuzzle(Board(100), start=first).game()
    kept = peak(lambda: list(accumulate(rest, TourGame.play, initial=game)))
    yield Row("every state of a 100x100 game, kept", kept, "the allowance", 100e6, 1, "B")
    won = reduce(TourGame.play, rest, game)
    undone, played = best(
        lambda: reduce(lambda it, _: it.undo(), rest, won),
        lambda: reduce(TourGame.play, rest, game),
    )
    yield Row("undoing that game", undone, "playing it", played, 1)


GAMES = [long_game, kept_tour_game]
