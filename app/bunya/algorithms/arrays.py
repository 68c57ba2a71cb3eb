"""Array types, and the centring and scaling that every method starts from."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]


def centre(points: Floats) -> tuple[Floats, Floats]:
    """(n, p) points less their mean, and the (p,) mean. A constant column becomes exactly zero."""
    offsets = points - points[0]
    mean = offsets.mean(axis=0)
    return offsets - mean, points[0] + mean


def standard_scores(points: Floats) -> Floats:
    """Columns with mean 0 and variance 1, dividing by n − 1. No column may be constant."""
    centred = centre(points)[0]
    scores: Floats = centred / centred.std(axis=0, ddof=1)
    return scores


def by_first_row(labels: Ints) -> Ints:
    """The same partition, with clusters numbered in order of their first row."""
    _, first, inverse = np.unique(labels, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[inverse]
