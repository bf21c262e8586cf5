"""Doubtful lines: broken steps at a list's edges, lone steps, and steps that are only titles."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from typing import Any

from towertour._text.exact.table import WORD
from towertour._text.finder.dialect import Content, Dialect, Weight
from towertour._text.finder.lines import Kind, Line, Run, counts_on

_VALUES = ("#", "@")  # a number, and a name, in a shape
_EMPTY_LIST = re.compile(r"(?:.*[:=] *)?\[ *\][.;]?")


class Model:
    """The step at one end of a list, to hold other lines against."""

    def __init__(self, line: Line, steps: Sequence[Any], dialect: Dialect) -> None:
        self.line, self._steps, self._dialect = line, steps, dialect

    def _shape(self, text: str) -> list[str]:
        return self._dialect.shape(text[:400].strip(" ,."), self._steps)

    @cached_property
    def _own(self) -> list[str]:
        return self._shape(self.line.content.model)

    def after(self, damaged: Line) -> "Model":
        """The model for the line beyond a damaged one, whose number counts."""
        return Model(self.line._replace(number=damaged.number), self._steps, self._dialect)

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
        if not touches:  # past a blank line, it has to open with the step's own words
            shape = self._shape(line.text)
            return self.resembles(line, trailing) and shape[:1] == self._own[:1] != shape[1:]
        return line.text.startswith(("...", "…")) or self.resembles(line, trailing)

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
            is_bare = line.content.weight is Weight.LONE and not line.content.lead
            if is_bare or (own[0].isalpha() and shape[0] == own[0] and not line.is_sentence):
                return True
        return self.is_cut_short(line)


def demoted(runs: list[Run], dialect: Dialect, is_one_list: bool) -> list[Run]:
    """Make prose of a step that heads the list that makes it, or that is one point of a plan."""
    if is_one_list:
        return runs
    spoken = [at for at, run in enumerate(runs) if run.kind is not Kind.BLANK]
    result = list(runs)
    for order, at in enumerate(spoken):
        run, line = runs[at], runs[at].line
        if run.kind is not Kind.STEPS or len(line.content.steps) != 1:
            continue
        if _heads_itself(
            run.lines[-1], (runs[spoken[k]] for k in range(order + 1, len(spoken))), dialect
        ):
            title = run.lines[-1]._replace(bold=True)
            result[at] = (
                run._replace(lines=run.lines[:-1])
                if run.lines[1:]
                else Run(run.first, [title], Kind.PROSE)
            )
        elif len(run.lines) == 1 and (line.bullet or line.number is not None):
            beside = [runs[spoken[k]] for k in (order - 1, order + 1) if 0 <= k < len(spoken)]
            siblings = [other for other in beside if _is_sibling(other.line, line)]
            model = Model(line, line.content.steps, dialect)
            is_plan = all(s.kind is Kind.PROSE and not model.is_cut_short(s.line) for s in siblings)
            if siblings and is_plan and not any(other.kind is Kind.STEPS for other in beside):
                result[at] = run._replace(kind=Kind.PROSE)
    return result


def _is_sibling(other: Line, line: Line) -> bool:
    if line.number is not None:
        is_next = counts_on(other, line) or counts_on(line, other) or other.is_range
        return is_next and other.bullet == line.bullet
    return (other.bullet, other.indent) == (line.bullet, line.indent)


def _heads_itself(title: Line, below: Any, dialect: Dialect) -> bool:
    def rank(line: Line) -> tuple[int, int, bool]:
        level = len(line.bullet) if line.bullet[:1] == "#" else 7
        return level, line.indent // 2, not (line.bold or line.text.endswith(":"))

    is_marked = title.is_title or title.bullet or title.number is not None  # and not just outdented
    for run in islice(below, 16 if is_marked else 0):
        if (rank(run.line) <= rank(title) or counts_on(title, run.line)) and run.kind in (
            Kind.STEPS,
            Kind.PROSE,
        ):
            break
        for step in run.steps() if run.kind is Kind.STEPS else ():
            parts = zip(step[:3], title.content.steps[0][:3], strict=False)
            if all(own == said or own is None for own, said in parts):
                return True
    return False


def promoted(runs: list[Run], dialect: Dialect, strict: bool) -> list[Run]:
    """Make steps of the lone ones, where a text has no others or announces one as its end."""
    spoken = [
        at for at, run in enumerate(runs) if run.kind not in (Kind.BLANK, Kind.FENCE, Kind.FRAME)
    ]
    if not spoken:
        return runs
    last, result = runs[spoken[-1]], list(runs)
    content = last.line.content
    if last.kind is Kind.PROSE and _EMPTY_LIST.fullmatch(last.line.text):
        empty = Content(Weight.SURE, style="empty", lead=last.line.text.rpartition("[")[0])
        result[spoken[-1]] = Run(
            last.first, [last.line._replace(content=empty)], Kind.STEPS, True, True
        )
        return result
    lone = [
        at
        for at in spoken
        if runs[at].kind is Kind.PROSE and runs[at].line.content.weight >= Weight.LONE
    ]
    if any(run.kind is Kind.STEPS for run in runs):
        is_announced = len(spoken) > 1 and runs[spoken[-2]].line.text.endswith(":")
        is_last = is_announced and not content.lead
        lone = [at for at in lone if runs[at].closes or (at == spoken[-1] and is_last)]
    elif len(spoken) == 1 and not strict and content.style != "sentences":
        # A text that is one line in unknown words has the same wording throughout.
        is_worded = content.weight in (Weight.MAYBE, Weight.MENTION) and all(
            map(str.isalpha, content.words)
        )
        lone = spoken if is_worded and content.model and dialect.is_table(content.steps) else lone
    for at in lone:
        result[at] = runs[at]._replace(kind=Kind.STEPS)
    return result
