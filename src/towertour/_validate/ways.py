"""The ways from a text to what it says: a template, an exact format, or else the finder."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, Generic, TypeVar

import attrs

from towertour._base.documents import MOVES_FORMAT, TOUR_FORMAT, check_format
from towertour._base.errors import ReadError
from towertour._base.template import CELL_ADVICE, MOVE_ADVICE
from towertour._hanoi.judge import transcript as hanoi_transcript
from towertour._hanoi.judge import values as hanoi_values
from towertour._knight.judge import transcript as knight_transcript
from towertour._knight.judge import values as knight_values
from towertour._text.exact import hanoi, knight
from towertour._text.exact.csv_table import csv_of
from towertour._text.exact.document import Answer, answer_in
from towertour._text.exact.fields import NotExactError
from towertour._text.exact.syntax import Parsed
from towertour._text.exact.table import Table
from towertour._text.exact.template import Matches, has_match, matches_of
from towertour._text.finder.dialect import Dialect
from towertour._text.finder.hanoi.layouts import MOVES, find_moves
from towertour._text.finder.knight.layouts import CELLS, find_cells
from towertour._text.finder.stages import holds_steps
from towertour._text.refusals import check_layout
from towertour._text.region import Region
from towertour._text.source import Text, text_of

T = TypeVar("T", hanoi_transcript.Transcript, knight_transcript.Transcript)


@attrs.frozen
class Ways(Generic[T]):
    """One puzzle's readers. Most take the caller's demands too."""

    own_format: str
    advice: str  # for a text that cannot be read
    dialect: Dialect
    of_matches: Callable[[Matches], T]
    of_parsed: Callable[[Parsed, Any], T]
    of_table: Callable[[Table], T]
    find: Callable[[Region, Any], T]
    with_own_fields: Callable[[T, Mapping[str, Any]], T]

    def answer(self, text: str, strict: bool) -> Answer:
        holds = partial(holds_steps, dialect=self.dialect, strict=strict)
        return answer_in(text, strict, holds)

    def transcript(self, given: Text, stated: Any) -> T:
        text, template = text_of(given), stated.template
        if template:
            answer = answer_in(text, stated.strict, partial(has_match, template))
            matches = matches_of(template, answer.region, stated.strict)
            found = self.of_matches(matches)
            check_layout(stated.layout, found.layout, matches.span[0])
            return found
        try:
            return self._read(self.answer(text, stated.strict), stated)
        except ReadError as error:
            error.add_note(self.advice)
            raise

    def _read(self, answer: Answer, stated: Any) -> T:
        check_format(answer.fields, self.own_format)
        found = None
        with suppress(NotExactError):
            if answer.parsed:
                found = self.of_parsed(answer.parsed, stated)
            elif table := csv_of(answer.region):
                found = self.of_table(table)
        if found is None or stated.layout not in (None, found.layout):
            found = self.find(answer.region, stated)
        return self.with_own_fields(found, answer.fields)


HANOI = Ways(
    MOVES_FORMAT,
    MOVE_ADVICE,
    MOVES,
    hanoi.moves_of_matches,
    hanoi.moves_of_parsed,
    hanoi.moves_of_table,
    find_moves,
    hanoi_values.with_own_fields,
)
KNIGHT = Ways(
    TOUR_FORMAT,
    CELL_ADVICE,
    CELLS,
    knight.cells_of_matches,
    knight.cells_of_parsed,
    knight.cells_of_table,
    find_cells,
    knight_values.with_own_fields,
)
