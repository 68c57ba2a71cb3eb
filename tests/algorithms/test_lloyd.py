"""Lloyd's algorithm and its starts, against scikit-learn, brute force and their invariants."""

import tracemalloc

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans

from bunya.algorithms import kmeans_kernels, lloyd, starts
from bunya.algorithms.kmeans_kernels import means, nearest, sizes


def column(*numbers):
    return np.array(numbers, dtype=float)[:, None]


def cloud(seed, n=80, d=3):
    random = np.random.default_rng(seed)
    return (random.normal(size=(n, d)) + 3 * random.integers(3, size=(n, 1))).round(3)


@pytest.mark.parametrize(("n", "d", "k"), [(60, 1, 3), (200, 2, 5), (150, 50, 4), (40_000, 2, 4)])
def test_agrees_with_scikit_learn(n, d, k):
    points = cloud(n, n, d) + np.random.default_rng(0).normal(size=(n, d)) / 1000
    begun = points[starts.random_rows(n, k, 3, seed=1)]
    ends = lloyd.finish(points, begun)
    for one, start in enumerate(begun):
        model = KMeans(k, init=start, n_init=1, tol=0, max_iter=500).fit(points)
        assert ends.labels[one].tolist() == model.labels_.tolist()
        assert ends.centroids[one] == pytest.approx(model.cluster_centers_)
        assert ends.inertias[one] == pytest.approx(model.inertia_)
    assert ends.best().inertia == pytest.approx(ends.inertias.min())


@pytest.mark.parametrize("seed", range(8))
def test_a_history_matches_its_half_steps_and_never_rises(seed):
    points = cloud(seed).round(seed % 2)  # many ties
    start = np.random.default_rng(seed).uniform(-9, 15, size=(6, 3))  # and empty clusters
    history = lloyd.run(points, start)
    for step in lloyd.iterate(points, start[None], 500):
        labels = history.labels(points, step.step)
        assert labels.tolist() == step.labels[0].tolist()
        squares = (points - history.centroids(step.step)[labels]) ** 2
        assert history.inertias[step.step] == pytest.approx(squares.sum())
    assert (np.diff(history.inertias) <= 1e-9).all()
    assert history.converged
    assert sizes(labels, 6).all()
    assert lloyd.best(points, start[None]).inertia == history.inertias[-1]


@pytest.mark.parametrize("shift", [0, 0.1, 1e9])
def test_a_tie_goes_to_the_lower_centroid(shift):
    for start in (column(1, 3), column(3, 1)):
        history = lloyd.run(column(2, 0, 7, 9, 11) + shift, start + shift)
        assert history.labels(column(2, 0, 7, 9, 11) + shift, 1)[0] == 0


def test_assignment_is_exact_on_a_grid_far_from_the_origin():
    random = np.random.default_rng(3)
    points, centroids = random.integers(5, size=(300, 2)) + 1e9, random.integers(5, size=(7, 4, 2)) + 1e9
    expected = [cdist(points, each, "sqeuclidean").argmin(axis=1) for each in centroids]
    assert np.array_equal(nearest(points, centroids), expected)


