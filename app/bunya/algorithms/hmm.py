"""A hidden Markov model of two bags and two flavours: filtering, smoothing and Baum–Welch (Rabiner, 1989).

A sequence of n candies is an array that is true for cherry. The first bag is either, with equal chance.
"""

from dataclasses import dataclass

import numpy as np

from bunya.algorithms import em
from bunya.algorithms.arrays import Bools, Floats, Ints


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


def forward_backward(model: Model, candies: Bools) -> Beliefs:
    transitions, evidence = model.transitions, model.evidence(candies)
    forward, scales = _messages(transitions, evidence)
    backward = _messages(transitions.T, evidence[::-1])[0][
        ::-1
    ]  # the chance of this candy and all later ones
    moves = forward[:-1, :, None] * transitions * backward[1:, None, :]
    moves /= moves.sum(axis=(1, 2), keepdims=True)
    return Beliefs(forward, np.vstack([moves.sum(axis=2), forward[-1]]), moves, float(np.log(scales).sum()))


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
class BaumWelch:
    """EM's steps. Its expected counts are (2, 2, 2): cherries and stays, out of candies and moves, by bag."""

    candies: Bools

    def e_step(self, model: Model) -> tuple[Floats, float]:
        beliefs = forward_backward(model, self.candies)
        cherries, limes = self.candies @ beliefs.smoothed, ~self.candies @ beliefs.smoothed
        moves = beliefs.moves.sum(axis=0)
        counts = np.array([[cherries, moves.diagonal()], [cherries + limes, moves.sum(axis=1)]])
        return counts, beliefs.log_likelihood

    def m_step(self, counts: Floats, old: Model) -> Model:
        """Each chance is a ratio of expected counts. One with nothing to count keeps its value."""
        (parts, wholes), chances = counts, np.array([old.cherry, old.stay])
        return Model(*np.divide(parts, wholes, out=chances, where=wholes > em.SMALLEST_WEIGHT))

    def movement(self, old: Model, counts: Floats, new: Model) -> float:
        return float(np.abs([new.cherry - old.cherry, new.stay - old.stay]).max())


def baum_welch(start: Model, candies: Bools, most: int = em.MOST_ITERATIONS) -> em.Run[tuple[Model, ...]]:
    return em.Run.of(em.iterate(BaumWelch(candies), start, most))
