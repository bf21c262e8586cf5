"""The steps of the list that is judged. No step vanishes: what cannot be read stays as damage."""

import re
from collections import Counter, deque
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import chain, islice, repeat
from operator import attrgetter
from typing import Any, NamedTuple

from towertour._base.violations import Damage
from towertour._base.wording import quoted
from towertour._text.exact.fields import WORD
from towertour._text.finder.dialect import Weight
from towertour._text.finder.edges import EndStep
from towertour._text.finder.lists import Choice, checks, is_title
from towertour._text.finder.page import Kind, Line, Page, Run, counts_on, steps_in

_SILENT = (Kind.BLANK, Kind.FRAME, Kind.FENCE, Kind.HEADER)
# A list that is added to, repeated, sliced or struck out is not the answer as it stands.
OPERATION = re.compile(r"^[ ,\])]*+(?:\+|\* ?\d|\[[-\d]*+:|~~)|(?:\S *+\+=?|\d ?\*|~~)[ \[(]*+$")


class Listing(NamedTuple):
    steps: list[Any]  # the dialect's, or Damage
    lines: list[int]  # of each step
    numbers: list[int | None]  # the number that a step's line begins with, if any line has one
    shown: Mapping[int, list[tuple[int, Any]]]  # positions with their lines, by the steps before
    span: tuple[int, int]
    skipped: tuple[tuple[int, int], ...]
    above: Run | None  # the line just before
    is_table: bool  # under a header
    checks: bool  # under a heading such as "Verification"
    end: int  # the place of the run after it
    remarks: Mapping[int, str]

    @property
    def title(self) -> str:
        """The text of the line just before, unless a table's header stands between."""
        return self.above.lines[-1].text[-400:] if self.above and not self.is_table else ""


def gathered(page: Page, choice: Choice) -> Listing:
    """Take a list's steps, and keep as damage every line in or beside it that is a broken one.

    A -> B / None / A -> / B -> C  =>  A to B, Damage, B to C; with a remark on line 2
    """
    return _Gatherer(page, choice.members).listing(choice.skipped)


