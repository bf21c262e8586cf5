"""A knight's tour as a task in plain English, and the reading of replies to it."""

from collections.abc import Iterator
from functools import lru_cache

from towertour._base.wording import letters
from towertour._knight.board import numbered_rows, square_name
from towertour._knight.problem import Problem
from towertour._knight.tour_type import CLOSED, OPEN
from towertour._read.knight.stated import stated_for_reply
from towertour._validate.of_cells import TourValidator


@lru_cache(maxsize=32)
def reply_validator(problem: Problem, beginning: str = "the beginning") -> TourValidator:
    """The strict validator of replies, which may go on from the problem's beginning."""
    return TourValidator(stated_for_reply(problem, beginning))


def tour_task(problem: Problem) -> str:
    """The task in words, with the board and the rules."""
    board = problem.board
    files = f"columns a to {letters(board.width - 1)}" if board.width > 1 else "column a"
    if board.width > 26:
        files += " (after z come aa, ab and so on)"
    paragraphs = [
        f"{'Finish the' if problem.beginning[1:] else 'Find a'} knight's tour of this board. "
        f"Squares are named as in chess: {files} from left to right, and rows 1 to "
        f"{board.height} from bottom to top. A dot is a square that is still to visit.",
        diagram(problem),
        "\n".join(["Rules:", *(f"- {rule}" for rule in _rules(problem))]),
    ]
    return "\n\n".join(paragraphs)


def _rules(problem: Problem) -> Iterator[str]:
    board = problem.board
    names = [square_name(board, cell) for cell in problem.beginning]
    squares = f"each of the {board.size:,} squares" if board.size > 1 else "the one square"
    if board.holes:
        squares += " that are not holes" if board.size > 1 else " that is not a hole"
    done = "The numbered squares count" if names[1:] else "The first square counts"
    yield (
        "A knight's move goes two squares along a row or column and then one square at a "
        "right angle. It may jump over anything."
    )
    yield (
        f"The knight must visit {squares} exactly once. "
        f"{'The first square counts' if problem.clues else done} as visited."
    )
    if board.holes:
        holes = " ".join(square_name(board, cell) for cell in sorted(board.holes))
        yield f"The knight may never land on a hole, shown as #. The holes are: {holes}"
    if problem.type:
        must = {CLOSED: "closed: its last square must", OPEN: "open: its last square must not"}
        yield f"The tour must be {must[problem.type]} be a knight's move from its first."
    if problem.end:
        yield f"The last square must be {square_name(board, problem.end)}."
    if problem.clues:
        clues = ", ".join(f"{square_name(board, at)} is {n}" for at, n in problem.clues.items())
        yield (
            f"Count the squares from 1 to {board.size} in the order visited. A square that has a "
            f"number on the board must get that number: {clues}."
        )
    if names[1:]:
        yield (
            f"The knight has visited these squares already, in this order, as numbered on "
            f"the board: {' '.join(names)}\n  It now stands on {names[-1]}."
        )
    elif names:
        yield f"The knight starts on {names[0]}, shown as 1."
    elif 1 not in problem.clues.values():
        yield f"The knight may start on any square{' without a number' if problem.clues else ''}."


def answer_form(problem: Problem) -> str:
    """The sentence of a prompt that says how to write the answer."""
    board, played = problem.board, problem.beginning
    left = board.size - len(played) if played[1:] else board.size
    wanted = f"the {left:,} squares still to visit" if played[1:] else f"all {left:,} squares"
    wanted += f", beginning with {square_name(board, played[0])}" if len(played) == 1 else ""
    if left == 1:
        return "Write the name of the one square still to visit."
    grid = ", or else the board's rows of numbers, all filled in" if problem.clues else ""
    return f"Write the names of {wanted}, in the order visited and separated by spaces{grid}."


def diagram(problem: Problem) -> str:
    """The board as text, with its given numbers and the names of its rows and columns."""
    board, rows = problem.board, numbered_rows(problem.board, problem.shown.items())
    files = list(map(letters, range(board.width)))
    width = max(len(mark) for row in [*rows, files] for mark in row)
    margin = len(str(board.height))
    labels = [f"{rank:>{margin}} |" for rank in range(board.height, 0, -1)] + [" " * (margin + 2)]
    lines = (
        [label, *(mark.rjust(width) for mark in row)]
        for label, row in zip(labels, [*rows, files], strict=True)
    )
    return "\n".join(map(" ".join, lines))
