"""The partitions that k-means chooses among: counting them, and trying them all where they are few."""

import math
from itertools import combinations

import numpy as np

from bunya.algorithms.arrays import Floats, Ints
from bunya.algorithms.kmeans_kernels import means
from bunya.algorithms.lloyd import inertia


def every_assignment(n: int, k: int) -> Ints:
    """(kⁿ, n): every way to give n points one of k labels, including ways that leave a label unused."""
    return np.indices((k,) * n).reshape(n, -1).T


def within(points: Floats, labels: Ints, k: int) -> Floats:
    """(...): W of each (..., n) partition, which is twice the inertia about its own means (James et al., 2013)."""
    return 2 * inertia(points, means(points, labels, k), labels)


def least_on_a_line(points: Floats, k: int) -> float:
    """The least W of a few (n, 1) points. On a line the best clusters are runs of neighbours."""
    n = len(points)
    splits = [np.searchsorted(cuts, np.arange(n), "right") for cuts in combinations(range(1, n), k - 1)]
    return float(within(np.sort(points, axis=0), np.array(splits), k).min())


def log10_count(n: int, k: int) -> float | None:
    """The logarithm of kⁿ/k!, or None where that is not within a tenth of the number of partitions."""
    if k * (1 - 1 / k) ** n > 0.09:  # a bound on the share of assignments that leave a cluster empty
        return None
    return n * math.log10(k) - math.lgamma(k + 1) / math.log(10)
