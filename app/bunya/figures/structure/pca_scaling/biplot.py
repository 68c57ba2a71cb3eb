"""The biplot and the scree plot."""

import numpy as np

from bunya.algorithms.arrays import Floats
from bunya.algorithms.pca import Components
from bunya.data.table import Table
from bunya.figures.structure.shared.pca_tables import component_name, share
from bunya.kit.naming import MOST_NAMED, Box, name_points
from bunya.kit.plot import Axis, Panel, clipped, square_axes, whole_ticks
from bunya.kit.scatter import Scatter
from bunya.kit.theme import BLUE, FAINT, INK, MUTED, PAPER, cluster_color, fade
from bunya.locales import _

MOST_ARROWS = 5
SHORTEST_NAMED = 0.2  # of the longest arrow
# Sizes of text as shares of the biplot's radius, on the narrowest page.
LETTER, LINE = 0.062, 0.15


def first_two(columns: Floats) -> Floats:
    """The first two columns, with zeros for a second that is missing."""
    return np.pad(columns[:, :2], ((0, 0), (0, max(2 - columns.shape[1], 0))))


def shown_variables(found: Components) -> list[int]:
    """The columns with the longest arrows, in the table's order."""
    lengths = np.hypot(*first_two(found.loadings.T).T)
    return sorted(np.argsort(-lengths, kind="stable")[:MOST_ARROWS].tolist())


def _half_widths(names: list[str]) -> Floats:
    return np.array([len(name) * LETTER / 2 for name in names])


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
            near = (np.abs(places[:, 0] - x) < halves + halves[index]) & (
                np.abs(places[:, 1] - height) < LINE
            )
            if abs(height) < 1 and not near.any():
                places[index] = x, height
                break
    return places


def _hung(places: Floats, tips: Floats, halves: Floats) -> tuple[Floats, list[str]]:
    """A name that lies wholly to one side hangs from its near end, so it stays by its arrow on a wide page."""
    sides = np.where(np.abs(places[:, 0] - tips[:, 0]) > halves, np.sign(places[:, 0] - tips[:, 0]), 0)
    ends = np.column_stack([places[:, 0] - sides * halves, places[:, 1]])
    return ends, [("middle center", "middle right", "middle left")[int(side)] for side in sides]


def _obstacles(tips: Floats, places: Floats, halves: Floats) -> list[Box]:
    """The arrows and their names, in shares of the biplot's side."""
    shafts = [(x, y, 0.0, 0.0) for x, y in np.linspace(0, tips / 2, 20).reshape(-1, 2)]
    return shafts + [(x, y, half, LINE / 4) for x, y, half in np.column_stack([places, halves]) / 2]


def biplot(table: Table, found: Components) -> tuple[Panel, Scatter]:
    """Scores as points, and loadings as arrows magnified by one factor."""
    scores = first_two(found.scores)
    scatter = Scatter.of(Table(scores, ("x", "y")), (0, 1))
    radius = 1.08 * float(np.abs(scores).max())
    titles = [f"{component_name(index)} ({share(part)})" for index, part in enumerate(found.pve[:2])]
    panel = Panel(
        _("Scores, with loadings as arrows"), *square_axes(np.zeros(2), radius, [*titles, ""][:2]), True
    )
    if len(table) > 30:
        panel.dots(*scatter.xy, fade(FAINT, 0.55), 6, edge_width=0, name=_("Points"))
    else:
        scatter.draw(panel)
    shown = shown_variables(found)
    tips = first_two(found.loadings.T)[shown]
    tips *= 0.8 / np.abs(tips).max()
    colors = [cluster_color(index + 1) for index in range(len(shown))]
    for tip, color in zip(tips * radius, colors, strict=True):
        panel.arrow(np.zeros(2), tip, color)
    names = [clipped(table.columns[column], 18) for column in shown]
    halves = _half_widths(names)
    places = _label_places(tips, halves)
    if table.names and len(table) <= MOST_NAMED:
        name_points(
            panel, *scatter.xy, list(table.names), scatter.size, obstacles=_obstacles(tips, places, halves)
        )
    ends, sides = _hung(places, tips, halves)
    x, y = ends.T * radius
    panel.labels(x, y, names, colors, sides, halo=True)
    return panel, scatter


def scree(found: Components, keep: int) -> Panel:
    """Each component's share of the variance, the kept ones filled, under the running total."""
    pve, cumulative = found.pve, found.pve.cumsum()
    numbers = np.arange(1, len(pve) + 1)
    ticked = numbers if len(pve) <= 8 else [1, *numbers[4::5]] if len(pve) < 25 else [1, *numbers[9::10]]
    across = Axis(0.4, len(pve) + 0.6, _("Principal component"), whole_ticks(ticked), False)
    panel = Panel(_("Scree plot"), across, Axis(-0.03, 1.3, ticks={0: "0", 0.5: "50%", 1: "100%"}))
    for part, fill, edge in ((slice(keep), fade(BLUE, 0.7), BLUE), (slice(keep, None), PAPER, MUTED)):
        left, right = numbers[part] - 0.35, numbers[part] + 0.35
        panel.boxes(left, 0, right, pve[part], fill, edge, _("Share of variance"))
    panel.line(numbers, cumulative, INK, 2, name=_("Cumulative share"))
    panel.dots(numbers, cumulative, INK, 8 if len(pve) <= 12 else 4, edge_width=0)
    panel.labels([across.high], [1.21], [_("running total")], INK, "middle left")
    return panel
