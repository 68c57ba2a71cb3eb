"""The state that the figures of a mixture on a line share."""

from typing import Annotated, Literal

import numpy as np
from numpy.typing import ArrayLike

from bunya.algorithms.arrays import Floats
from bunya.data.fixed import numeric
from bunya.data.table import Table
from bunya.figures.learning.shared.mixture_runs import Fit, best_of_two_starts
from bunya.kit.only_example import ONLY_EXAMPLE
from bunya.kit.own_data import LineState
from bunya.locales import _
from bunya.refusal import Refusal

TEXTBOOK_MEANS = (0.0, 5.0)
TEXTBOOK_SIGMA = 1.0


class MixtureState(LineState):
    dataset: Annotated[Literal["mixture"], ONLY_EXAMPLE] = "mixture"

    def example(self) -> Table:
        return numeric("mixture", truth="component")

    def require_near(self, places: ArrayLike, parameter: str) -> None:
        """Further out, squared distances lose the digits that tell components apart."""
        x = self.line().rows
        if np.abs(np.asarray(places) - x.mean()).max() > 1e12 * x.std():
            raise Refusal(_("This is more than 1e12 standard deviations away from the data."), parameter)

    def usual_start(self, k: int) -> tuple[Floats, Floats]:
        """Means and σ: the worked example's own, or else spread over the data."""
        if self.points is None and k == len(TEXTBOOK_MEANS):
            return np.array(TEXTBOOK_MEANS), np.full(k, TEXTBOOK_SIGMA)
        x = self.line().rows[:, 0]
        means = np.quantile(np.unique(x), (np.arange(k) + 0.5) / k)
        return means, np.full(k, TEXTBOOK_SIGMA if self.points is None else x.std())

    def fit_of_two(self) -> Fit:
        return best_of_two_starts(self.line().rows, *self.usual_start(2))
