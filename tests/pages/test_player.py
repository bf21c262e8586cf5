"""The player in a real browser. What is on the screen is measured, and held against a replay."""

from importlib.resources import files

import pytest

from tests import naive
from towertour import (
    Board,
    HanoiSolution,
    LimitError,
    Towers,
    knight_tour,
    player,
    validate_hanoi,
    validate_tour,
    warnsdorff,
)

SEEN = """part => [...document.querySelectorAll(`[data-part="${part}"]`)]
    .filter(shape => getComputedStyle(shape).opacity > 0)
    .filter(shape => getComputedStyle(shape.parentNode).opacity > 0)
    .map(shape => ({text: shape.textContent, ...shape.getBoundingClientRect().toJSON()}))"""


def seen(page, part):
    page.evaluate("new Promise(requestAnimationFrame)")
    return page.evaluate(SEEN, part)


def middle(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def towers_on(page, first_disk=0):
    disks = sorted(seen(page, "disk"), key=lambda disk: -disk["y"])
    return [
        [int(d["text"]) - first_disk for d in disks if abs(middle(d)[0] - middle(peg)[0]) < 2]
        for peg in seen(page, "peg")
    ]


def cells_on(page, part, width):
    (board,) = seen(page, "board")
    unit = board["width"] / width
    middles = [(middle(shape), shape["text"]) for shape in seen(page, part)]
    return {((x - board["x"]) // unit, (y - board["y"]) // unit): text for (x, y), text in middles}


def after(moves, towers):
    towers = [list(tower) for tower in towers]
    for *_, source, target in moves:
        towers[target].append(towers[source].pop())
    return towers


def caption(page):
    return page.inner_text("#caption")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click(force=True)


def through_every_control(page, last):
    """Yields the step that each should lead to."""
    yield 0
    for name, step in [("Back", 0), ("Forward", 1), ("Forward", 2), ("Back", 1), ("Last", last)]:
        press(page, name)
        yield step
    for key, step in [
        ("ArrowRight", last),
        ("ArrowLeft", last - 1),
        ("Home", 0),
        ("ArrowRight", 1),
    ]:
        page.keyboard.press(key)
        yield step
    page.get_by_role("slider").fill(str(last // 2))
    yield last // 2
    page.keyboard.press("ArrowRight")  # once, though the slider has the focus
    yield last // 2 + 1
    press(page, "First")
    yield 0
    page.get_by_label("Speed").select_option("0.5")
    press(page, "Play")
    page.keyboard.press("Space")
    yield 1
    page.get_by_role("slider").fill(str(last - 4))
    page.get_by_label("Speed").select_option("64")
    page.keyboard.press("Space")
    page.get_by_role("button", name="Last", disabled=True).wait_for()
    assert page.get_by_role("button", name="Play").count() == 1
    yield last


@pytest.mark.parametrize(("disks", "size"), [(4, (375, 667)), (10, (1280, 720))])
def test_every_control_leads_to_the_position_of_a_replay(show, disks, size):
    solution = HanoiSolution(disks, "A", "C")
    page, moves = show(player(solution, letters=True), size=size), list(solution)
    for step in through_every_control(page, len(moves)):
        assert towers_on(page, 1) == after(moves[:step], naive.stacked(disks, 0))
        calls = solution.calls(step - 1) if step else ()
        assert page.locator("#lines li").all_inner_texts() == [
            f"{n} disk{'s' * (n > 1)} from {'ABC'[a]} to {'ABC'[b]}" for n, a, b in calls
        ]
        disk, source, target = moves[step - 1]
        move = f"disk {disk + 1} from {'ABC'[source]} to {'ABC'[target]}"
        expected = f"Move {step:,} of {len(moves):,}: {move}" if step else "Start"
        assert caption(page).startswith(expected)
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]
    assert page.evaluate("document.documentElement.scrollHeight") == size[1]


@pytest.mark.parametrize("board", [Board(6, 5, holes=["a1"]), Board(30, 30)], ids=repr)
def test_every_control_leads_the_knight_to_its_cell_with_its_onward_moves(show, board):
    tour = knight_tour(board, type="open")
    page, cells = show(player(tour)), [tuple(cell) for cell in tour]
    for step in through_every_control(page, len(cells) - 1):
        assert list(cells_on(page, "knight", board.width)) == [cells[step]]
        free = cells[step + 1 :]
        reach = [cell for cell in free if naive.is_jump(cell, cells[step])]
        onward = {a: str(sum(naive.is_jump(a, b) for b in free)) for a in reach}
        assert cells_on(page, "onward", board.width) == onward
        move = f"{cells[step - 1]} to {cells[step]}" if step else f"start on {cells[0]}"
        assert caption(page) == f"Step {step + 1} of {len(cells)}: {move}"
        assert len(seen(page, "step")) == (step + 1) * (board.width < 10)


def test_a_disk_glides_unless_motion_is_reduced(show):
    midway = """() => new Promise(done => {
        const disk = document.querySelectorAll("[data-part=disk]")[0], tops = new Set();
        document.getElementById("play").click();
        const look = () => {
            tops.add(Math.round(disk.getBoundingClientRect().top));
            performance.now() < until ? requestAnimationFrame(look) : done(tops.size > 1);
        };
        const until = performance.now() + 800;
        requestAnimationFrame(look);
    })"""
    for motion, glides in [("reduce", False), ("no-preference", True)]:
        page = show(player(HanoiSolution(1)), motion=motion)
        assert page.evaluate(midway) == glides
        assert towers_on(page) == [[], [0], []]


def test_a_report_on_scattered_disks_stops_on_its_first_fault(show):
    start, moves = [[2], [0], [1]], [(1, 2), (0, 1), (1, 2), (2, 0)]
    report = validate_hanoi(moves, start=start, goal=Towers.stacked(3, 1))
    page = show(player(report))
    assert page.inner_text("h1").startswith("invalid")
    assert (towers_on(page), page.is_visible("#ending"), seen(page, "move")) == (start, False, [])
    page.keyboard.press("End")
    assert (towers_on(page), caption(page)) == (after(moves[:2], start), "Move 3 of 4: from 1 to 2")
    assert report.violations[0].message in page.inner_text("#ending")
    assert len(seen(page, "move")) == 1


def test_a_report_on_a_tour_stops_on_its_first_fault(show):
    page = show(player(validate_tour("a1 b3 c5 c4 e5 a1", 5)))
    assert seen(page, "fault") == seen(page, "wrong-move") == []
    page.keyboard.press("End")
    assert caption(page) == "Step 4 of 6: c5 to c4"
    assert page.inner_text("#ending") == "line 1: step 4, c5 to c4, is not a knight's move"
    assert list(cells_on(page, "knight", 5)) == list(cells_on(page, "fault", 5)) == [(2, 1)]


def test_a_class_sees_warnsdorff_s_rule_get_stuck(show):
    walk = list(warnsdorff(Board(4, 4), "a1"))
    page = show(player(Board(4, 4), start="a1", letters=True))
    assert page.inner_text("h1").startswith("Warnsdorff's rule on a 4x4 board")
    assert (caption(page), seen(page, "unvisited")) == ("Step 1 of 16: start on a1", [])
    page.keyboard.press("End")
    assert "invalid" not in page.inner_text("main")
    assert f"stuck on {Board(4, 4).square(walk[-1])}" in page.inner_text("#ending")
    assert set(cells_on(page, "unvisited", 4)) == set(Board(4, 4)) - set(walk)
    assert page.inner_text("#lines") == f"Stuck, with {16 - len(walk)} cells left"


@pytest.mark.parametrize(
    "thing",
    [
        HanoiSolution(0),
        HanoiSolution(2, towers=4, variant="cyclic"),
        knight_tour(1),
        knight_tour(6),
        validate_hanoi(""),
        validate_hanoi("A -> B, A -> D", 2),
        validate_hanoi("A -> B\nA ->\nB -> C", 2),
        validate_tour(""),
        validate_tour("a1 b3 b9 ??? c2", 5),
        validate_tour([(0, 0), "?", (1, 2)], 5),
        validate_tour(["?", (1, 2)], 5),
        validate_tour(str(knight_tour(6)), 6, type="open"),
        validate_tour("1 4 7\n6 2 2\n3 8 5"),
    ],
    ids=repr,
)
def test_any_solution_or_report_plays_to_its_end(show, thing):
    page = show(player(thing))
    page.keyboard.press("End")
    assert caption(page) == page.get_by_role("slider").get_attribute("aria-valuetext") != ""
    for fault in getattr(thing, "violations", ())[:1]:
        assert fault.message in page.inner_text(
            "#ending" if page.locator("#picture svg").count() else "h1"
        )


def test_a_user_s_names_stay_text(show):
    name = "</script><img src=x onerror=console.log(1)><!--<script>\u2028\xe9&amp;"
    towers = [name, "b", "c"]
    html = player(validate_hanoi([(name, "b"), (name, "b")], 2, towers=towers))
    page = show(html)
    page.keyboard.press("ArrowRight")
    assert html.isascii()
    assert page.text_content("#caption") == f"Move 1 of 2: disk 0 from {name} to b"
    assert page.locator("img").count() == 0


def test_two_in_a_notebook_do_not_disturb_each_other(show):
    cells = [player(HanoiSolution(disks))._repr_html_() for disks in (2, 3)]
    page = show(f"<h1>Notes</h1>{''.join(cells)}", size=(1000, 1400))
    first, second = (page.frame_locator("iframe").nth(at) for at in (0, 1))
    second.get_by_role("button", name="Forward").click()
    page.keyboard.press("ArrowRight")
    second.get_by_text("Move 2 of 7").wait_for()
    assert first.locator("#caption").inner_text() == "Start: 0 of 3 moves made"
    assert page.evaluate("getComputedStyle(document.body).margin") == "8px"


def test_the_keyboard_alone_reaches_and_presses_the_buttons(show):
    page = show(player(validate_hanoi("A->B, A->C, B->C")))
    for key in ["Tab"] * 4 + ["Space", "Enter"]:
        page.keyboard.press(key)
    assert caption(page) == "Move 2 of 3: disk 2 from A to C"
    assert page.get_by_role("img").get_attribute("aria-label") == "A: [], B: [1], C: [2]"


def test_the_limits_are_those_of_the_animation():
    tours = knight_tour(51), knight_tour(10**9), Board(10**9, 10**9)
    for thing in (HanoiSolution(11), HanoiSolution(10**6), *tours):
        with pytest.raises(LimitError):
            player(thing)


def test_errors_name_the_cause():
    with pytest.raises(TypeError, match="HanoiSolution, a Tour, a Board or a report"):
        player(Towers.stacked(3))
    with pytest.raises(ValueError, match="start is only for a Board"):
        player(knight_tour(5), start="a1")
    with pytest.raises(ValueError, match="start must be on the 5x5 board"):
        player(Board(5, 5), start="h8")


def test_the_script_is_short():
    assert len((files("towertour._pages") / "player.js").read_text().splitlines()) <= 200


@pytest.mark.parametrize(
    ("report", "letters", "words", "labels"),
    [
        (validate_tour([[1, 0, 0], [0, 0, 2], [3, 0, 0]]), False, "to row 3 column 1", "123123"),
        (validate_tour([1, 6, 7], 3), False, "6 to 7", "+0+1+2036"),
        (validate_tour([(0, 0), (50, 50)], 3), True, "a3 to (50, 50)", "abc321"),
        (validate_tour("10. a1\n11. b3\n12. c1", 3), False, "Step 12 of 12", "abc321"),
    ],
)
def test_the_board_and_the_caption_share_one_notation(show, report, letters, words, labels):
    page = show(player(report, letters=letters))
    page.keyboard.press("End")
    assert words in caption(page)
    assert seen(page, "axes")[0]["text"] == labels
    assert caption(page).startswith(f"Step {seen(page, 'step')[0]['text']} ")
