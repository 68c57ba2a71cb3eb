import numpy as np
import pytest
from scipy import stats

from bunya.algorithms.regression import BestLine


@pytest.mark.parametrize("seed", range(6))
def test_the_line_matches_scipy_and_any_other_line_has_the_stated_excess(seed):
    random = np.random.default_rng(seed)
    points = random.normal(size=(random.integers(3, 50), 2)) @ random.normal(size=(2, 2)) + [4, -7]
    x, y = points.T
    fit, expected = BestLine.of(points), stats.linregress(x, y)
    assert (fit.slope, fit.mean_y) == pytest.approx(
        (expected.slope, expected.intercept + expected.slope * x.mean())
    )
    slope, height = random.normal(size=2)
    error = ((y - height - slope * (x - x.mean())) ** 2).sum()
    assert fit.least_error + fit.excess_error(slope, height) == pytest.approx(error)
