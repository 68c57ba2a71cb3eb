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
    square = np.pad(counts, [(0, max(counts.shape) - side) for side in counts.shape])
    renumbered: Ints = linear_sum_assignment(square, maximize=True)[1][labels]
    return renumbered


def _pairs(counts: Ints) -> int:
    return int((counts * (counts - 1)).sum()) // 2


def adjusted_rand(first: Ints, second: Ints) -> float:
    """Hubert and Arabie (1985): 1 for the same partition, and 0 on average for unrelated ones."""
    cells = np.unique(first * (int(second.max()) + 1) + second, return_counts=True)[1]
    in_both, in_first, in_second = _pairs(cells), _pairs(np.bincount(first)), _pairs(np.bincount(second))
    if in_both == in_first == in_second:
        return 1.0
    every, chance = len(first) * (len(first) - 1) // 2, in_first * in_second
    return 2 * (in_both * every - chance) / ((in_first + in_second) * every - 2 * chance)
