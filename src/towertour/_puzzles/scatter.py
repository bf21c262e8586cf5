"""Choose two positions a given number of moves apart.

Any stretch of a shortest way is a shortest way, so it is enough to find one that is long enough.
Only small searches are made, so that the tries are quick and numpy changes no choice.
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations, product

import attrs

from towertour._base.chance import Chance, below
from towertour._base.errors import NoSolutionError
from towertour._base.wording import counted
from towertour._hanoi.problem import Places, Problem
from towertour._hanoi.solve.between import ShortestWay, is_small, solved
from towertour._hanoi.solve.frame_stewart import fewest_moves
from towertour._hanoi.variant import Variant, allowed_pairs, show_variant

_TRIES = 3  # for each number of disks that may move
_BY_CHANCE = 7  # disks; with more, there are too many pairs for two sets to share many
_EVERY_PAIR = 1024  # positions; among so few, every pair can be measured


def scattered(
    disks: int, towers: int, variant: Variant, distance: int | None, chance: Chance
) -> tuple[Places, Places]:
    """A random start and goal that have a way between them, of `distance` moves if given."""
    if variant == frozenset():
        raise ValueError("this variant allows no move, so no puzzle with it can be solved")
    start = _random_places(disks, towers, chance)
    best, length = Problem(start, start, towers, variant), 0
    if distance and (pair := _pair_by_chance(best, distance, chance)):
        return pair
    wanted = distance or 1
    for problem in _random_pairs(best, distance, chance):
        if distance is None and variant is None and problem.start != problem.goal:
            return problem.start, problem.goal or ()  # there is always a way
        if distance and not is_small(problem):  # fewer disks may still lie far enough apart
            break
        if (found := way_if_any(problem)) and found.length >= wanted:
            return _stretch(problem, found, distance, chance)
        if found and found.length > length:
            best, length = problem, found.length
    # Change one disk at a time, from the longest of the extreme cases on, and never lose ground.
    for problem in _far_pairs(best, wanted, chance):
        if (found := way_if_any(problem)) and found.length > length:
            best, length = problem, found.length
        if length >= wanted:
            break
    for _ in range(_changes_to_try(best)):
        found = way_if_any(problem := _changed(best, chance))
        if found and found.length >= min(length, wanted):
            best, length = problem, found.length
    if length < wanted or not (found := way_if_any(best)):
        raise ValueError(
            f"found no two positions of {counted(disks, 'disk')} on {towers:,} towers"
            f"{show_variant(variant)} that are {counted(wanted, 'move')} apart; the farthest "
            f"found are {counted(length, 'move')} apart"
        )
    return _stretch(best, found, distance, chance)


def _random_places(disks: int, towers: int, chance: Chance) -> tuple[int, ...]:
    return tuple([below(towers, chance) for _ in range(disks)])


def way_if_any(problem: Problem) -> ShortestWay | None:
    """A shortest way from a problem's start to its goal, or None if there is none."""
    try:
        return solved(problem)
    except NoSolutionError:
        return None


def _pair_by_chance(
    resting: Problem, distance: int, chance: Chance
) -> tuple[Places, Places] | None:
    """A random pair that happens to be so far apart, if one of many is.

    This draws evenly, where stretches of long ways crowd near the moves of the largest disks.
    """
    moving = min(distance.bit_length() + 1, len(resting.start))
    if resting.towers > 3 or resting.variant is not None or moving > _BY_CHANCE:
        return None
    for _ in range(4 << moving):
        start, goal = (_random_places(moving, 3, chance) + resting.start[moving:] for _ in "sg")
        if solved(Problem(start, goal, 3)).length == distance:
            return start, goal
    return None


def _random_pairs(resting: Problem, distance: int | None, chance: Chance) -> Iterator[Problem]:
    """Yield random pairs, with more and more of the smallest disks to move and the rest still."""
    disks, towers = len(resting.start), resting.towers
    fewest = disks if distance is None else distance.bit_length() + 1 if towers == 3 else 2
    if distance and resting.variant is None:  # random disks are hardly ever farther than stacks
        fewest = max(fewest, _stack_for(distance, disks, towers))
    for moving in range(min(fewest, disks), min(fewest + 12, disks) + 1):
        for _ in range(_TRIES):
            start, goal = (
                _random_places(moving, towers, chance) + resting.start[moving:] for _ in "sg"
            )
            yield Problem(start, goal, towers, resting.variant)


