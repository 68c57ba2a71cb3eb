"""Lloyd's algorithm for k-means in any dimension, for many starts at once.

Shapes: r runs, k clusters, n points, d dimensions. Half-step 0 is the start, odd ones assign and even
ones update. A run ends on the first assignment that changes nothing.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array
from scipy.spatial.distance import cdist

from bunya.algorithms.arrays import Bools, Floats, Ints

MOST_ITERATIONS = 500
TIE = 1e-12  # squared distances this close, relatively, differ only by rounding
_DOUBT = 1e-11  # far above the rounding of |c|² − 2 c·x, relative to the lengths in it
_BLOCK = 2**17  # numbers in a temporary array
_BATCH = 2**18  # labels held at once by `finish`


def centred(points: Floats) -> tuple[Floats, Floats]:
    """The points less a (d,) origin, and that origin: a middle value of each column.

    Unlike the mean, it keeps whole numbers whole, and a far outlier cannot drag it from the rest.
    """
    some = points[:: len(points) // 1000 + 1]
    origin = np.sort(some, axis=0)[len(some) // 2]
    return points - origin, origin


def _blocks(count: int, each: int, most: int = _BLOCK) -> Iterator[slice]:
    size = max(most // each, 1)
    return (slice(first, first + size) for first in range(0, count, size))


def _lengths(vectors: Floats) -> Floats:
    squares: Floats = np.einsum("...d,...d->...", vectors, vectors)
    return squares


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


def assign(points: Floats, centroids: Floats) -> Ints:
    """(..., n): each point's nearest of (..., k, d) centroids. A tie goes to the lower one."""
    *runs, k, d = centroids.shape
    stacked = centroids.reshape(-1, k, d)
    labels = np.empty((len(stacked), len(points)), dtype=np.int64)
    for rows in _blocks(len(points), k):
        for part in _blocks(len(stacked), k * len(points[rows])):
            labels[part, rows] = _nearest(points[rows], stacked[part])
    return labels.reshape(*runs, len(points))


def _cells(labels: Ints, k: int) -> Ints:
    """(r, n) labels that number the clusters of all runs in one sequence."""
    stacked = labels.reshape(-1, labels.shape[-1])
    return stacked + k * np.arange(len(stacked))[:, None]


def sizes(labels: Ints, k: int) -> Ints:
    """(..., k): how many of the (..., n) labels each cluster has."""
    cells = _cells(labels, k)
    return np.bincount(cells.ravel(), minlength=len(cells) * k).reshape(*labels.shape[:-1], k)


def update(points: Floats, labels: Ints, k: int) -> Floats:
    """(..., k, d): the mean of each cluster under (..., n) labels. An empty cluster's is NaN."""
    cells = _cells(labels, k)
    r, n = cells.shape
    members = csc_array((np.ones(r * n), cells.T.ravel(), np.arange(0, r * n + 1, r)), shape=(r * k, n))
    counts = np.bincount(cells.ravel(), minlength=r * k)[:, None]
    means: Floats = members @ points / np.where(counts, counts, np.nan)
    # The mean of identical points can miss them by a rounding error, which would count as inertia.
    last = np.zeros(r * k, dtype=np.int64)
    last[cells] = np.arange(n)
    means = np.where(
        np.abs(means - points[last]) <= 4e-16 * np.abs(means) * np.sqrt(counts), points[last], means
    )
    return means.reshape(*labels.shape[:-1], k, -1)


