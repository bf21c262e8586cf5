"""Positions, legal moves, and solutions with a fault."""

from functools import reduce
from itertools import permutations

import attrs
from hypothesis import strategies as st

from towertour._base.arguments import integer
from towertour._base.errors import NoSolutionError
from towertour._base.violations import ViolationKind
from towertour._hanoi.arguments import towers_argument
from towertour._hanoi.model import Move, Towers, from_places
from towertour._hanoi.notation import Notation
from towertour._hanoi.rules import fault_of
from towertour._hanoi.solve.solution import solve_hanoi
from towertour._hanoi.variant import VariantLike, allowed_pairs, variant_argument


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


def positions(
    *, min_disks: int = 0, max_disks: int = 8, towers: int = 3
) -> st.SearchStrategy[Towers]:
    """A strategy for legal positions of `min_disks` to `max_disks` disks on so many `towers`.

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
    """A strategy for up to `max_moves` legal moves from any position, which need lead nowhere.

    The puzzle has up to `max_disks` disks on so many `towers`, and may be a `variant`.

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


def faulty_move_lists(
    *, max_disks: int = 6, towers: int = 3, variant: VariantLike = None
) -> st.SearchStrategy[FaultyMoveList]:
    """A strategy for solutions with one move replaced by an illegal one, or cut short.

    The puzzle has up to `max_disks` disks on so many `towers`, and may be a `variant`.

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
        disks = draw(st.integers(1, most))
        source, target, *_ = draw(st.permutations(range(count)))
        try:
            moves = list(solve_hanoi(disks, source, target, towers=count, variant=allowed))
        except NoSolutionError:  # one allowed move is a solution for one disk
            disks, (source, target) = 1, draw(st.sampled_from(sorted(pairs or ())))
            moves = [Move(0, source, target)]
        start, goal = (Towers.stacked(disks, on, towers=count) for on in (source, target))
        index = draw(st.integers(0, len(moves) - 1))
        position, right = reduce(Towers.apply, moves[:index], start), moves[index]
        wrong: dict[ViolationKind, Move | None] = {
            ViolationKind.UNSOLVED: None,
            ViolationKind.NO_SUCH_TOWER: attrs.evolve(right, target=count),
            ViolationKind.SAME_TOWER: attrs.evolve(right, target=right.source),
            ViolationKind.NOT_ON_TOP: attrs.evolve(right, disk=right.disk + 1),
        }
        for a, b in permutations(range(count), 2):
            move = Move(min(position[a], default=0), a, b)
            if fault := fault_of(move, position, pairs, Notation()):
                wrong[fault.kind] = move
        kind = draw(st.sampled_from(list(wrong)))
        if (replacement := wrong[kind]) is None:
            return FaultyMoveList(start, goal, tuple(moves[:index]), kind, None)
        moves[index] = replacement
        return FaultyMoveList(start, goal, tuple(moves), kind, index)

    return build()
