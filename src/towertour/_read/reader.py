"""Find every list of steps in an input. This is the way into the readers."""

import io
import re
from bisect import bisect_left
from collections.abc import Iterable
from itertools import islice, pairwise
from typing import IO, Any, Generic, cast

from towertour._base.errors import ReadError
from towertour._base.limits import MAX_DIGITS, MAX_NESTING, check_limit
from towertour._base.wording import listed, quoted, show_lines
from towertour._read.dialect import Dialect, Table
from towertour._read.embedded import Embedded
from towertour._read.guess import guessed_wording
from towertour._read.listing import Listing, S
from towertour._read.literals import whole_json
from towertour._read.markup import plain_signs, without_markup
from towertour._read.objects import Objects, marked
from towertour._read.page import Page
from towertour._read.parting import restarts
from towertour._read.running import running_lists
from towertour._read.source import TEXT_TYPES, Text, read_stream, text_of
from towertour._read.tables import tables_in
from towertour._read.tags import CLAIM, Region, marked_part
from towertour._read.wording import WORD, on_one_line

_GUESSES = 3  # templates for one text
_NEAR = 4  # lines or parts of lines, at each end of a list
_TITLE = re.compile(r"[(\[]([A-Za-z_ ,]++)[)\]]")
_DIGITS = bytes.maketrans(b"123456789({", b"000000000[[")


