"""Remembered runs of EM on a line."""

import math
from dataclasses import dataclass

import numpy as np

from bunya.algorithms import em
from bunya.algorithms.arrays import Floats
from bunya.algorithms.em_restarts import SAME_OPTIMUM
from bunya.algorithms.two_groups import best_split
from bunya.kit.memory import remember


@dataclass(frozen=True)
class Fit:
    mixture: em.Mixture
    log_likelihood: float
    status: em.Status
    start: em.Mixture
    iterations: int


@remember
def best_of_two_starts(points: Floats, means: Floats, sigmas: Floats) -> Fit:
    """The better of EM's ends from this start and from the k-means clusters, with the lower mean first."""
    split = best_split(points[:, 0])
    pooled = max(math.sqrt(split.inertia / len(points)), 0.01 * points.std())
    starts = em.Mixture.on_a_line(
        np.stack([np.full(2, 0.5), np.bincount(split.labels) / len(points)]),
        np.stack([means, split.centroids]),
        np.stack([sigmas, np.full(2, pooled)]),
    )
    ends = em.finish(points, starts)
    usual, other = np.where(ends.status == em.Status.COLLAPSED, -np.inf, ends.log_likelihoods)
    best = int(other >= usual + SAME_OPTIMUM * len(points))
    mixture = ends.mixtures[best]
    ordered = mixture[np.argsort(mixture.means[:, 0])]
    return Fit(
        ordered,
        float(ends.log_likelihoods[best]),
        em.Status(ends.status[best]),
        starts[best],
        int(ends.iterations[best]),
    )


@remember
def run_from(points: Floats, weights: Floats, means: Floats, sigmas: Floats) -> em.Run:
    return em.run(points, em.Mixture.on_a_line(weights, means, sigmas))
