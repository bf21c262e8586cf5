"""Every table with named columns goes by its names."""

import sqlite3
from collections import UserList
from functools import partial

import numpy
import pandas
import pytest

from towertour import (
    Board,
    HanoiSolution,
    Tour,
    Towers,
    knight_tour,
    replay,
    validate_hanoi,
    validate_tour,
)

TOUR = knight_tour(5, 6)


def structured(columns):
    types = [(name, "O" if name in ("note", "square") else "i4") for name in columns]
    return numpy.array(list(zip(*columns.values(), strict=True)), types)


def selected(columns):
    database = sqlite3.connect(":memory:")
    database.row_factory = sqlite3.Row
    query = f"select {', '.join(f'? as [{name}]' for name in columns)}"
    rows = [database.execute(query, row).fetchone() for row in zip(*columns.values(), strict=True)]
    database.close()
    return rows


class Structs(UserList):
    """As polars has them: iterating gives records, and an array has lost their names."""

    def __init__(self, columns):
        super().__init__(pandas.DataFrame(columns).to_dict("records"))

    def __array__(self, dtype=None, copy=None):
        return numpy.array([list(record.values()) for record in self])


TABLES = {
    "arrow table": lambda columns: pytest.importorskip("pyarrow").table(columns),
    "arrow batch": lambda columns: pytest.importorskip("pyarrow").record_batch(columns),
    "columns": dict,
    "named tuples": lambda columns: pandas.DataFrame(columns).itertuples(index=False),
    "series of records": Structs,
    "data frame": pandas.DataFrame,
    "rows of a frame": lambda columns: [row for _, row in pandas.DataFrame(columns).iterrows()],
    "structured array": structured,
    "rows of an array": lambda columns: list(structured(columns)),
    "rows of a database": selected,
}


@pytest.mark.parametrize("kind", TABLES)
@pytest.mark.parametrize("more", [{}, {"note": ["a"] * 30}])
def test_a_tour_s_columns_go_by_their_names(kind, more):
    table = partial(TABLES[kind], {**more, "y": [y for _, y in TOUR], "x": [x for x, _ in TOUR]})
    assert validate_tour(table(), 5, 6).tour == Tour.from_cells(table()) == TOUR
    assert not validate_tour(table(), 6, 5)
    assert knight_tour(5, 6, beginning=table()) == TOUR
    assert Board(6, 6, holes=table()).holes == set(TOUR)


@pytest.mark.parametrize("kind", TABLES)
def test_a_table_may_have_a_column_of_squares(kind):
    columns = {"square": list(map(TOUR.board.square, TOUR))[::-1], "step": list(range(30, 0, -1))}
    assert validate_tour(TABLES[kind](columns), 5, 6).tour == TOUR


@pytest.mark.parametrize("kind", TABLES)
def test_the_columns_of_moves_go_by_their_names(kind):
    disks, sources, targets = map(list, zip(*HanoiSolution(3), strict=True))
    table = partial(TABLES[kind], {"to": targets, "source": sources, "disk": disks})
    assert validate_hanoi(table(), 3, source=0, target=1).optimal
    assert list(replay(table(), Towers.stacked(3)))[-1] == Towers.stacked(3, 1)


def test_a_gap_in_an_arrow_column_is_a_fault_of_its_own_row():
    table = TABLES["arrow table"]({"x": [0, 1, None], "y": [0, 2, 4]})
    assert [fault.index for fault in validate_tour(table, 5).violations] == [2]


def test_an_array_with_a_structured_type_has_one_record_for_each_item():
    for names in (("x", "y"), ("y", "x"), ("across", "down")):
        records = numpy.asarray(TOUR[:], dtype=[(name, "i4") for name in names])
        assert records[sorted(names)].tolist() == list(TOUR)
    moves = numpy.asarray(HanoiSolution(3), dtype="i1,i1,f4")
    assert moves.tolist() == list(map(tuple, HanoiSolution(3)))
    with pytest.raises(ValueError, match="a field for each of x and y"):
        numpy.asarray(TOUR, dtype="i4,i4,i4")
    with pytest.raises(OverflowError):
        numpy.asarray(TOUR.shifted(0, 200), dtype="i1,i1")
