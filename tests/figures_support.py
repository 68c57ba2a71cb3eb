"""Shared by the tests of figures."""

import csv
import io

import pytest

from bunya.engine import downloads, verdicts
from bunya.engine.frames import api_reply, frame
from bunya.figures import FIGURES

every_figure = pytest.mark.parametrize("figure", FIGURES.values(), ids=list(FIGURES))
ALL_SECTIONS = "0,1,2,3,4,5"


def figures_where(condition):
    chosen = {name: figure for name, figure in FIGURES.items() if condition(figure)}
    return pytest.mark.parametrize("figure", chosen.values(), ids=list(chosen))


def reply(figure_id, **fields):
    """What the API gives for this state, with the page's frame and all of its arithmetic unfolded."""
    figure = FIGURES[figure_id]
    state = figure.state.of(fields)
    return frame(figure, state, ALL_SECTIONS) | api_reply(figure, state)


def values(figure_id, **fields):
    return api_reply(FIGURES[figure_id], FIGURES[figure_id].state.of(fields))["values"]


def narration(figure_id, **fields):
    return api_reply(FIGURES[figure_id], FIGURES[figure_id].state.of(fields))["narration"]


def tables(figure_id, **fields):
    """Each of the figure's tables, as a dictionary of columns."""
    figure = FIGURES[figure_id]
    state = figure.state.of(fields)
    return [
        {name: list(cells) for name, cells in each.columns}
        for each in figure.tables(state, figure.result(state))
    ]


def downloaded_rows(figure_id, **fields):
    figure = FIGURES[figure_id]
    text = downloads.data_csv(figure, figure.state.of(fields)).body.decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text)))


def solved(figure_id, challenge, **fields):
    """Whether a goal is reached, after these changes to its start."""
    figure = FIGURES[figure_id]
    return verdicts.judge(figure, verdicts.start_of(figure, challenge).patched(fields), challenge, "")[
        "solved"
    ]
