import json
import pickle
from itertools import chain, cycle, pairwise

import numpy
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests import naive
from towertour import (
    HanoiSolution,
    LimitError,
    Move,
    Towers,
    format_moves,
    hanoi_violations,
    replay,
    solve_between,
    solve_hanoi,
    validate_hanoi,
)
from towertour.strategies import faulty_move_lists, move_lists, positions

MOVES = list(solve_hanoi(3, 0, 2))
WITH_DISKS = [
    list,
    iter,
    lambda moves: [tuple(move) for move in moves],
    lambda moves: (list(move) for move in moves),
    lambda moves: numpy.array([tuple(move) for move in moves]),
    lambda moves: [{"disk": d, "from": s, "to": t} for d, s, t in moves],
    lambda moves: format_moves(moves, "json"),
]


def fault(*arguments, **stated):
    (violation,) = validate_hanoi(*arguments, **stated).violations
    return violation.kind, violation.index


@pytest.mark.parametrize(
    "container",
    [
        *WITH_DISKS,
        lambda moves: [(s, t) for _, s, t in moves],
        lambda moves: [(d + 1, s + 1, t + 1) for d, s, t in moves],
        lambda moves: [("ABC"[s], "abc"[t]) for _, s, t in moves],
        lambda moves: [Towers.stacked(3), *replay(moves, Towers.stacked(3))],
    ],
)
def test_a_solution_is_optimal_in_any_container(container):
    report = validate_hanoi(container(MOVES), 3)
    assert (report.valid, report.legal, report.optimal) == (True, True, True)
    assert (report.disks, report.move_count, report.final) == (3, 7, Towers.stacked(3, 2))
    assert (report.source, report.target) == report.tower_names[::2]
    assert report.inferred[:2] == ("source", "target")
    assert list(hanoi_violations(container(MOVES), 3)) == []


@given(
    st.integers(3, 5).flatmap(lambda k: faulty_move_lists(towers=k)), st.sampled_from(WITH_DISKS)
)
def test_a_solution_damaged_in_one_place_is_rejected_there(faulty, container):
    if container not in (list, iter) and faulty.index == 0 and len(faulty.moves) == 1:
        container = list  # a lone "disk 1" is the smallest, counted from 1
    puzzle = {"start": faulty.start, "goal": faulty.goal}
    report = validate_hanoi(container(faulty.moves), **puzzle)
    (streamed,) = hanoi_violations(container(faulty.moves), **puzzle)
    assume("as it is read" not in streamed.message)  # bare numbers may be right in another way
    assert [(v.kind, v.index) for v in (*report.violations, streamed)] == [
        (faulty.kind, faulty.index)
    ] * 2
    assert report.final == Towers(naive.played(faulty.moves[: faulty.index], faulty.start))
    assert (report.legal, report.optimal) == (faulty.kind == "unsolved", False)
    assert report.move_count == len(faulty.moves)


def places(position):
    return tuple(tower for _, tower in sorted((d, at) for at, t in enumerate(position) for d in t))


@given(st.integers(3, 4), st.data())
def test_the_figures_agree_with_a_naive_search(towers, data):
    tail = data.draw(move_lists(max_disks=4, towers=towers, max_moves=6))
    disks = len(places(tail.start))
    start, goal = (
        data.draw(positions(min_disks=disks, max_disks=disks, towers=towers)) for _ in "ab"
    )
    goal = data.draw(st.sampled_from([goal, tail.start, tail.final]))
    moves = [*solve_between(start, tail.start), *tail.moves]
    distance = naive.distances_from(places(goal), towers)
    left = [distance[places(naive.played(moves[:made], start))] for made in range(len(moves) + 1)]
    report = validate_hanoi(moves, start=start, goal=goal)
    assert (report.valid, report.shortest, report.remaining) == (left[-1] == 0, left[0], left[-1])
    assert report.optimal == (left[-1] == 0 and left[0] == len(moves))
    detours = [at for at in range(len(moves)) if left[at + 1] >= left[at]]
    assert report.first_detour == next(iter(detours), None)


