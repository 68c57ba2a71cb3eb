"""The EM figure's known answers."""

import numpy as np
import pytest

from bunya.figures.learning.em import FIGURE, Em
from bunya.kit.gestures import Gesture, patch_for
from bunya.refusal import Refusal
from tests.figures_support import narration, values


def test_the_start():
    start = values("em")
    assert (start["means"], start["sigmas"], start["weights"]) == ([0, 5], [1, 1], [0.5, 0.5])
    assert (start["iteration"], start["iterations"]) == (0, 81)
    assert start["log_likelihood"] == pytest.approx(-56.616239, abs=1e-6)


def test_only_the_m_step_moves_the_curves():
    assert values("em", step=1)["means"] == [0, 5]
    first = values("em", step=2)
    assert first["means"] == pytest.approx([0.362466, 5.2591], abs=1e-6)
    assert first["log_likelihood"] == pytest.approx(-47.150383, abs=1e-6)


def test_the_end():
    end = values("em", step=-1)
    assert (end["iteration"], end["labels_recovered"], end["collapsed"]) == (81, 20, False)
    assert end["log_likelihood"] == pytest.approx(-46.633131, abs=1e-6)
    assert end["weights"] == pytest.approx([0.347288, 0.652712], abs=1e-6)
    assert end["means"] == pytest.approx([0.128189, 4.581627], abs=1e-6)
    assert end["sigmas"] == pytest.approx([0.731077, 2.367312], abs=1e-6)
    assert end["responsibilities"][8] == pytest.approx([0.263789, 0.736211], abs=1e-6)
    assert np.diff(end["log_likelihoods"]).min() > -1e-12
    assert values("em", step=9999) == end


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-6, 0), (1, 1e9)])
def test_the_same_end_in_other_units_and_another_order(scale, shift):
    points = (Em().line().rows[::-1] * scale + shift).tolist()
    end = values("em", points=points, means=[shift, 5 * scale + shift], sigmas=[scale, scale], step=-1)
    assert end["iteration"] == 81
    assert end["weights"] == pytest.approx([0.347288, 0.652712], abs=1e-6)


@pytest.mark.parametrize(
    ("label", "log_likelihood", "words"),
    [
        ("Worse optimum", -48.277387, "worse optimum"),
        ("Narrow fit", -46.134949, "beats the opening start"),
        ("Collapse", None, "collapsing"),
    ],
)
def test_a_preset_does_what_its_label_says_from_any_state(label, log_likelihood, words):
    state = Em(k=3, weights=(1, 2, 3), sigmas=(2, 2, 2))
    patch = next(action.patch for action in FIGURE.show(state).actions if action.label == label)
    view = FIGURE.show(state.patched(patch))
    assert words in view.narration
    assert view.values["collapsed"] == (log_likelihood is None)
    if log_likelihood:
        assert view.values["log_likelihood"] == pytest.approx(log_likelihood, abs=1e-6)


@pytest.mark.parametrize(("far_mean", "words"), [(10, "collapsing"), (1000, "no points left")])
def test_a_collapse_is_flagged_and_explained(far_mean, words):
    state = {"points": [[0], [1], [2], [3], [10]], "means": [1.5, far_mean], "sigmas": [1, 1], "step": -1}
    assert values("em", **state)["collapsed"]
    assert words in narration("em", **state)


def test_a_far_point_goes_to_the_nearer_component():
    shared = values("em", points=[[0], [5], [100]], means=[0, 5], sigmas=[1, 1], step=1)
    assert shared["responsibilities"][2] == pytest.approx([0, 1])


def test_the_cap_is_reported():
    noise = np.random.default_rng(0).normal(size=(1000, 1)).tolist()
    assert "cap of 1000" in narration("em", points=noise, k=5, step=-1)


def test_dragging_moves_one_part_of_the_start():
    assert patch_for(FIGURE, Em(), Gesture("mean-1", 8, 0)) == {"means": [0, 8]}
    assert patch_for(FIGURE, Em(), Gesture("sigma-1", 7.5, 0)) == {"sigmas": [1, 2.5]}


@pytest.mark.parametrize(
    ("state", "parameter"),
    [
        ({"k": 3, "means": [0, 1]}, "means"),
        ({"means": [0, 1e20]}, "means"),
        ({"sigmas": [1, 1e-20]}, "sigmas"),
    ],
)
def test_a_start_that_cannot_be_used_is_refused(state, parameter):
    with pytest.raises(Refusal) as refusal:
        values("em", **state)
    assert refusal.value.parameter == parameter


@pytest.mark.parametrize(
    ("start", "said"), [({"means": [3, 3]}, "act as one"), ({"k": 1}, "every start ends")]
)
def test_an_end_that_is_no_rival_optimum(start, said):
    text = narration("em", step=-1, **start)
    assert said in text
    assert "worse" not in text
    assert "elsewhere" not in text


def test_the_table_drops_its_decimals_in_large_units():
    points = (Em().line().rows * 1e6).tolist()
    board = FIGURE.show(Em.of({"points": points, "means": [0, 5e6], "sigmas": [1e6, 1e6], "step": -1})).board
    assert all(f">{text}<" in board for text in ("0.347288", "128,189", "731,077"))


def test_a_late_collapse_does_not_flatten_the_curves_before_it():
    points = [[x] for x in (55, 61, 58, 64, 67, 62, 85, 88, 91, 79, 95, 88)]
    shown = FIGURE.show(Em.of({"points": points, "k": 3, "step": 20}))
    assert shown.values["collapsed"]
    peaks = shown.values["weights"] / (shown.values["sigmas"] * np.sqrt(2 * np.pi))
    assert 0.4 < peaks.max() / shown.panels[0].y.high < 1
