"""The biplot beside the scree plot, over the loadings."""

import numpy as np
from markupsafe import Markup

from bunya.algorithms.arrays import Floats
from bunya.data.penguins import MASS
from bunya.data.table import Table
from bunya.kit import html
from bunya.kit.controls import Setting
from bunya.kit.naming import MOST_NAMED, name_points
from bunya.kit.numbers import fixed, measure, short
from bunya.kit.plot import Axis, Panel, clipped, square_axes, whole_ticks
from bunya.kit.result import ResultTable
from bunya.kit.sampling import sample_note
from bunya.kit.scatter import Scatter
from bunya.kit.templates import render
from bunya.kit.theme import BLUE, FAINT, INK, MUTED, PAPER, cluster_color, fade
from bunya.kit.view import Handle, Readout, Section, View, sentences
from bunya.locales import _

from ..shared.components import (
    PLACES,
    component_name,
    components_section,
    components_table,
    score_columns,
    share,
)
from .model import PcaScaling, Scaled, first_two

MOST_ARROWS = 5
SHORTEST_NAMED = 0.2  # of the longest arrow
# Sizes of text as shares of the biplot's radius, on the narrowest page.
LETTER, LINE = 0.062, 0.15


def _shown_columns(found: Scaled) -> list[int]:
    """The columns with the longest arrows, in the table's order."""
    lengths = np.hypot(*first_two(found.loadings.T).T)
    return sorted(np.argsort(-lengths, kind="stable")[:MOST_ARROWS].tolist())


def _label_places(tips: Floats, halves: Floats) -> Floats:
    """For arrows in the unit square: the middle of each name, near its tip and clear of the others."""
    places = np.full_like(tips, np.nan)
    lengths = np.hypot(*tips.T)
    for index in np.argsort(-np.abs(tips[:, 1]), kind="stable"):
        if lengths[index] < SHORTEST_NAMED * lengths.max():
            continue
        x, y = tips[index]
        long = lengths[index] > lengths.max() / 2  # a short arrow's name stands aside, off the long ones
        aside = 0.8 * x / lengths[index] if long else np.copysign(1.05, x)
        x = np.clip(x + aside * halves[index], halves[index] - 1, 1 - halves[index])
        away = LINE if y >= 0 else -LINE
        for height in y + away * np.array([0.75, -0.9, 1.8, -1.9]):
            near = (abs(places[:, 0] - x) < halves + halves[index]) & (abs(places[:, 1] - height) < LINE)
            if abs(height) < 1 and not near.any():
                places[index] = x, height
                break
    return places


def _biplot(found: Scaled, shown: list[int]) -> tuple[Panel, Scatter]:
    """Scores as points, and loadings as arrows magnified by one factor."""
    table, scores = found.table, first_two(found.scores)
    scatter = Scatter.of(Table(scores, ("x", "y")), (0, 1))
    radius = 1.08 * float(np.abs(scores).max())
    titles = [f"{component_name(index)} ({share(part)})" for index, part in enumerate(found.pve[:2])]
    axes = square_axes(np.zeros(2), radius, [*titles, ""][:2])
    panel = Panel(_("Scores, with loadings as arrows"), *axes, True)
    if len(table) > 30:
        panel.dots(*scatter.xy, fade(FAINT, 0.55), 6, edge_width=0)
    else:
        scatter.draw(panel)
    tips = first_two(found.loadings.T)[shown]
    tips *= 0.8 / np.abs(tips).max()
    colors = [cluster_color(index + 1) for index in range(len(shown))]
    for tip, color in zip(tips * radius, colors, strict=True):
        panel.arrow(np.zeros(2), tip, color)
    names = [clipped(table.columns[column], 18) for column in shown]
    halves = np.array([len(name) * LETTER / 2 for name in names])
    places = _label_places(tips, halves)
    if table.names and len(table) <= MOST_NAMED:
        # The arrows and their names, in shares of the panel's side.
        taken = [(x, y, 0.0, 0.0) for x, y in np.linspace(0, tips / 2, 20).reshape(-1, 2)]
        taken += [(x, y, half, LINE / 4) for x, y, half in np.column_stack([places, halves]) / 2]
        name_points(panel, *scatter.xy, list(table.names), scatter.size, obstacles=taken)
    # A name wholly to one side hangs from its near end, so that it stays by its arrow on a wide page.
    x, y = places.T
    sides = np.where(abs(x - tips[:, 0]) > halves, np.sign(x - tips[:, 0]), 0)
    positions = [("middle center", "middle right", "middle left")[int(side)] for side in sides]
    panel.labels((x - sides * halves) * radius, y * radius, names, colors, positions, halo=True)
    return panel, scatter


