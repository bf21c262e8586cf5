"""The commands that play a puzzle, a line of input for each turn. Each returns the exit status."""

import io
import re
import shutil
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from textwrap import fill
from typing import Any, TypeVar

from towertour._base.errors import LimitError
from towertour._cli.demands import stated_problem, stated_size, tour_demands
from towertour._cli.output import DONE, INVALID, escape_controls, is_terminal
from towertour._cli.positions import start_and_goal
from towertour._hanoi.problem import problem_between
from towertour._hanoi.write import format_moves
from towertour._puzzles.game import Game, standing_of
from towertour._puzzles.hanoi import HanoiPuzzle
from towertour._puzzles.hanoi_prompt import hanoi_task
from towertour._puzzles.knight import TourPuzzle
from towertour._puzzles.knight_prompt import tour_task
from towertour._read.source import lines_of

M = TypeVar("M")

_WORDS = "hint, undo, help or quit; or impossible, if you think that the puzzle has no solution."


def play_hanoi(args: Namespace) -> int:
    puzzle = HanoiPuzzle(*start_and_goal(args), variant=args.variant)
    problem = problem_between(puzzle.start, puzzle.goal, puzzle.variant)
    how = f"Type a move as its two towers, such as A C. Or type {_WORDS}"
    return _play(
        puzzle.game(), hanoi_task(problem), how, lambda m: next(format_moves([m], "letters"))
    )


def play_tour(args: Namespace) -> int:
    problem = stated_problem(tour_demands(args, stated_size(args)))
    demands = {name: getattr(problem, name) for name in ("type", "end", "beginning", "clues")}
    puzzle = TourPuzzle(problem.board, **demands)
    how = f"Type the knight's next square, such as b3. Or type {_WORDS}"
    return _play(puzzle.game(), tour_task(problem), how, puzzle.board.square)


def _play(game: Game[Any, M], task: str, how: str, name: Callable[[M], str]) -> int:
    is_typed = is_terminal(sys.stdin)
    lines = lines_of("-") if hasattr(sys.stdin, "buffer") and not is_typed else _typed_lines()
    width = shutil.get_terminal_size().columns
    # Only sentences are wrapped: a row of the board has to stay one line.
    opening = re.sub(r"(?m)^[-A-Z].*\.$", lambda line: fill(line[0], width), f"{task}\n\n{how}")
    print(opening)
    # At a terminal, a lost game waits for an undo.
    while game.status == "playing" or (game.status == "lost" and is_typed):
        if game.status == "lost":
            print("Type undo to go back, or quit.")
        match (line := _next_line(lines, is_typed)).strip().lower():
            case "quit":
                break
            case "":
                continue
            case "help":
                said = f"{opening}\n\n{standing_of(game)}"
            case "hint":
                said = _hint(game, name)
            case "undo":
                game, before = game.undo(), game
                said = "There is nothing to undo." if game is before else standing_of(game)
            case _:
                game, said = game.answer(line)
        print(escape_controls(said, keep="\n"))
    return DONE if game.status == "won" else INVALID


def _typed_lines() -> Iterator[str]:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")  # a stray byte is only a typo
    return iter(sys.stdin.readline, "") if sys.stdin else iter(())


def _next_line(lines: Iterator[str], is_typed: bool) -> str:
    """The player's next line. The end of the input is a "quit"."""
    print("\n> " if is_typed else "\n", end="", flush=True)
    line = next(lines, None)
    if is_typed and line is None:
        print()  # or the shell's prompt would follow ours
    return "quit" if line is None else line


def _hint(game: Game[Any, M], name: Callable[[M], str]) -> str:
    try:
        move = game.hint()
    except LimitError as error:
        return f"There is no hint: {error}."
    return "There is no solution from here." if move is None else f"Hint: {name(move)}"
