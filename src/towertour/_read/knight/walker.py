"""Walk the cells of a text piece by piece, to tell where one list ends and the next begins."""

from collections.abc import Sequence
from itertools import groupby

from towertour._knight.cell import Pair, is_knight_move


class CellWalker:
    """Where moves have a from and a to, a cell that is said twice in a row counts once."""

    def __init__(self, cells: Sequence[Pair], size: int | None) -> None:
        self._cells, self._size = cells, size or len(set(cells))
        self._has_repeats = 4 * len(list(groupby(cells))) < 3 * len(cells)
        self.begin()

    def begin(self) -> None:
        self._visited: dict[Pair, None] = {}
        self._last: Pair | None = None
        self.is_faulty = self.is_finished = False

    def take(self, piece: slice) -> None:
        cells = self._cells[piece]
        self.is_faulty = self.is_faulty or self.reach(piece) < len(cells)
        self._visited |= dict.fromkeys(cells)
        self._last = cells[-1]
        self.is_finished = not self.is_faulty and len(self._visited) >= self._size

    def reach(self, piece: slice, afresh: bool = False) -> int:
        last, visited = (None, {}) if afresh else (self._last, self._visited)
        closing = next(iter(visited)) if self.is_finished and not afresh else None
        new, may_overlap = set[Pair](), piece.stop - piece.start > 1 and not self.is_whole(piece)
        for at, cell in enumerate(cells := self._cells[piece]):
            is_free = cell not in new and (cell not in visited or cell == closing)
            is_legal = is_free and (last is None or is_knight_move(last, cell))
            if not (is_legal or (cell == last and (self._has_repeats or (may_overlap and not at)))):
                return at
            new.add(last := cell)
        return len(cells)

    def is_whole(self, piece: slice) -> bool:
        return 4 * len(list(groupby(self._cells[piece]))) > 3 * self._size > 3

    def starts_afresh(self, piece: slice) -> bool:
        if len(self._visited) >= self._size - 1 and piece.stop - piece.start > 1:
            return True
        ahead = set(self._cells[piece.start : piece.start + 4]) - {self._last}
        return len(ahead & self._visited.keys()) > 1
