import pickle

import attrs
import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from tests import naive
from towertour import HanoiSolution, IllegalMoveError, Move, Tower, Towers, replay, validate_hanoi


class TowersAgainstLists(RuleBasedStateMachine):
    @initialize(disks=st.integers(0, 5), towers=st.integers(3, 4))
    def stack(self, disks, towers):
        self.start = self.position = Towers.stacked(disks, 1, towers=towers)
        self.lists = naive.stacked(disks, 1, towers)

    @rule(disk=st.none() | st.integers(0, 3), ends=st.tuples(*[st.integers(0, 4)] * 2))
    def move(self, disk, ends):
        source, target = ends
        move = (source, target) if disk is None else Move(disk, source, target)
        lists, before = self.lists, self.position
        is_legal = (
            max(source, target) < len(lists)
            and source != target
            and bool(lists[source])
            and disk in (None, lists[source][-1])
            and all(other > lists[source][-1] for other in lists[target])
        )
        assert validate_hanoi([move], start=before, towers=range(len(before))).legal == is_legal
        if is_legal:
            lists[target].append(lists[source].pop())
            self.position = before.apply(move)
            assert self.position != before
        else:
            with pytest.raises(IllegalMoveError):
                before.apply(move)

    @invariant()
    def they_agree(self):
        assert [list(tower.disks) for tower in self.position] == self.lists
        assert self.position == Towers(self.lists)


TestTowersAgainstLists = TowersAgainstLists.TestCase


@pytest.mark.parametrize(
    "model", [Move(0, 1, 2), Tower([3, 1]), Towers.stacked(3), HanoiSolution(3)]
)
def test_models_are_frozen_hashable_and_picklable(model):
    assert {model: 1}[pickle.loads(pickle.dumps(model))] == 1
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        setattr(model, attrs.fields(type(model))[0].name, None)


def test_a_move_unpacks_but_is_no_tuple():
    assert tuple(Move(0, 1, 2)) == (0, 1, 2) != Move(0, 1, 2)


@pytest.mark.parametrize(
    ("stacks", "reason"),
    [
        ([[0, 1], [], []], "shrink"),
        ([[1, 0], [0], []], "once"),
        ([[3, 2, 1], [], []], "0 to 2"),
        ([[0], []], "3 or more"),
        ([[-1], [], []], "0 or more"),
    ],
)
def test_an_illegal_position_cannot_be_built(stacks, reason):
    with pytest.raises(ValueError, match=reason):
        Towers(stacks)


def test_replay_checks_its_arguments_at_the_call_and_its_moves_as_they_come():
    with pytest.raises(TypeError, match="start must be"):
        replay([], 3)
    positions = replay([(0, 1), (0, 1)], Towers.stacked(2))
    assert next(positions) == Towers([[1], [0], []])
    with pytest.raises(IllegalMoveError, match="puts disk 1 on the smaller disk 0"):
        next(positions)


def test_letters_serve_wherever_a_tower_is_given():
    start = Towers.stacked(3, on="C")
    for move in [("C", "A"), ("c", 0), (0, "C", "A"), Move(0, "C", "A")]:
        assert start.apply(move) == next(replay([move], start)) == Towers([[0], [], [2, 1]])
    assert start["C"] == start[2]
    with pytest.raises(IllegalMoveError, match="empty"):
        start.apply(("A", "C"))
    with pytest.raises(IllegalMoveError, match="the towers are"):
        start.apply(("C", "D"))
    with pytest.raises(TypeError):
        start.apply(("A", "C", "B"))


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (("B", "c"), "the move from B to C finds tower B empty"),
        ((1, "A", "B"), "the move of disk 1 from A to B finds disk 0 on top of tower A"),
        ({"from": "A", "to": "Z"}, "names tower Z, but the towers are A, B and C"),
        ((1, 2), "the move from 1 to 2 finds tower 1 empty"),
        (("A", -1), "names tower -1, but the towers are 0, 1 and 2"),
    ],
)
def test_an_illegal_move_is_refused_in_the_names_that_it_has_for_towers(move, message):
    with pytest.raises(IllegalMoveError, match=message):
        Towers.stacked(2).apply(move)


def test_letters_spell_a_position_from_the_smallest_disk():
    assert Towers.from_letters("baD", towers=4) == Towers([[1], [0], [], [2]])
    assert Towers.from_letters("AA, B", towers=27)[26][-1] == 0
    for letters, cause in (("ABD", "from A to C, not 'D'"), ("A1", "not '1'")):
        with pytest.raises(ValueError, match=cause):
            Towers.from_letters(letters)
