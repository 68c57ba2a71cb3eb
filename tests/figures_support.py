"""Shared by the tests of figures."""

import pytest

from bunya.figures import FIGURES
from bunya.kit import wire

every_figure = pytest.mark.parametrize("figure", FIGURES.values(), ids=list(FIGURES))


def figures_where(condition):
    chosen = {name: figure for name, figure in FIGURES.items() if condition(figure)}
    return pytest.mark.parametrize("figure", chosen.values(), ids=list(chosen))


def reply(figure_id, **fields):
    """What the API gives for this state."""
    figure = FIGURES[figure_id]
    state = figure.state.of(fields)
    return wire.reply(state, figure.show(state))


def values(figure_id, **fields):
    return reply(figure_id, **fields)["values"]


def narration(figure_id, **fields):
    return reply(figure_id, **fields)["narration"]
