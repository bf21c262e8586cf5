"""A header gives a table's columns their roles. Its rows are rewritten as ordinary steps."""

import csv
import json
import re
from collections.abc import Sequence

from towertour._text.exact.fields import WORD, header_words
from towertour._text.exact.table import LONGEST_HEADER
from towertour._text.finder.dialect import Column, Dialect, Weight

_DECORATION = re.compile(r"^\s*(?:> ?)*(?:[-*+•] )?|\*\*|(?<=\w)\.(?=\**\s*$)")


def _cells(line: str, delimiter: str) -> list[str]:
    line = _DECORATION.sub("", line) if line[:1] != "\t" else line
    if delimiter == " ":
        return line.split()
    if delimiter == "|":
        line = line.strip().removeprefix("|").removesuffix("|")
    try:
        quoted = '"' in line and next(
            csv.reader([line], delimiter=delimiter, skipinitialspace=True)
        )
    except csv.Error:
        quoted = []
    return [cell.strip() for cell in quoted or line.split(delimiter)]


def _delimiter(header: str) -> str:
    outside_brackets = re.sub(r"\([^()]*\)", "", header)
    return next((mark for mark in "|\t&;," if mark in outside_brackets), " ")


def rewrite_table(lines: list[str], at: int, dialect: Dialect) -> dict[int, str]:
    """If a line is a header, rewrite the rows below it, and return the remarks of each.

    To | From | Why / C | A | easy  =>  from A to C, with the remark "easy"
    """
    if len(lines[at]) > LONGEST_HEADER or at + 1 == len(lines):
        return {}
    delimiter = _delimiter(lines[at])
    names = _cells(lines[at], delimiter)
    named = [_columns_named(name, dialect) for name in names]
    # Spaces part the words of any sentence, so there each word has to name a role.
    if sum(map(bool, named)) < (max(2, len(names) - 1) if delimiter == " " else 1):
        return {}
    if len(names) < 2 or any(re.search(r"^[-\d.]+$|[!?:]|(?:\S+ +){4}", name) for name in names):
        return {}
    rows = _rows(lines, at, delimiter, len(names))
    roles = _roles(named, list(rows.values()), dialect.columns)

    def written(cells: Sequence[str]) -> str:
        return " ".join(column.write(header_words(names[i]), cells[i]) for i, column in roles)

    def fits(cells: Sequence[str]) -> bool:
        filled = sum(bool(re.fullmatch(column.value, cells[i])) for i, column in roles)
        return 2 * filled >= len(roles)

    texts = {row: written(cells) for row, cells in rows.items() if fits(cells)}
    sample = (
        re.sub(r"^\d+\. ", "", text) for _, text in zip(range(3), texts.values(), strict=False)
    )
    found = [dialect.read("", text) for text in sample]
    if len(roles) < min(2, len(names) - 1) or not any(
        c.weight >= Weight.BARE or c.stacks for c in found
    ):
        return {}
    last = max(texts)
    if dialect.read("", texts[last]).weight is Weight.BARE and _is_footer(last, rows):
        del texts[last]
    for row, text in texts.items():
        lines[row] = text
    others = [i for i in range(len(names)) if i not in dict(roles)]
    return {row: " ".join(filter(WORD.search, (rows[row][i] for i in others))) for row in texts}


def _is_footer(last: int, rows: dict[int, list[str]]) -> bool:
    """Whether a row begins with words, and shares only numbers with the others: "Total,3"."""
    others = {cell.lower() for at, cells in rows.items() if at != last for cell in cells}
    names = {cell.lower() for cell in rows[last] if not cell.isdecimal()}
    return bool(others and WORD.match(rows[last][0])) and not names & others


def _rows(lines: Sequence[str], header: int, delimiter: str, width: int) -> dict[int, list[str]]:
    """The rows below a header, up to a fence, the header again, or another paragraph."""
    rows: dict[int, list[str]] = {}
    strays = 0
    for at in range(header + 1, len(lines)):
        line = lines[at]
        if "```" in line or line == lines[header]:
            break
        if not any(map(str.isalnum, line)):
            continue
        cells = _cells(line, delimiter)
        cells = cells[1:] if delimiter == " " and len(cells) == width + 1 else cells  # an index
        if delimiter != " " and width > len(cells) > max(2, width / 2):
            cells += [""] * (width - len(cells))
        if len(cells) >= width and (delimiter != " " or len(cells) == width):
            # Surplus cells are part of the last, whose commas should have been quoted.
            rows[at] = [*cells[: width - 1], delimiter.join(cells[width - 1 :]).rstrip(delimiter)]
            strays = 0
        elif not rows or strays or not lines[at - 1].strip():
            break
        else:
            strays = 1
    return rows


def _roles(
    named: Sequence[Sequence[Column]], rows: Sequence[Sequence[str]], order: Sequence[Column]
) -> list[tuple[int, Column]]:
    """Each column's role: the first that its header names, if any of its values can fill it."""
    roles: dict[int, Column] = {}
    for at, columns in enumerate(named):
        for column in columns:
            is_free = column.repeats or column not in roles.values()
            if is_free and any(re.fullmatch(column.value, row[at]) for row in rows):
                roles.setdefault(at, column)
    names = {column.name for column in roles.values()}
    kept = [(at, column) for at, column in roles.items() if column.unless not in names]
    return sorted(kept, key=lambda role: order.index(role[1]))


def without_other_fields(text: str, dialect: Dialect) -> str:
    """In prose as by itself, a JSON record that names a step's roles may have further fields.

    {"x": 0, "y": 2, "degree": 3}  =>  {"x": 0, "y": 2}
    """

    def is_own(name: str, value: object) -> bool:
        """A field with a role, or one that shows a position, which has to be checked."""
        shows = isinstance(value, str | list) and dialect.read("", str(value)).stacks[2:]
        return bool(shows or _columns_named(name, dialect))

    def kept(found: re.Match[str]) -> str:
        try:
            fields = json.loads(found[0], object_pairs_hook=list)
        except ValueError:
            return found[0]
        own = [field for field in fields if is_own(*field)]
        is_plain = len(own) == len(dict(own)) and 2 <= len(own) < len(fields)
        return json.dumps(dict(own), ensure_ascii=False) if is_plain else found[0]

    return re.sub(r'\{ *"[^{}\n]*\}', kept, text) if text.count('":') > 2 else text


def _columns_named(name: str, dialect: Dialect) -> list[Column]:
    return [column for column in dialect.columns if re.search(column.name, header_words(name))]
