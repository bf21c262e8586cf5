"""An answer's own names for towers and numbers for disks, in which it is played and reported."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from towertour._hanoi.judge.naming import Naming
from towertour._hanoi.model import stacks_of
from towertour._hanoi.problem import Places, Problem
from towertour._hanoi.rules import Allowed, Name, show_name

Stacks = dict[Name, list[int]]


class Notation(NamedTuple):
    naming: Naming
    spelled: Sequence[str]  # the towers' names, in order
    first_disk: int  # the number of the smallest
    spelling: Mapping[Name, str]  # of every name met, a tower's or not

    def spell(self, key: Name) -> str:
        if key in self.naming.keys:
            return self.spelled[self.naming.keys.index(key)]
        return self.spelling.get(key) or show_name(key)

    def allowed(self, problem: Problem) -> Allowed:
        pairs, keys = problem.allowed(), self.naming.keys
        return None if pairs is None else {(keys[a], keys[b]) for a, b in pairs}

    def stacks(self, places: Places) -> Stacks:
        stacks = stacks_of(places, len(self.spelled), self.first_disk)
        return dict(zip(self.naming.keys, stacks, strict=True))

    def places(self, stacks: Stacks) -> tuple[int, ...]:
        places = [0] * sum(map(len, stacks.values()))
        for place, stack in enumerate(stacks.values()):
            for disk in stack:
                places[disk - self.first_disk] = place
        return tuple(places)
