"""For figures that set several panels and four readouts side by side."""

from bunya.kit.numbers import measure, scientific
from bunya.kit.scatter import Scatter


class SmallScatter(Scatter):
    @property
    def size(self) -> float:
        return 11 if len(self.rows) <= 30 else 7.5 if len(self.rows) <= 300 else 6


def compact(number: float) -> str:
    """A readout's six decimals, unless they would run into the next readout."""
    return measure(number) if number < 1e5 else scientific(number)
