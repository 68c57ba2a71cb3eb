import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans

from bunya.algorithms import minibatch

POINTS = np.random.default_rng(0).normal(size=(500, 3))
START = np.vstack([POINTS[:3], [50, 50, 50]])  # the last centroid wins no point
ROWS = minibatch.batches(len(POINTS), 20, 12, seed=1)


def test_a_batch_equals_steps_of_one_over_the_count_point_by_point():
    centroids, counts = START.copy(), np.zeros(len(START))
    for batch, found in zip(ROWS, minibatch.iterate(POINTS, START, ROWS), strict=True):
        for point, nearest in zip(POINTS[batch], cdist(POINTS[batch], centroids).argmin(axis=1), strict=True):
            counts[nearest] += 1
            centroids[nearest] += (point - centroids[nearest]) / counts[nearest]
        np.testing.assert_allclose(found, centroids)


def test_progress_counts_the_batches_distances_and_measures_all_the_points():
    progress = minibatch.by_batches(POINTS, START, ROWS, (0, 1, 12))
    assert progress.distances.tolist() == [0, 80, 960]
    assert [progress.within(budget) for budget in (0, 79, 80, 10**6)] == [0, 0, 1, 2]
    for centroids, inertia in zip(progress.centroids, progress.inertias, strict=True):
        assert inertia == pytest.approx(cdist(POINTS, centroids, "sqeuclidean").min(axis=1).sum())


def test_passes_equal_scikit_learns_and_stop_at_the_first_small_gain():
    progress = minibatch.by_passes(POINTS, START[:3], 50, 0.01)
    gains = 1 - progress.inertias[1:] / progress.inertias[:-1]
    assert gains[-1] < 0.01 <= gains[:-1].min()
    theirs = KMeans(3, init=START[:3], tol=0, max_iter=int(progress.rounds[-1])).fit(POINTS)
    assert progress.inertias[-1] == pytest.approx(theirs.inertia_)


@pytest.mark.parametrize(("scale", "shift"), [(1e-6, 0), (1, 1e9)])
def test_the_centroids_follow_a_rescaling_or_a_shift(scale, shift):
    *_, plain = minibatch.iterate(POINTS, START, ROWS)
    *_, moved = minibatch.iterate(POINTS * scale + shift, START * scale + shift, ROWS)
    np.testing.assert_allclose((moved - shift) / scale, plain, atol=1e-5)
