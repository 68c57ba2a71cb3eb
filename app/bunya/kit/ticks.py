"""Sliders whose range and default follow the data."""

import math
from decimal import Decimal
from typing import NamedTuple

from bunya.kit.controls import Setting
from bunya.kit.numbers import round_step


def _multiple(count: int, step: float) -> float:
    """In decimal, so that three steps of 0.1 are spelt 0.3 in a link."""
    return float(count * Decimal(repr(step)))


class Ticks(NamedTuple):
    low: float
    high: float
    step: float

    @classmethod
    def between(cls, low: float, high: float, count: int = 50) -> "Ticks":
        """At least `count` round steps from about `low` to about `high`, if floats can tell so many apart."""
        span = max(high - low, abs(high) * 1e-13)
        rough = cls(low, low + span, round_step(span, count))
        return cls(rough.nearest(rough.low), rough.nearest(rough.high), rough.step)

    @classmethod
    def covering(cls, low: float, high: float, count: int = 80) -> "Ticks":
        """At least `count` round steps, with the ends rounded outward so that `low` and `high` are in reach."""
        step = round_step(high - low, count)
        return cls(_multiple(math.floor(low / step), step), _multiple(math.ceil(high / step), step), step)

    def nearest(self, value: float) -> float:
        inside = min(max(value, self.low), self.high)
        return _multiple(round(inside / self.step), self.step)

    def setting(self, value: float, hidden: bool = False) -> Setting:
        return Setting(value, *self, hidden=hidden)
