"""The best split against every partition, and the borders against the densities."""

from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose

from bunya.algorithms import em
from bunya.algorithms.two_groups import best_split, borders, levelled


def random_mixture(seed):
    random = np.random.default_rng(seed)
    return em.Mixture.on_a_line(random.dirichlet([2, 2]), random.normal(size=2), random.uniform(0.5, 2, 2))


@pytest.mark.parametrize("seed", range(5))
def test_no_partition_beats_the_best_split(seed):
    x = np.random.default_rng(seed).exponential(size=8).round(1)
    sides = [np.array(side) for side in product([False, True], repeat=8)][1:-1]
    split = best_split(x)
    assert_allclose(split.inertia, min(x[s].var() * s.sum() + x[~s].var() * (~s).sum() for s in sides))
    assert_allclose(split.centroids, [x[split.labels == side].mean() for side in (0, 1)])
    assert split.tried == len(set(x)) - 1


@pytest.mark.parametrize(("scale", "shift"), [(1e-6, 0), (1, 1e9)])
def test_units_do_not_move_the_split(scale, shift):
    x = np.random.default_rng(7).normal(size=60)
    assert best_split(x * scale + shift).labels.tolist() == best_split(x).labels.tolist()


@pytest.mark.parametrize("seed", range(12))
def test_the_borders_are_all_the_places_where_the_lead_changes(seed):
    mixture = random_mixture(seed)
    grid = np.linspace(-300, 300, 60_001)
    leader = mixture.logs(grid[:, None]).argmax(axis=0)
    assert_allclose(borders(mixture), grid[np.flatnonzero(np.diff(leader))], atol=0.011)


@pytest.mark.parametrize("seed", range(3))
def test_without_width_and_weight_the_border_is_halfway(seed):
    mixture = random_mixture(seed)
    assert_allclose(borders(levelled(mixture, width=False, weight=False)), [mixture.means.mean()])
