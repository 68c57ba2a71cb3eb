"""Long names and numbers in little room."""

import numpy as np
import pytest

from bunya.kit import html
from bunya.kit.naming import name_points
from bunya.kit.numbers import as_sum
from bunya.kit.plot import Axis, Panel, clipped


@pytest.mark.parametrize(
    ("text", "most", "shown"),
    [
        ("Body mass", 12, "Body mass"),
        ("Student number 12", 12, "Student…12"),
        ("Score in the term test 2 (%)", 18, "Score in…2 (%)"),
        ("هدى محمد عبد الله الخطيب", 12, "هدى…الخطيب"),
        ("measurement_number_12", 12, "measure…r_12"),
    ],
)
def test_a_name_is_cut_between_words_and_keeps_its_end(text, most, shown):
    assert clipped(text, most) == shown


def test_a_long_sum_is_cut_between_its_terms():
    assert as_sum([7, 3]) == "7 + 3"
    assert as_sum([900, 175, 156, 150, 119], 15) == "900 + … + 119"
    assert as_sum([*[1] * 2000, 5], 24) == "1 + 1 + 1 + 1 + … + 5"


def test_a_formula_keeps_a_large_number_together():
    assert ">17,864,658<" in html.math("x=17,864,658")


def test_a_name_stays_in_its_panel_and_off_other_points():
    panel = Panel("", Axis(0, 100), Axis(0, 100))
    x, y = np.array([2, 60, 60]), np.array([50, 20, 26])
    name_points(panel, x, y, ["At the edge", "Under", "Over"], 10)
    (labels,) = panel.traces
    assert labels["text"] == ["At the edge", "Under", "Over"]
    assert labels["textposition"] == ["top right", "bottom center", "top center"]
