"""The lesson on backtracking, held frame by frame against a recursive search."""

from itertools import islice, pairwise

import pytest

from tests import naive
from tests.naive_backtracking import search
from tests.pages.looking import caption, cells_on, middle, seen
from tests.pages.test_screens import SMALLEST_TEXT, fits, on_every_screen
from towertour import Board, HanoiSolution, LimitError, player


def lesson(board, **options):
    return player(board, method="backtracking", letters=True, **options)


def check_frame(page, board, path, tried):
    """The board shows the path, the knight and the cells that were tried."""
    assert cells_on(page, "step", board.width) == {c: str(n) for n, c in enumerate(path, 1)}
    assert list(cells_on(page, "knight", board.width)) == path[-1:]
    (box,), lines = seen(page, "board"), map(middle, seen(page, "path"))
    unit = box["width"] / board.width
    assert sorted(
        (round(2 * (x - box["x"]) / unit - 1), round(2 * (y - box["y"]) / unit - 1))
        for x, y in lines
    ) == sorted((a[0] + b[0], a[1] + b[1]) for a, b in pairwise(path))
    free = {cell for cell in board if naive.is_jump(cell, path[-1]) and cell not in path}
    is_dead_end = not free and len(path) < board.size
    badges = cells_on(page, "onward", board.width)
    assert set(badges) == ({path[-1]} if is_dead_end else free)
    assert {cell for cell, sign in badges.items() if sign == "×"} == set(tried)
    assert ("Dead end" in page.inner_text("#lines")) == is_dead_end


@pytest.mark.parametrize(
    ("board", "start", "fewest_first", "ending"),
    [
        (Board(4, 3), "a1", False, "The search finds a tour after 62 placements."),
        (Board(3), "a3", False, "No tour starts on a3: all is tried after 15 placements."),
        (Board(4, 3, holes=["a3", "d1"]), "b2", True, "placements."),
        (Board(3), "b2", False, "No tour starts on b2: all is tried after 1 placement."),
        (Board(1), "a1", True, "The search finds a tour after 1 placement."),
    ],
    ids=repr,
)
def test_every_step_is_that_of_a_recursive_search(show, board, start, fewest_first, ending):
    page = show(lesson(board, start=start, fewest_first=fewest_first), size=(390, 664))
    states = list(search(set(board), [board.cell(start)], fewest_first=fewest_first))
    assert page.get_by_role("slider").get_attribute("max") == str(len(states) - 1)
    placements = 0
    for (path, tried), (after, _) in pairwise([*states, ([], [])]):
        check_frame(page, board, path, tried)
        here = board.square(path[-1])
        if tried:
            retreat = f"Retreat from {board.square(tried[-1])} to {here}"
            assert caption(page).startswith(f"{retreat}, after {placements} placement")
        else:
            placements += 1
            assert caption(page).startswith(f"Placement {placements}: step {len(path)}, ")
            assert caption(page).endswith(here)
        entries = page.locator("#lines li").all_inner_texts()
        assert [e[:2] for e in entries if e.endswith(": tried")] == list(map(board.square, tried))
        following = list(map(board.square, after[len(path) :]))
        assert [e[:2] for e in entries if e.endswith(": next")] == following
        assert page.is_visible("#ending") == (not after)
        page.keyboard.press("ArrowRight")
    assert page.inner_text("#ending").endswith(ending)


def test_a_long_search_shows_its_beginning_and_says_so(show):
    board, page = Board(8), show(lesson(Board(8)))
    assert page.inner_text("h1").endswith("the first 1,023 placements")
    last = int(page.get_by_role("slider").get_attribute("max"))
    *states, (_, unshown) = islice(search(set(board), [(0, 0)]), last + 2)
    assert (sum(not tried for _, tried in states), unshown) == (1023, [])
    for step in (last // 2, 40, last):
        page.get_by_role("slider").fill(str(step))
        check_frame(page, board, *states[step])
    assert page.inner_text("#ending").startswith("The search goes on.")


def test_fewest_first_shows_the_counts_that_it_goes_by(show):
    page = show(lesson(Board(8), start="b1", fewest_first=True))
    assert page.inner_text("#lines li.marked") == "a3 has 3: next"
    assert cells_on(page, "onward", 8) == {(0, 5): "3", (3, 6): "5", (2, 5): "7"}


@on_every_screen
def test_a_lesson_s_least_text_is_10_pixels(show, size):
    for board in (Board(4, 3), Board(8), Board(12)):
        page = show(lesson(board), size=size)
        for step in ("5", "50", page.get_by_role("slider").get_attribute("max")):
            page.get_by_role("slider").fill(step)
            assert page.evaluate(SMALLEST_TEXT) >= 10
        assert fits(page, size)


@pytest.mark.parametrize(
    ("thing", "options", "error", "message"),
    [
        (Board(5), {"method": "dfs"}, ValueError, "'warnsdorff' or 'backtracking'"),
        (Board(5), {"fewest_first": True}, ValueError, "only for method="),
        (HanoiSolution(2), {"method": "backtracking"}, ValueError, "method is only for a Board"),
        (Board(10**9), {"method": "backtracking"}, LimitError, "2,500"),
    ],
)
def test_a_wrong_request_names_its_cause(thing, options, error, message):
    with pytest.raises(error, match=message):
        player(thing, **options)
