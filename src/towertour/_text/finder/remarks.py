"""Pass over the remarks beside steps, and the calls of a trace between them."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import pairwise
from operator import is_, itemgetter
from typing import Any

from towertour._text.exact.fields import WORD
from towertour._text.finder.dialect import Content, Dialect, Weight
from towertour._text.finder.lines import is_literal
from towertour._text.finder.page import Kind, Page, Run, counts_on, steps_in

LineFields = dict[str, Any]

_CALL = re.compile(r"\b([^\W\d]\w*+\()[^()]*,[^()]*\)")
_ARGUMENT = re.compile(r"[^\d=]*\w ?=(?= ?\d)")  # "Calling hanoi with n=", before a number
_COUNT = re.compile(r"[^\W\d]+:? \d+\.*")  # "depth 3"
_AFTER_STEP = re.compile(
    r"""\((?=(?:[^()]|\([^()]*\))*+\)[.,;!]?$) | [\[{](?=[^\[\]{}]*+[\]}][.,;!]?$)  # in brackets
    | \ [-–—]+\ | — | \# | // | \ [%;]                                       # a dash or a comment
    | (?<=\S)(?:\ \ |\t)                                                    # a wide gap""",
    re.VERBOSE,
)
# Among numbers that stand apart, a wide gap begins no remark.
_ALIGNED = re.compile(r"\d++(?: \d++)*+(?=  |\t)(?:[ \t]++\d++(?![^ \t]))++")
_LABEL = re.compile(r"\[[^\[\]]{1,60}\] |[^:]{1,60}: ")
_WORDS_IN_BRACKETS = re.compile(r" ?[(\[{][^()\[\]{}]{0,80}?[^\W\d_]{2}[^()\[\]{}]{0,80}[)\]}]")
_MEASURE = re.compile(r"\d+ ?(?:/|of) ?\d+|\d+\.\d+ ?[^\W\d]+")  # 1 of 7, 0.2s
_LONGEST = 400  # characters at the end of a line, in which a remark may begin


