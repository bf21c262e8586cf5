"""Summaries, comments and columns that only look like steps, and headers that do not look it."""

import json

import pytest

from towertour import knight_tour, solve_hanoi, validate_hanoi, validate_tour

PUZZLE = {"disks": 3, "source": "A", "target": "C"}
MOVES = [(disk + 1, "ABC"[a], "ABC"[b]) for disk, a, b in solve_hanoi(3, "A", "C")]
RECORDS = [{"from": source, "to": target} for _, source, target in MOVES]
TOUR = knight_tour(5)


def verdicts(write, items):
    """Of the right items, and of those without the first or the last, both of which are A to C."""
    return [validate_hanoi(write(own), **PUZZLE).verdict for own in (items, items[1:], items[:-1])]


TRUE = ["valid", "invalid", "invalid"]


@pytest.mark.parametrize(
    "table",
    [
        "| Disks | Source | Target | Moves |\n|---|---|---|---|\n| 3 | A | C | 7 |",
        "| Source | Auxiliary | Destination |\n|---|---|---|\n| A | B | C |",
        "| From | To | Total |\n|---|---|---|\n| A | C | 7 |",
    ],
)
@pytest.mark.parametrize("page", ["{table}\n\n{moves}", "{moves}\n\nSummary:\n\n{table}"])
def test_one_row_that_sums_the_puzzle_up_is_no_move(table, page):
    def write(moves):
        lines = ("Move disk {} from {} to {}".format(*move) for move in moves)
        return page.format(table=table, moves="\n".join(lines))

    assert verdicts(write, MOVES) == TRUE


def test_one_row_that_sums_a_tour_up_is_no_move():
    squares = list(map(TOUR.board.square, TOUR))
    table = f"| Start | End | Length |\n|---|---|---|\n| {squares[0]} | {squares[-1]} | 25 |"
    assert validate_tour(f"{' '.join(squares)}\n\n{table}", 5).verdict != "invalid"
    assert not validate_tour(f"{' '.join(squares[:-1])}\n\n{table}", 5)


def test_a_labelled_first_record_with_other_keys_states_the_puzzle():
    def write(records):
        return "\n".join(['Solving {"n": 3, "from": "A", "to": "C"}', *map(json.dumps, records)])

    right, *wrong = verdicts(write, RECORDS)
    assert (right != "invalid", "valid" in wrong) == (True, False)


@pytest.mark.parametrize("items", [RECORDS, MOVES])
def test_a_list_in_a_comment_never_stands_in_for_the_one_before_it(items):
    assert verdicts(lambda own: f"moves = {own}  # was {items}", items) == TRUE
    below = verdicts(lambda own: f"moves = {own}\n# old: {items}", items)
    assert below == ["valid", "unreadable", "unreadable"]


def test_a_comparison_is_no_label():
    assert "valid" not in verdicts(lambda own: f"assert {own} == {MOVES}", MOVES)[1:]


def test_italics_after_a_list_are_no_product():
    assert verdicts(lambda own: f"{own} *the fewest*", MOVES) == TRUE
    assert verdicts(lambda own: f"{own} *count", MOVES)[0] == "unreadable"


@pytest.mark.parametrize("constant", [{"start": "A", "goal": "C"}, {"Disk count": 3}])
@pytest.mark.parametrize("carry", [list, json.dumps])
def test_a_constant_column_about_the_whole_puzzle_has_no_role(constant, carry):
    assert verdicts(lambda own: carry([constant | record for record in own]), RECORDS) == TRUE


def test_a_tour_s_constant_start_and_end_are_no_moves():
    records = [{"start": "a5", "end": "c3", "x": x, "y": y} for x, y in TOUR]
    assert validate_tour(records, 5).tour == TOUR


@pytest.mark.parametrize("header", ["d,src,dst", "diskno,fromtower,totower", "disk,frm,to"])
def test_wrong_disks_under_a_short_name_are_never_valid(header):
    def write(moves):
        return "\n".join([header, *("{},{},{}".format(*move) for move in moves)])

    assert verdicts(write, MOVES) == TRUE
    assert not validate_hanoi(write((1, a, b) for _, a, b in MOVES), **PUZZLE)


@pytest.mark.parametrize("header", ["# to from", "     to from\nstep"])
def test_a_header_behind_a_comment_sign_or_above_an_index_s_name_names_the_columns(header):
    def write(moves):
        rows = (f"{n}    " * ("step" in header) + f"{b} {a}" for n, (_, a, b) in enumerate(moves))
        return "\n".join([header, *rows])

    assert verdicts(write, MOVES) == TRUE


def test_cells_in_the_board_s_order_go_by_any_column_that_numbers_them():
    rows = (f"{y},{x},{TOUR.index((x, y)) + 1}" for x, y in TOUR.board)
    assert validate_tour("\n".join(["row,col,value", *rows]), 5).tour == TOUR


def test_span_tags_are_markup():
    squares = (f'<span class="step">{TOUR.board.square(cell)}</span>' for cell in TOUR)
    assert validate_tour("<br>".join(squares), 5).tour == TOUR
