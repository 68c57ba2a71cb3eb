"""The Beta distribution, as a belief about the chance of a yes: Bishop (2006), section 2.1.1."""

from math import lgamma

import numpy as np
from numpy.typing import ArrayLike

from bunya.algorithms import bernoulli
from bunya.algorithms.arrays import Floats, Ints


def log_density(a: float, b: float, theta: ArrayLike) -> Floats:
    return bernoulli.log_likelihood(a - 1, b - 1, theta) + (lgamma(a + b) - lgamma(a) - lgamma(b))


def mode(a: ArrayLike, b: ArrayLike) -> Floats:
    """Where Beta(a, b) is highest, which may be an end; NaN if it is flat or rises to both ends."""
    yes, no = np.asarray(a, dtype=float) - 1, np.asarray(b, dtype=float) - 1
    inside = (yes > 0) & (no > 0)
    undecided = ((yes < 0) & (no < 0)) | ((yes == 0) & (no == 0))
    return np.select([inside, undecided], [yes / np.where(inside, yes + no, 1), np.nan], 1.0 * (yes > no))


def estimates(a: float, b: float, yes: Ints, no: Ints) -> Floats:
    """The MLE, the MAP and the posterior mean of θ, a row each, from counts and a Beta(a, b) prior."""
    seen = yes + no
    return np.array([yes / np.where(seen, seen, np.nan), mode(a + yes, b + no), (a + yes) / (a + b + seen)])


def outline(a: float, b: float) -> tuple[Floats, Floats]:
    """Places in [0, 1] that resolve the density, however narrow, and its heights as shares of the highest.

    They stop 0.01 short of an end at which the density is infinite.
    """
    mean = a / (a + b)
    spread = np.sqrt(mean * (1 - mean) / (a + b + 1))
    near = (mean + spread * np.linspace(-4.5, 4.5, 37)).clip(0, 1)
    places = np.sort(np.concatenate([np.linspace(0, 1, 51), near, [0.01, 0.99, np.nan_to_num(mode(a, b))]]))
    places = places.clip(0.01 * (a < 1), 1 - 0.01 * (b < 1))
    logs = log_density(a, b, places)
    return places, np.exp(logs - logs.max())
