"""A Beta prior on θ, updated by counting candies."""

from typing import Annotated

import numpy as np
from pydantic import Field

from bunya.algorithms import beta
from bunya.algorithms.arrays import Floats, Ints
from bunya.kit.controls import Control, Number, Slider
from bunya.kit.result import Result, internal
from bunya.kit.state import Patch, State
from bunya.kit.theme import LIME, RED
from bunya.locales import N_

from ..shared.candies import CHERRY_LABEL, LIME_LABEL, MOST_CANDIES, Count

MOST_RECORDED = 40
MOST_TRACKED = 120

Shape = Annotated[float, Field(ge=1e-6, le=MOST_CANDIES)]


class BetaPrior(State):
    a: Annotated[Shape, Slider(N_("Prior a, for cherry"), 0.5, 20, 0.5, RED)] = 2
    b: Annotated[Shape, Slider(N_("Prior b, for lime"), 0.5, 20, 0.5, LIME)] = 2
    cherry: Annotated[Count, Number(CHERRY_LABEL, resets=("latest",))] = 1
    lime: Annotated[Count, Number(LIME_LABEL, resets=("latest",))] = 0
    latest: Annotated[
        tuple[Annotated[int, Field(ge=0, le=1)], ...],
        Field(max_length=MOST_RECORDED),
        Control(N_("The last candies unwrapped, in order: 1 is cherry and 0 is lime")),
    ] = ()

    def recorded(self) -> tuple[int, ...]:
        """The last candies, unless the counts do not hold them."""
        held = self.latest.count(1) <= self.cherry and self.latest.count(0) <= self.lime
        return self.latest if held else ()

    def unrecorded(self) -> tuple[int, int]:
        return self.cherry - self.recorded().count(1), self.lime - self.recorded().count(0)

    def unwrapped(self, is_cherry: int) -> Patch:
        latest = (*self.recorded(), is_cherry)[-MOST_RECORDED:]
        return {"cherry": self.cherry + is_cherry, "lime": self.lime + 1 - is_cherry, "latest": latest}


class Belief(Result):
    posterior: tuple[float, float]
    mle: float
    map: float
    mean: float
    imaginary: tuple[int, int] | None  # the candies that the prior amounts to, if they are whole
    seen: Ints = internal()  # numbers of candies, from none to all
    tracks: Floats = internal()  # the three estimates after each of those, a row each


def compute(state: BetaPrior) -> Belief:
    """The candies whose order was not recorded come first, evenly mixed."""
    a, b, (cherry, lime), late = state.a, state.b, state.unrecorded(), np.array(state.recorded(), dtype=int)
    early = np.unique(np.append(np.arange(20), np.linspace(0, cherry + lime, MOST_TRACKED).astype(int)))
    early = early[early <= cherry + lime]
    seen = np.append(early, cherry + lime + 1 + np.arange(len(late)))
    cherries = np.append(-(-early * cherry // max(cherry + lime, 1)), cherry + late.cumsum())
    tracks = beta.estimates(a, b, cherries, seen - cherries)
    mle, mode, mean = tracks[:, -1].tolist()
    posterior = a + state.cherry, b + state.lime
    imaginary = None if a % 1 or b % 1 else (int(a) - 1, int(b) - 1)
    return Belief(
        posterior=posterior, mle=mle, map=mode, mean=mean, imaginary=imaginary, seen=seen, tracks=tracks
    )
