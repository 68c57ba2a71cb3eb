"""The datasets that come with Bunya."""

import csv
from functools import cache

import numpy as np

from bunya.algorithms.arrays import by_first_row
from bunya.data.table import Table
from bunya.resources import DATASETS


@cache
def records(name: str) -> tuple[dict[str, str], ...]:
    with (DATASETS / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return tuple(csv.DictReader(file))


@cache
def numeric(name: str, truth: str | None = None) -> Table:
    """A dataset whose columns are all numbers, except the one that holds each row's true group."""
    found = records(name)
    columns = tuple(column for column in found[0] if column != truth)
    rows = np.array([[float(record[column]) for column in columns] for record in found])
    rows.flags.writeable = False
    groups = by_first_row(np.array([record[truth] for record in found])) if truth else None
    return Table(rows, columns, truth=groups)
