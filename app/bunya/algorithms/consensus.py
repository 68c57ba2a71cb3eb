"""Clustering one table under every combination of some choices, and what the runs agree on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

from bunya.algorithms import lloyd, starts, trees
from bunya.algorithms.agreement import contingency
from bunya.algorithms.arrays import Floats, Ints, by_first_row, standard_scores
from bunya.algorithms.pca import principal_components

RESTARTS = 10
EUCLIDEAN_ONLY = ("kmeans", "ward")  # both work with means
METRICS = {"euclidean": "euclidean", "manhattan": "cityblock", "correlation": "correlation"}


class Recipe(NamedTuple):
    """The choices behind one run."""

    scaled: bool
    components: int  # 0 keeps the columns themselves
    method: str
    dissimilarity: str
    k: int


def space(points: Floats, scaled: bool, components: int) -> Floats | None:
    """The coordinates to cluster; None if a column cannot be scaled or the components reduce nothing."""
    if scaled and not np.ptp(points, axis=0).all():
        return None
    if components and components >= min(points.shape):
        return None
    columns = standard_scores(points) if scaled else points
    return principal_components(columns).scores[:, :components].copy() if components else columns


def can_correlate(points: Floats) -> bool:
    """Two values always correlate perfectly, and a row of equal values correlates with nothing."""
    spreads = np.ptp(points, axis=1)
    return points.shape[1] >= 3 and bool((spreads > 1e-12 * np.median(spreads)).all())


def kmeans(points: Floats, k: int, seed: int) -> tuple[Ints, Ints]:
    """The labels of the best of several k-means++ starts, and the rows that it started from."""
    rows = starts.plus_plus(points, k, RESTARTS, seed)
    ends = lloyd.finish(points, points[rows])
    return by_first_row(ends.best().labels), rows[ends.winner]


def partitions(
    points: Floats, method: str, dissimilarity: str, ks: Sequence[int], seed: int
) -> Iterator[tuple[int, Ints]]:
    """Each K for which this run is possible, with its labels."""
    if dissimilarity != "euclidean" and method in EUCLIDEAN_ONLY:
        return
    if dissimilarity == "correlation" and not can_correlate(points):
        return
    distinct = starts.distinct(points, max(ks))
    possible = [k for k in ks if k <= distinct]
    if method == "kmeans":
        yield from ((k, kmeans(points, k, seed)[0]) for k in possible)
    elif possible:
        tree = trees.grow(pdist(points, METRICS[dissimilarity]), method)  # type: ignore[call-overload]
        yield from ((k, tree.cut(k)) for k in possible)


class Choices(NamedTuple):
    """The options to try, for each field of a recipe."""

    scaled: tuple[bool, ...]
    components: tuple[int, ...]
    method: tuple[str, ...]
    dissimilarity: tuple[str, ...]
    k: tuple[int, ...]


def run_all(points: Floats, choices: Choices, seed: int) -> dict[Recipe, Ints]:
    """The labels under every combination that is possible."""
    runs = {}
    for scaled, components in product(choices.scaled, choices.components):
        if (coordinates := space(points, scaled, components)) is None:
            continue
        for method, dissimilarity in product(choices.method, choices.dissimilarity):
            for k, labels in partitions(coordinates, method, dissimilarity, choices.k, seed):
                runs[Recipe(scaled, components, method, dissimilarity, k)] = labels
    return runs


def times_together(labels: Ints) -> Ints:
    """(n, n): in how many of the (r, n) runs each pair of points shares a cluster."""
    members = np.concatenate([run == np.arange(run.max() + 1)[:, None] for run in labels]).astype(np.float32)
    return np.asarray(members.T @ members, dtype=np.int64)


def disagreement(first: Ints, second: Ints) -> float:
    """The share of pairs that one labelling joins and the other parts: one less the Rand index."""
    counts, n = contingency(first, second), len(first)
    ordered = (counts.sum(axis=0) ** 2).sum() + (counts.sum(axis=1) ** 2).sum() - 2 * (counts**2).sum()
    return float(ordered / (n * (n - 1)))


def influence(runs: dict[Recipe, Ints], choice: str) -> float:
    """The mean disagreement of two runs that differ in this choice alone; NaN where no two do."""
    alike = defaultdict(list)
    for recipe, labels in runs.items():
        alike[tuple(value for name, value in recipe._asdict().items() if name != choice)].append(labels)
    changes = [disagreement(*pair) for group in alike.values() for pair in combinations(group, 2)]
    return float(np.mean(changes)) if changes else np.nan


@dataclass(frozen=True)
class Consensus:
    recipes: list[Recipe]
    labels: Ints  # (r, n)
    together: Ints  # (n, n)
    tree: trees.Tree  # complete linkage on the number of runs that part each pair
    order: Ints  # of its leaves
    influence: dict[str, float]
    answers: int  # different partitions

    @classmethod
    def of(cls, runs: dict[Recipe, Ints]) -> "Consensus":
        labels = np.array(list(runs.values()))
        together = times_together(labels)
        tree = trees.grow(squareform(len(runs) - together).astype(float), "complete")
        order = hierarchy.leaves_list(np.column_stack([tree.children, tree.heights, tree.sizes[tree.n :]]))
        effects = {choice: influence(runs, choice) for choice in Recipe._fields}
        answers = len({run.tobytes() for run in labels})
        return cls(list(runs), labels, together, tree, order.astype(np.int64), effects, answers)

    def groups(self, percent: int, fewest: int) -> Ints:
        """Groups in which every pair is together in more than `percent` of the runs, numbered by first row.

        A point whose group would have fewer than `fewest` members gets −1.
        """
        runs = len(self.recipes)
        merges = int((100 * (runs - self.tree.heights) > percent * runs).sum())
        labels = self.tree.cut(self.tree.n - merges)
        large = np.bincount(labels) >= fewest
        return np.where(large, large.cumsum() - 1, -1)[labels]
