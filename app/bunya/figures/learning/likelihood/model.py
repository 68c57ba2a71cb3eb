"""The chance of one sequence of cherry and lime candies, as a function of θ."""

import math
from typing import Annotated, Literal

from bunya.algorithms import bernoulli
from bunya.kit.controls import Choice, Number, Slider
from bunya.kit.result import Result
from bunya.kit.state import Probability, State
from bunya.kit.theme import BLUE
from bunya.locales import N_

from ..shared.candies import CHERRY_LABEL, LIME_LABEL, THETA_LABEL, Count

TIMES = {times: f"×{times}" for times in (1, 10, 40, 100)}


class Candies(State):
    theta: Annotated[Probability, Slider(THETA_LABEL, step=0.01, color=BLUE)] = 0.55
    cherry: Annotated[Count, Number(CHERRY_LABEL)] = 18
    lime: Annotated[Count, Number(LIME_LABEL)] = 7
    times: Annotated[Literal[1, 10, 40, 100], Choice(N_("Multiply both counts"), TIMES)] = 1


class Likelihood(Result):
    likelihood: float  # the raw product, which underflows to 0 for large counts
    log_likelihood: float
    slope: float
    mle: float
    counts: tuple[int, int]
    underflow: bool


def compute(state: Candies) -> Likelihood:
    cherry, lime, theta = state.cherry * state.times, state.lime * state.times, state.theta
    product, log = theta**cherry * (1 - theta) ** lime, float(bernoulli.log_likelihood(cherry, lime, theta))
    return Likelihood(
        likelihood=product,
        log_likelihood=log,
        slope=bernoulli.slope(cherry, lime, theta),
        mle=bernoulli.estimate(cherry, lime),
        counts=(cherry, lime),
        underflow=product == 0 and log > -math.inf,
    )
