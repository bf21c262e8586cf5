"""The names of the columns of a tour, and the cells that stand under them."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import pairwise, product
from typing import Any, ClassVar

from towertour._base.errors import ReadError
from towertour._base.violations import Damage
from towertour._knight.judge.steps import (
    in_numbered_order,
    with_coordinates_checked,
    with_numbers_checked,
)
from towertour._knight.judge.transcript import Transcript
from towertour._knight.rules import Item
from towertour._text.exact.fields import DAMAGED, NUMBER, damaged, whole_number
from towertour._text.exact.knight import SQUARE, cells_of_rows, square
from towertour._text.refusals import check_layout
from towertour._text.table.model import BLANKS, Field, Role, StepTable, name_words

_NUMBERING = "# id idx index no nr num number"
_AXIS = f"{_NUMBERING} coord coordinate pos position"
_NUMBER = rf"<?-?{NUMBER}[.>]?"
_SQUARE = r"\W*N?[A-Za-z]{1,3}\d+\W*"
_PAIR = r"(?:\W*(?:[xy]|row|col))?\W*\d+[ ,;]+(?:\W*(?:[xy]|row|col))?\W*\d+\W*"
_PLACE = f"{_SQUARE}|{_PAIR}"
_PLACES = "square position pos cell field coord coords coordinate coordinates"
ROW_FIRST = r"(?i:(?:row|r|y)\W+(?:col|column|c|x))"  # the names of a pair that is not (x, y)
_MAY_COUNT = r"^n$|\b(?:step|move|index|order)\b"


class CellTable(StepTable[Transcript]):
    VOCABULARY: ClassVar[Mapping[str, Role]] = {
        "x": Role("x col column", _AXIS, _NUMBER, is_loose=False),
        "y": Role("y row", _AXIS, _NUMBER, is_loose=False),
        "from": Role("from current start", _PLACES, _PLACE),
        "to": Role("to next end", f"{_PLACES} move", _PLACE),
        "square": Role(_PLACES, "name", _SQUARE),
        "pair": Role(_PLACES, "", _PAIR),
        "move": Role("move jump", "", rf"(?:{_PLACE})(?:(?:to)?(?:{_PLACE}))?"),
        "step": Role("step", _NUMBERING, _NUMBER, is_loose=False),
        "count": Role("move order # no nr", _NUMBERING, _NUMBER, is_loose=False),
    }
    OTHER_NAMES = f"{_MAY_COUNT}|^(?:#|no|nr)$"
    STEPS = (("from", "to"), ("square",), ("x", "y"), ("pair",), ("to",))
    WHOLE = "move"

    @property
    def is_exact(self) -> bool:
        if self.step_roles == ("square",) and not self._leads_on():
            are_plain = (SQUARE.fullmatch(str(field)) for field in self.fields(self.step_places[0]))
            return "pair" not in self.places and all(are_plain)
        return self.step_roles == ("x", "y")

    def _leads_on(self) -> bool:
        """Whether a column gives each next cell. One that never changes is the tour's end."""
        return (
            "to" in {*self.places} - self.loose and len(set(self.fields(self.places["to"][0]))) > 1
        )

    def transcript(self, layout: str | None) -> Transcript:
        pairs: Any = []
        if {"x", "y"} <= self.places.keys():
            rows = zip(self.column("x"), self.column("y"), strict=True)
            pairs = cells_of_rows(rows).cells
        found = Transcript(pairs)
        if self.step_roles == ("square",):
            squares: list[Any] = list(map(square, map(str, self.column("square"))))
            faults = {at: pair for at, pair in enumerate(pairs) if isinstance(pair, Damage)}
            beside = {at: pair for at, pair in enumerate(pairs) if at not in faults}
            cells = with_coordinates_checked(squares, beside)
            found = Transcript([faults.get(at, cell) for at, cell in enumerate(cells)], "squares")
        check_layout(layout, found.layout, self.first_line)
        lines, (numbers, is_sure) = self.table.lines, self._numbers(_is_board_order(found.cells))
        found = found._replace(lines=lines, span=self.table.span, remarks=self.remarks())
        if self.start:
            found = found._replace(cells=found.cells[1:], lines=lines and lines[1:])
            numbers = numbers[1:]
        ordered = in_numbered_order(found._replace(numbers=numbers))
        is_cells_own = not is_sure and _is_board_order(ordered.cells)
        return found if is_cells_own else with_numbers_checked(ordered)

    def _numbers(self, by_any: bool = False) -> tuple[Sequence[int | None], bool]:
        """The number of each row's step, if a column gives it, and whether that is sure.

        With `by_any`, a column of any name gives it if it numbers each row once.
        """
        for key in (key for key in ("step", "count") if key in self.places):
            numbers = list(map(_number, self.column(key)))
            known = [number for number in numbers if number is not None]
            if key == "count" and 2 * len({*known}) < len(known):
                continue  # directions, perhaps
            if len(known) < len(numbers) and known != sorted(known):
                raise ReadError("the rows of this table are out of order, and one has no number")
            return numbers, "step" in name_words(self.table.names[self.places[key][0]])
        names = self.other_names()
        for at in (at for at, name in names.items() if by_any or re.search(_MAY_COUNT, name)):
            numbers = list(map(_number, self.fields(at)))
            known = sorted(number for number in numbers if number is not None)
            is_count = all(b == a + 1 for a, b in pairwise(known))
            if is_count and numbers != known and None not in numbers:
                return numbers, False  # one that is in order already would change nothing
        return [], True

    def written(self) -> list[str]:
        self.check_roles()
        if self.states_puzzle and "from" in self.step_roles:
            return [""]
        keys = self.step_roles or [key for key in ("move",) if key in self.places]
        if keys and keys[0] in ("square", "pair"):
            beside = [key for key in ("pair",) if key in self.places and key not in keys]
            keys = [*keys, "to"] if self._leads_on() else [*keys, *beside]
        rows = zip(*map(self.column, keys), strict=True)
        texts = [self._written(dict(zip(keys, row, strict=True))) for row in rows]
        numbers = self._numbers()[0] or [None] * len(texts)
        return [
            "" if row < self.start else text if n is None or text[:1] == DAMAGED else f"{n}: {text}"
            for row, (text, n) in enumerate(zip(texts, numbers, strict=False))
        ]

    @cached_property
    def _is_row_first(self) -> bool:
        """Whether the pairs' column says that they are not (x, y), as "Cell (row, col)" does."""
        name = self.table.names[self.places["pair"][0]]
        return bool(re.search(rf"\({ROW_FIRST}\)", name))

    def _written(self, row: Mapping[str, Field]) -> str:
        own = {key: f for key, f in row.items() if str(f).lower() not in (*BLANKS, "none", "start")}
        if not own or not all(self.VOCABULARY[key].fits(field) for key, field in own.items()):
            return DAMAGED + damaged(tuple(row.values())).reason
        if "x" in row:
            return f"x={row['x']} y={row['y']}"
        if "pair" in row and len(row) == 1 and self._is_row_first:
            return "row={} col={}".format(*re.findall(r"\d+", str(row["pair"])))
        places = (f"({f})" if str(f)[0].isdecimal() else str(f) for f in own.values())
        return (" -> " if "to" in row else " ").join(places)


def _number(field: Field) -> int | None:
    if isinstance(field, int) or (field.isdecimal() and len(field) < 20):
        return int(field)
    return whole_number(field.removesuffix("."))


def _is_board_order(cells: Sequence[Item]) -> bool:
    """Whether cells go row by row or column by column, as their own indices would sort them."""
    pairs = [cell for cell in cells if not isinstance(cell, Damage)]
    return any(
        all(a < b for a, b in pairwise((i * cell[axis], j * cell[1 - axis]) for cell in pairs))
        for axis, i, j in product((0, 1), (1, -1), (1, -1))
    )
