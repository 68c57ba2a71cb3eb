"""Drawing silhouettes: every point's as a bar, and one point's distances and arithmetic."""

import numpy as np
from markupsafe import Markup

from bunya.algorithms.arrays import Ints
from bunya.algorithms.silhouette import Silhouettes
from bunya.kit import html
from bunya.kit.numbers import fixed, scientific, short
from bunya.kit.plot import Axis, Panel
from bunya.kit.sampling import sample
from bunya.kit.scatter import Scatter
from bunya.kit.theme import INK, MUTED, cluster_color, fade
from bunya.locales import _

MOST_LINES = 16  # from the picked point to one cluster
MOST_BARS = 80  # for one cluster
MOST_ABREAST = 12  # characters of a and b that leave room for the score on their line
GAP = 0.02  # between clusters, as a share of the points


def silhouette_plot(found: Silhouettes, labels: Ints, point: int, lowest: float, largest: int) -> Panel:
    """A bar a point, longest first in each cluster. There is a mark for each of `largest` clusters."""
    low = -1.0 if lowest < -0.5 else min(lowest - 0.05, -0.1)
    ticks = {place: short(place) for place in ((-1, 0, 1) if low < -0.5 else (0, 0.5, 1))}
    panel = Panel(_("Silhouettes"), Axis(low, 1.03, "s(i)", ticks), Axis(1.02, -0.16, ticks={}))
    defined = not np.isnan(found.mean)
    order = np.lexsort((-found.scores, labels))
    gaps = GAP * labels.max()
    height = (1 - gaps) / len(labels)
    tops = np.empty(len(labels))
    tops[order] = np.arange(len(labels)) * height + GAP * labels[order]
    for cluster in range(largest):
        rows, color = order[labels[order] == cluster], cluster_color(cluster)
        if not (defined and len(rows)):
            panel.area([], [], fade(color, 0.7), color)
            continue
        bars = rows[np.linspace(0, len(rows) - 1, min(len(rows), MOST_BARS)).round().astype(int)]
        edges = np.linspace(tops[rows[0]], tops[rows[-1]] + height, len(bars) + 1)
        lengths = np.concatenate([[0], found.scores[bars].repeat(2), [0]])
        panel.area(lengths, edges.repeat(2), fade(color, 0.7), color)
    panel.line([found.mean] * 2, [-0.02, 1.02], INK, 1.5, "dash")
    panel.labels(
        [found.mean if defined else panel.x.at(0.5)],
        [-0.02 if defined else 0.5],
        [_("mean") if defined else _("undefined")],
    )
    score, middle = found.scores[point], tops[point] + height / 2
    panel.line([0, score], [middle, middle], INK, 3)
    panel.dots([score], [middle], INK, 9)
    return panel


def draw_distances(panel: Panel, scatter: Scatter, found: Silhouettes, labels: Ints, point: int) -> None:
    """Lines from the picked point: solid to its own cluster, and dotted to the nearest other."""
    rows = scatter.table.rows
    for cluster, dash in ((labels[point], "solid"), (found.neighbours[point], "dot")):
        members = scatter.rows[labels[scatter.rows] == cluster]
        ends = rows[members[sample(len(members), MOST_LINES)]]
        panel.segments(*scatter.place(rows[point]), *scatter.place(ends), fade(MUTED, 0.75), 1.2, dash)


def _brief(distance: float) -> str:
    return scientific(distance, 2) if distance >= 1e6 else short(distance)


def worked(found: Silhouettes, labels: Ints, point: int) -> Markup:
    """a(i), b(i) and s(i) of the picked point, in the colours of the two clusters."""
    neighbour = found.neighbours[point]
    own, other = cluster_color(labels[point]), MUTED if neighbour < 0 else cluster_color(neighbour)
    a, b = found.own[point], found.other[point]
    texts = _brief(a), _brief(b)
    lines = [
        html.colored(_("a, to its own cluster: {distance}", distance=texts[0]), own),
        html.colored(_("b, to the nearest other: {distance}", distance=texts[1]), other),
    ]
    steps = [r"s=\frac{b-a}{\max(a,b)}"]
    if not np.isnan(a + b):
        tinted_a, tinted_b = html.tint(texts[0], own), html.tint(texts[1], other)
        larger = tinted_a if a > b else tinted_b
        ratio, score = rf"\frac{{{tinted_b}-{tinted_a}}}{{{larger}}}", fixed(found.scores[point], 2)
        sides = [ratio, score] if len("".join(texts)) > MOST_ABREAST else [f"{ratio}={score}"]
        steps += [rf"\phantom{{s}}={side}" for side in sides]
    elif not np.isnan(found.scores[point]):
        steps = ["s=0"]
    heading = _("Mean distance from the ringed point")
    return Markup('<div class="distances">{}</div>{}').format(
        Markup("<br>").join([html.colored(heading, MUTED), *lines]), html.formulas(*steps)
    )