def _far_pairs(problem: Problem, distance: int, chance: Chance) -> Iterator[Problem]:
    """Yield pairs that are far apart: the farthest for the smallest disks, and pairs of stacks.

    Where moves cannot be undone, few pairs have a way at all, and full stacks have none.
    """
    disks, towers = len(problem.start), problem.towers
    few = max(k for k in range(min(disks, 8) + 1) if towers**k <= _EVERY_PAIR)
    if problem.variant is None:  # all pairs of stacks are alike, and low ones are quick to search
        height, source = _stack_for(distance, disks, towers), below(towers, chance)
        target = (source + 1 + below(towers - 1, chance)) % towers
        start, goal = ((tower,) * height + problem.start[height:] for tower in (source, target))
        yield attrs.evolve(problem, start=start, goal=goal)
        return
    if few:
        pairs = _farthest(few, towers, problem.variant)
        start, goal = ((*ends, *problem.start[few:]) for ends in pairs[below(len(pairs), chance)])
        yield attrs.evolve(problem, start=start, goal=goal)
    for start, goal in permutations([(tower,) * disks for tower in range(min(towers, 6))], 2):
        yield attrs.evolve(problem, start=start, goal=goal)


def _stack_for(distance: int, disks: int, towers: int) -> int:
    """The fewest of some disks whose stack takes so many moves to carry, or else all of them."""
    return bisect_left(range(disks), distance, key=lambda height: fewest_moves(height, towers))


@lru_cache(maxsize=16)
def _farthest(disks: int, towers: int, variant: Variant) -> list[tuple[Places, Places]]:
    """The pairs of positions that are farthest apart in a small puzzle.

    It searches from all positions at once. What each has reached is an int, with a bit for each.
    """
    positions = list(product(range(towers), repeat=disks))
    number = {places: at for at, places in enumerate(positions)}
    pairs = allowed_pairs(variant, towers) or ()
    moves = [
        (at, number[*places[:disk], b, *places[disk + 1 :]])
        for at, places in enumerate(positions)
        for a, b in pairs
        if a in places and b not in places[: (disk := places.index(a))]
    ]
    before, reached = [0] * len(positions), [1 << at for at in range(len(positions))]
    while True:
        further = reached.copy()
        for here, there in moves:
            further[here] |= reached[there]
        if further == reached:
            break
        before, reached = reached, further
    last = zip(positions, map(int.__xor__, before, reached), strict=True)
    return [(places, positions[bits.bit_length() - 1]) for places, bits in last if bits]


def _changes_to_try(problem: Problem) -> int:
    """The number of changes to try on a pair, which is less where each takes long to measure."""
    disks, towers = len(problem.start), problem.towers
    cost = disks if towers == 3 else towers ** min(disks, 16) // 100
    return min(12 * disks, 20_000 // max(cost, 1))


def _changed(problem: Problem, chance: Chance) -> Problem:
    """A pair with one disk elsewhere at one end, or, with no variant, two towers exchanged."""
    assert problem.goal is not None
    ends, towers = [list(problem.start), list(problem.goal)], problem.towers
    if problem.variant is None and chance() < 0.25:
        a, b = below(towers, chance), below(towers, chance)
        ends = [[{a: b, b: a}.get(place, place) for place in places] for places in ends]
    else:
        ends[below(2, chance)][below(len(ends[0]), chance)] = below(towers, chance)
    return attrs.evolve(problem, start=tuple(ends[0]), goal=tuple(ends[1]))


def _stretch(
    problem: Problem, found: ShortestWay, distance: int | None, chance: Chance
) -> tuple[Places, Places]:
    """The ends of a random stretch of a shortest way, of `distance` moves if given."""
    assert problem.goal is not None
    if distance is None or distance == found.length:
        return problem.start, problem.goal
    if problem.variant is None:
        found = solved(problem, by_bits=True)
    tasks, first = list(found.tasks), below(found.length - distance + 1, chance)
    start, goal = (
        found.plan.places_after(tasks, problem.start, at) for at in (first, first + distance)
    )
    return start, goal
