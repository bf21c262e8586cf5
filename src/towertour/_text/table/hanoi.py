"""The names of the columns of moves, and the moves and positions that stand under them."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from itertools import pairwise
from typing import Any, ClassVar

from towertour._base.wording import quoted
from towertour._hanoi.judge.transcript import TOWER_WORDS, Names, Stack, Transcript, bottom_first
from towertour._hanoi.judge.values import is_position, position_of
from towertour._hanoi.rules import Step, damaged_step, describe
from towertour._text.exact.fields import DAMAGED, NUMBER, Memo, damaged, whole_number
from towertour._text.exact.hanoi import moves_of_rows
from towertour._text.exact.syntax import parsed
from towertour._text.hanoi_words import DISK_WORDS, SIZES, SOURCE_WORDS, TARGET_WORDS, either
from towertour._text.positions import grouped, split_position
from towertour._text.refusals import check_layout
from towertour._text.region import Region
from towertour._text.table.model import BLANKS, Field, Role, StepTable, name_words

_NUMBERING = "id idx index name no nr num number"
_TOWER_WORD, _DISK_WORD, _SYMBOL = either(TOWER_WORDS), either(DISK_WORDS), r"[^\x00-\u2300]+"
_SIZE = rf"-?{NUMBER}|{either(SIZES)}"
_DISK = rf"(?i)(?:{_DISK_WORD}|d|{_SYMBOL})?[ #_]?({_SIZE})(?: {_DISK_WORD}| \(\D*\))?"
_NAME = rf"\w+(?:[ -]\w+)*|{_SYMBOL}"
_TOWER = rf"(?i)(?:the )?(-?{NUMBER}|\w+|{_NAME})(?: {_TOWER_WORD})?(?: \([^()]*\)| {_SYMBOL})?"
_STATE = r"\b(?:state|position|towers|pegs)\b"
_ONE_TOWER = rf"(?:{_TOWER_WORD} )?[a-h]|{_TOWER_WORD} ?\w+"
_STACK = r"[\[(]?[\d, ]*[\])]?|[-–—]|(?i:empty)"


def _end(words: str, opposite: str) -> Role:
    return Role(words, f"{TOWER_WORDS} {_NUMBERING} move moved", _TOWER, opposite=opposite)


class MoveTable(StepTable[Transcript]):
    VOCABULARY: ClassVar[Mapping[str, Role]] = {
        "disk": Role(DISK_WORDS, f"{_NUMBERING} # size moved moving to move which top", _DISK),
        "source": _end(f"from frm {SOURCE_WORDS}", "target"),
        "target": _end(f"to {TARGET_WORDS}", "source"),
        "move": Role("move action instruction", "", r"(?![\d.]+$).*\w\W+\w.*"),
    }
    OTHER_NAMES = rf"{_STATE}|^(?:{_ONE_TOWER}|n|size|piece|block|#|no|nr)$|\b(?:step|index)\b"
    STEPS = (("source", "target"),)
    WHOLE = "move"

    @property
    def is_exact(self) -> bool:
        return bool(self.step_roles)

    def transcript(self, layout: str | None) -> Transcript:
        check_layout(layout if layout == "positions" else None, "moves", self.first_line)
        names, (disks, is_guess) = Names(), self._disks(layout)
        ends = (map(Memo(_tower).__getitem__, self.column(end)) for end in self.step_roles)
        rows = zip(*([disks] if disks else []), *ends, strict=True)
        if self.start:
            next(rows)
        found = moves_of_rows(rows, names, _NAME)
        steps: Any = found.steps
        shown: dict[int, list[Stack]] = {}
        for made, position in sorted(self._positions(names).items()):
            if isinstance(position, Step):
                steps[max(made - 1, 0)] = position
            else:
                shown[made] = position
        return found._replace(
            layout=(layout or found.layout) if self.table.span else None,
            lines=self.table.lines and (self.table.lines[1:] if self.start else self.table.lines),
            span=self.table.span,
            shown=bottom_first(shown),
            remarks=self.remarks(),
            has_guessed_disks=is_guess,
        )

    def _disks(self, layout: str | None) -> tuple[Sequence[Field], bool]:
        """The disk of each row, if some column gives it, and whether that is only a guess."""
        named = {name: at for at, name in self.other_names().items()}
        is_sure = partial(self.VOCABULARY["disk"].is_named, surely=True)
        if "disk" in self.places:
            fields = self.column("disk")
            return list(map(_numbering(set(fields)).__getitem__, fields)), "disk" in self.loose
        for at in (at for at in self.others() if is_sure(self.table.names[at])):
            # From a stack, disks such as "red" and "blue" first move in the order of their sizes.
            order = [name for name in dict.fromkeys(self.fields(at)) if name not in BLANKS]
            if all(isinstance(name, str) and name.isalpha() for name in order):
                ranks = {name: rank for rank, name in enumerate(order, 1) if len(order) > 1}
                return [ranks.get(field, "") for field in self.fields(at)], True
            return self.fields(at), False
        for name in ("piece", "block", "size", "n", "d"):
            fields = self.fields(named[name]) if name in named else ()
            numbers = [n for n in map(Memo(whole_number).__getitem__, fields) if n is not None]
            ways = {(a < b) - (a > b) for a, b in pairwise(numbers)}
            is_other = len(ways) < 2 and name in ("size", "n")  # a constant, or a counter
            if numbers and layout != "pairs" and (layout == "triples" or not is_other):
                return fields, name in ("block", "d") or 2 * len(set(numbers)) > len(numbers) + 1
        return (), False

    @cached_property
    def _stack_columns(self) -> dict[str, int]:
        """The columns that each hold the disks of one tower, if there are enough for a position."""
        found = {
            name.split()[-1]: at
            for at, name in self.other_names().items()
            if re.fullmatch(_ONE_TOWER, name) and re.fullmatch(_STACK, str(self.fields(at)[0]))
        }
        return found if len(found) > 2 else {}

    def _positions(self, names: Names) -> dict[int, list[Stack] | Step]:
        """The positions that rows show beside their moves, by the number of moves before them."""
        columns = [(self.table.names[at], self.table.columns[at]) for at in self.others()]
        if towers := self._stack_columns:
            rows = zip(*map(self.fields, towers.values()), strict=True)
            stacks = (map(_stack, map(str, row)) for row in rows)
            columns.append(("state", [dict(zip(towers, row, strict=True)) for row in stacks]))
        shown: dict[int, list[Stack] | Step] = {}
        in_text = Memo(partial(_position_in, names))
        for name, column in columns:
            words = " ".join(name_words(name))
            is_state = re.search(_STATE, words) and not self.roles_named(name)
            own: dict[int, Any] = {}
            for row, field in enumerate(column if set(map(type, column)) != {int} else ()):
                if field is None:
                    continue
                position = in_text[field] if type(field) is str else _position(names, field)
                if position or (is_state and re.search(r"\[.*\d", quoted(field))):
                    own[row] = position or damaged_step(damaged((field,)))
            is_full = not self.start and _is_one_stack(own.get(0))
            is_timed = is_state or "before" in words or "after" in words
            if is_full and not is_timed and all(position == own[0] for position in own.values()):
                continue  # the puzzle's start or goal
            is_before = "before" in words or (is_full and "after" not in words)
            for row, position in own.items():
                made = max(0, row - self.start + (not is_before))
                old = shown.get(made, [])
                is_sound = isinstance(old, list) and isinstance(position, list)
                shown[made] = old + position if is_sound else damaged_step(damaged((name,)))
        return shown

    def written(self) -> list[str]:
        self.check_roles()
        names, rows = Names(), len(self.table.columns[0])
        shown = self._positions(names)
        if not self.step_roles and "move" not in self.places:  # each row is a position
            return [_written_position(position) for _, position in sorted(shown.items())]
        disks = [f"disk {disk} " * (disk != "") for disk in self._disks(None)[0]] or [""] * rows
        if self.states_puzzle and disks == [""]:
            return ["Source: {}, Target: {}".format(*(self.column(e)[0] for e in self.step_roles))]
        if self.step_roles:
            found = self.transcript(None)
            steps: Any = found.steps
            spell = {**found.spelling}.get
            moves = [""] * self.start + [
                DAMAGED + s.damage.reason
                if s.damage
                else describe(s._replace(disk=None), lambda name: spell(name, str(name)))
                for s in steps
            ]
        else:
            moves = list(map(str, self.column("move")))
        texts = (m if m[:1] == DAMAGED else disk + m for disk, m in zip(disks, moves, strict=True))
        return [
            f"{text * (row >= self.start)} {_written_position(shown.get(row + 1 - self.start, []))}"
            for row, text in enumerate(texts)
        ]


def _tower(field: Field) -> Field:
    found = re.fullmatch(_TOWER, field) if isinstance(field, str) else None
    return found[1].removesuffix(" peg") if found else field


def _numbering(fields: set[Field]) -> dict[Field, Field]:
    """The number of each disk. Those that go by their sizes count from 1."""
    found = {f: re.fullmatch(_DISK, f) if isinstance(f, str) else None for f in fields}
    bare = {f: "" if f in BLANKS else own[1].lower() if own else f for f, own in found.items()}
    sizes = sorted({SIZES[name] for name in bare.values() if name in SIZES})
    is_sized = all(name in SIZES or name == "" for name in bare.values())
    return {f: sizes.index(SIZES[str(n)]) + 1 if is_sized and n else n for f, n in bare.items()}


def _stack(text: str) -> list[int | None]:
    return list(map(int, re.findall(r"\d+", text))) if re.fullmatch(_STACK, text) else [None]


def _position(names: Names, value: object) -> list[Stack] | Step:
    return position_of(value, names) if is_position(value) else []


def _position_in(names: Names, text: str) -> list[Stack] | Step:
    """The one whole position that a string is, or ends with."""
    if (value := text[:1] in ("[", "{") and parsed(Region(text))) and is_position(value.value):
        return position_of(value.value, names)
    positions = grouped(split_position(text)[1])
    stacks = positions[0] if len(positions) == 1 and len(positions[0]) > 2 else []
    return [stack._replace(name=names.of(stack.name)) for stack in stacks]


def _is_one_stack(position: object) -> bool:
    """Whether a position is one stack of several disks, which no first move leaves."""
    heights = [len(s.disks) for s in position if s.disks] if isinstance(position, list) else []
    return len(heights) == 1 < heights[0]


def _written_position(position: Sequence[Stack] | Step) -> str:
    if isinstance(position, Step):
        return "[?]"
    named = (f"peg {s.name}: " * (s.name is not None) + str(list(s.disks)) for s in position)
    return ", ".join(named)
