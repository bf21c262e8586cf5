"""Hypothesis strategies, for testing your own solvers and checkers. Needs the `strategies` extra.

>>> from hypothesis import given
>>> @given(tours(max_side=8))
... def test_no_cell_is_visited_twice(tour):
...     assert len(set(tour)) == tour.board.size
>>> test_no_cell_is_visited_twice()
"""

try:
    import hypothesis  # noqa: F401
except ImportError as error:
    raise ImportError(
        "towertour.strategies needs the strategies extra, towertour[strategies], "
        "which installs hypothesis"
    ) from error

from towertour._strategies.hanoi import (
    FaultyMoveList,
    MoveList,
    faulty_move_lists,
    move_lists,
    positions,
)
from towertour._strategies.knight import FaultyTour, boards, faulty_tours, tours
from towertour._strategies.models import register_types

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

register_types()
