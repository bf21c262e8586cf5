"""The function `draw`. It imports the painters only when called, to keep the import quick."""

from towertour._base.arguments import flag
from towertour._base.drawing import DrawnPuzzle
from towertour._base.wording import quoted
from towertour._hanoi.judge.report import HanoiReport
from towertour._hanoi.model import Towers
from towertour._hanoi.solve.solution import HanoiSolution
from towertour._knight.board import Board
from towertour._knight.judge.report import TourReport
from towertour._knight.tour import Tour
from towertour._pictures.svg import Svg

Drawable = Board | Tour | Towers | HanoiSolution | TourReport | HanoiReport | DrawnPuzzle


def draw(
    thing: Drawable,
    *,
    animate: bool = False,
    letters: bool = False,
    bare: bool = False,
    hints: bool = True,
) -> Svg:
    """An SVG picture of a board, a tour, a position, a solution, a report, a puzzle or a game.

    `thing` is what to draw. With `animate`, the knight walks or the disks move, in a loop.
    `letters` gives towers A, B, C with disks from 1, and chess squares; a puzzle or a game always
    has them. `bare` gives a tour as one unfilled path and nothing else, for a plotter.
    `hints=False` leaves out the numbers of onward moves that a begun tour shows.

    A thing that is too large to draw raises LimitError.

    >>> from towertour import knight_tour
    >>> "<title>Knight's tour: a closed" in draw(knight_tour(8))
    True
    """
    from towertour._pictures import hanoi, knight

    animate, letters = flag("animate", animate), flag("letters", letters)
    hints = flag("hints", hints)
    if flag("bare", bare) and isinstance(thing, Drawable):
        tour = thing.tour if isinstance(thing, TourReport) else thing
        if not isinstance(tour, Tour) or animate or letters:
            raise ValueError("bare draws a whole tour as one still path, without letters")
        return knight.draw_bare(tour)
    match thing:
        case Board():
            return knight.draw_board(thing, letters)
        case Tour():
            return knight.draw_tour(thing, animate, letters)
        case TourReport():
            return knight.draw_report(thing, animate, letters, hints)
        case Towers():
            return hanoi.draw_position(thing, letters)
        case HanoiSolution():
            return hanoi.draw_solution(thing, animate, letters)
        case HanoiReport():
            return hanoi.draw_report(thing, animate, letters)
        case DrawnPuzzle():
            return Svg(thing.draw(hints=hints))
    raise TypeError(
        "thing must be a Tour, Board, Towers, HanoiSolution, a report, a puzzle or a game, "
        f"not {quoted(thing)}"
    )