def test_any_shortest_solution_is_optimal():
    for spare in (2, 3):
        assert validate_hanoi([(0, spare), (0, 1), (spare, 1)], 2, towers=4, target=1).optimal


def test_a_list_that_goes_on_after_solving_is_told_so():
    for extra in ([(2, 0)], [(2, 0), (0, 2)], [(0, 1)]):
        report = validate_hanoi([*MOVES, *extra], 3, target=2)
        assert "already solved after move 7" in str(report)
        assert not report.optimal
    assert "already" not in str(validate_hanoi(MOVES, 3))


def test_searches_wait_until_a_figure_is_read(monkeypatch):
    moves = list(solve_hanoi(6, towers=4))[:9]
    with monkeypatch.context() as patch:
        patch.setattr("towertour._hanoi.solve.search.shortest_path", pytest.fail)
        report = validate_hanoi(moves, 6, target=1, towers=4)
        assert report == validate_hanoi(moves, 6, target=1, towers=4)
        assert str(report).startswith("invalid")
        before = report.as_dict()
    moves.clear()
    assert (before["shortest"], before["optimal"], before["remaining"]) == (17, False, None)
    assert (report.remaining, report.first_detour, report.as_dict()) == (8, None, before)


def test_past_the_limit_of_the_search_a_figure_is_none(monkeypatch):
    monkeypatch.setattr("towertour._base.limits.MAX_NEAR_MOVES", 1000)  # to be refused sooner
    report = validate_hanoi([(0, 1)], 30, target=1, towers=4)
    assert (report.shortest, report.remaining, report.first_detour) == (1025, None, None)
    assert validate_hanoi(solve_hanoi(30, towers=5), 30, towers=5).optimal


def test_what_is_stated_is_demanded():
    assert fault(MOVES, 4) == ("unsolved", None)
    assert fault(MOVES, 2) == ("empty_tower", 3)
    assert fault(MOVES, 3, target=1) == ("unsolved", None)
    assert fault(MOVES, 3, source=1) == ("empty_tower", 0)
    assert fault(solve_hanoi(3, towers=4), 3) == ("no_such_tower", 0)
    assert fault("A->B, A->D, B->D", 2) == ("no_such_tower", 1)
    assert fault("1->0", 1, towers=["1", "2", "3"]) == ("no_such_tower", 0)
    assert fault("1->3", 1, source="X") == ("unreadable", None)
    assert fault([(0, 2), (2, 0)], 1) == fault([], 1) == ("unsolved", None)
    assert validate_hanoi([], 0)
    assert validate_hanoi([], 3, source=1, target=1).optimal


@pytest.mark.parametrize(
    ("answer", "stated"),
    [
        ("a -> c", {"source": "A", "target": "C"}),
        ("A -> C", {"source": 0, "target": "2"}),
        ("1 -> 3", {"source": "1", "target": 3}),
        ("Peg1 -> Peg3", {"source": "peg 1", "target": "PEG3"}),
        ("Left -> right", {"source": "LEFT", "target": 2, "towers": ["left", "mid", "right"]}),
        ([Move(0, 0, 2)], {"source": "A", "target": "C"}),
        ([(0, 2)], {"source": "x", "target": "z", "towers": list("xyz")}),
        ("[1] [] []\n[] [] [1]", {"source": 1, "target": 3}),
        ("[1] [] []\n[] [] [1]", {"source": "A", "target": "C"}),
        ([(0, 2)], {"source": "A", "target": "C"}),
        ("X -> Y", {"start": [[0], [], []], "goal": [[], [], [0]], "source": "X", "target": "Y"}),
        (
            "a1 -> up",
            {"start": [[0], [], []], "goal": [[], [], [0]], "target": "up", "source": "a1"},
        ),
        ("1 -> 3", {"start": [[0], [], []], "goal": [[], [], [0]]}),
    ],
)
def test_towers_are_named_as_the_answer_names_them(answer, stated):
    assert validate_hanoi(answer, 1, **stated).final == Towers.stacked(1, 2)


