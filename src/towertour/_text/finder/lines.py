"""From a clean text to runs of lines."""

import re
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby, pairwise
from operator import attrgetter
from typing import Any

from towertour._base.violations import Damage
from towertour._text.exact.fields import DAMAGED
from towertour._text.finder.dialect import Content, Weight
from towertour._text.finder.page import Kind, Line, Page, Run
from towertour._text.finder.table import rewritten_table

_OUTLINE = re.compile(
    r"""(?P<indent>(?:[ ]*>(?![>=]))*[ ]*)
    (?P<bullet>(?:[-*+•·]|\#+|//|%|(?:--|;;;?)(?=[ ][^;]+$))(?:[ ]+|$))?(?:[-=]>[ ])?
    (?:
        (?P<range>(?i:(?:step|move|jump)s?)[ ]*\d+[ ]*(?:[-–]|to)[ ]*\d+[ ]*:)
      | (?i:(?:step|move|jump)[ ]*(?:\#|n[or]\.?|number)?)[ ]*(?P<labelled>\d{1,18})[ ]*
        (?:[:)]|\.(?!\d)|[-–—][ ]|$|/\d+:)
      | \#?(?P<number>\d{1,18})(?:\)|/\d+:(?![ ]*\d+,?$)|\.(?![\d.])(?![ ]*-?\d+\.(?:[ \]]|$))(?=.))
    )?""",
    re.VERBOSE,
)
_FENCE = re.compile(r"(?:```|~~~)[\w+#-]*")
_RULE = r"-=_*~\u2500-\u257f"  # what lines are drawn with
_FRAME = re.compile(
    rf"""[{_RULE}:+|\ ]*?(?:[{_RULE}]{{2}}|:-|\|-\|-)  # a rule
    | \W*?[\[\](){{}}]                             # brackets
    | /\* | \*/""",
    re.VERBOSE,
)
# Dots, and marks with spaces between them, are the cells of a grid; "[]" is a list.
_NOT_IN_FRAME = re.compile(rf"[^{_RULE}:+| \[\](){{}},;./]|\. *\.|\[ *\]|\( *\)|__ +__|-- +--")
_OPENING = re.compile(r"""["']?[\w ]*+["']? *+[:=]? *+[\w.]*+[\[({][\[({ ]*""")  # moves = [
_BOLD = re.compile(r"[-#>\d. ]*\*\*.*\*\*[: ]*")
_SHORT = 36  # characters; longer lines are seldom met again, and would fill a cache
_LONG_GAP = r"\n[{}\n]{{64,}}\n"
_COMMENT_BULLETS = ("#", "//", "%", "--", ";;", ";;;")
_COMMENT_START = re.compile(r"--(?![->])|;+ *+(?![(\[])|/\*|<!--")


def with_runs(page: Page, text: str, raw: str, first_line: int) -> Page:
    """Tell what each line is, and gather touching lines of one wording into runs.

    `raw` is the text before it was cleaned, in which a table's fields are still whole.

    Here it is: / 1. A -> B / 2. A -> C  =>  PROSE(line 1), STEPS(lines 2-3)
    """
    read, runs, number = cache(page.dialect.read), [], first_line

    @cache
    def line_of(raw: str) -> Line:
        return _familiar(raw, page.dialect.read) if len(raw) < _SHORT else _line(raw, read)

    # A line of tabs is blank, unless it is the empty row of a table.
    blanks = " " if "\t" in text and re.search(r"\d\t|\t\d", text) else " \t"
    for part in re.split(f"({_LONG_GAP.format(blanks)})", text):
        if part.isspace():  # a long gap is never split, so that it takes no memory
            runs.append(Run(page.real_line(number), [line_of("")], Kind.BLANK))
            number += part.count("\n")
            continue
        texts, at, table_end = part.split("\n"), 0, 0
        is_changed = part is text and raw != text  # a text with long gaps has no room for a copy
        versions = [texts, raw.split("\n")] if is_changed else [texts]
        # The rows of a table are rewritten before the map comes to them.
        for _, group in groupby(map(line_of, texts), attrgetter("run_key")):
            rows: dict[int, str] = {}
            if at >= table_end and _may_be_header(line_of(texts[at])):
                rows = rewritten_table(page, versions, at, number + at)
                table_end = at + max(rows, default=0) + 1
            for row, new in rows.items():
                texts[at + row] = new
            lines = list(group)
            inside = page.breaks[
                slice(*(bisect(page.breaks, number + at + k) for k in (0, len(lines))))
            ]
            cuts = sorted({*_cuts(lines), bool(rows), *(line - number - at for line in inside)})
            for start, stop in pairwise(cuts):
                kind = Kind.HEADER if rows and not start else lines[0].kind
                runs.append(Run(page.real_line(number + at + start), lines[start:stop], kind))
            at += len(lines)
        number += at - 1
    return page._replace(runs=list(_nested(_in_comments(runs) if "/*" in text else runs)))


