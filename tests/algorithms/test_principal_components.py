import numpy as np
import pytest
from sklearn.decomposition import PCA

from bunya.algorithms import pca


def cloud(seed, rows=40, columns=5):
    random = np.random.default_rng(seed)
    return random.normal(size=(rows, columns)) @ random.normal(size=(columns, columns))


@pytest.mark.parametrize("shape", [(40, 5), (4, 9), (2, 3), (6, 1), (5, 5)])
def test_it_agrees_with_scikit_learn(shape):
    points = cloud(1, *shape)
    found = pca.principal_components(points)
    expected = PCA(min(shape[0] - 1, shape[1]), svd_solver="full").fit(points)
    np.testing.assert_allclose(found.eigenvalues, expected.explained_variance_)
    np.testing.assert_allclose(found.pve, expected.explained_variance_ratio_)
    np.testing.assert_allclose(found.loadings, expected.components_, atol=1e-9)
    np.testing.assert_allclose(found.scores, expected.transform(points), atol=1e-9)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("scale", "shift"), [(1e-6, 0), (1, 1e9)])
def test_a_common_scale_or_shift_changes_no_direction(seed, scale, shift):
    plain, moved = (pca.principal_components(points) for points in (cloud(seed), cloud(seed) * scale + shift))
    np.testing.assert_allclose(moved.loadings, plain.loadings, atol=1e-5)
    np.testing.assert_allclose(moved.eigenvalues / scale**2, plain.eigenvalues, rtol=1e-4)


def test_small_components_survive_beside_a_column_in_huge_units():
    points = cloud(2, columns=3)
    eigenvalues = pca.principal_components(points * [1e-9, 1e9, 1]).eigenvalues
    assert eigenvalues.prod() == pytest.approx(np.linalg.det(np.cov(points.T)))


def test_of_equal_loadings_the_first_is_positive():
    assert pca.signed(np.array([-0.5, 0.5 + 1e-15]))[0] == 0.5


@pytest.mark.parametrize("seed", range(5))
def test_the_widest_angle_is_the_first_component_and_beats_every_other(seed):
    found = pca.principal_components(cloud(seed, columns=2))
    np.testing.assert_allclose(pca.direction_at(pca.widest_angle(found.covariance)), found.loadings[0])
    curve = pca.variance_along(found.covariance, np.linspace(0, 180, 3601))
    np.testing.assert_allclose([curve.max(), curve.min()], found.eigenvalues, atol=1e-6 * found.total)
