"""The steps of a tour, or of a report on one."""

from collections.abc import Iterator

from towertour._base.report import lines_of
from towertour._base.violations import Damage
from towertour._base.wording import counted
from towertour._knight.board import CLOSED, Board, Pair, show_board
from towertour._knight.judge.report import TourReport, outcome_of
from towertour._knight.notation import Notation
from towertour._knight.problem import Place
from towertour._knight.rules import sound_cells
from towertour._knight.solve.warnsdorff import onward_moves
from towertour._knight.tour import Tour
from towertour._pages.film import Film, Frame, Mark, ending_of, without_picture
from towertour._pictures.canvas import Point, points
from towertour._pictures.knight import report_sheet, tour_sheet, tour_title, warnsdorff_sheet
from towertour._pictures.lettered import lettered_tour
from towertour._pictures.sheet import Badge, Sheet

_STAMP = Badge(20, "none")
_LATE = 0.0001  # seconds, so that rounding cannot hide what a step reveals


def film_of_tour(tour: Tour, letters: bool) -> Film:
    sheet = tour_sheet(tour, True, letters)
    sheet.walk(closed=tour.type is CLOSED)
    notation = Notation(tour.board, "squares" if letters else "coordinates")
    frames = list(_frames(sheet, notation, tour.size, tour.size))
    return _film(tour_title(tour), sheet, frames + _closing(sheet, notation, tour.type is CLOSED))


def film_of_lesson(board: Board, start: Place | None, letters: bool) -> Film:
    sheet, ending = warnsdorff_sheet(board, start, True, letters)
    frames = _frames(sheet, Notation(board, as_squares=letters), board.size, board.size)
    title = f"Warnsdorff's rule on {show_board(board)}: go to the cell with the fewest onward moves"
    return _film(title, sheet, list(frames))._replace(ending=[f"{ending}."])


def film_of_report(report: TourReport, letters: bool) -> Film:
    report = lettered_tour(report) if letters else report
    verdict, outcome = lines_of(report), outcome_of(report)
    stop = report.violations[0].index if report.violations else None
    if report.board is None or outcome is None:
        return without_picture(verdict, not report)
    cells = outcome.cells[: None if stop is None else stop + 1]
    if not any(sound_cells(cells)):
        return without_picture(verdict, not report)
    sheet = report_sheet(outcome._replace(cells=cells), True)
    is_closed = stop is None and report.type is CLOSED
    sheet.walk(closed=is_closed, last="last step")
    sheet.faults([] if stop is None else [len(cells) - 1])
    notation = outcome.notation
    frames = list(_frames(sheet, notation, len(outcome.cells), len(cells) - (stop is not None)))
    film = _film(verdict[0], sheet, frames + _closing(sheet, notation, is_closed))
    return film._replace(ending=ending_of(report)[:1], is_faulty=not report)


def _film(title: str, sheet: Sheet, frames: list[Frame]) -> Film:
    _STAMP.draw(sheet.body, (0, 0), "onward").set("display", "none")
    return Film(title, sheet.picture(title, []), frames, "Onward moves")


def _frames(sheet: Sheet, notation: Notation, given: int, legal: int) -> Iterator[Frame]:
    """Of so many steps given, the first are legal, and show the knight's choices."""
    board, name = sheet.board, notation.name
    total = notation.step(given - 1).removeprefix("step ")
    visited: set[Pair] = set()
    sheet.legend.clear()  # the captions tell the rest, and the board needs the room
    knight: Pair | None = None
    for at, cell in enumerate(sheet.cells):
        move = "not a cell"
        if not isinstance(cell, Damage):
            move = f"{name(knight)} to {name(cell)}" if knight else f"start on {name(cell)}"
            visited.add(knight := cell)
        counts = onward_moves(board, knight, visited) if knight and at < legal else {}
        lines = [
            f"{name(near)} has {counts[near]}" for near in sorted(counts, key=counts.__getitem__)
        ]
        if not counts and at < legal:
            left = board.size - len(visited)
            lines = [f"Stuck, with {counted(left, 'cell')} left" if left else "No cell is left"]
        yield Frame(
            sheet.pace * at + _LATE,
            f"{notation.step(at).capitalize()} of {total}: {move}",
            f"The knight is on {name(knight)}" if knight else "",
            lines,
            [_mark(*placed) for placed in sheet.badges(counts)],
        )


def _mark(at: Point, badge: Badge) -> Mark:
    transform = f"translate({points([at])}) scale({badge.reach / _STAMP.reach:.2f})"
    return transform, badge.fill, badge.text


def _closing(sheet: Sheet, notation: Notation, is_closed: bool) -> list[Frame]:
    if not is_closed:
        return []
    first, *_, last = map(notation.name, sound_cells(sheet.cells))
    second, caption = sheet.pace * len(sheet.cells) + _LATE, f"Closing move: {last} to {first}"
    return [Frame(second, caption, f"The knight is on {first}", ["The tour is closed"])]
