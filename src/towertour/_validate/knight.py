"""Judge a tour from elsewhere."""

from __future__ import annotations  # so that `help` shows the types by their short names

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, SupportsIndex

from towertour._base.report import Order, TourLayout
from towertour._base.violations import Violation
from towertour._knight.board import Board
from towertour._knight.cell import Cell
from towertour._knight.judge.report import TourReport
from towertour._knight.problem import Place
from towertour._knight.tour_type import TourType, TypeLike
from towertour._read.source import Text, text_of
from towertour._validate.reading import Reading, only_reading
from towertour._validate.remembered import remembered

if TYPE_CHECKING:
    from towertour._validate.of_cells import TourValidator

Answer = Text | Iterable[object] | None


def validate_tour(
    tour: Answer,
    n: SupportsIndex | Board | None = None,
    m: SupportsIndex | None = None,
    *,
    type: TypeLike | None = None,
    structured: bool = False,
    start: Place | None = None,
    end: Place | None = None,
    beginning: Iterable[Place] | None = None,
    clues: Mapping[Any, SupportsIndex] | None = None,
    shift_x: SupportsIndex | None = None,
    shift_y: SupportsIndex | None = None,
    layout: TourLayout | None = None,
    strict: bool = False,
    order: Order | None = None,
    template: str | None = None,
) -> TourReport:
    """Judge a `tour` given as cells, a grid, an array, text or a path, and return a report.

    What is stated is demanded, and the rest is inferred. A grader should state the board, or a
    tour of a smaller one will pass. A wrong tour raises no error.

    - `n` is the board's width, or a `Board`; `m` is its height, if it is not square.
    - `shift_x` and `shift_y` are the coordinates of its first column and row.
    - `type` is OPEN or CLOSED; `structured` demands two particular moves in each corner.
    - `start` and `end` are the first and last cell, each a pair or a square such as "a1".
    - `beginning` lists the first cells; `clues` maps cells to their steps, counted from 1.
    - `strict` allows nothing but steps in the answer.
    - `order`, "x,y" or "row,col", says what a bare pair is.
    - `layout` and `template` say how the answer is written, as in `read_tour`.

    >>> print(validate_tour("a1 b3 b5", 3, 5))
    invalid: not a tour of a 3x5 board
      line 1: step 3, b3 to b5, is not a knight's move
      12 cells are never visited: a5, c5, a4, b4, c4 and 7 more
      line 1 read as squares
    """
    demands = n, m, type, structured, start, end, beginning, clues
    return _validator(*demands, shift_x, shift_y, layout, strict, order, template).report(tour)


def tour_violations(
    tour: Answer,
    n: SupportsIndex | Board | None = None,
    m: SupportsIndex | None = None,
    *,
    type: TypeLike | None = None,
    structured: bool = False,
    start: Place | None = None,
    end: Place | None = None,
    beginning: Iterable[Place] | None = None,
    clues: Mapping[Any, SupportsIndex] | None = None,
    shift_x: SupportsIndex | None = None,
    shift_y: SupportsIndex | None = None,
    layout: TourLayout | None = None,
    strict: bool = False,
    order: Order | None = None,
    template: str | None = None,
) -> Iterator[Violation]:
    """Yield every fault of a tour, in order. The arguments are those of `validate_tour`.

    With the board stated, an iterator of pairs is judged as it comes.

    >>> [str(fault.kind) for fault in tour_violations([(0, 0), (3, 0)], 8)]
    ['not_a_knight_move', 'unvisited']
    """
    demands = n, m, type, structured, start, end, beginning, clues
    return _validator(*demands, shift_x, shift_y, layout, strict, order, template).faults(tour)


def read_tour(
    text: Text, *, layout: TourLayout | None = None, template: str | None = None
) -> Reading[Cell]:
    """Read the cells of a tour, right or wrong, or raise ReadError with the line and the cause.

    `text` is a `str`, `bytes` or a path. `layout` is "grid", "squares", "coordinates", "indices"
    or "successors", and is needed only where the text is ambiguous. `template` shows how the text
    writes one step, as in "now at {row},{col}".

    >>> list(read_tour("(0, 0) -> (1, 2)"))
    [Cell(x=0, y=0), Cell(x=1, y=2)]
    """
    from towertour._read.knight.readings import plain_cells

    validator = _validator(None, None, None, False, *[None] * 6, layout, False, None, template)
    lists = validator.reader.lists_in(text_of(text))
    return only_reading(lists, lambda listing: plain_cells(listing, validator.stated))


def _new_validator(*arguments: object) -> TourValidator:
    from towertour._read.knight.stated import stated_of  # late, to keep the import quick
    from towertour._validate.of_cells import TourValidator

    return TourValidator(stated_of(*arguments))  # type: ignore[arg-type]


_validator = remembered(_new_validator, TourType, Board, Cell)
