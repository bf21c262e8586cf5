"""Where each step can be: the rules by which a player narrows that down.

A set of cells is an integer with a bit for each cell, so a knight's reach is eight shifts. A
*table* is one such set for each step, side by side in one long integer. A rule is a few operations
on whole tables, and so looks at all the steps at once.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from towertour._knight.board import corner_moves, landings
from towertour._knight.cell import Pair
from towertour._knight.problem import Problem
from towertour._knight.tour_type import CLOSED, OPEN

MoveSets = tuple[int, ...]  # for each of the four jumps that go down, the cells that it leaves from

_DOWNWARD = ((-2, 1), (2, 1), (-1, 2), (1, 2))
_BITS_A_DEDUCTION = 8_000  # a rule on a longer table counts as several


class ContradictionError(Exception):
    """Raised when no tour fits. `steps` is a table of any that are known to be to blame."""

    def __init__(self, steps: int = 0) -> None:
        self.steps = steps


class Options(NamedTuple):
    places: int  # a table of the cells where each step can be
    usable: MoveSets
    kept: MoveSets  # that the tour has to make


class BitTables:
    """The bits of one problem's sets and tables, and a count of the work done on them."""

    def __init__(self, problem: Problem) -> None:
        board = problem.board
        self.problem, self.steps, self.deductions = problem, board.size, 0
        self.lane = lane = board.width * board.height + 1  # a step's bits; the last takes carries
        self.offsets = [dy * board.width + dx for dx, dy in _DOWNWARD]
        self.cost = 1 + lane * board.size // _BITS_A_DEDUCTION
        self._last = lane * (board.size - 1)
        self._halvings = [lane << at for at in range((board.size - 1).bit_length())]
        self._lower = [(bits, (1 << bits) - 1) for bits in reversed(self._halvings)]
        self._whole = (1 << lane * board.size) - 1
        self.ones = self.at_every_step(1)
        self.carries = self.ones << lane - 1
        self._full = self.carries - self.ones
        self.cells = sum(map(self.bit, board))
        self.is_closed = problem.type is CLOSED
        self.first, self.last = (0, 0) if self.is_closed else (self.cells, self.cells << self._last)
        self.moves = self.moves_of((a, b) for a in board for b in landings(board, a, _DOWNWARD))
        self.move_tables = lru_cache(4)(lambda moves: tuple(map(self.at_every_step, moves)))

    def bit(self, cell: Pair) -> int:
        board = self.problem.board
        return 1 << (cell[1] - board.origin.y) * board.width + cell[0] - board.origin.x

    def cell(self, bit: int) -> Pair:
        board = self.problem.board
        y, x = divmod(bit.bit_length() - 1, board.width)
        return board.origin.x + x, board.origin.y + y

    def moves_of(self, pairs: Iterable[tuple[Pair, Pair]]) -> MoveSets:
        moves = dict.fromkeys(_DOWNWARD, 0)
        for pair in pairs:
            (x, y), (u, v) = sorted(pair, key=lambda cell: cell[1])
            moves[u - x, v - y] |= self.bit((x, y))
        return tuple(moves.values())

    def at(self, table: int, step: int) -> int:
        """The cells that a table has for one step, which counts from 0."""
        return table >> step * self.lane & self.cells

    def counts(self, table: int) -> list[int]:
        """How many cells each step has."""
        bits = f"{table:0{self.lane * self.steps}b}"
        return [bits.count("1", end - self.lane, end) for end in range(len(bits), 0, -self.lane)]

    def at_every_step(self, cells: int) -> int:
        for bits in self._halvings:
            cells |= cells << bits
        return cells & self._whole

    def at_any_step(self, table: int) -> int:
        for bits, lower in self._lower:
            table = table >> bits | table & lower
        return table

    def at_several_steps(self, table: int) -> tuple[int, int]:
        """The cells that some step has, and those that two or more have."""
        twice = 0
        for bits, lower in self._lower:
            high, low = table >> bits, table & lower
            table, twice = high | low, twice >> bits | twice & lower | high & low
        return table, twice

    def steps_in(self, table: int) -> int:
        """A table that is full for each step that has any cell."""
        carries = table + self._full & self.carries
        return carries - (carries >> self.lane - 1)

    def unplaced(self, places: int) -> int:
        """A table that is full for each step that has several cells."""
        if (found := self.steps_in(places)) != self._full:
            raise ContradictionError(found ^ self._full)
        return self.steps_in(places & places - self.ones)

    def before(self, table: int) -> int:
        """A table that has for each step the cells of the step before it."""
        return table << self.lane & self._whole | (table >> self._last if self.is_closed else 0)

    def after(self, table: int) -> int:
        return table >> self.lane | ((table & self.cells) << self._last if self.is_closed else 0)

    def landings(self, cells: int, moves: MoveSets) -> Iterator[int]:
        """Yield where each of the eight jumps leads, from a set or from a table."""
        for offset, upper in zip(self.offsets, moves, strict=True):
            yield cells >> offset & upper
            yield (cells & upper) << offset

    def opening(self, given: Iterable[tuple[int, Pair]]) -> Options:
        """The options before any rule, with some steps, from 1, on their cells."""
        places = [self.cells] * self.steps
        for step, cell in given:
            places[step - 1] &= self.bit(cell)
        table = int("".join([f"{cells:0{self.lane}b}" for cells in reversed(places)]), 2)
        corners = corner_moves(self.problem.board) if self.problem.structured else ()
        return Options(table, self.moves, self.moves_of(corners))


