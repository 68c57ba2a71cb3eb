import numpy as np
import pytest

from bunya.refusal import Refusal
from tests.figures_support import narration, reply, values

PLANE = [[0, 0], [0, 1], [1, 0.2], [9, 9], [9, 8], [8, 9.3]]


def test_the_opening_runs_disagree_but_their_majority_is_near_the_species():
    found = values("decisions")
    assert (found["runs"], found["answers"], found["ungrouped"]) == (72, 59, 12)
    assert found["species"] == [[145, 0, 7], [3, 0, 53], [0, 122, 0]]
    assert found["most_influential"] == "scaled"
    assert values("decisions", correlation=True)["most_influential"] == "dissimilarity"


def test_a_step_shows_one_run():
    found = values("decisions", step=1)
    assert list(found["recipes"][1].values()) == [False, 0, "kmeans", "euclidean", 3]
    assert found["labels"] == found["run_labels"][1]
    assert found["sizes"] == [120, 93, 129]


def test_a_choice_with_one_option_has_no_influence():
    assert values("decisions", raw=False)["influence"]["scaled"] is None


def test_clear_groups_survive_every_choice():
    fields = {"points": PLANE, "k3": False, "k4": False}
    assert values("decisions", **fields)["groups"] == [0, 0, 0, 1, 1, 1]
    assert "No single choice" in narration("decisions", **fields)


def test_an_option_that_cannot_run_is_left_out_with_its_reason():
    found = reply("decisions", points=PLANE, correlation=True, two_components=False)
    assert "three columns" in found["note"]
    assert all(recipe["dissimilarity"] != "correlation" for recipe in found["values"]["recipes"])
    constant = np.insert(PLANE, 1, 4, axis=1).tolist()
    assert "“x2” is constant" in reply("decisions", points=constant)["note"]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"raw": False, "scaled": False}, "at least one"),
        ({"euclidean": False, "complete": False, "average": False}, "only Euclidean"),
        ({"points": [[1, 1]] * 4}, "distinct"),
    ],
)
def test_nothing_to_run_is_refused(fields, reason):
    with pytest.raises(Refusal, match=reason):
        values("decisions", **fields)


def test_a_stricter_majority_moves_no_colour_to_another_group():
    def colors(majority):
        return np.array(reply("decisions", majority=majority)["plot"]["data"][0]["marker"]["color"])

    loose, strict = colors(50), colors(95)
    for color in set(loose) & set(strict):
        assert (loose[strict == color] == color).any()
