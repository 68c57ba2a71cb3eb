import re

import numpy as np
import pytest
from scipy.stats import multinomial

from tests.figures_support import downloaded_rows, narration, reply, solved, tables, values

CELLS = ("cherry_red", "cherry_green", "lime_red", "lime_green")
SOLUTIONS = {"halves": {"cherry_red": 24, "cherry_green": 12, "lime_red": 7, "lime_green": 7}}


def test_the_worked_example():
    found = values("wrappers")
    assert found["log_likelihood"] == pytest.approx(-30.469740, abs=5e-7)
    assert found["mle"] == [18 / 25, 12 / 18, 2 / 7]
    assert values("wrappers", theta1=2 / 3, theta2=2 / 7)["log_likelihood"] == pytest.approx(
        -30.468975, abs=5e-7
    )


@pytest.mark.parametrize("seed", range(8))
def test_the_total_is_the_joint_likelihood_and_the_search_finds_the_counts(seed):
    random = np.random.default_rng(seed)
    counts, (t, t1, t2) = (
        random.integers(0, 10 ** (1 + seed % 4), 4) + np.array([1, 0, 0, 1]),
        random.random(3),
    )
    found = values(
        "wrappers", theta=t, theta1=t1, theta2=t2, **dict(zip(CELLS, counts.tolist(), strict=True))
    )
    chances = [t * t1, t * (1 - t1), (1 - t) * t2, (1 - t) * (1 - t2)]
    assert found["log_likelihood"] == pytest.approx(counts @ multinomial.logpmf(np.eye(4), 1, chances))
    assert found["nelder_mead"] == pytest.approx(found["mle"], abs=5e-7)


def test_moving_one_parameter_leaves_the_other_terms_alone():
    assert values("wrappers", theta=0.1)["terms"][1:] == values("wrappers")["terms"][1:]


def test_impossible_and_undefined():
    assert values("wrappers", theta2=0)["log_likelihood"] == "-Infinity"
    assert values("wrappers", lime_red=0, lime_green=0, theta=1)["mle"] == [1, 2 / 3, None]
    assert "θ₂" in narration("wrappers", lime_red=0, lime_green=0)


def test_the_tables_hold_the_candies_and_the_true_curves():
    assert [row[-1] for row in downloaded_rows("wrappers")] == ["Count", "12", "6", "2", "5"]
    curve = tables("wrappers")[1]["Term of θ"]
    assert (curve[0], curve[50]) == (-np.inf, pytest.approx(25 * np.log(0.5)))


def test_a_table_with_no_cherries_is_judged():
    assert not solved("wrappers", "halves", cherry_red=0, cherry_green=0)


def test_nearly_half_is_not_half():
    assert solved("wrappers", "halves", cherry_red=9984, cherry_green=4992, lime_red=2912, lime_green=2912)
    assert not solved(
        "wrappers", "halves", cherry_red=9984, cherry_green=4992, lime_red=2913, lime_green=2911
    )


def test_the_arithmetic_checks_on_a_calculator():
    work = re.sub(
        "<[^>]*>|&ApplyFunction;", "", reply("wrappers", theta1=2 / 3, lime_red=0, theta2=0)["html"]["work"]
    )
    assert "=12ln(2/3)+6ln(1/3)=−11.457255" in work
    assert "=5ln1=0.000000" in work