class _Gatherer:
    """A judge of every line in and around a list."""

    def __init__(self, page: Page, members: list[int]) -> None:
        runs, dialect = page.runs, page.dialect
        self.page, self.runs, self.members, self.dialect = page, runs, members, dialect
        self.remarks = dict(page.remarks)
        sizes: Counter[tuple[bool, str]] = Counter()
        for at in members:
            sizes[self._marks(runs[at].line)] += len(runs[at].lines)
        self.usual = sizes.most_common(1)[0][0]
        self.size = sum(len(runs[at].lines) * len(runs[at].line.content.steps) for at in members)
        some = list(islice(steps_in(runs, members), 64))
        self.first, self.last = (
            EndStep(runs[members[at]].lines[at], some, dialect) for at in (0, -1)
        )

    @staticmethod
    def _marks(line: Line) -> tuple[bool, str]:
        """What a list keeps the same: whether it is commented out, and the label of its lines."""
        return line.is_comment, re.sub(r"[\W\d]+", " ", line.content.lead).strip()

    def listing(self, skipped: tuple[tuple[int, int], ...]) -> Listing:
        steps: list[Any] = []
        lines: list[int] = []
        numbers: list[int | None] = []
        shown: dict[int, list[tuple[int, Any]]] = {}
        kept = sorted(chain(self._edge(-1), self._inside(), self._edge(1)))
        for at, damage in kept:
            run = self.runs[at]
            if damage:
                steps.append(Damage(f"cannot read {quoted(damage)}"))
                lines.append(run.first)
            elif len(run.line.content.steps) == 1 and not run.line.content.stacks:
                if run.line.number is not None:
                    numbers += repeat(None, len(steps) - len(numbers))
                    numbers += map(attrgetter("number"), run.lines)
                steps += run.steps()
                lines += range(run.first, run.last + 1)
            else:
                for number, line in enumerate(run.lines, run.first):
                    if line.number is not None and line.content.steps:
                        numbers += [*repeat(None, len(steps) - len(numbers)), line.number]
                    steps += line.content.steps
                    lines += repeat(number, len(line.content.steps))
                    for part in line.content.stacks:
                        shown.setdefault(len(steps), []).append((number, part))
        numbers += repeat(None, len(steps) - len(numbers) if numbers else 0)
        start, end = kept[0][0], kept[-1][0]
        before = (
            run for run in self.runs[max(0, start - 4) : start][::-1] if run.kind not in _SILENT
        )
        span = self.runs[start].first, self.runs[end].last
        is_table = any(run.kind is Kind.HEADER for run in self.runs[max(0, start - 4) : start])
        above = next(before, None), is_table, checks(self.runs[:start])
        remarks = {at: words for at, words in self.remarks.items() if span[0] <= at <= span[1]}
        return Listing(steps, lines, numbers, shown, span, skipped, *above, end + 1, remarks)

    def _inside(self) -> Iterator[tuple[int, str]]:
        """Each run that counts, by its place, with its text if it is damage."""
        runs, members = self.runs, self.members
        for order, at in enumerate(members):
            line, is_last = runs[at].line, at == members[-1]
            is_comment, label = self._marks(line)
            lead, tail = line.content.lead, line.content.tail
            is_labelled = label not in ("", self.usual[1])
            said = lead * (is_labelled or len(members) == 1) * ("=" not in lead) + tail
            if WORD.search(said):
                self.remarks[runs[at].first] = said
            if is_comment != self.usual[0] or (order and is_labelled and self.page.is_strict):
                yield at, f"{line.bullet} {line.text}"
            else:
                yield at, ""
            is_cut = tail and not is_last and not self._follows(at, members[order + 1])
            if self._says_too_much(lead, label):
                yield at, lead
            elif is_cut or self._says_too_much(tail, tail):
                yield at, tail
            for other in () if is_last else range(at + 1, members[order + 1]):
                if runs[other].kind is Kind.POSITION:
                    yield other, ""
                elif not self._is_harmless(runs[other], at, members[order + 1]):
                    yield other, _text(runs[other].line)
                elif runs[other].kind not in _SILENT and WORD.search(runs[other].line.text):
                    self.remarks[runs[other].first] = _text(runs[other].line)

    def _follows(self, before: int, after: int) -> bool:
        return counts_on(self.runs[before].lines[-1], self.runs[after].line)

    def _says_too_much(self, text: str, words: str) -> bool:
        """Whether the words beside a line's steps are more than the answer may hold."""
        if not text:
            return False
        if self.page.is_strict and not re.fullmatch(r"[\w ]*=[\s\[({]*", text):
            return any(map(str.isalnum, words or text))
        if OPERATION.search(text):
            return True
        content = self.dialect.read("", text)
        is_step = content.weight >= Weight.BARE and not content.is_minor
        return is_step or (self.page.is_marked and content.holds_step)

    def _is_harmless(self, run: Run, before: int, after: int) -> bool:
        """Whether a run between two steps can be passed over, as it is no broken step."""
        if run.kind is not Kind.PROSE or self.page.is_strict:
            return run.kind in _SILENT or (run.kind is Kind.COMMENT and not self.page.is_strict)
        line, step = run.line, self.runs[after].line
        if self.page.is_marked and self._could_be_step(line):
            return False
        if line.is_title:
            return True
        if self.last.resembles(line, trailing=True) or self.last.has_marks_of(line):
            return False
        if line.number is None and self.last.is_unlike(line):
            return True
        if self._follows(before, after):
            is_beneath = line.indent > step.indent or line.bullet != step.bullet
            return line.is_sentence or is_beneath or is_title(line)
        # Lines that are merely less indented than the steps are titles if the first step has one.
        above = self.runs[self.members[0] - 1] if self.members[0] else run
        is_outline = (
            above is not run and above.kind is Kind.PROSE and above.line.indent == line.indent
        )
        is_item = line.bullet or line.number is not None or is_outline
        is_over = step.indent > line.indent or (step.bullet and line.number is not None)
        return is_title(line) or bool(is_item and is_over)

    def _could_be_step(self, line: Line) -> bool:
        return line.content.holds_step or self.last.begins(line)

    def _is_next_step(self, line: Line) -> bool:
        """Whether a line under a list, in any wording, is part of a step or goes on from it."""
        row, steps = re.match(r"\| *(\d{1,18}) *\|", line.text), line.content.steps
        is_part = line.content.weight is Weight.FRAGMENT and bool(steps)
        if line.content.weight >= Weight.MENTION and steps and getattr(steps[0], "disk", None):
            is_part = self.dialect.joint(self._last_steps, steps).is_tied
        return is_part or (int(row[1]) if row else line.number) == self.size + 1

    @cached_property
    def _last_steps(self) -> list[Any]:
        return list(deque(steps_in(self.runs, self.members), 64))

    def _edge(self, way: int) -> Iterator[tuple[int, str]]:
        """The positions and broken steps before a list (way -1) or after it."""
        runs, page, trailing = self.runs, self.page, way > 0
        end = self.members[-trailing]
        step = self.last if trailing else self.first
        inner = runs[self.members[0] : self.members[-1]]
        has_positions = any(run.kind is Kind.POSITION for run in inner) or step.line.content.stacks
        is_spaced = any(run.kind is Kind.BLANK for run in inner[:2])
        is_near, touches = not (trailing and runs[end].closes), True
        # Of two positions under titles, as a start and a goal are, neither belongs to the list.
        above = [run.kind for run in runs[max(0, end - 16) : end] if run.kind is not Kind.BLANK]
        has_rival = (Kind.POSITION, Kind.PROSE, Kind.POSITION) in zip(
            above, above[1:], above[2:], strict=False
        )
        for at in range(end + way, len(runs) if trailing else -1, way):
            run, line = runs[at], runs[at].line
            reaches = is_near and (touches or is_spaced or trailing)
            if run.kind is Kind.PROSE or (run.kind is Kind.POSITION and line.content.lead):
                is_broken = reaches and step.is_broken(line, trailing, touches or is_spaced)
                if trailing and (page.is_marked or (is_near and touches)):
                    is_broken |= self._is_next_step(line)
                if page.is_strict and run.kind is Kind.PROSE:
                    is_broken = trailing or not _is_header(line, step.line)
                if is_broken or (page.is_marked and self._could_be_step(line)):
                    yield at, _text(line)
                    step, touches = step.after(line), True
                    continue
            if run.kind is Kind.POSITION:
                is_own = is_near and (has_positions or (touches and not line.content.lead))
                if (
                    is_own and (trailing or not (line.content.lead or has_rival))
                ) or page.is_strict:
                    yield at, ""
                    continue
            elif run.kind is Kind.COMMENT and page.is_strict:
                yield at, _text(line)
            touches &= run.kind is not Kind.BLANK
            is_near &= run.kind in (Kind.BLANK, Kind.FRAME, Kind.COMMENT) and not run.closes
            is_near &= trailing or line.opens <= 0
            if not is_near and not page.is_one_list:
                return


def _is_header(line: Line, step: Line) -> bool:
    """Whether a line that names no role still has the columns of the table below it."""
    marks = [mark for mark in "|\t;," if mark in step.text]
    is_alike = bool(marks) and line.text.count(marks[0]) == step.text.count(marks[0])
    return is_alike and not line.is_sentence


def _text(line: Line) -> str:
    return line.text if line.number is None else f"{line.number}. {line.text}"
