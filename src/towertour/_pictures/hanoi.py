"""Pictures of positions, of solutions and of reports on them."""

from collections.abc import Iterable
from math import inf, sqrt

from towertour._base.limits import MAX_ANIMATED_MOVES, MAX_DRAWN_MOVES, check_limit
from towertour._base.report import printed_lines
from towertour._base.wording import counted, listed
from towertour._hanoi.judge.outcome import Outcome
from towertour._hanoi.judge.report import HanoiReport, outcome_of
from towertour._hanoi.model import Move, Towers, from_places, replay, tower_letter
from towertour._hanoi.solve.solution import HanoiSolution
from towertour._hanoi.variant import Ends, Variant, allowed_pairs, show_variant
from towertour._pictures import canvas
from towertour._pictures.canvas import FAINT, add, points, write
from towertour._pictures.lettered import lettered_hanoi
from towertour._pictures.stage import Stage, plain_stage
from towertour._pictures.svg import Svg

_STRIP_WIDTH = 900
_STRIP_HEIGHT = 8000
_SMALL = 0.62  # the scale of a position in a strip


def draw_position(position: Towers, letters: bool) -> Svg:
    stage = plain_stage(sum(map(len, position)), len(position), letters)
    stage.position(stage.body, position)
    return stage.picture(f"Tower of Hanoi: {stage.in_words(position)}")


def draw_task(start: Towers, goal: Towers, variant: Variant) -> Svg:
    stage = plain_stage(sum(map(len, start)), len(start), letters=True)
    body, (width, height) = stage.body, stage.size
    for at, (label, position) in enumerate((("Start", start), ("Goal", goal))):
        top = at * (height + 24) + 24
        stage.position(add(body, "g", "position", transform=f"translate(0,{top})"), position)
        write(body, label, (width / 2, top - 2), 15)
    pairs = allowed_pairs(variant, len(start))
    ways = [f"{stage.names[a]} to {stage.names[b]}" for a, b in sorted(pairs or ())]
    caption = [] if pairs is None else [f"Allowed moves: {', '.join(ways) or 'none'}"]
    title = f"Tower of Hanoi: a puzzle of {counted(stage.disks, 'disk')}"
    return canvas.picture(title, body, (width, 2 * height + 48), caption)


def solution_title(solution: HanoiSolution, letters: bool) -> str:
    name = tower_letter if letters else str
    return (
        f"Tower of Hanoi: {counted(solution.disks, 'disk')} from tower {name(solution.source)} "
        f"to tower {name(solution.target)} in {counted(solution.size, 'move')}"
        f"{show_variant(solution.variant, name)}"
    )


def draw_solution(solution: HanoiSolution, animate: bool, letters: bool) -> Svg:
    plain_stage(solution.disks, solution.towers, letters)  # refuses too many before any is placed
    title = solution_title(solution, letters)
    return draw_moves(solution.towers_after(0), solution, solution.size, title, animate, letters)


def draw_moves(
    start: Towers, moves: Iterable[Move], count: int, title: str, animate: bool, letters: bool
) -> Svg:
    """A strip of the positions that `count` moves lead through, or their animation."""
    stage = plain_stage(sum(map(len, start)), len(start), letters, headroom=True)
    names, body = stage.names, stage.body
    if animate:
        stage.animation(start, animated_moves(moves, count))
        return stage.picture(title)

    advice = f"an animation shows up to {MAX_ANIMATED_MOVES:,}"
    check_limit("a strip of positions", count, MAX_DRAWN_MOVES, "moves", advice)
    width, height = stage.size[0] * _SMALL, stage.size[1] * _SMALL + 24
    columns = max(1, min(count + 1, int(_STRIP_WIDTH // width)))
    if (count + 1) * height > columns * _STRIP_HEIGHT:  # then it is better square
        columns = max(columns, round(sqrt((count + 1) * height / width)))
    moves = list(moves)
    positions = [start, *replay(moves, start)]
    for at, (move, position) in enumerate(zip([None, *moves], positions, strict=True)):
        left, top = at % columns * width, at // columns * height
        place = f"translate({points([(left, top + 24)])}) scale({_SMALL})"
        panel, label = add(body, "g", "position", transform=place), "start"
        stage.position(panel, position)
        if move:
            stage.arrow(panel, move.source, move.target, FAINT)
            way = f"{names[move.source]} to {names[move.target]}"
            label = f"{at}. disk {move.disk + stage.first_disk}: {way}"
        write(body, label, (left + width / 2, top + 20), 12)
    return canvas.picture(
        title, body, (columns * width, -(-len(positions) // columns) * height + 6)
    )


def animated_moves(moves: Iterable[Move], count: int) -> list[Ends]:
    check_limit("an animation", count, MAX_ANIMATED_MOVES, "moves")
    return [(move.source, move.target) for move in moves]


def report_stage(outcome: Outcome, widest: float = inf) -> tuple[Stage, Ends | None]:
    """The stage for an answer, and its illegal move. The stage has any tower that it invents."""
    notation, illegal, real = outcome.notation, outcome.illegal, outcome.problem.towers
    ends = [illegal.source, illegal.target] if illegal else []
    places = list(dict.fromkeys([*range(real), *ends]))
    names = list(map(notation.tower, places))
    stage = Stage(len(outcome.final), names, True, notation.first_disk, real, widest)
    return stage, (places.index(ends[0]), places.index(ends[1])) if ends else None


def legal_moves(outcome: Outcome) -> tuple[Towers, list[Ends]]:
    """An answer's start, and the moves from it that an animation shows."""
    check_limit("an animation", outcome.made, MAX_ANIMATED_MOVES, "moves")
    return from_places(outcome.problem.start, outcome.problem.towers), outcome.legal_ends()


def shown_with_key(report: HanoiReport, letters: bool) -> tuple[HanoiReport, list[str]]:
    """The report as its picture words it, and a line that explains any renaming."""
    shown = lettered_hanoi(report) if letters else report
    own, new = outcome_of(report), outcome_of(shown)
    changes = []
    if own and new and own.notation.first_disk != new.notation.first_disk:
        changes.append("disks from 1")
    if shown.tower_names != report.tower_names:
        changes.append(f"{listed(shown.tower_names)} for {listed(report.tower_names)}")
    return shown, [f"Shown with {', and with '.join(changes)}."] if changes else []


def draw_report(report: HanoiReport, animate: bool, letters: bool) -> Svg:
    report, key = shown_with_key(report, letters)
    verdict, outcome = printed_lines(report), outcome_of(report)
    if outcome is None or report.final is None:
        return canvas.message_card(verdict[0])
    stage, illegal = report_stage(outcome)
    if animate:
        stage.animation(*legal_moves(outcome), illegal)
    else:
        stage.position(stage.body, report.final)
        if illegal:
            stage.fault(illegal)
    return stage.picture(verdict[0], verdict[:4] + key)
