"""The finder's stages, in order. docs/layouts.md has the rules that they carry out."""

import re
from functools import partial
from itertools import dropwhile

from towertour._base.errors import ReadError
from towertour._base.limits import MAX_DIGITS
from towertour._base.violations import Damage
from towertour._base.wording import quoted
from towertour._text.finder.dialect import Dialect, Weight
from towertour._text.finder.doubts import with_bare_steps, with_repeated_steps, without_plans
from towertour._text.finder.lines import with_runs
from towertour._text.finder.listing import Listing, gathered
from towertour._text.finder.lists import chosen
from towertour._text.finder.markup import cleaned, with_breaks
from towertour._text.finder.page import Embedded, Kind, Page
from towertour._text.finder.remarks import without_remarks, without_traces
from towertour._text.finder.values import with_stand_ins
from towertour._text.refusals import CHUNK, excess_in
from towertour._text.region import CLAIM, Region
from towertour._text.source import unescaped


def page_of(region: Region, dialect: Dialect, strict: bool, has_values: bool = True) -> Page:
    """A text as runs of lines, with stand-ins for its tables and, if it `has_values`, for those."""
    text = unescaped(region.text)
    if excess := excess_in(text):
        if region.marked or len(text) > CHUNK:  # to read so much first would be no quick refusal
            raise excess
        text = re.sub(rf"\d{{{MAX_DIGITS + 1},}}", "…", text)
    page = Page([], [], [], {}, dialect, region.marked, strict, has_excess=bool(excess))
    holds = partial(holds_steps, dialect=dialect, strict=strict, has_values=False)
    raw = with_breaks(
        with_stand_ins(page, region._replace(text=text), holds) if has_values else text
    )
    if "\r" in raw:
        ends = enumerate(re.findall("[\r\n]", raw), region.first_line + 1)
        page = page._replace(breaks=[line for line, end in ends if end == "\r"])
        raw = raw.replace("\r", "\n")
    text, comments = cleaned(raw, strict)
    page.remarks.update((page.real_line(region.first_line + at), c) for at, c in comments.items())
    page = with_runs(page, text, raw, region.first_line)
    return (
        with_repeated_steps(page)
        if strict
        else without_remarks(with_repeated_steps(without_traces(page)))
    )


def last_list(page: Page, region: Region) -> Listing | None:
    page = with_bare_steps(without_plans(page))
    choice = chosen(page)
    listing = gathered(page, choice) if choice.members else None
    if listing and page.has_excess:
        first, last = (line - region.first_line for line in listing.span)
        if excess := excess_in("\n".join(unescaped(region.text).split("\n")[first : last + 1])):
            raise excess
    return listing


def embedded_in(page: Page, listing: Listing | None) -> Embedded | None:
    """The table or value that a list is, if it has no steps or positions from elsewhere."""
    if listing is None:
        return None
    last = listing.lines[-1] if listing.lines else listing.span[0]
    found = next((own for own in reversed(page.embedded) if last in own.lines), None)
    if found is None or len(listing.steps) > found.most:
        return None
    # What stands before a value is its label, however much it looks like a broken step.
    has_label = isinstance(found.content, Region) and not page.is_one_list
    steps = zip(listing.steps, listing.lines, strict=True)
    own = dropwhile(lambda step: has_label and isinstance(step[0], Damage), steps)
    lines = [line for _, line in own] + [at for shown in listing.shown.values() for at, _ in shown]
    return found._replace(skipped=listing.skipped) if all(n in found.lines for n in lines) else None


def holds_steps(
    text: str, dialect: Dialect, strict: bool, least: int = 1, has_values: bool = True
) -> bool:
    runs = with_bare_steps(page_of(Region(text), dialect, strict, has_values)).runs
    lines = (line for run in runs if run.kind in (Kind.STEPS, Kind.POSITION) for line in run.lines)
    return sum(len(line.content.steps) or 1 for line in lines) >= least


def no_list(page: Page, region: Region) -> Exception:
    """Why a page holds no answer."""
    if page.has_excess and (excess := excess_in(unescaped(region.text))):
        return excess
    for run in page.runs:
        if run.line.content.weight is Weight.FRAGMENT and run.line.content.steps:
            return ReadError(run.line.content.steps[0].reason, line=run.first)
    text = region.text.strip()
    if text.lower().rstrip(".") == CLAIM:
        return ReadError("this says that there is no solution, which only a puzzle's grade judges")
    if re.fullmatch(r"[\w./\\: ~-]{1,200}\.[A-Za-z]{2,4}", text):
        return ReadError(f"{quoted(text)} is read as text; to name a file, pass a pathlib.Path")
    return ReadError(f"found no {page.dialect.expected} in {quoted(text[:200])}")
