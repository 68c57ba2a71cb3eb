"""A straight line by least squares (Legendre, 1805)."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bunya.algorithms.arrays import Floats, centre

ROUNDING = 1e-24  # a squared error below this share of the variance of y is 0


class BestLine(NamedTuple):
    """The best line, which passes through the mean point, and all that another line's error depends on."""

    n: int
    mean_x: float
    mean_y: float
    spread_x: float  # standard deviations, dividing by n
    spread_y: float
    slope: float
    least_error: float

    @classmethod
    def of(cls, points: Floats) -> "BestLine":
        """From (n, 2) points whose x is not constant."""
        centred, mean = centre(points)
        x, y = centred.T
        slope = float(x @ y / (x @ x))
        error = float((y - slope * x) @ (y - slope * x))
        mean_x, mean_y, spread_x, spread_y = np.append(mean, centred.std(axis=0)).tolist()
        return cls(
            len(points), mean_x, mean_y, spread_x, spread_y, slope, error * bool(error > ROUNDING * (y @ y))
        )

    @property
    def sigma(self) -> float:
        """The maximum-likelihood standard deviation of the noise."""
        return math.sqrt(self.least_error / self.n)

    def excess_error(self, slope: ArrayLike, height: float) -> Floats:
        """How much more squared error a line has, given its slope and its height at the mean of x."""
        tilt = (np.asarray(slope, dtype=float) - self.slope) * self.spread_x
        mean_square = tilt**2 + (height - self.mean_y) ** 2
        return np.asarray(self.n * mean_square * (mean_square > ROUNDING * self.spread_y**2))
