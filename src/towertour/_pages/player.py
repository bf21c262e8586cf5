"""The function `player`. It imports the films only when called, to keep the import quick."""

from typing import Literal

from towertour._base.arguments import choice, flag
from towertour._base.wording import quoted
from towertour._hanoi.judge.report import HanoiReport
from towertour._hanoi.solve.solution import HanoiSolution
from towertour._knight.board import Board
from towertour._knight.judge.report import TourReport
from towertour._knight.problem import Place
from towertour._knight.tour import Tour
from towertour._pages.html import Html


def player(
    thing: HanoiSolution | Tour | Board | HanoiReport | TourReport,
    *,
    letters: bool = False,
    start: Place | None = None,
    method: Literal["warnsdorff", "backtracking"] = "warnsdorff",
    fewest_first: bool = False,
) -> Html:
    """A web page that steps through a solution, a tour, a report or a search for a tour.

    `thing` is what to play. A `HanoiSolution` shows its open recursive calls, and a `Tour` the
    onward moves of each cell in reach. A report stops on its first fault.
    `letters` gives towers A, B, C with disks from 1, and chess squares.

    On a `Board` the knight sets out from `start`, by default the top left cell. With the `method`
    "warnsdorff" it follows that rule until it is stuck. With "backtracking" it searches as
    `backtrack` does, with the same option `fewest_first`.

    Past 1,023 moves or 2,500 cells, it raises LimitError. A longer search shows its first 1,023
    placements.

    >>> "Move 1 of 7: disk 1 from A to B" in player(HanoiSolution(3), letters=True)
    True
    """
    from towertour._pages import backtracking, hanoi, knight

    letters, fewest_first = flag("letters", letters), flag("fewest_first", fewest_first)
    backtracks = choice("method", method, ("warnsdorff", "backtracking")) == "backtracking"
    if (start is not None or backtracks) and not isinstance(thing, Board):
        given = "method" if backtracks else "start"
        raise ValueError(f"{given} is only for a Board, on which a search for a tour is played")
    if fewest_first and not backtracks:
        raise ValueError('fewest_first is only for method="backtracking"')
    match thing:
        case Board() if backtracks:
            return backtracking.film_of_backtracking(thing, start, letters, fewest_first).as_page()
        case Board():
            return knight.film_of_warnsdorff(thing, start, letters).as_page()
        case HanoiSolution():
            return hanoi.film_of_solution(thing, letters).as_page()
        case HanoiReport():
            return hanoi.film_of_report(thing, letters).as_page()
        case Tour():
            return knight.film_of_tour(thing, letters).as_page()
        case TourReport():
            return knight.film_of_report(thing, letters).as_page()
    raise TypeError(
        f"thing must be a HanoiSolution, a Tour, a Board or a report, not {quoted(thing)}"
    )
