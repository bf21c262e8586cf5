"""`backtrack` against the function that a student would write. Each function yields rows."""

from collections import deque

from tests.benchmarks.measure import Row, best
from tests.naive_backtracking import JUMPS
from towertour import Board, backtrack


def recursive_search(n):
    """The textbook's search from a corner. It yields nothing, and only fills a grid."""
    grid = [[-1] * n for _ in range(n)]

    def extend(x, y, step):
        grid[y][x] = step
        if step == n * n - 1:
            return True
        for dx, dy in JUMPS:
            a, b = x + dx, y + dy
            if 0 <= a < n and 0 <= b < n and grid[b][a] < 0 and extend(a, b, step + 1):
                return True
        grid[y][x] = -1
        return False

    return extend(0, 0, 0)


def backtracking():
    for n, runs in ((3, 99), (4, 25), (5, 25), (6, 7), (8, 2)):
        board = Board(n)
        ours, theirs = best(
            lambda board=board: deque(backtrack(board, (0, 0)), maxlen=0),
            lambda n=n: recursive_search(n),
            runs=runs,
        )
        most = 2 if n > 3 else None  # 15 placements measure the setting up, not the search
        yield Row(f"`backtrack` on {n}x{n}", ours, "a plain recursive function", theirs, most)


BACKTRACKING = [backtracking]
