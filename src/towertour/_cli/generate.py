"""The commands that set puzzles. Each returns the exit status."""

import json
import os
from argparse import Namespace
from collections.abc import Callable, Container, Iterator
from itertools import count, pairwise

from towertour._base.chance import random_numbers
from towertour._base.limits import MAX_SHEET_PUZZLES, check_limit
from towertour._base.wording import counted
from towertour._cli.demands import from_file
from towertour._cli.output import (
    DONE,
    check_suffix,
    complain,
    suffix_of,
    with_progress,
    write_file,
    write_lines,
)
from towertour._cli.pictures import PAGE_SUFFIXES
from towertour._knight.tour_type import CLOSED
from towertour._puzzles.knight import solution_of
from towertour._puzzles.puzzle import fingerprint
from towertour._puzzles.random_board import NoPuzzleError
from towertour.puzzles import HanoiPuzzle, Puzzle, TourPuzzle, from_dict, worksheet

_SEEDS_APART = 2**64  # so that two values of --seed share no seeds
_REPEATS = 30  # give up after so many old puzzles in a row, times the number seen
_SHARED = 200  # or after so many new puzzles in a row whose solution is an old one


def generate_hanoi(args: Namespace) -> int:
    options = {name: getattr(args, name) for name in ("towers", "distance", "variant")}
    return _generate(args, lambda _, seed: HanoiPuzzle.random(args.disks, **options, seed=seed))


def generate_tour(args: Namespace) -> int:
    if args.level:
        if args.remaining is not None or args.unsolvable:
            raise ValueError(
                "--level sets puzzles that have clues and exactly one solution, "
                "so it takes neither --remaining nor --unsolvable"
            )
        own = {name: getattr(args, name) for name in ("holes", "type", "level")}
        return _generate(
            args, lambda _, seed: TourPuzzle.numbered(args.n, args.m, **own, seed=seed)
        )
    options = {name: getattr(args, name) for name in ("holes", "type", "remaining")}
    chance = random_numbers(args.seed)
    shuffled = sorted(range(args.count), key=lambda _: chance())  # the order must give nothing away
    lost = set(shuffled[: max(1, round(args.unsolvable * args.count))] if args.unsolvable else ())

    def make(place: int, seed: int) -> Puzzle:
        solvable = place not in lost
        try:
            return TourPuzzle.random(args.n, args.m, **options, solvable=solvable, seed=seed)
        except NoPuzzleError:
            if solvable or args.holes or args.remaining:
                raise
            raise ValueError(
                "--unsolvable needs --holes or --remaining on this board: with neither, it has a "
                "tour from every start that a count of the colours allows"
            ) from None

    return _generate(args, make)


def _generate(args: Namespace, make: Callable[[int, int], Puzzle]) -> int:
    check_suffix(args.output, (".jsonl", ".ndjson", ".html"))
    suffix = suffix_of(args.output)
    if args.flat and suffix in PAGE_SUFFIXES:
        raise ValueError(f"--flat is for JSON Lines, and {args.output} would be a sheet to print")
    if args.output and os.path.realpath(args.output) in map(os.path.realpath, args.exclude):
        raise ValueError(f"-o would replace {args.output}, which --exclude names")
    excluded = {essence for name in args.exclude for essence in from_file(name, _essences_in)}
    puzzles = with_progress(_distinct(args, make, excluded), args.count, "puzzles", args.output)
    if suffix in PAGE_SUFFIXES:
        check_limit("this worksheet", args.count, MAX_SHEET_PUZZLES, "puzzles")
        write_file(args.output, [worksheet(puzzles, key=not args.no_key).encode()])
    else:
        write_lines((json.dumps(_record_of(each, args)) for each in puzzles), args.output)
    return DONE


def _essences_in(text: str) -> set[str]:
    """The essence of the puzzle on each line, which is a record of `generate` or a bare puzzle."""
    essences = set()
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            raise ValueError(f"line {number} is not JSON; --exclude takes JSON Lines") from None
        try:
            stored = record.get("puzzle", record) if isinstance(record, dict) else record
            essences.add(_essence(from_dict(stored)))
        except ValueError as error:
            raise ValueError(f"line {number}: {error}") from None
    return essences


def _distinct(
    args: Namespace, make: Callable[[int, int], Puzzle], excluded: Container[str]
) -> Iterator[Puzzle]:
    """Yield puzzles whose essences differ and are not excluded, and complain if they run out."""
    seen: dict[str, int] = {}  # the hash of the first puzzle that was drawn with each essence
    found = repeats = shared = 0
    for seed in count(args.seed, _SEEDS_APART):
        puzzle = make(found, seed)
        essence = _essence(puzzle)
        if essence in seen:
            repeats += 1
            if seen[essence] != hash(puzzle):
                shared += 1
            if repeats >= _REPEATS * (len(seen) + 3) or shared >= _SHARED:
                break
            continue
        seen[essence], repeats, shared = hash(puzzle), 0, 0
        if essence not in excluded:
            yield puzzle
            found += 1
            if found == args.count:
                return
    if not found:
        raise ValueError("found no puzzle of this kind that --exclude leaves")
    kind = "of this kind that --exclude leaves" if len(seen) > found else "of this kind"
    few = counted(found, "distinct puzzle")
    complain(f"found only {few} {kind}, fewer than the {args.count:,} asked for")


def _essence(puzzle: Puzzle) -> str:
    """A hash of what no two puzzles may share: the solving tour's moves, or else the puzzle."""
    tour = solution_of(puzzle) if isinstance(puzzle, TourPuzzle) else None
    if tour is None:
        return fingerprint(puzzle.as_dict())
    moves = pairwise([*tour, tour[0]] if tour.type is CLOSED else tour)
    return fingerprint(sorted(map(sorted, moves)))


def _record_of(puzzle: Puzzle, args: Namespace) -> dict[str, object]:
    stored = puzzle.as_dict()
    record: dict[str, object] = {
        "id": f"{stored['kind']}-{fingerprint(stored)}",
        "puzzle": json.dumps(stored) if args.flat else stored,
        "prompt": puzzle.prompt(),
    }
    return record if args.no_key else record | {"solution": puzzle.solution()}
