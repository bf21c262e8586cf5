"""Decide, from a whole list, what the columns of its rows and its leading numbers mean."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from towertour._base.errors import ReadError
from towertour._base.violations import Damage
from towertour._hanoi.check.text.forms import Values, Written, written
from towertour._intake.listing import Listing

_ROLES = {"f": "f", "S": "f", "t": "t", "T": "t", "d": "d", "k": "k", "m": "k", "#": "k"}


def column_roles(listing: Listing, rows: Sequence[Values]) -> str:
    """A letter for each column: the step (k), the disk (d), either (?), from (f) or to (t)."""
    width = Counter(map(len, rows)).most_common(1)[0][0]
    above = listing.row_above()
    header = "" if above is None else listing.tokens(above).shape
    roles = "".join(_ROLES.get(kind, "") for kind in header)
    roles = re.sub(r"(.)\1", r"\1", roles)  # "Move #", "From source"
    if not re.search("[0lwyz]", header) and roles.count("f") == roles.count("t") == 1:
        roles = "k" * (len(roles) == width - 1 and "k" not in roles) + roles  # a nameless index
        roles = roles.replace("k", "") if len(roles) == width + 1 else roles  # read off already
        if len(roles) == width:
            return roles
    if width > 4:
        raise ReadError(
            f"these moves have {width} parts, as plans in PDDL do; write (disk, from, to)",
            line=listing.lines[0],
        )
    if width == 3:
        first = next(row for row in rows if len(row) == 3)
        if first[2].isdecimal() and first[0].isalpha():
            return "ftd"
    return {2: "ft", 3: "?ft", 4: "kdft"}[width]


def written_row(row: Values, roles: str) -> Written | Damage:
    if len(row) != len(roles):
        return Damage(f"({', '.join(row)}) has {len(row)} parts, and the other moves {len(roles)}")
    parts = dict(zip(roles, row, strict=True))
    lead = parts.get("?")
    if lead is not None and lead[0].isalpha():
        return written(None, lead, parts["f"], parts["t"])
    return written(lead, parts.get("d"), parts["f"], parts["t"])


def leads_are_disks(leads: Sequence[int], layout: str | None, listing: Listing) -> bool:
    """Whether the numbers before moves that name no disk are disks, and not steps.

    Steps count up; disks repeat by the fourth move of any sensible list.
    """
    rising = sum(after == before + 1 for before, after in pairwise(leads))
    counts = leads[0] in (0, 1) and rising == len(leads) - 1
    mostly_counts = 2 * rising > len(leads) - 1
    if set(leads) == {1} and "m0df" in listing.model(0):  # "Move 1 disk from A to C"
        return False
    if layout == "triples" or any(entry.numbers for entry in listing.entries[:2]):
        return True
    if layout == "pairs" and (counts or mostly_counts):
        return False
    if len(leads) > 3 and mostly_counts and all(a < b for a, b in pairwise(leads)):
        return False
    if len(leads) <= 3 and counts:
        shape = listing.shape(listing.rows[0])
        if len(leads) < 3 or listing.form == "tuples":
            return True  # with one or two moves, both readings come to the same
        if not re.fullmatch("[0,;|]*", shape):
            return False
    elif not mostly_counts or listing.form == "tuples":
        return True
    raise ReadError(
        "the first number of each move may be its step or its disk; "
        "state the layout as pairs (for steps) or triples (for disks)",
        line=listing.lines[0],
    )
