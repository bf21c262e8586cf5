"""Pictures of boards, of tours and of reports on them."""

from collections.abc import Sequence

from towertour._base.report import printed_lines
from towertour._base.wording import counted
from towertour._knight.board import Board, show_board
from towertour._knight.clues import NO_CLUES
from towertour._knight.judge.outcome import Outcome
from towertour._knight.judge.report import TourReport, describe, outcome_of
from towertour._knight.notation import Notation
from towertour._knight.problem import Place, Problem
from towertour._knight.rules import Item, sound_cells
from towertour._knight.solve.warnsdorff import how_it_ended, warnsdorff
from towertour._knight.tour import Tour, clues_of, lacking_corner_moves
from towertour._knight.tour_type import CLOSED
from towertour._pictures import canvas
from towertour._pictures.board import BoardDrawing, check_size
from towertour._pictures.lettered import lettered_tour
from towertour._pictures.svg import Svg

_BARE_CELL = 20  # units


def draw_board(board: Board, letters: bool) -> Svg:
    return BoardDrawing(Notation(board, as_squares=letters)).picture(show_board(board))


def tour_title(tour: Tour) -> str:
    return f"Knight's tour: {describe(tour.board, tour.type, tour.structured)}"


def draw_tour(tour: Tour, animate: bool, letters: bool) -> Svg:
    drawing = BoardDrawing(Notation(tour.board, as_squares=letters), tour, clues_of(tour), animate)
    drawing.walk(closed=tour.type is CLOSED, structured=tour.structured)
    return drawing.picture(tour_title(tour))


def draw_bare(tour: Tour) -> Svg:
    board = tour.board
    check_size(board, tour.size, animate=False)
    (left, top), size = board.origin, (_BARE_CELL * board.width, _BARE_CELL * board.height)
    centres = ((_BARE_CELL * (x - left + 0.5), _BARE_CELL * (y - top + 0.5)) for x, y in tour)
    root = canvas.svg_root(tour_title(tour), size)
    path = f"M{canvas.points(centres)}{'Z' if tour.type is CLOSED else ''}"
    canvas.add(root, "path", d=path, fill="none", stroke="black", stroke_width=1.5)
    return canvas.as_svg(root)


def warnsdorff_drawing(
    board: Board, start: Place | None, letters: bool, animate: bool, zoomable: bool = False
) -> tuple[BoardDrawing, str]:
    """The walk of Warnsdorff's rule, by default from the first cell, and how it ended."""
    walk = warnsdorff(board, next(iter(board)) if start is None else start)
    drawing = BoardDrawing(Notation(board, as_squares=letters), walk, NO_CLUES, animate, zoomable)
    drawing.unvisited()
    drawing.walk()
    return drawing, how_it_ended(board, list(sound_cells(drawing.cells)), drawing.notation.name)


def draw_warnsdorff(board: Board, start: Place | None, animate: bool, letters: bool) -> Svg:
    drawing, ending = warnsdorff_drawing(board, start, letters, animate)
    return drawing.picture(ending, [f"{ending}."])


def draw_task(problem: Problem, hints: bool, title: str = "") -> Svg:
    drawing = BoardDrawing(Notation(problem.board, "squares"), problem.beginning, problem.clues)
    if problem.beginning:
        drawing.walk(last="knight")
    else:
        drawing.clue_tiles()
    if problem.beginning and hints:
        drawing.onward()
    if problem.end:
        drawing.goal(problem.end)
    article = "an" if problem.type == "open" else "a"
    verb = "Finish the" if problem.beginning[1:] else f"Find {article}"
    fitting = " that fits the clues" if problem.clues else ""
    tour = f"tour of {show_board(problem.board)}{fitting}."
    title = title or " ".join(filter(None, [verb, problem.type, tour]))
    return drawing.picture(title, [title])


def report_drawing(
    outcome: Outcome, cells: Sequence[Item], animate: bool, zoomable: bool = False
) -> BoardDrawing:
    drawing = BoardDrawing(outcome.notation, cells, outcome.problem.clues, animate, zoomable)
    drawing.departures = {at: slip.places[0] for at, slip in outcome.slips.items() if slip.places}
    return drawing


def walk_with_faults(
    drawing: BoardDrawing, report: TourReport, closed: bool, structured: bool = False
) -> None:
    """Draw a report's walk, with a cross on each fault, and the moves that it lacks."""
    tour, kinds = report.tour, {fault.kind for fault in report.violations}
    lacking = lacking_corner_moves(tour) if tour and "not_structured" in kinds else []
    crossed = {fault.index for fault in report.violations if fault.index is not None}
    crossed.discard(len(drawing.cells))  # damage after the last cell is no fault of that one
    if tour and "wrong_type" in kinds:
        crossed.add(tour.size - 1)
        if tour.type is not CLOSED:
            lacking.append((tour[-1], tour[0]))
    drawing.lacking(lacking)
    drawing.walk(closed=closed, structured=structured)
    drawing.faults(sorted(crossed))


def draw_report(report: TourReport, animate: bool, letters: bool, hints: bool) -> Svg:
    report = lettered_tour(report) if letters else report
    verdict = printed_lines(report)
    board, outcome = report.board, outcome_of(report)
    if board is None or outcome is None or not any(sound_cells(outcome.cells)):
        return canvas.message_card(" - ".join(verdict[:2]))
    drawing = report_drawing(outcome, outcome.cells, animate)
    cells, kinds = drawing.cells, {fault.kind for fault in report.violations}
    walk = list(sound_cells(cells))
    is_legal = kinds == {"unvisited"} and len(set(walk)) == len(cells)
    if is_legal and not set(walk).issuperset(board.neighbours(walk[-1])):
        drawing.unvisited(opacity=0.1)
        drawing.walk(last="knight")
        if hints:
            drawing.onward()
        left = counted(board.size - len(cells), "cell")
        title = f"A begun tour of {show_board(board)}: {left} to go."
        return drawing.picture(title, [title])
    drawing.unvisited()
    walk_with_faults(drawing, report, report.type is CLOSED, report.structured)
    return drawing.picture(verdict[0], verdict[:4])
