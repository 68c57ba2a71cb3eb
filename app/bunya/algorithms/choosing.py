"""The best k-means clustering found for each K, and the K that each of two guides points to."""

from typing import NamedTuple

import numpy as np

from bunya.algorithms import lloyd
from bunya.algorithms.agreement import matched
from bunya.algorithms.arrays import Floats
from bunya.algorithms.kmeans_kernels import squared_distances
from bunya.algorithms.silhouette import Silhouettes, silhouettes
from bunya.algorithms.starts import plus_plus


class Guides(NamedTuple):
    """An entry for each K, from 1 upwards."""

    clusterings: list[lloyd.Clustering]
    silhouettes: list[Silhouettes]
    inertias: Floats
    means: Floats  # of the silhouettes

    @property
    def elbow(self) -> int | None:
        """The K whose inertia is farthest below the straight line from the first K to the last."""
        below = np.linspace(self.inertias[0], self.inertias[-1], len(self.inertias)) - self.inertias
        return int(below.argmax()) + 1 if below.max() > 1e-9 * self.inertias[0] else None

    @property
    def peak(self) -> int | None:
        """The K with the highest mean silhouette."""
        return None if np.isnan(self.means).all() else int(np.nanargmax(self.means)) + 1


def _one_more(points: Floats, fewer: lloyd.Clustering, starts: Floats) -> lloyd.Clustering:
    """The best clustering with one cluster more than `fewer`, numbered as much like it as can be.

    One further start adds the farthest point to `fewer`, so inertia cannot rise with K by bad luck.
    """
    farthest = squared_distances(points, fewer.centroids, fewer.labels).argmax()
    grown = np.vstack([fewer.centroids, points[farthest]])
    best = lloyd.best(points, np.concatenate([starts, grown[None]]))
    labels = matched(best.labels, fewer.labels)
    centroids = best.centroids.copy()
    centroids[labels] = best.centroids[best.labels]
    return lloyd.Clustering(centroids, labels, best.inertia)


def guides(points: Floats, largest: int, starts: int, seed: int) -> Guides:
    """K from 1 to `largest`, each the best of `starts` k-means++ starts."""
    rows = plus_plus(points, largest, starts, seed)
    found = [lloyd.best(points, points[None, :1])]
    for k in range(2, largest + 1):
        found.append(_one_more(points, found[-1], points[rows[:, :k]]))
    scored = silhouettes(points, [clustering.labels for clustering in found])
    return Guides(found, scored, np.array([c.inertia for c in found]), np.array([s.mean for s in scored]))
