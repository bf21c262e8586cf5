"""What to say where the finder may have misread: its guess, or what could help it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain
from typing import Any

from towertour._base.violations import Violation
from towertour._base.wording import quoted, show_lines
from towertour._text.finder.dialect import Dialect, Weight
from towertour._text.finder.page import Kind
from towertour._text.finder.stages import page_of
from towertour._text.region import Region

Span = tuple[int, int]
# The size of the puzzle that a text solves, or 0: the stated one or, if told so, any other.
Solved = Callable[[str, bool], int]

_MARK_IT = "put the answer alone between <answer> tags"
_FIELD = re.compile(r"\W*+([^\W\d]++)\W++\d++\W*")


def doubt_about(transcript: Any, before: Span, dialect: Dialect, solved: Solved) -> str:
    """What the finder may have guessed wrongly. A step that it lost would be on lines `before`."""
    region = transcript.region
    lines = [""] * region.first_line + region.text.split("\n")  # by their numbers

    def text(span: Span) -> str:
        return "\n".join(lines[span[0] : span[1] + 1])

    if not region.marked:
        right = next((span for span in transcript.skipped if solved(text(span), False)), None)
        if right and solved(text(transcript.span), True) > 1:
            return f"but this list is for another size, unlike {show_lines(right)}; {_MARK_IT}"
        if right and _is_under_unknown_names(lines, transcript.span[0], dialect):
            return f"but this table may hold no steps, unlike {show_lines(right)}; {_MARK_IT}"
        parts = [] if right else list(map(text, sorted([*transcript.skipped, transcript.span])))
        if parts[1:] and solved("\n".join(["<answer>", *parts, "</answer>"]), False) > 1:
            return f"but the lists before it may be its first parts; {_MARK_IT}"
        if not transcript.is_exact and _are_several(transcript, lines, text, solved):
            return f"but {show_lines(transcript.span)} may be several answers; {_MARK_IT}"
    if transcript.layout == "indices" and _ends_in_fields(lines, transcript.span[1]):
        return f"but line {transcript.span[1]} may be half of a cell; a template may help"
    if transcript.is_exact or transcript.layout in ("grid", "indices", "positions"):
        return ""
    first, last = transcript.line(0) or 0, transcript.span[1]
    step = lines[first]
    is_odd = first < last and _may_state_puzzle(step, lines[first + 1], dialect)
    if is_odd and not region.marked and solved(text((first + 1, last)), False) > 1:
        return f"but line {first} may only state the puzzle; {_MARK_IT}"
    for at in chain(transcript.lines, *(range(a, b + 1) for a, b in transcript.skipped)):
        lines[at] = ""
    passed = {at: line for at, line in enumerate(lines) if line and before[0] <= at <= before[1]}
    if at := next(_lost_steps(dialect, step, passed), 0):
        said = f"line {at}, {quoted(lines[at])}, was passed over and may be a step"
        return f"but {said}; write it as the others are, or leave it out"
    return ""


def _ends_in_fields(lines: list[str], last: int) -> bool:
    """Whether a list ends in a line such as "col: 3", and two such names come again and again."""
    if not _FIELD.fullmatch(lines[last]):
        return False
    names = Counter(field[1] for field in map(_FIELD.fullmatch, lines) if field)
    return sum(count > 1 for count in names.values()) > 1


def _may_state_puzzle(line: str, below: str, dialect: Dialect) -> bool:
    """Whether a line has two towers and no disk, as "From A to C" has, and is unlike the next."""
    steps = dialect.read("", line[:400]).steps
    is_bare = len(steps) == 1 and getattr(steps[0], "disk", "") is None
    return is_bare and dialect.shape(line[:400], steps) != dialect.shape(below[:400], steps)


def _is_under_unknown_names(lines: list[str], first: int, dialect: Dialect) -> bool:
    """Whether a line is the first row of a Markdown table whose header names no part of a step."""
    header = lines[max(0, first - 2)]
    is_table = 0 < header.count("|") == lines[first].count("|") and "-" in lines[first - 1]
    return is_table and not any(map(dialect.table.roles_named, header.split("|")))


def _are_several(
    transcript: Any, lines: list[str], text: Callable[[Span], str], solved: Solved
) -> bool:
    """Whether a list begins or ends with a right answer, and has a whole one at its other end."""
    first, last = transcript.span
    inner = range(first + 1, last)
    gaps = [at for at in inner if not lines[at].strip()]
    titles = [at for at in inner if at in transcript.remarks]
    joints = [(cuts[0] - 1, cuts[-1] + 1) for cuts in (gaps, titles) if cuts]
    for end, start in [*joints, (first, last)] if first < last else ():
        parts = text((first, end)), text((start, last))
        for right, other in (parts, parts[::-1]):
            if solved(right, False) > 1 and (len(other) >= len(right) or solved(other, True) > 1):
                return True
    return False


def _lost_steps(dialect: Dialect, step: str, passed: dict[int, str]) -> Iterator[int]:
    """The lines, titles and headers aside, that hold a step, or its words and two values.

    A wording that comes again and again is a program's trace, unless it has the very step in it.
    """
    read = cache(lambda text: page_of(Region(text), dialect, False).runs[-1].line)
    said = {at: read(text) for at, text in passed.items() if text.strip(" \t*_")[-1:] not in ":"}
    own = read(step).content
    shape = cache(lambda text: " ".join(dialect.shape(text[:400], own.steps)))
    words = list(map(re.escape, re.findall("[^#@ ]+", shape(own.step_text))))
    # It opens as a step does, or nearly, unlike "Here is how to move 3 disks from A to C".
    in_order = "".join(
        rf"(?>(?:\S+ ){{0,{99 if at else 3}}}?{w}\S* ?)" for at, w in enumerate(words)
    )
    # Or it has all of a sentence's other words, as "To begin, take the disk from A to C" has.
    if len(words) > 3 and all(map(str.isalpha, words)):
        in_order += "|" + "".join(rf"(?>.*?(?<!\S){word}(?!\S))" for word in words[1:])
    counts = Counter(shape(line.text) for line in said.values())
    for at, line in said.items():
        content, text = line.content, shape(line.text)
        ends = content.step_text and content.steps and getattr(content.steps[0], "ends", True)
        is_whole = ends and content.weight >= Weight.MENTION
        is_worded = in_order and re.match(in_order, text) and len(re.findall("[#@]", text)) > 1
        if ((is_whole or is_worded) and counts[text] < 3) or (
            words and shape(own.step_text) in text
        ):
            under = page_of(Region(f"{passed[at]}\n{step}"), dialect, False)
            yield from [at] * (under.runs[0].kind is not Kind.HEADER)


def advice_about(transcript: Any, fault: Violation, example: str) -> str:
    """The advice for a fault: tags if words stand at an end of the list, or a template."""
    template = template_advice(fault.message, example)
    if "cannot read" not in fault.message:
        return template
    is_at_an_end = not transcript.region.marked and fault.line in transcript.span
    tags = f"if that line is no step, {_MARK_IT}" * is_at_an_end
    is_list = transcript.layout not in ("grid", "positions")
    return "; ".join(filter(None, [tags, template * is_list]))


def template_advice(cause: str, example: str) -> str:
    """The advice to give a template, if the cause is the wording of a step, or else nothing."""
    is_wording = re.search(
        r"^found no|^(?:\w+ \S+: )?(?:cannot read|this step has)|points back", cause
    )
    return f"a template may help, such as {example!r}" if is_wording and cause[:3] != "row" else ""