class Reader(Generic[S]):
    def __init__(self, dialect: Dialect[S]) -> None:
        self.dialect, self._objects = dialect, Objects(dialect, self._of_text)

    def lists_in(self, given: Any, is_batch: bool = False) -> list[Listing[S]]:
        """The lists in text, a file or objects, in order. ReadError if there are none."""
        given = read_stream(cast("IO[str]", given)) if isinstance(given, io.IOBase) else given
        is_text = isinstance(given, TEXT_TYPES)
        found = self._of_text(given) if is_text else self._objects.lists(given)
        if not found:
            raise ReadError(f"found no {self.dialect.STEP}s in this {type(given).__name__}")
        if found[1:] and (found[0].is_marked or (self.dialect.strict and not is_batch)):
            where = listed([show_lines(it.span) for it in found if it.span])
            raise ReadError(f"give one list, not {len(found):,}{where and f': see {where}'}")
        if any(listing.numbers and not listing.is_marked for listing in found):
            edges = ((it, [0, *restarts(it.numbers), len(it)]) for it in found)
            return [it.part(*span) for it, own in edges for span in pairwise(own)]
        return found

    def _of_text(self, given: Text, depth: int = 0) -> list[Listing[S]]:
        region = Region(text_of(given))
        if "<" in region.text and (found := self._of_json(region, depth)):
            return found  # any tags are in its strings
        region = marked_part(region)
        if not region.text or region.text.isspace():
            what = "the marked answer" if region.is_marked else "the text after the reasoning"
            raise ReadError(f"{what} is empty", line=region.first_line)
        _check_limits(region.text)
        found = self._of_json(region, depth) or self._of_words(region, depth)
        for listing in found if region.is_marked else ():
            listing.is_marked = True
        return found

    def _of_json(self, region: Region, depth: int) -> list[Listing[S]]:
        if self.dialect.template or not (whole := whole_json(region)):
            return []
        value, literal = whole
        if isinstance(value, str) or not value or self.dialect.layout:
            return self._objects.lists(value, literal, depth)
        return self._objects.lists_among(value, literal, depth)

    def _of_words(self, region: Region, depth: int) -> list[Listing[S]]:
        dialect, text, found = self.dialect, plain_signs(region.text), []
        if dialect.template:
            wordings = dialect.wordings_for(dialect.template)
            text = text if wordings[0].pattern.search(text) else without_markup(text)
            if "\n" in str(dialect.template):
                text = wordings[0].pattern.sub(on_one_line, text)
            page = Page(region._replace(text=text))
            found = running_lists(page, dialect, wordings)
        else:
            region = region._replace(text=(text := without_markup(text)))
            if "[" in text or "(" in text or "{" in text:
                embedded = Embedded(region, dialect, self._objects, self._of_brackets, depth)
                region, found = region._replace(text=embedded.rest), embedded.lists
            found += self._of_page(page := Page(region), 0 if dialect.strict else _GUESSES)
        if not found:
            raise ReadError(self._nothing_found(region.text))
        if found[1:]:
            found.sort(key=lambda listing: listing.span or (0, 0))
            found = marked(found)[-1:] or [it for it in found if not it.doubt] or found
        if len(found) == 1 and found[0].doubt and _is_all(found[0], page):
            if len(found[0]) < 4 and found[0].layout != "grid":
                found[0].doubt = ""
        elif rest := page.rest():
            self._account_for(rest, found, page)
        for listing in found if dialect.strict else ():
            _allow_only_steps(listing)
        return found

    def _of_brackets(self, region: Region) -> list[Listing[S]]:
        return self._of_page(Page(region), guesses=0)

    def _of_page(self, page: Page, guesses: int) -> list[Listing[S]]:
        dialect = self.dialect

        def running() -> list[Listing[S]]:
            found = running_lists(page, dialect, dialect.wordings_for(None))
            for _ in range(guesses):
                wording = guessed_wording(page, dialect)
                if not (more := wording and running_lists(page, dialect, (wording,))):
                    break
                found += more
            return found

        tables = list(tables_in(page, dialect))
        return tables if tables and not page.rest() else tables + dialect.read_page(page, running)

    def _account_for(self, rest: list[str], found: list[Listing[S]], page: Page) -> None:
        """Note the words that touch each list, and doubt lists that are less than what is left."""
        lines = (line[:10_000] for line in islice(rest, 10_000))
        counts = ((len(self.dialect.values.findall(it)), len(WORD.findall(it))) for it in lines)
        left = sum(values for values, words in counts if values > max(1, words // 2))
        is_outweighed = left > max(12, 4 * sum(map(len, found))) and found[0].layout != "grid"
        for listing in found:
            first, last = listing.span or (0, 0)
            low, high = (bisect_left(page.numbers, line) for line in (first - 1, last + 2))
            near: Iterable[int] = {*range(low, high)[:_NEAR], *range(low, high)[-_NEAR:]}
            if self.dialect.strict and listing is found[0]:
                near = range(len(page.lines))
            words = {page.numbers[at]: page.lines[at].strip() for at in page.words(near)}
            listing.remarks = {**words, **listing.remarks}
            if is_outweighed:
                listing.doubt = listing.doubt or "most of this text's values could not be read"
            above = (page.lines[at][-200:] for at in page.words(range(low + 2, low - 4, -1)))
            if listing.is_bare and listing.steps and (title := _TITLE.search(next(above, ""))):
                self._read_under(title[1].split("," if "," in title[1] else None), listing)

    def _read_under(self, names: list[str], listing: Listing[Any]) -> None:
        """Give a bare list's values the order of a title such as "(to, from)"."""
        columns = [it for it in zip(*listing.steps, strict=False) if it[0] is not None]
        names = [name for name in names if self.dialect.role_of(name) != "step"]
        if len(columns) == len(names) and self.dialect.names_steps(names):
            named = self.dialect.of_table(Table(names, columns))
            if not named.damage:
                listing.steps, listing.is_bare = named.steps, False

    def _nothing_found(self, text: str) -> str:
        steps, example = f"{self.dialect.STEP}s", self.dialect.EXAMPLE
        if re.fullmatch(r"\S{1,200}\.[a-z]{2,4}\s*", text):
            return f"{quoted(text)} is read as the answer itself; for a file, pass a pathlib.Path"
        if re.fullmatch(rf"(?i)\W*{CLAIM}\W*", text):
            return f"this answer has no {steps}; it says that there is no solution"
        if self.dialect.template:
            return f"no line matches the template {quoted(str(self.dialect.template))}"
        return f'found no {steps} in a known wording; give a template such as "{example}"'


def _check_limits(text: str) -> None:
    signs = text.encode("utf-8", "ignore").translate(_DIGITS)
    if b"0" * (MAX_DIGITS + 1) in signs:
        check_limit("a number in this text", MAX_DIGITS + 1, MAX_DIGITS, "digits or more")
    if b"[" * (MAX_NESTING + 1) in signs:
        check_limit("this text", MAX_NESTING + 1, MAX_NESTING, "nested brackets or more")


def _is_all(listing: Listing[S], page: Page) -> bool:
    """Whether a page has no words outside a list's lines."""
    first, last = listing.span or (0, 0)
    return all(first <= page.numbers[at] <= last for at in page.words(range(len(page.lines))))


def _allow_only_steps(listing: Listing[S]) -> None:
    """Make damage of the first words that a strict reading may not pass over."""
    line = min(listing.remarks, default=0)
    if line and not (listing.damage and listing.damage.line == line):
        cause = f"a strict reading allows only steps, not {quoted(listing.remarks[line])}"
        listing.spoil(bisect_left(listing.lines[: len(listing)], line), line, cause)
