"""Counting and scoring partitions, against brute force."""

from itertools import product

import numpy as np
import pytest
from scipy.special import stirling2

from bunya.algorithms import partitions, starts


def pair_sum(points, labels):
    groups = [points[labels == label] for label in set(labels.tolist())]
    return sum(((group[:, None] - group) ** 2).sum() / len(group) for group in groups)


def test_w_is_the_sum_over_ordered_pairs_by_size():
    points = np.random.default_rng(0).normal(size=(5, 3))
    every = partitions.every_assignment(5, 3)
    assert every.tolist() == [list(labels) for labels in product(range(3), repeat=5)]
    assert partitions.within(points, every, 3) == pytest.approx([pair_sum(points, one) for one in every])


@pytest.mark.parametrize("k", range(1, 5))
def test_on_a_line_the_best_split_is_the_best_assignment(k):
    points = np.random.default_rng(k).normal(size=(6, 1))
    least = partitions.within(points, partitions.every_assignment(6, k), k).min()
    assert partitions.least_on_a_line(points, k) == pytest.approx(least)


def test_the_count_is_given_only_where_it_is_close():
    for n, k in product(range(1, 40), range(1, 9)):
        if (power := partitions.log10_count(n, k)) is not None:
            assert 10**power == pytest.approx(stirling2(n, k, exact=True), rel=0.1)
    assert partitions.log10_count(7, 7) is None


def test_the_best_of_n_draws():
    winners = [min(draws) for draws in product(range(4), repeat=3)]
    assert starts.best_of(4, 3) == pytest.approx(np.bincount(winners) / 64)
