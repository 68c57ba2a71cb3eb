"""Generated points in the plane, each set with the groups that it was drawn from.

A shape with an `amount` suits k-means at 0 and defeats it at 1. One seed gives the same noise at every
amount, so the points slide as it changes.
"""

from collections.abc import Sequence

import numpy as np

from bunya.algorithms.arrays import Floats, Ints
from bunya.data.table import Table

Centres = Sequence[tuple[float, float]] | Floats


def _table(rows: Floats, truth: Ints | None) -> Table:
    rounded = rows.round(2) + 0.0  # without negative zeros, which links would spell out
    rounded.flags.writeable = False
    return Table(rounded, ("x", "y"), truth=truth)


def _noise(count: int, seed: int, reach: float = 2.6) -> Floats:
    """(count, 2) Gaussian noise with its tail beyond `reach` left out, so that no point strays."""
    turns, shares = np.random.default_rng(seed).random((count, 2)).T
    radii = np.sqrt(-2 * np.log1p(shares * np.expm1(-(reach**2) / 2)))
    return np.column_stack([radii * np.cos(2 * np.pi * turns), radii * np.sin(2 * np.pi * turns)])


def blobs(
    centres: Centres, sizes: int | Sequence[int], spreads: float | Sequence[float] = 1.0, seed: int = 0
) -> Table:
    """Round groups, one after another. `sizes` and `spreads` are one number for all, or one for each."""
    count = len(centres)
    truth = np.repeat(np.arange(count), sizes)
    sigmas = np.broadcast_to(spreads, count)[truth, None]
    return _table(np.asarray(centres, dtype=float)[truth] + sigmas * _noise(len(truth), seed), truth)


def uniform(count: int, seed: int = 0) -> Table:
    """Points with no groups, in a square of side 10."""
    return _table(10 * np.random.default_rng(seed).random((count, 2)), None)


def stretched(amount: float, seed: int = 0) -> Table:
    """Two round groups that are drawn out into parallel bands."""
    truth = np.repeat([0, 1], 100)
    along, across = _noise(len(truth), seed).T
    bands = np.column_stack([(0.5 + 3.5 * amount) * along, 0.5 * across + np.where(truth, -1.7, 1.7)])
    return _table(bands @ np.array([[0.8, 0.6], [-0.6, 0.8]]), truth)


def curved(amount: float, seed: int = 0) -> Table:
    """Two round groups that bend into interlocking crescents."""
    truth = np.repeat([0, 1], 100)
    angles = np.tile(np.linspace(-1, 1, 100), 2) * amount * 1.75
    crescent = np.column_stack([4 * np.sin(angles) - 2, 4 * np.cos(angles) - 0.7])
    return _table(np.where(truth, -1, 1)[:, None] * crescent + 0.35 * _noise(len(truth), seed), truth)


def unequal_sizes(amount: float, seed: int = 0) -> Table:
    """Two equally dense groups, one of which takes over the other's points."""
    small = round(120 / 12**amount)
    sizes = [240 - small, small]
    spreads = np.sqrt(np.array(sizes) / 120).tolist()
    return blobs([(0, 0), (3.8, 3.8)], sizes, spreads, seed)


def unequal_densities(amount: float, seed: int = 0) -> Table:
    """Three equally large groups, of which one spreads out while the other two tighten."""
    wide, tight = 0.4 + 2.2 * amount, 0.4 - 0.1 * amount
    return blobs([(0, 0), (7, 5.2), (5.2, 7)], 70, [wide, tight, tight], seed)


def with_outlier(place: tuple[float, float], seed: int = 0) -> Table:
    """Two small groups, and a last row at `place` that is a group by itself."""
    return blobs([(0, 0), (4, 0), place], [15, 15, 1], [0.6, 0.6, 0], seed)


def customers(unit: float, seed: int = 0) -> Table:
    """Income, as a multiple of `unit`, and purchases. The two groups differ only in their purchases."""
    truth = np.repeat([0, 1], 80)
    income, purchases = _noise(len(truth), seed).T
    rows = np.column_stack(
        [(60_000 + 16_000 * income).round(-2) / unit, np.rint(np.where(truth, 28, 8) + 2.5 * purchases)]
    )
    rows.flags.writeable = False
    return Table(rows, ("x", "y"), truth=truth)


def crowd(centres: Centres, count: int, seed: int = 0) -> Floats:
    """(count, 2) unrounded points in groups of σ = 1 that take turns. More points keep the earlier ones."""
    points = np.random.default_rng(seed).standard_normal((count, 2))
    for group, centre in enumerate(centres):
        points[group :: len(centres)] += centre
    return points
