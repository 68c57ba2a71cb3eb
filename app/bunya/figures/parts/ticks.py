"""Sliders whose range and default follow the data."""

from decimal import Decimal
from typing import NamedTuple

from bunya.kit.controls import Setting
from bunya.kit.numbers import round_step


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

    def nearest(self, value: float) -> float:
        inside = min(max(value, self.low), self.high)
        return float(round(inside / self.step) * Decimal(repr(self.step)))

    def setting(self, value: float, hidden: bool = False) -> Setting:
        return Setting(value, *self, hidden=hidden)
