"""The state and the result that the figures of a mixture on a line share."""

from typing import Annotated, Literal

import numpy as np
from numpy.typing import ArrayLike

from bunya.algorithms import em, two_groups
from bunya.algorithms.arrays import Floats
from bunya.data.fixed import numeric
from bunya.data.table import Table
from bunya.kit.memory import remember
from bunya.kit.only_example import ONLY_EXAMPLE
from bunya.kit.own_data import LineState
from bunya.kit.result import Result, internal, on_demand
from bunya.locales import _
from bunya.refusal import Refusal

TEXTBOOK_MEANS = (0.0, 5.0)
TEXTBOOK_SIGMA = 1.0

fit_both = remember(two_groups.fit_both)


@remember
def run_from(points: Floats, weights: Floats, means: Floats, sigmas: Floats) -> em.Run[em.Mixture]:
    return em.run(points, em.Mixture.on_a_line(weights, means, sigmas))


class MixtureState(LineState):
    dataset: Annotated[Literal["mixture"], ONLY_EXAMPLE] = "mixture"

    def example(self) -> Table:
        return numeric("mixture", truth="component")

    def require_near(self, places: ArrayLike, parameter: str) -> None:
        """Further out, squared distances lose the digits that tell components apart."""
        x = self.line().rows
        if np.abs(np.asarray(places) - x.mean()).max() > 1e12 * x.std():
            name = _(self.controls()[parameter].label)
            raise Refusal(
                _("“{name}” must be within 1e12 standard deviations of the data.", name=name), parameter
            )

    def usual_start(self, k: int) -> tuple[Floats, Floats]:
        """Means and σ: the worked example's own, or else spread over the data."""
        if self.points is None and k == len(TEXTBOOK_MEANS):
            return np.array(TEXTBOOK_MEANS), np.full(k, TEXTBOOK_SIGMA)
        x = self.line().rows[:, 0]
        means = np.quantile(np.unique(x), (np.arange(k) + 0.5) / k)
        return means, np.full(k, TEXTBOOK_SIGMA if self.points is None else x.std())


class MixtureResult(Result):
    table: Table = internal()  # the one column
    mixture: em.Mixture = internal()

    @on_demand
    def weights(self) -> Floats:
        return self.mixture.weights

    @on_demand
    def means(self) -> Floats:
        return self.mixture.means[:, 0]

    @on_demand
    def sigmas(self) -> Floats:
        return self.mixture.sigmas[:, 0]
