"""Part the runs of a text into lists, and choose the one to judge, by structure alone."""

import re
from collections.abc import Sequence
from functools import reduce
from itertools import chain, islice
from typing import Any, NamedTuple

from towertour._text.exact.fields import WORD
from towertour._text.finder.dialect import Dialect
from towertour._text.finder.page import Kind, Line, Page, Run, counts_on, steps_in

# The fences that set a value apart: a document's answer, and a list inside a sentence.
ANSWER, ASIDE = "```answer", "```aside"
_WINDOW = 64  # steps on each side of a joint that are compared, which keeps the work linear
# The only words of the prose that count: a shorter list under one of them is commentary.
_CHECKING = re.compile(
    r"(?i)(?:verification|verify|verifying|check|checking|validation|explanation)[:.]?"
)
_NUMBERED_TITLE = re.compile(r"[^\W\d_]{2,} \d+ *(?:$|[:.(–—-])|[^\W\d_]+ ?= ?\d+$")


class Choice(NamedTuple):
    members: list[int]  # the places of the list's runs of steps
    skipped: tuple[tuple[int, int], ...]  # the first and last line of each other list


class StepList(NamedTuple):
    members: list[int]
    size: int
    is_whole: bool


def is_title(line: Line) -> bool:
    """Whether a line is a title, by its marks or as a name and a number such as "Phase 2"."""
    return line.is_title or bool(_NUMBERED_TITLE.match(line.text))


def _lists(runs: Sequence[Run], members: list[int], dialect: Dialect) -> list[StepList]:
    blocks: list[list[int]] = []  # runs with no words between them
    for order, at in enumerate(members):
        if blocks and _stays(runs, blocks[-1], members, order):
            blocks[-1].append(at)
        else:
            blocks.append([at])
    lists: list[StepList] = []
    passed = 0
    for block in blocks:
        steps = list(steps_in(runs, block))
        later = StepList(block, dialect.size(steps), dialect.is_whole(steps))
        ahead = members[passed : passed + _WINDOW]
        passed += len(block)
        if lists and not _starts_over(runs, lists[-1], later, ahead, dialect):
            lists[-1].members.extend(block)
            lists[-1] = StepList(lists[-1].members, lists[-1].size + later.size, False)
        else:
            lists.append(later)
    return lists


def _stays(runs: Sequence[Run], block: Sequence[int], members: Sequence[int], order: int) -> bool:
    """Whether a run plainly belongs to the block before it."""
    at = members[order]
    before, after = runs[block[-1]].lines[-1], runs[at].line
    between = runs[block[-1] + 1 : at]
    if any(run.closes for run in runs[block[-1] : at]) or after.content.lead:
        return False
    if between and _ends_sentence(before):
        return False
    if any(run.kind in (Kind.PROSE, Kind.FENCE, Kind.HEADER) for run in between):
        return False
    if _wording(before) != _wording(after):
        return False
    if _restarts(before, after):  # but numbers that only come and go may be disks
        lines = [line for k in block[-3:] for line in runs[k].lines[-3:]][-3:]
        return not between and sum(map(counts_on, lines, lines[1:])) < 2
    return not between or not _repeats(runs, block, members, order)


def _ends_sentence(line: Line) -> bool:
    return bool(line.content.lead) and line.text.endswith(".")


def _wording(line: Line) -> tuple[Any, ...]:
    # The bullet of a row of numbers may be a mark in its first cell.
    return line.bullet * bool(line.content.step_text), line.number is None, line.content.form


def _restarts(before: Line, after: Line) -> bool:
    return after.number is not None and after.number < min(before.number or 0, 2)


def _repeats(runs: Sequence[Run], block: Sequence[int], members: Sequence[int], order: int) -> bool:
    """Whether the steps from some run on repeat all those of a block."""
    later = chain.from_iterable(runs[members[at]].steps() for at in range(order, len(members)))
    return all(step == next(later, None) for step in steps_in(runs, block))


