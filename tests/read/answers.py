"""One right answer to each puzzle, in several wordings, and pieces to spoil them with."""

from hypothesis import strategies as st

from tests import naive
from tests.read.samples import states
from towertour import format_tour, knight_tour, solve_hanoi, validate_hanoi

MOVES = [tuple(move) for move in solve_hanoi(3, 0, 2)]
TOUR = knight_tour(5)
CELLS, SQUARES, GRID = list(map(tuple, TOUR)), list(format_tour(TOUR, "algebraic")), str(TOUR)


def worded(wording, moves=MOVES, names="ABC", joint="\n"):
    return joint.join(
        wording.format(n=n, d=d + 1, s=names[s], t=names[t]) for n, (d, s, t) in enumerate(moves, 1)
    )


def visits(wording, cells=CELLS, joint="\n"):
    return joint.join(
        wording.format(n=n, x=x, y=y, s=f"{'abcde'[x]}{5 - y}") for n, (x, y) in enumerate(cells, 1)
    )


def judge(text, **options):
    return validate_hanoi(text, 3, **{"source": "A", "target": "C"} | options)


def first_fault(report):
    return report.violations[0].kind, report.violations[0].line


def verdict_and_fault(report):
    return report.verdict, *first_fault(report)


RIGHT, ARROWS = worded("Move disk {d} from {s} to {t}"), worded("{s} -> {t}")
TRIPLES = [[d + 1, "ABC"[s], "ABC"[t]] for d, s, t in MOVES]
LITERAL = str(TRIPLES)
NUMBERED, FOREIGN = worded("{n}. {s} -> {t}"), worded("Mova o disco {d} de {s} para {t}")
POSITIONS = list(states(MOVES, naive.stacked(3, 0)))


nonsense = st.from_regex(r"[bdfgkz][aeiu][qvxz][aeiuy][a-z]?", fullmatch=True)
PIECES = st.sampled_from(
    [
        *"0123456789,;:.|-_>()[]{}#=/\t\n\n\n   abcANx",
        *["12", "-1", "1.5", "e4", "b3", "...", "```", "<answer>", "</answer>", "null", "[]"],
        *["Move ", "disk ", " from ", " to ", "Peg ", "Step ", "Tower 0: ", "row ", '"x": ', "->"],
        *["1 2 3\n", "(0, 1)", "[3, 2, 1] [] []\n", "A -> B\n", "1,2\n", "| 1 | 2 | 3 |\n"],
    ]
)
