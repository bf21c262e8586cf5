"""Other people's data, which lies beside the checkout where it is available."""

import csv
import json
from pathlib import Path

import pytest

DATA = Path(__file__).parents[2] / "shared" / "data"

needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="../shared/data is absent")


def index(folder):
    if not DATA.is_dir():
        return []
    with open(DATA / folder / "index.tsv", encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [pytest.param(row | {"folder": folder}, id=row["file"]) for row in rows]


def json_lines(name):
    return [json.loads(line) for line in (DATA / name).read_text("utf-8").splitlines()]
