"""Choose holes and a beginning, so that there is a tour, or so that only a search shows none."""

from collections.abc import Sequence

import attrs

from towertour._base.arguments import integer
from towertour._base.chance import Chance, below
from towertour._base.limits import MAX_SEARCHED_CELLS, check_limit
from towertour._base.wording import counted
from towertour._knight.board import Board, board_argument, show_board
from towertour._knight.cell import Cell
from towertour._knight.problem import Problem
from towertour._knight.solve.one_tour import find_tour, has_tour
from towertour._knight.solve.reasons import colour, colour_counts, plain_obstacle
from towertour._knight.tour_type import CLOSED, type_argument

_CELLS_TRIED = 200_000  # the sizes of all boards searched, which bounds the work
_FEWEST_TRIES, _MOST_TRIES = 12, 3000
_PATIENCE = 20  # tries at one more pair of holes, before beginning afresh
_STRAYING = 6  # last steps of a lost beginning that may have left a tour


class NoPuzzleError(ValueError):
    """The request is well formed, but nothing that meets it was found."""


def board_to_dig(n: object, m: object, holes: object, type: object) -> tuple[Problem, int]:
    """The problem on a whole board, and the number of holes that it is to get."""
    whole, dug = board_argument(integer("n", n, 1), m), integer("holes", holes, 0)
    check_limit("a random puzzle", whole.size, MAX_SEARCHED_CELLS, "cells")
    wanted, cells = Problem(whole, type_argument(type)), whole.size - dug
    if cells < 2:
        raise ValueError(f"{counted(dug, 'hole')} leave the board fewer than 2 cells")
    if wanted.type is CLOSED and cells % 2:
        raise ValueError(
            "a knight changes colour at every move, so a closed tour needs an even number of "
            f"cells, and {show_board(whole)} with {counted(dug, 'hole')} has {cells:,}; "
            "try one hole more"
        )
    return wanted, dug


def random_problem(
    whole: Problem, holes: int, played: int, solvable: bool, chance: Chance
) -> Problem:
    """A problem on a board with a number of holes, and with a number of cells played."""
    bare, misses = whole.board, 0
    board, step = bare, holes
    for _ in range(min(max(_CELLS_TRIED // bare.size, _FEWEST_TRIES), _MOST_TRIES)):
        holed = attrs.evolve(whole, board=_dug(board, step, chance))
        missing = holes - len(holed.board.holes)
        if (solvable or played > 1 or missing) and not has_tour(holed):
            if not (solvable or missing) and (begun := _begun(holed, played, False, chance)):
                return begun
            # Many holes at once seldom leave a tour, so dig fewer at a time, and keep their parity.
            step, misses = max(step // 4 * 2 + step % 2, min(step, 2)), misses + 1
            if misses > _PATIENCE:
                board, step, misses = bare, holes, 0
        elif missing:
            board, step, misses = holed.board, min(missing, step + step % 2), 0
        elif begun := _begun(holed, played, solvable, chance):
            return begun
        else:
            board, step = bare, holes
    kind = " ".join(filter(None, ["solvable" if solvable else "unsolvable", whole.type]))
    passing = "" if solvable else ", other than those that a count of the colours gives away"
    after = f" and {played:,} cells played" if played > 1 else ""
    raise NoPuzzleError(
        f"found no {kind} puzzle on {show_board(bare)} with {counted(holes, 'hole')}{after}"
        f"{passing}; try other numbers of holes or of remaining cells"
    )


def _dug(board: Board, holes: int, chance: Chance) -> Board:
    """The board with more holes, each of the colour that then has more cells."""
    cells = [[cell for cell in board if colour(cell) == own] for own in (0, 1)] if holes else []
    dug = list(board.holes)
    for _ in range(holes):
        own = cells[below(2, chance)] if len(cells[0]) == len(cells[1]) else max(cells, key=len)
        at = below(len(own), chance)
        own[at], own[-1] = own[-1], own[at]
        dug.append(own.pop())
    return attrs.evolve(board, holes=dug)


def _begun(problem: Problem, played: int, solvable: bool, chance: Chance) -> Problem | None:
    counts = colour_counts(problem.board)
    starts = [cell for cell in problem.board if counts[colour(cell)] == max(counts.values())]
    begun = attrs.evolve(problem, beginning=(starts[below(len(starts), chance)],))
    if plain_obstacle(begun):
        return None
    if played > 1 or (solvable and not has_tour(begun)):
        seed = below(2**32, chance)
        tour = find_tour(begun, "random", seed) or find_tour(problem, "random", seed)
        kept = played if solvable else max(1, played - 1 - below(_STRAYING, chance))
        walk = _walked(
            problem.board, list(tour[:kept]) if tour else begun.beginning, played, chance
        )
        begun = attrs.evolve(problem, beginning=walk)
    return begun if len(begun.beginning) == played and has_tour(begun) == solvable else None


def _walked(board: Board, cells: Sequence[Cell], length: int, chance: Chance) -> tuple[Cell, ...]:
    """A walk that goes on at random, up to a length or until it is stuck."""
    walk, last = dict.fromkeys(cells), cells[-1]
    while len(walk) < length and (onward := [c for c in board.neighbours(last) if c not in walk]):
        walk[last := onward[below(len(onward), chance)]] = None
    return tuple(walk)
