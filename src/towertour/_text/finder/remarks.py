"""Pass over the remarks beside steps, and the calls of a trace between them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import pairwise
from operator import is_
from typing import Any

from towertour._text.exact.table import WORD
from towertour._text.finder.dialect import Content, Dialect, Weight
from towertour._text.finder.lines import Kind, Run, counts_on, is_literal

_CALL = re.compile(r"\b([^\W\d]\w*+\()[^()]*,[^()]*\)")
_AFTER_STEP = re.compile(
    r"""\((?=(?:[^()]|\([^()]*\))*+\)[.,;!]?$) | [\[{](?=[^\[\]{}]*+[\]}][.,;!]?$)  # in brackets
    | \ [-–—]+\ | — | \# | // | \ [%;]                                       # a dash or a comment
    | (?<=\S)(?:\ \ |\t)                                                    # a wide gap""",
    re.VERBOSE,
)
_LABEL = re.compile(r"\[[^\[\]]{1,60}\] |[^:]{1,60}: ")
_WORDS_IN_BRACKETS = re.compile(r" ?[(\[{][^()\[\]{}]{0,80}?[^\W\d_]{2}[^()\[\]{}]{0,80}[)\]}]")
_LONGEST = 400  # characters at the end of a line, in which a remark may begin


def without_traces(runs: list[Run], dialect: Dialect, remarks: dict[int, str]) -> list[Run]:
    """Leave out the lines of a trace: calls, or lines that begin alike, before step after step.

    solve(1, A, C, B) / Move disk 1 from A to C  =>  Move disk 1 from A to C
    """
    named = [(_trace_name(run), run) for run in runs if run.kind is not Kind.BLANK]
    followers = defaultdict(list)
    for (own, _), (other, run) in pairwise(named):
        if own and not other and run.line.content.steps:
            followers[own].append(run)
    steps = sum(len(run.lines) for name, run in named if not name and run.line.content.steps)
    traces = {
        name
        for name, after in followers.items()
        if len(after) > (1 if name.endswith("(") else max(2, (steps - 1) // 2))
        and dialect.is_table([step for run in after for step in run.steps()])
    }
    passed = {run.first: run.line.text for name, run in named if name in traces}
    remarks |= passed
    return [run for run in runs if run.first not in passed]


def _trace_name(run: Run) -> str:
    line, content = run.line, run.line.content
    if run.kind is not Kind.PROSE or content.weight >= Weight.LONE:
        return ""
    if call := _CALL.search(line.text[:_LONGEST]):
        return call[1]
    is_plan = content.weight is Weight.PART and not content.steps
    is_loose = (is_plan or content.weight is Weight.MAYBE) and line.number is None
    return line.text.partition(" ")[0] if is_loose and not line.is_title else ""


def without_remarks(runs: list[Run], dialect: Dialect, remarks: dict[int, str]) -> list[Run]:
    """Cut each step free of its remark. A line that was no step becomes one only among others.

    A -> B / A -> C - the big one  =>  A -> B / A -> C
    """
    step_in = cache(partial(_step_in, dialect, _usual_wording(runs)))

    def bare(run: Run) -> Run:
        is_step, line = run.kind is Kind.STEPS, run.line
        may_have_remark = is_step or (run.kind is Kind.PROSE and not line.is_title)
        if line.content.shown or not (may_have_remark and step_in(line.bullet, line.text, is_step)):
            return run
        lines = [line._replace(**step_in(line.bullet, line.text, is_step)) for line in run.lines]
        return run._replace(
            lines=lines, closes=run.closes and (line.nest < 0 or is_literal(lines[0]))
        )

    tried = list(map(bare, runs))
    if all(map(is_, tried, runs)):
        return runs
    result = [new if new.kind is Kind.STEPS else old for old, new in zip(runs, tried, strict=True)]
    usual = _usual_wording(tried)
    last = max((at for at, run in enumerate(runs) if run.kind is Kind.STEPS), default=-1)
    for group in _groups(tried):
        steps = [step for at in group for step in tried[at].steps()]
        is_alone = all(runs[at].kind is Kind.PROSE for at in group)
        is_list = any(tried[at].line.remark for at in group) and (
            not is_alone or (len(group) > 1 and dialect.is_table(steps))
        )
        if is_alone and not is_list and tried[group[0]].line.content.wording == usual:
            before = (
                run for run in result[max(0, group[0] - 64) : group[0]] if run.kind is Kind.STEPS
            )
            is_list = (
                group[0] < last
                or dialect.joint([s for run in before for s in run.steps()], steps).is_tied
            )
        if is_list:
            for at in _joined(group, runs, tried, dialect):
                content = tried[at].line.content
                own = content._replace(aside=True, style="remarked") if is_alone else content
                result[at] = tried[at]._replace(
                    kind=Kind.STEPS, lines=[tried[at].line._replace(content=own)]
                )
    for run in result:
        remarks.update(
            (at, line.remark) for at, line in enumerate(run.lines, run.first) if line.remark
        )
    return result


def _usual_wording(runs: Sequence[Run]) -> object:
    wordings = Counter(
        run.line.content.wording for run in runs if run.kind is Kind.STEPS or run.line.remark
    )
    return max(wordings, key=wordings.__getitem__, default=None)


def _joined(group: list[int], runs: list[Run], tried: list[Run], dialect: Dialect) -> Iterator[int]:
    """The doubtful lines of a list. At its edge a label may only tell of a cell: "Start: a1"."""
    plain = [
        at
        for at in group
        if runs[at].line.text.startswith(tried[at].line.text) and not runs[at].line.content.lead
    ]
    first, last = (plain[0], plain[-1]) if plain else (group[0], group[-1] if group[1:] else -1)
    inner = [step for at in group if first <= at <= last for step in tried[at].steps()]
    for at in (at for at in group if runs[at].kind is Kind.PROSE):
        own = tried[at].line.content
        may_tell = not first <= at <= last and (runs[at].line.content.aside or own.aside)
        if (
            not may_tell
            or dialect.joint(*((own.steps, inner) if at < first else (inner, own.steps))).is_tied
        ):
            yield at


def _step_in(
    dialect: Dialect, usual: object, bullet: str, line: str, is_step: bool
) -> dict[str, Any]:
    """The fields of a line without its remark: in the usual wording, or else the shortest."""
    best: dict[str, Any] = {}
    for text, remark in _cuts(line, is_step):
        content = dialect.read(bullet, text)
        is_whole = content.weight >= Weight.MENTION or (
            content.weight is Weight.MAYBE and not is_step
        )
        if content.steps and is_whole and _is_remark(remark, content, dialect):
            found = {"text": text, "content": content, "remark": remark}
            if (content.wording == usual and not is_step) or (
                content.weight is Weight.SURE and not content.words
            ):
                return found
            best = found if line.startswith(text) else best or found
    return best


def _cuts(text: str, is_step: bool) -> Iterator[tuple[str, str]]:
    """The ways to part a line into what may be its steps and what may be a remark."""
    if inside := _WORDS_IN_BRACKETS.findall(text):  # after any of several steps
        yield _WORDS_IN_BRACKETS.sub("", text), "".join(dict.fromkeys(inside))
    for found in [*_AFTER_STEP.finditer(text, max(1, len(text) - _LONGEST))][:-9:-1]:
        yield text[: found.start()].rstrip(), text[found.start() :]
    if not is_step and (label := _LABEL.match(text)):
        yield text[label.end() :].lstrip(), label[0]


def _is_remark(text: str, beside: Content, dialect: Dialect) -> bool:
    words = text.strip(" \t-–—#/%;:.,()[]{}")
    if not words or dialect.completes(words, beside.steps[-1]):
        return False
    content = dialect.read("", words)
    is_worded = WORD.search(words) or not re.search(r"[\w?…]|\.\.", words)
    return bool(is_worded) and not (content.holds_step or content.shown)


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
            is_parted |= run.line.content.aside and last.content.style != run.line.content.style
            is_labelled = last.content.form == run.line.content.form and (
                last.content.lead or run.line.content.lead
            )
            if not (is_labelled or last.content.wording == run.line.content.wording) or (
                is_parted and not counts_on(last, run.line)
            ):
                yield group
                group = []
        group.append(at)
    yield from filter(None, [group])
