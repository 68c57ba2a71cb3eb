"""Two groups on a line: the exact k-means answer, the mixture, and where each draws its border."""

from dataclasses import dataclass, replace

import numpy as np

from bunya.algorithms import em
from bunya.algorithms.arrays import Floats, Ints, centre
from bunya.algorithms.em_restarts import SAME_OPTIMUM
from bunya.algorithms.mixture_fit import MixtureFit, best_of


@dataclass(frozen=True)
class Split:
    labels: Ints  # 0 on the left
    centroids: Floats
    inertia: float
    tried: int


def best_split(x: Floats) -> Split:
    """The k-means optimum for K = 2. On a line each cluster is a stretch, so every gap can be tried."""
    centred, mean = centre(x[:, None])
    order = np.argsort(x)
    ordered = centred[order, 0]
    left = np.flatnonzero(np.diff(x[order])) + 1
    # What each split takes off the inertia, over n.
    between = ordered.cumsum()[left - 1] ** 2 / (left * (len(x) - left))
    labels = (x >= x[order[left[between.argmax()]]]).astype(np.int64)
    sides = [centred[labels == side] for side in (0, 1)]
    inertia = sum(len(side) * side.var() for side in sides)
    return Split(labels, np.array([side.mean() for side in sides]) + mean, float(inertia), len(left))


def fit_both(points: Floats, means: Floats, sigmas: Floats) -> tuple[Split, MixtureFit]:
    """The best split, and the better of EM's ends from this start and from that split, lower mean first."""
    split = best_split(points[:, 0])
    pooled = max(np.sqrt(split.inertia / len(points)), 0.01 * points.std())
    weights = [[0.5, 0.5], np.bincount(split.labels) / len(points)]
    starts = em.Mixture.on_a_line(*np.array([weights, [means, split.centroids], [sigmas, [pooled, pooled]]]))
    fit = best_of(points, starts, SAME_OPTIMUM * len(points))
    order = np.argsort(fit.mixture.means[:, 0])
    return split, replace(fit, mixture=fit.mixture[order], labels=order[fit.labels])


def levelled(mixture: em.Mixture, width: bool, weight: bool) -> em.Mixture:
    """Without `width` both components get their pooled σ, and without `weight` one half each."""
    pooled = np.full((2, 1, 1), mixture.weights @ mixture.covariances.ravel())
    return em.Mixture(
        mixture.weights if weight else np.full(2, 0.5),
        mixture.means,
        mixture.covariances if width else pooled,
    )


def borders(mixture: em.Mixture) -> Floats:
    """The places, at most two, where the two weighted densities cross."""
    (first, second), (unit, other) = mixture.means[:, 0], mixture.sigmas[:, 0]
    # With z in the first component's standard units: (z − apart)² / ratio² − z² = lead.
    apart, ratio = (second - first) / unit, other / unit
    lead = 2 * np.log(mixture.weights[1] / mixture.weights[0] / ratio)
    roots = np.roots([1 - ratio**2, -2 * apart, apart**2 - lead * ratio**2])
    return np.sort(first + unit * roots[np.isreal(roots)].real)
