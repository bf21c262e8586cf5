"""The steps of a backtracking search: a frame for each placement, and one for each retreat."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from towertour._base.limits import MAX_ANIMATED_MOVES
from towertour._base.wording import counted
from towertour._knight.board import Board, show_board
from towertour._knight.cell import Cell
from towertour._knight.notation import Notation
from towertour._knight.problem import Place
from towertour._knight.solve.backtrack import backtrack
from towertour._knight.solve.warnsdorff import onward_moves
from towertour._pages.film import Entry, Film, Frame
from towertour._pages.knight import board_film, board_frame
from towertour._pictures.board import HIGHLIGHT, BoardDrawing, check_size

_FILLS = {"tried": "#c9ccd3", "next": HIGHLIGHT, "later": "#ffffff", "dead end": "#ff9d73"}


class _State(NamedTuple):
    """The search, just after the knight has moved forward or back."""

    path: list[Cell]
    tried: list[Cell]  # from the end of the path, so none unless the knight has come back
    placements: int


def film_of_backtracking(
    board: Board, start: Place | None, letters: bool, fewest_first: bool
) -> Film:
    check_size(board, 0, animate=True)
    first = next(iter(board)) if start is None else start
    search = backtrack(board, first, fewest_first=fewest_first)
    states = list(_states(board, islice(search, MAX_ANIMATED_MOVES + 1)))
    # The placement past the limit is not shown, and tells where the last frame leads.
    shown = [state for state in states if state.placements <= MAX_ANIMATED_MOVES]
    knights = [state.path[-1] for state in states]
    notation = Notation(board, as_squares=letters)
    drawing = BoardDrawing(notation, knights[: len(shown)], animate=True, zoomable=True)
    drawing.search([len(state.path) - 1 for state in shown])
    frames = [
        _frame(drawing, at, state, knights[at + 1 : at + 2], fewest_first)
        for at, state in enumerate(shown)
    ]
    count = counted(shown[-1].placements, "placement")
    if len(shown) < len(states):
        count = f"the first {count}"
        ending = f"The search goes on. This page shows only {count}."
    elif len(shown[-1].path) == board.size:
        ending = f"The search finds a tour after {count}."
    else:
        ending = f"No tour starts on {notation.name(knights[0])}: all is tried after {count}."
    method = "Backtracking, fewest onward moves first," if fewest_first else "Backtracking"
    film = board_film(f"{method} on {show_board(board)}: {count}", drawing, frames)
    return film._replace(heading="Moves from here", ending=[ending])


def _states(board: Board, placements: Iterator[tuple[int, Cell]]) -> Iterator[_State]:
    """Yield the state after each placement, and after each single move that is taken back."""
    stack: list[_State] = []

    def back_to(length: int) -> Iterator[_State]:
        while len(stack) > length:
            left, (path, tried, _) = stack.pop(), stack.pop()
            stack.append(_State(path, [*tried, left.path[-1]], left.placements))
            yield stack[-1]

    for count, (step, cell) in enumerate(placements, 1):
        yield from back_to(step)
        stack.append(_State([*(stack[-1].path if stack else ()), cell], [], count))
        yield stack[-1]
    if len(stack) < board.size:
        yield from back_to(1)


def _frame(
    drawing: BoardDrawing, at: int, state: _State, following: Sequence[Cell], with_counts: bool
) -> Frame:
    """One state's frame. `following` has the knight's next cell, unless the search is over."""
    (path, tried, placements), name = state, drawing.notation.name
    knight, left = path[-1], drawing.board.size - len(path)
    if tried:
        so_far = counted(placements, "placement")
        caption = f"Retreat from {name(tried[-1])} to {name(knight)}, after {so_far}"
    else:
        move = f"{name(path[-2])} to {name(knight)}" if path[1:] else f"start on {name(knight)}"
        caption = f"Placement {placements:,}: step {len(path):,}, {move}"

    counts = onward_moves(drawing.board, knight, set(path))
    fates = dict.fromkeys(tried, "tried") | {cell: "next" for cell in following if cell in counts}
    fates |= {cell: "later" for cell in sorted(counts, key=counts.__getitem__) if cell not in fates}
    entries: list[Entry] = []
    badges = []
    for cell, fate in fates.items():
        sign, words = "?", name(cell)
        if with_counts:
            sign, words = str(counts[cell]), f"{words} has {counts[cell]}"
        entries.append((f"{words}: {fate}", fate == "next"))
        sign = "\N{MULTIPLICATION SIGN}" if fate == "tried" else sign
        badges.append(drawing.badge(cell, sign, _FILLS[fate], is_large=fate == "next"))
    if not left:
        entries.append(("No cell is left", False))
    elif not counts:
        entries.append((f"Dead end, with {counted(left, 'cell')} left", True))
        badges.append(drawing.badge(knight, "!", _FILLS["dead end"], is_aside=True))
    elif len(tried) == len(counts):
        entries.append(("All are tried", True))
    return board_frame(drawing, at, caption, knight, entries, badges)
