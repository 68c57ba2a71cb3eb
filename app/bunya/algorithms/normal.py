"""One Gaussian on a line: its maximum-likelihood fit, and that fit's bias. Bishop (2006), section 1.2.4."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import lambertw

from bunya.algorithms.arrays import Floats, centre


def density(x: ArrayLike, mu: float, sigma: float) -> Floats:
    z = (np.asarray(x, dtype=float) - mu) / sigma
    return np.asarray(np.exp(-(z**2) / 2) / (sigma * math.sqrt(2 * math.pi)))


def log_likelihood(n: int, squared_error: ArrayLike, sigma: float) -> Floats:
    """Of n Gaussian errors, which matter only through the sum of their squares."""
    constant = -n * math.log(sigma * math.sqrt(2 * math.pi))
    return np.asarray(constant - np.asarray(squared_error, dtype=float) / (2 * sigma**2))


class NormalFit(NamedTuple):
    n: int
    mu: float
    squared_deviations: float

    @classmethod
    def of(cls, x: Floats) -> "NormalFit":
        deviations, mean = centre(x)
        return cls(len(x), float(mean), float(deviations @ deviations))

    @property
    def sigma(self) -> float:
        return math.sqrt(self.squared_deviations / self.n)

    @property
    def sigma_n_minus_1(self) -> float:
        return math.sqrt(self.squared_deviations / (self.n - 1))

    def log_likelihood(self, mu: float, sigma: float) -> float:
        """Of the fitted data, under any Gaussian."""
        return float(log_likelihood(self.n, self.squared_deviations + self.n * (mu - self.mu) ** 2, sigma))

    def contour(self, drop: float, count: int = 41) -> tuple[Floats, Floats]:
        """The closed curve of (μ, σ) on which the log-likelihood is `drop` a point below its maximum.

        With r = σ/σ̂ and d = (μ − μ̂)/σ̂, that is ln r + (1 + d²)/2r² − ½ = drop; d is 0 at the two ends.
        """
        low, high = (-0.5 * math.log(-lambertw(-math.exp(-1 - 2 * drop), k).real) for k in (-1, 0))
        log_r = low + (high - low) * (1 - np.cos(np.linspace(0, np.pi, count))) / 2
        r = np.exp(log_r)
        d = np.sqrt((r**2 * (1 + 2 * drop - 2 * log_r) - 1).clip(0))
        return self.mu + self.sigma * np.append(d, -d[::-1]), self.sigma * np.append(r, r[::-1])


def resample(size: int, count: int, seed: int) -> tuple[Floats, Floats]:
    """(count, size) samples of the standard Gaussian, and (3, count) averages over the first 1, 2, … of them:
    of the variance with N, the variance with N − 1, and σ with N − 1."""
    samples = np.random.default_rng(seed).standard_normal((count, size))
    unbiased = samples.var(axis=1, ddof=1)
    estimates = np.array([samples.var(axis=1), unbiased, np.sqrt(unbiased)])
    return samples, estimates.cumsum(axis=1) / np.arange(1, count + 1)
