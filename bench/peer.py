"""The `wrappers` figure in Plotly Dash, tuned: drag updates, one chart, Patch, and compression.

It does less than Bunya's: no worked arithmetic, handles, editable table or link.
"""

from typing import Any

import numpy as np
from dash import Dash, Input, Output, Patch, dcc, html
from plotly.subplots import make_subplots
from scipy.special import xlog1py, xlogy

COUNTS = np.array([[18, 7], [12, 6], [2, 5]])
START = (0.72, 0.67, 0.29)
NAMES = ("theta", "theta1", "theta2")


def terms_at(thetas: Any) -> Any:
    return xlogy(COUNTS[:, 0], thetas) + xlog1py(COUNTS[:, 1], -np.asarray(thetas))


PEAKS = terms_at(COUNTS[:, 0] / COUNTS.sum(axis=1))


def words(terms: Any) -> tuple[str, str]:
    gaps = PEAKS - terms
    numbers = "  ".join(f"{value:.6f}" for value in (*terms, terms.sum()))
    return (
        numbers,
        f"The total is {gaps.sum():.3g} below its maximum. {NAMES[gaps.argmax()]} has the most to gain.",
    )


def chart() -> Any:
    grid = np.linspace(0.01, 0.99, 99)
    curves = terms_at(grid[:, None])
    figure = make_subplots(rows=1, cols=3, subplot_titles=NAMES)
    for index, term in enumerate(terms_at(START)):
        place = {"row": 1, "col": index + 1}
        figure.add_scatter(x=grid, y=curves[:, index].round(3), mode="lines", **place)
        figure.add_scatter(x=[START[index]], y=[term], mode="markers", marker_size=13, **place)
        figure.update_xaxes(range=[0, 1], **place)
        figure.update_yaxes(range=[curves[[7, -8], index].min(), PEAKS[index] + 3], **place)
    return figure.update_layout(
        showlegend=False, template="none", width=520, height=260, margin=dict.fromkeys("lrtb", 30)
    )


app = Dash(__name__, compress=True, update_title="")
app.layout = html.Div(
    [
        dcc.Graph(id="chart", figure=chart(), config={"staticPlot": True}),
        *(
            html.Div(
                dcc.Slider(0, 1, 0.01, value=value, marks=None, id=name, updatemode="drag"),
                style={"width": 320},
            )
            for name, value in zip(NAMES, START, strict=True)
        ),
        html.P(words(terms_at(START))[0], id="readouts", className="readouts"),
        html.P(words(terms_at(START))[1], id="narration"),
    ]
)
server = app.server


@app.callback(
    Output("chart", "figure"),
    Output("readouts", "children"),
    Output("narration", "children"),
    [Input(name, "value") for name in NAMES],
    prevent_initial_call=True,
)
def update(*thetas: float) -> tuple[Any, str, str]:
    terms, patch = terms_at(thetas), Patch()
    for index, theta in enumerate(thetas):
        patch["data"][2 * index + 1]["x"] = [theta]
        patch["data"][2 * index + 1]["y"] = [float(terms[index])]
    return patch, *words(terms)
