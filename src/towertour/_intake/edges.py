"""Look just outside a list, where no line of items fences in a damaged step."""

import re
from collections import Counter
from collections.abc import Iterable

from towertour._base.errors import ReadError
from towertour._base.wording import quoted
from towertour._intake.listing import Grammar, Listing
from towertour._intake.prose import Role, marker, note_of
from towertour._intake.scan import OWN_NUMBER

# Above a list, bare numbers are its puzzle's sizes, and bare words its columns' names.
_HEADER = r"""(?x) [_>]? (?:
    [0,;|]* | l+ | [wA]+ | [^0s>?…(]* [,;|] [^0s>?…(]*
  | (?:\(,0\))+  # R's
  | \| [^0]{0,5} (?:A0\|)+  # | Col 1 | Col 2 |
) \.?"""


def is_count(listing: Listing, row: int, size: int | None) -> bool:
    """Whether a line is only the number of steps, as programs like to print; for None, of any."""
    shape, words = listing.tokens(row)
    return shape == "0" and (size is None or words[0] in map(str, range(size - 1, size + 2)))


def add_broken_edges(listing: Listing, grammar: Grammar) -> None:
    first, last = listing.rows[0], listing.rows[-1]
    below = _broken(listing, grammar, range(last + 1, len(listing.source.lines)), -1)
    if below is not None and not is_count(listing, below, grammar.size(listing.entries)):
        listing.add_damage(below)
    above = _broken(listing, grammar, reversed(range(first)), 0)
    if above is None or re.fullmatch(_HEADER, listing.shape(above)):
        return
    # Apart from the list and bulleted otherwise, the line is the end of a plan.
    lines = listing.source.lines
    if above == first - 1 or marker(lines[above]) == marker(lines[first]):
        listing.add_damage(above)


def _broken(listing: Listing, grammar: Grammar, rows: Iterable[int], end: int) -> int | None:
    """The first of some rows that says anything, if it is a damaged step at that end."""
    lines, model, scraps = listing.source.lines, listing.model(end), 0
    for row in rows:
        role = listing.note(row, model).role if lines[row].strip() else Role.DECORATION
        if end and _is_cut_copy(lines[row], lines[listing.rows[-1]]):
            return row
        if role is Role.DECORATION:
            continue
        entry, (shape, words) = grammar.read(lines[row]), listing.tokens(row)
        if entry and (re.search("[:=]", entry.label) or (end == 0 and not entry.weak)):
            return None  # a remark such as "End: c2", or the end of the list before
        number, last = OWN_NUMBER.match(shape), listing.last_number
        counts_on = end and number and last is not None and words[number.start(1)] == str(last + 1)
        touches = abs(row - listing.rows[end]) == 1
        tells_step = counts_on or (touches and re.search(grammar.step_in_prose, shape[:200]))
        is_step = tells_step and role is not Role.HEADING and "z" not in shape
        if role is Role.BROKEN or is_step:
            return row
        if role is not Role.SCRAP or not end or (scraps := scraps + 1) > 1:
            return None  # one scrap may yet be followed by what is left of the list
    return None


def _is_cut_copy(line: str, model: str) -> bool:
    """Whether a line begins as another does, values aside, and breaks off in mid-word or later."""
    ours, theirs = (re.sub(r"\d+|\b\w\b", "0", text[:200].strip()) for text in (line, model))
    return (
        len(ours) > 1
        and any(map(str.isalnum, ours))
        and theirs.startswith(ours[: max(4, len(ours) - 1)])
    )


def refuse_if_superseded(listing: Listing) -> None:
    """A list is not the answer if it is taken back for another that cannot be read."""
    lines, model = listing.source.lines, listing.model(-1)
    rows = [row for row in range(listing.rows[-1] + 1, len(lines)) if lines[row].strip()]
    rows = [row for row in rows if not lines[row].lstrip().startswith("```")]
    for at, row in enumerate(rows):
        heading, colon, rest = lines[row].partition(":")
        if not (colon and len(heading) < 100 and note_of(f"{heading}:", ":", model).retracts):
            continue
        texts = [rest] if rest.strip(" *") else [lines[below] for below in rows[at + 1 : at + 12]]
        if texts and _look_like_a_list([listing.tokenize(text[:1000]).shape for text in texts]):
            cause = f"cannot read the last answer, which begins {quoted(texts[0])}"
            raise ReadError(cause, line=listing.line(row))


def _look_like_a_list(shapes: list[str]) -> bool:
    first = shapes[0]
    values = len(re.findall("[0ls]", first))
    is_long = first.count(",") > 5 or (values > 5 and not re.search(r"[yz]|\.$", first))
    alike = Counter(shape for shape in shapes if re.search("[0ls]", shape))
    return is_long or first.endswith("()") or max(alike.values(), default=0) >= 3
