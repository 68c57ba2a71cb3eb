from pathlib import Path

import pytest

from bunya.engine import saved
from bunya.refusal import Refusal
from tests.figures_support import every_figure

VERSION_1 = (Path(__file__).parents[1] / "stored/version-1.json").read_bytes()


def test_version_1_opens_whole():
    figure, state = saved.load(VERSION_1)
    assert (state.columns, state.names) == (("الطول", "weight, kg"), tuple("abcd"))
    assert figure.result(state).heights == pytest.approx([1, 1.5, (6.5**2 + 0.25) ** 0.5])


@every_figure
def test_every_key_state_survives_saving(figure):
    for stop in figure.tour():
        state = figure.state.of(stop.state)
        opened, reopened = saved.load(saved.save(figure, state).body)
        assert (opened, dict(reopened)) == (figure, dict(state))


@pytest.mark.parametrize(
    ("content", "word"),
    [
        (VERSION_1.replace(b'"version": 1', b'"version": 2'), "newer"),
        (VERSION_1.replace(b'"complete"', b'"nearest"'), "linkage"),
        (b'{"rows": []}', "not a figure"),
        (VERSION_1[:50], "not a figure"),
        (b"x,y\n1,NaN\n", "not a figure"),
        (b"PK\x03\x04\xff\xfe", "not a figure"),
        (b"[1, 2]", "not a figure"),
        (b"", "not a figure"),
        (VERSION_1.replace(b'"linkage",', b"[" * 1020 + b"]" * 1020 + b","), "not a figure"),
    ],
    ids=range(9),
)
def test_other_files_are_refused(content, word):
    with pytest.raises(Refusal, match=f"(?i){word}"):
        saved.load(content)
