"""Boards, tours, and tours with a fault."""

from collections.abc import Iterator
from itertools import chain, combinations, islice

import attrs
from hypothesis import strategies as st

from towertour._base.arguments import flag, integer
from towertour._base.violations import ViolationKind
from towertour._base.wording import counted
from towertour._knight.board import Board
from towertour._knight.cell import Cell, is_knight_move
from towertour._knight.problem import Problem
from towertour._knight.solve.existence import possible_types
from towertour._knight.solve.one_tour import find_tour, has_tour, knight_tour
from towertour._knight.tour import Tour
from towertour._knight.tour_type import TourType, TypeLike, type_argument

_HOLES_TRIED, _HOLES_KEPT = 2000, 6  # sets of holes, for each size of board


@attrs.frozen
class FaultyTour:
    """`cells` that are no tour of `board`. Their first fault has this `kind` and `index`.

    >>> FaultyTour(Board(1, 2), (Cell(0, 0),), ViolationKind.UNVISITED, None).index is None
    True
    """

    board: Board
    cells: tuple[Cell, ...]
    kind: ViolationKind
    index: int | None


def boards(
    *, min_side: int = 1, max_side: int = 12, max_holes: int = 0
) -> st.SearchStrategy[Board]:
    """A strategy for boards, with or without a tour, whose top left cell is (0, 0).

    Their sides are from `min_side` to `max_side`, and they have up to `max_holes` holes.

    >>> from hypothesis import find
    >>> find(boards(min_side=2), lambda board: board.height > 4)
    Board(width=2, height=5, origin=Cell(x=0, y=0))
    """
    least = integer("min_side", min_side, 1)
    sides = st.integers(least, integer("max_side", max_side, least))
    most = integer("max_holes", max_holes, 0)

    @st.composite
    def build(draw: st.DrawFn) -> Board:
        width, height = draw(sides), draw(sides)
        cells = st.tuples(st.integers(0, width - 1), st.integers(0, height - 1))
        holes = draw(st.lists(cells, max_size=min(most, width * height - 1))) if most else ()
        return Board(width, height, holes=holes)

    return build()


def tours(
    *,
    min_side: int = 3,
    max_side: int = 12,
    type: TypeLike | None = None,
    structured: bool = False,
    max_holes: int = 0,
) -> st.SearchStrategy[Tour]:
    """A strategy for tours from any start, of one `type` or of both, and `structured` if asked.

    Their boards have sides from `min_side` to `max_side`, and up to `max_holes` holes.

    >>> from hypothesis import find
    >>> find(tours(type="closed", max_side=6), lambda tour: True).board.size
    30
    """
    wanted, structured = type_argument(type), flag("structured", structured)
    least, most_holes = integer("min_side", min_side, 1), integer("max_holes", max_holes, 0)
    most = integer("max_side", max_side, least)

    def types(board: Board, *start: Cell) -> list[TourType]:
        return possible_types(Problem(board, wanted, structured, start))

    # Past a side of 12, whether a board has a tour depends only on which sides are odd.
    sides = range(least, min(most, max(least, 12) + 1) + 1)
    small = [board for n in sides for m in sides if types(board := Board(n, m))]
    if not small and most_holes:
        problems = [Problem(Board(n, m), wanted, structured) for n in sides for m in sides]
        return _tours_that_need_holes(problems, most_holes)
    if not small:
        raise ValueError(f"no board with sides from {min_side} to {max_side} has such a tour")

    def grown(side: int) -> st.SearchStrategy[int]:
        steps = (most - side) // 2 if side >= 12 else 0
        return st.integers(0, steps).map(lambda step: side + 2 * step)

    @st.composite
    def build(draw: st.DrawFn) -> Tour:
        board = draw(st.sampled_from(small))
        board = Board(draw(grown(board.width)), draw(grown(board.height)))
        start = Cell(*(draw(st.integers(0, side - 1)) for side in (board.width, board.height)))
        start = start if types(board, start) else board.origin
        kind, seed = draw(st.sampled_from(types(board, start))), draw(st.integers(0, 2**16))
        tour = knight_tour(board, type=kind, structured=structured, start=start, seed=seed)
        # The last cells of a tour can be holes, since the rest of it is a tour without them.
        cut = draw(st.integers(0, min(most_holes, board.size - 1))) if most_holes else 0
        holed = Board(board.width, board.height, holes=tour[board.size - cut :])
        return (cut and find_tour(Problem(holed, wanted, structured), seed=seed)) or tour

    return build()


def _tours_that_need_holes(problems: list[Problem], most: int) -> st.SearchStrategy[Tour]:
    def holed(whole: Problem) -> Iterator[Problem]:
        board = whole.board
        counts = range(1, min(most, board.size - 1) + 1)
        sets = chain.from_iterable(combinations(board, count) for count in counts)
        for holes in islice(sets, _HOLES_TRIED):
            yield attrs.evolve(whole, board=attrs.evolve(board, holes=holes))

    found = [
        problem
        for whole in problems
        for problem in islice(filter(has_tour, holed(whole)), _HOLES_KEPT)
    ]
    if not found:
        raise ValueError(
            f"found no board of these sizes, with up to {counted(most, 'hole')}, "
            "that has such a tour"
        )

    @st.composite
    def build(draw: st.DrawFn) -> Tour:
        problem, seed = draw(st.sampled_from(found)), draw(st.integers(0, 2**16))
        begun = attrs.evolve(problem, beginning=(draw(st.sampled_from(list(problem.board))),))
        tour = find_tour(begun, seed=seed) or find_tour(problem, seed=seed)
        assert tour is not None
        return tour

    return build()


def faulty_tours(*, max_side: int = 12, max_holes: int = 0) -> st.SearchStrategy[FaultyTour]:
    """A strategy for tours with one cell replaced, or cut short. A fault may cause later ones.

    Their boards have sides of up to `max_side`, and up to `max_holes` holes.

    >>> from hypothesis import find
    >>> find(faulty_tours(), lambda faulty: faulty.kind == "revisited").index
    2
    """
    sound = tours(max_side=max_side, max_holes=max_holes).filter(lambda tour: tour.size > 2)

    @st.composite
    def build(draw: st.DrawFn) -> FaultyTour:
        tour = draw(sound)
        board, cells = tour.board, list(tour)
        index = draw(st.integers(2, len(cells) - 1))
        before = cells[index - 1]
        far = [cell for cell in cells[index:] if not is_knight_move(before, cell)]
        replacements = {
            ViolationKind.REVISITED: [cells[index - 2]],
            ViolationKind.NOT_A_KNIGHT_MOVE: far or [before],
            ViolationKind.OFF_BOARD: [
                Cell(-1, before.y),
                Cell(before.x, board.height),
                *sorted(board.holes),
            ],
        }
        kind = draw(st.sampled_from([*replacements, ViolationKind.UNVISITED]))
        if kind is ViolationKind.UNVISITED:
            return FaultyTour(board, tuple(cells[:index]), kind, None)
        cells[index] = draw(st.sampled_from(replacements[kind]))
        return FaultyTour(board, tuple(cells), kind, index)

    return build()
