"""Gather the lines that hold steps into lists."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain, groupby, pairwise, repeat
from operator import attrgetter
from typing import Generic, cast

from towertour._read.account import Accountant, Stretch
from towertour._read.dialect import Dialect
from towertour._read.listing import Lazy, Listing, Memo, S
from towertour._read.page import FENCE, PASSED, TAKEN, Page
from towertour._read.parting import Gap, parts, restarts
from towertour._read.wording import NUMBER, Line, Row, Wording, bare_rows, line_of

_FIRST_NUMBER = re.compile(NUMBER)
_ASIDE = re.compile(r"[(.;#–—][^\n]*\Z")  # after a line's last step
_LATER_STEP = re.compile(r"(?i)\W*(?:step|move|\[\[)\W*(?![01]\b)\d+\W*")  # as a title
_SHORT = 80  # characters in a line that is worth remembering from one answer to the next
_remembered_line = lru_cache(maxsize=4096)(line_of)


def running_lists(page: Page, dialect: Dialect[S], wordings: Sequence[Wording]) -> list[Listing[S]]:
    """Take the lists of steps that a page has in some wordings."""
    is_brief = len(page.lines) < 4096

    def read(text: str) -> Line | None:
        return (_remembered_line if is_brief and len(text) < _SHORT else line_of)(text, wordings)

    if not is_brief and (first := read(page.lines[0])) and (rows := bare_rows(page.lines, first)):
        return Family(page, dialect, [Stretch(first.form, 0, [first] * len(rows))], rows).lists()
    lines = Memo(read).each(page.lines)
    families, start = dict[object, list[Stretch]](), 0
    for form, same in groupby(lines, lambda line: line.form if line else None):
        own = cast("list[Line]", list(same))
        if form and not (form.has_remark and _is_plan(own[0], dialect)):
            families.setdefault(form.wording.layout, []).append(Stretch(form, start, own))
        start += len(own)
    found = []
    for stretches in sorted(families.values(), key=lambda it: -sum(len(s.lines) for s in it)):
        if kept := _without_titles(_without_prose(stretches), page):
            found += Family(page, dialect, kept).lists()
    return found


def _is_plan(line: Line, dialect: Dialect[S]) -> bool:
    """Whether a line tells of many steps, as "Move 2 disks from A to B" does. It names no disk."""
    return not line.rows[0][0] and bool(dialect.PLAN.search(_ASIDE.sub("", line.form.around)))


def _without_prose(stretches: list[Stretch]) -> list[Stretch]:
    """The stretches without the sentences that only mention a step, each in words of its own."""
    leads = Counter[str]()
    for form, _, lines in stretches:
        leads[form.lead] += len(lines)
    usual = {"", "#", "~~", *(lead for lead, count in leads.items() if count > 1)}
    usual -= {
        it for it in leads if it.startswith("# ") and 2 * leads[it] <= leads.total()
    }  # titles
    return [it for it in stretches if it.form.lead in usual or it.form.is_long]


def _without_titles(stretches: list[Stretch], page: Page) -> list[Stretch]:
    """The stretches without a line that says its neighbour's step again, in more words."""

    def repeats(title: Stretch, other: Stretch, end: int) -> bool:
        (own, *more), theirs = title.lines[0].rows, other.lines[end].rows[end]
        is_same = own[1:3] == theirs[1:3] and (
            theirs[0] in (own[0], None) or not str(own[0]).isdecimal()
        )
        is_wordier = len(title.form.words) > len(other.form.words)
        is_wordier = is_wordier or (title.lines[0].gaps[-1].strip() == ":" and end == 0)
        return is_same and is_wordier and not (more or title.lines[1:])

    titles = {a.start for a, b in pairwise(stretches) if repeats(a, b, 0)}
    titles |= {
        b.start for a, b in pairwise(stretches) if a.start not in titles and repeats(b, a, -1)
    }
    page.titles |= titles
    return [stretch for stretch in stretches if stretch.start not in titles]