def _scree(found: Scaled) -> Panel:
    """Each component's share of the variance, the kept ones filled, under the running total."""
    pve, keep, cumulative = found.pve, found.keep, found.pve.cumsum()
    numbers = np.arange(1, len(pve) + 1)
    ticked = numbers if len(pve) <= 8 else [1, *numbers[4::5]] if len(pve) < 25 else [1, *numbers[9::10]]
    across = Axis(0.4, len(pve) + 0.6, _("Principal component"), whole_ticks(ticked), False)
    panel = Panel(_("Scree plot"), across, Axis(-0.03, 1.3, ticks={0: "0", 0.5: "50%", 1: "100%"}))
    for part, fill, edge in ((slice(keep), fade(BLUE, 0.7), BLUE), (slice(keep, None), PAPER, MUTED)):
        panel.boxes(numbers[part] - 0.35, 0, numbers[part] + 0.35, pve[part], fill, edge)
    panel.line(numbers, cumulative, INK, 2)
    panel.dots(numbers, cumulative, INK, 8 if len(pve) <= 12 else 4, edge_width=0)
    panel.labels([across.high], [1.21], [_("running total")], INK, "middle left")
    return panel


def _narrate(state: PcaScaling, found: Scaled) -> str:
    if state.standardize:
        text = _(
            "Every column now has variance 1, so units no longer matter. That is a loss where columns share "
            "a unit and their spreads mean something."
        )
    elif state.points is None and (state.unit, state.factor) == ("g", "1"):
        text = _(
            "The birds are the same, but in grams the variance of mass is a million times larger, {variance}, "
            "and mass takes the first component.",
            variance=short(found.variances[MASS]),
        )
    elif found.tied:
        text = _("In these units there is a tie: no one column leads the first component.")
    else:
        text = _(
            "In these units “{name}” has {share} of all the variance, and leads the first component.",
            name=clipped(found.table.columns[found.leader]),
            share=share(found.variances[found.leader] / found.total),
        )
    kept = _(
        "Keeping {keep} of {count} holds {share}; where the elbow lies is a judgement.",
        keep=found.keep,
        count=len(found.pve),
        share=share(found.kept_share),
    )
    return f"{text} {kept}"


def _board(found: Scaled, shown: list[int]) -> Markup:
    names, loadings = found.table.columns, found.loadings[:2].T.tolist()
    return render(
        "structure/pca_scaling/loadings.html",
        rows=[(clipped(names[c], 18), cluster_color(i), loadings[c]) for i, c in enumerate(shown, 1)],
        components=map(component_name, range(len(loadings[0]))),
        whole=len(shown) == len(names),
    )


def _variances(found: Scaled) -> Markup:
    rows = [
        (clipped(name), measure(variance, PLACES), share(variance / found.total))
        for name, variance in zip(found.table.columns, found.variances, strict=True)
    ]
    text = _(
        "Multiplying a column by 1000, as from kilograms to grams or from metres to millimetres, multiplies "
        "its variance by 10⁶. Standardising divides each column by its standard deviation, which cancels that."
    )
    return html.paragraph(text) + html.table([_("Column"), _("Variance"), _("Share of the total")], rows)


def view(state: PcaScaling, found: Scaled) -> View:
    table, shown = found.table, _shown_columns(found)
    points, scatter = _biplot(found, shown)
    leader = _("A tie") if found.tied else clipped(table.columns[found.leader], 18)
    return View(
        prompt=_("Standardise the columns and watch the arrows.") * (state.points is not None),
        panels=[points, _scree(found)],
        handles=[Handle("keep", _("Components kept"), found.keep, found.kept_share, 1, "x", BLUE, "keep")],
        editable=scatter.editable(),
        settings={"keep": Setting(found.keep, high=len(found.pve))},
        readouts=[
            Readout("leader", _("Largest loading on PC1"), leader),
            Readout("pve.0", _("Share of PC1"), fixed(found.pve[0], PLACES)),
            Readout("kept_share", _("Share kept"), fixed(found.kept_share, PLACES), BLUE),
        ],
        board=_board(found, shown),
        narration=_narrate(state, found),
        note=sentences(table.note, sample_note(len(scatter.rows), len(table))),
        work=[
            Section(_("The variance of each column"), lambda: _variances(found)),
            components_section(table, found),
        ],
    )


def tables(state: PcaScaling, found: Scaled) -> list[ResultTable]:
    return [ResultTable.of_rows(state.table(), score_columns(found)), components_table(found.table, found)]
