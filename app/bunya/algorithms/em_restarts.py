"""Restarts of EM on a line, each from a pair of data points, and the optima that they reach."""

from dataclasses import dataclass

import numpy as np

from bunya.algorithms import em
from bunya.algorithms.arrays import Floats, Ints

SAME_OPTIMUM = 1e-8  # in log-likelihood, for each point
MOST_ENUMERATED = 600  # pairs


def count_pairs(points: Floats) -> int:
    """Of rows that hold different values."""
    return int(len(points) ** 2 - (np.unique(points, return_counts=True)[1] ** 2).sum()) // 2


def start_at(points: Floats, means: Floats) -> em.Mixture:
    """Mixtures with these (..., 2) means, the data's σ and equal weights."""
    return em.Mixture.on_a_line(np.full(means.shape, 0.5), means, np.full(means.shape, points.std()))


def rank_optima(ends: em.Ends, rows: int) -> Ints:
    """For each run, the rank of its optimum, 0 being the highest; −1 if it did not converge."""
    converged = np.flatnonzero(ends.status == em.Status.CONVERGED)
    order = converged[np.argsort(-ends.log_likelihoods[converged], kind="stable")]
    heights = ends.log_likelihoods[order]
    ranks = np.full(len(ends.status), -1)
    ranks[order] = np.cumsum(-np.diff(heights, prepend=heights[:1]) > SAME_OPTIMUM * rows)
    return ranks


@dataclass(frozen=True)
class Restarts:
    """EM from s different starts, and the order in which restarts drew them."""

    means: Floats  # (s, 2)
    ends: em.Ends
    ranks: Ints  # (s,) as `rank_optima` gives them
    draws: Ints  # for each restart, its start
    pairs: int  # in the data
    pair_starts: Ints | None  # for each pair, its start; None where there are too many to try them all


def restart(points: Floats, restarts: int, seed: int) -> Restarts:
    """Fewer restarts from one seed are the first of more. A start that is drawn twice is run once."""
    ordered = np.sort(points[:, 0])
    pairs = ordered[np.argwhere(ordered[:, None] < ordered)]
    drawn = (np.random.default_rng(seed).random(restarts) * len(pairs)).astype(np.int64)
    every = np.arange(len(pairs) if len(pairs) <= MOST_ENUMERATED else 0)
    means, starts = np.unique(pairs[np.append(drawn, every)], axis=0, return_inverse=True)
    ends = em.finish(points, start_at(points, means))
    pair_starts = starts[restarts:] if len(every) else None
    return Restarts(means, ends, rank_optima(ends, len(points)), starts[:restarts], len(pairs), pair_starts)
