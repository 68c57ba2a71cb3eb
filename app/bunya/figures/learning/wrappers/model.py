"""A network of two nodes, flavour and wrapper, whose log-likelihood has one term for each parameter."""

import math
from typing import Annotated

from pydantic import Field

from bunya.algorithms import bernoulli
from bunya.data.fixed import records
from bunya.kit.controls import Control, Slider
from bunya.kit.memory import remember
from bunya.kit.result import Result, internal, on_demand
from bunya.kit.state import Probability, State
from bunya.kit.theme import BLUE, PURPLE, TEAL
from bunya.locales import N_

from ..shared.candies import THETA_LABEL

CANDY = {f"{row['flavour']}_{row['wrapper']}": int(row["count"]) for row in records("candy")}
NAMES = ("theta", "theta1", "theta2")
COLORS = (BLUE, PURPLE, TEAL)
LABELS = (THETA_LABEL, N_("θ₁ = P(red | cherry)"), N_("θ₂ = P(red | lime)"))

Count = Annotated[int, Field(ge=0, le=9999)]
Pairs = tuple[tuple[int, int], ...]


class Wrappers(State):
    theta: Annotated[Probability, Slider(LABELS[0], step=0.01, color=COLORS[0])] = 0.72
    theta1: Annotated[Probability, Slider(LABELS[1], step=0.01, color=COLORS[1])] = 0.67
    theta2: Annotated[Probability, Slider(LABELS[2], step=0.01, color=COLORS[2])] = 0.29
    cherry_red: Annotated[Count, Control(N_("Cherry candies in red wrappers"))] = CANDY["cherry_red"]
    cherry_green: Annotated[Count, Control(N_("Cherry candies in green wrappers"))] = CANDY["cherry_green"]
    lime_red: Annotated[Count, Control(N_("Lime candies in red wrappers"))] = CANDY["lime_red"]
    lime_green: Annotated[Count, Control(N_("Lime candies in green wrappers"))] = CANDY["lime_green"]


search = remember(bernoulli.search_jointly)


class NetworkLikelihood(Result):
    log_likelihood: float
    terms: list[float]
    mle: tuple[float, ...]
    best_log_likelihood: float
    thetas: tuple[float, ...] = internal()
    pairs: Pairs = internal()  # for each parameter, the candies that speak for it and against it
    gaps: list[float] = internal()  # from each term up to its peak

    @on_demand
    def nelder_mead(self) -> list[float]:
        return list(map(float, search(self.pairs)[0]))

    def counted(self) -> dict[str, float]:
        """The estimates that are defined, by their parameters' names."""
        return {name: best for name, best in zip(NAMES, self.mle, strict=True) if not math.isnan(best)}


def compute(state: Wrappers) -> NetworkLikelihood:
    cherry, lime = (state.cherry_red, state.cherry_green), (state.lime_red, state.lime_green)
    pairs, thetas = ((sum(cherry), sum(lime)), cherry, lime), (state.theta, state.theta1, state.theta2)
    yes, no = zip(*pairs, strict=True)
    mle = tuple(map(bernoulli.estimate, yes, no))
    summits = [0 if math.isnan(best) else best for best in mle]
    terms, peaks = bernoulli.log_likelihood(yes, no, [thetas, summits]).tolist()
    return NetworkLikelihood(
        log_likelihood=sum(terms),
        terms=terms,
        mle=mle,
        best_log_likelihood=sum(peaks),
        thetas=thetas,
        pairs=pairs,
        gaps=[peak - term for peak, term in zip(peaks, terms, strict=True)],
    )
