"""A hidden Markov model of two bags and two flavours: filtering, smoothing and Baum–Welch.

A sequence of n candies is an array that is true for cherry. The first bag is either, with equal chance.
"""

from dataclasses import dataclass

import numpy as np

from bunya.algorithms.arrays import Bools, Floats, Ints
from bunya.algorithms.em import MOST_ITERATIONS, SMALLEST_WEIGHT, TOLERANCE, Status


@dataclass(frozen=True)
class Model:
    cherry: Floats  # (2,) each bag's chance of giving cherry
    stay: Floats  # (2,) each bag's chance of giving the next candy too

    @property
    def transitions(self) -> Floats:
        first, second = self.stay
        return np.array([[first, 1 - first], [1 - second, second]])

    def evidence(self, candies: Bools) -> Floats:
        """(n, 2): each candy's chance under each bag."""
        return np.where(candies[:, None], self.cherry, 1 - self.cherry)


@dataclass(frozen=True)
class Beliefs:
    filtered: Floats  # (n, 2) each bag's chance, given the candies so far
    smoothed: Floats  # (n, 2) given all the candies
    moves: Floats  # (n − 1, 2, 2) the chance of each bag and the next, given all the candies
    early_moves: Floats  # the same, given no candy after those two
    log_likelihood: float


def sample(model: Model, n: int, seed: int) -> tuple[Ints, Bools]:
    """Bags, and the candies from them. A shorter sequence from one seed is the beginning of a longer."""
    swaps, flavours = np.random.default_rng(seed).random((n, 2)).T
    bags = [int(swaps[0] < 0.5)]
    for chance in swaps[1:]:
        bags.append(bags[-1] if chance < model.stay[bags[-1]] else 1 - bags[-1])
    return np.array(bags), flavours < model.cherry[bags]


def _messages(transitions: Floats, evidence: Floats) -> tuple[Floats, Floats]:
    """Weigh by the evidence, rescale, move on, and repeat: (n, 2) rescaled messages and their (n,) scales.

    Rescaling keeps a long product from underflowing. With two bags, plain floats are quicker than arrays.
    """
    (aa, ab), (ba, bb) = transitions.tolist()
    a = b = 0.5
    rows = []
    for from_a, from_b in evidence.tolist():
        scale = a * from_a + b * from_b
        a, b = a * from_a / scale, b * from_b / scale
        rows.append((a, b, scale))
        a, b = a * aa + b * ba, a * ab + b * bb
    table = np.array(rows)
    return table[:, :2], table[:, 2]


def _pairs(before: Floats, transitions: Floats, after: Floats) -> Floats:
    joint = before[:-1, :, None] * transitions * after[1:, None, :]
    shares: Floats = joint / joint.sum(axis=(1, 2), keepdims=True)
    return shares


def forward_backward(model: Model, candies: Bools) -> Beliefs:
    """The E step."""
    transitions, evidence = model.transitions, model.evidence(candies)
    forward, scales = _messages(transitions, evidence)
    # The chance of this candy and all later ones.
    backward = _messages(transitions.T, evidence[::-1])[0][::-1]
    moves = _pairs(forward, transitions, backward)
    smoothed = np.vstack([moves.sum(axis=2), forward[-1]])
    return Beliefs(
        forward, smoothed, moves, _pairs(forward, transitions, evidence), float(np.log(scales).sum())
    )


def hindsight(model: Model, candies: Bools, index: int) -> Floats:
    """The chance that candy `index` came from the first bag, as it and then each later candy is seen."""
    transitions, evidence = model.transitions, model.evidence(candies)
    filtered = _messages(transitions, evidence[: index + 1])[0][-1]
    joint = np.diag(filtered)  # of that candy's bag and the latest
    chances = [joint[0].sum()]
    for chance in evidence[index + 1 :]:
        joint = joint @ transitions * chance
        joint /= joint.sum()
        chances.append(joint[0].sum())
    return np.array(chances)


@dataclass(frozen=True)
class Counts:
    """Expected counts, each (2,)."""

    cherries: Floats
    candies: Floats
    stays: Floats
    moves: Floats  # stays and swaps

    @classmethod
    def of(cls, beliefs: Beliefs, candies: Bools) -> "Counts":
        cherries, limes = candies @ beliefs.smoothed, ~candies @ beliefs.smoothed
        moves = beliefs.moves.sum(axis=0)
        return cls(cherries, cherries + limes, moves.diagonal(), moves.sum(axis=1))


def maximise(model: Model, counts: Counts) -> Model:
    """The M step. A parameter with nothing to count keeps its value."""

    def ratio(part: Floats, whole: Floats, old: Floats) -> Floats:
        shares: Floats = np.divide(part, whole, out=old.copy(), where=whole > SMALLEST_WEIGHT)
        return shares

    return Model(
        ratio(counts.cherries, counts.candies, model.cherry), ratio(counts.stays, counts.moves, model.stay)
    )


@dataclass(frozen=True)
class Run:
    models: tuple[Model, ...]
    log_likelihoods: Floats
    status: Status

    @property
    def iterations(self) -> int:
        return len(self.models) - 1


def baum_welch(start: Model, candies: Bools, most: int = MOST_ITERATIONS) -> Run:
    """It stops at the first iterate that one more update would move by less than the tolerance."""
    models, log_likelihoods = [start], []
    while True:
        model = models[-1]
        beliefs = forward_backward(model, candies)
        log_likelihoods.append(beliefs.log_likelihood)
        updated = maximise(model, Counts.of(beliefs, candies))
        settled = np.abs([updated.cherry - model.cherry, updated.stay - model.stay]).max() < TOLERANCE
        if settled or len(models) > most:
            return Run(
                tuple(models), np.array(log_likelihoods), Status.CONVERGED if settled else Status.CAPPED
            )
        models.append(updated)
