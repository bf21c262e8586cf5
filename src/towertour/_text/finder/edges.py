"""Tell a broken step from prose, by its likeness to the step at a list's end."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from towertour._text.exact.fields import WORD
from towertour._text.finder.dialect import Dialect, Weight
from towertour._text.finder.page import Line, counts_on

_VALUES = ("#", "@")  # a number, and a name, in a shape
_CLOSINGS = (")", "]", "}", ",")


def _punctuation(text: str) -> str:
    """A text with each word or value as "v": "at (0, -1)" is "v(v,v)"."""
    return re.sub(r"[^\s,()\[\]{}]+", "v", text[:400].strip(" ,;.")).replace(" ", "")


class EndStep:
    """The step at one end of a list, to hold other lines against."""

    def __init__(self, line: Line, steps: Sequence[Any], dialect: Dialect) -> None:
        self.line, self._steps, self._dialect = line, steps, dialect

    def _shape(self, text: str) -> list[str]:
        return self._dialect.shape(text[:400].strip(" ,."), self._steps)

    @cached_property
    def _own(self) -> list[str]:
        return self._shape(self.line.content.step_text)

    def after(self, damaged: Line) -> "EndStep":
        """The step for the line beyond a damaged one, whose number counts."""
        return EndStep(self.line._replace(number=damaged.number), self._steps, self._dialect)

    def begins(self, line: Line) -> bool:
        """Whether a line, after any label, begins or ends as a step does."""
        own, shape = self._own, self._shape(line.text.rpartition(": ")[2])
        has_first_word = bool(own) and own[0].isalpha() and own[0] in shape[:2]
        marks = "".join(token if len(token) == 1 else " " for token in shape)
        ends_in_values = own and re.search(r"(?:[@#][(),\[\]]*[@#]|@-@)[)\]]*$", marks)
        is_begun = bool((has_first_word and re.search("[@#]", marks)) or ends_in_values)
        return is_begun or self.resembles(line, True)

    def is_unlike(self, line: Line) -> bool:
        """Whether a line has words, and nothing that a step in any wording would have."""
        has_numbers = "@" not in self._own and self._shape(line.text).count("#") > 1
        is_worded = WORD.search(line.text) and not line.text.startswith(("...", "…"))
        return bool(is_worded) and not (line.content.holds_step or has_numbers or self.begins(line))

    def is_broken(self, line: Line, trailing: bool, touches: bool) -> bool:
        if counts_on(*((self.line, line) if trailing else (line, self.line))):
            return line.number != 0 and line.indent - self.line.indent in (-1, 0, 1)
        if line.text.endswith(":") or line.bullet[:2] == "##":
            return False
        if trailing and touches and line.text.endswith(_CLOSINGS) and self.has_marks_of(line):
            return True
        if not touches:  # past a blank line, it has to open with the step's own words
            shape = self._shape(line.text)
            return self.resembles(line, trailing) and shape[:1] == self._own[:1] != shape[1:]
        return line.text.startswith(("...", "…")) or self.resembles(line, trailing)

    def has_marks_of(self, line: Line) -> bool:
        """Whether a line has the step's commas and brackets, as "(None, None)" has."""
        own = _punctuation(self.line.content.step_text)
        return "," in own and own == _punctuation(line.text)

    def is_cut_short(self, line: Line) -> bool:
        own, shape = self._own, self._shape(line.text)
        if not 0 < len(shape) <= len(own) or shape == ["#"]:  # a lone number is a count
            return False
        last, whole = shape[-1], own[len(shape) - 1]
        is_begun = whole.startswith(last) or (last == "@" and whole.isalpha() and len(shape) > 1)
        return shape[:-1] == own[: len(shape) - 1] and is_begun

    def resembles(self, line: Line, trailing: bool) -> bool:
        """Whether a line is the step cut short, misspelt, or with words added."""
        own, shape = self._own, self._shape(line.text)
        if not own or not shape:
            return False
        words = [token for token in own if token not in _VALUES]
        values = sum(token in _VALUES for token in shape)
        opening = max(2, len(own) // 2) if line.is_sentence else 2
        if shape[:opening] == own[:opening] and (trailing or {*own[:opening]} - {*_VALUES}):
            return True
        if len(own) == 1:  # a bare cell
            return shape[0] == own[0] and not line.is_sentence
        if len(shape) == len(own) > 2:
            changed = [a for a, b in zip(shape, own, strict=True) if a != b]
            if len(changed) == 1 and changed[0] not in _VALUES:
                return True
        # "A to B" is too little to tell from a sentence, unlike "A -> B".
        is_telling = len(own) > 2 and (len(words) > 1 or not all(map(str.isalpha, words)))
        if is_telling and any(shape[at : at + len(own)] == own for at in range(len(shape))):
            return True
        if trailing and values > 1:  # the step's first word, or nothing but a step's values
            is_bare = line.content.weight is Weight.BARE and not line.content.lead
            if is_bare or (own[0].isalpha() and shape[0] == own[0] and not line.is_sentence):
                return True
        return self.is_cut_short(line)
