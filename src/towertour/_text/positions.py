"""Read the positions of the disks that end a line or a field."""

import re
from collections.abc import Sequence

from towertour._hanoi.judge.transcript import TOWER_WORDS, Stack
from towertour._text.hanoi_words import PLACE_WORDS, SOURCE_WORDS, TARGET_WORDS, either

_DISKS = r"\d++(?:[ ,-]++\d++)*+"
_STACK = rf"[\[(][ ]*+(?:{_DISKS},?|(?i:empty))?[ ]*+[\])]"
_UNNAMED = re.compile(rf"{_STACK}(?:[ ,;|]*+{_STACK}){{2,}}+")
_TOWER = either(TOWER_WORDS)
_ROLES = either(f"{SOURCE_WORDS} {TARGET_WORDS} aux auxiliary spare")
_NAMED = re.compile(
    rf"""(?i)\b(?:
        {_TOWER}[ _]?(?P<a>\d+|[a-z]{{1,3}}|[a-z]+(?=["']?[ :=]*[\[(]))["']?[ ]*+(?:[:=]|(?=[\[(]))
      | (?P<b>[a-z]|{either(PLACE_WORDS)})(?:[ ]{_TOWER})?["']?[ ]*+(?::|=?[ ]*+(?=[\[(]))
      | (?P<c>{_ROLES})(?:[ ]{_TOWER})?["']?[ ]*+[:=][ ]*+(?=[\[(])
    )[ ]*+(?P<disks>{_STACK}|{_DISKS}|-(?!>)|empty|none|(?=[,;|.]|$))""",
    re.VERBOSE,
)
_MARKS = " \t,;|.()[]{}\"'"
_MOST_STACKS = 64  # on a line with no empty tower, which can hardly be more than one position


def split_position(text: str) -> tuple[str, tuple[Stack, ...]]:
    """The text before the positions that end a line, and their stacks."""
    if not ("[" in text or "(" in text or ":" in text or "=" in text):
        return text, ()
    if ".." in text and re.search(r": *\d*\.\.", text):  # a slot for each disk, as in "A: 21.."
        text = re.sub(r"(?<=: )[\d.]{3,}(?!\S)", lambda s: f"[{' '.join(s[0].strip('.'))}]", text)
    has_empty = any(map(text.__contains__, ("[]", "()", "[ ]", "( )", "empty")))
    if has_empty or 2 < text.count("[") + text.count("(") < _MOST_STACKS:
        ending = _ending(_UNNAMED, text)
        positions = [found for found in ending if _is_position(_stacks(found[0]))]
        if positions and positions == ending[-len(positions) :]:
            rows = (enumerate(_stacks(found[0])) for found in positions)
            stacks = tuple(Stack(None, place, disks) for row in rows for place, disks in row)
            return text[: positions[0].start()], stacks
    after_words = text[len(text.rstrip(_MARKS + "0123456789-:=")) :]  # the last tower's disks
    if after_words.count("[") < 3:
        named = _ending(_NAMED, text)
        before = text[: named[0].start()] if named else text
        if len(named) > 1 or not before.strip(_MARKS):
            stacks = tuple(Stack(f["a"] or f["b"] or f["c"], 0, _disks(f["disks"])) for f in named)
            return before, stacks
    return text, ()


def _ending(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """The matches that run to the end of a text, with only marks between them."""
    found: list[re.Match[str]] = []
    for match in pattern.finditer(text):
        if found and text[found[-1].end() : match.start()].strip(_MARKS + "->→"):
            found.clear()
        found.append(match)
    return found if found and not text[found[-1].end() :].strip(_MARKS + "✓✔✅") else []


def _disks(text: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", text)))


def _stacks(text: str) -> list[tuple[int, ...]]:
    return list(map(_disks, re.findall(_STACK, text)))


def _is_position(stacks: Sequence[tuple[int, ...]]) -> bool:
    """Whether lists of numbers are towers, and not pairs or triples."""
    disks = sorted(disk for stack in stacks for disk in stack)
    if not disks or (disks[0] > 1 and all(stacks)):
        return False
    if disks == list(range(disks[0], disks[0] + len(disks))):
        return True
    # With a disk lost or doubled, an empty tower still shows it, unless it is one among many moves.
    return not all(stacks) and (
        len(stacks) == 3 or len(set(map(len, stacks))) > 2 or stacks.count(()) > 1
    )


def grouped(stacks: Sequence[Stack]) -> list[list[Stack]]:
    """Stacks as positions. One begins at place 0, or where the first name comes again."""
    positions: list[list[Stack]] = []
    for stack in stacks:
        if not positions or (stack.place == 0 and stack.name == positions[-1][0].name):
            positions.append([])
        positions[-1].append(stack._replace(place=len(positions[-1])))
    return positions
