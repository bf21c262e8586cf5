"""The player on a phone, on the same on its side, and on a projector."""

from functools import cache
from itertools import pairwise

import pytest

from tests.pages.looking import caption, cells_on, middle, press, seen
from towertour import Board, HanoiSolution, knight_tour, player, validate_hanoi, validate_tour

SCREENS = {
    "phone": (390, 844),
    "phone under a browser's bars": (390, 664),
    "phone on its side": (844, 390),
    "the same under a bar": (844, 330),
    "projector": (1280, 720),
    "old projector": (1024, 768),
}
on_every_screen = pytest.mark.parametrize("size", SCREENS.values(), ids=SCREENS)

SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("main *")]
    .filter(e => [...e.childNodes].some(node => node.nodeType == Node.TEXT_NODE))
    .filter(e => e.getClientRects().length)
    .map(e => parseFloat(getComputedStyle(e).fontSize) * (e.getScreenCTM?.().d ?? 1)))"""
# The texts of a part that nothing covers or cuts off, with their middles.
LEGIBLE = """part => [...document.querySelectorAll(`[data-part="${part}"] text`)].flatMap(text => {
    const box = text.getBoundingClientRect(), y = box.y + box.height / 2;
    const shows = x => document.elementFromPoint(x, y) === text;
    return shows(box.left + 1) && shows(box.right - 1)
        ? [[text.textContent, box.x + box.width / 2, y]] : [];
})"""
HIDDEN_ENTRIES = """() => {
    const words = document.getElementById("words").getBoundingClientRect();
    const boxes = [...document.querySelectorAll("#words li, #words p")]
        .filter(entry => entry.offsetParent).map(entry => entry.getBoundingClientRect());
    return [boxes.filter(box => box.top < words.top - 1).length,
            boxes.filter(box => box.bottom > words.bottom + 1).length];
}"""


def fits(page, size):
    return page.evaluate(
        "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    ) == list(size)


@on_every_screen
def test_towers_and_disks_are_named_at_10_pixels_or_more(show, size):
    stranger = validate_hanoi("A -> B\nX -> Y", 10, towers=list("ABCDEFGH"))
    solutions = [HanoiSolution(10, towers=towers) for towers in (3, 4, 5, 8)]
    for thing in [*solutions, HanoiSolution(2, towers=8), stranger]:
        page = show(player(thing, letters=True), size=size)
        page.keyboard.press("End")
        assert page.evaluate(SMALLEST_TEXT) >= 10
        assert len(page.evaluate(LEGIBLE, "disk")) == thing.disks
        assert fits(page, size)


@cache
def tall_page(disks, names):
    """A page on which the smallest disks move, and then the largest."""
    start = [[disks - 1], list(range(disks - 2, -1, -1)), *[[]] * (len(names) - 2)]
    moves = [(names[1], names[-1]), (names[1], names[0]), (names[0], names[1])]
    moves.append((names[0], names[2]))
    return player(validate_hanoi(moves, start=start, towers=list(names)))


@pytest.mark.parametrize("size", [(390, 664), (320, 480), (844, 330), (1920, 1080)], ids=str)
@pytest.mark.parametrize(
    ("disks", "names"),
    [
        (13, "ABCD"),
        (64, "ABCDEFGH"),
        (64, tuple(f"tower {n}" for n in range(16))),
        (40, ("origin", "helper", "destination", "extra")),
    ],
)
def test_at_any_size_the_names_and_the_moving_disk_s_number_are_10_pixels(show, size, disks, names):
    page = show(tall_page(disks, names), size=size)
    for moving in (0, 1, 1, disks - 1):
        page.keyboard.press("ArrowRight")
        assert f"disk {moving} from" in caption(page)
        assert page.evaluate(SMALLEST_TEXT) >= 10
        assert str(moving) in [text for text, _, _ in page.evaluate(LEGIBLE, "disk")]
    assert len(page.evaluate(LEGIBLE, "name")) == len(names)
    labels, room = seen(page, "name"), page.locator("#picture").bounding_box()
    assert all(a["right"] <= b["left"] + 1 for a, b in pairwise(labels))
    assert labels[0]["bottom"] <= room["y"] + room["height"]
    assert fits(page, size)


def test_13_disks_keep_all_their_numbers_on_a_phone(show):
    page = show(player(HanoiSolution(13, towers=4)), size=(390, 664))
    assert len(page.evaluate(LEGIBLE, "disk")) == 13
    assert page.evaluate(SMALLEST_TEXT) >= 10


@cache
def tour_and_page(width, height, with_clues):
    tour = knight_tour(width, height)
    if with_clues:
        tour = knight_tour(width, height, clues={tour[at]: at + 1 for at in range(0, tour.size, 2)})
    return tour, player(tour, letters=True)


@pytest.mark.parametrize("screen", ["phone", "phone on its side", "projector"])
@pytest.mark.parametrize(
    "board",
    [
        (8, 8, False),
        (10, 10, True),
        (26, 26, False),
        (50, 50, False),
        (3, 300, False),
        (300, 3, False),
    ],
    ids=str,
)
def test_the_knight_its_counts_and_its_cell_s_labels_show_at_10_pixels_or_more(show, screen, board):
    (tour, html), size = tour_and_page(*board), SCREENS[screen]
    page = show(html, size=size)
    for step in (0, tour.size // 3, tour.size // 3 + 1, tour.size - 3):
        page.get_by_role("slider").fill(str(step))
        assert page.evaluate(SMALLEST_TEXT) >= 10
        assert list(cells_on(page, "knight", board[0])) == [tour[step]]
        assert len(page.evaluate(LEGIBLE, "onward")) == page.locator("#lines li").count()
        x, y = middle(seen(page, "knight")[0])
        (file,) = (text for text, at, _ in page.evaluate(LEGIBLE, "columns") if abs(at - x) < 9)
        (rank,) = (text for text, _, at in page.evaluate(LEGIBLE, "rows") if abs(at - y) < 9)
        assert caption(page).endswith(f" {file}{rank}")
    assert fits(page, size)


@on_every_screen
def test_a_chessboard_shows_whole_and_a_large_board_at_the_press_of_a_button(show, size):
    def is_whole():
        (board,), room = seen(page, "board"), page.locator("#picture").bounding_box()
        return all(
            room[start] <= board[start] and board[start] + board[side] <= room[start] + room[side]
            for start, side in (("x", "width"), ("y", "height"))
        )

    page = show(tour_and_page(8, 8, False)[1], size=size)
    assert (is_whole(), page.is_visible("#whole")) == (True, False)
    page = show(player(Board(30, 30)), size=size)
    for expected, label in [
        (False, "Whole board"),
        (True, "Follow knight"),
        (False, "Whole board"),
    ]:
        assert is_whole() == expected
        press(page, label)


@pytest.mark.parametrize("size", [(360, 560), (320, 480)], ids=str)
def test_a_small_phone_shows_every_control_and_the_knight_on_a_whole_large_board(show, size):
    page = show(player(Board(50)), size=size)
    page.get_by_role("slider").fill("900")
    assert page.get_attribute("#ring", "r") == "0"
    (cell,) = cells_on(page, "knight", 50)
    for label in ("Whole board", "Follow knight", "Whole board"):
        button = page.get_by_role("button", name=label)
        assert button.evaluate("e => e.scrollWidth <= e.clientWidth && e.scrollHeight <= 44")
        assert button.bounding_box()["y"] == page.locator("#play").bounding_box()["y"]
        assert fits(page, size)
        button.click()
    assert page.locator("#ring").bounding_box()["width"] > 20
    assert list(cells_on(page, "knight", 50)) == [cell]


def test_turning_the_phone_keeps_the_text_large(show):
    page = show(player(Board(30, 30)), size=SCREENS["phone"])
    page.set_viewport_size({"width": 844, "height": 390})
    page.wait_for_function(f"({SMALLEST_TEXT})() >= 10")
    assert len(page.evaluate(LEGIBLE, "onward")) == 2


@pytest.mark.parametrize("size", [SCREENS["phone"], SCREENS["phone on its side"]])
def test_a_phone_has_room_for_ten_open_calls_or_eight_onward_moves(show, size):
    for thing, options, count in [
        (HanoiSolution(10), {}, 10),
        (Board(30, 30), {"start": "p15"}, 8),
    ]:
        page = show(player(thing, **options), size=size)
        page.get_by_role("slider").fill(str(int(count == 10)))
        assert (page.locator("#lines li").count(), page.evaluate(HIDDEN_ENTRIES)) == (count, [0, 0])
        assert page.locator(".more:visible").count() == 0


def test_a_list_says_how_many_of_its_entries_are_out_of_sight(show):
    page = show(player(HanoiSolution(10)), size=(375, 560))
    page.keyboard.press("ArrowRight")
    above, below = page.evaluate(HIDDEN_ENTRIES)
    assert (page.locator(".more:visible").inner_text(), below) == (f"↑ {above} more", 0)
    page.evaluate("document.getElementById('words').scrollTop = 0")
    page.get_by_text(f"↓ {page.evaluate(HIDDEN_ENTRIES)[1]} more").wait_for()

    rows = [[0] * 21 for _ in range(21)]
    rows[10][10] = 1
    page = show(player(validate_tour(rows)), size=(320, 560))
    assert (
        page.locator(".more:visible").inner_text() == f"↓ {page.evaluate(HIDDEN_ENTRIES)[1]} more"
    )
