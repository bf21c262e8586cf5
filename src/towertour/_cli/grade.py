"""The command that grades replies, and its table."""

import json
from argparse import Namespace
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from towertour._base.wording import counted, quoted
from towertour._cli.folders import files_in
from towertour._cli.output import (
    DONE,
    UNUSABLE,
    complain,
    escape_controls,
    is_closed_pipe,
    with_progress,
)
from towertour._knight.board import show_size
from towertour._puzzles.reply import messages_of, text_in
from towertour._read.source import lines_of
from towertour.puzzles import Grade, HanoiPuzzle, Puzzle, TourPuzzle, from_dict

_NO_FIELD = (2, 0, "(none)")  # the group of the records that lack the field of --by; it sorts last


def grade(args: Namespace) -> int:
    groups: defaultdict[tuple[Any, ...], Counter[str]] = defaultdict(Counter)
    bad, status = 0, DONE
    for name in [name for given in args.files for name in files_in(given)]:
        try:
            bad += _take_file(name, args, groups)
        except (OSError, ValueError) as error:
            if isinstance(error, OSError) and is_closed_pipe(error):
                raise
            complain(f"cannot read {name}: {getattr(error, 'strerror', None) or error}")
            status = UNUSABLE
    if list(groups) == [_NO_FIELD]:
        complain(f"no record has the field {quoted(args.by)} that --by names")
        status = UNUSABLE
    if groups:
        print(*_table(groups, args.by or "puzzle"), sep="\n")
    if bad:
        (complain if args.json else print)(f"{counted(bad, 'line')} not graded")
    return UNUSABLE if bad else status


def _take_file(name: str, args: Namespace, groups: dict[tuple[Any, ...], Counter[str]]) -> int:
    """Grade a file's lines into `groups`, and give the number of lines that cannot be graded."""
    bad, is_empty = 0, True
    lines = with_progress(lines_of(name), None, "replies", is_printed=args.json)
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        is_empty = False
        try:
            record = _record(line)
            puzzle = _puzzle(json.dumps(record["puzzle"]))
            earned = puzzle.grade(record["reply"])
            if args.json:
                print(json.dumps(record | {"grade": earned.as_dict()}))
            else:
                group = _by_field(record, earned, args.by) if args.by else _by_size(puzzle)
                groups[group].update(_tally(earned))
        except ValueError as error:
            complain(f"{name}: line {number}: {error}")
            bad += 1
    if is_empty:
        raise ValueError("it is empty")
    return bad


def _record(line: str) -> dict[str, Any]:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        raise ValueError(f"this is not JSON: {quoted(line)}") from None
    if not isinstance(record, dict) or "puzzle" not in record:
        raise ValueError('this is not a record with a "puzzle"')
    if "reply" not in record:
        raise ValueError('this record has no "reply"')
    if text_in(reply := record["reply"]) is None and not messages_of(reply):
        raise ValueError(f'a "reply" is text, a list of chat messages or null, not {quoted(reply)}')
    return record


@lru_cache(maxsize=1024)
def _puzzle(stored: str) -> Puzzle:
    return from_dict(json.loads(stored))


def _tally(earned: Grade) -> dict[str, Any]:
    is_unreadable = earned.report is not None and earned.report.verdict == "unreadable"
    return {
        "count": 1,
        "correct": earned.correct,
        "unreadable": is_unreadable,
        "score": earned.score,
    }


def _by_size(puzzle: Puzzle) -> tuple[Any, ...]:
    """The table's row for a puzzle of this size: the values that it sorts by, and then its name."""
    if isinstance(puzzle, TourPuzzle):
        board = puzzle.board
        name = f"tour {show_size(board)}{', numbered' if puzzle.clues else ''}"
        return "tour", board.width * board.height, 0, name
    assert isinstance(puzzle, HanoiPuzzle)
    disks, towers = sum(map(len, puzzle.start)), len(puzzle.start)
    name = f"hanoi {counted(disks, 'disk')}"
    if towers > 3:
        name += f", {towers} towers"
    if isinstance(puzzle.variant, frozenset):  # every pair, or two variants could share a row
        name += f", moves {','.join(f'{a}-{b}' for a, b in sorted(puzzle.variant)) or 'none'}"
    elif puzzle.variant:
        name += f", {puzzle.variant}"
    return "hanoi", towers, disks, name


def _by_field(record: dict[str, Any], earned: Grade, field: str) -> tuple[Any, ...]:
    """The table's row for a field of a record or its grade: what it sorts by, and then its name."""
    record = record | {"outcome": earned.outcome, "correct": earned.correct, "score": earned.score}
    if field not in record:
        return _NO_FIELD
    value = record[field]
    name = escape_controls(value if isinstance(value, str) else json.dumps(value))
    is_number = isinstance(value, int | float)
    return not is_number, value if is_number else 0, name


def _table(groups: dict[tuple[Any, ...], Counter[str]], title: str) -> Iterator[str]:
    tallies = [(group[-1], tally) for group, tally in sorted(groups.items())]
    if len(tallies) > 1:
        tallies.append(("all", sum((tally for _, tally in tallies), Counter())))
    width = max(len(name) for name in [title, *(name for name, _ in tallies)])
    yield f"{escape_controls(title):{width}}   count  correct  unreadable  score"
    for name, tally in tallies:
        mean = {key: total / tally["count"] for key, total in tally.items()}.get
        shares = f"{mean('correct', 0):7.1%}  {mean('unreadable', 0):10.1%}"
        yield f"{name:{width}}  {tally['count']:6}  {shares}  {mean('score', 0):5.3f}"
