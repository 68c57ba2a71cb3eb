import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from bunya.algorithms.agreement import adjusted_rand


def test_it_equals_scikit_learns():
    random = np.random.default_rng(0)
    for rows in [1, 2, 2, 3, 3, 5, 40, 200_000]:
        for groups in (1, 2, 7):
            first, second = random.integers(groups, size=rows), random.integers(3, size=rows)
            assert adjusted_rand(first, second) == pytest.approx(adjusted_rand_score(first, second))


def test_the_numbering_of_clusters_does_not_matter():
    assert adjusted_rand(np.array([0, 0, 1, 2]), np.array([5, 5, 0, 3])) == 1
    assert adjusted_rand(np.arange(4), np.arange(4)[::-1]) == 1
    assert adjusted_rand(np.array([0, 0, 1, 1]), np.array([0, 1, 0, 1])) == -0.5
