"""The known wordings of a move, and the roles of the values in an unknown one."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from itertools import combinations

from towertour._hanoi.model import Move
from towertour._read.columns import name_words, whole_numbers
from towertour._read.hanoi.words import DISK, NAMES, SIZES, SOURCE, TARGET, TOWER
from towertour._read.listing import counts_up
from towertour._read.template import Template
from towertour._read.wording import (
    ARROW,
    NUMBER,
    Wording,
    other_words,
    record_pattern,
    template_pattern,
    wording,
)

FIELDS = ("disk", "source", "target", "step")

PLAN = re.compile(
    r"""(?ix) \b(?: (?<!(?<![-−])\b1\ )(?:dis[ck]s|rings)     # but "1 disks" is one
                  | the\ (?:\w+\ )?(?:stack|tower)\ (?:of|from)
                  | n\ ?=\ ?\d | via | using )\b"""
)

_SHORT = rf"(?:[A-Z]{{1,2}}|[a-z]|{NUMBER}|(?i:{NAMES}))\b"  # surely a tower's name
_SIZE = "|".join(sorted(SIZES.keys() - {"middle"}, key=len, reverse=True))


def _tower(role: str, name: str = r"\w++") -> str:
    return rf"""(?i:the\ )?
        (?i:(?:{NAMES})\ (?=(?:(?:{TOWER})\ )?\w\b))?   # source peg A
        (?i:(?:{TOWER})(?:[ _\#]++|(?=\d)))?
        ['"\[]? (?P<{role}>-?{name}) (?:['"]|(?<=\[\w)\])?
        (?i:\ (?:{TOWER})\b)? (?i:\ \((?:{NAMES})\))?   # left peg (source)
    """


_DISK = rf"""(?i:(?:{DISK}|towers\ after\ moving)[ _\#-]*+(?=\d)
    | (?=(?:{_SIZE})\b|(?:middle|\d++(?:st|nd|rd|th))\ (?:{DISK})))
    (?P<disk>{NUMBER}|\w+) (?i:\ (?:{DISK}))? (?:\ \(\w+\))? [ :,(]*+
    (?i:(?:is|was|moved?|moves|goes)\ )*+"""
_TO = r"(?i:,?\ ++and\ (?:put|place)\ it\ on(?:to)?|\s++(?:to|onto))\s++"
# Without "from", the source has to come before an arrow, or be surely a tower.
_UNLED = rf"""(?=(?:\w+\ )??['"]?
    (?: \w++['"]?\ *+{ARROW} | (?i:(?:{TOWER})\ ?)?{_SHORT}['"]?(?:\ \w+)?{_TO} ))"""
_PATH = rf"""(?P<from>(?i:from):?\ ++)? (?(from)|{_UNLED})
    {_tower("source")} (?:\ *+{ARROW}\ *+|{_TO}) {_tower("target")}"""
_VALUE = r"""['"]?(?P<{}>-?\w++)['"]?"""
_SOURCE, _TARGET = _VALUE.format("source"), _VALUE.format("target")
_APART = r"(?:\ *+[,;|]\ *+|[ \t]++)"


@lru_cache(maxsize=64)
def wordings_for(template: Template | None) -> tuple[Wording, ...]:
    """The wording of a template, or else the known ones, the surest first."""
    return (_template_wording(template),) if template else _known_wordings()


def _known_wordings() -> tuple[Wording, ...]:
    keys = {"disk": DISK, "source": f"from|{SOURCE}", "target": f"to|{TARGET}"}
    keys = {role: rf"(?:{names})(?:_?(?:id|{TOWER}))?" for role, names in keys.items()}
    fields = "|".join(rf"\b(?i:{it})\ *[=:]\ *{_VALUE.format(role)}" for role, it in keys.items())
    patterns = [
        # {"from": "A", "to": "C"}
        record_pattern(keys | {"step": "step"}, r"[\w -]++", ("source", "target")),
        # Move(disk=0, source=0, target=2)
        rf"(?:(?:{fields})[,; ]*+){{2,3}} (?(source)|(?!)) (?(target)|(?!))",
        # Move disk 1 to C from A
        rf"(?<!\w) {_DISK} (?i:to\ ) {_tower('target')} (?i:\ from\ ) {_tower('source')}",
        # A -> C (disk 1)
        rf"(?<![\w-]) {_PATH} [ ,]*+\((?i:{DISK})\ ?(?P<disk>{NUMBER})\)",
        # Move disk 1 from peg A to peg C
        rf"(?<![\w-]) (?:{_DISK})? {_PATH}",
    ]
    is_name = rf"""(?(call)|(?=['"]|{_SHORT}|-\d))"""
    tuples = rf"""(?:(?<!\w)|(?P<call>(?<=[Mm]ove))) [(\[{{<]\ *+ (?:(?P<disk>{NUMBER}){_APART})?
        {is_name} {_SOURCE} {_APART} {is_name} {_TARGET} \ *+[)\]}}>]"""
    bare = rf"""(?:^|(?<=\d[.:)])) [\s|>*-]*+ (?:(?P<disk>{NUMBER}){_APART})?
        (?P<source>{_SHORT}) (?:{_APART}|\ ?-\ ?) (?P<target>{_SHORT}) (?=[\s|,;.]*+$)"""
    joined = r"(?:\b(?=[A-D]-?[A-D])|^(?=..$))(?i:(?P<source>[A-D])-?(?P<target>[A-D]))\b"
    return (
        *(wording("sentences", pattern, FIELDS) for pattern in patterns),
        wording("triples", tuples, FIELDS, is_bare=True),
        wording("pairs", bare, FIELDS, is_bare=True, is_weak=True),
        wording("pairs", joined, FIELDS, is_bare=True, is_weak=True),
    )


@lru_cache(maxsize=4096)
def prompted_move(line: str) -> Move | None:
    """The move of a line that is written just as our prompts ask."""
    found = re.fullmatch(r"Move disk ([1-9]\d{0,6}) from ([A-Z]) to ([A-Z])", line)
    return Move(int(found[1]) - 1, found[2], found[3]) if found else None


def _template_wording(template: Template) -> Wording:
    name = r"-?(?:[A-Za-z]++\d*+|\d++|[^\W\d_]++)" if all(template.texts[1:-1]) else r"\w"
    tower = rf"(?:(?:{TOWER})[ _\#]*(?=\w\b))?{name}"
    values = {"disk": name, "source": tower, "target": tower, "step": NUMBER}
    return wording("sentences", template_pattern(template, values), FIELDS, is_template=True)


_NUMBERING = {"id", "idx", "index", "no", "nr", "num", "number", "move", "#"}
_QUALIFIERS = {*TOWER.split("|"), *_NUMBERING, "name", "moved", "size"}
_ROLES = {
    "disk": {*DISK.split("|"), "piece", "block", "d"},
    "source": {"from", "frm", *SOURCE.split("|")},
    "target": {"to", *TARGET.split("|")},
}


@lru_cache(maxsize=1024)
def role_of(name: str) -> str | None:
    """The role of a column by its name, in which only words such as "peg" or "id" may be added."""
    words = set(name_words(name))
    for role, own in _ROLES.items():
        if words & own and words <= own | _QUALIFIERS | ({"to"} if role == "disk" else set()):
            return role
    if words in ({"move"}, {"action"}, {"instruction"}):
        return "move"
    return "step" if words and words <= _NUMBERING | {"step", "order"} else None


def values_pattern(names: Collection[object]) -> re.Pattern[str]:
    """A pattern for numbers, single letters, and the known or stated names of towers."""
    words = "|".join([NAMES, *(re.escape(name) for name in names if isinstance(name, str))])
    return re.compile(rf"(?i)({NUMBER}|(?<![a-zà-ÿ])(?:{words}|[a-z])(?![a-zà-ÿ]))")


def fields_of(
    words: Sequence[str], columns: Sequence[Sequence[str]], towers: int
) -> list[str] | None:
    """The roles of columns: two that share a few names are the towers, and a number is the disk."""
    fields = [""] * len(columns)
    free = [at for at, column in enumerate(columns) if len(set(column)) > 1]
    numbers = {at: whole_numbers(columns[at]) for at in free}
    if step := [at for at in free if counts_up(numbers[at])][:1]:
        fields[step[0]] = "step"
        free.remove(step[0])
    lettered = [at for at in free if None in numbers[at]]
    if len(lettered) > 2:
        return None  # a call names all three towers
    likely = [*combinations(free[1:3], 2), *combinations(free, 2)]
    pairs = [lettered] if lettered[1:] else likely
    ends = next((it for it in pairs if _are_towers(columns[it[0]], columns[it[1]], towers)), None)
    if ends is None:
        return None
    is_backwards = role_of(words[ends[0]]) == "target" or role_of(words[ends[1]]) == "source"
    fields[ends[is_backwards]], fields[ends[not is_backwards]] = "source", "target"
    spare = [at for at in free if not fields[at] and at <= ends[1] + 1 and are_disks(numbers[at])]
    for at in [at for at in spare if at < ends[1] or role_of(words[at])][-1:]:
        fields[at] = "disk"
    return fields


def _are_towers(sources: Sequence[str], targets: Sequence[str], towers: int) -> bool:
    names = Counter([*sources, *targets])
    usual = sum(count for _, count in names.most_common(towers))
    differing = sum(map(str.__ne__, sources, targets))
    is_few = 5 * usual >= 4 * names.total() and len(names) > 2
    return is_few and 2 * differing > len(sources) and not set(sources).isdisjoint(targets)


def are_disks(numbers: Sequence[int | None]) -> bool:
    """Whether spare numbers may be disks: they change, begin at 0 or 1, and leave few gaps."""
    distinct = {number for number in numbers if number is not None}
    is_dense = len(distinct) > 1 and min(distinct) < 2 and max(distinct) <= 2 * len(distinct)
    return is_dense and None not in numbers and not _are_turns(numbers)


def _are_turns(numbers: Sequence[int | None]) -> bool:
    return len(numbers) > 2 and (counts_up(numbers) or len(set(numbers)) == len(numbers) > 3)


def holding_values(names: Sequence[str], ends: Sequence[str]) -> Callable[[str], bool]:
    """A test of whether words move something between towers. The puzzle's own `ends` do not."""
    spelled = (re.escape(name) if len(name) < 3 else f"(?i:{re.escape(name)})" for name in names)
    name = rf"(?<![0-9A-Za-z])(?:{'|'.join(spelled)})(?![0-9A-Za-z])"
    link = rf"(?:{ARROW}|<-|\b(?i:to|onto|on|into)\b)"
    words = r"\W*+(?:[^\W\d]++ ){0,3}"
    linked = re.compile(rf"({name}){words}{link}{words}?({name})")

    def test(text: str) -> bool:
        found, others = re.findall(name, text := text[:1000]), other_words(re.sub(name, " ", text))
        others = [word for word in others if word not in (*TOWER.split("|"), "back")]
        if path := linked.search(text):
            is_whole = re.search(r"(?i)\b(?:stack|all|dis[ck]s|hanoi|puzzle|solution)\b", text)
            return not (is_whole and [*map(str.lower, path.groups())] == [*map(str.lower, ends)])
        if re.search(r"\w[(\[]|^\W*[{(]\w+ ", text) or (others and len(set(found)) > 2):
            return False  # a call
        most = 3 if len(set(found)) > 1 else 1 if re.search(rf"{link}|(?i:\bfrom\b)", text) else 0
        return bool(found) and len(others) <= most

    return test
