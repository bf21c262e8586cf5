"""Rule 3: account for every line of a list in running text, and for the lines that touch it."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import chain, pairwise
from typing import Generic, NamedTuple

from towertour._base.wording import quoted
from towertour._read.columns import unknown_names
from towertour._read.dialect import Dialect
from towertour._read.listing import Listing, Memo, S
from towertour._read.page import PASSED, Page
from towertour._read.tables import cells_of
from towertour._read.wording import WORD, Form, Line, line_of, other_words

_LEFT_OUT = re.compile(r"(?i)\W*(?:\.\.\.|⋮|etc\b|and so on)|\W*[?>]\W*$")
_TITLE = re.compile(r"\s*#+ |.*:\W*$")


class Stretch(NamedTuple):
    """Neighbouring lines of one form."""

    form: Form
    start: int
    lines: Sequence[Line]

    @property
    def stop(self) -> int:
        return self.start + len(self.lines)


class Accountant(Generic[S]):
    """Finds the damage and the remarks of the lists that a `whole` family of lines is parted in."""

    def __init__(
        self,
        page: Page,
        dialect: Dialect[S],
        whole: Listing[S],
        stretches: Sequence[Stretch],
        at: Sequence[int],
    ) -> None:
        self._page, self._dialect, self._whole = page, dialect, whole
        self._stretches, self._at = stretches, at

    def check(self, listing: Listing[S], start: int, stop: int) -> None:
        """Complete the list of the steps from `start` to `stop`."""
        page, remarks, suspects = self._page, dict[int, str](), set[int]()
        first, last = self._at[start], self._at[max(stop - 1, start)]
        stretches = self._stretches_in(first, last)
        listing.span = page.numbers[first], page.numbers[last]
        listing.remarks, listing.suspects = remarks, suspects
        is_doubtful = False  # a guessed template leaves values over, or fails on several lines
        advice = f'mend it, or give a template such as "{self._dialect.EXAMPLE}"'
        unlike = f"cannot be read as the other {self._dialect.STEP}s are; {advice}"

        def spoil(at: int, what: str, offset: int = 0) -> None:
            after = min(max(bisect_left(self._at, at) + offset - start, 0), len(listing))
            listing.spoil(after, page.numbers[at], f"{quoted(page.lines[at])} {what}")

        leads, ends = Counter[str](), Counter[str]()
        for form, _, lines in stretches:
            leads[form.lead] += len(lines)
            ends[form.loose_end] += len(lines)
        count, long = leads.total(), [it for it in stretches if it.form.is_long]
        if 2 * sum(len(it.lines) for it in long) < count:  # where most lines have one step
            suspects.update(*(page.numbers[it.start : it.stop] for it in long), ())
        for form, low, lines in stretches:
            if form.broken_at:
                spoil(low, unlike, form.broken_at)
            is_odd = 2 * leads[form.lead] <= count and not (form.is_long and low == first)
            if form.lead == "~~" or (form.lead and is_odd):
                spoil(low, "has a step that is struck out, commented out or changed by its words")
            is_closing = form.label and low == last > first and not stretches[-2].form.label
            if is_closing and {"move", "step"}.isdisjoint(map(str.lower, form.words)):
                spoil(low, "may be a step or a closing remark; delete its label, or the line")
            if form.loose_end and (count == 1 or 2 * ends[form.loose_end] <= count):
                spoil(low, unlike, len(lines[0].rows))
            for at, line in enumerate(lines, low) if form.has_remark else ():
                words = " ".join(gap.strip() for gap in line.gaps if other_words(gap))
                remarks[page.numbers[at]] = words or line.gaps[-1].strip()
            is_doubtful = is_doubtful or "0" in form.around.rpartition("\n")[2]
        reach = 2 if first < last and not page.lines[first + 1].strip() else 1  # if it is spaced
        below = next((at for at in range(last + 1, len(page.lines)) if page.lines[at] != PASSED), 0)
        around = [range(first - reach, first), range(below, below + reach if below else 0)]
        if page.is_marked:
            around = [range(first), range(last + 1, len(page.lines))]
        around += [range(above.stop, below.start) for above, below in pairwise(stretches)]
        for at in chain.from_iterable(map(page.words, around)):
            if self._is_in_a_list(at):
                continue
            text, is_damage = page.lines[at], self.is_damage(at) or self._is_further_plan(at)
            if first < at < last:
                is_damage = is_damage or text.lstrip().startswith(("/*", "<!--"))
            if is_damage and (first < at < last or not self._is_apart(at, len(listing))):
                is_doubtful = is_doubtful or bool(listing.damage)
                spoil(at, unlike)
                continue
            if not _TITLE.match(text) and self._dialect.values.findall(text)[1:]:
                suspects.add(page.numbers[at] + 1)
            remarks[page.numbers[at]] = text.strip()
        if listing.template and (is_doubtful or suspects):
            suspects.update(page.numbers[first : last + 1])
        form = stretches[0].form
        if count > 1 and not form.is_long:
            wordings = (_wording(page.lines[at]) for at in self._at[start : start + 2])
            listing.is_headed = len(set(wordings)) > 1
        if len(listing) < 2 and form.wording.is_weak:
            listing.doubt = "a few bare values may be no answer"
        if form.lead and count == 1 and len(listing) < 4:
            listing.doubt = "a sentence may only mention these steps"
        beside = page.words((first - 2, first - 1, last + 1, last + 2))
        is_lone = len(listing) == 1 and not (start and first - self._at[start - 1] < 3)
        if is_lone and any(self._dialect.PLAN.search(page.lines[at]) for at in beside):
            listing.doubt = "this step may only be part of a plan"
        if listing.is_bare and len(listing) > 2:
            self._check_header(listing, first)

    def _stretches_in(self, first: int, last: int) -> list[Stretch]:
        low = bisect_left(self._stretches, first + 1, key=lambda it: it.stop)
        high = bisect_left(self._stretches, last + 1, key=lambda it: it.start)
        return [
            Stretch(form, max(start, first), lines[max(first - start, 0) : last + 1 - start])
            for form, start, lines in self._stretches[low:high]
        ]

    def _is_apart(self, at: int, steps: int) -> bool:
        """Whether a line beside a list is a count, or is judged as a list of its own."""
        if (text := self._page.lines[at].strip()).isdecimal():
            return at < self._at[-1] or text == str(steps)
        line = line_of(text, self._dialect.wordings_for(self._dialect.template))
        return bool(line and line.form.is_long and not line.form.lead)

    def _is_in_a_list(self, at: int) -> bool:
        """Whether a line has steps of this family, with more of them on it or beside it."""
        low = bisect_left(self._at, at)
        near = self._at[max(low - 1, 0) : low + 2]
        return at in near and sum(abs(other - at) < 3 for other in near) > 1

    def _is_further_plan(self, at: int) -> bool:
        """Whether a line makes many steps at once, and is no heading for those that follow."""
        text = self._page.lines[at]
        return at > self._at[-1] and not _TITLE.match(text) and self._holds_values(text)

    @cached_property
    def _holds_values(self) -> Callable[[str], bool]:
        return self._dialect.holds_values(self._whole)

    def is_damage(self, at: int) -> bool:
        return at not in self._page.titles and self._looks_like_step[self._page.lines[at]]

    @cached_property
    def _looks_like_step(self) -> Memo[str, bool]:
        """For each line of other words, whether it has a step's values or nearly its wording."""
        stretch = max(self._stretches, key=lambda it: len(it.lines))
        line, sample = stretch.lines[0], self._page.lines[stretch.start].strip()
        values = " ".join(filter(None, chain(*line.rows)))
        wording = {*WORD.findall(sample.lower())} - {*other_words(f"{values} {line.gaps[-1]}")}
        wording, numbers = {word for word in wording if word[1:]}, self._whole.numbers
        blanked = partial(self._dialect.values.sub, "0")
        following = numbers and line.gaps[0].replace(str(numbers[0]), str((numbers[-1] or 0) + 1))

        def test(text: str) -> bool:
            if _LEFT_OUT.match(text):
                return True
            if _TITLE.match(text) or (self._dialect.PLAN.search(text) and other_words(text)):
                return False
            if self._dialect.names_steps(text.strip("()[] ").split(",")):
                return False
            words = {word for word in WORD.findall(text.lower()) if len(word) > 1}
            has_wording = 2 * len(words & wording) >= len(wording) > 1 and len(words - wording) < 2
            has_signs = _signs(text) == _signs(sample) and len(_signs(text).replace("w", "")) > 2
            is_cut = blanked(sample).startswith(blanked(text).strip()) and text.strip(" */#")
            is_next = following and following != line.gaps[0] and text.startswith(following)
            return bool(has_wording or has_signs or is_cut or is_next or self._holds_values(text))

        return Memo(test)

    def _check_header(self, listing: Listing[S], first: int) -> None:
        """Refuse to read by position under names that we do not know."""
        lines = self._page.lines
        above = next(self._page.words(range(first - 1, first - 3, -1)), None)
        if above is None or not lines[first - 1].strip() or _TITLE.match(lines[above]):
            return
        for delimiter in "|\t;,":
            names, row = (cells_of(delimiter, lines[at]) for at in (above, first))
            are_words = WORD.search("".join(names)) and not any(map(str.isdecimal, names))
            if len(names) == len(row) > 1 and are_words and re.fullmatch(r"\w*", row[0]):
                listing.spoil(0, self._page.numbers[above], unknown_names(names, self._dialect))


def _wording(text: str) -> str:
    """A line without its remark and its spaces, and with 0 for each value."""
    return re.sub(r"\b\w\b|\d+", "0", re.sub(r"\(\D{4,}\)", "", text)).replace(" ", "")


def _signs(text: str) -> str:
    """A line's punctuation, with "w" for each word or number."""
    return re.sub(r"\w+", "w", text.replace(" ", ""))
