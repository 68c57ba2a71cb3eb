"""Forward–backward against a sum over every sequence of bags, and Baum–Welch's climb."""

from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose

from bunya.algorithms import hmm

seeds = pytest.mark.parametrize("seed", range(6))


def problem(seed, n):
    random = np.random.default_rng(seed)
    return hmm.Model(*random.uniform(0.05, 0.95, (2, 2))), random.random(n) < 0.5


def every_path(model, candies):
    """Each sequence of bags, its chance given the candies, and the candies' own chance."""
    paths = np.array(list(product([0, 1], repeat=len(candies))))
    cherry, stay = model.cherry[paths], model.stay[paths[:, :-1]]
    flavours = np.where(candies, cherry, 1 - cherry).prod(axis=1)
    joint = 0.5 * flavours * np.where(np.diff(paths) == 0, stay, 1 - stay).prod(axis=1)
    return paths, joint / joint.sum(), joint.sum()


def moves_at(paths, chances, t):
    return np.bincount(2 * paths[:, t] + paths[:, t + 1], chances).reshape(2, 2)


@seeds
@pytest.mark.parametrize("n", [1, 2, 8])
def test_forward_backward_equals_brute_force(seed, n):
    model, candies = problem(seed, n)
    beliefs = hmm.forward_backward(model, candies)
    paths, chances, likelihood = every_path(model, candies)
    assert_allclose(beliefs.log_likelihood, np.log(likelihood))
    assert_allclose(beliefs.smoothed[:, 1], chances @ paths)
    for t in range(n):
        so_far, early, _likelihood = every_path(model, candies[: t + 1])
        assert_allclose(beliefs.filtered[t, 1], early @ so_far[:, -1])
        if t:
            assert_allclose(beliefs.moves[t - 1], moves_at(paths, chances, t - 1))


@seeds
def test_hindsight_is_smoothing_of_each_longer_sequence(seed):
    model, candies = problem(seed, 12)
    smoothed = [hmm.forward_backward(model, candies[:seen]).smoothed[4, 0] for seen in range(5, 13)]
    assert_allclose(hmm.hindsight(model, candies, 4), smoothed)


@seeds
def test_the_m_step_counts_over_every_path(seed):
    model, candies = problem(seed, 7)
    paths, chances, _likelihood = every_path(model, candies)
    updated = hmm.baum_welch(model, candies, most=1).iterates[1]
    for bag in (0, 1):
        used = paths == bag
        stays = (used[:, :-1] & used[:, 1:]).sum(axis=1)
        assert_allclose(
            updated.cherry[bag], chances @ (used & candies).sum(axis=1) / (chances @ used.sum(axis=1))
        )
        assert_allclose(updated.stay[bag], chances @ stays / (chances @ used[:, :-1].sum(axis=1)))


@seeds
@pytest.mark.parametrize("n", [2, 5, 60])
def test_the_likelihood_never_falls(seed, n):
    climb = hmm.baum_welch(*problem(seed, n), most=150).log_likelihoods
    assert np.diff(climb).min() > -1e-10
    assert climb[-1] > climb[0]


@pytest.mark.parametrize("pattern", [[True], [False], [True, False]])
def test_candies_that_can_be_fitted_perfectly_leave_sound_chances(pattern):
    run = hmm.baum_welch(hmm.Model(np.array([0.99, 0.01]), np.full(2, 0.7)), np.array(pattern * 50))
    chances = np.array([[model.cherry, model.stay] for model in run.iterates])
    assert ((chances >= 0) & (chances <= 1)).all()
    assert_allclose(run.log_likelihoods[-1], -np.log(len(pattern)), atol=1e-4)


def test_a_long_sequence_does_not_underflow_and_gives_back_its_model():
    true = hmm.Model(np.array([0.85, 0.2]), np.array([0.95, 0.85]))
    candies = hmm.sample(true, 3000, seed=1)[1]
    found = hmm.baum_welch(hmm.Model(np.array([0.7, 0.3]), np.full(2, 0.8)), candies, most=30).iterates[-1]
    assert_allclose([found.cherry, found.stay], [true.cherry, true.stay], atol=0.05)
