import pytest
from hypothesis import given
from hypothesis import strategies as st

from towertour import HanoiSolution


def recursion(disks, source, target, is_allowed, calls=()):
    """The textbook's function, which yields each move with the calls that are open."""
    if not disks:
        return
    calls, spare = (*calls, (disks, source, target)), 3 - source - target
    if is_allowed(source, target):
        yield from recursion(disks - 1, source, spare, is_allowed, calls)
        yield (disks - 1, source, target), calls
        yield from recursion(disks - 1, spare, target, is_allowed, calls)
    else:
        yield from recursion(disks - 1, source, target, is_allowed, calls)
        yield (disks - 1, source, spare), calls
        yield from recursion(disks - 1, target, source, is_allowed, calls)
        yield (disks - 1, spare, target), calls
        yield from recursion(disks - 1, source, target, is_allowed, calls)


ALLOWED = {
    None: lambda a, b: True,
    "cyclic": lambda a, b: b == (a + 1) % 3,
    "adjacent": lambda a, b: abs(a - b) == 1,
}


@given(st.integers(0, 5), st.permutations(range(3)), st.sampled_from(list(ALLOWED)))
def test_the_open_calls_are_those_of_the_recursive_function(disks, towers, variant):
    solution = HanoiSolution(disks, *towers[:2], variant=variant)
    ours = [(tuple(move), solution.calls(k)) for k, move in enumerate(solution)]
    assert ours == list(recursion(disks, *towers[:2], ALLOWED[variant]))


@given(st.integers(1, 14), st.integers(4, 6))
def test_on_more_towers_each_call_carries_its_disks_while_it_is_open(disks, towers):
    solution = HanoiSolution(disks, towers=towers)
    for k, move in enumerate(solution):
        calls = solution.calls(k)
        assert calls[0] == (disks, 0, 1)
        assert [call.disks for call in calls] == sorted({call.disks for call in calls})[::-1]
        assert (calls[-1].source, calls[-1].target) == (move.source, move.target)


def test_a_thousand_disks_have_their_calls_at_any_move():
    solution = HanoiSolution(1000)
    assert solution.calls(2**999 - 1) == ((1000, 0, 1),)
    assert [call.disks for call in solution.calls(-1)] == list(range(1000, 0, -1))
    with pytest.raises(IndexError):
        solution.calls(solution.size)


def test_a_searched_solution_has_no_calls():
    assert HanoiSolution(3, towers=4, variant="cyclic").calls(2) == ()
