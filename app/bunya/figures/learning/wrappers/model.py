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

CANDY = {f"{row['flavour']}_{row['wrapper']}": int(row["count"]) for row in records("candy")}
NAMES = ("theta", "theta1", "theta2")
COLORS = (BLUE, PURPLE, TEAL)
LABELS = (N_("θ = P(cherry)"), N_("θ₁ = P(red | cherry)"), N_("θ₂ = P(red | lime)"))
TICK = 0.01

Count = Annotated[int, Field(ge=0, le=9999)]
Pairs = tuple[tuple[int, int], ...]


class Wrappers(State):
    theta: Annotated[Probability, Slider(LABELS[0], step=TICK, color=COLORS[0])] = 0.72
    theta1: Annotated[Probability, Slider(LABELS[1], step=TICK, color=COLORS[1])] = 0.67
    theta2: Annotated[Probability, Slider(LABELS[2], step=TICK, color=COLORS[2])] = 0.29
    cherry_red: Annotated[Count, Control(N_("Cherry candies in red wrappers"))] = CANDY["cherry_red"]
    cherry_green: Annotated[Count, Control(N_("Cherry candies in green wrappers"))] = CANDY["cherry_green"]
    lime_red: Annotated[Count, Control(N_("Lime candies in red wrappers"))] = CANDY["lime_red"]
    lime_green: Annotated[Count, Control(N_("Lime candies in green wrappers"))] = CANDY["lime_green"]

    def pairs(self) -> Pairs:
        """For each parameter, the candies that speak for it and against it."""
        cherry, lime = (self.cherry_red, self.cherry_green), (self.lime_red, self.lime_green)
        return (sum(cherry), sum(lime)), cherry, lime


search = remember(bernoulli.search_jointly)


class Likelihood(Result):
    log_likelihood: float
    terms: tuple[float, ...]
    mle: tuple[float, ...]
    best_log_likelihood: float
    peaks: tuple[float, ...] = internal()  # of the terms
    pairs: Pairs = internal()

    @on_demand
    def nelder_mead(self) -> list[float]:
        return list(search(self.pairs)[0])

    def counted(self) -> dict[str, float]:
        """The estimates that are defined, by their parameters' names."""
        return {name: best for name, best in zip(NAMES, self.mle, strict=True) if not math.isnan(best)}


def compute(state: Wrappers) -> Likelihood:
    pairs = state.pairs()
    mle = tuple(bernoulli.estimate(*pair) for pair in pairs)
    thetas = (state.theta, state.theta1, state.theta2)
    terms, peaks = zip(
        *(
            bernoulli.log_likelihood(*pair, [theta, theta if math.isnan(best) else best]).tolist()
            for pair, theta, best in zip(pairs, thetas, mle, strict=True)
        ),
        strict=True,
    )
    return Likelihood(
        log_likelihood=sum(terms),
        terms=terms,
        mle=mle,
        best_log_likelihood=sum(peaks),
        peaks=peaks,
        pairs=pairs,
    )
