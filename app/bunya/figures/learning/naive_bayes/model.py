"""A paper classified by multiplying counted chances, in exact fractions."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, Literal

import numpy as np
from pydantic import Field, field_validator

from bunya.algorithms import naive_bayes as bayes
from bunya.algorithms.arrays import Floats
from bunya.data.fixed import records
from bunya.kit.controls import Control, Slider, Switch
from bunya.kit.gestures import numbered
from bunya.kit.only_example import ONLY_EXAMPLE
from bunya.kit.result import Result, internal
from bunya.kit.state import PRIVATE, Patch, State
from bunya.locales import N_, _
from bunya.refusal import Refusal

CLASSES = ("theory", "applied")
FEATURES = ("proof", "dataset", "benchmark")
PAPERS = tuple((CLASSES.index(row["class"]), *(int(row[f]) for f in FEATURES)) for row in records("papers"))
WIDTH = len(PAPERS[0])

Paper = Annotated[tuple[Annotated[int, Field(ge=0, le=1)], ...], Field(min_length=WIDTH, max_length=WIDTH)]


class NaiveBayes(State):
    has_proof: Annotated[bool, Switch(N_("It has a proof"))] = True
    has_dataset: Annotated[bool, Switch(N_("It has a dataset"))] = False
    has_benchmark: Annotated[bool, Switch(N_("It has a benchmark"))] = True
    alpha: Annotated[float, Field(ge=0, le=100), Slider(N_("α, added to the counts"), 0, 2, 0.1)] = 0
    smooth_prior: Annotated[bool, Switch(N_("Smooth the class prior too"), folded=True)] = True
    proof_twice: Annotated[bool, Switch(N_("Count the proof twice"), folded=True)] = False
    papers: Annotated[
        tuple[Paper, ...],
        Field(min_length=1, max_length=40),
        Control(N_("The papers: class (0 is theory), proof, dataset, benchmark")),
        PRIVATE,
    ] = PAPERS
    dataset: Annotated[Literal["papers"], ONLY_EXAMPLE] = "papers"

    @field_validator("alpha")
    @classmethod
    def _short_enough_to_be_exact(cls, alpha: float) -> float:
        if 0 < alpha < 1e-30:
            raise Refusal(_("α must be 0, or at least 1e-30."), "alpha")
        return alpha

    def order(self) -> list[int]:
        """The features in the order that they are multiplied."""
        return [0, 0, 1, 2] if self.proof_twice else [0, 1, 2]

    def paper(self) -> list[int]:
        return [int(self.has_proof), int(self.has_dataset), int(self.has_benchmark)]


class Verdict(Result):
    scores: dict[str, str]  # fractions, by class
    posterior: dict[str, str] | None
    p_theory: float
    prediction: str | None
    correct: int
    chains: list[list[bayes.Factor]] = internal()  # each class's prior, and then its features' factors
    products: list[Fraction] = internal()  # the scores, as numbers
    beliefs: Floats = internal()  # (factors, classes): the posterior after each factor


def compute(state: NaiveBayes) -> Verdict:
    counts, alpha = bayes.count(state.papers), Fraction(repr(state.alpha))

    def chains_of(paper: Sequence[int]) -> list[list[bayes.Factor]]:
        factors = bayes.factors(counts, paper, alpha, state.smooth_prior)
        return [[prior, *(rest[feature] for feature in state.order())] for prior, *rest in factors]

    chains = chains_of(state.paper())
    running = [bayes.scores([chain[: n + 1] for chain in chains]) for n in range(len(chains[0]))]
    beliefs = list(map(bayes.posterior, running))
    belief, best = beliefs[-1], bayes.winner(running[-1])
    verdicts = {has: bayes.winner(bayes.scores(chains_of(has))) for has in {row[1:] for row in state.papers}}
    return Verdict(
        scores=dict(zip(CLASSES, map(str, running[-1]), strict=True)),
        posterior=dict(zip(CLASSES, map(str, belief), strict=True)) if belief else None,
        p_theory=float(belief[0]) if belief else math.nan,
        prediction=None if best is None else CLASSES[best],
        correct=sum(verdicts[row[1:]] == row[0] for row in state.papers),
        chains=chains,
        products=running[-1],
        beliefs=np.array([each or (math.nan, math.nan) for each in beliefs], dtype=float),
    )


def drag(state: NaiveBayes, handle: str, x: float, y: float) -> Patch:
    """A tap on a cell flips it."""
    cells = np.array(state.papers)
    cells.flat[numbered(handle, cells.size, "cell")[1]] ^= 1
    return {"papers": cells.tolist()}
