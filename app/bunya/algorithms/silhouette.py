"""Silhouettes (Rousseeuw, 1987): how much nearer each point is to its own cluster than to the next."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist

from bunya.algorithms.arrays import Floats, Ints
from bunya.algorithms.kmeans_kernels import blocks


@dataclass(frozen=True)
class Silhouettes:
    """An entry for each point. What is undefined is NaN."""

    own: Floats  # a(i): the mean distance to the rest of its cluster
    other: Floats  # b(i): the least mean distance to another cluster
    neighbours: Ints  # that other cluster, or -1
    scores: Floats  # s(i)

    @property
    def mean(self) -> float:
        return float(self.scores.mean())


def _from_totals(totals: Floats, labels: Ints) -> Silhouettes:
    """From the (n, k) sums of each point's distances to each cluster."""
    n, k = totals.shape
    rows, sizes = np.arange(n), np.bincount(labels, minlength=k)
    fellows = sizes[labels] - 1
    own = np.divide(totals[rows, labels], fellows, out=np.full(n, np.nan), where=fellows > 0)
    used = np.count_nonzero(sizes)
    if used == 1:
        return Silhouettes(own, np.full(n, np.nan), np.full(n, -1), np.full(n, np.nan))
    means = np.divide(totals, sizes, out=np.full((n, k), np.inf), where=sizes > 0)
    means[rows, labels] = np.inf
    other = means.min(axis=1)
    larger = np.maximum(own, other)
    scores = np.divide(other - own, larger, out=np.zeros(n), where=larger > 0)
    return Silhouettes(own, other, means.argmin(axis=1), scores if used < n else np.full(n, np.nan))


def silhouettes(points: Floats, partitions: Sequence[Ints]) -> list[Silhouettes]:
    """Each partition's silhouettes, from one pass over the distances between the (n, p) points.

    A cluster of one scores 0. With one cluster, or with n, the scores are undefined.
    """
    members = [np.eye(labels.max() + 1)[labels] for labels in partitions]
    together = np.hstack(members)
    totals = np.vstack(
        [cdist(points[rows], points) @ together for rows in blocks(len(points), len(points), 2**19)]
    )
    ends = np.cumsum([member.shape[1] for member in members])
    return list(map(_from_totals, np.split(totals, ends[:-1], axis=1), partitions))
