"""Judge a list of moves from elsewhere."""

from __future__ import annotations  # so that `help` shows the types by their short names

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, SupportsIndex

from towertour._base.report import MoveLayout
from towertour._base.violations import Violation
from towertour._hanoi.arguments import TowerLike
from towertour._hanoi.judge.report import HanoiReport
from towertour._hanoi.model import Move, Position
from towertour._hanoi.solve.solution import HanoiSolution
from towertour._hanoi.variant import VariantLike
from towertour._read.source import Text, text_of
from towertour._validate.reading import Reading, only_reading
from towertour._validate.remembered import remembered

if TYPE_CHECKING:
    from towertour._validate.of_moves import MoveValidator

Answer = Text | Iterable[object] | None


def validate_hanoi(
    moves: Answer,
    disks: SupportsIndex | None = None,
    *,
    source: TowerLike | None = None,
    target: TowerLike | None = None,
    towers: SupportsIndex | Iterable[TowerLike] | None = None,
    start: Position | None = None,
    goal: Position | None = None,
    variant: VariantLike = None,
    layout: MoveLayout | None = None,
    strict: bool = False,
    first_disk: SupportsIndex | None = None,
    template: str | None = None,
) -> HanoiReport:
    """Judge `moves` given as objects, pairs, triples, text or a path, and return a report.

    It needs `disks`, `start` or `goal`, unless the moves are a `HanoiSolution`. What else is
    stated is demanded, and the rest is inferred. Wrong moves raise no error.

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
    puzzle = disks, source, target, towers, start, goal, variant
    return _validator(moves, puzzle, (layout, strict, first_disk, template)).report(moves)


def hanoi_violations(
    moves: Answer,
    disks: SupportsIndex | None = None,
    *,
    source: TowerLike | None = None,
    target: TowerLike | None = None,
    towers: SupportsIndex | Iterable[TowerLike] | None = None,
    start: Position | None = None,
    goal: Position | None = None,
    variant: VariantLike = None,
    layout: MoveLayout | None = None,
    strict: bool = False,
    first_disk: SupportsIndex | None = None,
    template: str | None = None,
) -> Iterator[Violation]:
    """Yield the first fault of some moves, if any. The arguments are those of `validate_hanoi`.

    An iterator of moves or pairs is judged as it comes, however long it is.

    >>> [fault.message for fault in hanoi_violations([(0, 1), (0, 1)], 2)]
    ['move 2, from 0 to 1, puts disk 1 on the smaller disk 0']
    """
    puzzle = disks, source, target, towers, start, goal, variant
    validator = _validator(moves, puzzle, (layout, strict, first_disk, template))
    report = validator.of_stream(moves) if isinstance(moves, Iterator) else validator.report(moves)
    return iter(report.violations)


def read_moves(
    text: Text, *, layout: MoveLayout | None = None, template: str | None = None
) -> Reading[Move | tuple[int, int]]:
    """Read moves, legal or not, or raise ReadError with the line and the cause.

    `text` is a `str`, `bytes` or a path. Disks and towers come out counted from 0: as a `Move`,
    or as (source, target) where the text names no disk. `layout` is "sentences", "pairs",
    "triples" or "positions", and is needed only where the text is ambiguous. `template` shows
    how the text writes one move, as in "to {target}, out of {source}".

    >>> list(read_moves("1. Move disk 1 from A to C.\\n2. A -> B"))
    [Move(disk=0, source=0, target=2), (0, 1)]
    """
    from towertour._read.hanoi.readings import moves_from_zero

    validator = _made(*[None] * 7, layout, False, None, template)
    return only_reading(validator.reader.lists_in(text_of(text)), moves_from_zero)


def _validator(
    moves: object, puzzle: tuple[object, ...], reading: tuple[object, ...]
) -> MoveValidator:
    disks, source, target, towers, start, goal, variant = puzzle
    if disks is None and start is None and goal is None:
        if not isinstance(moves, HanoiSolution):
            _made(*puzzle, *reading)  # a wrong argument is the greater fault
            raise TypeError(
                "state the size of the puzzle by disks, start or goal: "
                "the first three moves of any solution solve a smaller one"
            )
        puzzle = moves.disks, source, target, towers or moves.towers, None, None, variant
    return _made(*puzzle, *reading)


def _new_validator(*arguments: object) -> MoveValidator:
    from towertour._read.hanoi.stated import stated_of  # late, to keep the import quick
    from towertour._validate.of_moves import MoveValidator

    return MoveValidator(stated_of(*arguments))  # type: ignore[arg-type]


_made = remembered(_new_validator)
