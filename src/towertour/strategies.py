"""Hypothesis strategies, for testing your own solvers and checkers. Needs the `strategies` extra.

>>> from hypothesis import given
>>> @given(tours(max_side=8))
... def test_no_cell_is_visited_twice(tour):
...     assert len(set(tour)) == tour.board.size
>>> test_no_cell_is_visited_twice()
"""

from functools import partial
from typing import Any, get_args, get_origin

try:
    from hypothesis import strategies as st
except ImportError as error:
    raise ImportError(
        "towertour.strategies needs the strategies extra, towertour[strategies], "
        "which installs hypothesis"
    ) from error

from towertour._base.lazy import LazySequence
from towertour._hanoi.judge.report import HanoiReport
from towertour._hanoi.model import Move, Tower, Towers
from towertour._hanoi.solve.solution import HanoiSolution
from towertour._hanoi.write import format_moves
from towertour._knight.board import Board
from towertour._knight.cell import JUMPS, Cell, KnightMove
from towertour._knight.judge.report import TourReport
from towertour._knight.tour import Tour
from towertour._strategies.hanoi import (
    FaultyMoveList,
    MoveList,
    faulty_move_lists,
    move_lists,
    positions,
)
from towertour._strategies.knight import FaultyTour, boards, faulty_tours, tours
from towertour._validate.hanoi import read_moves, validate_hanoi
from towertour._validate.knight import read_tour, validate_tour
from towertour._validate.reading import Reading
from towertour.puzzles import Game, Grade, HanoiGame, HanoiPuzzle, Puzzle, TourGame, TourPuzzle

__all__ = [
    "FaultyMoveList",
    "FaultyTour",
    "MoveList",
    "boards",
    "faulty_move_lists",
    "faulty_tours",
    "move_lists",
    "positions",
    "tours",
]


def _register_types() -> None:
    """Let `from_type` and `builds` draw the models."""
    small = st.integers(-99, 99)
    cells, towers = st.builds(Cell, small, small), st.integers(0, 2)
    ends = st.tuples(cells, st.sampled_from(JUMPS))
    walks = faulty_tours(max_side=6).map(lambda faulty: (faulty.cells, faulty.board))
    plays = move_lists(max_disks=4, max_moves=8)
    seeds, written = st.integers(0, 2**16), tours(max_side=6).map(str)
    tour_reports = written.map(validate_tour) | walks.map(lambda walk: validate_tour(*walk))
    hanoi_puzzles = st.builds(HanoiPuzzle.random, st.integers(1, 5), seed=seeds)
    holes, levels = st.integers(0, 2), st.sampled_from(["easy", "medium"])
    holed = st.builds(TourPuzzle.random, st.integers(5, 7), holes=holes, seed=seeds)
    numbered = st.builds(TourPuzzle.numbered, st.integers(5, 6), level=levels, seed=seeds)
    solutions = st.builds(HanoiSolution, st.integers(0, 8), towers, towers)
    known: dict[type, st.SearchStrategy[object]] = {
        Board: boards(),
        Cell: cells,
        KnightMove: ends.map(lambda e: KnightMove(e[0], (e[0].x + e[1][0], e[0].y + e[1][1]))),
        Tour: tours(),
        Move: st.builds(Move, st.integers(0, 9), towers, towers),
        Tower: positions().map(lambda position: position[0]),
        Towers: positions(),
        HanoiSolution: solutions,
        TourReport: tour_reports,
        HanoiReport: plays.map(lambda played: validate_hanoi(played.moves, start=played.start)),
        MoveList: plays,
        FaultyTour: faulty_tours(),
        FaultyMoveList: faulty_move_lists(),
        HanoiPuzzle: hanoi_puzzles,
        TourPuzzle: holed | numbered,
        HanoiGame: hanoi_puzzles.map(HanoiPuzzle.game),
        TourGame: (holed | numbered).map(TourPuzzle.game),
        Puzzle: hanoi_puzzles | holed,
        Game: (hanoi_puzzles | holed).map(lambda puzzle: puzzle.game()),
        Grade: hanoi_puzzles.map(lambda puzzle: puzzle.grade(puzzle.solution())),
    }

    move_texts = solutions.filter(bool).map(lambda moves: "\n".join(format_moves(moves)))
    generic: dict[type, dict[type, st.SearchStrategy[object]]] = {
        Reading: {Cell: written.map(read_tour), Move: move_texts.map(read_moves)},
        LazySequence: {Cell: tours(), Move: solutions},
    }
    for model, strategy in known.items():
        st.register_type_strategy(model, partial(_resolved, model, {object: strategy}))
    for model, by_item in generic.items():
        st.register_type_strategy(model, partial(_resolved, model, by_item))


def _resolved(model: type, by_item: dict[type, st.SearchStrategy[object]], wanted: Any) -> Any:
    """The strategies whose items are of the type that is wanted, as in `Reading[Move]`."""
    # A Tour is a Sequence, but whoever asks for any sequence does not expect one.
    if (get_origin(wanted) or wanted) is not model:
        return NotImplemented
    items = [kind for item in get_args(wanted) for kind in (item, *get_args(item))]
    return st.one_of([by_item[item] for item in by_item if item in items] or [*by_item.values()])


_register_types()
