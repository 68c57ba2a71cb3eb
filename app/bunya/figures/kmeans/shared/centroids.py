"""What the k-means figures share: a K that the data can bear, and the mark for a centroid."""

import re
from collections.abc import Mapping
from typing import Any, Self

from bunya.algorithms.arrays import Floats
from bunya.algorithms.starts import distinct
from bunya.kit.own_data import ScalableState
from bunya.kit.plot import Coordinates, Panel
from bunya.kit.theme import INK, PAPER, cluster_color
from bunya.locales import _
from bunya.refusal import Refusal

_WHOLE = re.compile(r"([1-9][0-9]{0,17})(\.0)?")


def clusters(points: Floats, k: int | None, usual: int = 3) -> int:
    """`k`, refused if it is above the number of distinct points; by default `usual`, or as many as fit."""
    possible = distinct(points, k or usual)
    if k and possible < k:
        message = _(
            "There cannot be more clusters than distinct points, which number {count}.", count=possible
        )
        raise Refusal(message, "k")
    return possible


class ClusterState(ScalableState):
    """For a figure whose `k` counts centroids."""

    @classmethod
    def of(cls, fields: Mapping[str, Any]) -> Self:
        """A `k` above both the figure's cap and the number of distinct points is refused for the second."""
        try:
            return super().of(fields)
        except Refusal as refusal:
            if refusal.parameter == "k" and (k := _WHOLE.fullmatch(str(fields["k"]))):
                clusters(super().of({**fields, "k": None}).prepared().rows, int(k[1]))
            raise


def draw_centroids(panel: Panel, x: Floats, y: Coordinates, size: float = 17) -> None:
    """Crosses in their clusters' colours, each with a rim that lifts it off the points."""
    colors = [cluster_color(cluster) for cluster in range(len(x))]
    panel.dots(x, y, PAPER, size, "x", PAPER, 5)
    panel.dots(x, y, colors, size, "x", INK, 1.5, name=_("Centroids"))
