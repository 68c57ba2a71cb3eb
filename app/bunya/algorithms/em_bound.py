"""EM along one mean of a mixture on a line, with every other parameter held, and the bounds that it climbs."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import entr

from bunya.algorithms import em
from bunya.algorithms.arrays import Floats


@dataclass(frozen=True)
class Bound:
    """An E step's lower bound on the log-likelihood. Along a mean it is a parabola."""

    peak: float  # the mean that the M step moves to
    top: float
    count: float  # the component's total responsibility
    sigma: float

    def __call__(self, means: Floats | float) -> Floats:
        return np.asarray(self.top - self.count / 2 * ((means - self.peak) / self.sigma) ** 2)


@dataclass(frozen=True)
class Ascent:
    """Each iterate's mean and log-likelihood, and the bound that touches there."""

    means: Floats
    log_likelihoods: Floats
    bounds: tuple[Bound, ...]
    status: em.Status


def with_mean(mixture: em.Mixture, component: int, mean: float) -> em.Mixture:
    means = mixture.means.copy()
    means[component] = mean
    return replace(mixture, means=means)


def profile(points: Floats, held: em.Mixture, component: int, means: Floats) -> Floats:
    """The log-likelihood at each of these values of the one mean."""
    return np.array([em.expect(points, with_mean(held, component, mean))[1] for mean in means])


def bound(points: Floats, mixture: em.Mixture, component: int, responsibilities: Floats) -> Bound:
    """The expected log-likelihood of the complete data under these responsibilities, plus their entropy."""
    count = float(responsibilities[component].sum())
    peak = float(mixture.means[component, 0])
    if count >= em.SMALLEST_WEIGHT * len(points):
        peak = float(em.maximise(points, responsibilities).means[component, 0])
    logs = em.log_weighted_densities(points, with_mean(mixture, component, peak))
    top = (responsibilities * logs + entr(responsibilities)).sum()
    return Bound(peak, float(top), count, float(mixture.sigmas[component, 0]))


def ascend(points: Floats, held: em.Mixture, component: int, start: float) -> Ascent:
    """It stops by the same rules as the full EM."""
    origin = points.mean()
    points, held, mean = points - origin, held.rescaled(1.0, -origin), start - origin
    means, log_likelihoods, bounds = [start], [], []
    status = em.Status.RUNNING
    while not status:
        mixture = with_mean(held, component, mean)
        responsibilities, log_likelihood = em.expect(points, mixture)
        below = bound(points, mixture, component, responsibilities)
        log_likelihoods.append(log_likelihood)
        bounds.append(replace(below, peak=float(below.peak + origin)))
        if below.count < em.SMALLEST_WEIGHT * len(points):
            status = em.Status.COLLAPSED
        elif abs(below.peak - mean) < em.TOLERANCE * below.sigma:
            status = em.Status.CONVERGED
        elif len(means) > em.MOST_ITERATIONS:
            status = em.Status.CAPPED
        else:
            mean = below.peak
            means.append(bounds[-1].peak)
    return Ascent(np.array(means), np.array(log_likelihoods), tuple(bounds), status)
