import numpy as np
import pytest
from sklearn.mixture import GaussianMixture

from bunya.algorithms import em
from bunya.algorithms.agreement import adjusted_rand
from bunya.algorithms.mixture_fit import best_mixture


def groups(seed):
    random = np.random.default_rng(seed)
    return np.vstack([random.normal(size=(40, 3)) @ random.normal(size=(3, 3)) + 7 * c for c in range(3)])


@pytest.mark.parametrize("seed", range(3))
def test_it_is_as_likely_as_scikit_learns_best(seed):
    points = groups(seed)
    theirs = GaussianMixture(3, n_init=3, reg_covar=0, tol=1e-8, random_state=0).fit(points)
    likelihood = em.expect(points, best_mixture(points, 3, 0).mixture)[1]
    assert likelihood >= theirs.score(points) * len(points) - 1e-5


@pytest.mark.parametrize(("scale", "shift"), [([1e-6, 1, 1e6], 0), (1, 1e9)])
def test_units_and_shifts_change_no_cluster(scale, shift):
    points = groups(4)
    assert (
        adjusted_rand(best_mixture(points, 3, 0).labels, best_mixture(points * scale + shift, 3, 0).labels)
        == 1
    )


def test_flat_points_and_too_few_points_have_no_fit():
    assert best_mixture(groups(0) * [1, 1, 0], 2, 0) is None
    assert best_mixture(groups(0)[:5], 2, 0) is None


@pytest.mark.parametrize("apart", [[1e7, 0], [1e7, 1e7], [1e9, -1e9]])
def test_narrow_groups_far_apart_are_fitted(apart):
    group = np.random.default_rng(0).normal(size=(30, 2))
    fit = best_mixture(np.vstack([group, group + apart]), 2, 0)
    np.testing.assert_allclose(fit.mixture.covariances, [np.cov(group.T, ddof=0)] * 2, atol=1e-5)
