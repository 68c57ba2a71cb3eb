"""Densities on a line, drawn over a band of the points."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bunya.algorithms import em
from bunya.algorithms.arrays import Floats, Ints
from bunya.data.table import Table
from bunya.figures.learning.shared.mixture_curves import curve_grid, densities
from bunya.kit.plot import Axis, Panel
from bunya.kit.sampling import sample_note, sample_points
from bunya.kit.scatter import MOST_EDITED
from bunya.kit.theme import FAINT, INK, blend, cluster_color, cluster_shape, fade
from bunya.kit.view import Targets
from bunya.locales import _

LANES = 3


def lanes(x: Floats, count: int = LANES) -> Floats:
    """Heights between 0 and 1 at which neighbours take turns, so that none hides another."""
    heights: Floats = (np.argsort(np.argsort(x, kind="stable")) % count + 1) / (count + 1)
    return heights


@dataclass(frozen=True)
class Strip:
    """A panel for densities, with the points in a band under zero."""

    panel: Panel
    table: Table
    depth: float  # of the band

    @classmethod
    def of(cls, table: Table, title: str, top: float) -> "Strip":
        depth = 0.24 * top
        across = Axis.around(table.rows, table.columns[0], pad=0.2)
        panel = Panel(title, across, Axis(-depth, top, ticks={}))
        panel.line([across.low, across.high], [0, 0], FAINT, 1)
        return cls(panel, table, depth)

    @cached_property
    def rows(self) -> Ints:
        return sample_points(self.table.rows[:, :1], MOST_EDITED)

    @property
    def x(self) -> Floats:
        return self.table.rows[:, 0].take(self.rows)

    @property
    def y(self) -> Floats:
        return -self.depth * lanes(self.x)

    @property
    def size(self) -> int:
        return 12 if len(self.rows) <= 40 else 7

    @property
    def note(self) -> str:
        return sample_note(len(self.rows), len(self.table))

    def curves(self, mixture: em.Mixture, summed: bool = True) -> None:
        """Each weighted density, and their sum."""
        x = curve_grid(self.panel.x, mixture)
        heights = densities(x, mixture)
        for number, height in enumerate(heights):
            color = cluster_color(number)
            self.panel.under(x, height, fade(color, 0.14))
            self.panel.line(x, height, color, name=_("Component {number}", number=number + 1))
        if summed:
            self.panel.line(x, heights.sum(axis=0), INK, 1.5, name=_("Sum"))

    def points(self, responsibilities: Floats | None) -> None:
        """Coloured by their (k, n) responsibilities and shaped by the largest; or grey."""
        if responsibilities is None:
            colors, shapes = [FAINT] * len(self.rows), [cluster_shape(0)] * len(self.rows)
        else:
            shares = responsibilities.T[self.rows]
            colors, shapes = blend(shares), [cluster_shape(c) for c in shares.argmax(axis=1).tolist()]
        self.panel.dots(self.x, self.y, colors, self.size, shapes, name=_("Points"))

    def editable(self, panel: int = 0) -> Targets | None:
        return Targets(self.x, self.y, panel, "x") if len(self.rows) == len(self.table) else None
