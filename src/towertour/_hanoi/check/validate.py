"""Judge a list of moves from elsewhere."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, SupportsIndex

from towertour._base.answers import in_memory, ordered, peek
from towertour._base.errors import ReadError
from towertour._base.report import unreadable
from towertour._base.violations import Violation, ViolationKind
from towertour._hanoi.check.figures import Figures
from towertour._hanoi.check.notation import kind_of
from towertour._hanoi.check.objects import Steps, is_position, positions_answer
from towertour._hanoi.check.read import layout_argument, text_answer
from towertour._hanoi.check.replay import replay
from towertour._hanoi.check.report import HanoiReport
from towertour._hanoi.check.resolve import SAMPLE, Setting, infer
from towertour._hanoi.check.stated import Stated, stated_puzzle
from towertour._hanoi.check.transcript import Transcript
from towertour._hanoi.model import Move, Position, Towers, from_places, stacked_on, tower_argument
from towertour._intake.reading import Reading, check_layout, transcript_of
from towertour._intake.source import TEXT_TYPES, Text, document_text, joined_lines

Moves = Text | Iterable[Any] | None
TowerName = SupportsIndex | str


def validate_hanoi(
    moves: Moves,
    disks: SupportsIndex | None = None,
    *,
    source: TowerName | None = None,
    target: TowerName | None = None,
    towers: SupportsIndex | Iterable[TowerName] | None = None,
    start: Position | None = None,
    goal: Position | None = None,
    layout: str | None = None,
) -> HanoiReport:
    """Judge moves given as objects, pairs, triples, text or a path. Wrong ones are no error.

    What is stated is demanded, and the rest is inferred. A grader should state the whole puzzle,
    or a solution of a smaller one will pass. `towers` is a count, or the names in order.

    >>> print(validate_hanoi("A->B, A->C, B->C", 2, source="A"))
    valid: 2 disks from A to C; target not stated
      3 moves, which is optimal
      line 1 read as pairs
    """
    stated = stated_puzzle(disks, source, target, towers, start, goal)
    try:
        answer, setting = _resolved(moves, stated, layout_argument(layout), stream=False)
    except ReadError as error:
        return HanoiReport(violations=(unreadable(error),), disks=stated.disks)
    outcome, spelled = replay(answer, setting), setting.notation.spelled
    violations = (outcome.violation,) if outcome.violation else ()
    ending = setting.problem.goal if violations else outcome.final
    goal_tower = stacked_on(ending) if ending else setting.target
    assert isinstance(answer.steps, Sequence)
    return HanoiReport(
        violations=violations,
        inferred=setting.inferred,
        layout=answer.layout,
        lines=answer.span,
        disks=len(outcome.final),
        tower_names=tuple(spelled),
        source=None if setting.source is None else spelled[setting.source],
        target=None if goal_tower is None else spelled[goal_tower],
        move_count=len(answer.steps),
        legal=all(fault.kind is ViolationKind.UNSOLVED for fault in violations),
        final=from_places(outcome.final, len(spelled)),
        figures=Figures(outcome),
    )


def hanoi_violations(
    moves: Moves,
    disks: SupportsIndex | None = None,
    *,
    source: TowerName | None = None,
    target: TowerName | None = None,
    towers: SupportsIndex | Iterable[TowerName] | None = None,
    start: Position | None = None,
    goal: Position | None = None,
    layout: str | None = None,
) -> Iterator[Violation]:
    """Yield the first fault of some moves, if any. The arguments are those of `validate_hanoi`.

    With the disks stated, an iterator of move objects is judged as it comes, however long it is.

    >>> [fault.message for fault in hanoi_violations([(0, 1), (0, 1)], 2)]
    ['move 2, from 0 to 1, puts disk 1 on the smaller disk 0']
    """
    stated = stated_puzzle(disks, source, target, towers, start, goal)
    stream = stated.disks is not None and isinstance(moves, Iterator)
    try:
        fault = replay(*_resolved(moves, stated, layout_argument(layout), stream)).violation
    except ReadError as error:
        fault = unreadable(error)
    return iter([fault] if fault else [])


def _resolved(
    moves: Any, stated: Stated, layout: str | None, stream: bool
) -> tuple[Transcript, Setting]:
    moves = document_text(moves)
    if isinstance(moves, Reading):
        answer = transcript_of(moves)
        if not isinstance(answer, Transcript):
            raise ReadError("this is a reading of a knight's tour, not of moves")
        check_layout(layout, moves.layout, moves.lines[0])
    elif isinstance(moves, TEXT_TYPES):
        answer = text_answer(moves, layout)
    else:
        opening, items = peek(ordered(moves, "moves"), 1)
        first = opening[0] if opening else None
        if isinstance(first, str | bytes):
            answer = text_answer(joined_lines(items), layout)
        elif is_position(first):
            answer = positions_answer(in_memory(items))._replace(
                from_zero=isinstance(first, Towers)
            )
        else:
            return _resolved_objects(items, first, stated, stream)
    return answer, infer(answer, stated)


def _resolved_objects(
    items: Iterable[Any], first: object, stated: Stated, stream: bool
) -> tuple[Transcript, Setting]:
    exact = isinstance(first, Move)
    for argument, end in (("source", stated.source), ("target", stated.target)):
        if exact and stated.towers and not stated.names and isinstance(end, int):
            tower_argument(argument, end, stated.towers)
    steps = Steps()
    answer = Transcript((), spelling=steps, by_place=exact, from_zero=exact)
    step = steps.of(first)
    # Only unstated words for many towers take the whole list to learn.
    if stream and (stated.names or stated.towers == 3 or kind_of([step.source]) != "words"):
        is_plain = not step.disk and (stated.names or 0 in (step.source, step.target))
        sample, rest = peek(map(steps.of, items), 1 if exact or is_plain else SAMPLE)
        answer = answer._replace(steps=rest)
        return answer, infer(answer, stated, sample)
    # A copy, since figures are worked out later, when the caller's list may have changed.
    held = tuple(steps.all_of(in_memory(items)))
    answer = answer._replace(steps=held, from_zero=Move in map(type, held[:SAMPLE]))
    return answer, infer(answer, stated)
