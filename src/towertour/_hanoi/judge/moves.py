"""Play moves on a problem up to the first fault, after which nothing means anything."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from towertour._base.report import Origin
from towertour._base.violations import Violation
from towertour._base.violations import ViolationKind as Kind
from towertour._base.wording import counted, listed
from towertour._hanoi.judge.outcome import Outcome, Shown
from towertour._hanoi.judge.report import HanoiReport
from towertour._hanoi.model import stacked_on, stacks_of
from towertour._hanoi.notation import Notation
from towertour._hanoi.problem import Problem
from towertour._hanoi.rules import AnyMove, Stack, describe, fault_of, play

_NO_ORIGIN, _NOTHING_SHOWN = Origin(), dict[int, Sequence[Stack]]()


def judge_moves(
    problem: Problem,
    moves: Iterable[AnyMove],
    notation: Notation,
    shown: Shown = _NOTHING_SHOWN,
    origin: Origin = _NO_ORIGIN,
) -> HanoiReport:
    """The report on some moves, and on the positions that are shown after some of them."""
    stacks, allowed = stacks_of(problem.start, problem.towers), problem.allowed()
    rest, made, illegal, fault = iter(moves), 0, None, None
    for count in shown:
        more, illegal = play(islice(rest, count - made), stacks, allowed)
        made += more
        if illegal or (fault := next(_contradictions(shown[count], made, stacks, notation), None)):
            break
    else:
        more, illegal = play(rest, stacks, allowed)
        made += more
    held = () if rest is moves else moves
    outcome = Outcome(problem, notation, held, shown, made, illegal, stacks)  # type: ignore[arg-type]
    if illegal and (broken := fault_of(illegal, stacks, allowed, notation)):
        message = f"{notation.move(made)}, {describe(illegal, notation)}, {broken.reason}"
        fault = Violation(broken.kind, made, _and(message, outcome, made + 1), notation.line(made))
    elif not (fault or outcome.is_solved()):
        fault = Violation(Kind.UNSOLVED, None, _and(_unsolved(outcome), outcome, made))
    return HanoiReport((fault,) if fault else (), origin, outcome)


def _and(message: str, outcome: Outcome, moves: int) -> str:
    remark = outcome.went_on(moves)
    return f"{message}; {remark}" if remark else message


def _contradictions(
    shown: Iterable[Stack], made: int, stacks: Sequence[list[int]], notation: Notation
) -> Iterator[Violation]:
    """Yield a fault for each tower that is shown otherwise than the moves have left it."""

    def show(disks: Iterable[int]) -> str:
        return f"[{listed(list(map(notation.disk, disks)), '', most=20)}]"

    for tower, disks, line in shown:
        if tower >= len(stacks):
            what = f"a tower, {notation.tower(tower)}, that the puzzle does not have"
        elif list(disks) != stacks[tower]:
            what = f"tower {notation.tower(tower)} as {show(disks)}, "
            what += f"but it holds {show(stacks[tower])}"
        else:
            continue
        when = f"after {notation.move(made - 1)}" if made else "at the start"
        yield Violation(Kind.MALFORMED, max(made - 1, 0), f"the position {when} shows {what}", line)


def _unsolved(outcome: Outcome) -> str:
    places, goal, name = outcome.final, outcome.problem.goal, outcome.notation.tower
    after = f"after {counted(outcome.made, 'move')}"
    if goal is None:
        if stacked_on(places) is None:
            return f"{after}, the disks are not all on one tower"
        return f"{after}, the stack is on {name(places[0])}, where it began"
    disk = max(disk for disk, place in enumerate(places) if place != goal[disk])
    subject = f"disk {outcome.notation.disk(disk)}"
    if stacked_on(places) is not None and stacked_on(goal) is not None:
        subject = "the stack"
    return f"{after}, {subject} is on {name(places[disk])} and not on {name(goal[disk])}"
