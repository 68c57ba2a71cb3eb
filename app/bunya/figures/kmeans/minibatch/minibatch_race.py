"""The race of mini-batch against Lloyd. Only summaries are remembered; the points are made afresh."""

from dataclasses import dataclass

import numpy as np

from bunya.algorithms import minibatch
from bunya.algorithms.arrays import Floats, Ints
from bunya.algorithms.minibatch import Progress
from bunya.algorithms.starts import plus_plus
from bunya.data.shapes import crowd
from bunya.kit.memory import remember

CENTRES = ((2, 2), (6, 3), (2, 6.5), (6.5, 7.5), (3.5, 11))
SAMPLE = 500  # the first rows, which are drawn
CANDIDATES = 1000  # the first rows, among which k-means++ chooses the start
MOMENTS = (0, 1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100)  # in batches
MOST_DRAWN_OF_A_BATCH = 100
MOST_PASSES = 20
LEAST_GAIN = 1e-4


@dataclass(frozen=True)
class Race:
    sample: Floats
    mini: Progress
    drawn: Floats  # (moments − 1, rows, 2): some of the batch that led to each moment
    full: Progress

    @property
    def budgets(self) -> Ints:
        """The counts of distances at which either run moves, beginning with 0."""
        return np.union1d(self.mini.distances, self.full.distances)

    @property
    def gap(self) -> float:
        """How far mini-batch's final inertia is above Lloyd's, as a share of it."""
        return float(self.mini.inertias[-1] / self.full.inertias[-1] - 1)

    @property
    def saving(self) -> float:
        """Lloyd's distances for each of mini-batch's."""
        return float(self.full.distances[-1] / self.mini.distances[-1])

    @property
    def passes_to_match(self) -> int | None:
        """The passes after which Lloyd is as good as mini-batch ends, if it ever is."""
        good = np.flatnonzero(self.full.inertias <= self.mini.inertias[-1])
        return int(good[0]) if len(good) else None


@remember
def _start(seed: int) -> Floats:
    some = crowd(CENTRES, CANDIDATES, seed)
    start: Floats = some[plus_plus(some, len(CENTRES), 1, seed)[0]]
    return start


@remember
def _full(n: int, seed: int) -> Progress:
    return minibatch.by_passes(crowd(CENTRES, n, seed), _start(seed), MOST_PASSES, LEAST_GAIN)


@remember
def race(n: int, batch: int, seed: int) -> Race:
    full = _full(n, seed)
    points, rows = crowd(CENTRES, n, seed), minibatch.batches(n, batch, MOMENTS[-1], seed)
    drawn = points[rows[np.array(MOMENTS[1:]) - 1, :MOST_DRAWN_OF_A_BATCH]]
    return Race(
        points[:SAMPLE].copy(), minibatch.by_batches(points, _start(seed), rows, MOMENTS), drawn, full
    )
