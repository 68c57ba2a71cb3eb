"""EM along one mean of a mixture on a line, as the climbing of lower bounds (Neal and Hinton, 1998)."""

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


def with_mean(mixture: em.Mixture, component: int, mean: float) -> em.Mixture:
    means = mixture.means.copy()
    means[component] = mean
    return replace(mixture, means=means)


def profile(points: Floats, held: em.Mixture, component: int, means: Floats) -> Floats:
    """The log-likelihood at each of these values of the one mean."""
    return np.array([em.expect(points, with_mean(held, component, mean))[1] for mean in means])


@dataclass(frozen=True)
class MeanSteps:
    """EM whose only parameter is one component's mean."""

    points: Floats
    held: em.Mixture
    component: int

    def e_step(self, mean: float) -> tuple[Bound, Floats]:
        """The bound is the expected log-likelihood of the complete data, plus the responsibilities' entropy."""
        points, c = self.points, self.component
        shares, log_likelihood = em.expect(points, with_mean(self.held, c, mean))
        count = float(shares[c].sum())
        peak = float(shares[c] @ points[:, 0]) / count if count >= em.SMALLEST_WEIGHT * len(points) else mean
        top = (shares * with_mean(self.held, c, peak).logs(points) + entr(shares)).sum()
        return Bound(peak, float(top), count, float(self.held.sigmas[c, 0])), log_likelihood

    def m_step(self, bound: Bound, old: float) -> float:
        return bound.peak

    def movement(self, old: float, bound: Bound, new: float) -> float:
        return (
            abs(new - old) / bound.sigma if bound.count >= em.SMALLEST_WEIGHT * len(self.points) else np.nan
        )


def ascend(
    points: Floats, held: em.Mixture, component: int, start: float
) -> tuple[em.Run[Floats], list[Bound]]:
    """The mean by iteration, and the bound that touches at each."""
    origin = float(points.mean())
    iterates = list(
        em.iterate(MeanSteps(points - origin, held.rescaled(1.0, -origin), component), start - origin)
    )
    bounds = [replace(bound, peak=bound.peak + origin) for _, bound, _, _ in iterates]
    run, means = em.Run.of(iterates), np.array([start, *(bound.peak for bound in bounds[:-1])])
    return em.Run(means, run.log_likelihoods, run.status), bounds