def _may_be_header(line: Line) -> bool:
    """Whether a line may name columns. Names may look like a step, as in "from,a,to,b"."""
    is_cut = not line.content.step_text or re.search(r"[,;|\t_]|  ", line.text)
    return line.kind is Kind.PROSE or bool(is_cut and re.search(r"[^\W\d]", line.text))


def _cuts(lines: Sequence[Line]) -> Sequence[int]:
    """Where a run has to part: at each line that a list could begin or end with."""
    line = lines[0]
    if line.kind is Kind.BLANK:
        return [0, len(lines)]
    if (
        line.kind is not Kind.STEPS
        or line.opens
        or line.content.lead
        or len(line.content.steps) > 2
    ):
        return range(len(lines) + 1)
    numbers = [] if line.number is None else [line.number or 0 for line in lines]
    drops = (at for at, (a, b) in enumerate(pairwise(numbers), 1) if b <= 1 < a)
    return [0, *drops, len(lines)]


@lru_cache(maxsize=4096)
def _familiar(raw: str, read: Callable[[str, str], Content]) -> Line:
    """A line, read once for a whole batch of replies, which have most lines in common."""
    return _line(raw, read)


def _line(raw: str, read: Callable[[str, str], Content]) -> Line:
    if raw.startswith(DAMAGED):
        content = Content(Weight.STEP, (Damage(raw[1:]),))
        return Line((Kind.STEPS, raw), Kind.STEPS, "", 0, "", None, False, 0, content)
    bare = raw.replace("**", "")
    outline = _OUTLINE.match(bare)
    assert outline
    text, bullet = bare[outline.end() :].strip(" "), (outline["bullet"] or "").strip()
    digits, indent = outline["labelled"] or outline["number"], outline.end("indent")
    number = int(digits) if digits else None
    opens = sum(map(text.count, "[({")) - sum(map(text.count, "])}"))
    is_drawn = _FENCE.fullmatch(text) or (_FRAME.match(text) and not _NOT_IN_FRAME.search(text))
    content = Content() if is_drawn else read(bullet, text)
    if is_drawn:
        kind = Kind.FENCE if _FENCE.fullmatch(text) else Kind.FRAME
    elif content.weight is Weight.STEP:
        kind = Kind.STEPS
    elif content.stacks and not content.steps:
        kind = Kind.POSITION
    elif opens > 0 and not digits and _OPENING.fullmatch(text):
        kind = Kind.FRAME
    else:
        kind = Kind.PROSE if digits or text.strip(",\t ") or content.steps else Kind.BLANK
    counts = len(content.steps), len(content.stacks)
    is_comment = bool(
        content.step_text and (bullet in _COMMENT_BULLETS or _COMMENT_START.match(text))
    )
    marks = bullet, not digits, indent, is_comment
    key: tuple[Any, ...] = kind, content.form, content.words, counts, marks
    if kind is Kind.PROSE or opens or content.lead or content.tail or len(content.steps) > 2:
        key = kind, raw  # it has to be judged by itself
    is_bold = bare != raw and bool(_BOLD.fullmatch(raw))
    is_range = bool(outline["range"])
    return Line(
        key, kind, text, indent, bullet, number, is_bold, opens, content, is_comment, is_range
    )


def is_literal(line: Line) -> bool:
    """Whether one pair of brackets holds all of a line's steps."""
    if line.content.stacks:  # then the brackets are a position's
        return False
    if len(line.content.steps) < 3:  # two may be the ends of one move
        return bool(line.content.steps and re.search(r"\[ *[\[({].*[\])}][ ,]*\][.;]?$", line.text))
    text = line.text.removesuffix(line.content.tail.lstrip("])}")).rstrip(" .,;")
    is_flat = sum(map(text.count, "[({")) == 1 and text[-1:] in "])}"
    return is_flat or bool(re.search(r"[\])}][ ,]*[\])}]$", text[-40:]))


def _in_comments(runs: Iterable[Run]) -> Iterator[Run]:
    """The runs, with those between the lines "/*" and "*/" marked as commented out."""
    is_open = False
    for run in runs:
        line = run.line._replace(is_comment=True)
        yield run._replace(lines=[line, *run.lines[1:]]) if is_open else run
        is_open = (is_open or line.text.startswith("/*")) and "*/" not in run.lines[-1].text


def _nested(runs: Iterable[Run]) -> Iterator[Run]:
    """Follow the brackets: mark where a list closes, and the comments inside one."""
    depth, bullet = 0, ""
    for run in runs:
        line = run.line
        if depth and line.bullet in _COMMENT_BULLETS and line.bullet != bullet:
            yield run._replace(kind=Kind.COMMENT)
            continue
        before = depth
        if run.kind is Kind.FENCE or (run.kind is Kind.PROSE and line.is_title):
            before = depth = 0
        elif depth or run.kind is not Kind.PROSE or line.content.steps:
            depth = max(0, depth + line.opens)
            bullet = bullet if before else line.bullet
        closes = not depth and (before > 0 or (len(run.lines) == 1 and is_literal(line)))
        yield run._replace(is_bracketed=True, closes=closes) if depth or closes else run
