"""What a sheet asks for, what its key shows, and what marks an answer all agree."""

import re
import shlex
from xml.etree import ElementTree

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from towertour import Board, LimitError, knight_tour, tour_exists
from towertour._cli.main import main
from towertour.puzzles import HanoiPuzzle, TourPuzzle, worksheet


@st.composite
def hanoi_puzzles(draw):
    towers, disks = draw(st.integers(3, 5)), draw(st.integers(1, 3))
    tower = st.integers(0, towers - 1)
    start, goal = (draw(st.lists(tower, min_size=disks, max_size=disks)) for _ in range(2))
    assume(start != goal)
    pairs = st.sets(st.tuples(tower, tower).filter(lambda pair: pair[0] != pair[1]))
    return HanoiPuzzle(
        *(
            [[disk for disk in reversed(range(disks)) if at[disk] == t] for t in range(towers)]
            for at in (start, goal)
        ),
        variant=draw(st.sampled_from([None, "cyclic", "adjacent"]) | pairs),
    )


@st.composite
def tour_puzzles(draw):
    """Any demands that one walk meets, on a board that may be no more than that walk."""
    n, m = draw(st.permutations([draw(st.integers(2, 6)), draw(st.integers(3, 6))]))
    board = Board(n, m, origin=draw(st.sampled_from([(0, 0), (1, 1), (-3, 5)])))
    if tour_exists(board) and draw(st.booleans()):
        walk = list(knight_tour(board, seed=draw(st.integers(0, 3))))
    else:
        walk = [draw(st.sampled_from([cell for cell in board if board.neighbours(cell)]))]
        while len(walk) < 14 and (free := sorted({*board.neighbours(walk[-1])} - {*walk})):
            walk.append(draw(st.sampled_from(free)))
    steps = draw(st.sets(st.integers(1, len(walk))))
    return TourPuzzle(
        Board(n, m, origin=board.origin, holes={*board} - {*walk}),
        type=draw(st.sampled_from([None, None, "open", "closed"])),
        end=draw(st.sampled_from([None, walk[-1]])),
        beginning=walk[: draw(st.integers(0, len(walk) - 1))],
        clues={walk[step - 1]: step for step in steps},
    )


def sections(puzzles, **options):
    return ElementTree.fromstring(re.search("<main>.*</main>", worksheet(puzzles, **options))[0])


def words(element):
    return "".join(element.itertext())


def typed_answers(sheet, key):
    """The key's answer in the ways that the sheet asks for."""
    if claim := re.search("The answer is “(.*?)”", words(key)):
        return [claim[1]] if f"write only the word “{claim[1]}”" in words(sheet) else []
    if moves := [words(move) for move in key.iter("li")]:
        form = re.search("Write each move as in “(.*?)”", words(sheet))[1]
        assert {re.sub(r"\b(\d+|[A-Z])\b", "_", move) for move in [form, *moves]} == {
            " ".join(f"{words(span)} _" for span in next(sheet.iter("li")))
        }
        return ["\n".join(moves), "\n".join(f"{at}. {move}" for at, move in enumerate(moves, 1))]
    return ["\n".join(" ".join(map(words, row.iter("td"))) for row in key.iter("tr"))]


@settings(max_examples=60)
@given(hanoi_puzzles() | tour_puzzles())
@example(HanoiPuzzle.random(3, variant="cyclic"))
@example(HanoiPuzzle.random(3, towers=16, distance=3))
@example(TourPuzzle(Board(27, 3), start="a1"))
def test_any_key_written_as_its_sheet_asks_scores_1_and_passes_its_command(
    tmp_path_factory, puzzle
):
    sheet, key = sections([puzzle])
    answers, file = typed_answers(sheet, key), tmp_path_factory.getbasetemp() / "answer.txt"
    assert {puzzle.grade(answer).score for answer in answers} == {1}
    if answers != ["impossible"]:
        _, *command, _ = shlex.split(words(key.find(".//code")))
        for answer in answers:
            file.write_text(answer)
            assert main([*command, str(file)]) == 0


