"""Which rows to draw, when there are too many."""

import numpy as np

from bunya.algorithms.arrays import Floats, Ints
from bunya.locales import _

MOST_DRAWN = 600
CELLS = 12  # along each axis


def sample(rows: int, most: int = MOST_DRAWN, *groupings: Ints) -> Ints:
    """All the rows, or a fixed sample spread over them without following any period in them.

    Each grouping numbers every row's group from 0. While there is room, no group is left out.
    """
    if rows <= most:
        return np.arange(rows)
    golden_turns = np.arange(rows) * ((5**0.5 - 1) / 2) % 1
    leads = np.zeros(rows, dtype=bool)
    for groups in groupings:
        first_turns = np.ones(groups.max() + 1)
        np.minimum.at(first_turns, groups, golden_turns)
        leads |= golden_turns == first_turns[groups]
    return np.sort(np.argpartition(golden_turns - leads, most)[:most])


def sample_points(places: Floats, most: int, *groupings: Ints) -> Ints:
    """A sample of (n, 1) or (n, 2) places with a row from each occupied part of the plot, so outliers show."""
    if len(places) <= most:
        return np.arange(len(places))
    cells = np.zeros(len(places), dtype=np.int64)
    for column in places.T:
        shares = (column - column.min()) / (np.ptp(column) or 1)
        cells = cells * CELLS + np.minimum(shares * CELLS, CELLS - 1).astype(np.int64)
    return sample(len(places), most, cells, *groupings)


def sample_note(drawn: int, rows: int) -> str:
    if drawn == rows:
        return ""
    return _(
        "Computed on all {rows} rows; a sample of {drawn} is drawn.", rows=f"{rows:,}", drawn=f"{drawn:,}"
    )
