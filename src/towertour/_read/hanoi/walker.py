"""Play the moves of a text piece by piece, to tell where one list ends and the next begins."""

from towertour._hanoi.model import places_of, stacks_of
from towertour._hanoi.rules import play
from towertour._read.hanoi.readings import MoveReading

_AHEAD, _TELLING = 7, 3  # legal moves that show a fresh start, without their disks and with them


class MoveWalker:
    def __init__(self, reading: MoveReading) -> None:
        self._problem, self._steps = reading.problem, reading.steps
        self._start = stacks_of(self._problem.start, self._problem.towers)
        self.begin()

    def begin(self) -> None:
        self._stacks = list(map(list, self._start))
        self.is_faulty = self.is_finished = False

    def take(self, piece: slice) -> None:
        self.is_faulty = self.is_faulty or bool(play(self._steps[piece], self._stacks, None)[1])
        self.is_finished = not self.is_faulty and self._solves(self._stacks)

    def reach(self, piece: slice, afresh: bool = False) -> int:
        if self.is_finished and not afresh:
            return 0
        steps, stacks = self._steps[piece], self._start if afresh else self._stacks
        return play(steps, [stack[-len(steps) - 1 :] for stack in stacks], None)[0]

    def is_whole(self, piece: slice) -> bool:
        steps, disks = self._steps[piece], len(self._problem.start)
        if len(steps) < disks:
            return False
        play(steps, stacks := list(map(list, self._start)), None)
        return self._solves(stacks) or len(steps) + 1 == 1 << disks

    def starts_afresh(self, piece: slice) -> bool:
        steps = self._steps[ahead := slice(piece.start, piece.start + _AHEAD)]
        is_renamed = all(min(it.source, it.target) >= self._problem.towers for it in steps)
        wanted = min(len(steps), _AHEAD if steps[0].disk is None else _TELLING)
        return len(steps) > 1 and (is_renamed or self.reach(ahead, afresh=True) >= wanted)

    def _solves(self, stacks: list[list[int]]) -> bool:
        return self._problem.is_goal(places_of(stacks))
