"""The way in to every picture. The painters load on first use, to keep the import quick."""

from towertour._base.arguments import flag
from towertour._base.errors import LimitError
from towertour._base.wording import quoted
from towertour._hanoi.check.report import HanoiReport
from towertour._hanoi.model import Towers
from towertour._hanoi.solve.solution import HanoiSolution
from towertour._knight.check.report import TourReport
from towertour._knight.tour import Tour
from towertour._pictures.svg import Svg

Drawable = Tour | Towers | HanoiSolution | TourReport | HanoiReport


def draw(thing: Drawable, *, animate: bool = False) -> Svg:
    """Draw a tour, a position, a solution or a report; past a stated size, raise LimitError.

    With `animate`, the knight walks or the disks move, in a loop. A position stands still.

    >>> from towertour import knight_tour
    >>> "<title>Knight's tour: a closed" in draw(knight_tour(8))
    True
    """
    from towertour._pictures import hanoi, knight

    animate = flag("animate", animate)
    match thing:
        case Tour():
            return knight.draw_tour(thing, animate)
        case TourReport():
            return knight.draw_report(thing, animate)
        case Towers():
            return hanoi.draw_position(thing)
        case HanoiSolution():
            return hanoi.draw_solution(thing, animate)
        case HanoiReport():
            return hanoi.draw_report(thing, animate)
    raise TypeError(f"thing must be a Tour, Towers, HanoiSolution or a report, not {quoted(thing)}")


def notebook_picture(thing: object) -> str | None:
    """The picture, or None for one past the limit: a notebook then shows the one-line form."""
    try:
        return str(draw(thing)) if isinstance(thing, Drawable) else None
    except LimitError:
        return None
