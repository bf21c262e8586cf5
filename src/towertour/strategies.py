"""Hypothesis strategies, for testing your own solvers and checkers. Needs the `strategies` extra.

>>> from hypothesis import given
>>> @given(tours(max_side=8))
... def test_no_cell_is_visited_twice(tour):
...     assert len(set(tour)) == tour.board.size
>>> test_no_cell_is_visited_twice()
"""

from collections.abc import Iterator
from functools import partial
from itertools import chain, combinations, islice, permutations
from typing import Any, get_args, get_origin

import attrs

from towertour._base.arguments import flag, integer
from towertour._base.errors import NoSolutionError
from towertour._base.lazy import LazySequence
from towertour._base.violations import ViolationKind
from towertour._base.wording import counted
from towertour._hanoi.arguments import towers_argument
from towertour._hanoi.judge.report import HanoiReport
from towertour._hanoi.model import Move, Tower, Towers, from_places
from towertour._hanoi.rules import Allowed, Name, fault_of
from towertour._hanoi.solve.solution import HanoiSolution, solve_hanoi
from towertour._hanoi.variant import VariantLike, allowed_pairs, variant_argument
from towertour._hanoi.write import format_moves
from towertour._knight.board import (
    JUMPS,
    Board,
    Cell,
    KnightMove,
    TourType,
    is_knight_move,
    type_argument,
)
from towertour._knight.judge.report import TourReport
from towertour._knight.problem import Problem
from towertour._knight.solve.existence import possible_types
from towertour._knight.solve.one import find_tour, has_tour, knight_tour
from towertour._knight.tour import Tour
from towertour._validate.hanoi import read_moves, validate_hanoi
from towertour._validate.knight import read_tour, validate_tour
from towertour._validate.reading import Reading
from towertour.puzzles import Grade, HanoiPuzzle, TourPuzzle

try:
    from hypothesis import strategies as st
except ImportError as error:
    raise ImportError(
        "towertour.strategies needs the strategies extra, towertour[strategies], "
        "which installs hypothesis"
    ) from error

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

_HOLES_TRIED, _HOLES_KEPT = 2000, 6  # sets of holes, for each size of board


@attrs.frozen
class MoveList:
    """Legal `moves` that lead from the position `start` to the position `final`.

    >>> MoveList(Towers.stacked(1), (Move(0, 0, 1),), Towers.stacked(1, on=1)).final
    Towers([[], [0], []])
    """

    start: Towers
    moves: tuple[Move, ...]
    final: Towers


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


@attrs.frozen
class FaultyMoveList:
    """`moves` that fail to lead from `start` to `goal`. The fault has this `kind` and `index`.

    >>> start, goal = Towers.stacked(1), Towers.stacked(1, on=1)
    >>> FaultyMoveList(start, goal, (), ViolationKind.UNSOLVED, None).moves
    ()
    """

    start: Towers
    goal: Towers
    moves: tuple[Move, ...]
    kind: ViolationKind
    index: int | None


def boards(
    *, min_side: int = 1, max_side: int = 12, max_holes: int = 0
) -> st.SearchStrategy[Board]:
    """Boards from (0, 0), with or without a tour, and with up to `max_holes` holes.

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
    type: TourType | str | None = None,
    structured: bool = False,
    max_holes: int = 0,
) -> st.SearchStrategy[Tour]:
    """Tours from any start; without a `type`, of both. Their boards have up to `max_holes` holes.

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


def positions(
    *, min_disks: int = 0, max_disks: int = 8, towers: int = 3
) -> st.SearchStrategy[Towers]:
    """Legal positions.

    >>> from hypothesis import find
    >>> find(positions(min_disks=2), lambda position: True)
    Towers([[1, 0], [], []])
    """
    count, least = towers_argument(towers), integer("min_disks", min_disks, 0)
    most = integer("max_disks", max_disks, least)
    places = st.lists(st.integers(0, count - 1), min_size=least, max_size=most)
    return places.map(lambda drawn: from_places(drawn, count))


