"""Restarts against a plain loop over the pairs."""

from itertools import combinations

import numpy as np
import pytest

from bunya.algorithms import em
from bunya.algorithms.em_restarts import count_pairs, restart, start_at

POINTS = np.array([0, 1, 2, 3, 10, 11, 11.5, 14, 20, 21, 25, 40])[:, None]


@pytest.mark.parametrize("seed", range(4))
def test_every_pair_of_different_values_has_one_number(seed):
    x = np.random.default_rng(seed).integers(0, 6, 12).astype(float)
    pairs = sorted([a, b] for a, b in combinations(sorted(x), 2) if a != b)
    found = restart(x[:, None], 1, seed)
    assert sorted(found.means[found.pair_starts].tolist()) == pairs
    assert count_pairs(x[:, None]) == found.pairs == len(pairs)


def test_ranks_follow_single_runs():
    found = restart(POINTS, 50, seed=0)
    runs = [em.run(POINTS, start_at(POINTS, means)) for means in found.means]
    ends = [round(run.log_likelihoods[-1], 6) if run.status == em.Status.CONVERGED else None for run in runs]
    optima = sorted(set(ends) - {None}, reverse=True)
    assert len(optima) > 1
    assert None in ends
    assert found.ranks.tolist() == [-1 if end is None else optima.index(end) for end in ends]


def test_fewer_restarts_are_the_first_of_more():
    few, many = restart(POINTS, 10, seed=4), restart(POINTS, 90, seed=4)
    assert few.means[few.draws].tolist() == many.means[many.draws[:10]].tolist()


@pytest.mark.parametrize(("scale", "shift"), [(1e-6, 0), (1, 1e9)])
def test_units_and_row_order_change_no_outcome(scale, shift):
    plain, moved = restart(POINTS, 50, seed=1), restart(POINTS[::-1] * scale + shift, 50, seed=1)
    assert moved.ranks[moved.draws].tolist() == plain.ranks[plain.draws].tolist()
