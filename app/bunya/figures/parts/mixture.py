"""A mixture on a line: its state, its remembered run, and its curves over the points."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from bunya.algorithms import em
from bunya.algorithms.arrays import Floats, Ints
from bunya.algorithms.em_restarts import SAME_OPTIMUM
from bunya.algorithms.two_groups import best_split
from bunya.data.fixed import numeric
from bunya.data.table import Table
from bunya.kit.memo import remember
from bunya.kit.own_data import LineState
from bunya.kit.plot import Axis, Panel
from bunya.kit.scatter import MOST_EDITED, sample, sample_note
from bunya.kit.theme import FAINT, INK, blend, cluster_color, cluster_shape, fade
from bunya.kit.view import Targets
from bunya.locales import _
from bunya.refusal import Refusal

TEXTBOOK_MEANS = (0.0, 5.0)
TEXTBOOK_SIGMA = 1.0
LANES = 3


class MixtureState(LineState):
    def example(self) -> Table:
        return numeric("mixture", truth="component")

    def require_near(self, places: ArrayLike, parameter: str) -> None:
        """Further out, squared distances lose the digits that tell components apart."""
        x = self.line().rows
        if np.abs(np.asarray(places) - x.mean()).max() > 1e12 * x.std():
            raise Refusal(_("This is more than 1e12 standard deviations away from the data."), parameter)

    def usual_start(self, k: int) -> tuple[Floats, Floats]:
        """Means and σ: the worked example's own, or else spread over the data."""
        if self.points is None and k == len(TEXTBOOK_MEANS):
            return np.array(TEXTBOOK_MEANS), np.full(k, TEXTBOOK_SIGMA)
        x = self.line().rows[:, 0]
        means = np.quantile(np.unique(x), (np.arange(k) + 0.5) / k)
        return means, np.full(k, TEXTBOOK_SIGMA if self.points is None else x.std())

    def fit_of_two(self) -> "Fit":
        return _fit_of_two(self.line().rows, *self.usual_start(2))


@dataclass(frozen=True)
class Fit:
    mixture: em.Mixture
    log_likelihood: float
    status: em.Status
    start: em.Mixture
    iterations: int


@remember
def _fit_of_two(points: Floats, means: Floats, sigmas: Floats) -> Fit:
    """The better of EM's ends from this start and from the k-means clusters, with the lower mean first."""
    split = best_split(points[:, 0])
    pooled = max(math.sqrt(split.inertia / len(points)), 0.01 * points.std())
    starts = em.Mixture.on_a_line(
        np.stack([np.full(2, 0.5), np.bincount(split.labels) / len(points)]),
        np.stack([means, split.centroids]),
        np.stack([sigmas, np.full(2, pooled)]),
    )
    ends = em.finish(points, starts)
    usual, other = np.where(ends.status == em.Status.COLLAPSED, -np.inf, ends.log_likelihoods)
    best = int(other >= usual + SAME_OPTIMUM * len(points))
    mixture = ends.mixtures[best]
    ordered = mixture[np.argsort(mixture.means[:, 0])]
    return Fit(
        ordered,
        float(ends.log_likelihoods[best]),
        em.Status(ends.status[best]),
        starts[best],
        int(ends.iterations[best]),
    )


@remember
def run_from(points: Floats, weights: Floats, means: Floats, sigmas: Floats) -> em.Run:
    return em.run(points, em.Mixture.on_a_line(weights, means, sigmas))


def peaks(mixture: em.Mixture) -> Floats:
    """The height of each weighted density at its mean."""
    return mixture.weights / (mixture.sigmas[..., 0] * math.sqrt(2 * math.pi))


def ceiling(table: Table, mixtures: em.Mixture) -> float:
    """A height that holds the curves of several mixtures, unless one becomes a spike on the way to the last."""
    heights = peaks(mixtures)
    return float(min(1.2 * heights.max(), max(2.5 / table.rows.std(), 1.3 * heights[-1].min())))


def densities(x: Floats, mixture: em.Mixture) -> Floats:
    """(k, n) weighted densities along the line."""
    return np.exp(em.log_weighted_densities(x[:, None], mixture))


def curve_grid(axis: Axis, mixture: em.Mixture) -> Floats:
    """Places that cover the axis and resolve every component, however narrow. Their count is steady."""
    near = mixture.means + mixture.sigmas * np.linspace(-3.6, 3.6, 37)
    return np.sort(np.append(axis.grid(61), near))


def lanes(x: Floats, count: int = LANES) -> Floats:
    """Heights between 0 and 1 at which neighbours take turns, so that none hides another."""
    heights: Floats = (np.argsort(np.argsort(x, kind="stable")) % count + 1) / (count + 1)
    return heights


@dataclass(frozen=True)
class Strip:
    """A panel for densities, with the points in a band under zero."""

    panel: Panel
    table: Table
    rows: Ints
    depth: float  # of the band

    @classmethod
    def of(cls, table: Table, title: str, top: float) -> "Strip":
        depth = 0.24 * top
        across = Axis.around(table.rows, table.columns[0], pad=0.2)
        panel = Panel(title, across, Axis(-depth, top, ticks={}))
        panel.line([across.low, across.high], [0, 0], FAINT, 1)
        return cls(panel, table, sample(len(table), MOST_EDITED), depth)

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
