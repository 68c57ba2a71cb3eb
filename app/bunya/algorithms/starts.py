"""Starts for k-means, many at once. Shapes: r starts, k clusters, n points.

`points[rows]` turns (r, k) rows into the centroids that `lloyd` starts from. A start depends only on
the seed and its own place in the batch, so asking for more starts keeps the earlier ones.
"""

import numpy as np
from scipy.spatial.distance import cdist

from bunya.algorithms.arrays import Floats, Ints
from bunya.algorithms.kmeans_kernels import blocks


def distinct(points: Floats, most: int) -> int:
    """The number of distinct points, counted no further than `most`."""
    if len(np.unique(points[: 20 * most, 0])) >= most:
        return most
    return min(len(np.unique(points, axis=0)), most)


def _draws(count: int, k: int, seed: int) -> Floats:
    """(r, k) uniform numbers, each of which stays the same when `count` or `k` grows."""
    return np.column_stack([np.random.default_rng([seed, centre]).random(count) for centre in range(k)])


def random_rows(n: int, k: int, count: int, seed: int) -> Ints:
    """(r, k): k different rows for each start, all equally likely."""
    rows = (_draws(count, k, seed) * (n - np.arange(k))).astype(np.int64)
    for placed in range(1, k):
        free_before = np.sort(rows[:, :placed], axis=1) - np.arange(placed)
        rows[:, placed] += (free_before <= rows[:, placed, None]).sum(axis=1)
    return rows


def random_labels(n: int, k: int, count: int, seed: int) -> Ints:
    """(r, n): a random cluster for each point, leaving none empty. `lloyd` starts from their means."""
    labels = (np.random.default_rng([seed, k, n]).random((count, n)) * k).astype(np.int64)
    np.put_along_axis(labels, random_rows(n, k, count, seed), np.arange(k), axis=1)
    return labels


def _shares(squares: Floats) -> Floats:
    """Each row in proportion. When every point is a centre already, all are equally likely."""
    weights = np.where(squares.any(axis=-1, keepdims=True), squares, 1.0)
    shares: Floats = weights / weights.sum(axis=-1, keepdims=True)
    return shares


def chances(points: Floats, rows: Ints) -> Floats:
    """(n,): each point's chance of being the next k-means++ centre, after the centres at `rows`.

    Once every point is a centre, the chances are 0/0: NaN.
    """
    if not len(rows):
        return np.full(len(points), 1 / len(points))
    squares = cdist(points[rows], points, "sqeuclidean").min(axis=0)
    return _shares(squares) if squares.any() else np.full(len(points), np.nan)


def plus_plus(points: Floats, k: int, count: int, seed: int, first: int | None = None) -> Ints:
    """(r, k) rows by k-means++ (Arthur and Vassilvitskii, 2007): each is drawn by squared distance."""
    n, draws = len(points), _draws(count, k, seed)
    rows = np.empty((count, k), dtype=np.int64)
    rows[:, 0] = draws[:, 0] * n if first is None else first
    for batch in blocks(count, n):
        squares = np.full((len(rows[batch]), n), np.inf)
        for placed in range(1, k):
            np.minimum(squares, cdist(points[rows[batch, placed - 1]], points, "sqeuclidean"), out=squares)
            running = _shares(squares).cumsum(axis=1)
            rows[batch, placed] = (running > draws[batch, placed, None] * running[:, -1:]).argmax(axis=1)
    return rows


def best_of(count: int, n: int) -> Floats:
    """(count,): the chance that each of `count` results, best first, is the best of n drawn at random."""
    return -np.diff(np.linspace(1, 0, count + 1) ** n)
