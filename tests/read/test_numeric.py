"""What numeric code and solvers really return, made with the real libraries."""

import csv
import io
from importlib import import_module

import numpy
import pytest
from pytest import importorskip

from tests import naive
from tests.read.answers import MOVES, judge
from towertour import CLOSED, Board, knight_tour, validate_hanoi, validate_tour

N = 6
RIGHT = list(map(tuple, knight_tour(N, type=CLOSED, pattern="random", seed=1)))
WRONG = [*RIGHT[:9], RIGHT[10], RIGHT[9], *RIGHT[11:]]
RIGHT_MOVES = [(d + 1, "ABC"[s], "ABC"[t]) for d, s, t in MOVES]
WRONG_MOVES = [RIGHT_MOVES[0], (2, "A", "C"), *RIGHT_MOVES[2:]]


def grid(cells):
    steps = numpy.zeros((N, N))
    for step, (x, y) in enumerate(cells, 1):
        steps[y, x] = step
    return steps


def saved(array, **options):
    numpy.savetxt(file := io.StringIO(), array, **options)
    return file.getvalue()


def frame(rows, columns=None):
    return importorskip("pandas").DataFrame(rows, columns=columns)


def polars_frame(rows, columns=None):
    return importorskip("polars").DataFrame(rows, schema=columns, orient="row")


def printed(table):
    with importorskip("polars").Config(tbl_rows=100):
        return str(table)


def edges(cells):
    graph = importorskip("networkx").DiGraph()
    import_module("networkx").add_cycle(graph, cells)
    return import_module("networkx").find_cycle(graph, cells[0])


def as_csv(rows):
    csv.writer(file := io.StringIO()).writerows(rows)
    return file.getvalue()


def indices(cells):
    return [y * N + x for x, y in cells]


NOTE = "to be sure, " * 20_000
TOUR_FORMS = {
    "zeros": grid,
    "zeros printed": lambda cells: str(grid(cells)),
    "savetxt": lambda cells: saved(grid(cells)),
    "loadtxt": lambda cells: numpy.loadtxt(io.StringIO(saved(grid(cells)))),
    "float pairs": lambda cells: numpy.array(cells, float),
    "float32 pairs": lambda cells: numpy.array(cells, "float32"),
    "float frame": lambda cells: frame(cells, ["x", "y"]).astype(float),
    "float frame as CSV": lambda cells: frame(cells, ["x", "y"]).astype(float).to_csv(),
    "grid frame": lambda cells: frame(grid(cells)),
    "grid frame printed": lambda cells: str(frame(grid(cells))),
    "edges": edges,
    "edges printed": lambda cells: str(edges(cells)),
    "edges of indices": lambda cells: edges(indices(cells)),
    "edges of indices printed": lambda cells: str(edges(indices(cells))),
    "polars": lambda cells: polars_frame(cells, ["x", "y"]),
    "polars printed": lambda cells: printed(polars_frame(cells, ["x", "y"])),
    "polars without names printed": lambda cells: printed(polars_frame(cells)),
    "a line break in the header": lambda cells: as_csv(
        [["x", "y", "a\nnote"], *((*cell, "") for cell in cells)]
    ),
    "a long note": lambda cells: as_csv(
        [["x", "note", "y"], *((x, NOTE if x == y == 2 else "", y) for x, y in cells)]
    ),
    "default names": frame,
    "default names printed": lambda cells: frame(cells).to_string(),
    "default names as CSV": lambda cells: frame(cells).to_csv(),
    "grid with default names as CSV": lambda cells: frame(grid(cells).astype(int)).to_csv(),
}


@pytest.mark.parametrize("form", TOUR_FORMS)
def test_a_tour_is_valid_when_right_and_has_its_true_fault_when_wrong(form):
    assert list(validate_tour(TOUR_FORMS[form](RIGHT), N).tour or ()) == RIGHT
    fault = validate_tour(TOUR_FORMS[form](WRONG), N).violations[0]
    assert (fault.kind, fault.index) == ("not_a_knight_move", 9)


def with_start_row(moves):
    rows = [(step, d, "ABC".index(s), "ABC".index(t)) for step, (d, s, t) in enumerate(moves, 1)]
    return frame([(0, None, None, None), *rows], ["step", "disk", "from", "to"])


NAMES = ["disk", "from", "to"]
MOVE_FORMS = {
    "an empty start row": with_start_row,
    "an empty start row printed": lambda moves: str(with_start_row(moves)),
    "an empty start row as CSV": lambda moves: with_start_row(moves).to_csv(index=False),
    "an empty start row as JSON": lambda moves: with_start_row(moves).to_json(orient="records"),
    "floats": lambda moves: with_start_row(moves).to_numpy()[1:, 1:],
    "polars printed": lambda moves: printed(polars_frame(moves, NAMES)),
    "a line break in the header": lambda moves: as_csv(
        [[*NAMES, "why\nso"], *((*move, "") for move in moves)]
    ),
    "a line break in a name": lambda moves: as_csv([["disk", "from\npeg", "to\npeg"], *moves]),
    "a long note": lambda moves: as_csv(
        [[*NAMES, "note"], *((*move, NOTE if move[0] == 3 else "") for move in moves)]
    ),
    "default names": frame,
    "default names printed": lambda moves: str(frame(moves)),
    "default names as CSV": lambda moves: frame(moves).to_csv(),
    "default names of pairs as CSV": lambda moves: frame([it[1:] for it in moves]).to_csv(),
    **{
        f"JSON by {orient}": lambda moves, orient=orient: frame(moves, NAMES).to_json(orient=orient)
        for orient in ("columns", "index", "split", "table", "values")
    },
}