@pytest.mark.parametrize("item", [None, (0,), (0, 0, 1, 2), (0.5, 1), (True, 2), 7, ("x", 0, 1)])
def test_a_damaged_item_is_unreadable(item):
    triples = [tuple(move) for move in MOVES]
    assert fault([*triples[:2], item, *triples[3:]], 3) == ("unreadable", 2)


def test_a_0_without_the_largest_number_shows_disks_from_0():
    triples = [(1, 0, 3), (1, 0, 2), (2, 0, 1), (1, 2, 1), (0, 3, 1)]
    assert fault(triples, 3, towers=4, layout="triples") == ("not_on_top", 0)


def test_an_inferred_source_is_never_the_target():
    assert not validate_hanoi([], 3, target="A")
    assert not validate_hanoi([], goal=Towers.stacked(3))
    assert not validate_hanoi("C->A, A->C", 64, target="C")


def test_words_have_no_numbers_until_the_towers_are_named():
    assert fault([("middle", "left")], 1, source=0, target=1) == ("unreadable", None)


def test_an_unstated_target_is_where_the_stack_ends_or_else_any_other_tower():
    start = Towers([[2], [1], [0]])
    report = validate_hanoi(solve_between(start, Towers.stacked(3, 1)), start=start)
    assert (report.valid, report.shortest, report.optimal, report.target) == (True, 7, True, "1")
    assert validate_hanoi([(0, 1), (1, 2)], 1).first_detour == 0
    unfinished = validate_hanoi([(1, 0)], start=start)
    assert (unfinished.shortest, unfinished.target) == (2, None)


def test_towers_count_from_1_only_if_one_would_not_exist_from_0():
    puzzle = {"start": Towers.stacked(2), "goal": Towers.stacked(2, 2)}
    for carrier in (list, str):
        assert fault(carrier([(1, 2)]), **puzzle) == ("empty_tower", 0)
        report = validate_hanoi(carrier([(1, 2), (1, 3)]), **puzzle)
        assert (report.legal, report.remaining, report.inferred) == (True, 1, ("towers",))


def test_the_size_of_the_puzzle_is_needed_unless_a_solution_brings_it():
    for judge in (validate_hanoi, hanoi_violations):
        with pytest.raises(TypeError, match="disks, start or goal"):
            judge(list(solve_hanoi(8))[:3])
    assert validate_hanoi(HanoiSolution(8, towers=4)).optimal


def test_nothing_is_dropped_from_a_mixed_list_or_a_parsed_document():
    assert not validate_hanoi(["oops", *MOVES], 3)
    assert not validate_hanoi([(1, 0, 2), Move(2, 0, 1), Move(1, 2, 1)], 2)
    assert not validate_hanoi({"format": "towertour-moves", "version": 1, "moves": [[1, 1, 3]]}, 1)
    for style in ("json", "csv"):
        assert validate_hanoi("\n".join(format_moves([], style)), 0)


def test_positions_must_agree_with_the_replay():
    assert fault("[2,1] [] []\n[] [] [2,1]\n[] [1] [2]\n[1] [] [2]", 2) == ("malformed", 0)
    assert fault("[2,1] [] []\n[1] [2] []\n[] [2,1] []", 2) == ("not_on_top", 0)
    assert fault("[2] [1] []\n[] [1] [2]\n[] [] [2,1]", 2) == ("malformed", 0)
    assert validate_hanoi("[2] [1] []\n[] [1] [2]\n[] [] [2,1]", start=[[1], [0], []])
    lines = list(format_moves(MOVES, "towers", start=Towers.stacked(3)))
    lines[9] = "Tower 1:  0"
    assert fault("\n".join(lines), 3) == ("malformed", 1)


@pytest.mark.parametrize(
    "stated",
    [
        {"disks": -1},
        {"disks": 3, "target": 4},
        {"disks": 3, "source": 0, "target": 3},
        {"towers": 2},
        {"towers": ["A", "a", "B"]},
        {"towers": "ABC"},
        {"towers": ["A", "B", "C"], "source": "D"},
        {"source": 1.5},
        {"disks": 2, "start": Towers.stacked(3)},
        {"source": 2, "start": Towers.stacked(3)},
        {"start": Towers.stacked(3), "goal": Towers.stacked(2)},
        {"layout": "grid"},
    ],
)
def test_a_wrong_argument_raises_at_the_call(stated):
    with pytest.raises((TypeError, ValueError), match=r"must|has|cannot"):
        hanoi_violations(iter(MOVES), **stated)


