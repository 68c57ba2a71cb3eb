"""Numbers below about 10⁻³⁰⁸, where a float loses its digits one by one, and then underflows to 0."""

import math
import sys

import numpy as np

from bunya.algorithms.arrays import Floats
from bunya.kit.numbers import power_of_ten

LEAST_LOG = math.log(sys.float_info.min)


def exp_text(log: float, places: int) -> str:
    """e to this power, with the right digits whether or not a float can hold it."""
    exponent, rest = divmod(log / math.log(10), 1)
    digits, carry = f"{10**rest:.{places}e}".split("e")
    return f"{digits}×{power_of_ten(int(exponent) + int(carry))}"


def exp_cells(logs: Floats) -> Floats:
    """e to each power, for a table: a cell is empty where a float would misstate it."""
    return np.where(np.isfinite(logs) & (logs < LEAST_LOG), np.nan, np.exp(logs))
