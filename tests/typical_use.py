"""A user's program. CI runs it, and checks it with mypy --strict, against the installed wheel."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import assert_type

from towertour import (
    CLOSED,
    Cell,
    HanoiSolution,
    LazySequence,
    Move,
    Tour,
    Towers,
    draw,
    format_moves,
    knight_tour,
    player,
    read_moves,
    replay,
    solve_between,
    solve_hanoi,
    validate_hanoi,
    validate_tour,
)
from towertour.puzzles import Grade, HanoiGame, HanoiPuzzle, TourGame, TourPuzzle, worksheet


def main(folder: Path) -> None:
    for move in solve_hanoi(3):
        print(move)
    tour: Tour = knight_tour(18, 34, type=CLOSED, structured=True)
    print(tour)
    (folder / "tour.txt").write_text(str(tour))
    report = validate_tour(folder / "tour.txt", type=CLOSED, structured=True)
    print(report)
    report.raise_if_invalid()

    first: Cell = knight_tour(8, type="open", start="e4")[0]
    half: LazySequence[Cell] = tour[: len(tour) // 2]
    assert first == (4, 4)
    assert validate_tour(half, 18, 34).visited == half.size
    assert validate_tour([(x, y) for x, y in tour], start=(0, 0)).tour == tour

    now = Towers([[2, 1], [], [0]]).apply((0, 1))
    hint: Move | None = next(solve_between(now, Towers.stacked(3, on=2)), None)
    assert hint is not None
    assert len(list(replay([hint], now))) == 1
    reading = read_moves("\n".join(format_moves(HanoiSolution(4, towers=4), "letters")))
    graded = validate_hanoi(reading, 4, source="A", target="B", towers=["A", "B", "C", "D"])
    assert graded.optimal
    assert draw(graded).startswith("<svg")
    assert player(graded).startswith("<!DOCTYPE")

    assert "a1" in tour and (0, 0) in tour and "zz1" not in half
    assert now.apply(("C", "A"))["A"][-1] == 0
    hanoi, knight = HanoiPuzzle.random(3), TourPuzzle.numbered(5)
    of_moves, of_cells = (
        hanoi.grade(hanoi.solution()).report,
        knight.grade(knight.solution()).report,
    )
    assert of_moves is not None and of_moves.first_detour is None
    assert of_cells is not None and of_cells.dead_end is None
    grades: list[Grade] = [hanoi.grade([{"role": "assistant", "content": ""}]), knight.grade(None)]
    assert not any(grade.correct for grade in grades)
    assert knight_tour(knight.board, clues=knight.clues).size == 25
    exam = [hanoi, knight]
    assert worksheet(exam).startswith("<!DOCTYPE")
    play(hanoi.game(), knight.game())


def play(hanoi: HanoiGame, knight: TourGame) -> None:
    while move := assert_type(hanoi.hint(), Move | None):
        hanoi = hanoi.play(move)
    while cell := assert_type(knight.hint(), Cell | None):
        knight, message = knight.answer(knight.puzzle.board.square(cell))
        assert str(knight) in message
    assert assert_type(hanoi.position, Towers) == hanoi.puzzle.goal
    assert assert_type(knight.moves[-1], Cell) in assert_type(knight.undo(), TourGame).legal_moves()
    report = hanoi.grade().report
    assert report is not None and report.optimal and draw(knight).startswith("<svg")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
