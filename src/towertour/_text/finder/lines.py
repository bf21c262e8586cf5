"""Tell what each line is, and gather lines of one wording into runs."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from functools import cache, lru_cache
from itertools import chain, groupby, pairwise
from operator import attrgetter
from typing import Any, NamedTuple

from towertour._text.finder.dialect import Content, Dialect, Weight
from towertour._text.finder.table import rewrite_table

_OUTLINE = re.compile(
    r"""(?P<indent>(?:[ ]*>(?![>=]))*[ ]*)
    (?P<bullet>(?:[-*+•·]|\#+|//|%)(?:[ ]+|$))?(?:[-=]>[ ])?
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
_COMMENT_BULLETS = ("#", "//", "%")
_COMMENT_START = re.compile(r"--(?![->])|;+ *+(?![(\[])|/\*|<!--")


class Kind(Enum):
    BLANK = auto()
    FRAME = auto()  # a rule, or only brackets
    FENCE = auto()
    HEADER = auto()
    COMMENT = auto()  # inside a bracketed list
    POSITION = auto()
    PROSE = auto()
    STEPS = auto()


class Line(NamedTuple):
    key: tuple[Any, ...]  # equal for the lines of a run
    kind: Kind
    text: str  # after the bullet and the number
    indent: int
    bullet: str
    number: int | None
    bold: bool
    nest: int  # the brackets that it opens, less those that it closes
    content: Content
    is_comment: bool = False  # a step that is commented out
    is_range: bool = False  # as "Steps 1-3:" is
    remark: str = ""  # that was cut from its text

    @property
    def is_sentence(self) -> bool:
        return bool(re.search(r"""[^\W\d_]{2}.*?(?:[.!?:]["')]?$|: )""", self.text[-200:]))

    @property
    def is_title(self) -> bool:
        """Whether it announces what follows, by its marks alone."""
        ends_open = self.text.endswith(":") or (self.number is not None and not self.text)
        return self.bold or self.bullet[:1] == "#" or ends_open


class Run(NamedTuple):
    """Touching lines of one wording."""

    first: int  # the number of its first line
    lines: Sequence[Line]
    kind: Kind
    is_bracketed: bool = False  # as one list
    closes: bool = False  # that list ends here

    @property
    def line(self) -> Line:
        return self.lines[0]

    @property
    def last(self) -> int:
        return self.first + len(self.lines) - 1

    def steps(self) -> Iterator[Any]:
        return chain.from_iterable(map(attrgetter("content.steps"), self.lines))


def runs_of(text: str, first_line: int, dialect: Dialect, remarks: dict[int, str]) -> list[Run]:
    return list(_nested(_grouped(text, first_line, dialect, remarks)))


def _grouped(text: str, number: int, dialect: Dialect, remarks: dict[int, str]) -> Iterator[Run]:
    read = cache(dialect.read)

    @cache
    def line_of(raw: str) -> Line:
        return _familiar(raw, dialect.read) if len(raw) < _SHORT else _line(raw, read)

    # A line of tabs is blank, unless it is the empty row of a table.
    blanks = " " if "\t" in text and re.search(r"\d\t|\t\d", text) else " \t"
    for part in re.split(f"({_LONG_GAP.format(blanks)})", text):
        if part.isspace():  # a long gap is never split, so that it takes no memory
            yield Run(number, [line_of("")], Kind.BLANK)
            number += part.count("\n")
            continue
        texts, at = part.split("\n"), 0
        # The rows of a table are rewritten before the map comes to them.
        for key, group in groupby(map(line_of, texts), attrgetter("key")):
            rows = rewrite_table(texts, at, dialect) if key[0] is Kind.PROSE else {}
            remarks.update((number + row, words) for row, words in rows.items() if words)
            lines = list(group)
            for start, stop in pairwise(_cuts(lines)):
                kind = Kind.HEADER if rows else lines[0].kind
                yield Run(number + at + start, lines[start:stop], kind)
            at += len(lines)
        number += at - 1


def _cuts(lines: Sequence[Line]) -> Sequence[int]:
    """Where a run has to part: at each line that a list could begin or end with."""
    line = lines[0]
    if line.kind is Kind.BLANK:
        return [0, len(lines)]
    if line.kind is not Kind.STEPS or line.nest or line.content.lead or len(line.content.steps) > 2:
        return range(len(lines) + 1)
    numbers = [] if line.number is None else [line.number or 0 for line in lines]
    drops = (at for at, (a, b) in enumerate(pairwise(numbers), 1) if b <= 1 < a)
    return [0, *drops, len(lines)]


@lru_cache(maxsize=4096)
def _familiar(raw: str, read: Callable[[str, str], Content]) -> Line:
    """The replies of a batch have most of their lines in common."""
    return _line(raw, read)


def _line(raw: str, read: Callable[[str, str], Content]) -> Line:
    bare = raw.replace("**", "")
    outline = _OUTLINE.match(bare)
    assert outline
    text, bullet = bare[outline.end() :].strip(" "), (outline["bullet"] or "").strip()
    digits, indent = outline["labelled"] or outline["number"], outline.end("indent")
    number = int(digits) if digits else None
    nest = sum(map(text.count, "[({")) - sum(map(text.count, "])}"))
    is_drawn = _FENCE.fullmatch(text) or (_FRAME.match(text) and not _NOT_IN_FRAME.search(text))
    content = Content() if is_drawn else read(bullet, text)
    if is_drawn:
        kind = Kind.FENCE if _FENCE.fullmatch(text) else Kind.FRAME
    elif content.weight is Weight.SURE:
        kind = Kind.STEPS
    elif content.shown and not content.steps:
        kind = Kind.POSITION
    elif nest > 0 and not digits and _OPENING.fullmatch(text):
        kind = Kind.FRAME
    else:
        kind = Kind.PROSE if digits or text.strip(",\t ") or content.steps else Kind.BLANK
    counts = len(content.steps), len(content.shown)
    is_comment = bool(content.model and (bullet in _COMMENT_BULLETS or _COMMENT_START.match(text)))
    marks = bullet, not digits, indent, is_comment
    key: tuple[Any, ...] = kind, content.form, content.words, counts, marks
    if kind is Kind.PROSE or nest or content.lead or content.tail or len(content.steps) > 2:
        key = kind, raw  # it has to be judged by itself
    is_bold = bare != raw and bool(_BOLD.fullmatch(raw))
    is_range = bool(outline["range"])
    return Line(
        key, kind, text, indent, bullet, number, is_bold, nest, content, is_comment, is_range
    )


def is_literal(line: Line) -> bool:
    """Whether one pair of brackets holds all of a line's steps."""
    if line.content.shown:  # then the brackets are a position's
        return False
    if len(line.content.steps) < 3:  # two may be the ends of one move
        return bool(line.content.steps and re.search(r"\[ *[\[({].*[\])}][ ,]*\][.;]?$", line.text))
    text = line.text.removesuffix(line.content.tail.lstrip("])}")).rstrip(" .,;")
    is_flat = sum(map(text.count, "[({")) == 1 and text[-1:] in "])}"
    return is_flat or bool(re.search(r"[\])}][ ,]*[\])}]$", text[-40:]))


def _nested(runs: Iterator[Run]) -> Iterator[Run]:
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
            depth = max(0, depth + line.nest)
            bullet = bullet if before else line.bullet
        closes = not depth and (before > 0 or (len(run.lines) == 1 and is_literal(line)))
        yield run._replace(is_bracketed=True, closes=closes) if depth or closes else run


def confirmed(runs: list[Run], dialect: Dialect) -> list[Run]:
    """A list repeats its wording: a doubtful line is a step if one beside it has its form."""
    known = set()
    for group in _neighbours(runs):
        steps = [step for run in group for step in run.steps()]
        contents = [run.line.content for run in group]
        if contents[0].weight is Weight.PART:
            if max(Counter(content.words for content in contents).values()) > 2:
                known |= {content.wording for content in contents}
        elif len(steps) > len(contents[0].steps) and dialect.is_table(steps):
            known |= {content.wording for content in contents}

    def settled(run: Run) -> Run:
        content = run.line.content
        if run.kind is not Kind.PROSE or not content.steps:
            return run
        if content.wording in known:
            return run._replace(kind=Kind.STEPS)
        if not (alone := content.alone):
            return run
        if alone.weight is Weight.SURE or (alone.steps and alone.wording in known):
            kind = Kind.STEPS
        elif alone.steps and alone.weight < Weight.LONE:
            return run
        else:
            kind = Kind.PROSE if alone.steps else Kind.POSITION
        return run._replace(lines=[run.line._replace(content=alone)], kind=kind)

    return list(map(settled, runs))


def _neighbours(runs: Sequence[Run]) -> Iterator[list[Run]]:
    """Groups of one form that hold a doubtful line. Words part them, unless numbers count on."""
    group: list[Run] = []
    parted = False
    for run in [*runs, None]:
        if run and not (run.kind in (Kind.PROSE, Kind.STEPS) and run.line.content.steps):
            parted |= run.kind is Kind.FENCE or (run.kind is Kind.PROSE and bool(run.line.text))
            continue
        if run and group:
            last = group[-1].lines[-1]
            is_next = counts_on(last, run.line)
            if run.line.content.form == last.content.form and (is_next or not parted):
                group.append(run)
                parted = False
                continue
            is_labelled = last.content.alone and last.content.alone.form == run.line.content.form
            if (
                not (is_next or is_labelled)
                and run.kind is Kind.PROSE
                and run.line.indent > last.indent
            ):
                parted = True  # a remark under a step
                continue
        if any(member.kind is Kind.PROSE for member in group):
            yield group
        group, parted = [run] if run else [], False


def counts_on(before: Line, after: Line) -> bool:
    return before.number is not None and after.number == before.number + 1
