"""Play an answer on its puzzle, up to the first fault."""

from collections.abc import Iterator, Sequence
from itertools import islice

from towertour._base.violations import Violation
from towertour._base.violations import ViolationKind as Kind
from towertour._base.wording import counted, quoted
from towertour._hanoi.check.resolve import Puzzle
from towertour._hanoi.check.transcript import Answer, Stack
from towertour._hanoi.model import stacked_on
from towertour._hanoi.rules import Name, Playable, Step, describe, fault_of, play


class Game:
    def __init__(self, answer: Answer, puzzle: Puzzle) -> None:
        self.answer, self.puzzle = answer, puzzle
        self.stacks = puzzle.stacks(puzzle.start)
        self.made = 0  # legal moves
        self.illegal: Playable | None = None

    def violations(self) -> Iterator[Violation]:
        """Yield the first fault, if there is one: after it, nothing means anything."""
        fault = self._first_fault()
        if fault is None and not self.is_goal(places := self.puzzle.places(self.stacks)):
            fault = Violation(Kind.UNSOLVED, None, self._unsolved(places))
        if fault is not None:
            # An illegal move is one more than those made.
            if remark := self.went_on(self.made + (fault.kind is not Kind.UNSOLVED)):
                fault = Violation(fault.kind, fault.index, f"{fault.message}; {remark}", fault.line)
            yield fault

    def went_on(self, moves: int) -> str:
        """Say so if the goal stood before the last of a number of moves."""
        solved = self._solved_after()
        if solved is None or solved >= moves:
            return ""
        return f"the puzzle was already solved after move {solved:,}, and the list goes on"

    def is_goal(self, places: Sequence[int]) -> bool:
        if self.puzzle.goal is not None:
            return places == self.puzzle.goal
        return not places or stacked_on(places) not in (None, self.puzzle.source)

    def _solved_after(self) -> int | None:
        """The fewest legal moves, one or more, after which the goal stood. A stream cannot tell."""
        if not isinstance(self.answer.steps, Sequence):
            return None
        puzzle = self.puzzle
        stacks = puzzle.stacks(puzzle.start)
        wanted = None if puzzle.goal is None else puzzle.stacks(puzzle.goal)
        source = None if puzzle.source is None else puzzle.naming.keys[puzzle.source]
        for made, step in enumerate(islice(self.answer.steps, self.made), 1):
            target = stacks[step.target]
            target.append(stacks[step.source].pop())
            if wanted is None:
                if len(target) == len(puzzle.start) and step.target != source:
                    return made
            elif target == wanted[step.target] and stacks == wanted:
                return made
        return None

    def spell(self, key: Name) -> str:
        keys = self.puzzle.naming.keys
        return self.puzzle.spelled[keys.index(key)] if key in keys else self.answer.spell(key)

    def _first_fault(self) -> Violation | None:
        if self.puzzle.mismatch:
            return Violation(Kind.NO_SUCH_TOWER, None, self.puzzle.mismatch)
        steps = iter(self.answer.steps)
        for count in [*self.answer.shown, None]:
            stretch = steps if count is None else islice(steps, count - self.made)
            made, self.illegal = play(stretch, self.stacks)
            self.made += made
            if self.illegal is not None:
                return self._illegal_move(self.illegal)
            for stack in () if count is None else self.answer.shown[count]:
                if reason := self._disagreement(stack):
                    return Violation(Kind.MALFORMED, max(self.made - 1, 0), reason, stack.line)
        return None

    def _illegal_move(self, step: Playable) -> Violation:
        subject, line = f"move {self.made + 1:,}", self.answer.line(self.made)
        if isinstance(step, Step) and step.damage:
            return Violation(Kind.MALFORMED, self.made, f"{subject}: {step.damage}", line)
        fault = fault_of(step, self.stacks, self.spell)
        assert fault is not None
        message = f"{subject}, {describe(step, self.spell)}, {fault.reason}"
        return Violation(fault.kind, self.made, message, line)

    def _disagreement(self, stack: Stack) -> str:
        """How a tower that the answer shows differs from the replay."""
        keys = self.puzzle.naming.keys
        when = f"after move {self.made:,}" if self.made else "at the start"
        if stack.name is None:
            place = stack.place if stack.place < len(keys) else None
        else:
            place = self.puzzle.naming.find(stack.name)
        if place is None:
            name = f"number {stack.place + 1}" if stack.name is None else self.spell(stack.name)
            return f"the position {when} shows a tower, {name}, that the puzzle does not have"
        actual = self.stacks[keys[place]]
        if list(stack.disks) == actual:
            return ""
        return (
            f"the position {when} shows tower {self.puzzle.spelled[place]} as "
            f"{_show_disks(stack.disks)}, but it holds {_show_disks(actual)}"
        )

    def _unsolved(self, places: Sequence[int]) -> str:
        goal, spelled = self.puzzle.goal, self.puzzle.spelled
        after = f"after {counted(self.made, 'move')}"
        if goal is None:
            if stacked_on(places) is None:
                return f"{after}, the disks are not all on one tower"
            return f"{after}, the stack is on {spelled[places[0]]}, where it began"
        disk = max(disk for disk, place in enumerate(places) if place != goal[disk])
        here, there = spelled[places[disk]], spelled[goal[disk]]
        subject = f"disk {disk + self.puzzle.first_disk}"
        if stacked_on(places) is not None and stacked_on(goal) is not None:
            subject = "the stack"
        return f"{after}, {subject} is on {here} and not on {there}"


def _show_disks(disks: Sequence[int]) -> str:
    return quoted(list(disks)) if len(disks) > 20 else str(list(disks))
