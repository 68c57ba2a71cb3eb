"""EM for a Gaussian mixture in any dimension, for many starts at once.

Shapes: r runs, k components, n points, d dimensions.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from bunya.algorithms.arrays import Bools, Floats, Ints, centre

TOLERANCE = 5e-8
SMALLEST_SIGMA = 1e-6  # of the data's
SMALLEST_WEIGHT = 1e-12
SAME_CURVE = 1e-4  # of a component's σ
MOST_ITERATIONS = 1000


class Status(IntEnum):
    RUNNING = 0
    CONVERGED = 1
    COLLAPSED = 2
    CAPPED = 3


@dataclass(frozen=True)
class Mixture:
    """One mixture, or several along a leading axis."""

    weights: Floats  # (..., k)
    means: Floats  # (..., k, d)
    covariances: Floats  # (..., k, d, d)

    @classmethod
    def on_a_line(cls, weights: Floats, means: Floats, sigmas: Floats) -> "Mixture":
        return cls(weights, means[..., None], sigmas[..., None, None] ** 2)

    @property
    def sigmas(self) -> Floats:
        """(..., k, d) standard deviations along the data's axes."""
        return np.sqrt(self.covariances.diagonal(axis1=-2, axis2=-1))

    @property
    def has_twins(self) -> bool:
        """Whether two components of one mixture on a line have the same mean and σ."""
        curves = np.hstack([self.means, self.sigmas])
        alike = (np.abs(curves[:, None] - curves) <= SAME_CURVE * self.sigmas).all(axis=-1)
        return bool(alike.sum() > len(curves))

    def __getitem__(self, runs: int | Ints | Bools | None) -> "Mixture":
        return Mixture(self.weights[runs], self.means[runs], self.covariances[runs])

    def rescaled(self, scale: Floats | float, shift: Floats | float) -> "Mixture":
        """The mixture of scale · x + shift."""
        return Mixture(self.weights, self.means * scale + shift, self.covariances * np.outer(scale, scale))


@dataclass(frozen=True)
class Iterate:
    """The runs that are still going at one iteration, and which of them stop here."""

    runs: Ints
    mixture: Mixture
    log_likelihood: Floats
    status: Ints


def log_weighted_densities(points: Floats, mixture: Mixture) -> Floats:
    """(..., k, n): the log of each component's weight times its density at each (n, d) point."""
    offsets = points.T - mixture.means[..., None]
    if points.shape[1] == 1:  # LAPACK's set-up would cost more than the arithmetic
        variances = mixture.covariances[..., 0]
        exponents = np.square(offsets, out=offsets)[..., 0, :]
        exponents *= -0.5 / variances
    else:
        variances, axes = np.linalg.eigh(mixture.covariances)
        whitened = (axes.mT / np.sqrt(variances)[..., None]) @ offsets
        exponents = np.einsum("...dn,...dn->...n", whitened, whitened)
        exponents *= -0.5
    heights = np.log(mixture.weights) - np.log(2 * np.pi * variances).sum(axis=-1) / 2
    logs: Floats = np.add(exponents, heights[..., None], out=exponents)
    return logs


def expect(points: Floats, mixture: Mixture) -> tuple[Floats, Floats]:
    """The E step: (..., k, n) responsibilities, and the (...) log-likelihood."""
    logs = log_weighted_densities(points, mixture)
    # One shifted exponential serves both results; logsumexp and softmax would each take their own.
    largest = logs.max(axis=-2, keepdims=True)
    logs -= largest
    shares = np.exp(logs, out=logs)
    totals = shares.sum(axis=-2, keepdims=True)
    shares /= totals
    return shares, largest.sum(axis=(-2, -1)) + np.log(totals, out=totals).sum(axis=(-2, -1))


def maximise(points: Floats, responsibilities: Floats) -> Mixture:
    """The M step: counting, with each point shared out by its (..., k, n) responsibilities."""
    counts = np.maximum(responsibilities.sum(axis=-1), np.finfo(float).tiny)
    means = responsibilities @ points / counts[..., None]
    offsets = points.T - means[..., None]
    if points.shape[1] == 1:  # squaring in place saves an array as large as the responsibilities
        scatter = np.square(offsets, out=offsets) @ responsibilities[..., None]
    else:
        scatter = (offsets * responsibilities[..., None, :]) @ offsets.mT
    return Mixture(counts / len(points), means, scatter / counts[..., None, None])