def test_violations_stream_and_validation_has_limits():
    endless = chain(MOVES, cycle([Move(0, 2, 2)]))
    assert next(hanoi_violations(endless, 3)).index == 7
    assert next(hanoi_violations(cycle([(0, 1)]), 3, source=0, target=1)).index == 1
    assert next(hanoi_violations(cycle([("A", "B")]), 3, source="A", target="C")).index == 1
    with pytest.raises(LimitError):
        validate_hanoi(HanoiSolution(64))


def test_a_report_travels_even_with_huge_figures():
    report = validate_hanoi([(0, 1)], 20_000, target=1)
    assert json.loads(json.dumps(report.as_dict()))["shortest"] == "2**20000 - 1"
    assert "2**20000 - 1 moves away" in str(report)
    assert pickle.loads(pickle.dumps(validate_hanoi("A -> B, A -> C", 2))).remaining == 1


names = st.sampled_from([(0, 1, 2, 3), (1, 2, 3, 0), "ABCD", "XYZW", ("up", "down", "out", "in")])


@given(
    names,
    st.lists(st.tuples(*[st.integers(0, 3)] * 3), max_size=9),
    st.integers(0, 70),
    st.booleans(),
)
def test_a_stream_gets_the_verdict_of_the_same_list(names, tail, dithering, with_disks):
    moves = [(1, 0, 1), (1, 1, 0)] * dithering + tail
    items = [(disk, names[a], names[b])[not with_disks :] for disk, a, b in moves]
    stated = {"source": names[0], "target": names[1]}
    found = [list(hanoi_violations(kind(items), 1, **stated)) for kind in (list, iter)]
    assert [(v.kind, v.index) for v in found[0]] == [(v.kind, v.index) for v in found[1]]


def test_evidence_of_the_numbering_may_come_late():
    moves = [(1, 2), (2, 1)] * 32 + [(1, 3), (3, 2)]
    assert validate_hanoi(moves, 1, source=1, target=2)
    assert list(hanoi_violations(iter(moves), 1, source=1, target=2)) == []


def test_words_are_not_judged_against_positions_without_their_order():
    puzzle = {"start": Towers.stacked(1), "goal": Towers.stacked(1, 1)}
    assert fault("left -> right", **puzzle) == ("unreadable", None)
    assert "names in order" in str(validate_hanoi("left -> right", **puzzle))
    assert not validate_hanoi("left -> right", towers=["left", "middle", "right"], **puzzle)
    assert validate_hanoi("left -> middle", towers=["left", "middle", "right"], **puzzle)


def test_towers_may_have_numbers_of_their_own():
    assert validate_hanoi("10 -> 12\n10 -> 11\n12 -> 11", 2, source="10", target="11").optimal
    assert not validate_hanoi("10 -> 12\n10 -> 11\n12 -> 11", 2, source="10", target="12")


def test_first_disk_numbers_the_answer_and_plain_lists():
    move, puzzle = "Move disk 1 from B to C", {"start": [[0], [2, 1], []], "goal": [[0], [2], [1]]}
    assert "counting from 0; first_disk not stated" in str(validate_hanoi(move, **puzzle))
    assert "first_disk" not in str(validate_hanoi(move, first_disk=0, **puzzle))
    from_one = {"start": [[1], [3, 2], []], "goal": [[1], [3], [2]], "first_disk": 1}
    assert fault(move, **from_one) == ("not_on_top", 0)
    assert validate_hanoi(move.replace("1", "2"), **from_one)
    assert validate_hanoi([Move(1, 1, 2)], **from_one)
    with pytest.raises(ValueError, match="0 or 1"):
        validate_hanoi(move, first_disk=2)


