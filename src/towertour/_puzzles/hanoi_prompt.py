"""A Tower of Hanoi as a task in plain English, and the reading of replies to it."""

from functools import lru_cache

from towertour._base.wording import counted, listed
from towertour._hanoi.model import stacks_of, tower_letter
from towertour._hanoi.problem import Places, Problem
from towertour._hanoi.variant import Variant, allowed_pairs
from towertour._read.hanoi.stated import Stated
from towertour._validate.of_moves import MoveValidator

MOVE_FORM = (
    'Write every move on a line of its own, in the form "Move disk [number] from '
    '[tower] to [tower]", without the quotation marks and brackets.'
)


def reply_validator(problem: Problem, is_text: bool, first_move: int = 1) -> MoveValidator:
    """The validator of a reply. Text is read strictly, in the notation of the prompt."""
    towers, ends = problem.towers, (problem.start, problem.goal, problem.variant)
    puzzle = len(problem.start), None, None, towers, _names(towers), *ends
    reading = 1 if is_text else None, is_text
    return MoveValidator(Stated(*puzzle, *reading, first_move=first_move, is_prompted=is_text))


def hanoi_task(problem: Problem) -> str:
    """The part of a prompt that states the puzzle and its rules."""
    start, goal = (show_position(it or (), problem.towers) for it in (problem.start, problem.goal))
    return (
        f"{_rules(len(problem.start), problem.towers, problem.variant)}\n\n"
        f"Start (each tower's disks from bottom to top):\n{start}\n\n"
        f"Goal (each tower's disks from bottom to top):\n{goal}"
    )


@lru_cache(maxsize=32)
def _rules(disks: int, towers: int, variant: Variant) -> str:
    names = _names(towers)
    sizes = f"numbered by size from 1 (the smallest) to {disks}" if disks > 1 else "numbered 1"
    rules = [
        "A move takes the top disk of one tower and puts it on top of another tower.",
        "A disk may never lie on a smaller disk.",
    ]
    if (pairs := allowed_pairs(variant, towers)) is not None:
        ways = ", ".join(f"from {names[a]} to {names[b]}" for a, b in sorted(pairs))
        only = "this move is" if len(pairs) == 1 else "these moves are"
        rules.append(
            f"Only {only} allowed, and only in this direction: {ways}."
            if pairs
            else "No move is allowed between any two towers."
        )
    paragraphs = [
        f"Solve this Tower of Hanoi puzzle in as few moves as possible. It has the towers "
        f"{listed(names, most=len(names))}, and {counted(disks, 'disk')}, {sizes}.",
        "\n".join(["Rules:", *(f"- {rule}" for rule in rules)]),
    ]
    return "\n\n".join(paragraphs)


def show_position(places: Places, towers: int) -> str:
    """A position as a prompt shows it: a line for each tower, with disks from 1."""
    stacks = [" ".join(map(str, stack)) or "(empty)" for stack in stacks_of(places, towers, 1)]
    return "\n".join(map("{}: {}".format, _names(towers), stacks))


@lru_cache(maxsize=8)
def _names(towers: int) -> tuple[str, ...]:
    return tuple(map(tower_letter, range(towers)))