def _collapsed(mixture: Mixture) -> Bools:
    covariances = mixture.covariances
    variances = covariances[..., 0] if covariances.shape[-1] == 1 else np.linalg.eigvalsh(covariances)
    lost = (variances[..., 0] < SMALLEST_SIGMA**2) | (mixture.weights < SMALLEST_WEIGHT)
    return np.asarray(lost.any(axis=-1))


def _movement(old: Mixture, new: Mixture) -> Floats:
    """The largest change of a weight, or of a mean or σ relative to its component's σ."""
    sigmas = old.sigmas
    # Half the relative change of a variance is the relative change of its σ.
    widths = (new.covariances - old.covariances) / (2 * sigmas[..., None] * sigmas[..., None, :])
    changes = (new.weights - old.weights, (new.means - old.means) / sigmas, widths)
    largest: Floats = np.abs(np.hstack([change.reshape(len(change), -1) for change in changes])).max(axis=1)
    return largest


def iterate(points: Floats, starts: Mixture, most: int = MOST_ITERATIONS) -> Iterator[Iterate]:
    """Every iterate from r starts, beginning with the starts. No column of `points` may be constant.

    A run that collapses ends on its last sound iterate. Each run is capped at `most` iterations.
    """
    centred, mean = centre(points)
    scale = centred.std(axis=0)
    standard = centred / scale
    change_of_units = len(points) * np.log(scale).sum()
    mixture = starts.rescaled(1.0, -mean).rescaled(1 / scale, 0.0)
    runs = np.arange(len(starts.weights))
    for iteration in range(most + 1):
        responsibilities, log_likelihood = expect(standard, mixture)
        updated = maximise(standard, responsibilities)
        status = np.full(len(runs), Status.CAPPED if iteration == most else Status.RUNNING)
        status[_movement(mixture, updated) < TOLERANCE] = Status.CONVERGED
        status[_collapsed(updated)] = Status.COLLAPSED
        shown = mixture.rescaled(scale, mean) if iteration else starts
        yield Iterate(runs, shown, log_likelihood - change_of_units, status)
        mixture = updated
        if status.any():
            going = status == Status.RUNNING
            if not going.any():
                return
            runs, mixture = runs[going], updated[going]


@dataclass(frozen=True)
class Run:
    """One run's parameters by iteration. Responsibilities are not kept: `expect` gives any step's."""

    mixtures: Mixture
    log_likelihoods: Floats
    status: Status

    @property
    def iterations(self) -> int:
        return len(self.log_likelihoods) - 1


def run(points: Floats, start: Mixture, most: int = MOST_ITERATIONS) -> Run:
    steps = list(iterate(points, start[None], most))
    mixtures = Mixture(
        np.concatenate([step.mixture.weights for step in steps]),
        np.concatenate([step.mixture.means for step in steps]),
        np.concatenate([step.mixture.covariances for step in steps]),
    )
    return Run(mixtures, np.concatenate([s.log_likelihood for s in steps]), Status(steps[-1].status[0]))


@dataclass(frozen=True)
class Ends:
    """Where each of r runs stopped, when, and why."""

    mixtures: Mixture
    log_likelihoods: Floats
    iterations: Ints
    status: Ints


def finish(points: Floats, starts: Mixture, most: int = MOST_ITERATIONS) -> Ends:
    r = len(starts.weights)
    last = Mixture(*(np.empty(part.shape) for part in (starts.weights, starts.means, starts.covariances)))
    ends = Ends(last, np.empty(r), np.empty(r, dtype=np.int64), np.empty(r, dtype=np.int64))
    for iteration, step in enumerate(iterate(points, starts, most)):
        stopped = np.flatnonzero(step.status)
        if len(stopped):
            runs, mixture = step.runs[stopped], step.mixture[stopped]
            last.weights[runs], last.means[runs] = mixture.weights, mixture.means
            last.covariances[runs] = mixture.covariances
            ends.log_likelihoods[runs] = step.log_likelihood[stopped]
            ends.iterations[runs], ends.status[runs] = iteration, step.status[stopped]
    return ends
