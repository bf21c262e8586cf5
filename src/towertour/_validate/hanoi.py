"""Judge a list of moves from elsewhere."""

from __future__ import annotations  # so that `help` shows the types by their short names

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, SupportsIndex

import attrs

from towertour._base.arguments import as_names, as_record
from towertour._base.documents import MOVES_FORMAT
from towertour._base.errors import ReadError
from towertour._base.items import in_memory, ordered, peek
from towertour._base.report import advice_of, remarks_of, unreadable
from towertour._base.violations import Damage, Violation, ViolationKind, doubted
from towertour._base.wording import letters_number
from towertour._hanoi.arguments import role_of, tower_argument
from towertour._hanoi.judge.figures import Figures
from towertour._hanoi.judge.naming import kind_of
from towertour._hanoi.judge.replay import Outcome, replay
from towertour._hanoi.judge.report import HanoiReport
from towertour._hanoi.judge.resolve import Notation, Setting, resolve
from towertour._hanoi.judge.stated import Stated, stated_of
from towertour._hanoi.judge.transcript import Names, Transcript, is_letter
from towertour._hanoi.judge.values import (
    is_position,
    one_of_each,
    positions_transcript,
    step_of,
    steps_of,
    with_own_fields,
)
from towertour._hanoi.model import Move, Position, Towers, from_places, stacked_on
from towertour._hanoi.rules import AnyMove, Name, Step
from towertour._hanoi.variant import VariantLike
from towertour._text.refusals import refuse_damage
from towertour._text.source import TEXT_TYPES, Text, joined_lines
from towertour._validate.reading import Reading, has_names, reading_of, transcript_of, unpacked

if TYPE_CHECKING:
    from towertour._validate.readers import Readers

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
    variant: VariantLike = None,
    layout: str | None = None,
    strict: bool = False,
    first_disk: SupportsIndex | None = None,
    template: str | None = None,
) -> HanoiReport:
    """Judge `moves` given as objects, pairs, triples, text or a path, and return a report.

    What is stated is demanded, and the rest is inferred. A grader should state the whole puzzle,
    or a solution of a smaller one will pass. Wrong moves raise no error.

    - `disks` is how many disks there are; `towers` is how many towers, or their names in order.
    - `source` and `target` are the towers, by name or number, where the stack begins and ends.
    - `start` and `goal` are any first and last position: each tower's disks, from the bottom.
    - `variant` limits the moves: "cyclic", "adjacent", or the allowed pairs of towers.
    - `first_disk`, 0 or 1, is the number of the smallest disk.
    - `strict` allows nothing but moves in the answer.
    - `layout` and `template` say how the answer is written, as in `read_moves`.

    >>> print(validate_hanoi("A->B, A->C, B->C", 2, source="A"))
    valid: 2 disks from A to C; target not stated
      3 moves, which is optimal
      line 1 read as pairs
    """
    stated = stated_of(**locals())
    try:
        answer, setting = _settled(_transcribed(moves, stated, stream=False), stated)
        outcome = _judged(answer, setting, stated)
    except ValueError as error:
        return HanoiReport(
            violations=(unreadable(error, stated.strict),),
            advice=advice_of(error),
            disks=stated.disks,
            variant=stated.variant,
        )
    spelled = setting.notation.spelled
    violations = (outcome.violation,) if outcome.violation else ()
    ending = setting.problem.goal if violations else outcome.final
    if ending != setting.problem.goal:  # the report names where the stack ended, as the target
        outcome = attrs.evolve(outcome, problem=attrs.evolve(setting.problem, goal=ending))
    goal_tower = stacked_on(ending) if ending else setting.target
    return HanoiReport(
        violations=violations,
        is_misread=outcome.is_misread,
        advice=_readers().advice(answer, violations) if answer.region else "",
        inferred=setting.inferred,
        layout=answer.layout,
        lines=answer.span,
        skipped=answer.skipped,
        **remarks_of(answer.remarks),
        disks=len(outcome.final),
        tower_names=tuple(spelled),
        source=None if setting.source is None else spelled[setting.source],
        target=None if goal_tower is None else spelled[goal_tower],
        variant=stated.variant,
        move_count=len(outcome.steps),
        legal=all(fault.kind is ViolationKind.UNSOLVED for fault in violations),
        final=from_places(outcome.final, len(spelled)),
        assumptions=setting.assumptions,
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
    variant: VariantLike = None,
    layout: str | None = None,
    strict: bool = False,
    first_disk: SupportsIndex | None = None,
    template: str | None = None,
) -> Iterator[Violation]:
    """Yield the first fault of some moves, if any. The arguments are those of `validate_hanoi`.

    With the disks stated, an iterator of move objects is judged as it comes, however long it is.

    >>> [fault.message for fault in hanoi_violations([(0, 1), (0, 1)], 2)]
    ['move 2, from 0 to 1, puts disk 1 on the smaller disk 0']
    """
    stated = stated_of(**locals())
    stream = stated.disks is not None and isinstance(moves, Iterator)
    try:
        fault = _judged(*_settled(_transcribed(moves, stated, stream), stated), stated).violation
    except ValueError as error:
        fault = unreadable(error, stated.strict)
    return iter([fault] if fault else [])


