"""Turn step numbers on a board, or numbers of cells, into a transcript."""

from array import array
from collections.abc import Collection, Sequence
from itertools import chain

from towertour._base.violations import Damage, ViolationKind, contradiction
from towertour._base.wording import listed, show_number
from towertour._knight.board import Board, Pair
from towertour._knight.judge.transcript import Transcript
from towertour._knight.rules import Item

Value = int | Damage | None  # None is a cell marked as unvisited


def grid_transcript(
    rows: Sequence[Sequence[Value]], lines: Sequence[int] | None, holes: Collection[Pair]
) -> Transcript:
    """The walk through rows of step numbers. `lines` has the line of each row, for a text."""
    height = len(rows)
    width = sorted(map(len, rows))[height // 2]
    if not holes and (full := _full_grid(rows, width, lines)):
        return full
    places: dict[int, Pair] = {}
    repeats: dict[int, list[Pair]] = {}
    damage: list[tuple[Damage, int]] = []
    marked = False
    for y, row in enumerate(rows):
        for x, value in enumerate(row):
            if holes and (x, y) in holes and not (isinstance(value, int) and value > 0):
                continue  # any mark may stand for a hole, and only a step may not
            if isinstance(value, Damage):
                damage.append((Damage(f"row {y + 1}: {value.reason}"), y))
            elif value is None or value == -1:
                marked = True
            elif (cell := (x, y)) is not places.setdefault(value, cell):
                repeats.setdefault(value, [places[value]]).append(cell)
        if (len(row) != width or not row) and not (damage and damage[-1][1] == y):
            others = f", the others {width}" if width else ""
            damage.append((Damage(f"row {y + 1} has {len(row)} cells{others}"), y))
    if damage:  # then no cell's place is certain, and the numbers would only add noise
        faults = [fault for fault, _ in damage]
        fault_lines = lines and [lines[y] for _, y in damage]
        return Transcript(faults, "grid", fault_lines, board=Board(max(width, 1), height))

    if 0 in repeats and not marked:  # several zeros are cells not visited yet
        del places[0], repeats[0]
    base = 0 if 0 in places else 1
    fitting = range(base, base + width * height)
    strays = sorted(number for number in places if number not in fitting)
    last = max((number for number in places if number in fitting), default=base - 1)
    cells: list[Item] = []
    rows_of: list[int] = []
    for number in [*range(base, last + 1), *strays]:
        place, name = places.get(number), f"the number {show_number(number)}"
        if place is None:
            cells.append(_misnumbered(f"no cell has {name}"))
        elif number in repeats:
            where = listed([f"row {y + 1} column {x + 1}" for x, y in repeats[number][:9]])
            cells.append(_misnumbered(f"{name} is used at {where}", *repeats[number]))
        elif number not in fitting:
            outside = f"is outside the steps {base} to {fitting[-1]}"
            cells.append(_misnumbered(f"{name} {outside}", place))
        else:
            cells.append(place)
        rows_of.append(place[1] if place else rows_of[-1] if rows_of else 0)
    step_lines = lines and [lines[y] for y in rows_of]
    inside = [(x, y) for x, y in holes if x < width and y < height]
    board = Board(width, height, holes=inside if len(inside) < width * height else ())
    return Transcript(cells, "grid", step_lines, board=board, base=base)


def _full_grid(
    rows: Sequence[Sequence[Value]], width: int, lines: Sequence[int] | None
) -> Transcript | None:
    """The walk through a text's grid, found quickly if it has each number once, or else None."""
    numbers = [row for row in rows if isinstance(row, array) and len(row) == width]
    if len(numbers) < len(rows) or not lines:
        return None
    base, size = min(map(min, numbers)), width * len(rows)
    if base not in (0, 1) or max(map(max, numbers)) != base + size - 1:
        return None
    places = array("i", [-1]) * (base + size)
    for place, number in enumerate(chain.from_iterable(numbers)):
        places[number] = place
    del places[:base]
    if -1 in places:
        return None
    shared = list(range(max(width, len(rows))))  # one object for each coordinate
    cells = [(shared[place % width], shared[place // width]) for place in places]
    step_lines = [lines[y] for _, y in cells]
    return Transcript(cells, "grid", step_lines, board=Board(width, len(rows)), base=base)


def _misnumbered(reason: str, *places: Pair) -> Damage:
    return contradiction(reason, ViolationKind.BAD_NUMBERING, *places)


def index_transcript(
    values: Sequence[int | Damage], lines: Sequence[int] | None = None
) -> Transcript:
    """The walk through cells numbered row by row; where they lie depends on the board."""
    cells: list[Item] = [value if isinstance(value, Damage) else (value, 0) for value in values]
    return Transcript(cells, "indices", lines)
