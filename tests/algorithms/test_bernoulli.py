import numpy as np
import pytest
from scipy import stats

from bunya.algorithms import bernoulli


@pytest.mark.parametrize("seed", range(8))
def test_the_likelihood_and_its_slope_match_scipy(seed):
    random = np.random.default_rng(seed)
    (yes, no), theta = random.integers(0, 40, 2).tolist(), random.uniform(0.05, 0.95)
    candies = [1] * yes + [0] * no

    def log(chance):
        return stats.bernoulli.logpmf(candies, chance).sum()

    assert bernoulli.log_likelihood(yes, no, theta) == pytest.approx(log(theta))
    assert bernoulli.peak(yes, no) == pytest.approx(log(np.mean(candies)))
    assert bernoulli.slope(yes, no, theta) == pytest.approx((log(theta + 1e-6) - log(theta - 1e-6)) / 2e-6)
    grid = np.linspace(0, 1, 1001)
    found = grid[bernoulli.log_likelihood(yes, no, grid).argmax()]
    assert bernoulli.estimate(yes, no) == pytest.approx(found, abs=1e-3)


@pytest.mark.parametrize(
    ("yes", "no", "theta", "slope"), [(3, 2, 0, np.inf), (3, 2, 1, -np.inf), (3, 0, 1, 3), (0, 2, 0, -2)]
)
def test_the_slope_at_an_end_is_one_sided(yes, no, theta, slope):
    assert bernoulli.slope(yes, no, theta) == slope
