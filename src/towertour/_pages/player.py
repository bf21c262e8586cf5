"""The way in to the player. The rest loads on first use, to keep the import quick."""

from towertour._base.arguments import flag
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
) -> Html:
    """A web page that steps through a solution, a tour, a report or Warnsdorff's rule.

    `thing` is what to play. A `HanoiSolution` shows its open recursive calls, and a `Tour` the
    onward moves of each cell in reach. A report stops on its first fault. On a `Board` the knight
    follows Warnsdorff's rule from the cell `start`, by default the top left one, until it is stuck.
    `letters` gives towers A, B, C with disks from 1, and chess squares.

    Past 1,023 moves or 2,500 cells, it raises LimitError.

    >>> "Move 1 of 7: disk 1 from A to B" in player(HanoiSolution(3), letters=True)
    True
    """
    from towertour._pages import hanoi, knight

    letters = flag("letters", letters)
    if start is not None and not isinstance(thing, Board):
        raise ValueError("start is only for a Board, on which Warnsdorff's rule is played")
    match thing:
        case Board():
            return knight.film_of_lesson(thing, start, letters).as_page()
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
