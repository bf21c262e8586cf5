"""Other packages on the same work. One that is not installed is left out."""

import time
from contextlib import suppress
from functools import partial
from itertools import islice, pairwise, product

from tests import naive
from tests.benchmarks.measure import Row, best, loop
from tests.benchmarks.targets import cold
from tests.shared import DATA, json_lines
from towertour import (
    CLOSED,
    Board,
    NoTourError,
    count_tours,
    iter_tours,
    knight_tour,
    solve_hanoi,
    tour_exists,
    validate_tour,
)
from towertour.puzzles import HanoiPuzzle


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


def cp_sat_decides(board, type=None, structured=False, start=None, end=None, beginning=()):
    """Whether a tour exists, and the solver's time. A tour is a circuit through an extra node."""
    from ortools.sat.python import cp_model

    model, cells = cp_model.CpModel(), list(board)
    number, extra = {cell: at for at, cell in enumerate(cells)}, len(cells)
    move = {(a, b): model.new_bool_var("") for a in cells for b in board.neighbours(a)}
    first, last = ({cell: model.new_bool_var("") for cell in cells} for _ in "fl")
    arcs = [(number[a], number[b], used) for (a, b), used in move.items()]
    arcs += [(extra, number[c], first[c]) for c in cells] + [
        (number[c], extra, last[c]) for c in cells
    ]
    model.add_circuit(arcs)
    played = [tuple(cell) for cell in beginning or filter(None, [start])]
    model.add_bool_and([*(first[c] for c in played[:1]), *(move[m] for m in pairwise(played))])
    model.add_bool_and([last[tuple(end)]] if end else [])
    for a in cells:
        if type == "closed":
            model.add_bool_or([~first[a], *(last[b] for b in board.neighbours(a))])
        for b in board.neighbours(a) if type == "open" else ():
            model.add_bool_or([~first[a], ~last[b]])
    for a, b in naive.corner_moves(board.width, board.height) if structured else ():
        ways = []
        for u, v in ((a, b), (b, a)) if (a, b) in move else ():
            closing = model.new_bool_var("")
            model.add_bool_and([last[u], first[v]]).only_enforce_if(closing)
            ways += [move[u, v], closing]
        model.add_bool_or(ways)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 1, 10
    status = solver.solve(model)
    return None if status == cp_model.UNKNOWN else status != cp_model.INFEASIBLE, solver.wall_time


def cp_sat_on_requests():
    ours = theirs = stopped = 0
    requests = json_lines("boards.jsonl") if DATA.is_dir() else []
    for request in requests:
        board, exists = Board.from_rows(request.pop("rows")), request.pop("exists")
        found, seconds = cp_sat_decides(board, **request)
        assert found in (None, exists) and tour_exists(board, **request) == exists
        began = time.perf_counter()
        with suppress(NoTourError):
            knight_tour(board, **request)
        ours, theirs = ours + time.perf_counter() - began, theirs + seconds
        stopped += found is None
    if requests:
        name = "CP-SAT, one worker" + f", {stopped} stopped at 10 s" * bool(stopped)
        yield Row(
            f"{len(requests)} requests with holes, ends and beginnings", ours, name, theirs, 1 / 15
        )


def cp_sat_counts(board, type, clues):
    """The tours that fit some clues, up to 2, and the solver's time. A cell has a flag a step."""
    from ortools.sat.python import cp_model

    model, size = cp_model.CpModel(), board.size
    on = {cell: [model.new_bool_var("") for _ in range(size)] for cell in board}
    for steps in (*on.values(), *zip(*on.values(), strict=True)):
        model.add_exactly_one(steps)
    model.add_bool_and([on[cell][step - 1] for cell, step in clues.items()])
    for cell, steps in on.items():
        near = [on[other] for other in board.neighbours(cell)]
        for at, way in product(range(size), (-1, 1)):
            if type == "closed" or 0 <= at + way < size:
                model.add_bool_or([~steps[at], *(other[(at + way) % size] for other in near)])
        for other in near if type == "open" else ():
            model.add_bool_or([~steps[0], ~other[-1]])
    solver, seconds = cp_model.CpSolver(), 0
    solver.parameters.num_workers = 1
    for found in range(2):
        status = solver.solve(model)
        seconds += solver.wall_time
        if status == cp_model.INFEASIBLE:
            return found, seconds
        model.add_bool_or([~flag for steps in on.values() for flag in steps if solver.value(flag)])
    return 2, seconds


def cp_sat_on_clues():
    ours = theirs = 0
    requests = json_lines("clues.jsonl") if DATA.is_dir() else []
    for request in requests:
        board, clues = Board.from_rows(request["rows"]), {(x, y): n for x, y, n in request["clues"]}
        found, seconds = cp_sat_counts(board, request["type"], clues)
        began = time.perf_counter()
        tours = list(islice(iter_tours(board, type=request["type"], clues=clues), 2))
        ours, theirs = ours + time.perf_counter() - began, theirs + seconds
        assert len(tours) == found == request["tours"]
    if requests:
        yield Row(f"{len(requests)} requests with clues", ours, "CP-SAT, one worker", theirs, 1 / 5)


def reasoning_gym():
    import reasoning_gym

    sizes = {"min_disks": 6, "max_disks": 6, "min_pegs": 3, "max_pegs": 3}
    gym = reasoning_gym.create_dataset("tower_of_hanoi", size=200, seed=0, **sizes)

    def generate(distance=None):
        puzzles = (HanoiPuzzle.random(6, distance=distance, seed=seed) for seed in range(200))
        return [(puzzle, puzzle.prompt(), puzzle.solution()) for puzzle in puzzles]

    longest, entries = generate(63), list(gym)  # as many moves as its puzzles have
    times = best(
        generate,
        partial(list, gym),
        lambda: [puzzle.grade(solution) for puzzle, _, solution in longest],
        lambda: [gym.score_answer(entry["answer"], entry) for entry in entries],
    )
    made, its_made, graded, its_graded = (seconds / 200 for seconds in times)
    yield Row("a 6-disk puzzle, with its prompt and solution", made, "reasoning-gym", its_made, 1.5)
    yield Row("grade a solution of 63 moves", graded, "reasoning-gym", its_graded, 1)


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


def graphillion():
    from graphillion import GraphSet

    def theirs(moves):
        GraphSet.set_universe(moves, traversal="as-is")
        return GraphSet.cycles(is_hamilton=True).len()

    for height, least, runs in ((6, 8, 3), (7, 30, 1)):
        board = Board(height, 6)
        moves = sorted((tuple(a), tuple(b)) for a in board for b in board.neighbours(a) if a < b)
        orders = moves, sorted(moves, key=lambda move: move[::-1])  # by first cell, and by last
        job = partial(count_tours, 6, height, type=CLOSED, directed=False)
        assert height > 6 or job() == theirs(moves)
        its = min(best(*(partial(theirs, order) for order in orders), runs=runs))
        yield Row(
            f"count closed tours of 6x{height}", *best(job, runs=3), "graphillion", its, 1 / least
        )


PEERS = [
    graphillion,
    cp_sat,
    cp_sat_on_requests,
    cp_sat_on_clues,
    reasoning_gym,
    networkx,
    hanoi_viz,
]
