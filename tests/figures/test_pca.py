import numpy as np
import pytest
from sklearn.decomposition import PCA

from bunya.figures import FIGURES
from bunya.kit.gestures import Gesture, patch_for
from bunya.refusal import Refusal
from tests.figures_support import downloaded_rows, narration, solved, tables, values

FIGURE = FIGURES["pca"]
SOLUTIONS = {"least": {"angle": 151}}
WIDE = np.random.default_rng(0).normal(size=(12, 4)).round(2)


def test_the_six_points():
    found = values("pca")
    np.testing.assert_allclose(found["covariance"], [[2, 3.4], [3.4, 6.1667]], atol=5e-5)
    assert found["eigenvalues"] == pytest.approx([8.0708, 0.0958], abs=5e-5)
    assert found["loadings"][0] == pytest.approx([0.4886, 0.8725], abs=5e-5)
    assert found["pve"][0] == pytest.approx(0.9883, abs=5e-5)
    assert found["captured"] == pytest.approx(4.6729, abs=5e-5)


@pytest.mark.parametrize("angle", [-200, 0, 37.5, 90, 135, 180, 300])
def test_captured_and_residual_fill_the_total_of_all_columns(angle):
    found = values("pca", points=WIDE.tolist(), angle=angle, across=2, up=0)
    along = WIDE[:, 2] * np.cos(np.radians(angle)) + WIDE[:, 0] * np.sin(np.radians(angle))
    assert found["captured"] == pytest.approx(along.var(ddof=1))
    assert found["captured"] + found["residual"] == pytest.approx(WIDE.var(axis=0, ddof=1).sum())


def test_a_column_drawn_twice_counts_once():
    assert values("pca", across=1, up=1, angle=0)["captured"] == pytest.approx(37 / 6)


def test_the_button_snaps_to_the_first_component():
    patch = FIGURE.show(FIGURE.state()).actions[0].patch
    found = values("pca", **patch)
    assert [found["captured"], found["residual"]] == pytest.approx(found["eigenvalues"])
    assert found["line_scores"] == pytest.approx([row[0] for row in found["scores"]])
    assert "This is the first principal component" in narration("pca", **patch)


def test_doubling_quadruples_the_variance_of_the_scores():
    assert np.var(values("pca", angle=0, doubled=True)["line_scores"], ddof=1) == pytest.approx(8)


def test_either_end_turns_the_line_about_the_mean():
    for end, side in (("end-0", 1), ("end-1", -1)):
        assert patch_for(FIGURE, FIGURE.state(), Gesture(end, 4 + side, 17 / 6 + side)) == {"angle": 45}


def test_a_round_cloud_has_no_first_direction():
    assert "Every angle" in narration("pca", points=[[0, 0], [0, 1], [1, 0], [1, 1]])


@pytest.mark.parametrize("points", [[[1, 2]], [[0.1, 2]] * 3])
def test_data_without_variance_is_refused(points):
    with pytest.raises(Refusal) as refusal:
        values("pca", points=points)
    assert refusal.value.parameter == "points"


def test_the_sliders_nearest_ticks_count_as_the_best_and_the_worst_line():
    told = [narration("pca", angle=angle) for angle in range(181)]
    assert [angle for angle, text in enumerate(told) if "first principal component" in text] == [61]
    assert [angle for angle, text in enumerate(told) if "no line captures less" in text] == [151]


def test_both_ends_of_the_slider_count_for_a_line_that_is_nearly_level():
    for angle in (0, 180):
        assert "first principal component" in narration("pca", points=[[0, 0], [9, 0.01]], angle=angle)


def test_the_best_line_of_a_plane_is_not_called_the_first_component():
    x, y = PCA(1).fit(WIDE[:, :2]).components_[0]
    told = narration("pca", points=WIDE.tolist(), angle=round(np.degrees(np.arctan(y / x))))
    assert ("best line in this plane" in told, "this is the first" in told) == (True, False)


def test_the_least_variance_counts_however_it_is_drawn_but_not_off_the_data():
    assert solved("pca", "least", angle=-29, doubled=True)
    assert solved("pca", "least", angle=135, standardize=True)
    assert not solved("pca", "least", angle=140)
    assert not solved("pca", "least", across=1, angle=90)


def test_one_row_is_refused_for_its_length_and_not_its_scaling():
    with pytest.raises(Refusal, match="from 2 to"):
        values("pca", points=[[1, 2]], standardize=True)


def test_the_tables_agree_with_scikit_learn():
    points, components, curve = tables("pca", points=WIDE.tolist(), angle=90)
    expected = PCA().fit(WIDE)
    assert points["Score on the line"] == pytest.approx(WIDE[:, 1] - WIDE[:, 1].mean())
    assert points["Score on PC2"] == pytest.approx(expected.transform(WIDE)[:, 1])
    assert components["Variance (eigenvalue)"] == pytest.approx(expected.explained_variance_)
    assert components["Loading of x3"] == pytest.approx(expected.components_[:, 2])
    at = dict(zip(curve["Angle of the line"], curve["Variance"], strict=True))
    assert [at[0], at[90]] == pytest.approx(WIDE.var(axis=0, ddof=1)[:2])
    assert downloaded_rows("pca", angle=0)[1][:3] == ["2.0", "0.0", "-2.0"]
