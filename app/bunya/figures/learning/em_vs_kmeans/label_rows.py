"""Two weighted densities with a probe on them, over a row of the points for each way of labelling them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bunya.algorithms import em
from bunya.algorithms.arrays import Floats, Ints
from bunya.data.table import Table
from bunya.figures.learning.shared.mixture_curves import densities, peaks
from bunya.figures.learning.shared.strip import Strip, lanes
from bunya.kit.numbers import responsibility, short
from bunya.kit.plot import Axis, Panel
from bunya.kit.theme import FAINT, INK, RED, cluster_color, cluster_marks, cluster_shape, fade
from bunya.kit.view import Targets
from bunya.locales import _

COLORS = (cluster_color(0), cluster_color(1))
SHAPES = (cluster_shape(0), cluster_shape(1))

# Heights, as shares of the room for the curves.
RULER = 0.26
ROW = 0.24
PROBE = 0.9


class Verdict(NamedTuple):
    name: str
    labels: Ints
    edges: Floats | None = None  # of the stretches that the method gives to one side, from end to end
    sides: Ints | None = None  # of each stretch


@dataclass(frozen=True)
class Verdicts:
    strip: Strip
    top: float

    @classmethod
    def of(
        cls, table: Table, across: Axis, top: float, verdicts: Sequence[Verdict], reference: Ints
    ) -> "Verdicts":
        """Points whose label differs from `reference` are ringed."""
        middles = -top * (RULER + ROW * (np.arange(len(verdicts)) + 0.5))
        names = dict(zip(middles.tolist(), (verdict.name for verdict in verdicts), strict=True))
        up = Axis(middles[-1] - top * ROW / 2, top, ticks=names, grid_lines=False)
        panel = Panel(_("Weighted densities"), across, up)
        panel.line([across.low, across.high], [0, 0], FAINT, 1)
        drawing = cls(Strip(panel, table, 0), top)
        for middle, verdict in zip(names, verdicts, strict=True):
            drawing._row(middle, verdict, reference)
        return drawing

    def _heights(self, middle: float) -> Floats:
        return middle + self.top * ROW * (lanes(self.strip.x, 2) - 0.5)

    def _row(self, middle: float, verdict: Verdict, reference: Ints) -> None:
        strip, half = self.strip, 0.45 * ROW * self.top
        if verdict.edges is not None:
            for side, color in enumerate(COLORS):
                own = np.flatnonzero(verdict.sides == side)
                lefts, rights = verdict.edges[own], verdict.edges[own + 1]
                strip.panel.boxes(lefts, middle - half, rights, middle + half, fade(color, 0.16))
        x, y, labels = strip.x, self._heights(middle), verdict.labels[strip.rows]
        colors, shapes = cluster_marks(labels.tolist())
        strip.panel.dots(x, y, colors, strip.size - 2, shapes, name=verdict.name)
        wrong = labels != reference[strip.rows]
        strip.panel.rings(x[wrong], y[wrong], strip.size + 6, RED)

    def centroids(self, places: Floats) -> None:
        """A bar for each, across the first row."""
        for place, color in zip(places, COLORS, strict=True):
            self.strip.panel.line([place, place], [-self.top * RULER, -self.top * (RULER + ROW)], color, 3)

    def probe(self, x: float, mixture: em.Mixture, shares: Floats) -> None:
        """A line at x, with its distance to each mean, and each curve's height and share there."""
        panel, top, means = self.strip.panel, self.top, mixture.means[:, 0]
        levels = top * RULER * np.array([-0.3, -0.7])
        panel.line([x, x], [panel.y.low, PROBE * top], INK, 1.5)
        for mean, peak, level, color in zip(means, peaks(mixture), levels, COLORS, strict=True):
            panel.line([mean, mean], [level, peak], color, 1.5, "dot")
            panel.line([mean, x], [level, level], color, 4)
        sides = ["middle left" if mean < x else "middle right" for mean in means]
        panel.labels(means, levels, [short(abs(x - mean)) for mean in means], COLORS, sides, gap=4)
        panel.dots([x, x], densities(np.array([x]), mixture)[:, 0], COLORS, 11, SHAPES)
        texts = [responsibility(share) for share in shares]
        # Near the right edge there is no room beside the probe, so the second share goes under the first.
        drop, side = (0.16, "middle left") if x > panel.x.at(0.75) else (0, "middle right")
        heights = [PROBE * top, (PROBE - drop) * top]
        panel.labels([x, x], heights, texts, COLORS, ["middle left", side], 15, gap=38, halo=True)

    def editable(self) -> Targets | None:
        targets = self.strip.editable()
        return targets and targets._replace(y=self._heights(-self.top * (RULER + ROW / 2)))
