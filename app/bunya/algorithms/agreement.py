"""How far two labellings of the same points agree."""

import numpy as np
from scipy.optimize import linear_sum_assignment

from bunya.algorithms.arrays import Ints


def contingency(first: Ints, second: Ints) -> Ints:
    """Counts of points by their label in `first` (rows) and in `second` (columns)."""
    rows, columns = int(first.max()) + 1, int(second.max()) + 1
    return np.bincount(first * columns + second, minlength=rows * columns).reshape(rows, columns)


def matched(labels: Ints, truth: Ints) -> Ints:
    """`labels` renumbered one to one so that as many points as possible carry their true number."""
    counts = contingency(labels, truth)
    square = np.zeros((max(counts.shape),) * 2)
    square[: counts.shape[0], : counts.shape[1]] = counts
    renumbered: Ints = linear_sum_assignment(square, maximize=True)[1][labels]
    return renumbered
