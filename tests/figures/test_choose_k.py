import math
import re

import pytest

from bunya.refusal import Refusal
from tests.figures_support import narration, reply, tables, values

SOLUTIONS = {"negative": {"k": 10, "point": 56}}

THREE = [[0], [1], [10]]


def test_the_opening_state_is_pinned():
    found = values("choose-k")
    assert (found["k"], found["elbow_k"], found["silhouette_k"]) == (4, 4, 4)
    assert found["inertia"] == pytest.approx(211.400927)
    assert found["silhouette"] == pytest.approx(0.709589, abs=1e-6)
    assert found["s"] == pytest.approx((found["b"] - found["a"]) / found["b"])


def test_the_guides_can_disagree():
    found = values("choose-k", dataset="disagree")
    assert (found["elbow_k"], found["silhouette_k"]) == (3, 2)
    assert "knowledge of the subject" in narration("choose-k", dataset="disagree")


def test_points_with_no_groups_still_get_a_weak_peak():
    assert 0.3 < values("choose-k", dataset="none")["silhouette"] < 0.5


def test_a_cluster_of_one_scores_zero():
    found = values("choose-k", points=THREE, k=2)
    assert found["point_silhouettes"] == pytest.approx([0.9, 8 / 9, 0])
    assert found["silhouette"] == pytest.approx(0.596296, abs=1e-6)
    assert "alone" in narration("choose-k", points=THREE, k=2, point=2)


@pytest.mark.parametrize("k", [1, 3])
def test_one_cluster_and_n_clusters_are_undefined(k):
    found = values("choose-k", points=THREE, k=k)
    assert found["silhouette"] is None
    assert found["point_silhouettes"] == [None] * 3
    assert "undefined" in narration("choose-k", points=THREE, k=k)


def test_a_larger_k_extends_the_curves_and_keeps_their_start():
    assert values("choose-k", k=15)["inertias"][:10] == values("choose-k")["inertias"]


@pytest.mark.parametrize(("fields", "parameter"), [({"k": 3}, "k"), ({"point": 3}, "point")])
def test_what_the_data_cannot_bear_is_refused(fields, parameter):
    with pytest.raises(Refusal) as refused:
        values("choose-k", points=[[0], [0], [1]], **fields)
    assert refused.value.parameter == parameter


def test_the_end_of_the_range_is_not_called_a_peak():
    points = [[10 * group + offset] for group in range(12) for offset in (0, 0.1, 0.2)]
    assert "still rising at K = 10" in narration("choose-k", points=points)
    assert "still rising" not in narration("choose-k", points=points, k=14)
    assert "still rising" not in narration("choose-k", points=[[0], [0], [5], [5]])


@pytest.mark.parametrize(("unit", "lines"), [(1, 2), (12_345, 3), (1e9, 3), (1e-6, 3)])
def test_long_distances_leave_the_score_a_line_of_its_own(unit, lines):
    board = reply("choose-k", points=[[0], [9 * unit], [50 * unit]], k=2, point=0)["html"]["board"]
    assert board.count("<math") == lines
    assert "0.82" in board


def test_the_tables_hold_each_points_score_and_both_guides():
    points, guides = tables("choose-k", points=THREE, k=2)
    assert points["Silhouette"] == pytest.approx([0.9, 8 / 9, 0])
    assert points["Cluster"] == [1, 1, 2]
    assert guides["Inertia"] == pytest.approx([182 / 3, 0.5, 0])
    assert guides["Mean silhouette"] == pytest.approx([math.nan, 0.596296, math.nan], abs=1e-6, nan_ok=True)


def test_every_worked_silhouette_checks_on_a_calculator():
    for point in range(0, 120, 3):
        found = reply("choose-k", k=7, point=point)
        a, b = map(float, re.findall(r"(?:cluster|other): ([\d.]+)", found["html"]["board"]))
        assert f"{(b - a) / max(a, b):.2f}" == f"{found['values']['s']:.2f}"
