"""The arithmetic of k-means, made fast for many runs at once. The algorithm itself is in `lloyd`.

Shapes: r runs, k clusters, n points, d dimensions. "..." stands for r, or for nothing with a single run.
"""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csc_array
from scipy.spatial.distance import cdist

from bunya.algorithms.arrays import Floats, Ints

TIE = 1e-12  # squared distances this close, relatively, differ only by rounding
_DOUBT = 1e-11  # far above the rounding of |c|² − 2 c·x, relative to the lengths in it
_BLOCK = 2**17  # numbers in a temporary array
_PATIENCE = 12  # full searches between attempts to skip distances


def centred(points: Floats) -> tuple[Floats, Floats]:
    """The points less a (d,) origin, and that origin: a middle value of each column.

    Unlike the mean, it keeps whole numbers whole, and a far outlier cannot drag it from the rest.
    """
    some = points[:: len(points) // 1000 + 1]
    origin = np.sort(some, axis=0)[len(some) // 2]
    return points - origin, origin


def blocks(count: int, each: int, most: int = _BLOCK) -> Iterator[slice]:
    """Slices of `count` things of `each` numbers, with at most `most` numbers in a slice."""
    size = max(most // each, 1)
    return (slice(first, first + size) for first in range(0, count, size))


def _lengths(vectors: Floats) -> Floats:
    squares: Floats = np.einsum("...d,...d->...", vectors, vectors)
    return squares


def _cells(labels: Ints, k: int) -> Ints:
    """(r, n) labels that number the clusters of all runs in one sequence."""
    stacked = labels.reshape(-1, labels.shape[-1])
    return stacked + k * np.arange(len(stacked))[:, None]


def _nearest(points: Floats, centroids: Floats) -> Ints:
    """(r, n) labels. One matrix product settles most points; subtraction settles the close calls."""
    r, k, d = centroids.shape
    scores = (-2 * centroids.reshape(-1, d) @ points.T).reshape(r, k, -1)
    scores += _lengths(centroids)[..., None]
    near = scores <= (scores.min(axis=1) * (1 + _DOUBT) + 3 * _DOUBT * _lengths(points))[:, None]
    small = np.min_scalar_type(k)
    labels: Ints = (near * np.arange(k, dtype=small)[:, None]).max(axis=1).astype(np.int64)
    if np.count_nonzero(near) != labels.size:
        doubtful = near.sum(axis=1, dtype=small) != 1
        for one in np.flatnonzero(doubtful.any(axis=1)):
            squares = cdist(centroids[one], points[doubtful[one]], "sqeuclidean")
            labels[one, doubtful[one]] = (squares <= squares.min(axis=0) * (1 + TIE)).argmax(axis=0)
    return labels


def nearest(points: Floats, centroids: Floats) -> Ints:
    """(..., n): each point's nearest of (..., k, d) centroids. A tie goes to the lower one."""
    *runs, k, d = centroids.shape
    stacked = centroids.reshape(-1, k, d)
    labels = np.empty((len(stacked), len(points)), dtype=np.int64)
    for rows in blocks(len(points), k):
        for part in blocks(len(stacked), k * len(points[rows])):
            labels[part, rows] = _nearest(points[rows], stacked[part])
    return labels.reshape(*runs, len(points))


class Search:
    """`nearest` for runs that go on, which skips most distances once the centroids only creep.

    A centroid more than twice as far from a point's own as the point is cannot be nearer to it (Elkan, 2003).
    """

    def __init__(self, points: Floats) -> None:
        self.points, self.searches = points, 0
        self.last: tuple[Ints, Floats, Ints, Floats] | None = None  # runs, centroids, labels, reach

    def nearest(self, centroids: Floats, runs: Ints) -> Ints:
        """(r, n) labels. `runs` numbers the runs in rising order, so that some can be left out next time."""
        if self.last:
            kept = np.searchsorted(self.last[0], runs)
            before, labels, reach = self.last[1][kept], self.last[2][kept], self.last[3][kept]
            if self._mend(centroids, np.sqrt(_lengths(centroids - before)), labels, reach):
                self.last = runs, centroids, labels, reach
                return labels
        labels, self.last = nearest(self.points, centroids), None
        self.searches += 1
        if self.searches % _PATIENCE == 0 and centroids[0].size > 200:  # or a full search costs less
            self.last = runs, centroids, labels, np.sqrt(squared_distances(self.points, centroids, labels))
        return labels

    def _mend(self, centroids: Floats, moves: Floats, labels: Ints, reach: Floats) -> bool:
        """Mend `labels`, and `reach`, a bound on each point's distance to its own, unless that saves nothing."""
        r, k, d = centroids.shape
        cells = _cells(labels, k)
        reach += moves.take(cells)
        halves = np.array([cdist(each, each) for each in centroids]) * (0.5 - _DOUBT)
        halves[(moves[:, None] + moves[..., None] == 0) & ~np.eye(k, dtype=bool)] = np.inf  # as they were
        doubtful = np.flatnonzero(reach >= np.sort(halves)[..., 1].take(cells))
        if len(doubtful) > labels.size / 3:
            return False
        rivals = halves.reshape(-1, k).take(cells.take(doubtful), axis=0) <= reach.take(doubtful)[:, None]
        which, clusters = np.divmod(np.flatnonzero(rivals), k)
        if len(which) > labels.size * k / 16:
            return False
        runs, rows = np.divmod(doubtful[which], len(self.points))
        squares, rival_cells = np.empty(len(which)), runs * k + clusters
        for part in blocks(len(which), d, _BLOCK // 4):
            offsets = centroids.reshape(r * k, d).take(rival_cells[part], axis=0)
            offsets -= self.points.take(rows[part], axis=0)
            squares[part] = _lengths(offsets)
        least, winners = np.full(len(doubtful), np.inf), np.full(len(doubtful), k)
        np.minimum.at(least, which, squares * (1 + TIE))
        np.minimum.at(winners, which, np.where(squares <= least[which], clusters, k))
        labels.put(doubtful, winners)
        reach.put(doubtful, np.sqrt(least))
        return True


def sizes(labels: Ints, k: int) -> Ints:
    """(..., k): how many of the (..., n) labels each cluster has."""
    cells = _cells(labels, k)
    return np.bincount(cells.ravel(), minlength=len(cells) * k).reshape(*labels.shape[:-1], k)


def means(points: Floats, labels: Ints, k: int) -> Floats:
    """(..., k, d): the mean of each cluster under (..., n) labels. An empty cluster's is NaN."""
    cells = _cells(labels, k)
    r, n = cells.shape
    members = csc_array((np.ones(r * n), cells.T.ravel(), np.arange(0, r * n + 1, r)), shape=(r * k, n))
    counts = np.bincount(cells.ravel(), minlength=r * k)[:, None]
    found: Floats = members @ points / np.where(counts, counts, np.nan)
    # The mean of identical points can miss them by a rounding error, which would count as inertia.
    last = np.zeros(r * k, dtype=np.int64)
    last[cells] = np.arange(n)
    member = points[last]
    np.copyto(found, member, where=np.abs(found - member) <= 4e-16 * np.abs(found) * np.sqrt(counts))
    return found.reshape(*labels.shape[:-1], k, -1)


def squared_distances(points: Floats, centroids: Floats, labels: Ints) -> Floats:
    """(..., n): from each point to its own centroid."""
    k, d = centroids.shape[-2:]
    cells, every = _cells(labels, k), centroids.reshape(-1, d)
    squares = np.empty(cells.shape)
    for rows in blocks(len(points), len(cells) * d, _BLOCK // 4):
        offsets = every.take(cells[:, rows], axis=0)
        offsets -= points[rows]
        squares[:, rows] = _lengths(offsets)
    return squares.reshape(labels.shape)