def creeping(kind):
    """Points close to a line in 30 dimensions, along which centroids creep for many iterations."""
    random = np.random.default_rng(4)
    if kind == "ties":
        return np.outer(np.arange(1500.0) // 2, np.ones(30))
    line = (
        np.outer(random.exponential(size=1500), random.normal(size=30))
        + random.normal(size=(1500, 30)) / 1000
    )
    return line + 1e9 * (kind == "far apart") * (np.arange(1500) % 2)[:, None]


@pytest.mark.parametrize("kind", ["plain", "ties", "far apart"])
def test_a_long_run_skips_most_full_searches_and_changes_no_label(kind, monkeypatch):
    points, searches, assignments = creeping(kind), [], 0
    monkeypatch.setattr(kmeans_kernels, "nearest", lambda *given: searches.append(1) or nearest(*given))
    for stage in lloyd.iterate(points, points[starts.random_rows(1500, 24, 4, seed=0)], 500):
        if stage.step.is_first_half:
            assignments += 1
            for centroids, labels in zip(stage.centroids, stage.labels, strict=True):
                assert np.array_equal(labels, cdist(points, centroids, "sqeuclidean").argmin(axis=1))
    assert len(searches) < assignments / 2


def test_an_empty_cluster_takes_the_farthest_point():
    points = column(0, 1, 10, 12)
    history = lloyd.run(points, column(0, 10, 100))
    assert history.labels(points, 1).tolist() == [0, 0, 1, 1]
    assert history.labels(points, 2).tolist() == [0, 0, 1, 2]
    assert history.refills == [2]
    assert history.inertias.tolist() == [5, 5, 0.5, 0.5]


def test_an_empty_cluster_never_takes_a_clusters_only_point():
    history = lloyd.run(column(0, 1, 50), column(0, 40, 1000))
    assert history.centroids(2).ravel().tolist() == [0, 50, 1]


def test_repeated_points_leave_no_inertia():
    points = np.repeat(column(0.1, 0.7, 2.3), 7, axis=0)
    assert lloyd.finish(points, points[starts.random_rows(21, 3, 30, seed=0)]).inertias.tolist() == [0] * 30


def test_a_settled_partition_stops_at_once_and_a_cap_is_reported():
    points, labels = column(1, 2, 3, 10, 11, 20, 21), np.array([0, 0, 0, 0, 0, 1, 2])
    history = lloyd.run(points, means(points, labels, 3), labels=labels)
    assert (history.last, history.inertias[-1]) == (1, pytest.approx(89.2))
    capped = lloyd.run(points, column(1, 2, 3), most=1)
    assert (capped.last.updates, capped.converged) == (1, False)


@pytest.mark.parametrize(("scale", "shift"), [(1e-6, 0), (1, 1e9), (1e30, 0)])
def test_units_change_no_clustering(scale, shift):
    points = cloud(4)
    moved = points * scale + shift
    rows = starts.plus_plus(points, 4, 20, seed=2)
    assert np.array_equal(starts.plus_plus(moved, 4, 20, seed=2), rows)
    plain, other = lloyd.finish(points, points[rows]), lloyd.finish(moved, moved[rows])
    assert np.array_equal(plain.labels, other.labels)
    assert other.inertias / scale**2 == pytest.approx(plain.inertias)


def test_a_far_outlier_leaves_the_rest_alone():
    points = cloud(5)
    alone = lloyd.best(points, points[None, :3])
    joined = np.vstack([points, [1e15, -1e15, 1e15]])
    beside = lloyd.best(joined, joined[None, [0, 1, 2, -1]])
    assert beside.labels.tolist() == [*alone.labels, 3]
    assert beside.inertia == pytest.approx(alone.inertia, rel=1e-12)


def test_many_starts_take_little_memory():
    points = cloud(6, 5000, 20)
    tracemalloc.start()
    lloyd.finish(points, points[starts.plus_plus(points, 6, 200, seed=0)], most=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30 * 2**20


def test_random_rows_differ_and_are_equally_likely():
    rows = starts.random_rows(4, 3, 12_000, seed=0)
    orders, counts = np.unique(rows, axis=0, return_counts=True)
    assert all(len(set(order)) == 3 for order in orders)
    assert counts == pytest.approx([500] * 24, rel=0.2)


def test_random_labels_leave_no_cluster_empty():
    assert sizes(starts.random_labels(5, 4, 100, seed=0), 4).all()


def test_plus_plus_draws_by_squared_distance():
    points = column(0, 1, 3)
    assert starts.chances(points, np.array([0])) == pytest.approx([0, 0.1, 0.9])
    rows = starts.plus_plus(points, 3, 10_000, seed=0, first=0)
    assert np.bincount(rows[:, 1]) / 10_000 == pytest.approx([0, 0.1, 0.9], abs=0.01)
    assert (rows.sum(axis=1) == 3).all()


def test_more_starts_or_centres_keep_the_earlier_ones():
    points = cloud(7)
    assert np.array_equal(starts.plus_plus(points, 5, 9, 3)[:2, :3], starts.plus_plus(points, 3, 2, 3))
    assert np.array_equal(starts.random_rows(80, 5, 9, 3)[:2, :3], starts.random_rows(80, 3, 2, 3))


def test_distinct_points_are_counted_up_to_a_limit():
    points = np.array([[1, 0.0], [1, -0.0], [1, 2], [5, 2]])
    assert [starts.distinct(points, most) for most in (2, 3, 9)] == [2, 3, 3]
