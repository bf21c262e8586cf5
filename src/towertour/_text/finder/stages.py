"""From a text to the runs of the part that can hold the answer."""

import re
from typing import NamedTuple

from towertour._base.errors import LimitError, ReadError
from towertour._base.limits import MAX_DIGITS
from towertour._base.wording import quoted
from towertour._text.finder.dialect import Dialect, Weight
from towertour._text.finder.edges import promoted
from towertour._text.finder.lines import Kind, Run, confirmed, runs_of
from towertour._text.finder.markup import cleaned, unescaped
from towertour._text.finder.remarks import without_remarks, without_traces
from towertour._text.finder.table import without_other_fields
from towertour._text.refusals import CHUNK, excess_in
from towertour._text.region import Region


class Page(NamedTuple):
    """The part of a text that can hold the answer, line by line."""

    region: Region
    runs: list[Run]
    strict: bool
    excess: LimitError | None  # some line is past a limit, though maybe none of the answer's
    remarks: dict[int, str]  # the words that are passed over so far, by their lines

    @property
    def is_one_list(self) -> bool:
        return self.region.marked or self.strict


def holds_steps(text: str, dialect: Dialect, strict: bool) -> bool:
    runs = promoted(page_of(Region(text), dialect, strict).runs, dialect, strict)
    return any(run.kind in (Kind.STEPS, Kind.POSITION) for run in runs)


def page_of(region: Region, dialect: Dialect, strict: bool) -> Page:
    text = unescaped(region.text)
    if excess := excess_in(text):
        if region.marked or len(text) > CHUNK:  # to read so much first would be no quick refusal
            raise excess
        text = re.sub(rf"\d{{{MAX_DIGITS + 1},}}", "…", text)
    comments: dict[int, str] = {}
    text = without_other_fields(cleaned(text, None if strict else comments), dialect)
    remarks = {region.first_line + at: comment for at, comment in comments.items()}
    runs = runs_of(text, region.first_line, dialect, remarks)
    runs = confirmed(runs if strict else without_traces(runs, dialect, remarks), dialect)
    runs = runs if strict else without_remarks(runs, dialect, remarks)
    return Page(region, runs, strict, excess, remarks)


def no_list(page: Page, dialect: Dialect) -> Exception:
    """Why a page holds no answer."""
    if page.excess:
        return page.excess
    for run in page.runs:
        if run.line.content.weight is Weight.PART and run.line.content.steps:
            return ReadError(run.line.content.steps[0].reason, line=run.first)
    text = page.region.text.strip()
    if re.fullmatch(r"[\w./\\: ~-]{1,200}\.[A-Za-z]{2,4}", text):
        return ReadError(f"{quoted(text)} is read as text; to name a file, pass a pathlib.Path")
    return ReadError(f"found no {dialect.expected} in {quoted(text[:200])}")
