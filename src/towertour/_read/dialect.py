"""What the shared readers have to be told about each puzzle."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple

from towertour._base.report import Layout
from towertour._read.listing import Listing, S
from towertour._read.page import Page
from towertour._read.parting import Walker
from towertour._read.template import Template
from towertour._read.wording import Row, Wording


class Table(NamedTuple):
    """Named columns, whatever carried them."""

    names: Sequence[str]
    columns: Sequence[Sequence[object]]
    lines: Sequence[int] = ()


class Dialect(ABC, Generic[S]):
    """One puzzle's words, and its ways to make steps of values. It knows what the caller stated."""

    OWN_FORMAT: ClassVar[str]
    STEP: ClassVar[str]  # what one is called
    EXAMPLE: ClassVar[str]  # of a template
    COLUMNS: ClassVar[str]  # that a table needs, in words
    NEEDED: ClassVar[Sequence[set[str]]]  # the same as sets of roles, of which any one will do
    ROLE_WORDS: ClassVar[str]  # a pattern for the words that every table's header has one of
    PLAN: ClassVar[re.Pattern[str]] = re.compile("(?!)")  # in a line that tells of many steps

    strict: bool
    layout: Layout | None
    template: Template | None
    values: re.Pattern[str]  # in one group, anything that may be a value of a step
    role_of: Callable[[str], str | None]  # a column, by its name
    wordings_for: Callable[[Template | None], Sequence[Wording]]  # without one, those known
    # The field of a template that each column of values is, given the word before it.
    fields_of: Callable[[Sequence[str], Sequence[Sequence[str]]], list[str] | None]

    def names_steps(self, names: Collection[str]) -> bool:
        """Whether columns with these names give whole steps."""
        roles = set(map(self.role_of, names))
        return any(needed <= roles for needed in self.NEEDED)

    def of_mapping(self, mapping: Mapping[object, object]) -> Listing[S] | None:
        """The steps of a mapping that is no document and no table, if it has any."""
        return None

    def of_model(self, value: object) -> Listing[S] | None:
        """The steps of one of our own models that brings its puzzle, if a value is one."""
        return None

    def is_position(self, value: object) -> bool:
        """Whether a value shows the puzzle at one moment, and so is no list of steps."""
        return False

    @abstractmethod
    def of_table(self, table: Table) -> Listing[S]:
        """The steps of a table whose names give them."""

    @abstractmethod
    def of_items(self, items: Sequence[Any]) -> Listing[S] | None:
        """The steps that some objects are, or None if they are strings that must be read."""

    @abstractmethod
    def of_rows(self, rows: Sequence[Row], wording: Wording) -> Listing[S]:
        """The steps that the matches of a wording are."""

    @abstractmethod
    def is_answer(self, item: object) -> bool:
        """Whether the first item of a list is a whole answer, and not a step."""

    @abstractmethod
    def holds_values(self, listing: Listing[S]) -> Callable[[str], bool]:
        """A test of whether a line of other words has what a step of this list has."""

    @abstractmethod
    def walker(self, listing: Listing[S]) -> Walker: ...

    @abstractmethod
    def finished(self, listing: Listing[S], gaps: Sequence[str]) -> Listing[S]:
        """One list from running text, completed from the text before each step."""

    @abstractmethod
    def read_page(self, page: Page, running: Callable[[], list[Listing[S]]]) -> list[Listing[S]]:
        """The lists in `running` text, with those in grids or in positions."""
