"""The bound touches the log-likelihood, stays below it, and is what its definition says."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import softmax, xlogy
from scipy.stats import norm

from bunya.algorithms import em
from bunya.algorithms.em_bound import ascend, profile

GRID = np.linspace(-8, 8, 81)
seeds = pytest.mark.parametrize("seed", range(6))


def problem(seed):
    random = np.random.default_rng(seed)
    held = em.Mixture.on_a_line(random.dirichlet([3, 3]), random.normal(size=2), random.uniform(0.5, 2, 2))
    return 2 * random.normal(size=(30, 1)), held, seed % 2, random.uniform(-4, 4)


@seeds
def test_every_bound_touches_and_stays_below(seed):
    points, held, component, start = problem(seed)
    (ascent, bounds), curve = ascend(points, held, component, start), profile(points, held, component, GRID)
    assert ascent.status == em.Status.CONVERGED
    assert_allclose(ascent.log_likelihoods, profile(points, held, component, ascent.iterates))
    for mean, log_likelihood, bound in zip(ascent.iterates, ascent.log_likelihoods, bounds, strict=True):
        assert_allclose(bound(mean), log_likelihood, rtol=1e-12)
        assert (bound(GRID) <= curve + 1e-10).all()


@seeds
def test_each_step_goes_to_the_top_of_its_bound_and_never_down(seed):
    ascent, bounds = ascend(*problem(seed))
    assert ascent.iterates[1:].tolist() == [bound.peak for bound in bounds[:-1]]
    assert np.diff(ascent.log_likelihoods).min() > -1e-10


@seeds
def test_the_parabola_is_jensens_bound(seed):
    points, held, component, start = problem(seed)

    def logs(mean):
        means = np.where(np.arange(2) == component, mean, held.means[:, 0])
        return np.log(held.weights) + norm.logpdf(points, means, held.sigmas[:, 0])

    shares = softmax(logs(start), axis=1)
    defined = [(shares * logs(mean) - xlogy(shares, shares)).sum() for mean in GRID]
    assert_allclose(ascend(points, held, component, start)[1][0](GRID), defined)


@pytest.mark.parametrize(("scale", "shift"), [(1e-6, 0), (1, 1e9)])
def test_units_do_not_change_the_path(scale, shift):
    points, held, component, start = problem(1)
    plain, _ = ascend(points, held, component, start)
    moved, _ = ascend(points * scale + shift, held.rescaled(scale, shift), component, start * scale + shift)
    assert_allclose((moved.iterates - shift) / scale, plain.iterates, atol=1e-5)