@pytest.mark.parametrize("form", MOVE_FORMS)
def test_moves_are_valid_when_right_and_have_their_true_fault_when_wrong(form):
    assert judge(MOVE_FORMS[form](RIGHT_MOVES)).optimal
    fault = judge(MOVE_FORMS[form](WRONG_MOVES)).violations[0]
    assert (fault.kind, fault.index) == ("larger_on_smaller", 1)


def test_a_flat_grid_is_read_by_its_layout():
    assert list(validate_tour(grid(RIGHT).ravel(), N, layout="grid").tour) == RIGHT
    assert validate_tour(grid(WRONG).ravel(), layout="grid").violations[0].index == 9
    assert validate_tour(grid(RIGHT).ravel(), N).verdict == "unreadable"


def solved_successors(add_constraint):
    sat = importorskip("ortools.sat.python.cp_model")
    model, cells = sat.CpModel(), [(x, y) for y in range(N) for x in range(N)]
    arcs = [
        (a, b, model.new_bool_var(""))
        for a, here in enumerate(cells)
        for b, there in enumerate(cells)
        if naive.is_jump(here, there)
    ]
    add_constraint(model, arcs)
    solver = sat.CpSolver()
    solver.parameters.num_workers = 1
    assert solver.solve(model) == sat.OPTIMAL
    return [b for _, b, is_taken in arcs if solver.value(is_taken)]


def test_a_solver_s_circuit_is_a_closed_tour():
    successors = solved_successors(lambda model, arcs: model.add_circuit(arcs))
    from_minizinc = f"next = {[it + 1 for it in successors]};\n----------\n"
    for answer in (successors, numpy.array(successors), from_minizinc):
        assert validate_tour(answer, N, layout="successors", type=CLOSED)
        assert '"successors"' in str(validate_tour(answer, N))
    assert validate_tour(successors, layout="successors", start="c3")


def test_two_separate_circuits_are_invalid_and_say_so():
    successors = [0] * 72
    for left in (0, N):
        cells = [y * 2 * N + x + left for x, y in RIGHT]
        for cell, following in zip(cells, [*cells[1:], cells[0]], strict=True):
            successors[cell] = following
    report = validate_tour(successors, 2 * N, N, layout="successors")
    assert (report.verdict, "2 separate circuits" in str(report)) == ("invalid", True)


def multi_indexed(rows, columns):
    names = importorskip("pandas").MultiIndex.from_product([["step data"], columns])
    return frame(rows, names)


def arrow_table(rows, columns):
    return importorskip("pyarrow").table(dict(zip(columns, zip(*rows, strict=True), strict=True)))


def tabulated(style):
    def write(rows, columns):
        noted = [(*row, "go to the next") for row in rows]
        return importorskip("tabulate").tabulate(noted, [*columns, "note"], tablefmt=style)

    return write


ODD_TABLES = {
    "MultiIndex": multi_indexed,
    "MultiIndex printed": lambda *table: multi_indexed(*table).to_string(),
    "MultiIndex as CSV": lambda *table: multi_indexed(*table).to_csv(),
    "Arrow printed": lambda *table: str(arrow_table(*table)),
    "pandas cut short": lambda *table: frame(*table).to_string(max_rows=6),
    "polars cut short": lambda *table: str(polars_frame(*table)),
    **{
        f"tabulate {style}": tabulated(style)
        for style in ("simple", "plain", "github", "grid", "psql", "rst", "fancy_grid", "html")
    },
}


@pytest.mark.parametrize("form", ODD_TABLES)
@pytest.mark.parametrize("turn", [1, -1])
def test_an_odd_table_never_gets_a_false_verdict(form, turn):
    def table(rows, columns):
        return ODD_TABLES[form]([row[::turn] for row in rows], columns[::turn])

    assert judge(table(RIGHT_MOVES, NAMES)).verdict != "invalid"
    assert not judge(table(WRONG_MOVES, NAMES))
    assert validate_tour(table(RIGHT, ["x", "y"]), N, start=RIGHT[0]).verdict != "invalid"
    assert not validate_tour(table(WRONG, ["x", "y"]), N)


@pytest.mark.parametrize("table", ["from,to\nA,C", "| From | To |\n|---|---|\n| A | C |"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_table_of_one_row_may_be_followed_by_words(table, gap):
    text = f"{table}{gap}Hope this helps."
    assert validate_hanoi(text, 1, target="C")
    assert validate_hanoi(text, 1, target="B").verdict == "invalid"


@pytest.mark.parametrize("size", [N, None])
def test_a_grid_may_have_dashes_between_its_numbers(size):
    right, wrong = (saved(grid(cells), fmt="%d", delimiter=" - ") for cells in (RIGHT, WRONG))
    assert validate_tour(right, size)
    assert validate_tour(wrong, size).violations[0].index == 9


@pytest.mark.parametrize("holes", [["c3", "d3"], ["a1", "b1"], ["a6", "b6", "e1", "f1"]])
def test_two_stars_mark_a_hole_on_a_stated_board(holes):
    tour = knight_tour(board := Board(N, holes=holes))
    assert validate_tour(str(tour).replace(" #", "**"), board).tour == tour
