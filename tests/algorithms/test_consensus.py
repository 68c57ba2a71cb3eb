import numpy as np
import pytest
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import rand_score

from bunya.algorithms import consensus
from bunya.algorithms.consensus import Consensus, Recipe, RecipeOptions

METHODS = ("kmeans", "ward", "complete", "average", "single")
EVERYTHING = RecipeOptions((False, True), (0, 2), METHODS, tuple(consensus.METRICS), (2, 4))
POINTS = np.random.default_rng(3).normal(size=(30, 4)) * [1, 2, 3, 9]
RUNS, _ = consensus.run_all(POINTS, EVERYTHING, 0)


def test_only_possible_combinations_run():
    assert len(RUNS) == 2 * 2 * ((2 + 3 * 3) + (2 + 3 * 2))
    assert all(labels.max() + 1 == recipe.k for recipe, labels in RUNS.items())


@pytest.mark.parametrize("metric", consensus.METRICS)
def test_trees_agree_with_scikit_learn(metric):
    expected = AgglomerativeClustering(4, metric=metric, linkage="average").fit_predict(POINTS)
    assert rand_score(RUNS[Recipe(False, 0, "average", metric, 4)], expected) == 1


def test_influence_is_one_less_the_rand_index_of_runs_that_differ_in_one_choice():
    scores = [rand_score(RUNS[one], RUNS[one._replace(scaled=False)]) for one in RUNS if one.scaled]
    assert consensus.influence(RUNS, "scaled") == pytest.approx(1 - np.mean(scores))


def test_pairs_are_counted():
    expected = sum(labels[:, None] == labels for labels in RUNS.values())
    np.testing.assert_array_equal(consensus.times_together(np.array([*RUNS.values()])), expected)


@pytest.mark.parametrize("percent", [50, 75, 90])
def test_every_pair_in_a_group_has_its_majority(percent):
    found = Consensus.of(RUNS)
    groups = found.groups(percent)
    inside = (groups[:, None] == groups) & (groups >= 0)
    assert consensus.times_together(found.labels)[inside].min() > percent * len(RUNS) / 100
    assert np.bincount(groups[groups >= 0]).min() >= 2


@pytest.mark.parametrize("moved", [POINTS * 1e-6, POINTS + 1e9])
def test_a_common_scale_or_shift_changes_no_run(moved):
    np.testing.assert_equal(consensus.run_all(moved, EVERYTHING, 0)[0], RUNS)