class Family(Generic[S]):
    """All the lines of a page that have steps in one layout."""

    def __init__(
        self, page: Page, dialect: Dialect[S], stretches: list[Stretch], rows: Sequence[Row] = ()
    ) -> None:
        self.page, self.dialect, self.stretches = page, dialect, stretches
        self.own = own = [*chain.from_iterable(stretch.lines for stretch in stretches)]
        self.wording = own[len(own) // 2].form.wording
        rows = rows or [*chain.from_iterable(map(attrgetter("rows"), own))]
        spans = [range(stretch.start, stretch.stop) for stretch in stretches]
        at: Sequence[int] = spans[0] if len(spans) == 1 else [*chain(*spans)]
        if len(rows) > len(own):
            at = [*chain.from_iterable(map(repeat, at, (len(line.rows) for line in own)))]
        self.at, numbers = at, page.numbers  # the index of each step's line
        self.gaps = Lazy(len(rows), self._gaps)
        self.whole = dialect.of_rows(rows, self.wording)
        self.whole.locate(Lazy(len(at), lambda: map(numbers.__getitem__, at)))
        self.whole.template = self.wording.guess
        self.accountant = Accountant(page, dialect, self.whole, stretches, at)
        self._add_numbers()

    def _gaps(self) -> Iterator[str]:
        """Yield the text before each step, with a line end before the first of a line."""
        for line in self.own:
            yield "\n" + line.gaps[0]
            yield from line.gaps[1:-1]

    def _add_numbers(self) -> None:
        """Give each step the numbers that stand before and after it, and its other notation."""
        whole, samples = self.whole, [stretch.lines[0] for stretch in self.stretches]

        def first_numbers(texts: Sequence[str]) -> Sequence[int | None]:
            return [int(it[0]) if it else None for it in map(_FIRST_NUMBER.search, texts)]

        if not whole.numbers and any(_FIRST_NUMBER.search("\n".join(s.gaps[:-1])) for s in samples):
            whole.numbers = first_numbers(self.gaps[: len(whole)])
        if len(self.at) == len(self.own) == len(whole):
            if all(len(_FIRST_NUMBER.findall(it.gaps[-1])) == 1 for it in samples):
                whole.spare = first_numbers([line.gaps[-1] for line in self.own])
            if any(sample.beside for sample in samples):
                whole.beside = Memo(self._step).each(line.beside for line in self.own)

    def _step(self, row: Row | None) -> S | None:
        return next(iter(self.dialect.of_rows([row], self.wording).steps), None) if row else None

    def lists(self) -> list[Listing[S]]:
        whole, size, found = self.whole, len(self.whole), []
        gaps = {} if self.page.is_marked else {at: gap for at, gap in self._breaks() if at < size}
        spans = list(parts(size, gaps, self.dialect.walker(whole))) if gaps else [(0, size)]
        for start, stop in spans:
            listing = whole.part(start, stop)
            self.accountant.check(listing, start, stop)
            found.append(
                self.dialect.finished(listing, self.gaps[start:stop] if gaps else self.gaps)
            )
        for (start, stop), listing in zip(spans, found, strict=True):
            if not listing.doubt:
                self.page.take(self.at[start], self.at[max(stop - 1, start)] + 1)
        return found

    def _breaks(self) -> Iterator[tuple[int, Gap]]:
        """Yield each gap that may end a list, with the index of the step after it."""
        texts, is_plan = self.page.lines, self.dialect.PLAN.search
        for stretch in self.stretches:
            for at in range(stretch.start + 1, stretch.stop) if stretch.form.is_long else ():
                yield bisect_left(self.at, at), Gap.LINE_END
        for above, below in pairwise(self.stretches):
            between = range(above.stop, below.start)
            words = [at for at in self.page.words(between) if not is_plan(texts[at])]
            is_headed = not (
                between or below.form.label or above.form.is_long or below.form.is_long
            )
            if TAKEN in texts[above.stop : below.start] or self._is_fenced(between):
                gap = Gap.END
            elif is_headed or (words and all(_LATER_STEP.fullmatch(texts[at]) for at in words)):
                continue
            elif words:
                gap = Gap.DAMAGE if any(map(self.accountant.is_damage, words)) else Gap.WORDS
            elif above.form.label != below.form.label or any(texts[at] != PASSED for at in between):
                gap = Gap.SPACE
            elif above.form.is_long and not below.form.is_long and ":" in below.lines[0].gaps[0]:
                gap = Gap.SPACE if below.form.words != above.form.words else Gap.LINE_END
            elif above.form.is_long or below.form.is_long:
                gap = Gap.LINE_END
            else:
                continue
            yield bisect_left(self.at, below.start), gap
        yield from zip(restarts(self.whole.numbers), repeat(Gap.END))

    @cached_property
    def _fences(self) -> list[int]:
        return [at for at, text in enumerate(self.page.lines) if "`" in text and FENCE.match(text)]

    def _is_fenced(self, between: range) -> bool:
        """Whether a fence that holds steps closes or opens among some lines."""
        above, below = (bisect_left(self._fences, at) for at in (between.start, between.stop))
        return above != below and bool(above % 2 or below % 2)
