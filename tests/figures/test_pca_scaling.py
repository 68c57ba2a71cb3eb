import numpy as np
import pytest

from bunya.data.penguins import penguins
from bunya.figures import FIGURES
from bunya.refusal import Refusal
from tests.figures_support import values

SIX = [[2, 0], [3, 1], [4, 3], [5, 4], [6, 7], [4, 2]]


def test_the_penguins_are_the_complete_rows():
    assert np.bincount(penguins("g").truth).tolist() == [151, 123, 68]


def test_the_unit_of_mass_picks_the_first_component():
    kilograms, grams = values("pca-scaling"), values("pca-scaling", unit="g")
    assert (kilograms["leader"], grams["leader"]) == (2, 3)
    assert kilograms["pve"][0] == pytest.approx(0.9197, abs=5e-5)
    assert grams["pve"][0] == pytest.approx(0.9999, abs=5e-5)
    assert grams["variances"][3] == pytest.approx(1e6 * kilograms["variances"][3])


@pytest.mark.parametrize("units", [{}, {"unit": "g"}, {"factor": "1000"}])
def test_standardising_undoes_any_unit(units):
    found = values("pca-scaling", standardize=True, **units)
    assert found["pve"] == pytest.approx([0.6884, 0.1931, 0.0913, 0.0271], abs=5e-5)
    assert found["kept_share"] == pytest.approx(0.8816, abs=5e-5)


def test_own_data_opens_in_its_own_units_and_can_be_rescaled():
    assert values("pca-scaling", points=SIX, unit="g")["eigenvalues"] == pytest.approx(
        [8.0708, 0.0958], abs=5e-5
    )
    assert values("pca-scaling", points=SIX, factor="1000")["variances"] == pytest.approx([2e6, 37 / 6])


def test_there_are_fewer_components_than_rows():
    assert values("pca-scaling", points=[[1, 2, 3], [3, 2, 1]])["eigenvalues"] == pytest.approx([4])
    with pytest.raises(Refusal):
        values("pca-scaling", points=[[1, 2, 3], [3, 2, 1]], keep=2)


def test_a_constant_column_is_refused_by_name():
    with pytest.raises(Refusal, match="depth"):
        values("pca-scaling", points=[[1, 0.1], [2, 0.1]], columns=["age", "depth"], standardize=True)


@pytest.mark.parametrize("fields", [{}, {"standardize": True}, {"factor": "1000"}])
def test_a_point_dropped_on_another_takes_its_values(fields):
    state = FIGURES["pca-scaling"].state.of({"points": SIX, **fields})
    scores = values("pca-scaling", points=SIX, **fields)["scores"]
    assert state.moved(np.array(SIX[0], dtype=float), *scores[3]).tolist() == SIX[3]


@pytest.mark.parametrize(
    "fields",
    [
        {"points": SIX, "standardize": True},
        {"points": [[1, 1], [2, 2], [3, 3]]},
        {"points": [[1, 0], [0, 1], [-1, 0], [0, -1]]},
    ],
)
def test_no_column_is_said_to_lead_in_a_tie(fields):
    figure = FIGURES["pca-scaling"]
    view = figure.show(figure.state.of(fields))
    assert view.readouts[0].text == "A tie"
    assert "“x”" not in view.narration
