"""The steps of a tour, of Warnsdorff's rule, or of a report on a tour."""

from collections.abc import Iterable, Iterator, Sequence

import attrs

from towertour._base.report import printed_lines
from towertour._base.wording import counted, listed
from towertour._knight.board import Board, show_board
from towertour._knight.cell import Pair
from towertour._knight.judge.report import TourReport, outcome_of
from towertour._knight.notation import Notation
from towertour._knight.problem import Place
from towertour._knight.rules import Slip, sound_cells
from towertour._knight.solve.warnsdorff import onward_moves
from towertour._knight.tour import Tour, clues_of
from towertour._knight.tour_type import CLOSED
from towertour._pages.film import NO_STEPS, Entry, Film, Frame, with_verdict
from towertour._pictures.board import Badge, BoardDrawing
from towertour._pictures.canvas import Point
from towertour._pictures.knight import (
    report_drawing,
    tour_title,
    walk_with_faults,
    warnsdorff_drawing,
)
from towertour._pictures.lettered import lettered_tour

_STAMP = Badge(20, "none")  # the page copies it for each badge of a frame
_LATE = 0.0001  # seconds, so that rounding cannot hide what a step reveals


def film_of_tour(tour: Tour, letters: bool) -> Film:
    notation = Notation(tour.board, as_squares=letters)
    drawing = BoardDrawing(notation, tour, clues_of(tour), animate=True, zoomable=True)
    drawing.walk(closed=tour.type is CLOSED)
    return _film(tour_title(tour), drawing, tour.size, tour.size)


def film_of_warnsdorff(board: Board, start: Place | None, letters: bool) -> Film:
    drawing, ending = warnsdorff_drawing(board, start, letters, animate=True, zoomable=True)
    title = f"Warnsdorff's rule on {show_board(board)}: go to the cell with the fewest onward moves"
    film = _film(title, drawing, board.size, board.size)
    return film._replace(ending=[f"{ending}.", "On a tie, it went farthest from the centre."])


def film_of_report(report: TourReport, letters: bool) -> Film:
    """The film of an answer's steps, up to the first that is at fault."""
    report = lettered_tour(report) if letters else report
    outcome, stop = outcome_of(report), report.violations[0].index if report.violations else None
    cells = outcome.cells[: None if stop is None else stop + 1] if outcome else ()
    if report.board is None or outcome is None or not any(sound_cells(cells)):
        return with_verdict(NO_STEPS, report)
    drawing = report_drawing(outcome, cells, animate=True, zoomable=True)
    if stop is None:
        drawing.unvisited()
    else:  # the later faults are of steps that the page never comes to
        report = attrs.evolve(report, violations=report.violations[:1])
    walk_with_faults(drawing, report, closed=stop is None and report.type is CLOSED)
    legal = len(cells) if stop is None else stop
    film = _film(printed_lines(report)[0], drawing, len(outcome.cells), legal)
    return with_verdict(film, report)


def _film(title: str, drawing: BoardDrawing, given: int, legal: int) -> Film:
    """The film of a walk. The answer has `given` steps, and the first `legal` have no fault."""
    frames = list(_frames(drawing, given, legal))
    if drawing.is_closed:
        first, *_, last = map(drawing.notation.name, sound_cells(drawing.cells))
        caption = f"Closing move: {last} to {first}"
        second, entries = drawing.pace * len(frames) + _LATE, [("The tour is closed", False)]
        frames.append(frames[0]._replace(second=second, caption=caption, entries=entries, marks=()))
    return board_film(title, drawing, frames)._replace(heading="Onward moves")


def board_film(title: str, drawing: BoardDrawing, frames: Sequence[Frame]) -> Film:
    _STAMP.draw(drawing.body, (0, 0), "onward").set("display", "none")
    return Film(title, drawing.picture(title), frames, cell=drawing.unit)


def board_frame(
    drawing: BoardDrawing,
    at: int,
    caption: str,
    knight: Pair | None,
    entries: Sequence[Entry],
    badges: Iterable[tuple[Point, Badge]],
) -> Frame:
    """The frame that shows a drawing after `at` moves of the knight."""
    marks = [
        ((round(x), round(y)), round(badge.reach / _STAMP.reach, 2), badge.fill, badge.text)
        for (x, y), badge in badges
    ]
    position = f"The knight is on {drawing.notation.name(knight)}" if knight else ""
    focus = drawing.centre(knight or drawing.board.origin)
    return Frame(drawing.pace * at + _LATE, caption, position, entries, marks, focus)


def _frames(drawing: BoardDrawing, given: int, legal: int) -> Iterator[Frame]:
    """Yield a frame for each step of a walk. Those of legal steps show the onward moves."""
    board, notation, name = drawing.board, drawing.notation, drawing.notation.name
    total = notation.step(given - 1).removeprefix("step ")
    visited: set[Pair] = set()
    knight: Pair | None = None
    for at, cell in enumerate(drawing.cells):
        if len(places := drawing.misnumbered(cell)) > 1:
            move = f"repeated on {listed(list(map(name, places)), most=3)}"
        elif isinstance(cell, Slip):
            move = "wrongly numbered" if cell.kind == "bad_numbering" else "not a cell"
        elif at in drawing.departures:
            move = f"{name(drawing.departures[at])} to {name(cell)}"
        else:
            move = f"{name(knight)} to {name(cell)}" if knight else f"start on {name(cell)}"
            visited.add(knight := cell)
        counts = onward_moves(board, knight, visited) if knight and at < legal else {}
        fewest_first = sorted(counts.items(), key=lambda choice: choice[1])
        entries = [(f"{name(near)} has {n}", n == fewest_first[0][1]) for near, n in fewest_first]
        if not counts and at < legal:
            left = board.size - len(visited)
            end = f"Stuck, with {counted(left, 'cell')} left" if left else "No cell is left"
            entries = [(end, False)]
        caption = f"{notation.step(at).capitalize()} of {total}: {move}"
        yield board_frame(drawing, at, caption, knight, entries, drawing.badges(counts))
