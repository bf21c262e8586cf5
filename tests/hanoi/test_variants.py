import pickle
from itertools import combinations, islice, permutations, product

import numpy
import pytest
from hypothesis import find, given, settings
from hypothesis import strategies as st

from tests import naive
from towertour import (
    HanoiSolution,
    IllegalMoveError,
    LimitError,
    Move,
    NoSolutionError,
    NoTourError,
    Tower,
    Towers,
    hanoi_distance,
    hanoi_violations,
    replay,
    solve_between,
    solve_hanoi,
    strategies,
    validate_hanoi,
)
from towertour._hanoi.solve.search import restricted_path

EVERY_SET = [pairs for size in range(7) for pairs in combinations(permutations(range(3), 2), size)]


def variants(towers):
    return st.sets(st.sampled_from(list(permutations(range(towers), 2))))


def check(start, goal, towers, allowed, distance):
    first, last = naive.position(start, towers), naive.position(goal, towers)
    if distance is None:
        for function in (hanoi_distance, solve_between):
            with pytest.raises(NoSolutionError):
                function(first, last, variant=allowed)
        return
    moves = list(solve_between(first, last, variant=allowed))
    assert len(moves) == distance == hanoi_distance(first, last, variant=allowed)
    assert naive.played(moves, first) == last
    assert all((source, target) in allowed for _, source, target in moves)


