"""What the finder's stages pass on: a page of runs of lines."""

import re
from bisect import bisect_right
from collections.abc import Container, Iterator, Sequence
from enum import Enum, auto
from itertools import chain
from math import inf
from operator import attrgetter
from typing import Any, NamedTuple

from towertour._text.finder.dialect import Content, Dialect
from towertour._text.region import Region
from towertour._text.table.model import StepTable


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
    """The examples are for "  - 3. **A -> C**"."""

    run_key: tuple[Any, ...]  # equal for the lines of one run
    kind: Kind
    text: str  # "A -> C"
    indent: int  # 2
    bullet: str  # "-"
    number: int | None  # 3
    is_bold: bool  # as a whole
    opens: int  # brackets, less those that it closes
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
        return self.is_bold or self.bullet[:1] == "#" or ends_open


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


class Embedded(NamedTuple):
    """A table or a value among words. If its list is chosen, it is read as it would be alone."""

    lines: Container[int]
    content: StepTable[Any] | Region
    most: float = inf  # of the finder's steps that can be its own
    skipped: tuple[tuple[int, int], ...] = ()


class Page(NamedTuple):
    runs: list[Run]
    embedded: list[Embedded]
    breaks: Sequence[int]  # the page's lines that begin inside a line of the text
    remarks: dict[int, str]  # the words that are passed over so far, by their lines
    dialect: Dialect
    is_marked: bool  # as the answer
    is_strict: bool
    has_excess: bool  # some line is past a limit, though maybe none of the answer's

    @property
    def is_one_list(self) -> bool:
        return self.is_marked or self.is_strict

    def real_line(self, line: int) -> int:
        """The number in the text of one of the page's lines."""
        return line - bisect_right(self.breaks, line)


def counts_on(before: Line, after: Line) -> bool:
    return before.number is not None and after.number == before.number + 1


def steps_in(runs: Sequence[Run], members: Sequence[int]) -> Iterator[Any]:
    return chain.from_iterable(runs[at].steps() for at in members)
