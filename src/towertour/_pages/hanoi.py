"""The steps of a solution of Hanoi, or of a report on one."""

from collections.abc import Iterable, Iterator

from towertour._base.report import printed_lines
from towertour._base.wording import counted, show_number
from towertour._hanoi.judge.report import HanoiReport, outcome_of
from towertour._hanoi.model import Move, Towers, replay
from towertour._hanoi.solve.solution import HanoiSolution
from towertour._hanoi.variant import Ends
from towertour._pages.film import NO_STEPS, Film, Frame, with_verdict
from towertour._pictures.hanoi import (
    animated_moves,
    legal_moves,
    report_stage,
    shown_with_key,
    solution_title,
)
from towertour._pictures.stage import Stage, plain_stage

_WIDEST = 500  # units, at which a phone shows the picture's text 11 pixels high


def film_of_moves(
    start: Towers, moves: Iterable[Move], count: int, title: str, letters: bool
) -> Film:
    """The film of `count` legal moves."""
    stage = plain_stage(sum(map(len, start)), len(start), letters, True, _WIDEST)
    ends = animated_moves(moves, count)
    frames = list(_frames(stage, start, ends, stage.animation(start, ends), count))
    return Film(title, stage.picture(title), frames)


def film_of_solution(solution: HanoiSolution, letters: bool) -> Film:
    """The film of a solution's moves, each with the recursive calls that are open."""
    stage = plain_stage(solution.disks, solution.towers, letters)  # refuses too many at once
    title = solution_title(solution, letters)
    film = film_of_moves(solution.towers_after(0), solution, solution.size, title, letters)
    frames = list(film.frames)
    for at in range(solution.size):
        calls = [f"{counted(n, 'disk')} {_way(stage, *ends)}" for n, *ends in solution.calls(at)]
        entries = [(call, depth == len(calls)) for depth, call in enumerate(calls, 1)]
        frames[at + 1] = frames[at + 1]._replace(entries=entries)
    return film._replace(frames=frames, heading="Open calls" if frames[-1].entries else "")


def film_of_report(report: HanoiReport, letters: bool) -> Film:
    report, key = shown_with_key(report, letters)
    outcome = outcome_of(report)
    if outcome is None or report.final is None:
        return with_verdict(NO_STEPS, report)
    (start, moves), (stage, illegal) = legal_moves(outcome), report_stage(outcome, _WIDEST)
    seconds, total = stage.animation(start, moves, illegal), report.move_count
    frames = list(_frames(stage, start, moves, seconds, total))
    if outcome.illegal and illegal:
        disk = _disk_meant(stage, outcome.illegal.disk, report.final, illegal[0])
        move = f"disk {disk} {_way(stage, *illegal)}" if disk else _way(stage, *illegal)
        caption = f"Move {len(frames):,} of {total:,}: {move}"
        frames.append(frames[-1]._replace(second=seconds[-1], caption=caption, disk=disk))
    return with_verdict(Film("", stage.picture(printed_lines(report)[0]), frames), report, key)


def _disk_meant(stage: Stage, named: int | None, position: Towers, source: int) -> str:
    """The number of the disk that a move names, else of its source's top disk, else nothing."""
    if named is not None:
        return show_number(named + stage.first_disk)
    has_disk = source < len(position) and position[source]
    return str(position[source][-1] + stage.first_disk) if has_disk else ""


def _frames(
    stage: Stage, start: Towers, moves: list[Ends], seconds: list[float], total: int
) -> Iterator[Frame]:
    yield Frame(seconds[0], f"Start: 0 of {counted(total, 'move')} made", stage.in_words(start))
    for at, (move, position) in enumerate(zip(moves, replay(moves, start), strict=True), 1):
        disk = position[move[1]][-1] + stage.first_disk
        caption = f"Move {at:,} of {total:,}: disk {disk} {_way(stage, *move)}"
        yield Frame(seconds[at], caption, stage.in_words(position), disk=str(disk))


def _way(stage: Stage, source: int, target: int) -> str:
    return f"from {stage.names[source]} to {stage.names[target]}"
