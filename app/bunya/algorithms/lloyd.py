"""Lloyd's algorithm for k-means (Lloyd, 1982, "Least squares quantization in PCM").

1. Assign each point to its nearest centroid.
2. If no point changed cluster, stop.
3. Update each centroid to the mean of its points, and go back to 1.

Arrays hold r runs side by side, each with k centroids for the same n points in d dimensions.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bunya.algorithms import kmeans_kernels as fast
from bunya.algorithms.arrays import Bools, Floats, Ints
from bunya.algorithms.half_steps import HalfStep

MOST_ITERATIONS = 500
_BATCH = 2**16  # labels that are worked on at once


class Stage(NamedTuple):
    """The runs that are still going, after one half-step."""

    step: HalfStep
    runs: Ints  # (r,): their places among the starts
    centroids: Floats  # (r, k, d)
    labels: Ints  # (r, n)
    converged: Bools  # (r,)


def iterate(points: Floats, centroids: Floats, most: int, labels: Ints | None = None) -> Iterator[Stage]:
    """Each half-step, with at most `most` updates. A start that is the means of some `labels` can stop at once."""
    search, runs = fast.Search(points), np.arange(len(centroids))
    for iteration in range(most + 1):
        # Assign.
        before, labels = labels, search.nearest(centroids, runs)
        converged = np.zeros(len(runs), bool) if before is None else (labels == before).all(axis=1)
        yield Stage(HalfStep(2 * iteration + 1), runs, centroids, labels, converged)

        # Stop, where nothing changed.
        if converged.all() or iteration == most:
            return
        if converged.any():
            runs, centroids, labels = runs[~converged], centroids[~converged], labels[~converged]

        # Update.
        centroids, labels = update(points, centroids, labels)
        yield Stage(HalfStep.after(iteration + 1), runs, centroids, labels, converged[~converged])


def update(points: Floats, centroids: Floats, labels: Ints) -> tuple[Floats, Ints]:
    """Each cluster's mean, and the labels, which change only where an empty cluster must first be refilled."""
    k = centroids.shape[1]
    moved = fast.means(points, labels, k)
    if len(wanting := np.flatnonzero(np.isnan(moved[..., 0]).any(axis=1))):
        labels = labels.copy()
        labels[wanting] = [refilled(points, centroids[one], labels[one]) for one in wanting]
        moved[wanting] = fast.means(points, labels[wanting], k)
        moved = np.where(np.isnan(moved), centroids, moved)  # only with fewer distinct points than k
    return moved, labels


def refilled(points: Floats, centroids: Floats, labels: Ints) -> Ints:
    """One run's labels, once each empty cluster has taken the point farthest from its own centroid."""
    labels, counts = labels.copy(), fast.sizes(labels, len(centroids))
    squares = fast.squared_distances(points, centroids, labels)
    for cluster in np.flatnonzero(counts == 0):
        spare = np.where(counts[labels] > 1, squares, 0)  # a cluster's only point is never taken
        if spare.any():
            row = (spare >= spare.max() * (1 - fast.TIE)).argmax()
            counts[labels[row]] -= 1
            labels[row] = cluster
    return labels


def inertia(points: Floats, centroids: Floats, labels: Ints) -> Floats:
    """The sum of squared distances from the points to their own centroids, which no half-step can raise."""
    return np.asarray(fast.squared_distances(points, centroids, labels).sum(axis=-1))


@dataclass(frozen=True)
class Run:
    """One run by half-step. Labels are not kept: `labels` works out any half-step's."""

    origin: Floats  # (d,)
    offsets: Floats  # (steps, k, d) centroids, less the origin
    inertias: Floats  # (steps,)
    given: Ints | None  # the labels that it started from
    refills: list[HalfStep]  # the half-steps that refilled an empty cluster
    converged: bool

    @property
    def last(self) -> HalfStep:
        return HalfStep(len(self.inertias) - 1)

    def centroids(self, steps: int | Ints) -> Floats:
        centroids: Floats = self.offsets[steps] + self.origin
        return centroids

    def labels(self, points: Floats, step: int) -> Ints:
        if step == 0 and self.given is not None:
            return self.given
        points, centroids = points - self.origin, self.offsets[max(step - 1, 0)]
        labels = fast.nearest(points, centroids)
        return refilled(points, centroids, labels) if step in self.refills else labels


def run(points: Floats, start: Floats, labels: Ints | None = None, most: int = MOST_ITERATIONS) -> Run:
    """The history from one (k, d) start."""
    points, origin = fast.centred(points)
    offsets, inertias, refills = [start - origin], [], []
    for stage in iterate(points, offsets[0][None], most, None if labels is None else labels[None]):
        offsets.append(stage.centroids[0])
        inertias.append(inertia(points, stage.centroids[0], stage.labels[0]))
        if stage.step.is_first_half and not fast.sizes(stage.labels, len(start)).all():
            refills.append(HalfStep.after(stage.step.iteration))
    inertias.insert(0, inertias[0] if labels is None else inertia(points, offsets[0], labels))
    return Run(origin, np.array(offsets), np.array(inertias), labels, refills, bool(stage.converged[0]))


class Clustering(NamedTuple):
    centroids: Floats  # (k, d)
    labels: Ints
    inertia: float


class Ends(NamedTuple):
    """Where each of r runs stopped."""

    centroids: Floats  # (r, k, d)
    labels: Ints  # (r, n)
    inertias: Floats

    @property
    def winner(self) -> int:
        """The first run with the least inertia, so that rounding does not choose among equals."""
        return int((self.inertias <= self.inertias.min() * (1 + fast.TIE)).argmax())

    def best(self) -> Clustering:
        one = self.winner
        return Clustering(self.centroids[one].copy(), self.labels[one].copy(), float(self.inertias[one]))


def finish(points: Floats, starts: Floats, most: int = MOST_ITERATIONS) -> Ends:
    """The ends of the runs from (r, k, d) starts."""
    points, origin = fast.centred(points)
    centroids, labels = starts - origin, np.empty((len(starts), len(points)), np.int64)
    for batch in fast.blocks(len(starts), len(points), _BATCH):
        for now in iterate(points, centroids[batch], most):
            if now.step.is_first_half and (ended := now.converged | (now.step.updates == most)).any():
                runs = batch.start + now.runs[ended]
                centroids[runs], labels[runs] = now.centroids[ended], now.labels[ended]
    return Ends(centroids + origin, labels, inertia(points, centroids, labels))


def best(points: Floats, starts: Floats, most: int = MOST_ITERATIONS) -> Clustering:
    """Lloyd's algorithm finds only a local optimum, so run it from (r, k, d) starts and keep the best."""
    return finish(points, starts, most).best()