@pytest.mark.parametrize(
    "make",
    [
        lambda seed: HanoiPuzzle.random(3, towers=4, distance=5, seed=seed),
        lambda seed: TourPuzzle.numbered(5, level="easy", seed=seed),
        lambda seed: TourPuzzle.random(5, remaining=12, seed=seed),
        lambda seed: TourPuzzle(Board(5), start=["a1", "c3"][seed]),
    ],
)
def test_a_key_s_command_refuses_the_answer_to_another_puzzle(tmp_path, make):
    (_, key), other = sections([make(0)]), sections([make(1)])
    (tmp_path / "answer").write_text(typed_answers(*other)[0])
    _, *command, _ = shlex.split(words(key.find(".//code")))
    assert main([*command, str(tmp_path / "answer")]) == 1


def test_a_sheet_says_how_to_type_the_answers_that_it_asks_for():
    tour, hanoi = (words(sections([p])[0]) for p in (TourPuzzle(Board(5)), HanoiPuzzle.random(2)))
    assert "file of its own" in tour and "file of its own" in hanoi
    assert "the top row first" in tour and "row" not in hanoi


def test_a_code_pairs_a_sheet_with_its_key_and_tells_two_exams_apart():
    exam, other = ([HanoiPuzzle.random(3, seed=seed)] for seed in (1, 2))
    both, alone, another = (
        {words(heading).split()[-1] for heading in page.iter("h1")}
        for page in (sections(exam), sections(exam, key=False), sections(other))
    )
    assert both == alone != another and len(both) == 1


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_sheet_of_unique_puzzles_gives_their_level_and_never_doubts_a_solution(level):
    sheet, key = map(words, sections([TourPuzzle.numbered(5, level=level), HanoiPuzzle.random(2)]))
    assert f"Level: {level}." in sheet and "The only solution" in key
    assert "no solution" not in sheet and "impossible" not in sheet


def test_a_sheet_does_not_tell_whether_its_puzzles_are_solvable():
    for puzzles in (
        [TourPuzzle(Board(5), start=start) for start in ("a1", "b1")],
        [HanoiPuzzle([[0], [], []], [[], [0], []], variant=[pair]) for pair in ((0, 1), (1, 0))],
    ):
        assert all("write only the word" in words(sections([each])[0]) for each in puzzles)
    assert "there may be others" in worksheet([TourPuzzle(Board(5), start="a1")])


def test_nothing_but_its_clues_tells_an_unsolvable_numbered_puzzle_from_the_others():
    exam = [TourPuzzle.numbered(5, level=level) for level in ("easy", "hard")]
    exam.insert(1, TourPuzzle(Board(5), clues={"a1": 1, "e5": 3}))
    assert [puzzle.solvable for puzzle in exam] == [True, False, True]
    sheet, key = sections(exam)
    shapes = {
        (tuple(child.tag for child in task), re.sub(r"\d", "", words(task)))
        for task in sheet.iter("article")
    }
    ((_, text),) = shapes
    assert text.endswith("If there is no tour, write “impossible”:")
    assert re.findall(r"Level: (\w+)", words(key)) == ["easy", "hard"]


@pytest.mark.parametrize("given", [{"clues": {"a1": 1, "c3": 7}}, {"start": "a1"}])
def test_a_puzzle_is_printed_even_if_a_search_cannot_tell_whether_it_is_unique(monkeypatch, given):
    def give_up(_):
        raise LimitError("the search used up its steps")

    monkeypatch.setattr(TourPuzzle, "unique", property(give_up))
    sheet, key = map(words, sections([TourPuzzle(Board(5), **given)]))
    assert "Level" not in sheet and "there may be others" in key


def test_the_grid_of_one_cell_scores_1():
    assert [TourPuzzle(Board(1)).grade(grid).score for grid in ("1", "2")] == [1, 0]
