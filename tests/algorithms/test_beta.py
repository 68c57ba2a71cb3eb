import numpy as np
import pytest
from scipy import stats

from bunya.algorithms import beta


@pytest.mark.parametrize("seed", range(6))
def test_the_estimates_match_prior_times_likelihood_on_a_grid(seed):
    random = np.random.default_rng(seed)
    (a, b), (yes, no) = random.uniform(0.5, 9, 2), random.integers(1, 30, 2)
    grid = np.linspace(0, 1, 20_001)[1:-1]
    product = stats.beta.pdf(grid, a, b) * stats.binom.pmf(yes, yes + no, grid)
    mle, mode, mean = beta.estimates(a, b, yes, no)
    assert mode == pytest.approx(grid[product.argmax()], abs=1e-4)
    assert mean == pytest.approx(np.average(grid, weights=product), abs=1e-5)
    assert min(mle, a / (a + b)) <= mean <= max(mle, a / (a + b))


def test_the_mode_is_at_an_end_or_missing_for_small_parameters():
    shapes = np.array([0.5, 1, 3])
    expected = [[np.nan, 0, 0], [1, np.nan, 0], [1, 1, 0.5]]
    np.testing.assert_array_equal(beta.mode(shapes[:, None], shapes), expected)


@pytest.mark.parametrize(("a", "b"), [(2, 2), (1, 1), (0.5, 0.5), (1e-6, 3), (3, 1), (1e6, 2e6), (1, 1e6)])
def test_the_outline_has_the_shape_of_the_density(a, b):
    places, heights = beta.outline(a, b)
    logs = stats.beta.logpdf(places, a, b)
    np.testing.assert_allclose(beta.log_density(a, b, places), logs, atol=1e-7)
    np.testing.assert_allclose(heights, np.exp(logs - logs.max()), atol=1e-7)
    assert (heights > 0.1).sum() > 5
