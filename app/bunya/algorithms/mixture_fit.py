"""The best Gaussian mixture that EM finds from a few starts, none of which depends on the columns' units."""

from dataclasses import dataclass

import numpy as np

from bunya.algorithms import em, lloyd
from bunya.algorithms.arrays import Floats, Ints, centre
from bunya.algorithms.starts import plus_plus, random_rows

MOST_ITERATIONS = 300
WORK = 1.5e8  # about a nanosecond each, which keeps the largest tables within a second
TRIES = 8  # of k-means, for one start
BLUR = 0.01  # of the data's covariance, so that no start is flat


@dataclass(frozen=True)
class Fit:
    start: em.Mixture
    mixture: em.Mixture
    labels: Ints  # each point's likeliest component
    iterations: int
    converged: bool


def _partitions(points: Floats, k: int, seed: int) -> Ints:
    """(4, n) labels by k-means: its best with and without the correlations, and two single runs."""
    variances, axes = np.linalg.eigh(points.T @ points)
    whitened = points @ axes / np.sqrt(variances)
    best = [
        lloyd.best(each, each[plus_plus(each, k, TRIES, seed)], most=30).labels for each in (points, whitened)
    ]
    single = lloyd.finish(points, points[random_rows(len(points), k, 2, seed)], most=30).labels
    return np.vstack([*best, single]).astype(np.int64)


def _starts(points: Floats, partitions: Ints, k: int) -> em.Mixture:
    """Each partition's weights and means, with its clusters' average covariance for every component."""
    parts = em.maximise(points, np.eye(k)[partitions].mT)
    pooled = np.einsum("rk,rkij->rij", parts.weights, parts.covariances)
    pooled += BLUR * points.T @ points / len(points)
    return em.Mixture(
        np.maximum(parts.weights, em.SMALLEST_WEIGHT), parts.means, pooled[:, None].repeat(k, 1)
    )


def best_mixture(points: Floats, k: int, seed: int) -> Fit | None:
    """None if every run collapses, as it must where the points lie flat. Large tables get fewer runs."""
    centred, mean = centre(points)
    scale = centred.std(axis=0)
    standard = centred / np.where(scale, scale, 1)
    if np.linalg.eigvalsh(standard.T @ standard / len(points))[0] < em.SMALLEST_SIGMA**2:
        return None
    n, d = points.shape
    affordable = int(WORK / (k * (n * (d + 4) * 2 + d**3)))
    partitions = _partitions(standard, k, seed)[: max(affordable // 100, 1)]
    starts = _starts(standard, partitions, k)
    ends = em.finish(standard, starts, min(affordable // len(partitions), MOST_ITERATIONS))
    scores = np.where(ends.status == em.Status.COLLAPSED, -np.inf, ends.log_likelihoods)
    if np.isneginf(scores).all():
        return None
    best = int((scores >= scores.max() - 1e-6).argmax())
    return Fit(
        starts[best].rescaled(scale, mean),
        ends.mixtures[best].rescaled(scale, mean),
        em.log_weighted_densities(standard, ends.mixtures[best]).argmax(axis=0),
        int(ends.iterations[best]),
        bool(ends.status[best] == em.Status.CONVERGED),
    )
