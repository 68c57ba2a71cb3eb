import numpy as np
import pytest
from scipy import stats

from bunya.figures.learning.least_squares import FIGURE, LeastSquares, tilt
from bunya.refusal import Refusal
from tests.figures_support import narration, values


def test_the_opening_state_is_pinned():
    found = values("least-squares")
    assert (found["slope_mle"], found["intercept_mle"]) == pytest.approx((0.597544, 2.119621), abs=5e-7)
    assert (found["slope"], found["height"], found["sigma"]) == (0.16, 5.45, 0.9)


@pytest.mark.parametrize("line", [{}, {"slope": 1.1, "height": 4, "sigma": 2}])
def test_both_scores_are_those_of_the_line_shown(line):
    found, (x, y) = values("least-squares", **line), LeastSquares().table().rows.T
    errors = y - found["slope"] * x - found["intercept"]
    assert found["squared_error"] == pytest.approx(errors @ errors)
    assert found["log_likelihood"] == pytest.approx(stats.norm.logpdf(errors, 0, found["sigma"]).sum())


@pytest.mark.parametrize(("ys", "expected"), [((1, 3, 5), (2, 1)), ((4, 4, 4), (0, 4))])
def test_points_exactly_on_a_line(ys, expected):
    points = [[x, y] for x, y in enumerate(ys)]
    found = values("least-squares", points=points)
    assert (found["slope_mle"], found["intercept_mle"], found["sigma_mle"]) == (*expected, 0)
    snap = FIGURE.show(LeastSquares.of({"points": points})).actions[0].patch
    assert "through every point" in narration("least-squares", points=points, **snap)


@pytest.mark.parametrize(("scale", "shift"), [(1e-6, 0), (1, 1e9)])
def test_a_change_of_units_leaves_the_slope(scale, shift):
    found = values("least-squares", points=(LeastSquares().table().rows * scale + shift).tolist())
    assert found["slope_mle"] == pytest.approx(0.597544, abs=1e-6)
    assert np.isfinite(found["log_likelihood"])


@pytest.mark.parametrize("points", [[[1], [2]], [[1, 2]], [[1, 2], [1, 3]]])
def test_data_that_fixes_no_line_is_refused(points):
    with pytest.raises(Refusal):
        values("least-squares", points=points)


def test_the_tilting_handle_stays_under_the_pointer():
    moved = LeastSquares().patched(tilt(LeastSquares(), "slope", 0, 8))
    assert FIGURE.show(moved).handles[0].y == pytest.approx(8, abs=0.05)


@pytest.mark.parametrize(
    "line", [{"sigma": 0.5, "height": 7}, {"sigma": 0.5, "height": 3.4}, {"sigma": 0.05}]
)
def test_the_peak_of_the_log_likelihood_stays_in_view(line):
    peak = values("least-squares", slope=LeastSquares().fit().slope, **line)["log_likelihood"]
    axis = FIGURE.show(LeastSquares.of(line)).panels[2].y
    assert axis.at(0.03) < peak < axis.high
