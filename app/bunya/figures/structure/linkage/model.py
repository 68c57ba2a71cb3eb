"""A table's tree under each linkage, merge by merge and then cut."""

from dataclasses import replace
from typing import Annotated, Literal

import numpy as np
from pydantic import Field
from scipy.spatial.distance import pdist

from bunya.algorithms import trees
from bunya.algorithms.arrays import Bools, Floats, Ints
from bunya.data.fixed import numeric
from bunya.data.table import Table
from bunya.kit.controls import Choice, Control, Slider, Stepper, resolve_step
from bunya.kit.gestures import unknown_handle
from bunya.kit.memory import remember
from bunya.kit.own_data import ScalableState
from bunya.kit.result import Result, internal
from bunya.kit.state import Patch, Step
from bunya.locales import N_, _
from bunya.refusal import Refusal

MOST_ROWS = 2000
DATASETS = {"bridge": N_("Bridge"), "inversion": N_("Three points")}
LINKAGES = {
    "single": N_("Single"),
    "complete": N_("Complete"),
    "average": N_("Average"),
    "centroid": N_("Centroid"),
    "ward": N_("Ward"),
}
Rule = Literal["single", "complete", "average", "centroid", "ward"]
Dataset = Literal["bridge", "inversion"]
Count = Annotated[int | None, Field(ge=1, le=MOST_ROWS)]


class Linkage(ScalableState):
    linkage: Annotated[Rule, Choice(N_("Linkage"), LINKAGES, stacked=True)] = "single"
    k: Annotated[Count, Slider(N_("Clusters, K"), 1, 10, resets=("step",))] = None
    dataset: Annotated[Dataset, Choice(N_("Data"), DATASETS, resets=("k", "step"))] = "bridge"
    step: Annotated[Step, Stepper()] = -1
    flip: Annotated[int, Field(ge=0, le=255), Control(N_("Which branches are flipped"))] = 0

    def example(self) -> Table:
        return replace(numeric(self.dataset), note=_("These points are constructed to show the effect."))


@remember
def _forest(rows: Floats) -> dict[str, trees.Tree]:
    distances = pdist(rows)
    return {linkage: trees.grow(distances, linkage) for linkage in LINKAGES}


@remember
def _grown(rows: Floats, linkage: str) -> tuple[trees.Tree, Bools, Bools]:
    """The tree, and which of its merges are ties and which inversions."""
    tree = _forest(rows)[linkage]
    slack = trees.rounding(rows, tree)
    return tree, trees.ties(tree, pdist(rows), linkage, slack), trees.inversions(tree, slack)


@remember
def _cuts(rows: Floats, k: int) -> dict[str, Ints]:
    return {linkage: tree.cut(k) for linkage, tree in _forest(rows).items()}


class CutTree(Result):
    heights: Floats
    labels: Ints
    sizes: list[int]
    clusters: int
    inversion: bool
    tie: bool
    sizes_by_linkage: dict[str, list[int]]
    table: Table = internal()
    tree: trees.Tree = internal()
    ties: Bools = internal()
    inversions: Bools = internal()
    cut: Ints = internal()  # the labels of the K clusters, at any step
    building: bool = internal()  # the step is a merge or the start, and not the cut

    @property
    def done(self) -> int:
        """How many merges have been made."""
        return len(self.table) - self.clusters


def compute(state: Linkage) -> CutTree:
    table = state.prepared()
    n = len(table)
    if (k := state.k or min(2, n)) > n:
        raise Refusal(_("There cannot be more clusters than rows, which number {rows}.", rows=n), "k")
    (tree, ties, inversions), cuts = _grown(table.rows, state.linkage), _cuts(table.rows, k)
    step = resolve_step(state.step, n)  # n − 1 merges, and then the cut
    building = step < n and n > 1
    labels = tree.cut(n - step) if building else cuts[state.linkage]
    return CutTree(
        heights=tree.heights,
        labels=labels,
        sizes=np.bincount(labels).tolist(),
        clusters=n - step if building else k,
        inversion=bool(inversions.any()),
        tie=bool(ties.any()),
        sizes_by_linkage={linkage: np.bincount(cut).tolist() for linkage, cut in cuts.items()},
        table=table,
        tree=tree,
        ties=ties,
        inversions=inversions,
        cut=cuts[state.linkage],
        building=building,
    )


def drag(state: Linkage, handle: str, x: float, y: float) -> Patch:
    if handle != "cut":
        raise unknown_handle()
    heights = _forest(state.prepared().rows)[state.linkage].heights
    return {"k": 1 + int((heights > y).sum()), "step": None}
