"""The Beta distribution, as a belief about the chance of a yes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bunya.algorithms import bernoulli
from bunya.algorithms.arrays import Floats


class Estimates(NamedTuple):
    mle: Floats
    map: Floats
    mean: Floats


def mode(a: ArrayLike, b: ArrayLike) -> Floats:
    """Where Beta(a, b) is highest, which may be an end; NaN if it is flat or rises to both ends."""
    yes, no = np.asarray(a, dtype=float) - 1, np.asarray(b, dtype=float) - 1
    inside = (yes > 0) & (no > 0)
    undecided = ((yes < 0) & (no < 0)) | ((yes == 0) & (no == 0))
    return np.select([inside, undecided], [yes / np.where(inside, yes + no, 1), np.nan], 1.0 * (yes > no))


def estimates(a: float, b: float, yes: ArrayLike, no: ArrayLike) -> Estimates:
    """Three estimates of θ from the counts and a Beta(a, b) prior."""
    for_it, against = np.asarray(yes, dtype=float), np.asarray(no, dtype=float)
    seen = for_it + against
    return Estimates(
        mle=for_it / np.where(seen > 0, seen, np.nan),
        map=mode(a + for_it, b + against),
        mean=(a + for_it) / (a + b + seen),
    )


def outline(a: float, b: float) -> tuple[Floats, Floats]:
    """Places in [0, 1] that resolve the density, however narrow, and its heights as shares of the highest.

    They stop 0.01 short of an end at which the density is infinite.
    """
    mean = a / (a + b)
    spread = np.sqrt(mean * (1 - mean) / (a + b + 1))
    near = (mean + spread * np.linspace(-4.5, 4.5, 37)).clip(0, 1)
    places = np.sort(np.concatenate([np.linspace(0, 1, 51), near, [0.01, 0.99, np.nan_to_num(mode(a, b))]]))
    places = places.clip(0.01 * (a < 1), 1 - 0.01 * (b < 1))
    logs = bernoulli.log_likelihood(a - 1, b - 1, places)
    return places, np.exp(logs - logs.max())
