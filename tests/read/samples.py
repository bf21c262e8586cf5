"""Writers of every layout, and what people put around them. Each returns a list of lines."""

import json
import re
import textwrap
from itertools import pairwise

import numpy

# ---- Tours. A writer takes cells from (0, 0), which may be wrong, and the board's size.


def file(x):
    return (file(x // 26 - 1) if x >= 26 else "") + chr(97 + x % 26)


def names(cells, height):
    return [f"{file(x)}{height - y}" for x, y in cells]


def rows(cells, width, height, base=1, blank=None):
    steps = {cell: step for step, cell in enumerate(cells, base)}
    return [[steps.get((x, y), blank) for x in range(width)] for y in range(height)]


def grid(row, base=1, blank=0):
    return lambda c, w, h: [row([str(n) for n in line]) for line in rows(c, w, h, base, blank)]


def spaced(row):
    return " ".join(n.rjust(3) for n in row)


def barred(row, bar="|"):
    return bar + bar.join(n.rjust(3) + " " for n in row) + bar


def framed(bar, edge, joint):
    def write(c, w, h):
        rule = joint + joint.join([edge * 4] * w) + joint
        return [rule, *(x for r in grid(lambda r: barred(r, bar))(c, w, h) for x in (r, rule))]

    return write


def chess_axes(c, w, h):
    files = "    " + spaced([file(x) for x in range(w)])
    lines = grid(spaced, blank=".")(c, w, h)
    return [files, *(f"{h - y:2} |{line} | {h - y}" for y, line in enumerate(lines)), files]


def markdown_axes(c, w, h):
    lines = grid(barred, blank="")(c, w, h)
    head = barred(["", *map(str, range(1, w + 1))])
    return [head, "|" + ":-:|" * (w + 1), *(f"| {y} {line}" for y, line in enumerate(lines, 1))]


def pandas_csv(c, w, h):
    lines = grid(",".join, base=0, blank="")(c, w, h)
    return ["," + ",".join(map(str, range(w))), *(f"{y},{line}" for y, line in enumerate(lines))]


def r_matrix(c, w, h):
    lines = grid(spaced, blank="NA")(c, w, h)
    head = "     " + " ".join(f"[,{x + 1}]" for x in range(w))
    return [head, *(f"[{y},] {line}" for y, line in enumerate(lines, 1))]


def array(c, w, h, kind=int):
    return numpy.array(rows(c, w, h, 0, -1), kind)


GRIDS = {
    "spaces": grid(spaced),
    "from 0": grid(spaced, 0, -1),
    "dots": grid(" ".join, blank="."),
    "dashes": grid(spaced, blank="-"),
    "tabs": grid("\t".join, blank=""),
    "commas": grid(",".join, blank=""),
    "trailing commas": grid(lambda row: ", ".join(row) + ","),
    "semicolons": grid(";".join, blank=""),
    "quoted": grid(lambda row: ",".join(f'"{n}"' for n in row)),
    "zero padding": grid(lambda row: " ".join(n.zfill(3) for n in row)),
    "ascii frame": framed("|", "-", "+"),
    "box frame": framed("│", "─", "┼"),
    "markdown": lambda c, w, h: [
        line
        for at, row in enumerate(grid(barred)(c, w, h))
        for line in [row, "|" + "---|" * w][: 2 - bool(at)]
    ],
    "markdown axes": markdown_axes,
    "chess axes": chess_axes,
    "row letters": lambda c, w, h: [
        f"{file(y).upper()} {line}" for y, line in enumerate(grid(spaced)(c, w, h))
    ],
    "row labels": lambda c, w, h: [
        f"Row {y}: {line}" for y, line in enumerate(grid(spaced)(c, w, h))
    ],
    "word labels": lambda c, w, h: [
        barred(["", *(f"Col {x}" for x in range(1, w + 1))]),
        *(f"| Row {y} {line}" for y, line in enumerate(grid(barred)(c, w, h), 1)),
    ],
    "boxes": grid(lambda row: "".join(f"[{n:>3}]" for n in row)),
    "pandas": pandas_csv,
    "r": r_matrix,
    "lists": grid(lambda row: "[" + ", ".join(row) + "]"),
    "json": lambda c, w, h: [json.dumps(rows(c, w, h))],
    "pretty json": lambda c, w, h: json.dumps(rows(c, w, h, 0, -1), indent=2).split("\n"),
    "numpy str": lambda c, w, h: numpy.array2string(array(c, w, h), 30, threshold=9999).split("\n"),
    "numpy repr": lambda c, w, h: repr(array(c, w, h, "int16")).split("\n"),
    "numpy floats": lambda c, w, h: str(array(c, w, h, float)).split("\n"),
    "savetxt": grid(lambda row: " ".join(f"{int(n):.18e}" for n in row)),
    "matlab": lambda c, w, h: ["A = [" + "; ".join(grid(" ".join)(c, w, h)) + "];"],
}


def wrapped(text):
    return textwrap.wrap(text, 60, break_on_hyphens=False, break_long_words=False)


def squares(joint, name=str):
    return lambda c, w, h: wrapped(joint.join(map(name, names(c, h))))


def numbered_squares(line):
    return lambda c, w, h: [line.format(n, s) for n, s in enumerate(names(c, h), 1)]


def square_pairs(line):
    return lambda c, w, h: [
        line.format(n, a, b) for n, (a, b) in enumerate(pairwise(names(c, h)), 1)
    ]


SQUARES = {
    "spaces": squares(" "),
    "upper case": squares(", ", str.upper),
    "arrows": squares(" → "),
    "hyphens": squares("-"),
    "run together": squares(""),
    "slashes": squares(" / "),
    "knight letter": squares(" ", "N{}".format),
    "json": lambda c, w, h: json.dumps(names(c, h), indent=1).split("\n"),
    "one a line": numbered_squares("{1}"),
    "numbered": numbered_squares("{}. {}"),
    "steps": numbered_squares("Step {}: {}"),
    "sentences": numbered_squares("Move {}: the knight jumps to {}"),
    "unknown words": numbered_squares("Now visiting {1}"),
    "table": lambda c, w, h: ["| Step | Square |", *numbered_squares("| {} | {} |")(c, w, h)],
    "start at": lambda c, w, h: [
        f"{n}. {'Knight moves to' if n > 1 else 'Start at'} {s}"
        for n, s in enumerate(names(c, h), 1)
    ],
    "ranges": lambda c, w, h: [
        f"Moves {n + 1}-{n + 4}: {', '.join(names(c, h)[n : n + 4])}" for n in range(0, len(c), 4)
    ],
    "with coordinates": lambda c, w, h: [
        f"| {n} | {s} | ({y + 1}, {x + 1}) | a remark |"
        if n
        else "| Move | Square | Cell | Notes |"
        for n, (s, (x, y)) in enumerate(zip(["", *names(c, h)], [(0, 0), *c], strict=True))
    ],
    "numbered inline": lambda c, w, h: [" ".join(numbered_squares("{}.{}")(c, w, h))],
    "from-to": square_pairs("{}. {}-{}"),
    "from-to words": square_pairs("Move {}: from {} to {}"),
    "uci": lambda c, w, h: wrapped(" ".join(square_pairs("{1}{2}")(c, w, h))),
}


def pairs(item, joint=None, base=0, head=()):
    def write(c, w, h):
        items = [item.format(n=n, x=x + base, y=y + base) for n, (x, y) in enumerate(c, 1)]
        return [*head, *(items if joint is None else [joint.join(items)])]

    return write


COORDINATES = {
    "python": lambda c, w, h: [f"path = {list(c)}"],
    "wrapped python": lambda c, w, h: wrapped(str(list(c))),
    "json": lambda c, w, h: [json.dumps(c)],
    "pretty json": lambda c, w, h: json.dumps({"n": w, "tour": c}, indent=2).split("\n"),
    "objects": lambda c, w, h: json.dumps([{"x": x, "y": y} for x, y in c], indent=1).split("\n"),
    "numpy": lambda c, w, h: str(numpy.array(c)).split("\n"),
    "numpy scalars": pairs("(np.int64({x}), np.int64({y}))", ", "),
    "row and col": pairs('{{"step": {n}, "row": {y}, "col": {x}}}'),
    "cells": pairs("Cell(x={x}, y={y})", ", "),
    "java": pairs("java.awt.Point[x={x},y={y}]"),
    "calls": pairs("Point({x}, {y})"),
    "erlang": pairs("{{{x},{y}}}", ","),
    "scheme": pairs("({x} . {y})", " "),
    "prolog": pairs("{x}/{y}", ", ", 1),
    "hyphens": pairs("{x}-{y}", ", ", 1),
    "prolog hyphens": lambda c, w, h: [f"P = [{', '.join(f'{x}-{y}' for x, y in c)}] ."],
    "mathematica": lambda c, w, h: ["Out[3]= " + json.dumps(c).replace("[", "{").replace("]", "}")],
    "spreadsheet cells": pairs("R{y}C{x}", " ", 1),
    "exponents": pairs("{x:.2E},{y}", head=["x,y"]),
    "csv with remarks": pairs("{x},{y},checked", head=["x,y,Remarks"]),
    "angles": pairs("<{x},{y}>", " "),
    "arrows": pairs("({x},{y})", " -> ", 1),
    "bare": pairs("{x},{y}", " "),
    "bare arrows": pairs("{x}, {y}", " -> "),
    "x y": pairs("{x} {y}"),
    "csv": pairs("{x},{y}"),
    "csv header": pairs("{x};{y}", head=["x;y"], base=1),
    "csv y first": pairs("{y},{x}", head=["row,col"]),
    "csv steps": pairs("{n},{x},{y}", head=["step,x,y"]),
    "steps without header": pairs("{n} {x} {y}"),
    "numbered": pairs("{n}. ({x}, {y})"),
    "numbered bare": pairs("Step {n}: {x}, {y}"),
    "from-to": lambda c, w, h: [f"{a} -> {b}" for a, b in pairwise(c)],
}


def indices(write, base=0):
    return lambda c, w, h: write([y * w + x + base for x, y in c])


INDICES = {
    "list": indices(lambda numbers: [str(numbers)]),
    "wrapped list": indices(lambda numbers: wrapped(str(numbers))),
    "from 1": indices(lambda numbers: [" ".join(map(str, numbers))], 1),
    "arrows": indices(lambda numbers: wrapped(" -> ".join(map(str, numbers)))),
    "one a line": indices(lambda numbers: list(map(str, numbers))),
}

TOUR_WRITERS = {
    (layout, name): write
    for layout, writers in {
        "grid": GRIDS,
        "squares": SQUARES,
        "coordinates": COORDINATES,
        "indices": INDICES,
    }.items()
    for name, write in writers.items()
}

# ---- Hanoi. A writer takes (disk, source, target) from 0, and the position before them.

LETTERS = "ABCDEFGH"
WORDS = ["left", "middle", "right", "spare", "far", "sixth"]


def moves(item, names=LETTERS, joint=None, head=(), around="{}", first_disk=1):
    def write(played, start):
        items = [
            item.format(n=n, d=disk + first_disk, s=names[source], t=names[target])
            for n, (disk, source, target) in enumerate(played, 1)
        ]
        return [*head, *(items if joint is None else [around.format(joint.join(items))])]

    write.names = names
    return write


def states(played, start):
    """Every position, moving whichever disk a move names, legally or not."""
    stacks = [[disk + 1 for disk in stack] for stack in start]
    yield [list(stack) for stack in stacks]
    for disk, _, target in played:
        stacks = [[d for d in stack if d != disk + 1] for stack in stacks]
        stacks[target].append(disk + 1)
        yield [list(stack) for stack in stacks]


def positions(write_one, names="012345"):
    def write(played, start):
        return [x for n, state in enumerate(states(played, start)) for x in write_one(n, state)]

    write.names = names
    return write


def labelled(state):
    return [f"{name}: {stack}" for name, stack in zip(LETTERS, state, strict=False)]


def with_positions(played, start):
    lines = moves("{n}. Move disk {d} from {s} to {t}")(played, start)
    after = list(states(played, start))[1:]
    return [
        f"{line} -> {', '.join(labelled(state))}" for line, state in zip(lines, after, strict=True)
    ]


with_positions.names = LETTERS


def records(played, start):
    items = [{"disk": d + 1, "from": LETTERS[s], "to": LETTERS[t]} for d, s, t in played]
    return json.dumps({"disks": 3, "moves": items}, indent=2).split("\n")


records.names = LETTERS
ZERO, ONE = "012345", "123456"

MOVE_WRITERS = {
    "pegs": moves("Move disk {d} from Peg {s} to Peg {t}", ONE),
    "rods": moves("Move disc {d} from rod {s} to rod {t}."),
    "classroom": moves("=> Move disk# {d} from tower {s} to tower {t}", ZERO, first_disk=0),
    "poles": moves("move top disk from pole {s} to pole {t}"),
    "no disk": moves("Move from {s} to {t}", WORDS),
    "passive": moves("Disk {d} is moved from the {s} peg to the {t} peg", WORDS),
    "roles": moves("Move disk {d} from source {s} to destination {t}"),
    "a disk": moves("Move a disk from peg {s} (source) to peg {t}  # step {n}"),
    "one disk": moves("Move 1 disk from {s} to {t}", ["I", "II", "III", "IV", "V"]),
    "ordinals": moves("First, move Disk-{d} from {s} to {t}."),
    "log": moves("2024-05-01 12:00:01 Move disk {d} from {s} to {t}"),
    "backwards": moves("Move disk {d} to {t} from {s}"),
    "take and put": moves("Take disk {d} from {s} and put it on {t}"),
    "glued": moves("move disk{d} from peg{s} to peg{t}", ONE),
    "numbered": moves("{n}. Move disk {d} from {s} to {t}"),
    "steps": moves("Step {n}: Move disk {d} from {s} to {t}"),
    "move numbers": moves("Move {n}: disk {d} from {s} to {t}", ONE),
    "remarks": moves("{n}) Move disk {d} from {s} to {t} (as planned)"),
    "paragraph": moves("Move disk {d} from {s} to {t}", joint=". ", around="{}."),
    "disk and arrow": moves("Disk {d}: {s} → {t}"),
    "disk last": moves("{s} -> {t} (disk {d})"),
    "arrows": moves("{s} -> {t}"),
    "latex": moves(r"${s} \to {t}$"),
    "inline arrows": moves("{s}->{t}", ONE, ", "),
    "word arrows": moves("{s} => {t}", ["red", "green", "blue", "black", "white"]),
    "own letters": moves("{s} -> {t}", "VWXYZ"),
    "step and arrow": moves("{n}: {s} -> {t}", ONE),
    "disk then arrow": moves("{d} : {s} -> {t}", ONE),
    "bare": moves("{s} {t}", ONE),
    "bare letters": moves("{s} {t}", "abcdef"),
    "two letters": moves("{s}{t}", joint=" "),
    "bare triples": moves("{d} {s} {t}"),
    "tuples": moves("({s}, {t})", ONE, ", ", around="[{}]"),
    "quoted tuples": moves("('{s}', '{t}')", joint=", ", around="moves = [{}]"),
    "triples": moves("[{d}, {s}, {t}]", ZERO, ", ", around="[{}]"),
    "commented triples": moves("  [{d}, {s}, {t}],  # disk {d} from {s} to {t}", ZERO),
    "objects": moves('{{"from": "{s}", "to": "{t}"}}', joint=", ", around="[{}]"),
    "pretty objects": records,
    "our repr": moves("Move(disk={d}, source={s}, target={t})", ZERO, first_disk=0),
    "csv": moves("{d},{s},{t}", ZERO, head=["disk_id,from_peg,to_peg"]),
    "csv disk last": moves("{s};{t};{d}", ONE, head=["From;To;Disk"]),
    "csv with remarks": moves("{d},{s},{t},checked", ZERO, head=["disk,source,target,Notes"]),
    "csv steps": moves("{n},{d},{s},{t}", head=["step,disk,from,to"]),
    "table": moves("| {n} | {s} | {t} |", ONE, head=["| Move | From | To |", "|--|--|--|"]),
    "table of arrows": moves("| {n} | {d} | {s} → {t} |", head=["| # | Disk | Move |", "|-|-|-|"]),
    "prolog": moves("move({s}, {t}).", WORDS),
    "prolog list": moves("move({d},{s},{t})", "abcdef", ",", around="Moves = [{}]."),
    "positions": positions(lambda n, state: [" ".join(map(str, state))]),
    "nested positions": positions(lambda n, state: [f"{n}: {state}"]),
    "top first": positions(lambda n, state: [str([stack[::-1] for stack in state])]),
    "labelled positions": positions(lambda n, state: [", ".join(labelled(state))], LETTERS),
    "blocks": positions(lambda n, state: [f"Step {n}:", *labelled(state)], LETTERS),
    "moves with positions": with_positions,
}

# ---- What people put around a list. Each takes lines and returns lines.

AROUND = {
    "nothing": lambda lines: lines,
    "heading": lambda lines: ["Solution 2 for size 8 (8 x 8), 3 disks:", *lines],
    "markdown heading": lambda lines: ["## Attempt 1", "", *lines],
    "prose": lambda lines: [
        "Sure! I start at a1, or (0, 0), and move 3 disks from A to C.",
        "",
        *lines,
        "",
        "That takes the stack from A to C in 7 moves, and the knight from a1 to c2.",
    ],
    "prose that touches": lambda lines: [*lines, "All disks moved from A to C.", "Done"],
    "fence": lambda lines: ["Here it is:", "```text", *lines, "```", "Hope this helps!"],
    "answer": lambda lines: ["A -> B", "a1 b3 c5 d7", "<answer>", *lines, "</answer>", "B -> C"],
    "unclosed answer": lambda lines: ["<answer>1 2</answer> no:", "<answer>", *lines],
    "second attempt": lambda lines: [*lines[:4], "", "Wait, that is wrong. Again:", "", *lines],
    "indented": lambda lines: ["    " + line for line in lines],
    "blank lines": lambda lines: [x for line in lines for x in (line, "")],
    "paragraphs": lambda lines: [line + "\n" * (at % 5 == 3) for at, line in enumerate(lines)],
    "no-break spaces": lambda lines: [line.replace(" ", "\xa0") for line in lines],
}
ON_EVERY_LINE = {
    "bullets": lambda lines: [f"- {line}" for line in lines],
    "stars": lambda lines: [f"* {line}" for line in lines],
    "bold": lambda lines: [f"**{line}**" for line in lines],
    "quoted": lambda lines: [f"> {line}" for line in lines],
    "full stops": lambda lines: [re.sub(r"(?<=[\w)\]])$", ".", line) for line in lines],
}

SAVED = {
    "text": lambda text: text,
    "utf-8": str.encode,
    "windows utf-8": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "old mac": lambda text: text.replace("\n", "\r"),
}