@pytest.mark.parametrize("allowed", EVERY_SET, ids=str)
@pytest.mark.parametrize("stride", [5, pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.thorough
def test_pairs_of_positions_of_3_disks_agree_with_a_naive_search(allowed, stride):
    for start in islice(product(range(3), repeat=3), 0, None, stride):
        distances = naive.distances_from(start, 3, allowed)
        for goal in product(range(3), repeat=3):
            check(start, goal, 3, allowed, distances.get(goal))


@given(variants(4), st.integers(1, 4), st.data())
def test_four_towers_agree_with_a_naive_search(allowed, disks, data):
    start, goal = (data.draw(st.tuples(*[st.integers(0, 3)] * disks)) for _ in "ab")
    check(start, goal, 4, allowed, naive.distances_from(start, 4, allowed).get(goal))


def test_the_search_s_shortcut_for_many_disks_agrees_with_a_naive_search():
    allowed = [(0, 1), (1, 2), (2, 3), (3, 0)]
    check((0,) * 8, (2,) * 8, 4, allowed, naive.distances_from((0,) * 8, 4, allowed)[(2,) * 8])


def test_small_disks_on_a_tower_that_has_no_moves_hold_up_no_larger_one():
    small = (3,) * 4 + (0,) * 4
    check((*small, 1), (*small, 2), 4, [(0, 1), (1, 2)], 1)


def test_the_published_counts():
    def counts(target, variant):
        return [len(list(solve_hanoi(n, 0, target, variant=variant))) for n in range(1, 6)]

    assert counts(1, "cyclic") == [1, 5, 15, 43, 119]  # OEIS A005665
    assert counts(2, "cyclic") == [2, 7, 21, 59, 163]  # A005666
    assert counts(2, "adjacent") == [3**n - 1 for n in range(1, 6)]  # A024023
    assert HanoiSolution(1000, "A", "C", variant="adjacent").size == 3**1000 - 1


@given(
    st.integers(3, 4).flatmap(lambda k: st.tuples(st.just(k), variants(k))),
    st.integers(0, 4),
    st.integers(1, 2),
)
def test_any_move_or_position_is_that_of_the_plain_list(puzzle, disks, target):
    towers, allowed = puzzle
    distance = naive.distances_from((0,) * disks, towers, allowed).get((target,) * disks)
    if distance is None:
        with pytest.raises(NoSolutionError):
            solve_hanoi(disks, 0, target, towers=towers, variant=allowed)
        return
    solution = HanoiSolution(disks, 0, target, towers=towers, variant=allowed)
    moves, start = list(solution), naive.stacked(disks, 0, towers)
    assert len(moves) == distance
    assert [solution[at] for at in range(distance)] == moves == list(solution[::-1])[::-1]
    assert numpy.asarray(solution).tolist() == list(map(list, moves))
    assert [solution.index(move) for move in moves] == [moves.index(move) for move in moves]
    for made in range(distance + 1):
        assert solution.towers_after(made) == Towers(naive.played(moves[:made], start))
    assert pickle.loads(pickle.dumps(solution)) == solution


@pytest.mark.parametrize("variant", ["cyclic", "adjacent", [(0, 1), (1, 0), (1, 2), (2, 0)]])
def test_1000_disks_take_no_search(variant):
    solution = HanoiSolution(1000, 0, 2, variant=variant)
    made = solution.size // 3
    now, moves = solution.towers_after(made), list(solution[made : made + 500])
    assert list(replay(moves, now, variant=variant))[-1] == solution.towers_after(made + 500)
    goal = Towers.stacked(1000, 2)
    assert hanoi_distance(now, goal, variant=variant) == solution.size - made
    after = naive.played(islice(solve_between(now, goal, variant=variant), 500), now)
    assert hanoi_distance(after, goal, variant=variant) == solution.size - made - 500


def test_past_the_limits_a_variant_is_refused():
    for disks, towers in ((12, 4), (10_001, 3)):
        with pytest.raises(LimitError):
            solve_hanoi(disks, towers=towers, variant="cyclic")


def test_equal_variants_are_equal_and_all_pairs_are_the_classic():
    assert HanoiSolution(3, variant=[(2, 0), (0, 1), (1, 2)]) == HanoiSolution(3, variant="Cyclic")
    assert HanoiSolution(3, variant=permutations(range(3), 2)) == HanoiSolution(3)
    assert repr(HanoiSolution(3)) == "HanoiSolution(disks=3, source=0, target=1, towers=3)"
    assert issubclass(NoTourError, NoSolutionError)


@pytest.mark.parametrize("variant", ["round", [(0, 3)], [(1, 1)], [(-1, 0)], [(0, 1, 2)], 3])
def test_a_wrong_variant_is_an_error_at_the_call(variant):
    start = Towers.stacked(2)
    for call in (
        lambda: solve_hanoi(2, variant=variant),
        lambda: solve_between(start, start, variant=variant),
        lambda: replay([], start, variant=variant),
        lambda: start.legal_moves(variant=variant),
        lambda: hanoi_violations("", variant=variant),
    ):
        with pytest.raises((TypeError, ValueError), match="variant must"):
            call()


def test_a_forbidden_move_says_what_the_tower_allows():
    report = validate_hanoi("B -> A", 2, source="A", variant="cyclic")
    assert report.violations[0].kind == "forbidden_move"  # before empty_tower
    assert "from tower B a disk may go only to C" in str(report)
    assert validate_hanoi("A -> A", 2, variant="cyclic").violations[0].kind == "same_tower"
    with pytest.raises(IllegalMoveError, match="only to 1"):
        Towers.stacked(1).apply((0, 2), variant="adjacent")


@pytest.mark.parametrize("answer", ["left -> right", "S -> D", [("up", "down")]])
def test_a_variant_is_not_judged_on_a_guessed_order(answer):
    assert "state towers as the answer's names in order" in str(
        validate_hanoi(answer, 1, variant="cyclic")
    )


def test_stated_names_give_a_variant_its_order():
    towers = ["left", "middle", "right"]
    assert validate_hanoi("right -> left", 1, towers=towers, variant="cyclic").optimal
    assert not validate_hanoi("left -> right", 1, towers=towers, variant="cyclic")


@given(st.integers(3, 4), st.data())
def test_the_figures_of_a_variant_agree_with_a_naive_search(towers, data):
    allowed = data.draw(variants(towers))
    played = data.draw(
        strategies.move_lists(max_disks=3, towers=towers, max_moves=6, variant=allowed)
    )
    disks = sum(map(len, played.start))
    goal = data.draw(st.tuples(*[st.integers(0, towers - 1)] * disks))

    def distance(made):
        stacks = naive.played(played.moves[:made], played.start)
        places = tuple(next(at for at, s in enumerate(stacks) if d in s) for d in range(disks))
        return naive.distances_from(places, towers, allowed).get(goal)

    left = list(map(distance, range(len(played.moves) + 1)))
    report = validate_hanoi(
        played.moves, start=played.start, goal=naive.position(goal, towers), variant=allowed
    )
    assert (report.legal, report.shortest, report.remaining) == (True, left[0], left[-1])
    detours = (
        at
        for at in range(len(played.moves))
        if left[0] is not None and left[at + 1] != left[at] - 1
    )
    assert report.first_detour == next(detours, None)


@given(strategies.faulty_move_lists(max_disks=3, variant="adjacent"))
def test_a_variant_s_faulty_lists_fail_where_they_say(faulty):
    (fault,) = hanoi_violations(
        iter(faulty.moves), start=faulty.start, goal=faulty.goal, variant="adjacent"
    )
    assert (fault.kind, fault.index) == (faulty.kind, faulty.index)


def test_forbidden_moves_are_drawn_only_on_request():
    drawn = find(
        strategies.faulty_move_lists(variant="cyclic"), lambda f: f.kind == "forbidden_move"
    )
    assert drawn.moves[drawn.index].target != (drawn.moves[drawn.index].source + 1) % 3


@given(strategies.positions(towers=4, max_disks=5))
def test_legal_moves_are_those_that_a_naive_replay_takes(position):
    stacks = list(map(list, position))
    expected = [
        Move(stacks[a][-1], a, b)
        for a, b in permutations(range(4), 2)
        if stacks[a] and (not stacks[b] or stacks[b][-1] > stacks[a][-1])
    ]
    assert list(position.legal_moves()) == expected


def test_conveniences_for_games_and_classes():
    assert (Tower([2, 0])[0], Tower([2, 0])[-1], Towers.stacked(3)[0][1:]) == (2, 0, (1, 0))
    assert list(solve_hanoi(3, "A", "c")) == list(solve_hanoi(3, 0, 2))
    with pytest.raises(ValueError, match="from A to C, not 'D'"):
        solve_hanoi(3, "A", "D")
    with pytest.raises(ValueError, match="disks count from 0"):
        Towers([[3, 2, 1], [], []])


def test_a_refusal_advises_only_what_works_with_a_variant():
    with pytest.raises(LimitError, match="on three towers a variant takes up to 10,000 disks"):
        HanoiSolution(30, towers=4, variant="cyclic")
    with pytest.raises(ValueError, match=r"pairs, such as \[\(0, 1\)"):
        solve_hanoi(2, variant="0-1,1-2")
    with pytest.raises(NoSolutionError, match="with no move allowed"):
        solve_hanoi(2, variant=[])


@st.composite
def far_apart(draw):
    disks = draw(st.integers(1, 3))
    towers = draw(st.integers(4, [60, 40, 16][disks - 1]))
    places = st.lists(
        st.sampled_from([0, 1, towers // 2, towers - 2, towers - 1]), min_size=disks, max_size=disks
    )
    return tuple(draw(places)), tuple(draw(places)), towers


@settings(max_examples=settings().max_examples // 2)
@given(far_apart(), st.sampled_from(["cyclic", "adjacent"]))
def test_leaving_out_long_runs_of_empty_towers_loses_no_shortcut(request, variant):
    first, last, towers = request
    pairs = {(a, a + 1) for a in range(towers - 1)}
    pairs |= {(towers - 1, 0)} if variant == "cyclic" else {(b, a) for a, b in pairs}
    start, goal = naive.position(first, towers), naive.position(last, towers)
    path = list(solve_between(start, goal, variant=variant))
    assert naive.played(path, start) == goal
    assert {(move.source, move.target) for move in path} <= pairs
    assert first == last or len(path) == len(restricted_path(first, last, towers, variant))


@pytest.mark.parametrize(("variant", "moves"), [("adjacent", 4002), ("cyclic", 5998)])
def test_two_disks_cross_two_thousand_towers(variant, moves):
    path = list(solve_hanoi(2, 0, 1999, towers=2000, variant=variant))
    assert len(path) == moves
    assert naive.played(path, naive.stacked(2, 0, 2000)) == naive.stacked(2, 1999, 2000)