def test_a_table_s_columns_keep_their_names():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame(list(map(tuple, MOVES)), columns=["disk", "from", "to"])
    for answer in (frame[["to", "from", "disk"]], frame[["to", "from"]].to_records(index=False)):
        assert validate_hanoi(answer, 3, source=0, target=2).optimal


@pytest.mark.parametrize("towers", [None, 3, ["A", "B", "C"]])
@pytest.mark.parametrize(("text", "first"), [("1 2\n1 3\n2 3", 1), ("[[0, 1], [0, 2], [1, 2]]", 0)])
def test_numbered_towers_match_lettered_ones_by_place(text, first, towers):
    puzzle = {"source": "A", "towers": towers}
    report = validate_hanoi(text, 2, target="C", **puzzle)
    assert (report.optimal, report.tower_names) == (True, ("A", "B", "C"))
    assert f"towers {first}, {first + 1} and {first + 2} read as A, B and C" in str(report)
    assert validate_hanoi(text, 2, target="B", **puzzle).verdict == "invalid"
    assert validate_hanoi(text, 2, target="C", strict=True, **puzzle).verdict == "unreadable"


def test_numbers_that_are_right_only_from_1_are_not_called_invalid():
    report = validate_hanoi("1 -> 2", 1, source="A", target="B")
    assert (report.verdict, "state towers" in str(report)) == ("unreadable", True)
    assert validate_hanoi([(1, 2)], 1, source="B", target="C")


def test_positions_beside_matched_numbers_are_checked():
    text = "1 -> 3\nPeg 1: [], Peg 2: [], Peg 3: [1]"
    assert validate_hanoi(text, 1, source="A", target="C")
    wrong = text.replace("2: [], Peg 3: [1]", "2: [1], Peg 3: []")
    assert "shows tower B" in str(validate_hanoi(wrong, 1, source="A", target="C"))


def test_words_match_letters_once_towers_lists_them():
    disks = 2
    text, ends = "left -> mid\nleft -> right\nmid -> right", {"source": "A", "target": "C"}
    report = validate_hanoi(text, disks, **ends)
    assert (report.verdict, "state towers as" in str(report)) == ("unreadable", True)
    assert validate_hanoi(text, disks, towers=["left", "mid", "right"], **ends)
    assert not validate_hanoi(text, disks, towers=["left", "right", "mid"], **ends)


@pytest.mark.parametrize("ends", [{"source": "A", "target": "C"}, {"target": "C"}])
def test_stated_letters_are_not_listed_among_towers_that_words_name(ends):
    moves = [("Source", "Helper"), ("Source", "Goal"), ("Helper", "Goal")]
    for answer in (moves, "\n".join(map(" -> ".join, moves))):
        report = validate_hanoi(answer, 2, **ends)
        assert report.verdict == "unreadable"
        assert "is not among the answer's towers, Source, Helper and Goal;" in str(report)
        assert next(hanoi_violations(iter(moves), 2, **ends)).kind == "unreadable"


@pytest.mark.parametrize("variant", ["adjacent", "cyclic", None])
@pytest.mark.parametrize("by_way_of", [[], [1]])
def test_without_a_target_the_figures_are_for_the_one_that_the_report_names(variant, by_way_of):
    names, legs = ["left", "mid", "right"], pairwise([0, *by_way_of, 2])
    moves = [move for leg in legs for move in solve_hanoi(2, *leg, variant=variant)]
    text = "\n".join(f"Move {d + 1} from {names[a]} to {names[b]}" for d, a, b in moves)
    inferred, stated = (
        validate_hanoi(text, 2, towers=names, variant=variant, **more).as_dict()
        for more in ({}, {"target": "right"})
    )
    assert inferred | {"inferred": []} == stated | {"inferred": []}
    assert inferred["shortest"] == {"adjacent": 8, "cyclic": 7, None: 3}[variant]


def test_a_stated_letter_never_takes_the_place_of_one_of_the_answer_s_own_towers():
    report = validate_hanoi("Source -> Aux\nSource -> C\nAux -> C", 2, source="A", target="C")
    assert report.verdict == "unreadable"
