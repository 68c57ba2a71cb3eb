"""The weighted densities of a mixture on a line, and the room that they need."""

import math

import numpy as np

from bunya.algorithms import em
from bunya.algorithms.arrays import Floats
from bunya.data.table import Table
from bunya.kit.plot import Axis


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
