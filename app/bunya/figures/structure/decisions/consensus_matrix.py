"""The picture of how often each pair of points shares a cluster."""

import numpy as np

from bunya.algorithms.arrays import Floats, Ints
from bunya.algorithms.consensus import Consensus
from bunya.kit.plot import Axis, Panel
from bunya.kit.sampling import sample
from bunya.kit.theme import CLUSTERS, FAINT, MUTED, fade
from bunya.locales import _

MOST_PIXELS = 350  # along a side
SHADE = (84, 108, 146)  # shows on both the light and the dark page
STRIP = (-0.075, -0.025)  # beside a matrix of side 1
KEY = (-0.105, -0.06)


def _picture(pixels: Ints, x0: float, y0: float, x1: float, y1: float) -> dict[str, object]:
    panel = Panel("", Axis(0, 1), Axis(0, 1))
    panel.image(pixels.astype(np.uint8), x0, y0, x1, y1)
    return panel.images[0]


def _shaded(opacities: Ints) -> Ints:
    return np.dstack([np.broadcast_to(SHADE, (*opacities.shape, 3)), opacities])


def shading(together: Ints, runs: int) -> list[dict[str, object]]:
    """The matrix and its key. A small matrix is enlarged, or the browser would blur its cells."""
    cell = max(MOST_PIXELS // len(together), 1)
    opacities = (255 * together // runs).repeat(cell, axis=0).repeat(cell, axis=1)
    key = np.arange(0, 256, 5)[None]
    return [_picture(_shaded(opacities), 0, 0, 1, 1), _picture(_shaded(key), 0.3, KEY[0], 0.7, KEY[1])]


def drawn_order(found: Consensus) -> Ints:
    """The rows of the matrix, with alike ones side by side."""
    return found.order[sample(len(found.order), MOST_PIXELS)]


def _by_color(labels: Ints) -> list[tuple[Floats, Floats]]:
    """For each colour, and then for grey: where its stretches of equal labels start and end, from 0 to 1."""
    starts = np.flatnonzero(np.diff(labels, prepend=-2))
    edges = np.append(starts, len(labels)) / len(labels)
    colors = np.where(labels[starts] < 0, len(CLUSTERS), labels[starts] % len(CLUSTERS))
    return [(edges[:-1][colors == color], edges[1:][colors == color]) for color in range(len(CLUSTERS) + 1)]


def pairs_panel(images: list[dict[str, object]], groups: Ints, shown: Ints) -> Panel:
    """The matrix with the groups outlined, beside a strip of the clusters on show. Both are in drawn order."""
    across, up = Axis(-0.09, 1.02, ticks={}), Axis(-0.14, 1.02, ticks={})
    panel = Panel(_("How often two points are together"), across, up, True, images=images)
    for color, (low, high) in zip((*CLUSTERS, FAINT), _by_color(shown), strict=True):
        panel.boxes(STRIP[0], 1 - low, STRIP[1], 1 - high, color)
    panel.boxes([0, 0.3], [0, KEY[0]], [1, 0.7], [1, KEY[1]], fade(FAINT, 0), FAINT)
    for color, (low, high) in zip(CLUSTERS, _by_color(groups), strict=False):
        panel.boxes(low, 1 - low, high, 1 - high, fade(color, 0), color, edge_width=3)
    sides = ["middle left", "middle right"]
    panel.labels([0.3, 0.7], [sum(KEY) / 2] * 2, [_("never"), _("always")], MUTED, sides, gap=5)
    return panel
