"""Play a transcript on its problem, up to the first fault: after it, nothing means anything."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

import attrs

from towertour._base.violations import Violation
from towertour._base.violations import ViolationKind as Kind
from towertour._base.wording import counted, listed, show_number
from towertour._hanoi.judge.naming import kind_of
from towertour._hanoi.judge.resolve import Notation, Setting, Stacks
from towertour._hanoi.judge.transcript import Stack, Transcript, place_among
from towertour._hanoi.judge.values import one_of_each
from towertour._hanoi.model import Move, stacked_on
from towertour._hanoi.problem import Places, Problem
from towertour._hanoi.rules import Allowed, AnyMove, Step, describe, fault_of, play, sound_steps
from towertour._hanoi.variant import Ends


@attrs.frozen
class Outcome:
    problem: Problem
    notation: Notation
    steps: Sequence[AnyMove]  # none of a stream, which is used up
    made: int  # legal moves
    illegal: AnyMove | None
    final: tuple[int, ...]
    violation: Violation | None
    is_misread: bool  # the violation lies in the reading
    setting: Setting  # with `shown`, what it takes to play the answer again in other names
    shown: Mapping[int, Sequence[Stack]]

    @property
    def is_damaged(self) -> bool:
        """Whether anything in the answer is malformed, at its first fault or after it."""
        is_malformed = self.violation is not None and self.violation.kind is Kind.MALFORMED
        return is_malformed or any(isinstance(step, Step) and step.damage for step in self.steps)

    def legal_ends(self) -> list[Ends]:
        """The source and target of each legal move, as places among the towers."""
        place = self.notation.naming.keys.index
        return [(place(step.source), place(step.target)) for step in islice(self.steps, self.made)]

    def went_on(self, moves: int) -> str:
        """A remark that the puzzle was solved before the last of so many moves, if it was."""
        problem, notation = self.problem, self.notation
        stacks = notation.stacks(problem.start)
        wanted = None if problem.goal is None else notation.stacks(problem.goal)
        for made, step in enumerate(islice(self.steps, max(0, min(self.made, moves - 1))), 1):
            target = stacks[step.target]
            target.append(stacks[step.source].pop())
            arrived = len(target) == len(problem.start if wanted is None else wanted[step.target])
            if arrived and (
                stacks == wanted if wanted else problem.is_goal(notation.places(stacks))
            ):
                return f"the puzzle was already solved after move {made:,}, and the list goes on"
        return ""


def replay(transcript: Transcript, setting: Setting) -> Outcome:
    problem, notation = setting.problem, setting.notation
    stacks = notation.stacks(problem.start)
    fault: Violation | None
    if setting.mismatch:
        made, illegal, fault = 0, None, Violation(Kind.NO_SUCH_TOWER, None, setting.mismatch)
    else:
        made, illegal, fault = _play(transcript, notation, stacks, notation.allowed(problem))
    final = notation.places(stacks)
    if fault is None and not problem.is_goal(final):
        fault = Violation(Kind.UNSOLVED, None, _unsolved(problem, notation, final, made))
    steps = transcript.steps if isinstance(transcript.steps, Sequence) else ()
    damage = illegal.damage if isinstance(illegal, Step) else None
    is_misread = bool(setting.mismatch or (damage and not damage.is_read))
    if fault and illegal and not made and not damage and (advice := _unmatched(steps, setting)):
        fault, is_misread = attrs.evolve(fault, message=f"{fault.message}; {advice}"), True
    outcome = Outcome(
        problem, notation, steps, made, illegal, final, fault, is_misread, setting, transcript.shown
    )
    # An illegal move is one more than those made.
    if fault and (remark := outcome.went_on(made + (fault.kind is not Kind.UNSOLVED))):
        fault = attrs.evolve(fault, message=f"{fault.message}; {remark}")
    return attrs.evolve(outcome, violation=fault)


def _unmatched(steps: Sequence[AnyMove], setting: Setting) -> str:
    """What to state, if the answer's names for the towers are not those of the puzzle at all."""
    sound = sound_steps(one_of_each(steps))
    names = [*dict.fromkeys(end for step in sound for end in (step.source, step.target))]
    if not names or isinstance(steps[0], Move):
        return ""
    kind, stated = kind_of(names), setting.stated_names
    is_foreign = stated and kind != kind_of(stated) and not {*names} & {*stated}
    known = sum(name in setting.notation.naming.keys for name in names)
    if 2 * known >= len(names) and not (is_foreign and kind == "words"):
        return ""
    return (
        "words have no order, so " * (kind == "words")
        + "state towers as the answer's names in order"
    )


def _play(
    transcript: Transcript, notation: Notation, stacks: Stacks, allowed: Allowed
) -> tuple[int, AnyMove | None, Violation | None]:
    """Play an answer, checking each position shown: the moves made, any illegal one, any fault."""
    steps, made = iter(transcript.steps), 0
    for count in [*transcript.shown, None]:
        more, illegal = play(
            steps if count is None else islice(steps, count - made), stacks, allowed
        )
        made += more
        if illegal is not None:
            kind, message = _illegal(illegal, made, notation, stacks, allowed)
            return made, illegal, Violation(kind, made, message, transcript.line(made))
        for stack in () if count is None else transcript.shown[count]:
            if reason := _disagreement(stack, notation, stacks):
                when = f"after move {made:,}" if made else "at the start"
                message = f"the position {when} shows {reason}"
                index = max(made - 1, 0)
                line = stack.line or transcript.line(index)
                return made, None, Violation(Kind.MALFORMED, index, message, line)
    return made, None, None


def _illegal(
    step: AnyMove, index: int, notation: Notation, stacks: Stacks, allowed: Allowed
) -> tuple[Kind, str]:
    subject = f"move {index + 1:,}"
    if isinstance(step, Step) and step.damage:
        return step.damage.kind, f"{subject}: {step.damage.reason}"
    fault = fault_of(step, stacks, allowed, notation.spell)
    assert fault is not None
    return fault.kind, f"{subject}, {describe(step, notation.spell)}, {fault.reason}"


def _disagreement(stack: Stack, notation: Notation, stacks: Stacks) -> str:
    """How a tower that the answer shows differs from the replay."""
    naming = notation.naming
    names = naming.keys if naming.is_matched else naming.names
    place = stack.place if stack.name is None else place_among(names, stack.name)
    if place is None or place >= len(stacks):
        name = f"number {stack.place + 1}" if stack.name is None else notation.spell(stack.name)
        return f"a tower, {name}, that the puzzle does not have"
    actual = stacks[naming.keys[place]]
    if list(stack.disks) == actual:
        return ""
    return f"tower {notation.spelled[place]} as {_show(stack.disks)}, but it holds {_show(actual)}"


def _show(disks: Iterable[int]) -> str:
    return f"[{listed(list(map(show_number, disks)), '', most=20)}]"


def _unsolved(problem: Problem, notation: Notation, places: Places, made: int) -> str:
    goal, spelled = problem.goal, notation.spelled
    after = f"after {counted(made, 'move')}"
    if goal is None:
        if stacked_on(places) is None:
            return f"{after}, the disks are not all on one tower"
        return f"{after}, the stack is on {spelled[places[0]]}, where it began"
    disk = max(disk for disk, place in enumerate(places) if place != goal[disk])
    subject = f"disk {disk + notation.first_disk}"
    if stacked_on(places) is not None and stacked_on(goal) is not None:
        subject = "the stack"
    return f"{after}, {subject} is on {spelled[places[disk]]} and not on {spelled[goal[disk]]}"
