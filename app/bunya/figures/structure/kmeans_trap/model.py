"""One run on seven points, beside the runs from every start that there is."""

from functools import cache
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BeforeValidator, Field

from bunya.algorithms import lloyd, partitions
from bunya.algorithms.arrays import Ints, by_first_row
from bunya.algorithms.kmeans_kernels import means, sizes
from bunya.data.fixed import numeric
from bunya.figures.kmeans.shared.model import LloydMoment
from bunya.kit.controls import Choice, NumberList, Stepper
from bunya.kit.gestures import numbered
from bunya.kit.only_example import ONLY_EXAMPLE
from bunya.kit.result import Result, internal
from bunya.kit.state import Patch, Real, Seed, State, Step
from bunya.locales import N_

K = 3
STUCK = (0, 0, 0, 0, 0, 1, 2)
STARTS = {"stuck": N_("Stuck"), "best": N_("Best"), "random": N_("Random")}


def _as_numbers(centroids: object) -> object:
    """A centroid may be given as a row of one number, as in the other k-means figures."""
    if isinstance(centroids, list | tuple):
        return [each[0] if isinstance(each, list | tuple) and len(each) == 1 else each for each in centroids]
    return centroids


class Trap(State):
    start: Annotated[
        Literal["stuck", "best", "random"],
        Choice(N_("Starting labels"), STARTS, resets=("centroids", "step")),
    ] = "stuck"
    centroids: Annotated[
        Annotated[tuple[Real, ...], Field(min_length=K, max_length=K)] | None,
        BeforeValidator(_as_numbers),
        NumberList(N_("Starting centroids"), folded=True),
    ] = None
    seed: Seed = 0
    step: Annotated[Step, Stepper(stride=2)] = -1
    dataset: Annotated[Literal["seven"], ONLY_EXAMPLE] = "seven"


class Census(Result):
    """Every assignment of the seven points, and where Lloyd's algorithm goes from each."""

    best_w: float
    assignments: int
    starts: int
    optima: list[dict[str, Any]]  # best first
    best_w_by_k: list[float]
    best: Ints = internal()
    usable: Ints = internal()  # the assignments that use all three labels


@cache
def _census() -> Census:
    points = numeric("seven").rows
    every = partitions.every_assignment(len(points), K)
    scores, usable = partitions.within(points, every, K), every[sizes(every, K).all(axis=1)]
    ends = lloyd.finish(points, means(points, usable, K)).labels
    together = (ends[:, :, None] == ends[:, None]).reshape(len(ends), -1)  # whatever the labels are called
    _pairs, first, counts = np.unique(together, axis=0, return_index=True, return_counts=True)
    optima = [
        {
            "w": partitions.within(points, labels, K),
            "labels": labels,
            "count": count,
            "share": count / len(ends),
        }
        for labels, count in zip(map(by_first_row, ends[first]), counts.tolist(), strict=True)
    ]
    return Census(
        best_w=float(scores.min()),
        assignments=len(every),
        starts=len(usable),
        optima=sorted(optima, key=lambda optimum: (optimum["w"], -optimum["count"])),
        best_w_by_k=[partitions.least_on_a_line(points, k) for k in range(1, len(points) + 1)],
        best=every[scores.argmin()],
        usable=usable,
    )


class Outcome(Census, LloydMoment):
    @property
    def reached(self) -> int | None:
        """The optimum that the run has stopped at, if it has."""
        known = [optimum["labels"].tolist() for optimum in self.optima]
        return known.index(by_first_row(self.labels).tolist()) if self.converged else None


def compute(state: Trap) -> Outcome:
    table, known, labels = numeric("seven"), _census(), None
    if state.centroids:
        start = np.array(state.centroids)[:, None]
    else:
        drawn = known.usable[int(np.random.default_rng(state.seed).random() * known.starts)]
        labels = {"stuck": np.array(STUCK), "best": known.best, "random": drawn}[state.start]
        start = means(table.rows, labels, K)
    now = Outcome.of(table, start, labels, state.step, **vars(known))
    now.centroids = now.centroids[:, 0]
    return now


def drag(state: Trap, handle: str, x: float, y: float) -> Patch:
    start = list(state.centroids or compute(state).run.centroids(0)[:, 0].round(2).tolist())
    start[numbered(handle, K, "centroid")[1]] = x
    return {"centroids": start}
