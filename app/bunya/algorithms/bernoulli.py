"""The likelihood of yes-or-no counts, as in Russell and Norvig (2010), section 20.2."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize
from scipy.special import xlog1py, xlogy

from bunya.algorithms.arrays import Floats


def log_likelihood(yes: ArrayLike, no: ArrayLike, theta: ArrayLike) -> Floats:
    """yes · log θ + no · log(1 − θ), where 0 · log 0 is 0."""
    chance = np.asarray(theta, dtype=float)
    return np.asarray(xlogy(np.asarray(yes), chance) + xlog1py(np.asarray(no), -chance))


def slope(yes: int, no: int, theta: float) -> float:
    """The derivative of the log-likelihood; one-sided, and perhaps infinite, at 0 and 1."""

    def pull(count: int, chance: float) -> float:
        return count / chance if chance else math.inf if count else 0.0

    return pull(yes, theta) - pull(no, 1 - theta)


def estimate(yes: int, no: int) -> float:
    """The maximum-likelihood θ; NaN if nothing was seen."""
    return yes / (yes + no) if yes + no else math.nan


def peak(yes: int, no: int) -> float:
    """The greatest log-likelihood."""
    return float(log_likelihood(yes, no, estimate(yes, no))) if yes + no else 0.0


def search_jointly(counts: Sequence[tuple[int, int]]) -> tuple[Floats, int]:
    """Every θ at once by Nelder and Mead (1965), not told that the terms separate; and its evaluations."""
    yes, no = np.array(counts, dtype=float).T

    def loss(angles: Floats) -> float:
        return -float(log_likelihood(yes, no, np.sin(angles) ** 2).sum())  # sin² keeps θ in [0, 1]

    start = np.full(len(counts), np.pi / 4)
    found = minimize(loss, start, method="Nelder-Mead", tol=1e-9, options={"maxfev": 2000})
    return np.where(yes + no > 0, np.sin(found.x) ** 2, np.nan), int(found.nfev)
