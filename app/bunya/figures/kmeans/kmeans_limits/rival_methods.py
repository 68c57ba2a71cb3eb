"""The same points clustered by k-means, by a Gaussian mixture or by single linkage."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial.distance import pdist

from bunya.algorithms import lloyd, trees
from bunya.algorithms.agreement import adjusted_rand, matched
from bunya.algorithms.arrays import Floats, Ints, by_first_row
from bunya.algorithms.mixture_fit import Fit, best_mixture
from bunya.algorithms.starts import plus_plus
from bunya.kit.memory import remember
from bunya.locales import N_

METHODS = {"kmeans": N_("k-means"), "mixture": N_("Gaussian mixture"), "single": N_("Single linkage")}
STARTS = 20


@dataclass(frozen=True)
class Result:
    labels: Ints | None  # None if every run of the mixture collapsed
    kmeans: lloyd.Clustering | None = None
    fit: Fit | None = None
    numbers: Ints | None = None  # the label that each centroid or component now has

    def numbered_like(self, reference: Ints | None) -> "Result":
        """With clusters numbered, and so coloured, as much like `reference` as can be."""
        if self.labels is None or self.numbers is None:
            return self
        k = len(self.numbers)
        if reference is None or reference.max() >= k:
            reference = np.minimum(by_first_row(self.labels) if reference is None else reference, k - 1)
        # One extra point in each cluster gives a number even to a component that is nowhere the likeliest.
        both = matched(
            np.append(self.labels.repeat(2), self.numbers), np.append(reference.repeat(2), self.numbers)
        )
        return replace(self, labels=both[-k:][self.labels], numbers=both[-k:])

    @property
    def centroids(self) -> Floats | None:
        if self.kmeans is None or self.numbers is None:
            return None
        return self.kmeans.centroids[np.argsort(self.numbers)]


@dataclass(frozen=True)
class Comparison:
    """A result against the true groups or, on a reader's data, against k-means."""

    agreement: float
    misplaced: int
    rows: int

    @classmethod
    def of(cls, labels: Ints, reference: Ints) -> "Comparison":
        counted = reference >= 0
        found, wanted = labels[counted], reference[counted]
        return cls(adjusted_rand(found, wanted), int((matched(found, wanted) != wanted).sum()), len(found))


@remember
def clustered(rows: Floats, method: str, k: int, seed: int) -> Result:
    if method == "kmeans":
        best = lloyd.best(rows, rows[plus_plus(rows, k, STARTS, seed)])
        return Result(best.labels, kmeans=best, numbers=np.arange(k))
    if method == "single":
        return Result(trees.grow(pdist(rows), "single").cut(k), numbers=np.arange(k))
    fit = best_mixture(rows, k, seed)
    return Result(fit.labels, fit=fit, numbers=np.arange(k)) if fit else Result(None)
