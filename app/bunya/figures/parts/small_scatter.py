"""A scatter for a panel that shares the plot's width with others."""

from bunya.kit.scatter import Scatter


class SmallScatter(Scatter):
    @property
    def size(self) -> float:
        return 11 if len(self.rows) <= 30 else 7.5 if len(self.rows) <= 300 else 6
