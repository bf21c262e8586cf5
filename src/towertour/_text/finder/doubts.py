"""Settle the doubtful lines: those that may be steps, and steps that may be titles."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from towertour._text.finder.dialect import Content, Weight
from towertour._text.finder.edges import EndStep
from towertour._text.finder.page import Kind, Line, Page, Run, counts_on

_EMPTY_LIST = re.compile(r"(?:.*[:=] *)?\[ *\][.;]?")


def with_repeated_steps(page: Page) -> Page:
    """The page with each doubtful line as a step, if a line beside it has its form.

    sposta 1 da A a B / sposta 2 da A a C:  PROSE, PROSE  =>  STEPS, STEPS
    """
    known, towers = set(), Counter[str]()
    for group in _neighbours(page.runs):
        steps = [step for run in group for step in run.steps()]
        contents = [run.line.content for run in group]
        if contents[0].weight is Weight.FRAGMENT:
            if max(Counter(content.words for content in contents).values()) > 2:
                known |= {content.wording for content in contents}
        elif len(steps) > len(contents[0].steps) and page.dialect.is_table(steps):
            known |= {content.wording for content in contents}
            towers.update(chain.from_iterable(map(_towers, steps)))

    def settled(run: Run) -> Run:
        content = run.line.content
        if run.kind is not Kind.PROSE or not content.steps:
            return run
        # "Steps to solve" has the form of "A to B", but shares no tower with any move.
        own = _towers(content.steps[0]) if content.weight is Weight.VALUES else ()
        is_stranger = own and all(towers[name] <= 1 for name in own)
        if content.wording in known and not is_stranger:
            return run._replace(kind=Kind.STEPS)
        if not (alone := content.fallback):
            return run
        if alone.weight is Weight.STEP or (alone.steps and alone.wording in known):
            kind = Kind.STEPS
        elif alone.steps and alone.weight < Weight.BARE:
            return run
        else:
            kind = Kind.PROSE if alone.steps else Kind.POSITION
        return run._replace(lines=[run.line._replace(content=alone)], kind=kind)

    return page._replace(runs=list(map(settled, page.runs)))


def _towers(step: object) -> Sequence[str]:
    return getattr(step, "ends", ())


def _neighbours(runs: Sequence[Run]) -> Iterator[list[Run]]:
    """Groups of one form that hold a doubtful line. Words part them, unless numbers count on."""
    group: list[Run] = []
    parted = is_fenced = False
    for run in [*runs, None]:
        if run and not (run.kind in (Kind.PROSE, Kind.STEPS) and run.line.content.steps):
            is_fenced |= run.kind is Kind.FENCE
            parted |= is_fenced or (run.kind is Kind.PROSE and bool(run.line.text))
            continue
        if run and group:
            last = group[-1].lines[-1]
            is_next = counts_on(last, run.line)
            if run.line.content.form == last.content.form and (is_next or not parted):
                group.append(run)
                parted = is_fenced = False
                continue
            is_labelled = (
                last.content.fallback and last.content.fallback.form == run.line.content.form
            )
            if (
                not (is_next or is_labelled or is_fenced)
                and run.kind is Kind.PROSE
                and run.line.indent > last.indent
            ):
                parted = True  # a remark under a step
                continue
        if any(member.kind is Kind.PROSE for member in group):
            yield group
        group, parted, is_fenced = [run] if run else [], False, False


def without_plans(page: Page) -> Page:
    """Make prose of a step that heads the list that makes it, or that is one point of a plan.

    1. Clear the way / 2. A -> C / 3. Follow:  PROSE, STEPS, PROSE  =>  PROSE, PROSE, PROSE
    """
    if page.is_one_list:
        return page
    runs = page.runs
    spoken = [at for at, run in enumerate(runs) if run.kind is not Kind.BLANK]
    result = list(runs)
    for order, at in enumerate(spoken):
        run, line = runs[at], runs[at].line
        if run.kind is not Kind.STEPS or len(line.content.steps) != 1:
            continue
        if _heads_itself(run.lines[-1], [runs[k] for k in spoken[order + 1 : order + 17]]):
            title = Run(run.first, [run.lines[-1]._replace(is_bold=True)], Kind.PROSE)
            result[at] = run._replace(lines=run.lines[:-1]) if run.lines[1:] else title
        elif len(run.lines) == 1 and (line.bullet or line.number is not None):
            beside = [runs[spoken[k]] for k in (order - 1, order + 1) if 0 <= k < len(spoken)]
            siblings = [other for other in beside if _is_sibling(other.line, line)]
            step = EndStep(line, line.content.steps, page.dialect)
            is_plan = all(s.kind is Kind.PROSE and not step.is_cut_short(s.line) for s in siblings)
            if siblings and is_plan and not any(other.kind is Kind.STEPS for other in beside):
                result[at] = run._replace(kind=Kind.PROSE)
    return page._replace(runs=result)


def _is_sibling(other: Line, line: Line) -> bool:
    if line.number is not None:
        is_next = counts_on(other, line) or counts_on(line, other) or other.is_range
        return is_next and other.bullet == line.bullet
    return (other.bullet, other.indent) == (line.bullet, line.indent)


def _heads_itself(title: Line, below: Sequence[Run]) -> bool:
    def rank(line: Line) -> tuple[int, int, bool]:
        level = len(line.bullet) if line.bullet[:1] == "#" else 7
        return level, line.indent // 2, not (line.is_bold or line.text.endswith(":"))

    is_marked = title.is_title or title.bullet or title.number is not None  # and not just outdented
    for run in below if is_marked else ():
        if (rank(run.line) <= rank(title) or counts_on(title, run.line)) and run.kind in (
            Kind.STEPS,
            Kind.PROSE,
        ):
            break
        for step in run.steps() if run.kind is Kind.STEPS else ():
            parts = zip(step[:3], title.content.steps[0][:3], strict=False)
            if all(own == said or own is None for own, said in parts):
                return True
    return False


def with_bare_steps(page: Page) -> Page:
    """Make steps of the bare ones, where a text has no others or announces one as its end.

    My answer: / A C:  PROSE, PROSE  =>  PROSE, STEPS
    """
    runs, silent = list(page.runs), (Kind.BLANK, Kind.FENCE, Kind.FRAME)
    if not (spoken := [at for at, run in enumerate(runs) if run.kind not in silent]):
        return page
    last, content = runs[spoken[-1]], runs[spoken[-1]].line.content
    prose = [at for at in spoken if runs[at].kind is Kind.PROSE]
    bare = [at for at in prose if runs[at].line.content.weight >= Weight.BARE]
    if last.kind is Kind.PROSE and _EMPTY_LIST.fullmatch(last.line.text):
        empty = Content(Weight.STEP, style="empty", lead=last.line.text.rpartition("[")[0])
        line, bare = last.line._replace(content=empty), []
        runs[spoken[-1]] = Run(last.first, [line], Kind.STEPS, True, True)
    elif any(run.kind is Kind.STEPS for run in runs):
        is_announced = spoken[1:] and runs[spoken[-2]].line.text.endswith(":") and not content.lead
        bare = [at for at in bare if runs[at].closes or (at == spoken[-1] and is_announced)]
    elif len(spoken) == 1 and not page.is_strict and content.style != "sentences":
        # A text that is one line in unknown words has the same wording throughout.
        is_loose = content.weight in (Weight.VALUES, Weight.MENTION) and content.step_text
        is_worded = all(map(str.isalpha, content.words))
        bare = spoken if is_loose and is_worded and page.dialect.is_table(content.steps) else bare
    for at in bare:
        runs[at] = runs[at]._replace(kind=Kind.STEPS)
    return page._replace(runs=runs)