Rule = Callable[[BitTables, Options], Options]


def _with_at_least(sets: Iterable[int]) -> tuple[int, int, int]:
    """The cells that are in at least one, two and three of some sets."""
    once = twice = thrice = 0
    for cells in sets:
        once, twice, thrice = once | cells, twice | once & cells, thrice | twice & cells
    return once, twice, thrice


def within_reach(tables: BitTables, options: Options) -> Options:
    """The options in which a step is a usable move from the steps before and after it."""
    places, usable, kept = options
    reach = reduce(or_, tables.landings(places, tables.move_tables(usable)))
    places &= (tables.before(reach) | tables.first) & (tables.after(reach) | tables.last)
    return Options(places, usable, kept)


def not_taken(tables: BitTables, options: Options) -> Options:
    """The options in which no step is on a cell that another has taken."""
    places, usable, kept = options
    undecided = places & tables.unplaced(places)
    placed = places ^ undecided
    taken, twice = tables.at_several_steps(placed)
    if twice:
        raise ContradictionError(placed & tables.at_every_step(twice))
    return Options(placed | undecided & tables.at_every_step(tables.cells ^ taken), usable, kept)


def only_step(tables: BitTables, options: Options) -> Options:
    """The options in which a cell that only one step can be on holds that step."""
    places, usable, kept = options
    once, twice = tables.at_several_steps(places)
    held = places & tables.at_every_step(once ^ twice)
    steps = tables.steps_in(held)
    if once != tables.cells or (steps & tables.ones).bit_count() < (once ^ twice).bit_count():
        raise ContradictionError
    return Options(places ^ places & steps | held, usable, kept)


def two_neighbours(tables: BitTables, options: Options) -> Options:
    """The options in which a step is reached from one cell, and left to another."""
    places, usable, kept = options
    once = twice = 0
    for near in tables.landings(
        tables.before(places) | tables.after(places), tables.move_tables(usable)
    ):
        once, twice = once | near, twice | once & near
    return Options(places & (twice | tables.first | tables.last), usable, kept)


def joins_steps(tables: BitTables, options: Options) -> Options:
    """The options without the moves that join no two successive steps."""
    places, usable, kept = options
    beside = tables.before(places) | tables.after(places)
    used = (tables.at_any_step(places & beside >> offset) for offset in tables.offsets)
    return Options(places, tuple(map(int.__and__, usable, used)), kept)


def two_moves(tables: BitTables, options: Options) -> Options:
    """The options in which every cell but the ends makes exactly two moves.

    A cell that has just two keeps both, and one that has kept two drops its others.
    """
    places, usable, kept = options
    ends = 0 if tables.is_closed else tables.at(places, 0) | tables.at(places, tables.steps - 1)

    def touching(cells: int, moves: MoveSets) -> MoveSets:
        return tuple(m & (cells | cells >> at) for at, m in zip(tables.offsets, moves, strict=True))

    _, two, three = _with_at_least(tables.landings(tables.cells, usable))
    kept = tuple(map(or_, kept, touching(two & ~three & ~ends, usable)))
    _, two, three = _with_at_least(tables.landings(tables.cells, kept))
    if three or any(must & ~may for must, may in zip(kept, usable, strict=True)):
        raise ContradictionError
    spare = touching(two, usable)
    return Options(
        places, tuple(u ^ s | k for u, s, k in zip(usable, spare, kept, strict=True)), kept
    )


def stays_open(tables: BitTables, options: Options) -> Options:
    """The options in which the ends of an open tour are not a knight's move apart."""
    places, usable, kept = options
    ends = 0, tables.steps - 1
    for known, other in (ends, ends[::-1]) if tables.problem.type is OPEN else ():
        if (cell := tables.at(places, known)).bit_count() == 1:
            near = reduce(or_, tables.landings(cell, tables.moves))
            places ^= places & near << other * tables.lane
    return Options(places, usable, kept)


def along_kept_moves(tables: BitTables, options: Options) -> Options:
    """The options in which the two cells of a kept move hold successive steps."""
    places, usable, kept = options
    beside = tables.before(places) | tables.after(places)
    for offset, upper in zip(tables.offsets, tables.move_tables(kept), strict=True):
        unmatched = upper ^ upper & beside >> offset | (upper ^ upper & beside) << offset
        places ^= places & unmatched
    return Options(places, usable, kept)


# The rules of an easy puzzle, those of a medium one, and all that the search uses.
FIRST_RULES: Sequence[Rule] = (within_reach, not_taken, only_step)
PLAYERS_RULES: Sequence[Rule] = (*FIRST_RULES, two_neighbours, joins_steps, two_moves)
ALL_RULES: Sequence[Rule] = (*PLAYERS_RULES, along_kept_moves, stays_open)


def deduced(tables: BitTables, options: Options, rules: Sequence[Rule] = ALL_RULES) -> Options:
    """The options once the rules change nothing more, or else ContradictionError."""
    idle = 0
    while True:
        for rule in rules:
            tables.deductions += tables.cost
            narrowed = rule(tables, options)
            idle, options = idle + 1 if narrowed == options else 0, narrowed
            if idle == len(rules):
                return options
