"""Every table with named columns goes by its names."""

import sqlite3

import numpy
import pandas
import pytest

from towertour import HanoiSolution, Tour, knight_tour, validate_hanoi, validate_tour

TOUR = knight_tour(5, 6)


def structured(columns):
    types = [(name, "O" if name == "note" else "i4") for name in columns]
    return numpy.array(list(zip(*columns.values(), strict=True)), types)


def selected(columns):
    database = sqlite3.connect(":memory:")
    database.row_factory = sqlite3.Row
    query = f"select {', '.join(f'? as [{name}]' for name in columns)}"
    rows = [database.execute(query, row).fetchone() for row in zip(*columns.values(), strict=True)]
    database.close()
    return rows


TABLES = {
    "arrow table": lambda columns: pytest.importorskip("pyarrow").table(columns),
    "arrow batch": lambda columns: pytest.importorskip("pyarrow").record_batch(columns),
    "data frame": pandas.DataFrame,
    "rows of a frame": lambda columns: [row for _, row in pandas.DataFrame(columns).iterrows()],
    "structured array": structured,
    "rows of an array": lambda columns: list(structured(columns)),
    "rows of a database": selected,
}


@pytest.mark.parametrize("kind", TABLES)
@pytest.mark.parametrize("more", [{}, {"note": ["a"] * 30}])
def test_a_tour_s_columns_go_by_their_names(kind, more):
    table = TABLES[kind]({**more, "y": [y for _, y in TOUR], "x": [x for x, _ in TOUR]})
    assert validate_tour(table, 5, 6).tour == Tour.from_cells(table) == TOUR
    assert not validate_tour(table, 6, 5)


@pytest.mark.parametrize("kind", TABLES)
def test_the_columns_of_moves_go_by_their_names(kind):
    disks, sources, targets = map(list, zip(*HanoiSolution(3), strict=True))
    table = TABLES[kind]({"to": targets, "from": sources, "disk": disks})
    assert validate_hanoi(table, 3, source=0, target=1).optimal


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
