"""The lines of a text. Each reader takes the ones that it can explain, and leaves the rest."""

import re
from collections.abc import Iterable, Iterator, Sequence

from towertour._base.limits import MAX_ITEMS, check_limit
from towertour._read.tags import Region

BREAK = "\v"  # begins a new line that keeps the old one's number, as <br> does
TAKEN = "\x1c"  # stands for a line of a list that has been read
PASSED = "\x1d"  # stands for a line that was understood, and holds no step

FENCE = re.compile(r"[\s>*-]*+(?:```|~~~)[\w+#-]*\s*$")
RULE = re.compile(r"[\s|+:>]*+(?:[-=_*/~#\u2500-\u257f][\s|+:]*+){3,}+$|(?:\|:?-++:?)++\|$")

_CHUNK = 2**22  # characters


class Page:
    def __init__(self, region: Region) -> None:
        body = region.text.strip("\n")
        first_line = region.first_line + region.text.find(body[:1])
        check_limit("this text", body.count("\n"), 4 * MAX_ITEMS, "lines")
        self.is_marked = region.is_marked  # as one answer
        self.titles = set[int]()  # the lines that only say a step again
        self.lines = _split(body)
        self.numbers: Sequence[int] = range(first_line, first_line + len(self.lines))
        if BREAK in body:
            numbered = [
                (number, part)
                for number, line in zip(self.numbers, self.lines, strict=True)
                for part in line.strip(BREAK + " ").split(BREAK)
            ]
            self.numbers, self.lines = [n for n, _ in numbered], [part for _, part in numbered]

    def take(self, start: int, stop: int, mark: str = TAKEN) -> None:
        self.lines[start:stop] = [mark] * (stop - start)

    def rest(self) -> list[str]:
        """Each different line that no reader has taken."""
        return [line for line in dict.fromkeys(self.lines) if has_words(line)]

    def words(self, indices: Iterable[int]) -> Iterator[int]:
        """Yield the index of each of some lines that no reader has taken."""
        lines = self.lines
        return (at for at in indices if 0 <= at < len(lines) and has_words(lines[at]))


def has_words(line: str) -> bool:
    """Whether a line has more than space, brackets, a fence or a rule."""
    return bool(line.strip(" \t[](){},;>\x1c\x1d")) and not (FENCE.match(line) or RULE.match(line))


def _split(text: str) -> list[str]:
    """A text's lines. In a long one, equal lines share their memory."""
    if len(text) < _CHUNK:
        return text.split("\n")
    lines: list[str] = []
    start = 0
    while start <= len(text):
        stop = text.find("\n", start + _CHUNK)
        chunk = text[start : len(text) if stop < 0 else stop].split("\n")
        lines += map(dict[str, str]().setdefault, chunk, chunk)
        start = len(text) + 1 if stop < 0 else stop + 1
    return lines
