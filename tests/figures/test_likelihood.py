import numpy as np
import pytest

from bunya.figures.learning.likelihood import _exponential
from tests.figures_support import narration, reply, values


@pytest.mark.parametrize(("theta", "expected"), [(0.72, -14.823833), (0.7, -14.847959), (0.74, -14.849407)])
def test_the_worked_example(theta, expected):
    found = values("likelihood", theta=theta)
    assert found["log_likelihood"] == pytest.approx(expected, abs=5e-7)
    assert found["mle"] == 0.72


def test_the_narration_follows_the_slope():
    assert "a larger θ" in narration("likelihood")
    assert "a smaller θ" in narration("likelihood", theta=0.9)
    assert "The slope is 0" in narration("likelihood", theta=0.72)
    assert "slope is not 0" in narration("likelihood", theta=1, lime=0)


@pytest.mark.parametrize("counts", [{"times": 100}, {"cherry": 1800, "lime": 700}])
def test_the_product_underflows_and_the_sum_of_logarithms_does_not(counts):
    found = reply("likelihood", theta=0.72, **counts)
    assert (found["values"]["likelihood"], found["values"]["underflow"]) == (0, True)
    assert found["values"]["log_likelihood"] == pytest.approx(-1482.3833, abs=5e-5)
    assert "1.6×10⁻⁶⁴⁴" in found["narration"]


def test_an_impossible_theta_is_not_an_underflow():
    found = values("likelihood", theta=1)
    assert (found["log_likelihood"], found["underflow"]) == ("-Infinity", False)


def test_unseen_flavours_cost_nothing():
    assert values("likelihood", theta=1, cherry=1, lime=0)["log_likelihood"] == 0
    assert values("likelihood", cherry=0, lime=0)["mle"] is None


def test_every_candy_is_drawn_until_there_are_too_many():
    few, many = reply("likelihood"), reply("likelihood", cherry=1_000_000, times=100)
    assert (few["html"]["stage"].count(" 14m"), few["note"]) == (25, "")
    assert many["html"]["stage"].count(" 14m") == 21
    assert "5,000,000" in many["note"]


def test_a_power_that_rounds_up_carries():
    assert _exponential((np.log10(9.97) - 400) * np.log(10)) == "1.0×10⁻³⁹⁹"
