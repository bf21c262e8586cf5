"""A template reads steps in any wording."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.read.answers import CELLS, TOUR, judge, nonsense, verdict_and_fault, visits, worded
from towertour import (
    hanoi_violations,
    read_moves,
    read_tour,
    solve_hanoi,
    tour_violations,
    validate_hanoi,
    validate_tour,
)

BACK, BACKWARDS = "{target} <- {source}", worded("{t} <- {s}")


@pytest.mark.parametrize(
    ("template", "text"),
    [
        ("to {target}, out of {source}", worded("[{n}] TO  {t} ,out of {s}; disk {d}")),
        ("{source}{target}", worded("{s}{t}", joint=" ")),
        ("{disk}{target}{source}", worded("{d}{t}{s}", joint=",")),
        (
            "{step}. {} from {source} {} onto {target}",
            worded("{n}. lift {d} from {s}, then onto {t}"),
        ),
        ("- to: {target}\n  from: {source}", worded("- to: {t}\n  from: {s}")),
        ("{target}へ{source}から", worded("円盤を{t}へ{s}から移動")),
        ("{{{target}|{source}}}", worded("{{{t}|{s}}}")),
        ("disk {disk:>2}: {source} {target}", worded("disk{d}: {s} {t}")),
        (BACK, f"A <- A\n<think>B <- C</think><answer>\n```\n{BACKWARDS}\n```</answer> A <- B"),
        (BACK, f"The towers are A, B and C.\nGood luck\n{BACKWARDS}\n7"),
    ],
)
def test_moves_are_read_by_a_template(template, text):
    assert judge(text, template=template).optimal
    assert not list(hanoi_violations(text, 3, template=template))


@pytest.mark.parametrize(
    ("template", "text"),
    [
        ("N{square}", visits("{n}.N{s} {{or h8?}}", joint=" ")),
        ("now at {row},{col}", visits("turn {n}\n  now at {y}, {x}\n  ways on: 3")),
        ("{x}{y}", visits("{x}{y}", joint=" ")),
        ("{x},{y}", visits("{x},{y}", joint="-")),
        ("board[{y}][{x}] = {step}", visits("board[{y}][{x}] = {n};")),
    ],
)
def test_a_tour_is_read_by_a_template(template, text):
    assert validate_tour(text, 5, template=template, order="row,col").tour == TOUR
    assert not list(tour_violations(text.splitlines(), 5, template=template))


@pytest.mark.parametrize("line", ["B <= A", "8. B - A", "B <-", "B <", "B"])
@pytest.mark.parametrize("at", [0, 3, 7])
def test_a_line_with_other_marks_or_cut_short_is_damage(line, at):
    lines = BACKWARDS.splitlines()
    report = judge("\n".join([*lines[:at], line, *lines[at:]]), template=BACK)
    assert verdict_and_fault(report) == ("unreadable", "unreadable", at + 1)


def test_damage_is_found_beside_matches_and_behind_their_margin():
    report = judge(worded("{t} <- {s}", joint=", ") + ", A <= C", template=BACK)
    assert verdict_and_fault(report) == ("unreadable", "unreadable", 1)
    text = worded("log {n}: to {t}, out of {s}") + "\nlog 8: to A, ou"
    assert verdict_and_fault(judge(text, template="to {target}, out of {source}"))[2] == 8
    report = validate_tour(visits("{x},{y}").replace("0,0", "0.0,0"), 5, template="{x},{y}")
    assert verdict_and_fault(report) == ("unreadable", "unreadable", 1)


def test_other_text_is_damage_when_reading_is_strict():
    text = BACKWARDS.replace("B <- C", "B <- C (easy)")
    assert judge(text, template=BACK)
    assert verdict_and_fault(judge(text, template=BACK, strict=True)) == (
        "unreadable",
        "unreadable",
        3,
    )
    assert judge(text, template=BACK + " {}", strict=True)


def test_a_tour_s_step_numbers_have_to_count_on():
    text = visits("{n}: {s}").replace("\n4:", "\n5:")
    report = validate_tour(text, 5, template="{step}: {square}")
    assert verdict_and_fault(report) == ("invalid", "bad_numbering", 4)


def test_matches_make_several_lists_as_other_wordings_do():
    report = judge(f"{BACKWARDS}\n\nOr again:\n\n{BACKWARDS}", template=BACK)
    assert [answer.lines for answer in report.answers] == [(1, 7), (11, 17)]


@pytest.mark.parametrize(
    ("validate", "template", "complaint"),
    [
        (validate_hanoi, "{source} to", "needs {source} and {target}"),
        (validate_hanoi, "{from} to {to}", "fields are"),
        (validate_hanoi, "{source} {target} {source}", "twice"),
        (validate_hanoi, "{source} {target", "no format string"),
        (validate_tour, "{x} {row}", "needs {square}; or"),
        (read_tour, "{square} {x} {y}", "needs {square}; or"),
    ],
)
def test_a_wrong_template_is_an_error(validate, template, complaint):
    with pytest.raises(ValueError, match=complaint):
        validate("", template=template)


def test_an_unreadable_report_names_the_template():
    for report in (judge("A -> C\nA ->\nC -> B"), validate_tour("Hello.")):
        assert "a template" in report.violations[0].message
    assert "a template" not in str(judge("Hello.", template=BACK)) + str(judge([None]))


joints = st.tuples(
    st.sampled_from([" ", ", ", " <- ", "; ", " | ", " ("]), st.lists(nonsense, max_size=2)
).map(lambda drawn: drawn[0] + "".join(f"{word} " for word in drawn[1]))


def random_template(data, fields):
    fields = data.draw(st.permutations(fields + data.draw(st.sampled_from([[], ["step"]]))))
    return "".join(f"{data.draw(joints)}{{{field}}}" for field in fields) + data.draw(joints)


@given(
    st.integers(2, 4), st.sampled_from(["ABC", "012"]), st.sampled_from(["\n", "\n\n"]), st.data()
)
def test_moves_written_by_a_random_template_read_back_by_it(disks, names, joint, data):
    template, moves = random_template(data, ["disk", "source", "target"]), list(solve_hanoi(disks))
    text = joint.join(
        template.format(step=step, disk=disk + 1, source=names[source], target=names[target])
        for step, (disk, source, target) in enumerate(moves)
    )
    assert list(read_moves(text, template=template)) == moves


@given(st.sampled_from([["square"], ["x", "y"], ["row", "col"]]), st.data())
def test_a_tour_written_by_a_random_template_reads_back_by_it(fields, data):
    template = random_template(data, fields)
    text = "\n".join(
        template.format(step=step, x=x, col=x, y=y, row=y, square=f"{'abcde'[x]}{5 - y}")
        for step, (x, y) in enumerate(CELLS, 1)
    )
    assert list(read_tour(text, template=template)) == CELLS


SENTENCE = "Move disk {disk} from {source} to {target}"


@pytest.mark.parametrize(
    ("template", "line"),
    [
        ("{source} -> {target}", "C => A (back)"),
        ("{source} -> {target}", "C => A - and back"),
        ("({source},{target})", "(C,)"),
        ("({source},{target})", "(?, ?)"),
        (SENTENCE, "Move disk 1 from C -> A"),
        (SENTENCE, "Move disk 1 frm C to A"),
        (SENTENCE, "Move disk from C to A (again)"),
        (SENTENCE, "Move disk 1 to A"),
        (SENTENCE, "Shift disk 1 from C to A"),
        (SENTENCE, "Move disk 1 to A from C"),
        (SENTENCE, "8. From C, move disk 1 to A."),
    ],
)
@pytest.mark.parametrize("at", [3, 7])
def test_a_line_that_nearly_matches_is_damage(template, line, at):
    lines = worded(template.format(disk="{d}", source="{s}", target="{t}")).splitlines()
    report = judge("\n".join([*lines[:at], line, *lines[at:]]), template=template)
    assert verdict_and_fault(report) == ("unreadable", "unreadable", at + 1)


@pytest.mark.parametrize("line", ["(2,)", "(,2)", "(None, None)", "(1.5, 2)"])
def test_a_pair_without_its_numbers_is_damage(line):
    report = validate_tour(f"{visits('({x},{y})')}\n{line}", 5, template="({x},{y})")
    assert verdict_and_fault(report) == ("unreadable", "unreadable", 26)


def test_a_sentence_about_the_moves_is_no_near_miss():
    text = f"Move 3 disks from A to C.\n{worded('Move disk {d} from {s} to {t}')}\nMove on, now."
    assert judge(text, template=SENTENCE).optimal


@pytest.mark.parametrize(
    "hide", ["# {}", "// {}", "~~{}~~", "<s>{}</s>", "/* {} */", "<!--\n{}-->"]
)
@pytest.mark.parametrize("strict", [False, True])
def test_a_match_in_a_comment_is_damage_unless_every_step_is(hide, strict):
    lines, options = BACKWARDS.split("\n"), {"template": BACK, "strict": strict}
    report = judge("\n".join([*lines[:3], hide.format(lines[3]), *lines[4:]]), **options)
    assert verdict_and_fault(report) == ("unreadable", "unreadable", 4)
    if hide[0] in "#/" and "*" not in hide:
        assert judge("\n".join(map(hide.format, lines)), **options).optimal


def test_a_comment_sign_may_be_the_template_s_own_or_a_number_sign():
    assert judge(worded("{s} // {t}", joint=", "), template="{source} // {target}").optimal
    assert judge(BACKWARDS.replace("B <- A", "#2 B <- A # easy"), template=BACK).optimal


def test_entities_and_minus_signs_are_undone_in_the_text_and_in_the_template():
    for text in (BACKWARDS, BACKWARDS.replace("<-", "&lt;−")):
        for template in (BACK, BACK.replace("<-", "&lt;−")):
            assert judge(text, template=template).optimal
    report = validate_tour("0,0\n−1,2", 5, template="{x},{y}")
    assert verdict_and_fault(report) == ("invalid", "off_board", 2)


@pytest.mark.parametrize(
    ("template", "line"),
    [
        (SENTENCE, "Move disk 1 from C back to A"),
        (SENTENCE, "Now move the disk 1 away from peg C and over to peg A."),
        ("{source} -> {target}", "C (top) -> peg A"),
    ],
)
def test_a_match_with_other_words_between_is_damage(template, line):
    right = worded(template.format(disk="{d}", source="{s}", target="{t}"))
    assert verdict_and_fault(judge(f"{right}\n{line}", template=template))[::2] == ("unreadable", 8)
    assert judge(f"{right}\nI want to get a good mark, and soon.", template=template).optimal
