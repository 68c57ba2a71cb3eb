"""Other natural spellings of a state, and the reasons given for refusing one."""

import pytest

from bunya.figures import FIGURES
from bunya.kit.gestures import Gesture, patch_for
from bunya.refusal import Refusal
from tests.figures_support import values

LINE = [[0], [1], [9], [10]]
EXAMPLES = {
    "pca": "six",
    "kmeans-trap": "seven",
    "gaussian": "measurements",
    "naive-bayes": "papers",
    **dict.fromkeys(["em", "em-bound", "em-restarts", "em-vs-kmeans"], "mixture"),
    **dict.fromkeys(["pca-scaling", "decisions"], "penguins"),
}


@pytest.mark.parametrize(
    ("figure", "natural", "usual"),
    [
        ("pca-scaling", {"factor": 1000}, {"factor": "1000"}),
        ("pca-scaling", {"factor": 0.001}, {"factor": "0.001"}),
        ("kmeans", {"points": LINE, "centroids": [0, 10]}, {"points": LINE, "centroids": [[0], [10]]}),
        ("kmeans", {"points": LINE, "centroids": [[0, 10]]}, {"points": LINE, "centroids": [[0], [10]]}),
        ("kmeans-trap", {"centroids": [[1], [3], [15]]}, {"centroids": [1, 3, 15]}),
    ],
)
def test_two_spellings_of_one_state(figure, natural, usual):
    assert values(figure, **natural) == values(figure, **usual)


def test_a_line_by_its_intercept():
    line = {"points": [[0, 1], [1, 3], [2, 6]], "intercept": 1, "slope": 2}
    found = values("least-squares", **line)
    assert (found["intercept"], found["height"], found["squared_error"]) == pytest.approx((1, 3, 1))
    figure = FIGURES["least-squares"]
    state = figure.state.of(line)
    assert state.patched(patch_for(figure, state, Gesture("slope", 2, 4))).height == 3


@pytest.mark.parametrize(("figure", "name"), EXAMPLES.items())
def test_the_one_example_can_be_named(figure, name):
    state = FIGURES[figure].state
    assert state.from_link({"dataset": name}).link() == {}
    with pytest.raises(Refusal, match=f"one of {name}"):
        state.of({"dataset": "other"})


@pytest.mark.parametrize("figure", ["kmeans", "kmeans-init", "choose-k", "kmeans-limits"])
def test_too_many_clusters_are_refused_for_the_points_before_the_cap(figure):
    state = FIGURES[figure].state
    with pytest.raises(Refusal, match="distinct"):
        state.of({"points": [[0], [1]], "k": 200})
    with pytest.raises(Refusal, match="distinct"):
        state.from_link({"points": "0;1", "k": "200"})
    with pytest.raises(Refusal, match="whole number"):
        state.of({"points": [[x] for x in range(300)], "k": 200})


@pytest.mark.parametrize(
    ("figure", "name"), [("choose-k", "point"), ("kmeans-init", "first"), ("em", "column")]
)
def test_an_index_past_the_data_is_refused(figure, name):
    with pytest.raises(Refusal, match="from 0 to 2") as refusal:
        values(figure, points=[[0, 1, 2], [1, 5, 3], [4, 2, 9]], **{name: 3})
    assert refusal.value.parameter == name
