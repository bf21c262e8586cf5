"""The player in a real browser. What is on the screen is measured, and held against a replay."""

from importlib.resources import files

import pytest

from tests import naive
from tests.pages.looking import after, caption, cells_on, middle, press, seen, settle, towers_on
from towertour import (
    Board,
    HanoiSolution,
    LimitError,
    Move,
    Towers,
    format_tour,
    knight_tour,
    player,
    validate_hanoi,
    validate_tour,
    warnsdorff,
)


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


def set_clock(page, milliseconds):
    """Stops the page's clock at a time, and lets the page draw all that is due."""
    page.evaluate("now => { performance.now = () => now }", milliseconds)
    settle(page)


@pytest.mark.parametrize(
    ("motion", "midway"), [("reduce", [[], [0], []]), ("no-preference", [[], [], []])]
)
def test_a_disk_glides_unless_motion_is_reduced_even_as_the_window_changes(show, motion, midway):
    page = show(player(HanoiSolution(1)), motion=motion)
    page.get_by_label("Speed").select_option("1")
    set_clock(page, 0)
    press(page, "Play")
    page.set_viewport_size({"width": 1000, "height": 600})
    set_clock(page, 350)
    assert towers_on(page) == midway
    set_clock(page, 1000)
    assert towers_on(page) == [[], [0], []]


def test_a_report_on_scattered_disks_stops_on_its_first_fault(show):
    start, moves = [[2], [0], [1]], [(1, 2), (0, 1), (1, 2), (2, 0)]
    report = validate_hanoi(moves, start=start, goal=Towers.stacked(3, 1))
    page = show(player(report))
    assert page.inner_text("h1").startswith("invalid")
    assert (towers_on(page), page.is_visible("#ending"), seen(page, "move")) == (start, False, [])
    page.keyboard.press("End")
    assert towers_on(page) == after(moves[:2], start)
    assert caption(page) == "Move 3 of 4: disk 2 from 1 to 2"
    assert report.violations[0].message in page.inner_text("#ending")
    assert len(seen(page, "move")) == 1


@pytest.mark.parametrize(
    "names",
    [("left", "middle", "right"), ("Left", "Centre", "Right"), ("leftmost", "spare", "rightmost")],
)
@pytest.mark.parametrize("order", [(0, 2, 1), (2, 1, 0), (1, 0, 2)])
def test_towers_called_left_and_right_stand_there(show, names, order):
    source, spare, target = (names[at] for at in order)
    page = show(player(validate_hanoi([(source, spare), (source, target)], 3)))
    page.keyboard.press("End")
    assert [name["text"] for name in sorted(seen(page, "name"), key=middle)] == list(names)
    stacks = {source: [2], spare: [0], target: [1]}
    assert towers_on(page) == [stacks[name] for name in names]


def test_a_report_on_a_tour_stops_on_its_first_fault(show):
    page = show(player(validate_tour("a1 b3 c5 c4 e5 a1", 5)))
    assert seen(page, "fault") == seen(page, "wrong-move") == []
    page.keyboard.press("End")
    assert caption(page) == "Step 4 of 6: c5 to c4"
    assert page.locator("#ending p").all_inner_texts() == [
        "line 1: step 4, c5 to c4, is not a knight's move",
        "line 1 read as squares",
    ]
    assert list(cells_on(page, "knight", 5)) == list(cells_on(page, "fault", 5)) == [(2, 1)]


@pytest.mark.parametrize(
    ("report", "words"),
    [
        (validate_hanoi([(0, 1), (0, 1)], 2), "Move 2 of 2: disk 2 from A to B"),
        (validate_hanoi([Move(2, 0, 1)], 3), "Move 1 of 1: disk 3 from A to B"),
        (validate_hanoi([(0, 1), (2, 1)], 2), "Move 2 of 2: from C to B"),
        (validate_hanoi("A -> B\nX -> B", 2, towers=list("ABC")), "Move 2 of 2: from X to B"),
        (validate_tour("1 . .\n. . 2\n. 2 .", 3), ": repeated on c2 and b1"),
        (validate_tour("1 . .\n. . 2\n4 . .", 3), ": wrongly numbered"),
    ],
)
def test_a_fault_s_caption_says_what_the_answer_did(show, report, words):
    page = show(player(report, letters=True))
    page.keyboard.press("End")
    assert caption(page).endswith(words)


@pytest.mark.parametrize("thing", [HanoiSolution(0), validate_tour(""), HanoiSolution(1)], ids=repr)
def test_play_is_disabled_only_where_there_is_no_step(show, thing):
    page = show(player(thing))
    for control in ("#play", "#slider", "#speed"):
        assert page.is_enabled(control) == (thing == HanoiSolution(1))


