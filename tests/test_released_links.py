"""Links that were released must show the same thing for ever.

stored/links.json holds each figure's defaults and the numbers that some links gave. Its entries never change; a
new figure or parameter adds its own.
"""

import json
from pathlib import Path

import pytest

from bunya.figures import FIGURES

RELEASED = json.loads((Path(__file__).parent / "stored/links.json").read_text(encoding="utf-8"))


def test_every_figure_is_recorded():
    assert RELEASED.keys() == FIGURES.keys()


@pytest.mark.parametrize("name", RELEASED)
def test_defaults_and_results_are_as_released(client, name):
    assert FIGURES[name].state.defaults() == RELEASED[name]["defaults"]
    for query, expected in RELEASED[name]["links"].items():
        values = client.get(f"/api/figures/{name}{query}").json()["values"]
        assert {key: values[key] for key in expected} == pytest.approx(expected, rel=1e-6, abs=1e-7), query
