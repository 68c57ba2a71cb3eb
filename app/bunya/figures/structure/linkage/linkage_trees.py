"""One linkage's tree of a table, with what the figure says about it, grown once for all its cuts."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import pdist

from bunya.algorithms import trees
from bunya.algorithms.arrays import Bools, Floats, Ints
from bunya.figures.structure.linkage.dendrogram import first_rows, node_colors
from bunya.kit.memory import remember
from bunya.locales import N_

LINKAGES = {
    "single": N_("Single"),
    "complete": N_("Complete"),
    "average": N_("Average"),
    "centroid": N_("Centroid"),
    "ward": N_("Ward"),
}


@dataclass(frozen=True)
class Growth:
    tree: trees.Tree
    ties: Bools
    inversions: Bools
    colors: Ints
    first: list[int]


@remember
def forest(rows: Floats) -> dict[str, trees.Tree]:
    distances = pdist(rows)
    return {linkage: trees.grow(distances, linkage) for linkage in LINKAGES}


@remember
def grown(rows: Floats, linkage: str) -> Growth:
    tree = forest(rows)[linkage]
    slack = trees.rounding(rows, tree)
    ties = trees.ties(tree, pdist(rows), linkage, slack)
    return Growth(tree, ties, trees.inversions(tree, slack), node_colors(tree), first_rows(tree))


@remember
def sizes_by_linkage(rows: Floats, k: int) -> dict[str, list[int]]:
    return {linkage: np.bincount(tree.cut(k)).tolist() for linkage, tree in forest(rows).items()}