def squared_distances(points: Floats, centroids: Floats, labels: Ints) -> Floats:
    """(..., n): from each point to its own centroid."""
    k, d = centroids.shape[-2:]
    cells, every = _cells(labels, k), centroids.reshape(-1, d)
    squares = np.empty(cells.shape)
    for rows in _blocks(len(points), len(cells) * d, _BLOCK // 4):
        offsets = every.take(cells[:, rows], axis=0)
        offsets -= points[rows]
        squares[:, rows] = _lengths(offsets)
    return squares.reshape(labels.shape)


def inertia(points: Floats, centroids: Floats, labels: Ints | None = None) -> Floats:
    """(...): the sum of squared distances to the points' own centroids, by default the nearest."""
    own = assign(points, centroids) if labels is None else labels
    return np.asarray(squared_distances(points, centroids, own).sum(axis=-1))


def _refill(points: Floats, centroids: Floats, labels: Ints) -> Ints:
    """Give each empty cluster of one run the point farthest from its own centroid, changing `labels`.

    A cluster's only point is never taken. Returns the (k,) rows taken, with −1 for none.
    """
    counts = sizes(labels, len(centroids))
    squares = squared_distances(points, centroids, labels)
    taken = np.full(len(centroids), -1)
    for cluster in np.flatnonzero(counts == 0):
        spare = np.where(counts[labels] > 1, squares, 0)
        if spare.any():
            row = (spare >= spare.max() * (1 - TIE)).argmax()
            counts[labels[row]] -= 1
            labels[row], taken[cluster] = cluster, row
    return taken


def _updated(points: Floats, centroids: Floats, labels: Ints) -> tuple[Floats, Ints, Ints]:
    """The update of r runs: their centroids, their labels, and the rows that empty clusters took."""
    r, k, _d = centroids.shape
    means, taken = update(points, labels, k), np.full((r, k), -1)
    if len(wanting := np.flatnonzero(np.isnan(means[..., 0]).any(axis=1))):
        labels = labels.copy()
        for one in wanting:
            taken[one] = _refill(points, centroids[one], labels[one])
        means[wanting] = update(points, labels[wanting], k)
        means = np.where(np.isnan(means), centroids, means)  # only with fewer distinct points than k
    return means, labels, taken


@dataclass(frozen=True)
class HalfStep:
    """The runs that are still going at one half-step, and which of them stop here."""

    number: int
    runs: Ints
    points: Floats  # (n, d), less the origin
    origin: Floats  # (d,)
    offsets: Floats  # (r, k, d) centroids, less the origin
    labels: Ints  # (r, n); at the start, the labels given or else the nearest centroids
    taken: Ints  # (r, k): the row that an empty cluster took in this update, or −1
    converged: Bools
    stopped: Bools  # converged, or out of iterations

    @property
    def centroids(self) -> Floats:
        return self.offsets + self.origin

    @property
    def inertia(self) -> Floats:
        return inertia(self.points, self.offsets, self.labels)


def iterate(
    points: Floats, starts: Floats, most: int = MOST_ITERATIONS, labels: Ints | None = None
) -> Iterator[HalfStep]:
    """Every half-step from (r, k, d) starts, with at most `most` updates.

    Where the starts are the means of a partition, give its (r, n) `labels`: the first assignment
    can then be the one that changes nothing.
    """
    points, origin = centred(points)
    offsets, runs = starts - origin, np.arange(len(starts))
    nearest = assign(points, offsets)
    none, no = np.full(starts.shape[:2], -1), np.zeros(len(runs), dtype=bool)
    yield HalfStep(0, runs, points, origin, offsets, nearest if labels is None else labels, none, no, no)
    for done in range(most + 1):
        r = len(runs)
        settled = no if labels is None else np.asarray((nearest == labels).all(axis=1))
        stopped = settled | (done == most)
        yield HalfStep(2 * done + 1, runs, points, origin, offsets, nearest, none[:r], settled, stopped)
        if stopped.all():
            return
        if stopped.any():
            runs, offsets, nearest, no = (part[~stopped] for part in (runs, offsets, nearest, no))
        offsets, labels, taken = _updated(points, offsets, nearest)
        yield HalfStep(2 * done + 2, runs, points, origin, offsets, labels, taken, no, no)
        nearest = assign(points, offsets)


@dataclass(frozen=True)
class Run:
    """One run by half-step. Labels are not kept: `labels` works out any half-step's."""

    origin: Floats  # (d,)
    offsets: Floats  # (steps, k, d) centroids, less the origin
    inertias: Floats  # (steps,)
    taken: Ints  # (steps, k)
    given: Ints | None  # the labels that it started from
    converged: bool

    @property
    def centroids(self) -> Floats:
        return self.offsets + self.origin

    @property
    def last(self) -> int:
        return len(self.inertias) - 1

    @property
    def iterations(self) -> int:
        """The number of updates."""
        return self.last // 2

    def labels(self, points: Floats, step: int) -> Ints:
        if step == 0 and self.given is not None:
            return self.given
        labels = assign(points - self.origin, self.offsets[max(step - 1, 0)])
        refilled = np.flatnonzero(self.taken[step] >= 0)
        labels[self.taken[step, refilled]] = refilled
        return labels


def run(points: Floats, start: Floats, most: int = MOST_ITERATIONS, labels: Ints | None = None) -> Run:
    """The history from one (k, d) start."""
    offsets, inertias, taken = [], [], []
    for step in iterate(points, start[None], most, None if labels is None else labels[None]):
        offsets.append(step.offsets[0])
        inertias.append(step.inertia[0])
        taken.append(step.taken[0])
    history = np.array(offsets), np.array(inertias), np.array(taken)
    return Run(step.origin, *history, labels, bool(step.converged[0]))


@dataclass(frozen=True)
class Clustering:
    centroids: Floats  # (k, d)
    labels: Ints
    inertia: float
    converged: bool


@dataclass(frozen=True)
class Ends:
    """Where each of r runs stopped, and after how many updates."""

    centroids: Floats  # (r, k, d)
    labels: NDArray[np.unsignedinteger]  # (r, n), in the smallest type that holds them
    inertias: Floats
    iterations: Ints
    converged: Bools

    def __getitem__(self, one: int) -> Clustering:
        labels = self.labels[one].astype(np.int64)
        centroids = self.centroids[one].copy()
        return Clustering(centroids, labels, float(self.inertias[one]), bool(self.converged[one]))

    @property
    def winner(self) -> int:
        """The first run with the least inertia, so that rounding does not choose among equals."""
        return int((self.inertias <= self.inertias.min() * (1 + TIE)).argmax())

    def best(self) -> Clustering:
        return self[self.winner]


def finish(points: Floats, starts: Floats, most: int = MOST_ITERATIONS) -> Ends:
    """The ends of the runs from (r, k, d) starts."""
    r, k, _d = starts.shape
    labels = np.empty((r, len(points)), dtype=np.min_scalar_type(k))
    ends = Ends(np.empty(starts.shape), labels, np.empty(r), np.empty(r, np.int64), np.empty(r, bool))
    for batch in _blocks(r, len(points), _BATCH):
        for step in iterate(points, starts[batch], most):
            if len(stopped := np.flatnonzero(step.stopped)):
                runs, offsets, own = (
                    batch.start + step.runs[stopped],
                    step.offsets[stopped],
                    step.labels[stopped],
                )
                ends.centroids[runs], ends.labels[runs] = offsets + step.origin, own
                ends.inertias[runs] = inertia(step.points, offsets, own)
                ends.iterations[runs], ends.converged[runs] = step.number // 2, step.converged[stopped]
    return ends


def best(points: Floats, starts: Floats, most: int = MOST_ITERATIONS) -> Clustering:
    """The best of the runs from (r, k, d) starts."""
    return finish(points, starts, most).best()
