"""EM against scikit-learn and a step worked by hand, and what must hold of any run."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.mixture import GaussianMixture

from bunya.algorithms import em

SHAPES = pytest.mark.parametrize(("k", "d"), [(1, 1), (2, 1), (5, 1), (2, 2), (3, 4)])


def problem(k, d, seed=0):
    """Overlapping clusters, and a start on k of their points."""
    random = np.random.default_rng([seed, k, d])
    centres = 3 * random.normal(size=(k, d))
    points = (random.normal(size=(150, d)) + centres[np.arange(150) % k]) @ random.normal(size=(d, d))
    spread = np.cov(points.T).reshape(d, d)
    return points, em.Mixture(random.dirichlet(np.full(k, 5)), points[:k], np.stack([spread] * k))


def on_a_line(means, sigmas):
    return em.Mixture.on_a_line(
        np.full(np.shape(means), 0.5), np.array(means, float), np.array(sigmas, float)
    )


def assert_same(got, want, tolerance=1e-8):
    for part in ("weights", "means", "covariances"):
        assert_allclose(getattr(got, part), getattr(want, part), rtol=tolerance, atol=tolerance, err_msg=part)


def test_an_m_step_worked_by_hand():
    fitted = em.maximise(np.array([[0.0], [2.0], [6.0]]), np.array([[1, 0.5, 0], [0, 0.5, 1]]))
    assert_allclose(fitted.weights, [0.5, 0.5])
    assert_allclose(fitted.means.ravel(), [2 / 3, 14 / 3])
    assert_allclose(fitted.covariances.ravel(), [8 / 9, 32 / 9])


@SHAPES
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_it_matches_scikit_learn(k, d):
    points, start = problem(k, d)
    run = em.run(points, start, most=25)
    model = GaussianMixture(
        k,
        weights_init=start.weights,
        means_init=start.means,
        precisions_init=np.linalg.inv(start.covariances),
        init_params="random",
        random_state=0,
        reg_covar=0,
        tol=0,
        max_iter=run.iterations,
    ).fit(points)
    assert_same(run.iterates[-1], em.Mixture(model.weights_, model.means_, model.covariances_))
    assert_allclose(run.log_likelihoods[-1], model.score_samples(points).sum())
    assert_allclose(em.expect(points, run.iterates[-1])[0].T, model.predict_proba(points), atol=1e-8)


@SHAPES
@pytest.mark.parametrize("seed", range(4))
def test_the_likelihood_never_falls(k, d, seed):
    climb = em.run(*problem(k, d, seed), most=200).log_likelihoods
    assert np.diff(climb).min() > -1e-9
    assert climb[-1] > climb[0]


@pytest.mark.parametrize("d", [1, 3])
def test_a_batch_ends_where_single_runs_do(d):
    points, start = problem(2, d)
    means = np.random.default_rng(1).choice(points, (8, 2), replace=False)
    means[0, 1] = 1e3  # this one empties
    starts = em.Mixture(np.tile(start.weights, (8, 1)), means, np.tile(start.covariances, (8, 1, 1, 1)))
    ends = em.finish(points, starts, most=150)
    assert ends.status[0] == em.Status.COLLAPSED
    for index in range(8):
        run = em.run(points, starts[index], most=150)
        assert (ends.iterations[index], ends.status[index]) == (run.iterations, run.status)
        assert_allclose(ends.log_likelihoods[index], run.log_likelihoods[-1])
        assert_same(ends.mixtures[index], run.iterates[-1])


@pytest.mark.parametrize("d", [1, 2])
@pytest.mark.parametrize(("scale", "shift"), [(1e-6, 0), (1e30, 0), (1, 1e9)])
def test_a_change_of_units_changes_nothing_else(d, scale, shift):
    points, start = problem(2, d, seed=1)
    scales = np.full(d, float(scale))
    plain, moved = em.run(points, start), em.run(points * scale + shift, start.rescaled(scales, shift))
    assert (moved.iterations, moved.status) == (plain.iterations, em.Status.CONVERGED)
    assert_same(moved.iterates[-1].rescaled(1 / scales, -shift / scale), plain.iterates[-1], 1e-5)
    assert_allclose(moved.log_likelihoods + points.size * np.log(scale), plain.log_likelihoods, atol=1e-3)


@SHAPES
def test_the_order_of_the_rows_does_not_matter(k, d):
    points, start = problem(k, d)
    plain, shuffled = (
        em.run(rows, start, 200) for rows in (points, np.random.default_rng(2).permutation(points))
    )
    assert (shuffled.iterations, shuffled.status) == (plain.iterations, plain.status)
    assert_same(shuffled.iterates[-1], plain.iterates[-1])


def test_it_stops_at_the_first_iterate_that_would_not_move():
    points, start = problem(2, 1, seed=1)
    mixtures = em.run(points, start).iterates

    def movement(old):
        new = em.maximise(points, em.expect(points, old)[0])
        changes = new.weights - old.weights, (new.means - old.means) / old.sigmas, new.sigmas / old.sigmas - 1
        return max(np.abs(change).max() for change in changes)

    assert movement(mixtures[-1]) < em.TOLERANCE <= movement(mixtures[-2])


def test_a_collapse_ends_on_a_sound_iterate():
    points = np.array([[0.0], [1], [2], [3], [10]])
    run = em.run(points, on_a_line([1.5, 10], [1, 1]))
    assert run.status == em.Status.COLLAPSED
    assert run.iterates.sigmas.min() >= em.NARROW * points.std()
    assert np.isfinite(run.log_likelihoods).all()


def test_a_point_whose_densities_underflow_still_gets_shares():
    shares, log_likelihood = em.expect(np.array([[1000.0]]), on_a_line([0, 5], [1, 1]))
    assert shares.ravel().tolist() == [0, 1]
    assert_allclose(log_likelihood, np.log(0.5 / np.sqrt(2 * np.pi)) - 995**2 / 2)


def test_the_cap_on_iterations():
    points = np.random.default_rng(3).normal(size=(200, 1))
    starts = on_a_line([[-1, 1], [0, 1]], np.ones((2, 2)))
    ends = em.finish(points, starts, most=5)
    assert ends.iterations.tolist() == [5, 5]
    assert (ends.status == em.Status.CAPPED).all()


@pytest.mark.parametrize("apart", [1e5, 1e7, 1e10])
def test_narrow_groups_far_apart_are_no_collapse(apart):
    points = np.r_[1:5, apart + np.r_[1:5]][:, None]
    run = em.run(points, on_a_line([0, apart], [apart / 2] * 2))
    assert run.status == em.Status.CONVERGED
    assert_allclose(run.iterates[-1].sigmas.ravel(), [1.25**0.5] * 2, rtol=1e-5)


@pytest.mark.parametrize(
    ("group", "status"),
    [
        ([0.1] * 5000, em.Status.COLLAPSED),
        ([0.3, 0.1 + 0.2], em.Status.COLLAPSED),
        ([0.1] * 5000 + [1], em.Status.CONVERGED),
    ],
)
def test_only_one_repeated_value_is_a_collapse(group, status):
    points = np.r_[group, 1e7 + np.r_[1:5]][:, None]
    assert em.run(points, on_a_line([0, 1e7], [1e6, 1e6])).status == status


def test_points_on_a_line_collapse_in_the_plane():
    points = np.vstack([np.outer(np.arange(5.0), [1, 2]), 50 + np.random.default_rng(0).normal(size=(9, 2))])
    start = em.Mixture(np.full(2, 0.5), points[[0, -1]], np.stack([25 * np.eye(2)] * 2))
    assert em.run(points, start).status == em.Status.COLLAPSED


class TwoCoins:
    """Do and Batzoglou (2008): five runs of ten tosses, each from one of two coins."""

    heads = np.array([5, 9, 8, 4, 7])

    def e_step(self, chances):
        joint = 0.5 * chances[:, None] ** self.heads * (1 - chances[:, None]) ** (10 - self.heads)
        return joint / joint.sum(axis=0), np.log(joint.sum(axis=0)).sum()

    def m_step(self, shares, old):
        return shares @ self.heads / (10 * shares.sum(axis=1))

    def movement(self, old, shares, new):
        return np.abs(new - old).max()


def test_the_same_loop_runs_another_model():
    run = em.Run.of(em.iterate(TwoCoins(), np.array([0.6, 0.5])))
    assert_allclose([run.iterates[1], run.iterates[10]], [[0.71, 0.58], [0.80, 0.52]], atol=0.005)
    assert run.status == em.Status.CONVERGED
