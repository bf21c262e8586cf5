"""Guess the template of lines that have no known wording, from the values that they repeat."""

from collections import defaultdict
from itertools import islice

import attrs

from towertour._read.dialect import Dialect
from towertour._read.listing import S, commonest
from towertour._read.page import Page
from towertour._read.template import Template
from towertour._read.wording import WORD, Wording

_SAMPLED, _TRIED = 2000, 12  # lines, and windows
_MOST_VALUES, _LONGEST = 8, 200  # in a window, and in a line that is one step


def guessed_wording(page: Page, dialect: Dialect[S]) -> Wording | None:
    """The wording that explains the most of the lines that are left, if any does."""
    rest, split = set(page.rest()), dialect.values.split
    lines = (line for line in page.lines if line in rest and len(line) <= _LONGEST)
    # A window is the texts between a line's first few values.
    windows = defaultdict[tuple[str, ...], list[list[str]]](list)
    for line in islice(lines, _SAMPLED) if rest else ():
        parts = split(line)
        between = tuple(" ".join(text.split()) for text in parts[2:-1:2][: _MOST_VALUES - 1])
        for count in range(1, len(between) + 1):
            windows[between[:count]].append(parts)
    ranked = sorted(windows, key=lambda it: len(windows[it]) * (len(it) + 1), reverse=True)
    for window in ranked[:_TRIED]:
        found, size = windows[window], 2 * len(window) + 2
        if len(found) < 3 or any("<" in text for text in window):
            continue
        texts = [commonest([parts[at] for parts in found]) for at in range(0, size, 2)]
        columns = [[parts[at] for parts in found] for at in range(1, size, 2)]
        words = [(WORD.findall(text) or [""])[-1] for text in texts]
        if fields := dialect.fields_of(words, columns):
            template = _template(texts, fields, columns)
            (wording,) = dialect.wordings_for(template)
            is_bare = {"source", "target", "x", "y"}.isdisjoint(map(dialect.role_of, words))
            return attrs.evolve(wording, guess=str(template), is_bare=is_bare, is_template=False)
    return None


def _template(texts: list[str], fields: list[str], columns: list[list[str]]) -> Template:
    """The template from the first field to the last. A value that never changes is wording."""
    used = [at for at, field in enumerate(fields) if field]
    first = 0 if all(len(set(column)) == 1 for column in columns[: used[0]]) else used[0]
    lead = texts[first].lstrip()
    kept_texts, kept_fields = [lead if WORD.search(lead) and not first else ""], []
    for at in range(first, used[-1] + 1):
        following = texts[at + 1] if at < used[-1] else ""
        if not fields[at] and len(set(columns[at])) == 1:
            kept_texts[-1] += columns[at][0] + following
        else:
            kept_fields.append(fields[at])
            kept_texts.append(following)
    return Template(tuple(kept_texts), tuple(kept_fields))