def test_the_knight_makes_no_move_that_nobody_wrote(show):
    page = show(player(validate_tour("1. a1-b3\n2. b3-c5\n3. d5-e7", 8)))
    page.keyboard.press("End")
    assert caption(page).endswith(": d5 to e7")
    assert "leaves from d5, but the knight is on c5" in page.inner_text("#ending")
    assert "c5 to e7" not in page.inner_text("main")
    assert list(cells_on(page, "knight", 8)) == [(2, 3)]
    assert list(cells_on(page, "fault", 8)) == [(3, 3)]
    assert len(seen(page, "wrong-move")) == 1


@pytest.mark.parametrize("last", ["e4", "e5"])
def test_a_tour_s_page_says_what_was_passed_over_and_that_there_are_more_answers(show, last):
    text = (
        f"First try:\n\na1 c2 e3\n\nFinal answer:\n\n1. a1\n2. b3 (a good cell)\n3. c5\n4. {last}"
    )
    report = validate_tour(text, 5)
    page = show(player(report))
    page.keyboard.press("End")
    notes = [line.strip() for line in str(report).splitlines()[-2:]]
    assert [note.split()[0] for note in notes] == ["passed", "this"]
    assert page.locator("#ending p").all_inner_texts()[-2:] == notes


def test_the_unvisited_cells_are_marked_at_the_end(show):
    cells = list(knight_tour(5))
    page = show(player(validate_tour(cells[:-3], 5)))
    assert seen(page, "unvisited") == []
    page.keyboard.press("End")
    assert set(cells_on(page, "unvisited", 5)) == set(cells[-3:])


@pytest.mark.parametrize(
    ("kind", "demand", "part"),
    [("open", "closed", "missing-move"), ("closed", "open", "closing-move")],
)
def test_a_missing_or_unwanted_closing_move_is_marked(show, kind, demand, part):
    tour = knight_tour(6, type=kind)
    page = show(player(validate_tour("\n".join(format_tour(tour, "algebraic")), 6, type=demand)))
    assert seen(page, part) == seen(page, "fault") == []
    page.keyboard.press("End")
    (board,), (move,) = seen(page, "board"), seen(page, part)
    spans = [round(move[side] / board[side] * 6) for side in ("width", "height")]
    assert spans == [abs(a - b) for a, b in zip(tour[0], tour[-1], strict=True)]
    assert list(cells_on(page, "fault", 6)) == [tour[-1]]


def test_space_pauses_after_a_speed_was_chosen(show):
    page = show(player(HanoiSolution(6)))
    press(page, "Play")
    page.get_by_label("Speed").focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Space")
    assert page.get_by_label("Speed").input_value() == "2"
    assert page.get_by_role("button", name="Play").count() == 1
    assert not page.evaluate("document.querySelector('select').matches(':open')")


def test_after_back_in_the_browser_the_slider_and_the_picture_agree(show):
    moves = list(HanoiSolution(3))
    page = show(player(HanoiSolution(3)))
    page.get_by_role("slider").fill("5")
    page.goto("about:blank")
    page.go_back()
    page.wait_for_timeout(200)  # a browser restores its controls some time after the load
    step = int(page.get_by_role("slider").input_value())
    assert towers_on(page) == after(moves[:step], naive.stacked(3, 0))
    assert caption(page).startswith(f"Move {step} " if step else "Start")


@pytest.mark.parametrize("speed", ["4", "64"])
def test_while_playing_the_counts_never_blink_and_agree_with_their_list(show, speed):
    watch = """() => new Promise(done => {
        const texts = query => [...document.querySelectorAll(query)].map(e => e.textContent);
        const sights = [];
        const look = () => {
            sights.push([texts("[data-part=onward]"), texts("#lines li")]);
            if (document.getElementById("slider").value < 6) requestAnimationFrame(look);
            else done(sights);
        };
        document.getElementById("play").click();
        look();
    })"""
    page = show(player(Board(20, 20)), motion="no-preference")
    page.get_by_label("Speed").select_option(speed)
    sights = page.evaluate(watch)
    assert len({tuple(lines) for _, lines in sights}) > 1
    for counts, lines in sights:
        assert sorted(counts) == [line[-1] for line in lines] != []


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
        validate_hanoi("", 3),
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
        assert fault.message in page.inner_text("#ending")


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
    page = show(player(validate_hanoi("A->B, A->C, B->C", 2)))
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


@pytest.mark.parametrize("script", ["player.js", "view.js"])
def test_the_scripts_are_short(script):
    assert len((files("towertour._pages") / script).read_text().splitlines()) <= 200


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
