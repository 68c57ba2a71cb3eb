import numpy as np
import pytest
from scipy import stats

from bunya.algorithms import normal


@pytest.mark.parametrize("seed", range(6))
def test_the_fit_and_its_contours_match_scipy(seed):
    random = np.random.default_rng(seed)
    x = random.normal(3, 2, random.integers(2, 60))
    fit = normal.NormalFit.of(x)
    assert (fit.mu, fit.sigma) == pytest.approx(stats.norm.fit(x))
    assert fit.sigma_n_minus_1 == pytest.approx(stats.tstd(x))
    assert fit.log_likelihood(1, 0.7) == pytest.approx(stats.norm.logpdf(x, 1, 0.7).sum())
    np.testing.assert_allclose(normal.density(x, 1, 0.7), stats.norm.pdf(x, 1, 0.7))
    drop = random.uniform(0.01, 1)
    heights = stats.norm.logpdf(x[:, None], *fit.contour(drop)).mean(axis=0)
    np.testing.assert_allclose(heights, stats.norm.logpdf(x, fit.mu, fit.sigma).mean() - drop)


@pytest.mark.parametrize("size", [2, 5, 30])
def test_only_the_variance_with_n_minus_1_is_unbiased(size):
    samples, (variance_mle, variance_n_minus_1, sigma_n_minus_1) = normal.resample(size, 40_000, seed=size)
    assert variance_n_minus_1[-1] == pytest.approx(1, abs=0.02)
    assert variance_mle[-1] == pytest.approx((size - 1) / size, abs=0.01)
    assert sigma_n_minus_1[-1] == pytest.approx(stats.chi.mean(size - 1) / np.sqrt(size - 1), abs=0.01)
    assert variance_mle[2] == pytest.approx(np.mean([np.var(row) for row in samples[:3]]))
