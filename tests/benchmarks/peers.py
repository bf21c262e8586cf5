"""Other packages on the same work. One that is not installed is left out."""

from itertools import product

from tests.benchmarks.measure import Row, best, loop
from tests.benchmarks.targets import cold
from towertour import CLOSED, Board, knight_tour, solve_hanoi, validate_tour


def cp_sat():
    from ortools.sat.python import cp_model

    board, model = Board(50, 50), cp_model.CpModel()
    number = {cell: at for at, cell in enumerate(board)}
    moves = [(a, b) for a in board for b in board.neighbours(a)]
    model.add_circuit([(number[a], number[b], model.new_bool_var("")) for a, b in moves])
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = 120
    is_solved = solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    ours = min(cold((50, 50, CLOSED, False, None)) for _ in range(5))
    name = "OR-Tools CP-SAT" if is_solved else "OR-Tools CP-SAT, stopped without a tour"
    yield Row("a closed 50x50 tour", ours, name, solver.wall_time)


def networkx():
    import networkx

    cells = list(map(tuple, knight_tour(300)))

    def check():
        graph = networkx.Graph(
            ((x, y), (x + dx, y + dy))
            for x, y in product(range(300), repeat=2)
            for dx, dy in ((1, 2), (2, 1), (2, -1), (1, -2))
            if x + dx < 300 and 0 <= y + dy < 300
        )
        assert networkx.is_simple_path(graph, cells)
        assert len(cells) == len(graph)

    ours, theirs = best(lambda: validate_tour(cells, 300), check, runs=3)
    yield Row("check a 300x300 tour", ours, "networkx, with building the graph", theirs)


def hanoi_viz():
    from hanoi import hanoi

    ours, theirs = best(lambda: loop(solve_hanoi(20)), lambda: loop(hanoi(20)), runs=3)
    yield Row("loop over 20 disks", ours, "hanoi-viz", theirs)


PEERS = [cp_sat, networkx, hanoi_viz]
