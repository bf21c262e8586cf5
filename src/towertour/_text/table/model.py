"""Rows under names, whatever carried them, and the roles that the names give to the columns."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from itertools import product
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from towertour._base.arguments import as_integer
from towertour._base.errors import ReadError
from towertour._base.wording import quoted
from towertour._text.exact.fields import WORD, Memo, whole_number
from towertour._text.hanoi_words import SPARE_WORDS

T = TypeVar("T")
Field = int | str

_START = re.compile(r"(?i)^0$|start|init|\[.*\d")  # its number, its name or its position
_BETWEEN_WORDS = re.compile(
    r"(?<=[a-z])(?=[A-Z0-9])|(?i:(?<=\w\w)(?=(?:id|peg|rod|tower|pole)$)|(?<=dis[ck])(?=n[oru]))"
)
_LONGEST_FIELD = 300  # that is part of a step
# Words for the puzzle as a whole, and not for one of its steps.
_OF_THE_PUZZLE = {*f"start goal end count total length disks discs moves {SPARE_WORDS}".split()}
BLANKS = ("", "-", "–", "—")


class Table(NamedTuple):
    names: Sequence[str]
    columns: Sequence[Sequence[Any]]
    lines: Sequence[int] | None = None  # of each row; Python objects have none
    span: tuple[int, int] | None = None

    def fields(self, at: int) -> Sequence[Field]:
        """A column as integers and strings. A null is empty, and any other value is no step's."""

        def plain(value: Any) -> Field:
            if isinstance(value, str | None) or (self.span and isinstance(value, float)):
                return str(value) if value is not None and value == value else ""
            if isinstance(value, list | tuple | Mapping):
                return quoted(value) if len(value) < 4 else str(value)
            if (number := as_integer(value)) is not None:
                return number
            return "" if str(value) in ("None", "nan", "<NA>") else f"<{quoted(value)}>"

        column = self.columns[at]
        return column if set(map(type, column)) <= {int, str} else list(map(plain, column))


class Role(NamedTuple):
    words: str  # any of which names it
    fillers: str  # words that may stand beside one, as "peg" does in "from peg"
    value: str  # a pattern for a field that can fill it
    is_loose: bool = True  # a name with still other words has it too, if no column is surer
    opposite: str = ""  # the role whose values it shares

    def is_named(self, name: str, surely: bool) -> bool:
        words, own = name_words(name), self.words.split()
        if not any(word in own for word in words):
            return False
        if surely:
            return {*words} <= {*own, *self.fillers.split()}
        return self.is_loose and len(words) < 5 and all(map(WORD.match, words))

    def fits(self, field: Field) -> bool:
        text = field if isinstance(field, str) else "0"
        return len(text) <= _LONGEST_FIELD and bool(re.fullmatch(self.value, text))


@lru_cache(maxsize=1024)
def name_words(name: str) -> tuple[str, ...]:
    """The words of a column's name: "fromPeg", "frompeg" and "From_Peg (1-3)" have the same."""
    # numpy's savetxt puts "# " before the first name.
    bare = re.sub(r"^# ?(?=[^\W\d])|(?<=\w)(?: \([^()]*|\([^(),]*)\)", "", name)
    return tuple(re.findall(r"[^\W_]+|#", _BETWEEN_WORDS.sub(" ", bare).lower()))


