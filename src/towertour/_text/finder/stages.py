"""The finder's stages, in order. docs/layouts.md has the rules that they carry out."""

import re

from towertour._base.errors import ReadError
from towertour._base.limits import MAX_DIGITS
from towertour._base.wording import quoted
from towertour._text.finder.dialect import Dialect, Weight
from towertour._text.finder.doubts import confirmed, demoted, promoted
from towertour._text.finder.lines import lined
from towertour._text.finder.listing import Listing, gathered
from towertour._text.finder.lists import chosen
from towertour._text.finder.markup import cleaned, unescaped
from towertour._text.finder.page import Kind, Page
from towertour._text.finder.remarks import without_remarks, without_traces
from towertour._text.finder.table import without_other_fields
from towertour._text.refusals import CHUNK, excess_in
from towertour._text.region import Region


def page_of(region: Region, dialect: Dialect, strict: bool) -> Page:
    text = unescaped(region.text)
    if excess := excess_in(text):
        if region.marked or len(text) > CHUNK:  # to read so much first would be no quick refusal
            raise excess
        text = re.sub(rf"\d{{{MAX_DIGITS + 1},}}", "…", text)
    text, comments = cleaned(text, strict)
    remarks = {region.first_line + at: comment for at, comment in comments.items()}
    page = Page([], remarks, dialect, region.marked, strict, has_excess=bool(excess))
    page = lined(page, without_other_fields(text, dialect), region.first_line)
    return confirmed(page) if strict else without_remarks(confirmed(without_traces(page)))


def last_list(page: Page, region: Region) -> Listing | None:
    page = promoted(demoted(page))
    choice = chosen(page)
    listing = gathered(page, choice) if choice.members else None
    if listing and page.has_excess:
        first, last = (line - region.first_line for line in listing.span)
        if excess := excess_in("\n".join(unescaped(region.text).split("\n")[first : last + 1])):
            raise excess
    return listing


def holds_steps(text: str, dialect: Dialect, strict: bool, least: int = 1) -> bool:
    runs = promoted(page_of(Region(text), dialect, strict)).runs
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
    if re.fullmatch(r"[\w./\\: ~-]{1,200}\.[A-Za-z]{2,4}", text):
        return ReadError(f"{quoted(text)} is read as text; to name a file, pass a pathlib.Path")
    return ReadError(f"found no {page.dialect.expected} in {quoted(text[:200])}")
