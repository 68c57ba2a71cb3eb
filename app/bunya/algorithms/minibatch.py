"""Mini-batch k-means (Sculley, 2010), and its progress beside Lloyd's, measured in distances computed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bunya.algorithms import lloyd
from bunya.algorithms.arrays import Floats, Ints
from bunya.algorithms.kmeans_kernels import centred, means, nearest, sizes


class Progress(NamedTuple):
    """A run at some of its moments, beginning with its start."""

    rounds: Ints  # batches or passes done
    distances: Ints  # from a point to a centroid, computed so far
    centroids: Floats  # (moments, k, d)
    inertias: Floats  # of all the points; measuring it is not counted as the run's work

    def within(self, distances: int) -> int:
        """The latest moment that costs no more than this."""
        return int(np.searchsorted(self.distances, distances, side="right")) - 1


def batches(n: int, size: int, count: int, seed: int) -> Ints:
    """(count, size) rows, drawn with replacement."""
    return np.random.default_rng([seed, 1]).integers(n, size=(count, size))


def iterate(points: Floats, start: Floats, rows: Ints) -> Iterator[Floats]:
    """The (k, d) centroids after each batch of rows. Each is the mean of every point that it has won."""
    centroids, counts = start, np.zeros(len(start), dtype=np.int64)
    for batch in rows:
        drawn = points[batch]
        labels = nearest(drawn, centroids)
        won = sizes(labels, len(start))
        counts = counts + won
        # Steps of 1/count, taken point by point, add up to this one step towards the batch's mean.
        pull = np.nan_to_num(means(drawn, labels, len(start)) - centroids)
        centroids = centroids + (won / np.maximum(counts, 1))[:, None] * pull
        yield centroids


def by_batches(points: Floats, start: Floats, rows: Ints, moments: Sequence[int]) -> Progress:
    """Mini-batch's progress after each of these numbers of batches."""
    rounds = np.array(moments)
    centroids = np.array([start, *iterate(points, start, rows)])[rounds]
    by_column = np.asfortranarray(points)  # makes the search for the nearest centroid much faster
    inertias = [lloyd.inertia(points, each, nearest(by_column, each)) for each in centroids]
    return Progress(rounds, rounds * rows.shape[1] * len(start), centroids, np.array(inertias))


def by_passes(points: Floats, start: Floats, most: int, least_gain: float) -> Progress:
    """Lloyd's progress, up to the first pass that lowers inertia by less than this share of it."""
    (points, origin), centroids, inertias = centred(points), [], []
    for stage in lloyd.iterate(points, (start - origin)[None], most):
        if stage.step.is_first_half:
            centroids.append(stage.centroids[0] + origin)
            inertias.append(lloyd.inertia(points, stage.centroids[0], stage.labels[0]))
            if len(inertias) > 1 and inertias[-1] > inertias[-2] * (1 - least_gain):
                break
    rounds = np.arange(len(inertias))
    return Progress(rounds, rounds * len(points) * len(start), np.array(centroids), np.array(inertias))
