from fractions import Fraction

import numpy as np
import pytest
from sklearn.naive_bayes import BernoulliNB

from bunya.figures.learning.naive_bayes import FIGURE, NaiveBayes
from tests.figures_support import narration, values


@pytest.mark.parametrize(
    ("benchmark", "alpha", "theory", "applied", "posterior"),
    [
        (False, 0, "5/21", "1/448", "320/323"),
        (True, 0, "0", "1/64", "0"),
        (True, 1, "105/4096", "27/1000", "4375/8983"),
    ],
)
def test_the_worked_fractions(benchmark, alpha, theory, applied, posterior):
    found = values("naive-bayes", has_benchmark=benchmark, alpha=alpha)
    assert (found["scores"], found["posterior"]["theory"]) == (
        {"theory": theory, "applied": applied},
        posterior,
    )


def test_smoothed():
    assert values("naive-bayes", alpha=1)["correct"] == 14
    once, twice = (
        values("naive-bayes", alpha=1, has_benchmark=False, proof_twice=t)["p_theory"] for t in (False, True)
    )
    assert (once, twice) == pytest.approx((0.964, 0.990), abs=5e-4)


def test_two_zero_scores_give_no_posterior():
    state = {"papers": [[0, 1, 0, 0], [1, 0, 0, 1]]}
    assert values("naive-bayes", **state)["posterior"] is None
    assert "no posterior" in narration("naive-bayes", **state)


@pytest.mark.parametrize("seed", range(6))
def test_agrees_with_scikit_learn(seed):
    papers = np.random.default_rng(seed).integers(0, 2, size=(20, 4))
    model = BernoulliNB(alpha=0.3).fit(papers[:, 1:], papers[:, 0])
    found = values("naive-bayes", papers=papers.tolist(), alpha=0.3, smooth_prior=False)
    assert float(Fraction(found["posterior"]["theory"])) == pytest.approx(
        model.predict_proba([[1, 0, 1]])[0, 0]
    )
    assert found["correct"] == (model.predict(papers[:, 1:]) == papers[:, 0]).sum()


def test_what_is_called_exact_is_never_rounded():
    assert FIGURE.show(NaiveBayes(alpha=1)).readouts[0].text == "4375/8983"
    assert FIGURE.show(NaiveBayes(alpha=0.3, proof_twice=True)).readouts[0].text == "too long"