def _starts_over(
    runs: Sequence[Run], earlier: StepList, later: StepList, ahead: Sequence[int], dialect: Dialect
) -> bool:
    end, start = earlier.members[-1], later.members[0]
    before, after, between = runs[end].lines[-1], runs[start].line, runs[end + 1 : start]
    if counts_on(before, after) and before.indent - after.indent in (0, 1):
        return False
    if after.number == earlier.size + 1 > 2 and not between:
        return False
    if after.bullet == "+" != before.bullet and not between:  # no bullet, but a sum of lists
        return False
    if any(run.closes or run.kind is Kind.FENCE for run in runs[end:start]):
        return True
    opening = list(islice(steps_in(runs, earlier.members[:_WINDOW]), _WINDOW))
    closing = list(steps_in(runs, earlier.members[-_WINDOW:]))[-_WINDOW:]
    coming = islice(steps_in(runs, max(ahead, later.members, key=len)), max(_WINDOW, later.size))
    same_start, goes_on, is_tied = dialect.joint(opening + closing, list(coming))
    words = [run.line for run in between if run.kind in (Kind.PROSE, Kind.HEADER)]
    words += [before] * bool(between and _ends_sentence(before))
    if not (words or (before.text and after.text)):  # a table's damaged row stays with the others
        return False
    if not later.size or (words and (earlier.is_whole or later.is_whole)):
        return True
    if _restarts(before, after):  # unless each part of one list has numbers of its own
        in_parts = not between or any(re.search(r"\d", line.text) or line.number for line in words)
        return not (goes_on and in_parts)
    if not words and not after.content.lead:
        if not between:  # touching lines are one list, unless they hold different things
            return not goes_on and before.content.is_minor != after.content.is_minor
        return not goes_on or _wording(before) == _wording(after)  # then it was repeated
    is_longer = later.size > earlier.size
    if all(map(is_title, words)):
        return not goes_on and (same_start or is_longer or after.content.is_minor)
    if any(line.is_sentence or is_title(line) for line in words):
        return (is_longer and not is_tied) or (
            not goes_on and (same_start or after.content.is_minor)
        )
    # A fragment is more likely a damaged step than a break between two lists.
    has_word = any(WORD.search(line.text) for line in words)
    is_whole = later.size >= earlier.size or before.content.is_minor != after.content.is_minor
    return has_word and is_whole and not goes_on


def chosen(page: Page) -> Choice:
    """Part the steps into lists, and choose the last that is no commentary on the one before.

    A -> C / That fails. Again: / A -> B / A -> C  =>  lines 3-4, with line 1 skipped
    """
    runs = page.runs
    members = [at for at, run in enumerate(runs) if run.kind is Kind.STEPS]
    if page.is_one_list or not members:
        return Choice(members, ())
    lists = _lists(runs, members, page.dialect)
    last = reduce(lambda a, b: a if _is_commentary(runs, a, b) else b, lists)
    others = (span.members for span in lists if span is not last)
    return Choice(last.members, tuple((runs[o[0]].first, runs[o[-1]].last) for o in others))


def _is_commentary(runs: Sequence[Run], earlier: StepList, later: StepList) -> bool:
    first, other = runs[earlier.members[0]], runs[later.members[0]]
    before, after = first.line.content, other.line.content
    above = runs[max(earlier.members[-1], later.members[0] - _WINDOW) : later.members[0]]
    if fences := {run.line.text for run in above} & {ANSWER, ASIDE}:
        return ANSWER not in fences and 0 < 2 * later.size < earlier.size
    if later.is_whole and not before.step_text:  # a grid after some other table
        return False
    if 0 < later.size < earlier.size and checks(above) and not other.is_bracketed:
        return True
    is_other_form = before.style != after.style or first.is_bracketed > other.is_bracketed
    may_be = first.is_bracketed or before.is_minor or after.is_minor
    return 0 < 2 * later.size < earlier.size and is_other_form and may_be


def checks(above: Sequence[Run]) -> bool:
    """Whether a heading above a list says that it checks the answer."""
    lines = (run.line for run in above[-_WINDOW:] if run.kind is Kind.PROSE)
    return any(line.is_title and _CHECKING.fullmatch(line.text) for line in lines)
