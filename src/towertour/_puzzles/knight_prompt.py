"""A knight's tour as a task in plain English."""

from towertour._base.wording import letters
from towertour._knight.board import CLOSED, OPEN, square_name
from towertour._knight.problem import Problem
from towertour._puzzles.puzzle import asking_for


def tour_prompt(problem: Problem) -> str:
    board, played = problem.board, problem.beginning
    names = [square_name(board, cell) for cell in played]
    files = f"columns a to {letters(board.width - 1)}" if board.width > 1 else "column a"
    files += " (after z come aa, ab and so on)" * (board.width > 26)
    squares = f"each of the {board.size:,} squares" if board.size > 1 else "the one square"
    no_holes = "that are not holes " if board.size > 1 else "that is not a hole "
    done = "The numbered squares count" if len(played) > 1 else "The first square counts"
    rules = [
        "A knight's move goes two squares along a row or column and then one square at a "
        "right angle. It may jump over anything.",
        f"The knight must visit {squares} {no_holes * bool(board.holes)}exactly once. "
        f"{done} as visited.",
    ]
    if board.holes:
        holes = " ".join(square_name(board, cell) for cell in sorted(board.holes))
        rules.append(f"The knight may never land on a hole, shown as #. The holes are: {holes}")
    if problem.type:
        must = {CLOSED: "closed: its last square must", OPEN: "open: its last square must not"}
        rules.append(f"The tour must be {must[problem.type]} be a knight's move from its first.")
    if problem.end:
        rules.append(f"The last square must be {square_name(board, problem.end)}.")
    wanted, left = f"all {board.size:,} squares", board.size - len(played)
    if len(played) > 1:
        rules.append(
            f"The knight has visited these squares already, in this order, as numbered on "
            f"the board: {' '.join(names)}\n  It now stands on {names[-1]}."
        )
        wanted = f"the {left:,} squares still to visit"
    else:
        where = f"starts on {names[0]}, shown as 1" if played else "may start on any square"
        rules.append(f"The knight {where}.")
        wanted += f", beginning with {names[0]}" if played else ""
    answer = f"Write the names of {wanted}, in the order visited and separated by spaces."
    if (left if len(played) > 1 else board.size) == 1:
        answer = "Write the name of the one square still to visit."
    paragraphs = [
        f"{'Finish the' if len(played) > 1 else 'Find a'} knight's tour of this board. Squares "
        f"are named as in chess: {files} from left to right, and rows 1 to "
        f"{board.height} from bottom to top. A dot is a square that is still to visit.",
        _diagram(problem),
        "\n".join(["Rules:", *(f"- {rule}" for rule in rules)]),
        asking_for(answer),
    ]
    return "\n\n".join(paragraphs)


def _diagram(problem: Problem) -> str:
    board, rows = problem.board, list(map(list, problem.board.rows()))
    for step, (x, y) in enumerate(problem.beginning, 1):
        rows[y - board.origin.y][x - board.origin.x] = str(step)
    files = list(map(letters, range(board.width)))
    width, margin = (
        max(len(mark) for row in [*rows, files] for mark in row),
        len(str(board.height)),
    )
    labels = [f"{rank:>{margin}} |" for rank in range(board.height, 0, -1)] + [" " * (margin + 2)]
    lines = (
        [label, *(mark.rjust(width) for mark in row)]
        for label, row in zip(labels, [*rows, files], strict=True)
    )
    return "\n".join(map(" ".join, lines))