def _judged(answer: Transcript, setting: Setting, stated: Stated) -> Outcome:
    """The outcome of an answer, marked as misread or refused if its fault hangs on a guess."""
    outcome, doubt = replay(answer, setting), ""
    if not (fault := outcome.violation) or outcome.is_misread:
        return outcome
    # Numbers that have changed and come back as the disks did are no longer a guess.
    named = [step.disk for step in outcome.steps[: outcome.made]]
    if answer.has_guessed_disks and not 1 < len(set(named)) < len(named):
        pairs = [Step(None, step.source, step.target) for step in answer.steps]
        if _disks_solved(answer._replace(steps=pairs, distinct=None), stated):
            cause = "cannot tell whether the number beside this move is its disk"
            advice = "state the layout as pairs (if not) or triples (if so)"
            raise ReadError(f"{cause}; {advice}", line=fault.line)
    if answer.region and answer.span:
        whole = stated._replace(disks=len(outcome.final))  # so that no mere phase solves it
        before = answer.span[0] - 1, fault.line or answer.span[1] + 1
        doubt = _readers().doubt(answer, before, whole, _disks_solved)
        word = _guessed_source(answer, outcome.illegal, answer.region.text)
        if word and not (doubt or stated.strict):
            doubt = f"but {word!r} may be no tower; write the move's source, or leave the line out"
    return attrs.evolve(outcome, violation=doubted(fault, doubt), is_misread=bool(doubt))


def _guessed_source(answer: Transcript, move: AnyMove | None, text: str) -> str:
    """The word that only its place made a move's source, as in "All moved to C", or nothing."""
    if not move or kind_of([move.target]) == "words":
        return ""
    word = answer.spelling.get(move.source, "")
    is_word = word == "I" or (word and not is_letter(move.source))
    if not is_word or any(step.target == move.source for step in answer.steps):
        return ""
    is_marked = re.search(rf"(?i:from) (?:\w+ )?{re.escape(word)}\b", text)
    is_before_to = re.search(rf"\b{re.escape(word)}\b[\w ,]{{0,80}} (?i:to|on|onto) ", text)
    return word if is_before_to and not is_marked else ""


def _disks_solved(answer: Transcript, stated: Stated) -> int:
    """The number of disks that an answer moves to their goal, or 0 if it is wrong."""
    outcome = replay(*_settled(answer, stated))
    return 0 if outcome.violation else len(outcome.final)


def _transcribed(moves: Any, stated: Stated, stream: bool) -> Transcript:
    moves, fields = unpacked(moves, MOVES_FORMAT, _readers)
    return with_own_fields(_transcript(moves, stated, stream), fields)


def _transcript(moves: Any, stated: Stated, stream: bool) -> Transcript:
    if said := transcript_of(moves, Transcript, stated.layout):
        return said
    if isinstance(moves, TEXT_TYPES):
        return _readers().of_text(moves, stated)
    if has_names(moves) and (table := _readers().of_table(moves, stated)):
        return table
    opening, items = peek(ordered(moves, "moves", role_of), 1)
    first = opening[0] if opening else None
    if isinstance(first, str | bytes):
        return _readers().of_text(joined_lines(items), stated)
    if is_position(first):
        return positions_transcript(in_memory(items))._replace(from_zero=isinstance(first, Towers))
    # A stream of records is judged as it comes only if they are as plain as can be.
    is_plain = (
        all(map(role_of, as_record(first, str) or ())) and step_of(first, Names()).source != ""
    )
    opening, items = peek(items, 4) if as_names(first) else (opening, items)
    is_headed = as_names(first) and _readers().is_table(opening)
    if is_headed or (has_names(first) and not (stream and is_plain)):
        items = in_memory(items)
        if table := _readers().of_table(items, stated):
            return table
    exact, names = isinstance(first, Move), Names()
    for argument, end in (("source", stated.source), ("target", stated.target)):
        if exact and stated.towers and not stated.names and isinstance(end, int):
            tower_argument(argument, end, stated.towers)
    transcript = Transcript((), spelling=names.spelling, by_place=exact, from_zero=exact)
    if stream:
        return transcript._replace(steps=(step_of(item, names) for item in items))
    held = tuple(in_memory(items))  # a copy: figures come later, when the list may have changed
    distinct = one_of_each(held) if exact and stated.disks is None else None
    if distinct and set(map(type, distinct)) == {Move}:
        return transcript._replace(steps=held, distinct=distinct)
    return transcript._replace(steps=steps_of(held, names))


