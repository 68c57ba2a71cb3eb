"""A table too long to draw in full."""

import numpy as np
import pytest

from tests.figures_support import reply


def dots(figure_id, points):
    traces = reply(figure_id, points=points.tolist())["plot"]["data"]
    marks = [trace for trace in reversed(traces) if trace["mode"] == "markers"]
    return max(marks, key=lambda trace: len(trace["x"]))


@pytest.mark.parametrize("figure_id", ["linkage", "kmeans", "pca", "least-squares", "gaussian", "em"])
@pytest.mark.parametrize("row", [1, 3, 1500])
def test_an_outlier_is_drawn(figure_id, row):
    points = np.random.default_rng(row).normal(size=(2000, 2))
    points[row] = 12
    across = dots(figure_id, points)["x"]
    assert (len(across) <= 600, max(across)) == (True, pytest.approx(12, abs=0.05))


@pytest.mark.parametrize("row", [1, 3, 1500])
def test_a_cluster_of_one_is_drawn_though_only_an_undrawn_column_sets_it_apart(row):
    points = np.random.default_rng(row).normal(size=(2000, 3))
    points[row] = 0, 0, 50
    colors = dots("linkage", points)["marker"]["color"]
    assert sorted(map(colors.count, set(colors))) == [1, 599]
