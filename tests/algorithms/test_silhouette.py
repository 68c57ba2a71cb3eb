import itertools

import numpy as np
import pytest
from sklearn.metrics import silhouette_samples

from bunya.algorithms.arrays import by_first_row
from bunya.algorithms.choosing import guides
from bunya.algorithms.silhouette import silhouettes


@pytest.mark.parametrize(("rows", "columns"), [(9, 1), (40, 3), (600, 8)])
def test_several_partitions_at_once_equal_scikit_learns(rows, columns):
    random = np.random.default_rng(rows)
    points = random.normal(size=(rows, columns))
    partitions = [random.integers(k, size=rows) for k in (2, 3, 7)]
    for labels, found in zip(partitions, silhouettes(points, partitions), strict=True):
        np.testing.assert_allclose(found.scores, silhouette_samples(points, labels), atol=1e-9)
        assert (found.neighbours != labels).all()


def test_one_cluster_and_n_clusters_are_undefined():
    points = np.array([[0.0], [1], [10]])
    one, two, three = silhouettes(points, [np.zeros(3, int), np.array([0, 0, 1]), np.arange(3)])
    assert np.isnan(one.scores).all()
    assert np.isnan(three.scores).all()
    np.testing.assert_array_equal(two.own, [1, 1, np.nan])
    np.testing.assert_array_equal(two.other, [10, 9, 9.5])


def test_the_guides_find_the_optimum_of_a_small_set():
    points = np.random.default_rng(3).normal(size=(7, 2))
    partitions = np.array(list(itertools.product(range(3), repeat=7)))
    least = min(
        sum(points[labels == c].var(axis=0).sum() * (labels == c).sum() for c in set(labels))
        for labels in partitions
    )
    assert guides(points, 3, 40, 0).inertias[2] == pytest.approx(least)


@pytest.mark.parametrize("seed", range(4))
def test_inertia_falls_even_from_one_start_and_labels_match_their_centroids(seed):
    points = np.random.default_rng(seed).normal(size=(60, 2))
    found = guides(points, 12, 1, seed)
    assert (np.diff(found.inertias) < 0).all()
    for each in found.clusterings:
        assert ((points - each.centroids[each.labels]) ** 2).sum() == pytest.approx(each.inertia)


@pytest.mark.parametrize(("scale", "shift"), [(1e-6, 0), (1, 1e9)])
def test_a_rescaling_or_a_shift_changes_no_choice(scale, shift):
    points = np.random.default_rng(1).normal(size=(50, 3))
    plain, moved = guides(points, 6, 10, 0), guides(points * scale + shift, 6, 10, 0)
    assert (plain.elbow, plain.peak) == (moved.elbow, moved.peak)
    np.testing.assert_allclose(moved.inertias, plain.inertias * scale**2, rtol=1e-6)
    for first, second in zip(plain.clusterings, moved.clusterings, strict=True):
        np.testing.assert_array_equal(by_first_row(first.labels), by_first_row(second.labels))