class StepTable(Generic[T]):
    """A table whose columns have their roles. Each puzzle says what steps its rows are."""

    VOCABULARY: ClassVar[Mapping[str, Role]]  # a column takes the first role that it can
    STEPS: ClassVar[Sequence[tuple[str, ...]]]  # the sets of roles that make a step
    OTHER_NAMES: ClassVar[str]  # a pattern for those that count the rows or show positions
    WHOLE: ClassVar[str]  # the role of a column that holds whole steps

    def __init__(self, table: Table) -> None:
        self.table, self.fields = table, cache(table.fields)
        self.first_line = table.span[0] if table.span else None
        names = enumerate(map(name_words, table.names))
        self._of_puzzle = [at for at, words in names if _OF_THE_PUZZLE.intersection(words)]
        # Such a column that never changes has a role only if the steps cannot do without it.
        constant = [at for at in self._of_puzzle if len(set(self.fields(at))) == 1]
        self._give_roles(constant)
        if constant and not self.step_roles:
            self._give_roles([])
        keys = self.step_roles or {self.WHOLE} & {*self.places}
        self.step_places = [self.places[key][0] for key in keys]

    def _give_roles(self, barred: Sequence[int]) -> None:
        """Give each column the first role that its name and its fields fit, unless it is barred."""
        self.places: dict[str, list[int]] = {}  # of the columns of each role, the plainest first
        self.loose: set[str] = set()  # the roles that no name gives surely
        for surely, (key, role) in product((True, False), self.VOCABULARY.items()):
            named = [at for at in self.others() if role.is_named(self.table.names[at], surely)]
            fitting = [at for at in named if any(map(role.fits, self.fields(at)))]
            if (fitting := [at for at in fitting if at not in barred]) and key not in self.places:
                self.places[key] = sorted(fitting, key=self._word_count)
                self.loose |= set() if surely else {key}
        self.step_roles = next((own for own in self.STEPS if {*own} <= {*self.places}), ())

    @property
    def states_puzzle(self) -> bool:
        """Whether the table is one row that sums a puzzle up, as under "Disks | From | To"."""
        is_one_row = len(self.table.columns[0]) == 1 and len(self.step_roles) == 2
        return is_one_row and not {*self._of_puzzle}.isdisjoint(self.others())

    @classmethod
    @lru_cache(maxsize=4096)
    def roles_named(cls, name: object) -> set[str]:
        """The roles in a step that a name can give, whatever stands under it."""
        return {
            key
            for key in {cls.WHOLE}.union(*cls.STEPS)
            for is_sure in (True, False)
            if isinstance(name, str) and cls.VOCABULARY[key].is_named(name, is_sure)
        }

    @classmethod
    def step_names(cls, names: Sequence[str]) -> list[str]:
        """The names that surely give all the roles of a step, in the roles' order, or none."""
        for roles in (*cls.STEPS, (cls.WHOLE,)):
            named = [[n for n in names if cls.VOCABULARY[key].is_named(n, True)] for key in roles]
            if all(named):
                return [own[0] for own in named]
        return []

    @classmethod
    @lru_cache(maxsize=4096)
    def is_known(cls, name: str) -> bool:
        """Whether a table of steps may have a use for a column of this name."""
        is_role = any(role.is_named(name, True) for role in cls.VOCABULARY.values())
        words = " ".join(name_words(name))
        return is_role or bool(cls.roles_named(name) or re.search(cls.OTHER_NAMES, words))

    def others(self) -> list[int]:
        """The places of the columns that have no role."""
        taken = {at for places in self.places.values() for at in places}
        return [at for at in range(len(self.table.names)) if at not in taken]

    def other_names(self) -> dict[int, str]:
        """The name of each column that has no role, as lower-case words, by the column's place."""
        return {at: " ".join(name_words(self.table.names[at])) for at in self.others()}

    def column(self, key: str) -> Sequence[Field]:
        """The fields of a role. Two names for it have to agree, or only one can be meant."""
        first, *others = self.places[key]
        fields, names = self.fields(first), self.table.names
        for at in others:
            other = self.fields(at)
            pairs = {(_compared(a), _compared(b)) for a, b in set(zip(fields, other, strict=True))}
            both = [pair for pair in pairs if "" not in pair]
            if all(a == b for a, b in both):
                fields = [b if a == "" else a for a, b in zip(fields, other, strict=True)]
            elif not (_is_renaming(both) and self._word_count(at) > self._word_count(first)):
                facing = map(self.fields, self.places.get(self.VOCABULARY[key].opposite, ()))
                shared = {_compared(field) for column in facing for field in set(column)} - {""}
                meant = [bool(shared.intersection(side)) for side in zip(*pairs, strict=True)]
                if sum(meant) != 1 or names[first] == names[at]:
                    twice = f"{quoted(names[first])} and {quoted(names[at])}"
                    raise ReadError(f"this answer has {twice}; keep one")
                fields = fields if meant[0] else other
        return fields

    def _word_count(self, at: int) -> int:
        return len(name_words(self.table.names[at]))

    @cached_property
    def start(self) -> int:
        """The first row that is a step: 1 if the top row has no step's values, and is the start."""
        top = [self.fields(at)[0] for at in range(len(self.table.names))]
        own = [top[at] for key, (at, *_) in self.places.items() if key not in ("step", "count")]
        is_empty = all(
            field in BLANKS or re.match("(?i)start|init", field)
            for field in own
            if type(field) is str
        )
        is_start = any(_START.search(f[:400]) if isinstance(f, str) else f == 0 for f in top)
        return int(is_empty and is_start and int not in map(type, own) and bool({*own} & {*BLANKS}))

    @property
    def lacking(self) -> list[str]:
        """The other roles of a step, if the header surely names some and no whole step."""
        partly = (own for own in self.STEPS if {*own} & ({*self.places} - self.loose))
        roles = () if self.step_places else next(partly, ())
        return [key for key in roles if key not in self.places]

    def check_roles(self) -> None:
        if self.lacking:
            cause = f"this table has no column that gives the {self.lacking[0]!r} of its steps"
            raise ReadError(cause, line=self.first_line)

    def remarks(self) -> Mapping[int, str]:
        """The words in the fields that have no role, by their lines."""
        words = Memo(lambda field: field if type(field) is str and WORD.search(field) else "")
        columns = [self.fields(at) for at in self.others()] if self.table.span else []
        worded = [map(words.__getitem__, c) for c in columns if any(map(words.__getitem__, c))]
        rows: Iterable[Any] = zip(*worded, strict=True)
        said = zip(self.table.lines or (), rows, strict=False)
        return {line: " ".join(filter(None, row)) for line, row in said if any(row)}

    @property
    def is_exact(self) -> bool:
        """Whether each field is a plain value. If not, the finder reads the `written` rows."""
        raise NotImplementedError

    def transcript(self, layout: str | None) -> T:
        """What the rows of an exact table say."""
        raise NotImplementedError

    def written(self) -> list[str]:
        """Each row as the line that a person would write for it, or nothing if it is no step."""
        raise NotImplementedError


def _is_renaming(pairs: list[tuple[Any, Any]]) -> bool:
    """Whether two columns tell the same apart, as words and as numbers, or counted from 0 and 1."""
    is_one_to_one = all(len(set(side)) == len(pairs) for side in zip(*pairs, strict=True))
    shifts = {a - b if type(a) is type(b) is int else type(a) is type(b) for a, b in pairs}
    return (
        is_one_to_one
        and len(shifts) == 1
        and str(pairs[0][0]).isdecimal() | str(pairs[0][1]).isdecimal()
    )


def _compared(field: Field) -> Field:
    number = whole_number(field)
    return str(field).strip().lower() if number is None else number
