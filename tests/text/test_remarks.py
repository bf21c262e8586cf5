"""A remark is no damage, and a margin is no column."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests import naive
from tests.text.answers import (
    ARROWS,
    CELLS,
    FOREIGN,
    GRID,
    LITERAL,
    MOVES,
    RIGHT,
    SQUARES,
    TOUR,
    TRIPLES,
    judge,
    nonsense,
    verdict_and_fault,
    visits,
    worded,
)
from towertour import knight_tour, solve_hanoi, validate_hanoi, validate_tour


def changed(text, at, form):
    lines = text.split("\n")
    return "\n".join([*lines[:at], form.replace("@", lines[at]), *lines[at + 1 :]])


BESIDE = ["@ (not really)", "@ [ok]", "@ - the big one", "@  # easy", "@ // so", "@    done!"]
BETWEEN = ["None\n@", "This frees the next one.\n@", "\nhalfway there\n\n@", "Note: @", "[fast] @"]


@pytest.mark.parametrize("form", BESIDE + BETWEEN)
@pytest.mark.parametrize("text", [RIGHT, ARROWS, FOREIGN, worded("{d} {s} {t}")], ids=range(4))
def test_a_remark_on_a_move_is_passed_over_unless_reading_is_strict(text, form):
    for at in range(form in BETWEEN, 6 + (form in BESIDE)):
        report = judge(changed(text, at, form))
        assert report.optimal, (at, str(report))
        assert report.remarks == (at + 1 + form.startswith("\n"),)
        assert judge(changed(text, at, form), strict=True).verdict == "unreadable"


@pytest.mark.parametrize("form", BESIDE + BETWEEN)
@pytest.mark.parametrize("wording", ["{s}", "({x}, {y})", "Paso {n}: va a {s}"])
def test_a_remark_on_a_cell_is_passed_over(wording, form):
    for at in (1, 12, 23, *[0, 24] * (form in BESIDE)):
        report = validate_tour(changed(visits(wording), at, form), 5)
        assert (report.tour, len(report.remarks)) == (TOUR, 1), (at, str(report))


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(f"{line} ({6 - at} moves left)" for at, line in enumerate(ARROWS.split("\n"))),
        "\n".join(f"{line} ({6 - at} left)" for at, line in enumerate(ARROWS.split("\n"))),
        "\n".join(f"{line} - {'why' * at}so" for at, line in enumerate(FOREIGN.split("\n"))),
        worded("{s}->{t}", joint=", ").replace("C->B", "C->B (at last)"),
        changed(RIGHT, 2, "@ (disk 3 is free now)"),
        changed(changed(RIGHT, 2, "│   └── @"), 3, "├── @"),
        RIGHT.replace("Move disk", "Ring").replace("from", "rolled from").replace("R", "Out: R", 1),
        "\n".join(f"{'  ' * (2 - d)}{'ABC'[s]} -> {'ABC'[t]}" for d, s, t in MOVES),
        "\n".join(
            f"{['small', 'medium', 'large'][d]}: {'ABC'[s]} -> {'ABC'[t]}" for d, s, t in MOVES
        ),
        f"It prints `{worded('{s}{t}', joint=' ')}`.",
        f"Here:\narray({[[d + 1, s + 1, t + 1] for d, s, t in MOVES]!s})".replace("],", "],\n   "),
    ],
)
def test_right_moves_are_found_among_remarks(text):
    assert judge(text).optimal, str(judge(text))


def trace(disks, source, target, spare, call, move):
    indent = "  " * (4 - disks)
    yield indent + call.format(n=disks, s=source, t=target, v=spare)
    if disks > 1:
        yield from trace(disks - 1, source, spare, target, call, move)
    yield indent + move.format(d=disks, s=source, t=target)
    if disks > 1:
        yield from trace(disks - 1, spare, target, source, call, move)


@pytest.mark.parametrize(
    "call",
    [
        "hanoi({n}, {s}, {t}, {v})",
        "hanoi({n}, '{s}', '{t}')",
        "-> Calling solve(n={n}, from={s}, to={t}, via={v})",
        "Move {n} disks from {s} to {t}",
        "enter n={n} {s} {t} {v}",
        "Calling hanoi with n={n} from {s} to {t}",
        "n={n} src={s} dst={t} aux={v}",
    ],
)
@pytest.mark.parametrize("move", ["Move disk {d} from {s} to {t}", "{s} -> {t}"])
@pytest.mark.parametrize("names", ["ACB", "132"])
def test_a_call_trace_is_judged_by_its_moves(call, move, names):
    lines, ends = list(trace(4, *names, call, move)), {"source": names[0], "target": names[1]}
    report = validate_hanoi("\n".join(lines), 4, **ends)
    assert report.optimal, str(report)
    report = validate_hanoi("\n".join(lines[:-1]), 4, **ends)
    assert verdict_and_fault(report) == ("invalid", "unsolved", None)


@pytest.mark.parametrize(
    "form",
    ["Never @", "@ and back again", "@ - from B to", "...\n@", "Dann C nach A\n@"],
)
def test_words_that_run_on_into_a_step_or_hold_one_are_damage(form):
    fault = (report := judge(changed(RIGHT, 3, form))).violations[0]
    assert (report.verdict, fault.kind, fault.line) == ("unreadable", "malformed", 4)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (changed(ARROWS, 3, "@ (disk 2)"), "not_on_top"),
        (worded("{s} -> {t} (Scheibe {d})").replace("3", "2"), "not_on_top"),
        (changed(ARROWS, 3, "@ (A: [], B: [2], C: [3, 1])"), "malformed"),
        (
            "\n".join(
                f"{line} ({'large' if 'B' in line else 'small'})" for line in ARROWS.split("\n")
            ),
            "not_on_top",
        ),
    ],
)
def test_what_is_in_a_step_s_own_notation_is_checked(text, kind):
    assert (judge(text).verdict, judge(text).violations[0].kind) == ("invalid", kind)


def test_a_report_names_its_remarks_and_quotes_the_first():
    text = "\n".join(f"{line} - {'ha' * at}" for at, line in enumerate(ARROWS.split("\n"), 1))
    report = judge(f"Hello.\n{text}\nBye.")
    assert report.as_dict()["remarks"] == [2, 3, 4, 5, 6, 7, 8]
    assert "on lines 2, 3, 4, 5, 6, 7 and 8: '- ha', '- haha', '- hahaha', ..." in str(report)
    assert judge(RIGHT).remarks == judge(worded("Now {s} goes to {t}")).remarks == ()
    assert judge("from,to,why\n" + worded("{s},{t},{n}").replace("3", "so")).remarks == (4,)
    assert judge(
        "[\n" + worded("('{s}', '{t}'),").replace("B'),", "B'),  # hm", 1) + "]"
    ).remarks == (3,)
    assert judge(changed(ARROWS, 2, "@ hm"), template="{source} -> {target}").remarks == (3,)


words = st.lists(nonsense, min_size=1, max_size=3).map(" ".join)
forms = st.sampled_from(
    ["@ ({})", "@ - {}", "@  # {}", "@     {}", "{}: @", "{}\n@", "{}.\n@", "\n{}:\n@", "└── @"]
)


def with_remarks(lines, data):
    """Each has other words: those that most steps share are their wording."""
    for at in data.draw(st.sets(st.integers(0, len(lines) - 1), max_size=6)):
        lines[at] = data.draw(forms).format(data.draw(words) + "o" * at).replace("@", lines[at])
    return data.draw(st.sampled_from(["{}", "<answer>{}</answer>"])).format("\n".join(lines))


MOVE_WORDINGS = ["Move disk {d} from {s} to {t}", "{s} -> {t}", "Mova o disco {d} de {s} para {t}"]


@given(st.integers(2, 5), st.sampled_from(MOVE_WORDINGS), st.booleans(), st.data())
def test_remarks_never_make_right_moves_invalid_or_wrong_ones_valid(disks, wording, is_right, data):
    moves = list(map(tuple, solve_hanoi(disks, 0, 2)))
    if not is_right:
        at, (a, b, _) = (
            data.draw(st.integers(0, len(moves) - 1)),
            data.draw(st.permutations(range(3))),
        )
        assume((a, b) != moves[at][1:])
        moves[at : at + 1] = [(moves[at][0], a, b)] * data.draw(st.integers(0, 1))
    text = with_remarks(worded(wording, moves).split("\n"), data)
    report = validate_hanoi(text, disks, source="A", target="C")
    assert report.verdict != ("invalid" if is_right else "valid"), (text, str(report))


@given(st.sampled_from(["{s}", "({x}, {y})", "{x} {y}", "grid"]), st.booleans(), st.data())
def test_remarks_never_make_a_right_tour_invalid_or_a_wrong_one_valid(wording, is_right, data):
    cells = list(CELLS)
    if not is_right:
        a, b = (data.draw(st.integers(0, 24)) for _ in "ab")
        cells[a], cells[b] = cells[b], cells[a]
        assume(not naive.is_tour(cells, 5, 5))
    rows = [" ".join(str(cells.index((x, y)) + 1) for x in range(5)) for y in range(5)]
    text = with_remarks(rows if wording == "grid" else visits(wording, cells).split("\n"), data)
    report = validate_tour(text, 5)
    assert report.verdict != ("invalid" if is_right else "valid"), (text, str(report))


@pytest.mark.parametrize(
    "margin", ["%@ ", "INFO ", "INFO:root: ", "[main] DEBUG - ", "log4j board ", "vec![", "▶ "]
)
def test_a_margin_is_no_column(margin):
    text = "\n".join(margin + row + "]," * (margin[-1] == "[") for row in GRID.split("\n"))
    assert validate_tour(text, 5).tour == validate_tour(text).tour == TOUR
    wrong = validate_tour(text.replace("25", "26"), 5)
    assert (wrong.verdict, wrong.violations[0].kind) == ("invalid", "bad_numbering")


@pytest.mark.parametrize("mark", [".", "-1", "NA", "_"])
def test_a_column_of_unvisited_cells_is_no_margin(mark):
    report = validate_tour("\n".join(f"{mark} {row}" for row in GRID.split("\n")))
    assert (report.board.width, report.violations[0].kind) == (6, "unvisited")


STATISTICS = "\n".join(f"| {n}00 | {n} {7 * n} | {n}.5 | 3.25 % |" for n in range(1, 17))
BEGUN = "\n".join(["0 -1 -1 -1 -1", *["-1 -1 -1 -1 -1"] * 4])


@pytest.mark.parametrize(
    "above", [f"{STATISTICS}\nSOLVED", f"{STATISTICS}\n=====", f"{BEGUN}\n/////\nB.", f"{BEGUN}\n"]
)
def test_a_grid_of_the_stated_board_stands_by_itself(above):
    assert validate_tour(f"{above}\n{GRID}\nBye", 5).tour == TOUR


def test_more_tours_are_found_or_refused_with_the_cause():
    indices = ", ".join(str(5 * y + x) for x, y in CELLS)
    assert validate_tour(f"They are: {indices}, and that is all.", 5).tour == TOUR
    assert validate_tour(f"tourFrom 5 (0,0) == {CELLS}", 5).tour == TOUR
    assert validate_tour("Start: " + "\n".join(SQUARES), 5).tour == TOUR
    report = validate_tour(" ".join(GRID.split()), 5)
    assert (report.verdict, "grid on one line" in str(report)) == ("unreadable", True)


@pytest.mark.parametrize("text", [RIGHT, ARROWS])
def test_a_call_with_a_named_number_is_no_move(text):
    report = judge(changed(text, 3, "Calling hanoi with n=3 from A to C"))
    assert verdict_and_fault(report) == ("unreadable", "malformed", 4)


@pytest.mark.parametrize("hollow", ["(None, None)", "(nan, nan)", "(?, ?)"])
def test_a_line_with_a_step_s_punctuation_and_no_values_is_damage(hollow):
    for at in (2, 24):
        report = validate_tour(changed(visits("({x}, {y})"), at, f"@\n{hollow}"), 5)
        assert verdict_and_fault(report) == ("unreadable", "malformed", at + 2)
    report = judge(changed(worded("({s}, {t})"), 2, f"@\n{hollow}"))
    assert verdict_and_fault(report) == ("unreadable", "malformed", 4)


@pytest.mark.parametrize("form", ["@ + [[1, 'C', 'A']]", "@ + more", "@ * 2", "@[:-1]", "more + @"])
def test_a_list_that_is_part_of_an_expression_is_not_the_answer(form):
    assert verdict_and_fault(judge(form.replace("@", LITERAL))) == ("unreadable", "malformed", 1)
    report = validate_tour(form.replace("@", str(CELLS)), 5)
    assert verdict_and_fault(report) == ("unreadable", "malformed", 1)


def test_a_sum_of_lists_over_two_lines_is_one_list():
    assert judge(f"{TRIPLES[:3]}\n+ {TRIPLES[3:]}").optimal
    assert verdict_and_fault(judge(f"{TRIPLES[:3]}\n+ {TRIPLES}")) == ("invalid", "not_on_top", 2)


@pytest.mark.parametrize(
    "remark",
    ["[{n}/7]", "({n} of 7)", "({n}0% done)", "(1 ms)", " 0.{n}s", "(from here on it is easy)"],
)
@pytest.mark.parametrize("wording", ["{s} -> {t} ", "Move disk {d} from {s} to {t} "])
def test_an_amount_or_a_figure_of_speech_is_a_remark(wording, remark):
    assert judge(worded(wording + remark)).optimal
    assert judge(changed(worded(wording), 3, "@" + remark.format(n=4))).remarks == (4,)
    wrong = judge(worded(wording + remark, MOVES[:2] + MOVES[3:]))
    assert verdict_and_fault(wrong) == ("invalid", "larger_on_smaller", 3)


def test_a_count_beside_coordinates_is_no_cell():
    assert validate_tour(visits("({x}, {y}) [{n}/25]"), 5).tour == TOUR


@pytest.mark.parametrize("wording", ["{s} -> {t} (depth {d})", "INFO 42: {s} -> {t}"])
def test_numbers_that_do_not_behave_as_disks_are_ambiguous(wording):
    text = worded(wording, [(2 - disk, source, target) for disk, source, target in MOVES])
    assert verdict_and_fault(judge(text)) == ("unreadable", "unreadable", 1)
    assert judge(text, layout="pairs").optimal
    assert judge(text, layout="triples").verdict == "invalid"


@pytest.mark.parametrize("margin", ["main.py:42: ", "[src/tour.rs:7:5] ", "-- ", ";; "])
def test_a_place_in_a_program_or_a_comment_sign_is_a_margin(margin):
    grid, moves = ("\n".join(margin + line for line in text.split("\n")) for text in (GRID, ARROWS))
    assert validate_tour(grid, 5).tour == TOUR and judge(moves).optimal
    commented = judge(changed(ARROWS, 3, margin + "@"))
    assert commented.verdict == ("valid" if ":" in margin else "unreadable")


def test_the_index_that_r_prints_is_no_disk():
    assert judge(worded('[1] "move {s} to {t}"')).optimal


def test_a_count_after_every_step_is_a_remark():
    report = validate_tour(visits("Visiting ({x}, {y})\ndepth {n}"), 5)
    assert (report.tour, report.remarks[0]) == (TOUR, 2)


def test_a_remarked_first_move_in_another_language_joins_the_list_below_a_title():
    moves = worded(MOVE_WORDINGS[-1], solve_hanoi(2, 0, 2)).split("\n")
    text = "{} (um)\n\nAgora:\n{}\n{} (fim)".format(*moves)
    assert validate_hanoi(text, 2, source="A", target="C").valid


@pytest.mark.parametrize("wording", ["{d}  {s}  {t} ok", "{d}\t{s}\t{t} ok", "{d}  {s}  {t}  ok"])
def test_aligned_numbers_are_one_step(wording):
    text = worded(wording, names="123")
    assert validate_hanoi(text, 3, source=1, target=3).optimal
    assert validate_hanoi("2" + text[1:], 3, source=1, target=3).violations[0].kind == "not_on_top"


@pytest.mark.parametrize("letter", "ab")
def test_a_square_that_is_cut_short_is_no_article(letter):
    assert validate_tour(f"{' '.join(SQUARES)} {letter}", 5, strict=True).verdict == "unreadable"


@pytest.mark.parametrize("opening", ["/*", "/* not this:"])
def test_a_step_in_a_block_comment_is_damage_unless_every_step_is_in_it(opening):
    assert validate_hanoi(f"A -> B\n{opening}\nA -> C\n*/\nB -> C", 2).verdict == "unreadable"
    assert validate_hanoi(f"{opening}\nA -> B\nA -> C\nB -> C\n*/", 2)
    assert validate_hanoi(f"A -> B\n{opening}\nthe big one\n*/\nA -> C\nB -> C", 2)


@pytest.mark.parametrize(
    ("sentence", "verdict"),
    [
        ("And we finish by moving disk 1 from C to A.", "unreadable"),
        ("And we finished by moving disk 1 from B to C.", "valid"),
        ("The key was moving disk 2 from A to C.", "valid"),
        ("So the whole stack went from A to C.", "valid"),
    ],
)
@pytest.mark.parametrize("wording", ["Move disk {} from {} to {}", "{1} -> {2}"])
def test_a_sentence_that_moves_a_disk_on_from_the_end_is_no_remark(wording, sentence, verdict):
    lines = [wording.format(*move) for move in ("1AB", "2AC", "1BC")]
    assert validate_hanoi("\n".join([*lines, sentence]), 2).verdict == verdict


def test_a_sentence_with_a_remark_is_no_list_beside_a_list_on_one_line():
    report = validate_hanoi("As [from, to] pairs\n(A, B), (A, C), (B, C)", 2)
    assert (report.verdict, report.skipped) == ("valid", ())


@pytest.mark.parametrize(
    "banner", ["WELCOME TO THE TOWER OF HANOI!", "Steps to solve", "HOW TO WIN (3)"]
)
@pytest.mark.parametrize("wording", ["{1} -> {2}", "{1} TO {2}", "MOVE DISK {} FROM {} TO {}"])
@pytest.mark.parametrize("towers", ["ABC", ["BEG", "MID", "FIN"]])
def test_a_banner_that_shares_no_tower_with_the_moves_is_no_move(banner, wording, towers):
    lines = [wording.format(d + 1, towers[s], towers[t]) for d, s, t in solve_hanoi(3, 0, 2)]
    for text in ([banner, *lines], [*lines, banner]):
        assert validate_hanoi("\n".join(text), 3).optimal


@pytest.mark.parametrize(
    "wording", ["({x}, {y})", "Move {n}: ({x},{y})", "({a}, {b}) -> ({x}, {y})"]
)
def test_a_line_that_tells_the_start_is_no_second_visit(wording):
    cells = list(knight_tour(5, start=(0, 0)))
    lines = [
        wording.format(n=n + 1, x=x, y=y, a=cells[n - 1].x, b=cells[n - 1].y)
        for n, (x, y) in enumerate(cells)
    ]
    for first in (1,) if "->" in wording else (0, 1):
        assert validate_tour("\n".join(["Starting at (0, 0)", *lines[first:]]), 5)
        assert not validate_tour("\n".join(["Starting at (4, 4)", *lines[first:]]), 5)