def without_traces(page: Page) -> Page:
    """Leave out the lines of a trace: calls, or lines that begin alike, before step after step.

    solve(1, A, C, B) / Move disk 1 from A to C  =>  Move disk 1 from A to C
    """
    named = [(_trace_name(run), run) for run in page.runs if run.kind is not Kind.BLANK]
    followers = defaultdict(list)
    for (own, _), (other, run) in pairwise(named):
        if own and not other and run.line.content.steps:
            followers[own].append(run)
    steps = sum(len(run.lines) for name, run in named if not name and run.line.content.steps)
    traces = {
        name
        for name, after in followers.items()
        if len(after) > (1 if name.endswith("(") else max(2, (steps - 1) // 2))
        and page.dialect.is_table([step for run in after for step in run.steps()])
    }
    passed = {run.first: run.line.text for name, run in named if name in traces}
    runs = [run for run in page.runs if _trace_name(run) not in traces] if traces else page.runs
    return page._replace(runs=runs, remarks={**page.remarks, **passed})


def _trace_name(run: Run) -> str:
    line, content = run.line, run.line.content
    is_empty_row = content.steps and re.fullmatch(
        r"\W*+(?:([^\W\d]++)(?:\W++\1)*+\W*+)?", line.text
    )
    if run.kind is not Kind.PROSE or content.weight >= Weight.BARE or is_empty_row:
        return ""
    if call := _CALL.search(line.text[:_LONGEST]):
        return call[1]
    if call := _ARGUMENT.match(line.text[:_LONGEST]):
        return call[0]
    is_plan = content.weight is Weight.FRAGMENT and not content.steps
    is_count = not content.steps and _COUNT.fullmatch(line.text)
    is_loose = (is_plan or is_count or content.weight is Weight.VALUES) and line.number is None
    return line.text.partition(" ")[0] if is_loose and not line.is_title else ""


def without_remarks(page: Page) -> Page:
    """Cut each step free of its remark. A line that was no step becomes one only among others.

    A -> B / A -> C - the big one  =>  A -> B / A -> C
    """
    runs, dialect = page.runs, page.dialect
    step_in = cache(partial(_step_in, dialect, _usual_wording(runs)))
    cut = [_cut(run, step_in) for run in runs]
    if all(map(is_, cut, runs)):
        return page
    result = [new if new.kind is Kind.STEPS else old for old, new in zip(runs, cut, strict=True)]
    usual, groups = _usual_wording(cut), list(_groups(cut))
    sure = {group[0]: group[-1] for group in groups if _is_list(group, cut, dialect)}
    last = max(sure.values(), default=-1)
    for group in groups:
        steps, first = list(steps_in(cut, group)), group[0]
        is_alone = all(runs[at].kind is Kind.PROSE for at in group)
        is_list = first in sure and any(cut[at].line.remark for at in group)
        if is_alone and not is_list and cut[first].line.content.wording == usual:
            before = [
                at for at in range(max(0, first - 64), first) if result[at].kind is Kind.STEPS
            ]
            is_list = first < last or dialect.joint([*steps_in(result, before)], steps).is_tied
        for at in _joined(group, runs, cut, dialect) if is_list else ():
            minor = cut[at].line.content._replace(is_minor=True, style="remarked")
            lines = [cut[at].line._replace(content=minor)] if is_alone else cut[at].lines
            result[at] = cut[at]._replace(kind=Kind.STEPS, lines=lines)
    said = ((at, line.remark) for run in result for at, line in enumerate(run.lines, run.first))
    return page._replace(runs=result, remarks={**page.remarks, **dict(filter(itemgetter(1), said))})


def _is_list(group: list[int], runs: list[Run], dialect: Dialect) -> bool:
    is_sure = any(runs[at].kind is Kind.STEPS for at in group)
    return is_sure or (len(group) > 1 and dialect.is_table(list(steps_in(runs, group))))


def _cut(run: Run, step_in: Callable[[str, str, bool], LineFields]) -> Run:
    is_step, line = run.kind is Kind.STEPS, run.line
    may_have_remark = is_step or (run.kind is Kind.PROSE and not line.is_title)
    if line.content.stacks or not (may_have_remark and step_in(line.bullet, line.text, is_step)):
        return run
    lines = [line._replace(**step_in(line.bullet, line.text, is_step)) for line in run.lines]
    closes = run.closes and (line.opens < 0 or is_literal(lines[0]))
    return run._replace(lines=lines, closes=closes)


def _usual_wording(runs: Sequence[Run]) -> object:
    wordings: Counter[object] = Counter()
    for run in (run for run in runs if run.kind is Kind.STEPS or run.line.remark):
        wordings[run.line.content.wording] += len(run.lines) * len(run.line.content.steps)
    return max(wordings, key=wordings.__getitem__, default=None)


def _joined(group: list[int], runs: list[Run], cut: list[Run], dialect: Dialect) -> Iterator[int]:
    """The doubtful lines of a list. At its edge a label may only tell of a cell: "Start: a1"."""
    begun = (at for at in group if runs[at].line.text.startswith(cut[at].line.text))
    plain = [at for at in begun if not runs[at].line.content.lead] or group * (len(group) > 1)
    inner = range(plain[0], plain[-1] + 1) if plain else range(0)
    steps = list(steps_in(cut, [at for at in group if at in inner]))
    for at in (at for at in group if runs[at].kind is Kind.PROSE):
        own = cut[at].line.content
        may_tell = at not in inner and (runs[at].line.content.is_minor or own.is_minor)
        sides = (own.steps, steps) if at < inner.start else (steps, own.steps)
        if not may_tell or dialect.joint(*sides).is_tied:
            yield at


def _step_in(dialect: Dialect, usual: object, bullet: str, line: str, is_step: bool) -> LineFields:
    """The fields of a line without its remark: in the usual wording, or else the shortest."""
    best: LineFields = {}
    for text, remark in _cuts(line, is_step):
        content = dialect.read(bullet, text)
        is_loose = content.weight is Weight.VALUES and not is_step
        is_whole = content.steps and (content.weight >= Weight.MENTION or is_loose)
        if is_whole and _is_remark(remark, content, dialect):
            found = {"text": text, "content": content, "remark": remark}
            is_clean = content.weight is Weight.STEP and not content.words
            if is_clean or (content.wording == usual and not is_step):
                return found
            best = found if line.startswith(text) else best or found
    return best


def _cuts(text: str, is_step: bool) -> Iterator[tuple[str, str]]:
    """The ways to part a line into what may be its steps and what may be a remark."""
    if inside := _WORDS_IN_BRACKETS.findall(text):  # after any of several steps
        yield _WORDS_IN_BRACKETS.sub("", text), "".join(dict.fromkeys(inside))
    aligned = _ALIGNED.match(text)
    start = max(aligned.end() if aligned else 1, len(text) - _LONGEST)
    for found in [*_AFTER_STEP.finditer(text, start)][:-9:-1]:
        yield text[: found.start()].rstrip(), text[found.start() :]
    if not is_step and (label := _LABEL.match(text)):
        yield text[label.end() :].lstrip(), label[0]


def _is_remark(text: str, beside: Content, dialect: Dialect) -> bool:
    words = text.strip(" \t-–—#/%;:.,()[]{}")
    if not words or dialect.completes(words, beside.steps[-1]):
        return False
    if _MEASURE.fullmatch(words):
        return "/" not in words or "/" not in beside.step_text  # as cells may be written
    content = dialect.read("", words)
    is_worded = WORD.search(words) or not re.search(r"[\w?…]|\.\.", words)
    holds_step = content.holds_step and {"#", "@"} & {*dialect.shape(words, beside.steps[-2:])}
    return bool(is_worded) and not (holds_step or content.stacks)


def _groups(runs: Sequence[Run]) -> Iterator[list[int]]:
    """The places of the runs of one wording that no title, fence or paragraph parts."""
    group: list[int] = []
    for at, run in enumerate(runs):
        is_likely = run.line.remark or run.line.content.weight >= Weight.MENTION
        if run.kind is not Kind.STEPS and not (run.kind is Kind.PROSE and is_likely):
            continue
        if group:
            last, between = runs[group[-1]].lines[-1], runs[group[-1] + 1 : at]
            kinds = {other.kind for other in between}
            is_parted = Kind.FENCE in kinds or {Kind.BLANK, Kind.PROSE} <= kinds
            is_parted |= any(other.line.is_title or other.closes for other in between)
            old, new = last.content, run.line.content
            is_parted |= new.is_minor and old.style != new.style
            is_alike = old.form == new.form and (old.words == new.words or old.lead or new.lead)
            if not is_alike or (is_parted and not counts_on(last, run.line)):
                yield group
                group = []
        group.append(at)
    yield from filter(None, [group])