def _settled(transcript: Transcript, stated: Stated) -> tuple[Transcript, Setting]:
    """An answer with its setting, for which a stream is read until no step could change it."""
    if isinstance(transcript.steps, Sequence):
        return transcript, resolve(transcript, stated, transcript.steps)
    rest = iter(transcript.steps)
    held: Sequence[AnyMove] = ()
    while True:
        more = list(islice(rest, len(held) or 1))
        held = in_memory([*held, *more])
        knows_disks = (
            transcript.from_zero or len(set(held)) < len(held) or (more and not held[0].disk)
        )
        if more and not knows_disks:
            continue
        setting = resolve(transcript, stated, held)
        if not more or setting.notation.naming.is_final:
            break
        fault = replay(transcript._replace(steps=held), setting).violation
        if fault and fault.index is not None:
            break
    return transcript._replace(steps=chain(held, rest)), setting


def read_moves(
    text: Text, *, layout: str | None = None, template: str | None = None
) -> Reading[Move | tuple[int, int]]:
    """Read moves, legal or not, or raise ReadError with the line and the cause.

    `text` is a `str`, `bytes` or a path. Disks and towers come out counted from 0: as a `Move`,
    or as (source, target) where the text names no disk. `layout` is "sentences", "pairs",
    "triples" or "positions", and is needed only where the text is ambiguous. `template` shows
    how the text writes one move, as in "to {target}, out of {source}".

    >>> list(read_moves("1. Move disk 1 from A to C.\\n2. A -> B"))
    [Move(disk=0, source=0, target=2), (0, 1)]
    """
    stated = stated_of(layout=layout, template=template)
    transcript = _readers().of_text(text, stated)
    steps: Sequence[Any] = list(transcript.steps)
    setting = resolve(transcript, stated, steps)
    if transcript.has_guessed_disks:
        _judged(transcript._replace(region=None), setting, stated)  # which refuses a bad guess
    notation = setting.notation
    places, first_disk = _natural_places(notation), notation.first_disk

    @cache
    def item(step: Step) -> Move | tuple[int, int] | Damage:
        if step.damage:
            return step.damage
        if strangers := [name for name in (step.source, step.target) if name not in places]:
            return Damage(f"{notation.spell(strangers[0])} is not a tower's name like the others")
        ends = places[step.source], places[step.target]
        if step.disk is not None and step.disk < first_disk:
            return Damage(f"there is no disk {step.disk}: the others count from {first_disk}")
        return ends if step.disk is None else Move(step.disk - first_disk, *ends)

    items = list(map(item, steps))
    refuse_damage((transcript.line(at), d) for at, d in enumerate(items) if isinstance(d, Damage))
    return reading_of((move for move in items if not isinstance(move, Damage)), transcript)


def _natural_places(notation: Notation) -> dict[Name, int]:
    """The towers' numbers from 0, with gaps for those that the answer happens not to use."""
    keys = notation.naming.keys
    numbers = [key for key in keys if isinstance(key, int)]
    if len(numbers) == len(keys):
        first = 0 if notation.first_disk == 0 else min(*numbers, 1)
        return {key: key - first for key in numbers}
    if kind_of(keys) == "letters" and keys[0] in ("a", "b", "c"):  # unlike X, Y, Z
        return {key: letters_number(str(key)) for key in keys}
    return {key: place for place, key in enumerate(keys)}


def _readers() -> Readers[Transcript]:
    from towertour._validate.readers import HANOI  # late, or the import would take twice as long

    return HANOI
