"""The way in to the player. The rest loads on first use, to keep the import quick."""

from towertour._base.arguments import flag
from towertour._base.wording import quoted
from towertour._hanoi.judge.report import HanoiReport
from towertour._hanoi.solve.solution import HanoiSolution
from towertour._knight.judge.report import TourReport
from towertour._knight.tour import Tour
from towertour._pages.html import Html

Playable = HanoiSolution | Tour | HanoiReport | TourReport


def player(thing: Playable, *, letters: bool = False) -> Html:
    """A page that steps through a Hanoi solution, a tour or a report; past a limit, LimitError.

    A solution shows its open recursive calls, and a tour the onward moves of each cell in reach.
    A report stops on its first fault. `letters` is as for `draw`.

    >>> "Move 1 of 7: disk 1 from A to B" in player(HanoiSolution(3), letters=True)
    True
    """
    from towertour._pages import hanoi, knight, screen

    letters = flag("letters", letters)
    match thing:
        case HanoiSolution():
            return screen.page_of(hanoi.film_of_solution(thing, letters))
        case HanoiReport():
            return screen.page_of(hanoi.film_of_report(thing, letters))
        case Tour():
            return screen.page_of(knight.film_of_tour(thing, letters))
        case TourReport():
            return screen.page_of(knight.film_of_report(thing, letters))
    raise TypeError(f"thing must be a HanoiSolution, a Tour or a report, not {quoted(thing)}")
