"""Find what an answer says, by a template, an exact format, or else the finder."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Generic, TypeVar

import attrs

from towertour._base.documents import MOVES_FORMAT, TOUR_FORMAT, check_format
from towertour._base.errors import ReadError
from towertour._base.violations import Violation
from towertour._hanoi.judge import transcript as hanoi_transcript
from towertour._hanoi.judge import values as hanoi_values
from towertour._knight.judge import transcript as knight_transcript
from towertour._knight.judge import values as knight_values
from towertour._text.document import AnswerPart, answer_in, key_of_steps
from towertour._text.exact import hanoi, knight
from towertour._text.exact.syntax import Parsed
from towertour._text.exact.template import Matches, has_match, matches_of
from towertour._text.finder.dialect import Dialect
from towertour._text.finder.hanoi.layouts import MOVES, find_moves
from towertour._text.finder.knight.layouts import CELLS, find_cells
from towertour._text.finder.page import Embedded
from towertour._text.finder.stages import holds_steps
from towertour._text.finder.table import written_rows
from towertour._text.refusals import check_layout
from towertour._text.region import Region
from towertour._text.source import Text, text_of
from towertour._text.table.delimited import whole_table
from towertour._text.table.model import StepTable
from towertour._text.table.records import parsed_table, table_of
from towertour._validate.doubts import Span, advice_about, doubt_about, template_advice

T = TypeVar("T", hanoi_transcript.Transcript, knight_transcript.Transcript)


@attrs.frozen
class Readers(Generic[T]):
    """The functions that turn one puzzle's texts and tables into transcripts."""

    own_format: str
    example: str  # of a template
    dialect: Dialect
    of_matches: Callable[[Matches], T]
    of_parsed: Callable[[Parsed, Any], T | None]
    find: Callable[[Region, Any], T | Embedded]
    with_own_fields: Callable[[T, Mapping[str, Any]], T]

    def answer(self, text: str | Region, strict: bool) -> AnswerPart:
        region = Region(text) if isinstance(text, str) else text
        holds = partial(holds_steps, dialect=self.dialect, strict=strict)
        return answer_in(region, strict, holds, self.dialect.table)

    def key_of(self, document: Mapping[Any, Any]) -> Any:
        """The key that holds a parsed document's answer, if any."""
        holds = partial(holds_steps, dialect=self.dialect, strict=False)
        return key_of_steps(document, self.dialect.table, holds)

    def of_text(self, given: Text, stated: Any) -> T:
        text, template = text_of(given), stated.template
        if template:
            answer = answer_in(Region(text), stated.strict, partial(has_match, template))
            matches = matches_of(template, answer.region, stated.strict)
            found = self.of_matches(matches)
            check_layout(stated.layout, found.layout, matches.span[0])
            return found
        return self._read(self.answer(text, stated.strict), stated)

    def doubt(
        self, transcript: T, before: Span, stated: Any, size_of: Callable[[T, Any], int]
    ) -> str:
        """The finder's guess that makes an answer invalid, if any. `size_of` judges a part."""

        def solved(text: str, any_size: bool) -> int:
            demands = stated.unsized if any_size else stated
            with suppress(ValueError):
                return size_of(self.of_text(text, demands), demands)
            return 0

        return "" if stated.strict else doubt_about(transcript, before, self.dialect, solved)

    def advice(self, transcript: T, faults: Sequence[Violation]) -> str:
        """What the writer of an answer could do about its first fault, if the finder read it."""
        is_guessed = faults and not transcript.is_exact
        return advice_about(transcript, faults[0], self.example) if is_guessed else ""

    def _read(self, answer: AnswerPart, stated: Any) -> T:
        check_format(answer.fields, self.own_format)
        found = self._exactly(answer, stated) or self._found(answer.region, stated)
        if answer.parsed and "{" in answer.region.text:  # a record's lines are no prose
            found = found._replace(is_exact=True)
        return self.with_own_fields(found, answer.fields)

    def _found(self, region: Region, stated: Any) -> T:
        """The transcript of the list that the finder chooses in a region."""
        try:
            found = self.find(region, stated)
        except ReadError as error:
            error.add_note(template_advice(error.cause, self.example))
            raise
        return self._opened(found, stated)._replace(region=region)

    def _opened(self, found: T | Embedded, stated: Any) -> T:
        """What the finder found, with a table or a value read as it would be alone."""
        if not isinstance(found, Embedded):
            return found
        if isinstance(own := found.content, Region):
            alone = self._read(self.answer(own, stated.strict), stated)
        else:
            alone = own.transcript(stated.layout)
        return alone._replace(skipped=found.skipped, is_exact=True)

    def _exactly(self, answer: AnswerPart, stated: Any) -> T | None:
        """What an answer says if all of it is JSON, a literal or CSV of plain values."""
        kind, parsed = self.dialect.table, answer.parsed
        if table := parsed_table(parsed, kind) if parsed else whole_table(answer.region, kind):
            steps: StepTable[T] = kind(table)
            return steps.transcript(stated.layout) if steps.is_exact else None
        found = parsed and self.of_parsed(parsed, stated)
        return found if found and stated.layout in (None, found.layout) else None

    def is_table(self, value: object) -> bool:
        return table_of(value, self.dialect.table) is not None

    def of_table(self, value: object, stated: Any) -> T | None:
        """What Python's records, columns or frame say, if their names are those of steps."""
        if not (table := table_of(value, self.dialect.table)) or not len(table.columns[0]):
            return None
        steps: StepTable[T] = self.dialect.table(table)
        if steps.is_exact:
            return steps.transcript(stated.layout)
        steps.check_roles()
        text = "\n".join(written_rows(steps, self.dialect))
        if not text.strip():
            return None
        lenient = stated._replace(strict=False)
        found = self._opened(self.find(Region(text, marked=True), lenient), lenient)
        return found._replace(lines=None, span=None, remarks={}, region=None)


HANOI = Readers(
    MOVES_FORMAT,
    "{source} to {target}",
    MOVES,
    hanoi.moves_of_matches,
    hanoi.moves_of_parsed,
    find_moves,
    hanoi_values.with_own_fields,
)
KNIGHT = Readers(
    TOUR_FORMAT,
    "at {x},{y}",
    CELLS,
    knight.cells_of_matches,
    knight.cells_of_parsed,
    find_cells,
    knight_values.with_own_fields,
)