def move_lists(
    *, max_disks: int = 8, towers: int = 3, max_moves: int = 40, variant: VariantLike = None
) -> st.SearchStrategy[MoveList]:
    """Legal moves from any position, which need not go anywhere useful.

    >>> from hypothesis import find
    >>> find(move_lists(), lambda legal: legal.moves).moves
    (Move(disk=0, source=0, target=1),)
    """

    def build(start: Towers, picks: list[int]) -> MoveList:
        position, moves = start, []
        for pick in picks:
            if legal := position.legal_moves(variant=allowed):
                moves.append(legal[pick % len(legal)])
                position = position.apply(moves[-1])
        return MoveList(start, tuple(moves), position)

    allowed = variant_argument(variant, towers_argument(towers))
    starts = positions(min_disks=1, max_disks=max_disks, towers=towers)
    picks = st.lists(st.integers(0, towers**2), max_size=integer("max_moves", max_moves, 0))
    return st.builds(build, starts, picks)


def faulty_tours(*, max_side: int = 12, max_holes: int = 0) -> st.SearchStrategy[FaultyTour]:
    """Tours with one cell replaced, or cut short. One fault may cause later ones.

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


def faulty_move_lists(
    *, max_disks: int = 6, towers: int = 3, variant: VariantLike = None
) -> st.SearchStrategy[FaultyMoveList]:
    """Solutions with one move replaced by an illegal one, or cut short.

    >>> from hypothesis import find
    >>> find(faulty_move_lists(), lambda faulty: faulty.kind == "larger_on_smaller").index
    1
    """
    count = towers_argument(towers)
    allowed, most = variant_argument(variant, count), integer("max_disks", max_disks, 1)
    pairs = allowed_pairs(allowed, count)
    if pairs is not None and not pairs:
        raise ValueError("a variant that allows no move has no solutions to damage")

    @st.composite
    def build(draw: st.DrawFn) -> FaultyMoveList:
        disks, (source, target, *_) = (
            draw(st.integers(1, most)),
            draw(st.permutations(range(count))),
        )
        try:
            moves = list(solve_hanoi(disks, source, target, towers=count, variant=allowed))
        except NoSolutionError:  # one allowed move is a solution for one disk
            disks, (source, target) = 1, draw(st.sampled_from(sorted(pairs or ())))
            moves = [Move(0, source, target)]
        start, goal = (Towers.stacked(disks, on, towers=count) for on in (source, target))
        index = draw(st.integers(0, len(moves) - 1))
        position, right = start, moves[index]
        for move in moves[:index]:
            position = position.apply(move)
        wrong: dict[ViolationKind, Move | None] = {
            ViolationKind.UNSOLVED: None,
            ViolationKind.NO_SUCH_TOWER: attrs.evolve(right, target=count),
            ViolationKind.SAME_TOWER: attrs.evolve(right, target=right.source),
            ViolationKind.NOT_ON_TOP: attrs.evolve(right, disk=right.disk + 1),
            **dict(_illegal_moves(position, pairs)),
        }
        kind = draw(st.sampled_from(list(wrong)))
        if (replacement := wrong[kind]) is None:
            return FaultyMoveList(start, goal, tuple(moves[:index]), kind, None)
        moves[index] = replacement
        return FaultyMoveList(start, goal, tuple(moves), kind, index)

    return build()


def _illegal_moves(position: Towers, allowed: Allowed) -> Iterator[tuple[ViolationKind, Move]]:
    """Each move of a top disk between two towers that breaks a rule, after that rule."""
    stacks: dict[Name, Tower] = dict(enumerate(position))
    for source, target in permutations(range(len(position)), 2):
        move = Move(min(position[source], default=0), source, target)
        if fault := fault_of(move, stacks, allowed):
            yield fault.kind, move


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
        TourPuzzle: st.builds(
            TourPuzzle.random, st.integers(5, 7), holes=st.integers(0, 2), seed=seeds
        )
        | st.builds(
            TourPuzzle.numbered,
            st.integers(5, 6),
            level=st.sampled_from(["easy", "medium"]),
            seed=seeds,
        ),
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
